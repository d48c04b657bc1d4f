"""Events: their base classes, and those that every game has."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar, dataclass_transform, overload

import attrs

from hiddenroles.core.fields import Owned, Seat
from hiddenroles.core.wording import wording

T = TypeVar("T")
RoleT = TypeVar("RoleT")
TeamT = TypeVar("TeamT")
ReasonT = TypeVar("ReasonT")


@overload
def event(cls: type[T]) -> type[T]: ...
@overload
def event(cls: str, *, routine: bool = False) -> Callable[[type[T]], type[T]]: ...
@dataclass_transform(kw_only_default=True, frozen_default=True)
def event(cls: Any, *, routine: bool = False) -> Any:
    """Make a subclass of :class:`BaseEvent` frozen and keyword-only.

    As ``@event("The wolves killed {victim}.")`` it also gives the event a :func:`wording`.
    """
    if isinstance(cls, str):
        declare = wording(cls, routine=routine)
        return lambda plain: declare(event(plain))
    # It inherits comparison and repr: compiling them for each class would slow every import.
    made: Any = attrs.frozen(kw_only=True, eq=False, repr=False)(cls)
    made._values = attrgetter(*attrs.fields_dict(made))
    return made


@event
class BaseEvent(Owned):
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


@attrs.frozen
class BaseStatement:
    """The base of ``Accuse``, ``Vouch`` and ``ClaimRole``."""


@event
class Said(BaseEvent):
    """A seat spoke to the table."""

    #: Who spoke.
    seat: Seat
    #: Their words, exactly as given. Escape them before they go into a page or a prompt.
    text: str
    #: What they stated in a form that programs can read, if anything. It may be false.
    statement: BaseStatement | None = attrs.field(default=None, metadata={"added": True})

    def __repr__(self) -> str:
        stated = "" if self.statement is None else f", statement={self.statement!r}"
        return f"Said(step={self.step}, seat={self.seat}, text={self.text!r}{stated})"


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
class SpareSeen(PrivateEvent, Generic[RoleT]):
    """Private: the viewer was shown one of the roles that no seat was dealt."""

    #: Which of the spare roles it is, from 0.
    index: int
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
