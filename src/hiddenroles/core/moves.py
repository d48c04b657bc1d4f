"""Moves: their base class, the sharing of equal ones, and converters for their fields."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from enum import StrEnum
from functools import lru_cache
from itertools import islice
from typing import Any, Self, SupportsIndex, TypeVar

import attrs

from hiddenroles.core.checks import MAX_ITEMS, builtin, member_or
from hiddenroles.core.errors import IllegalMoveError, short_repr
from hiddenroles.core.fields import Owned

E = TypeVar("E", bound=StrEnum)


class BaseMove(Owned):
    """The base of every move. Decorate a subclass with ``@attrs.frozen``.

    A field ``text: str = ""`` holds the player's own words: ``legal_moves`` lists the move with
    none, and any are legal.
    """

    __slots__ = ()

    def _listed(self) -> Self:
        """Return the form in which ``legal_moves`` lists this move."""
        move: Any = self
        return attrs.evolve(move, text="") if getattr(move, "text", "") else self


@lru_cache(4096)
def shared(move: Callable[..., BaseMove], *fields: Hashable) -> Any:
    """Return the move of a class with these fields. It is built once, which makes play quicker."""
    return move(*fields)


@lru_cache(4096)
def each(move: Callable[..., BaseMove], values: tuple[Hashable, ...]) -> tuple[Any, ...]:
    """Return a :func:`shared` move of one field for each distinct value, in order."""
    return tuple([shared(move, value) for value in dict.fromkeys(values)])


def _malformed(message: str) -> IllegalMoveError:
    """Return the error for a move that cannot even be constructed."""
    return IllegalMoveError(message, "not_legal")


def as_int(value: SupportsIndex) -> int:
    """Convert a seat or a count. Whether it is in range is for ``apply`` to say."""
    number = value if type(value) is int else builtin(value)
    if type(number) is not int:
        raise _malformed(f"a seat or count in a move must be an int, not {short_repr(value)}")
    return number


def as_seats(value: Iterable[SupportsIndex]) -> tuple[int, ...]:
    """Convert seats in any order to an ascending tuple."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(builtin(value), Iterable):
        raise _malformed(f"a team must be an iterable of seats, not {short_repr(value)}")
    return tuple(sorted(map(as_int, islice(value, MAX_ITEMS))))


def as_bool(value: bool) -> bool:
    """Convert a yes or no. Mere truthiness is refused, since ``"no"`` is true."""
    flag = builtin(value)
    if type(flag) is not bool:
        raise _malformed(f"a yes or no in a move must be True or False, not {short_repr(value)}")
    return flag


def as_member(enum: type[E], value: object) -> E:
    """Convert a member of an enum, or its plain string."""
    return member_or(enum, value, _malformed, f"a {enum.__name__.lower()}")
