"""Dealing: the parts that a setup fixes, and the seed for the rest.

Each of these takes one draw whatever the setup says, so fixing one part of a deal leaves the
other parts as the seed had them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, Generic, SupportsIndex, TypeVar, get_args

import attrs

from hiddenroles.core.checks import listed, member, members, whole
from hiddenroles.core.errors import SetupError
from hiddenroles.core.frozen import FrozenMap
from hiddenroles.core.rng import Rng

E = TypeVar("E", bound=StrEnum)
T = TypeVar("T")
RoleT = TypeVar("RoleT", bound=StrEnum)

MAX_PLAYERS = 100
#: What ``Setup`` takes for its roles.
RolesLike = Iterable[str] | Mapping[int, str] | None


def setup_seat(value: SupportsIndex | None) -> int | None:
    """Convert a seat in a setup. ``start`` checks that the table has it."""
    return None if value is None else whole(value, "a seat in a setup", 0, MAX_PLAYERS - 1)


def _as_given(value: RolesLike) -> Any:
    """Tell type checkers what a setup takes. Only the finished setup knows its class of roles."""
    return value


@attrs.frozen
class BaseSetup(Generic[RoleT]):
    """The parts of a deal to fix. Derive a game's from ``BaseSetup[Role]``, and add any others."""

    #: A role for every seat, or ``{seat: role}`` for some.
    roles: tuple[RoleT, ...] | Mapping[int, RoleT] | None = attrs.field(
        default=None, converter=_as_given
    )

    def __attrs_post_init__(self) -> None:
        if self.roles is not None:
            (enum,) = get_args(self.__orig_bases__[0])  # type: ignore[attr-defined]
            object.__setattr__(self, "roles", _fixed_roles(enum, self.roles))


def _fixed_roles(enum: type[E], value: RolesLike) -> tuple[E, ...] | Mapping[int, E]:
    if not isinstance(value, Mapping):
        return members(enum, value, "roles")
    seats = [whole(seat, "a seat in roles", 0, MAX_PLAYERS - 1) for seat in value]
    roles = [member(enum, role, "a role") for role in listed(list(value.values()), "roles")]
    return FrozenMap(zip(seats, roles, strict=True))


def remainder(pool: tuple[T, ...], taken: Iterable[T], what: str) -> tuple[T, ...]:
    """Return what is left of the pool, or raise a ``SetupError`` if too much is taken."""
    taken = tuple(taken)
    left = list(pool)
    for item in taken:
        if item not in left:
            has = f"{taken.count(item)} of {item}, but this game has {pool.count(item)}"
            raise SetupError(f"{what} has {has}")
        left.remove(item)
    return tuple(left)


def deal_roles(
    cast: tuple[E, ...], fixed: tuple[E, ...] | Mapping[int, E] | None, rng: Rng
) -> tuple[tuple[E, ...], Rng]:
    """Deal the cast, which has one role for each player."""
    if fixed is None:
        return rng.shuffled(cast)
    if isinstance(fixed, tuple):
        if len(fixed) != len(cast):
            raise SetupError(
                f"roles has {len(fixed)} roles for {len(cast)} players;"
                " give one for every seat, or {seat: role} for some"
            )
        fixed = dict(enumerate(fixed))
    for seat in fixed:
        whole(seat, "a seat in roles", 0, len(cast) - 1)
    shuffled, rng = rng.shuffled(remainder(cast, fixed.values(), "roles"))
    rest = iter(shuffled)
    return tuple(fixed[seat] if seat in fixed else next(rest) for seat in range(len(cast))), rng


def deal_seat(players: int, fixed: int | None, what: str, rng: Rng) -> tuple[int, Rng]:
    """Choose the seat that begins."""
    seat, rng = rng.below(players)
    return seat if fixed is None else whole(fixed, what, 0, players - 1), rng


def deal_deck(
    cards: tuple[T, ...], top: tuple[T, ...] | None, what: str, rng: Rng
) -> tuple[T, ...]:
    """Shuffle the cards under a stacked top. A long deck takes several draws, so it comes last."""
    if not top:
        return rng.shuffled(cards)[0]
    return top + rng.shuffled(remainder(cards, top, what))[0]
