"""What a seat's events prove in Secret Night, above all where the hidden cards are."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from itertools import accumulate
from math import comb
from random import Random

from hiddenroles import authoring
from hiddenroles.authoring import minus, plus

from . import events
from .game import View
from .layout import layout_of
from .model import CUPS, TRACK_END, Card, Phase, Role
from .moves import Leave
from .rules import Rules
from .tracking import Tracker

TRADING = (Phase.TRADE_OFFER, Phase.TRADE_COUNTER)
WITH_ANOTHER = (*TRADING, Phase.ARREST, Phase.ESCAPE)
#: Most events are of these kinds, which move no card.
_STEPS = frozenset({events.TurnStarted, events.TurnEnded, events.Walked, events.DogMoved})


class Knowledge(authoring.Belief[View, Rules]):
    """What a view of Secret Night proves.

    Every move that only some roles have also shows the role, so no other evidence tells of one.
    """

    def __init__(self, view: View) -> None:
        super().__init__(view)
        #: The events that may have moved a card.
        self.deeds: list[events.Event] = []
        #: The cards that the viewer left in rooms which nobody has searched since.
        self.left: dict[str, Card] = {}
        self.surrendered: set[int] = set()
        #: The card that the viewer last offered in a trade.
        self.own_offer: Card | None = None

    def learn(self, event: events.Event) -> None:
        if type(event) in _STEPS:
            return
        self.deeds.append(event)
        match event:
            case events.CardLeft():
                self.left[event.room] = event.card
            case events.Searched():
                self.left.pop(event.room, None)
            case events.Surrendered():
                self.surrendered.add(event.seat)
            case events.CardOffered() if event.seat == self.view.seat:
                self.own_offer = event.card

    @cached_property
    def cards(self) -> Cards:
        return Cards(self)

    def recall(self, world: Rules) -> None:
        world.layout = self.cards.layout

    def hide(self, world: Rules, rng: Random) -> None:
        self.cards.hide(world, rng)

    def check(self) -> None:
        game, table, known = self.view.game, self.view.table, self.view.known_roles
        layout = layout_of(game.board)
        self.require(
            set(table.positions) <= {None, *layout.kind}
            and table.dog in layout.dog_reach
            and set(table.broken_windows) <= set(game.board.windows),
            "the board has no such place",
        )
        self.require(
            known[table.chief] is Role.CHIEF
            and 1 <= table.round <= game.rounds
            and min(table.steps_left, *table.saved_steps) >= 0
            and set(table.cups) <= set(CUPS),
            "the turn is not one of this game",
        )
        if self.view.outcome is not None:
            return
        self.require(abs(table.score) < TRACK_END, "the game would be over")
        here = table.positions[table.turn]
        if table.phase is Phase.DONATE:
            spy = table.asked is not None and known[table.asked] is Role.SPY
            fits = spy and 0 < table.donations_left <= len(game.deck)
        elif table.phase in WITH_ANOTHER:
            fits = table.asked not in (None, table.turn) and here is not None
            fits = fits and table.positions[table.asked or 0] == here
        else:
            fits = table.asked is None and (here is None) == (table.phase is Phase.ENTER)
            fits = fits and (table.phase is not Phase.LEAVE or here in layout.room)
        self.require(fits, "the seats do not fit the phase")


class Cards:
    """The cards that the viewer can place, and the places left for the rest."""

    def __init__(self, belief: Knowledge) -> None:
        self.view = view = belief.view
        self.require = require = belief.require
        self.layout = layout_of(view.game.board)
        table, tracker = view.table, Tracker(view)
        require(
            table.hand_sizes == tuple(hand.size for hand in tracker.hands)
            and Counter(table.discards + table.cups) == tracker.discards + Counter(tracker.cups),
            "the table does not follow from the events",
        )
        self.offers = tracker.offers if table.phase in TRADING else []
        offers_due = TRADING.index(table.phase) + 1 if table.phase in TRADING else 0
        require(len(self.offers) == offers_due, "the offers do not fit the phase")
        if view.offer is not None:
            side = int(view.seat == table.turn)
            self.offers[side] = view.offer
            tracker.hands[self.traders()[side]].holds(view.offer)
        self.found = tracker.found
        if isinstance(view.default_move, Leave):  # A seat of a sampled world has only this to tell.
            self.found = view.default_move.card
            require(self.found in view.hand, "the hand lacks the card that it found")
        if view.seat is not None:
            own = tracker.hands[view.seat]
            require(own.cards <= Counter(view.hand), "the hand lacks a card that it took")
            own.cards = Counter(view.hand)

        self.hands = [tuple(hand.cards.elements()) for hand in tracker.hands]
        self.rooms = list(tracker.rooms.values())
        require(
            tuple(tracker.rooms) == view.game.board.rooms
            and len(table.room_cards) == len(self.rooms)
            and all(
                up in (None, card) for up, card in zip(table.room_cards, self.rooms, strict=True)
            ),
            "the rooms do not follow from the events",
        )
        emptied = self.layout.room[str(table.positions[table.turn])] if self.leaving() else None
        self.unseen_rooms = [n for n, card in enumerate(self.rooms) if not card and n != emptied]
        #: A seat for each unseen card in its hand: those that may be Money, and those that cannot.
        self.open: list[int] = []
        self.moneyless: list[int] = []
        for seat, hand in enumerate(tracker.hands):
            unseen = hand.size - len(self.hands[seat])
            require(0 <= unseen <= len(view.game.deck), "a hand holds more than its size")
            may_be_money = max(0, min(unseen, hand.most_money - hand.cards[Card.MONEY]))
            self.open += [seat] * may_be_money
            self.moneyless += [seat] * (unseen - may_be_money)
        placed = [*(card for hand in self.hands for card in hand), *filter(None, self.rooms)]
        unplaced = Counter(
            belief.remaining(view.game.deck, [*placed, *table.discards, *table.cups])
        )
        self.weigh_pile(unplaced, unplaced if tracker.pile is None else unplaced & tracker.pile)

    def weigh_pile(self, unplaced: Counter[Card], pool: Counter[Card]) -> None:
        """Work out the odds of how much Money is in the draw pile, which comes from the pool."""
        size = self.view.table.draw_size
        free = len(self.open) + len(self.unseen_rooms)
        places = free + len(self.moneyless)
        self.require(size >= 0 and unplaced.total() == size + places, "the cards do not add up")
        self.money = unplaced[Card.MONEY]
        self.others: tuple[Card, ...] = tuple(
            card for card in unplaced.elements() if card is not Card.MONEY
        )
        self.pool: list[Card] = [card for card in pool.elements() if card is not Card.MONEY]
        self.pile_money = range(max(0, self.money - free), min(size, pool[Card.MONEY]) + 1)
        weights = [
            comb(pool[Card.MONEY], money)
            * comb(len(self.pool), size - money)
            * comb(free, self.money - money)
            / comb(places, self.money - money)
            for money in self.pile_money
        ]
        self.require(any(weights), "there is no place for the Money")
        self.odds = list(accumulate(weights))

    def leaving(self) -> bool:
        return self.view.table.phase is Phase.LEAVE

    def traders(self) -> tuple[int, int]:
        assert self.view.table.asked is not None
        return self.view.table.turn, self.view.table.asked

    def hide(self, world: Rules, rng: Random) -> None:
        (money,) = rng.choices(self.pile_money, cum_weights=self.odds)
        pile = rng.sample(self.pool, world.table.draw_size - money)
        others = list(minus(self.others, *pile))
        rng.shuffle(others)
        hands, rooms = list(self.hands), list(self.rooms)
        for seat in self.moneyless:
            hands[seat] += (others.pop(),)
        others += [Card.MONEY] * (self.money - money)
        rng.shuffle(others)
        for seat in self.open:
            hands[seat] += (others.pop(),)
        for room in self.unseen_rooms:
            rooms[room] = others.pop()
        pile += [Card.MONEY] * money
        rng.shuffle(pile)
        world.deck, world.hands, world.rooms = tuple(pile), tuple(map(plus, hands)), tuple(rooms)
        if self.leaving():
            world.found = self.found or rng.choice(hands[world.table.turn])
        if self.offers:
            offers = zip(self.offers, self.traders(), strict=False)
            world.offers = tuple(card or rng.choice(hands[seat]) for card, seat in offers)
