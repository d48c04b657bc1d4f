"""All that the library knows of one game: its classes, its rules, and its optional parts."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from enum import StrEnum
from importlib import import_module
from operator import attrgetter
from typing import TYPE_CHECKING, Any, get_args, get_origin, get_type_hints

import attrs

from hiddenroles.core import events, slips, watching
from hiddenroles.core.drafts import blanker, copier, event_adder, filler, thawer, writable
from hiddenroles.core.log import EMPTY
from hiddenroles.core.rules import Rules
from hiddenroles.core.view import View

if TYPE_CHECKING:
    from hiddenroles.core.game import Game
    from hiddenroles.core.state import State

#: The game that each class of move, event, role and reason belongs to.
OWNERS: dict[type[Any], Parts] = {}


class Parts:
    """Made once for each game, when it is registered."""

    state: type[State]
    table: type[Any]
    role: type[StrEnum]
    team: type[StrEnum]
    reason: type[StrEnum]
    #: For a game whose setup does not check its own fields, what does.
    read_setup: Callable[[Any, Any], Any] | None = None

    def __init__(
        self, game: type[Game], rules: type[Rules], view: type[View], optional: Mapping[str, Any]
    ) -> None:
        self.game, self.rules, self.view = game, rules, view
        self._optional = dict(optional)
        _, self.setup = slips.arguments(game, "Game[State, Setup]")
        self.state, _, self.table, self.role, self.team, self.reason, move, event = slips.arguments(
            view, "View[State, Game, Table, Role, Team, Reason, Move, Event]"
        )
        self.moves: tuple[type[Any], ...] = _members(move)
        self.events: tuple[type[Any], ...] = _members(event)
        #: The fields that the game's view adds.
        self.seen = [name for name in attrs.fields_dict(view) if not hasattr(View, name)]
        #: The attributes that its rules add.
        self.secrets = [name for name in rules._defaults if name not in Rules._defaults]
        self.attributes = (*vars(Rules)["__slots__"], *self.secrets)
        #: Whether it is one of the library's own, which need no watching as they are played.
        self.shipped = game.__module__.startswith("hiddenroles.games.")
        self.deal: Callable[..., None] = rules.deal
        self.stages = _stages(rules)
        if not self.shipped:
            slips.check_classes(self)
            self.deal = watching.watched_rule(self.deal)
            for phase, (ask, rule) in self.stages.items():
                self.stages[phase] = watching.watched_ask(ask), watching.watched_rule(rule)
        fields = [f"table.{name}" for name in attrs.fields_dict(self.table)]
        #: What gets from a world all that its rules can change.
        self.contents = attrgetter("_public", "_private", "outcome", *self.secrets, *fields)
        self.no_setup = self.setup()
        self.announced: dict[Any, Callable[..., Any]] = {}
        self.told: dict[Any, Callable[..., Any]] = {}
        self.role_seen = self.own(events.RoleSeen)
        self.role_revealed = self.own(events.RoleRevealed)
        self.game_ended = self.own(events.GameEnded)
        dealt = self.own(events.RoleDealt)
        #: By role, the private log that a seat starts with.
        self.dealt = {role: EMPTY.add((0, dealt(role=role))) for role in self.role}
        self.blank = blanker(rules, rules._defaults | {"_parts": self})
        self.thaw = thawer(self.table)
        self.blank_view = writable(view)

    def install(self) -> None:
        """Let the game's classes find this."""
        rules = self.rules
        self.game._parts = self
        rules._copy = copier(rules, self.attributes)
        rules._draft = copier(rules, self.attributes, self.table)
        rules._fill = filler(self.seen)
        if not self.shipped:
            watching.watch_seats(rules)
        for cls in (*self.moves, *self.events, self.role, self.reason):
            if not cls.__module__.startswith("hiddenroles.core."):
                OWNERS.setdefault(cls, self)

    @property
    def phase(self) -> type[StrEnum]:
        """The class of the table's phase."""
        phase: type[StrEnum] = get_type_hints(self.table)["phase"]
        return phase

    def own(self, common: type[Any]) -> Any:
        """Return the game's class for one of the events that all games have."""
        return next((cls for cls in self.events if issubclass(cls, common)), common)

    def adder(self, event: Any, *, private: bool) -> Callable[..., Any]:
        """Compile what adds an event to a log. Waiting for its first use spares the import."""
        cls = get_origin(event) or event
        watching.check_event(self, cls, private=private)
        (self.told if private else self.announced)[event] = add = event_adder(cls)
        return add

    def part(self, name: str) -> Any:
        """Return an optional part, importing it if it was given by name, or else ``None``."""
        part = self._optional[name]
        if isinstance(part, str):
            module, _, attribute = part.partition(":")
            self._optional[name] = part = getattr(import_module(module), attribute)
        return part


def _members(union: Any) -> tuple[type[Any], ...]:
    return tuple(get_origin(member) or member for member in get_args(union) or [union])


def _stages(rules: type[Rules]) -> dict[Any, tuple[Any, Any]]:
    """Return, by phase, the rule that asks for moves and the one that carries them out."""
    stages = {}
    for cls in reversed(rules.__mro__):
        for name, rule in vars(cls).items():
            for phase, ask in getattr(rule, "stages", ()):
                # By name, so that a variant of a game can override either method.
                if getattr(cls, method := ask.__name__, None) is ask:
                    ask = getattr(rules, method)
                stages[phase] = ask, getattr(rules, name)
    return stages
