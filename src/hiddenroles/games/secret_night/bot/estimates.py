"""Who is a thief, where the Money is, and what each card is worth to the viewer."""

from functools import cached_property

from hiddenroles.bots.believing import beliefs

from .. import events
from ..game import View
from ..knowledge import Knowledge
from ..model import CATCH_POINTS, SETS, WRONG_ARREST_POINTS, Card, Role, Team

#: In points of the score, roughly. Any other card is worth ``SPARE``.
WORTH = {
    Team.POLICE: {Card.MONEY: 1.4, Card.HANDCUFFS: 0.9, Card.FRISK: 0.5, Card.STEAL: 0.2},
    Team.THIEVES: {
        Card.MONEY: 2.0,
        Card.STEAL: 1.0,
        Card.CAR_KEY: 1.0,
        Card.MOTORCYCLE_KEY: 0.8,
        Card.STEAK: 0.8,
        Card.SMOKE_BOMB: 0.4,
        Card.HANDCUFFS: 0.2,
    },
    Team.SPY: {Card.MONEY: 1.5, Card.STEAL: 0.8},
}
SPARE = 0.05
CUP = 0.3
#: A card of a set, by how many of the other two are in the hand.
PIECE = (0.15, 0.3, 1.0)


class Estimates:
    """Estimates from one view. Each is made when it is first needed, and most moves need none."""

    def __init__(self, view: View) -> None:
        assert view.seat is not None
        assert view.team is not None
        self.view, self.table, self.seat, self.team = view, view.table, view.seat, view.team
        self.cash = view.hand.count(Card.MONEY)

    def worth(self, card: Card) -> float:
        """Return the worth of having a card beside the rest of the hand."""
        if card in (Card.TEA, Card.COFFEE):
            return CUP
        pieces = SETS.get(self.team, ())
        if card in pieces:
            return PIECE[sum(piece in self.view.hand for piece in pieces if piece is not card)]
        return WORTH[self.team].get(card, SPARE)

    def gain(self, card: Card) -> float:
        """Return the worth of one more of a card."""
        return self.worth(card) / (1 if card is Card.MONEY else 1 + 2 * self.view.hand.count(card))

    def loss(self, card: Card) -> float:
        """Return the cost of giving up a card of the hand."""
        return self.worth(card) / (1 if card is Card.MONEY else 2 * self.view.hand.count(card) - 1)

    @cached_property
    def unseen_card(self) -> float:
        """The worth of a card that may be any."""
        deck = self.view.game.deck
        kinds = dict.fromkeys(deck)
        return sum(self.gain(card) * deck.count(card) for card in kinds) / max(len(deck), 1)

    @cached_property
    def known(self) -> Knowledge:
        return Knowledge.of(self.view)

    @cached_property
    def teams(self) -> list[dict[Team, float]]:
        """Per seat, the chance of each team. Deeds are strong hints, though no proof."""
        odds, seats = beliefs(self.view), range(self.view.game.players)
        return [{team: odds.chance(teams={seat: team}) for team in Team} for seat in seats]

    def thief(self, seat: int) -> float:
        return self.teams[seat][Team.THIEVES]

    def rival(self, seat: int) -> float:
        """Return the chance that a seat is on another team."""
        return 1 - self.teams[seat][self.team]

    @cached_property
    def rooms(self) -> dict[str, Card | None]:
        """Each room's card, if it lies face up or the viewer left it there."""
        face_up = dict(zip(self.view.game.board.rooms, self.table.room_cards, strict=True))
        return face_up | self.known.left

    @cached_property
    def money(self) -> list[float]:
        """Per seat, about how much Money it holds. People keep what Money they come by."""
        game = self.view.game
        rate = game.deck.count(Card.MONEY) / max(len(game.deck), 1)
        money = [rate * game.hand_size] * game.players
        for event in self.known.deeds:
            match event:
                case events.Drew():
                    money[event.seat] += rate
                case events.Searched():
                    money[event.seat] += event.card is Card.MONEY
                case events.Pickpocketed():
                    taken = money[event.target] / (1 + self.table.hand_sizes[event.target])
                    money[event.seat] += taken
                    money[event.target] -= taken
                case events.CardTaken(card=Card.MONEY) | events.Stole(money=True):
                    money[event.seat] += 1
                    money[event.target] = max(0, money[event.target] - 1)
                case events.CardSeen(card=Card.MONEY) | events.CardOffered(card=Card.MONEY):
                    money[event.seat] = max(1, money[event.seat])
                case events.Stole():
                    money[event.target] = 0
                case events.Frisked():
                    lost = event.cards.count(Card.MONEY)
                    money[event.target] = max(0, money[event.target] - lost)
                case events.LeftBoard():
                    money[event.seat] = 0
                case events.Surrendered() if self.view.known_roles[event.seat] is Role.THIEF:
                    money[event.seat] = 0
        money[self.seat] = self.cash
        return [min(pair) for pair in zip(money, self.table.hand_sizes, strict=True)]

    def carries(self, seat: int) -> float:
        """Return the chance that a seat holds any Money."""
        return min(1, self.money[seat])

    def arrest(self, seat: int) -> float:
        """Return the points to expect from an arrest."""
        thief = self.thief(seat)
        return CATCH_POINTS * thief * self.carries(seat) - WRONG_ARREST_POINTS * (1 - thief)

    def pickpocket(self, seat: int) -> float:
        """Return the worth of a random card of a seat's: a rival's loss is a gain too."""
        size = self.table.hand_sizes[seat]
        if not size:
            return 0
        card = self.unseen_card / 2 + self.worth(Card.MONEY) * self.money[seat] / size
        return card * (2.5 * self.rival(seat) - 1)
