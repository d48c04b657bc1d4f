"""Secret Night's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import ClassVar

import attrs

from hiddenroles.core import game, state, view
from hiddenroles.core.errors import SetupError
from hiddenroles.core.options import Between, about, plain_int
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

    players: int = attrs.field(
        default=4,
        converter=plain_int,
        validator=Between(3, 6),
        metadata=about("How many people play."),
    )
    board: Board = attrs.field(
        default=MANOR,
        kw_only=True,
        converter=as_board,
        metadata=about("The board, or its JSON data."),
    )
    deck: tuple[Card, ...] = attrs.field(
        default=DECK,
        kw_only=True,
        converter=as_deck,
        metadata=about("Up to 200 cards: the hands, and a different kind for each room."),
    )
    rounds: int = attrs.field(
        default=10,
        kw_only=True,
        converter=plain_int,
        validator=Between(1, 100),
        metadata=about("How many turns each player has."),
    )
    hand_size: int = attrs.field(
        default=2,
        kw_only=True,
        converter=plain_int,
        validator=Between(0, 20),
        metadata=about("The cards that each player starts with."),
    )
    tea_steps: int = attrs.field(
        default=2,
        kw_only=True,
        converter=plain_int,
        validator=Between(0, 20),
        metadata=about("The steps that tea gives."),
    )
    coffee_steps: int = attrs.field(
        default=2,
        kw_only=True,
        converter=plain_int,
        validator=Between(0, 20),
        metadata=about("The steps that coffee gives."),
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
