"""Choices among options with named features, and the sums that fitting and training need."""

from array import array

import numpy as np
from scipy import sparse


class Choices:
    """A growing list of choices. Several lists may share ``names``, which numbers the features."""

    def __init__(self, names):
        self.names, self.columns, self.values = names, array("i"), array("d")
        self.ends, self.starts, self.taken = array("i", [0]), [], []

    def add(self, options, taken):
        self.starts.append(len(self.ends) - 1)
        self.taken.append(self.starts[-1] + taken)
        for features in options:
            self.columns.extend([self.names.setdefault(name, len(self.names)) for name in features])
            self.values.extend(features.values())
            self.ends.append(len(self.values))

    def slopes(self, style, counts=None, rewards=None, explore=0.0):
        """Return the gradient of the rewarded log-likelihood, and its Fisher information.

        ``explore`` is the share of the choices that were made at random, and not by the style.
        """
        counts = np.ones(len(self.starts)) if counts is None else counts
        rows = len(self.ends) - 1
        parts = (np.array(x) for x in (self.values, self.columns, self.ends))
        features = sparse.csr_array(tuple(parts), (rows, len(self.names)))
        sizes = np.diff([*self.starts, rows])
        scores = features @ vector(self.names, style)
        chances = np.exp(scores - np.repeat(np.maximum.reduceat(scores, self.starts), sizes))
        chances /= np.repeat(np.add.reduceat(chances, self.starts), sizes)
        chances = (1 - explore) * chances + explore / np.repeat(sizes, sizes)
        means = sparse.csr_array((chances, np.arange(rows), [*self.starts, rows])) @ features
        spread = features.T @ (sparse.diags_array(chances * np.repeat(counts, sizes)) @ features)
        fisher = spread - means.T @ (sparse.diags_array(counts) @ means)
        gradient = (counts if rewards is None else rewards) @ (features[self.taken] - means)
        return gradient, fisher.toarray()


def vector(names, style):
    return np.array([style.get(name, 0.0) for name in names])


def step(names, gradient, fisher, stiffness, keep=lambda name: True):
    """Return Newton's step for the features to keep, as a change in each weight."""
    kept = np.array([keep(name) for name in names])
    change = np.zeros(len(names))
    matrix = fisher[np.ix_(kept, kept)] + stiffness * np.eye(kept.sum())
    change[kept] = np.linalg.solve(matrix, gradient[kept])
    return change


def likeliest(choices, stiffness, start=None, counts=None, keep=lambda name: True, steps=10):
    """Return the weights under which the choices are likeliest, with a penalty on their size."""
    names, style = choices.names, {name: x for name, x in (start or {}).items() if keep(name)}
    for _ in range(steps):
        weights, (gradient, fisher) = vector(names, style), choices.slopes(style, counts)
        change = step(names, gradient - stiffness * weights, fisher, stiffness, keep)
        change /= max(1, abs(change).max() / 3)
        style = dict(zip(names, (weights + change).tolist(), strict=True))
    return style
