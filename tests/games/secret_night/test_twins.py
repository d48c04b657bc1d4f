"""Guarantee 4 for this game's own secrets: twins differ in one, and only its keepers can tell."""

from hiddenroles.games import secret_night as sn
from tests.conformance.surface import only
from tests.scenes import (
    ROOMS,
    played,
    secret_night,
)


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
