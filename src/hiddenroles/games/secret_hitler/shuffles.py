"""The orders of one shuffled pile that fit what was seen of it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import permutations, product
from math import comb
from random import Random
from typing import NamedTuple

from hiddenroles.core.caching import cached
from hiddenroles.games.secret_hitler.model import Policy

Tiles = tuple[Policy, ...]
LIBERAL, FASCIST = Policy.LIBERAL, Policy.FASCIST


class Way(NamedTuple):
    """One way in which a draw may have gone."""

    #: The tiles as they lay, top first.
    drawn: Tiles
    #: The same as they were let go: the President's discard first, and the policy last.
    played: Tiles
    liberals: int


@cached(32)
def ways_of(top: tuple[Policy | None, ...]) -> list[Way]:
    """Return each way to draw and play some tiles, of which those that were peeked at are known."""
    return [
        Way(drawn, played, drawn.count(LIBERAL))
        for drawn in product(*((LIBERAL, FASCIST) if tile is None else (tile,) for tile in top))
        for played in permutations(drawn)
    ]


class Shuffle:
    """Follows a pile draw by draw. Evidence that would leave no order is refused.

    Every order is as likely as any other, and a player whose hand was not seen picks blindly.
    No list is changed in place, so a shallow copy can go its own way.
    """

    def __init__(self, tiles: Tiles) -> None:
        self.liberals = tiles.count(LIBERAL)
        #: The draw pile, top first, with the tiles that were peeked at.
        self.places: list[Policy | None] = [None] * len(tiles)
        #: For each draw, how it may have gone. The first is of no tiles.
        self.draws = [[Way((), (), 0)]]
        #: For each draw, in how many ways those before it took each number of Liberal tiles.
        self.earlier = [Counter({0: 1})]

    def draw(self, count: int) -> None:
        top, self.places = self.places[:count], self.places[count:]
        self.earlier = [*self.earlier, self._taken(self.draws[-1])]
        self.draws = [*self.draws, ways_of(tuple(top))]

    def see(self, fits: Callable[[Tiles], bool]) -> bool:
        """Keep the orders in which the last draw was played so."""
        ways = [way for way in self.draws[-1] if fits(way.played)]
        if possible := any(self._odds(ways, self.places).values()):
            self.draws = [*self.draws[:-1], ways]
        return possible

    def peek(self, top: Tiles) -> bool:
        """Keep the orders in which the draw pile now begins so."""
        places = [*top, *self.places[len(top) :]]
        possible = all(
            old in (None, new) for old, new in zip(self.places, places, strict=True)
        ) and any(self._odds(self.draws[-1], places).values())
        if possible:
            self.places = places
        return possible

    def sample(self, rng: Random) -> tuple[Tiles, list[Tiles]]:
        """Return an order of the whole pile, and each draw as it was played."""
        odds = self._odds(self.draws[-1], self.places)
        (taken,) = rng.choices([*odds], [*odds.values()])
        left = self.liberals - taken - self.places.count(LIBERAL)
        unseen = [LIBERAL] * left + [FASCIST] * (self.places.count(None) - left)
        rng.shuffle(unseen)
        order = tuple(tile or unseen.pop() for tile in self.places)
        played: list[Tiles] = []
        for ways, earlier in zip(self.draws[:0:-1], self.earlier[:0:-1], strict=True):
            (way,) = rng.choices(ways, [earlier.get(taken - way.liberals, 0) for way in ways])
            order, played, taken = way.drawn + order, [way.played, *played], taken - way.liberals
        return order, played

    def _taken(self, last: list[Way]) -> Counter[int]:
        """Return in how many ways all the draws took each number of Liberal tiles."""
        taken: Counter[int] = Counter()
        for liberals, ways in Counter([way.liberals for way in last]).items():
            for earlier, weight in self.earlier[-1].items():
                if earlier + liberals <= self.liberals:
                    taken[earlier + liberals] += ways * weight
        return taken

    def _odds(self, last: list[Way], places: list[Policy | None]) -> dict[int, int]:
        """Return the same, times the orders that each number leaves for the draw pile."""
        left, unseen = self.liberals - places.count(LIBERAL), places.count(None)
        taken = self._taken(last).items()
        return {count: ways * comb(unseen, left - count) for count, ways in taken if count <= left}
