"""Turning the table, so that seats count from the viewer."""

from __future__ import annotations

from typing import Any

import attrs

from hiddenroles.core.model import BaseMove
from hiddenroles.core.seats import clockwise
from hiddenroles.data.shapes import Array, Record, SeatNumber, Shape, record_of, required
from hiddenroles.encoding.blocks import Axes


def turned(label: Any, origin: int, players: int) -> Any:
    """Return a move with each of its seats ``origin`` places on. Any other label stays."""
    if not isinstance(label, BaseMove):
        return label
    return _turned(label, record_of(type(label)), clockwise(origin, players))


def turned_axes(axes: Axes, origin: int, players: int) -> Axes:
    """Return axes on which the seat ``origin`` has the places of seat 0, and so on clockwise."""
    moved = {name: [turned(label, origin, players) for label in axes[name]] for name in axes}
    return moved | {"seat": [(seat + origin) % players for seat in moved["seat"]]}


def _turned(value: Any, shape: Shape, seats: tuple[int, ...]) -> Any:
    shape = required(shape)
    if value is None:
        return None
    if isinstance(shape, SeatNumber):
        return seats[value]
    if isinstance(shape, Record):
        fields = shape.fields.items()
        return attrs.evolve(value, **{n: _turned(getattr(value, n), s, seats) for n, s in fields})
    if isinstance(shape, Array):
        items = [_turned(item, shape.item, seats) for item in value]
        if shape.per_seat:
            items = [items[seats.index(seat)] for seat in range(len(seats))]
        return tuple(sorted(items) if shape.ascending else items)
    return value
