"""Grün Rot Schwarz: discussion, offers, votes and the evening's die."""

import pytest

from hiddenroles.games import gruen_rot_schwarz as grs
from tests.games.gruen_rot_schwarz.helpers import (
    ACTIVIST,
    DETECTIVE,
    SCIENTIST,
    day,
    days,
    evening,
    night,
    offer,
    start,
    step,
    tie,
    vote,
    vote_out,
)
from tests.games.helpers import announced, choices, default, knows, play, speakers, told

EVERYONE = tuple(range(8))


def test_all_close_the_discussion_and_only_the_activist_may_offer():
    state = start()
    assert state.to_act == EVERYONE
    for seat in EVERYONE:
        offers = {grs.OfferToken(other) for other in EVERYONE if seat == ACTIVIST != other}
        assert choices(state, seat=seat) == {grs.Pass(), *offers}
        assert default(state, seat) == grs.Pass()
    assert (step(state).table.phase, announced(step(state))) == ("vote", [])


def test_an_offer_is_open_and_shows_the_activists_role():
    state = step(start(), {ACTIVIST: grs.OfferToken(3)})
    assert announced(state) == [
        grs.TokenOffered(seat=ACTIVIST, target=3),
        grs.RoleRevealed(seat=ACTIVIST, role="activist"),
    ]
    assert (knows(state, None), state.to_act, state.table.asked) == ({6: "activist"}, (3,), 3)
    assert choices(state) == {grs.AnswerOffer(True), grs.AnswerOffer(False)}
    assert default(state) == grs.AnswerOffer(False)


def test_a_refused_offer_gives_no_token_and_is_the_only_one_that_day():
    state = offer(start(), 3, accept=False)
    assert announced(state) == [grs.OfferAnswered(seat=3, accepted=False)]
    assert (state.table.phase, state.table.tokens, state.table.asked) == ("vote", (), None)
    again = step(day(state), {ACTIVIST: grs.OfferToken(3)})
    assert announced(again) == [grs.TokenOffered(seat=ACTIVIST, target=3)]


@pytest.mark.parametrize("seat", [3, DETECTIVE])
def test_a_token_converts_a_member_of_humanity_who_keeps_their_role(seat):
    state = offer(start(), seat)
    assert announced(state) == [grs.OfferAnswered(seat=seat, accepted=True)]
    assert (told(state), state.table.tokens) == ({seat: [grs.Converted()]}, (seat,))
    assert (state.observe(seat).team, state.observe(seat).role) == (
        "activists",
        start().roles[seat],
    )


@pytest.mark.parametrize(("seat", "team"), [(0, "aliens"), (SCIENTIST, "activists")])
def test_an_alien_or_the_scientist_keeps_the_token_and_their_team(seat, team):
    state = offer(start(), seat)
    assert (state.table.tokens, state.observe(seat).team, told(state)) == ((seat,), team, {})


def test_no_token_is_offered_to_a_holder_or_to_the_dead():
    state = day(offer(start(), 3), out=4)
    assert choices(state, grs.OfferToken, ACTIVIST) == set(map(grs.OfferToken, (0, 1, 2, 5, 7)))


def test_nobody_offers_once_the_activist_is_out():
    state = day(start(), out=ACTIVIST)
    assert [state.legal_moves(seat) for seat in state.to_act] == [(grs.Pass(),)] * 7


def test_the_living_vote_for_another_living_seat():
    state = step(day(day(start(), out=4)))
    assert state.to_act == (0, 1, 2, 3, 5, 6, 7)
    assert choices(state, seat=2) == set(map(grs.VoteOut, (0, 1, 3, 5, 6, 7)))


def test_the_most_votes_eliminate_without_a_majority_and_show_the_role():
    votes = (5, 5, 0, 1, 2, 3, 4, 6)
    state = vote(step(start()), votes)
    assert announced(state)[:2] == [
        grs.Voted(votes=votes, eliminated=5),
        grs.RoleRevealed(seat=5, role="detective"),
    ]
    assert (state.table.alive, knows(state, None)) == ((0, 1, 2, 3, 4, 6, 7), {5: "detective"})


def test_after_a_tie_all_vote_again_with_the_same_choice():
    first = step(start())
    votes = (5, 5, 5, 1, 1, 1, 4, 6)
    state = vote(first, votes)
    assert announced(state) == [grs.Voted(votes=votes, eliminated=None)]
    assert (state.table.phase, state.to_act) == ("second_vote", EVERYONE)
    assert all(state.legal_moves(seat) == first.legal_moves(seat) for seat in EVERYONE)
    assert vote_out(state, 0).table.alive == EVERYONE[1:]


def test_a_second_tie_eliminates_nobody_and_tomorrow_has_a_vote():
    state = tie(tie(step(start())))
    assert (state.table.phase, state.table.alive) == ("evening", EVERYONE)
    assert step(day(state)).table.phase == "vote"


def test_the_vote_is_skipped_on_the_one_day_after_an_elimination():
    state = step(day(start(), out=4))
    assert (state.table.phase, announced(state)[0]) == ("evening", grs.VoteSkipped())
    state = tie(step(day(state)))
    assert announced(state) == [grs.Voted(votes=(1, 2, 3, 5, None, 6, 7, 0), eliminated=None)]


def test_a_murder_does_not_skip_the_vote():
    assert step(day(start(), {0: grs.Murder(3)})).table.phase == "vote"


def test_the_living_talk_by_day_only():
    state = step(start(), {ACTIVIST: grs.OfferToken(3)})
    voting = play(state, grs.AnswerOffer(False))
    for daytime in start(), state, voting, tie(voting):
        assert speakers(daytime) == list(EVERYONE)
    assert speakers(evening(start())) == speakers(night(start())) == []
    assert speakers(day(start(), out=0)) == list(EVERYONE[1:])


def test_the_first_roller_is_a_random_living_seat():
    rollers = {evening(start(roller=None, seed=seed), out=3).table.roller for seed in range(60)}
    assert rollers == {0, 1, 2, 4, 5, 6, 7}


def test_the_die_passes_to_the_next_living_seat():
    state = day(start(roller=7), out=0)
    assert (state.table.roller, evening(state).table.roller) == (7, 1)


@pytest.mark.parametrize(("roller", "out", "rolls"), [(0, 3, 0), (3, 3, 4), (7, 7, 0)])
def test_the_setups_roller_passes_the_die_on_if_eliminated(roller, out, rolls):
    assert evening(start(roller=roller), out=out).to_act == (rolls,)


def test_the_card_is_public_and_the_roller_alone_sees_the_die():
    state = evening(start(("red", 2, 7)))
    card = grs.ActionCard("red", 2)
    assert announced(state)[1:] == [grs.CardTurned(roller=2, card=card)]
    assert (state.table.card, state.table.draw_size) == (card, 39)
    assert told(state) == {2: [grs.DieRolled(face=7)]}
    assert [state.observe(seat).roll for seat in (2, 3, None)] == [7, None, None]
    assert night(state).observe(2).roll is None


def test_the_setups_rolls_come_night_by_night_and_then_chance_takes_over():
    later = set()
    for seed in range(25):
        state = start(
            ("green", 0, 3), ("green", 0, 5), seed=seed, cards=[grs.ActionCard("green", 0)] * 3
        )
        assert [days(state, n).table.reported for n in (1, 2)] == [3, 5]
        later.add(days(state, 3).table.reported)
    assert later == set(range(1, 9))


@pytest.mark.parametrize("roller", [2, DETECTIVE])
def test_humanity_must_report_the_true_face(roller):
    assert choices(evening(start(("red", 0, 7), roller=roller))) == {grs.Report(7)}


@pytest.mark.parametrize("roller", [0, 3, ACTIVIST, SCIENTIST])
def test_aliens_activists_and_converts_may_report_any_face_but_a_timer_is_honest(roller):
    state = evening(offer(start(("red", 0, 7), roller=roller), 3))
    assert (choices(state), default(state)) == (set(map(grs.Report, range(1, 13))), grs.Report(7))


@pytest.mark.parametrize(
    ("modifier", "face", "added"), [(3, 8, 11), (-2, 4, 2), (-2, 2, 1), (-2, 1, 1)]
)
def test_the_reported_face_plus_the_modifier_but_at_least_one_is_added(modifier, face, added):
    state = evening(day(start(("red", 0, 10), ("green", modifier, 5), roller=0)))
    assert state.table.reported is None
    state = play(state, grs.Report(face))
    assert announced(state) == [
        grs.Reported(roller=1, face=face, added=added, total=10 + added),
        grs.NightStarted(night=2),
    ]
    assert (state.table.total, state.table.reported, told(state)) == (10 + added, face, {})


def test_an_empty_deck_is_reshuffled():
    cards = [grs.ActionCard("green", 1), grs.ActionCard("red", 2)]
    state = days(start(cards=cards), 2)
    assert state.table.draw_size == 0
    state = evening(state)
    assert (announced(state)[1], state.table.draw_size) == (grs.Reshuffled(draw_size=2), 1)
    assert {state.table.card, evening(day(state)).table.card} == set(cards)


def test_a_table_whose_timers_all_run_out_votes_nobody_out():
    state = grs.GruenRotSchwarz().start(0)
    for phase in "discussion", "vote", "second_vote":
        assert state.table.phase == phase
        state = state.apply_all({seat: state.observe(seat).default_move for seat in state.to_act})
    assert (state.table.phase, len(state.table.alive)) == ("evening", 8)
