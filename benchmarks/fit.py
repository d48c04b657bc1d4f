"""Fit the weights of ``bots.beliefs``: ``python -m benchmarks.fit FOLDER [--write]``.

docs/explanation/beliefs.md explains the method, and names the records that the folder must have.
"""

import argparse
import json
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse

import hiddenroles as hr
from benchmarks import played
from hiddenroles.bots import beliefs
from hiddenroles.bots.odds import Weights

FOLDS = 5
MOST_WEIGHTS = 320
CREDIT = {
    "resistance": "Fitted on games from avalongame.online, collected by WhoaWhoa/avalonlogs.",
    "secret_hitler": (
        "Fitted on games from secrethitler.io, collected by ItsNiklas/secret-hitler-player."
    ),
}


class Basis(Weights):
    """Weights that are unit vectors, so that a model's score comes out as its features."""

    def __missing__(self, name):
        self[name] = np.eye(1, MOST_WEIGHTS, len(self), np.float32)[0]
        return self[name]


class Case(NamedTuple):
    """One view. A cell is a side and a seat of the key role that the view leaves open."""

    game: int
    moment: str
    features: sparse.csr_array
    #: Per cell, who is on the hidden side; and which of the cells is the true one.
    sides: np.ndarray
    truth: int


def case_of(state, seat, basis, game, moment):
    view = state.observe(seat)
    model = view.game._parts.part("beliefs")(view)
    model.weights = basis

    possible = {model.cell([roles[0] for roles in own]) for own, _, _ in beliefs(view)._cells}
    scores = {(side, key): score for side, key, score in model.scores() if (side, key) in possible}
    features = np.array([np.zeros(MOST_WEIGHTS, np.float32) + score for score in scores.values()])
    sides = np.array([[s in side for s in range(model.players)] for side, _ in scores])
    return Case(
        game,
        moment,
        sparse.csr_array(features - features[0]),
        sides,
        [*scores].index(model.cell(state.roles)),
    )


def cases_of(games, basis):
    """Return the views of a plain good seat at three votes of each game, given as its states."""
    rng, cases = random.Random(0), []
    for game, states in enumerate(games):
        votes = [state for state in states if state.table.phase == "vote"]
        seats = [s for s, role in enumerate(votes[0].roles) if role in ("resistance", "liberal")]
        moments = {"any": rng.choice(votes), "middle": votes[len(votes) // 2], "last": votes[-1]}
        cases += [
            case_of(s, rng.choice(seats), basis, game, m) for m, s in moments.items() if seats
        ]
    return cases


def fit(cases, stiffness, prior=None):
    """Return the weights that make the true cells likeliest, held near a prior."""
    prior = np.zeros(MOST_WEIGHTS) if prior is None else prior
    features = sparse.vstack([case.features for case in cases], dtype=float, format="csr")
    sizes = [len(case.sides) for case in cases]
    starts = np.cumsum([0, *sizes[:-1]])
    truths = starts + [case.truth for case in cases]
    scale = 1 / np.sqrt(stiffness + features.power(2).sum(axis=0) / np.mean(sizes) / 4)

    def loss(steps):
        change = steps * scale
        scores = features @ (prior + change)
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        odds /= np.repeat(np.add.reduceat(odds, starts), sizes)
        total = -np.log(odds[truths] + 1e-300).sum() + stiffness * change @ change / 2
        odds[truths] -= 1
        return total, (odds @ features + stiffness * change) * scale

    found = optimize.minimize(loss, 0 * prior, jac=True, method="L-BFGS-B", options={"ftol": 1e-5})
    return prior + found.x * scale


def judged(case, weights):
    """Return the log-loss of the exact side, and each open seat's odds beside the truth."""
    scores = case.features @ weights
    odds = np.exp(scores - scores.max())
    odds /= odds.sum()
    side, open_ = case.sides[case.truth], case.sides.any(axis=0) & ~case.sides.all(axis=0)
    return -np.log(odds[(case.sides == side).all(axis=1)].sum()), np.stack(
        [odds @ case.sides, side]
    )[:, open_]


def named(basis, weights):
    pairs = sorted(zip(basis, weights.round(2).tolist(), strict=False))
    return {name: weight for name, weight in pairs if weight}


def resistance(folder, basis):
    """Return the cases of each variant, and how to fit both."""
    records = played.records(folder, "resistance")
    cases = cases_of(map(played.resistance, records), basis)
    plain = [case for case in cases if "avalon" not in records[case.game]]

    def both(keep):
        # Few games have no characters, so their weights stay near those of all games.
        weights = fit([*filter(keep, cases)], 10)
        return {"characters": weights, "plain": fit([*filter(keep, plain)], 100, weights)}

    return {"characters": [c for c in cases if "avalon" in records[c.game]], "plain": plain}, both


def secret_hitler(folder, basis):
    records = played.records(folder, "secret_hitler")
    cases = {
        variant: cases_of((played.secret_hitler(r, variant == "claims") for r in records), basis)
        for variant in ("plain", "claims")
    }
    prior = np.zeros(MOST_WEIGHTS)
    prior[[index for index, name in enumerate(basis) if name.startswith("odds of")]] = 1
    return cases, lambda keep: {v: fit([*filter(keep, own)], 12, prior) for v, own in cases.items()}


def plot(points, path):
    from matplotlib import pyplot  # noqa: PLC0415

    figure, axes = pyplot.subplots(figsize=(5.5, 5), layout="constrained")
    axes.plot([0, 1], [0, 1], ":", color="grey")
    for (label, (odds, truth)), marker in zip(points.items(), "os^D", strict=True):
        bins = [np.minimum(odds // 0.1, 9) == tenth for tenth in range(10)]
        axes.plot(*([x[b].mean() for b in bins] for x in (odds, truth)), marker=marker, label=label)
    axes.set(xlabel="Chance given that a seat is on the hidden side", ylabel="Share that were")
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description="Fit and cross-validate the weights of beliefs.")
    parser.add_argument("folder", type=Path, help="has resistance.jsonl and secret_hitler.jsonl")
    parser.add_argument("--write", action="store_true", help="replace the weights and the plot")
    options, points = parser.parse_args(), {}
    print("| Game | Vote | Games | Even odds | `beliefs` |\n|---|---|---|---|---|")
    for game in resistance, secret_hitler:
        basis, name = Basis(), game.__name__
        variants, fitting = game(options.folder, basis)
        folds = [
            fitting(lambda case, fold=fold: case.game % FOLDS != fold) for fold in range(FOLDS)
        ]
        for variant, cases in variants.items():
            results = [judged(case, folds[case.game % FOLDS][variant]) for case in cases]
            points[f"{name}, {variant}"] = np.hstack([seats for _, seats in results])
            for moment in "middle", "last":
                rows = [
                    (np.log(len(np.unique(case.sides, axis=0))), loss)
                    for case, (loss, _) in zip(cases, results, strict=True)
                    if case.moment == moment
                ]
                even, loss = np.mean(rows, axis=0)
                print(
                    f"| `{name}`, {variant} | {moment} | {len(rows)} | {even:.2f} | {loss:.2f} |",
                    flush=True,
                )
        if options.write:
            data = {variant: named(basis, w) for variant, w in fitting(lambda _: True).items()}
            path = Path(hr.__file__).parent / "games" / name / "weights.json"
            path.write_text(json.dumps({"credit": CREDIT[name], **data}, indent=1) + "\n", "utf-8")
    if options.write:
        plot(points, Path(__file__).parents[1] / "docs" / "pictures" / "calibration.svg")


if __name__ == "__main__":
    main()
