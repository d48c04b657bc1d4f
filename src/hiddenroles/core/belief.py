"""``Belief``: what one view says about the rest of the world."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any, Generic

from typing_extensions import TypeVar

from hiddenroles.core.errors import DecodeError, SetupError
from hiddenroles.core.frozen import minus
from hiddenroles.core.rules import Rules
from hiddenroles.core.view import View

ViewT = TypeVar("ViewT", bound=View, default=Any)
RulesT = TypeVar("RulesT", bound=Rules, default=Any)
T = TypeVar("T")


class Belief(Generic[ViewT, RulesT]):
    """What one view proves, for :func:`~hiddenroles.possible_roles` and sampling.

    As it stands it knows the roles that were shown, which is all that a game needs if nothing else
    tells of a role, and the roles are its only secret. A subclass must do without the viewer's
    private events where it can, since the other seats of a sampled world lack theirs.

    .. versionadded:: 1.1
    """

    def __init__(self, view: ViewT) -> None:
        #: The view. All its samples share one instance, so work that they share may be cached.
        self.view = view

    def require(self, holds: object, what: str) -> None:
        """Refuse the view, for the reason given, unless something holds that always does in play.

        :raises DecodeError: if the view was decoded, and so may be forged.
        :raises SetupError: if the rules themselves gave it, so that the fault is in the game.
        """
        if holds:
            return
        if self.view._observed:
            raise SetupError(
                f"the Belief of {self.view.game.name} denies a true view: {what}. Either it misses"
                " what the view knows, or the view shows what its seat must not know"
            )
        raise DecodeError(f"no game gives this view: {what}")

    def check(self) -> None:
        """Call :meth:`require` for what a forged view could get wrong. Only decoded ones come here.

        That the known roles follow from the events, and the legal moves from the table, is checked
        for every game.
        """

    def may_be(self, seat: int, role: Any) -> bool:
        """Return whether a seat whose role was not shown may have this one."""
        return True

    def allows(self, roles: tuple[Any, ...]) -> bool:
        """Return whether the roles fit together, where :meth:`may_be` allows each by itself."""
        return True

    def recall(self, world: RulesT) -> None:
        """Give a world, whose roles and table are set, the secrets that follow from the events.

        Its seats know what the deal showed them, and what was revealed to all. Show them the rest.
        """

    def hide(self, world: RulesT, rng: Random) -> None:
        """Draw the other secrets of such a world, such as the order of a deck."""

    def _every(self, kind: type[T]) -> list[T]:
        """Return the view's events of one class."""
        return [event for event in self.view.events if isinstance(event, kind)]

    def _less(self, pool: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
        """Return what is left of some cards or seats, which must hold all that is taken."""
        taken = tuple(taken)
        self.require(Counter(taken) <= Counter(pool), "it uses up more than the game has")
        return minus(pool, *taken)
