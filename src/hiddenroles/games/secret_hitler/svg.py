"""Secret Hitler: the two policy tracks, the election tracker and the piles."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from hiddenroles.games import secret_hitler as game
from hiddenroles.games.secret_hitler import Phase, Policy, Power, Reason, Role, Team, View
from hiddenroles.games.secret_hitler.model import (
    FASCIST_POLICIES_TO_WIN,
    LIBERAL_POLICIES_TO_WIN,
    TRACKER_LIMIT,
    VETO_ZONE,
)
from hiddenroles.svg.canvas import (
    BLUE,
    BRONZE,
    GOLD,
    GREEN,
    GREY,
    INK,
    MIST,
    PAPER,
    RED,
    SAND,
    WHITE,
    Canvas,
    Mark,
)
from hiddenroles.svg.frame import TABLE, Place, Scene, every, framed

_FELT = "#3a3430"
_WELL = "#282320"
_POLICIES = {
    Policy.LIBERAL: Mark("sprig", "Liberal", BLUE),
    Policy.FASCIST: Mark("tower", "Fascist", RED),
}
_ROLES = {
    Role.LIBERAL: _POLICIES[Policy.LIBERAL],
    Role.FASCIST: _POLICIES[Policy.FASCIST],
    Role.HITLER: Mark("danger", "Hitler", "#5e1611"),
}
_PARTIES = {
    Team.LIBERAL: Mark("sprig", "Liberal party", BLUE),
    Team.FASCIST: Mark("tower", "Fascist party", RED),
}
_VOTES = {True: Mark("yes", "Ja", GREEN), False: Mark("no", "Nein", RED)}
_POWERS = {
    Power.PEEK: Mark("eye", "Peek"),
    Power.INVESTIGATION: Mark("lens", "Investigate"),
    Power.SPECIAL_ELECTION: Mark("ballot", "Election"),
    Power.EXECUTION: Mark("sight", "Execute"),
}
_STATUS = {
    Phase.NOMINATION: "The President nominates a Chancellor",
    Phase.VOTE: "The table votes on the government",
    Phase.DISCARD: "The President discards a policy",
    Phase.ENACT: "The Chancellor enacts a policy",
    Phase.VETO: "The President answers a veto",
    Phase.POLICY_CLAIM: "The government may say what it held",
    Phase.PEEK_CLAIM: "The President may say what the peek showed",
    Phase.INVESTIGATION: "The President investigates a player",
    Phase.PARTY_CLAIM: "The President may say what the investigation showed",
    Phase.SPECIAL_ELECTION: "The President picks a successor",
    Phase.EXECUTION: "The President executes a player",
}
_ENDINGS = {
    Reason.LIBERAL_POLICIES: "The Liberals win: five Liberal policies are enacted",
    Reason.HITLER_EXECUTED: "The Liberals win: Hitler was executed",
    Reason.FASCIST_POLICIES: "The Fascists win: six Fascist policies are enacted",
    Reason.HITLER_ELECTED: "The Fascists win: Hitler was elected Chancellor",
}
_PITCH = 92
_LEFT = 26


def render(view: View, names: Sequence[str]) -> str:
    """Return the table as the view shows it."""
    status = _ENDINGS[view.outcome.reason] if view.outcome else _STATUS[view.table.phase]
    places = [
        Place(
            _ROLES[role] if role else _PARTIES[party] if party else None,
            list(_marks(view, seat)),
            out=seat not in view.table.alive,
        )
        for seat, (role, party) in enumerate(zip(view.known_roles, view.known_parties, strict=True))
    ]
    return framed(view, names, Scene(status, _FELT, _board(view), places, list(_secrets(view))))


def _marks(view: View, seat: int) -> Iterator[Mark]:
    table = view.table
    if seat not in table.alive:
        yield Mark("sight", "Executed")
        return
    if seat == table.president:
        yield Mark("star", "President", BRONZE)
    elif seat == table.chancellor:
        yield Mark("quill", "Nominee" if table.phase is Phase.VOTE else "Chancellor", BRONZE)
    elif seat in table.term_limited:
        yield Mark("ban", "Term limited", GREY)
    if votes := every(view, game.Voted):
        vote = _VOTES[bool(votes[-1].votes[seat])]
        yield vote._replace(label=f"Last vote: {vote.label.lower()}")
    if seat in table.investigated:
        yield Mark("lens", "Investigated")
    if seat in table.not_hitler:
        yield Mark("shield", "Not Hitler")


def _secrets(view: View) -> Iterator[tuple[str, Mark]]:
    for policy in view.hand:
        yield "In your hand", _POLICIES[policy]
    match view.pending:
        case game.Vote(approve):
            yield "Your vote", _VOTES[approve]
        case game.ClaimPolicies(liberal):
            yield "Your claim", Mark("speech", f"{liberal} Liberal")
        case game.Pass():
            yield "Your claim", Mark("speech", "None")
    # A peek holds until tiles leave the pile: by an election or by the tracker.
    peek: tuple[Policy, ...] = ()
    for event in view.events:
        if isinstance(event, game.PoliciesSeen):
            peek = event.policies
        elif isinstance(event, game.PolicyEnacted) or (
            isinstance(event, game.Voted) and event.approved
        ):
            peek = ()
    for place, policy in zip(("Top", "Second", "Third"), peek, strict=False):
        yield f"{place} of the pile", _POLICIES[policy]


def _board(view: View) -> Canvas:
    table = view.table
    board = Canvas(TABLE, 332)
    win = Mark("crown", "Victory")
    liberal = [*[None] * (LIBERAL_POLICIES_TO_WIN - 1), win]
    fascist = [*(_POWERS[power] if power else None for power in table.powers), win]
    _track(board, 20, Policy.LIBERAL, table.liberal_policies, liberal)
    _track(board, 168, Policy.FASCIST, table.fascist_policies, fascist)
    zone = view.game.hitler_zone
    left, right = _LEFT + _PITCH * zone, _LEFT + _PITCH * FASCIST_POLICIES_TO_WIN - 8
    board.line(f"M{left - _PITCH} 297v6H{right}v-6", MIST, 1.5)
    note = f"From {zone}, Hitler wins as Chancellor. From {VETO_ZONE}, the veto is open."
    board.text(note, min((left - _PITCH + right) / 2, 390), 315, 12.5, MIST)

    board.caption("Election tracker", 604, 36, "middle")
    board.line("M529 82h150", _WELL, 8)
    for index in range(TRACKER_LIMIT + 1):
        x, here = 529 + 50 * index, index == table.election_tracker
        board.disc(x, 82, 18 if here else 14, GOLD if here else _WELL, stroke=MIST)
        board.text(index, x, 82, 19 if here else 14, INK if here else MIST, bold=here)
    board.text(f"At {TRACKER_LIMIT}, the top policy passes", 604, 122, 12.5, MIST)
    _pile(board, 174, "Draw", table.draw_size)
    _pile(board, 240, "Discard", table.discard_size)
    return board


def _track(board: Canvas, top: int, policy: Policy, enacted: int, slots: list[Mark | None]) -> None:
    look = _POLICIES[policy]
    width = _PITCH * len(slots) + 8
    board.box(_LEFT - 8, top, width, 124, _WELL, rx=14, stroke=look.colour, stroke_width=3)
    board.caption(f"{look.label} policies: {enacted} of {len(slots)}", _LEFT + 2, top + 17)
    for index, slot in enumerate(slots):
        x, y = _LEFT + _PITCH * index, top + 32
        if index < enacted:
            board.box(x, y, 84, 84, PAPER, rx=8)
            board.box(x + 4, y + 4, 76, 76, look.colour, rx=5)
            board.icon(look.icon, x + 42, y + 33, 40, WHITE)
            board.text(look.label, x + 42, y + 66, 14, WHITE, bold=True)
            continue
        board.box(x, y, 84, 84, _FELT, rx=8, stroke=MIST, stroke_dasharray="2 5")
        if slot:
            board.icon(slot.icon, x + 42, y + 33, 30, SAND)
            board.text(slot.label, x + 42, y + 66, 13, SAND)


def _pile(board: Canvas, top: int, label: str, size: int) -> None:
    if size > 1:
        board.box(604, top - 4, 92, 52, SAND, rx=8, stroke=_WELL)
    board.box(600, top, 92, 52, PAPER if size else _WELL, rx=8, stroke=_WELL)
    board.text(size, 646, top + 19, 24, INK if size else MIST, bold=True)
    board.text(label, 646, top + 40, 13, GREY if size else MIST)
