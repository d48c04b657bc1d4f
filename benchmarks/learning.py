"""Steps a second in PettingZoo, each with a NumPy observation and mask.

Every side deals inside the timed window, and picks from the mask with the same ``random.choice``.
"""

import hiddenroles as hr
from benchmarks.peers import installed
from benchmarks.timing import Row, cost_ratio, rng


def stepping(env):
    def work():
        steps = 0
        env.reset(seed=rng.getrandbits(31))
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(int(rng.choice(observation["action_mask"].nonzero()[0])))
                steps += 1
        return steps

    return work


def ours(game, **options):
    from hiddenroles.adapters.pettingzoo import env  # noqa: PLC0415

    return stepping(env(game, **options))


def needing(*modules):
    """Let a group say that it was not measured, if one of these modules is missing."""

    def guard(group):
        def guarded():
            if all(map(installed, modules)):
                return group()
            return [Row(group.__name__, None, "needs the bench extra")]

        guarded.__name__ = group.__name__
        return guarded

    return guard


@needing("pettingzoo", "pyspiel")
def hanabi():
    np, game = installed("numpy"), installed("pyspiel").load_game("hanabi(players=5)")
    observer = installed("open_spiel.python.observation").make_observation(game)

    def from_list(state):
        return np.array(state.observation_tensor(), np.float32)

    def from_buffer(state):
        observer.set_from(state, state.current_player())
        return observer.tensor.copy()

    def playing(observe):
        def work():
            steps, state = 0, game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(rng.choice(state.chance_outcomes())[0])
                else:
                    observe(state)
                    mask = np.array(state.legal_actions_mask(), np.int8)
                    state.apply_action(int(rng.choice(mask.nonzero()[0])))
                    steps += 1
            return steps

        return work

    for way, observe in ("observation_tensor", from_list), ("make_observation", from_buffer):
        for game_class in hr.GAMES.values():
            ratio = cost_ratio(playing(observe), ours(game_class()))
            yield Row(f"PettingZoo {game_class.title}, to hanabi by {way}", ratio)


@needing("pettingzoo.classic.tictactoe.tictactoe")
def pettingzoo():
    peer = installed("pettingzoo.classic.tictactoe.tictactoe").env()
    ratio = cost_ratio(stepping(peer), ours(hr.make("resistance")))
    yield Row("PettingZoo The Resistance, to tictactoe", ratio)


@needing("pettingzoo")
def long_episodes():
    usual, long = (ours(hr.make("secret_night", players=3, rounds=n)) for n in (10, 100))
    yield Row(
        "Cost of a PettingZoo step in Secret Night, 100 rounds to 10", cost_ratio(long, usual)
    )


@needing("pettingzoo")
def relative():
    for game_class in hr.GAMES.values():
        ratio = cost_ratio(ours(game_class(), relative=True), ours(game_class()))
        yield Row(f"Cost of a step with relative=True, to without: {game_class.title}", ratio)
