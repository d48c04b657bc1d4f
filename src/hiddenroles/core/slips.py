"""The slips that the author of a game can make, each with an error that says what to do."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import wraps
from types import NoneType, UnionType
from typing import (
    TYPE_CHECKING,
    Annotated,
    Any,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from hiddenroles.core import events
from hiddenroles.core.deal import BaseSetup
from hiddenroles.core.drafts import writable
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.model import BaseEvent, BaseMove, Said
from hiddenroles.core.rules import Choices, Rules
from hiddenroles.core.state import State

if TYPE_CHECKING:
    from hiddenroles.core.game import Game
    from hiddenroles.core.parts import Parts

_FROZEN = attrs.make_class("Frozen", [], frozen=True).__setattr__


def _demand(holds: object, advice: str) -> None:
    if not holds:
        raise SetupError(advice)


# When a game is registered


def arguments(cls: type[Any], base: str) -> tuple[Any, ...]:
    """Return the types in the brackets of a class's generic base, whose form is given."""
    found = next(filter(None, map(get_args, getattr(cls, "__orig_bases__", ()))), ())
    _demand(
        len(found) == base.count(",") + 1
        and not any(arg is Any or isinstance(arg, TypeVar) for arg in found),
        f"{cls.__name__} must name its game's classes: derive it from hiddenroles.{base}",
    )
    return found


def check_classes(parts: Parts) -> None:
    """Refuse classes that could not be played, frozen or saved."""
    for enum in parts.role, parts.team, parts.reason:
        _demand(_derives(enum, StrEnum), f"{enum} must be a StrEnum")
    for classes, base in {
        (parts.state,): State,
        (parts.setup,): BaseSetup,
        parts.moves: BaseMove,
        parts.events: BaseEvent,
    }.items():
        for cls in classes:
            _demand(_derives(cls, base), f"{cls} must be a subclass of {base.__name__}")
    for common in Said, events.RoleDealt, events.GameEnded:
        _demand(
            any(issubclass(cls, common) for cls in parts.events),
            f"the union of events lacks {common.__name__}: add CommonEvent[Role, Team, Reason]",
        )
    for classes in parts.moves, parts.events:
        names = [cls.__name__ for cls in classes]
        _demand(len(set(names)) == len(names), f"give each of these a name of its own: {names}")
    _check_value(parts.table, "@table")
    _demand(
        "phase" in attrs.fields_dict(parts.table) and _derives(parts.phase, StrEnum),
        f"{parts.table.__name__} needs a field 'phase', whose type is a StrEnum",
    )
    for cls in parts.events:
        _check_value(cls, "@event")
    for cls in *parts.moves, parts.game:
        _check_value(cls, "@attrs.frozen")
    _check_value(parts.setup, "@attrs.frozen", list(attrs.fields_dict(parts.setup))[1:])
    _check_value(parts.view, "@attrs.frozen(kw_only=True)", parts.seen)
    for option in attrs.fields(parts.game):
        _demand(
            option.default is not attrs.NOTHING and (option.validator or option.converter),
            f"the option {option.name} needs a default and a check: declare it with option()",
        )
    _check_rules(parts)


def _derives(cls: object, base: type[Any]) -> bool:
    return isinstance(cls, type) and issubclass(cls, base)


def _check_value(cls: type[Any], decorator: str, fields: list[str] | None = None) -> None:
    name = cls.__name__
    declared = attrs.has(cls) and ("__attrs_attrs__" in vars(cls) or not _annotated(cls))
    _demand(declared and cls.__setattr__ is _FROZEN, f"{name} must be frozen: add {decorator}")
    try:
        hints = get_type_hints(cls)
    except NameError as error:
        raise SetupError(f"{name}: {error}; define a game's classes at a module's top") from None
    for field in attrs.fields_dict(cls) if fields is None else fields:
        _check_type(hints.get(field), f"{name}.{field}")
        _demand(field != "type", f"{name}.type would clash with its tag in JSON: rename the field")


def _annotated(cls: type[Any]) -> list[str]:
    hints = inspect.get_annotations(cls)
    return [name for name, hint in hints.items() if "ClassVar" not in str(hint)]


def _check_type(hint: Any, where: str) -> None:
    origin, args = get_origin(hint), get_args(hint)
    alike = origin is tuple and len(set(args) - {...}) == 1
    optional = origin in (Union, UnionType) and len(args) == 2 and NoneType in args
    if alike or optional or origin is Annotated:
        _check_type(next(arg for arg in args if arg is not NoneType), where)
    elif isinstance(hint, type) and attrs.has(hint):
        _check_value(hint, "@attrs.frozen")
    else:
        _demand(
            hint in (bool, int, str) or isinstance(hint, TypeVar) or _derives(hint, StrEnum),
            f"{where} must be immutable and fit JSON, and {hint} is not: use bool, int, str, a"
            " StrEnum, a frozen attrs class, tuple[X, ...] or X | None",
        )


def _check_rules(parts: Parts) -> None:
    rules, name = parts.rules, parts.rules.__name__
    _demand("_copy" not in vars(rules), f"{name} has a game already: subclass it for another")
    for method in "cast", "team_of", "deal":
        _demand(getattr(rules, method) is not getattr(Rules, method), f"{name} needs {method}()")
    for field in parts.seen:
        _demand(
            hasattr(rules, f"see_{field}"),
            f"the view's field {field} needs a method see_{field}(self, seat) in {name}",
        )
    for secret in _annotated(rules):
        _demand(hasattr(rules, secret), f"{name}.{secret} needs a default, such as () or None")
    for secret in parts.secrets:
        _check_hashable(rules._defaults[secret], f"{name}.{secret}")


def _check_hashable(value: object, where: str) -> None:
    try:
        hash(value)
    except TypeError:
        raise SetupError(
            f"{where} is mutable, and states share their values: use a tuple, not {shown(value)}"
        ) from None


# While it is played


def check_cast(game: Game, cast: object) -> None:
    """Refuse what is not a role for each player."""
    _demand(
        type(cast) is tuple and [*map(type, cast)] == [game._parts.role] * game.players,
        f"{game.name}: cast() must return a tuple of {game.players} roles, not {shown(cast)}",
    )


def check_event(parts: Parts, cls: Any, *, private: bool) -> None:
    """Refuse what ``tell``, or if it is not ``private`` ``announce``, cannot make an event of."""
    call = "tell(seat, " if private else "announce("
    kind = cls if isinstance(cls, type) else type(cls)
    name = kind.__name__
    _demand(kind is cls, f"give an event's class and then its fields: {call}{name}, field=...)")
    _demand(cls in parts.events, f"add {name} to the union of {parts.game.name}'s events")
    _demand(private or not cls.private, f"{name} is private: use tell(seat, {name}, ...)")
    _demand(cls.private or not private, f"{name} is public: announce it, or make it a PrivateEvent")


def watched_rule(rule: Callable[..., None]) -> Callable[..., None]:
    """Return a rule that deals or carries out moves, with the table that it leaves checked."""

    @wraps(rule)
    def checked(world: Rules, *arguments: object) -> None:
        try:
            rule(world, *arguments)
        except AttributeError as error:
            if f"{type(world).__name__!r} object" in str(error):
                error.add_note("Declare each secret on the class, with a default: deck: ... = ()")
            raise
        _demand(
            type(getattr(world, "table", None)) is writable(world._parts.table),
            f"{world.game.name}: {rule.__name__}() must call self.lay(table) to put a table there",
        )
        check_world(world)

    return checked


def watched(ask: Callable[[Any], Choices]) -> Callable[[Any], Choices]:
    """Return a rule that asks for moves, with its answer checked."""

    @wraps(ask)
    def checked(world: Rules) -> Choices:
        choices = ask(world)
        check_choices(world, choices)
        return dict(choices)

    return checked


def check_choices(world: Rules, choices: Choices) -> None:
    """Refuse what is not ``{seat: legal moves}``."""
    where = f"{world.game.name}, in the {world.table.phase} phase,"
    _demand(
        isinstance(choices, Mapping) and choices,
        f"{where} asks nobody: return {{seat: moves}}, or move on to another phase before",
    )
    seats = range(world.game.players)
    _demand(
        all(type(seat) is int for seat in choices)
        and list(choices) == [seat for seat in seats if seat in choices],
        f"{where} asks {list(choices)}: list seats from 0 to {seats[-1]} in ascending order",
    )
    for seat, moves in choices.items():
        _demand(type(moves) is tuple, f"{where} must give the moves of seat {seat} as a tuple")
        _demand(moves, f"{where} gives seat {seat} no legal move: leave it out, or let it pass")
        for kind in set(map(type, moves)):
            _demand(
                kind in world._parts.moves,
                f"{where} offers a {kind.__name__}: offer instances of the union of its moves",
            )
        _check_hashable(moves, f"{where} a move")
        _demand(len(set(moves)) == len(moves), f"{where} lists a move twice: list each once")


def check_world(world: Rules) -> None:
    """Refuse a mutable value in the table, a secret or an event."""
    for field in attrs.fields_dict(world._parts.table):
        _check_hashable(getattr(world.table, field), f"the table's field {field}")
    for secret in world._parts.secrets:
        _check_hashable(getattr(world, secret), f"the secret {secret}")
    try:
        hash((world._public, world._private))
    except TypeError as error:
        raise SetupError(f"an event has a mutable field ({error}): use a tuple") from None
