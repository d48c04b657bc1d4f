"""Making a game's ``Parts`` from the classes that ``register`` was given."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from enum import StrEnum
from functools import lru_cache, reduce, wraps
from operator import or_
from typing import Any, TypeVar, get_args, get_origin

import attrs

from hiddenroles.core import codegen, events
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.fields import owned
from hiddenroles.core.game import Game, deal_world
from hiddenroles.core.log import EMPTY
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.observing import view_maker
from hiddenroles.core.parts import OWNERS, Parts, Rule
from hiddenroles.core.rules import Rules
from hiddenroles.core.setup import BaseSetup
from hiddenroles.core.state import State
from hiddenroles.core.view import View

_COMMON = events.Said, events.RoleDealt, events.RoleSeen, events.RoleRevealed, events.GameEnded
_RULES_TYPES = "Game, Table, Role, Team, Reason"
_VIEW_TYPES = "State, Game, Table, Role, Team, Reason, Move, Event"


def parts_of(
    game: type[Game],
    rules: type[Rules],
    view: type[View] | None,
    adds: Iterable[Any],
    optional: dict[str, Any],
) -> Parts:
    """Gather a game's classes: from the game that it varies, or from the brackets of its bases."""
    found = (vars(cls).get("_parts") for cls in game.__mro__[1:])
    base = next((parts for parts in found if isinstance(parts, Parts)), None)
    if base and not issubclass(rules, base.rules):
        raise SetupError(f"{rules.__name__} must derive from the rules of {base.game.name}")
    if base and view in (None, base.view):
        view, types = base.view, base.view_types
    elif view is None:
        _, table, role, team, reason = _arguments(rules, "authoring.Rules", _RULES_TYPES)
        common = events.CommonEvent[role, team, reason] | events.SpareSeen[role]  # type: ignore[valid-type]
        view, types = View, (State, game, table, role, team, reason, None, common)
    else:
        types = _arguments(view, "View", _VIEW_TYPES)
    state, _, table, role, team, reason, move, event = types
    adds = tuple(adds)
    moves, told, members = _members(move), _members(event), [*(base.new_members if base else ())]
    if base:  # A variant's own view may name only the classes of the game that it came from.
        moves = list(dict.fromkeys([*_members(base.view_types[-2]), *moves]))
        told = list(dict.fromkeys([*_members(base.view_types[-1]), *told]))
        table = table if issubclass(table, base.table) else base.table
    for added in adds:
        added = get_origin(added) or added
        if isinstance(added, StrEnum):
            if not any(added is member for member in (*type(added), *members)):
                members.append(added)
        elif derives(added, BaseMove):
            moves.append(added)
        elif derives(added, events.BaseEvent):
            told.append(added[role] if getattr(added, "__parameters__", ()) else added)
        elif derives(added, table):
            table = added
        else:
            raise SetupError(
                "adds takes classes of moves and events, a subclass of the table, and members from"
                f" new_member(), not {short_repr(added)}"
            )
    if not moves:
        raise SetupError(f"{game.__name__} has no moves: list their classes in adds=")
    names_setup = any(get_origin(cls) is Game for cls in getattr(game, "__orig_bases__", ()))
    return Parts(
        game=game,
        rules=rules,
        view=view,
        state=state,
        setup=_arguments(game, "Game", "State, Setup")[1] if names_setup else BaseSetup,
        table=table,
        role=role,
        team=team,
        reason=reason,
        moves=tuple(dict.fromkeys(get_origin(cls) or cls for cls in moves)),
        events=tuple(dict.fromkeys(get_origin(cls) or cls for cls in told)),
        view_types=(state, game, table, role, team, reason, reduce(or_, moves), reduce(or_, told)),
        base=base,
        adds=(*(base.adds if base else ()), *adds),
        new_members=tuple(members),
        view_fields=[name for name in attrs.fields_dict(view) if not hasattr(View, name)],
        secrets=[name for name in rules._defaults if name not in Rules._defaults],
        optional=optional,
    )


def install(parts: Parts, *, checked: bool) -> None:
    """Work out all that a step needs, and let the game's classes find it."""
    rules = parts.rules
    parts.attributes = (*vars(Rules)["__slots__"], *parts.secrets)
    parts.no_setup = parts.setup()
    parts.common = {
        common: next((cls for cls in parts.events if issubclass(cls, common)), common)
        for common in _COMMON
    }
    dealt = parts.common[events.RoleDealt]
    parts.marks = parts.base is not None and parts.giver("text").base is not None
    parts.dealt = {role: EMPTY.add((0, dealt(role=role))) for role in parts.members(parts.role)}
    for log in parts.dealt.values() if parts.marks else ():
        owned(log._last[1], parts.game.name)
    parts.blank_world = codegen.blank_maker(rules, rules._defaults | {"_parts": parts})
    parts.draft_table = codegen.draft_maker(parts.table)
    _set_rules(parts, checked=checked)
    parts.game._parts = parts
    rules._copy = codegen.copier(rules, parts.attributes)
    rules._draft = codegen.copier(rules, parts.attributes, parts.table)
    rules._view = view_maker(parts)
    for cls in *parts.moves, *parts.events, parts.role, parts.reason:
        if cls not in (*_COMMON, events.SpareSeen):
            OWNERS.setdefault(cls, parts)


@contextmanager
def checks_on(parts: Parts) -> Iterator[None]:
    """Check every step of a game for a while, even if it was registered without the checks."""
    before = parts.checked
    _set_rules(parts, checked=True)
    try:
        yield
    finally:
        _set_rules(parts, checked=before)


def _set_rules(parts: Parts, *, checked: bool) -> None:
    deal: Rule = deal_world
    stages = _stages(parts.rules)
    if checked:
        from hiddenroles.registration import runtime_checks  # noqa: PLC0415

        deal = runtime_checks.checked_deal
        for phase, (ask, rule) in stages.items():
            stages[phase] = runtime_checks.checked_ask(ask), runtime_checks.checked_rule(rule)
    if parts.marks:
        stages = {phase: (_marking(ask, parts), rule) for phase, (ask, rule) in stages.items()}
    parts.checked, parts.deal, parts.stages = checked, deal, stages


def _marking(ask: Rule, parts: Parts) -> Rule:
    """Return a rule that asks for the same moves, marked as a variant's."""
    marked = lru_cache(4096)(lambda move: owned(copy(move), parts.game.name))

    @wraps(ask)
    def marking(world: Rules) -> dict[int, tuple[Any, ...]]:
        return {seat: tuple(map(marked, moves)) for seat, moves in ask(world).items()}

    return marking


def _arguments(cls: type[Any], base: str, names: str) -> tuple[Any, ...]:
    """Return the types in the brackets of a class's generic base, which must be these."""
    found = next(filter(None, map(get_args, getattr(cls, "__orig_bases__", ()))), ())
    if len(found) != names.count(",") + 1 or any(a is Any or isinstance(a, TypeVar) for a in found):
        raise SetupError(
            f"{cls.__name__} must name its game's classes: derive it from"
            f" hiddenroles.{base}[{names}]"
        )
    return found


def _members(union: Any) -> list[Any]:
    return [] if union is None else [*get_args(union)] or [union]


def derives(cls: object, base: type[Any]) -> bool:
    return isinstance(cls, type) and issubclass(cls, base)


def _stages(rules: type[Rules]) -> dict[Any, tuple[Rule, Rule]]:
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
