"""The ways to deal a cast when each seat may have only some roles: counted, listed or drawn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any

Roles = tuple[Any, ...]
#: For each kind of role, how many are still to be dealt.
Left = tuple[int, ...]

#: Up to this many deals are listed and kept. More are drawn without a list.
FEW = 1_000
_MOST_KEPT = 5_000
_kept: dict[object, Deals] = {}


class Deals:
    """The deals of a cast that give each seat one of the roles that are allowed to it."""

    def __init__(self, cast: Roles, allowed: tuple[Roles, ...]) -> None:
        copies = Counter(cast)
        self._kinds, self._all = tuple(copies), tuple(copies.values())
        self._allowed = allowed
        self._counts: dict[Left, int] = {(0,) * len(copies): 1}
        self.count = self._count(self._all)
        self._listed = self.listed() if self.count <= FEW else None

    def _next(self, left: Left) -> Iterator[tuple[Any, Left]]:
        """Yield each role that the next seat may get, with what is then left."""
        allowed = self._allowed[-sum(left)]
        for index, role in enumerate(self._kinds):
            if left[index] and role in allowed:
                yield role, (*left[:index], left[index] - 1, *left[index + 1 :])

    def _count(self, left: Left) -> int:
        if left not in self._counts:
            self._counts[left] = sum(self._count(rest) for _, rest in self._next(left))
        return self._counts[left]

    def listed(self) -> tuple[Roles, ...]:
        """Return all of them, in a fixed order."""

        @cache
        def deals(left: Left) -> list[Roles]:
            if not any(left):
                return [()]
            return [(role, *deal) for role, rest in self._next(left) for deal in deals(rest)]

        return getattr(self, "_listed", None) or tuple(deals(self._all))

    def draw(self, rng: Random) -> Roles:
        """Return one of them, each as likely as any other."""
        number = rng.randrange(self.count)
        if self._listed:
            return self._listed[number]
        left, roles = self._all, []
        while any(left):
            for role, rest in self._next(left):
                if number < self._counts[rest]:
                    roles.append(role)
                    left = rest
                    break
                number -= self._counts[rest]
        return tuple(roles)

    @property
    def size(self) -> int:
        """How many tuples it holds."""
        return len(self._counts) + len(self._listed or ())


def deals_of(cast: Roles, allowed: tuple[Roles, ...]) -> Deals:
    """Return the deals, from a cache that is bounded by their size and not by their number."""
    key = type(cast[0]), cast, allowed  # Two games may have equal roles of different classes.
    deals = _kept.get(key)
    if deals is None:
        deals = Deals(cast, allowed)
        if deals.size + sum(kept.size for kept in list(_kept.values())) > _MOST_KEPT:
            _kept.clear()
        _kept[key] = deals
    return deals
