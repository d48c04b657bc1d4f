"""The running totals behind a tally."""

from __future__ import annotations

from bisect import bisect
from collections import Counter
from collections.abc import Iterable

import attrs

from hiddenroles.arena.intervals import Sums
from hiddenroles.core.errors import SetupError

#: A bot's name and the team that it was dealt. ``None`` stands for any. A role comes third, since
#: it may be named as a team is.
Key = tuple[str | None, str | None] | tuple[str, None, str]


@attrs.define
class Deal:
    """Some or all of the games on one deal."""

    games: int = 0
    wins: dict[Key, int] = attrs.Factory(dict)
    played: dict[Key, int] = attrs.Factory(dict)

    def add(self, key: Key, wins: int, played: int = 1) -> None:
        self.wins[key] = self.wins.get(key, 0) + wins
        self.played[key] = self.played.get(key, 0) + played


@attrs.define
class Counts:
    """Totals whose size does not grow with the games, if those come roughly in order."""

    games_per_deal: int
    #: The games counted, as the first and one past the last of each run of them, ascending.
    edges: list[int] = attrs.Factory(list)
    draws: int = 0
    faults: Counter[str] = attrs.Factory(Counter)
    #: Over the deals that are complete.
    sums: dict[Key, Sums] = attrs.Factory(dict)
    #: The deals that are not, by number.
    open_deals: dict[int, Deal] = attrs.Factory(dict)

    def runs(self) -> list[tuple[int, int]]:
        return list(zip(self.edges[::2], self.edges[1::2], strict=True))

    def claim(self, runs: Iterable[tuple[int, int]]) -> None:
        """Note games as counted: all of them, or none if one already is."""
        edges = self.edges.copy()
        for start, stop in runs:
            at = bisect(edges, start)
            if at % 2 or (at < len(edges) and edges[at] < stop):
                twice = start if at % 2 else edges[at]
                raise SetupError(f"game {twice} is already in the tally; add each game once")
            edges[at:at] = start, stop
            for joint in at + 1, at - 1:
                if 0 <= joint < len(edges) - 1 and edges[joint] == edges[joint + 1]:
                    del edges[joint : joint + 2]
        self.edges = edges

    def add_to_deal(self, number: int, part: Deal) -> None:
        deal = self.open_deals.setdefault(number, Deal())
        deal.games += part.games
        for key, played in part.played.items():
            deal.add(key, part.wins[key], played)
        if deal.games == self.games_per_deal:
            _close(self.open_deals.pop(number), self.sums)

    def merge(self, other: Counts) -> None:
        self.claim(other.runs())
        self.draws += other.draws
        self.faults += other.faults
        for key, sums in other.sums.items():
            self.sums[key] = self.sums.get(key, Sums()).plus(sums)
        for number, part in other.open_deals.items():
            self.add_to_deal(number, part)

    def totals(self) -> dict[Key, Sums]:
        """Return the sums over all deals, complete or not."""
        totals = self.sums.copy()
        for deal in self.open_deals.values():
            _close(deal, totals)
        return totals


def _close(deal: Deal, sums: dict[Key, Sums]) -> None:
    for key, played in deal.played.items():
        sums[key] = sums.get(key, Sums()).plus(Sums.of_deal(deal.wins[key], played))
