"""Secret Night's action ids and features."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

from hiddenroles import authoring

from . import events, moves
from .board import BLUE, RED
from .game import SecretNight, View
from .model import CUPS, SETS, TRACK_END, Action, Card
from .tracking import CARD_EVENTS, Tracker

_PLAIN = (
    moves.EndTurn,
    moves.Draw,
    moves.Search,
    moves.Decline,
    moves.Accept,
    moves.FeedDog,
    moves.Surrender,
    moves.ThrowSmokeBomb,
)
_MONEY = Card.MONEY
_AIMED = (moves.Pickpocket, moves.Inspect, moves.Whisper, moves.Frisk, moves.Steal, moves.Arrest)

_DEEDS: dict[type[events.Event], str] = {
    events.Drew: "draw",
    events.Searched: "search",
    events.Drank: "drink",
    events.DogFed: "feed_dog",
    events.WindowBroken: "break_window",
    events.SmokeBombThrown: "throw_smoke_bomb",
    events.EscapeStarted: "escape",
    events.LeftBoard: "leave_board",
}
_DEALINGS: dict[type[events.Event], str] = {
    events.Pickpocketed: "pickpocket",
    events.Inspected: "inspect",
    events.Whispered: "whisper",
    events.TradeOffered: "offer_trade",
    events.TradeEnded: "trade",
    events.Frisked: "frisk",
    events.Stole: "steal",
    events.ArrestStarted: "arrest",
}


class Encoding(authoring.Encoding):
    def all_moves(self, game: SecretNight) -> Iterator[moves.Move]:
        seats, board = range(game.players), game.board
        yield from (move() for move in _PLAIN)
        yield from map(moves.Enter, (BLUE, RED))
        yield from map(moves.Drink, CUPS)
        yield from map(moves.ShowSet, SETS)
        yield from map(moves.Donate, SETS)
        yield from map(moves.Leave, Card)
        yield from map(moves.Counter, Card)
        yield from (move(seat) for move in _AIMED for seat in seats)
        yield from map(moves.Escape, (None, *seats))
        yield from (moves.OfferTrade(seat, card) for seat in seats for card in Card)
        # The board's moves come last, so that all others have the same ids on any board.
        at_windows = {name for window in board.windows for name in window}
        yield from (moves.Walk(space.name) for space in board.spaces)
        yield from (moves.MoveDog(space.name) for space in board.spaces if space.outdoors)
        yield from (
            moves.BreakWindow(space.name) for space in board.spaces if space.name in at_windows
        )

    def most_moves(self, game: SecretNight) -> int:
        turns = game.rounds * game.players
        walks = turns * (1 + sum(card in CUPS for card in game.deck))
        # A turn: entering, the dog, and an escape with its answer. A walk: a drink, the walk, a
        # search and a trade. A card, which only a draw brings back: an arrest with its answer, or
        # a donation.
        return 4 * turns + (1 + 1 + 2 + 3) * walks + 2 * (len(game.deck) + walks)

    def axes(self, game: SecretNight) -> Mapping[str, Iterable[Any]]:
        return {
            "secret_move": (),
            "card": Card,
            "action": Action,
            "score": range(-TRACK_END, TRACK_END + 1),
            "space": [space.name for space in game.board.spaces],
            "room": game.board.rooms,
            "window": game.board.windows,
            "side": SETS,
            "deed": _DEEDS.values(),
            "dealing": _DEALINGS.values(),
        }

    def declare(self, game: SecretNight, features: authoring.Features) -> None:
        add, on, rooms = features.add, features.on, game.board.rooms
        features.memory(partial(_Cards, game.start(0).observe(None)), CARD_EVENTS)

        add("hand", "card", "Count: the viewer's cards.", count=True)
        add("offer", "card", "The card that the viewer is offered in a trade.")
        add("own_offer", "card", "The card that the viewer has offered in it.")
        meaning = "Count: the cards that the viewer knows another to hold."
        add("known_cards", "seat card", meaning, count=True)
        add("no_money", "seat", "The viewer knows that this other seat holds no Money.")
        add("room_cards", "room card", "A room's card, if the viewer knows it.", "known_rooms")
        meaning = "That card lies face up."
        add("face_up", "room", meaning, lambda room_cards: tuple(compress(rooms, room_cards)))
        add("round", "", "The round, over `rounds`.", over=game.rounds)
        add("turn", "seat", "Whose turn it is.")
        add("asked", "seat", "The other seat in a trade, arrest or escape, or the donating spy.")
        add("score", "score", "The score.")
        add("positions", "seat space", "Where each pawn stands.")
        add("dog", "space", "Where the dog stands.")
        add("broken_windows", "window", "The broken windows.")
        add("hand_sizes", "seat", "Count: a seat's cards.", count=True)
        add("saved_steps", "seat", "Count: a seat's saved steps.", count=True)
        add("discards", "card", "Count: the discard pile.", count=True)
        add("draw_size", "", "The share of the deck that is in the draw pile.", over=len(game.deck))
        add("covered", "action", "The action that is covered.")
        add("steps_left", "", "Count: the steps left in this turn.", count=True)
        add("walk_owed", "", "A walk must come before the turn ends.")
        add("space_action_left", "", "The last walk still allows a draw or a search.")
        add("pawn_action_left", "", "The last walk still allows an action with a pawn.")
        add("dog_move_left", "", "The dog can still be moved.")
        add("cups", "card", "Count: the cups drunk in this turn.", count=True)
        add("donations_left", "", "Count: the Money that the spy has still to donate.", count=True)
        add("visits", "seat space", "Count: a seat's walks that ended on a space.", count=True)
        on(events.Walked, "seat to")
        add("deeds", "seat deed", "Count: what a seat did by itself.", count=True)
        for event, deed in _DEEDS.items():
            on(event, "seat", _always(deed))
        meaning = "Count: what the first seat did to the second."
        add("dealings", "seat seat dealing", meaning, count=True)
        for event, dealing in _DEALINGS.items():
            on(event, "seat target", _always(dealing))
        on(events.TradeEnded, "seat target", lambda accepted: {"trade": accepted})
        meaning = "Count: the sets that a seat showed and Money it donated, by team."
        add("points", "seat side", meaning, count=True)
        for event in events.SetShown, events.Donated:
            on(event, "seat team")


def _always(label: str) -> Callable[[], str]:
    return lambda: label


class _Cards:
    """What a seat's ``Tracker`` knows. Most steps move no card, so only changes are taken over."""

    def __init__(self, start: View, seat: int | None) -> None:
        self.seat, self.tracker = seat, Tracker(start, past=())
        self.own_offer: Card | None = None
        self.known_cards: tuple[tuple[Card, ...], ...] = ((),) * start.game.players
        self.no_money: tuple[int, ...] = ()
        self.known_rooms: tuple[Card | None, ...] = ()

    def follow(self, news: Sequence[events.Event]) -> None:
        tracker, offers = self.tracker, self.tracker.offers
        tracker.follow(news)
        if self.own_offer or tracker.offers is not offers:
            for event in news:
                if type(event) is events.CardOffered and event.seat == self.seat:
                    self.own_offer = event.card
                elif type(event) is events.TradeEnded:
                    self.own_offer = None
        if tracker.changed_rooms:
            tracker.changed_rooms.clear()
            self.known_rooms = tuple(tracker.rooms.values())
        while tracker.changed_hands:
            if (seat := tracker.changed_hands.pop()) == self.seat:
                continue
            hand, known = tracker.hands[seat], self.known_cards
            cards = tuple(hand.cards.elements()) if hand.cards else ()
            if cards != known[seat]:
                self.known_cards = (*known[:seat], cards, *known[seat + 1 :])
            not_money = len(cards) - hand.cards.get(_MONEY, 0)
            if (hand.most_money == 0 or not_money == hand.size) != (seat in self.no_money):
                self.no_money = tuple({*self.no_money} ^ {seat})
