"""What reports and votes suggest about the aliens. The weights are estimates, not fitted."""

from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from hiddenroles.bots.model import Model, Sign
from hiddenroles.bots.reading import Mark, Reading

from . import events
from .game import View
from .knowledge import Knowledge
from .model import Role, Team

#: A game with a high limit can be very long. Only this many of the latest clues are weighed.
MEMORY = 40


class Ballot(NamedTuple):
    """The table voted, after the aliens had met."""

    votes: tuple[int | None, ...]

    def told(self, reading: Reading) -> Reading:
        sides = [side for side, _ in reading.layout.seatings]
        return reading.weighed([0.6 ** sum(self.votes[s] in side for s in side) for side in sides])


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
        #: The reports that count against their rollers.
        self.high: list[events.Reported] = []
        for day, (votes, evening) in enumerate(zip_longest(known.votes, known.evenings)):
            if votes and day > 0:  # The aliens meet in the first night.
                self.clues.append(Ballot(votes))
            if evening and evening.report:
                die = view.game.dice[evening.turned.card.colour]
                height = fmean([face < evening.report.face for face in die])
                odds = 0.3 + 3 * height**3
                self.high += [evening.report] * (odds > 1)
                self.clues.append(Mark(evening.report.roller, (1, odds, 1)))
            if evening and (check := evening.check):
                self.clues.append(Mark(check.roller, (1, 6 if check.falsified else 0.2, 1)))
        del self.clues[:-MEMORY]

    def sign(self, event: object) -> Sign | None:
        if isinstance(event, events.Reported) and event in self.high:
            return True, (event.roller,)
        return None
