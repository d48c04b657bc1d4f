"""``Parts``: all that the library knows of one game."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable
from enum import StrEnum
from typing import Any, get_origin, get_type_hints

import attrs

from hiddenroles.core.codegen import event_adder
from hiddenroles.core.errors import SetupError
from hiddenroles.core.fields import owned
from hiddenroles.core.log import PrivateLog

Rule = Callable[..., Any]


@attrs.define(eq=False, kw_only=True, repr=False)
class Parts:
    """A game's classes, its rules and its optional parts. Registering the game makes it."""

    game: type[Any]
    rules: type[Any]
    view: type[Any]
    state: type[Any]
    setup: type[Any]
    table: type[Any]
    role: type[StrEnum]
    team: type[StrEnum]
    reason: type[StrEnum]
    moves: tuple[type[Any], ...]
    events: tuple[type[Any], ...]
    #: The types that stand in the brackets of its ``View``.
    view_types: tuple[Any, ...]
    #: The game that this one is a variant of.
    base: Parts | None
    #: All that it adds to that game, and the members of enums among that.
    adds: tuple[Any, ...]
    new_members: tuple[StrEnum, ...]
    #: The fields that the game's view adds.
    view_fields: list[str]
    #: The attributes that its rules add.
    secrets: list[str]
    #: By the keywords of ``register``, each part that it was given, or the name to import it by.
    optional: dict[str, Any]

    # The rest is worked out from those, so that no step has to.

    #: Whether the rules are checked as they are played.
    checked: bool = attrs.field(init=False)
    #: Whether it marks its moves, events and outcomes as its own: see ``Owned``.
    marks: bool = attrs.field(init=False)
    #: What deals a blank world: ``deal_world``, or the same with checks.
    deal: Rule = attrs.field(init=False)
    #: By phase, the rule that asks for moves and the one that carries them out.
    stages: dict[Any, tuple[Rule, Rule]] = attrs.field(init=False)
    #: All the attributes of a world.
    attributes: tuple[str, ...] = attrs.field(init=False)
    no_setup: Any = attrs.field(init=False)
    #: For a setup that has fields with no converter, what checks those.
    read_setup: Callable[[Any, Any], Any] | None = None
    #: By role, the private log that a seat starts with.
    dealt: dict[Any, PrivateLog] = attrs.field(init=False)
    #: By each event that all games have, the game's own class for it.
    common: dict[type[Any], Any] = attrs.field(init=False)
    #: By a public and by a private event's class, what adds one to a log.
    announced: dict[Any, Rule] = attrs.Factory(dict)
    told: dict[Any, Rule] = attrs.Factory(dict)
    _phase: type[StrEnum] | None = None
    blank_world: Callable[[], Any] = attrs.field(init=False)
    draft_table: Callable[[Any], Any] = attrs.field(init=False)

    @property
    def phase(self) -> type[StrEnum]:
        """The class of the table's phase."""
        if self._phase is None:  # Not a cached_property, which would slow every other attribute.
            self._phase = get_type_hints(self.table)["phase"]
        return self._phase

    def members(self, enum: type[StrEnum]) -> tuple[Any, ...]:
        """Return the members that an enum has in this game."""
        return (*enum, *(member for member in self.new_members if type(member) is enum))

    def giver(self, name: str) -> Parts:
        """Return the game that gave an optional part: this one, or one that it is a variant of."""
        return self.base.giver(name) if self.base and self.optional[name] is None else self

    def part(self, name: str) -> Any:
        """Return an optional part, importing it if it was given by name, or else ``None``."""
        given = self.giver(name).optional
        if isinstance(given[name], str):
            given[name] = pkgutil.resolve_name(given[name])
        return None if given[name] is False else given[name]

    def adder(self, event: Any, *, private: bool) -> Rule:
        """Compile what adds an event to a log, when ``tell`` or ``announce`` first needs it."""
        cls = get_origin(event) or event
        name = (cls if isinstance(cls, type) else type(cls)).__name__
        if not isinstance(cls, type):
            call = "tell(seat, " if private else "announce("
            raise SetupError(f"give an event's class and then its fields: {call}{name}, field=...)")
        if cls not in self.events:
            raise SetupError(f"add {name} to the union of {self.game.name}'s events, or to adds=")
        if private and not cls.private:
            raise SetupError(f"{name} is public: announce it, or make it a PrivateEvent")
        if cls.private and not private:
            raise SetupError(f"{name} is private: use tell(seat, {name}, ...)")
        add = event_adder(cls)

        def add_marked(*arguments: Any) -> Any:
            log = add(*arguments)
            owned(log._last[1] if private else log._last, self.game.name)
            return log

        (self.told if private else self.announced)[event] = add_marked if self.marks else add
        return add_marked if self.marks else add


#: The game that each class of move, event, role and reason was first registered with.
OWNERS: dict[type[Any], Parts] = {}
