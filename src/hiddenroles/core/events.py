"""The events that the core tells in every game."""

from __future__ import annotations

from typing import Generic, TypeAlias, TypeVar

from hiddenroles.core.model import BaseEvent, PrivateEvent, Said, Seat, event

RoleT = TypeVar("RoleT")
TeamT = TypeVar("TeamT")
ReasonT = TypeVar("ReasonT")


@event
class RoleDealt(PrivateEvent, Generic[RoleT]):
    """Private: the viewer looked at their own role."""

    #: The viewer's role.
    role: RoleT


@event
class RoleSeen(PrivateEvent, Generic[RoleT]):
    """Private: the viewer was shown a seat's role."""

    #: Whose role it is.
    seat: Seat
    #: The role.
    role: RoleT


@event
class RoleRevealed(BaseEvent, Generic[RoleT]):
    """A seat's role was shown to all for the first time."""

    #: Whose role it is.
    seat: Seat
    #: The role.
    role: RoleT


@event
class GameEnded(BaseEvent, Generic[TeamT, ReasonT]):
    """The game is over."""

    #: The team that won.
    team: TeamT
    #: Which rule ended the game.
    reason: ReasonT


#: The events that any game may have, as ``CommonEvent[Role, Team, Reason]``.
CommonEvent: TypeAlias = (
    Said
    | RoleDealt[RoleT]
    | RoleSeen[RoleT]
    | RoleRevealed[RoleT]
    | GameEnded[TeamT | None, ReasonT]
)
