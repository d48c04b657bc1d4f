"""Bots for the arena's tests, in a module that worker processes can import."""

from hiddenroles.bots import random_bot


def idle(view, rng):
    return view.default_move


def flaky(view, rng):
    if rng.random() < 0.01:
        raise ZeroDivisionError("out of luck")
    return random_bot(view, rng)


class AwkwardError(Exception):
    """Pickle can write this but cannot read it back."""

    def __init__(self, one, two):
        super().__init__(one + two)


def awkward(view, rng):
    raise AwkwardError("aw", "kward")
