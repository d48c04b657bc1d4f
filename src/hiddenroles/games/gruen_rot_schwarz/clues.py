"""What reports and votes suggest about the aliens. The weights are estimates, not fitted."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from math import log
from statistics import fmean

import attrs

from hiddenroles.bots.odds import Model, Row, Side, Weights, side_rows
from hiddenroles.games.gruen_rot_schwarz.game import View
from hiddenroles.games.gruen_rot_schwarz.knowledge import Knowledge
from hiddenroles.games.gruen_rot_schwarz.model import Role

#: A game with a high limit can be very long. Only this many of the latest clues are weighed.
MEMORY = 40


@attrs.frozen
class Tell:
    """A seat did what an alien is this many times as likely to do as anyone else."""

    seat: int
    ratio: float

    def rows(self, sides: Sequence[Side], players: int, weights: Weights) -> Iterator[Row]:
        return side_rows([log(self.ratio) * (self.seat in aliens) for aliens in sides], players)


@attrs.frozen
class Ballot:
    """The table voted, after the aliens had met."""

    votes: tuple[int | None, ...]

    def rows(self, sides: Sequence[Side], players: int, weights: Weights) -> Iterator[Row]:
        betrayals = (sum(self.votes[alien] in aliens for alien in aliens) for aliens in sides)
        return side_rows([log(0.6) * count for count in betrayals], players)


class Clues(Model):
    """What each day suggests."""

    hidden = frozenset({Role.ALIEN})

    def __init__(self, view: View) -> None:
        super().__init__(view)
        # If those without a token were the Activist and the Scientist, the game would be over.
        self.entangled = len({*view.table.alive} - {*view.table.tokens}) <= 2
        known = Knowledge.of(view)
        for day, (votes, evening) in enumerate(zip_longest(known.votes, known.evenings)):
            if votes and day > 0:  # The aliens meet in the first night.
                self.clues.append(Ballot(votes))
            if evening and evening.report:
                die = view.game.dice[evening.turned.card.colour]
                height = fmean([face < evening.report.face for face in die])
                self.clues.append(Tell(evening.report.roller, 0.3 + 3 * height**3))
            if evening and evening.check:
                self.clues.append(Tell(evening.check.roller, 6 if evening.check.falsified else 0.2))
        del self.clues[:-MEMORY]
