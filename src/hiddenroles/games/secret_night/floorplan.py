"""Where the spaces of any Secret Night board go, so that none covers another.

A board's coordinates may have any scale, crowd together or coincide. So they only give each space
a target on a grid, and it gets the nearest free cell. If too many of them coincide,
the targets are worked out from the links instead.
"""

import math
import random
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product
from statistics import median
from typing import NamedTuple

from .board import BLUE, Board
from .routes import neighbours, routes

Point = tuple[float, float]

#: This many columns fit the usual table. A board that needs more makes the picture wider.
_COLUMNS = 9
#: How near, in cells, a link may come to a space that it does not touch.
_CLEARANCE = 0.48


class Plan(NamedTuple):
    """A board on a grid, whose unit is one cell."""

    columns: int
    rows: int
    cells: Mapping[str, Point]
    #: For each path and window, the point that it passes halfway.
    middles: Mapping[tuple[str, str], Point]


@lru_cache(16)
def plan_of(board: Board) -> Plan:
    """Return a board's plan."""
    given = {space.name: (space.x, space.y) for space in board.spaces}
    mostly_distinct = 2 * len(set(given.values())) > len(given)
    targets = _grid_targets(given if mostly_distinct else _spring_layout(board))
    near = neighbours(targets, board.paths)
    placed: dict[str, Point] = {}
    # Outwards along the paths, so that spaces with the same target land beside their neighbours.
    for name in routes(BLUE, near):
        beside = [placed[other] for other in near[name] if other in placed]
        placed[name] = _free_cell(targets[name], beside, set(placed.values()))
    left, top = (min(axis) for axis in zip(*placed.values(), strict=True))
    cells = {name: (x - left, y - top) for name, (x, y) in placed.items()}
    right, bottom = (max(axis) for axis in zip(*cells.values(), strict=True))
    taken = set(cells.values())
    middles = {(a, b): _middle(cells[a], cells[b], taken) for a, b in board.paths + board.windows}
    return Plan(int(right) + 1, int(bottom) + 1, cells, middles)


def _spring_layout(board: Board) -> dict[str, Point]:
    """Return coordinates in which spaces are about as far apart as the steps between them."""
    near = neighbours((space.name for space in board.spaces), board.paths + board.windows)
    ways = {name: routes(name, near) for name in near}
    springs = [(one, other, len(ways[one][other])) for one, other in combinations(near, 2)]
    rng = random.Random(0)
    at = {name: complex(rng.random(), rng.random()) for name in near}
    stiffness = float(max(steps for _, _, steps in springs) ** 2)
    while stiffness > 0.1:
        rng.shuffle(springs)
        for one, other, steps in springs:
            gap = at[one] - at[other] or 0.01
            pull = min(1, stiffness / steps**2) * (1 - steps / abs(gap)) * gap / 2
            at[one] -= pull
            at[other] += pull
        stiffness *= 0.7
    return {name: (point.real, point.imag) for name, point in at.items()}


def _grid_targets(spaces: Mapping[str, Point]) -> dict[str, Point]:
    """Return each space's place on the smallest grid that keeps most of them apart."""
    points = set(spaces.values())
    unit = median(min(math.dist(p, q) for q in points if q != p) for p in points)
    axes = [_steps(values, unit) for values in zip(*spaces.values(), strict=True)]
    side = math.sqrt(len(spaces))
    most = max(_COLUMNS, round(1.8 * side))
    while True:
        xs, ys = (_stretched(steps, math.ceil(side) + 1, most) for steps in axes)
        apart = len({(round(x), round(y)) for x, y in zip(xs, ys, strict=True)})
        if apart >= 0.8 * len(points) or most >= len(points):
            return {name: (x, y) for name, x, y in zip(spaces, xs, ys, strict=True)}
        most *= 2


def _stretched(steps: list[float], least: int, most: int) -> list[float]:
    """Return an axis scaled to whole cells. The other axis may have had a far coarser scale."""
    span = max(steps)
    cells = min(most, max(round(span) + 1, min(len(set(steps)), least)))
    return [step / span * (cells - 1) if span else 0 for step in steps]


def _free_cell(target: Point, beside: Sequence[Point], taken: set[Point]) -> Point:
    """Return the target cell or, if that is taken, a close one near the space's neighbours."""
    x, y = round(target[0]), round(target[1])
    reach = 0
    free = [] if (x, y) in taken else [(x, y)]
    while not free:
        reach += 1
        square = product(range(x - reach, x + reach + 1), range(y - reach, y + reach + 1))
        free = [cell for cell in square if cell not in taken]
    return min(free, key=lambda cell: sum(math.dist(cell, p) for p in (target, *beside)))


def _steps(values: Sequence[float], unit: float) -> list[float]:
    """Return one axis in units from 0, with long empty stretches shortened."""
    ordered = sorted(set(values))
    at = {ordered[0]: 0.0}
    for low, high in pairwise(ordered):
        at[high] = at[low] + min((high - low) / unit, 3)
    return [at[value] for value in values]


def _middle(start: Point, end: Point, taken: set[Point]) -> Point:
    """Return a link's midpoint, pushed aside if the link would seem to touch another space."""
    length = math.dist(start, end)
    along = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    # The other spaces beside the link: how far along it, from 0 to 1, and how far to its side.
    others = []
    for x, y in taken - {start, end}:
        dx, dy = x - start[0], y - start[1]
        share, side = (dx * along[0] + dy * along[1]) / length, dy * along[0] - dx * along[1]
        if 0 < share < 1 and abs(side) < 2:
            others.append((4 * share * (1 - share), side))

    def collisions(bend: float) -> int:
        return sum(abs(side - bend * bulge) < _CLEARANCE for bulge, side in others)

    bend = min((0, 0.5, -0.5, 0.7, -0.7), key=collisions)
    return (start[0] + end[0]) / 2 - along[1] * bend, (start[1] + end[1]) / 2 + along[0] * bend
