"""Grün Rot Schwarz: the total creeping towards the limit, the evenings' dice, and the tokens."""

import math
from collections.abc import Iterator

from hiddenroles.games import gruen_rot_schwarz as game
from hiddenroles.svg.canvas import Canvas, Mark
from hiddenroles.svg.frame import WIDTH, SeatCard, framed, mark_for, translated
from hiddenroles.svg.lettering import signed
from hiddenroles.svg.palette import BLUE, BRONZE, GOLD, GREEN, GREY, MIST, PAPER, PURPLE, RED, WHITE
from hiddenroles.text.default import capitalised
from hiddenroles.text.language import N_

from . import Colour, Phase, Role, Team, View
from .knowledge import Knowledge
from .model import FIRST_TEAM, team_of
from .words import Words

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
_OTHER_DIE = (GREY, 8)
_POWER_ICONS = _ICONS | {Role.ALIEN: "moon", Role.ACTIVIST: "token"}
_FALSIFIED = {True: Mark("no", N_("False"), RED), False: Mark("yes", N_("True"), GREEN)}
_EVENINGS_SHOWN = 7


def render(view: View, words: Words) -> str:
    """Return the table as the view shows it."""
    seats = [
        SeatCard(
            _role(words, role, seat in view.table.tokens) if role else None,
            list(_marks(view, words, seat)),
            out=seat not in view.table.alive,
        )
        for seat, role in enumerate(view.known_roles)
    ]
    return framed(view, words, _FELT, _board(view, words), seats, _secrets(view, words))


def _role(words: Words, role: Role, has_token: bool) -> Mark:
    if role not in _ICONS:
        return mark_for(role, {}, words)
    return Mark(_ICONS[role], words.name(role), _TEAMS[team_of(role, has_token)])


def _marks(view: View, words: Words, seat: int) -> Iterator[Mark]:
    table, role = view.table, view.known_roles[seat]
    if view.outcome:
        points = words.plural("{count} point", "{count} points", view.outcome.scores[seat])
        yield Mark("star", points, BRONZE)
    if role and FIRST_TEAM.get(role) is Team.HUMANITY and seat in table.tokens:
        yield Mark("flag", words.say("Converted"), GREEN)
    known = Knowledge.of(view)
    if seat in known.murdered:
        yield Mark("moon", words.say("Murdered"))
    elif seat not in table.alive:
        yield Mark("ballot", words.say("Voted out"))
    else:
        if seat == table.roller:
            label = N_("Roller") if table.phase is Phase.EVENING else N_("Last roller")
            yield Mark("die", words.say(label), BRONZE)
        if known.votes and (target := known.votes[-1][seat]) is not None:
            yield Mark("ballot", words.say("Last vote: {name}", name=words.who(target)))
    if seat in table.tokens:
        yield Mark("token", words.say("Has a token"), GREEN)
    if seat == table.asked:
        yield Mark("token", words.say("Offered a token"), BRONZE)


def _secrets(view: View, words: Words) -> Iterator[tuple[str, Mark]]:
    if view.team:
        team = capitalised(words.name(view.team).removeprefix("the "))
        yield words.say("Your team"), Mark("flag", team, _TEAMS.get(view.team, GREY))
    night = view.next_power_night
    if view.role and night is not None and view.seat in view.table.alive and not view.outcome:
        when = words.say("Your power: tonight")
        if night > view.table.day:
            when = words.say("Your power: night {night}", night=night)
        yield when, Mark(_POWER_ICONS.get(view.role, "moon"), words.power(view.role))
    if view.roll is not None:
        yield words.say("You really rolled"), Mark("die", str(view.roll), BRONZE)
    match view.pending:
        case game.VoteOut(target):
            yield words.say("You vote out"), Mark("arrow", words.who(target))
        case game.Investigate(target):
            yield words.say("You investigate"), Mark("arrow", words.who(target))
        case game.Murder(target):
            yield words.say("You murder"), Mark("arrow", words.who(target))
        case game.OfferToken(target) | game.GiveToken(target):
            yield words.say("You pass a token to"), Mark("arrow", words.who(target))
        case game.CheckRoll():
            yield words.say("Your move"), Mark("flask", words.say("Check the roll"))
        case game.Pass():
            yield words.say("Your move"), Mark("dash", words.say("Pass"))
    for night, evening in enumerate(Knowledge.of(view).evenings, start=1):
        if evening.check and night > view.table.day - _EVENINGS_SHOWN:
            verdict = translated(_FALSIFIED[evening.check.falsified], words)
            yield words.say("Report of day {day}", day=night), verdict


def _board(view: View, words: Words) -> Canvas:
    table, limit = view.table, view.game.limit
    board = Canvas(WIDTH, 286)
    evenings = Knowledge.of(view).evenings
    cards = [evening.turned for evening in evenings]
    reports = [evening.report for evening in evenings if evening.report]

    board.caption(words.say("Total"), 78, 28, "middle")
    board.text(table.total, 78, 64, 50, PAPER, bold=True, room=104)
    left, length = 146, 520
    scale = length / max(limit + 1, table.total)
    goal = words.say("The aliens win above {limit}", limit=limit)
    board.text(goal, left + length, 28, 14, MIST, anchor="end")
    board.box(left - 4, 46, length + 8, 38, _WELL, rx=8)
    for turned, report in zip(cards, reports, strict=False):
        x, width = left + (report.total - report.added) * scale, report.added * scale
        paint = _DICE.get(turned.card.colour, _OTHER_DIE)[0]
        board.box(x, 50, width, 30, paint, rx=3, stroke=PAPER, stroke_width=min(1.2, width / 4))
        if width >= 11 * len(str(report.added)):
            board.text(report.added, x + width / 2, 65, 14, WHITE, bold=True)
    board.line(f"M{left + limit * scale:.1f} 42v46", GOLD, 3)
    board.icon("alien", 690, 65, 28, GOLD)

    board.box(20, 102, WIDTH - 40, 132, _WELL, rx=14)
    first = max(0, len(cards) - _EVENINGS_SHOWN)
    for column in range(_EVENINGS_SHOWN):
        index, x = first + column, 72 + 96 * column
        board.caption(words.say("Day {day}", day=index + 1), x, 120, "middle")
        if index >= len(cards):
            board.disc(x, 166, 22, _WELL, stroke=MIST, stroke_dasharray="2 5", opacity=0.6)
            continue
        card = cards[index].card
        _die(board, x, 166, card.colour, reports[index].face if index < len(reports) else "?")
        board.pawn(cards[index].roller, x + 30, 146, 10)
        label = f"{capitalised(words.name(card.colour))} {signed(card.modifier)}"
        board.text(label, x, 215, 14, PAPER, room=92)

    board.caption(words.say("Tokens given"), 34, 260, room=108)
    for index in range(view.game.players - 1):
        x = 160 + min(34, 238 // (view.game.players - 1)) * index
        if index < len(table.tokens):
            board.disc(x, 260, 14, PAPER)
            board.icon("token", x, 260, 26, GREEN)
        else:
            board.disc(x, 260, 12, _WELL)
    notes = [words.say("Action cards left: {draw_size}", table)]
    if table.next_vote_day > table.day and not view.outcome:
        notes.insert(0, words.say("No vote until day {day}", day=table.next_vote_day))
    board.text("  ·  ".join(notes), WIDTH - 34, 260, 14, MIST, anchor="end", room=300)
    return board


def _die(board: Canvas, x: float, y: float, colour: Colour, face: object) -> None:
    paint, corners = _DICE.get(colour, _OTHER_DIE)
    turns = [math.tau * corner / corners for corner in range(corners)]
    points = " ".join(f"{x + 32 * math.sin(t):.1f},{y - 32 * math.cos(t):.1f}" for t in turns)
    board.add("polygon", points=points, fill=paint, stroke=PAPER, stroke_width=2)
    board.text(face, x, y, 23, WHITE, bold=True)
