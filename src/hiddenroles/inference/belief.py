"""``Belief``: the one reading of a seat's events, which says what they prove."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from random import Random
from typing import Any, Generic, Self, cast

from typing_extensions import TypeVar

from hiddenroles.core.errors import DecodeError, SetupError
from hiddenroles.core.events import RoleDealt, SpareSeen
from hiddenroles.core.rules import NO_CHANCE, Rules, world_of
from hiddenroles.core.tuples import minus
from hiddenroles.core.view import View
from hiddenroles.inference.deals import Deals, Roles, count_of, narrow

ViewT = TypeVar("ViewT", bound=View, default=Any)
RulesT = TypeVar("RulesT", bound=Rules, default=Any)
T = TypeVar("T")


class ImpossibleViewError(DecodeError):
    """A view that no game gives."""

    def __str__(self) -> str:
        return f"no game gives this view: {self.args[0]}"


class Belief(Generic[ViewT, RulesT]):
    """What one view proves. Inference, sampling and reconstruction read it, and so may your bot.

    As it stands it knows the roles that were shown, which is all that a game needs if nothing else
    tells of a role, and the roles are its only secret. The other seats of a sampled world have
    none of their private events after the deal, so a subclass must also work without those.
    """

    def __init__(self, view: ViewT) -> None:
        #: The view. All its samples share one instance, so work that they share may be cached.
        self.view = view
        #: The game's rules with nothing dealt, for their methods that need only the game.
        self.rules = cast("RulesT", world_of(view.game, NO_CHANCE))
        #: The deals that are still possible. Spare roles count on after the seats.
        self.deals = Deals(self.rules.cast(), self.may_be, self.allows, view.game.players)
        for seat, role in enumerate(view.known_roles if self.rules.RELIABLE_ROLES else ()):
            if role is not None:
                self.deals._show(seat, role)

    @classmethod
    def of(cls, view: ViewT) -> Self:
        """Return the registered belief of a view's game, once it has learnt all the events.

        It is shared, so do not change it.
        """
        belief: Self = _cached_belief(view)
        return belief

    def learn(self, event: Any) -> None:
        """Take in the view's next event: narrow :attr:`deals`, and note where cards lie."""

    def may_be(self, seat: int, role: Any) -> bool:
        """Return whether a seat whose role was not shown may have this one."""
        return True

    def allows(self, roles: tuple[Any, ...]) -> bool:
        """Return whether a deal's roles fit together, where :attr:`deals` cannot say that."""
        return True

    def recall(self, world: RulesT) -> None:
        """Give a world, whose roles and table are set, the secrets that follow from the events.

        Its seats know what the deal showed them, and what was revealed to all. Show them the rest.
        """

    def hide(self, world: RulesT, rng: Random) -> None:
        """Draw the other secrets of such a world, such as a deck's order or a night's swaps."""

    def check(self) -> None:
        """Call :meth:`require` for what a forged view could get wrong. Only decoded ones come here.

        That the known roles follow from the events, and the legal moves from the table, is checked
        for every game. One that has a :class:`Reconstruction` is replayed, and needs no more.
        """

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
        raise ImpossibleViewError(what)

    def remaining(self, pool: tuple[T, ...], taken: Iterable[T]) -> tuple[T, ...]:
        """Return what is left of some cards or seats, and :meth:`require` that they are enough."""
        taken = tuple(taken)
        self.require(Counter(taken) <= Counter(pool), "it uses up more than the game has")
        return minus(pool, *taken)

    def is_settled(self, seat: int, roles: Collection[Any]) -> bool:
        """Return whether it is certain that a seat has one of these roles, or that it has none.

        Call it only after all events have been learnt.
        """
        dealt, cells = self.deals._cast, self.deals._cells
        share = sum(count_of(dealt, narrow(cell, {seat: roles})) for cell in cells)
        return share in (0, sum(count_of(dealt, cell) for cell in cells))

    def _draw_roles(self, rng: Random) -> Roles:
        roles = self.deals._draw(rng)
        if roles is None:
            self.require(False, f"no deal of the roles fits. {self.deals._rule}".strip(". "))
        return roles or ()


def belief_in(view: View) -> Belief:
    """Return a new belief that has learnt a view's events."""
    belief: Belief = (view.game._parts.part("inference") or Belief)(view)
    learn = belief.learn
    for event in view.events:
        learn(event)
    rules, deals = belief.rules, belief.deals
    for _, event in view._private.entries():
        if type(event) is SpareSeen and rules.RELIABLE_ROLES:
            belief.require(
                0 <= event.index < len(deals._cast) - deals._players, "no such spare role"
            )
            deals._show(deals._players + event.index, event.role)
        elif isinstance(event, RoleDealt) and not rules.RELIABLE_ROLES and view.seat is not None:
            deals.allow(view.seat, [r for r in deals._cast if rules.apparent_role(r) is event.role])
    return belief


# A search asks about one view many times. The cache is not on the view, which holds only values.
_cached_belief: Any = lru_cache(16)(belief_in)
