"""Speed against other engines, and of the other games against The Resistance.

Both sides deal inside the timed window and choose moves with the same ``random.choice``.
"""

import importlib
import itertools
import statistics

import hiddenroles as hr
from benchmarks.timing import Row, cost_ratio, random_play, rng, states_of

RESISTANCE = hr.make("resistance", players=5)


def installed(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        return None


def open_spiel():
    pyspiel = installed("pyspiel")
    if pyspiel is None:
        yield Row("OpenSpiel", None, "needs the bench extra")
        return
    game, choice = pyspiel.load_game("social_deduction(players=5)"), rng.choice

    def by_child():
        decisions = 0
        for _ in range(5):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state = state.child(choice(state.chance_outcomes())[0])
                else:
                    state = state.child(choice(state.legal_actions()))
                    decisions += 1
        return decisions

    def in_place():
        decisions = 0
        for _ in range(5):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(choice(state.chance_outcomes())[0])
                else:
                    state.apply_action(choice(state.legal_actions()))
                    decisions += 1
        return decisions

    # A playout does not count its decisions, so it is credited with the mean of random games.
    length = statistics.mean(len(states_of(RESISTANCE, seed)) - 1 for seed in range(5000))

    def playouts():
        for _ in range(5):
            hr.playout(RESISTANCE.start(rng.getrandbits(32)), rng)
        return 5 * length

    ratio = cost_ratio(by_child, random_play(RESISTANCE))
    yield Row("Resistance apply, to OpenSpiel child()", ratio)
    ratio = cost_ratio(in_place, playouts)
    yield Row("Resistance playout, to OpenSpiel apply_action()", ratio)


def tyrant():
    peer = installed("tyrant")
    if peer is None:
        yield Row("tyrant", None, "needs Python 3.13 and the bench extra")
        return

    def peer_states(players):
        state = peer.create_game(tuple(range(players)), seed=rng.getrandbits(32))
        while state.phase != peer.GamePhase.GAME_OVER:
            for seat in range(players):
                if actions := peer.get_legal_actions(state, seat):
                    state = peer.apply_action(state, rng.choice(actions), seat)
                    yield state

    def observing(observe, states, players):
        def work():
            for state, seat in zip(states, itertools.cycle(range(players))):
                observe(state, seat)
            return len(states)

        return work

    for players in 5, 10:
        game = hr.make("secret_hitler", players=players, claims=True)

        def peer_game(players=players):
            for _ in peer_states(players):
                pass
            return 1

        ratio = cost_ratio(peer_game, random_play(game, per_game=True))
        yield Row(f"Secret Hitler games, {players} players, to tyrant", ratio)
        theirs = [state for _ in range(5) for state in peer_states(players)]
        ours = [state for seed in range(5) for state in states_of(game, seed)]
        ratio = cost_ratio(
            observing(peer.scrub_state, theirs, players), observing(hr.State.observe, ours, players)
        )
        yield Row(f"Secret Hitler observe, {players} players, to scrub_state", ratio)


def other_games():
    for label, game in {
        "Resistance with plots": hr.make("resistance", plots=True),
        "Secret Night": hr.make("secret_night"),
        "Grün Rot Schwarz": hr.make("gruen_rot_schwarz"),
    }.items():
        ratio = cost_ratio(random_play(RESISTANCE), random_play(game))
        yield Row(f"{label}, to plain Resistance", ratio)
