"""The Plot Thickens: the four windows in which a held plot may be used."""

import pytest

from hiddenroles.games import resistance as r
from tests.games.helpers import announced, choices, default, ending, play, told
from tests.games.resistance.helpers import (
    holding,
    keep_plots,
    mission,
    play_cards,
    propose,
    reject,
    vote,
)

LEAD = r.UsePlot("strong_leader")
DOUBT = r.UsePlot("no_confidence")


def spotlight(target):
    return r.UsePlot("in_the_spotlight", target)


def eye(target):
    return r.UsePlot("close_eye", target)


def test_strong_leader_is_offered_before_a_later_proposal_and_takes_the_lead():
    state = reject(holding(("strong_leader", 3), players=5))
    assert (state.table.phase, state.table.leader, state.table.asked) == ("strong_leader", 1, 3)
    assert (choices(state), default(state)) == ({LEAD, r.Pass()}, r.Pass())
    state = play(state, LEAD)
    assert announced(state) == [r.PlotUsed(seat=3, plot="strong_leader", target=None)]
    table = state.table
    assert (table.phase, table.leader, table.rejections, table.plots[3]) == ("proposal", 3, 1, ())
    assert reject(state).table.leader == 4


def test_strong_leader_waits_for_the_next_window_after_it_is_given():
    assert holding(("strong_leader", 3), players=5).table.phase == "proposal"


def test_the_leader_is_not_asked_about_strong_leader():
    assert reject(holding(("strong_leader", 1), players=5)).table.phase == "proposal"


def test_holders_are_asked_one_at_a_time_clockwise_and_keep_the_plot_on_a_pass():
    state = reject(holding(("strong_leader", 0), ("strong_leader", 6), leader=3))
    assert state.to_act == (6,)
    state = play(state, r.Pass())
    assert (announced(state), state.to_act) == ([r.PlotKept(seat=6, plot="strong_leader")], (0,))
    table = play(state, r.Pass()).table
    assert (table.phase, table.leader, table.asked) == ("proposal", 4, None)
    assert table.plots[0] == table.plots[6] == ("strong_leader",)


def test_the_first_strong_leader_closes_the_window():
    state = play(reject(holding(("strong_leader", 2), ("strong_leader", 3))), LEAD)
    assert (state.table.phase, state.to_act) == ("proposal", (2,))


@pytest.mark.parametrize(("answer", "leader"), [(LEAD, 3), (r.Pass(), 1)])
def test_the_missions_plots_are_drawn_after_the_strong_leader_window(answer, leader):
    state = mission(holding(("strong_leader", 3), players=5, then=["close_eye"]))
    assert (state.table.phase, state.table.drawn_plots) == ("strong_leader", ())
    state = play(state, answer)
    assert announced(state)[1:] == [r.PlotsDrawn(leader=leader, plots=("close_eye",))]
    assert state.to_act == (leader,)


def test_no_confidence_rejects_an_approved_team_and_closes_the_window():
    state = vote(propose(holding(("no_confidence", 2), ("no_confidence", 3)), [0, 1]))
    assert (state.to_act, state.table.proposal) == ((2,), (0, 1))
    assert (choices(state), default(state)) == ({DOUBT, r.Pass()}, r.Pass())
    state = play(state, DOUBT)
    assert announced(state) == [r.PlotUsed(seat=2, plot="no_confidence", target=None)]
    table = state.table
    assert (table.phase, table.leader, table.rejections, table.proposal) == ("proposal", 1, 1, ())
    assert (table.plots[2:4], table.asked) == (((), ("no_confidence",)), None)


def test_no_confidence_is_not_offered_after_a_rejection():
    assert reject(holding(("no_confidence", 2), players=5)).table.phase == "proposal"


def test_the_leader_is_asked_first_and_the_team_goes_when_all_pass():
    state = reject(holding(("no_confidence", 1), ("no_confidence", 2)), 2)
    state = vote(propose(state, [3, 4]))
    assert (state.table.leader, state.to_act, play(state, r.Pass()).to_act) == (2, (2,), (1,))
    state = play(state, r.Pass(), r.Pass())
    assert (state.table.phase, state.to_act, state.table.asked) == ("mission", (3, 4), None)


def test_no_confidence_may_be_the_fifth_rejection():
    state = vote(propose(reject(holding(("no_confidence", 2), players=5), 4)))
    state = play(state, DOUBT)
    assert ending(state) == ("spies", "five_rejections")
    assert state.table.asked is None


def test_the_spotlight_comes_after_no_confidence_and_targets_another_member():
    state = vote(
        propose(holding(("in_the_spotlight", 1), ("no_confidence", 2), players=8), [1, 4, 7])
    )
    assert state.table.phase == "no_confidence"
    state = play(state, r.Pass())
    assert (state.to_act, choices(state)) == ((1,), {r.Pass(), spotlight(4), spotlight(7)})
    state = play(state, r.Pass())
    assert (state.to_act, state.table.asked, state.table.spotlit) == ((1, 4, 7), None, None)
    assert state.table.plots[1] == ("in_the_spotlight",)


def in_the_light(target, other=("opinion_maker", 2)):
    state = propose(holding(("in_the_spotlight", 0), other, players=8, leader=3), [1, 6, 7])
    while state.table.phase != "in_the_spotlight":
        state = vote(state)
    return play(state, spotlight(target))


def test_the_spotlit_member_plays_first_and_face_up():
    state = in_the_light(7)
    assert announced(state) == [r.PlotUsed(seat=0, plot="in_the_spotlight", target=7)]
    assert (state.to_act, state.table.spotlit, state.table.plots[0]) == ((7,), 7, ())
    state = play(state, r.PlayMission(False))
    assert announced(state) == [r.MissionCardRevealed(seat=7, success=False)]
    assert (state.to_act, state.table.spotlit_success) == ((1, 6), False)


@pytest.mark.parametrize(
    ("card", "failing", "failures"), [(True, [], 0), (False, [], 1), (False, [6], 2)]
)
def test_the_spotlit_card_counts_with_the_rest(card, failing, failures):
    table = play_cards(play(in_the_light(7), r.PlayMission(card)), failing).table
    assert (table.failures, table.spotlit, table.spotlit_success) == ((failures,), None, None)


def test_the_resistance_cannot_fail_in_the_spotlight_either():
    assert choices(in_the_light(1)) == {r.PlayMission(True)}


def watching(*holders, team=(1, 6, 7), failing=(7,)):
    state = holding(*(("close_eye", holder) for holder in holders), players=8)
    return play_cards(vote(propose(state, team)), failing)


def test_close_eye_comes_before_the_count_and_targets_another_member():
    state = watching(1, 2)
    assert (state.table.results, state.table.proposal, state.to_act) == ((), (1, 6, 7), (1,))
    assert announced(state) == []
    assert (choices(state), default(state)) == ({r.Pass(), eye(6), eye(7)}, r.Pass())


@pytest.mark.parametrize(("target", "success"), [(6, True), (7, False)])
def test_close_eye_shows_the_holder_alone_the_card(target, success):
    state = play(watching(1, 2), eye(target))
    assert announced(state) == [r.PlotUsed(seat=1, plot="close_eye", target=target)]
    assert told(state) == {1: [r.MissionCardSeen(seat=target, success=success)]}
    assert (state.table.plots[1], state.table.watched) == ((), (target,))


def test_a_close_eye_leaves_the_window_open_but_no_card_is_seen_twice():
    state = play(watching(1, 2), eye(7))
    assert (state.to_act, choices(state)) == ((2,), {r.Pass(), eye(1), eye(6)})
    table = play(state, eye(1)).table
    assert (table.results, table.watched, table.asked) == ((False,), (), None)


def test_a_holder_who_uses_one_close_eye_is_asked_about_the_second():
    state = play(watching(2, 2), eye(7))
    assert (state.to_act, choices(state)) == ((2,), {r.Pass(), eye(1), eye(6)})


def test_a_holder_who_passes_is_not_asked_about_the_second_close_eye():
    table = play(watching(2, 2), r.Pass()).table
    assert (table.results, table.plots[2]) == ((False,), ("close_eye", "close_eye"))


@pytest.mark.parametrize("first", [1, 2])
def test_a_close_eye_with_no_target_left_is_skipped(first):
    state = holding(("close_eye", first), ("close_eye", 2))
    state = play(play_cards(vote(propose(state, [2, 6]))), eye(6))
    assert (state.table.results, state.table.plots[2]) == ((True,), ("close_eye",))


def test_close_eye_cannot_target_the_spotlit_member():
    state = play_cards(play(in_the_light(7, ("close_eye", 2)), r.PlayMission(True)))
    assert choices(state) == {r.Pass(), eye(1), eye(6)}


def test_the_last_mission_ends_the_game_with_no_further_window_or_draw():
    state = holding(("strong_leader", 4), players=5, then=["close_eye", "close_eye"])
    for _ in range(2):
        state = play(keep_plots(mission(state)), r.GivePlot("close_eye", 0))
    state = mission(state)
    assert ending(state) == ("resistance", "three_successes")
    assert (state.table.leader, state.table.drawn_plots) == (2, ())


def test_nobody_is_left_being_asked_when_a_window_ends_the_game():
    state = holding(("close_eye", 0), players=5, leader=1, then=["no_confidence", "close_eye"])
    for plot in "no_confidence", "close_eye":
        state = play(mission(state), r.GivePlot(plot, 0))
    state = mission(state)
    assert announced(state)[0] == r.PlotKept(seat=0, plot="close_eye")
    assert (ending(state), state.table.asked) == (("resistance", "three_successes"), None)
