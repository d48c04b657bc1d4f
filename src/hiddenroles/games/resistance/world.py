"""The Resistance's secrets, and what a seat sees of them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from hiddenroles.core import world
from hiddenroles.core.frozen import drafters
from hiddenroles.games.resistance import events
from hiddenroles.games.resistance.model import TEAM_OF, Plot, Role, Table, Team

if TYPE_CHECKING:
    from hiddenroles.games.resistance.game import Resistance  # noqa: F401

    draft = events
else:
    draft = drafters(events)


@attrs.define(init=False, repr=False, getstate_setstate=False)
class World(world.World["Resistance", Table, Role]):
    """A game of The Resistance between two steps."""

    #: Top card first.
    plot_deck: tuple[Plot, ...] = ()
    #: The face-down cards of the mission under way, in the order of seats; ``True`` is a success.
    mission_cards: tuple[bool, ...] = ()

    def team_of(self, seat: int) -> Team:
        return TEAM_OF[self.roles[seat]]
