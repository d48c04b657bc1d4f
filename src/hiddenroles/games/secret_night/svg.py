"""Secret Night: the score track, the manor, and the cards that lie open."""

from collections import Counter
from collections.abc import Iterator

from hiddenroles.svg.canvas import Canvas, Mark
from hiddenroles.svg.frame import WIDTH, SeatCard, framed, optional_mark
from hiddenroles.svg.lettering import signed
from hiddenroles.svg.palette import BLUE, BRONZE, GOLD, GREY, INK, MIST, PAPER, PURPLE, RED, WHITE
from hiddenroles.text.default import capitalised
from hiddenroles.text.language import N_

from . import Action, Card, Phase, Role, Team, View
from .knowledge import Knowledge
from .model import TRACK_END
from .svg_manor import card_mark, dog, manor, window
from .words import Words

_FELT = "#24422f"
_WELL = "#182e21"
_ROLES = {
    Role.CHIEF: Mark("star", N_("Chief"), BLUE),
    Role.OFFICER: Mark("shield", N_("Officer"), BLUE),
    Role.THIEF: Mark("mask", N_("Thief"), RED),
    Role.SPY: Mark("hat", N_("Spy"), PURPLE),
}
_ACTIONS = {
    Action.PICKPOCKET: "sack",
    Action.INSPECT: "eye",
    Action.WHISPER: "speech",
    Action.TRADE: "swap",
}


def render(view: View, words: Words) -> str:
    """Return the table as the view shows it."""
    seats = [
        SeatCard(optional_mark(role, _ROLES, words), list(_marks(view, words, seat)))
        for seat, role in enumerate(view.known_roles)
    ]
    return framed(view, words, _FELT, _board(view, words), seats, _secrets(view, words))


def _marks(view: View, words: Words, seat: int) -> Iterator[Mark]:
    table = view.table
    if position := table.positions[seat]:
        yield Mark("pin", words.signpost(position))
    else:
        yield Mark("pin", words.say("Off the board"), GREY)
    cards = words.plural("{count} card", "{count} cards", table.hand_sizes[seat])
    yield Mark("cards", cards)
    if seat == table.turn and table.phase not in (Phase.DONATE, Phase.OVER):
        if table.walk_owed:
            left = words.plural("{count} step left", "{count} steps left", table.steps_left)
            yield Mark("arrow", left, BRONZE)
    elif saved := table.saved_steps[seat]:
        yield Mark("arrow", words.plural("{count} step saved", "{count} steps saved", saved))


def _stacks(words: Words, cards: tuple[Card, ...]) -> list[Mark]:
    return [card_mark(words, card, copies) for card, copies in Counter(cards).items()]


def _secrets(view: View, words: Words) -> Iterator[tuple[str, Mark]]:
    for stack in _stacks(words, view.hand):
        yield words.say("In your hand"), stack
    if view.offer:
        yield words.say("Offered to you"), card_mark(words, view.offer)
    for room, card in Knowledge.of(view).left.items():
        yield words.say("Left in {room}", room=words.signpost(room)), card_mark(words, card)


def _board(view: View, words: Words) -> Canvas:
    table = view.table
    grounds = manor(view, words)
    board = Canvas(max(WIDTH, grounds.width + 18))
    _score(board, words, table.score)
    board.paste(grounds, (board.width - grounds.width) / 2, 100)

    panel = Canvas(board.width - 32)
    _legend(panel, words, 20)
    actions = [
        Mark("ban", words.say("{action} (covered)", action=capitalised(words.name(action))), RED)
        if action is table.covered
        else Mark(icon, capitalised(words.name(action)))
        for action, icon in _ACTIONS.items()
    ]
    rooms = [
        card_mark(words, card)._replace(
            label=f"{words.signpost(room)}: {capitalised(words.name(card))}"
        )
        for room, card in zip(view.game.board.rooms, table.room_cards, strict=True)
        if card
    ]
    hour = (table.round + 7) % 12 + 1
    clock = words.say(
        "Round {round} of {rounds}, {hour} o'clock", table, rounds=view.game.rounds, hour=hour
    )
    y = 20.0
    for caption, marks in {
        N_("Now"): [Mark("moon", clock), Mark("cards", words.say("Draw pile: {draw_size}", table))],
        N_("Actions"): actions,
        N_("Face up"): rooms,
        N_("Cups"): _stacks(words, table.cups),
        N_("Discards"): _stacks(words, table.discards),
    }.items():
        if marks:
            panel.caption(words.say(caption), 14, y + 31, room=74)
            y = panel.chips(marks, 92, y + 31, panel.width - 10)
    top = 108 + grounds.height
    board.box(16, top, panel.width, y + 22, _WELL, rx=14)
    board.paste(panel, 16, top)
    board.height = top + y + 32
    return board


def _score(board: Canvas, words: Words, score: int) -> None:
    middle, y = board.width / 2, 43
    board.box(middle - 344, y - 27, 688, 70, _WELL, rx=27)
    board.text(words.winning_lead().removesuffix("."), middle, y + 31, 12.5, MIST, room=400)
    for side, role, team in (-1, Role.THIEF, Team.THIEVES), (1, Role.OFFICER, Team.POLICE):
        look = _ROLES[role]
        board.line(f"M{middle:g} {y}h{side * 48 * TRACK_END}", look.colour, 8)
        board.disc(middle + side * 316, y, 20, look.colour)
        board.icon(look.icon, middle + side * 316, y, 26, WHITE)
        board.text(
            capitalised(words.name(team)), middle + side * 254, y, 16, PAPER, bold=True, room=78
        )
    for points in range(-TRACK_END, TRACK_END + 1):
        x, here = middle + 48 * points, points == score
        label = signed(points) if points else "0"
        board.disc(x, y, 19 if here else 14, GOLD if here else _FELT, stroke=MIST)
        board.text(label, x, y, 19 if here else 13, INK if here else MIST, bold=here)


def _legend(panel: Canvas, words: Words, y: float) -> None:
    panel.caption(words.say("Key"), 14, y, room=74)
    dog(panel, 104, y)
    panel.icon("cards", 176, y, 18, PAPER)
    panel.icon("unknown", 296, y, 18, PAPER)
    window(panel, 454, y, broken=False)
    window(panel, 546, y, broken=True)
    for x, room, label in (
        (121, 42, N_("Dog")),
        (190, 94, N_("Draw a card")),
        (308, 134, N_("Face-down card")),
        (468, 62, N_("Window")),
        (564, 118, N_("Broken window")),
    ):
        panel.text(words.say(label), x, y, 13, MIST, anchor="start", room=room)
