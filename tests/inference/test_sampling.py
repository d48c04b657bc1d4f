"""`sample_state` and `playout`, for every game."""

import random
from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.bots import ISMCTS, heuristic_bot, random_bot
from hiddenroles.games import resistance as res
from tests.helpers import ALL_GAMES, SOME_GAMES, finished, label, random_states, thinned, viewers
from tests.inference.odds import assert_odds, samples
from tests.scenes import played, resistance, sabotaged_by


def cards_of(state):
    """Return the cards that are not spent for good, wherever they lie."""
    w, table = state._world, state.table
    match state.game.name:
        case "resistance":
            return Counter(w.plot_deck)
        case "secret_hitler":
            return Counter(w.deck + w.hand + w.discards)
        case "secret_night":
            held = [card for hand in w.hands for card in hand]
            return Counter([*w.deck, *held, *filter(None, w.rooms), *table.discards, *table.cups])
    return Counter(w.deck)


@pytest.mark.parametrize("game", thinned(ALL_GAMES), ids=label)
def test_a_sample_gives_the_same_view_and_has_the_same_cards_at_every_point(game):
    rng = random.Random(0)
    for state in random_states(game, 12):
        seat = rng.choice([*viewers(game), *state.to_act * 3])
        view = state.observe(seat)
        sample = hr.sample_state(view, rng)
        assert sample.observe(seat) == view
        assert cards_of(sample) == cards_of(state)
        assert hr.sample_state(view, rng, roles=sample.roles).roles == sample.roles
        assert state.step % 10 or sample.roles in hr.possible_roles(view)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_samples_fit_every_seat_in_games_that_are_played_with_a_purpose(game):
    rng, states = random.Random(0), []
    hr.play(game.start(5), heuristic_bot, on_state=states.append)
    for state in states[:: 1 + len(states) // 60]:
        for seat in viewers(game):
            assert hr.sample_state(state.observe(seat), rng).observe(seat) == state.observe(seat)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_the_other_seats_of_a_sample_can_reason_and_play_on(game):
    rng = random.Random(0)
    states = list(random_states(game, 13))
    for state in rng.sample(states, 8):
        sample = hr.sample_state(state.observe(rng.choice(viewers(game))), rng)
        for seat in range(game.players):
            view = sample.observe(seat)
            assert view.role == sample.roles[seat]
            assert sample.roles in hr.possible_roles(view)
            assert hr.sample_state(view, rng).observe(seat) == view
        assert hr.play(sample, heuristic_bot).outcome.roles == sample.roles


def test_the_spies_of_a_sample_know_each_other():
    for sample in samples(resistance().observe(None), 20):
        spies = [seat for seat in range(5) if sample.roles[seat] == "spy"]
        assert [sample.observe(spies[0]).known_roles[seat] for seat in spies] == ["spy", "spy"]


def test_roles_are_uniform_over_the_possible_ones():
    # Of the six pairs among the other four seats, only 2 and 3 leaves the failure unexplained.
    pairs = [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)]
    drawn = samples(sabotaged_by(0, resistance()).observe(4))
    spies = (tuple(seat for seat in range(5) if s.roles[seat] == "spy") for s in drawn)
    assert_odds(spies, dict.fromkeys(pairs, 1))


def test_given_roles_are_used_if_they_are_possible():
    view, rng = sabotaged_by(0, resistance()).observe(4), random.Random(0)
    roles = ["resistance", "spy", "spy", "resistance", "resistance"]
    assert hr.sample_state(view, rng, roles=roles).roles == tuple(roles)
    for impossible in ["resistance", "resistance", "spy", "spy", "resistance"], ["spy"], "spy":
        with pytest.raises(hr.SetupError, match="roles"):
            hr.sample_state(view, rng, roles=impossible)


def test_the_others_pending_moves_are_drawn_and_the_viewers_own_is_kept():
    state = played(resistance(), res.Propose([0, 1]))
    state = state.apply_all({0: res.Vote(True), 1: res.Vote(True)})
    votes = (
        [s.observe(seat).pending.approve for seat in (0, 1)] for s in samples(state.observe(0))
    )
    assert_odds(map(tuple, votes), {(True, True): 1, (True, False): 1})


def test_the_same_rng_draws_the_same_world_and_each_draw_has_its_own_future():
    view = hr.make("secret_hitler").start(0).observe(0)
    assert list(samples(view, 3)) == list(samples(view, 3))
    assert len({sample._world._rng for sample in samples(view, 20)}) == 20


@pytest.mark.parametrize("call", [hr.dumps, hr.replay])
def test_a_sample_has_no_record(call):
    (sample,) = samples(resistance().observe(0), 1)
    with pytest.raises(hr.DecodeError, match="sample_state"):
        call(played(sample, {}))


def test_a_playout_has_the_odds_of_uniformly_random_play():
    # After two failed missions, the fifth vote stands at 2 to 2. Half the time it fails. Else the
    # two spies go, and three times in four one of them fails; a comeback needs two more missions.
    state = sabotaged_by(0, resistance())
    state = played(state, res.Propose([0, 1, 2]), res.Vote(True), {0: res.PlayMission(False)})
    state = played(state, *[{}] * 8, res.Propose([0, 1]))
    state = state.apply_all({seat: res.Vote(seat < 2) for seat in range(4)})
    rng = random.Random(0)
    at_once = Counter(hr.playout(state.apply(4, res.Vote(False)), rng).reason for _ in range(9))
    assert at_once == {"five_rejections": 9}
    reasons = Counter(hr.playout(state, rng).reason for _ in range(4000))
    assert 0.5 - 0.03 < reasons["five_rejections"] / 4000 < 0.5 + 0.03
    assert 3 / 8 < reasons["three_failures"] / 4000 < 0.5 + 0.03
    assert 0 < reasons["three_successes"] / 4000 < 1 / 8 / 4


def test_a_playout_keeps_the_pending_moves():
    state = played(resistance(), *[{}] * 9).apply_all(dict.fromkeys(range(3), res.Vote(False)))
    assert {hr.playout(state, random.Random(n)).reason for n in range(30)} == {"five_rejections"}


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_a_playout_is_the_game_that_apply_plays_with_the_same_draws(game):
    for seed in range(5):
        state, rng = game.start(seed), random.Random(seed)
        while state.outcome is None:
            legal = state.legal_moves(state.to_act[0])
            state = state.apply(state.to_act[0], legal[int(rng.random() * len(legal))])
        assert hr.playout(game.start(seed), random.Random(seed)) == state.outcome


def test_a_playout_of_a_finished_game_is_its_outcome_and_a_view_has_none():
    end = finished(res.Resistance(), 0)
    assert hr.playout(end, random.Random(0)) == end.outcome
    with pytest.raises(TypeError, match="sample_state"):
        hr.playout(end.observe(0), random.Random(0))


@pytest.mark.parametrize(
    "call", [hr.sample_state, hr.playout, random_bot, heuristic_bot, ISMCTS(2)]
)
def test_a_seed_or_an_rng_is_not_taken_for_a_random(call):
    given = resistance() if call is hr.playout else resistance().observe(0)
    for rng in 1, None, hr.Rng(1):
        with pytest.raises(TypeError, match=r"random\.Random"):
            call(given, rng)
    assert call(given, random) is not None
