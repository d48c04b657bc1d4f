"""The Resistance without plots: proposals, votes, missions and the end."""

from itertools import combinations

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from tests.games.helpers import announced, choices, default, ending, knows, refusal, told
from tests.games.resistance.helpers import (
    mission,
    missions,
    play_cards,
    propose,
    reject,
    start,
    vote,
)


def test_any_team_of_the_right_size_may_be_proposed_with_or_without_the_leader():
    assert choices(start()) == {r.Propose(team) for team in combinations(range(5), 2)}
    assert choices(mission(start())) == {r.Propose(team) for team in combinations(range(5), 3)}


@pytest.mark.parametrize("team", [[0], [0, 1, 2], [1, 1], [0, 5], [-1, 0]], ids=str)
def test_any_other_team_is_refused(team):
    assert refusal(start(), 0, r.Propose(team)).code == "not_legal"


def test_only_the_leader_proposes():
    assert refusal(start(), 1, r.Propose([0, 1])).code == "not_to_act"


def test_a_team_is_any_iterable_and_is_kept_sorted():
    assert {r.Propose(team).seats for team in ([3, 1], {1, 3}, iter((3, 1)))} == {(1, 3)}


def test_a_proposal_is_public_and_everyone_votes_on_it():
    state = propose(start(), [3, 1])
    assert announced(state) == [r.Proposed(leader=0, seats=(1, 3))]
    assert (state.table.proposal, state.to_act) == ((1, 3), (0, 1, 2, 3, 4))
    assert choices(state, seat=2) == {r.Vote(True), r.Vote(False)}


def test_votes_are_hidden_until_all_are_in():
    state = propose(start())
    assert state.apply(1, r.Vote(True)).observe(0) == state.apply(1, r.Vote(False)).observe(0)


def test_a_majority_sends_the_team():
    state = vote(propose(start(), [1, 3]), yes=(0, 2, 4))
    assert announced(state) == [r.Voted(votes=(True, False, True, False, True), approved=True)]
    assert (state.table.phase, state.table.proposal, state.to_act) == ("mission", (1, 3), (1, 3))


def test_a_rejection_passes_the_lead_clockwise():
    state = vote(propose(start(leader=4)), yes=(0, 1))
    assert announced(state) == [r.Voted(votes=(True, True, False, False, False), approved=False)]
    table = state.table
    assert (table.phase, table.leader, table.rejections, table.proposal) == ("proposal", 0, 1, ())


def test_a_tie_rejects():
    assert vote(propose(start(6)), yes=(0, 1, 2)).table.rejections == 1


@pytest.mark.parametrize(
    ("players", "yes", "phase"), [(6, 3, "mission"), (6, 2, "proposal"), (5, 2, "proposal")]
)
def test_ties_approve_approves_a_tie_but_no_minority(players, yes, phase):
    assert vote(propose(start(players, ties_approve=True)), yes=range(yes)).table.phase == phase


def test_the_fifth_rejection_wins_for_the_spies_and_the_lead_stays():
    state = reject(start(), 5)
    assert ending(state) == ("spies", "five_rejections")
    assert (state.table.leader, state.table.rejections, state.table.proposal) == (4, 5, ())


@pytest.mark.parametrize("failures", [0, 1])
def test_rejections_return_to_zero_between_missions(failures):
    state = mission(reject(start(), 4), failures)
    assert (state.table.rejections, state.table.leader) == (0, 0)
    assert reject(state, 4).outcome is None


def test_only_a_spy_may_play_a_failure():
    state = vote(propose(start(), [0, 4]))
    assert choices(state, seat=0) == {r.PlayMission(True)}
    assert choices(state, seat=4) == {r.PlayMission(True), r.PlayMission(False)}
    assert refusal(state, 0, r.PlayMission(False)).code == "not_legal"


def test_resistance_may_fail_lets_any_member_play_a_failure():
    state = vote(propose(start(resistance_may_fail=True), [0, 1]))
    assert play_cards(state, failing=[0]).table.results == (False,)


def test_an_error_message_tells_no_role():
    state = vote(propose(start(), [0, 4]))
    loyal, spy = (str(refusal(state, seat, r.Vote(True))) for seat in (0, 4))
    assert loyal.replace("seat 0", "seat 4") == spy
    message = str(refusal(state, 0, r.PlayMission(False)))
    assert not any(word in message.lower() for word in ("spy", "spies", "resistance", "false"))


def test_seat_minus_one_is_not_the_last_seat():
    with pytest.raises(hr.IllegalMoveError) as caught:
        start().observe(-1)
    assert caught.value.code == "bad_seat"


def test_only_the_number_of_failures_is_shown():
    sent = vote(propose(start(), [3, 4]))
    state = play_cards(sent, failing=[3])
    assert announced(state) == [r.MissionEnded(mission=1, seats=(3, 4), failures=1, success=False)]
    assert told(state) == {
        3: [r.MissionCardPlayed(success=False)],
        4: [r.MissionCardPlayed(success=True)],
    }
    assert state.observe(0) == play_cards(sent, failing=[4]).observe(0)


def test_the_table_keeps_each_missions_result_and_failures():
    table = missions(start(), 0, 2, 1).table
    assert (table.results, table.failures) == ((True, False, False), (0, 2, 1))
    assert (table.proposal, table.leader) == ((), 3)


@pytest.mark.parametrize("players", range(5, 11))
@pytest.mark.parametrize("option", [True, False])
def test_the_fourth_mission_needs_two_failures_from_seven_players(players, option):
    needed = 2 if option and players >= 7 else 1
    state = missions(start(players, two_fails_on_fourth=option), 0, 1, 0)
    assert state.table.failures_needed == (1, 1, 1, needed, 1)
    assert [mission(state, n).table.results[3] for n in (0, 1, 2)] == [True, needed == 2, False]


def test_three_successes_win_for_the_resistance():
    state = missions(start(), 1, 0, 1, 0, 0)
    assert ending(state) == ("resistance", "three_successes")
    assert (state.outcome.winners, state.outcome.scores) == ((0, 1, 2), (1, 1, 1, 0, 0))
    assert (state.table.leader, state.table.proposal) == (4, ())


def test_three_failures_win_for_the_spies_and_show_every_role():
    state = missions(start(), 1, 1, 1)
    assert ending(state) == ("spies", "three_failures")
    assert state.outcome.winners == (3, 4)
    assert knows(state, None) == dict(enumerate(state.roles))


def test_a_timer_votes_no_and_plays_a_success():
    state = propose(start(), [0, 4])
    assert default(state, 2) == r.Vote(False)
    assert default(vote(state), 4) == r.PlayMission(True)
