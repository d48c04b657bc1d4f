"""The deals that fit a growing body of evidence, counted and drawn without a list of them."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import combinations
from random import Random
from typing import Any

from hiddenroles.core.deals import Deals, Roles

#: Per seat, the roles that it may have.
Allowed = tuple[Roles, ...]
#: Some seats, and the ways to deal one side's roles to them.
Share = tuple[list[int], Deals]


class Seating:
    """Who may have which role. Evidence that would leave no deal is refused, and changes nothing.

    A deal is a choice of the seats of one side, and then of the roles within and outside it. The
    choices of seats are few, so evidence about several seats at once can strike them off a list.
    """

    def __init__(self, cast: Roles, side: Collection[Any], fixed: Mapping[int, Any]) -> None:
        self._casts = (
            tuple(role for role in cast if role in side),
            tuple(role for role in cast if role not in side),
        )
        seats, kinds = range(len(cast)), tuple(dict.fromkeys(cast))
        self._sides = [*map(frozenset, combinations(seats, len(self._casts[0])))]
        #: Cases that exclude each other. The true deal fits one of them.
        self._cases = [tuple((fixed[seat],) if seat in fixed else kinds for seat in seats)]
        self._deals: dict[tuple[Roles, Allowed], Deals] = {}

    def allow(self, *cases: Mapping[int, Collection[Any]]) -> bool:
        """Keep the deals that fit one of some exclusive cases, each ``{seat: its roles}``."""
        narrowed = (
            tuple(
                tuple(role for role in roles if role in case[seat]) if seat in case else roles
                for seat, roles in enumerate(allowed)
            )
            for allowed in self._cases
            for case in cases
        )
        kept = [case for case in narrowed if all(case) and any(self._ways([case], self._sides))]
        self._cases = kept or self._cases
        return bool(kept)

    def require(self, count: int, among: Iterable[int]) -> bool:
        """Keep the deals in which the side has that many of these seats, or more."""
        seats = frozenset(among)
        sides = [side for side in self._sides if len(side & seats) >= count]
        if possible := any(self._ways(self._cases, sides)):
            self._sides = sides
        return possible

    def draw(self, rng: Random) -> Roles:
        """Return one of the deals, each as likely as any other."""
        ways = [*self._ways(self._cases, self._sides)]
        (shares,) = rng.choices(ways, [ours.count * rest.count for (_, ours), (_, rest) in ways])
        roles: dict[int, Any] = {}
        for seats, deals in shares:
            roles.update(zip(seats, deals.draw(rng), strict=True))
        return tuple(roles[seat] for seat in range(len(roles)))

    def _ways(
        self, cases: list[Allowed], sides: list[frozenset[int]]
    ) -> Iterator[tuple[Share, Share]]:
        """Yield the side's share and the others', for each choice of seats that has a deal."""
        ours, theirs = self._casts
        for allowed in cases:
            # Seats that are alike come together, so that most choices share their counts.
            seats = sorted(range(len(allowed)), key=allowed.__getitem__)
            surely = {seat for seat in seats if set(allowed[seat]).isdisjoint(theirs)}
            never = {seat for seat in seats if set(allowed[seat]).isdisjoint(ours)}
            for side in sides:
                if surely <= side and never.isdisjoint(side):
                    within = self._share(ours, [s for s in seats if s in side], allowed)
                    outside = self._share(theirs, [s for s in seats if s not in side], allowed)
                    if within[1].count and outside[1].count:
                        yield within, outside

    def _share(self, cast: Roles, seats: list[int], allowed: Allowed) -> Share:
        key = cast, tuple([allowed[seat] for seat in seats])
        if key not in self._deals:
            self._deals[key] = Deals(*key)
        return seats, self._deals[key]
