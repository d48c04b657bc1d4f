"""Bots for the arena's tests, in a module that worker processes can import."""

import asyncio
import sys
import time
from pathlib import Path

import attrs

from hiddenroles.bots import random_bot


def deal_of(fixture):
    return fixture.start.with_notes(None)


def idle(view, rng):
    return view.default_move


def flaky(view, rng):
    if rng.random() < 0.01:
        raise ZeroDivisionError("out of luck")
    return random_bot(view, rng)


def quitter(view, rng):
    sys.exit(3)


def cancelled(view, rng):
    raise asyncio.CancelledError


class AwkwardError(Exception):
    """Pickle can write this but cannot read it back."""

    def __init__(self, one, two):
        super().__init__(one + two)


def awkward(view, rng):
    raise AwkwardError("aw", "kward")


@attrs.frozen
class Trained:
    """Plays as the file of weights in a folder says. It reads that, and then awaits the gate."""

    folder: str

    def for_seat(self, view):
        folder = Path(self.folder)
        weights = (folder / "weights").read_text()
        (folder / "read").touch()
        while not (folder / "gate").exists():
            time.sleep(0.01)
        return {"idle": idle, "random": random_bot}[weights]

    def __call__(self, view, rng):
        raise NotImplementedError
