"""Win rates, with intervals that allow for wins and losses that come in clumps.

Teammates win together, and the games on one deal share its luck. So the independent unit is the
deal, and a Wilson interval is taken at the number of independent trials that the deals are worth.
"""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

import attrs

_Z = 1.959964
# A few deals can agree by luck, so their spread is blended with this many deals of the worst
# kind, in which all seats share one fate.
_CAUTION = 4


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
    """How much more often one bot won than another in its place, with a 95% confidence interval.

    .. versionadded:: 1.1
    """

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


class Sums(NamedTuple):
    """Sums over deals. They are integers, so the order of adding cannot change a result."""

    deals: int = 0
    wins: int = 0
    played: int = 0
    wins_squared: int = 0
    played_squared: int = 0
    products: int = 0

    @classmethod
    def of_deal(cls, wins: int, played: int) -> Sums:
        return cls(1, wins, played, wins * wins, played * played, wins * played)

    def plus(self, other: Sums) -> Sums:
        return Sums(*map(int.__add__, self, other))

    def win_rate(self) -> WinRate:
        if not self.played:
            return WinRate(rate=float("nan"), low=0.0, high=1.0, wins=0, played=0)
        rate, trials = self.wins / self.played, self._trials()
        pull = _Z * _Z / trials
        centre = (rate + pull / 2) / (1 + pull)
        margin = sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull)
        return WinRate(
            rate=rate,
            low=centre - margin if self.wins else 0.0,
            high=centre + margin if self.wins < self.played else 1.0,
            wins=self.wins,
            played=self.played,
        )

    def _trials(self) -> float:
        """Return how many independent trials would give an estimate as good as this one."""
        deals, wins, played, wins_squared, played_squared, products = self
        # The deals' squared distances from the overall rate, and what they would come to if all
        # seats of a deal shared one fate. Both are scaled by played ** 2, to stay integers.
        seen = wins_squared * played**2 - 2 * products * wins * played + played_squared * wins**2
        worst = wins * (played - wins) * played_squared
        # The rate was fitted to these same deals, so they lie closer to it than to the truth.
        spread = min(1.0, seen / worst * (deals + 2) / deals) if worst else 1.0
        clumping = (deals * spread + _CAUTION) / (deals + _CAUTION)
        return played**2 / played_squared / clumping
