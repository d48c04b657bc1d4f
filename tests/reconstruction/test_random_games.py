"""Random games under all options, whole and cut short."""

import random

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from tests.helpers import SOME_GAMES, finished, label, viewers
from tests.reconstruction.helpers import GAMES, bare, saw


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_a_whole_game_is_rebuilt_under_any_options(game):
    rng = random.Random(label(game))
    end, seat = finished(game, rng.getrandbits(32)), rng.choice(viewers(game))
    events = end.observe(seat).events
    state = hr.reconstruct(game, bare(events), rng, seat=seat)
    assert (state.observe(seat).events, state.table) == (events, end.table)
    assert hr.loads(hr.dumps(state)) == state
    state = hr.reconstruct(game, events, rng, seat=seat, roles=end.roles)
    assert state.observe(seat) == end.observe(seat)


@pytest.mark.parametrize("game", [game for game in SOME_GAMES if game in GAMES], ids=label)
@pytest.mark.parametrize("seat", [1, None])
def test_a_prefix_gives_no_public_fact_that_did_not_happen(game, seat):
    rng, end = random.Random(0), finished(game, 3)
    events, public = end.observe(seat).events, end.observe(None).events
    dealt = sum(event.step == 0 for event in events)
    for count in range(dealt, len(events) + 1):
        state = hr.reconstruct(game, events[:count], rng, seat=seat)
        shown = state.observe(None).events
        assert shown == public[: len(shown)]
        assert state.outcome or end.roles in hr.possible_roles(state.observe(None))
        step = events[count - 1].step
        if count == len(events) or events[count].step > step:
            assert state.observe(seat).events == events[:count]
        assert state.step in (step - 1, step)


@pytest.mark.parametrize("game", [game for game in SOME_GAMES if game in GAMES], ids=label)
def test_any_private_events_may_be_left_out(game):
    rng = random.Random(0)
    for seat in range(game.players):
        end = finished(game, seat)
        events = [e for e in end.observe(seat).events if not e.private or rng.random() < 0.5]
        state = hr.reconstruct(game, events, rng, seat=seat)
        assert saw(state, seat, events)
        assert state.observe(None).events == end.observe(None).events


def test_talk_is_kept_and_the_same_rng_gives_the_same_state():
    state = r.Resistance().start(0, setup=r.Setup(leader=0)).say(1, "Me!")
    state = state.apply(0, r.Propose([0, 1])).say(2, "No.").say(0, "Yes.")
    view = state.observe(2)
    one, other = (hr.reconstruct(view.game, view.events, random.Random(1), seat=2) for _ in "ab")
    assert one.observe(2) == view
    assert one == other
    assert all(isinstance(one.observe(seat).events[0], r.RoleDealt) for seat in range(5))
