"""How a feature vector is laid out: named blocks, each a small array with labelled axes."""

from __future__ import annotations

from array import array
from collections.abc import Hashable, Iterable, Mapping, MutableSequence, Sequence
from math import prod
from typing import Any

import attrs

#: The labels along each axis, in order, by the axis's name.
Axes = Mapping[str, Iterable[Hashable]]
#: A block's name, the names of its axes with spaces between, and what it holds.
Spec = tuple[str, str, str]
#: The features being written. They start as zeros, with one spare place at index -1.
Vector = MutableSequence[float]

YES_NO = (True, False)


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


class Places:
    """Each block's indices by label, as in ``at.votes[voter][target]``."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        #: By a first axis, each of its blocks with a blank row.
        self._rows: dict[str, list[tuple[int, int, array[float]]]] = {}
        for block in blocks:
            setattr(self, block.name, _nested(block.start, block.labels))
            if block.axes:
                blank = array("f", [0.0]) * prod(block.shape[1:])
                self._rows.setdefault(block.axes[0], []).append((block.start, block.stop, blank))


def _nested(start: int, labels: Sequence[Sequence[Hashable]]) -> Any:
    if not labels:
        return start
    first, *rest = labels
    stride = prod(map(len, rest))
    found = {label: _nested(start + n * stride, rest) for n, label in enumerate(first)}
    # On the last axis None leads to the spare place, so that marking nobody needs no `if`.
    return found if rest else {None: -1} | found


def shift(out: Vector, at: Places, axis: str) -> None:
    """Move all blocks that begin with an axis one place along it. Their first row is then blank."""
    for start, stop, blank in at._rows[axis]:
        second = start + len(blank)
        out[second:stop] = out[start : stop - len(blank)]
        out[start:second] = blank


def mark(out: Vector, row: Mapping[Any, int], labels: Iterable[Hashable]) -> None:
    """Set the features of some labels to 1."""
    for label in labels:
        out[row[label]] = 1.0


def counted(number: int) -> float:
    """Return a count that has no useful limit on a scale that has: 0, 1/2, 2/3, 3/4 and so on."""
    return number / (number + 1)


def count(out: Vector, place: int, totals: dict[int, int]) -> None:
    """Add one to a feature's total, and set it on the scale of ``counted``."""
    totals[place] = number = totals.get(place, 0) + 1
    out[place] = number / (number + 1)


def recount(out: Vector, row: Mapping[Any, int], old: Iterable[Any], new: Sequence[Any]) -> None:
    """Replace the counts of the ``old`` labels by those of the ``new``."""
    for label in old:
        out[row[label]] = 0.0
    for label in new:
        out[row[label]] = counted(new.count(label))
