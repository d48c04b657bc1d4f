"""What a seat may do in Secret Night. ``rules.py`` says what then happens.

The first move of each list is the most passive, which a turn timer plays. The exception is after a
search, where it puts back the card found.
"""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from hiddenroles.authoring import Choices, each, shared

from . import moves
from .board import BLUE, RED, SpaceKind
from .layout import Layout, Windows, joined, routes_from
from .model import CUPS, KEYS, MAX_BROKEN_WINDOWS, SETS, TEAM_OF, Action, Card, Role, Team
from .moves import Move

if TYPE_CHECKING:
    from .rules import Rules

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


def ask_to_enter(world: Rules) -> Choices:
    """A pawn enters at blue or red."""
    return {world.table.turn: ENTRANCES}


def ask_in_turn(world: Rules) -> Choices:
    """A walk comes before any action, and before the turn's end. Cards may be played throughout."""
    table, layout = world.table, world.layout
    seat = table.turn
    here, hand = table.positions[seat], world.hands[seat]
    assert here is not None
    legal: tuple[Move, ...]
    if table.walk_owed:
        legal = walks(layout, here, table.dog, table.broken_windows, table.steps_left)
    else:
        legal = END_TURN
        if table.space_action_left:
            action = SPACE_ACTIONS.get(layout.kind[here], ())
            if action is not DRAW or world.deck or table.discards:
                legal += action
        if table.pawn_action_left and table.positions.count(here) > 1:
            for target in company(table.positions, seat):
                legal += pawn_actions(target, table.covered, hand, bool(world.hands[target]))
    if table.dog_move_left:
        legal += dog_moves(layout, table.dog)
    for card in playable(hand, world.roles[seat], table.walk_owed):
        legal += CARD_MOVES[card](world, seat, card)
    if layout.kind[here] in KEYS:
        legal += escapes(world, seat, here)
    return {seat: legal}


@lru_cache(8192)
def walks(layout: Layout, start: str, dog: str, broken: Windows, steps: int) -> tuple[Move, ...]:
    """A pawn may stay, or go as far as its steps reach without stepping onto the dog."""
    found = routes_from(layout, start, dog, broken)
    return tuple([shared(moves.Walk, to) for to, route in found.items() if len(route) <= steps])


@lru_cache(256)
def dog_moves(layout: Layout, dog: str) -> tuple[Move, ...]:
    """The dog goes up to two steps, outdoors."""
    return each(moves.MoveDog, layout.dog_reach[dog])


def company(positions: tuple[str | None, ...], seat: int) -> tuple[int, ...]:
    """Return the other pawns on a seat's space."""
    here = positions[seat]
    return tuple([other for other, at in enumerate(positions) if at == here and other != seat])


@lru_cache(8192)
def pawn_actions(
    target: int, covered: Action, hand: tuple[Card, ...], target_has_card: bool
) -> tuple[Move, ...]:
    """Any action but the covered one. All but a whisper need the target to hold a card."""
    actions = {Action.WHISPER: [shared(moves.Whisper, target)]}
    if target_has_card:
        actions[Action.PICKPOCKET] = [shared(moves.Pickpocket, target)]
        actions[Action.INSPECT] = [shared(moves.Inspect, target)]
        actions[Action.TRADE] = [shared(moves.OfferTrade, target, c) for c in dict.fromkeys(hand)]
    return tuple([move for action in actions if action is not covered for move in actions[action]])


# The cards that are played from the hand


@lru_cache(8192)
def playable(hand: tuple[Card, ...], role: Role, walk_owed: bool) -> tuple[Card, ...]:
    """Return the kinds of card in a hand that this role may play at this point of a turn."""
    barred = {Card.STEAL} if TEAM_OF[role] is Team.POLICE else {Card.FRISK, Card.HANDCUFFS}
    if walk_owed:
        barred.update(CUPS)
    if not complete_sets(hand):
        barred.add(Card.MAP)
    return tuple([card for card in CARD_MOVES if card in hand and card not in barred])


def cup_moves(world: Rules, seat: int, card: Card) -> tuple[Move, ...]:
    """A cup is drunk after a walk."""
    return each(moves.Drink, (card,))


def steak_moves(world: Rules, seat: int, _: Card) -> tuple[Move, ...]:
    """The steak is fed on the dog's space, or one step from it."""
    here, dog = world.space_of(seat), world.table.dog
    near = here == dog or dog in joined(world.layout, world.table.broken_windows)[here]
    return (shared(moves.FeedDog),) if near else ()


def window_moves(world: Rules, seat: int, _: Card) -> tuple[Move, ...]:
    """A whole window is broken from either end, and only two ever are."""
    windows, broken = world.layout.windows[world.space_of(seat)], world.table.broken_windows
    if not windows or len(broken) >= MAX_BROKEN_WINDOWS:
        return ()
    return each(moves.BreakWindow, tuple([to for to in windows if windows[to] not in broken]))


def frisk_or_steal_moves(world: Rules, seat: int, card: Card) -> tuple[Move, ...]:
    """Frisk and Steal reach any other seat that is on the board and holds a card."""
    targets = [
        other
        for other, at in enumerate(world.table.positions)
        if other != seat and at is not None and world.hands[other]
    ]
    return each(moves.Frisk if card is Card.FRISK else moves.Steal, tuple(targets))


def sets(world: Rules, seat: int, _: Card) -> tuple[Move, ...]:
    """Anyone may show either team's set."""
    return complete_sets(world.hands[seat])


@lru_cache(4096)
def complete_sets(hand: tuple[Card, ...]) -> tuple[Move, ...]:
    return each(moves.ShowSet, tuple([team for team in SETS if set(SETS[team]) <= set(hand)]))


def arrests(world: Rules, seat: int, _: Card) -> tuple[Move, ...]:
    """Handcuffs reach a pawn on the same space."""
    positions = world.table.positions
    alone = positions.count(positions[seat]) == 1
    return () if alone else each(moves.Arrest, company(positions, seat))


CARD_MOVES = {
    Card.COFFEE: cup_moves,
    Card.TEA: cup_moves,
    Card.STEAK: steak_moves,
    Card.BREAK_WINDOW: window_moves,
    Card.FRISK: frisk_or_steal_moves,
    Card.STEAL: frisk_or_steal_moves,
    Card.MAP: sets,  # Both sets have the map in them.
    Card.HANDCUFFS: arrests,
}


def escapes(world: Rules, seat: int, here: str) -> tuple[Move, ...]:
    """A thief takes a vehicle that the dog is not on. With a key it has room for a passenger."""
    key = KEYS[world.layout.kind[here]]
    if world.roles[seat] is not Role.THIEF or here == world.table.dog:
        return ()
    if key is None:
        return each(moves.Escape, (None,))
    if key not in world.hands[seat]:
        return ()
    return each(moves.Escape, (None, *company(world.table.positions, seat)))


# The second part of a search, trade, arrest or escape, and the final count


def asked(world: Rules) -> int:
    assert world.table.asked is not None
    return world.table.asked


def ask_to_leave(world: Rules) -> Choices:
    """Any card of the hand may be left in the room."""
    return {world.table.turn: each(moves.Leave, world.hands[world.table.turn])}


def ask_for_counter(world: Rules) -> Choices:
    """The target of a trade declines, or offers a card in return."""
    return {asked(world): DECLINE + each(moves.Counter, world.hands[asked(world)])}


def ask_about_counter(world: Rules) -> Choices:
    """The proposer has the last word."""
    return {world.table.turn: DECLINE_OR_ACCEPT}


def ask_to_surrender(world: Rules) -> Choices:
    """The target of an arrest is always asked, so that being asked tells of no smoke bomb."""
    seat = asked(world)
    return {seat: SURRENDER_OR_SMOKE if Card.SMOKE_BOMB in world.hands[seat] else SURRENDER}


def ask_passenger(world: Rules) -> Choices:
    """A passenger is always asked, but only a thief can accept."""
    return {asked(world): DECLINE_OR_ACCEPT if world.roles[asked(world)] is Role.THIEF else DECLINE}


def ask_to_donate(world: Rules) -> Choices:
    """The spy picks a side for each Money."""
    return {asked(world): DONATIONS}
