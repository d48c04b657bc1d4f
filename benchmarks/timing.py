"""How everything here is timed, and the row that each measurement yields."""

import random
import statistics
import time
from typing import NamedTuple

WINDOWS = 31
WINDOW_SECONDS = 0.05

rng = random.Random(0)


class Row(NamedTuple):
    what: str
    #: ``None`` if it could not be measured; ``unit`` then says why.
    value: float | None
    unit: str = "x"


def cost(work):
    """Return the CPU seconds for a unit of work in one window. ``work`` returns its units done."""
    units, start = 0, time.process_time()
    while (elapsed := time.process_time() - start) < WINDOW_SECONDS:
        units += work()
    return elapsed / units


def cost_ratio(work, other):
    """Return the median ratio of two costs, over interleaved windows, so that drift cancels."""
    for _ in range(10):  # Fills the caches, and lets the interpreter specialise.
        cost(work), cost(other)
    return statistics.median(cost(work) / cost(other) for _ in range(WINDOWS))


def batch(call, times=100):
    """Return work that makes a call many times over, so that reading the clock costs nothing."""

    def work():
        for _ in range(times):
            call()
        return times

    return work


def random_play(game, *, per_game=False):
    """Return work that deals and plays games at random, and counts decisions or games."""
    choice = rng.choice

    def work():
        decisions = 0
        for _ in range(5):
            state = game.start(rng.getrandbits(32))
            while state.outcome is None:
                seat = state.to_act[0]
                state = state.apply(seat, choice(state.legal_moves(seat)))
                decisions += 1
        return 5 if per_game else decisions

    return work


def states_of(game, seed):
    """Return every state of a random game."""
    choice = random.Random(seed).choice
    states = [state := game.start(seed)]
    while state.outcome is None:
        seat = state.to_act[0]
        states.append(state := state.apply(seat, choice(state.legal_moves(seat))))
    return states
