"""Playing a whole schedule, here or on an executor."""

import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from typing import Any, Literal, SupportsIndex

from hiddenroles.arena.executors import in_chunks, play_game
from hiddenroles.arena.results import Results, Tally
from hiddenroles.arena.schedule import Schedule
from hiddenroles.core.checks import checked_int
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.game import Game
from hiddenroles.playing import Bot
from hiddenroles.playing.order import TalkRounds


def tournament(
    game: Game,
    bots: Mapping[str, Bot],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | str | None = None,
    repeat_deals: bool = False,
    executor: Executor | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    on_fault: Literal["raise", "count"] = "raise",
    talk_rounds: TalkRounds = 0,
    in_flight: SupportsIndex = 64,
    keep_records: bool = False,
) -> Results:
    """Let bots, ``{name: bot}``, play at mixed tables, and return how each of them did.

    Each bot holds each seat equally often, if ``games`` is a multiple of the number of bots.
    The results follow from the arguments alone, whatever the executor.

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
    :param repeat_deals: play each deal once for every bot, so that all get the same roles. Fewer
        games then tell bots apart, but a bot that remembers one game knows the deal of the next.
    :param executor: where to play, in chunks; by default, in this thread. It is left running.
        Threads help only bots that wait, such as those that call a server. After a bot's error,
        the other chunks are awaited while they come within a second of each other, so that the
        earliest game's error is raised, and Dask logs no tracebacks for cancelled chunks.
    :param on_progress: is called in this thread with the games finished and the games in all.
    :param on_fault: what to do when a bot raises, exits or gives an illegal answer. ``"raise"``
        stops the run. ``"count"`` adds to the bot's ``faults`` and plays its ``default_move``.
    :param talk_rounds: as for :func:`hiddenroles.play`.
    :param in_flight: the most chunks that the executor holds at once. On a cluster, make it a few
        times the number of workers.
    :param keep_records: store every game for :meth:`Results.record`. It is needed if a bot does
        not choose by its view and ``rng`` alone.
    :raises BotError: if a bot fails, unless faults are counted.
    :raises SetupError: if an argument is not valid.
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
    return run_schedule(schedule, executor, on_progress, in_flight, keep_records)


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
    keep_records: bool = False,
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
    """
    schedule = Schedule(
        game, bots, games=games, seed=seed, by_team=True, on_fault=on_fault, talk_rounds=talk_rounds
    )
    return run_schedule(schedule, executor, on_progress, in_flight, keep_records)


def run_schedule(
    schedule: Schedule,
    executor: Executor | None,
    on_progress: Callable[[int, int], object] | None,
    in_flight: SupportsIndex,
    keep_records: bool = False,
) -> Results:
    """Play and count every game of a schedule."""
    if executor is not None and not isinstance(executor, Executor):
        raise SetupError(
            "executor must be a concurrent.futures.Executor (for Dask, client.get_executor()),"
            f" not {short_repr(executor)}"
        )
    check_callback(on_progress, "on_progress")
    in_flight = checked_int(in_flight, "in_flight", 1, sys.maxsize)
    tally = Tally(schedule, keep_records=keep_records)
    if executor is None:
        chunks = ([play_game(schedule, index, keep_records)] for index in range(len(schedule)))
    else:
        chunks = in_chunks(schedule, executor, in_flight, keep_records)
    with closing(chunks):
        for endings in chunks:
            tally._add(endings)
            if on_progress is not None:
                on_progress(len(tally._endings), len(schedule))
    return tally.results()


def check_callback(callback: object, name: str) -> None:
    """Refuse a callback that cannot be called."""
    if callback is not None and not callable(callback):
        raise SetupError(f"{name} must be callable, not {short_repr(callback)}")
