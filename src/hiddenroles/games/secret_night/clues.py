"""What the sets shown suggest about the roles. The weight is an estimate, fitted to no games."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import log

import attrs

from hiddenroles.bots.odds import Model, Row, Side, Weights
from hiddenroles.games.secret_night.game import View
from hiddenroles.games.secret_night.knowledge import Knowledge
from hiddenroles.games.secret_night.model import Role, Team

#: A seat is taken to be four times as likely to show a set if it is for its own team.
LOYALTY = log(4)


@attrs.frozen
class Shown:
    seat: int
    team: Team

    def rows(self, sides: Sequence[Side], players: int, weights: Weights) -> Iterator[Row]:
        police = self.team is Team.POLICE
        as_spy = [-LOYALTY * (police and seat == self.seat) for seat in range(players)]
        return ([*as_spy, LOYALTY * ((self.seat in thieves) != police)] for thieves in sides)


class Clues(Model):
    hidden = frozenset({Role.THIEF})
    key = Role.SPY
    entangled = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.clues += [Shown(event.seat, event.team) for event in Knowledge.of(view).sets_shown]
