"""Making a game's ``Parts`` from the classes that ``register`` was given."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, get_args, get_origin

import attrs

from hiddenroles.core import codegen, events
from hiddenroles.core.errors import SetupError
from hiddenroles.core.game import Game, deal_world
from hiddenroles.core.log import EMPTY
from hiddenroles.core.parts import OWNERS, Parts, Rule
from hiddenroles.core.rules import Rules
from hiddenroles.core.view import View

_COMMON = events.Said, events.RoleDealt, events.RoleSeen, events.RoleRevealed, events.GameEnded


def parts_of(
    game: type[Game], rules: type[Rules], view: type[View], optional: dict[str, Any]
) -> Parts:
    """Read a game's other classes from the brackets of the bases of its game and its view."""
    _, setup = _arguments(game, "Game[State, Setup]")
    state, _, table, role, team, reason, move, event = _arguments(
        view, "View[State, Game, Table, Role, Team, Reason, Move, Event]"
    )
    return Parts(
        game=game,
        rules=rules,
        view=view,
        state=state,
        setup=setup,
        table=table,
        role=role,
        team=team,
        reason=reason,
        moves=_members(move),
        events=_members(event),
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
    parts.dealt = {role: EMPTY.add((0, dealt(role=role))) for role in parts.role}
    parts.blank_world = codegen.blank_maker(rules, rules._defaults | {"_parts": parts})
    parts.blank_view = codegen.writable(parts.view)
    parts.draft_table = codegen.draft_maker(parts.table)
    _wire(parts, checked=checked)
    parts.game._parts = parts
    rules._copy = codegen.copier(rules, parts.attributes)
    rules._draft = codegen.copier(rules, parts.attributes, parts.table)
    rules._fill = codegen.view_filler(parts.view_fields)
    for cls in *parts.moves, *parts.events, parts.role, parts.reason:
        if cls not in _COMMON:
            OWNERS.setdefault(cls, parts)


@contextmanager
def checks_on(parts: Parts) -> Iterator[None]:
    """Check every step of a game for a while, even if it was registered without the checks."""
    before = parts.checked
    _wire(parts, checked=True)
    try:
        yield
    finally:
        _wire(parts, checked=before)


def _wire(parts: Parts, *, checked: bool) -> None:
    deal: Rule = deal_world
    stages = _stages(parts.rules)
    if checked:
        from hiddenroles.registration import runtime_checks  # noqa: PLC0415

        deal = runtime_checks.checked_deal
        for phase, (ask, rule) in stages.items():
            stages[phase] = runtime_checks.checked_ask(ask), runtime_checks.checked_rule(rule)
    parts.checked, parts.deal, parts.stages = checked, deal, stages


def _arguments(cls: type[Any], base: str) -> tuple[Any, ...]:
    """Return the types in the brackets of a class's generic base, whose form is given."""
    found = next(filter(None, map(get_args, getattr(cls, "__orig_bases__", ()))), ())
    if len(found) != base.count(",") + 1 or any(a is Any or isinstance(a, TypeVar) for a in found):
        raise SetupError(
            f"{cls.__name__} must name its game's classes: derive it from hiddenroles.{base}"
        )
    return found


def _members(union: Any) -> tuple[type[Any], ...]:
    return tuple(get_origin(member) or member for member in get_args(union) or [union])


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
