"""Seeded samples, and whether their frequencies fit the odds."""

import math
import random
from collections import Counter

import hiddenroles as hr


def samples(view, count=3000):
    rng = random.Random(0)
    return (hr.sample_state(view, rng) for _ in range(count))


def assert_odds(results, weights):
    """Assert that only these results occur, each within four standard errors of its share."""
    counts = Counter(results)
    assert counts.keys() == {result for result, weight in weights.items() if weight}
    for result, count in counts.items():
        share = weights[result] / sum(weights.values())
        error = math.sqrt(counts.total() * share * (1 - share))
        assert abs(count - counts.total() * share) <= 4 * error, (result, counts)
