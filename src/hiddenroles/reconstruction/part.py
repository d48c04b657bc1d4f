"""``Reconstruction``: what a game adds so that it can be rebuilt from events."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import dropwhile, islice, takewhile
from random import Random
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from hiddenroles.core.game import Game
from hiddenroles.core.rules import Rules, cast_of
from hiddenroles.reconstruction.seating import Seating

GameT = TypeVar("GameT", bound=Game, default=Any)
RulesT = TypeVar("RulesT", bound=Rules, default=Any)
T = TypeVar("T")


class Reconstruction(Generic[GameT, RulesT]):
    """What :func:`~hiddenroles.reconstruct` needs to know of a game. Each call makes one.

    The game is played twice. A rehearsal, with made-up secrets, gathers what the events prove.
    Then the secrets are drawn, and the real play must give the events.

    .. versionadded:: 1.1
    """

    #: The field of an event, by its class, that the rules keep sorted and callers need not.
    unordered: ClassVar[Mapping[type[Any], str]] = {}
    #: The roles of one side, if an event can prove that it has some of several seats.
    _side: ClassVar[Collection[Any]] = ()

    def __init__(
        self,
        game: GameT,
        events: Sequence[Any],
        rng: Random,
        seat: int | None,
        roles: Mapping[int, Any],
    ) -> None:
        #: The game and its options.
        self.game = game
        #: The events that were given, without the talk. Their fields have the right types.
        self.events = events
        #: What to draw with.
        self.rng = rng
        #: Who saw the events, or ``None`` for a spectator.
        self.seat = seat
        self._seating = Seating(cast_of(game), self._side, roles)

    def moves(self, world: RulesT, ahead: Sequence[Any]) -> Mapping[int, Any] | None:
        """Return the moves of the next step by seat, or ``None`` if no event tells them. Required.

        :param ahead: the events that are still to come, of which there is at least one.
        """
        raise NotImplementedError

    def setup(self, roles: tuple[Any, ...] | None) -> Any:
        """Return a setup with these roles that fits what is known. It is called for both plays."""
        return self.game._parts.setup(roles=roles)

    def arrange(self, world: RulesT, ahead: Sequence[Any]) -> None:
        """Before a step of the rehearsal, set any secrets that let it give the events ahead."""

    def note(self, event: Any, world: RulesT, *, given: bool) -> bool:
        """Take in an event of the rehearsal, and return whether that may go on after this step.

        It must stop at evidence that fits no game, and at an event that was left out but does not
        follow from the others. What the deal showed of the roles is taken in for every game.

        :param world: the world after the step.
        :param given: whether the caller gave the event. If not, it may show made-up secrets.
        """
        return True

    def allow(self, seat: int, roles: Collection[Any]) -> bool:
        """Note that a seat has one of these roles, unless no deal fits. Return whether one does."""
        return self._seating.allow({seat: roles})


def before(kind: type[Any], events: Iterable[T]) -> list[T]:
    """Return the events up to the first of a class."""
    return [*takewhile(lambda event: type(event) is not kind, events)]


def after(kind: type[Any], events: Iterable[T]) -> list[T]:
    """Return the events between the first two of a class."""
    return before(kind, islice(dropwhile(lambda event: type(event) is not kind, events), 1, None))


def first(kind: type[T], events: Iterable[object]) -> T | None:
    """Return the first event of a class, if there is one."""
    return next((event for event in events if isinstance(event, kind)), None)
