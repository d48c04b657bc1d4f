"""Secret Night's moves."""

from __future__ import annotations

import attrs

from hiddenroles import IllegalMoveError
from hiddenroles.authoring import BaseMove, Seat, as_int, as_member, as_text, short_repr
from hiddenroles.games.secret_night.model import Card, Team


def _card(value: str) -> Card:
    return as_member(Card, value)


def _team(value: str) -> Team:
    return as_member(Team, value)


def _space(value: str) -> str:
    if not isinstance(value, str):
        raise IllegalMoveError(
            f"a space in a move must be its name, not {short_repr(value)}", "not_legal"
        )
    return str.__str__(value)


@attrs.frozen
class Enter(BaseMove):
    """On one's first turn, put the pawn on an entrance."""

    #: ``blue`` or ``red``.
    space: str = attrs.field(converter=_space)


@attrs.frozen
class Walk(BaseMove):
    """Walk to a space by the shortest route. Naming one's own space counts as a walk."""

    #: The space's name.
    to: str = attrs.field(converter=_space)


@attrs.frozen
class EndTurn(BaseMove):
    """End the turn, and save some of the steps left."""


@attrs.frozen
class Draw(BaseMove):
    """On a card space, draw a card."""


@attrs.frozen
class Search(BaseMove):
    """In a room, take its card. A :class:`Leave` must follow."""


@attrs.frozen
class Leave(BaseMove):
    """After a search, leave a card in the room, face down."""

    #: Any card in one's hand.
    card: Card = attrs.field(converter=_card)


@attrs.frozen
class Pickpocket(BaseMove):
    """Take a random card from a pawn on the same space."""

    #: Whose card to take.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Inspect(BaseMove):
    """Look at a random card of a pawn on the same space."""

    #: Whose card to look at.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Whisper(BaseMove):
    """Tell a pawn on the same space something in private."""

    #: Who is to hear it.
    target: Seat = attrs.field(converter=as_int)
    #: Up to 4,000 characters. ``legal_moves`` lists the whisper with none, and any is legal.
    text: str = attrs.field(default="", converter=as_text)


@attrs.frozen
class OfferTrade(BaseMove):
    """Show a card to a pawn on the same space, and offer it in trade."""

    #: Whom to ask.
    target: Seat = attrs.field(converter=as_int)
    #: The card that one would give.
    card: Card = attrs.field(converter=_card)


@attrs.frozen
class Counter(BaseMove):
    """Answer a trade by showing the card that one would give."""

    #: The card that one would give.
    card: Card = attrs.field(converter=_card)


@attrs.frozen
class Accept(BaseMove):
    """Accept the counter in a trade, or a seat in an escaping vehicle."""


@attrs.frozen
class Decline(BaseMove):
    """Decline a trade, a counter, or a seat in an escaping vehicle."""


@attrs.frozen
class Drink(BaseMove):
    """Drink tea or coffee, for another walk and fresh actions."""

    #: ``tea`` or ``coffee``.
    card: Card = attrs.field(converter=_card)


@attrs.frozen
class MoveDog(BaseMove):
    """As the Chief, move the dog up to two outdoor steps."""

    #: The space's name.
    to: str = attrs.field(converter=_space)


@attrs.frozen
class FeedDog(BaseMove):
    """Spend the steak to send a nearby dog back to the blue entrance."""


@attrs.frozen
class BreakWindow(BaseMove):
    """Spend the card to break a window at one's space."""

    #: The space at the window's other end.
    to: str = attrs.field(converter=_space)


@attrs.frozen
class Frisk(BaseMove):
    """As police, spend the card to discard two of a seat's cards at random."""

    #: Whom to frisk.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Steal(BaseMove):
    """As a thief or the spy, spend the card to take one Money from a seat that has any."""

    #: Whom to steal from.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class ShowSet(BaseMove):
    """Discard a set of three cards, for one point to its team."""

    #: ``police`` or ``thieves``.
    team: Team = attrs.field(converter=_team)


@attrs.frozen
class Arrest(BaseMove):
    """As police, spend handcuffs on a pawn on the same space."""

    #: Whom to arrest.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Surrender(BaseMove):
    """Submit to an arrest."""


@attrs.frozen
class ThrowSmokeBomb(BaseMove):
    """Spend the smoke bomb to end an arrest."""


@attrs.frozen
class Escape(BaseMove):
    """As a thief, leave the board in the vehicle on one's space."""

    #: A pawn on the same space to ask along, by car or motorcycle.
    passenger: Seat | None = attrs.field(default=None, converter=attrs.converters.optional(as_int))


@attrs.frozen
class Donate(BaseMove):
    """As the spy in the final count, give one Money's point to a team."""

    #: ``police`` or ``thieves``.
    team: Team = attrs.field(converter=_team)


#: Any move of Secret Night.
Move = (
    Enter
    | Walk
    | EndTurn
    | Draw
    | Search
    | Leave
    | Pickpocket
    | Inspect
    | Whisper
    | OfferTrade
    | Counter
    | Accept
    | Decline
    | Drink
    | MoveDog
    | FeedDog
    | BreakWindow
    | Frisk
    | Steal
    | ShowSet
    | Arrest
    | Surrender
    | ThrowSmokeBomb
    | Escape
    | Donate
)
