"""Bayes' rule over the seatings, and over the style in which each seat plays.

Each game turns what was seen into clues. A move that one style would never make tells first of all
that its seat has other habits. It tells of the seat's role only as far as those habits would.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from math import exp, prod
from operator import mul, truediv
from typing import NamedTuple, Protocol, TypeVar

from hiddenroles.bots.odds import KINDS, LEAST, PLAIN, Layout, Odds
from hiddenroles.bots.policy import Features, Style, Styles

#: With each move, the chance that a seat's style is drawn afresh.
FICKLE = 0.05
#: A company that is less likely than this is no longer worked out.
RULED_OUT = 1e-5
#: The bot plays as a guest, unless there is this chance that its own kind has most of the seats.
STRANGE = 0.25
#: What some seats did together is not read by a style that is rarer among them than this.
RARE = 0.04

T = TypeVar("T")
Row = Sequence[float]
#: By kind and case, a factor on the odds of a yes.
Pulls = Sequence[Row]


def _sums(rows: Iterable[Iterable[float]]) -> list[float]:
    return list(map(sum, zip(*rows, strict=True)))


class Company(NamedTuple):
    """One idea of who is at the table, and the weight of each seating if it is right."""

    #: The styles that its seats may have, by number, each with its share among each kind.
    usual: dict[int, Row]
    weights: Row
    #: Per seat and kind, the chance of each of those. A style may fit a seat only if it is a spy.
    habits: Sequence[Row]

    def shares(self, seats: Sequence[int]) -> dict[int, float]:
        """Return how common each style is among some seats."""
        sums = _sums(self.habits[len(KINDS) * seat + PLAIN] for seat in seats)
        return {n: x / len(seats) for n, x in zip(self.usual, sums, strict=True)}

    def weighed(self, chances: Iterable[float]) -> Company:
        return Company(self.usual, list(map(mul, self.weights, chances)), self.habits)

    def joined(self, seats: Sequence[int], chances: Callable[[int], Row]) -> Company:
        shares = {n: x for n, x in self.shares(seats).items() if x > RARE}
        scale = 1 / sum(shares.values())
        return self.weighed(_sums(map((x * scale).__mul__, chances(n)) for n, x in shares.items()))

    def moved(self, layout: Layout, seat: int, chances: Callable[[int], Row]) -> Company:
        if len(self.usual) == 1:
            return self.weighed(chances(*self.usual))
        first, kinds = len(KINDS) * seat, layout.kinds[seat]
        by_style = zip(*self.habits[first : first + len(KINDS)], strict=True)
        rows = [
            list(map(mul, map(mul, self.weights, chances(n)), map(habit.__getitem__, kinds)))
            for n, habit in zip(self.usual, by_style, strict=True)
        ]
        found = {spot: [*map(add, rows)] for spot, add in enumerate(layout.as_kind[seat], first)}
        return self._learned(_sums(rows), found)

    def voted(
        self, layout: Layout, cases: Sequence[int], chances: Callable[[int], Sequence[Row]]
    ) -> Company:
        """Each seating has a case. By style and case, ``chances`` has one per seat and kind."""
        habits = list(zip(*self.habits, strict=True))
        by_case = zip(*map(chances, self.usual), strict=True)
        parts = [[[*map(mul, *x)] for x in zip(habits, rows, strict=True)] for rows in by_case]
        tables = list(map(_sums, parts))
        pairs = zip(layout.getters, cases, strict=True)
        after = self.weighed([prod(get(tables[case])) for get, case in pairs])
        if len(self.usual) == 1:
            return after
        masses = [[0.0] * len(self.habits) for _ in tables]
        for weight, case, spots in zip(after.weights, cases, layout.spots, strict=True):
            mass = masses[case]
            for spot in spots:
                mass[spot] += weight
        scales = [[*map(truediv, *pair)] for pair in zip(masses, tables, strict=True)]
        rows = [
            _sums(map(mul, *x) for x in zip(scales, own, strict=True))
            for own in zip(*parts, strict=True)
        ]
        return self._learned(after.weights, dict(enumerate(zip(*rows, strict=True))))

    def _learned(self, weights: Row, found: Mapping[int, Row]) -> Company:
        habits, usual = list(self.habits), list(zip(*self.usual.values(), strict=True))
        for spot, odds in found.items():
            if total := sum(odds):
                pairs = zip(odds, usual[spot % len(KINDS)], strict=True)
                habits[spot] = array("d", [(1 - FICKLE) * x / total + FICKLE * y for x, y in pairs])
        return Company(self.usual, weights, habits)


class Reading:
    """The companies that some clues leave possible."""

    def __init__(self, layout: Layout, styles: Styles, companies: Iterable[Company]) -> None:
        self.layout, self.styles, self.companies = layout, styles, []
        totals = [(company, sum(company.weights)) for company in companies]
        scale, own, at_home = 1 / sum(total for _, total in totals), len(styles) - 2, False
        for (usual, weights, habits), total in totals:
            if total * scale > RULED_OUT:
                company = Company(usual, array("d", [x * scale + LEAST for x in weights]), habits)
                self.companies.append(company)
                if own in usual and total * scale > STRANGE:
                    at_home = company.shares(layout.seats)[own] > 1 / 2
        #: How every bot at the table plays now, and so how it reads the others.
        self.style = styles[own if at_home else -1]

    @classmethod
    def first(cls, layout: Layout, styles: Styles, bold: Container[int]) -> Reading:
        """Return it before any clue. Strangers share one style, but anyone may sit among bots.

        There, only the ``bold`` kinds have a style that openly serves their side. If an innocent
        had one too, the guilty could earn trust by copying it.
        """
        *strangers, own, _ = styles
        mixed = {
            n: [style["among bots"] + style["bold"] * (kind in bold) for kind in KINDS]
            for n, style in enumerate(styles[:-1])
            if style["among bots"] or style["bold"]
        }
        totals = _sums(mixed.values())
        ideas: list[tuple[dict[int, Row], float]] = [
            ({n: [1.0] * len(KINDS)}, style["prior"]) for n, style in enumerate(strangers)
        ]
        ideas.append(({n: [*map(truediv, row, totals)] for n, row in mixed.items()}, own["prior"]))
        companies = [
            Company(
                usual,
                [prior] * len(layout.seatings),
                [*zip(*usual.values(), strict=True)] * len(layout.seats),
            )
            for usual, prior in ideas
        ]
        return cls(layout, styles, companies)

    def weighed(self, chances: Row) -> Reading:
        """Learn something that has these chances in each seating, whatever the styles."""
        return self._next(company.weighed(chances) for company in self.companies)

    def joined(self, seats: Sequence[int], chances: Callable[[Style], Row]) -> Reading:
        """Learn what some seats did together, from its chance by style and seating."""
        once = self._once(chances)
        return self._next(company.joined(seats, once) for company in self.companies)

    def moved(self, seat: int, chances: Callable[[Style], Row]) -> Reading:
        """Learn one seat's move, from its chance by style and seating."""
        once = self._once(chances)
        return self._next(company.moved(self.layout, seat, once) for company in self.companies)

    def voted(
        self,
        votes: Sequence[bool | None],
        appeals: Sequence[tuple[Features, Callable[[Style], Pulls]]],
        cases: Sequence[int],
    ) -> Reading:
        """Learn some votes. Per seat a yes has features and pulls, and each seating has a case."""
        met = {case: n for n, case in enumerate(set(cases))}

        def chances(style: Style) -> list[list[float]]:
            tables, even = [list[float]() for _ in met], style.noisy(0, 2)
            for vote, (features, pulls) in zip(votes, appeals, strict=True):
                appeal = exp(style.score(features))
                for by_case in pulls(style):
                    for case, table in zip(met, tables, strict=True):
                        no = even + (1 - 2 * even) / (1 + appeal * by_case[case])
                        table.append(1 if vote is None else 1 - no if vote else no)
            return tables

        once, numbers = self._once(chances), list(map(met.__getitem__, cases))
        return self._next(company.voted(self.layout, numbers, once) for company in self.companies)

    def _once(self, chances: Callable[[Style], T]) -> Callable[[int], T]:
        styles = (*self.styles[:-2], self.style)
        return cache(lambda number: chances(styles[number]))

    def _next(self, companies: Iterable[Company]) -> Reading:
        return Reading(self.layout, self.styles, companies)


class Clue(Hashable, Protocol):
    """Something that was seen."""

    def told(self, reading: Reading, /) -> Reading:
        """Return what is known after it."""


class Mark(NamedTuple):
    """Whatever its style, a seat has shown itself to be of each kind with these odds."""

    seat: int
    by_kind: tuple[float, float, float]

    def told(self, reading: Reading) -> Reading:
        return reading.weighed([self.by_kind[kind] for kind in reading.layout.kinds[self.seat]])


@lru_cache(32)
def odds_of(reading: Reading) -> Odds:
    """Return the odds over the seatings."""
    return Odds(reading.layout, _sums(company.weights for company in reading.companies))


# Every decision reads the whole game again, and all but its last few clues are found here.
@lru_cache(1024, typed=True)
def after(reading: Reading, clue: Clue) -> Reading:
    """Apply Bayes' rule."""
    return clue.told(reading)
