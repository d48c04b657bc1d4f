"""The Resistance: five missions, the rejected teams, and the team on the table."""

from collections import Counter
from collections.abc import Iterator, Sequence

from hiddenroles.games import resistance as game
from hiddenroles.svg.canvas import Canvas, Mark
from hiddenroles.svg.frame import WIDTH, SeatCard, framed, mark_for, optional_mark, translated
from hiddenroles.svg.lettering import times
from hiddenroles.svg.palette import BLUE, BRONZE, GOLD, GREEN, INK, MIST, PAPER, PURPLE, RED, WHITE
from hiddenroles.text.language import N_

from . import Phase, Plot, Role, Team, View
from .knowledge import Knowledge
from .model import MAX_REJECTIONS
from .words import Words

_FELT = "#1f3d4a"
_WELL = "#162c36"
_ROLES = {
    Role.RESISTANCE: Mark("flame", N_("Resistance"), BLUE),
    Role.SPY: Mark("hat", N_("Spy"), RED),
    Role.MERLIN: Mark("eye", N_("Merlin"), BLUE),
    Role.PERCIVAL: Mark("shield", N_("Percival"), BLUE),
    Role.ASSASSIN: Mark("sight", N_("Assassin"), RED),
    Role.MORGANA: Mark("moon", N_("Morgana"), RED),
    Role.MORDRED: Mark("mask", N_("Mordred"), RED),
    Role.OBERON: Mark("smoke", N_("Oberon"), RED),
}
_TEAMS = {
    Team.RESISTANCE: Mark("flame", N_("Loyal"), BLUE),
    Team.SPIES: Mark("hat", N_("With the spies"), RED),
}
_CARDS = {True: Mark("yes", N_("Success"), BLUE), False: Mark("no", N_("Failure"), RED)}
_FACE_UP = {True: N_("Success, face up"), False: N_("Failure, face up")}
_VOTES = {True: Mark("yes", N_("Approve"), GREEN), False: Mark("no", N_("Reject"), RED)}


def render(view: View, words: Words) -> str:
    """Return the table as the view shows it."""
    seats = [
        SeatCard(
            optional_mark(role, _ROLES, words) or optional_mark(team, _TEAMS, words),
            list(_marks(view, words, seat)),
        )
        for seat, (role, team) in enumerate(zip(view.known_roles, view.known_teams, strict=True))
    ]
    return framed(view, words, _FELT, _board(view, words), seats, _secrets(view, words))


def _plot(words: Words, plot: Plot, copies: int = 1) -> Mark:
    return Mark("card", times(words.name(plot), copies), PURPLE)


def _last_votes(view: View) -> tuple[bool, ...]:
    return next((e.votes for e in reversed(view.events) if isinstance(e, game.Voted)), ())


def _marks(view: View, words: Words, seat: int) -> Iterator[Mark]:
    table = view.table
    if seat == table.leader:
        yield Mark("star", words.say("Leader"), BRONZE)
    if len(roles := words.candidacy(view, seat)) > 1:
        yield Mark("eye", words.say("May be Merlin"), BLUE)
    elif roles:
        mark = mark_for(roles[0], _ROLES, words)
        yield mark._replace(label=words.say("Must be {role}", role=mark.label))
    if seat == table.lady:
        yield Mark("lens", words.say("Lady of the Lake"), PURPLE)
    if seat == Knowledge.of(view).named:
        yield Mark("sight", words.say("Assassinated"), RED)
    if seat in table.proposal:
        yield Mark("flag", words.say("On the team"))
    if table.open_votes and (vote := table.open_votes[seat]) is not None:
        label = N_("Open vote: yes") if vote else N_("Open vote: no")
        yield _VOTES[vote]._replace(label=words.say(label))
    elif votes := _last_votes(view):
        vote = votes[seat]
        label = N_("Last vote: yes") if vote else N_("Last vote: no")
        yield _VOTES[vote]._replace(label=words.say(label))
    if seat == table.spotlit:
        card = table.spotlit_success
        label = words.name(Plot.IN_THE_SPOTLIGHT) if card is None else words.say(_FACE_UP[card])
        yield Mark("sun", label)
    if seat in table.watched:
        yield Mark("eye", words.say("Card looked at"))
    for plot, copies in Counter(table.plots[seat]).items():
        yield _plot(words, plot, copies)


def _secrets(view: View, words: Words) -> Iterator[tuple[str, Mark]]:
    if isinstance(view.pending, game.Vote):
        yield words.say("Your vote"), translated(_VOTES[view.pending.approve], words)
    elif isinstance(view.pending, game.PlayMission):
        yield words.say("Your card"), translated(_CARDS[view.pending.success], words)
    for number, mission in enumerate(Knowledge.of(view).missions, start=1):
        for seat, event in mission.seen:
            if event.private:
                own = seat == view.seat
                caption = N_("Mission {mission}: you") if own else N_("Mission {mission}: {seat}")
                card = translated(_CARDS[event.success], words)
                yield words.say(caption, event, mission=number), card


def _board(view: View, words: Words) -> Canvas:
    table = view.table
    board = Canvas(WIDTH, 262)
    board.line("M92 88H628", _WELL, 12)
    teams = [event.seats for event in view.events if isinstance(event, game.MissionEnded)]
    teams.append(table.proposal)
    for index in range(len(table.team_sizes)):
        _mission(board, view, words, index, teams[index] if index < len(teams) else ())

    board.box(20, 202, WIDTH - 40, 50, _WELL, rx=25)
    board.caption(words.say("Rejected teams"), 42, 227, room=122)
    for index in range(MAX_REJECTIONS):
        x = 186 + 40 * index
        if index < table.rejections:
            board.disc(x, 227, 15, RED, stroke=PAPER, stroke_width=2)
            board.icon("no", x, 227, 18, WHITE)
        else:
            board.disc(x, 227, 15, _WELL, stroke=MIST, stroke_dasharray="2 4")
            board.text(index + 1, x, 227, 14, MIST)
    if votes := _last_votes(view):
        ayes = sum(votes)
        tally = words.say(
            "Last vote: {ayes} for and {noes} against", ayes=ayes, noes=view.game.players - ayes
        )
        board.text(tally, WIDTH - 42, 227, 14, PAPER, anchor="end", room=305)
    if table.drawn_plots:
        board.caption(words.say("Plots to give"), 42, 278, room=122)
        plots = [_plot(words, plot) for plot in table.drawn_plots]
        board.height = board.chips(plots, 170, 278, WIDTH - 20) + 24
    return board


def _mission(board: Canvas, view: View, words: Words, index: int, team: Sequence[int]) -> None:
    table = view.table
    x, y = 92 + 134 * index, 88
    board.caption(words.say("Mission {mission}", mission=index + 1), x, 27, "middle")
    note = words.say("2 failures to fail") if table.failures_needed[index] > 1 else ""
    if index < len(table.results):
        card = translated(_CARDS[table.results[index]], words)
        board.disc(x, y, 44, card.colour, stroke=PAPER, stroke_width=3)
        board.icon(card.icon, x, y - 10, 40, WHITE)
        board.text(card.label, x, y + 21, 14, WHITE, bold=True, room=64)
        note = words.plural(
            "{count} failure played", "{count} failures played", table.failures[index]
        )
    else:
        now = index == len(table.results) and table.phase not in (Phase.ASSASSINATION, Phase.OVER)
        ink = INK if now else MIST
        edge = {"stroke": GOLD, "stroke_width": 5} if now else {"stroke": MIST, "stroke_width": 1}
        board.disc(x, y, 44, PAPER if now else _WELL, **edge)
        board.text(table.team_sizes[index], x, y - 8, 38, ink, bold=True)
        board.text(words.say("players"), x, y + 21, 13, ink, room=72)
    left = x - 12 * (table.team_sizes[index] - 1)
    for place in range(table.team_sizes[index]):
        if team:
            board.pawn(team[place], left + 24 * place, 154)
        else:
            board.disc(left + 24 * place, 154, 9, _WELL)
    if note:
        board.text(note, x, 181, 13, PAPER, room=130)
