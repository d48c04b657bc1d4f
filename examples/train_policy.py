"""Train a small policy on the PettingZoo environment, then measure it in the arena.

One network, written out in NumPy, plays every role and seat, since it counts seats from its own. It
learns by actor-critic policy gradients, among seats that play at random. Needs two extras:

    pip install ".[pettingzoo,plot]"
    python examples/train_policy.py
"""

from __future__ import annotations

import argparse
import os
import random
from typing import Any

# The matrices are small, so NumPy's threads would only spin, and on a busy machine slow all down.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import trange

import hiddenroles as hr
from hiddenroles import encoding
from hiddenroles.adapters.pettingzoo import Env, env
from hiddenroles.arena import tournament
from hiddenroles.bots import random_bot

Array = NDArray[Any]

TABLES = 64  # The games behind one update. They run side by side, to share calls of the network.
HIDDEN = 64
LEARNING_RATE = 0.001
CURIOSITY = 0.01  # The weight of the entropy bonus, which keeps the policy trying other moves.
SMOOTHING = 10  # The updates behind one point of the curve.


class Policy:
    """One hidden layer, then a logit for each action and a guess at the score. It is also a bot."""

    def __init__(self, game: hr.Game, rng: np.random.Generator) -> None:
        self.moves = encoding.all_moves(game)
        inputs, outputs = len(encoding.features(game.start().observe(0))), len(self.moves) + 1
        self.weights: list[Array] = [
            rng.normal(0, 0.1, (inputs, HIDDEN)).astype(np.float32),
            np.zeros(HIDDEN, np.float32),
            np.zeros((HIDDEN, outputs), np.float32),
            np.zeros(outputs, np.float32),
        ]
        self.momentum = [np.zeros_like(weights) for weights in self.weights]
        self.variance = [np.zeros_like(weights) for weights in self.weights]
        self.updates = 0

    def __call__(self, view: hr.View, rng: random.Random, /) -> Any:
        mask = np.zeros((1, len(self.moves)), np.int8)
        mask[0, encoding.legal_actions(view, relative=True)] = 1
        features = np.array([encoding.features(view, relative=True)], np.float32)
        _, odds, _ = self.forward(features, mask)
        (action,) = rng.choices(range(len(self.moves)), odds[0].tolist())
        return encoding.move_of(view, action, relative=True)

    def forward(self, features: Array, masks: Array) -> tuple[Array, Array, Array]:
        """Return the hidden layer, the odds of each action and the expected score, row by row."""
        w1, b1, w2, b2 = self.weights
        hidden = np.maximum(features @ w1 + b1, 0)
        out = hidden @ w2 + b2
        logits = np.where(masks, out[:, :-1], -np.inf)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), out[:, -1]

    def learn(self, features: Array, masks: Array, actions: Array, scores: Array) -> None:
        """Take one Adam step towards the actions that scored more than was expected."""
        hidden, odds, expected = self.forward(features, masks)
        surprise = (scores - expected)[:, None]
        logs = np.log(odds + 1e-12)
        entropy_slope = odds * ((odds * logs).sum(axis=1, keepdims=True) - logs)
        chosen = actions[:, None] == np.arange(len(self.moves))
        d_out = np.hstack([surprise * (chosen - odds) + CURIOSITY * entropy_slope, surprise / 2])
        d_out /= len(actions)
        d_hidden = (d_out @ self.weights[2].T) * (hidden > 0)
        slopes = [features.T @ d_hidden, d_hidden.sum(axis=0), hidden.T @ d_out, d_out.sum(axis=0)]

        self.updates += 1
        rate = LEARNING_RATE * (1 - 0.999**self.updates) ** 0.5 / (1 - 0.9**self.updates)
        for weights, momentum, variance, slope in zip(
            self.weights, self.momentum, self.variance, slopes, strict=True
        ):
            momentum += 0.1 * (slope - momentum)
            variance += 0.001 * (slope**2 - variance)
            weights += rate * momentum / (np.sqrt(variance) + 1e-8)


def play_and_learn(policy: Policy, tables: list[Env], rng: np.random.Generator) -> Array:
    """Play a game at each table and learn from it.

    Return the wins and the seats, first of the policy and then of the random players.
    """
    for table in tables:
        table.reset()
    learns = rng.random((len(tables), tables[0].max_num_agents)) < 0.5
    scores = np.zeros(learns.shape, np.float32)
    steps = []
    while running := [n for n, table in enumerate(tables) if not any(table.terminations.values())]:
        observations = [tables[n].last()[0] for n in running]
        seats = [tables[n].possible_agents.index(tables[n].agent_selection) for n in running]
        features = np.stack([seen["observation"] for seen in observations])
        masks = np.stack([seen["action_mask"] for seen in observations])
        learning = learns[running, seats]
        odds = np.where(learning[:, None], policy.forward(features, masks)[1], masks)
        # Dividing by exponential noise and taking the largest draws from the odds.
        actions = (odds / rng.exponential(size=odds.shape)).argmax(axis=1)
        for n, action in zip(running, actions, strict=True):
            tables[n].step(action)
        chose = learning & (masks.sum(axis=1) > 1)
        steps.append([np.asarray(x)[chose] for x in (features, masks, actions, running, seats)])
    for n, table in enumerate(tables):
        scores[n] = [table.rewards[agent] for agent in table.possible_agents]
    features, masks, actions, games, movers = map(np.concatenate, zip(*steps, strict=True))
    policy.learn(features, masks, actions, scores[games, movers])
    won = scores == np.maximum(scores.max(axis=1, keepdims=True), 1)
    return np.array([[won[who].sum(), who.sum()] for who in (learns, ~learns)])


def plot(history: list[Array], title: str) -> Figure:
    """Return the learning curve."""
    figure = Figure(figsize=(7, 4), layout="constrained")
    panel = figure.subplots()
    starts = np.arange(0, len(history), SMOOTHING)
    totals = np.add.reduceat(np.array(history), starts)
    games = np.minimum(starts + SMOOTHING, len(history)) * TABLES
    # The lead, not the win rate: teams differ in size, so better play need not win more seats.
    policy, others = (totals[:, :, 0] / totals[:, :, 1]).T
    panel.plot(games, 100 * (policy - others), marker=".")
    panel.axhline(0, color="grey")
    panel.set(title=title, xlabel="games played", xlim=(0, None))
    panel.set_ylabel("lead over random seats, in points of win rate")
    panel.grid(alpha=0.3)
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=list(hr.GAMES), default="resistance")
    parser.add_argument("--updates", type=int, default=400, help=f"each of {TABLES} games")
    parser.add_argument("--games", type=int, default=2000, help="to play in the arena")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", default="learning_curve.png", help="where the plot goes")
    args = parser.parse_args()
    if min(args.updates, args.games) < 1 or args.seed < 0:
        parser.error("--updates and --games must be at least 1, and --seed at least 0")

    game = hr.make(args.game)
    rng = np.random.default_rng(args.seed)
    policy = Policy(game, rng)
    tables = [env(game, relative=True) for _ in range(TABLES)]
    for n, table in enumerate(tables):
        table.reset(seed=f"{args.seed} {n}")  # This decides all its later deals too.
    history = [play_and_learn(policy, tables, rng) for _ in trange(args.updates, unit="update")]
    plot(history, f"Learning {game.name}, {game.players} players").savefig(args.out, dpi=120)
    print(f"The learning curve is in {args.out}")

    bots: dict[str, hr.Bot] = {"policy": policy, "random": random_bot}
    results = tournament(game, bots, games=args.games, seed=args.seed)
    print(results)
    ahead = results.win_rate("policy").low > results.win_rate("random").high
    print("The policy beats random play." if ahead else "The policy is not clearly ahead yet.")


if __name__ == "__main__":
    main()
