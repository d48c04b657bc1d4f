"""`possible_roles`, against a search that knows nothing but how to play and observe."""

import itertools
import random
from functools import cache

import pytest

import hiddenroles as hr
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests.helpers import ALL_GAMES, finished, label, package_of, thinned, viewers
from tests.scenes import evening, played, secret_night


@cache
def deals(cast):
    """Return every distinct order of a sorted cast."""
    if not cast:
        return [()]
    firsts = {role: cast.index(role) for role in cast}
    return [(role, *rest) for role, n in firsts.items() for rest in deals(cast[:n] + cast[n + 1 :])]


def successors(state, moves):
    """Return the states after a step's moves, or after any mission cards: those are unseen."""
    if state.table.phase == "mission":
        choices = itertools.product(*map(state.legal_moves, state.to_act))
        return [state.apply_all(dict(zip(state.to_act, cards, strict=True))) for cards in choices]
    legal = all(move in state.legal_moves(seat) for seat, move in moves.items())
    return [state.apply_all(moves)] if legal else []


def check_against_brute_force(end, seed, seat):
    """Replay the game under every deal, and drop a deal when it gives the seat another view."""
    game, setup = end.game, package_of(end.game.name).Setup
    worlds = {
        roles: [game.start(seed, setup=setup(roles=roles))]
        for roles in deals(tuple(sorted(end.roles)))
    }
    for frame in hr.replay(end):
        view = frame.state.observe(seat)
        for roles, states in list(worlds.items()):
            after = [s for state in states for s in successors(state, frame.moves)]
            fitting = [s for s in (after if frame.moves else states) if s.observe(seat) == view]
            # Once the failures are counted, who played them no longer matters.
            worlds[roles] = fitting if view.table.phase == "close_eye" else fitting[:1]
            if not fitting:
                del worlds[roles]
        assert sorted(hr.possible_roles(view)) == sorted(worlds), f"at step {view.step}"


@pytest.mark.parametrize(
    "game",
    thinned(
        [
            res.Resistance(5),
            res.Resistance(6, plots=True),
            res.Resistance(7, plots=True),
            res.Resistance(9, plots=True),
            res.Resistance(7, plots=True, resistance_may_fail=True),
            res.Resistance(5, characters=["merlin", "percival", "mordred", "morgana"]),
            res.Resistance(5, characters=["merlin", "oberon"], lady_of_the_lake=True),
            res.Resistance(6, lady_of_the_lake=True, resistance_may_fail=True),
            res.Resistance(7, characters=["percival", "morgana"], plots=True),
            sh.SecretHitler(5, hitler_knows=False, hitler_zone=1, powers=["investigation"] * 5),
            sh.SecretHitler(5),
            sh.SecretHitler(6, claims=True),
            sh.SecretHitler(7),
            sh.SecretHitler(9),
        ]
    ),
    ids=label,
)
def test_it_is_exact_in_the_resistance_and_secret_hitler(game):
    for seed in range(2 if len(deals(tuple(sorted(game.start().roles)))) > 150 else 6):
        end = finished(game, seed)
        for seat in None, seed % 5, seed % 3 + 2:
            check_against_brute_force(end, seed, seat)


@pytest.mark.parametrize("game", thinned(ALL_GAMES), ids=label)
def test_it_holds_the_truth_and_only_ever_narrows(game):
    frames = list(hr.replay(finished(game, 11)))
    for seat in random.Random(game.players).sample(viewers(game), 2):
        before = None
        for frame in [*frames[:: 1 + len(frames) // 25], frames[-1]]:
            found = hr.possible_roles(frame.state.observe(seat))
            assert frame.state.roles in found
            assert len(set(found)) == len(found)
            assert before is None or set(found) <= before
            before = set(found)
        assert found == (frames[-1].state.roles,)


def may_be(state, viewer, seat):
    return {roles[seat] for roles in hr.possible_roles(state.observe(viewer))}


def test_in_secret_night_a_move_that_shows_a_role_settles_it():
    state = secret_night(thief=["steal", "tea"])
    assert may_be(state, None, 1) == {"thief", "officer"}
    assert may_be(state.apply(1, sn.Steal(0)), None, 1) == {"thief"}


def test_a_false_report_that_is_found_out_is_not_humanitys():
    checked = played(played(evening(roll=8), grs.Report(3)), {7: grs.CheckRoll()})
    assert may_be(checked, 7, 0) == {"alien", "activist"}
    assert "human" in may_be(checked, 2, 0)


def test_whoever_gets_a_token_by_night_is_not_the_activist():
    state = evening()
    while (state.table.day, state.table.phase) != (3, "night"):
        state = played(state, {})
    seat = next(seat for seat in state.table.alive if seat != 6)
    assert "activist" in may_be(state, None, seat)
    assert "activist" not in may_be(played(state, {6: grs.GiveToken(seat)}), None, seat)


@pytest.mark.parametrize(
    "call", [hr.possible_roles, lambda state: hr.sample_state(state, random.Random(0))]
)
def test_a_state_is_not_a_view(call):
    with pytest.raises(TypeError, match=r"state\.observe"):
        call(res.Resistance().start(0))
