"""``Game``: the rules with their options."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, ClassVar, Generic, SupportsIndex

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.checks import has_refused_nul
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.fields import option
from hiddenroles.core.notes import notes_text
from hiddenroles.core.parts import Parts
from hiddenroles.core.rng import rng_of, seed_text
from hiddenroles.core.rules import Origin, Rules, world_of
from hiddenroles.core.setup import deal_roles
from hiddenroles.core.state import State, state_of

StateT_co = TypeVar("StateT_co", default=State, covariant=True)
SetupT = TypeVar("SetupT", default=Any)

#: By the roles of earlier deals of one game, a world whose seats have just been briefed. No view
#: may be made of such a world: which objects a seat was handed would tell it every role.
Briefed = dict[tuple[Any, ...], Rules]
_MOST_BRIEFED = 256


class _Unregistered:
    def __get__(self, _: object, cls: type[Game]) -> Parts:
        raise SetupError(f"{cls.__name__} is not registered: call authoring.register with it first")


@attrs.frozen
class Game(Generic[StateT_co, SetupT]):
    """The rules of a game with their options. Construct one, or use :func:`make`."""

    #: The game's name in :data:`GAMES` and in its records.
    name: ClassVar[str]
    #: Its name for people. By default it is made from ``name``.
    title: ClassVar[str]
    #: How many games, each with a fresh deal, make a match. :func:`standings` adds them up.
    match_games: ClassVar[int] = 1
    #: The one team that is not on the hidden side, which :class:`~hiddenroles.talk.Accuse` means.
    #: With ``None`` it is the largest team at the deal, or of equals the first in ``Team``.
    main_team: ClassVar[Any] = None
    if TYPE_CHECKING:
        _parts: ClassVar[Parts]

    #: How many seats there are. They are numbered clockwise from 0.
    players: int
    #: The version of the rules. A change to how a game plays comes as a new revision.
    revision: int = option(1, "The version of the rules.", low=1, high=1, kw_only=True)

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if isinstance(vars(cls).get("name"), str):  # Another game, even if it derives from one.
            cls.title = vars(cls).get("title") or cls.name.replace("_", " ").title()
            cls._parts = _Unregistered()  # type: ignore[assignment]

    def suggested_options(self) -> dict[str, Any]:
        """Return the values with which a lobby for people should fill in this table's options.

        For an option that is ``None`` by default, the value is only a starting point for a player
        who chooses to set it.
        """
        return {}

    def start(
        self,
        seed: SupportsIndex | str | None = None,
        *,
        setup: SetupT | None = None,
        notes: Mapping[str, Any] | None = None,
    ) -> StateT_co:
        """Deal, and return the first state.

        ``seed`` decides all chance; ``42`` and ``"42"`` are the same seed. Leave it out at a real
        table: a player could guess a small seed from their view, and with it every secret.
        ``setup`` fixes any part of the deal, and the seed decides the rest. ``notes`` become
        :attr:`State.notes`.

        >>> from hiddenroles.games import resistance
        >>> game = resistance.Resistance(players=5)
        >>> state = game.start(seed=42, setup=resistance.Setup(leader=3))
        >>> state.to_act
        (3,)

        :raises SetupError: if the seed or the setup does not fit this game, or if
            :meth:`State.with_notes` would refuse the notes.
        """
        if not isinstance(self, Game):
            raise TypeError("start is for a game, not its class: write Resistance().start(seed)")
        parts = self._parts
        if setup is None:
            setup = parts.no_setup
        elif type(setup) is not parts.setup:
            kind = f"{type(setup).__module__}.{type(setup).__name__}".removeprefix("builtins.")
            raise SetupError(f"setup must be a {self.name}.Setup, not {kind}")
        elif parts.read_setup:
            setup = parts.read_setup(self, setup)
        # os.urandom is the source behind `secrets`, which is slow to import.
        text = os.urandom(16).hex() if seed is None else seed_text(seed)
        if has_refused_nul(text):
            raise SetupError("a seed must not have a NUL character")
        world = first_world(self, (text, setup, notes_text(notes)))
        world.table.__class__ = parts.table
        return state_of(world, world.to_act, ())  # type: ignore[return-value]


Game._parts = _Unregistered()  # type: ignore[assignment]


def check_is_game(game: object) -> None:
    """Refuse anything but a game with its options."""
    if not isinstance(game, Game):
        raise TypeError(
            f"game must be a Game, such as hr.make('resistance'), not {short_repr(game)}"
        )


def first_world(game: Game[Any], origin: Origin, briefed: Briefed | None = None) -> Rules:
    """Deal, and return the world of the first step. Its table is still a draft."""
    seed, setup, _ = origin
    world: Rules = game._parts.deal(world_of(game, rng_of(seed)), setup, briefed)
    world._origin = origin
    world._advance()
    return world


def deal_world(world: Rules, setup: Any, briefed: Briefed | None = None) -> Rules:
    """Deal the roles to a blank world, let its rules deal the rest, and return it or a copy."""
    roles, rng = deal_roles(world.cast(), world.game.players, setup.roles, seeded := world._rng)
    if briefed and roles in briefed:
        world = briefed[roles]._copy()
        world._rng = seeded
    else:
        world._give_roles(roles)
        if briefed is not None and len(briefed) < _MOST_BRIEFED:
            world.table = None
            briefed[roles] = world._copy()
    world.deal(setup, rng)
    return world
