"""What a seat may do in Secret Night. ``rules.py`` says what then happens.

The first move of each list is the most passive, which a turn timer plays. The exception is after a
search, where it puts back the card found.
"""

from __future__ import annotations

from hiddenroles.core.frozen import cached
from hiddenroles.core.model import each, shared
from hiddenroles.core.world import Choices
from hiddenroles.games.secret_night import moves
from hiddenroles.games.secret_night.board import BLUE, RED, SpaceKind
from hiddenroles.games.secret_night.layout import Layout, Windows, joined, routes_from
from hiddenroles.games.secret_night.model import (
    CUPS,
    KEYS,
    MAX_BROKEN_WINDOWS,
    SETS,
    TEAM_OF,
    Action,
    Card,
    Role,
    Team,
)
from hiddenroles.games.secret_night.moves import Move
from hiddenroles.games.secret_night.world import World

ENTRANCES = each(moves.Enter, (BLUE, RED))
END_TURN = (moves.EndTurn(),)
DRAW = (moves.Draw(),)
SEARCH = (moves.Search(),)
SPACE_ACTIONS: dict[SpaceKind, tuple[Move, ...]] = {SpaceKind.CARD: DRAW, SpaceKind.ROOM: SEARCH}
DECLINE = (moves.Decline(),)
DECLINE_OR_ACCEPT = (*DECLINE, moves.Accept())
SURRENDER = (moves.Surrender(),)
SURRENDER_OR_SMOKE = (*SURRENDER, moves.ThrowSmokeBomb())
DONATIONS = each(moves.Donate, (Team.POLICE, Team.THIEVES))


def ask_to_enter(w: World) -> Choices:
    return {w.table.turn: ENTRANCES}


def ask_in_turn(w: World) -> Choices:
    table, layout = w.table, w.layout
    seat = table.turn
    here = table.positions[seat]
    assert here is not None
    legal: tuple[Move, ...]
    if table.walk_owed:
        legal = walks(layout, here, table.dog, table.broken_windows, table.steps_left)
    else:
        legal = END_TURN
        if table.space_action_left:
            action = SPACE_ACTIONS.get(layout.kind[here], ())
            if action is not DRAW or w.deck or table.discards:
                legal += action
        if table.pawn_action_left and table.positions.count(here) > 1:
            for target in company(table.positions, seat):
                legal += pawn_actions(target, table.covered, w.hands[seat], bool(w.hands[target]))
    if table.dog_move_left:
        legal += dog_moves(layout, table.dog)
    for card in playable(w.hands[seat], w.roles[seat], table.walk_owed):
        legal += CARD_MOVES[card](w, seat, card)
    if layout.kind[here] in KEYS:
        legal += escapes(w, seat, here)
    return {seat: legal}


@cached(8192)
def walks(layout: Layout, start: str, dog: str, broken: Windows, steps: int) -> tuple[Move, ...]:
    found = routes_from(layout, start, dog, broken)
    return tuple([shared(moves.Walk, to) for to, route in found.items() if len(route) <= steps])


@cached(256)
def dog_moves(layout: Layout, dog: str) -> tuple[Move, ...]:
    return each(moves.MoveDog, layout.dog_reach[dog])


@cached(4096)
def company(positions: tuple[str | None, ...], seat: int) -> tuple[int, ...]:
    """Return the other pawns on a seat's space."""
    here = positions[seat]
    return tuple([other for other, at in enumerate(positions) if at == here and other != seat])


@cached(8192)
def pawn_actions(
    target: int, covered: Action, hand: tuple[Card, ...], target_has_card: bool
) -> tuple[Move, ...]:
    actions = {Action.WHISPER: [shared(moves.Whisper, target)]}
    if target_has_card:
        actions[Action.PICKPOCKET] = [shared(moves.Pickpocket, target)]
        actions[Action.INSPECT] = [shared(moves.Inspect, target)]
        actions[Action.TRADE] = [shared(moves.OfferTrade, target, c) for c in dict.fromkeys(hand)]
    return tuple([move for action in actions if action is not covered for move in actions[action]])


# The cards that are played from the hand


@cached(8192)
def playable(hand: tuple[Card, ...], role: Role, walk_owed: bool) -> tuple[Card, ...]:
    """Return the kinds of card in a hand that this role may play at this point of a turn."""
    barred = {Card.STEAL} if TEAM_OF[role] is Team.POLICE else {Card.FRISK, Card.HANDCUFFS}
    if walk_owed:
        barred.update(CUPS)
    if not complete_sets(hand):
        barred.add(Card.MAP)
    return tuple([card for card in CARD_MOVES if card in hand and card not in barred])


def drinks(_: World, __: int, card: Card) -> tuple[Move, ...]:
    return each(moves.Drink, (card,))


def feedings(w: World, seat: int, _: Card) -> tuple[Move, ...]:
    here, dog = w.space_of(seat), w.table.dog
    near = here == dog or dog in joined(w.layout, w.table.broken_windows)[here]
    return (shared(moves.FeedDog),) if near else ()


def breakings(w: World, seat: int, _: Card) -> tuple[Move, ...]:
    windows, broken = w.layout.windows[w.space_of(seat)], w.table.broken_windows
    if not windows or len(broken) >= MAX_BROKEN_WINDOWS:
        return ()
    return each(moves.BreakWindow, tuple([to for to in windows if windows[to] not in broken]))


def robberies(w: World, seat: int, card: Card) -> tuple[Move, ...]:
    """Frisk and Steal reach any other seat that is on the board and holds a card."""
    targets = [
        other
        for other, at in enumerate(w.table.positions)
        if other != seat and at is not None and w.hands[other]
    ]
    return each(moves.Frisk if card is Card.FRISK else moves.Steal, tuple(targets))


def sets(w: World, seat: int, _: Card) -> tuple[Move, ...]:
    return complete_sets(w.hands[seat])


@cached(4096)
def complete_sets(hand: tuple[Card, ...]) -> tuple[Move, ...]:
    return each(moves.ShowSet, tuple([team for team in SETS if set(SETS[team]) <= set(hand)]))


def arrests(w: World, seat: int, _: Card) -> tuple[Move, ...]:
    return each(moves.Arrest, company(w.table.positions, seat))


CARD_MOVES = {
    Card.COFFEE: drinks,
    Card.TEA: drinks,
    Card.STEAK: feedings,
    Card.BREAK_WINDOW: breakings,
    Card.FRISK: robberies,
    Card.STEAL: robberies,
    Card.MAP: sets,  # Both sets have the map in them.
    Card.HANDCUFFS: arrests,
}


def escapes(w: World, seat: int, here: str) -> tuple[Move, ...]:
    key = KEYS[w.layout.kind[here]]
    if w.roles[seat] is not Role.THIEF or here == w.table.dog:
        return ()
    if key is None:
        return each(moves.Escape, (None,))
    if key not in w.hands[seat]:
        return ()
    return each(moves.Escape, (None, *company(w.table.positions, seat)))


# The second part of a search, trade, arrest or escape, and the final count


def asked(w: World) -> int:
    assert w.table.asked is not None
    return w.table.asked


def ask_to_leave(w: World) -> Choices:
    return {w.table.turn: each(moves.Leave, w.hands[w.table.turn])}


def ask_for_counter(w: World) -> Choices:
    return {asked(w): DECLINE + each(moves.Counter, w.hands[asked(w)])}


def ask_about_counter(w: World) -> Choices:
    return {w.table.turn: DECLINE_OR_ACCEPT}


def ask_to_surrender(w: World) -> Choices:
    return {asked(w): SURRENDER_OR_SMOKE if Card.SMOKE_BOMB in w.hands[asked(w)] else SURRENDER}


def ask_passenger(w: World) -> Choices:
    return {asked(w): DECLINE_OR_ACCEPT if w.roles[asked(w)] is Role.THIEF else DECLINE}


def ask_to_donate(w: World) -> Choices:
    return {asked(w): DONATIONS}
