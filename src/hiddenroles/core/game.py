"""``Game``: the rules with their options."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Generic, NamedTuple, SupportsIndex, cast

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.checks import between, plain_int
from hiddenroles.core.errors import SetupError
from hiddenroles.core.frozen import blanker, copier, thawer, writable
from hiddenroles.core.rng import rng_of, seed_text
from hiddenroles.core.state import State, state_of
from hiddenroles.core.view import View
from hiddenroles.core.world import Stage, World

StateT = TypeVar("StateT", default=Any)
SetupT = TypeVar("SetupT", default=Any)


class Parts(NamedTuple):
    """What a game hands to the core."""

    setup: type[Any]
    world: type[World]
    state: type[State]
    view: type[View]
    #: The union of its moves.
    move: Any
    #: Takes a blank world and a setup, and deals.
    deal: Callable[[Any, Any], None]
    #: The setup that fixes nothing.
    no_setup: Any


@attrs.frozen
class Game(Generic[StateT, SetupT]):
    """The rules of a game with their options. Construct one of the four, or use :func:`make`."""

    #: The game's name in :data:`GAMES`, which is also the name of its package.
    name: ClassVar[str]
    _parts: ClassVar[Parts]

    #: How many seats there are. They are numbered clockwise from 0.
    players: int
    #: The version of the rules. A change to how a game plays would come as a new revision.
    revision: int = attrs.field(
        default=1, kw_only=True, converter=plain_int, validator=between(1, 1)
    )

    def start(
        self, seed: SupportsIndex | str | None = None, *, setup: SetupT | None = None
    ) -> StateT:
        """Deal, and return the first state.

        ``seed`` decides all chance; ``42`` and ``"42"`` are the same seed. Leave it out at a real
        table: a player could guess a small seed from their view, and with it every secret.
        ``setup`` fixes any part of the deal, and the seed decides the rest.

        >>> from hiddenroles.games import resistance
        >>> game = resistance.Resistance(players=5)
        >>> state = game.start(seed=42, setup=resistance.Setup(leader=3))
        >>> state.to_act
        (3,)

        :raises SetupError: if the seed or the setup does not fit this game.
        """
        if not isinstance(self, Game):
            raise TypeError("start is for a game, not its class: write Resistance().start(seed)")
        parts = self._parts
        if setup is None:
            setup = parts.no_setup
        elif type(setup) is not parts.setup:
            kind = f"{type(setup).__module__}.{type(setup).__name__}".removeprefix("builtins.")
            raise SetupError(f"setup must be a {self.name}.Setup, not {kind}")
        # os.urandom is the source behind `secrets`, which is slow to import.
        text = os.urandom(16).hex() if seed is None else seed_text(seed)
        world = parts.world.new(self, rng_of(text), (text, setup))
        parts.deal(world, setup)
        world.advance()
        world.table.__class__ = world.table.frozen_class
        return cast("StateT", state_of(world, world.to_act, ()))


def plug_in(
    game: type[Game],
    *,
    setup: type[Any],
    table: type[Any],
    world: type[World],
    state: type[State],
    view: type[View],
    move: Any,
    deal: Callable[[Any, Any], None],
    stages: Mapping[Any, Stage],
) -> None:
    """Hand a game's classes and rules to the core."""
    game._parts = Parts(setup, world, state, view, move, deal, setup())
    world.stages = stages
    world.copy = copier(world)  # type: ignore[method-assign, assignment]
    world.draft = copier(world, table=table)  # type: ignore[method-assign, assignment]
    world.thawed = staticmethod(thawer(table))
    world.blank_view = writable(view)
    world.blank = staticmethod(blanker(world))
