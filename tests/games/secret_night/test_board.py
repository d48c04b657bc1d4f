"""Secret Night: the stand-in board, and entering another."""

import json
import pickle

import pytest

import hiddenroles as hr
from hiddenroles.games import secret_night as sn
from tests.games.helpers import play
from tests.games.secret_night.helpers import reach
from tests.helpers import finished


def space(name, kind="path", outdoors=True, **changes):
    return {"name": name, "kind": kind, "outdoors": outdoors, "x": 0, "y": 0, **changes}


SPACES = [
    space("blue", "entrance"),
    space("red", "entrance"),
    space("vault", "room", False),
    space("attic", "room", False),
]
PATHS = [["blue", "red"], ["red", "vault"], ["vault", "attic"]]


def board(**changes):
    return {"spaces": SPACES, "paths": PATHS, "windows": [["attic", "blue"]], **changes}


def with_space(*args, **changes):
    return board(spaces=[*SPACES, space(*args, **changes)])


def test_the_manor_has_six_rooms_three_vehicles_and_five_windows():
    assert sn.MANOR.rooms == tuple(f"room_{letter}" for letter in "abcdef")
    assert (len(sn.MANOR.spaces), len(sn.MANOR.paths), len(sn.MANOR.windows)) == (34, 36, 5)
    vehicles = [at.name for at in sn.MANOR.spaces if at.kind in ("boat", "car", "motorcycle")]
    assert vehicles == ["boat", "motorcycle", "car"]
    assert sn.Board.from_data(hr.to_data(sn.MANOR)) == sn.MANOR


def test_another_board_is_played_on_and_its_rooms_count_in_the_order_listed():
    game = sn.SecretNight(board=sn.Board.from_data(board()))
    state = game.start(0, setup=sn.Setup(deck=["tea", "money"]))
    assert (game.board.rooms, state.table.room_cards) == (("vault", "attic"), ("tea", "money"))
    assert reach(state) == {"blue", "red", "vault"}
    assert play(state, sn.Walk("vault"), sn.Search()).table.room_cards == (None, "money")
    last = finished(game, 0)
    assert hr.loads(hr.dumps(last)) == last


def test_a_board_needs_neither_rooms_nor_windows():
    game = sn.SecretNight(board={"spaces": SPACES[:2], "paths": PATHS[:1]})
    assert finished(game, 0).table.room_cards == ()


def test_a_board_is_the_same_however_it_is_saved():
    text = json.dumps(board(), indent=2)
    forms = [
        text,
        text.encode(),
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        text.replace(": 0", ": 0.0"),
        board(windows=[["blue", "attic"], ["attic", "blue"]]),
    ]
    assert {sn.Board.from_data(form) for form in forms} == {sn.Board.from_data(board())}


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (board(paths=[*PATHS, ["red", "moat"]]), r"paths\[3\] names the unknown space 'moat'"),
        (board(windows=[["moat", "red"]]), r"windows\[0\] names the unknown space 'moat'"),
        (with_space("vault"), "duplicate name 'vault'"),
        (board(paths=PATHS[:2]), "unreachable.*room 'attic'"),
        (board(spaces=SPACES[1:], paths=PATHS[1:], windows=[]), "no entrance named 'blue'"),
        (board(spaces=[SPACES[0], space("red"), *SPACES[2:]]), "no entrance named 'red'"),
        (with_space("green", "entrance"), "'green' is an entrance"),
        (board(spaces=[space("blue", "entrance", False), *SPACES[1:]]), "'blue' must be outdoors"),
        (board(windows=[["vault", "attic"]]), "'vault' and 'attic' must join an indoor"),
        (board(windows=[["red", "blue"]]), "must join an indoor space to an outdoor"),
        (board(paths=[*PATHS, ["red", "red"]]), "joins 'red' to itself"),
        (board(paths=[["blue", "red", "vault"]]), r"paths\[0\] must be a list of two"),
        (board(paths=PATHS * 334), "1,000 items at most"),
        (board(spaces=SPACES * 51), "200 items at most"),
        (board(doors=[]), "unknown key 'doors'"),
        ({"spaces": SPACES}, "lacks the key 'paths'"),
        (board(spaces=["blue"]), r"spaces\[0\] must be an object"),
        (with_space("moat", "water"), "kind of .*'moat'.* not 'water'"),
        (with_space("moat", outdoors="yes"), "outdoors of .*'moat'.* True or False"),
        (with_space("moat", x="1"), "x of .*'moat'.* must be a number"),
        (with_space("moat", y=float("nan")), "y of .*'moat'.* must be a number"),
        (with_space("moat", x=100_001), "x of .*'moat'.* must be a number"),
        (with_space(""), "1 to 40 printable"),
        (with_space("m" * 41), "1 to 40 printable"),
        (with_space("mo\nat"), "1 to 40 printable"),
        (with_space("moat "), "stray space"),
        ('{"spaces": [', "line 1"),
        ([], "must be an object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_faulty_board_is_refused_with_its_fault(data, fault):
    with pytest.raises(hr.SetupError, match=f"^board: .*{fault}"):
        sn.Board.from_data(data)


def test_a_game_on_another_board_plays_on_after_pickling():
    state = sn.SecretNight(board=board()).start(0)
    assert play(pickle.loads(pickle.dumps(state)), sn.Walk("vault")) == play(
        state, sn.Walk("vault")
    )
