"""How a feature vector is laid out: named blocks, each a small array with labelled axes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from math import prod
from typing import Any, Protocol

import attrs

#: The labels along each axis, in order, by the axis's name.
Axes = Mapping[str, Iterable[Hashable]]
#: A block's name, the names of its axes with spaces between, and what it holds.
Spec = tuple[str, str, str]

YES_NO = (True, False)


class Vector(Protocol):
    """The features being written. They start as zeros, with one spare place at index -1."""

    def __setitem__(self, index: int, value: float, /) -> None: ...


@attrs.frozen(kw_only=True)
class Block:
    """A run of features that belong together. Reshaped in row-major order, it is an array."""

    #: Its name, which is unique in a layout.
    name: str
    #: The index of its first feature.
    start: int
    #: One past the index of its last feature.
    stop: int
    #: The name of each axis; ``()`` for a single number.
    axes: tuple[str, ...]
    #: For each axis, what the places along it stand for: seats, roles, cards and so on.
    labels: tuple[tuple[Any, ...], ...]
    #: What the numbers say.
    meaning: str

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return tuple(map(len, self.labels))


def laid_out(specs: Iterable[Spec], axes: Axes) -> tuple[Block, ...]:
    """Return the blocks, one straight after another."""
    blocks: list[Block] = []
    stop = 0
    for name, axis_names, meaning in specs:
        names = tuple(axis_names.split())
        labels = tuple(tuple(axes[axis]) for axis in names)
        start, stop = stop, stop + prod(map(len, labels))
        blocks.append(
            Block(name=name, start=start, stop=stop, axes=names, labels=labels, meaning=meaning)
        )
    return tuple(blocks)


def places(start: int, labels: Sequence[Sequence[Hashable]]) -> Any:
    """Return a block's indices as nested dicts, by label.

    On the last axis ``None`` leads to the spare place, so that marking nobody needs no ``if``.
    """
    if not labels:
        return start
    first, *rest = labels
    stride = prod(map(len, rest))
    found = {label: places(start + n * stride, rest) for n, label in enumerate(first)}
    return found if rest else {None: -1} | found


def mark(out: Vector, row: Mapping[Any, int], labels: Iterable[Hashable]) -> None:
    """Set the features of some labels to 1."""
    for label in labels:
        out[row[label]] = 1.0


def counted(number: int) -> float:
    """Return a count that has no useful limit on a scale that has: 0, 1/2, 2/3, 3/4 and so on."""
    return number / (number + 1)


def count(out: Vector, found: Iterable[int]) -> None:
    """Set features to how often their indices were found, on the scale of ``counted``."""
    count_on(out, found, None)


def count_on(out: Vector, found: Iterable[int], so_far: dict[int, int] | None) -> dict[int, int]:
    """Do as ``count`` does, going on from the totals that the last call returned."""
    totals = so_far or {}
    for place in found:
        totals[place] = number = totals.get(place, 0) + 1
        out[place] = counted(number)
    return totals
