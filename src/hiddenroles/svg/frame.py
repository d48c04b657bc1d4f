"""What all pictures share: the heading, the seats round the table, and the viewer's secrets."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any, NamedTuple, TypeVar

from hiddenroles.core.view import View
from hiddenroles.data.shapes import record_of
from hiddenroles.svg.canvas import Canvas, Mark, element
from hiddenroles.svg.lettering import clean, escape, width_of, wrapped
from hiddenroles.svg.palette import GOLD, GREY, INK, MIST, NIGHT, PAPER, SAND, SLATE, WHITE
from hiddenroles.text.default import Words, capitalised

E = TypeVar("E")

#: The width of the table, unless a board needs more.
WIDTH = 720
_MARGIN = 20
_GAP = 10
_LINE = 19
_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"

#: What the viewer alone knows besides its role, each with a caption.
Secrets = Iterable[tuple[str, Mark]]


class SeatCard(NamedTuple):
    """What a game has to say about one seat."""

    #: Its role, or as much of it as the viewer knows.
    role: Mark | None
    #: Its offices, votes and belongings.
    marks: Sequence[Mark]
    #: Whether it has been eliminated.
    out: bool = False


def translated(mark: Mark, words: Words) -> Mark:
    """Return a mark with its label translated."""
    return mark._replace(label=words.say(mark.label))


def mark_for(member: E, marks: Mapping[E, Mark], words: Words) -> Mark:
    """Return the mark of a role or another member of an enum, or a plain one for a variant's."""
    if member in marks:
        return translated(marks[member], words)
    return Mark("card", capitalised(words.name(member)), GREY)


def optional_mark(member: E | None, marks: Mapping[E, Mark], words: Words) -> Mark | None:
    """Do as ``mark_for`` does, but return ``None`` for a role that is hidden, or an empty slot."""
    return None if member is None else mark_for(member, marks, words)


def framed(
    view: View, words: Words, felt: str, board: Canvas, cards: Sequence[SeatCard], secrets: Secrets
) -> str:
    """Return the whole picture: a game's board on felt of its colour, with a card for each seat."""
    table = board.width
    page = Canvas(table + 2 * _MARGIN)
    title, viewer = words.say(view.game.title), words.say("A spectator's view")
    if view.seat is not None:
        viewer = words.say("Seen by {name}", name=words.who(view.seat))
    outcome = view.outcome
    status = words.status(view) if outcome is None else words.ending(outcome.team, outcome.reason)
    page.text(title, _MARGIN, 32, 25, PAPER, anchor="start", bold=True, room=table - 330)
    page.text(viewer, _MARGIN + table, 34, 14, MIST, anchor="end", room=320)
    page.text(status.removesuffix("."), _MARGIN, 61, 17, GOLD, anchor="start", room=table)

    # Clockwise: along the top from the left, and back along the bottom.
    seats = range(view.game.players)
    half = (len(seats) + 1) // 2
    top = _row(view, words, cards, seats[:half], table)
    bottom = _row(view, words, cards, seats[half:][::-1], table)
    edge = 94 + top.height
    add_lines(board, words._added_facts(view.table))
    y = edge + board.height
    rim = {"rx": 22, "stroke": "#6b4f35", "stroke_width": 5}
    page.box(_MARGIN - 10, edge - 36, table + 20, y - edge + 82, felt, **rim)
    page.paste(top, _MARGIN, 94)
    page.paste(board, _MARGIN, edge, data_board="")
    page.paste(bottom, _MARGIN, y + 10)
    y += 10 + bottom.height
    if view.seat is not None:
        role = cards[view.seat].role
        assert role is not None
        held = [*secrets, *plain_secrets(view, words, words._added(view))]
        panel = _secrets(words, [(words.say("Your role"), role), *held], table)
        page.paste(panel, _MARGIN, y + 16)
        y += 16 + panel.height
    page.height = y + _MARGIN
    return _document(page, f"{title}. {status} {viewer}.", _seats_in_words(view, words, cards))


def plain_secrets(view: View, words: Words, names: Sequence[str]) -> list[tuple[str, Mark]]:
    """Return these fields of a view, each under its name."""
    shapes = record_of(type(view)).fields
    values = {name: words._value(getattr(view, name), shapes[name]) for name in names}
    return [(capitalised(words.name(name)), Mark("eye", value)) for name, value in values.items()]


def add_lines(board: Canvas, lines: Sequence[str]) -> None:
    """Make a board taller by some lines of text."""
    room = board.width - 48
    for line in lines:
        for part in wrapped(capitalised(line), 15, room, 3):
            board.height += 22
            board.text(part, 24, board.height - 16, 15, PAPER, anchor="start", room=room)


def _document(page: Canvas, title: str, description: str) -> str:
    width, height = round(page.width), round(page.height)
    return element(
        "svg",
        element("title", escape(clean(title)))
        + element("desc", escape(description))
        + element("rect", width=width, height=height, rx=16, fill=NIGHT)
        + str(page),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width} {height}",
        width=width,
        height=height,
        role="img",
        direction="ltr",
        font_family=_FONTS,
        stroke_linecap="round",
        stroke_linejoin="round",
    )


def _seats_in_words(view: View, words: Words, cards: Sequence[SeatCard]) -> str:
    """Return the seats in words, for a screen reader."""
    sentences = []
    for seat, place in enumerate(cards):
        facts = [mark.label for mark in (place.role, *place.marks) if mark]
        if flag := _flag(view, words, seat):
            facts.append(flag.lower())
        sentences.append(": ".join(filter(None, [clean(words.who(seat)), clean(", ".join(facts))])))
    return ". ".join(sentences) + "."


def _flag(view: View, words: Words, seat: int) -> str | None:
    if view.outcome is not None and seat in view.outcome.winners:
        return words.say("YOU WIN") if seat == view.seat else words.say("WINNER")
    if seat in view.to_act:
        return words.say("YOUR MOVE") if seat == view.seat else words.say("TO ACT")
    return words.say("YOU") if seat == view.seat else None


def _row(view: View, words: Words, cards: Sequence[SeatCard], seats: range, table: float) -> Canvas:
    columns = (len(cards) + 1) // 2
    # Two lines are kept free, so that the picture seldom changes its height during a game.
    lines = max([2, *(len(cards[seat].marks) for seat in seats)])
    row = Canvas(table, 80 + lines * _LINE)
    width = min(200, (row.width - _GAP * (columns - 1)) / columns)
    left = (row.width - len(seats) * (width + _GAP) + _GAP) / 2
    for index, seat in enumerate(seats):
        card = Canvas(width, row.height)
        _seat(card, words, seat, cards[seat], _flag(view, words, seat))
        row.paste(card, left + index * (width + _GAP), 0, data_seat=seat)
    return row


def _seat(card: Canvas, words: Words, seat: int, place: SeatCard, flag: str | None) -> None:
    width = card.width
    ink = MIST if place.out else INK
    highlighted = flag not in (None, words.say("YOU"))
    edge: dict[str, Any] = {"stroke": GOLD, "stroke_width": 3.5} if highlighted else {}
    if place.out:
        edge = {"stroke": MIST, "stroke_dasharray": "4 5", **edge}
    card.box(0, 0, width, card.height, SLATE if place.out else PAPER, **edge)
    if flag:
        span = width_of(flag, 11, bold=True) + 22
        paint = GOLD if highlighted else MIST
        card.box((width - span) / 2, -10, span, 18, paint, rx=9, stroke=NIGHT)
        card.text(flag, width / 2, -1, 11, INK, bold=True)
    card.pawn(seat, 19, 24)
    card.text(words.who(seat), 36, 24, 16, ink, anchor="start", bold=True, room=width - 42)
    if place.role:
        card.box(7, 42, width - 14, 26, place.role.colour, rx=6)
        card.icon(place.role.icon, 21, 55, 19, WHITE)
        card.text(place.role.label, 36, 55, 14, WHITE, anchor="start", bold=True, room=width - 46)
    else:
        card.box(7, 42, width - 14, 26, SAND, rx=6)
        card.icon("unknown", 21, 55, 17, GREY)
        card.text(words.say("Role hidden"), 36, 55, 13, GREY, anchor="start", room=width - 46)
    for index, mark in enumerate(place.marks):
        y = 83 + index * _LINE
        colour = ink if place.out else mark.colour
        card.icon(mark.icon, 18, y, 15, colour)
        card.text(mark.label, 31, y, 13, colour, anchor="start", room=width - 35)


def _secrets(words: Words, secrets: Sequence[tuple[str, Mark]], table: float) -> Canvas:
    columns = int(table // 170)
    width = (table - 24 - 8 * (columns - 1)) / columns
    panel = Canvas(table, 40 + 58 * ceil(len(secrets) / columns))
    panel.box(0, 0, table, panel.height, SLATE, rx=12)
    panel.icon("eye", 23, 19, 17, MIST)
    panel.caption(words.say("For your eyes"), 38, 19)
    for index, (caption, mark) in enumerate(secrets):
        x, y = 12 + index % columns * (width + 8), 36 + index // columns * 58
        # The role comes first, and is painted so that it is not taken for a card in the hand.
        paint, faint, ink = (PAPER, GREY, INK) if index else (mark.colour, WHITE, WHITE)
        panel.box(x, y, width, 50, paint, rx=8, stroke=PAPER, stroke_width=1.5)
        panel.box(x + 5, y + 5, 40, 40, mark.colour, rx=6)
        panel.icon(mark.icon, x + 25, y + 25, 28, WHITE)
        panel.text(caption, x + 53, y + 16, 12, faint, anchor="start", room=width - 58)
        panel.text(mark.label, x + 53, y + 33, 15, ink, anchor="start", bold=True, room=width - 58)
    return panel
