import json
import pickle
import random
import subprocess
import sys

import pytest

import hiddenroles as hr
from hiddenroles import encoding, text
from tests.encoding.custom import CUSTOM_GAMES
from tests.helpers import ALL_GAMES, label

pyspiel = pytest.importorskip("pyspiel", reason="needs the open-spiel extra")

import numpy as np  # noqa: E402
from open_spiel.python import rl_environment  # noqa: E402
from open_spiel.python.algorithms import generate_playthrough, ismcts, mcts  # noqa: E402
from open_spiel.python.observation import make_observation  # noqa: E402

from hiddenroles.adapters.open_spiel import load  # noqa: E402

GAME = hr.make("resistance")
GAMES = [
    hr.make("resistance", plots=True),
    hr.make("secret_hitler", claims=True),
    hr.make("secret_night", rounds=2),
    hr.make("gruen_rot_schwarz", limit=15),
]


def dealt(game, seed):
    state = load(game).new_initial_state()
    for byte in seed.to_bytes(4):
        state.apply_action(byte)
    return state


def states(game, seed):
    state, rng = dealt(game, seed), random.Random(seed)
    while not state.is_terminal():
        yield state
        state = state.child(rng.choice(state.legal_actions()))
    yield state


@pytest.mark.parametrize("game", [GAME, *GAMES, *CUSTOM_GAMES[:2]], ids=label)
def test_openspiels_own_test_passes(game):
    pyspiel.random_sim_test(load(game), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_openspiels_ismcts_plays_a_whole_game(game):
    class FirstGuess(mcts.RandomRolloutEvaluator):
        """Rollouts in every search would make this test slow, so only some have them."""

        def evaluate(self, state):
            return super().evaluate(state) if rng.rand() < 0.02 else state.returns()

    rng, state, sampler = np.random.RandomState(0), dealt(game, 1), random.Random(0).random
    bot = ismcts.ISMCTSBot(load(game), FirstGuess(1, rng), 1.0, 6, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, sampler))
    while not state.is_terminal():
        state.apply_action(bot.step(state))
    assert state.returns() == list(hr.loads(hr.dumps(state.game_state)).outcome.scores)


def test_every_option_survives_in_the_game_string():
    for game in ALL_GAMES + CUSTOM_GAMES:
        assert pyspiel.load_game(str(load(game))).game == game
    assert pickle.loads(pickle.dumps(load(CUSTOM_GAMES[0]))).game == CUSTOM_GAMES[0]
    assert pyspiel.load_game("hiddenroles_resistance(players=7)").game == hr.make(
        "resistance", players=7
    )


def test_a_state_survives_pickling():
    state = dealt(GAME, 1).child(4)
    copy = pickle.loads(pickle.dumps(state))
    assert (copy.history(), copy.game_state) == (state.history(), state.game_state)


def test_bad_options_are_refused_with_our_errors():
    with pytest.raises(hr.SetupError, match="players must be"):
        pyspiel.load_game("hiddenroles_resistance(players=4)")
    with pytest.raises(hr.SetupError, match="use load"):
        pyspiel.load_game("hiddenroles_secret_night(board=castle)")
    with pytest.raises(TypeError, match="must be a Game"):
        load("resistance")


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_a_state_is_the_game_itself_and_its_information_forgets_nothing(game):
    expected, known = game.start(70_000), {}
    for state in states(game, 70_000):
        if len(state.history()) > 4:
            move = encoding.all_moves(game)[state.history()[-1]]
            expected = expected.apply(expected.to_act[0], move)
        assert state.game_state == expected
        assert tuple(state.legal_actions()) == encoding.legal_actions(
            expected.observe(expected.to_act[0] if expected.to_act else 0)
        )
        _, *events = state.information_state_string(1).splitlines()
        assert events[: len(known)] == list(known)
        assert len(events) == len(expected.observe(1).events)
        known = events
    assert np.allclose(state.observation_tensor(1), encoding.features(expected.observe(1)))


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_worlds_that_a_player_cannot_tell_apart_look_and_resample_alike(game):
    differed, sampler = 0, pyspiel.UniformProbabilitySampler(1, 0, 1)
    for state in list(states(game, 2))[:-1:5]:
        player = state.current_player()
        twin = state.resample_from_infostate(player, sampler)
        differed += twin.game_state.roles != state.game_state.roles
        for look in "information_state_string", "observation_string", "observation_tensor":
            assert getattr(twin, look)(player) == getattr(state, look)(player)
        assert twin.legal_actions() == state.legal_actions()

        # What is drawn from the true state is also drawn from its twin, so it holds no truth.
        one, other = (
            source.resample_from_infostate(player, random.Random(7).random)
            for source in (state, twin)
        )
        assert vars(one) == vars(other)
        assert str(one) == str(other)
        assert one.history() == []
        with pytest.raises(ValueError, match="no record"):
            hr.dumps(one.game_state)
        assert one.get_game().deserialize_state(one.serialize()).game_state == one.game_state
    assert differed


def test_information_states_differ_exactly_where_views_do():
    views, strings, pairs = set(), set(), set()
    for seed in range(60):
        for state in list(states(GAME, seed))[:8]:
            view, string = state.view(2), state.information_state_string(2)
            views.add(view)
            strings.add(string)
            pairs.add((view, string))
    assert len(views) == len(strings) == len(pairs) < 400


def test_the_seed_stays_secret_while_it_is_picked():
    spiel = load(GAME)
    one, other = (spiel.new_initial_state().child(byte) for byte in (1, 2))
    assert one.information_state_string(0) == other.information_state_string(0)
    assert not any(one.observation_tensor(0))
    again = [vars(s.resample_from_infostate(0, random.Random(0).random)) for s in (one, other)]
    assert again[0] == again[1]
    with pytest.raises(hr.SetupError, match="chance nodes"):
        one.view(0)


def test_an_illegal_action_raises_and_changes_nothing():
    *_, last = states(GAME, 0)
    for state, action in [
        (load(GAME).new_initial_state(), 256),
        (dealt(GAME, 0), 0),
        (dealt(GAME, 0), 24),
        (dealt(GAME, 0), -20),
        (last, 0),
    ]:
        before = str(state)
        with pytest.raises(hr.IllegalMoveError):
            state.apply_action(action)
        assert str(state) == before


def kind(private, public=True, recall=False):
    private = getattr(pyspiel.PrivateInfoType, private)
    return pyspiel.IIGObservationType(public, perfect_recall=recall, private_info=private)


def test_observers_see_one_seat_or_the_public_and_never_more():
    spiel, state = load(GAME), dealt(GAME, 0)
    for seen, seats in (make_observation(spiel), [3]), (make_observation(spiel, kind("NONE")), []):
        seen.set_from(state, 3)
        assert np.flatnonzero(seen.dict["seat"]).tolist() == seats
        assert seen.dict["proposals"].shape == (5, 5, 5)
    for lacking in kind("ALL_PLAYERS"), kind("ALL_PLAYERS", False), kind("NONE", False):
        assert make_observation(spiel, lacking) is spiel.make_observer(lacking, {}) is None
    with pytest.raises(hr.SetupError, match="no parameters"):
        make_observation(spiel, params={"depth": 1})
    assert spiel.make_observer({}) is not None
    assert state.action_to_string(4) == text.describe(encoding.all_moves(GAME)[4])


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_the_private_and_the_public_observer_share_out_the_information_state(game):
    spiel = load(game)
    for state in list(states(game, 3))[::20]:
        (public, *announced), (private, *told), (whole, *events) = (
            map(json.loads, make_observation(spiel, asked).string_from(state, 1).splitlines())
            for asked in [
                kind("NONE", recall=True),
                kind("SINGLE_PLAYER", public=False, recall=True),
                kind("SINGLE_PLAYER", recall=True),
            ]
        )
        assert public | private == whole
        assert private["role"] == state.game_state.roles[1]
        assert not {"table", "to_act", "step"} & private.keys()
        assert told == [event for event in events if event["private"]]
        assert announced == [event for event in events if not event["private"]]
        now = make_observation(spiel, kind("SINGLE_PLAYER", public=False))
        assert json.loads(now.string_from(state, 1)) == private


@pytest.mark.parametrize(
    "game",
    [
        GAME,
        hr.make("secret_night", players=3, rounds=1),
        hr.make("gruen_rot_schwarz", players=6, limit=1),
    ],
    ids=label,
)
def test_openspiel_writes_a_playthrough_and_can_repeat_it(game):
    written = generate_playthrough.playthrough(str(load(game)), None, seed=1)
    assert 'PrivateObservationString(2) = "{"seat": 2' in written
    assert "IsTerminal() = True" in written
    actions = [int(line.split()[1]) for line in written.splitlines() if line.startswith("action:")]
    assert generate_playthrough.playthrough(str(load(game)), actions) == written


def test_the_missing_information_state_tensor_is_an_error_and_not_an_empty_list():
    spiel, state = load(GAME), dealt(GAME, 0).child(4)
    for ask in [
        state.information_state_tensor,
        lambda: state.information_state_tensor(0),
        spiel.information_state_tensor_shape,
        spiel.information_state_tensor_size,
    ]:
        with pytest.raises(hr.SetupError, match="use the observation tensor"):
            ask()


def test_openspiels_learning_environment_gets_the_features():
    step = rl_environment.Environment(load(GAME), seed=0).reset()
    assert [features[:5] for features in step.observations["info_state"]] == np.eye(5).tolist()


def test_a_state_outlives_its_game_and_the_process_ends_cleanly():
    script = (
        "import gc, random, pyspiel, hiddenroles.adapters.open_spiel\n"
        "state = pyspiel.load_game('hiddenroles_resistance').new_initial_state()\n"
        "gc.collect()\n"
        "for _ in range(4): state = state.child(0)\n"
        "print(len(state.resample_from_infostate(0, random.random).legal_actions()))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "10\n"
