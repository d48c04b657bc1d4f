"""The Resistance's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import ClassVar

import attrs

from hiddenroles.core import game, state, view
from hiddenroles.core.model import PerSeat, Seats
from hiddenroles.core.options import ADDED, Between, about, is_flag, plain_bool, plain_int
from hiddenroles.games.resistance.events import Event
from hiddenroles.games.resistance.model import (
    CHARACTERS,
    Reason,
    Role,
    Setup,
    Table,
    Team,
    as_characters,
    cast_for,
    teams_of,
)
from hiddenroles.games.resistance.moves import Move


@attrs.frozen
class Resistance(game.Game["State", Setup]):
    """The Resistance, designed by Don Eskridge.

    >>> from hiddenroles.games import resistance
    >>> resistance.Resistance(players=7).start().table.team_sizes
    (2, 3, 3, 4, 4)
    """

    name: ClassVar[str] = "resistance"
    title: ClassVar[str] = "The Resistance"

    players: int = attrs.field(
        default=5,
        converter=plain_int,
        validator=Between(5, 10),
        metadata=about("How many people play."),
    )
    plots: bool = attrs.field(
        default=False,
        kw_only=True,
        converter=plain_bool,
        validator=is_flag,
        metadata=about("Play with the cards of The Plot Thickens."),
    )
    ties_approve: bool = attrs.field(
        default=False,
        kw_only=True,
        converter=plain_bool,
        validator=is_flag,
        metadata=about("A tied vote approves the team."),
    )
    two_fails_on_fourth: bool = attrs.field(
        default=True,
        kw_only=True,
        converter=plain_bool,
        validator=is_flag,
        metadata=about("With 7 or more players, the fourth mission takes two failures."),
    )
    resistance_may_fail: bool = attrs.field(
        default=False,
        kw_only=True,
        converter=plain_bool,
        validator=is_flag,
        metadata=about("Members of the resistance may play failures too."),
    )
    characters: tuple[Role, ...] = attrs.field(
        default=(),
        kw_only=True,
        converter=as_characters,
        metadata=about(
            "Roles with powers, each in place of a plain member of its team.",
            added=True,
            type="array",
            items={"enum": [*map(str, CHARACTERS)]},
            uniqueItems=True,
        ),
    )
    lady_of_the_lake: bool = attrs.field(
        default=False,
        kw_only=True,
        converter=plain_bool,
        validator=is_flag,
        metadata=about("After missions 2, 3 and 4, one player sees another's team.", added=True),
    )

    def __attrs_post_init__(self) -> None:
        cast_for(self.players, self.characters)


class State(state.State[Resistance, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of The Resistance."""


@attrs.frozen(kw_only=True)
class View(view.View[State, Resistance, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of The Resistance."""

    #: Per seat, its team if the viewer knows its role or was shown its team, else ``None``.
    #: Added in 1.1.
    known_teams: PerSeat[Team | None] = attrs.field(
        default=attrs.Factory(lambda view: teams_of(view.known_roles), takes_self=True),
        hash=False,
        metadata=ADDED,
    )
    #: For Percival, the seats of Merlin and Morgana, ascending; else ``()``. Added in 1.1.
    merlin_candidates: Seats = attrs.field(default=(), hash=False, metadata=ADDED)
