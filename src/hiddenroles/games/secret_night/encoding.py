"""Secret Night's action ids and features."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from hiddenroles import authoring
from hiddenroles.encoding.blocks import Axes, Spec, Vector, count, counted, recount
from hiddenroles.games.secret_night import events, moves
from hiddenroles.games.secret_night.board import BLUE, RED
from hiddenroles.games.secret_night.game import SecretNight, View
from hiddenroles.games.secret_night.model import CUPS, SETS, TRACK_END, Action, Card, Phase
from hiddenroles.games.secret_night.tracking import Tracker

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
_AIMED = (moves.Pickpocket, moves.Inspect, moves.Whisper, moves.Frisk, moves.Steal, moves.Arrest)
_TRADING = (Phase.TRADE_OFFER, Phase.TRADE_COUNTER)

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
_POINTS = {events.SetShown, events.Donated}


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

    def axes(self, game: SecretNight) -> Axes:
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

    def blocks(self, game: SecretNight) -> Iterator[Spec]:
        yield "hand", "card", "Count: the viewer's cards."
        yield "offer", "card", "The card that the viewer is offered in a trade."
        yield "own_offer", "card", "The card that the viewer has offered in it."
        yield "known_cards", "seat card", "Count: the cards that the viewer knows another to hold."
        yield "no_money", "seat", "The viewer knows that this other seat holds no Money."
        yield "room_cards", "room card", "A room's card, if the viewer knows it."
        yield "face_up", "room", "That card lies face up."
        yield "round", "", "The round, over `rounds`."
        yield "turn", "seat", "Whose turn it is."
        yield "asked", "seat", "The other seat in a trade, arrest or escape, or the donating spy."
        yield "score", "score", "The score."
        yield "positions", "seat space", "Where each pawn stands."
        yield "dog", "space", "Where the dog stands."
        yield "broken_windows", "window", "The broken windows."
        yield "hand_sizes", "seat", "Count: a seat's cards."
        yield "saved_steps", "seat", "Count: a seat's saved steps."
        yield "discards", "card", "Count: the discard pile."
        yield "draw_size", "", "The share of the deck that is in the draw pile."
        yield "covered", "action", "The action that is covered."
        yield "steps_left", "", "Count: the steps left in this turn."
        yield "walk_owed", "", "A walk must come before the turn ends."
        yield "space_action_left", "", "The last walk still allows a draw or a search."
        yield "pawn_action_left", "", "The last walk still allows an action with a pawn."
        yield "dog_move_left", "", "The dog can still be moved."
        yield "cups", "card", "Count: the cups drunk in this turn."
        yield "donations_left", "", "Count: the Money that the spy has still to donate."
        yield "visits", "seat space", "Count: a seat's walks that ended on a space."
        yield "deeds", "seat deed", "Count: what a seat did by itself."
        yield "dealings", "seat seat dealing", "Count: what the first seat did to the second."
        yield (
            "points",
            "seat side",
            "Count: the sets that a seat showed and Money it donated, by team.",
        )

    def write(self, view: View, out: Vector, at: Any) -> None:
        game, table = view.game, view.table
        out[at.offer[view.offer]] = 1.0
        out[at.round] = table.round / game.rounds
        out[at.turn[table.turn]] = 1.0
        out[at.asked[table.asked]] = 1.0
        out[at.score[table.score]] = 1.0
        for seat, space in enumerate(table.positions):
            out[at.positions[seat][space]] = 1.0
        for seat, steps in enumerate(table.saved_steps):
            if steps:
                out[at.saved_steps[seat]] = counted(steps)
        out[at.dog[table.dog]] = 1.0
        for window in table.broken_windows:
            out[at.broken_windows[window]] = 1.0
        out[at.draw_size] = table.draw_size / (len(game.deck) or 1)
        out[at.covered[table.covered]] = 1.0
        out[at.steps_left] = counted(table.steps_left)
        if table.walk_owed:
            out[at.walk_owed] = 1.0
        if table.space_action_left:
            out[at.space_action_left] = 1.0
        if table.pawn_action_left:
            out[at.pawn_action_left] = 1.0
        if table.dog_move_left:
            out[at.dog_move_left] = 1.0
        if table.cups:
            recount(out, at.cups, (), table.cups)
        if table.donations_left:
            out[at.donations_left] = counted(table.donations_left)

    def follow(self, news: Sequence[Any], view: View, out: Vector, at: Any, so_far: Any) -> Any:
        totals, cards = so_far or ({}, _Cards(view))
        only_walks = True
        for event in news:
            kind = type(event)
            if kind is events.Walked:
                count(out, at.visits[event.seat][event.to], totals)
                continue
            only_walks = False
            if kind in _DEEDS:
                count(out, at.deeds[event.seat][_DEEDS[kind]], totals)
            elif kind in _DEALINGS:
                if kind is not events.TradeEnded or event.accepted:
                    count(out, at.dealings[event.seat][event.target][_DEALINGS[kind]], totals)
            elif kind in _POINTS:
                count(out, at.points[event.seat][event.team], totals)
        if so_far is None or not only_walks:  # A walk moves no card.
            cards.follow(news, view, out, at)
        return totals, cards


class _Cards:
    """Writes where the cards are. Most steps move none, so it writes only what has changed."""

    def __init__(self, view: View) -> None:
        self.known = Tracker(view, past=())
        # What is written now.
        self.hand: tuple[Card, ...] = ()
        self.discards: tuple[Card, ...] = ()
        self.own_offer: Card | None = None
        self.hands: list[tuple[Card, ...]] = [()] * view.game.players
        self.rooms = self.known.rooms.copy()

    def follow(self, news: Sequence[Any], view: View, out: Vector, at: Any) -> None:
        table, known = view.table, self.known
        known.follow(news, view)
        while known.changed_hands:
            self.write_hand(known.changed_hands.pop(), view, out, at)
        while known.changed_rooms:
            self.write_room(known.changed_rooms.pop(), view, out, at)
        if view.hand is not self.hand:
            recount(out, at.hand, self.hand, view.hand)
            self.hand = view.hand
        if table.discards is not self.discards:
            recount(out, at.discards, self.discards, table.discards)
            self.discards = table.discards
        if self.own_offer or table.phase in _TRADING:
            out[at.own_offer[self.own_offer]] = 0.0
            offered = dict(zip((table.turn, table.asked), known.offers, strict=False))
            self.own_offer = offered.get(view.seat) if table.phase in _TRADING else None
            out[at.own_offer[self.own_offer]] = 1.0

    def write_hand(self, seat: int, view: View, out: Vector, at: Any) -> None:
        out[at.hand_sizes[seat]] = counted(view.table.hand_sizes[seat])
        if seat == view.seat:
            return
        hand = self.known.hands[seat]
        not_money = 0
        if hand.cards or self.hands[seat]:
            cards = tuple(hand.cards.elements())
            recount(out, at.known_cards[seat], self.hands[seat], cards)
            self.hands[seat] = cards
            not_money = len(cards) - cards.count(Card.MONEY)
        out[at.no_money[seat]] = float(hand.most_money == 0 or not_money == hand.size)

    def write_room(self, room: str, view: View, out: Vector, at: Any) -> None:
        out[at.room_cards[room][self.rooms[room]]] = 0.0
        self.rooms[room] = card = self.known.rooms[room]
        out[at.room_cards[room][card]] = 1.0
        face_up = view.table.room_cards[[*self.rooms].index(room)]
        out[at.face_up[room]] = float(face_up is not None)
