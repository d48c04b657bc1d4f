"""A style of play: a softmax over the named features of each move.

The same weights choose the bot's moves and say how likely another seat's move was in each role.
"""

import json
import pkgutil
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import exp
from operator import mul
from random import Random
from typing import TypeVar

T = TypeVar("T")
Features = dict[str, float]

#: The bot leaves out a move that is less than this share as likely as its favourite.
FLUKE = 0.05


class Style(dict[str, float]):
    """The weight of each feature. One that was never met has none."""

    __hash__ = object.__hash__  # type: ignore[assignment]

    def __missing__(self, name: str) -> float:
        return 0.0

    def score(self, features: Features) -> float:
        """Return how much a move with these features appeals."""
        return sum(map(mul, map(self.__getitem__, features), features.values()), 0.0)

    def chances(self, options: Iterable[Features]) -> list[float]:
        """Return how likely each option is."""
        appeals = [exp(self.score(features)) for features in options]
        total = sum(appeals)
        return [appeal / total for appeal in appeals]

    def noisy(self, chance: float, options: int) -> float:
        """Allow for a seat that now and then moves at random, so that no move proves a role."""
        noise = self["noise"]
        return (1 - noise) * chance + noise / options

    def chance(self, taken: T, options: Mapping[T, Features]) -> float:
        """Return how likely a seat was to take one of these options."""
        chances = dict(zip(options, self.chances(options.values()), strict=True))
        return self.noisy(chances.get(taken, 0), len(options))

    def pick(self, options: Mapping[T, Features], rng: Random) -> T:
        """Return a move."""
        chances = self.chances(options.values())
        least = FLUKE * max(chances)
        return rng.choices(list(options), [x if x >= least else 0 for x in chances])[0]


#: The ways in which a seat may play. The last two are the bot's: its own, and the one that it
#: plays as a guest among strangers.
Styles = tuple[Style, ...]


@lru_cache(8)
def fitted(package: str) -> Styles:
    """Return the styles in the ``weights.json`` of a game."""
    saved = json.loads(pkgutil.get_data(package, "weights.json") or b"")
    return tuple(map(Style, saved["styles"].values()))


def named(*names: str) -> Features:
    """Return features that a move either has or has not."""
    return dict.fromkeys(names, 1.0)
