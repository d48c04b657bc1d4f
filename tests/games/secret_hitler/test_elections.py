"""Secret Hitler: nominations, votes, term limits and the election tracker."""

import pytest

from hiddenroles.games import secret_hitler as sh
from tests.games.helpers import announced, default, ending, play, refusal, told
from tests.games.secret_hitler.helpers import (
    elect,
    eligible,
    fail,
    govern,
    rounds,
    start,
    vote,
)


def test_the_president_nominates_another_seat_and_all_vote():
    state = start(president=2)
    assert eligible(state) == [0, 1, 3, 4]
    state = play(state, sh.Nominate(4))
    assert announced(state) == [sh.Nominated(president=2, chancellor=4)]
    assert (state.table.chancellor, state.to_act) == (4, (0, 1, 2, 3, 4))
    assert default(state, 1) == sh.Vote(False)


def test_a_majority_elects_and_the_votes_are_public():
    state = vote(play(start(), sh.Nominate(1)), yes=(0, 1, 4))
    assert announced(state) == [sh.Voted(votes=(True, True, False, False, True), approved=True)]
    assert (state.table.phase, state.to_act) == ("discard", (0,))


def test_a_tie_fails_advances_the_tracker_and_ends_the_round():
    state = vote(play(start(6, president=5), sh.Nominate(1)), yes=(0, 1, 2))
    assert announced(state) == [
        sh.Voted(votes=(True,) * 3 + (False,) * 3, approved=False),
        sh.TrackerAdvanced(election_tracker=1),
        sh.RoundStarted(president=0),
    ]
    table = state.table
    assert (table.president, table.chancellor, table.election_tracker) == (0, None, 1)


def test_both_members_of_the_last_government_are_term_limited_among_six():
    state = govern(start(6, "LLF"), "L", chancellor=3)
    assert (state.table.term_limited, eligible(state)) == ((0, 3), [2, 4, 5])
    assert (state.table.last_president, state.table.last_chancellor) == (0, 3)
    assert refusal(state, 1, sh.Nominate(0)).code == "not_legal"


def test_only_the_chancellor_is_term_limited_among_five():
    state = govern(start(5, "LLF"), "L", chancellor=3)
    assert (state.table.term_limited, eligible(state)) == ((3,), [0, 2, 4])


def test_term_limits_count_the_living_and_not_the_seats():
    state = govern(rounds(start(6, "FFL" * 4), "FFF"), "F", chancellor=1)
    assert state.table.term_limited == (1, 3)
    state = play(state, sh.Execute(0))
    assert (state.table.president, state.table.term_limited, eligible(state)) == (
        4,
        (1,),
        [2, 3, 5],
    )


def test_an_executed_chancellor_leaves_the_president_term_limited_among_six():
    state = govern(rounds(start(7, "FFL" * 4), "FFF"), "F", chancellor=3)
    assert play(state, sh.Execute(3)).table.term_limited == (5,)


def test_a_failed_government_changes_no_term_limit():
    state = fail(govern(start(7, "LLF"), "L", chancellor=5), 2)
    assert state.table.term_limited == (0, 5)


def test_an_election_does_not_reset_the_tracker_but_a_policy_does():
    state = fail(start(5, "LLF"), 2)
    assert elect(state).table.election_tracker == 2
    assert govern(state, "L").table.election_tracker == 0


def test_the_third_failure_enacts_the_top_tile_and_clears_term_limits():
    state = fail(govern(start(7, "LLF LF"), "L", chancellor=5), 3)
    assert announced(state)[1:] == [
        sh.TrackerAdvanced(election_tracker=3),
        sh.PolicyEnacted(policy="liberal", chancellor=None),
        sh.RoundStarted(president=4),
    ]
    table = state.table
    assert (table.liberal_policies, table.election_tracker, table.draw_size) == (2, 0, 13)
    assert (table.term_limited, table.last_president, table.last_chancellor) == ((), None, None)
    assert eligible(state) == [0, 1, 2, 3, 5, 6]


@pytest.mark.parametrize(("players", "before"), [(9, ""), (7, "F"), (5, "FF"), (5, "FFF")])
def test_the_trackers_policy_grants_no_power(players, before):
    state = fail(rounds(start(players, "FFL" * len(before) + "F"), before), 3)
    assert (state.table.phase, state.table.fascist_policies) == ("nomination", len(before) + 1)
    assert told(state) == {}


@pytest.mark.parametrize(
    ("deck", "end"),
    [("LLLLL", ("liberal", "liberal_policies")), ("FFFFFF", ("fascist", "fascist_policies"))],
)
def test_the_trackers_policy_can_win_and_the_presidency_then_stays(deck, end):
    state = fail(start(5, deck), 3 * len(deck) - 1)
    assert ending(fail(state)) == end
    assert fail(state).table.president == state.table.president


def test_hitler_may_be_elected_before_the_third_fascist_policy():
    state = elect(rounds(start(5, "FFL" * 2), "FF"), 4)
    assert (state.outcome, state.table.not_hitler, len(announced(state))) == (None, (), 1)


def test_electing_hitler_after_three_fascist_policies_wins():
    state = elect(rounds(start(5, "FFL" * 3), "FFF"), 4)
    assert ending(state) == ("fascist", "hitler_elected")
    assert (state.outcome.winners, state.outcome.scores) == ((3, 4), (0, 0, 0, 1, 1))
    assert (state.table.not_hitler, state.table.draw_size, told(state)) == ((), 8, {})


def test_merely_nominating_hitler_wins_and_proves_nothing():
    state = vote(play(rounds(start(5, "FFL" * 3), "FFF"), sh.Nominate(4)), yes=())
    assert (state.outcome, state.table.not_hitler) == (None, ())


def test_any_other_chancellor_elected_then_is_known_not_to_be_hitler():
    state = rounds(start(5, "FFL FFL FFL LLF"), "FFF")
    assert announced(elect(state, 2))[1:] == [sh.ProvedNotHitler(seat=2)]
    state = elect(govern(state, "L", chancellor=2), 1)
    assert state.table.not_hitler == (1, 2)
    assert state.observe(None).known_roles == (None,) * 5
