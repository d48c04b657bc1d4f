"""Random games under all options, whole and cut short."""

import random

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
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
def test_every_prefix_is_rebuilt_and_runs_unless_it_is_ended(game, seat):
    rng, end = random.Random(0), finished(game, 3)
    events = end.observe(seat).events
    for count in range(len(events) + 1):
        state = hr.reconstruct(game, events[:count], rng, seat=seat)
        assert state.observe(seat).events[:count] == events[:count] or (
            state.step == 0 and saw(state, seat, events[:count])  # It may be shown more spies.
        )
        assert state.step == (events[count - 1].step if count else 0)
        assert state.outcome is None or state.step == end.step


@pytest.mark.parametrize(
    "kinds",
    [
        (sh.Investigated, sh.SpecialElectionCalled, sh.VetoAnswered),
        (sh.PoliciesDrawn, sh.PolicyDiscarded, sh.PartySeen, sh.RoleDealt),
        (r.RoleDealt, r.MissionCardPlayed),
        (r.RoleSeen, r.TeamSeen, r.MissionCardSeen),
    ],
)
def test_more_may_be_left_out(kinds):
    name = kinds[0].__module__.split(".")[2]
    option = "claims" if name == "secret_hitler" else "plots"
    game, rng = hr.make(name, players=9, **{option: True}), random.Random(0)
    for seed in range(9):
        end = finished(game, seed)
        events = [event for event in end.observe(seed).events if not isinstance(event, kinds)]
        state = hr.reconstruct(game, events, rng, seat=seed)
        assert saw(state, seed, events)
        assert state.observe(None).events == end.observe(None).events


def test_talk_is_kept_and_the_same_rng_gives_the_same_state():
    state = r.Resistance().start(0, setup=r.Setup(leader=0)).say(1, "Me!")
    state = state.apply(0, r.Propose([0, 1])).say(2, "No.").say(0, "Yes.")
    view = state.observe(2)
    one, other = (hr.reconstruct(view.game, view.events, random.Random(1), seat=2) for _ in "ab")
    assert one.observe(2) == view
    assert one == other
    assert all(isinstance(one.observe(seat).events[0], r.RoleDealt) for seat in range(5))
