import ast
import inspect
import random

import pytest

import hiddenroles as hr
from hiddenroles import bots
from hiddenroles.bots import ISMCTS, ismcts
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_night as sn
from tests.bots.asking import after

START = r.Resistance().start(0, setup=r.Setup(roles={0: "spy", 1: "spy"}, leader=0))


@pytest.mark.parametrize("iterations", [0, -1, 2.0, True, "5", None])
def test_iterations_are_a_positive_int(iterations):
    with pytest.raises(hr.SetupError, match="iterations must be an int from 1"):
        ISMCTS(iterations=iterations)


@pytest.mark.parametrize("exploration", [-0.1, float("nan"), float("inf"), 10**400, True, "1"])
def test_exploration_is_a_finite_number_from_zero(exploration):
    with pytest.raises(hr.SetupError, match="exploration must be a number from 0"):
        ISMCTS(exploration=exploration)


def test_the_search_uses_only_public_names():
    for node in ast.walk(ast.parse(inspect.getsource(ismcts))):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("hiddenroles"):
            assert {alias.name for alias in node.names} <= {*hr.__all__, *bots.__all__}
        if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            assert ast.unparse(node.value) == "self"


def test_it_plays_the_failure_that_wins_the_game():
    state = START
    for team in [0, 2], [0, 2, 3]:
        state = after(state, r.Propose(team), r.Vote(True))
        state = state.apply_all({seat: r.PlayMission(seat != 0) for seat in team})
    view = after(state, r.Propose([0, 2]), r.Vote(True)).observe(0)
    assert {ISMCTS(60)(view, random.Random(n)) for n in range(5)} == {r.PlayMission(False)}


def test_it_looks_several_moves_ahead():
    """Only a walk to the boat, and then an escape with the Money, gives the thief a lead."""
    names = {"blue": "entrance", "red": "entrance", "boat": "boat", "a": "path", "b": "path"}
    board = {
        "spaces": [
            {"name": name, "kind": kind, "outdoors": True, "x": 0, "y": 0}
            for name, kind in names.items()
        ],
        "paths": [["red", name] for name in names if name != "red"],
    }
    deck = ["money", "money", "smoke_bomb"]
    game = sn.SecretNight(3, board=board, deck=deck, rounds=1, hand_size=1)
    state = game.start(0, setup=sn.Setup(roles=["chief", "spy", "thief"], deck=deck[::2]))
    state = after(state, sn.Walk("blue"), sn.EndTurn(), sn.Enter("blue"), sn.Walk("blue"))
    state = after(state, sn.EndTurn(), sn.Enter("red"))
    assert (
        hr.play(state, ISMCTS(150))
        .observe(None)
        .events.count(sn.Walked(step=7, seat=2, to="boat", route=("boat",)))
    )


def test_no_seat_of_a_step_chooses_after_another_has_moved(monkeypatch):
    seen = []
    select = ISMCTS._select
    monkeypatch.setattr(
        ISMCTS, "_select", lambda self, *args: seen.append(args[1]) or select(self, *args)
    )
    ISMCTS(100)(START.observe(0), random.Random(0))
    votes = [view for view in seen if view.table.phase == "vote"]
    assert {view.seat for view in votes} == {0, 1, 2, 3, 4}
    assert {view.to_act for view in votes} == {(0, 1, 2, 3, 4)}


def test_a_pending_vote_does_not_sway_it():
    voting = after(START, r.Propose([0, 2]))
    yes, no = (voting.apply(0, r.Vote(approve)).observe(3) for approve in (True, False))
    for seed in range(5):
        assert ISMCTS(8)(yes, random.Random(seed)) == ISMCTS(8)(no, random.Random(seed))


def test_an_analysis_ranks_every_move_on_as_many_worlds():
    state = START
    for team in [0, 2], [0, 2, 3], [0, 2]:
        state = after(state, r.Propose(team), r.Vote(True))
        if len(state.table.results) < 2:
            state = state.apply_all({seat: r.PlayMission(seat != 0) for seat in team})
    best, other = ISMCTS(200).analyse(state.observe(0), random.Random(0))
    assert (best.move, best.rate, best.high) == (r.PlayMission(False), 1, 1)
    assert best.visits == other.visits == 100
    assert other.low < other.rate < other.high
    assert 0.9 < best.low < 1


def test_the_intervals_of_an_analysis_hold_the_true_rate():
    # After four rejections, a spy that rejects wins unless three of the other four approve.
    state = after(START, *[r.Propose([0, 1]), r.Vote(False)] * 4, r.Propose([0, 1]))

    def table(view, rng):
        """Vote at random on this team, and then let the resistance win."""
        if view.table.phase == "vote":
            return r.Vote(bool(view.table.results) or rng.random() < 0.5)
        return view.default_move

    truth = {r.Vote(False): 11 / 16, r.Vote(True): 5 / 16}
    search, view, rng = ISMCTS(16, rollout=table), state.observe(0), random.Random(0)
    found = [estimate for _ in range(40) for estimate in search.analyse(view, rng)]
    assert sum(x.low <= truth[x.move] <= x.high for x in found) >= 0.95 * len(found)
    assert sum(x.high - x.low for x in found) < 0.7 * len(found)


def test_only_a_seat_that_is_to_act_has_an_analysis():
    with pytest.raises(hr.IllegalMoveError):
        ISMCTS().analyse(START.observe(1), random.Random(0))
