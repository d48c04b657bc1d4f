"""Picking among moves, for the heuristics of all games."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


def best(options: Sequence[T], worth: Callable[[T], float], rng: Random) -> T:
    """Return the option that is worth most. Chance breaks ties, so that no seat is favoured."""
    worths = [worth(option) for option in options]
    top = max(worths) - 1e-9
    return rng.choice([option for option, x in zip(options, worths, strict=True) if x >= top])


def of_kind(moves: Iterable[object], kind: type[T]) -> list[T]:
    """Return the moves of one class."""
    return [move for move in moves if isinstance(move, kind)]
