"""Playing a whole schedule, here or on an executor."""

from __future__ import annotations

import sys
import time
import uuid
from collections import deque
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Executor, Future
from contextlib import closing, suppress
from typing import Any, Literal, NamedTuple, SupportsIndex

from hiddenroles.arena.counts import Counts
from hiddenroles.arena.endings import Endings
from hiddenroles.arena.faults import Stopped
from hiddenroles.arena.results import Results, Tally
from hiddenroles.arena.schedule import Schedule
from hiddenroles.core.checks import whole
from hiddenroles.core.errors import BotError, SetupError, shown
from hiddenroles.core.game import Game
from hiddenroles.playing import Bot
from hiddenroles.playing.order import TalkRounds

# Long enough that sending a chunk costs next to nothing, and short enough for a lively progress
# bar and for all workers to finish together.
_CHUNK_SECONDS = 0.2
# After an error, how long to wait for each chunk that cannot be cancelled quietly.
_PATIENCE = 1.0


def tournament(
    game: Game,
    bots: Mapping[str, Bot],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | str | None = None,
    repeat_deals: bool = True,
    executor: Executor | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    on_fault: Literal["raise", "count"] = "raise",
    talk_rounds: TalkRounds = 0,
    in_flight: SupportsIndex = 64,
) -> Results:
    """Let bots, ``{name: bot}``, play at mixed tables, and return how each of them did.

    Each bot holds each seat and role of each deal once, if ``games`` is a multiple of the number
    of bots. The results follow from the arguments alone, whatever the executor.

    >>> import hiddenroles as hr
    >>> from hiddenroles.arena import tournament
    >>> from hiddenroles.bots import random_bot
    >>> bots = {"random": random_bot, "idle": lambda view, rng: view.default_move}
    >>> results = tournament(hr.make("resistance"), bots, games=40, seed=1)
    >>> found = results.win_rate("random")
    >>> found.played, found.low < found.rate < found.high
    (100, True)

    :param games: how many games to play in all.
    :param seed: decides the deals, the seating and the bots' ``rng``. By default it is a secret
        one, which the results keep. A bot that can guess the seed can work out every deal.
    :param repeat_deals: with ``False`` every game has a new deal, so that a bot gains nothing by
        remembering the last. Each bot still holds each seat equally often, but roles only by luck.
    :param executor: where to play, in chunks; by default, in this thread. It is left running.
    :param on_progress: is called in this thread with the games finished and the games in all.
    :param on_fault: what to do when a bot raises or gives an illegal answer. ``"raise"`` stops the
        run. ``"count"`` adds to the bot's ``faults`` and plays the view's ``default_move``.
    :param talk_rounds: as for :func:`hiddenroles.play`.
    :param in_flight: the most chunks that the executor holds at once. On a cluster, make it a few
        times the number of workers.
    :raises BotError: for the earliest game in which a bot failed, unless faults are counted.
    :raises SetupError: if an argument is not valid.

    .. versionadded:: 1.1
        ``repeat_deals``, a secret seed by default, and a function as ``talk_rounds``.
    """
    schedule = Schedule(
        game,
        bots,
        games=games,
        seed=seed,
        repeat_deals=repeat_deals,
        on_fault=on_fault,
        talk_rounds=talk_rounds,
    )
    return _run(schedule, executor, on_progress, in_flight)


def matchup(
    game: Game,
    bots: Mapping[Any, Bot],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | str | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    on_fault: Literal["raise", "count"] = "raise",
    talk_rounds: TalkRounds = 0,
    in_flight: SupportsIndex = 64,
) -> Results:
    """Let one bot play all seats of each team, ``{team: bot}``, and return how the teams did.

    Every game has a new deal. A seat keeps its bot if it changes teams. The other arguments and
    the errors are those of :func:`tournament`.

    >>> import hiddenroles as hr
    >>> from hiddenroles.arena import matchup
    >>> from hiddenroles.bots import random_bot
    >>> def naysayer(view, rng):
    ...     return view.default_move
    >>> bots = {"resistance": naysayer, "spies": random_bot}
    >>> print(matchup(hr.make("resistance"), bots, games=20, seed=1).win_rate("spies"))
    100.0% (83.9% to 100.0%)

    .. versionadded:: 1.1
        A secret seed by default, and a function as ``talk_rounds``.
    """
    schedule = Schedule(
        game, bots, games=games, seed=seed, by_team=True, on_fault=on_fault, talk_rounds=talk_rounds
    )
    return _run(schedule, executor, on_progress, in_flight)


def _run(
    schedule: Schedule,
    executor: Executor | None,
    on_progress: Callable[[int, int], object] | None,
    in_flight: SupportsIndex,
) -> Results:
    if executor is not None and not isinstance(executor, Executor):
        raise SetupError(
            "executor must be a concurrent.futures.Executor (for Dask, client.get_executor()),"
            f" not {shown(executor)}"
        )
    _check_callback(on_progress, "on_progress")
    window = whole(in_flight, "in_flight", 1, sys.maxsize)
    tally = Tally(schedule)
    steps = _here(tally) if executor is None else _in_chunks(tally, executor, window)
    with closing(steps):
        for done in steps:
            if on_progress is not None:
                on_progress(done, len(schedule))
    return tally.results()


def _check_callback(callback: object, name: str) -> None:
    if callback is not None and not callable(callback):
        raise SetupError(f"{name} must be callable, not {shown(callback)}")


def _here(tally: Tally) -> Generator[int, None, None]:
    for index in range(len(tally._schedule)):
        _play(tally, index)
        yield index + 1


def _play(tally: Tally, index: int) -> None:
    fixture = tally._schedule[index]
    tally._add(fixture, *tally._schedule.play(fixture))


class _Chunk(NamedTuple):
    counts: Counts
    endings: Endings
    games: int
    seconds: float


def _play_chunk(schedule: Schedule, start: int, stop: int, run: str) -> _Chunk | Stopped:
    """Play some games. ``run`` is never read, but makes the call unlike that of any other run.

    An executor may take equal calls for one, as Dask does, though a bot's files have changed.
    """
    began = time.perf_counter()
    tally = Tally(schedule)
    try:
        for index in range(start, stop):
            _play(tally, index)
    except BotError as error:
        return Stopped(error)
    return _Chunk(tally._counts, tally._endings, stop - start, time.perf_counter() - began)


def _in_chunks(tally: Tally, executor: Executor, window: int) -> Generator[int, None, None]:
    """Yield the games done. Chunks are read in order, so the fault raised is the earliest."""
    schedule = tally._schedule
    total, run = len(schedule), uuid.uuid4().hex
    futures: deque[Future[_Chunk | Stopped]] = deque()
    sent = done = 0
    seconds = 0.0
    size = 1  # Until a game has been timed: one may take a millisecond or a minute.
    try:
        while done < total:
            while sent < total and len(futures) < window:
                # Chunks shrink towards the end, so that no worker is left with a long last one.
                stop = sent + max(1, min(size, (total - sent) // min(window, 8)))
                futures.append(executor.submit(_play_chunk, schedule, sent, stop, run))
                sent = stop
            chunk = futures[0].result()
            futures.popleft()
            if isinstance(chunk, Stopped):
                raise chunk.error
            tally._counts.merge(chunk.counts)
            tally._endings.merge(chunk.endings)
            done += chunk.games
            seconds += chunk.seconds
            size = min(int(_CHUNK_SECONDS * done / (seconds + 1e-9)), total // window)
            yield done
    except Exception:
        _let_finish(futures)
        raise
    finally:
        for future in futures:
            future.cancel()


def _let_finish(futures: deque[Future[Any]]) -> None:
    """Wait for chunks while they come quickly, if the executor does not say which are running.

    Dask's does not. It lets a chunk be cancelled as its result comes in, and then logs a traceback,
    which would bury the error that stopped the run.
    """
    with suppress(Exception):
        while futures and not any(future.running() for future in futures):
            futures[0].exception(_PATIENCE)
            futures.popleft()
