"""Secret Hitler: the two policy tracks, the election tracker and the piles."""

from collections.abc import Iterator

from hiddenroles.games import secret_hitler as game
from hiddenroles.svg.canvas import Canvas, Mark
from hiddenroles.svg.frame import WIDTH, SeatCard, framed, mark_for, optional_mark, translated
from hiddenroles.svg.palette import (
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
)
from hiddenroles.text.default import capitalised
from hiddenroles.text.language import N_

from . import Phase, Policy, Power, Role, Team, View
from .knowledge import Knowledge
from .model import FASCIST_POLICIES_TO_WIN, LIBERAL_POLICIES_TO_WIN, TRACKER_LIMIT
from .words import Words

_FELT = "#3a3430"
_WELL = "#282320"
_POLICIES = {
    Policy.LIBERAL: Mark("sprig", N_("Liberal"), BLUE),
    Policy.FASCIST: Mark("tower", N_("Fascist"), RED),
}
_ROLES = {
    Role.LIBERAL: _POLICIES[Policy.LIBERAL],
    Role.FASCIST: _POLICIES[Policy.FASCIST],
    Role.HITLER: Mark("danger", N_("Hitler"), "#5e1611"),
}
_PARTIES = {
    Team.LIBERAL: Mark("sprig", N_("Liberal party"), BLUE),
    Team.FASCIST: Mark("tower", N_("Fascist party"), RED),
}
_VOTES = {True: Mark("yes", N_("Ja"), GREEN), False: Mark("no", N_("Nein"), RED)}
_POWERS = {
    Power.PEEK: Mark("eye", N_("Peek")),
    Power.INVESTIGATION: Mark("lens", N_("Investigate")),
    Power.SPECIAL_ELECTION: Mark("ballot", N_("Election")),
    Power.EXECUTION: Mark("sight", N_("Execute")),
}
_PILE = N_("Top of the pile"), N_("Second of the pile"), N_("Third of the pile")
_TRACKS = {
    Policy.LIBERAL: N_("Liberal policies: {enacted} of {slots}"),
    Policy.FASCIST: N_("Fascist policies: {enacted} of {slots}"),
}
_PITCH = 92
_LEFT = 26


def render(view: View, words: Words) -> str:
    """Return the table as the view shows it."""
    seats = [
        SeatCard(
            optional_mark(role, _ROLES, words) or optional_mark(party, _PARTIES, words),
            list(_marks(view, words, seat)),
            out=seat not in view.table.alive,
        )
        for seat, (role, party) in enumerate(zip(view.known_roles, view.known_parties, strict=True))
    ]
    return framed(view, words, _FELT, _board(view, words), seats, _secrets(view, words))


def _tile(words: Words, policy: Policy) -> Mark:
    return mark_for(policy, _POLICIES, words)._replace(label=capitalised(words.name(policy)))


def _marks(view: View, words: Words, seat: int) -> Iterator[Mark]:
    table = view.table
    if seat not in table.alive:
        yield Mark("sight", words.say("Executed"))
        return
    if seat == table.president:
        yield Mark("star", words.say("President"), BRONZE)
    elif seat == table.chancellor:
        office = N_("Nominee") if table.phase is Phase.VOTE else N_("Chancellor")
        yield Mark("quill", words.say(office), BRONZE)
    elif seat in table.term_limited:
        yield Mark("ban", words.say("Term limited"), GREY)
    if votes := [event for event in view.events if isinstance(event, game.Voted)]:
        ja = bool(votes[-1].votes[seat])
        label = N_("Last vote: ja") if ja else N_("Last vote: nein")
        yield _VOTES[ja]._replace(label=words.say(label))
    if seat in table.investigated:
        yield Mark("lens", words.say("Investigated"))
    if seat in table.not_hitler:
        yield Mark("shield", words.say("Not Hitler"))


def _secrets(view: View, words: Words) -> Iterator[tuple[str, Mark]]:
    for policy in view.hand:
        yield words.say("In your hand"), _tile(words, policy)
    match view.pending:
        case game.Vote(approve):
            yield words.say("Your vote"), translated(_VOTES[approve], words)
        case game.ClaimPolicies(liberal):
            claim = words.say("{liberal} Liberal", liberal=liberal)
            yield words.say("Your claim"), Mark("speech", claim)
        case game.Pass():
            yield words.say("Your claim"), Mark("speech", words.say("None"))
    for place, policy in zip(_PILE, Knowledge.of(view).piles[-1].top, strict=False):
        yield words.say(place), _tile(words, policy)


def _board(view: View, words: Words) -> Canvas:
    table = view.table
    board = Canvas(WIDTH, 332)
    win = Mark("crown", words.say("Victory"))
    liberal = [*[None] * (LIBERAL_POLICIES_TO_WIN - 1), win]
    fascist = [*(optional_mark(power, _POWERS, words) for power in table.powers), win]
    _track(board, words, 20, Policy.LIBERAL, table.liberal_policies, liberal)
    _track(board, words, 168, Policy.FASCIST, table.fascist_policies, fascist)
    zone = view.game.hitler_zone
    left, right = _LEFT + _PITCH * zone, _LEFT + _PITCH * FASCIST_POLICIES_TO_WIN - 8
    board.line(f"M{left - _PITCH} 297v6H{right}v-6", MIST, 1.5)
    note = words.say(
        "From {zone}, Hitler wins as Chancellor. From {veto}, the veto is open.",
        zone=zone,
        veto=Knowledge.of(view).rules.VETO_ZONE,
    )
    board.text(note, min((left - _PITCH + right) / 2, 390), 315, 12.5, MIST, room=500)

    board.caption(words.say("Election tracker"), 604, 36, "middle", 200)
    board.line("M529 82h150", _WELL, 8)
    for index in range(TRACKER_LIMIT + 1):
        x, here = 529 + 50 * index, index == table.election_tracker
        board.disc(x, 82, 18 if here else 14, GOLD if here else _WELL, stroke=MIST)
        board.text(index, x, 82, 19 if here else 14, INK if here else MIST, bold=here)
    board.text(words.say(words.FULL_TRACKER), 604, 122, 12.5, MIST, room=210)
    _pile(board, 174, words.say("Draw"), table.draw_size)
    _pile(board, 240, words.say("Discard"), table.discard_size)
    return board


def _track(
    board: Canvas, words: Words, top: int, policy: Policy, enacted: int, slots: list[Mark | None]
) -> None:
    look = _tile(words, policy)
    width = _PITCH * len(slots) + 8
    board.box(_LEFT - 8, top, width, 124, _WELL, rx=14, stroke=look.colour, stroke_width=3)
    board.caption(
        words.say(_TRACKS[policy], enacted=enacted, slots=len(slots)), _LEFT + 2, top + 17
    )
    for index, slot in enumerate(slots):
        x, y = _LEFT + _PITCH * index, top + 32
        if index < enacted:
            board.box(x, y, 84, 84, PAPER, rx=8)
            board.box(x + 4, y + 4, 76, 76, look.colour, rx=5)
            board.icon(look.icon, x + 42, y + 33, 40, WHITE)
            board.text(look.label, x + 42, y + 66, 14, WHITE, bold=True, room=72)
            continue
        board.box(x, y, 84, 84, _FELT, rx=8, stroke=MIST, stroke_dasharray="2 5")
        if slot:
            board.icon(slot.icon, x + 42, y + 33, 30, SAND)
            board.text(slot.label, x + 42, y + 66, 13, SAND, room=80)


def _pile(board: Canvas, top: int, label: str, size: int) -> None:
    if size > 1:
        board.box(604, top - 4, 92, 52, SAND, rx=8, stroke=_WELL)
    board.box(600, top, 92, 52, PAPER if size else _WELL, rx=8, stroke=_WELL)
    board.text(size, 646, top + 19, 24, INK if size else MIST, bold=True)
    board.text(label, 646, top + 40, 13, GREY if size else MIST, room=86)
