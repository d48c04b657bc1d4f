"""The Plot Thickens: the deck, handing out, and the plots that resolve at once."""

from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from tests.games.helpers import announced, choices, knows, play, told
from tests.games.resistance.helpers import holding, mission, propose, reject, start, vote

SMALL = Counter(
    strong_leader=2, no_confidence=1, close_eye=2, opinion_maker=1, take_responsibility=1
)
LARGE = Counter(
    strong_leader=2,
    no_confidence=3,
    in_the_spotlight=1,
    close_eye=2,
    opinion_maker=2,
    take_responsibility=1,
    overheard_conversation=2,
    open_up=1,
    establish_confidence=1,
)


@pytest.mark.parametrize("players", range(5, 11))
def test_the_plot_deck_has_exactly_the_cards_for_the_table_size(players):
    deck = list((SMALL if players <= 6 else LARGE).elements())
    assert deck[0] in start(players, deck=deck).table.drawn_plots
    for plot in r.Plot:
        with pytest.raises(hr.SetupError, match=plot):
            start(players, deck=[*deck, plot])


@pytest.mark.parametrize(("players", "count"), [(5, 1), (6, 1), (7, 2), (8, 2), (9, 3), (10, 3)])
def test_the_leader_draws_by_table_size_face_up(players, count):
    deck = ["strong_leader", "opinion_maker", "close_eye", "no_confidence"]
    state = start(players, leader=1, deck=deck)
    drawn = tuple(sorted(deck[:count]))
    assert (state.table.phase, state.table.drawn_plots, state.to_act) == ("give_plot", drawn, (1,))
    assert announced(state) == [r.GameStarted(leader=1), r.PlotsDrawn(leader=1, plots=drawn)]


def test_plots_are_handed_out_in_any_order_and_never_to_the_leader():
    state = start(7, leader=2, deck=["close_eye", "no_confidence"])
    assert choices(state) == {
        r.GivePlot(plot, to) for plot in ("close_eye", "no_confidence") for to in (0, 1, 3, 4, 5, 6)
    }
    state = play(state, r.GivePlot("no_confidence", 4))
    assert announced(state) == [r.PlotGiven(leader=2, plot="no_confidence", to=4)]
    assert (state.table.drawn_plots, state.table.plots[4]) == (("close_eye",), ("no_confidence",))


def test_several_plots_may_go_to_one_seat_and_then_the_leader_proposes():
    state = holding(("no_confidence", 4), ("close_eye", 4))
    assert state.table.plots[4] == ("close_eye", "no_confidence")
    assert (state.table.phase, state.table.drawn_plots, state.to_act) == ("proposal", (), (0,))


def test_plots_are_drawn_only_before_a_missions_first_proposal():
    state = reject(holding(("close_eye", 4), players=5, then=["no_confidence"]))
    assert (state.table.phase, state.table.drawn_plots) == ("proposal", ())
    state = mission(state)
    assert announced(state)[-1] == r.PlotsDrawn(leader=2, plots=("no_confidence",))


def test_overheard_conversation_shows_the_recipient_a_neighbours_role():
    state = start(7, leader=3, deck=["overheard_conversation"] * 2)
    for to, neighbours in (6, (5, 0)), (2, (1, 3)), (0, (6, 1)):
        asked = play(state, r.GivePlot("overheard_conversation", to))
        assert (asked.to_act, asked.table.asked) == ((to,), to)
        assert choices(asked) == {r.UsePlot("overheard_conversation", n) for n in neighbours}
    state = play(asked, r.UsePlot("overheard_conversation", 6))
    assert announced(state) == [r.PlotUsed(seat=0, plot="overheard_conversation", target=6)]
    assert told(state) == {0: [r.RoleSeen(seat=6, role="spy")]}
    assert (knows(state, 0), knows(state, None)) == ({0: "resistance", 6: "spy"}, {})


def test_open_up_shows_the_recipients_role_to_any_other_seat():
    state = play(start(7, deck=["open_up"]), r.GivePlot("open_up", 5))
    assert choices(state) == {r.UsePlot("open_up", seat) for seat in (0, 1, 2, 3, 4, 6)}
    state = play(state, r.UsePlot("open_up", 1))
    assert announced(state) == [r.PlotUsed(seat=5, plot="open_up", target=1)]
    assert told(state) == {1: [r.RoleSeen(seat=5, role="spy")]}
    assert 1 not in knows(state, 5)


def test_establish_confidence_shows_the_recipient_the_leaders_role_with_no_move():
    state = start(7, leader=6, deck=["establish_confidence"])
    state = play(state, r.GivePlot("establish_confidence", 2))
    assert announced(state)[1:] == [r.PlotUsed(seat=2, plot="establish_confidence", target=6)]
    assert told(state) == {2: [r.RoleSeen(seat=6, role="spy")]}
    assert (state.table.phase, state.to_act, any(state.table.plots)) == ("give_plot", (6,), False)


def test_an_immediate_plot_resolves_before_the_next_is_given_and_is_never_held():
    state = play(start(7, deck=["open_up", "close_eye"]), r.GivePlot("open_up", 5))
    assert (state.to_act, state.table.drawn_plots) == ((5,), ("close_eye",))
    assert not any(state.table.plots)
    state = play(state, r.UsePlot("open_up", 1))
    assert (state.table.phase, state.to_act, state.table.asked) == ("give_plot", (0,), None)
    assert not any(state.table.plots)


def test_take_responsibility_must_take_a_plot_from_another_seat():
    state = holding(("opinion_maker", 1), ("close_eye", 2), ("take_responsibility", 3), players=9)
    assert state.to_act == (3,)
    assert choices(state) == {r.TakePlot("opinion_maker", 1), r.TakePlot("close_eye", 2)}
    state = play(state, r.TakePlot("close_eye", 2))
    assert announced(state) == [r.PlotTaken(seat=3, plot="close_eye", holder=2)]
    assert state.table.plots[1:4] == (("opinion_maker",), (), ("close_eye",))
    assert (state.table.phase, state.table.asked) == ("proposal", None)


def test_take_responsibility_takes_one_of_two_equal_plots():
    state = holding(("close_eye", 1), ("close_eye", 1), ("take_responsibility", 3), players=9)
    assert state.legal_moves(3) == (r.TakePlot("close_eye", 1),)
    plots = play(state, r.TakePlot("close_eye", 1)).table.plots
    assert plots[1] == plots[3] == ("close_eye",)


def test_an_opinion_maker_that_is_taken_binds_its_new_holder():
    state = holding(("opinion_maker", 1), ("take_responsibility", 3))
    assert propose(play(state, r.TakePlot("opinion_maker", 1))).to_act == (3,)


def test_take_responsibility_is_discarded_when_no_other_seat_holds_a_plot():
    state = holding(("close_eye", 3), ("take_responsibility", 3))
    assert announced(state)[1:] == [r.PlotDiscarded(seat=3, plot="take_responsibility")]
    assert (state.table.phase, state.table.plots[3]) == ("proposal", ("close_eye",))


def test_all_opinion_makers_vote_in_one_open_step_before_the_rest():
    state = propose(holding(("opinion_maker", 5), ("opinion_maker", 1)))
    assert state.to_act == (1, 5)
    state = vote(state, yes=[5])
    assert announced(state) == [
        r.VotedOpenly(seat=1, approve=False),
        r.VotedOpenly(seat=5, approve=True),
    ]
    assert state.table.open_votes == (None, False, None, None, None, True, None)
    assert state.to_act == (0, 2, 3, 4, 6)


def test_an_open_vote_counts_with_the_rest():
    state = vote(propose(holding(("opinion_maker", 5), ("opinion_maker", 1))), yes=[5])
    state = vote(state, yes=[0, 2, 3])
    votes = (True, False, True, True, False, True, False)
    assert announced(state) == [r.Voted(votes=votes, approved=True)]
    assert state.table.open_votes == ()


def test_opinion_maker_is_permanent():
    state = holding(("opinion_maker", 2), players=5)
    state = vote(vote(propose(state), yes=()), yes=())
    assert propose(state).to_act == (2,)


def test_recipients_and_targets_are_listed_by_seat():
    state = start(7, leader=3, deck=["open_up", "close_eye"])
    assert [move.to for move in state.legal_moves(3)] == [0, 1, 2, 4, 5, 6] * 2
    state = play(state, r.GivePlot("open_up", 2))
    assert [move.target for move in state.legal_moves(2)] == [0, 1, 3, 4, 5, 6]
