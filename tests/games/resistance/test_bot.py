import pytest

import hiddenroles as hr
from hiddenroles.bots import beliefs, heuristic_bot
from hiddenroles.games import resistance as r
from tests.bots.asking import after, answers

YES, NO = r.Vote(True), r.Vote(False)
SUCCESS, FAILURE = r.PlayMission(True), r.PlayMission(False)


def start(plots=None, players=5, leader=0):
    spies = dict.fromkeys((1, 3) if players == 5 else (1, 3, 5), "spy")
    game = r.Resistance(players, plots=plots is not None)
    return game.start(0, setup=r.Setup(roles=spies, leader=leader, plots=plots))


def mission(state, team, failing=()):
    state = after(state, r.Propose(team), YES)
    return state.apply_all({seat: r.PlayMission(seat not in failing) for seat in team})


def test_a_member_leaves_a_proven_spy_off_its_team():
    state = mission(start(leader=4), [0, 1], failing=[1])
    assert all(0 in move.seats and 1 not in move.seats for move in answers(state, 0))


def test_a_member_sends_those_who_succeeded_again():
    state = mission(start(leader=4), [2, 4])
    assert answers(state, 0) == {r.Propose([0, 2, 4])}


def test_a_member_rejects_a_proven_spy_unless_that_would_lose_the_game():
    state = mission(start(), [0, 1], failing=[1])
    for _ in range(4):
        state = after(state, r.Propose([0, 1, 2]))
        assert answers(state, 0) == {NO}
        state = after(state, NO)
    assert answers(after(state, r.Propose([0, 1, 2])), 0) == {YES}


def test_a_member_never_fails_a_mission():
    state = r.Resistance(resistance_may_fail=True).start(0, setup=r.Setup(roles={0: "resistance"}))
    assert answers(after(state, r.Propose([0, 1]), YES), 0) == {SUCCESS}


def test_a_spy_sometimes_bluffs_on_the_first_mission():
    ends = [hr.play(r.Resistance().start(seed), heuristic_bot) for seed in range(30)]
    cards = {
        move
        for end in ends
        for view, move in hr.decisions(end)
        if view.team == "spies" and view.table.phase == "mission" and not view.table.results
    }
    assert cards == {SUCCESS, FAILURE}


def test_two_spies_play_one_failure_between_them():
    state = after(mission(start(), [0, 2]), r.Propose([1, 2, 3]), YES)
    assert (answers(state, 1), answers(state, 3)) == ({FAILURE}, {SUCCESS})


def test_a_spy_drops_its_cover_when_the_game_is_at_stake():
    state = mission(mission(start(), [0, 2]), [0, 2, 4])
    assert answers(after(state, r.Propose([0, 2])), 1) == {NO}
    assert answers(after(state, r.Propose([1, 3]), YES), 1) == {FAILURE}


def test_spies_go_in_pairs_when_two_failures_are_needed():
    state = mission(start(players=7), [0, 2])
    state = mission(mission(state, [0, 2, 4]), [0, 1, 2], failing=[1])
    assert all(len({1, 3, 5} & set(move.seats)) >= 2 for move in answers(state, 3))


def test_a_lone_spy_wastes_no_failure_when_two_are_needed():
    state = mission(start(players=7), [0, 2])
    state = mission(mission(state, [0, 2, 4]), [0, 1, 2], failing=[1])
    assert answers(after(state, r.Propose([0, 2, 3, 4]), YES), 3) == {SUCCESS}


def test_a_spy_gives_a_good_plot_to_a_spy_and_a_burden_to_a_member():
    assert answers(start(["no_confidence"], leader=1), 1) == {r.GivePlot("no_confidence", 3)}
    assert {move.to for move in answers(start(["opinion_maker"], leader=1), 1)} == {0, 2, 4}


def test_only_a_spy_uses_no_confidence_on_the_fifth_team():
    for holder, move in (1, r.UsePlot("no_confidence")), (2, r.Pass()):
        state = after(start(["no_confidence"]), r.GivePlot("no_confidence", holder))
        state = after(state, *[r.Propose([0, 4]), NO] * 4, r.Propose([0, 4]), YES)
        assert answers(state, holder) == {move}


def test_a_member_takes_the_lead_from_a_proven_spy():
    state = after(start(["strong_leader"]), r.GivePlot("strong_leader", 2))
    assert answers(mission(state, [1, 2], failing=[1]), 2) == {r.UsePlot("strong_leader")}


def test_a_spy_opens_up_only_to_a_spy():
    state = after(start(["open_up", "close_eye"], players=7), r.GivePlot("open_up", 1))
    assert {move.target for move in answers(state, 1)} == {3, 5}


def test_a_spy_in_the_spotlight_plays_a_success():
    state = start(["in_the_spotlight", "close_eye"], players=7)
    state = after(state, r.GivePlot("in_the_spotlight", 2), r.GivePlot("close_eye", 2))
    state = after(state, r.Propose([0, 1]), YES, r.UsePlot("in_the_spotlight", 1))
    assert answers(state, 1) == {SUCCESS}


def test_a_member_keeps_no_confidence_for_a_team_that_it_has_reason_to_fear():
    state = after(start(["no_confidence", "strong_leader"]), r.GivePlot("no_confidence", 2))
    assert answers(after(state, r.Propose([0, 4]), YES), 2) == {r.Pass()}
    state = after(state, r.Propose([1, 2]), YES, r.Pass())
    state = state.apply_all({1: FAILURE, 2: SUCCESS})
    state = after(state, r.GivePlot("strong_leader", 0), r.Propose([0, 1, 2]), YES)
    assert answers(state, 2) == {r.UsePlot("no_confidence")}


def test_a_success_that_was_seen_in_secret_counts_for_its_player():
    state = start(["close_eye", "opinion_maker"], players=7)
    state = after(state, r.GivePlot("close_eye", 6), r.GivePlot("opinion_maker", 6))
    state = after(state, r.Propose([0, 1]), YES, YES).apply_all({0: SUCCESS, 1: FAILURE})

    def odds(move):
        """Return the odds against seat 0, if seat 1 is a spy."""
        chance = beliefs(state.apply(6, move).observe(6)).chance
        return chance(teams={0: "spies", 1: "spies"}) / chance(teams={0: "resistance", 1: "spies"})

    # Had both been spies, either might have played the one failure.
    assert odds(r.UsePlot("close_eye", 0)) == pytest.approx(odds(r.Pass()) / 2)
