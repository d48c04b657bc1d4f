"""Views to describe and to answer, found in seeded games."""

import functools
import random

import hiddenroles as hr
from hiddenroles.games import secret_night as sn
from tests.helpers import SOME_GAMES, random_states

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo"]

#: Names that equal a word of the games, a number, each other, or try to break out of a sentence.
AWKWARD = [
    ["Ann", "Ann Marie", "Marie", "ann", "Zoë", "Zoe", "李雷", "Дима", "مریم", "अनिल"],
    ["3", "Seat 0", "Pass", "yes", "Will", "me", "Hitler", "and", "Tea", "A"],
    ["Ann", "Ann", "Ann and Ben", "Ann, Ben", "Ben", "Ann (seat 1)", "???", "🙂", "-1", "because"],
    ['A"\nB', "x: y", "\x1b[2J", "\u202eAnn", "Move: no", "```", "{}", "\ud800", "\\", "N" * 200],
]


def _curious(game, seed, played):
    """Yield a game in which each seat prefers the kinds of move that were played least so far."""
    rng = random.Random(seed)
    state = game.start(seed)
    while state.outcome is None:
        yield state
        seat = state.to_act[0]
        move = min(state.legal_moves(seat), key=lambda m: (played.get(type(m), 0), rng.random()))
        played[type(move)] = played.get(type(move), 0) + 1
        state = state.apply(seat, move)
    yield state


def _getaway():
    """Yield a game in which two thieves escape by car, which chance hardly ever brings about."""
    rooms = ["tea", "map", "camera", "steak", "frisk", "steal"]
    hands = ["coffee", "coffee", "money", "money", "car_key", "money"]
    setup = sn.Setup(roles=["chief", "thief", "thief", "officer"], deck=rooms + hands)
    state = sn.SecretNight().start(0, setup=setup)
    route = [sn.Escape(1), sn.Accept(), sn.EndTurn(), sn.Enter("red")]
    route += map(sn.Walk, ["car", "garage", "gallery"])
    while state.outcome is None:
        yield state
        view = state.observe(state.to_act[0])
        wanted = (move for move in route if move in view.legal_moves)
        state = state.apply(view.seat, next(wanted, view.default_move))
    yield state


@functools.cache
def varied_states():
    """Return states that between them offer every kind of move and hold every kind of event."""
    cards = ["money", "handcuffs", "car_key", "motorcycle_key", "smoke_bomb", "steak", "map"]
    rich = hr.make("secret_night", players=6, hand_size=6, rounds=20, deck=cards * 12)
    short = hr.make("gruen_rot_schwarz", limit=99, cards=[{"colour": "green", "modifier": 0}])
    found = list(_getaway())
    for game in [*SOME_GAMES, hr.make("resistance", plots=True), rich, short]:
        played = {}
        for seed in range(8):
            found += _curious(game, seed, played)
            found += random_states(game, seed)
    return found


@functools.cache
def varied_views():
    """Return one view of a seat to act for each phase and set of kinds of move on offer."""
    found = {}
    for state in varied_states():
        for seat in state.to_act:
            kinds = frozenset(map(type, state.legal_moves(seat)))
            key = state.game.players, state.table.phase, kinds
            if key not in found:
                found[key] = state.observe(seat)
    return list(found.values())


def sampled_views(turn):
    """Return few views that still offer each kind of move in each phase. Each turn gets others."""
    offering = {}
    for view in varied_views():
        for kind in dict.fromkeys(map(type, view.legal_moves)):
            offering.setdefault((view.table.phase, kind), []).append(view)
    return list({id(v := views[turn % len(views)]): v for views in offering.values()}.values())


def names_for(view, names=NAMES):
    return names[: view.game.players]
