"""The Resistance: five missions, the rejected teams, and the team on the table."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from hiddenroles.games import resistance as game
from hiddenroles.games.resistance import Phase, Plot, Reason, Role, Team, View
from hiddenroles.games.resistance.model import MAX_REJECTIONS
from hiddenroles.svg.canvas import (
    BLUE,
    BRONZE,
    GOLD,
    GREEN,
    INK,
    MIST,
    PAPER,
    PURPLE,
    RED,
    WHITE,
    Canvas,
    Mark,
)
from hiddenroles.svg.frame import TABLE, Place, Scene, every, framed
from hiddenroles.svg.lettering import times, words
from hiddenroles.text.english import counted

_FELT = "#1f3d4a"
_WELL = "#162c36"
_ROLES = {
    Role.RESISTANCE: Mark("flame", "Resistance", BLUE),
    Role.SPY: Mark("hat", "Spy", RED),
    Role.MERLIN: Mark("eye", "Merlin", BLUE),
    Role.PERCIVAL: Mark("shield", "Percival", BLUE),
    Role.ASSASSIN: Mark("sight", "Assassin", RED),
    Role.MORGANA: Mark("moon", "Morgana", RED),
    Role.MORDRED: Mark("mask", "Mordred", RED),
    Role.OBERON: Mark("smoke", "Oberon", RED),
}
_TEAMS = {
    Team.RESISTANCE: Mark("flame", "Loyal", BLUE),
    Team.SPIES: Mark("hat", "With the spies", RED),
}
_CARDS = {True: Mark("yes", "Success", BLUE), False: Mark("no", "Failure", RED)}
_VOTES = {True: Mark("yes", "Approve", GREEN), False: Mark("no", "Reject", RED)}
_STATUS = {
    Phase.STRONG_LEADER: "a Strong Leader may take the lead",
    Phase.GIVE_PLOT: "the leader hands out plots",
    Phase.TAKE_RESPONSIBILITY: "a plot changes hands",
    Phase.OVERHEARD_CONVERSATION: "a conversation is overheard",
    Phase.OPEN_UP: "someone opens up",
    Phase.PROPOSAL: "the leader picks a team",
    Phase.OPEN_VOTE: "the Opinion Makers vote first",
    Phase.VOTE: "the table votes on the team",
    Phase.NO_CONFIDENCE: "No Confidence may stop the team",
    Phase.IN_THE_SPOTLIGHT: "a member may be put in the spotlight",
    Phase.OPEN_MISSION: "one card is played face up",
    Phase.MISSION: "the team plays its cards",
    Phase.CLOSE_EYE: "a Close Eye may look at a card",
    Phase.LADY_OF_THE_LAKE: "the Lady of the Lake shows a team",
}
_ENDINGS = {
    Reason.THREE_SUCCESSES: "The resistance wins: three missions succeeded",
    Reason.THREE_FAILURES: "The spies win: three missions failed",
    Reason.FIVE_REJECTIONS: "The spies win: five teams in a row were rejected",
    Reason.MERLIN_ASSASSINATED: "The spies win: Merlin was assassinated",
}


def render(view: View, names: Sequence[str]) -> str:
    """Return the table as the view shows it."""
    table = view.table
    if view.outcome:
        status = _ENDINGS[view.outcome.reason]
    elif table.phase is Phase.ASSASSINATION:
        status = "Three missions succeeded, and the spies try to name Merlin"
    else:
        status = f"Mission {len(table.results) + 1}: {_STATUS[table.phase]}"
    places = [
        Place(_ROLES[role] if role else _TEAMS[team] if team else None, list(_marks(view, seat)))
        for seat, (role, team) in enumerate(zip(view.known_roles, view.known_teams, strict=True))
    ]
    return framed(
        view, names, Scene(status, _FELT, _board(view), places, list(_secrets(view, names)))
    )


def _plot(plot: Plot, copies: int = 1) -> Mark:
    return Mark("card", times(words(plot), copies), PURPLE)


def _marks(view: View, seat: int) -> Iterator[Mark]:
    table = view.table
    if seat == table.leader:
        yield Mark("star", "Leader", BRONZE)
    if seat in view.merlin_candidates and not view.known_roles[seat]:
        yield Mark("eye", "May be Merlin", BLUE)
    if seat == table.lady:
        yield Mark("lens", "Lady of the Lake", PURPLE)
    if any(event.target == seat for event in every(view, game.Assassinated)):
        yield Mark("sight", "Assassinated", RED)
    if seat in table.proposal:
        yield Mark("flag", "On the team")
    if table.open_votes and (vote := table.open_votes[seat]) is not None:
        yield _VOTES[vote]._replace(label=f"Open vote: {'yes' if vote else 'no'}")
    elif votes := every(view, game.Voted):
        vote = votes[-1].votes[seat]
        yield _VOTES[vote]._replace(label=f"Last vote: {'yes' if vote else 'no'}")
    if seat == table.spotlit:
        card = table.spotlit_success
        yield Mark("sun", "In the spotlight" if card is None else f"{_CARDS[card].label}, face up")
    if seat in table.watched:
        yield Mark("eye", "Card looked at")
    for plot, copies in Counter(table.plots[seat]).items():
        yield _plot(plot, copies)


def _secrets(view: View, names: Sequence[str]) -> Iterator[tuple[str, Mark]]:
    if isinstance(view.pending, game.Vote):
        yield "Your vote", _VOTES[view.pending.approve]
    elif isinstance(view.pending, game.PlayMission):
        yield "Your card", _CARDS[view.pending.success]
    mission = 1
    for event in view.events:
        if isinstance(event, game.MissionEnded):
            mission += 1
        elif isinstance(event, game.MissionCardPlayed):
            yield f"Mission {mission}: you", _CARDS[event.success]
        elif isinstance(event, game.MissionCardSeen):
            yield f"Mission {mission}: {names[event.seat]}", _CARDS[event.success]


def _board(view: View) -> Canvas:
    table = view.table
    board = Canvas(TABLE, 262)
    board.line("M92 88H628", _WELL, 12)
    teams = [event.seats for event in every(view, game.MissionEnded)] + [table.proposal]
    for index in range(len(table.team_sizes)):
        _mission(board, view, index, teams[index] if index < len(teams) else ())

    board.box(20, 202, TABLE - 40, 50, _WELL, rx=25)
    board.caption("Rejected teams", 42, 227)
    for index in range(MAX_REJECTIONS):
        x = 186 + 40 * index
        if index < table.rejections:
            board.disc(x, 227, 15, RED, stroke=PAPER, stroke_width=2)
            board.icon("no", x, 227, 18, WHITE)
        else:
            board.disc(x, 227, 15, _WELL, stroke=MIST, stroke_dasharray="2 4")
            board.text(index + 1, x, 227, 14, MIST)
    if votes := every(view, game.Voted):
        ayes = sum(votes[-1].votes)
        tally = f"Last vote: {ayes} for and {view.game.players - ayes} against"
        board.text(tally, TABLE - 42, 227, 14, PAPER, anchor="end")
    if table.drawn_plots:
        board.caption("Plots to give", 42, 278)
        board.height = board.chips(map(_plot, table.drawn_plots), 170, 278, TABLE - 20) + 24
    return board


def _mission(board: Canvas, view: View, index: int, team: Sequence[int]) -> None:
    table = view.table
    x, y = 92 + 134 * index, 88
    board.caption(f"Mission {index + 1}", x, 27, "middle")
    note = f"{table.failures_needed[index]} failures to fail" * (table.failures_needed[index] > 1)
    if index < len(table.results):
        card = _CARDS[table.results[index]]
        board.disc(x, y, 44, card.colour, stroke=PAPER, stroke_width=3)
        board.icon(card.icon, x, y - 10, 40, WHITE)
        board.text(card.label, x, y + 21, 14, WHITE, bold=True)
        note = counted(table.failures[index], "failure") + " played"
    else:
        now = index == len(table.results) and table.phase not in (Phase.ASSASSINATION, Phase.OVER)
        ink = INK if now else MIST
        edge = {"stroke": GOLD, "stroke_width": 5} if now else {"stroke": MIST, "stroke_width": 1}
        board.disc(x, y, 44, PAPER if now else _WELL, **edge)
        board.text(table.team_sizes[index], x, y - 8, 38, ink, bold=True)
        board.text("players", x, y + 21, 13, ink)
    left = x - 12 * (table.team_sizes[index] - 1)
    for place in range(table.team_sizes[index]):
        if team:
            board.pawn(team[place], left + 24 * place, 154)
        else:
            board.disc(left + 24 * place, 154, 9, _WELL)
    if note:
        board.text(note, x, 181, 13, PAPER)
