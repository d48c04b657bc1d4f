"""Secret Night: the score track, the manor, and the cards that lie open."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from hiddenroles.games import secret_night as game
from hiddenroles.games.secret_night import Action, Card, Phase, Reason, Role, Team, View
from hiddenroles.games.secret_night.model import TRACK_END
from hiddenroles.games.secret_night.svg_manor import card_mark, dog, manor, space_label, window
from hiddenroles.svg.canvas import (
    BLUE,
    BRONZE,
    GOLD,
    GREY,
    INK,
    MIST,
    PAPER,
    PURPLE,
    RED,
    WHITE,
    Canvas,
    Mark,
)
from hiddenroles.svg.frame import TABLE, Place, Scene, framed
from hiddenroles.svg.lettering import signed, words
from hiddenroles.text.english import counted

_FELT = "#24422f"
_WELL = "#182e21"
_ROLES = {
    Role.CHIEF: Mark("star", "Chief", BLUE),
    Role.OFFICER: Mark("shield", "Officer", BLUE),
    Role.THIEF: Mark("mask", "Thief", RED),
    Role.SPY: Mark("hat", "Spy", PURPLE),
}
_ACTIONS = {
    Action.PICKPOCKET: "sack",
    Action.INSPECT: "eye",
    Action.WHISPER: "speech",
    Action.TRADE: "swap",
}
_STATUS = {
    Phase.ENTER: "a pawn picks its entrance",
    Phase.TURN: "a turn is under way",
    Phase.LEAVE: "a card must be left in the room",
    Phase.TRADE_OFFER: "a trade is on offer",
    Phase.TRADE_COUNTER: "a trade has been countered",
    Phase.ARREST: "an arrest is under way",
    Phase.ESCAPE: "a passenger is asked along",
    Phase.DONATE: "in the final count, the spy donates Money",
}
_WINNERS = {
    Team.POLICE: "The police win",
    Team.THIEVES: "The thieves win",
    Team.SPY: "The spy wins",
    None: "The game is drawn",
}
_ENDINGS = {Reason.KNOCKOUT: "by a knockout", Reason.CLOCK: "in the final count"}


def render(view: View, names: Sequence[str]) -> str:
    """Return the table as the view shows it."""
    table = view.table
    if view.outcome:
        status = f"{_WINNERS[view.outcome.team]} {_ENDINGS[view.outcome.reason]}"
    else:
        hour = (table.round + 7) % 12 + 1
        status = f"Round {table.round} of {view.game.rounds}, {hour} o'clock: "
        status += _STATUS[table.phase]
    places = [
        Place(_ROLES[role] if role else None, list(_marks(view, seat)))
        for seat, role in enumerate(view.known_roles)
    ]
    return framed(view, names, Scene(status, _FELT, _board(view), places, list(_secrets(view))))


def _marks(view: View, seat: int) -> Iterator[Mark]:
    table = view.table
    position = table.positions[seat]
    yield Mark("pin", space_label(position)) if position else Mark("pin", "Off the board", GREY)
    cards = counted(table.hand_sizes[seat], "card")
    if seat == table.turn and table.phase not in (Phase.DONATE, Phase.OVER):
        yield Mark("cards", f"{cards}, {counted(table.steps_left, 'step')} left", BRONZE)
    elif saved := table.saved_steps[seat]:
        yield Mark("cards", f"{cards}, {counted(saved, 'step')} saved")
    else:
        yield Mark("cards", cards)


def _secrets(view: View) -> Iterator[tuple[str, Mark]]:
    for card, copies in Counter(view.hand).items():
        yield "In your hand", card_mark(card, copies)
    if view.offer:
        yield "Offered to you", card_mark(view.offer)
    left: dict[str, Card] = {}
    for event in view.events:
        if isinstance(event, game.CardLeft):
            left[event.room] = event.card
        elif isinstance(event, game.Searched):
            left.pop(event.room, None)
    for room, card in left.items():
        yield f"Left in {space_label(room)}", card_mark(card)


def _board(view: View) -> Canvas:
    table = view.table
    grounds = manor(view)
    board = Canvas(max(TABLE, grounds.width + 18))
    _score(board, table.score)
    board.paste(grounds, (board.width - grounds.width) / 2, 84)

    panel = Canvas(board.width - 32)
    _legend(panel, 20)
    actions = [
        Mark("ban", f"{words(action)} (covered)", RED)
        if action is table.covered
        else Mark(icon, words(action))
        for action, icon in _ACTIONS.items()
    ]
    rooms = [
        card_mark(card)._replace(label=f"{space_label(room)}: {words(card)}")
        for room, card in zip(view.game.board.rooms, table.room_cards, strict=True)
        if card
    ]
    discards = [card_mark(*copies) for copies in Counter(table.discards).items()]
    panel.text(f"Draw pile: {table.draw_size}", panel.width - 14, 51, 14, PAPER, anchor="end")
    y = 20.0
    for caption, marks in {
        "Actions": actions,
        "Face up": rooms,
        "Cups": [card_mark(*copies) for copies in Counter(table.cups).items()],
        "Discards": discards,
    }.items():
        if marks:
            panel.caption(caption, 14, y + 31)
            y = panel.chips(marks, 92, y + 31, panel.width - 10)
    top = 92 + grounds.height
    board.box(16, top, panel.width, y + 22, _WELL, rx=14)
    board.paste(panel, 16, top)
    board.height = top + y + 32
    return board


def _score(board: Canvas, score: int) -> None:
    middle, y = board.width / 2, 43
    board.box(middle - 344, y - 27, 688, 54, _WELL, rx=27)
    for side, role, label in (-1, Role.THIEF, "Thieves"), (1, Role.OFFICER, "Police"):
        look = _ROLES[role]
        board.line(f"M{middle:g} {y}h{side * 48 * TRACK_END}", look.colour, 8)
        board.disc(middle + side * 316, y, 20, look.colour)
        board.icon(look.icon, middle + side * 316, y, 26, WHITE)
        board.text(label, middle + side * 256, y, 16, PAPER, bold=True)
    for points in range(-TRACK_END, TRACK_END + 1):
        x, here = middle + 48 * points, points == score
        label = signed(points) if points else "0"
        board.disc(x, y, 19 if here else 14, GOLD if here else _FELT, stroke=MIST)
        board.text(label, x, y, 19 if here else 13, INK if here else MIST, bold=here)


def _legend(panel: Canvas, y: float) -> None:
    panel.caption("Key", 14, y)
    dog(panel, 104, y)
    panel.icon("cards", 172, y, 18, PAPER)
    panel.icon("unknown", 286, y, 18, PAPER)
    window(panel, 454, y, broken=False)
    window(panel, 546, y, broken=True)
    labels = {121: "Dog", 187: "Draw a card", 298: "Room card, face down", 468: "Window"}
    for x, label in {**labels, 564: "Broken window"}.items():
        panel.text(label, x, y, 13, MIST, anchor="start")
