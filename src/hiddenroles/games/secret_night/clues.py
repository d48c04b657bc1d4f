"""What the sets shown suggest about the roles. The weight is an estimate, fitted to no games."""

from hiddenroles.bots.odds import Mark, Model

from . import events
from .game import View
from .knowledge import Knowledge
from .model import Role, Team

#: A seat is taken to be four times as likely to show a set if it is for its own team.
LOYALTY = 4


class Clues(Model):
    team = Team.THIEVES
    key = Role.SPY
    entangled = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        for event in Knowledge.of(view).sets_shown:
            police = event.team is Team.POLICE
            self.clues.append(Mark(event.seat, (LOYALTY, 1, 1) if police else (1, LOYALTY, 1)))

    @staticmethod
    def sign(event: object) -> tuple[bool, tuple[int, ...]] | None:
        if isinstance(event, events.SetShown):
            return event.team is not Team.POLICE, (event.seat,)
        return None
