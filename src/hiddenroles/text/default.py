"""A game's words, and the plain ones that it has if it brings none."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, ClassVar

from hiddenroles.core import events
from hiddenroles.core.game import Game
from hiddenroles.core.parts import OWNERS
from hiddenroles.core.rules import cast_of
from hiddenroles.data.shapes import (
    Array,
    Record,
    SeatNumber,
    Shape,
    constants_of,
    record_of,
    required,
)
from hiddenroles.text.english import series, spellings
from hiddenroles.text.forms import NO, YES, Form
from hiddenroles.text.names import Roster
from hiddenroles.text.quoting import quoted


def spaced(name: str) -> str:
    return name.replace("_", " ")


def worded(value: Any, shape: Shape, who: Roster) -> str:
    """Return any value of a game in words, with names for its seats."""
    shape = required(shape)
    if value is None:
        return "nobody" if isinstance(shape, SeatNumber) else "none"
    if isinstance(shape, SeatNumber):
        return who(value)
    if isinstance(shape, Array):
        items = [(seat, worded(item, shape.item, who)) for seat, item in enumerate(value)]
        if shape.per_seat:
            return series(f"{who(s)} ({item})" for s, item in items if value[s] not in (None, ()))
        return series(item for _, item in items)
    if isinstance(shape, Record):
        return f"({'; '.join(fields(value, who))})"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return quoted(value) if type(value) is str else spaced(str(value))


def fields(value: Any, who: Roster, names: Iterable[str] | None = None) -> list[str]:
    """Return a value's fields as "name: value"."""
    shapes = record_of(type(value)).fields
    return [
        f"{spaced(name)}: {worded(getattr(value, name), shapes[name], who)}"
        for name in (shapes if names is None else names)
        if name not in ("step", "phase")
    ]


def _title(value: object) -> str:
    return spaced(constants_of(type(value))["type"]).capitalize()


class Words:
    """A game's words. Subclass it, and override what the plain ones do not say well enough."""

    roles: ClassVar[Mapping[Any, str]] = {}
    tasks: ClassVar[Mapping[Any, str]] = {}

    def role(self, role: StrEnum) -> str:
        """Return a role as it follows "is"."""
        return self.roles.get(role) or spaced(role)

    def task(self, phase: StrEnum) -> str:
        """Return what those to act in a phase have to do."""
        return self.tasks.get(phase) or f"move in the {spaced(phase)} phase"

    def form(self, move: Any, who: Roster) -> Form:
        """Return a move's sentence, and the words by which it is recognised."""
        shapes = record_of(type(move)).fields
        values = {name: getattr(move, name) for name in shapes if name != "text"}
        said = [worded(value, shapes[name], who) for name, value in values.items()]
        seats = [seat for name in values for seat in shapes[name].seats(values[name])]
        things = [value for name, value in values.items() if not shapes[name].seats(value)]
        verbs, thing = _title(move), tuple(said[:1] if things else ())
        if things in ([True], [False]) and isinstance(things[0], bool):
            thing = tuple((YES if things[0] else NO).split(","))
        elif len(things) == 1 and isinstance(things[0], int | StrEnum):
            thing = spellings(things[0]) if isinstance(things[0], int) else (things[0],)
        sentence = " ".join([verbs, ", ".join(said)]).strip()
        if getattr(move, "text", ""):
            sentence += f": {quoted(move.text)}"
        return Form(sentence, verbs, "", tuple(seats), thing, has_text="text" in shapes)

    def event(self, e: Any, who: Roster) -> str:
        """Return an event as a sentence."""
        match e:
            case events.RoleDealt():
                return f"Your role is {self.role(e.role)}."
            case events.RoleSeen():
                return f"You saw the role of {who(e.seat)}: {self.role(e.role)}."
            case events.RoleRevealed():
                return f"Everyone saw the role of {who(e.seat)}: {self.role(e.role)}."
            case events.GameEnded():
                return (
                    f"The game is over: {spaced(e.reason)}. Won by: {spaced(e.team or 'nobody')}."
                )
        details = "; ".join(fields(e, who))
        return f"{_title(e)} ({details})." if details else f"{_title(e)}."

    def table(self, view: Any, who: Roster) -> Iterable[str]:
        """Yield the sentences of a view's summary, but for those about one seat."""
        for line in fields(view, who, view.game._parts.seen) + fields(view.table, who):
            yield f"{line[0].upper()}{line[1:]}."

    def notes(self, view: Any, seat: int) -> Iterable[str]:
        """Yield what a view's summary says of a seat, besides its role."""
        return ()

    def rules(self, game: Any) -> str:
        """Return the rules. By default they are the docstrings of the game and of its stages."""
        cast = Counter(cast_of(game))
        roles = series(f"{self.role(role)} ({count})" for role, count in cast.items())
        lines = [f"{game.title}, for {game.players} players. Roles: {roles}.", _doc(type(game))]
        for phase, (ask, rule) in game._parts.stages.items():
            lines.append(f"- {spaced(phase).capitalize()}: {_doc(ask)} {_doc(rule)}".rstrip())
        return "\n".join(filter(None, lines))


def _doc(thing: object) -> str:
    return " ".join(inspect.cleandoc(thing.__doc__ or "").partition("\n\n")[0].split())


def words_for(value: object) -> Words:
    """Return the words of a game, or of the game that a move or an event belongs to."""
    # An event that several games share is told by its role or its reason.
    clues = value, getattr(value, "role", None), getattr(value, "reason", None)
    owners = (OWNERS[type(clue)] for clue in clues if type(clue) in OWNERS)
    parts = value._parts if isinstance(value, Game) else next(owners, None)
    words: Words = ((parts and parts.part("text")) or Words)()
    return words
