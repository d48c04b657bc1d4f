"""What a seat's deeds suggest about its role. The weight is an estimate, fitted to no games."""

from hiddenroles.bots.model import Model, Sign
from hiddenroles.bots.reading import Mark

from . import events
from .game import View
from .knowledge import Knowledge
from .model import Card, Role, Team

#: A seat is taken to be four times as likely to do a thing if it serves its own team.
LOYALTY = 4
#: The cards that the police cannot use, and those that only they can.
LOOT = (Card.CAR_KEY, Card.MOTORCYCLE_KEY, Card.STEAL)
EQUIPMENT = (Card.HANDCUFFS, Card.FRISK)


class Clues(Model):
    """What sets, searches and picking the Chief's pocket suggest. Each counts once for a seat."""

    team = Team.THIEVES
    key = Role.SPY
    entangled = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        signs = {(type(e), sign): None for e in Knowledge.of(view).deeds if (sign := self.sign(e))}
        for deed, (guilty, (seat,)) in signs:
            spy = LOYALTY if deed is events.Pickpocketed else 1
            self.clues.append(Mark(seat, (1, LOYALTY, spy) if guilty else (LOYALTY, 1, 1)))

    def sign(self, event: object) -> Sign | None:
        match event:
            case events.SetShown():
                return event.team is not Team.POLICE, (event.seat,)
            case events.Searched() if event.card in (*LOOT, *EQUIPMENT):
                return event.card in LOOT, (event.seat,)
            case events.Pickpocketed() if self.view.known_roles[event.target] is Role.CHIEF:
                return True, (event.seat,)
        return None
