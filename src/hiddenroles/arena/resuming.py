"""A tournament of async bots, which can go on from the games that were saved."""

from __future__ import annotations

import sys
import warnings
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from itertools import combinations, islice
from typing import Any, Literal, SupportsIndex
from zlib import crc32

import attrs

from hiddenroles.arena.results import Results, Tally
from hiddenroles.arena.running import _check_callback
from hiddenroles.arena.schedule import Fixture, Schedule
from hiddenroles.core.checks import whole
from hiddenroles.core.errors import BotError, SetupError, shown
from hiddenroles.core.game import Game
from hiddenroles.core.rng import Rng
from hiddenroles.core.rules import cast_of
from hiddenroles.core.state import State
from hiddenroles.data.records import dumps
from hiddenroles.playing import Bot
from hiddenroles.playing.asking import run_async, together
from hiddenroles.playing.order import TalkRounds

#: A finished game, alone or with the seat of each fault.
Done = State | tuple[State, Iterable[int]]

# Games are played in order, so none that is done lies this many deals beyond the number done.
# Without a bound, the search for a stray one would take as long as the schedule is.
_FURTHEST = 50_000


async def tournament_async(
    game: Game,
    bots: Mapping[str, Bot],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | str | None = None,
    repeat_deals: bool = True,
    concurrency: SupportsIndex = 8,
    on_game: Callable[[Fixture, Any], object] | None = None,
    done: Iterable[Done] = (),
    on_progress: Callable[[int, int], object] | None = None,
    on_fault: Literal["raise", "count"] = "raise",
    talk_rounds: TalkRounds = 0,
) -> Results:
    """Do as :func:`tournament` does, with the same results, for bots that may be ``async``.

    >>> import asyncio
    >>> import hiddenroles as hr
    >>> from hiddenroles.arena import tournament_async
    >>> async def slow(view, rng):
    ...     return rng.choice(view.legal_moves)
    >>> def run(**more):
    ...     game, bots = hr.make("resistance"), {"a": slow, "b": slow}
    ...     return asyncio.run(tournament_async(game, bots, games=6, seed=1, **more))
    >>> saved = []
    >>> results = run(on_game=lambda fixture, state: saved.append(state))
    >>> run(done=saved[:3]) == results
    True

    :param concurrency: how many games are played at once.
    :param on_game: is given each game that this call finishes: its :class:`Fixture` and its last
        state. It may be ``async``, and cancelling the run does not cut it short. To go on from
        these after a crash, give the run a ``seed``: a secret one is lost with it.
    :param done: states that ``on_game`` was given, in any order. They count, and are not played
        again. Give the same ``game``, ``seed``, ``repeat_deals`` and order of names as then;
        ``games`` may have grown. If faults are counted, give each as ``(state, fixture.faults)``.
    :raises BotError: for the earliest game in which a bot failed, unless faults are counted. The
        games that are under way are finished first.
    :raises SetupError: before any game is played, if an argument is not valid, or if a state in
        ``done`` is unfinished, is there twice or is not of this run.

    .. versionadded:: 1.1
    """
    schedule = _Marked(
        game,
        bots,
        games=games,
        seed=seed,
        repeat_deals=repeat_deals,
        on_fault=on_fault,
        talk_rounds=talk_rounds,
    )
    workers = min(whole(concurrency, "concurrency", 1, sys.maxsize), len(schedule))
    _check_callback(on_game, "on_game")
    _check_callback(on_progress, "on_progress")
    saved = _with_faults(done, counted=on_fault == "count")
    if saved and seed is None:
        raise SetupError(
            "done needs the seed of the run that it goes on with; to resume a run with a secret"
            " seed, make one with secrets.token_hex() and keep it"
        )
    if (saved or on_game) and schedule._games_per_deal > schedule.marks:
        raise SetupError(
            f"saved games of {game.name} for {game.players} players can tell only"
            f" {schedule.marks} bots apart on one deal; give repeat_deals=False"
        )
    tally, records = Tally(schedule), {}
    for fixture, state, faults in _placed(schedule, saved):
        tally.add(fixture, state, faults)
        records[fixture.index] = dumps(state)
    waiting = (index for index in range(len(schedule)) if index not in records)
    errors: dict[int, BotError] = {}

    async def play(fixture: Fixture) -> None:
        faults: list[int] = []

        # As on_state, since that gets the last move even if the run is cancelled just then.
        async def keep(state: State) -> None:
            if state.outcome is not None and on_game is not None:
                await _in_full(on_game(attrs.evolve(fixture, faults=tuple(faults)), state))

        end = await run_async(fixture.start, schedule._turns(fixture, faults), keep)
        tally._add(fixture, end, faults)
        records[fixture.index] = dumps(end)

    async def report() -> None:
        if on_progress is not None:
            await _in_full(on_progress(len(records), len(schedule)))

    async def work() -> None:
        while not errors and (index := next(waiting, None)) is not None:
            try:
                await play(schedule[index])
            except BotError as error:
                errors[index] = error
            else:
                await report()

    if saved:
        await report()
    await together(work() for _ in range(workers))
    if errors:
        raise errors[min(errors)]
    return attrs.evolve(tally.results(), records=records)


async def _in_full(result: object) -> None:
    """Await a callback's result if it needs that, to its end even if this is cancelled."""
    import asyncio  # noqa: PLC0415  (It takes longer than importing a game.)

    if isinstance(result, Awaitable):
        future = asyncio.ensure_future(result)
        try:
            await asyncio.shield(future)
        finally:
            await future


class _Marked(Schedule):
    """A schedule in which a game's record tells which fixture it is.

    The games on a deal have one seed, and a record has no lineup. So each gets a setup of its own,
    which fixes the roles that the seed deals anyway, but for some seats that all have one role.
    Those can only be dealt in one way, and so every such setup gives the same game.
    """

    @property
    def marks(self) -> int:
        """How many such setups a deal has."""
        return 1 + sum(2**seats - 1 for seats in Counter(cast_of(self.game)).values())

    def _start(self, seed: int, turn: int) -> State:
        roles = super()._start(seed, turn).roles
        # Other names shift the marks, so that the games of a run with other lineups do not fit.
        seating = crc32(ascii((self.names, self._games_per_deal)).encode())
        shift, _ = Rng(seed).split(seating).below(self.marks)
        left_out = next(islice(_alike(roles), (shift + turn) % self.marks, None))
        fixed = {seat: role for seat, role in enumerate(roles) if seat not in left_out}
        start: State = self.game.start(seed, setup=self.game._parts.setup(roles=fixed))
        return start


def _alike(roles: tuple[str, ...]) -> Iterator[tuple[int, ...]]:
    """Yield every choice of seats among which no two roles differ."""
    yield ()
    for role in dict.fromkeys(roles):
        seats = [seat for seat, dealt in enumerate(roles) if dealt == role]
        for size in range(len(seats)):
            yield from combinations(seats, size + 1)


def _with_faults(done: Iterable[Done], *, counted: bool) -> list[tuple[State, Iterable[int]]]:
    if not isinstance(done, Iterable) or isinstance(done, str | bytes | Mapping):
        raise SetupError(f"done must be a list of states, not {shown(done)}")
    items = list(done)
    saved: list[tuple[State, Iterable[int]]] = []
    for place, item in enumerate(items):
        match item:
            case State(outcome=outcome) if outcome is not None:
                saved.append((item, ()))
            case (State(outcome=outcome) as state, Iterable() as faults) if outcome is not None:
                saved.append((state, faults))
            case _:
                raise SetupError(
                    f"done[{place}] must be the state of a finished game, not {shown(item)}"
                )
    if counted and any(isinstance(item, State) for item in items):
        warnings.warn(
            "a state does not hold its faults, so those of the games in done are not counted;"
            " give each as (state, fixture.faults)",
            stacklevel=3,
        )
    return saved


def _placed(
    schedule: Schedule, saved: list[tuple[State, Iterable[int]]]
) -> Iterator[tuple[Fixture, State, Iterable[int]]]:
    """Yield each saved game with its fixture."""
    sought = {origin[0] for state, _ in saved if (origin := state._world._origin)}
    size = schedule._games_per_deal
    fixtures = {}
    for first in range(0, len(schedule), size)[: len(saved) + _FURTHEST]:
        if not sought:
            break
        if (seed := str(schedule._draw(first // size)[0])) in sought:
            sought.remove(seed)
            for index in range(first, len(schedule))[:size]:
                fixture = schedule[index]
                fixtures[fixture.start.game, fixture.start._world._origin] = fixture
    for place, (state, faults) in enumerate(saved):
        if (found := fixtures.get((state.game, state._world._origin))) is None:
            raise SetupError(
                f"done[{place}] is not a game of this run; give the game, seed, repeat_deals and"
                " order of names that it was played with, and no fewer games"
            )
        yield found, state, faults
