"""Short ways into a game of Secret Hitler.

Liberals sit first, then the Fascists, and Hitler last. Seat 0 is the first President, and tiles
are written as strings of L and F.
"""

from hiddenroles.games import secret_hitler as sh
from tests.games.helpers import choices, play

FASCISTS = {5: 1, 6: 1, 7: 2, 8: 2, 9: 3, 10: 3}
POLICY = {"L": "liberal", "F": "fascist"}


def tiles(text):
    return tuple(POLICY[letter] for letter in text.replace(" ", ""))


def start(players=5, deck="", *, president=0, reshuffles=(), claims=False, seed=0, **options):
    fascists = FASCISTS[players]
    roles = ["liberal"] * (players - fascists - 1) + ["fascist"] * fascists + ["hitler"]
    setup = sh.Setup(roles, president, tiles(deck), [tiles(pile) for pile in reshuffles])
    return sh.SecretHitler(players, claims=claims, **options).start(seed, setup=setup)


def eligible(state):
    return sorted(move.chancellor for move in choices(state))


def vote(state, yes=range(10)):
    return state.apply_all({seat: sh.Vote(seat in yes) for seat in state.to_act})


def elect(state, chancellor=None):
    """Elect a Chancellor: unless one is given, the first who is eligible."""
    return vote(play(state, sh.Nominate(eligible(state)[0] if chancellor is None else chancellor)))


def fail(state, times=1):
    for _ in range(times):
        state = vote(play(state, sh.Nominate(eligible(state)[0])), yes=())
    return state


def hand_on(state, letter):
    """As President, discard so that the Chancellor can enact this policy."""
    hand = list(state.observe(state.table.president).hand)
    hand.remove(POLICY[letter])
    return play(state, sh.Discard(hand[-1]))


def govern(state, letter, chancellor=None):
    """Play a round up to the enactment of a policy."""
    return play(hand_on(elect(state, chancellor), letter), sh.Enact(POLICY[letter]))


def rounds(state, letters):
    """Enact policies in turn. Any power is used on the last seat it allows, short of Hitler."""
    for letter in letters:
        state = govern(state, letter)
        while state.table.phase not in ("nomination", "over"):
            hitler = state.game.players - 1
            moves = state.legal_moves(state.to_act[0])
            move = [move for move in moves if getattr(move, "target", None) != hitler][-1]
            state = state.apply(state.to_act[0], sh.Pass() if sh.Pass() in moves else move)
    return state


def veto_zone(players=7, *, reshuffles=(), claims=False):
    """Return a game with five Fascist policies, just reshuffled into a pile of twelve."""
    state = start(players, "FFL FFL FFL FFL FFL", reshuffles=reshuffles, claims=claims)
    return rounds(state, "FFFFF")


def propose_veto(state):
    state = elect(state)
    return play(state, state.legal_moves(state.table.president)[0], sh.ProposeVeto())


def veto(state):
    return play(propose_veto(state), sh.AnswerVeto(True))
