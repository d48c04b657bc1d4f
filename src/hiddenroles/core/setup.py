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
    """The parts of a deal to fix. To fix more than the roles, derive from ``BaseSetup[Role]``."""

    #: A role for every seat, or ``{seat: role}`` for some. Spare roles count on after the seats.
    roles: tuple[RoleT, ...] | Mapping[int, RoleT] | None = attrs.field(
        default=None, converter=_as_given
    )

    def __attrs_post_init__(self) -> None:
        if self.roles is not None:
            (enum,) = get_args(self.__orig_bases__[0])  # type: ignore[attr-defined]
            object.__setattr__(self, "roles", _fixed_roles(enum, self.roles))


def _fixed_roles(enum: Any, value: RolesLike) -> tuple[Any, ...] | Mapping[int, Any]:
    def role(name: object, what: str) -> Any:
        # A plain BaseSetup knows no enum, and the deal then checks its names against the cast.
        return str(name) if isinstance(enum, TypeVar) else checked_member(enum, name, what)

    if not isinstance(value, Mapping):
        return tuple(
            role(name, f"roles[{n}]") for n, name in enumerate(checked_list(value, "roles"))
        )
    seats = [checked_int(seat, "a seat in roles", 0, MAX_PLAYERS - 1) for seat in value]
    return FrozenMap(zip(seats, [role(name, "a role") for name in value.values()], strict=True))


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
    cast: tuple[E, ...], players: int, fixed: tuple[E, ...] | Mapping[int, E] | None, rng: Rng
) -> tuple[tuple[E, ...], Rng]:
    """Deal the cast: a role for each player, and then the spare ones."""
    if fixed is None:
        return rng.shuffled(cast)
    if isinstance(fixed, tuple):
        if len(fixed) not in (players, len(cast)):
            raise SetupError(
                f"roles has {len(fixed)} roles for {players} players;"
                " give one for every seat, or {seat: role} for some"
            )
        fixed = dict(enumerate(fixed))
    for seat in fixed:
        checked_int(seat, "a seat in roles", 0, len(cast) - 1)
    shuffled, rng = rng.shuffled(_remainder(cast, fixed.values(), "roles"))
    rest = iter(shuffled)
    dealt = (cast[cast.index(fixed[at])] if at in fixed else next(rest) for at in range(len(cast)))
    return tuple(dealt), rng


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
