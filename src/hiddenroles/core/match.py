"""A match: several games at one table, and their scores added up."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.model import Outcome


@attrs.frozen(kw_only=True)
class Standing:
    """One seat's row in the standings."""

    #: Whose row it is.
    seat: int
    #: Its scores added up.
    points: int
    #: From 1. Equal points share a rank, and the ranks that they fill are skipped: 1, 1, 3.
    rank: int


def standings(outcomes: Iterable[Outcome]) -> tuple[Standing, ...]:
    """Add up the scores of any game's match, or of its games so far. The best seat comes first.

    :raises SetupError: if one of them is not an outcome, or their tables differ in size.

    .. versionadded:: 1.1
    """
    scores = []
    for outcome in outcomes:
        if not isinstance(outcome, Outcome):
            raise SetupError(f"standings needs outcomes of finished games, not {shown(outcome)}")
        scores.append(outcome.scores)
    if len(set(map(len, scores))) > 1:
        raise SetupError("standings needs games with the same number of players")
    points = [sum(column) for column in zip(*scores, strict=True)]
    rows = (
        Standing(seat=seat, points=own, rank=1 + sum(other > own for other in points))
        for seat, own in enumerate(points)
    )
    return tuple(sorted(rows, key=lambda row: row.rank))
