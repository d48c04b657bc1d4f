"""Secret Night's components, its table and its setup. The board has a file of its own."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum, auto

import attrs
from attrs.converters import optional

from hiddenroles.authoring import BaseSetup, PerSeat, Seat, checked_members, table

from .board import SpaceKind


class Role(StrEnum):
    """A seat's card. Only the Chief's is public from the start."""

    CHIEF = auto()
    OFFICER = auto()
    THIEF = auto()
    SPY = auto()


class Team(StrEnum):
    """A side that can win."""

    POLICE = auto()
    THIEVES = auto()
    SPY = auto()


class Reason(StrEnum):
    """Why a game ended."""

    #: The score reached +4 or -4 during a turn.
    KNOCKOUT = auto()
    #: The last round is over, and the money in hand has been counted.
    CLOCK = auto()


class Phase(StrEnum):
    """What the table is waiting for."""

    #: A seat picks its entrance, on its first turn.
    ENTER = auto()
    #: A seat walks, acts, plays cards or ends its turn.
    TURN = auto()
    #: A seat that searched a room leaves a card there.
    LEAVE = auto()
    #: The target of a trade counters or declines.
    TRADE_OFFER = auto()
    #: The proposer of a trade accepts or declines the counter.
    TRADE_COUNTER = auto()
    #: The target of an arrest surrenders or throws a smoke bomb.
    ARREST = auto()
    #: The passenger of an escape accepts or declines.
    ESCAPE = auto()
    #: In the final count, the spy donates a Money.
    DONATE = auto()
    #: The game has ended.
    OVER = auto()


class Card(StrEnum):
    """A card of the deck."""

    MONEY = auto()
    HANDCUFFS = auto()
    FRISK = auto()
    STEAL = auto()
    CAR_KEY = auto()
    MOTORCYCLE_KEY = auto()
    SMOKE_BOMB = auto()
    STEAK = auto()
    BREAK_WINDOW = auto()
    BALACLAVA = auto()
    CAMERA = auto()
    MAP = auto()
    FLASHLIGHT = auto()
    TEA = auto()
    COFFEE = auto()


class Action(StrEnum):
    """One of the four actions with another pawn, of which one is always covered."""

    PICKPOCKET = auto()
    INSPECT = auto()
    WHISPER = auto()
    TRADE = auto()


TEAM_OF = {
    Role.CHIEF: Team.POLICE,
    Role.OFFICER: Team.POLICE,
    Role.THIEF: Team.THIEVES,
    Role.SPY: Team.SPY,
}
_COUNTS = {3: (1, 0, 1, 1), 4: (1, 1, 2, 0), 5: (1, 1, 2, 1), 6: (1, 2, 3, 0)}
CAST = {
    players: tuple(role for role, count in zip(Role, counts, strict=True) for _ in range(count))
    for players, counts in _COUNTS.items()
}

_COPIES = (5, 4, 2, 2, 2, 2, 1, 1, 2, 3, 3, 3, 3, 3, 2)  # In the order of Card.
#: The 38 cards that the rulebook itemises.
DECK: tuple[Card, ...] = tuple(
    card for card, count in zip(Card, _COPIES, strict=True) for _ in range(count)
)
MAX_DECK = 200

CUPS = (Card.COFFEE, Card.TEA)
SETS = {
    Team.POLICE: (Card.CAMERA, Card.FLASHLIGHT, Card.MAP),
    Team.THIEVES: (Card.BALACLAVA, Card.FLASHLIGHT, Card.MAP),
}
#: Each vehicle's key. One that has a key also has room for a passenger.
KEYS = {
    SpaceKind.BOAT: None,
    SpaceKind.CAR: Card.CAR_KEY,
    SpaceKind.MOTORCYCLE: Card.MOTORCYCLE_KEY,
}

STEPS = 2
#: How many steps a turn can save, besides those of its cups.
SAVED_STEPS = 1
FRISKED_CARDS = 2
MAX_BROKEN_WINDOWS = 2
#: The score track runs from minus this, for the thieves, to plus this, for the police.
TRACK_END = 4
#: Which way a team's point moves the score.
DIRECTION = {Team.POLICE: 1, Team.THIEVES: -1}
SET_POINTS = 1
#: For the police, when a thief with Money surrenders.
CATCH_POINTS = 3
#: Against the police, when anyone but a thief does.
WRONG_ARREST_POINTS = 2
#: For each Money in the final count.
MONEY_POINTS = 1
#: For an escape alone with one Money, alone with more, and as a pair with any.
ESCAPE_POINTS, RICH_ESCAPE_POINTS, PAIR_ESCAPE_POINTS = 2, 3, 4


def escape_points(thieves: int, money: int) -> int:
    """Return what an escape scores. With no Money it scores nothing."""
    if not money:
        return 0
    if thieves > 1:
        return PAIR_ESCAPE_POINTS
    return RICH_ESCAPE_POINTS if money > 1 else ESCAPE_POINTS


@table
class Table:
    """Everything that is public in a game of Secret Night."""

    #: What the table is waiting for.
    phase: Phase
    #: The Chief, with whom each round begins.
    chief: Seat
    #: From 1. Round 1 is 9 o'clock, and round 10 is 6 o'clock.
    round: int
    #: Whose turn it is. In the final count it stays with the seat that had the last turn.
    turn: Seat
    #: From +4, a knockout for the police, to -4, one for the thieves.
    score: int = 0
    #: Per seat, the name of its pawn's space, or ``None`` while it is off the board.
    positions: PerSeat[str | None]
    #: The name of the dog's space.
    dog: str
    #: Per seat, how many cards it holds.
    hand_sizes: PerSeat[int]
    #: Per seat, the steps that it saved when its last turn ended.
    saved_steps: PerSeat[int]
    #: The face-up discard pile, in alphabetical order.
    discards: tuple[Card, ...] = ()
    #: The cards in the draw pile.
    draw_size: int
    #: The action that cannot be used now.
    covered: Action = Action.PICKPOCKET
    #: For each of ``Board.rooms``, its card while that lies face up, else ``None``.
    room_cards: tuple[Card | None, ...]
    #: The broken windows, sorted, each as in ``Board.windows``.
    broken_windows: tuple[tuple[str, str], ...] = ()
    #: The steps left in this turn.
    steps_left: int = 0
    #: Whether a walk must come before the turn can end.
    walk_owed: bool = False
    #: Whether the last walk still allows a draw or a search, on a space that has one.
    space_action_left: bool = False
    #: Whether the last walk still allows an action with another pawn.
    pawn_action_left: bool = False
    #: Whether the dog can still be moved in this turn, which is only ever the Chief's.
    dog_move_left: bool = False
    #: The cups drunk in this turn, which reach the discard pile when it ends.
    cups: tuple[Card, ...] = ()
    #: The other seat in a trade, arrest or escape that is under way, or the spy while donating.
    asked: Seat | None = None
    #: In the final count, the Money that the spy has still to donate.
    donations_left: int = 0


def as_deck(value: Iterable[str]) -> tuple[Card, ...]:
    """Convert a list of cards."""
    return checked_members(Card, value, "deck", MAX_DECK)


@attrs.frozen
class Setup(BaseSetup[Role]):
    """The parts of a deal to fix. The seed decides whatever is left out."""

    #: The deck or its top, as it is dealt: a different card for each room, then a whole hand for
    #: each seat from the Chief clockwise, then the draw pile.
    deck: tuple[Card, ...] | None = attrs.field(default=None, converter=optional(as_deck))
