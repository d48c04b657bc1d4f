"""Secret Night's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import ClassVar

import attrs

from hiddenroles.core import game, state, view
from hiddenroles.core.errors import SetupError
from hiddenroles.core.options import Between, plain_int
from hiddenroles.games.secret_night.board import MANOR, Board, as_board
from hiddenroles.games.secret_night.events import Event
from hiddenroles.games.secret_night.model import (
    CUPS,
    DECK,
    Card,
    Reason,
    Role,
    Setup,
    Table,
    Team,
    as_deck,
)
from hiddenroles.games.secret_night.moves import Move

# Every second walk can be followed by a whisper, of up to 24 kB as JSON. This many walks, and all
# the table talk that is allowed, still fit a record of 32 MiB.
MAX_WALKS = 1_800


@attrs.frozen
class SecretNight(game.Game["State", Setup]):
    """Secret Night: police and thieves in a manor.

    >>> from hiddenroles.games import secret_night
    >>> setup = secret_night.Setup(roles={0: "chief"})
    >>> state = secret_night.SecretNight().start(setup=setup)
    >>> state.apply(0, secret_night.Walk("hall")).table.positions
    ('hall', None, None, None)
    """

    name: ClassVar[str] = "secret_night"
    title: ClassVar[str] = "Secret Night"

    #: From 3 to 6.
    players: int = attrs.field(default=4, converter=plain_int, validator=Between(3, 6))
    #: The board, or its JSON data.
    board: Board = attrs.field(default=MANOR, kw_only=True, converter=as_board)
    #: Up to 200 cards: enough for the hands, and a different kind for each room.
    deck: tuple[Card, ...] = attrs.field(default=DECK, kw_only=True, converter=as_deck)
    #: From 1 to 100, as long as rounds times players times (1 + the deck's cups) is at most 1,800.
    rounds: int = attrs.field(
        default=10, kw_only=True, converter=plain_int, validator=Between(1, 100)
    )
    #: The cards that each seat starts with, from 0 to 20.
    hand_size: int = attrs.field(
        default=2, kw_only=True, converter=plain_int, validator=Between(0, 20)
    )
    #: The steps that tea gives, from 0 to 20.
    tea_steps: int = attrs.field(
        default=2, kw_only=True, converter=plain_int, validator=Between(0, 20)
    )
    #: The steps that coffee gives, from 0 to 20.
    coffee_steps: int = attrs.field(
        default=2, kw_only=True, converter=plain_int, validator=Between(0, 20)
    )

    def __attrs_post_init__(self) -> None:
        rooms, kinds = len(self.board.rooms), len(set(self.deck))
        if kinds < rooms:
            raise SetupError(f"deck has {kinds} kinds of card, too few for {rooms} different rooms")
        needed = rooms + self.players * self.hand_size
        if len(self.deck) < needed:
            raise SetupError(
                f"deck has {len(self.deck)} cards, but {rooms} rooms and {self.players} hands"
                f" with hand_size={self.hand_size} need {needed}"
            )
        cups = sum(card in CUPS for card in self.deck)
        most = MAX_WALKS // (self.players * (1 + cups))
        if self.rounds > most:
            raise SetupError(
                f"rounds may be {most} at most with {self.players} players and {cups} cups in the"
                " deck, or the game's record could grow too large to load"
            )


class State(state.State[SecretNight, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of Secret Night."""


@attrs.frozen(kw_only=True)
class View(view.View[State, SecretNight, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of Secret Night."""

    #: This seat's cards, in alphabetical order.
    hand: tuple[Card, ...]
    #: The card that the other side of an open trade has offered this seat, else ``None``.
    offer: Card | None
