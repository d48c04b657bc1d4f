"""How a feature vector is laid out: named blocks, each a small array with labelled axes."""

from collections.abc import Callable, Hashable, Iterable, Mapping, MutableSequence, Sequence
from math import prod
from typing import Any

import attrs

#: The labels along each axis, in order, by the axis's name.
Axes = Mapping[str, Iterable[Hashable]]
#: A block's name, the names of its axes with spaces between, and what it holds.
Spec = tuple[str, str, str]
#: The features being written. They start as zeros, with one spare place at index -1.
Vector = MutableSequence[float]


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
    """Return a block's indices by label, as in ``votes[voter][target]``."""
    if not labels:
        return start
    first, *rest = labels
    stride = prod(map(len, rest))
    found = {label: places(start + n * stride, rest) for n, label in enumerate(first)}
    # On the last axis None leads to the spare place, so that marking nobody needs no `if`.
    return found if rest else found | {None: -1}


class Memo(dict[Any, Any]):
    """A dict that fills itself from a function of the key."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function

    def __missing__(self, key: Any) -> Any:
        self[key] = value = self._function(key)
        return value
