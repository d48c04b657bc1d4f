"""Grün Rot Schwarz: the total creeping towards the limit, the evenings' dice, and the tokens."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from hiddenroles.games import gruen_rot_schwarz as game
from hiddenroles.games.gruen_rot_schwarz import Colour, Phase, Reason, Role, Team, View
from hiddenroles.games.gruen_rot_schwarz.model import FIRST_TEAM
from hiddenroles.svg.canvas import (
    BLUE,
    BRONZE,
    GOLD,
    GREEN,
    MIST,
    PAPER,
    PURPLE,
    RED,
    WHITE,
    Canvas,
    Mark,
)
from hiddenroles.svg.frame import TABLE, Place, Scene, every, framed
from hiddenroles.svg.lettering import signed, words

_FELT = "#2e2c4d"
_WELL = "#1f1e36"
_TEAMS = {Team.ALIENS: PURPLE, Team.HUMANITY: BLUE, Team.ACTIVISTS: GREEN}
_ICONS = {
    Role.ALIEN: "alien",
    Role.HUMAN: "person",
    Role.DETECTIVE: "lens",
    Role.ACTIVIST: "megaphone",
    Role.SCIENTIST: "flask",
}
#: Each die's paint and number of corners: the outline tells them apart without colour.
_DICE = {Colour.GREEN: (GREEN, 4), Colour.RED: (RED, 5), Colour.BLACK: ("#0b0b0e", 6)}
_STATUS = {
    Phase.DISCUSSION: "Day {}: the table talks",
    Phase.OFFER: "Day {}: a token is on offer",
    Phase.VOTE: "Day {}: the table votes someone out",
    Phase.SECOND_VOTE: "Day {}: after a tie, the table votes again",
    Phase.EVENING: "Evening {}: the roller reports the die",
    Phase.NIGHT: "Night {}: powers are used in secret",
}
_ENDINGS = {
    Reason.DICE_TOTAL: "The aliens win: the total passed the limit",
    Reason.EARTH_EMPTIED: "The aliens win: nobody else is left",
    Reason.ALIENS_ELIMINATED: "Humanity wins: both aliens are eliminated",
    Reason.ALL_CONVERTED: "The activists win: everyone is converted",
}
_EVENINGS_SHOWN = 7


def render(view: View, names: Sequence[str]) -> str:
    """Return the table as the view shows it."""
    table = view.table
    ending = view.outcome and _ENDINGS[view.outcome.reason]
    places = [
        Place(
            Mark(_ICONS[role], words(role), _TEAMS[FIRST_TEAM[role]]) if role else None,
            list(_marks(view, names, seat)),
            out=seat not in table.alive,
        )
        for seat, role in enumerate(view.known_roles)
    ]
    status = ending or _STATUS[table.phase].format(table.day)
    secrets = list(_secrets(view, names))
    return framed(view, names, Scene(status, _FELT, _board(view), places, secrets))


def _marks(view: View, names: Sequence[str], seat: int) -> Iterator[Mark]:
    table = view.table
    if seat not in table.alive:
        murdered = any(event.seat == seat for event in every(view, game.Murdered))
        yield Mark("moon", "Murdered") if murdered else Mark("ballot", "Voted out")
    else:
        if seat == table.roller:
            yield Mark("die", "Roller" if table.phase is Phase.EVENING else "Last roller", BRONZE)
        if (votes := every(view, game.Voted)) and (target := votes[-1].votes[seat]) is not None:
            yield Mark("ballot", f"Last vote: {names[target]}")
    if seat in table.tokens:
        yield Mark("token", "Has a token", GREEN)
    if seat == table.asked:
        yield Mark("token", "Offered a token", BRONZE)


def _secrets(view: View, names: Sequence[str]) -> Iterator[tuple[str, Mark]]:
    if view.team:
        yield "Your team", Mark("flag", words(view.team), _TEAMS[view.team])
    if view.next_power_night is not None and view.seat in view.table.alive and not view.outcome:
        wait = view.next_power_night > view.table.day
        yield "Your power", Mark("moon", f"Night {view.next_power_night}" if wait else "Tonight")
    if view.roll is not None:
        yield "You really rolled", Mark("die", str(view.roll), BRONZE)
    match view.pending:
        case (
            game.VoteOut(target)
            | game.OfferToken(target)
            | game.GiveToken(target)
            | game.Investigate(target)
            | game.Murder(target)
        ):
            verb = {
                game.VoteOut: "vote out",
                game.Investigate: "investigate",
                game.Murder: "murder",
            }
            doing = verb.get(type(view.pending), "pass a token to")
            yield f"You {doing}", Mark("arrow", names[target])
        case game.CheckRoll():
            yield "Your move", Mark("flask", "Check the roll")
        case game.Pass():
            yield "Your move", Mark("dash", "Pass")
    night = 0
    for event in view.events:
        if isinstance(event, game.NightStarted):
            night = event.night
        elif isinstance(event, game.RollChecked) and night > view.table.day - _EVENINGS_SHOWN:
            verdict = Mark("no", "False", RED) if event.falsified else Mark("yes", "True", GREEN)
            yield f"Report of day {night}", verdict


def _board(view: View) -> Canvas:
    table, limit = view.table, view.game.limit
    board = Canvas(TABLE, 286)
    cards, reports = every(view, game.CardTurned), every(view, game.Reported)

    board.caption("Total", 78, 28, "middle")
    board.text(table.total, 78, 64, 50, PAPER, bold=True, room=104)
    left, length = 146, 520
    scale = length / max(limit + 1, table.total)
    board.text(f"The aliens win above {limit}", left + length, 28, 14, MIST, anchor="end")
    board.box(left - 4, 46, length + 8, 38, _WELL, rx=8)
    for turned, report in zip(cards, reports, strict=False):
        x, width = left + (report.total - report.added) * scale, report.added * scale
        paint = _DICE[turned.card.colour][0]
        board.box(x, 50, width, 30, paint, rx=3, stroke=PAPER, stroke_width=min(1.2, width / 4))
        if width >= 11 * len(str(report.added)):
            board.text(report.added, x + width / 2, 65, 14, WHITE, bold=True)
    board.line(f"M{left + limit * scale:.1f} 42v46", GOLD, 3)
    board.icon("alien", 690, 65, 28, GOLD)

    board.box(20, 102, TABLE - 40, 132, _WELL, rx=14)
    first = max(0, len(cards) - _EVENINGS_SHOWN)
    for column in range(_EVENINGS_SHOWN):
        index, x = first + column, 72 + 96 * column
        board.caption(f"Day {index + 1}", x, 120, "middle")
        if index >= len(cards):
            board.disc(x, 166, 22, _WELL, stroke=MIST, stroke_dasharray="2 5", opacity=0.6)
            continue
        card = cards[index].card
        _die(board, x, 166, card.colour, reports[index].face if index < len(reports) else "?")
        board.pawn(cards[index].roller, x + 30, 146, 10)
        board.text(f"{words(card.colour)} {signed(card.modifier)}", x, 215, 14, PAPER)

    board.caption("Tokens given", 34, 260)
    for index in range(view.game.players - 1):
        x = 160 + min(34, 238 // (view.game.players - 1)) * index
        if index < len(table.tokens):
            board.disc(x, 260, 14, PAPER)
            board.icon("token", x, 260, 26, GREEN)
        else:
            board.disc(x, 260, 12, _WELL)
    day = table.next_vote_day
    note = f"No vote until day {day}" if day > table.day and not view.outcome else ""
    piles = "  ·  ".join(filter(None, [note, f"Action cards left: {table.draw_size}"]))
    board.text(piles, TABLE - 34, 260, 14, MIST, anchor="end")
    return board


def _die(board: Canvas, x: float, y: float, colour: Colour, face: object) -> None:
    paint, corners = _DICE[colour]
    turns = [math.tau * corner / corners for corner in range(corners)]
    points = " ".join(f"{x + 32 * math.sin(t):.1f},{y - 32 * math.cos(t):.1f}" for t in turns)
    board.add("polygon", points=points, fill=paint, stroke=PAPER, stroke_width=2)
    board.text(face, x, y, 23, WHITE, bold=True)
