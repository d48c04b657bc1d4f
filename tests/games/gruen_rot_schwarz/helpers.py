"""Short ways into a game of Grün Rot Schwarz. Seats 0 and 1 are aliens, and 2 to 4 humans."""

from hiddenroles.games import gruen_rot_schwarz as grs
from tests.games.helpers import default, play

ROLES = ["alien"] * 2 + ["human"] * 3 + ["detective", "activist", "scientist"]
DETECTIVE, ACTIVIST, SCIENTIST = 5, 6, 7


def start(*evenings, roller=2, seed=0, limit=1000, **options):
    """Start a game whose first evenings are given as (colour, modifier, true face)."""
    cards = [grs.ActionCard(colour, modifier) for colour, modifier, _ in evenings]
    setup = grs.Setup(ROLES, roller, cards, [face for *_, face in evenings])
    return grs.GruenRotSchwarz(limit=limit, **options).start(seed, setup=setup)


def step(state, moves=None):
    """Resolve a discussion or a night, in which all but the seats given pass."""
    return state.apply_all(dict.fromkeys(state.to_act, grs.Pass()) | (moves or {}))


def offer(state, target, accept=True):
    return play(step(state, {ACTIVIST: grs.OfferToken(target)}), grs.AnswerOffer(accept))


def vote(state, targets):
    return state.apply_all(dict(zip(state.to_act, map(grs.VoteOut, targets), strict=True)))


def tie(state):
    return vote(state, state.to_act[1:] + state.to_act[:1])


def vote_out(state, target):
    other = next(seat for seat in state.to_act if seat != target)
    return vote(state, [other if seat == target else target for seat in state.to_act])


def evening(state, out=None):
    """Play on until the report is due. Votes are tied, unless a seat is to go out."""
    if state.table.phase == "discussion":
        state = step(state)
    if out is not None:
        return vote_out(state, out)
    while state.table.phase in ("vote", "second_vote"):
        state = tie(state)
    return state


def night(state, out=None):
    """Play on until night, with a true report."""
    state = evening(state, out)
    return play(state, default(state))


def day(state, moves=None, *, out=None):
    """Play on until the next morning, with these moves at night."""
    return step(night(state, out), moves)


def days(state, count):
    for _ in range(count):
        state = day(state)
    return state
