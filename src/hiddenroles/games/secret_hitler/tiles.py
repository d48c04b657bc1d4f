"""The orders of a shuffled pile that fit what was seen of it.

Every order is as likely as any other. A player whose hand was not seen is taken to pick a tile
blindly, so that a choice is no evidence of a role.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property, lru_cache
from itertools import permutations, product
from math import comb
from random import Random
from typing import NamedTuple

import attrs

from .model import Policy

Tiles = tuple[Policy, ...]
LIBERAL, FASCIST = Policy.LIBERAL, Policy.FASCIST


class Course(NamedTuple):
    """One way in which a draw may have gone."""

    #: The tiles as they lay, top first.
    drawn: Tiles
    #: The same tiles in the order of play: the President's discard first, and the policy last.
    played: Tiles
    liberals: int


@attrs.define
class Draw:
    """Tiles that left the pile together, and what was seen of them. The rest is ``None``."""

    #: Top first, with the tiles that had been peeked at.
    top: tuple[Policy | None, ...]
    hand: Tiles | None = None
    discarded: Policy | None = None
    passed: Tiles | None = None
    enacted: Policy | None = None

    @property
    def liberals_drawn(self) -> int | None:
        seen = self.hand or self.top
        return None if None in seen else seen.count(LIBERAL)

    @property
    def liberals_passed(self) -> int | None:
        if self.hand and self.discarded:
            return self.hand.count(LIBERAL) - (self.discarded is LIBERAL)
        return self.passed.count(LIBERAL) if self.passed else None

    def courses(self) -> list[Course]:
        return _courses(self.top, self.hand, self.discarded, self.passed, self.enacted)


@lru_cache(512)
def _courses(top: tuple[Policy | None, ...], *seen: Tiles | Policy | None) -> list[Course]:
    found = []
    for drawn in product(*(Policy if tile is None else [tile] for tile in top)):
        for played in permutations(drawn):
            facts = tuple(sorted(played)), played[0], tuple(sorted(played[1:])), played[-1]
            if all(known in (None, fact) for known, fact in zip(seen, facts, strict=True)):
                found.append(Course(drawn, played, drawn.count(LIBERAL)))
    return found


class Pile:
    """The draw pile from one shuffle to the next. Odds are worked out once all evidence is in."""

    def __init__(self, deck: Tiles, before: Pile | None = None) -> None:
        self.deck, self.before = deck, before
        self.draws: list[Draw] = []
        self.taken = 0
        #: The tiles that were peeked at, by their place in the pile as it was shuffled.
        self.peeked: dict[int, Policy] = {}

    def enacted(self) -> Tiles:
        """Return the policies that came out of this pile and those before it."""
        own = tuple([draw.enacted for draw in self.draws if draw.enacted])
        return self.before.enacted() + own if self.before else own

    @property
    def size(self) -> int:
        return len(self.deck) - len(self.before.enacted() if self.before else ()) - self.taken

    @property
    def top(self) -> Tiles:
        """The tiles on top that were peeked at."""
        return tuple([tile for place, tile in self.peeked.items() if place >= self.taken])

    def draw(self, count: int) -> Draw:
        """Take tiles from the top."""
        draw = Draw(tuple(map(self.peeked.get, range(self.taken, self.taken + count))))
        self.draws.append(draw)
        self.taken += count
        return draw

    def put_back(self) -> None:
        """Undo the last draw, if there was one."""
        if self.draws:
            self.taken -= len(self.draws.pop().top)

    def peek(self, top: Tiles) -> bool:
        """Note how the pile now begins, and return whether that agrees with an earlier peek."""
        return all(
            self.peeked.setdefault(at, tile) is tile for at, tile in enumerate(top, self.taken)
        )

    @cached_property
    def ways(self) -> list[Counter[int]]:
        """For each draw, in how many ways those before it took each number of Liberal tiles.

        The last item is for all the draws.
        """
        ways = [Counter({0: 1})]
        for draw in self.draws:
            taken: Counter[int] = Counter()
            for liberals, count in Counter([way.liberals for way in draw.courses()]).items():
                for earlier, weight in ways[-1].items():
                    taken[earlier + liberals] += count * weight
            ways.append(taken)
        return ways

    @cached_property
    def rests(self) -> dict[int, tuple[Tiles, int]]:
        """By the Liberal tiles that the draws took: the unseen tiles left, and their orders."""
        gone = (self.before.enacted() if self.before else ()) + self.top
        liberals, unseen = self.deck.count(LIBERAL) - gone.count(LIBERAL), self.size - len(self.top)
        return {
            taken: ((LIBERAL,) * left + (FASCIST,) * (unseen - left), comb(unseen, left))
            for taken in self.ways[-1]
            if 0 <= (left := liberals - taken) <= unseen
        }

    def layouts(self, held: int) -> Counter[tuple[Tiles, Tiles]]:
        """Return the odds of each hand that is left of the last draw, with the unseen tiles."""
        odds: Counter[tuple[Tiles, Tiles]] = Counter()
        last = self.draws[-1].courses() if held else [Course((), (), 0)]
        hands = Counter([(tuple(sorted(way.played[-held:])), way.liberals) for way in last])
        for (hand, liberals), count in hands.items():
            for earlier, weight in self.ways[-2 if held else -1].items():
                if earlier + liberals in self.rests:
                    rest, orders = self.rests[earlier + liberals]
                    odds[hand, rest] += count * weight * orders
        return odds

    def sample(self, rng: Random) -> tuple[Tiles, list[Tiles]]:
        """Return an order of the whole pile, and each draw as it was played."""
        odds = [self.ways[-1][taken] * orders for taken, (_, orders) in self.rests.items()]
        (taken,) = rng.choices(list(self.rests), odds)
        rest, _ = self.rests[taken]
        order = (*self.top, *rng.sample(rest, len(rest)))
        played: list[Tiles] = []
        for draw, earlier in zip(self.draws[::-1], self.ways[-2::-1], strict=True):
            ways = draw.courses()
            (way,) = rng.choices(ways, [earlier.get(taken - way.liberals, 0) for way in ways])
            order, played, taken = way.drawn + order, [way.played, *played], taken - way.liberals
        return order, played
