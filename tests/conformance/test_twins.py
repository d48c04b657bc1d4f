"""Guarantee 4 for each game's own secrets: twins differ in one, and only its keepers can tell."""

from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests.conformance.surface import assert_blind
from tests.helpers import viewers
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


def only(keepers, one, other):
    """Assert that these seats can tell two games apart, and that nobody else can."""
    assert_blind(one, other, [seat for seat in viewers(one.game) if seat not in keepers])
    assert all(one.observe(seat) != other.observe(seat) for seat in keepers)


# The Resistance


def test_who_played_a_failure():
    only({0, 1}, sabotaged_by(0, resistance()), sabotaged_by(1, resistance()))


def test_a_card_seen_through_close_eye():
    start = played(resistance("close_eye"), res.GivePlot("close_eye", 4))
    only({0, 1}, sabotaged_by(0, start), sabotaged_by(1, start))
    look = res.UsePlot("close_eye", 1)
    only({0, 1, 4}, played(sabotaged_by(0, start), look), played(sabotaged_by(1, start), look))


def test_the_order_of_the_plot_deck():
    only(set(), resistance("close_eye", "close_eye"), resistance("close_eye", "no_confidence"))


def test_the_order_in_which_plots_were_drawn():
    plots = "open_up", "close_eye"
    only(set(), resistance(*plots, players=7), resistance(*plots[::-1], players=7))


def test_the_seed_of_a_game_whose_deal_is_fixed():
    only(set(), sabotaged_by(0, resistance(seed=1)), sabotaged_by(0, resistance(seed=2)))


# Secret Hitler


def test_the_order_of_the_policy_deck():
    only(set(), secret_hitler(L, F, F), secret_hitler(F, F, F))


def test_the_order_in_which_the_president_drew():
    only(set(), elected(secret_hitler(L, F, F), 1), elected(secret_hitler(F, F, L), 1))


def test_the_presidents_hand_and_discard():
    one, other = elected(secret_hitler(L, F, F), 1), elected(secret_hitler(F, F, F), 1)
    only({0}, one, other)
    one, other = played(one, sh.Discard(L)), played(other, sh.Discard(F))
    only({0}, one, other)
    only({0}, played(one, sh.Enact(F)), played(other, sh.Enact(F)))


def test_the_chancellors_hand_and_discard():
    start = elected(secret_hitler(L, F, F), 1)
    one, other = (played(start, sh.Discard(tile), sh.Enact(F)) for tile in (L, F))
    only({0, 1}, one, other)


def test_a_peek():
    def peeked(*top):
        state = secret_hitler(*[F] * 9, *top)
        for chancellor in 1, 2, 3:
            state = played(elected(state, chancellor), sh.Discard(F), sh.Enact(F))
        return state

    only({2}, peeked(L, L, F), peeked(L, F, L))


# Secret Night


def test_a_hand():
    only({0}, secret_night(chief=["money", "money"]), secret_night(chief=["tea", "smoke_bomb"]))


def test_the_draw_pile_and_a_drawn_card():
    one, other = secret_night(top="money"), secret_night(top="map")
    only(set(), one, other)
    only({1}, played(one, sn.Draw()), played(other, sn.Draw()))


def test_a_card_left_face_down():
    start = played(secret_night(at="room_f"), sn.Search())
    only({1}, played(start, sn.Leave("coffee")), played(start, sn.Leave("steak")))


def test_an_inspection_which_not_even_its_target_learns():
    inspected = (played(secret_night(seed=seed), sn.Inspect(0)) for seed in range(20))
    twins = {state.observe(1).events[-1].card: state for state in inspected}
    only({1}, twins["tea"], twins["camera"])


def test_a_pickpocketed_card():
    def robbed(card):
        state = played(secret_night(chief=[card, card]), sn.Whisper(0), sn.Drink("coffee"))
        return played(state, sn.Walk("hall"), sn.Pickpocket(0))

    only({0, 1}, robbed("tea"), robbed("camera"))


def test_the_cards_of_a_trade():
    one, other = (played(secret_night(), sn.OfferTrade(0, c)) for c in ("coffee", "flashlight"))
    only({0, 1}, one, other)
    one, other = played(one, sn.Counter("tea")), played(other, sn.Counter("camera"))
    only({0, 1}, one, other)
    only({0, 1}, played(one, sn.Accept()), played(other, sn.Accept()))


def test_the_words_of_a_whisper():
    only({0, 1}, *(played(secret_night(), sn.Whisper(0, words)) for words in ("", "I am a thief")))


def test_whether_the_target_of_an_arrest_holds_a_smoke_bomb():
    def arrested(card):
        setup = sn.Setup(
            roles=["chief", "thief", "officer", "thief"],
            deck=[*ROOMS, "handcuffs", "tea", card, "tea", "map", "map", "frisk", "steal"],
        )
        state = played(sn.SecretNight().start(0, setup=setup), *[{}] * 11)
        return played(state, sn.Arrest(1))

    only({1}, arrested("smoke_bomb"), arrested("camera"))


# Grün Rot Schwarz


def test_the_action_deck():
    only(set(), evening(next_card=("red", 0)), evening(next_card=("black", 1)))


def test_the_true_roll():
    only({0}, evening(roll=3), evening(roll=8))
    honest, lying = played(evening(roll=3), grs.Report(3)), played(evening(roll=8), grs.Report(3))
    only({0}, honest, lying)
    only({0, 7}, played(honest, {7: grs.CheckRoll()}), played(lying, {7: grs.CheckRoll()}))


def test_whether_a_power_was_used_in_the_night():
    night = played(evening(), {})
    only({5}, played(night, {}), played(night, {5: grs.Investigate(0)}))
    only({7}, played(night, {}), played(night, {7: grs.CheckRoll()}))


def test_which_alien_named_the_victim():
    night = played(evening(), {})
    only({0, 1}, played(night, {0: grs.Murder(2)}), played(night, {1: grs.Murder(2)}))


def test_a_draw_between_two_victims_shifts_no_later_chance():
    night = played(evening(), {})
    disputed = played(night, {0: grs.Murder(2), 1: grs.Murder(3)})
    (victim,) = {2, 3} - set(disputed.table.alive)
    agreed = played(night, {0: grs.Murder(victim)})
    only({0, 1}, played(disputed, {}, {}), played(agreed, {}, {}))
