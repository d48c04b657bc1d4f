"""Secret Night's events."""

from __future__ import annotations

from hiddenroles import Said, authoring
from hiddenroles.authoring import BaseEvent, PrivateEvent, Seat, Seats, event, wording

from .model import Card, Reason, Role, Team


@event
class RoleDealt(authoring.RoleDealt[Role]):
    """Private: the viewer looked at their own role."""


@event
class RoleRevealed(authoring.RoleRevealed[Role]):
    """A seat's role was shown to all for the first time."""


@event("The game began, with {chief} and the dog at the blue entrance.")
class GameStarted(BaseEvent):
    """The cards are dealt, and the Chief and the dog stand on the blue entrance."""

    #: The Chief's seat.
    chief: Seat
    #: The face-up card of each of ``Board.rooms``.
    room_cards: tuple[Card, ...]


@event("You were dealt {cards}.")
class HandDealt(PrivateEvent):
    """Private: the viewer's first hand."""

    #: The cards dealt.
    cards: tuple[Card, ...]


@event("{seat} began a turn in round {round}.", routine=True)
class TurnStarted(BaseEvent):
    """A seat's turn began."""

    #: Whose turn it is.
    seat: Seat
    #: Which round it is, from 1.
    round: int


@event("{seat} entered at {space}.")
class Entered(BaseEvent):
    """A pawn was put on an entrance."""

    #: Whose pawn it is.
    seat: Seat
    #: The entrance.
    space: str


@wording("{seat} stayed at {to}.", routine=True, when={"route": ()})
@event
class Walked(BaseEvent):
    """A pawn walked, or stayed where it was."""

    #: Whose pawn it is.
    seat: Seat
    #: The space where it now stands.
    to: str
    #: The spaces stepped on, one for each step that it cost.
    route: tuple[str, ...]


@event("{seat} ended the turn.", routine=True)
class TurnEnded(BaseEvent):
    """A seat ended its turn. Its cups go to the discard pile."""

    #: Whose turn it was.
    seat: Seat
    #: How many steps it has saved for its next turn.
    saved_steps: int


@event("The discards were shuffled into a new draw pile of {draw_size}.")
class Reshuffled(BaseEvent):
    """The discard pile was shuffled into a new draw pile."""

    #: How many cards the new draw pile has.
    draw_size: int


@event("{seat} drew a card.")
class Drew(BaseEvent):
    """A seat drew a card."""

    #: Who drew.
    seat: Seat


@event("You drew {card}.")
class CardDrawn(PrivateEvent):
    """Private: the card that the viewer drew."""

    #: The card.
    card: Card


@wording("{seat} searched {room}, and took its face-down card.", when={"card": None})
@event("{seat} searched {room}, and took {card}.")
class Searched(BaseEvent):
    """A seat took a room's card."""

    #: Who searched.
    seat: Seat
    #: The room's space.
    room: str
    #: The card if it lay face up, else ``None``.
    card: Card | None


@event("You found {card} in {room}.")
class CardFound(PrivateEvent):
    """Private: the card that the viewer took from a room."""

    #: The room's space.
    room: str
    #: The card that lay there.
    card: Card


@event("{seat} left a card face down in {room}.", routine=True)
class SearchEnded(BaseEvent):
    """A seat left a card in the room, face down."""

    #: Who searched.
    seat: Seat
    #: The room's space.
    room: str


@event("You left {card} in {room}.")
class CardLeft(PrivateEvent):
    """Private: the card that the viewer left in a room."""

    #: The room's space.
    room: str
    #: The card that now lies there.
    card: Card


@event("{seat} pickpocketed {target}.")
class Pickpocketed(BaseEvent):
    """A seat took a random card from another."""

    #: Who took the card.
    seat: Seat
    #: Who lost it.
    target: Seat


@event("The card that {seat} took from {target} was {card}.")
class CardTaken(PrivateEvent):
    """Private, to both: which card a pickpocket took."""

    #: Who took the card.
    seat: Seat
    #: Who lost it.
    target: Seat
    #: The card.
    card: Card


@event("{seat} inspected a card of {target}.")
class Inspected(BaseEvent):
    """A seat looked at a random card of another."""

    #: Who looked.
    seat: Seat
    #: Who holds the card.
    target: Seat


@event("You saw that {seat} holds {card}.")
class CardSeen(PrivateEvent):
    """Private: the card that the viewer's inspection showed."""

    #: Who holds it.
    seat: Seat
    #: The card.
    card: Card


@event("{seat} whispered to {target}.")
class Whispered(BaseEvent):
    """A seat whispered to another."""

    #: Who whispered.
    seat: Seat
    #: Who heard it.
    target: Seat


@event("{seat} told {target}: {text}")
class WhisperHeard(PrivateEvent):
    """Private, to both: the words of a whisper."""

    #: Who whispered.
    seat: Seat
    #: Who heard it.
    target: Seat
    #: Exactly as given. Escape them before they go into a page or a prompt.
    text: str


@event("{seat} offered {target} a trade.")
class TradeOffered(BaseEvent):
    """A seat offered another a card."""

    #: Who proposed the trade.
    seat: Seat
    #: Who is asked to trade.
    target: Seat


@event("{seat} offered {target} a card in return.")
class TradeCountered(BaseEvent):
    """The target of a trade offered a card in return."""

    #: Who offered a card in return.
    seat: Seat
    #: Who proposed the trade.
    target: Seat


@event("The card that {seat} offered {target} was {card}.")
class CardOffered(PrivateEvent):
    """Private, to both: the card that one side of a trade offered the other."""

    #: Who holds the card.
    seat: Seat
    #: Who would get it.
    target: Seat
    #: The card.
    card: Card


@wording("{seat} and {target} made no trade.", when={"accepted": False})
@event("{seat} and {target} swapped the two cards.")
class TradeEnded(BaseEvent):
    """A trade was declined, or accepted and the two cards swapped."""

    #: Who proposed the trade.
    seat: Seat
    #: Who was asked to trade.
    target: Seat
    #: Whether the cards were swapped.
    accepted: bool


@event("{seat} drank {card}, for another walk.")
class Drank(BaseEvent):
    """A seat drank a cup, and owes another walk."""

    #: Who drank.
    seat: Seat
    #: Tea or coffee.
    card: Card


@event("{seat} moved the dog to {to}.")
class DogMoved(BaseEvent):
    """The Chief moved the dog."""

    #: The Chief.
    seat: Seat
    #: The space where the dog now stands.
    to: str


@event("{seat} fed the dog, which went back to the blue entrance.")
class DogFed(BaseEvent):
    """A seat spent the steak, and the dog went back to the blue entrance."""

    #: Who fed it.
    seat: Seat


@event("{seat} broke the window between {window}.")
class WindowBroken(BaseEvent):
    """A seat spent a card to break a window."""

    #: Who broke it.
    seat: Seat
    #: As in ``Board.windows``.
    window: tuple[str, str]


@event("{seat} frisked {target}, who discarded {cards}.")
class Frisked(BaseEvent):
    """A seat spent a card to frisk another."""

    #: Who frisked.
    seat: Seat
    #: Who was frisked.
    target: Seat
    #: What the target had to discard.
    cards: tuple[Card, ...]


@wording("{seat} tried to steal from {target}, who had no Money.", when={"money": False})
@event("{seat} stole one Money from {target}.")
class Stole(BaseEvent):
    """A seat spent a card to steal from another."""

    #: Who spent the card.
    seat: Seat
    #: Whom it was played on.
    target: Seat
    #: Whether the target had a Money to hand over.
    money: bool


@event("{seat} showed a set for the {team}.")
class SetShown(BaseEvent):
    """A seat discarded a team's set."""

    #: Who discarded it.
    seat: Seat
    #: Whose set it is: the police's or the thieves'.
    team: Team


@event("{seat} used Handcuffs on {target}.")
class ArrestStarted(BaseEvent):
    """A seat spent handcuffs on another."""

    #: Who spent the handcuffs.
    seat: Seat
    #: Who must surrender or throw the smoke bomb.
    target: Seat


@event("{seat} threw a Smoke Bomb, which ended the arrest.")
class SmokeBombThrown(BaseEvent):
    """The target of an arrest spent the smoke bomb, which ends the matter."""

    #: Who threw it.
    seat: Seat


@wording(
    "{seat} surrendered, but was not a thief with Money. Arresting anyone but a thief costs the"
    " police {wrong} points.",
    when={"caught": False},
)
@event("{seat} surrendered, and was caught with Money.")
class Surrendered(BaseEvent):
    """The target of an arrest gave in."""

    #: Who gave in.
    seat: Seat
    #: Whether it was a thief with Money, who now leaves the board.
    caught: bool


@wording("{seat} made a getaway from {space}.", when={"key": None})
@wording("{seat} made a getaway from {space} with the {key}.", when={"passenger": None})
@event("{seat} made a getaway from {space} with the {key}, and asked {passenger} along.")
class EscapeStarted(BaseEvent):
    """A thief took a vehicle."""

    #: The thief.
    seat: Seat
    #: The vehicle's space.
    space: str
    #: The key that was spent, or ``None`` for a boat.
    key: Card | None
    #: Who is asked along, if anyone.
    passenger: Seat | None


@wording("{seat} declined the ride.", when={"accepted": False})
@event("{seat} accepted the ride.")
class RideAnswered(BaseEvent):
    """The seat that was asked along accepted or declined."""

    #: Who was asked.
    seat: Seat
    #: Whether it goes along.
    accepted: bool


@event
class Escaped(BaseEvent):
    """One thief or two got away, which ends the turn."""

    #: Who got away, ascending.
    seats: Seats
    #: The Money that they had between them.
    money: int


@event("{seat} left the board, and discarded {cards}.")
class LeftBoard(BaseEvent):
    """A pawn that was caught or escaped left the board, and its hand was discarded."""

    #: Whose pawn it is.
    seat: Seat
    #: The hand that was discarded.
    cards: tuple[Card, ...]


@event
class Scored(BaseEvent):
    """The score moved."""

    #: Towards the police if positive, the thieves if negative; before the track's end stops it.
    points: int
    #: The new score.
    score: int


@event("In the final count, {seat} had {money} Money.")
class MoneyShown(BaseEvent):
    """In the final count, a seat showed its Money."""

    #: Who showed it.
    seat: Seat
    #: How many Money cards it holds.
    money: int


@event("{seat} donated one Money to the {team}.")
class Donated(BaseEvent):
    """The spy gave one Money's point to a team."""

    #: The spy.
    seat: Seat
    #: Who gets the point: the police or the thieves.
    team: Team


@event
class GameEnded(authoring.GameEnded[Team | None, Reason]):
    """The game is over.

    The team is ``None`` for a draw.
    """


#: Any event of Secret Night.
Event = (
    Said
    | RoleDealt
    | RoleRevealed
    | GameStarted
    | HandDealt
    | TurnStarted
    | Entered
    | Walked
    | TurnEnded
    | Reshuffled
    | Drew
    | CardDrawn
    | Searched
    | CardFound
    | SearchEnded
    | CardLeft
    | Pickpocketed
    | CardTaken
    | Inspected
    | CardSeen
    | Whispered
    | WhisperHeard
    | TradeOffered
    | TradeCountered
    | CardOffered
    | TradeEnded
    | Drank
    | DogMoved
    | DogFed
    | WindowBroken
    | Frisked
    | Stole
    | SetShown
    | ArrestStarted
    | SmokeBombThrown
    | Surrendered
    | EscapeStarted
    | RideAnswered
    | Escaped
    | LeftBoard
    | Scored
    | MoneyShown
    | Donated
    | GameEnded
)
