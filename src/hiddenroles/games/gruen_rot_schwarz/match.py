"""A match of Grün Rot Schwarz: several games, and their points added up."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.model import Outcome
from hiddenroles.games.gruen_rot_schwarz.model import PLAYERS, Reason, Role, Team

#: How many games, each with a fresh deal, make a match.
MATCH_GAMES = 8


@attrs.frozen(kw_only=True)
class Standing:
    """One seat's row in the standings."""

    seat: int
    #: Its scores added up.
    points: int
    #: From 1. Equal points share a rank, and the ranks that they fill are skipped: 1, 1, 3.
    rank: int


def standings(outcomes: Iterable[Outcome[Team, Reason, Role]]) -> tuple[Standing, ...]:
    """Add up the scores of a match, or of its games so far. The best seat comes first.

    >>> import random
    >>> import hiddenroles as hr
    >>> from hiddenroles.games import gruen_rot_schwarz as grs
    >>> deals = [grs.GruenRotSchwarz().start(seed) for seed in range(grs.MATCH_GAMES)]
    >>> rows = grs.standings(hr.playout(deal, random.Random(0)) for deal in deals)
    >>> len(rows), rows[0].rank
    (8, 1)

    :raises SetupError: if one of them is not the outcome of a finished game of Grün Rot Schwarz,
        or their tables differ in size.
    """
    points: list[int] = []
    for outcome in outcomes:
        if not isinstance(outcome, Outcome) or not isinstance(outcome.reason, Reason):
            raise SetupError(
                f"standings needs outcomes of finished Grün Rot Schwarz games, not {shown(outcome)}"
            )
        points = points or [0] * len(outcome.scores)
        if len(outcome.scores) != len(points):
            raise SetupError("standings needs games with the same number of players")
        points = [total + score for total, score in zip(points, outcome.scores, strict=True)]
    points = points or [0] * PLAYERS
    rows = (
        Standing(seat=seat, points=own, rank=1 + sum(other > own for other in points))
        for seat, own in enumerate(points)
    )
    return tuple(sorted(rows, key=lambda row: row.rank))
