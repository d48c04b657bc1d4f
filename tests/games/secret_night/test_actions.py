"""Secret Night: the action of a space, and the four actions with another pawn."""

import pytest

import hiddenroles as hr
from hiddenroles.games import secret_night as sn
from tests.games.helpers import announced, choices, default, play, refusal, speakers, told
from tests.games.secret_night.helpers import (
    CHIEF,
    OFFICER,
    SPY,
    THIEF,
    end_turn,
    hand,
    scene,
    start,
    stay,
    turn_of,
)

WITH_A_PAWN = sn.Pickpocket | sn.Inspect | sn.Whisper | sn.OfferTrade


def meeting(mine="money tea", theirs="map steak", **options):
    """Return a game in which the thief has walked to the officer, and trade is not covered."""
    places = {THIEF: "hall", OFFICER: "hall"}
    return stay(scene(THIEF, places, {THIEF: mine, OFFICER: theirs}, **options))


def uncovered(**options):
    """Return the same with whisper covered, which opens the other three."""
    return stay(turn_of(play(meeting(**options), sn.Whisper(OFFICER)), THIEF))


def offers(state):
    seen = {seat: state.observe(seat).offer for seat in [*range(5), None]}
    return {seat: card for seat, card in seen.items() if card}


@pytest.mark.parametrize(
    ("to", "actions"),
    [("hall", {sn.Draw()}), ("room_f", {sn.Search()}), ("drive", set()), ("blue", set())],
)
def test_a_space_has_its_one_action_after_the_walk(to, actions):
    state = play(start(pile="tea"), sn.Walk(to))
    assert choices(state, sn.Draw | sn.Search) == actions
    assert not choices(turn_of(state, CHIEF), sn.Draw | sn.Search)


def test_a_draw_takes_the_top_card_in_secret_once():
    state = play(start(pile="money map"), sn.Walk("hall"), sn.Draw())
    assert announced(state) == [sn.Drew(seat=CHIEF)]
    assert told(state) == {CHIEF: [sn.CardDrawn(card="money")]}
    assert (hand(state, CHIEF), state.table.draw_size) == ("money", 1)
    assert not choices(state, sn.Draw)


def test_there_is_no_draw_when_both_piles_are_empty():
    assert not choices(play(start(), sn.Walk("hall")), sn.Draw)


def test_the_discards_are_shuffled_only_when_someone_draws_from_an_empty_pile():
    drawn = set()
    for seed in range(12):
        state = start({CHIEF: "camera flashlight map"}, pile="money", seed=seed)
        state = play(state, sn.ShowSet("police"), sn.Walk("hall"), sn.Draw())
        assert (state.table.draw_size, len(state.table.discards)) == (0, 3)
        state = play(stay(turn_of(state, CHIEF)), sn.Draw())
        assert announced(state) == [sn.Reshuffled(draw_size=3), sn.Drew(seat=CHIEF)]
        assert (state.table.draw_size, state.table.discards) == (2, ())
        drawn.add(told(state)[CHIEF][0].card)
    assert drawn == {"camera", "flashlight", "map"}


def test_a_search_takes_the_card_and_nothing_but_leaving_one_may_follow():
    state = play(start({CHIEF: "tea"}), sn.Walk("room_f"), sn.Search())
    assert announced(state) == [sn.Searched(seat=CHIEF, room="room_f", card="steak")]
    assert told(state) == {CHIEF: [sn.CardFound(room="room_f", card="steak")]}
    assert choices(state) == {sn.Leave("steak"), sn.Leave("tea")}


def test_the_card_left_lies_face_down_for_the_next_searcher():
    state = play(start({CHIEF: "tea"}), sn.Walk("room_f"), sn.Search(), sn.Leave("tea"))
    assert announced(state) == [sn.SearchEnded(seat=CHIEF, room="room_f")]
    assert told(state) == {CHIEF: [sn.CardLeft(room="room_f", card="tea")]}
    assert (hand(state, CHIEF), state.table.room_cards[4:]) == ("steak", ("handcuffs", None))
    assert not choices(state, sn.Search)
    state = play(end_turn(state), sn.Enter("blue"), sn.Walk("room_f"), sn.Search())
    assert announced(state) == [sn.Searched(seat=THIEF, room="room_f", card=None)]
    assert told(state) == {THIEF: [sn.CardFound(room="room_f", card="tea")]}


def test_an_action_with_a_pawn_needs_a_walk_and_the_same_space():
    assert not choices(turn_of(meeting(), THIEF), WITH_A_PAWN)
    assert not choices(play(turn_of(meeting(), THIEF), sn.Walk("stairs")), WITH_A_PAWN)


def test_pickpocket_starts_covered_and_the_other_three_are_open():
    assert choices(meeting(), WITH_A_PAWN) == {
        sn.Inspect(OFFICER),
        sn.Whisper(OFFICER),
        sn.OfferTrade(OFFICER, "money"),
        sn.OfferTrade(OFFICER, "tea"),
    }


@pytest.mark.parametrize(
    ("before", "moves", "covered"),
    [
        (uncovered, [sn.Pickpocket(OFFICER)], "pickpocket"),
        (meeting, [sn.Inspect(OFFICER)], "inspect"),
        (meeting, [sn.Whisper(OFFICER)], "whisper"),
        (meeting, [sn.OfferTrade(OFFICER, "tea"), sn.Decline()], "trade"),
    ],
)
def test_one_action_a_walk_and_it_is_then_the_covered_one_for_all(before, moves, covered):
    assert play(before(), moves[0]).table.covered == covered
    state = play(before(), *moves)
    assert not choices(state, WITH_A_PAWN)
    kinds = {type(move) for move in choices(stay(turn_of(state, OFFICER)), WITH_A_PAWN)}
    assert kinds == {sn.Pickpocket, sn.Inspect, sn.Whisper, sn.OfferTrade} - {type(moves[0])}


def test_the_two_kinds_of_action_come_in_either_order():
    state = meeting(pile="frisk")
    one = play(state, sn.Draw(), sn.Whisper(OFFICER))
    assert one.table == play(state, sn.Whisper(OFFICER), sn.Draw()).table


def test_only_a_whisper_reaches_a_seat_with_no_card():
    state = stay(scene(THIEF, {THIEF: "hall", OFFICER: "hall", SPY: "hall"}, pile="tea"))
    assert choices(state, WITH_A_PAWN) == {sn.Whisper(OFFICER), sn.Whisper(SPY)}
    state = play(stay(turn_of(state, SPY)), sn.Draw())
    assert choices(state, WITH_A_PAWN) == {sn.Whisper(THIEF), sn.Whisper(OFFICER)}
    # With no card of its own, the thief has nothing to trade either.
    state = stay(turn_of(state, THIEF))
    assert choices(state, WITH_A_PAWN) == {sn.Whisper(OFFICER), sn.Whisper(SPY), sn.Inspect(SPY)}


def test_a_pickpocket_takes_a_random_card_and_both_know_which():
    results = set()
    for seed in range(8):
        state = play(uncovered(seed=seed), sn.Pickpocket(OFFICER))
        card = told(state)[THIEF][0].card
        taken = [sn.CardTaken(seat=THIEF, target=OFFICER, card=card)]
        assert told(state) == {THIEF: taken, OFFICER: taken}
        assert announced(state) == [sn.Pickpocketed(seat=THIEF, target=OFFICER)]
        results.add((card, hand(state, THIEF), hand(state, OFFICER)))
    assert results == {("map", "map money tea", "steak"), ("steak", "money steak tea", "map")}


def test_an_inspection_shows_a_random_card_to_the_inspector_only():
    seen = set()
    for seed in range(8):
        state = play(meeting(seed=seed), sn.Inspect(OFFICER))
        assert announced(state) == [sn.Inspected(seat=THIEF, target=OFFICER)]
        assert (set(told(state)), hand(state, OFFICER)) == ({THIEF}, "map steak")
        seen.update(told(state)[THIEF])
    assert seen == {sn.CardSeen(seat=OFFICER, card=card) for card in ("map", "steak")}


def test_a_whisper_is_seen_by_all_and_heard_by_two():
    state = play(meeting(), sn.Whisper(OFFICER, "I am no thief."))
    heard = [sn.WhisperHeard(seat=THIEF, target=OFFICER, text="I am no thief.")]
    assert announced(state) == [sn.Whispered(seat=THIEF, target=OFFICER)]
    assert told(state) == {THIEF: heard, OFFICER: heard}


def test_a_whisper_takes_any_text_within_the_limit_and_the_text_counts():
    state = meeting()
    assert play(state, sn.Whisper(OFFICER, "x" * 4000)) != play(state, sn.Whisper(OFFICER))
    assert sn.Whisper(OFFICER, "x") != sn.Whisper(OFFICER)
    assert refusal(state, THIEF, sn.Whisper(SPY, "Too far.")).code == "not_legal"
    with pytest.raises(hr.IllegalMoveError) as caught:
        sn.Whisper(OFFICER, "x" * 4001)
    assert caught.value.code == "bad_text"


def test_a_space_in_a_move_is_its_name():
    with pytest.raises(hr.IllegalMoveError, match="its name"):
        sn.Walk(3)


def test_a_trade_shows_the_target_a_card_to_counter_or_decline():
    state = play(meeting(), sn.OfferTrade(OFFICER, "tea"))
    shown = [sn.CardOffered(seat=THIEF, target=OFFICER, card="tea")]
    assert announced(state) == [sn.TradeOffered(seat=THIEF, target=OFFICER)]
    assert (told(state), offers(state)) == ({THIEF: shown, OFFICER: shown}, {OFFICER: "tea"})
    assert (state.to_act, default(state), speakers(state)) == (
        (OFFICER,),
        sn.Decline(),
        [*range(5)],
    )
    assert choices(state) == {sn.Decline(), sn.Counter("map"), sn.Counter("steak")}


def test_a_counter_shows_the_proposer_a_card_to_accept_or_decline():
    state = play(meeting(), sn.OfferTrade(OFFICER, "tea"), sn.Counter("map"))
    shown = [sn.CardOffered(seat=OFFICER, target=THIEF, card="map")]
    assert announced(state) == [sn.TradeCountered(seat=OFFICER, target=THIEF)]
    assert told(state) == {THIEF: shown, OFFICER: shown}
    assert offers(state) == {THIEF: "map", OFFICER: "tea"}
    assert (state.to_act, default(state)) == ((THIEF,), sn.Decline())
    assert choices(state) == {sn.Accept(), sn.Decline()}


@pytest.mark.parametrize(
    ("answers", "hands"),
    [
        ([sn.Decline()], ("money tea", "map steak")),
        ([sn.Counter("map"), sn.Decline()], ("money tea", "map steak")),
        ([sn.Counter("map"), sn.Accept()], ("map money", "steak tea")),
    ],
)
def test_only_an_accepted_trade_moves_cards(answers, hands):
    state = play(meeting(), sn.OfferTrade(OFFICER, "tea"), *answers)
    accepted = answers[-1] == sn.Accept()
    assert announced(state) == [sn.TradeEnded(seat=THIEF, target=OFFICER, accepted=accepted)]
    assert (hand(state, THIEF), hand(state, OFFICER)) == hands
    assert (state.table.phase, state.table.asked, offers(state)) == ("turn", None, {})


def test_after_a_search_a_timer_puts_back_the_card_that_was_found():
    deck = ["tea", "map", "camera", "steal", "frisk", "steak", "money", "handcuffs"]
    state = sn.SecretNight().start(0, setup=sn.Setup(roles={0: "chief"}, deck=deck))
    state = play(state, sn.Walk("room_f"), sn.Search())
    assert default(state) == sn.Leave("steak")
    assert default(play(state, sn.Leave("money"))) == sn.EndTurn()
