"""Known positions of each game, for tests of secrecy and inference."""

from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn


def played(state, *steps):
    """Play steps: one move for all who are to act, or `{seat: move}` with defaults for the rest."""
    for step in steps:
        moves = step if isinstance(step, dict) else dict.fromkeys(state.to_act, step)
        defaults = {seat: state.observe(seat).default_move for seat in state.to_act}
        state = state.apply_all(defaults | moves)
    return state


# The Resistance: seats 0 and 1 are the spies.


def resistance(*plots, seed=0, players=5):
    spies = {0: "spy", 1: "spy"} | ({6: "spy"} if players == 7 else {})
    setup = res.Setup(roles=spies, leader=0, plots=plots)
    return res.Resistance(players, plots=bool(plots)).start(seed, setup=setup)


def sabotaged_by(spy, state):
    return played(state, res.Propose([0, 1]), res.Vote(True), {spy: res.PlayMission(False)})


# Secret Hitler: seat 0 is the first President.

F, L = "fascist", "liberal"


def secret_hitler(*deck):
    setup = sh.Setup(roles=[L, L, L, F, "hitler"], president=0, deck=deck)
    return sh.SecretHitler().start(0, setup=setup)


def elected(state, chancellor):
    return played(state, sh.Nominate(chancellor), sh.Vote(True))


# Secret Night: the Chief, seat 0, has had a turn, and seat 1 has just walked to the same space.

ROOMS = ["money", "map", "car_key", "balaclava", "handcuffs", "steak"]


def secret_night(
    chief=("tea", "camera"), thief=("coffee", "flashlight"), top="money", at="hall", seed=0
):
    deck = [*ROOMS, *chief, *thief, "frisk", "frisk", "steal", "balaclava", top]
    setup = sn.Setup(roles=["chief", "thief", "officer", "thief"], deck=deck)
    start = sn.SecretNight().start(seed, setup=setup)
    return played(start, sn.Walk(at), sn.EndTurn(), sn.Enter("blue"), sn.Walk(at))


# Grün Rot Schwarz: seats 0 and 1 are the aliens, 5 the Detective, 6 the Activist, 7 the Scientist.

CAST = ["alien", "alien", "human", "human", "human", "detective", "activist", "scientist"]


def evening(roll=3, next_card=("red", 0)):
    cards = [grs.ActionCard("green", 0), grs.ActionCard(*next_card)]
    setup = grs.Setup(roles=CAST, roller=0, cards=cards, rolls=[roll])
    votes = {seat: grs.VoteOut(4 if seat != 4 else 0) for seat in range(8)}
    return played(grs.GruenRotSchwarz().start(0, setup=setup), {}, votes)
