"""The events that a caller gives: checked, and then ticked off as a play gives them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import islice
from typing import Any

from hiddenroles.core.game import Game
from hiddenroles.core.model import Said
from hiddenroles.data.shapes import Misfit, Reading, expected, fields_of, record_of

#: More than any game has, with all its talk, so that an endless iterator is refused.
_MOST = 30_000


def checked(
    game: Game, events: Iterable[Any], unordered: Mapping[type[Any], str]
) -> tuple[list[Any], Misfit | None]:
    """Return the events as the rules would write them, up to any that is malformed, and why."""
    reading = Reading(game.players, strict=False)
    found: list[Any] = []
    try:
        for event in islice(events, _MOST):
            kind = type(event)
            if kind not in game._parts.events:
                raise expected(f"an event of {game.name}", event)
            fields = {name: getattr(event, name) for name in fields_of(kind)}
            fields["step"] = 0
            if kind in unordered:
                with suppress(TypeError):  # The shape says what is wrong.
                    fields[unordered[kind]] = sorted(fields[unordered[kind]])
            found.append(record_of(kind).read(fields, reading))
    except Misfit as misfit:
        return found, misfit.under(f"[{len(found)}]")
    return found, None


def same(one: Any, other: Any) -> bool:
    """Return whether two events are equal but for their ``step``, which is their first field."""
    if type(one) is not type(other):
        return False
    return len(fields_of(type(one))) == 1 or bool(one._values(one)[1:] == one._values(other)[1:])


def alike(one: Any, other: Any) -> bool:
    """Return whether two events are the same but for any secret that they tell."""
    if one.private and type(one) is type(other):
        return getattr(one, "seat", None) == getattr(other, "seat", None)
    return same(one, other)


class Cursor:
    """How far a play has come through the events."""

    def __init__(self, events: list[Any]) -> None:
        self._events = events
        #: The index of the first event that the play has not given.
        self.index = 0
        #: That event and those after it, without the talk.
        self.ahead = [event for event in events if type(event) is not Said]

    @property
    def next(self) -> Any:
        """The event at the index, or ``None`` after the last."""
        return self._events[self.index] if self.index < len(self._events) else None

    def take(self) -> Any:
        """Tick off the next event, and return it."""
        event = self.next
        self.index += 1
        if type(event) is not Said:
            del self.ahead[0]
        return event
