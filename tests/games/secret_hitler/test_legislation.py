"""Secret Hitler: the legislative session, vetoes, reshuffles and talk."""

import pytest

import hiddenroles as hr
from hiddenroles.games import secret_hitler as sh
from tests.games.helpers import announced, choices, default, ending, play, refusal, speakers, told
from tests.games.secret_hitler.helpers import (
    elect,
    fail,
    govern,
    hand_on,
    propose_veto,
    rounds,
    start,
    tiles,
    veto,
    veto_zone,
)


def hands(state):
    held = {seat: state.observe(seat).hand for seat in [*range(state.game.players), None]}
    return {seat: hand for seat, hand in held.items() if hand}


def piles(state):
    return state.table.draw_size, state.table.discard_size


def test_the_president_alone_sees_three_tiles_in_alphabetical_order():
    state = elect(start(5, "LFL"), 2)
    assert (hands(state), piles(state)) == ({0: tiles("FLL")}, (14, 0))
    assert told(state) == {0: [sh.PoliciesDrawn(policies=tiles("FLL"))]}
    assert choices(state) == {sh.Discard("fascist"), sh.Discard("liberal")}


def test_the_discard_is_secret_and_counts_at_once():
    state = play(elect(start(5, "LFL"), 2), sh.Discard("liberal"))
    assert (hands(state), piles(state), state.to_act) == ({2: tiles("FL")}, (14, 1), (2,))
    assert announced(state) == [sh.PoliciesPassed(president=0, chancellor=2)]
    assert told(state) == {
        0: [sh.PolicyDiscarded(policy="liberal")],
        2: [sh.PoliciesReceived(policies=tiles("FL"))],
    }


def test_the_chancellor_enacts_one_tile_and_the_presidency_passes():
    state = govern(start(5, "LFF"), "L", chancellor=2)
    assert announced(state) == [
        sh.PolicyEnacted(policy="liberal", chancellor=2),
        sh.RoundStarted(president=1),
    ]
    assert (hands(state), piles(state), state.table.chancellor) == ({}, (14, 2), None)
    assert (state.table.liberal_policies, state.table.fascist_policies) == (1, 0)


def test_only_a_tile_in_hand_may_be_played():
    state = elect(start(5, "FFF"), 2)
    assert refusal(state, 0, sh.Discard("liberal")).code == "not_legal"
    assert play(state, sh.Discard("fascist")).legal_moves(2) == (sh.Enact("fascist"),)


def test_a_timer_discards_a_fascist_tile_enacts_a_liberal_one_and_refuses_a_veto():
    state = elect(start(5, "LFF"))
    assert default(state) == sh.Discard("fascist")
    assert default(play(state, default(state))) == sh.Enact("liberal")
    assert default(propose_veto(veto_zone())) == sh.AnswerVeto(False)


def test_five_liberal_policies_win_with_no_reshuffle_and_no_new_president():
    state = rounds(start(5, "LFF" * 5), "LLLLL")
    assert ending(state) == ("liberal", "liberal_policies")
    assert (state.outcome.winners, state.table.president, piles(state)) == ((0, 1, 2), 4, (2, 10))


def test_six_fascist_policies_win():
    state = govern(veto_zone(reshuffles=["FFF"]), "F")
    assert ending(state) == ("fascist", "fascist_policies")
    assert state.table.fascist_policies == 6


def test_the_government_is_silent_from_its_election_until_the_enactment():
    assert speakers(play(start(), sh.Nominate(2))) == [0, 1, 2, 3, 4]
    state = elect(start(5, "LFF"), 2)
    assert speakers(state) == speakers(hand_on(state, "L")) == [1, 3, 4]
    with pytest.raises(hr.IllegalMoveError) as caught:
        state.say(2, "Pass me a Liberal.")
    assert caught.value.code == "may_not_speak"
    assert speakers(play(hand_on(state, "L"), sh.Enact("liberal"))) == [0, 1, 2, 3, 4]


def test_the_government_is_silent_during_a_veto_until_it_is_agreed():
    state = propose_veto(veto_zone())
    table = state.table
    rest = [seat for seat in table.alive if seat not in (table.president, table.chancellor)]
    assert speakers(state) == speakers(play(state, sh.AnswerVeto(False))) == rest
    assert speakers(play(state, sh.AnswerVeto(True))) == list(table.alive)


def test_there_is_no_veto_before_five_fascist_policies():
    state = hand_on(elect(rounds(start(5, "FFL" * 5), "FFFF")), "F")
    assert choices(state) == {sh.Enact("fascist")}


def test_the_president_answers_a_veto_while_the_chancellor_keeps_both_tiles():
    state = propose_veto(veto_zone(reshuffles=["FFL"]))
    table = state.table
    assert announced(state) == [sh.VetoProposed(chancellor=table.chancellor)]
    assert (state.to_act, hands(state)) == ((table.president,), {table.chancellor: tiles("FL")})
    assert choices(state) == {sh.AnswerVeto(True), sh.AnswerVeto(False)}


def test_an_agreed_veto_discards_both_tiles_and_advances_the_tracker():
    before = veto_zone()
    state = veto(before)
    assert announced(state)[:2] == [
        sh.VetoAnswered(president=before.table.president, agreed=True),
        sh.TrackerAdvanced(election_tracker=1),
    ]
    assert (piles(before), piles(state), hands(state)) == ((12, 0), (9, 3), {})
    assert (state.table.phase, state.table.fascist_policies) == ("nomination", 5)


def test_a_vetoed_government_is_term_limited():
    state = propose_veto(veto_zone(8))
    government = tuple(sorted([state.table.president, state.table.chancellor]))
    assert play(state, sh.AnswerVeto(True)).table.term_limited == government


def test_a_refusal_enacts_nothing_and_allows_no_second_veto():
    state = play(propose_veto(veto_zone(reshuffles=["FFL"])), sh.AnswerVeto(False))
    table = state.table
    assert announced(state) == [sh.VetoAnswered(president=table.president, agreed=False)]
    assert (table.liberal_policies, table.fascist_policies, table.election_tracker) == (0, 5, 0)
    assert state.to_act == (table.chancellor,)
    assert choices(state) == {sh.Enact("fascist"), sh.Enact("liberal")}


def test_the_next_government_may_veto_again_after_a_refusal():
    state = propose_veto(veto_zone(reshuffles=["FFL"]))
    state = play(state, sh.AnswerVeto(False), sh.Enact("liberal"))
    assert propose_veto(state).table.phase == "veto"


def test_a_veto_that_fills_the_tracker_enacts_the_top_tile_and_clears_term_limits():
    table = veto(fail(veto_zone(8, reshuffles=["FFF L"]), 2)).table
    assert (table.liberal_policies, table.election_tracker, table.term_limited) == (1, 0, ())


def test_a_veto_that_meets_a_short_pile_loses_no_tile():
    state = veto(rounds(veto_zone(reshuffles=["LFF LFF LFF"]), "LLL"))
    assert announced(state)[2] == sh.Reshuffled(draw_size=9)
    assert (piles(state), state.table.election_tracker) == ((9, 0), 1)


@pytest.mark.parametrize("top", "LF")
def test_a_reshuffle_that_is_due_comes_before_the_top_tile_after_a_veto(top):
    state = veto_zone(reshuffles=["LFF LFF LFL", top])
    state = veto(fail(rounds(state, "LLL"), 2))
    assert announced(state)[2:4] == [
        sh.Reshuffled(draw_size=9),
        sh.PolicyEnacted(policy=tiles(top)[0], chancellor=None),
    ]
    assert piles(state) == (8, 0)


def test_three_tiles_are_not_reshuffled_but_two_are_after_the_trackers_policy():
    state = fail(rounds(start(5, "LFF LFF FLF FLF LFL"), "LLFF"), 6)
    assert piles(state) == (3, 8)
    state = fail(rounds(start(5, "LFF LFF FLF FLF FLF"), "LLFF"), 9)
    assert (announced(state)[-2], piles(state)) == (sh.Reshuffled(draw_size=10), (10, 0))


def test_the_reshuffle_comes_before_a_peek():
    state = rounds(start(5, "LFF LFF FFL FFL FFL", reshuffles=["LFL"]), "LLFFF")
    assert announced(state)[1:3] == [sh.Reshuffled(draw_size=12), sh.Peeked(president=4)]
    assert told(state) == {4: [sh.PoliciesSeen(policies=tiles("LFL"))]}


def test_a_wished_for_tile_that_is_not_to_be_had_is_skipped():
    # Four of the six Liberal tiles are enacted, so the third wish cannot be met.
    state = rounds(start(5, "LFF" * 5, reshuffles=["LLLLF"]), "LLLLF")
    assert hands(elect(state)) == {0: tiles("FLL")}


def test_a_reshuffle_is_random_where_no_wish_fixes_it():
    games = (rounds(start(5, "LFF LFF FFL FFL FFL", seed=seed), "LLFFF") for seed in range(12))
    assert len({told(state)[4][0] for state in games}) > 2
