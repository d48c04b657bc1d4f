"""Grün Rot Schwarz: components, options and setups."""

from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.games import gruen_rot_schwarz as grs
from tests.games.gruen_rot_schwarz.helpers import ROLES, evening, start
from tests.games.helpers import announced, knows, told

GREEN = grs.ActionCard("green", 0)


def test_there_are_always_eight_roles_dealt_at_random():
    deals = [grs.GruenRotSchwarz().start(seed).roles for seed in range(60)]
    assert all(sorted(roles) == sorted(ROLES) for roles in deals)
    assert {roles.index("activist") for roles in deals} == set(range(8))


def test_each_role_starts_on_its_team():
    teams = [start().observe(seat).team for seat in range(8)]
    assert teams == ["aliens"] * 2 + ["humanity"] * 4 + ["activists"] * 2


def test_a_game_opens_on_day_one_and_nobody_knows_a_teammate():
    state = start()
    table = state.table
    assert (table.phase, table.day, table.alive) == ("discussion", 1, tuple(range(8)))
    assert (table.tokens, table.total, table.roller, table.card) == ((), 0, None, None)
    assert (table.draw_size, announced(state)) == (40, [grs.DayStarted(day=1)])
    assert told(state) == {seat: [grs.RoleDealt(role=role)] for seat, role in enumerate(ROLES)}
    assert all(knows(state, seat) == {seat: role} for seat, role in enumerate(ROLES))


def test_the_stand_in_dice_and_cards_are_the_defaults():
    game = grs.GruenRotSchwarz()
    assert (game.players, game.limit, game.dice, game.cards) == (8, 40, grs.DICE, grs.CARDS)
    assert len(grs.CARDS) == 40
    copies = Counter(grs.CARDS)
    for colour, sides, counts in [
        ("green", 8, [1, 2, 4, 3, 2, 1]),
        ("red", 12, [1, 2, 5, 3, 2, 1]),
        ("black", 20, [1, 2, 4, 3, 2, 1]),
    ]:
        assert grs.DICE[colour] == tuple(range(1, sides + 1))
        assert [copies[grs.ActionCard(colour, modifier)] for modifier in range(-2, 4)] == counts


def test_the_dice_and_cards_can_be_replaced():
    state = evening(start(dice={"red": [33]}, cards=[{"colour": "red", "modifier": 9}]))
    assert (state.table.card, state.observe(2).roll) == (grs.ActionCard("red", 9), 33)


@pytest.mark.parametrize(
    "options",
    [{"limit": 1}, {"limit": 1000}, {"cards": [GREEN] * 200, "dice": {"green": [0, 100] * 50}}],
    ids=["lowest", "highest", "largest"],
)
def test_options_at_their_bounds_are_playable(options):
    assert evening(start(**options)).table.phase == "evening"


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"players": 5}, "players must be an int from 6 to 10"),
        ({"players": 11}, "players must be an int from 6 to 10"),
        ({"limit": 0}, "limit"),
        ({"limit": 1001}, "limit"),
        ({"limit": 40.0}, "limit"),
        ({"dice": [1, 2]}, "mapping"),
        ({"dice": {"blue": [1]}}, "blue"),
        ({"dice": {"green": []}}, "at least one face"),
        ({"dice": {"green": [-1]}}, "face of the green die"),
        ({"dice": {"green": [101]}}, "face of the green die"),
        ({"dice": {"green": [1] * 101}}, "100 items at most"),
        ({"dice": {"green": [1], "red": [1]}}, "no black die"),
        ({"cards": []}, "at least one"),
        ({"cards": [GREEN] * 201}, "200 items at most"),
        ({"cards": [("green", 1)]}, r"cards\[0\]"),
        ({"cards": [{"colour": "green"}]}, r"cards\[0\]"),
        ({"cards": [{"colour": "green", "modifier": 101}]}, "modifier"),
    ],
)
def test_a_bad_option_is_refused_with_its_fault(options, fault):
    with pytest.raises(hr.SetupError, match=fault):
        grs.GruenRotSchwarz(**options)


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ({"roles": {0: "activist", 1: "activist"}}, "2 of activist"),
        ({"roller": 8}, "roller"),
        ({"cards": [GREEN] * 5}, "but this game has 4"),
        ({"rolls": [1]}, "needs cards"),
        ({"cards": [GREEN], "rolls": [1, 1]}, "needs cards"),
        ({"cards": [GREEN], "rolls": [9]}, "9 for the green die"),
        ({"cards": [GREEN], "rolls": ["1"]}, "a roll"),
    ],
)
def test_a_bad_setup_is_refused_with_its_fault(setup, fault):
    with pytest.raises(hr.SetupError, match=fault):
        grs.GruenRotSchwarz().start(0, setup=grs.Setup(**setup))
