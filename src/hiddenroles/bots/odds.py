"""Odds over the *seatings*: who is on the hidden side, and who has a key role such as Merlin."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import combinations
from operator import itemgetter, mul
from typing import Any, NamedTuple

from hiddenroles.bots.listening import Side
from hiddenroles.inference.deals import Cell, Roles, count_of, split

#: What a seat is in a seating. The key role may be on either side.
KINDS = PLAIN, HIDDEN, KEY = range(3)
#: However long a game is, no seating's weight rounds to 0.
LEAST = 1e-100


class Seating(NamedTuple):
    side: Side
    key: int | None


def adder(places: Iterable[int]) -> Callable[[Sequence[float]], float]:
    """Return a quick function that adds up the items at these places of a list."""
    places = list(places)
    if len(places) < 2:
        return lambda items: items[places[0]] if places else 0.0
    get = itemgetter(*places)
    return lambda items: sum(get(items))


class Layout:
    """Every seating of one table, in a fixed order."""

    def __init__(self, players: int, cast: Roles, hidden: frozenset[Any], key: Any) -> None:
        self.cast, self.hidden, self.key, self.seats = cast, hidden, key, range(players)
        size = sum(role in hidden for role in cast)
        self.sides = [frozenset(side) for side in combinations(self.seats, size)]
        self.seatings = [
            Seating(side, seat)
            for side in self.sides
            for seat in (self.seats if key in cast else [None])
            if seat is None or (seat in side) == (key in hidden)
        ]
        self.places = {seating: place for place, seating in enumerate(self.seatings)}
        #: How many seatings in a row share a side.
        self.run = len(self.seatings) // len(self.sides)
        #: Per seat, its kind in each seating.
        self.kinds = [
            [KEY if seat == at else int(seat in side) for side, at in self.seatings]
            for seat in self.seats
        ]
        #: Per seat, 1 for each seating in which it is plain, and otherwise 0.
        self.plain = [[float(kind == PLAIN) for kind in own] for own in self.kinds]
        #: Per seating, where each seat's item is in a list that has one per seat and kind.
        self.spots = [
            [len(KINDS) * seat + kind for seat, kind in enumerate(kinds)]
            for kinds in zip(*self.kinds, strict=True)
        ]
        self.getters = [itemgetter(*spots) for spots in self.spots]
        self.on_side = [adder(n for n, x in enumerate(self.sides) if s in x) for s in self.seats]
        #: Per seat and kind, what adds up the seatings in which the seat is of that kind.
        self.as_kind = [
            [adder(n for n, x in enumerate(own) if x == kind) for kind in KINDS]
            for own in self.kinds
        ]

    def seating(self, roles: Roles) -> Seating:
        """Return the seating of a deal."""
        side = frozenset(seat for seat, role in enumerate(roles) if role in self.hidden)
        return Seating(side, roles.index(self.key) if self.key in roles else None)


class Odds:
    """A probability for each seating."""

    def __init__(self, layout: Layout, weights: Sequence[float]) -> None:
        self.layout, self.weights, self.total = layout, weights, sum(weights)
        runs = zip(*[iter(weights)] * layout.run, strict=True)
        #: The chance of each side of the layout.
        self.sides = [weight / self.total for weight in map(sum, runs)]
        #: Per seat, the chance that it is on the hidden side.
        self.suspicion = [add(self.sides) for add in layout.on_side]

    @cached_property
    def key(self) -> list[float]:
        """Per seat, the chance that it has the key role."""
        return [adders[KEY](self.weights) / self.total for adders in self.layout.as_kind]

    def doubt(self, seat: int) -> float:
        """Return how much there is to learn about a seat: 0 if it is known, and at most 1."""
        return 4 * self.suspicion[seat] * (1 - self.suspicion[seat])


@lru_cache(64)
def as_plain(odds: Odds, seat: int) -> Odds:
    """Return the odds as a seat would hold them if it had no role to hide."""
    return Odds(odds.layout, list(map(mul, odds.weights, odds.layout.plain[seat])))


@lru_cache(32)
def parts_of(layout: Layout, cells: tuple[Cell, ...]) -> list[tuple[int, Cell, int]]:
    """Divide some deals by seating. Return each part with its seating's place and its size."""
    cast, places = layout.cast, layout.places
    return [
        (places[Seating(side, min(keys, default=None))], part, count)
        for cell in cells
        for side, by_side in split(cast, cell, layout.hidden)
        for keys, part in split(cast, by_side, [layout.key])
        if (count := count_of(cast, part))
    ]
