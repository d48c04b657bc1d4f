"""Grün Rot Schwarz's secrets, and what a seat sees of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from hiddenroles.core import world
from hiddenroles.core.frozen import drafters
from hiddenroles.core.model import shared
from hiddenroles.core.seats import next_living
from hiddenroles.games.gruen_rot_schwarz import events
from hiddenroles.games.gruen_rot_schwarz.model import ActionCard, Phase, Role, Table, Team, team_of
from hiddenroles.games.gruen_rot_schwarz.moves import Report, VoteOut

if TYPE_CHECKING:
    from hiddenroles.games.gruen_rot_schwarz.game import GruenRotSchwarz  # noqa: F401

    draft = events
else:
    draft = drafters(events)

DAYTIME = frozenset({Phase.DISCUSSION, Phase.OFFER, Phase.VOTE, Phase.SECOND_VOTE})


@attrs.define(init=False, repr=False, getstate_setstate=False)
class World(world.World["GruenRotSchwarz", Table, Role]):
    """A game of Grün Rot Schwarz between two steps."""

    #: The face-down action cards, top card first.
    deck: tuple[ActionCard, ...] = ()
    #: The latest evening's true face.
    roll: int = 0
    #: Per seat, the first night on which its power is free; ``None`` if it has none.
    ready: tuple[int | None, ...] = ()
    #: ``Setup.roller`` and ``Setup.rolls``.
    first_roller: int | None = None
    fixed_rolls: tuple[int, ...] = ()

    def team_of(self, seat: int) -> Team:
        return team_of(self.roles[seat], seat in self.table.tokens)

    def may_speak(self, seat: int) -> bool:
        return self.table.phase in DAYTIME and seat in self.table.alive

    def default_move(self, seat: int) -> Any:
        if self.table.phase is Phase.EVENING:
            return shared(Report, self.roll)
        if self.table.phase in (Phase.VOTE, Phase.SECOND_VOTE):
            # Each absent seat names another, so that they do not vote anyone out as a bloc.
            return shared(VoteOut, next_living(seat, self.table.alive))
        return self.choices[seat][0]

    def add_secrets(self, view: Any, seat: int | None) -> None:
        reporting = self.table.phase is Phase.EVENING and seat == self.table.roller
        view.roll = self.roll if reporting else None
        view.next_power_night = None if seat is None else self.ready[seat]
