"""Secret Night's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import ClassVar

import attrs

import hiddenroles as hr
from hiddenroles import SetupError
from hiddenroles.authoring import option

from .board import MANOR, Board, as_board
from .events import Event
from .model import CUPS, DECK, Card, Reason, Role, Setup, Table, Team, as_deck
from .moves import Move

# Every second walk can be followed by a whisper, of up to 24 kB as JSON. This many walks, and all
# the table talk that is allowed, still fit a record of 32 MiB.
MAX_WALKS = 1_800


@attrs.frozen
class SecretNight(hr.Game["State", Setup]):
    """Secret Night: police and thieves in a manor.

    >>> from hiddenroles.games import secret_night
    >>> setup = secret_night.Setup(roles={0: "chief"})
    >>> state = secret_night.SecretNight().start(setup=setup)
    >>> state.apply(0, secret_night.Walk("hall")).table.positions
    ('hall', None, None, None)
    """

    name: ClassVar[str] = "secret_night"
    title: ClassVar[str] = "Secret Night"

    players: int = option(4, "How many people play.", low=3, high=6)
    board: Board = attrs.field(
        default=MANOR,
        kw_only=True,
        converter=as_board,
        metadata={"schema": {"description": "The board, or its JSON data."}},
    )
    deck: tuple[Card, ...] = attrs.field(
        default=DECK,
        kw_only=True,
        converter=as_deck,
        metadata={
            "schema": {
                "description": "Up to 200 cards: the hands, and a different kind for each room."
            }
        },
    )
    rounds: int = option(10, "How many turns each player has.", low=1, high=100, kw_only=True)
    hand_size: int = option(
        2, "The cards that each player starts with.", low=0, high=20, kw_only=True
    )
    tea_steps: int = option(2, "The steps that tea gives.", low=0, high=20, kw_only=True)
    coffee_steps: int = option(2, "The steps that coffee gives.", low=0, high=20, kw_only=True)

    def __attrs_post_init__(self) -> None:
        rooms, kinds = len(self.board.rooms), len(set(self.deck))
        if kinds < rooms:
            raise SetupError(f"deck has {kinds} kinds of card, too few for {rooms} different rooms")
        needed = rooms + self.players * self.hand_size
        if len(self.deck) < needed:
            raise SetupError._translatable(
                "the deck has {cards} cards, but the rooms and {players} hands of {size} need"
                " {needed}",
                cards=len(self.deck),
                players=self.players,
                size=self.hand_size,
                needed=needed,
            )
        cups = sum(card in CUPS for card in self.deck)
        most = MAX_WALKS // (self.players * (1 + cups))
        if self.rounds > most:
            raise SetupError._translatable(
                "rounds may be {most} at most with {players} players and {cups} cups in the deck,"
                " or the game's record could grow too large to load",
                most=most,
                players=self.players,
                cups=cups,
            )


class State(hr.State[SecretNight, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of Secret Night."""


@attrs.frozen(kw_only=True)
class View(hr.View[State, SecretNight, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of Secret Night."""

    #: This seat's cards, in alphabetical order.
    hand: tuple[Card, ...]
    #: The card that the other side of an open trade has offered this seat, else ``None``.
    offer: Card | None
