"""``Reconstruction``: what a game adds so that it can be rebuilt from events."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any, ClassVar, Generic, Self

from typing_extensions import TypeVar

from hiddenroles.core.game import Game
from hiddenroles.core.rules import Rules, cast_of
from hiddenroles.reconstruction.seating import Seating

GameT = TypeVar("GameT", bound=Game, default=Any)
RulesT = TypeVar("RulesT", bound=Rules, default=Any)
T = TypeVar("T")
#: The moves of a step by seat, and the attributes of the world to make up for them.
Way = tuple[Mapping[int, Any], Mapping[str, Any]]


class Reconstruction(Generic[GameT, RulesT]):
    """What :func:`~hiddenroles.reconstruct` needs to know of a game. Each call makes one.

    The game is played twice. A rehearsal, with made-up secrets, finds the one course that gives the
    events, and gathers what they prove. Then the secrets are drawn, and the real play must give the
    events. Where the rehearsal tries several ways, each gets a copy of this instance, with shallow
    copies of the attributes that a subclass adds.

    .. versionadded:: 1.1
    """

    #: The field of an event, by its class, that the rules keep sorted and callers need not.
    unordered: ClassVar[Mapping[type[Any], str]] = {}
    #: The public events that can come several in a row. If a step gives an event of another class,
    #: and the next given one has that class too, then the two must be equal.
    repeated: ClassVar[Collection[type[Any]]] = ()
    #: The roles of one side, if an event can prove that it has some of several seats.
    _side: ClassVar[Collection[Any]] = ()

    def __init__(
        self, game: GameT, rng: Random, seat: int | None, roles: Mapping[int, Any]
    ) -> None:
        #: The game and its options.
        self.game = game
        #: What to draw with.
        self.rng = rng
        #: Who saw the events, or ``None`` for a spectator.
        self.seat = seat
        self._seating = Seating(cast_of(game), self._side, roles)

    # The rehearsal

    def openings(self, ahead: Sequence[Any]) -> Iterable[Any]:
        """Return a setup for each way in which a game with these events may have begun."""
        return [self.game._parts.no_setup]

    def ways(
        self, world: RulesT, ahead: Sequence[Any]
    ) -> Iterable[tuple[Mapping[int, Any], Mapping[str, Any]]]:
        """Return each way in which the next step may have gone. Required.

        A way is the moves by seat, and the attributes of the world to make up for them. If an event
        tells the moves, there is one. Otherwise all are tried, and only one may lead on through the
        events: so return those that differ in their course, and draw any mere detail.

        :param ahead: the events that are still to come, without talk. There is at least one.
        """
        raise NotImplementedError

    def note(self, event: Any, world: RulesT, *, given: bool, beyond: bool) -> bool:
        """Take in what an event of the rehearsal proves, and return whether any game still fits.

        What the deal showed of the roles is taken in for every game.

        :param world: the world after the step.
        :param given: whether the caller gave the event. If not, it may show made-up secrets.
        :param beyond: whether it comes after all that were given, and so is still open.
        """
        return True

    def allow(self, seat: int, roles: Collection[Any]) -> bool:
        """Note that a seat has one of these roles, unless no deal fits. Return whether one does."""
        return self._seating.allow({seat: roles})

    # The real play

    def setup(self, roles: tuple[Any, ...]) -> Any:
        """Return a setup with these roles, and with other secrets that fit what was noted."""
        return self.game._parts.setup(roles=roles)

    def redo(self, world: RulesT, moves: Mapping[int, Any]) -> Mapping[int, Any]:
        """Return the real moves of a step. By default they are the rehearsed ones."""
        return moves

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value if name in ("game", "rng") else copy(value))
        return twin


def first(kind: type[T], events: Iterable[object]) -> T | None:
    """Return the first event of a class, if there is one."""
    return next((event for event in events if isinstance(event, kind)), None)


def public(events: Iterable[Any]) -> Any:
    """Return the first public event, if there is one."""
    for event in events:
        if not event.private:
            return event
    return None


def ballots(
    rng: Random, seats: Collection[int], approved: bool, cast: Mapping[int, bool]
) -> dict[int, bool]:
    """Draw the votes of some seats so that, with those already cast, a majority decides so."""
    while True:
        votes = {seat: rng.random() < 0.5 for seat in seats} | dict(cast)
        if 2 * [*votes.values()].count(approved) > len(votes):
            return votes
