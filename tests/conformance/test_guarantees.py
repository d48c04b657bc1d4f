"""The guarantees, for each game, table size and option: `check_game`, and what it leaves out."""

import copy
import random

import pytest

import hiddenroles as hr
from hiddenroles.testing import check_game
from tests.helpers import ALL_GAMES, finished, label, thinned, viewers

pytestmark = pytest.mark.parametrize("game", thinned(ALL_GAMES), ids=label)


def test_check_game_passes(game):
    check_game(game, deals=1)


def test_a_seed_is_its_text_and_a_state_is_its_own_copy(game):
    state = game.start(2)
    assert state == game.start("2") != game.start(3)
    assert copy.copy(state) is copy.deepcopy(state) is state


def test_3_a_game_ends_even_if_every_timer_runs_out(game):
    state = game.start(3)
    for _ in range(5000):
        if state.outcome is None:
            state = state.apply_all({s: state.observe(s).default_move for s in state.to_act})
    outcome = state.outcome
    assert state.to_act == ()
    assert outcome.roles == state.roles
    for seat in range(game.players):
        view = state.observe(seat)
        assert (seat in outcome.winners) == (view.team == outcome.team)
        assert view.known_roles == state.roles
        assert not view.may_speak


def test_6_the_order_of_pending_moves_and_talk_is_not_kept(game):
    rng = random.Random(6)
    state = game.start(6)
    while state.outcome is None and state.step < 12:
        moves = {seat: rng.choice(state.legal_moves(seat)) for seat in state.to_act}
        speaker = next((seat for seat in range(game.players) if state.may_speak(seat)), None)
        if len(moves) > 1 and speaker is not None:
            order = rng.sample(sorted(moves), len(moves))
            early = {seat: moves[seat] for seat in order[:-1]}
            one = state.say(speaker, "Hm.").apply_all(dict(sorted(early.items())))
            other = state.apply_all(early).say(speaker, "Hm.")
            assert (one, hash(one), hr.dumps(one)) == (other, hash(other), hr.dumps(other))
            assert [other.observe(seat).pending for seat in order] == [*early.values(), None]
        state = state.apply_all(moves)


def test_every_seat_sees_the_same_public_events_and_a_spectator_no_others(game):
    end = finished(game, 8)
    public = end.observe(None).events
    assert not any(event.private for event in public)
    for seat in viewers(game):
        assert tuple(event for event in end.observe(seat).events if not event.private) == public
