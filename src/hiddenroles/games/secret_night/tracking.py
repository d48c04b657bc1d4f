"""Following the cards of Secret Night through one seat's events."""

from __future__ import annotations

from collections import Counter
from itertools import zip_longest

import attrs

from hiddenroles.games.secret_night import events
from hiddenroles.games.secret_night.events import Event
from hiddenroles.games.secret_night.game import View
from hiddenroles.games.secret_night.model import MAX_DECK, SETS, Card, Role


@attrs.define
class Hand:
    """What is certain about a hand. ``None`` stands for a card that the viewer did not see."""

    size: int
    #: Cards that it holds for certain.
    cards: Counter[Card] = attrs.Factory(Counter)
    most_money: int = MAX_DECK

    def holds(self, card: Card | None, count: int = 1) -> None:
        if card is not None:
            self.cards[card] = max(self.cards[card], count)

    def gain(self, card: Card | None) -> None:
        self.size += 1
        self.most_money += card in (None, Card.MONEY)
        if card is not None:
            self.cards[card] += 1

    def lose(self, card: Card | None) -> Card | None:
        """Take a card out, and return which it was, if that can be told."""
        if card is None:
            card = next((kind for kind, n in self.cards.items() if n == self.size), None)
        self.size -= 1
        self.most_money -= card is Card.MONEY
        # An unseen card may have been of any kind, so each kind is one less certain.
        self.cards -= Counter(self.cards.keys() if card is None else [card])
        return card


class Tracker:
    """Where the viewer can place cards for certain."""

    def __init__(self, view: View) -> None:
        game = view.game
        self.thieves = [seat for seat, role in enumerate(view.known_roles) if role is Role.THIEF]
        self.hands = [Hand(game.hand_size) for _ in range(game.players)]
        self.rooms: dict[str, Card | None] = dict.fromkeys(game.board.rooms)
        self.discards: Counter[Card] = Counter()
        self.cups: list[Card] = []
        #: Since the last reshuffle, the cards that the draw pile is a part of.
        self.pile: Counter[Card] | None = None
        #: The card of the latest search.
        self.found: Card | None = None
        #: The cards of the latest trade: the proposer's, then the target's.
        self.offers: list[Card | None] = []
        for event, following in zip_longest(view.events, view.events[1:]):
            # A public event that hides a card is followed by a private one for those who saw it.
            seen = getattr(following, "card", None) if following and following.private else None
            self.follow_hands(event, seen)
            self.follow_plays(event)

    def follow_hands(self, event: Event, seen: Card | None) -> None:
        """Follow the cards that move face down."""
        hands = self.hands
        match event:
            case events.GameStarted():
                self.rooms = dict(zip(self.rooms, event.room_cards, strict=False))
            case events.Reshuffled():
                self.pile, self.discards = self.discards, Counter()
            case events.Drew():
                if self.pile is not None:
                    seen = next(iter(self.pile)) if len(self.pile) == 1 else seen
                    self.pile -= Counter([] if seen is None else [seen])
                hands[event.seat].gain(seen)
            case events.Searched():
                self.found = seen or self.rooms.get(event.room)
                hands[event.seat].gain(self.found)
                self.rooms[event.room] = None
            case events.SearchEnded():
                self.rooms[event.room] = hands[event.seat].lose(seen)
            case events.Pickpocketed():
                hands[event.seat].gain(hands[event.target].lose(seen))
            case events.Inspected():
                hands[event.target].holds(seen)
            case events.TradeOffered():
                self.offers = [seen]
                hands[event.seat].holds(seen)
            case events.TradeCountered():
                self.offers.append(seen)
                hands[event.seat].holds(seen)
            case events.TradeEnded(accepted=True) if len(self.offers) == 2:
                given = hands[event.seat].lose(self.offers[0])
                hands[event.seat].gain(hands[event.target].lose(self.offers[1]))
                hands[event.target].gain(given)

    def follow_plays(self, event: Event) -> None:
        """Follow the cards that everyone sees."""
        hands = self.hands
        match event:
            case events.Drank():
                hands[event.seat].lose(event.card)
                self.cups.append(event.card)
            case events.TurnStarted():
                self.discards.update(self.cups)
                self.cups = []
            case events.DogFed():
                self.discard(event.seat, Card.STEAK)
            case events.WindowBroken():
                self.discard(event.seat, Card.BREAK_WINDOW)
            case events.Frisked():
                self.discard(event.seat, Card.FRISK)
                self.discard(event.target, *event.cards)
            case events.Stole():
                self.discard(event.seat, Card.STEAL)
                if event.money:
                    hands[event.seat].gain(hands[event.target].lose(Card.MONEY))
                else:
                    hands[event.target].most_money = 0
            case events.SetShown():
                self.discard(event.seat, *SETS.get(event.team, ()))
            case events.ArrestStarted():
                self.discard(event.seat, Card.HANDCUFFS)
            case events.SmokeBombThrown():
                self.discard(event.seat, Card.SMOKE_BOMB)
            case events.Surrendered(caught=False) if event.seat in self.thieves:
                hands[event.seat].most_money = 0
            case events.EscapeStarted(key=Card() as key):
                self.discard(event.seat, key)
            case events.LeftBoard():
                self.discard(event.seat, *event.cards)
            case events.MoneyShown():
                hands[event.seat].holds(Card.MONEY, event.money)
                hands[event.seat].most_money = event.money

    def discard(self, seat: int, *cards: Card) -> None:
        for card in cards:
            self.hands[seat].lose(card)
        self.discards.update(cards)
