"""Secret Night: entering, walking, saved steps, cups, the dog and windows."""

import pytest

from hiddenroles.games import secret_night as sn
from tests.games.helpers import announced, choices, default, play, refusal
from tests.games.secret_night.helpers import (
    CHIEF,
    OFFICER,
    THIEF,
    end_turn,
    hand,
    reach,
    scene,
    start,
    stay,
    turn_of,
)


def left(state):
    table = state.table
    return table.steps_left, table.walk_owed, table.space_action_left, table.pawn_action_left


def test_the_others_first_enter_on_blue_or_red_at_no_cost_and_despite_the_dog():
    state = end_turn(start({THIEF: "steal"}))
    assert (state.to_act, choices(state)) == ((THIEF,), {sn.Enter("blue"), sn.Enter("red")})
    state = play(state, sn.Enter("blue"))
    assert announced(state) == [sn.Entered(seat=THIEF, space="blue")]
    assert (state.table.positions[THIEF], state.table.dog) == ("blue", "blue")
    assert left(state) == (2, True, False, False)


def test_each_round_begins_with_the_chief_and_goes_clockwise():
    state, turns = start(roles=["thief", "chief", "spy"]), []
    for _ in range(5):
        turns.append((state.table.round, state.table.turn))
        state = end_turn(state)
    assert turns == [(1, 1), (1, 2), (1, 0), (2, 1), (2, 2)]


def test_a_walk_reaches_two_steps_or_the_pawns_own_space():
    assert reach(start()) == {"blue", "drive", "fountain", "south_lawn", "hedge", "room_f", "hall"}


def test_one_walk_must_come_before_the_turn_ends():
    assert refusal(start(), CHIEF, sn.EndTurn()).code == "not_legal"
    state = play(start(), sn.Walk("drive"))
    assert (reach(state), left(state)) == (set(), (1, False, True, True))


def test_a_walk_is_public_with_its_route():
    state = play(start(), sn.Walk("hall"))
    assert announced(state) == [sn.Walked(seat=CHIEF, to="hall", route=("room_f", "hall"))]
    assert announced(stay(start())) == [sn.Walked(seat=CHIEF, to="blue", route=())]


def test_a_timer_stands_still_and_ends_the_turn():
    state = scene(THIEF, {THIEF: "hall", OFFICER: "hall"}, {THIEF: "steal"}, pile="tea")
    assert (default(state), default(stay(state))) == (sn.Walk("hall"), sn.EndTurn())


@pytest.mark.parametrize(("to", "saved"), [("blue", 1), ("drive", 1), ("fountain", 0)])
def test_at_most_one_step_is_saved_for_the_next_turn(to, saved):
    state = play(start(), sn.Walk(to), sn.EndTurn())
    assert announced(state) == [
        sn.TurnEnded(seat=CHIEF, saved_steps=saved),
        sn.TurnStarted(seat=THIEF, round=1),
    ]
    assert state.table.saved_steps == (saved, 0, 0, 0, 0)
    assert turn_of(state, CHIEF).table.steps_left == 2 + saved


def test_a_saved_step_is_spent_by_walking_it():
    state = turn_of(start(), CHIEF)
    assert ("stairs" in reach(state), "gallery" in reach(state)) == (True, False)
    assert play(state, sn.Walk("stairs"), sn.EndTurn()).table.saved_steps[CHIEF] == 0


def test_a_cup_is_drunk_only_after_a_walk_and_owes_another():
    state = start({CHIEF: "tea coffee"})
    assert not choices(state, sn.Drink)
    state = play(state, sn.Walk("drive"))
    assert choices(state, sn.Drink) == {sn.Drink("tea"), sn.Drink("coffee")}
    state = play(state, sn.Drink("tea"))
    assert announced(state) == [sn.Drank(seat=CHIEF, card="tea")]
    assert (left(state), hand(state, CHIEF)) == ((3, True, False, False), "coffee")
    assert not choices(state, sn.Drink | sn.EndTurn)


@pytest.mark.parametrize(("cup", "steps"), [("tea", 3), ("coffee", 5)])
def test_each_cup_gives_the_steps_of_its_option(cup, steps):
    state = start({CHIEF: cup}, tea_steps=3, coffee_steps=5)
    assert play(state, sn.Walk("hall"), sn.Drink(cup)).table.steps_left == steps


def test_cups_raise_the_steps_that_may_be_saved_for_that_turn_only():
    state = stay(play(stay(start({CHIEF: "tea coffee"}, coffee_steps=5)), sn.Drink("tea")))
    assert end_turn(state).table.saved_steps[CHIEF] == 3
    state = turn_of(play(state, sn.Drink("coffee")), CHIEF)
    assert (state.table.saved_steps[CHIEF], state.table.steps_left) == (8, 10)
    assert end_turn(state).table.saved_steps[CHIEF] == 1


def test_after_a_cup_both_kinds_of_action_are_open_afresh():
    state = scene(THIEF, {THIEF: "hall", OFFICER: "hall"}, {THIEF: "tea"}, pile="map map")
    state = play(stay(state), sn.Draw(), sn.Whisper(OFFICER), sn.Drink("tea"))
    assert not choices(state, sn.Draw | sn.Inspect)
    assert choices(stay(state), sn.Draw | sn.Inspect) == {sn.Draw(), sn.Inspect(OFFICER)}


def test_a_cup_reaches_the_discard_pile_only_when_the_turn_ends():
    state = stay(play(start({CHIEF: "tea"}), sn.Walk("hall"), sn.Drink("tea")))
    assert (state.table.cups, state.table.discards, choices(state, sn.Draw)) == (
        ("tea",),
        (),
        set(),
    )
    table = end_turn(state).table
    assert (table.cups, table.discards) == ((), ("tea",))


def test_the_chief_alone_moves_the_dog_once_a_turn_up_to_two_outdoor_steps():
    state = start()
    near = {"drive", "fountain", "south_lawn", "hedge"}
    assert reach(state, sn.MoveDog) == reach(stay(state), sn.MoveDog) == near
    state = play(state, sn.MoveDog("fountain"))
    assert announced(state) == [sn.DogMoved(seat=CHIEF, to="fountain")]
    assert not choices(stay(state), sn.MoveDog)
    assert not choices(turn_of(turn_of(state, CHIEF), OFFICER), sn.MoveDog)
    onward = {"blue", "drive", "shed", "east_lawn", "motorcycle"}
    assert reach(turn_of(state, CHIEF), sn.MoveDog) == onward


def test_no_walk_steps_onto_or_through_the_dog():
    assert reach(play(start(), sn.MoveDog("drive"))) == {
        "blue",
        "south_lawn",
        "hedge",
        "room_f",
        "hall",
    }


def test_a_walk_round_the_dog_costs_the_longer_way():
    state = play(start({CHIEF: "tea"}, tea_steps=20), sn.MoveDog("drive"), sn.Walk("blue"))
    state = play(state, sn.Drink("tea"), sn.Walk("fountain"))
    # Through the house to red is 6 steps, and round the east side 6 more.
    assert state.table.steps_left == 22 - 12


def test_the_dog_may_join_a_pawn_who_may_stay_or_leave():
    state = turn_of(play(scene(CHIEF, {THIEF: "drive"}), sn.MoveDog("drive")), THIEF)
    assert {"drive", "blue", "fountain"} <= reach(state)


@pytest.mark.parametrize(
    ("place", "near"), [("fountain", True), ("shed", True), ("motorcycle", False)]
)
def test_the_steak_is_fed_on_or_next_to_the_dogs_space(place, near):
    state = play(scene(CHIEF, {THIEF: place}, {THIEF: "steak"}), sn.MoveDog("fountain"))
    assert bool(choices(turn_of(state, THIEF), sn.FeedDog)) == near


def test_a_fed_dog_returns_to_blue():
    state = play(start({CHIEF: "steak"}), sn.MoveDog("drive"), sn.FeedDog())
    assert announced(state) == [sn.DogFed(seat=CHIEF)]
    assert (state.table.dog, state.table.discards, hand(state, CHIEF)) == ("blue", ("steak",), "")


def dog_at_the_pond():
    state = scene(CHIEF, {THIEF: "room_b"}, {THIEF: "steak break_window"})
    state = play(turn_of(play(state, sn.MoveDog("hedge")), CHIEF), sn.MoveDog("pond"))
    return turn_of(state, THIEF)


def test_the_steak_goes_through_a_broken_window_but_not_a_whole_one():
    state = dog_at_the_pond()
    assert not choices(state, sn.FeedDog)
    assert choices(play(state, sn.BreakWindow("pond")), sn.FeedDog)


def test_the_dog_never_goes_through_a_window():
    state = turn_of(play(dog_at_the_pond(), sn.BreakWindow("pond")), CHIEF)
    assert reach(state, sn.MoveDog) == {"hedge", "south_lawn", "west_lawn", "jetty"}


@pytest.mark.parametrize(("here", "there"), [("room_d", "terrace"), ("terrace", "room_d")])
def test_a_window_is_broken_from_either_end_and_is_then_open_to_all(here, there):
    state = scene(THIEF, {THIEF: here, OFFICER: there}, {THIEF: "break_window break_window"})
    assert reach(state, sn.BreakWindow) == {there}
    assert (there in reach(state)) == (state.table.steps_left >= 3)
    state = play(state, sn.BreakWindow(there))
    assert announced(state) == [sn.WindowBroken(seat=THIEF, window=("room_d", "terrace"))]
    assert (state.table.broken_windows, state.table.discards) == (
        (("room_d", "terrace"),),
        ("break_window",),
    )
    assert not choices(state, sn.BreakWindow)
    assert announced(play(turn_of(state, OFFICER), sn.Walk(here)))[0].route == (here,)


def test_breaking_needs_the_card_and_a_window():
    assert not choices(scene(THIEF, {THIEF: "room_d"}), sn.BreakWindow)
    assert not choices(start({CHIEF: "break_window"}), sn.BreakWindow)


def test_two_windows_at_most_are_ever_broken():
    state = scene(
        0, {0: "room_e", 1: "room_b", 2: "room_d"}, dict.fromkeys(range(3), "break_window")
    )
    for there in "east_lawn", "pond":
        state = end_turn(play(state, sn.BreakWindow(there)))
    assert state.table.broken_windows == (("room_b", "pond"), ("room_e", "east_lawn"))
    assert not choices(state, sn.BreakWindow)
