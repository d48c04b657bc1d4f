"""Dealing: the parts that a setup fixes, and the seed for the rest.

Each of these takes one draw whatever the setup says, so fixing one part of a deal leaves the
other parts as the seed had them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, Generic, SupportsIndex, TypeVar, get_args

import attrs

from hiddenroles.core.checks import (
    MAX_PLAYERS,
    checked_int,
    checked_list,
    checked_member,
    checked_members,
)
from hiddenroles.core.errors import SetupError
from hiddenroles.core.rng import Rng
from hiddenroles.core.tuples import FrozenMap

E = TypeVar("E", bound=StrEnum)
T = TypeVar("T")
RoleT = TypeVar("RoleT", bound=StrEnum)

#: What ``Setup`` takes for its roles.
RolesLike = Iterable[str] | Mapping[int, str] | None


def setup_seat(value: SupportsIndex | None) -> int | None:
    """Convert a seat in a setup. :func:`deal_seat` checks that the table has it."""
    return None if value is None else checked_int(value, "a seat in a setup", 0, MAX_PLAYERS - 1)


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
        return checked_members(enum, value, "roles")
    seats = [checked_int(seat, "a seat in roles", 0, MAX_PLAYERS - 1) for seat in value]
    roles = [
        checked_member(enum, role, "a role") for role in checked_list(list(value.values()), "roles")
    ]
    return FrozenMap(zip(seats, roles, strict=True))


def _remainder(pool: tuple[T, ...], taken: Iterable[T], what: str) -> tuple[T, ...]:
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
        checked_int(seat, "a seat in roles", 0, len(cast) - 1)
    shuffled, rng = rng.shuffled(_remainder(cast, fixed.values(), "roles"))
    rest = iter(shuffled)
    return tuple(fixed[seat] if seat in fixed else next(rest) for seat in range(len(cast))), rng


def deal_seat(players: int, fixed: int | None, what: str, rng: Rng) -> tuple[int, Rng]:
    """Draw the seat that begins, unless the setup's field named ``what`` has fixed it."""
    seat, rng = rng.below(players)
    return seat if fixed is None else checked_int(fixed, what, 0, players - 1), rng


def deal_deck(
    cards: tuple[T, ...], top: tuple[T, ...] | None, what: str, rng: Rng
) -> tuple[T, ...]:
    """Shuffle the cards under a stacked top, which comes from the setup's field named ``what``."""
    if not top:
        return rng.shuffled(cards)[0]
    return top + rng.shuffled(_remainder(cards, top, what))[0]
