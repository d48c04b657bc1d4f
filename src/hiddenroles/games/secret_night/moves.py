"""Secret Night's moves."""

from __future__ import annotations

import attrs

from hiddenroles import IllegalMoveError
from hiddenroles.authoring import BaseMove, Seat, as_int, as_member, as_text, short_repr, wording

from .model import Card, Team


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


@wording(
    "Enter at {space}",
    ways="(enter|start|(go|come|walk) in|{choose}) [at|by|through|via|from|on] [{the}] {space}",
    bare="{space}",
)
@attrs.frozen
class Enter(BaseMove):
    """On one's first turn, put the pawn on an entrance."""

    #: ``blue`` or ``red``.
    space: str = attrs.field(converter=_space)


@wording(
    "Walk to {to}",
    kind="Walk",
    ways="(walk|walking|go|move|run|head) [over|back] [to|into|in|on|for|towards] [{the}] {to}|(to"
    "|enter) [{the}] {to}",
)
@attrs.frozen
class Walk(BaseMove):
    """Walk to a space by the shortest route. Naming one's own space counts as a walk."""

    #: The space's name.
    to: str = attrs.field(converter=_space)


@wording(
    "End the turn",
    hint="Steps that you save for your next turn: {saved}.",
    ways="(end|ending|finish|pass|skip) [[{the}] turn]|done|that ('s|is) (it|all)",
)
@attrs.frozen
class EndTurn(BaseMove):
    """End the turn, and save some of the steps left."""


@wording(
    "Draw a card",
    hint="You alone see it.",
    ways="(draw|drawing) [[{the}] card|one]|(take|pick up) a card",
)
@attrs.frozen
class Draw(BaseMove):
    """On a card space, draw a card."""


@wording(
    "Search the room",
    hint="You take its card, and leave any card of yours there, face down.",
    ways="(search|searching) [[{the}] room]",
)
@attrs.frozen
class Search(BaseMove):
    """In a room, take its card. A :class:`Leave` must follow."""


@wording(
    "Leave {card} in the room",
    ways="(leave|put|drop) [behind] [{the}] {card} [card] [in [{the}] room|behind|here|there]",
)
@attrs.frozen
class Leave(BaseMove):
    """After a search, leave a card in the room, face down."""

    #: Any card in one's hand.
    card: Card = attrs.field(converter=_card)


@wording(
    "Pickpocket {target}",
    hint="You take one of their cards at random.",
    kind="Pickpocket",
    ways="(pickpocket|pick pocket|[pick] the pocket of) {target}|pick {target} ['s] pocket",
)
@attrs.frozen
class Pickpocket(BaseMove):
    """Take a random card from a pawn on the same space."""

    #: Whose card to take.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Inspect a card of {target}",
    hint="You see one of their cards at random.",
    kind="Inspect a card",
    ways="(inspect|look at) [[{the}] (card|hand) of] {target} [['s] (card|hand)]",
)
@attrs.frozen
class Inspect(BaseMove):
    """Look at a random card of a pawn on the same space."""

    #: Whose card to look at.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Whisper to {target}",
    hint="Everyone sees that you whisper, but only they read it.",
    kind="Whisper",
    ways="(whisper [to]|tell) {target}",
)
@attrs.frozen
class Whisper(BaseMove):
    """Tell a pawn on the same space something in private."""

    #: Who is to hear it.
    target: Seat = attrs.field(converter=as_int)
    #: Up to 4,000 characters. ``legal_moves`` lists the whisper with none, and any is legal.
    text: str = attrs.field(default="", converter=as_text)


@wording(
    "Offer {card} to {target} in trade",
    kind="Offer a trade",
    ways="(offer|trade|swap) ([{the}] {card} [card] [to|with] {target}|[to|with] {target} [{the}]"
    " {card} [card]) [in trade]",
)
@attrs.frozen
class OfferTrade(BaseMove):
    """Show a card to a pawn on the same space, and offer it in trade."""

    #: Whom to ask.
    target: Seat = attrs.field(converter=as_int)
    #: The card that one would give.
    card: Card = attrs.field(converter=_card)


@wording(
    "Offer {card} in return",
    kind="Offer a card in return",
    ways="(counter [with]|offer|give|trade) [you] [{the}] {card} [card] [in return]",
)
@attrs.frozen
class Counter(BaseMove):
    """Answer a trade by showing the card that one would give."""

    #: The card that one would give.
    card: Card = attrs.field(converter=_card)


@wording(
    "Accept the offer",
    hint="The two cards change hands.",
    ways="({yes}|{assent}|deal) [[to] ([{the}] (offer|trade|counter|ride)|it)]",
    bare="{sure}",
)
@attrs.frozen
class Accept(BaseMove):
    """Accept the counter in a trade, or a seat in an escaping vehicle."""


@wording(
    "Decline the offer",
    hint="You keep your cards, and stay where you are.",
    ways="({no}|{dissent}|no deal) [[to] ([{the}] (offer|trade|counter|ride)|it)]",
    bare="{refused}",
)
@attrs.frozen
class Decline(BaseMove):
    """Decline a trade, a counter, or a seat in an escaping vehicle."""


@wording("Drink {card}", kind="Drink", ways="(drink|use|play) [{the}] [cup of] {card}")
@attrs.frozen
class Drink(BaseMove):
    """Drink tea or coffee, for another walk and fresh actions."""

    #: ``tea`` or ``coffee``.
    card: Card = attrs.field(converter=_card)


@wording(
    "Move the dog to {to}",
    hint="Nobody can step onto the dog's space, or escape from it.",
    kind="Move the dog",
    ways="[move|send] [the] dog [to] [{the}] {to}",
    bare="",
)
@attrs.frozen
class MoveDog(BaseMove):
    """As the Chief, move the dog up to two outdoor steps."""

    #: The space's name.
    to: str = attrs.field(converter=_space)


@wording(
    "Feed the Steak to the dog",
    hint="Sends the dog back to the blue entrance.",
    ways="feed [[the] dog [[the] steak]]|[feed|use|give|play] [{the}] steak [[to|on] [the] dog]",
)
@attrs.frozen
class FeedDog(BaseMove):
    """Spend the steak to send a nearby dog back to the blue entrance."""


@wording(
    "Break the window to {to}",
    hint="Makes a window a path for every player.",
    kind="Break a window",
    ways="[use] (break|smash) [[{the}] window] [to|into] [{the}] {to} [window]",
    bare="",
)
@attrs.frozen
class BreakWindow(BaseMove):
    """Spend the card to break a window at one's space."""

    #: The space at the window's other end.
    to: str = attrs.field(converter=_space)


@wording(
    "Frisk {target}",
    hint="Shows your role. They discard two cards at random.",
    kind="Frisk",
    ways="[use|play] frisk [on] {target}",
)
@attrs.frozen
class Frisk(BaseMove):
    """As police, spend the card to discard two of a seat's cards at random."""

    #: Whom to frisk.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Steal from {target}",
    hint="Shows your role. You get one Money, if they have any.",
    kind="Steal",
    ways="([use|play] steal [money] [from|on]|rob) {target} [['s] money]",
)
@attrs.frozen
class Steal(BaseMove):
    """As a thief or the spy, spend the card to take one Money from a seat that has any."""

    #: Whom to steal from.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Show a set for the {team}",
    hint="You discard the three cards, for 1 point to the {team}.",
    kind="Show a set",
    ways="(show|play) [{the}] ([set] [for] [the] {team}|{team} set)|set [for] [the] {team}|{team}"
    " set",
)
@attrs.frozen
class ShowSet(BaseMove):
    """Discard a set of three cards, for one point to its team."""

    #: ``police`` or ``thieves``.
    team: Team = attrs.field(converter=_team)


@wording(
    "Arrest {target}",
    hint="Shows both roles. The police gain {catch} if it is a thief with Money, and lose {wrong}"
    " if it is not a thief.",
    kind="Arrest",
    ways="(arrest|handcuff|cuff|[use|play] [the] handcuffs [on]) {target}|{target} (is|[,] you"
    " ('re|are)) under arrest",
)
@attrs.frozen
class Arrest(BaseMove):
    """As police, spend handcuffs on a pawn on the same space."""

    #: Whom to arrest.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Surrender to the arrest",
    ways="(surrender|give up) [to [the] arrest]",
)
@attrs.frozen
class Surrender(BaseMove):
    """Submit to an arrest."""


@wording(
    "Throw the Smoke Bomb",
    hint="Ends an arrest.",
    ways="[(throw|use|play) [{the}]] (smoke [bomb]|smokebomb|bomb)",
)
@attrs.frozen
class ThrowSmokeBomb(BaseMove):
    """Spend the smoke bomb to end an arrest."""


@wording(
    "Escape alone",
    when={"passenger": None},
    ways="(escape|flee|get away|make {the} getaway) [alone]",
    bare="",
)
@wording(
    "Escape with {passenger}",
    kind="Escape",
    ways="(escape|flee) [with] [passenger] {passenger} [as [a] passenger]",
    bare="{passenger}",
)
@attrs.frozen
class Escape(BaseMove):
    """As a thief, leave the board in the vehicle on one's space."""

    #: A pawn on the same space to ask along, by car or motorcycle.
    passenger: Seat | None = attrs.field(default=None, converter=attrs.converters.optional(as_int))


@wording(
    "Donate one Money to the {team}",
    hint="It is 1 point for the {team}.",
    ways="(donate|give) [[one|{the}] (money|point)|it|one] [to] [the] {team}",
    bare="[{choose}] [{the}] {team}",
)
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
