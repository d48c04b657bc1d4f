import copy
import pickle
import random

import pytest

import hiddenroles as hr
from hiddenroles import encoding, text
from hiddenroles.games import resistance
from tests.encoding.custom import CUSTOM_GAMES
from tests.encoding.own import BY_HAND, encoded_by
from tests.helpers import SOME_GAMES, label

pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")

import numpy as np
from pettingzoo.test import api_test, render_test, seed_test, state_test
from pettingzoo.utils import TerminateIllegalWrapper, turn_based_aec_to_parallel

from hiddenroles.adapters.pettingzoo import env

GAME = hr.make("resistance")
GAMES = [game for game in SOME_GAMES + CUSTOM_GAMES if getattr(game, "rounds", 0) <= 10]


def started(game=GAME, seed=0, **options):
    table = env(game, **options)
    table.reset(seed=seed)
    return table


# PettingZoo warns of these for every masked environment that is not on a list of its own.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize("game", GAMES, ids=label)
def test_pettingzoos_own_tests_pass(game):
    table = env(game)
    for seed, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seed)
    api_test(table, num_cycles=1000)
    seed_test(lambda: env(game), num_cycles=20)


def test_pettingzoos_render_test_passes():
    render_test(lambda render_mode=None: env(GAME, render_mode=render_mode))


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("game", GAMES, ids=label)
def test_an_episode_is_the_game_itself_and_everyone_stays_for_their_score(game, relative):
    table, state, rng = started(game, 5, relative=relative), game.start(5), random.Random(0)
    rewards = {}
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, _ = table.last()
        view = state.observe(table.possible_agents.index(agent))
        assert table.view(agent) == view
        assert observation["action_mask"].dtype == np.int8
        legal = encoding.legal_actions(view, relative=relative)
        assert tuple(np.flatnonzero(observation["action_mask"])) == legal
        features = encoding.features(view, relative=relative)
        assert np.array_equal(observation["observation"], np.float32(features))
        assert (terminated, truncated) == (state.outcome is not None, False)
        if terminated:
            rewards[view.seat] = reward
            table.step(None)
        else:
            assert (reward, table.agents) == (0, table.possible_agents)
            action = rng.choice(legal)
            table.step(action)
            state = state.apply(view.seat, encoding.move_of(view, action, relative=relative))
        # What a caller does to an observation must not reach a later one.
        observation["observation"][:] = observation["action_mask"][:] = 1
    assert rewards == dict(enumerate(state.outcome.scores))
    assert hr.loads(hr.dumps(table.game_state)) == state


def test_a_voter_sees_nothing_of_the_votes_before_and_has_no_actions_out_of_turn():
    seen = []
    for first_vote in 0, 1:
        table = started()
        table.step(4)
        table.step(first_vote)
        seen.append([table.observe("player_1")["observation"].tolist(), table.render()])
        assert table.observe("player_1")["action_mask"].sum() == 2
        assert table.observe("player_2")["action_mask"].sum() == 0
    assert seen[0] == seen[1]


@pytest.mark.parametrize("action", [0, 23, 24, -20, None, True, 4.0, "4", np.array([4])])
def test_an_illegal_action_raises_and_changes_nothing(action):
    table = started()
    before = table.game_state, table.agent_selection
    with pytest.raises(hr.IllegalMoveError):
        table.step(action)
    assert (table.game_state, table.agent_selection) == before


def test_calls_out_of_order_say_what_to_do():
    with pytest.raises(hr.SetupError, match="reset"):
        env(GAME).step(0)
    table = started()
    with pytest.raises(hr.IllegalMoveError, match="player_0 to player_4"):
        table.observe("player_5")
    while table.game_state.outcome is None:
        table.step(np.argmax(table.last()[0]["action_mask"]))
    with pytest.raises(hr.IllegalMoveError, match="step with None"):
        table.step(0)
    for _ in table.agent_iter():
        table.step(None)
    with pytest.raises(hr.IllegalMoveError, match="reset"):
        table.step(None)


def test_bad_arguments_are_refused():
    with pytest.raises(TypeError, match="must be a Game"):
        env("resistance")
    with pytest.raises(hr.SetupError, match="render_mode"):
        env(GAME, render_mode="rgb_array")
    with pytest.raises(hr.SetupError, match="relative must be"):
        env(GAME, relative="no")
    with pytest.raises(hr.SetupError, match="options must be"):
        env(GAME).reset(options=resistance.Setup())


def test_one_seed_decides_all_later_deals_and_none_gives_fresh_ones():
    def deals(seed):
        table = started(seed=seed)
        return [table.reset() or table.game_state for _ in range(3)]

    assert deals(1) == deals(np.int64(1))
    assert len({*deals(1), *deals(2), *deals(None), *deals(None)}) == 12


def test_a_setup_is_an_option_of_reset():
    table = env(GAME)
    table.reset(options={"setup": resistance.Setup(leader=3)})
    assert table.agent_selection == "player_3"


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))])
@pytest.mark.parametrize("name", hr.GAMES)
def test_a_copy_goes_on_by_itself(copied, name):
    def play(table, steps):
        seen = []
        for _ in range(steps):
            observation = table.last()[0]
            seen.append([array.tobytes() for array in observation.values()])
            table.step(np.flatnonzero(observation["action_mask"])[-1])
        return seen

    table = started(hr.make(name), relative=True)
    play(table, 9)
    other = copied(table)
    assert play(other, 12) == play(table, 12)


def test_the_global_state_is_every_seats_features():
    table = started()
    assert table.state_space.contains(table.state())
    assert table.state().reshape(5, -1)[:, :5].tolist() == np.eye(5).tolist()


def test_rendering_shows_a_spectators_view(capsys):
    table = started(render_mode="ansi")
    assert table.render() == text.describe(GAME.start(0).observe(None))
    assert capsys.readouterr().out == ""
    table = started(render_mode="human")
    table.step(4)
    assert capsys.readouterr().out.endswith(text.describe(table.game_state.observe(None)) + "\n\n")


@pytest.mark.parametrize("name", hr.GAMES)
def test_a_client_that_ignores_the_mask_needs_the_wrapper_that_ends_the_episode(name):
    def seeded():
        table = env(hr.make(name))
        for seed, agent in enumerate(table.possible_agents):
            table.action_space(agent).seed(seed)
        return table

    with pytest.raises(hr.IllegalMoveError):
        state_test(seeded(), turn_based_aec_to_parallel(seeded()))
    table = TerminateIllegalWrapper(seeded(), illegal_reward=-1)
    state_test(table, turn_based_aec_to_parallel(table))

    table.reset(seed=0)
    offender, rewards = table.agent_selection, {}
    table.step(table.last()[0]["action_mask"].argmin())
    for agent in table.agent_iter():
        rewards[agent] = table.last()[1]
        table.step(None)
    assert rewards == dict.fromkeys(table.possible_agents, 0) | {offender: -1}


@pytest.mark.parametrize("relative", [False, True])
def test_features_that_are_written_by_hand_reach_the_agents(werewolf, relative):
    table = started(encoded_by(werewolf, BY_HAND).Werewolf(), relative=relative)
    for agent in table.agent_iter():
        seen, _, terminated, _, _ = table.last()
        features = encoding.features(table.view(agent), relative=relative)
        assert np.array_equal(seen["observation"], np.float32(features))
        table.step(None if terminated else seen["action_mask"].argmax())
