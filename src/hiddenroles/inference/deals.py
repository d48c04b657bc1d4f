"""``Deals``: the ways to deal the roles that fit some evidence, counted, listed or drawn."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache, cached_property, lru_cache, partial
from itertools import accumulate, combinations
from operator import itemgetter
from random import Random
from typing import Any

#: A deal: per seat its role, and then any spare roles.
Roles = tuple[Any, ...]
#: Per seat, the roles that it may have. It stands for all the deals that fit that.
Cell = tuple[Roles, ...]
#: For each kind of role, how many are still to be dealt.
Left = tuple[int, ...]

#: Up to this many deals are listed and kept. More are drawn without a list.
FEW = 1_000
#: How many deals may be drawn and refused by ``Belief.allows`` before all are listed instead.
_TRIES = 2_000


class Deals:
    """The deals of the roles that are still possible. A :class:`Belief` has one, and narrows it.

    The work is put off until the deals are needed, so evidence costs next to nothing.
    """

    def __init__(
        self,
        cast: Roles,
        may_be: Callable[[int, Any], bool],
        allows: Callable[[Roles], bool],
        players: int,
    ) -> None:
        self._cast, self._may_be, self._allows = cast, may_be, allows
        self._allowed = [tuple(dict.fromkeys(cast))] * len(cast)
        self._players = players
        #: The places that ``may_be`` is not asked about: the spare ones, and those that were shown.
        self._known = set(range(players, len(cast)))
        self._minimums: dict[frozenset[Any], set[tuple[int, frozenset[int]]]] = {}
        self._cases: list[list[Mapping[int, Collection[Any]]]] = []
        self._rule = ""

    def allow(self, seat: int, roles: Collection[Any], rule: str = "") -> None:
        """Keep the deals in which a seat has one of these roles.

        :param rule: why, as a sentence. ``reconstruct`` quotes it if no deal is left.
        """
        self._allowed[seat] = _among(self._allowed[seat], roles)
        self._rule = rule

    def forbid(self, seat: int, roles: Collection[Any], rule: str = "") -> None:
        """Keep the deals in which a seat has none of these roles."""
        self.allow(seat, [role for role in self._allowed[seat] if role not in roles], rule)

    def at_least(
        self, count: int, seats: Iterable[int], roles: Collection[Any], rule: str = ""
    ) -> None:
        """Keep the deals in which that many of these seats, or more, have one of these roles."""
        if count > 0:
            self._minimums.setdefault(frozenset(roles), set()).add((count, frozenset(seats)))
            self._rule = rule

    def _show(self, seat: int, role: Any) -> None:
        """Keep the deals in which a seat has a role that was shown. ``may_be`` is not asked."""
        self._allowed[seat] = _among(self._allowed[seat], [role])
        self._known.add(seat)

    def _either(self, cases: list[Mapping[int, Collection[Any]]]) -> None:
        """Keep the deals that fit one of some exclusive cases, each ``{seat: its roles}``."""
        self._cases.append(cases)

    # The rest is for when all the evidence is in.

    @cached_property
    def _cells(self) -> list[Cell]:
        """Cells with no deal in common. They also hold the deals that ``allows`` refuses."""
        first = tuple(
            roles if seat in self._known else tuple(r for r in roles if self._may_be(seat, r))
            for seat, roles in enumerate(self._allowed)
        )
        cells = [first]
        for cases in self._cases:
            narrowed = (narrow(cell, case) for cell in cells for case in cases)
            cells = [cell for cell in narrowed if all(cell)]
        for group, minimums in self._minimums.items():
            cells = [
                part
                for cell in cells
                for seats, part in split(self._cast, cell, group)
                if all(len(seats & among) >= count for count, among in minimums)
            ]
        return [cell for cell in cells if count_of(self._cast, cell)]

    @cached_property
    def _sums(self) -> list[int]:
        return list(accumulate(count_of(self._cast, cell) for cell in self._cells))

    @cached_property
    def _few(self) -> tuple[Roles, ...] | None:
        return None if self._cells and self._sums[-1] > FEW else self._list()

    def _list(self) -> tuple[Roles, ...]:
        deals_in = cache(partial(_deals_in, self._cast))
        found: list[Roles] = []
        for cell in self._cells:  # In sorted order most cells are the same, and are listed once.
            seats = sorted(range(len(cell)), key=cell.__getitem__)
            by_seat = itemgetter(*map(seats.index, range(len(cell)))) if len(cell) > 1 else tuple
            found += map(by_seat, deals_in(tuple(sorted(cell))))
        return tuple(filter(self._allows, found))

    def _listed(self) -> tuple[Roles, ...]:
        """Return all the deals, in a fixed order."""
        return self._list() if self._few is None else self._few

    def _draw(self, rng: Random) -> Roles | None:
        """Return one deal, each as likely as any other, or ``None`` if there is none."""
        if self._few is None:
            for _ in range(_TRIES):
                (cell,) = rng.choices(self._cells, cum_weights=self._sums)
                if self._allows(roles := draw_from(self._cast, cell, rng)):
                    return roles
        listed = self._listed()
        return rng.choice(listed) if listed else None

    def _has(self, roles: Roles) -> bool:
        return (
            Counter(roles) == Counter(self._cast)
            and any(all(map(tuple.__contains__, cell, roles)) for cell in self._cells)
            and self._allows(roles)
        )


def _among(roles: Roles, kept: Collection[Any]) -> Roles:
    return tuple([role for role in roles if role in kept])


def narrow(cell: Cell, allowed: Mapping[int, Collection[Any]]) -> Cell:
    """Return the part of a cell in which some seats have one of the roles given for them."""
    narrowed = list(cell)
    for seat, roles in allowed.items():
        narrowed[seat] = _among(cell[seat], roles)
    return tuple(narrowed)


def split(cast: Roles, cell: Cell, group: Collection[Any]) -> Iterator[tuple[frozenset[int], Cell]]:
    """Divide a cell by which seats have the roles of a group. Yield those seats with each part."""
    inside = [_among(roles, group) for roles in cell]
    outside = [tuple([role for role in roles if role not in group]) for roles in cell]
    certain = [seat for seat, roles in enumerate(outside) if not roles]
    undecided = [seat for seat, roles in enumerate(outside) if roles and inside[seat]]
    places = len(_among(cast, group)) - len(certain)
    for chosen in combinations(undecided, places) if places >= 0 else ():
        seats, part = frozenset([*certain, *chosen]), outside.copy()
        for seat in seats:
            part[seat] = inside[seat]
        yield seats, tuple(part)


def count_of(cast: Roles, cell: Cell) -> int:
    """Return how many deals a cell has."""
    return _count(cast, tuple(sorted(cell)))  # In this order, most cells of a view are the same.


def draw_from(cast: Roles, cell: Cell, rng: Random) -> Roles:
    """Return one of a cell's deals, each as likely as any other."""
    seats = sorted(range(len(cell)), key=cell.__getitem__)
    counts = _counts(cast, tuple([cell[seat] for seat in seats]))
    copies = Counter(cast)
    left, deal = tuple(copies.values()), {}
    number = rng.randrange(counts[left])
    for seat in seats:
        for role, rest in _choices(copies, left, cell[seat]):
            if number < counts[rest]:
                deal[seat], left = role, rest
                break
            number -= counts[rest]
    return tuple([deal[seat] for seat in range(len(cell))])


def _choices(kinds: Iterable[Any], left: Left, allowed: Roles) -> Iterator[tuple[Any, Left]]:
    """Yield each role that a seat may get, with what is then left."""
    for index, role in enumerate(kinds):
        if left[index] and role in allowed:
            yield role, (*left[:index], left[index] - 1, *left[index + 1 :])


@lru_cache(512)
def _count(cast: Roles, cell: Cell) -> int:
    return _counts(cast, cell)[tuple(Counter(cast).values())]


@lru_cache(8)
def _counts(cast: Roles, cell: Cell) -> dict[Left, int]:
    """Return, by the roles that are left, in how many ways they can go to the last seats."""
    copies = Counter(cast)
    counts = {(0,) * len(copies): 1}

    def count(left: Left) -> int:
        if left not in counts:
            counts[left] = sum(count(rest) for _, rest in _choices(copies, left, cell[-sum(left)]))
        return counts[left]

    count(tuple(copies.values()))
    return counts


def _deals_in(cast: Roles, cell: Cell) -> list[Roles]:
    """List the deals of a cell."""
    copies = Counter(cast)

    @cache
    def deals(left: Left) -> list[Roles]:
        if not any(left):
            return [()]
        choices = _choices(copies, left, cell[-sum(left)])
        return [(role, *deal) for role, rest in choices for deal in deals(rest)]

    return deals(tuple(copies.values()))
