"""Playing the seats that have no person."""

import asyncio
import logging
from contextlib import suppress
from random import SystemRandom

import hiddenroles as hr
from hiddenroles.bots import heuristic_bot

from .tables import Table, Tables

_RNG = SystemRandom()
#: The pause is so many times as long while a person can still take a move back.
SECOND_THOUGHTS = 4


async def play(tables: Tables, table: Table, pace: float) -> None:
    """Let the bots talk and move whenever the table changes."""
    answered = None
    with table.watch() as changed:
        while await changed.wait():
            changed.clear()
            try:
                if (cue := _cue(table)) != answered:
                    answered = cue
                    await _talk(tables, table)
                await _move(tables, table, pace)
            except Exception:
                logging.exception("The bots could not play, and will try again")
                await asyncio.sleep(5)
                changed.set()


def _cue(table: Table) -> tuple[int, int, int]:
    """Return what changes when the bots may want to talk: the step, or a person's statement."""
    talk = (event for event in table.state.observe(None).events if isinstance(event, hr.Said))
    stated = sum(bool(said.statement and table.people[said.seat]) for said in talk)
    return table.number, table.state.step, stated


def _pending(table: Table) -> list[object]:
    return [table.state.observe(seat).pending for seat, name in enumerate(table.people) if name]


async def _talk(tables: Tables, table: Table) -> None:
    """Ask each bot in turn. One that has spoken in this step keeps silent by itself."""
    seats = [seat for seat, name in enumerate(table.people) if name is None]
    _RNG.shuffle(seats)
    for seat in seats:
        number, view = table.number, table.state.observe(seat)
        statement = await asyncio.to_thread(heuristic_bot.speak, view, _RNG)
        if statement and number == table.number:
            with suppress(hr.IllegalMoveError):  # Its chance to talk may have passed meanwhile.
                tables.advance(table, table.state.say(seat, statement=statement))


async def _move(tables: Tables, table: Table, pace: float) -> None:
    """Move after the people of a step, so that the bots have heard all that those had to say."""
    seats = table.state.to_act
    if not seats or any(table.people[seat] for seat in seats):
        return
    cue, pending = _cue(table), _pending(table)
    if any(pending):
        pace *= SECOND_THOUGHTS
    views = {seat: table.state.observe(seat) for seat in seats}
    # They think during the pause, so that a quick answer does not betray a bot with no choice.
    _, moves = await asyncio.gather(
        asyncio.sleep(pace),
        asyncio.to_thread(
            lambda: {seat: heuristic_bot(view, _RNG) for seat, view in views.items()}
        ),
    )
    # After a statement or a changed move, the pause begins again.
    if (_cue(table), _pending(table)) == (cue, pending):
        tables.advance(table, table.state.apply_all(moves))
