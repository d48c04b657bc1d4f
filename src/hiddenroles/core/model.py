"""The values that every game is made of: seats, moves, events and the outcome."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Annotated, Any, ClassVar, Generic, Self

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.frozen import cached

T = TypeVar("T")
TeamT = TypeVar("TeamT", default=Any)
ReasonT = TypeVar("ReasonT", default=Any)
RoleT = TypeVar("RoleT", default=Any)

# The marks tell the JSON codec what to check against the number of players.
Seat = Annotated[int, "seat"]
Seats = Annotated[tuple[Seat, ...], "ascending"]
PerSeat = Annotated[tuple[T, ...], "per seat"]


class BaseMove:
    """The base of every move."""

    __slots__ = ()

    def _listed(self) -> Self:
        """Return the form in which ``legal_moves`` lists this move."""
        return self


@cached(4096)
def shared(move: Callable[..., BaseMove], *fields: Hashable) -> Any:
    """Return a move, built once: ``apply`` recognises a shared move by identity."""
    return move(*fields)


@cached(4096)
def each(move: Callable[..., BaseMove], values: tuple[Hashable, ...]) -> tuple[Any, ...]:
    """Return a move of one field for each distinct value, in order."""
    return tuple([shared(move, value) for value in dict.fromkeys(values)])


@attrs.frozen(kw_only=True)
class BaseEvent:
    """The base of every event."""

    #: Whether only the viewer was told. It is the same for all events of a class.
    private: ClassVar[bool] = False
    #: The ``step`` of the first state that shows the event: 0 for the deal.
    step: int = 0


@attrs.frozen(kw_only=True)
class PrivateEvent(BaseEvent):
    """The base of the events that only some seats are told."""

    private: ClassVar[bool] = True


@attrs.frozen(kw_only=True)
class Said(BaseEvent):
    """A seat spoke to the table."""

    #: Who spoke.
    seat: Seat
    #: Their words, exactly as given. Escape them before they go into a page or a prompt.
    text: str


@attrs.frozen(kw_only=True)
class Outcome(Generic[TeamT, ReasonT, RoleT]):
    """How a game ended."""

    #: The team that won, or ``None`` for a draw.
    team: TeamT | None
    #: Which rule ended the game.
    reason: ReasonT
    #: The seats that won, ascending.
    winners: Seats
    #: Per seat: 1 for a win and 0 otherwise, unless the game has points of its own.
    scores: PerSeat[int]
    #: Per seat, its role.
    roles: PerSeat[RoleT]
