"""Secret Hitler: the presidential powers, and claims."""

import pytest

from hiddenroles.games import secret_hitler as sh
from tests.games.helpers import announced, choices, default, ending, knows, play, speakers, told
from tests.games.secret_hitler.helpers import (
    elect,
    eligible,
    fail,
    govern,
    rounds,
    start,
    tiles,
    veto,
    veto_zone,
    vote,
)

SMALL = (None, None, "peek", "execution", "execution")
MEDIUM = (None, "investigation", "special_election", "execution", "execution")
LARGE = ("investigation", "investigation", "special_election", "execution", "execution")


def at_policy(number, players, **options):
    """Return a game in which a government has just enacted that many Fascist policies."""
    return govern(rounds(start(players, "FFL" * 5, **options), "F" * (number - 1)), "F")


@pytest.mark.parametrize(
    ("players", "powers"),
    [(5, SMALL), (6, SMALL), (7, MEDIUM), (8, MEDIUM), (9, LARGE), (10, LARGE)],
)
def test_each_fascist_policy_grants_the_power_for_the_table_size(players, powers):
    assert start(players).table.powers == powers
    for number, power in enumerate(powers, start=1):
        state = at_policy(number, players)
        assert state.table.phase == ("nomination" if power in (None, "peek") else power)
        assert bool(told(state)) == (power == "peek")


def test_a_liberal_policy_grants_no_power():
    state = govern(rounds(start(9, "FFL LLF"), "F"), "L")
    assert state.table.phase == "nomination"


def test_a_peek_shows_the_president_the_top_three_in_order_and_leaves_them():
    state = rounds(start(5, "FFL FFL FFL LFL"), "FFF")
    assert announced(state)[1:] == [sh.Peeked(president=2), sh.RoundStarted(president=3)]
    assert told(state) == {2: [sh.PoliciesSeen(policies=tiles("LFL"))]}
    assert elect(state).observe(3).hand == tiles("FLL")


@pytest.mark.parametrize(("target", "party"), [(1, "liberal"), (5, "fascist"), (8, "fascist")])
def test_an_investigation_shows_the_president_alone_the_party(target, party):
    state = play(at_policy(1, 9), sh.Investigate(target))
    assert announced(state) == [
        sh.Investigated(president=0, target=target),
        sh.RoundStarted(president=1),
    ]
    assert told(state) == {0: [sh.PartySeen(seat=target, party=party)]}
    assert [state.observe(seat).known_parties[target] for seat in (0, 2, None)] == [
        party,
        None,
        None,
    ]
    assert (knows(state, 0), state.table.investigated) == ({0: "liberal"}, (target,))


def test_an_investigation_must_be_used_on_another_seat_and_on_nobody_twice():
    state = at_policy(1, 9)
    assert choices(state) == {sh.Investigate(seat) for seat in range(1, 9)}
    state = govern(play(state, sh.Investigate(6)), "F")
    assert choices(state) == {sh.Investigate(seat) for seat in (0, 2, 3, 4, 5, 7, 8)}
    assert play(state, sh.Investigate(3)).table.investigated == (3, 6)


def test_a_special_election_may_name_any_other_seat_even_a_term_limited_one():
    state = at_policy(3, 7)
    chancellor = state.table.chancellor
    assert choices(state) == {sh.CallSpecialElection(seat) for seat in (0, 1, 3, 4, 5, 6)}
    state = play(state, sh.CallSpecialElection(chancellor))
    assert announced(state) == [
        sh.SpecialElectionCalled(president=2, target=chancellor),
        sh.RoundStarted(president=chancellor),
    ]
    assert (state.to_act, state.table.special_caller) == ((chancellor,), 2)
    assert 2 not in eligible(state)


@pytest.mark.parametrize("finish", [fail, lambda state: govern(state, "L")], ids=["failed", "won"])
@pytest.mark.parametrize("target", [3, 5])
def test_after_a_special_election_the_seat_after_the_caller_presides(finish, target):
    state = finish(play(at_policy(3, 7), sh.CallSpecialElection(target)))
    assert (state.table.president, state.table.special_caller) == (3, None)
    assert fail(state).table.president == 4


@pytest.mark.parametrize(("victim", "president"), [(2, 3), (3, 4)])
def test_the_rotation_resumes_after_a_dead_caller_and_skips_a_dead_successor(victim, president):
    state = govern(play(at_policy(3, 7), sh.CallSpecialElection(5)), "F")
    assert play(state, sh.Execute(victim)).table.president == president


def test_an_execution_must_be_used_on_another_living_seat():
    state = at_policy(4, 5)
    assert choices(state) == {sh.Execute(seat) for seat in (0, 1, 2, 4)}
    state = govern(play(state, sh.Execute(1)), "F")
    assert choices(state) == {sh.Execute(seat) for seat in (0, 2, 3)}


def test_executing_hitler_wins_for_the_liberals():
    state = play(at_policy(4, 5), sh.Execute(4))
    assert ending(state) == ("liberal", "hitler_executed")
    assert (state.table.alive, state.table.president) == ((0, 1, 2, 3), 3)


def test_the_executed_keep_their_secret_and_neither_vote_hold_office_nor_talk():
    state = play(at_policy(4, 6), sh.Execute(4))
    assert announced(state) == [sh.Executed(president=3, target=4), sh.RoundStarted(president=5)]
    assert (knows(state, None), speakers(state)) == ({}, [0, 1, 2, 3, 5])
    assert 4 not in eligible(state)
    assert 4 not in state.table.not_hitler
    state = play(state, sh.Nominate(eligible(state)[0]))
    assert state.to_act == (0, 1, 2, 3, 5)
    votes = (True, True, True, False, None, False)
    assert announced(vote(state, yes=(0, 1, 2)))[0] == sh.Voted(votes=votes, approved=True)


def test_the_executed_still_win_with_their_team():
    state = govern(play(at_policy(4, 5), sh.Execute(1)), "F")
    state = play(state, sh.Execute(3))
    assert elect(state, 4).outcome.winners == (3, 4)


def counts(most):
    return {sh.Pass(), *(sh.ClaimPolicies(liberal) for liberal in range(most + 1))}


def test_both_members_claim_at_once_and_before_any_power():
    state = govern(start(9, "FFL", president=3, claims=True), "F", chancellor=1)
    assert state.to_act == (1, 3)
    assert (choices(state, seat=3), choices(state, seat=1)) == (counts(3), counts(2))
    assert default(state, 1) == default(state, 3) == sh.Pass()
    assert speakers(state) == list(range(9))
    state = state.apply_all({1: sh.Pass(), 3: sh.ClaimPolicies(3)})
    assert announced(state) == [
        sh.PoliciesClaimed(seat=3, liberal=3, held=3),
        sh.PoliciesClaimed(seat=1, liberal=None, held=2),
    ]
    assert state.table.phase == "investigation"


def no_claims(state):
    return state.apply_all(dict.fromkeys(state.to_act, sh.Pass()))


def test_a_liberal_policy_is_claimed_too_and_then_grants_no_power():
    state = govern(rounds(start(9, "FFL LLF", claims=True), "F"), "L")
    assert (state.table.phase, no_claims(state).table.phase) == ("policy_claim", "nomination")


@pytest.mark.parametrize(("move", "liberal"), [(sh.ClaimPolicies(0), 0), (sh.Pass(), None)])
def test_the_president_may_claim_after_a_peek(move, liberal):
    state = no_claims(at_policy(3, 5, claims=True))
    assert (state.to_act, choices(state), default(state)) == ((2,), counts(3), sh.Pass())
    assert announced(play(state, move)) == [
        sh.PeekClaimed(seat=2, liberal=liberal),
        sh.RoundStarted(president=3),
    ]


@pytest.mark.parametrize(
    ("move", "party"), [(sh.ClaimParty("fascist"), "fascist"), (sh.Pass(), None)]
)
def test_the_president_may_claim_any_party_after_an_investigation(move, party):
    state = play(no_claims(at_policy(2, 9, claims=True)), sh.Investigate(2))
    assert choices(state) == {sh.Pass(), sh.ClaimParty("liberal"), sh.ClaimParty("fascist")}
    assert default(state) == sh.Pass()
    assert announced(play(state, move)) == [
        sh.PartyClaimed(seat=1, target=2, party=party),
        sh.RoundStarted(president=2),
    ]


def test_nothing_is_claimed_after_the_tracker_a_veto_or_the_last_policy():
    assert fail(start(claims=True), 3).table.phase == "nomination"
    state = veto_zone(reshuffles=["FFF"], claims=True)
    assert (veto(state).table.phase, govern(state, "F").table.phase) == ("nomination", "over")


def test_each_claim_is_its_makers_when_the_president_has_the_lower_seat():
    state = govern(start(5, "FFL", claims=True), "F", chancellor=2)
    assert state.to_act == (0, 2)
    assert announced(state.apply_all({0: sh.ClaimPolicies(1), 2: sh.ClaimPolicies(0)}))[:2] == [
        sh.PoliciesClaimed(seat=0, liberal=1, held=3),
        sh.PoliciesClaimed(seat=2, liberal=0, held=2),
    ]


@pytest.mark.parametrize("dead", [(0, 2), (2, 5), (5, 0)])
def test_with_two_dead_each_vote_stays_with_its_seat(dead):
    setup = sh.Setup({3: "hitler"}, 0, tiles("FFL" * 5))
    state = rounds(sh.SecretHitler(6).start(0, setup=setup), "FFF")
    for victim in dead:
        state = play(govern(state, "F"), sh.Execute(victim))
    state = vote(play(state, sh.Nominate(eligible(state)[0])), yes=[1])
    assert announced(state)[0].votes == tuple(None if n in dead else n == 1 for n in range(6))
