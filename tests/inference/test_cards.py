"""In a sample, a card that the viewer can place stays put, and the others have the exact odds."""

from collections import Counter
from math import comb

import pytest

import hiddenroles as hr
from hiddenroles.bots import heuristic_bot
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from hiddenroles.games.secret_night.tracking import Tracker
from tests.helpers import ALL_GAMES, finished, label, viewers
from tests.inference.odds import assert_odds, samples
from tests.scenes import (
    ROOMS,
    F,
    L,
    elected,
    evening,
    played,
    resistance,
    sabotaged_by,
    secret_hitler,
    secret_night,
)


def worlds(state, seat, count=3000):
    return [sample._world for sample in samples(state.observe(seat), count)]


# The Resistance


def test_the_next_plot_has_the_odds_of_those_not_yet_drawn():
    left = {"close_eye": 1, "no_confidence": 1, "opinion_maker": 1, "strong_leader": 2}
    tops = (w.plot_deck[0] for w in worlds(resistance("close_eye"), 2))
    assert_odds(tops, left | {"take_responsibility": 1})


def test_a_mission_card_that_the_viewer_played_stays_and_only_spies_fail():
    state = sabotaged_by(0, played(resistance("close_eye"), res.GivePlot("close_eye", 4)))
    assert_odds((w.mission_cards for w in worlds(state, 0)), {(False, True): 1, (False, False): 1})
    for w in worlds(state, 4, 200):
        assert all(w.mission_cards[seat] or w.roles[seat] == "spy" for seat in (0, 1))


# Secret Hitler: the deck has 6 Liberal and 11 Fascist tiles.

PASSED = played(elected(secret_hitler(L, F, F), 1), sh.Discard(L))
ENACTED = played(PASSED, sh.Enact(F))


def test_an_unseen_hand_is_hypergeometric():
    hands = (w.hand.count(L) for w in worlds(elected(secret_hitler(), 1), 2))
    assert_odds(hands, {n: comb(6, n) * comb(11, 3 - n) for n in range(4)})


@pytest.mark.parametrize(
    ("seat", "liberal", "fascist"),
    [(0, 5, 9), (1, 6, 9), (2, 6, 10), (None, 6, 10)],
    ids=["president", "chancellor", "bystander", "spectator"],
)
def test_the_top_tile_has_the_odds_of_the_tiles_unseen_by_the_viewer(seat, liberal, fascist):
    assert_odds((w.deck[0] for w in worlds(ENACTED, seat, 20_000)), {L: liberal, F: fascist})


def test_tiles_that_the_viewer_passed_or_discarded_stay_put():
    assert {(w.hand, w.discards) for w in worlds(PASSED, 0, 100)} == {((F, F), (L,))}
    assert_odds((w.discards for w in worlds(PASSED, 1)), {(L,): 6, (F,): 9})
    assert all(F in w.discards for w in worlds(ENACTED, 1, 100))


def test_a_peek_stays_on_top_and_then_in_the_next_presidents_hand():
    state = secret_hitler(*[F] * 9, L, F, L)
    for chancellor in 1, 2, 3:
        state = played(elected(state, chancellor), sh.Discard(F), sh.Enact(F))
    assert {w.deck[:3] for w in worlds(state, 2, 100)} == {(L, F, L)}
    assert len({w.deck[:3] for w in worlds(state, 1, 100)}) > 1
    assert {w.hand for w in worlds(elected(state, 0), 2, 100)} == {(F, L, L)}
    three_failed_votes = played(state, *[{}] * 6)
    assert {w.deck[:2] for w in worlds(three_failed_votes, 2, 100)} == {(F, L)}


# Secret Night: seat 1 holds coffee and a flashlight, and the Chief tea and a camera.

UNSEEN = Counter(sn.DECK) - Counter([*ROOMS, "coffee", "flashlight"])


def test_the_draw_pile_and_the_other_hands_have_the_odds_of_the_unseen_cards():
    drawn = worlds(secret_night(), 1, 6000)
    assert_odds((w.deck[0] for w in drawn), UNSEEN)
    assert_odds((card for w in drawn for card in w.hands[2]), UNSEEN)
    assert {w.rooms for w in drawn} == {tuple(ROOMS)}


def test_a_card_left_in_a_room_stays_there_for_the_seat_that_left_it():
    state = played(secret_night(at="room_f"), sn.Search(), sn.Leave("coffee"))
    assert {w.rooms[5] for w in worlds(state, 1, 100)} == {"coffee"}
    assert len({w.rooms[5] for w in worlds(state, 2, 100)}) > 5


def test_a_card_taken_face_up_from_a_room_is_in_that_hand_for_everyone():
    state = played(secret_night(at="room_f"), sn.Search())
    assert all("steak" in w.hands[1] for w in worlds(state, None, 100))


def test_an_inspected_card_stays_in_that_hand_while_it_only_grows():
    state = played(secret_night(chief=["tea", "tea"]), sn.Inspect(0))
    assert all("tea" in w.hands[0] for w in worlds(state, 1, 100))
    while state.table.turn != 0:
        state = played(state, {})
    state = played(state, sn.Walk("hall"), sn.Draw())
    assert all("tea" in w.hands[0] for w in worlds(state, 1, 100))


def test_the_cards_of_a_trade_stay_put_during_it_and_after():
    offered = played(secret_night(), sn.OfferTrade(0, "coffee"))
    assert all("coffee" in w.hands[1] for w in worlds(offered, 0, 100))
    assert all(w.offers[0] in w.hands[1] for w in worlds(offered, 2, 100))
    swapped = played(offered, sn.Counter("tea"), sn.Accept())
    assert all("coffee" in w.hands[0] for w in worlds(swapped, 1, 100))
    assert all("tea" in w.hands[1] for w in worlds(swapped, 0, 100))


def test_a_hand_that_had_no_money_to_steal_has_none():
    state = played(secret_night(thief=["steal", "tea"]), sn.Steal(0))
    drawn = worlds(state, None)
    assert not any("money" in w.hands[0] for w in drawn)
    # 4 Money are unseen, among the 38 cards less 6 in rooms, the Steal and the Chief's 2.
    assert_odds((w.deck[0] == "money" for w in drawn), {True: 4, False: 25})


@pytest.mark.parametrize("game", [g for g in ALL_GAMES if g.name == "secret_night"], ids=label)
def test_no_card_is_ever_taken_for_certain_to_be_where_it_is_not(game):
    for end in finished(game, 0), hr.play(game.start(1), heuristic_bot):
        for frame in list(hr.replay(end))[::7]:
            truth = frame.state._world
            for seat in viewers(game)[-3:]:
                tracker = Tracker(frame.state.observe(seat))
                for known, hand in zip(tracker.hands, truth.hands, strict=True):
                    assert known.cards <= Counter(hand)
                    assert hand.count("money") <= known.most_money
                rooms = zip(tracker.rooms.values(), truth.rooms, strict=True)
                assert all(known in (None, card) for known, card in rooms)
                assert tracker.pile is None or Counter(truth.deck) <= tracker.pile


def test_a_reshuffle_takes_the_cups_of_earlier_turns_and_not_those_of_this_one():
    past = [
        sn.Drank(seat=0, card=sn.Card.TEA),
        sn.DogFed(seat=0),
        sn.Drank(seat=1, card=sn.Card.COFFEE),
        sn.Reshuffled(draw_size=2),
    ]
    tracker = Tracker(hr.make("secret_night").start(0).observe(None), past)
    assert (tracker.pile, tracker.cups) == ({"tea": 1, "steak": 1}, ["coffee"])


# Grün Rot Schwarz: a green card has been turned up, and seat 0 has rolled a 3.


def test_the_roll_is_the_rollers_own_and_else_any_face():
    assert {w.roll for w in worlds(evening(), 0, 50)} == {3}
    assert {w.roll for w in worlds(played(evening(), grs.Report(8)), 0, 50)} == {3}
    assert_odds((w.roll for w in worlds(evening(), 2)), dict.fromkeys(range(1, 9), 1))


def test_a_roller_who_cannot_falsify_rolled_what_was_reported():
    drawn = worlds(played(evening(), grs.Report(8)), None, 300)
    assert {w.roll for w in drawn if w.roles[0] in ("human", "detective")} == {8}
    assert len({w.roll for w in drawn if w.roles[0] == "alien"}) == 8


def test_the_next_action_card_has_the_odds_of_those_face_down():
    tops = (w.deck[0].colour for w in worlds(evening(), 2))
    assert_odds(tops, {"green": 12, "red": 14, "black": 13})
