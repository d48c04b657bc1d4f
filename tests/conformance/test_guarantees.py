"""Guarantees 1 to 3 and 5 to 7, for every registered game, table size and option."""

import copy
import json
import pickle
import random
from importlib import import_module
from typing import get_args

import attrs
import pytest

import hiddenroles as hr
from tests.helpers import ALL_GAMES, finished, label, random_states, viewers

pytestmark = pytest.mark.parametrize("game", ALL_GAMES, ids=label)


def some_states(game, seed=0, count=5):
    states = list(random_states(game, seed))
    return [states[0], *random.Random(seed).choices(states, k=count), states[-1]]


def test_1_everything_is_a_frozen_hashable_value_that_pickles(game):
    for state, same in zip(some_states(game), some_states(game), strict=True):
        seat = (state.to_act or (0,))[0]

        def values(state, seat=seat):
            view = state.observe(seat)
            return [state.game, state, view, view.table, *view.legal_moves[:3], *view.events[-9:]]

        for value, equal in zip(values(state), values(same), strict=True):
            for other in equal, pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
                assert other == value
                assert hash(other) == hash(value)
            names = attrs.fields_dict(type(value)) if attrs.has(type(value)) else ["table", "step"]
            for name in [*names, "anything_new"]:
                with pytest.raises(AttributeError):
                    setattr(value, name, None)
        assert copy.copy(state) is copy.deepcopy(state) is state


def test_1_playing_on_leaves_every_earlier_state_as_it_was(game):
    def snapshot(state):
        seat = state.step % game.players
        return repr(state.table), state.to_act, repr(state.observe(seat))

    kept = [(state, snapshot(state)) for state in random_states(game, 1)]
    hr.playout(kept[len(kept) // 2][0], random.Random(0))
    assert all(snapshot(state) == before for state, before in kept)
    assert len({state for state, _ in kept}) == len(kept)


def test_2_options_seed_and_moves_decide_the_game_without_the_global_generator(game):
    random.seed(1)
    untouched = random.getstate()
    first = finished(game, 2)
    assert random.getstate() == untouched
    random.seed(2)
    assert finished(game, 2) == first
    assert game.start(2) == game.start("2") != game.start(3)


def test_2_a_record_gives_back_the_same_state(game):
    for state in some_states(game, seed=2, count=2):
        assert hr.loads(hr.dumps(state)) == state


def test_3_apply_accepts_exactly_the_listed_moves(game):
    states = list(random_states(game, 3))
    seen = list(dict.fromkeys(m for s in states for t in s.to_act for m in s.legal_moves(t)))
    rng = random.Random(3)
    for state in rng.choices(states[:-1], k=12):
        for seat in range(game.players):
            legal = state.legal_moves(seat)
            assert isinstance(legal, tuple)
            assert len(set(legal)) == len(legal)
            assert bool(legal) == (seat in state.to_act)
            assert legal == state.observe(seat).legal_moves
        seat = rng.choice(state.to_act)
        legal = state.legal_moves(seat)
        assert state.observe(seat).default_move in legal
        for move in [*rng.choices(legal, k=6), *rng.choices(seen, k=10)]:
            if move in legal:
                assert state.apply(seat, copy.copy(move)) == state.apply(seat, move) != state
            else:
                with pytest.raises(hr.IllegalMoveError) as refusal:
                    state.apply(seat, move)
                assert refusal.value.code == "not_legal"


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


def test_5_who_is_to_act_follows_from_a_spectators_view(game):
    rng = random.Random(5)
    for state in some_states(game, seed=5):
        assert state.to_act == tuple(sorted(set(state.to_act)))
        # Each sample works out afresh who is asked, from other roles and other cards.
        for _ in range(4):
            other = hr.sample_state(state.observe(None), rng)
            assert other._world.to_act == state._world.to_act


def test_6_simultaneous_moves_commute_and_the_order_is_not_kept(game):
    rng = random.Random(6)
    state = game.start(6)
    while state.outcome is None:
        moves = {seat: rng.choice(state.legal_moves(seat)) for seat in state.to_act}
        speaker = next((seat for seat in range(game.players) if state.may_speak(seat)), None)
        if len(moves) > 1 and speaker is not None and state.step < 12:
            order = rng.sample(sorted(moves), len(moves))
            early = {seat: moves[seat] for seat in order[:-1]}
            one = state.say(speaker, "Hm.").apply_all(dict(sorted(early.items())))
            other = state.apply_all(early).say(speaker, "Hm.")
            assert (one, hash(one), hr.dumps(one)) == (other, hash(other), hr.dumps(other))
            assert [other.observe(seat).pending for seat in order] == [*early.values(), None]
        shuffled = dict(rng.sample(sorted(moves.items()), len(moves)))
        assert state.apply_all(shuffled) == state.apply_all(moves)
        state = state.apply_all(moves)


def test_7_earlier_events_are_a_prefix_of_later_ones(game):
    kinds = get_args(import_module(f"hiddenroles.games.{game.name}").Event)
    states = list(random_states(game, 7))
    for seat in None, 0, game.players - 1:
        before = ()
        for state in states[:: 1 + len(states) // 60]:
            events = state.observe(seat).events
            assert events[: len(before)] == before
            assert all(type(event) in kinds for event in events[len(before) :])
            before = events


def test_every_seat_sees_the_same_public_events_and_a_spectator_no_others(game):
    end = finished(game, 8)
    public = end.observe(None).events
    assert not any(event.private for event in public)
    for seat in viewers(game):
        assert tuple(event for event in end.observe(seat).events if not event.private) == public


def test_an_event_has_the_step_of_the_first_state_that_shows_it(game):
    shown = 0
    for frame in hr.replay(finished(game, 9)):
        events = frame.state.observe(1).events
        assert {event.step for event in events[shown:]} <= {frame.state.step}
        shown = len(events)


def test_a_view_survives_json(game):
    for number, state in enumerate(some_states(game, seed=10, count=2)):
        view = state.observe(viewers(game)[-number])
        assert hr.view_from_data(json.loads(json.dumps(hr.to_data(view)))) == view
