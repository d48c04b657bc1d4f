"""Grün Rot Schwarz's events."""

from __future__ import annotations

import attrs

from hiddenroles.core.model import BaseEvent, PerSeat, PrivateEvent, Said, Seat
from hiddenroles.games.gruen_rot_schwarz.model import ActionCard, Reason, Role, Team


@attrs.frozen(kw_only=True)
class RoleDealt(PrivateEvent):
    """Private: the viewer looked at their own role."""

    role: Role


@attrs.frozen(kw_only=True)
class RoleSeen(PrivateEvent):
    """Private: the viewer learned a seat's role, as an alien or as the Detective."""

    seat: Seat
    role: Role


@attrs.frozen(kw_only=True)
class RoleRevealed(BaseEvent):
    """A seat's role was shown to all for the first time, by an offer or an elimination."""

    seat: Seat
    role: Role


@attrs.frozen(kw_only=True)
class DayStarted(BaseEvent):
    """A day's discussion opened."""

    day: int


@attrs.frozen(kw_only=True)
class TokenOffered(BaseEvent):
    """The Activist openly offered a token."""

    seat: Seat
    target: Seat


@attrs.frozen(kw_only=True)
class OfferAnswered(BaseEvent):
    """A seat took the offered token, or refused it."""

    seat: Seat
    accepted: bool


@attrs.frozen(kw_only=True)
class Converted(PrivateEvent):
    """Private: a token has moved the viewer from humanity to the activists."""


@attrs.frozen(kw_only=True)
class Voted(BaseEvent):
    """The votes were shown, and whoever had the most is eliminated."""

    #: Per seat, whom it voted out; ``None`` for the dead.
    votes: PerSeat[Seat | None]
    #: ``None`` after a tie.
    eliminated: Seat | None


@attrs.frozen(kw_only=True)
class VoteSkipped(BaseEvent):
    """There is no vote today, since yesterday's eliminated someone."""


@attrs.frozen(kw_only=True)
class Reshuffled(BaseEvent):
    """The action cards ran out, and all were shuffled into a new deck."""

    draw_size: int


@attrs.frozen(kw_only=True)
class CardTurned(BaseEvent):
    """The evening's roller turned up an action card, and rolled its die in secret."""

    roller: Seat
    card: ActionCard


@attrs.frozen(kw_only=True)
class DieRolled(PrivateEvent):
    """Private: the true face that the viewer rolled."""

    face: int


@attrs.frozen(kw_only=True)
class Reported(BaseEvent):
    """The roller named a face, truly or not."""

    roller: Seat
    face: int
    #: The face plus the card's modifier, but at least 1.
    added: int
    #: The new total.
    total: int


@attrs.frozen(kw_only=True)
class NightStarted(BaseEvent):
    """Night fell."""

    night: int


@attrs.frozen(kw_only=True)
class RollChecked(PrivateEvent):
    """Private: the viewer, as the Scientist, checked tonight's report."""

    roller: Seat
    #: Whether the report differed from the true face.
    falsified: bool


@attrs.frozen(kw_only=True)
class TokenFound(BaseEvent):
    """In the morning a seat had a token. Who left it is not shown."""

    seat: Seat


@attrs.frozen(kw_only=True)
class VictimChosen(PrivateEvent):
    """Private: the living aliens learned each other's choice, and the victim."""

    #: Per seat, whom it named; ``None`` for an alien who passed, and for everyone else.
    choices: PerSeat[Seat | None]
    victim: Seat


@attrs.frozen(kw_only=True)
class Murdered(BaseEvent):
    """The aliens eliminated a seat in the night."""

    seat: Seat


@attrs.frozen(kw_only=True)
class MurderFailed(BaseEvent):
    """The aliens tried to murder the Activist. No name is given."""


@attrs.frozen(kw_only=True)
class GameEnded(BaseEvent):
    """The game is over."""

    team: Team
    reason: Reason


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
