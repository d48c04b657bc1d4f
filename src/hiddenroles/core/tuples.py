"""Immutable collections: a hashable mapping, changed copies of tuples, and tuples of seats."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


class FrozenMap(Mapping[K, V]):
    """A small read-only mapping that can be hashed, as an option must be. Give it the items."""

    __slots__ = ("_items",)

    def __init__(self, items: Iterable[tuple[K, V]]) -> None:
        self._items = tuple(sorted(items))

    def __getitem__(self, key: K) -> V:
        for known, value in self._items:
            if known == key:
                return value
        raise KeyError(key)

    def __iter__(self) -> Iterator[K]:
        return (key for key, _ in self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (self._items,)

    def __repr__(self) -> str:
        return repr(dict(self._items))


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the tuple with one place changed."""
    changed = [*items]
    changed[index] = item
    return tuple(changed)


def plus(items: tuple[T, ...], *added: T) -> tuple[T, ...]:
    """Return a sorted tuple, such as a hand or a set of seats, with more items in it."""
    return tuple(sorted(items + added))  # type: ignore[type-var]


def minus(items: tuple[T, ...], *removed: T) -> tuple[T, ...]:
    """Return the tuple less one copy of each item given."""
    left = [*items]
    for item in removed:
        left.remove(item)
    return tuple(left)


@lru_cache(128)
def clockwise(first: int, players: int) -> tuple[int, ...]:
    """Return every seat, going clockwise from ``first``."""
    return tuple((first + offset) % players for offset in range(players))


def next_living(seat: int, alive: tuple[int, ...]) -> int:
    """Return the first living seat clockwise after ``seat``, which may itself be dead."""
    for other in alive:
        if other > seat:
            return other
    return alive[0]


@lru_cache(4096)
def other_than(seats: tuple[int, ...], *left_out: int | None) -> tuple[int, ...]:
    """Return the seats but for those left out."""
    return tuple([seat for seat in seats if seat not in left_out])
