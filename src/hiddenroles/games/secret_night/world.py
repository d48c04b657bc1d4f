"""Secret Night's secrets, and what a seat sees of them."""

# mypy: disable-error-code="misc"
# The table is frozen to type checkers, but the rules get a writable copy: see core.world.World.

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from hiddenroles.core import world
from hiddenroles.core.frozen import drafters, minus, plus, put
from hiddenroles.core.model import shared
from hiddenroles.games.secret_night import events
from hiddenroles.games.secret_night.layout import Layout
from hiddenroles.games.secret_night.model import TEAM_OF, Card, Role, Table, Team
from hiddenroles.games.secret_night.moves import Leave

if TYPE_CHECKING:
    from hiddenroles.games.secret_night.game import SecretNight  # noqa: F401

    draft = events
else:
    draft = drafters(events)


@attrs.define(init=False, repr=False, getstate_setstate=False)
class World(world.World["SecretNight", Table, Role]):
    """A game of Secret Night between two steps."""

    layout: Layout = attrs.field(default=None, eq=False)
    #: Per seat, sorted.
    hands: tuple[tuple[Card, ...], ...] = ()
    #: Per room, its card; ``None`` between a search and the card left.
    rooms: tuple[Card | None, ...] = ()
    #: Between a search and the card left, the card that was found.
    found: Card | None = None
    #: The draw pile, top card first.
    deck: tuple[Card, ...] = ()
    #: In a trade, the proposer's card and then the target's. Both are still in their hands.
    offers: tuple[Card, ...] = ()

    def team_of(self, seat: int) -> Team:
        return TEAM_OF[self.roles[seat]]

    def default_move(self, seat: int) -> Any:
        return self.choices[seat][0] if self.found is None else shared(Leave, self.found)

    def add_secrets(self, view: Any, seat: int | None) -> None:
        view.hand = () if seat is None else self.hands[seat]
        view.offer = None
        if self.offers:
            offered = zip((self.table.asked, self.table.turn), self.offers, strict=False)
            view.offer = dict(offered).get(seat)

    def space_of(self, seat: int) -> str:
        """Return where a pawn that is on the board stands."""
        space = self.table.positions[seat]
        assert space is not None
        return space

    def set_hand(self, seat: int, hand: tuple[Card, ...]) -> None:
        """Change a hand, and its public size with it."""
        self.hands = put(self.hands, seat, hand)
        self.table.hand_sizes = put(self.table.hand_sizes, seat, len(hand))

    def gain(self, seat: int, card: Card) -> None:
        """Add a card to a hand."""
        self.set_hand(seat, plus(self.hands[seat], card))

    def lose(self, seat: int, *cards: Card) -> None:
        """Take cards out of a hand."""
        self.set_hand(seat, minus(self.hands[seat], *cards))

    def hand_over(self, card: Card, *, giver: int, taker: int) -> None:
        """Move a card from one hand to another."""
        self.lose(giver, card)
        self.gain(taker, card)

    def discard(self, seat: int, *cards: Card) -> None:
        """Move cards from a hand to the discard pile."""
        self.lose(seat, *cards)
        self.table.discards = plus(self.table.discards, *cards)
