"""What a seat may do in Secret Night. ``rules.py`` says what then happens.

The first move of each list is the most passive, which a turn timer plays.
"""

from __future__ import annotations

from collections.abc import Iterator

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
DECLINE = (moves.Decline(),)
DECLINE_OR_ACCEPT = (*DECLINE, moves.Accept())
SURRENDER = (moves.Surrender(),)
SURRENDER_OR_SMOKE = (*SURRENDER, moves.ThrowSmokeBomb())
DONATIONS = each(moves.Donate, (Team.POLICE, Team.THIEVES))


def ask_to_enter(w: World) -> Choices:
    return {w.table.turn: ENTRANCES}


def ask_in_turn(w: World) -> Choices:
    table = w.table
    seat = table.turn
    here = w.space_of(seat)
    legal: tuple[Move, ...]
    if table.walk_owed:
        legal = walks(w.layout, here, table.dog, table.broken_windows, table.steps_left)
    else:
        legal = END_TURN
        if table.space_action_left:
            legal += space_actions(w, here)
        if table.pawn_action_left and table.positions.count(here) > 1:
            legal += tuple(pawn_actions(w, seat))
    if table.dog_move_left:
        legal += each(moves.MoveDog, w.layout.dog_reach[table.dog])
    for card in playable(w.hands[seat], w.team_of(seat), table.walk_owed):
        legal += CARD_MOVES[card](w, seat, card)
    if w.layout.kind[here] in KEYS:
        legal += escapes(w, seat, here)
    return {seat: legal}


@cached(8192)
def walks(layout: Layout, start: str, dog: str, broken: Windows, steps: int) -> tuple[Move, ...]:
    found = routes_from(layout, start, dog, broken)
    return tuple([shared(moves.Walk, to) for to, route in found.items() if len(route) <= steps])


def space_actions(w: World, here: str) -> tuple[Move, ...]:
    kind = w.layout.kind[here]
    if kind is SpaceKind.CARD and (w.deck or w.table.discards):
        return DRAW
    return SEARCH if kind is SpaceKind.ROOM else ()


def company(w: World, seat: int) -> tuple[int, ...]:
    """Return the other pawns on a seat's space."""
    positions = w.table.positions
    here = positions[seat]
    return tuple([other for other, at in enumerate(positions) if at == here and other != seat])


def pawn_actions(w: World, seat: int) -> Iterator[Move]:
    covered = w.table.covered
    for target in company(w, seat):
        if covered is not Action.WHISPER:
            yield shared(moves.Whisper, target)
        if not w.hands[target]:
            continue
        if covered is not Action.PICKPOCKET:
            yield shared(moves.Pickpocket, target)
        if covered is not Action.INSPECT:
            yield shared(moves.Inspect, target)
        if covered is not Action.TRADE:
            for card in dict.fromkeys(w.hands[seat]):
                yield shared(moves.OfferTrade, target, card)


# The cards that are played from the hand


@cached(8192)
def playable(hand: tuple[Card, ...], team: Team, walk_owed: bool) -> tuple[Card, ...]:
    """Return the kinds of card in a hand that this team may play at this point of a turn."""
    barred = {Card.STEAL} if team is Team.POLICE else {Card.FRISK, Card.HANDCUFFS}
    if walk_owed:
        barred.update(CUPS)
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
    return each(moves.Arrest, company(w, seat))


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
    return each(moves.Escape, (None, *company(w, seat))) if key in w.hands[seat] else ()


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
