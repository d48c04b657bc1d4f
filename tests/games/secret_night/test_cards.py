"""Secret Night: Frisk, Steal, sets, arrests and escapes."""

import pytest

from hiddenroles.games import secret_night as sn
from tests.games.helpers import announced, choices, default, knows, play
from tests.games.secret_night.helpers import (
    CHIEF,
    OFFICER,
    PARTNER,
    ROLES,
    SPY,
    THIEF,
    cards,
    end_turn,
    hand,
    scene,
    start,
    stay,
    turn_of,
)


@pytest.mark.parametrize("seat", range(5))
def test_police_frisk_and_arrest_and_the_others_steal_before_or_after_the_walk(seat):
    state = scene(seat, hands={seat: "frisk steal handcuffs"})
    kinds = (sn.Frisk, sn.Arrest) if seat in (CHIEF, OFFICER) else (sn.Steal,)
    expected = {kind(other) for kind in kinds for other in range(5) if other != seat}
    for moment in state, stay(state):
        assert choices(moment, sn.Frisk | sn.Steal | sn.Arrest) == expected


def test_no_card_is_played_that_is_not_in_hand():
    state = stay(scene(CHIEF, {CHIEF: "drive"}, {THIEF: "steak frisk map"}))
    assert {type(move) for move in choices(state)} == {sn.EndTurn, sn.MoveDog}


def test_seats_off_the_board_cannot_be_targeted():
    assert not choices(start({CHIEF: "frisk handcuffs"}), sn.Frisk | sn.Arrest)


def test_frisk_and_steal_reach_any_distance_but_only_a_seat_with_a_card():
    state = scene(OFFICER, {OFFICER: "room_a", THIEF: "boat"}, {OFFICER: "frisk", SPY: "steal"})
    state = turn_of(play(state, sn.Frisk(THIEF)), SPY)
    assert (hand(state, THIEF), hand(state, OFFICER)) == ("", "")
    assert choices(state, sn.Steal) == {sn.Steal(CHIEF), sn.Steal(PARTNER)}


def test_a_frisk_shows_the_mover_and_discards_two_random_cards():
    kept = set()
    for seed in range(12):
        state = scene(OFFICER, hands={OFFICER: "frisk", THIEF: "map money tea"}, seed=seed)
        state = play(state, sn.Frisk(THIEF))
        lost = tuple(card for card in ("map", "money", "tea") if card != hand(state, THIEF))
        assert announced(state) == [
            sn.Frisked(seat=OFFICER, target=THIEF, cards=lost),
            sn.RoleRevealed(seat=OFFICER, role="officer"),
        ]
        assert (state.table.discards, hand(state, OFFICER)) == (("frisk", *lost), "camera camera")
        kept.add(hand(state, THIEF))
    assert kept == {"map", "money", "tea"}


@pytest.mark.parametrize("seat", [THIEF, SPY])
@pytest.mark.parametrize(
    ("theirs", "money", "hands"),
    [("money money", True, ("camera money", "money")), ("map tea", False, ("camera", "map tea"))],
)
def test_a_steal_shows_the_mover_and_takes_one_money_if_there_is_any(seat, theirs, money, hands):
    state = play(scene(seat, hands={seat: "steal", CHIEF: theirs}), sn.Steal(CHIEF))
    assert announced(state) == [
        sn.Stole(seat=seat, target=CHIEF, money=money),
        sn.RoleRevealed(seat=seat, role=ROLES[seat]),
    ]
    assert ((hand(state, seat), hand(state, CHIEF)), state.table.discards) == (hands, ("steal",))


@pytest.mark.parametrize("seat", [THIEF, OFFICER, SPY])
@pytest.mark.parametrize(
    ("team", "point", "kept"), [("police", 1, "balaclava"), ("thieves", -1, "camera")]
)
def test_anyone_shows_either_set_for_a_point_and_no_role(seat, team, point, kept):
    state = play(scene(seat, hands={seat: "balaclava camera flashlight map"}), sn.ShowSet(team))
    assert announced(state) == [
        sn.SetShown(seat=seat, team=team),
        sn.Scored(points=point, score=point),
    ]
    assert (state.table.score, hand(state, seat), len(state.table.discards)) == (point, kept, 3)


@pytest.mark.parametrize(
    "held", ["map flashlight", "map camera balaclava", "flashlight camera balaclava"]
)
def test_an_incomplete_set_cannot_be_shown(held):
    assert not choices(start({CHIEF: held}), sn.ShowSet)


def arrest(target, theirs):
    state = scene(OFFICER, hands={OFFICER: "handcuffs", target: theirs})
    return play(state, sn.Arrest(target))


def test_an_arrest_needs_the_same_space_but_no_card_in_the_targets_hand():
    state = scene(CHIEF, {CHIEF: "hall", THIEF: "hall"}, pile="handcuffs")
    assert choices(play(stay(state), sn.Draw()), sn.Arrest) == {sn.Arrest(THIEF)}


def test_an_arrest_spends_the_handcuffs_shows_both_roles_and_always_asks():
    state = arrest(THIEF, "money")
    assert announced(state) == [
        sn.ArrestStarted(seat=OFFICER, target=THIEF),
        sn.RoleRevealed(seat=OFFICER, role="officer"),
        sn.RoleRevealed(seat=THIEF, role="thief"),
    ]
    assert (state.to_act, choices(state)) == ((THIEF,), {sn.Surrender()})
    assert state.table.discards == ("handcuffs",)


def test_a_smoke_bomb_ends_the_matter():
    state = arrest(THIEF, "money smoke_bomb")
    assert (choices(state), default(state)) == (
        {sn.Surrender(), sn.ThrowSmokeBomb()},
        sn.Surrender(),
    )
    state = play(state, sn.ThrowSmokeBomb())
    assert announced(state) == [sn.SmokeBombThrown(seat=THIEF)]
    assert (hand(state, THIEF), state.table.discards) == ("money", ("handcuffs", "smoke_bomb"))
    assert (state.table.score, state.to_act, state.table.asked) == (0, (OFFICER,), None)


def test_a_thief_caught_with_money_gives_three_points_and_leaves_the_board():
    before = arrest(THIEF, "money tea")
    state = play(before, sn.Surrender())
    assert announced(state) == [
        sn.Surrendered(seat=THIEF, caught=True),
        sn.LeftBoard(seat=THIEF, cards=("money", "tea")),
        sn.Scored(points=3, score=3),
    ]
    table = state.table
    assert (table.positions[THIEF], hand(state, THIEF), state.to_act) == (None, "", (OFFICER,))
    assert (before.table.saved_steps[THIEF], table.saved_steps[THIEF]) == (1, 0)
    assert table.discards == cards("handcuffs money tea")


def test_a_pawn_off_the_board_is_put_on_red_as_its_next_turn_begins():
    state = turn_of(play(arrest(THIEF, "money"), sn.Surrender()), THIEF)
    assert announced(state)[-1] == sn.Entered(seat=THIEF, space="red")
    assert (state.table.phase, state.table.positions[THIEF], state.table.steps_left) == (
        "turn",
        "red",
        2,
    )


@pytest.mark.parametrize(
    ("target", "theirs", "score"), [(THIEF, "tea", 0), (SPY, "money", -2), (CHIEF, "money", -2)]
)
def test_a_thief_without_money_costs_nothing_and_anyone_else_two(target, theirs, score):
    state = play(arrest(target, theirs), sn.Surrender())
    assert sn.Surrendered(seat=target, caught=False) in announced(state)
    assert (state.table.score, state.table.positions[target]) == (score, "blue")
    assert hand(state, target) == theirs


def at_vehicle(vehicle, mine, other=PARTNER, theirs="", **options):
    return scene(THIEF, {THIEF: vehicle, other: vehicle}, {THIEF: mine, other: theirs}, **options)


@pytest.mark.parametrize(
    ("vehicle", "mine", "passengers"),
    [
        ("boat", "", [None]),
        ("boat", "car_key", [None]),
        ("car", "car_key", [None, PARTNER]),
        ("motorcycle", "motorcycle_key", [None, PARTNER]),
        ("car", "motorcycle_key", []),
        ("motorcycle", "car_key", []),
        ("garage", "car_key", []),
    ],
)
def test_the_boat_takes_one_and_the_others_need_the_drivers_key(vehicle, mine, passengers):
    state = at_vehicle(vehicle, mine, theirs="car_key motorcycle_key")
    assert choices(state, sn.Escape) == set(map(sn.Escape, passengers))


@pytest.mark.parametrize("seat", [CHIEF, OFFICER, SPY])
def test_only_a_thief_escapes(seat):
    assert not choices(scene(seat, {seat: "boat"}, {seat: "money"}), sn.Escape)


def test_a_vehicle_under_the_dog_cannot_be_used():
    state = at_vehicle("motorcycle", "motorcycle_key")
    for to in "fountain", "motorcycle":
        state = play(turn_of(state, CHIEF), sn.MoveDog(to))
    assert not choices(turn_of(state, THIEF), sn.Escape)


@pytest.mark.parametrize(("money", "score"), [(0, 0), (1, -2), (2, -3), (3, -3)])
def test_alone_one_money_scores_two_and_more_score_three(money, score):
    state = play(at_vehicle("boat", "money " * money), sn.Escape())
    assert announced(state) == [
        sn.EscapeStarted(seat=THIEF, space="boat", key=None, passenger=None),
        sn.RoleRevealed(seat=THIEF, role="thief"),
        sn.Escaped(seats=(THIEF,), money=money),
        sn.LeftBoard(seat=THIEF, cards=("money",) * money),
        *[sn.Scored(points=score, score=score)] * bool(money),
        sn.TurnStarted(seat=PARTNER, round=state.table.round),
    ]
    assert (state.table.score, state.table.positions[THIEF]) == (score, None)
    assert choices(state, sn.Escape), "the boat can be used again"


def test_an_escape_ends_the_turn_and_discards_key_hand_and_cups():
    state = play(stay(at_vehicle("car", "car_key map tea")), sn.Drink("tea"), sn.Escape())
    table = state.table
    assert (table.turn, table.saved_steps[THIEF], hand(state, THIEF)) == (PARTNER, 0, "")
    assert table.discards == cards("car_key map tea")


@pytest.mark.parametrize(
    ("other", "answers"),
    [(PARTNER, {sn.Accept(), sn.Decline()}), (OFFICER, {sn.Decline()}), (SPY, {sn.Decline()})],
)
def test_a_passenger_is_always_asked_but_only_a_thief_may_accept(other, answers):
    state = play(at_vehicle("car", "car_key", other), sn.Escape(other))
    assert announced(state)[0] == sn.EscapeStarted(
        seat=THIEF, space="car", key="car_key", passenger=other
    )
    assert (state.to_act, choices(state), default(state)) == ((other,), answers, sn.Decline())


def test_declined_the_driver_goes_alone_and_the_passenger_shows_nothing():
    state = at_vehicle("car", "car_key money", theirs="money money")
    state = play(state, sn.Escape(PARTNER), sn.Decline())
    assert announced(state)[:2] == [
        sn.RideAnswered(seat=PARTNER, accepted=False),
        sn.Escaped(seats=(THIEF,), money=1),
    ]
    assert (state.table.score, state.table.positions[1:3]) == (-2, (None, "car"))
    assert (PARTNER in knows(state, None), state.table.asked) == (False, None)


@pytest.mark.parametrize(
    ("mine", "theirs", "score"),
    [("", "", 0), ("money", "", -4), ("", "money", -4), ("money", "money", -4)],
)
def test_a_pair_scores_four_with_any_money_between_them(mine, theirs, score):
    state = at_vehicle("motorcycle", f"motorcycle_key {mine}", theirs=theirs)
    state = play(state, sn.Escape(PARTNER), sn.Accept())
    assert announced(state)[:3] == [
        sn.RideAnswered(seat=PARTNER, accepted=True),
        sn.RoleRevealed(seat=PARTNER, role="thief"),
        sn.Escaped(seats=(THIEF, PARTNER), money=bool(mine) + bool(theirs)),
    ]
    assert [event.points for event in announced(state) if isinstance(event, sn.Scored)] == [
        score
    ] * bool(score)
    assert (state.table.score, hand(state, THIEF), hand(state, PARTNER)) == (score, "", "")


def test_those_who_escape_together_are_listed_in_ascending_order():
    state = end_turn(at_vehicle("car", "", theirs="car_key"))
    state = play(state, sn.Escape(THIEF), sn.Accept())
    assert sn.Escaped(seats=(THIEF, PARTNER), money=0) in announced(state)
    assert (state.table.positions[1:3], state.table.turn) == ((None, None), OFFICER)


def test_the_key_is_spent_before_the_passenger_answers():
    state = play(at_vehicle("car", "car_key money"), sn.Escape(PARTNER))
    assert (hand(state, THIEF), state.table.discards) == ("money", ("car_key",))
