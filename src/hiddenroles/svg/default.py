"""The plain picture of a game that brings none: its seats, its table and its latest events."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hiddenroles.core.model import Said
from hiddenroles.core.view import View
from hiddenroles.data.shapes import Array, SeatNumber, record_of, required
from hiddenroles.svg.canvas import BLUE, BRONZE, GREEN, PAPER, PURPLE, RED, Canvas, Mark
from hiddenroles.svg.frame import TABLE, Place, Scene, framed
from hiddenroles.svg.lettering import words, wrapped
from hiddenroles.text.default import fields, worded, words_for
from hiddenroles.text.names import Roster, roster_of

_FELT = "#27354a"
_COLOURS = (BLUE, PURPLE, RED, GREEN, BRONZE)
_SEAT_WIDTH = 125
_EVENTS_SHOWN = 5


def render(view: View, names: Sequence[str]) -> str:
    """Return the table as the view shows it."""
    parts, who = view.game._parts, roster_of(names, view.game.players)
    shapes = record_of(parts.table).fields
    by_seat = [name for name, shape in shapes.items() if _is_by_seat(required(shape))]
    roles = {
        role: Mark("person", words(role), _COLOURS[index % len(_COLOURS)])
        for index, role in enumerate(parts.role)
    }
    places = [
        Place(
            roles.get(role),
            list(_marks(view, seat, by_seat, who)),
            out=getattr(shapes.get("alive"), "ascending", False) and seat not in view.table.alive,
        )
        for seat, role in enumerate(view.known_roles)
    ]
    told = [words_for(view.game).event(e, who) for e in view.events if not isinstance(e, Said)]
    board = Canvas(max(TABLE, _SEAT_WIDTH * ((view.game.players + 1) // 2)))
    y = 8.0
    for caption, lines in {
        "The table": fields(view.table, who, [name for name in shapes if name not in by_seat]),
        "Lately": told[-_EVENTS_SHOWN:],
    }.items():
        if lines:
            board.caption(caption, 24, y := y + 26)
        for line in lines:
            for part in wrapped(words(line[0]) + line[1:], 15, board.width - 48, 3):
                board.text(part, 24, y := y + 22, 15, PAPER, anchor="start", room=board.width - 48)
    board.height = y + 24
    own = record_of(parts.view).fields
    secrets = [(words(n), Mark("eye", worded(getattr(view, n), own[n], who))) for n in parts.seen]
    status = told[-1] if view.outcome else words(view.table.phase)
    return framed(view, names, Scene(status.rstrip("."), _FELT, board, places, secrets))


def _is_by_seat(shape: object) -> bool:
    return isinstance(shape, SeatNumber) or (
        isinstance(shape, Array) and (shape.ascending or shape.per_seat)
    )


def _marks(view: View, seat: int, names: Sequence[str], who: Roster) -> Iterator[Mark]:
    for name in names:
        shape, value = record_of(type(view.table)).fields[name], getattr(view.table, name)
        if isinstance(inner := required(shape), Array) and inner.per_seat:
            if value and value[seat] not in (None, ()):
                yield Mark("dash", f"{words(name)}: {worded(value[seat], inner.item, who)}")
        elif seat in shape.seats(value):
            yield Mark("yes", words(name))
