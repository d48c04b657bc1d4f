import random

import pytest

import hiddenroles as hr
from hiddenroles.bots import beliefs, heuristic_bot
from hiddenroles.games import secret_night as sn
from hiddenroles.talk import Accuse, Vouch
from tests.bots.asking import after, answers

ROOMS = ["balaclava", "map", "camera", "flashlight", "motorcycle_key", "car_key"]
ROLES = ["chief", "thief", "officer", "thief"]
JUNK = ["break_window", "break_window"]
END = sn.EndTurn()


def start(*hands, roles=ROLES, rooms=ROOMS, **options):
    deck = [*rooms, *(card for hand in hands for card in hand)]
    game = sn.SecretNight(len(roles), deck=[*deck, *sn.DECK], hand_size=len(hands[0]), **options)
    return game.start(0, setup=sn.Setup(roles=roles, deck=deck))


def idle(view, rng):
    return sn.Enter("blue") if view.table.phase == "enter" else view.default_move


def events_of(state, seat, kind):
    """Return the events of a kind in a game in which only one seat does anything."""
    bots = [heuristic_bot if other == seat else idle for other in range(state.game.players)]
    return [event for event in hr.play(state, bots).observe(None).events if type(event) is kind]


def test_a_thief_with_money_runs_for_the_boat():
    state = start(JUNK, ["money", "money"], JUNK, JUNK, rounds=2)
    assert [event.space for event in events_of(state, 1, sn.EscapeStarted)] == ["boat"]


def test_a_thief_fetches_money_that_lies_face_up_before_it_escapes():
    rooms = ["balaclava", "map", "camera", "money", "tea", "coffee"]
    state = start(JUNK, ["balaclava"] * 2, JUNK, JUNK, rooms=rooms, rounds=5)
    assert events_of(state, 1, sn.Searched)[0].card == "money"
    assert events_of(state, 1, sn.Escaped)[0].money >= 1


def test_a_thief_with_no_money_does_not_give_itself_away():
    state = after(start(JUNK, ["tea", "map"]), sn.Walk("blue"), END, sn.Enter("red"))
    state = after(state, sn.Walk("orchard"), sn.Drink("tea"), sn.Walk("boat"))
    assert sn.Escape() in state.legal_moves(1)
    assert answers(state, 1) == {END}


def test_the_chief_puts_the_dog_on_the_boat():
    assert events_of(start(JUNK, rounds=3), 0, sn.DogMoved)[-1].to == "boat"


def test_a_thief_feeds_the_dog_that_blocks_its_way():
    state = start(JUNK, ["money", "steak"], JUNK, JUNK)
    for dog, walk in ("hedge", "red"), ("west_lawn", "orchard"):
        state = after(state, sn.Walk("blue"), sn.MoveDog(dog), END)
        state = after(state, *[sn.Enter("red")] * (walk == "red"), sn.Walk(walk), END)
        state = hr.play(state, {2: idle, 3: idle})
    state = after(state, sn.Walk("blue"), sn.MoveDog("jetty"), END)
    assert answers(state, 1) == {sn.FeedDog()}


def test_the_police_arrest_a_thief_seen_to_take_money_and_no_stranger():
    state = start(["handcuffs", "money"], ["steal", "smoke_bomb"], JUNK, JUNK)
    state = after(state, sn.Walk("blue"), END, sn.Enter("blue"), sn.Walk("blue"))
    quiet = hr.play(after(state, END), {2: idle, 3: idle})
    assert not any(isinstance(move, sn.Arrest) for move in answers(quiet, 0))
    robbed = hr.play(after(state, sn.Steal(0), END), {2: idle, 3: idle})
    assert answers(robbed, 0) == {sn.Arrest(1)}
    assert answers(after(robbed, sn.Arrest(1)), 1) == {sn.ThrowSmokeBomb()}


def test_an_officer_arrested_by_mistake_saves_the_police_their_points():
    state = after(start(["handcuffs", "map"], JUNK, ["smoke_bomb", "map"]), sn.Walk("blue"), END)
    state = hr.play(state, dict.fromkeys((1, 2, 3), idle))
    assert answers(after(state, sn.Arrest(2)), 2) == {sn.ThrowSmokeBomb()}


def test_a_set_is_shown_only_for_ones_own_team():
    assert answers(start(["map", "flashlight", "camera"]), 0) == {sn.ShowSet("police")}
    assert sn.ShowSet("thieves") not in answers(start(["map", "flashlight", "balaclava"]), 0)


def test_money_is_taken_in_a_trade_and_never_given():
    state = start(["money", "steak"], ["money", "break_window"])
    state = after(state, sn.Walk("blue"), END, sn.Enter("blue"), sn.Walk("blue"))
    assert answers(after(state, sn.OfferTrade(0, "money")), 0) == {sn.Counter("steak")}
    assert answers(after(state, sn.OfferTrade(0, "money"), sn.Counter("steak")), 1) == {
        sn.Decline()
    }
    assert answers(after(state, sn.OfferTrade(0, "break_window")), 0) == {sn.Decline()}


def test_a_thief_takes_a_ride():
    state = start(JUNK, ["car_key", "money"], JUNK, JUNK)
    state = after(state, sn.Walk("blue"), END)
    for round_, space in enumerate(["hall", "garage", "car"]):
        for seat in (1, 2, 3, 0):
            walk = sn.Walk(space if seat in (1, 3) else "blue")
            state = after(state, *[sn.Enter("blue")] * bool(seat and not round_), walk, END)
    assert answers(state, 1) == {sn.Escape(3)}
    assert answers(after(state, sn.Escape(3)), 3) == {sn.Accept()}


def test_the_spy_donates_to_level_the_score():
    hands = ["money", "map"], JUNK, ["money", "map"]
    state = start(*hands, roles=["chief", "thief", "spy"], rounds=1)
    while state.table.phase != "donate":
        state = after(state, idle(state.observe(state.to_act[0]), None))
    assert answers(state, 2) == {sn.Donate("thieves")}


def test_the_police_leave_a_thief_alone_who_was_just_searched_in_vain():
    state = start(["handcuffs"] * 2, JUNK, JUNK, JUNK, ["balaclava"] * 4)
    state = after(state, sn.Walk("hall"), END, sn.Enter("blue"), sn.Walk("hall"), sn.Draw(), END)
    state = after(hr.play(state, {2: idle, 3: idle}), sn.Arrest(1), sn.Surrender())
    for _ in range(3):
        state = after(state, sn.Walk("hall"), END, sn.Walk("hall"), sn.Draw(), END)
        state = hr.play(state, {2: idle, 3: idle})
        assert sn.Arrest(1) in state.legal_moves(0)
        assert sn.Arrest(1) not in answers(state, 0)


@pytest.mark.parametrize(("card", "kind"), [("car_key", Accuse), ("handcuffs", Vouch)])
def test_taking_a_card_that_only_one_team_can_use_is_a_ground(card, kind):
    state = after(start(JUNK, JUNK, JUNK, JUNK, rooms=[*ROOMS[:5], card]), sn.Walk("blue"), END)
    state = after(state, sn.Enter("blue"), sn.Walk("room_f"), sn.Search())
    view = state.observe(0)
    said = {heuristic_bot.speak(view, random.Random(seed)) for seed in range(20)}
    assert said == {None, kind(1, view.events[-1])}


def test_picking_the_chiefs_pocket_casts_suspicion():
    state = after(start(JUNK, JUNK, JUNK, JUNK), sn.Walk("blue"), END, sn.Enter("blue"))
    state = after(state, sn.Walk("blue"), sn.Inspect(0), END, sn.Enter("blue"), sn.Walk("blue"))
    odds = beliefs(after(state, sn.Pickpocket(0)).observe(0))
    assert odds.chance(teams={2: "thieves"}) > 0.8 > odds.chance(teams={1: "thieves"})
