"""A match of Grün Rot Schwarz: several games, and their points added up."""

from __future__ import annotations

from collections.abc import Iterable

from hiddenroles.core import match
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.match import Standing
from hiddenroles.core.model import Outcome
from hiddenroles.games.gruen_rot_schwarz.model import PLAYERS, Reason, Role, Team

__all__ = ["MATCH_GAMES", "Standing", "standings"]

#: How many games, each with a fresh deal, make a match.
MATCH_GAMES = 8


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
    outcomes = list(outcomes)
    for outcome in outcomes:
        if not isinstance(outcome, Outcome) or not isinstance(outcome.reason, Reason):
            raise SetupError(
                f"standings needs outcomes of finished Grün Rot Schwarz games, not {shown(outcome)}"
            )
    level = (Standing(seat=seat, points=0, rank=1) for seat in range(PLAYERS))
    return match.standings(outcomes) or tuple(level)
