"""What reports and votes suggest about the aliens. The weights are estimates, not fitted."""

from collections.abc import Iterator
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from hiddenroles.bots.odds import Mark, Model, Odds
from hiddenroles.bots.policy import Styles

from . import events
from .game import View
from .knowledge import Knowledge
from .model import Role, Team

#: A game with a high limit can be very long. Only this many of the latest clues are weighed.
MEMORY = 40


class Ballot(NamedTuple):
    """The table voted, after the aliens had met."""

    votes: tuple[int | None, ...]

    def chances(self, odds: Odds, styles: Styles) -> Iterator[list[float]]:
        yield [0.6 ** sum(self.votes[s] in side for s in side) for side, _ in odds.layout.seatings]


class Clues(Model):
    """What each day suggests."""

    team = Team.ALIENS
    key = Role.ACTIVIST

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.converts = frozenset(view.table.tokens)
        # If those without a token were the Activist and the Scientist, the game would be over.
        self.entangled = len({*view.table.alive} - self.converts) <= 2
        known = Knowledge.of(view)
        for day, (votes, evening) in enumerate(zip_longest(known.votes, known.evenings)):
            if votes and day > 0:  # The aliens meet in the first night.
                self.clues.append(Ballot(votes))
            if evening and evening.report:
                die = view.game.dice[evening.turned.card.colour]
                height = fmean([face < evening.report.face for face in die])
                self.clues.append(Mark(evening.report.roller, (1, 0.3 + 3 * height**3, 1)))
            if evening and (check := evening.check):
                self.clues.append(Mark(check.roller, (1, 6 if check.falsified else 0.2, 1)))
        del self.clues[:-MEMORY]

    @staticmethod
    def sign(event: object) -> tuple[bool, tuple[int, ...]] | None:
        return (True, (event.roller,)) if isinstance(event, events.Reported) else None
