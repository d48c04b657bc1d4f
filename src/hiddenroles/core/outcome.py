"""How a game ended, and the standings over several games."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Generic

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.fields import Owned, PerSeat, Seats

TeamT = TypeVar("TeamT", default=Any)
ReasonT = TypeVar("ReasonT", default=Any)
RoleT = TypeVar("RoleT", default=Any)


@attrs.frozen(kw_only=True)
class Outcome(Owned, Generic[TeamT, ReasonT, RoleT]):
    """How a game ended."""

    #: The team that won, or ``None`` for a draw. If several won, it is the foremost.
    team: TeamT | None
    #: Which rule ended the game.
    reason: ReasonT
    #: The seats that won, ascending.
    winners: Seats
    #: Per seat: 1 for a win and 0 otherwise, unless the game has points of its own.
    scores: PerSeat[int]
    #: Per seat, its role at the end.
    roles: PerSeat[RoleT]
    #: Per seat, its team at the end; ``()`` if it was read from data that lacks them.
    teams: tuple[TeamT, ...] = attrs.field(default=(), eq=False, metadata={"added": True})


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
    """
    scores = []
    for outcome in outcomes:
        if not isinstance(outcome, Outcome):
            raise SetupError(
                f"standings needs outcomes of finished games, not {short_repr(outcome)}"
            )
        scores.append(outcome.scores)
    if len(set(map(len, scores))) > 1:
        raise SetupError("standings needs games with the same number of players")
    points = [sum(column) for column in zip(*scores, strict=True)]
    rows = (
        Standing(seat=seat, points=own, rank=1 + sum(other > own for other in points))
        for seat, own in enumerate(points)
    )
    return tuple(sorted(rows, key=lambda row: row.rank))
