"""Playing the seats that have no person."""

import asyncio
import logging
from contextlib import suppress
from itertools import takewhile
from random import SystemRandom
from typing import Any

import hiddenroles as hr
from hiddenroles.bots import heuristic_bot, random_bot

from .tables import Table, Tables


async def play(tables: Tables, table: Table, pace: float) -> None:
    """Let the bots talk and move whenever the table changes."""
    answered = None
    with table.watch() as changed:
        while await changed.wait():
            changed.clear()
            try:
                cue, silent = _cue(table)
                if cue != answered:
                    answered = cue
                    await _talk(tables, table, silent)
                await _move(tables, table, pace)
            except Exception:
                logging.exception("The bots could not play, and will try again")
                await asyncio.sleep(5)
                changed.set()


def _cue(table: Table) -> tuple[object, list[int]]:
    """Return what the bots may answer, and those that have not.

    Each may speak once as a step begins, and once more after a person's statement.
    """

    def is_no_cue(event: hr.Event) -> bool:
        return isinstance(event, hr.Said) and not (event.statement and table.people[event.seat])

    events, step = table.state.observe(None).events, table.state.step
    talk = [said for said in takewhile(is_no_cue, reversed(events)) if said.step == step]
    bots = {seat for seat, name in enumerate(table.people) if name is None}
    cue = table.number, step, len(events) - len(talk)
    return cue, sorted(bots - {said.seat for said in talk})


async def _talk(tables: Tables, table: Table, seats: list[int]) -> None:
    SystemRandom().shuffle(seats)
    for seat in seats:
        number, view = table.number, table.state.observe(seat)
        if view.may_speak and (statement := await asyncio.to_thread(_statement, view)):
            with suppress(hr.IllegalMoveError):  # Its chance to talk may have passed meanwhile.
                if number == table.number:
                    tables.advance(table, table.state.say(seat, statement=statement))


async def _move(tables: Tables, table: Table, pace: float) -> None:
    """Move after the people of a step, so that the bots have heard all that those had to say."""
    seats = table.state.to_act
    if not seats or any(table.people[seat] for seat in seats):
        return
    views = {seat: table.state.observe(seat) for seat in seats}
    # They think during the pause, so that a quick answer does not betray a bot with no choice.
    _, moves = await asyncio.gather(
        asyncio.sleep(pace),
        asyncio.to_thread(lambda: {seat: _choice(view) for seat, view in views.items()}),
    )
    if table.state.to_act == seats:  # Or a person has taken a move back.
        tables.advance(table, table.state.apply_all(moves))


def _choice(view: hr.View) -> Any:
    try:
        return heuristic_bot(view, SystemRandom())
    except hr.SetupError:  # A game need not bring rules of thumb.
        return random_bot(view, SystemRandom())


def _statement(view: hr.View) -> Any:
    speak = getattr(heuristic_bot, "speak", None)
    return speak and speak(view, SystemRandom())
