"""Weighing behaviour: the log-linear model that each game fills with its own clues.

A game has a hidden side, and may have one key role, such as Merlin or Hitler. Every clue adds to
the score of each way to seat the side, and to that of each seat as the key role beside it.
"""

from __future__ import annotations

import json
import pkgutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from math import exp
from typing import Any, ClassVar, Protocol

from hiddenroles.core.rules import cast_of
from hiddenroles.core.view import View

#: The seats of the hidden side: the spies, the Fascists, the thieves or the aliens.
Side = frozenset[int]
#: Per seat, its score as the key role, and last the side's own score.
Row = Sequence[float]


class Weights(dict[str, float]):
    """What each named kind of behaviour adds to a score. One that was never met adds nothing."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __missing__(self, name: str) -> float:
        return 0.0


@lru_cache(8)
def fitted(package: str, variant: str) -> Weights:
    """Return weights from the ``weights.json`` of a game."""
    return Weights(json.loads(pkgutil.get_data(package, "weights.json") or b"")[variant])


class Clue(Protocol):
    """Something that was seen, as a hashable value."""

    def rows(self, sides: Sequence[Side], players: int, weights: Weights, /) -> Iterable[Row]:
        """Yield a row for each side. Fitting needs it to be linear in the weights."""

    def __hash__(self) -> int: ...


class Odds:
    """A probability for each way to seat the hidden side."""

    def __init__(self, players: int, cells: Iterable[tuple[Side, int | None, float]]) -> None:
        sides: dict[Side, float] = {}
        keys = [0.0] * players
        for side, key, weight in cells:
            sides[side] = sides.get(side, 0) + weight
            if key is not None:
                keys[key] += weight
        total = sum(sides.values()) or 1
        self.sides = [(side, weight / total) for side, weight in sides.items()]
        #: Per seat, the chance that it has the key role.
        self.key = [weight / total for weight in keys]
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


class Model:
    """What one view's behaviour says. A game's subclass sets the clues and the weights.

    It is for games in which a seat's team follows from its role and the table.
    """

    #: The roles of the hidden side.
    hidden: ClassVar[frozenset[Any]]
    #: The key role, which need not be dealt.
    key: ClassVar[Any] = None
    #: Whether the game's ``Belief.allows`` may depend on more than the side.
    entangled = False
    clues: list[Clue]
    weights = Weights()

    def __init__(self, view: View) -> None:
        self.players, self.cast, self.clues = view.game.players, cast_of(view.game), []
        self.size = sum(role in self.hidden for role in self.cast)

    def scores(self) -> Iterator[tuple[Side, int | None, float]]:
        """Yield each side, with each seat that the key role can have beside it, and their score."""
        keyed, inside = self.key in self.cast, self.key in self.hidden
        for side, row in _totals(self.players, self.size, tuple(self.clues), self.weights):
            if not keyed:
                yield side, None, row[-1]
            for seat in range(self.players * keyed):
                if (seat in side) == inside:
                    yield side, seat, row[-1] + row[seat]

    @cached_property
    def cells(self) -> dict[tuple[Side, int | None], float]:
        """By side and seat of the key role, the weight of each such deal."""
        return {(side, key): weight for side, key, weight in weighted(list(self.scores()))}

    def cell(self, roles: Sequence[Any]) -> tuple[Side, int | None]:
        """Return a deal's hidden side, and the seat of its key role."""
        side = frozenset(seat for seat, role in enumerate(roles) if role in self.hidden)
        return side, roles.index(self.key) if self.key in roles else None

    def __call__(self, roles: tuple[Any, ...]) -> float:
        return self.cells[self.cell(roles)]

    def odds(
        self, guilty: Iterable[int], innocent: Iterable[int], not_key: Iterable[int] = ()
    ) -> Odds:
        """Return the odds if these seats are on the side, off it, and not the key role."""
        guilty, innocent, not_key = frozenset(guilty), frozenset(innocent), frozenset(not_key)
        cells = [
            c
            for c in self.scores()
            if guilty <= c[0] and innocent.isdisjoint(c[0]) and c[1] not in not_key
        ]
        return Odds(self.players, weighted(cells))


def weighted(cells: list[tuple[Side, int | None, float]]) -> list[tuple[Side, int | None, float]]:
    """Turn scores into weights. However long a game is, none rounds to 0."""
    top = max((score for _, _, score in cells), default=0)
    return [(side, key, exp(max(score - top, -200))) for side, key, score in cells]


@lru_cache(32)
def _sides(players: int, size: int) -> tuple[Side, ...]:
    return tuple(map(frozenset, combinations(range(players), size)))


# Every decision weighs the whole game again, and all but its last few clues are found here.
@lru_cache(256)
def _column(players: int, size: int, clue: Clue, weights: Weights) -> list[Row]:
    return list(clue.rows(_sides(players, size), players, weights))


@lru_cache(16)
def _totals(
    players: int, size: int, clues: tuple[Clue, ...], weights: Weights
) -> list[tuple[Side, Row]]:
    sides = _sides(players, size)
    columns = [
        [[0.0] * (players + 1)] * len(sides),
        *(_column(players, size, c, weights) for c in clues),
    ]
    totals = (list(map(sum, zip(*rows, strict=True))) for rows in zip(*columns, strict=True))
    return list(zip(sides, totals, strict=True))


def side_rows(scores: Iterable[float], players: int) -> Iterator[Row]:
    """Return the rows of a clue that says nothing of the key role."""
    return ([0.0] * players + [score] for score in scores)
