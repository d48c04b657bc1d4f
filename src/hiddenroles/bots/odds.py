"""What the heuristics of all games share: weighing clues, and picking the best of some moves.

:func:`hiddenroles.possible_roles` holds what is certain. A player also goes by how people behave,
so here each way to seat the hidden side has a weight, which every clue multiplies.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from math import prod
from random import Random
from typing import Protocol, TypeVar

from hiddenroles.core.caching import cached

T = TypeVar("T")

#: The seats of the hidden side: the spies, the Fascists or the aliens.
Side = frozenset[int]

#: The likelihood of what no sensible player does. It is not 0, since people do it anyway.
BLUNDER = 0.005


class Clue(Protocol):
    """Something that was seen, as a hashable value."""

    def likelihood(self, side: Side, /) -> float:
        """Return how likely it was, up to a constant factor, if these seats are the hidden side."""

    def __hash__(self) -> int: ...


class Odds:
    """A probability for each way to seat the hidden side."""

    def __init__(self, players: int, weights: Iterable[tuple[Side, float]]) -> None:
        kept = [(side, weight) for side, weight in weights if weight]
        total = sum(weight for _, weight in kept)
        self.sides = [(side, weight / total) for side, weight in kept]
        #: Per seat, the chance that it is on the hidden side.
        self.suspicion = [0.0] * players
        for side, weight in self.sides:
            for seat in side:
                self.suspicion[seat] += weight

    def chance(self, holds: Callable[[Side], float]) -> float:
        """Return the chance that something holds."""
        return sum(weight * holds(side) for side, weight in self.sides)

    def doubt(self, seat: int) -> float:
        """Return how much there is to learn about a seat: 0 if it is known, and at most 1."""
        return 4 * self.suspicion[seat] * (1 - self.suspicion[seat])


def weigh(
    players: int,
    hidden: int,
    clues: Iterable[Clue],
    *,
    guilty: Iterable[int] = (),
    innocent: Iterable[int] = (),
) -> Odds:
    """Return the odds for a side of ``hidden`` seats, given the clues and the seats known."""
    guilty, innocent = frozenset(guilty), frozenset(innocent)
    columns = [_likelihoods(players, hidden, clue) for clue in clues]
    return Odds(
        players,
        [
            (side, prod(likelihoods))
            for side, *likelihoods in zip(_sides(players, hidden), *columns, strict=True)
            if guilty <= side and innocent.isdisjoint(side)
        ],
    )


@cached(32)
def _sides(players: int, hidden: int) -> tuple[Side, ...]:
    return tuple(map(frozenset, combinations(range(players), hidden)))


# Every decision weighs the whole game again, and all but its last few clues are found here.
@cached(1024)
def _likelihoods(players: int, hidden: int, clue: Clue) -> tuple[float, ...]:
    return tuple(map(clue.likelihood, _sides(players, hidden)))


def best(options: Sequence[T], worth: Callable[[T], float], rng: Random) -> T:
    """Return the option that is worth most. Chance breaks ties, so that no seat is favoured."""
    worths = [worth(option) for option in options]
    top = max(worths) - 1e-9
    return rng.choice([option for option, x in zip(options, worths, strict=True) if x >= top])


def of_kind(moves: Iterable[object], kind: type[T]) -> list[T]:
    """Return the moves of one class."""
    return [move for move in moves if isinstance(move, kind)]
