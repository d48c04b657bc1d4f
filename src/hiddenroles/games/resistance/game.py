"""The Resistance's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import ClassVar

import attrs

from hiddenroles.core import game, state, view
from hiddenroles.core.options import Between, is_flag, plain_bool, plain_int
from hiddenroles.games.resistance.events import Event
from hiddenroles.games.resistance.model import Reason, Role, Setup, Table, Team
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

    #: From 5 to 10.
    players: int = attrs.field(default=5, converter=plain_int, validator=Between(5, 10))
    #: Play with the cards of The Plot Thickens.
    plots: bool = attrs.field(default=False, kw_only=True, converter=plain_bool, validator=is_flag)
    #: A tied vote approves the team.
    ties_approve: bool = attrs.field(
        default=False, kw_only=True, converter=plain_bool, validator=is_flag
    )
    #: With 7 or more players, the fourth mission fails only with two failures.
    two_fails_on_fourth: bool = attrs.field(
        default=True, kw_only=True, converter=plain_bool, validator=is_flag
    )
    #: Members of the resistance may play failures too.
    resistance_may_fail: bool = attrs.field(
        default=False, kw_only=True, converter=plain_bool, validator=is_flag
    )


class State(state.State[Resistance, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of The Resistance."""


@attrs.frozen(kw_only=True)
class View(view.View[State, Resistance, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of The Resistance."""
