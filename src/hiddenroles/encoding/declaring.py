"""How a game states its blocks of features."""

from collections.abc import Callable, Collection
from inspect import signature
from typing import Any, NamedTuple

import attrs


class Term(NamedTuple):
    """One part of a fill: a field, or a function of some fields."""

    reads: tuple[str, ...]
    function: Callable[..., Any] | None = None


@attrs.frozen(eq=False)
class Declared:
    """A block as it was added, or a value that is kept, which has no ``meaning``."""

    name: str
    #: By class of event, or under ``None`` for the present.
    fills: dict[Any, list[Term]]
    axes: str = ""
    meaning: str | None = None
    over: float | None = None
    counts: bool = False
    first: Any = None


def _terms(fill: tuple[Any, ...]) -> list[Term]:
    terms = []
    for part in fill:
        if isinstance(part, str):
            terms += [Term((name,)) for name in part.split()]
        else:
            terms += [Term(tuple(signature(part).parameters), part) if callable(part) else part]
    return terms


class Features:
    """The blocks of a game's features, which :meth:`Encoding.declare` adds one after another.

    A block's *fill* is made of names of fields, and of functions whose parameters are such names.
    All but the last give the labels on the block's first axes. The last gives what is there:

    - ``None``, for nothing;
    - a number, where no axis is left;
    - a label or a tuple of labels, which each get 1, where one axis is left;
    - a tuple along the next axis, where more are left, or ``{label: value}`` for a part of it.

    A ``PerSeat`` field of numbers or flags runs along the last axis too. The last function may
    also yield several such values.
    """

    def __init__(self) -> None:
        self._declared: list[Declared] = []
        self._shifts: dict[Any, str] = {}
        self._memory: Callable[[int | None], Any] | None = None
        self._remembered: tuple[Any, ...] = ()

    def add(
        self,
        name: str,
        axes: str,
        meaning: str,
        *fill: Any,
        over: float | None = None,
        count: bool = False,
    ) -> None:
        """Add a block. Unless :meth:`on` follows, it shows the present.

        :param axes: their names, with spaces between.
        :param fill: reads fields of the view, else of the table, else of the :meth:`memory`. By
            default it is the field with the block's name.
        :param over: add up each feature's numbers, and divide the sum by this.
        :param count: add them up, and give the sum *n* as *n* / (*n* + 1).
        """
        fills = {None: _terms(fill or (name,))}
        self._declared.append(Declared(name, fills, axes, meaning, over, count))

    def keep(self, name: str, first: Any) -> None:
        """Keep a value that is no feature, such as the round, for :meth:`on` to set and to read.

        Where a block's first axes are named like such values, its fills leave their labels out.
        """
        self._declared.append(Declared(name, {}, first=first))

    def on(self, event: Any, *fill: Any) -> None:
        """At each event of a class, fill what was last added or kept. What it sets stays.

        The fill reads the event's fields, else a value that is kept, or ``viewer``, the seat. The
        fills of one event run in the order in which they are declared.
        """
        fills = self._declared[-1].fills
        fills.pop(None, None)
        fills[event] = _terms(fill)

    def shift(self, event: Any, axis: str) -> None:
        """Before each such public event, move the blocks that begin with an axis along it."""
        self._shifts[event] = axis

    def memory(self, make: Callable[[int | None], Any], events: Collection[Any]) -> None:
        """Keep ``make(seat)`` for each viewer, whose attributes fills can read.

        Its ``follow(news)`` is given the viewer's new events of these classes, in whole steps.
        """
        self._memory, self._remembered = make, tuple(events)

    def _specs(self) -> list[tuple[str, str, str]]:
        return [(d.name, d.axes, d.meaning) for d in self._declared if d.meaning is not None]
