"""Secret Night: components, options, setups and the rulebook's worked example."""

from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.games import secret_night as sn
from tests.games.helpers import announced, knows, speakers, told
from tests.games.secret_night.helpers import ROLES, ROOMS, cards, hand


@pytest.mark.parametrize(
    ("players", "counts"),
    [(3, [1, 0, 1, 1]), (4, [1, 1, 2, 0]), (5, [1, 1, 2, 1]), (6, [1, 2, 3, 0])],
)
def test_the_roles_follow_the_table_size_and_only_the_chiefs_is_known(players, counts):
    state = sn.SecretNight(players).start(1)
    assert [state.roles.count(role) for role in ("chief", "officer", "thief", "spy")] == counts
    teams = {"chief": "police", "officer": "police", "thief": "thieves", "spy": "spy"}
    for seat, role in enumerate(state.roles):
        assert knows(state, seat) == {state.table.chief: "chief", seat: role}
        assert state.observe(seat).team == teams[role]
    assert speakers(state) == list(range(players))


def test_the_defaults():
    assert sn.SecretNight() == sn.SecretNight(
        4, board=sn.MANOR, deck=sn.DECK, rounds=10, hand_size=2, tea_steps=2, coffee_steps=2
    )


def test_the_deck_is_the_38_cards_that_the_rulebook_itemises():
    assert Counter(sn.DECK) == {
        "money": 5,
        "handcuffs": 4,
        **dict.fromkeys(cards("balaclava camera map flashlight tea"), 3),
        **dict.fromkeys(cards("frisk steal car_key motorcycle_key break_window coffee"), 2),
        **dict.fromkeys(cards("smoke_bomb steak"), 1),
    }


def test_the_chief_sits_at_random_and_the_rooms_always_differ():
    tables = [sn.SecretNight().start(seed).table for seed in range(60)]
    assert {table.chief for table in tables} == {0, 1, 2, 3}
    assert {len(set(table.room_cards)) for table in tables} == {6}
    assert {table.room_cards[0] for table in tables} > {"money", "tea", "map"}


def test_the_deck_is_dealt_to_the_rooms_and_then_in_whole_hands_from_the_chief():
    deck = cards(f"{ROOMS} tea frisk money money steal coffee")
    state = sn.SecretNight(3).start(0, setup=sn.Setup(["spy", "chief", "thief"], deck))
    assert [hand(state, seat) for seat in range(3)] == ["coffee steal", "frisk tea", "money money"]
    assert state.observe(None).hand == ()
    assert announced(state) == [
        sn.RoleRevealed(seat=1, role="chief"),
        sn.GameStarted(chief=1, room_cards=cards(ROOMS)),
        sn.TurnStarted(seat=1, round=1),
    ]
    assert told(state)[0] == [sn.RoleDealt(role="spy"), sn.HandDealt(cards=("coffee", "steal"))]
    table = state.table
    assert (table.round, table.turn, table.score, table.covered) == (1, 1, 0, "pickpocket")
    assert (table.positions, table.dog) == ((None, "blue", None), "blue")
    assert (table.room_cards, table.draw_size, table.discards) == (cards(ROOMS), 26, ())
    assert (table.saved_steps, table.broken_windows) == ((0, 0, 0), ())


def test_a_short_stack_fixes_the_first_rooms_only():
    setup = sn.Setup(deck=["money", "tea"])
    for seed in range(10):
        rooms = sn.SecretNight().start(seed, setup=setup).table.room_cards
        assert (rooms[:2], len(set(rooms))) == (("money", "tea"), 6)


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 1, "hand_size": 0, "tea_steps": 0, "coffee_steps": 0},
        {"players": 3, "rounds": 100, "tea_steps": 20, "coffee_steps": 20},
        {"players": 6, "rounds": 50},
        {"hand_size": 8},
        {"hand_size": 20, "deck": cards(ROOMS) + ("camera",) * 194},
    ],
    ids=lambda options: "-".join(options),
)
def test_options_at_their_bounds_are_dealt(options):
    game = sn.SecretNight(**options)
    assert game.start(0).table.draw_size == len(game.deck) - 6 - game.players * game.hand_size


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ({"players": 2}, "players"),
        ({"players": 7}, "players"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 101}, "rounds"),
        ({"players": 6, "rounds": 51}, "rounds may be 50 at most"),
        ({"hand_size": -1}, "hand_size"),
        ({"hand_size": 21}, "hand_size"),
        ({"hand_size": 9}, "38 cards.* need 42"),
        ({"tea_steps": -1}, "tea_steps"),
        ({"tea_steps": 21}, "tea_steps"),
        ({"coffee_steps": -1}, "coffee_steps"),
        ({"coffee_steps": 21}, "coffee_steps"),
        ({"deck": ["money"] * 38}, "too few for 6"),
        ({"deck": ["gold"]}, "gold"),
        ({"deck": sn.DECK * 6}, "200 items at most"),
        ({"board": None}, "board"),
    ],
)
def test_a_bad_option_is_refused_with_its_fault(options, fault):
    with pytest.raises(hr.SetupError, match=fault):
        sn.SecretNight(**options)


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ({"roles": {0: "spy"}}, "1 of spy, but this game has 0"),
        ({"deck": cards("money money")}, "must all differ"),
        ({"deck": cards("money map tea coffee steal money")}, "must all differ"),
        ({"deck": cards(f"{ROOMS} steak")}, "2 of steak"),
    ],
)
def test_a_bad_setup_is_refused_with_its_fault(setup, fault):
    with pytest.raises(hr.SetupError, match=fault):
        sn.SecretNight().start(0, setup=sn.Setup(**setup))


END = sn.EndTurn()
# Each turn: the seat, its moves, and then its place, saved steps and hand, and the score.
EXAMPLE = [
    (
        0,
        [sn.Walk("hall"), sn.Draw(), sn.MoveDog("fountain"), END],
        "hall",
        0,
        "frisk smoke_bomb tea",
        0,
    ),
    (
        1,
        [sn.Enter("red"), sn.Walk("room_d"), sn.Search(), sn.Leave("coffee"), END],
        "room_d",
        0,
        "balaclava steal",
        0,
    ),
    (
        2,
        [sn.Enter("red"), sn.Walk("orchard"), sn.Drink("tea"), sn.Walk("boat"), sn.Escape()],
        None,
        0,
        "",
        -2,
    ),
    (
        3,
        [sn.Enter("blue"), sn.Walk("hall"), sn.Draw(), sn.Whisper(0, "Hello."), END],
        "hall",
        0,
        "balaclava break_window map",
        -2,
    ),
    (
        4,
        [sn.Enter("blue"), sn.Walk("room_f"), sn.Search(), sn.Leave("steak"), END],
        "room_f",
        1,
        "camera flashlight",
        -2,
    ),
    (
        0,
        [sn.Walk("room_e"), sn.Search(), sn.Leave("smoke_bomb"), sn.MoveDog("motorcycle"), END],
        "room_e",
        0,
        "frisk handcuffs tea",
        -2,
    ),
    (1, [sn.Walk("pantry"), sn.Draw(), END], "pantry", 1, "balaclava motorcycle_key steal", -2),
    (2, [sn.Walk("gallery"), sn.Draw(), END], "gallery", 0, "money", -2),
    (
        3,
        [sn.Walk("gallery"), sn.Draw(), sn.Pickpocket(2), END],
        "gallery",
        0,
        "balaclava break_window coffee map money",
        -2,
    ),
    (
        4,
        [
            sn.Walk("gallery"),
            sn.Draw(),
            sn.OfferTrade(3, "handcuffs"),
            sn.Counter("map"),
            sn.Accept(),
            sn.ShowSet("police"),
            END,
        ],
        "gallery",
        0,
        "",
        -1,
    ),
]


def test_the_rulebooks_worked_example_move_by_move():
    hands = "smoke_bomb frisk coffee steal money tea map break_window flashlight camera"
    deck = cards(f"{ROOMS} {hands} tea balaclava motorcycle_key money coffee handcuffs")
    state = sn.SecretNight(5).start(0, setup=sn.Setup(ROLES, deck))
    for turn, (seat, moves, *after) in enumerate(EXAMPLE):
        assert (state.table.round, state.table.turn) == (1 + turn // 5, seat)
        for move in moves:
            state = state.apply(3 if isinstance(move, sn.Counter) else seat, move)
        table = state.table
        assert [
            table.positions[seat],
            table.saved_steps[seat],
            hand(state, seat),
            table.score,
        ] == after
    assert (table.round, table.dog, table.covered) == (3, "motorcycle", "trade")
    assert table.room_cards == ("money", "map", "car_key", None, None, None)
    assert table.discards == cards("camera flashlight map money tea")
    assert hand(state, 3) == "balaclava break_window coffee handcuffs money"
    assert knows(state, None) == {0: "chief", 2: "thief"}
