"""The plain picture of a game that brings none: its seats, its table and its latest events."""

from collections.abc import Iterator, Sequence

from hiddenroles.core.events import Said
from hiddenroles.core.view import View
from hiddenroles.data.shapes import Array, SeatNumber, record_of, required
from hiddenroles.svg.canvas import Canvas, Mark
from hiddenroles.svg.frame import WIDTH, SeatCard, add_lines, framed, plain_secrets
from hiddenroles.svg.palette import BLUE, BRONZE, GREEN, PURPLE, RED
from hiddenroles.text.default import Words, capitalised

_FELT = "#27354a"
_COLOURS = (BLUE, PURPLE, RED, GREEN, BRONZE)
_SEAT_WIDTH = 125
_EVENTS_SHOWN = 5


def render(view: View, words: Words) -> str:
    """Return the table as the view shows it."""
    parts = view.game._parts
    shapes = record_of(type(view.table)).fields
    by_seat = [name for name, shape in shapes.items() if _is_by_seat(required(shape))]
    roles = {
        role: Mark("person", capitalised(words.name(role)), _COLOURS[index % len(_COLOURS)])
        for index, role in enumerate(parts.members(parts.role))
    }
    seats = [
        SeatCard(roles.get(role), [*_marks(view, seat, by_seat, words)], words._is_out(view, seat))
        for seat, role in enumerate(view.known_roles)
    ]
    told = [words.event(e) for e in view.events if not isinstance(e, Said)]
    board = Canvas(max(WIDTH, _SEAT_WIDTH * ((view.game.players + 1) // 2)))
    board.height = 24
    table = words._fields(view.table, [name for name in shapes if name not in by_seat])
    sections = {words.say("The table"): table, words.say("Lately"): told[-_EVENTS_SHOWN:]}
    for caption, lines in sections.items():
        if lines:
            board.height += 26
            board.caption(caption, 24, board.height - 16)
            add_lines(board, lines)
    board.height += 8
    secrets = plain_secrets(view, words, parts.view_fields)
    return framed(view, words, _FELT, board, seats, secrets)


def _is_by_seat(shape: object) -> bool:
    return isinstance(shape, SeatNumber) or (
        isinstance(shape, Array) and (shape.ascending or shape.per_seat)
    )


def _marks(view: View, seat: int, names: Sequence[str], words: Words) -> Iterator[Mark]:
    for name in names:
        shape, value = record_of(type(view.table)).fields[name], getattr(view.table, name)
        label = capitalised(words.name(name))
        if isinstance(inner := required(shape), Array) and inner.per_seat:
            if value and value[seat] not in (None, ()):
                yield Mark("dash", f"{label}: {words._value(value[seat], inner.item)}")
        elif seat in shape.seats(value):
            yield Mark("yes", label)
