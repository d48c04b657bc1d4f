"""The mistakes in a game's classes that show when it is registered, each with its remedy."""

import inspect
from collections.abc import Iterable, Iterator
from enum import StrEnum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from hiddenroles.core import events
from hiddenroles.core.errors import SetupError
from hiddenroles.core.events import BaseEvent, Said
from hiddenroles.core.game import Game
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.parts import Parts
from hiddenroles.core.rules import Rules
from hiddenroles.core.setup import BaseSetup
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.registration.building import derives
from hiddenroles.registration.runtime_checks import check_hashable, demand

_FROZEN = attrs.make_class("Frozen", [], frozen=True).__setattr__
#: What a game's JSON Schema defines besides its own classes.
_IN_SCHEMA = ("Move", "Event", "Seat", "Outcome", "Options")


def check_classes(parts: Parts) -> None:
    """Refuse classes that could not be played, frozen or saved."""
    for enum in parts.role, parts.team, parts.reason:
        demand(derives(enum, StrEnum), f"{enum} must be a StrEnum")
    for classes, base in {
        (parts.state,): State,
        (parts.setup,): BaseSetup,
        parts.moves: BaseMove,
        parts.events: BaseEvent,
    }.items():
        for cls in classes:
            demand(derives(cls, base), f"{cls} must be a subclass of {base.__name__}")
    for common in Said, events.RoleDealt, events.GameEnded:
        demand(
            any(issubclass(cls, common) for cls in parts.events),
            f"the union of events lacks {common.__name__}: add CommonEvent[Role, Team, Reason]",
        )
    found = {parts.role, parts.team, parts.reason, *_checked(parts.table, "@table")}
    demand(
        "phase" in attrs.fields_dict(parts.table) and derives(parts.phase, StrEnum),
        f"{parts.table.__name__} needs a field 'phase', whose type is a StrEnum",
    )
    for cls in parts.events:
        found.update(_checked(cls, "@event"))
        _check_not_hiding(cls, BaseEvent, _annotated(cls))
    for cls in parts.moves:
        found.update(_checked(cls, "@attrs.frozen"))
    # An option with a converter and a description is read by that, whatever its type.
    options = attrs.fields(parts.game)
    typed = [field.name for field in options if not _has_own_reader(field)]
    found.update(_checked(parts.game, "@attrs.frozen", typed))
    found.update(_checked(parts.setup, "@attrs.frozen", list(attrs.fields_dict(parts.setup))[1:]))
    found.update(_checked(parts.view, "@attrs.frozen(kw_only=True)", parts.view_fields))
    names = [*_IN_SCHEMA, *sorted(cls.__name__ for cls in found)]
    for name in names:
        demand(names.count(name) == 1, f"two types would be {name} in JSON: rename your class")
    _check_not_hiding(parts.view, View, _annotated(parts.view) if parts.view is not View else ())
    _check_not_hiding(
        parts.game, Game, set(attrs.fields_dict(parts.game)) - {"players", "revision"}
    )
    for option in options:
        demand(
            option.default is not attrs.NOTHING and (option.validator or option.converter),
            f"the option {option.name} needs a default and a check: declare it with option()",
        )
    _check_rules(parts)


def _has_own_reader(option: Any) -> bool:
    return bool(option.type and option.converter and "schema" in option.metadata)


def _check_not_hiding(cls: type[Any], base: type[Any], names: Iterable[str]) -> None:
    for name in names:
        demand(
            not hasattr(base, name) and name not in inspect.get_annotations(base),
            f"{cls.__name__}.{name} would hide the library's {base.__name__}.{name}: rename it",
        )


def _checked(cls: type[Any], decorator: str, fields: list[str] | None = None) -> Iterator[type]:
    """Check a class of values, and yield it with all the classes that it holds."""
    name = cls.__name__
    declared = attrs.has(cls) and ("__attrs_attrs__" in vars(cls) or not _annotated(cls))
    demand(declared and cls.__setattr__ is _FROZEN, f"{name} must be frozen: add {decorator}")
    try:
        hints = get_type_hints(cls)
    except NameError as error:
        raise SetupError(f"{name}: {error}; define a game's classes at a module's top") from None
    for field in attrs.fields_dict(cls) if fields is None else fields:
        demand(field in hints, f"{name}.{field} needs a type, as in {field}: int = ...")
        demand(field != "type", f"{name}.type would clash with its tag in JSON: rename the field")
        yield from _checked_type(hints[field], f"{name}.{field}")
    yield cls


def _annotated(cls: type[Any]) -> list[str]:
    hints = inspect.get_annotations(cls)
    return [name for name, hint in hints.items() if "ClassVar" not in str(hint)]


def _checked_type(hint: Any, where: str) -> Iterator[type]:
    origin, args = get_origin(hint), get_args(hint)
    alike = origin is tuple and len(set(args) - {...}) == 1
    optional = origin in (Union, UnionType) and len(args) == 2 and NoneType in args
    if alike or optional or origin is Annotated:
        yield from _checked_type(next(arg for arg in args if arg is not NoneType), where)
    elif isinstance(hint, type) and attrs.has(hint):
        yield from _checked(hint, "@attrs.frozen")
    elif derives(hint, StrEnum):
        yield hint
    else:
        demand(
            hint in (bool, int, str) or isinstance(hint, TypeVar),
            f"{where} must be immutable and fit JSON, and {hint} is not: use bool, int, str, a"
            " StrEnum, a frozen attrs class, tuple[X, ...] or X | None",
        )


def _check_rules(parts: Parts) -> None:
    rules, name = parts.rules, parts.rules.__name__
    for method in "cast", "team_of", "deal":
        demand(getattr(rules, method) is not getattr(Rules, method), f"{name} needs {method}()")
    demand(
        rules.known_roles is Rules.known_roles,
        f"{name} overrides known_roles(), which no view would follow: call show_role() or"
        " reveal_role() where a seat learns a role",
    )
    for field in parts.view_fields:
        demand(
            hasattr(rules, f"see_{field}"),
            f"the view's field {field} needs a method see_{field}(self, seat) in {name}",
        )
    changed = [n for n, default in Rules._defaults.items() if rules._defaults[n] is not default]
    # A variant may say that its game and its table are of its own classes.
    declared = [name for name in _annotated(rules) if name not in ("game", "table")]
    _check_not_hiding(rules, Rules, [*declared, *parts.secrets, *changed])
    demand(
        not rules.RELIABLE_ROLES or rules.apparent_role is Rules.apparent_role,
        f"{name} overrides apparent_role(), so it must set RELIABLE_ROLES = False",
    )
    for secret in declared:
        demand(hasattr(rules, secret), f"{name}.{secret} needs a default, such as () or None")
    for secret in parts.secrets:
        check_hashable(rules._defaults[secret], f"{name}.{secret}")
