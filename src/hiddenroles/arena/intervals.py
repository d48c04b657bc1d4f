"""Win rates, with intervals that allow for correlated wins and losses.

Teammates win together, and the games on one deal share its luck. So the independent unit is the
deal, and a Wilson interval is taken at the number of independent trials that the deals are worth.
"""

from collections import Counter
from collections.abc import Iterable
from math import sqrt

import attrs

_Z = 1.959964
# A few deals can agree by luck, so their spread is blended with this many deals of the worst
# kind, in which all seats win or lose together.
_PRIOR_DEALS = 4


@attrs.frozen(kw_only=True)
class WinRate:
    """A share of wins, with its 95% confidence interval."""

    #: ``wins / played``, or NaN if nothing was played.
    rate: float
    #: The lower end of the interval.
    low: float
    #: The upper end of the interval.
    high: float
    #: How many of those played were won.
    wins: int
    #: For a bot, the seats that it held over all games. For a team, the games.
    played: int

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.low:.1%} to {self.high:.1%})" if self.played else "-"


@attrs.frozen(kw_only=True)
class Lead:
    """How much more often one bot won than another in its place, with a 95% confidence interval."""

    #: The difference of the win rates, from -1 to 1: 0.05 is five more wins in a hundred deals.
    #: It is NaN if nothing was played.
    rate: float
    #: The lower end of the interval.
    low: float
    #: The upper end of the interval.
    high: float
    #: The deals that it rests on.
    played: int

    def __str__(self) -> str:
        return f"{self.rate:+.1%} ({self.low:+.1%} to {self.high:+.1%})" if self.played else "-"


def paired_lead(ahead: int, behind: int, deals: int) -> Lead:
    """Return the lead of a bot that alone won ``ahead`` of the deals, and alone lost ``behind``.

    The interval is Bonett and Price's. It adds one deal of each of those kinds, so that deals
    which all agree still leave room for doubt. It is widened by half a deal at each end, without
    which ten deals can miss the truth one time in nine.
    """
    padded = deals + 2
    centre = (ahead - behind) / padded
    margin = _Z * sqrt(((ahead + behind + 2) / padded - centre * centre) / padded) + 0.5 / padded
    return Lead(
        rate=(ahead - behind) / deals if deals else float("nan"),
        low=max(-1.0, centre - margin),
        high=min(1.0, centre + margin),
        played=deals,
    )


def win_rate_of(deals: Iterable[tuple[int, int, int]]) -> WinRate:
    """Return the win rate over deals, given as ``(wins, played, how many deals went so)``."""
    alike: Counter[tuple[int, int]] = Counter()
    for won, held, times in deals:
        if held:
            alike[won, held] += times
    wins = sum(won * times for (won, _), times in alike.items())
    played = sum(held * times for (_, held), times in alike.items())
    if not played:
        return WinRate(rate=float("nan"), low=0.0, high=1.0, wins=0, played=0)
    rate = wins / played
    shrinkage = _Z * _Z / _trials(alike, wins, played)
    centre = (rate + shrinkage / 2) / (1 + shrinkage)
    margin = sqrt(shrinkage * (rate * (1 - rate) + shrinkage / 4)) / (1 + shrinkage)
    return WinRate(
        rate=rate,
        low=centre - margin if wins else 0.0,
        high=centre + margin if wins < played else 1.0,
        wins=wins,
        played=played,
    )


def _trials(alike: Counter[tuple[int, int]], wins: int, played: int) -> float:
    """Return how many independent trials would give an estimate as good as these deals do."""
    deals = alike.total()
    squares = sum(held**2 * times for (_, held), times in alike.items())
    # The deals' squared distances from the overall rate, and what they would come to if all seats
    # of a deal won or lost together. Both are scaled by played ** 2, to stay integers.
    seen = sum((won * played - wins * held) ** 2 * times for (won, held), times in alike.items())
    worst = wins * (played - wins) * squares
    # The rate was fitted to these same deals, so they lie closer to it than to the truth.
    spread = min(1.0, seen / worst * (deals + 2) / deals) if worst else 1.0
    design_effect = (deals * spread + _PRIOR_DEALS) / (deals + _PRIOR_DEALS)
    return played**2 / squares / design_effect
