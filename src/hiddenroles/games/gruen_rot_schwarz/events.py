"""Grün Rot Schwarz's events."""

from __future__ import annotations

from hiddenroles import Said, authoring
from hiddenroles.authoring import BaseEvent, PerSeat, PrivateEvent, Seat, event, wording

from .model import ActionCard, Reason, Role, Team


@event
class RoleDealt(authoring.RoleDealt[Role]):
    """Private: the viewer looked at their own role."""


@event("You learned that {seat} is {role}.")
class RoleSeen(authoring.RoleSeen[Role]):
    """Private: the viewer learned a seat's role, as an alien or as the Detective."""


@event
class RoleRevealed(authoring.RoleRevealed[Role]):
    """A seat's role was shown to all for the first time, by an offer or an elimination."""


@event("Day {day} began.")
class DayStarted(BaseEvent):
    """A day's discussion opened."""

    #: Which day it is, from 1.
    day: int


@event("{seat} offered a token to {target}.")
class TokenOffered(BaseEvent):
    """The Activist openly offered a token."""

    #: The Activist.
    seat: Seat
    #: Who is to answer.
    target: Seat


@wording("{seat} refused the token.", when={"accepted": False})
@event("{seat} accepted the token.")
class OfferAnswered(BaseEvent):
    """A seat took the offered token, or refused it."""

    #: Who was offered it.
    seat: Seat
    #: Whether it took the token.
    accepted: bool


@event("You have joined the activists, and now win with them.")
class Converted(PrivateEvent):
    """Private: a token has moved the viewer from humanity to the activists."""


@event
class Voted(BaseEvent):
    """The votes were shown, and whoever had the most is eliminated."""

    #: Per seat, whom it voted out; ``None`` for the dead.
    votes: PerSeat[Seat | None]
    #: ``None`` after a tie.
    eliminated: Seat | None


@event("There is no vote today, as yesterday's eliminated a player.")
class VoteSkipped(BaseEvent):
    """There is no vote today, since yesterday's eliminated someone."""


@event("The action cards were shuffled into a new deck of {draw_size}.")
class Reshuffled(BaseEvent):
    """The action cards ran out, and all were shuffled into a new deck."""

    #: How many cards the new deck has.
    draw_size: int


@event("{roller} turned up a {card} card, and rolled in secret.")
class CardTurned(BaseEvent):
    """The evening's roller turned up an action card, and rolled its die in secret."""

    #: Who rolled.
    roller: Seat
    #: The card, with its die's colour and its modifier.
    card: ActionCard


@event("Your true roll was {face}.")
class DieRolled(PrivateEvent):
    """Private: the true face that the viewer rolled."""

    #: The number on the die, before the card's modifier.
    face: int


@event("{roller} reported a roll of {face}, which added {added} for a total of {total}.")
class Reported(BaseEvent):
    """The roller named a face, truly or not."""

    #: Who rolled.
    roller: Seat
    #: The number that was named.
    face: int
    #: The face plus the card's modifier, but at least 1.
    added: int
    #: The new total.
    total: int


@event("Night {night} fell.")
class NightStarted(BaseEvent):
    """Night fell."""

    #: Which night it is, from 1.
    night: int


@wording("You learned that the roll which {roller} reported was true.", when={"falsified": False})
@event("You learned that the roll which {roller} reported was false.")
class RollChecked(PrivateEvent):
    """Private: the viewer, as the Scientist, checked tonight's report."""

    #: Who made the report.
    roller: Seat
    #: Whether the report differed from the true face.
    falsified: bool


@event("{seat} was given a token in the night.")
class TokenFound(BaseEvent):
    """In the morning a seat had a token. Who left it is not shown."""

    #: Who has the token.
    seat: Seat


@event("The aliens' victim is {victim}: {choices}.")
class VictimChosen(PrivateEvent):
    """Private: the living aliens learned each other's choice, and the victim."""

    #: Per seat, whom it named; ``None`` for an alien who passed, and for everyone else.
    choices: PerSeat[Seat | None]
    #: Whom the aliens try to murder.
    victim: Seat


@event("{seat} was murdered in the night.")
class Murdered(BaseEvent):
    """The aliens eliminated a seat in the night."""

    #: The victim.
    seat: Seat


@event("The aliens tried to murder the Activist, and failed.")
class MurderFailed(BaseEvent):
    """The aliens tried to murder the Activist. No name is given."""


@event
class GameEnded(authoring.GameEnded[Team, Reason]):
    """The game is over."""


#: Any event of Grün Rot Schwarz.
Event = (
    Said
    | RoleDealt
    | RoleSeen
    | RoleRevealed
    | DayStarted
    | TokenOffered
    | OfferAnswered
    | Converted
    | Voted
    | VoteSkipped
    | Reshuffled
    | CardTurned
    | DieRolled
    | Reported
    | NightStarted
    | RollChecked
    | TokenFound
    | VictimChosen
    | Murdered
    | MurderFailed
    | GameEnded
)
