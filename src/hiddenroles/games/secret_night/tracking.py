"""Following the cards of Secret Night through one seat's events."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import attrs

from hiddenroles.authoring import PrivateEvent

from . import events
from .events import Event
from .game import View
from .layout import layout_of
from .model import MAX_DECK, SETS, Card, Role

#: The card that the viewer saw in an event, if any.
Seen = Card | None

_MONEY = Card.MONEY
_MAYBE_MONEY = (None, _MONEY)
#: Returns an empty counter, ten times as quickly as ``Counter()``.
_no_cards: Callable[[], Any] = partial(Counter.__new__, Counter)


@attrs.define
class Hand:
    """What is certain about a hand. ``None`` stands for a card that the viewer did not see."""

    size: int
    #: Cards that it holds for certain.
    cards: Counter[Card] = attrs.Factory(_no_cards)
    most_money: int = MAX_DECK

    def holds(self, card: Card | None, count: int = 1) -> None:
        if card is not None:
            self.cards[card] = max(self.cards.get(card, 0), count)

    def gain(self, card: Card | None) -> None:
        self.size += 1
        self.most_money += card in _MAYBE_MONEY
        if card is not None:
            self.cards[card] = self.cards.get(card, 0) + 1

    def lose(self, card: Card | None) -> Card | None:
        """Take a card out, and return which it was, if that can be told."""
        if card is None and len(self.cards) == 1 and self.size in self.cards.values():
            (card,) = self.cards
        self.size -= 1
        self.most_money -= card is _MONEY
        # An unseen card may have been of any kind, so each kind is one less certain.
        for kind in [*self.cards] if card is None else [card]:
            _take(self.cards, kind)
        return card


def _take(cards: Counter[Card], card: Card) -> None:
    if cards.get(card, 0) > 1:
        cards[card] -= 1
    else:
        cards.pop(card, None)


class Tracker:
    """Where the viewer can place cards for certain, after all its events or only the ``past``."""

    def __init__(self, view: View, past: Sequence[Event] | None = None) -> None:
        game = view.game
        self.hands = [Hand(game.hand_size) for _ in range(game.players)]
        self.rooms: dict[str, Card | None] = dict.fromkeys(layout_of(game.board).room)
        self.discards: Counter[Card] = _no_cards()
        #: The cups that were drunk and are not counted among the discards, oldest first.
        self.cups: list[Card] = []
        #: The cards of the last reshuffle, less those that are known to have been drawn.
        self.pile: Counter[Card] | None = None
        #: The card of the latest search.
        self.found: Card | None = None
        #: The cards of the latest trade: the proposer's, then the target's.
        self.offers: list[Card | None] = []
        #: The roles that were shown to all.
        self.revealed: dict[int, Role] = {}
        #: What has changed since a caller last emptied these, so that it can update a copy.
        self.changed_hands = set(range(game.players))
        self.changed_rooms = set(self.rooms)
        self.follow(view.events if past is None else past)

    def follow(self, news: Sequence[Event]) -> None:
        """Go on through the events of some whole steps."""
        for after, event in enumerate(news, 1):
            kind = type(event)
            if kind in _RULES:
                # A public event that hides a card is followed by a private one for those who saw.
                told = after < len(news) and news[after].private
                _RULES[kind](self, event, getattr(news[after], "card", None) if told else None)

    def hand(self, seat: int) -> Hand:
        """Return a hand that is about to change."""
        self.changed_hands.add(seat)
        return self.hands[seat]

    def put(self, room: str, card: Card | None) -> None:
        self.changed_rooms.add(room)
        self.rooms[room] = card

    def discard(self, seat: int, *cards: Card) -> None:
        for card in cards:
            self.hand(seat).lose(card)
            self.discards[card] = self.discards.get(card, 0) + 1

    # The cards that move face down

    def game_started(self, event: events.GameStarted, _: Seen) -> None:
        self.rooms = dict(zip(self.rooms, event.room_cards, strict=False))

    def reshuffled(self, event: events.Reshuffled, _: Seen) -> None:
        # The cups of this turn, which are the latest, are not yet among the discards.
        while self.cups and self.discards.total() < event.draw_size:
            self.discards[self.cups.pop(0)] += 1
        self.pile, self.discards = self.discards, Counter()

    def drew(self, event: events.Drew, seen: Seen) -> None:
        if self.pile is not None:
            seen = next(iter(self.pile)) if len(self.pile) == 1 else seen
            if seen is not None:
                _take(self.pile, seen)
        self.hand(event.seat).gain(seen)

    def searched(self, event: events.Searched, seen: Seen) -> None:
        self.found = seen or self.rooms.get(event.room)
        self.hand(event.seat).gain(self.found)
        self.put(event.room, None)

    def search_ended(self, event: events.SearchEnded, seen: Seen) -> None:
        self.put(event.room, self.hand(event.seat).lose(seen))

    def pickpocketed(self, event: events.Pickpocketed, seen: Seen) -> None:
        self.hand(event.seat).gain(self.hand(event.target).lose(seen))

    def inspected(self, event: events.Inspected, seen: Seen) -> None:
        self.hand(event.target).holds(seen)

    def offered(self, event: events.TradeOffered | events.TradeCountered, seen: Seen) -> None:
        self.offers = [*self.offers, seen] if type(event) is events.TradeCountered else [seen]
        self.hand(event.seat).holds(seen)

    def trade_ended(self, event: events.TradeEnded, _: Seen) -> None:
        if event.accepted and len(self.offers) == 2:
            proposer, target = self.hand(event.seat), self.hand(event.target)
            given = proposer.lose(self.offers[0])
            proposer.gain(target.lose(self.offers[1]))
            target.gain(given)

    # The cards that everyone sees

    def role_revealed(self, event: events.RoleRevealed, _: Seen) -> None:
        self.revealed[event.seat] = event.role

    def drank(self, event: events.Drank, _: Seen) -> None:
        self.hand(event.seat).lose(event.card)
        self.cups.append(event.card)

    def played(self, event: Any, _: Seen) -> None:
        self.discard(event.seat, _PLAYED[type(event)])

    def frisked(self, event: events.Frisked, _: Seen) -> None:
        self.discard(event.seat, Card.FRISK)
        self.discard(event.target, *event.cards)

    def stole(self, event: events.Stole, _: Seen) -> None:
        self.discard(event.seat, Card.STEAL)
        if event.money:
            self.hand(event.seat).gain(self.hand(event.target).lose(Card.MONEY))
        else:
            self.hand(event.target).most_money = 0

    def set_shown(self, event: events.SetShown, _: Seen) -> None:
        self.discard(event.seat, *SETS.get(event.team, ()))

    def surrendered(self, event: events.Surrendered, _: Seen) -> None:
        if not event.caught and self.revealed.get(event.seat) is Role.THIEF:
            self.hand(event.seat).most_money = 0

    def escape_started(self, event: events.EscapeStarted, _: Seen) -> None:
        if event.key is not None:
            self.discard(event.seat, event.key)

    def left_board(self, event: events.LeftBoard, _: Seen) -> None:
        self.discard(event.seat, *event.cards)

    def money_shown(self, event: events.MoneyShown, _: Seen) -> None:
        self.hand(event.seat).holds(Card.MONEY, event.money)
        self.hand(event.seat).most_money = event.money


_PLAYED: dict[type[Event], Card] = {
    events.DogFed: Card.STEAK,
    events.WindowBroken: Card.BREAK_WINDOW,
    events.ArrestStarted: Card.HANDCUFFS,
    events.SmokeBombThrown: Card.SMOKE_BOMB,
}
_RULES: dict[type[Event], Callable[[Tracker, Any, Seen], None]] = {
    events.GameStarted: Tracker.game_started,
    events.Reshuffled: Tracker.reshuffled,
    events.Drew: Tracker.drew,
    events.Searched: Tracker.searched,
    events.SearchEnded: Tracker.search_ended,
    events.Pickpocketed: Tracker.pickpocketed,
    events.Inspected: Tracker.inspected,
    events.TradeOffered: Tracker.offered,
    events.TradeCountered: Tracker.offered,
    events.TradeEnded: Tracker.trade_ended,
    events.RoleRevealed: Tracker.role_revealed,
    events.Drank: Tracker.drank,
    **dict.fromkeys(_PLAYED, Tracker.played),
    events.Frisked: Tracker.frisked,
    events.Stole: Tracker.stole,
    events.SetShown: Tracker.set_shown,
    events.Surrendered: Tracker.surrendered,
    events.EscapeStarted: Tracker.escape_started,
    events.LeftBoard: Tracker.left_board,
    events.MoneyShown: Tracker.money_shown,
}
#: All that a ``Tracker`` needs to be given.
CARD_EVENTS = (*_RULES, PrivateEvent)
