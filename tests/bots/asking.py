"""Asking heuristic_bot what it would do."""

import random

from hiddenroles.bots import heuristic_bot


def answers(state, seat, tries=30):
    """Return every move that the bot makes in a seat, over many draws of chance."""
    view = state.observe(seat)
    return {heuristic_bot(view, random.Random(seed)) for seed in range(tries)}


def everyone(state, move):
    return state.apply_all(dict.fromkeys(state.to_act, move))


def after(state, *moves):
    """Return the state after some steps, in each of which all who are to act make one move."""
    for move in moves:
        state = everyone(state, move)
    return state
