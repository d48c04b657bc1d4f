"""``beliefs``: odds over the deals, from proof and from behaviour."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import accumulate
from math import inf
from random import Random
from typing import Any, Generic

from typing_extensions import TypeVar

from hiddenroles.bots.listening import Side, heard, roles_on, statements_in
from hiddenroles.bots.model import Model
from hiddenroles.bots.odds import parts_of
from hiddenroles.core.checks import check_random, checked_int, checked_member
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.rules import NO_CHANCE, world_of
from hiddenroles.core.view import View, check_view
from hiddenroles.inference.deals import Cell, Roles, count_of, draw_from, narrow
from hiddenroles.inference.sampling import Sampler, sampler_of
from hiddenroles.talk import hidden_teams

RoleT = TypeVar("RoleT", default=Any)


def beliefs(view: View[Any, Any, Any, RoleT]) -> Beliefs[RoleT]:
    """Return the odds over the deals, as the viewer should hold them.

    They weigh votes, claims, powers and statements, but not free text. The deals that
    :func:`~hiddenroles.possible_roles` rules out have no chance, and all others have some. In a
    game of your own that was registered with no ``beliefs``, only statements tell those apart.

    >>> from hiddenroles.bots import beliefs
    >>> from hiddenroles.games import resistance
    >>> state = resistance.Resistance().start(setup=resistance.Setup(roles={0: "resistance"}))
    >>> round(beliefs(state.observe(0)).chance(teams={1: "spies"}), 2)
    0.5

    :raises DecodeError: if the view was decoded, and contradicts itself.
    """
    check_view(view)
    return _beliefs_of(view)


class Beliefs(Generic[RoleT]):
    """Odds over the deals. Get them from :func:`beliefs`."""

    def __init__(self, view: View) -> None:
        self._view, self._sampler = view, sampler_of(view)
        own = view.game._parts.part("beliefs")
        model = own(view) if own else None
        spare = len(self._sampler.deals._cast) > view.game.players
        if model is None or (spare and isinstance(model, Model)):
            model = lambda _: 1.0  # noqa: E731
        #: Whether a seat's team follows from its role and the table.
        self._by_role = isinstance(model, Model)
        #: Each cell with the weight of one of its deals, and how many it has.
        self._cells = list(_cells(self._sampler, model))
        self._sampler.require(self._cells, "no deal of the roles fits")
        self._converts = model.converts if isinstance(model, Model) else frozenset()
        if statements_in(view):
            cells, weights = [x[0] for x in self._cells], [x[1] * x[2] for x in self._cells]
            pairs = zip(self._cells, heard(view, self._sides, weights, cells), strict=True)
            self._cells = [(cell, weight * x, count) for (cell, weight, count), x in pairs]
        self._sums = list(accumulate(weight * count for _, weight, count in self._cells))

    def chance(
        self, roles: Mapping[int, str] | None = None, teams: Mapping[int, str] | None = None
    ) -> float:
        """Return the probability that these seats have these roles, and these are on these teams.

        Where roles change hands, it speaks of those that were dealt.

        :raises SetupError: if there is no such seat, role or team, or if in a game of your own a
            team depends on a secret that ``Belief.recall`` does not settle.
        """
        parts, cast = self._view.game._parts, self._sampler.deals._cast
        fits = {seat: {role} for seat, role in self._checked(roles, parts.role, "roles")}
        on_teams = list(self._checked(teams, parts.team, "teams"))
        if self._by_role:
            for seat, team in on_teams:
                fits[seat] = {r for r in fits.get(seat, cast) if self._teams[seat, r] is team}
            on_teams = []
        found = 0.0
        for cell, weight, count in self._cells:
            part = narrow(cell, fits)
            if not all(part):
                continue
            if on_teams:  # Here a team may depend on anything.
                found += weight * self._on_teams(tuple(role for (role,) in cell), on_teams)
            else:
                found += weight * (count if part == cell else count_of(cast, part))
        return min(1.0, found / self._sums[-1])

    def sample(self, rng: Random) -> tuple[RoleT, ...]:
        """Draw a deal by these odds, as ``roles`` for :func:`~hiddenroles.sample_state`."""
        check_random(rng)
        ((cell, _, _),) = rng.choices(self._cells, cum_weights=self._sums)
        if all(len(roles) == 1 for roles in cell):
            return tuple(role for (role,) in cell[: self._view.game.players])
        return draw_from(self._sampler.deals._cast, cell, rng)

    @cached_property
    def _sides(self) -> list[Side]:
        """Per cell, the seats that an accusation is true of."""
        game = self._view.game
        hidden, seats = roles_on(game, *hidden_teams(game)), range(game.players)
        return [
            self._converts.union([s for s in seats if x[0][s][0] in hidden]) for x in self._cells
        ]

    def _suspicion(self, innocent: int) -> dict[int, float]:
        """Return, if one seat is not on the hidden side, the chance that each doubtful other is."""
        totals, known = [0.0] * self._view.game.players, self._view.known_roles
        for side, (_, weight, count) in zip(self._sides, self._cells, strict=True):
            for seat in () if innocent in side else (innocent, *side):
                totals[seat] += weight * count
        seats = [s for s in range(len(totals)) if s != innocent and s not in self._converts]
        return {s: totals[s] / totals[innocent] for s in seats if totals[innocent] and not known[s]}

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
        for role in set(self._sampler.deals._cast):
            world.roles = (role,) * players
            teams.update({(seat, role): world.team_of(seat) for seat in range(players)})
        return teams

    def _checked(self, given: object, kind: Any, what: str) -> Iterator[tuple[int, Any]]:
        if not isinstance(given, Mapping | None):
            raise SetupError(f"{what} must be a mapping from seats, not {short_repr(given)}")
        for seat, value in (given or {}).items():
            last = self._view.game.players - 1
            yield (
                checked_int(seat, f"a seat in {what}", 0, last),
                checked_member(kind, value, f"{what}[{seat}]"),
            )


# A search asks about one view many times over.
_beliefs_of: Callable[[View], Beliefs] = lru_cache(4)(Beliefs)


def _cells(sampler: Sampler, model: Callable[[Roles], float]) -> Iterator[tuple[Cell, float, int]]:
    """Yield cells whose deals are all equally likely, each with that weight and their number."""
    if isinstance(model, Model) and not model.entangled:
        # A large cast has too many deals to list, so they are counted by side and key role.
        for place, part, count in parts_of(model.layout, tuple(sampler.deals._cells)):
            yield part, model.weights[place], count
        return
    for deal in sampler.listed():
        weight = model(deal)
        if not (isinstance(weight, int | float) and 0 < weight < inf):
            raise SetupError(f"beliefs must give a deal a weight above 0, not {short_repr(weight)}")
        yield tuple(zip(deal)), weight, 1
