"""Secret Night's board: the house and grounds, with the pawns, the dog and the windows."""

from hiddenroles.svg.canvas import Canvas, Mark
from hiddenroles.svg.icons import ICONS
from hiddenroles.svg.lettering import clean, escape, times, wrapped
from hiddenroles.svg.palette import BLUE, BRONZE, GOLD, GREEN, GREY, INK, PAPER, PURPLE, RED, WHITE

from . import Card, Enter, Space, SpaceKind, View, Walk
from .board import BLUE as BLUE_ENTRANCE
from .floorplan import Plan, Point, plan_of
from .model import KEYS
from .words import Words

_CELL_WIDTH, _CELL_HEIGHT = 78, 72
_TILE_WIDTH, _TILE_HEIGHT = 60, 46
_WALL = "#1a130e"
_FLOOR = "#7b5b41"
_GRAVEL = "#cdbf9c"
_LAWN = "#cfe3c2"
_GLASS = "#a9dcf5"
_ICONS = {
    Card.FRISK: "lens",
    Card.STEAL: "sack",
    Card.CAR_KEY: "fob",
    Card.MOTORCYCLE_KEY: "key",
    Card.SMOKE_BOMB: "smoke",
    Card.BREAK_WINDOW: "crack",
}
_COLOURS = {
    Card.MONEY: GREEN,
    **dict.fromkeys((Card.HANDCUFFS, Card.FRISK, Card.CAMERA), BLUE),
    **dict.fromkeys((Card.STEAL, Card.BALACLAVA, Card.CAR_KEY, Card.MOTORCYCLE_KEY), RED),
    **dict.fromkeys((Card.TEA, Card.COFFEE), BRONZE),
}


def card_mark(words: Words, card: Card, copies: int = 1) -> Mark:
    """Return how a card, or several of a kind, is shown."""
    icon = card if card in ICONS else _ICONS.get(card, "card")
    return Mark(icon, times(words.name(card), copies), _COLOURS.get(card, INK))


def manor(view: View, words: Words) -> Canvas:
    """Return the board as the view shows it."""
    board, table = view.game.board, view.table
    plan = plan_of(board)
    canvas = Canvas(plan.columns * _CELL_WIDTH, plan.rows * _CELL_HEIGHT)
    at = {name: _centre(cell) for name, cell in plan.cells.items()}

    # All walls and then all floors, so that neighbouring cells merge into one house.
    indoors = {space.name for space in board.spaces if not space.outdoors}
    corridors = "".join(_curve(plan, link) for link in board.paths if indoors.issuperset(link))
    for paint, grow in (_WALL, 3), (_FLOOR, 0):
        canvas.line(corridors, paint, 24 + 2 * grow)
        for x, y in (at[space.name] for space in board.spaces if not space.outdoors):
            width, height = _CELL_WIDTH + 1 + 2 * grow, _CELL_HEIGHT + 1 + 2 * grow
            canvas.box(x - width / 2, y - height / 2, width, height, paint, rx=grow)
    for link in board.paths:
        canvas.line(_curve(plan, link), _WALL, 8, opacity=0.45)
        canvas.line(_curve(plan, link), _GRAVEL, 5)
    for link in board.windows:
        if link in table.broken_windows:
            canvas.line(_curve(plan, link), GOLD, 5)
        else:
            canvas.line(_curve(plan, link), _GLASS, 2, stroke_dasharray="1 5")

    cards = dict(zip(board.rooms, table.room_cards, strict=True))
    reach = {move.to for move in view.legal_moves if isinstance(move, Walk)}
    reach |= {move.space for move in view.legal_moves if isinstance(move, Enter)}
    scene = table.positions[table.turn] or BLUE_ENTRANCE
    for space in board.spaces:
        tile = _tile(words, space, cards.get(space.name))
        x, y = at[space.name]
        if space.name in reach:
            wide, tall = tile.width + 10, tile.height + 10
            canvas.box(x - wide / 2, y - tall / 2, wide, tall, GOLD, stroke=INK, data_reach="")
        focus = {"data_focus": ""} if space.name == scene else {}
        canvas.paste(tile, x - tile.width / 2, y - tile.height / 2, data_kind=space.kind, **focus)
    for link in board.windows:
        window(canvas, *_centre(plan.middles[link]), broken=link in table.broken_windows)
    for name, (x, y) in at.items():
        here = [seat for seat, position in enumerate(table.positions) if position == name]
        _pawns(canvas, [*here, None] if name == table.dog else [*here], x, y, view.seat)
    return canvas


def window(canvas: Canvas, x: float, y: float, *, broken: bool) -> None:
    """Add a window: a square pane while it is whole, and a burst once it is broken."""
    if broken:
        burst = "l3 7 7-3-3 7 6 5-8 1 0 8-5-6-6 5 1-8-8-2 7-4-3-7 7 3z"
        canvas.add("path", d=f"M{x:.1f} {y - 12:.1f}{burst}", fill=GOLD, stroke=INK)
    else:
        canvas.box(x - 7, y - 8, 14, 16, _GLASS, rx=1)
        canvas.icon("window", x, y, 19, INK)


def dog(canvas: Canvas, x: float, y: float) -> None:
    """Add the dog's counter."""
    canvas.disc(x, y, 12, INK, stroke=WHITE, stroke_width=2)
    canvas.icon("paw", x, y - 0.5, 16, WHITE)


def _centre(cell: Point) -> Point:
    return (cell[0] + 0.5) * _CELL_WIDTH, (cell[1] + 0.5) * _CELL_HEIGHT


def _curve(plan: Plan, link: tuple[str, str]) -> str:
    (ax, ay), (bx, by) = (_centre(plan.cells[name]) for name in link)
    x, y = _centre(plan.middles[link])
    control = f"{2 * x - (ax + bx) / 2:.0f} {2 * y - (ay + by) / 2:.0f}"
    return f"M{ax:.0f} {ay:.0f}Q{control} {bx:.0f} {by:.0f}"


def _tile(words: Words, space: Space, card: Card | None) -> Canvas:
    tile = Canvas(_TILE_WIDTH, _TILE_HEIGHT)
    paint, ink, icon = _LAWN if space.outdoors else PAPER, INK, None
    if space.kind is SpaceKind.ENTRANCE:
        paint, ink, icon = BLUE if space.name == "blue" else RED, WHITE, Mark("gate", "", WHITE)
    elif space.kind is SpaceKind.ROOM:
        icon = card_mark(words, card) if card else Mark("unknown", "", GREY)
    elif space.kind is SpaceKind.CARD:
        icon = Mark("cards", "")
    elif space.kind in KEYS:
        paint, ink, icon = PURPLE, WHITE, Mark(space.kind, "", WHITE)
    room = space.kind is SpaceKind.ROOM
    edge = {"stroke": _WALL, "stroke_width": 3 if room else 1, "rx": 1 if room else 13}
    tile.box(0, 0, tile.width, tile.height, paint, **edge)

    label, middle, width = words.signpost(space.name), tile.width / 2, tile.width - 4
    lines = wrapped(label, 11.5, width, 2 if icon else 3)
    size = 12 if len(lines) + bool(icon) < 3 else 10.5
    top = 24 - (size + 1) * (len(lines) - 1) / 2
    if icon:
        tall = len(lines) > 1
        tile.icon(icon.icon, middle, 11 if tall else 17, 15 if tall else 20, icon.colour)
        top = 26 if tall else 36
    for index, line in enumerate(lines):
        tile.text(line, middle, top + (size + 1) * index, size, ink, bold=room, room=width)
    # As a tooltip, for a name that had to be cut.
    tile.add("title", escape(clean(label)))
    return tile


def _pawns(canvas: Canvas, pawns: list[int | None], x: float, y: float, viewer: int | None) -> None:
    """Add the seats on a space, and the dog as ``None``, along its top edge."""
    for index, seat in enumerate(pawns):
        row, column = divmod(index, 4)
        # From the corner, so that one pawn leaves the space's icon in sight.
        left = x - (20 if len(pawns) < 4 else 32) + 21 * column + 10 * row
        top = y - _TILE_HEIGHT / 2 - 3 + (18 * row - 6 if len(pawns) > 4 else 0)
        if seat is None:
            dog(canvas, left, top)
            continue
        if seat == viewer:  # A ring, and a pointer from above.
            pointer = f"M{left:.1f} {top - 15:.1f}l-8 -12h16z"
            canvas.add(
                "path", d=pointer, fill=WHITE, stroke=INK, stroke_width=1.5, data_viewer=seat
            )
            canvas.disc(left, top, 16, WHITE, stroke=INK, stroke_width=1.5)
        canvas.pawn(seat, left, top, 12)
