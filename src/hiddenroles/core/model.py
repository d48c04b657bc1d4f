"""The values that every game is made of: seats, moves, events and the outcome."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Annotated, Any, ClassVar, Generic, Self, cast, dataclass_transform

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.caching import cached

T = TypeVar("T")
TeamT = TypeVar("TeamT", default=Any)
ReasonT = TypeVar("ReasonT", default=Any)
RoleT = TypeVar("RoleT", default=Any)

# The marks tell the JSON codec what to check against the number of players.
Seat = Annotated[int, "seat"]
Seats = Annotated[tuple[Seat, ...], "ascending"]
PerSeat = Annotated[tuple[T, ...], "per seat"]


class BaseMove:
    """The base of every move. Decorate a subclass with ``@attrs.frozen``.

    A field ``text: str = ""`` holds the player's own words: ``legal_moves`` lists the move with
    none, and any are legal.
    """

    __slots__ = ()

    def _listed(self) -> Self:
        """Return the form in which ``legal_moves`` lists this move."""
        move: Any = self
        return attrs.evolve(move, text="") if getattr(move, "text", "") else self


@cached(4096)
def shared(move: Callable[..., BaseMove], *fields: Hashable) -> Any:
    """Return a move, built once: ``apply`` recognises a shared move by identity."""
    return move(*fields)


@cached(4096)
def each(move: Callable[..., BaseMove], values: tuple[Hashable, ...]) -> tuple[Any, ...]:
    """Return a move of one field for each distinct value, in order."""
    return tuple([shared(move, value) for value in dict.fromkeys(values)])


@dataclass_transform(kw_only_default=True, frozen_default=True)
def event(cls: type[T]) -> type[T]:
    """Make a subclass of :class:`BaseEvent` frozen and keyword-only."""
    # It inherits comparison and repr: compiling them for each class would slow every import.
    made: Any = attrs.frozen(kw_only=True, eq=False, repr=False)(cls)
    made._values = attrgetter(*attrs.fields_dict(made))
    return cast("type[T]", made)


@dataclass_transform(kw_only_default=True)
def table(cls: type[T]) -> type[T]:
    """Make the class of a game's table: keyword-only, and frozen for all but the game's rules.

    It needs a field ``phase``. Type checkers let any code set its fields, as the rules must.
    """
    return attrs.frozen(kw_only=True)(cls)


@event
class BaseEvent:
    """The base of every event."""

    #: Whether only the viewer was told. It is the same for all events of a class.
    private: ClassVar[bool] = False
    _values: ClassVar[Any]
    #: The ``step`` of the first state that shows the event: 0 for the deal.
    step: int = 0

    def __eq__(self, other: object) -> bool:
        if type(other) is not type(self):
            return NotImplemented
        return bool(self._values(self) == self._values(other))

    def __hash__(self) -> int:
        return hash((type(self), self._values(self)))

    def __repr__(self) -> str:
        cls: Any = type(self)
        fields = (f"{name}={getattr(self, name)!r}" for name in attrs.fields_dict(cls))
        return f"{cls.__name__}({', '.join(fields)})"


@event
class PrivateEvent(BaseEvent):
    """The base of the events that only some seats are told."""

    private: ClassVar[bool] = True


@event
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
