"""Decisions a second in a batch and in PettingZoo, each with a NumPy observation and mask.

Every side deals inside the timed window, and picks uniformly from the mask: a batch with NumPy,
and the others with the same ``random.choice``.
"""

import gc
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import median

import hiddenroles as hr
from benchmarks.peers import installed
from benchmarks.timing import Row, cost_ratio, rng

GAMES = [
    hr.make("resistance", players=5),
    hr.make("secret_hitler", players=7),
    hr.make("gruen_rot_schwarz"),
    hr.make("secret_night", players=4),
]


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


def hanabi_steps():
    """Return work that plays OpenSpiel's Hanabi, and observes it by the quickest way."""
    np, game = installed("numpy"), installed("pyspiel").load_game("hanabi(players=5)")
    observer = installed("open_spiel.python.observation").make_observation(game)

    def work():
        steps, state = 0, game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choice(state.chance_outcomes())[0])
            else:
                observer.set_from(state, state.current_player())
                observer.tensor.copy()
                mask = np.array(state.legal_actions_mask(), np.int8)
                state.apply_action(int(rng.choice(mask.nonzero()[0])))
                steps += 1
        return steps

    return work


def batch_steps(game, size=128, seed=0, **options):
    """Return work that steps a batch once. Its tables are first played out of step."""
    from hiddenroles.adapters.batch import Batch  # noqa: PLC0415

    np, batch = installed("numpy"), Batch(game, size, seed=seed, **options)
    step, random = batch.reset(), np.random.default_rng(seed).random

    def work():
        nonlocal step
        rows, actions = np.divmod(np.flatnonzero(step.mask), step.mask.shape[1])
        counts = np.bincount(rows)
        step = batch.step(actions[counts.cumsum() - 1 - (random(len(counts)) * counts).astype(int)])
        return len(counts)

    for _ in range(150):
        work()
    return work


@needing("pyspiel")
def batch():
    for game in GAMES:
        ratio = cost_ratio(hanabi_steps(), batch_steps(game))
        yield Row(f"Batch of 128, {game.title} for {game.players}, to hanabi", ratio)


@needing("numpy")
def batch_costs():
    def seconds_and_decisions(work):
        start, decisions = time.process_time(), sum(work() for _ in range(10))
        return time.process_time() - start, decisions

    for game in GAMES:
        # Both take the same steps, since the cost of a step depends on how far the games are.
        works = batch_steps(game, 1280), batch_steps(game)
        turns = [[seconds_and_decisions(work) for work in works] for _ in range(12)]
        large, small = (
            sum(s for s, _ in t) / sum(n for _, n in t) for t in zip(*turns, strict=True)
        )
        yield Row(f"Cost of a decision at 1,280 tables, to 128: {game.title}", large / small)
        ratio = cost_ratio(batch_steps(game, relative=True), batch_steps(game))
        yield Row(f"Cost of a decision with relative=True, to without: {game.title}", ratio)


def decisions_a_second(seed):
    work, decisions, start = batch_steps(GAMES[0], seed=seed), 0, time.perf_counter()
    while (elapsed := time.perf_counter() - start) < 2:
        decisions += work()
    return decisions / elapsed


@needing("numpy")
def batch_processes():
    with ProcessPoolExecutor(2) as pool:
        ratios = [
            sum(pool.map(decisions_a_second, [1, 2])) / sum(pool.map(decisions_a_second, [3]))
            for _ in range(5)
        ]
    yield Row("A batch in each of two processes, to one, by the wall clock", median(ratios))


@needing("numpy")
def batch_memory():
    for game in GAMES:
        work, blocks, decisions = batch_steps(game), [], 0
        for millions in 1, 2:
            while decisions < millions * 10**6:
                decisions += work()
            gc.collect()
            blocks.append(sys.getallocatedblocks())
        yield Row(
            f"Objects after two million decisions, to one: {game.title}", blocks[1] / blocks[0]
        )


@needing("pettingzoo", "pyspiel")
def hanabi():
    for game_class in hr.GAMES.values():
        ratio = cost_ratio(hanabi_steps(), ours(game_class()))
        yield Row(f"PettingZoo {game_class.title}, to hanabi", ratio)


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
