"""``beliefs``: odds over the deals, from proof and from behaviour."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import accumulate
from math import inf
from random import Random
from typing import Any, Generic

from typing_extensions import TypeVar

from hiddenroles.bots.odds import Model
from hiddenroles.core.caching import cached
from hiddenroles.core.checks import check_random, member, whole
from hiddenroles.core.deals import Deals, Roles, deals_of
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.rules import NO_CHANCE, world_of
from hiddenroles.core.view import View, check_view
from hiddenroles.inference import Sampler, sampler_of

RoleT = TypeVar("RoleT", default=Any)

#: Per seat, the roles that it may have. All the deals of a cell are equally likely.
Cell = tuple[Roles, ...]


def beliefs(view: View[Any, Any, Any, RoleT]) -> Beliefs[RoleT]:
    """Return the odds over the deals, as the viewer should hold them.

    They weigh votes, claims and powers as well as proof, but not talk. The deals that
    :func:`~hiddenroles.possible_roles` rules out have no chance, and all others have some. In a
    game of your own that was registered with no ``beliefs``, all of those are equally likely.

    >>> from hiddenroles.bots import beliefs
    >>> from hiddenroles.games import resistance
    >>> state = resistance.Resistance().start(setup=resistance.Setup(roles={0: "resistance"}))
    >>> round(beliefs(state.observe(0)).chance(teams={1: "spies"}), 2)
    0.5

    :raises DecodeError: if the view was decoded, and contradicts itself.

    .. versionadded:: 1.1
    """
    check_view(view)
    return _beliefs_of(view)


class Beliefs(Generic[RoleT]):
    """Odds over the deals. Get them from :func:`beliefs`.

    .. versionadded:: 1.1
    """

    def __init__(self, view: View) -> None:
        self._view, self._sampler = view, sampler_of(view)
        model = view.game._parts.part("beliefs")
        #: Each cell with the weight of one of its deals, and how many it has.
        self._cells = list(_cells(self._sampler, model(view) if model else lambda _: 1.0))
        self._sums = list(accumulate(weight * count for _, weight, count in self._cells))

    def chance(
        self, roles: Mapping[int, str] | None = None, teams: Mapping[int, str] | None = None
    ) -> float:
        """Return the probability that these seats have these roles, and these are on these teams.

        :raises SetupError: if there is no such seat, role or team, or if in a game of your own a
            team depends on a secret that ``Belief.recall`` does not settle.
        """
        parts, cast = self._view.game._parts, self._sampler.cast
        fits = {seat: {role} for seat, role in self._checked(roles, parts.role, "roles")}
        on_teams = list(self._checked(teams, parts.team, "teams"))
        if parts.shipped:
            for seat, team in on_teams:
                fits[seat] = {r for r in fits.get(seat, cast) if self._teams[seat, r] is team}
            on_teams = []
        found = 0.0
        for cell, weight, count in self._cells:
            left = {seat: tuple([r for r in cell[seat] if r in fit]) for seat, fit in fits.items()}
            if not all(left.values()):
                continue
            if on_teams:  # In a user's game, a team may depend on anything.
                found += weight * self._on_teams(tuple(role for (role,) in cell), on_teams)
            elif all(left[seat] == cell[seat] for seat in left):
                found += weight * count
            else:
                found += weight * _count(
                    cast, tuple(left.get(s, own) for s, own in enumerate(cell))
                )
        return min(1.0, found / self._sums[-1])

    def sample(self, rng: Random) -> tuple[RoleT, ...]:
        """Draw a deal by these odds, as ``roles`` for :func:`~hiddenroles.sample_state`."""
        check_random(rng)
        ((cell, _, _),) = rng.choices(self._cells, cum_weights=self._sums)
        if all(len(roles) == 1 for roles in cell):
            return tuple(role for (role,) in cell)
        return deals_of(self._sampler.cast, cell).draw(rng)

    def _on_teams(self, roles: Roles, teams: list[tuple[int, Any]]) -> bool:
        """Return whether a deal puts seats on these teams, by no secret that is still open."""
        world, unknown = self._sampler.recall(roles)._copy(), self._sampler.open_secrets
        for secret in unknown:
            delattr(world, secret)
        try:
            return all(world.team_of(seat) is team for seat, team in teams)
        except AttributeError as error:
            if error.name not in unknown:
                raise
            raise SetupError(
                f"the teams of {world.game.name} depend on the secret {error.name}, which no"
                " Belief.recall settles: ask for roles, or count the teams of sampled states"
            ) from None

    @cached_property
    def _teams(self) -> dict[tuple[int, Any], Any]:
        """By seat and role, the team that it is on now."""
        world, players = world_of(self._view.game, NO_CHANCE), self._view.game.players
        world.table, teams = self._view.table, {}
        for role in set(self._sampler.cast):
            world.roles = (role,) * players
            teams.update({(seat, role): world.team_of(seat) for seat in range(players)})
        return teams

    def _checked(self, given: object, kind: Any, what: str) -> Iterator[tuple[int, Any]]:
        if not isinstance(given, Mapping | None):
            raise SetupError(f"{what} must be a mapping from seats, not {shown(given)}")
        for seat, value in (given or {}).items():
            last = self._view.game.players - 1
            yield whole(seat, f"a seat in {what}", 0, last), member(kind, value, f"{what}[{seat}]")


# A search asks about one view many times over.
_beliefs_of = cached(4)(Beliefs)


def _cells(sampler: Sampler, model: Callable[[Roles], float]) -> Iterator[tuple[Cell, float, int]]:
    if isinstance(model, Model) and not model.entangled:
        yield from _by_side(sampler, model)
        return
    for deal in sampler.possible():
        weight = model(deal)
        if not (isinstance(weight, int | float) and 0 < weight < inf):
            raise SetupError(f"beliefs must give a deal a weight above 0, not {shown(weight)}")
        yield tuple(zip(deal)), weight, 1


def _by_side(sampler: Sampler, model: Model) -> Iterator[tuple[Cell, float, int]]:
    """A large cast has too many deals to list, so they are counted by side and key role."""
    hidden, key, cast = model.hidden, model.key, sampler.cast
    off, on = (
        [
            tuple(r for r in roles if (r in hidden) == inside and r is not key)
            for roles in sampler.allowed
        ]
        for inside in (False, True)
    )
    stand_ins = {role in hidden: role for role in reversed(cast)}
    cells: dict[frozenset[int], list[Roles]] = {}
    for (side, seat), weight in model.cells.items():
        if side not in cells:
            inside = [s in side for s in range(len(cast))]
            allowed = sampler.belief.allows(tuple([stand_ins[x] for x in inside]))
            cells[side] = [(on if x else off)[s] for s, x in enumerate(inside)] * allowed
        cell = cells[side].copy()
        if cell and seat is not None:
            cell[seat] = (key,) * (key in sampler.allowed[seat])
        if cell and all(cell) and (count := _count(cast, tuple(cell))):
            yield tuple(cell), weight, count


def _count(cast: Roles, cell: Cell) -> int:
    return _counted(cast, tuple(sorted(cell)))


@cached(512)
def _counted(cast: Roles, cell: Cell) -> int:
    return Deals(cast, cell).count
