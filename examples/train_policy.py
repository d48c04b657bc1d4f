"""Train a policy by self-play on a batch of tables, then measure it against ``heuristic_bot``.

One network, written out in NumPy, plays every role and seat, since it counts seats from its own. It
learns by proximal policy optimisation (PPO), on two cores. Needs two extras:

    pip install ".[batch,plot]"
    python examples/train_policy.py
"""

from __future__ import annotations

import argparse
import os
import random
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

# The matrices are small, so NumPy's threads would only spin, and on a busy machine slow all down.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import tqdm

import hiddenroles as hr
from hiddenroles import encoding
from hiddenroles.adapters.batch import Batch, Step
from hiddenroles.arena import challenge
from hiddenroles.bots import heuristic_bot

Array = NDArray[Any]

TABLES = 128
STEPS = 64  # Of every table, between two updates.
HIDDEN = (128, 128)
MINIBATCH = 1024
LEARNING_RATE = 0.002  # It falls to 0 as the time runs out.
CLIP = 0.2  # How far one update may move the odds of an action.
TRACE = 0.8  # The lambda of generalised advantage estimation.
CURIOSITY = 0.08  # The weight of the entropy bonus, which keeps the policy trying other moves.
CORES = 2
ROUND = 3  # The seconds for which each core learns alone, before their weights are averaged.
POINT_EVERY = 30  # The seconds between two points of the learning curve.


class Experience(NamedTuple):
    """Decisions, one in each row."""

    features: Array
    mask: Array
    action: Array
    #: The odds that the action had, and the score that was expected, when it was chosen.
    odds: Array
    expected: Array
    #: How much better than that the rest of the game went.
    advantage: Array
    #: For each seat from the row's own, whether it ended with the same score; NaN until then.
    allies: Array


class Policy:
    """Hidden layers, then a logit for each action and some guesses. It is also a bot.

    It guesses its score, and which seats are its allies. That gives it far more to learn from than
    who won does.
    """

    def __init__(self, game: hr.Game, rng: np.random.Generator) -> None:
        inputs = max(block.stop for block in encoding.layout(game).values())
        self.actions = len(encoding.all_moves(game))
        sizes = inputs, *HIDDEN, self.actions + 1 + game.players
        #: Each layer's matrix and then its bias.
        self.weights: list[Array] = []
        for shape in pairwise(sizes):
            self.weights.append(rng.normal(0, 0.1, shape).astype(np.float32))
            self.weights.append(np.zeros(shape[1], np.float32))
        self.weights[-2] *= 0  # So that it starts by playing at random.
        self.momentum = [np.zeros_like(weights) for weights in self.weights]
        self.variance = [np.zeros_like(weights) for weights in self.weights]
        self.updates = 0

    def save(self, path: str) -> None:
        with open(path, "wb") as file:
            np.savez(file, *self.weights)

    def load(self, path: str) -> None:
        with np.load(path) as saved:
            weights = list(saved.values())
        if [array.shape for array in weights] != [array.shape for array in self.weights]:
            raise ValueError("its weights are for another game or network")
        self.weights = weights

    def __call__(self, view: hr.View, rng: random.Random, /) -> Any:
        """Play the likeliest move."""
        features, mask = self.read(view)
        _, odds, _ = self.forward(features[None], mask[None])
        return encoding.move_of(view, odds.argmax(), relative=True)

    def read(self, view: hr.View) -> tuple[Array, Array]:
        """Return a view's features and mask, as a batch gives them."""
        mask = np.zeros(self.actions, bool)
        mask[[*encoding.legal_actions(view, relative=True)]] = True
        return np.array(encoding.features(view, relative=True), np.float32), mask

    def forward(self, features: Array, mask: Array) -> tuple[list[Array], Array, Array]:
        """Return the input of each layer, the odds of each action and the guesses."""
        layers = [features]
        for matrix, bias in zip(self.weights[:-2:2], self.weights[1:-2:2], strict=True):
            layers.append(np.maximum(layers[-1] @ matrix + bias, 0))
        out = layers[-1] @ self.weights[-2] + self.weights[-1]
        logits = np.where(mask, out[:, : self.actions], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return layers, odds / odds.sum(axis=1, keepdims=True), out[:, self.actions :]

    def learn(self, past: Experience, rate: float) -> None:
        """Take one step up PPO's clipped objective."""
        layers, odds, guesses = self.forward(past.features, past.mask)
        chosen = past.action[:, None] == np.arange(odds.shape[1])
        ratio = odds[chosen] / past.odds
        clipped = np.where(past.advantage > 0, ratio > 1 + CLIP, ratio < 1 - CLIP)
        push = ratio * ~clipped * past.advantage / (past.advantage.std() + 1e-8)
        logs = np.log(odds + 1e-12)
        entropy_slope = odds * ((odds * logs).sum(axis=1, keepdims=True) - logs)
        truth = np.column_stack([past.expected + past.advantage, past.allies])
        error = np.nan_to_num(truth - guesses)
        logit_slope = push[:, None] * (chosen - odds) + CURIOSITY * entropy_slope
        self.climb(layers, np.hstack([logit_slope, 2 * error]), rate)

    def climb(self, layers: list[Array], slope: Array, rate: float) -> None:
        """Take one Adam step up an objective that has this slope at each row's output."""
        slope = (slope / len(slope)).astype(np.float32)
        slopes: list[Array] = []
        for layer, matrix in zip(layers[::-1], self.weights[-2::-2], strict=True):
            slopes[:0] = layer.T @ slope, slope.sum(axis=0)
            if layer is not layers[0]:
                slope = (slope @ matrix.T) * (layer > 0)
        self.updates += 1
        rate *= (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for weights, momentum, variance, slope in zip(
            self.weights, self.momentum, self.variance, slopes, strict=True
        ):
            # The tiny terms keep both from decaying into subnormal numbers, which are slow.
            momentum += 0.1 * (slope - momentum) + 1e-20
            variance += 0.001 * (slope**2 - variance) + 1e-20
            weights += rate * momentum / (np.sqrt(variance) + 1e-8)


def draw(odds: Array, rng: np.random.Generator) -> Array:
    """Draw an action for each row: the largest of its odds over exponential noise."""
    actions: Array = (odds / rng.exponential(size=odds.shape)).argmax(axis=1)
    return actions


def self_play(
    policy: Policy, batch: Batch, step: Step, rng: np.random.Generator
) -> tuple[Experience, Step, int]:
    """Play on at every table. Return the decisions, the step reached, and the games that ended."""
    played = []
    for _ in range(STEPS):
        _, odds, guesses = policy.forward(step.features, step.mask)
        actions = draw(odds, rng)
        before, step = step, batch.step(actions)
        played.append((before, actions, odds[np.arange(len(odds)), actions], guesses[:, 0], step))

    # Going backwards, this is what each seat's game was worth after a decision. It is not known
    # after a seat's last one in an unfinished game, which is left out.
    worth, parts = np.full(step.scores.shape, np.nan, np.float32), []
    final, players = worth.copy(), len(worth[0])
    for before, actions, odds, expected, after in reversed(played):
        worth[after.ended] = final[after.ended] = after.scores[after.ended]
        advantage = worth[before.table, before.seat] - expected
        worth[before.table, before.seat] = expected + TRACE * np.nan_to_num(advantage)
        seats = (before.seat[:, None] + np.arange(players)) % players
        turned = final[before.table[:, None], seats]
        allies = np.where(np.isnan(turned), np.nan, turned == turned[:, :1])
        kept = ~np.isnan(advantage)
        columns = before.features, before.mask, actions, odds, expected, advantage, allies
        parts.append([column[kept] for column in columns])
    games = sum(int(after.ended.sum()) for *_, after in played)
    return Experience(*map(np.concatenate, zip(*parts, strict=True))), step, games


def practise(
    policy: Policy, game: hr.Game, seconds: float, rate: float, rng: np.random.Generator
) -> tuple[Policy, int]:
    """Learn by self-play for a while. Return the policy, and how many games it played."""
    batch = Batch(game, TABLES, seed=rng.integers(2**63), relative=True)
    step, games, end = batch.reset(), 0, time.monotonic() + seconds
    while not games or time.monotonic() < end:
        past, step, ended = self_play(policy, batch, step, rng)
        order = rng.permutation(len(past.action))
        for rows in np.array_split(order, max(1, len(order) // MINIBATCH)):
            policy.learn(Experience(*[part[rows] for part in past]), rate)
        games += ended
    return policy, games


def imitate(
    policy: Policy, game: hr.Game, seconds: float, rate: float, rng: np.random.Generator
) -> tuple[Policy, int]:
    """Do as ``practise`` does, but watch ``heuristic_bot`` play, and learn to make its moves."""
    seen, games, end = [], 0, time.monotonic() + seconds
    while not games or time.monotonic() < end:
        for view, move in hr.decisions(hr.play(game.start(rng.integers(2**63)), heuristic_bot)):
            seen.append((*policy.read(view), encoding.action_of(view, move, relative=True)))
        games += 1
    features, mask, action = map(np.array, zip(*seen, strict=True))
    for rows in rng.integers(len(seen), size=(1 + len(seen) // 64, 256)):  # Each about four times.
        layers, odds, guesses = policy.forward(features[rows], mask[rows])
        chosen = action[rows, None] == np.arange(policy.actions)
        policy.climb(layers, np.hstack([chosen - odds, 0 * guesses]), rate)
    return policy, games


def lead_over_random(policy: Policy, game: hr.Game, rng: np.random.Generator) -> float:
    """Return its win rate less that of random seats, where each plays half of the seats."""
    batch = Batch(game, 8 * TABLES, seed=rng.integers(2**63), relative=True)
    step = batch.reset()
    learnt = rng.random(step.scores.shape) < 0.5
    scores, running = step.scores, np.ones(len(learnt), bool)
    while running.any():  # Only each table's first game counts, or short games would count more.
        odds = policy.forward(step.features, step.mask)[1]
        step = batch.step(draw(np.where(learnt[step.table, step.seat, None], odds, step.mask), rng))
        scores[running] = step.scores[running]
        running &= ~step.ended
    won = scores == np.maximum(scores.max(axis=1, keepdims=True), 1)
    return float(won[learnt].mean() - won[~learnt].mean())


def train(
    policy: Policy,
    game: hr.Game,
    learn: Callable[..., tuple[Policy, int]],
    seconds: float,
    rng: np.random.Generator,
) -> tuple[Policy, dict[int, float]]:
    """Learn for so long. Return the policy, and its lead over random seats by the games played."""
    games, start = 0, time.monotonic()
    curve: dict[int, float] = {}
    with (
        ProcessPoolExecutor(CORES) as pool,
        tqdm(total=100, unit="%", bar_format="{l_bar}{bar}| {remaining} left{postfix}") as bar,
    ):
        while (done := (time.monotonic() - start) / seconds) < 1 or not games:
            if len(curve) * POINT_EVERY <= done * seconds:
                curve[games] = lead_over_random(policy, game, rng)
            rate = LEARNING_RATE * max(0, 1 - done)
            one_round = partial(learn, policy, game, min(ROUND, seconds), rate)
            rngs = map(np.random.default_rng, rng.integers(2**63, size=CORES))
            copies, played = zip(*pool.map(one_round, rngs), strict=True)
            policy, games = copies[0], games + sum(played)
            policy.weights = [
                sum(w) / CORES for w in zip(*[c.weights for c in copies], strict=True)
            ]
            bar.set_postfix_str(f"{games:,} games", refresh=False)
            bar.update(min(100, int(100 * done)) - bar.n)
        bar.update(100 - bar.n)
    return policy, curve | {games: lead_over_random(policy, game, rng)}


def plot(curve: dict[int, float], title: str) -> Figure:
    """Return the learning curve."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    panel = figure.subplots()
    # The lead, not the win rate: teams differ in size, so better play need not win more seats.
    panel.plot(list(curve), [100 * lead for lead in curve.values()], marker=".")
    panel.axhline(0, color="grey")
    panel.set(title=title, xlabel="games", xlim=(0, None))
    panel.set_ylabel("lead over random seats, in points of win rate")
    panel.grid(alpha=0.3)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=list(hr.GAMES), default="resistance")
    parser.add_argument("--minutes", type=float, default=2, help="of training; 0 only measures")
    parser.add_argument("--imitate", action="store_true", help="heuristic_bot, with no self-play")
    parser.add_argument("--games", type=int, default=1000, help="deals against heuristic_bot")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--load", help="weights to start from")
    parser.add_argument("--save", default="policy.npz", help="where the weights go")
    parser.add_argument("--out", default="learning_curve.png", help="where the plot goes")
    args = parser.parse_args()
    if args.games < 1 or not args.minutes >= 0 or args.seed < 0:
        parser.error("--games must be at least 1, and --minutes and --seed at least 0")

    game = hr.make(args.game)
    rng = np.random.default_rng(args.seed)
    policy = Policy(game, rng)
    if args.load:
        try:
            policy.load(args.load)
        except (OSError, ValueError) as error:
            parser.error(f"cannot load {args.load}: {error}")
    if args.minutes:
        for path in args.save, args.out:  # Now, so that no training is lost.
            if not os.access(os.path.dirname(path) or ".", os.W_OK):
                parser.error(f"cannot write to the folder of {path}")
        learn = imitate if args.imitate else practise
        policy, curve = train(policy, game, learn, 60 * args.minutes, rng)
        policy.save(args.save)
        plot(curve, f"Learning {game.title}, {game.players} players").savefig(args.out, dpi=120)
        print(f"Played {max(curve):,} games. Saved {args.save} and {args.out}.")
    print(challenge(game, policy, field=heuristic_bot, games=args.games, seed=args.seed))


if __name__ == "__main__":
    main()
