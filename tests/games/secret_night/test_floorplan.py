"""Any user's Secret Night board can be drawn."""

import math
import random
import re
import xml.etree.ElementTree as ET
from itertools import pairwise

import pytest

import hiddenroles as hr
from hiddenroles import svg
from hiddenroles.games.secret_night import MANOR, Board, BreakWindow, Setup, Walk
from hiddenroles.games.secret_night.floorplan import plan_of


def moved(to):
    data = hr.to_data(MANOR)
    for space in data["spaces"]:
        space["x"], space["y"] = to(space["x"], space["y"])
    return Board.from_data(data)


def chain(points, extra=(), name="<the far & away place {}>"):
    names = ["blue", "red", *map(name.format, range(2, len(points)))]
    spaces = [
        {"name": name, "kind": "entrance" if n < 2 else "card", "outdoors": True, "x": x, "y": y}
        for n, (name, (x, y)) in enumerate(zip(names, points, strict=True))
    ]
    paths = [*pairwise(names), *((names[a], names[b]) for a, b in extra)]
    return Board.from_data({"spaces": spaces, "paths": paths})


RNG = random.Random(0)
BOARDS = {
    "manor": MANOR,
    "one point": moved(lambda x, y: (3, 3)),
    "one column": moved(lambda x, y: (0, x + 9 * y)),
    "an outlier": moved(lambda x, y: (x, y) if x else (-100_000, 100_000)),
    "uneven scales": moved(lambda x, y: (x / 1000, y * 1000)),
    "next to nothing": moved(lambda x, y: (x * 5e-324, y * 5e-324)),
    "two spaces": chain([(0, 0), (0, 0)]),
    "scattered": chain([(RNG.uniform(-1, 1), RNG.uniform(-1, 1)) for _ in range(200)]),
}


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_every_space_is_drawn_whole_and_clear_of_the_others(board):
    plan = plan_of(board)
    assert len(set(plan.cells.values())) == len(board.spaces)
    assert all(0 <= x < plan.columns and 0 <= y < plan.rows for x, y in plan.cells.values())
    assert plan.columns * plan.rows <= 8 * len(board.spaces)
    root = ET.fromstring(svg.render(hr.make("secret_night", board=board).start(1).observe(0)))
    tiles = root.findall(".//*[@data-kind]")
    assert [tile.get("data-kind") for tile in tiles] == [space.kind for space in board.spaces]
    lefts = [float(re.search(r"\((\S+)", tile.get("transform"))[1]) for tile in tiles]
    assert min(lefts) >= 0
    assert max(lefts) + 100 < float(root.get("width"))


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (0.001, 0.5), (9000, -50_000)])
def test_scale_and_origin_do_not_change_the_plan(scale, shift):
    plan = plan_of(moved(lambda x, y: (x * scale + shift, y * scale + shift)))
    assert plan.cells == {space.name: (space.x, space.y) for space in MANOR.spaces}


def test_without_coordinates_joined_spaces_still_lie_close():
    cells = plan_of(BOARDS["one point"]).cells
    assert sum(math.dist(cells[a], cells[b]) for a, b in MANOR.paths) < 2 * len(MANOR.paths)


def test_a_path_bends_round_a_space_that_it_does_not_touch():
    plan = plan_of(chain([(0, 0), (1, 0), (2, 0)], extra=[(0, 2)], name="p{}"))
    assert plan.middles["blue", "red"] == (0.5, 0)
    assert math.dist(plan.middles["blue", "p2"], plan.cells["red"]) >= 0.5


def test_a_broken_window_changes_its_shape_and_not_only_its_colour():
    rooms = ["money", "map", "car_key", "balaclava", "handcuffs", "steak"]
    data = hr.to_data(MANOR)
    data["windows"].append(["room_f", "drive"])
    setup = Setup({0: "chief"}, [*rooms, "break_window"])
    whole = hr.make("secret_night", board=data).start(1, setup=setup).apply(0, Walk("drive"))
    broken = whole.apply(0, BreakWindow("room_f"))
    panes = [svg.render(state.observe(None)).count("M4 3h16v18H4zM12") for state in (whole, broken)]
    assert panes == [7, 6]  # Six windows, and the one in the key.
