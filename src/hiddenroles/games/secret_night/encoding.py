"""Secret Night's action ids and features."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from hiddenroles import authoring
from hiddenroles.encoding.blocks import Axes, Spec, Vector, count, count_on, counted, mark
from hiddenroles.games.secret_night import events, moves
from hiddenroles.games.secret_night.board import BLUE, RED
from hiddenroles.games.secret_night.game import SecretNight, View
from hiddenroles.games.secret_night.model import CUPS, SETS, TRACK_END, Action, Card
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
        _write_secrets(view, out, at)
        _write_table(view, out, at)

    def follow(self, news: Iterable[Any], view: View, out: Vector, at: Any, so_far: Any) -> Any:
        found = []
        for event in news:
            kind = type(event)
            if kind is events.Walked:
                found.append(at.visits[event.seat][event.to])
            elif kind in _DEEDS:
                found.append(at.deeds[event.seat][_DEEDS[kind]])
            elif kind in _DEALINGS and (kind is not events.TradeEnded or event.accepted):
                found.append(at.dealings[event.seat][event.target][_DEALINGS[kind]])
            elif kind in (events.SetShown, events.Donated):
                found.append(at.points[event.seat][event.team])
        return count_on(out, found, so_far)


def _write_secrets(view: View, out: Vector, at: Any) -> None:
    table, known = view.table, Tracker(view)
    count(out, map(at.hand.get, view.hand))
    out[at.offer[view.offer]] = 1.0
    if table.phase in ("trade_offer", "trade_counter"):
        offered = dict(zip((table.turn, table.asked), known.offers, strict=False))
        out[at.own_offer[offered.get(view.seat)]] = 1.0
    for seat, hand in enumerate(known.hands):
        if seat != view.seat:
            count(out, map(at.known_cards[seat].get, hand.cards.elements()))
            not_money = hand.cards.total() - hand.cards[Card.MONEY]
            out[at.no_money[seat]] = float(hand.most_money == 0 or not_money == hand.size)
    for (room, card), face_up in zip(known.rooms.items(), table.room_cards, strict=True):
        out[at.room_cards[room][card]] = 1.0
        out[at.face_up[room]] = float(face_up is not None)


def _write_table(view: View, out: Vector, at: Any) -> None:
    game, table = view.game, view.table
    out[at.round] = table.round / game.rounds
    out[at.turn[table.turn]] = 1.0
    out[at.asked[table.asked]] = 1.0
    out[at.score[table.score]] = 1.0
    for seat, space in enumerate(table.positions):
        out[at.positions[seat][space]] = 1.0
        out[at.hand_sizes[seat]] = counted(table.hand_sizes[seat])
        out[at.saved_steps[seat]] = counted(table.saved_steps[seat])
    out[at.dog[table.dog]] = 1.0
    mark(out, at.broken_windows, table.broken_windows)
    count(out, map(at.discards.get, table.discards))
    out[at.draw_size] = table.draw_size / max(1, len(game.deck))
    out[at.covered[table.covered]] = 1.0
    out[at.steps_left] = counted(table.steps_left)
    out[at.walk_owed] = float(table.walk_owed)
    out[at.space_action_left] = float(table.space_action_left)
    out[at.pawn_action_left] = float(table.pawn_action_left)
    out[at.dog_move_left] = float(table.dog_move_left)
    count(out, map(at.cups.get, table.cups))
    out[at.donations_left] = counted(table.donations_left)
