"""Immutable collections: a hashable mapping, and changed copies of tuples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


class FrozenMap(Mapping[K, V]):
    """A small read-only mapping that can be hashed."""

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
