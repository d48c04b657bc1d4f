"""Secret Hitler's components, its table and its setup."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum, auto

import attrs

from hiddenroles import SetupError
from hiddenroles.authoring import (
    BaseSetup,
    Seat,
    Seats,
    checked_list,
    checked_member,
    checked_members,
    setup_seat,
    table,
)


class Role(StrEnum):
    """A seat's secret card."""

    LIBERAL = auto()
    FASCIST = auto()
    HITLER = auto()


class Team(StrEnum):
    """A party. Hitler's is the Fascist one."""

    LIBERAL = auto()
    FASCIST = auto()


class Policy(StrEnum):
    """A tile."""

    LIBERAL = auto()
    FASCIST = auto()


class Power(StrEnum):
    """What a government's Fascist policy may give its President."""

    PEEK = auto()
    INVESTIGATION = auto()
    SPECIAL_ELECTION = auto()
    EXECUTION = auto()


class Reason(StrEnum):
    """Why a game ended."""

    LIBERAL_POLICIES = auto()
    HITLER_EXECUTED = auto()
    FASCIST_POLICIES = auto()
    HITLER_ELECTED = auto()


class Phase(StrEnum):
    """What the table is waiting for, in the order of play."""

    #: The President nominates a Chancellor.
    NOMINATION = auto()
    #: The living vote on the government.
    VOTE = auto()
    #: The President discards one of three tiles.
    DISCARD = auto()
    #: The Chancellor enacts one of two tiles, or proposes a veto.
    ENACT = auto()
    #: The President answers a veto.
    VETO = auto()
    #: The government may say what it held.
    POLICY_CLAIM = auto()
    #: The President may say what the peek showed.
    PEEK_CLAIM = auto()
    #: The President investigates a seat.
    INVESTIGATION = auto()
    #: The President may say what the investigation showed.
    PARTY_CLAIM = auto()
    #: The President picks the next one.
    SPECIAL_ELECTION = auto()
    #: The President executes a seat.
    EXECUTION = auto()
    #: The game has ended.
    OVER = auto()


#: The phases in which a government holds tiles.
IN_SESSION = frozenset({Phase.DISCARD, Phase.ENACT, Phase.VETO})

FASCIST_PARTY = frozenset({Role.FASCIST, Role.HITLER})

# By the number of players.
FASCISTS = {5: 1, 6: 1, 7: 2, 8: 2, 9: 3, 10: 3}
CAST = {
    n: (Role.LIBERAL,) * (n - fascists - 1) + (Role.FASCIST,) * fascists + (Role.HITLER,)
    for n, fascists in FASCISTS.items()
}
_LAST = (Power.EXECUTION, Power.EXECUTION)
_SMALL = (None, None, Power.PEEK, *_LAST)
_MEDIUM = (None, Power.INVESTIGATION, Power.SPECIAL_ELECTION, *_LAST)
_LARGE = (Power.INVESTIGATION, Power.INVESTIGATION, Power.SPECIAL_ELECTION, *_LAST)
POWERS = {5: _SMALL, 6: _SMALL, 7: _MEDIUM, 8: _MEDIUM, 9: _LARGE, 10: _LARGE}

#: With fewer tiles in the game, the last policies could not be drawn.
FEWEST_TILES = 13
HAND = 3
LIBERAL_POLICIES_TO_WIN = 5
FASCIST_POLICIES_TO_WIN = 6
TRACKER_LIMIT = 3


@table
class Table:
    """Everything that is public in a game of Secret Hitler."""

    #: What the table is waiting for.
    phase: Phase
    #: This round's President, elected or not.
    president: Seat
    #: The Chancellor, from nomination until the round's end; else ``None``.
    chancellor: Seat | None = None
    #: The seats that have not been executed.
    alive: Seats
    #: The living seats that cannot be nominated because of the last elected government.
    term_limited: Seats = ()
    #: The seats that have been investigated.
    investigated: Seats = ()
    #: The seats that were elected Chancellor when that would have ended the game for Hitler.
    not_hitler: Seats = ()
    #: How many Liberal policies are enacted.
    liberal_policies: int = 0
    #: How many Fascist policies are enacted.
    fascist_policies: int = 0
    #: Failed votes and agreed vetoes since the last policy.
    election_tracker: int = 0
    #: The tiles in the draw pile.
    draw_size: int
    #: The tiles in the discard pile. A discard counts at once.
    discard_size: int = 0
    #: For each of the first five Fascist policies, the power that it gives, or ``None``.
    powers: tuple[Power | None, ...]
    #: The last elected President, or ``None`` if there is none or the tracker cleared it.
    last_president: Seat | None = None
    #: The last elected Chancellor, likewise.
    last_chancellor: Seat | None = None
    #: During a special election's round, who called it; else ``None``.
    special_caller: Seat | None = None
    #: Whether the President has refused a veto in this round.
    veto_refused: bool = False


def as_powers(value: Iterable[str | None] | None) -> tuple[Power | None, ...] | None:
    """Convert the ``powers`` option."""
    if value is None:
        return None
    slots = checked_list(value, "powers")
    if len(slots) != FASCIST_POLICIES_TO_WIN - 1:
        raise SetupError(
            "powers needs a power or None for each of the first five Fascist policies,"
            f" not for {len(slots)}"
        )
    return tuple(
        None if power is None else checked_member(Power, power, f"powers[{index}]")
        for index, power in enumerate(slots)
    )


def _deck(value: Iterable[str] | None) -> tuple[Policy, ...] | None:
    return None if value is None else checked_members(Policy, value, "deck")


def _reshuffles(value: Iterable[Iterable[str]] | None) -> tuple[tuple[Policy, ...], ...] | None:
    if value is None:
        return None
    piles = enumerate(checked_list(value, "reshuffles", most=100))
    return tuple(checked_members(Policy, pile, f"reshuffles[{n}]", most=100) for n, pile in piles)


@attrs.frozen
class Setup(BaseSetup[Role]):
    """The parts of a deal to fix. The seed decides whatever is left out."""

    #: The first President.
    president: int | None = attrs.field(default=None, converter=setup_seat)
    #: The draw pile or its top, top tile first.
    deck: tuple[Policy, ...] | None = attrs.field(default=None, converter=_deck)
    #: For each reshuffle in turn, the tiles to put on top. One that the pile lacks by then is
    #: skipped.
    reshuffles: tuple[tuple[Policy, ...], ...] | None = attrs.field(
        default=None, converter=_reshuffles
    )
