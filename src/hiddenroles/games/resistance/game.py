"""The Resistance's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import ClassVar

import attrs

import hiddenroles as hr
from hiddenroles.authoring import PerSeat, Seats, option

from .events import Event
from .model import CHARACTERS, Reason, Role, Setup, Table, Team, as_characters, cast_for, teams_of
from .moves import Move


@attrs.frozen
class Resistance(hr.Game["State", Setup]):
    """The Resistance, designed by Don Eskridge.

    >>> from hiddenroles.games import resistance
    >>> resistance.Resistance(players=7).start().table.team_sizes
    (2, 3, 3, 4, 4)
    """

    name: ClassVar[str] = "resistance"
    title: ClassVar[str] = "The Resistance"

    players: int = option(5, "How many people play.", low=5, high=10)
    plots: bool = option(False, "Play with the cards of The Plot Thickens.", kw_only=True)
    ties_approve: bool = option(False, "A tied vote approves the team.", kw_only=True)
    two_fails_on_fourth: bool = option(
        True, "With 7 or more players, the fourth mission takes two failures.", kw_only=True
    )
    resistance_may_fail: bool = option(
        False, "Members of the resistance may play failures too.", kw_only=True
    )
    characters: tuple[Role, ...] = attrs.field(
        default=(),
        kw_only=True,
        converter=as_characters,
        metadata={
            "schema": {
                "description": "Roles with powers, each in place of a plain member of its team.",
                "type": "array",
                "items": {"enum": [*map(str, CHARACTERS)]},
                "uniqueItems": True,
            },
            "added": True,
        },
    )
    lady_of_the_lake: bool = option(
        False,
        "After missions 2, 3 and 4, one player sees another's team.",
        added=True,
        kw_only=True,
    )

    def __attrs_post_init__(self) -> None:
        cast_for(self.players, self.characters)


class State(hr.State[Resistance, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of The Resistance."""


@attrs.frozen(kw_only=True)
class View(hr.View[State, Resistance, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of The Resistance."""

    #: Per seat, its team if the viewer knows its role or was shown its team, else ``None``.
    known_teams: PerSeat[Team | None] = attrs.field(
        default=attrs.Factory(lambda view: teams_of(view.known_roles), takes_self=True),
        hash=False,
        metadata={"added": True},
    )
    #: For Percival, the seats of Merlin and Morgana, ascending; else ``()``.
    merlin_candidates: Seats = attrs.field(default=(), hash=False, metadata={"added": True})
