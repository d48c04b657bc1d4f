"""A tournament of async bots, which can go on from the games that were saved."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, Literal, SupportsIndex

import attrs

from hiddenroles.arena.endings import ending_of
from hiddenroles.arena.results import Results, Tally
from hiddenroles.arena.running import check_callback
from hiddenroles.arena.schedule import Fixture, Schedule, arena_notes
from hiddenroles.core.checks import checked_int
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.game import Game
from hiddenroles.core.state import State
from hiddenroles.data.records import origin_of
from hiddenroles.playing import Bot
from hiddenroles.playing.asking import together
from hiddenroles.playing.order import TalkRounds

#: A finished game, alone or with the seat of each fault.
Done = State | tuple[State, Iterable[int]]

#: The notes in which a saved game must agree with the run, and what it means if one does not.
_MISMATCHES = {
    "run": "is from another run; give the games of one run, with its own seed or with none",
    "names": "is from a run between bots with other names",
    "repeat_deals": "is from a run with the other value of repeat_deals",
}


async def tournament_async(
    game: Game,
    bots: Mapping[str, Bot],
    *,
    games: SupportsIndex,
    seed: SupportsIndex | str | None = None,
    repeat_deals: bool = False,
    concurrency: SupportsIndex = 8,
    on_game: Callable[[Fixture, Any], object] | None = None,
    done: Iterable[Done] = (),
    on_progress: Callable[[int, int], object] | None = None,
    on_fault: Literal["raise", "count"] = "raise",
    talk_rounds: TalkRounds = 0,
) -> Results:
    """Do as :func:`tournament` does, with the same results, for bots that may be ``async``.

    It keeps every record, and can go on from the games that an earlier call saved.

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
        state. It may be ``async``, and cancelling the run does not cut it short.
    :param done: states that ``on_game`` was given, in any order. They count, with their faults,
        and are not played again. Give the same ``game``, names and ``repeat_deals`` as then;
        ``games`` may have grown. With no ``seed``, the games that are left get new secret deals.
    :raises BotError: as soon as a bot fails, unless faults are counted. The games that are under
        way are cancelled.
    :raises SetupError: before any game is played, if an argument is not valid, or if a state in
        ``done`` is unfinished, is there twice or is not of this run.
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
    workers = min(checked_int(concurrency, "concurrency", 1, sys.maxsize), len(schedule))
    check_callback(on_game, "on_game")
    check_callback(on_progress, "on_progress")
    tally = _tally_of(schedule, done, seeded=seed is not None)
    counted = tally._endings
    waiting = (schedule[index] for index in range(len(schedule)) if not counted.get(index))

    async def report() -> None:
        if on_progress is not None:
            await _await_shielded(on_progress(len(counted), len(schedule)))

    async def work(fixtures: Iterable[Fixture]) -> None:
        for fixture in fixtures:
            end, faults = await schedule._play_async(fixture)
            if on_game is not None:
                await _await_shielded(on_game(attrs.evolve(fixture, faults=faults), end))
            counted.add(ending_of(fixture, end, faults, keep_record=True))
            await report()

    if counted:
        await report()
    await together(work(waiting) for _ in range(workers))
    return tally.results()


async def _await_shielded(result: object) -> None:
    """Await a callback's result if it needs that, to its end even if this is cancelled."""
    if isinstance(result, Awaitable):
        future = asyncio.ensure_future(result)
        try:
            await asyncio.shield(future)
        finally:
            await future


def _tally_of(schedule: Schedule, done: Iterable[Done], *, seeded: bool) -> Tally:
    """Return a tally of the saved games, and make the schedule go on with their run."""
    if not isinstance(done, Iterable) or isinstance(done, str | bytes | Mapping):
        raise SetupError(f"done must be a list of states, not {short_repr(done)}")
    tally = Tally(schedule, keep_records=True)
    for place, item in enumerate(done):
        state, faults = item if isinstance(item, tuple) and len(item) == 2 else (item, ())
        if not isinstance(state, State) or state.outcome is None:
            raise SetupError(
                f"done[{place}] must be the state of a finished game, not {short_repr(item)}"
            )
        try:
            fixture = _fixture_of(schedule, state, take_run=place == 0 and not seeded)
            tally.add(fixture, state, faults)
        except SetupError as error:
            raise SetupError(f"done[{place}]: {error}") from None
    return tally


def _fixture_of(schedule: Schedule, state: State, *, take_run: bool) -> Fixture:
    """Return the fixture that a saved game's notes name, with the deal that the game had."""
    notes = arena_notes(state)
    index, run = notes.get("game"), notes.get("run")
    if type(index) is not int or not isinstance(run, str):
        raise SetupError(
            'that game has no notes["arena"] to say which bots played it. If hiddenroles 1.1 saved'
            " it, finish its run with that version, or begin a new run without it"
        )
    if take_run:
        schedule._run = run
    if state.game != schedule.game:
        raise SetupError(f"that game has other rules or options: {short_repr(state.game)}")
    expected = arena_notes(schedule[0].start)
    for key, problem in _MISMATCHES.items():
        if notes.get(key) != expected[key]:
            raise SetupError(f"that game {problem}")
    if not 0 <= index < len(schedule):
        raise SetupError(f"that is game {index}, so games must be at least {index + 1}")
    deal, seed = index // schedule._games_per_deal, origin_of(state)[0]
    if seed != schedule._deal_seed(deal):
        schedule._saved_deals.setdefault(deal, seed)
    return schedule[index]
