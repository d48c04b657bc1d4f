"""The mistakes in a game's rules that show only in play, each with an error that says what to do.

What runs in every step makes its message only once it has failed.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from operator import is_
from typing import Any

import attrs

from hiddenroles.core.codegen import writable
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.outcome import Outcome
from hiddenroles.core.rules import Choices, Rules
from hiddenroles.core.setup import deal_roles


def demand(holds: object, advice: str) -> None:
    """Raise a ``SetupError`` with this advice unless something holds."""
    if not holds:
        raise SetupError(advice)


def check_hashable(value: object, where: str) -> None:
    """Refuse a value that states could not share."""
    try:
        hash(value)
    except TypeError:
        raise SetupError(
            f"{where} is mutable, and states share their values: use a tuple, not"
            f" {short_repr(value)}"
        ) from None


def checked_deal(world: Rules, setup: Any, _briefed: object = None) -> Rules:
    """Deal a world, and check its cast and all that it then holds."""
    game, cast, parts = world.game, world.cast(), world._parts
    if type(cast) is not tuple or {*map(type, cast)} != {parts.role} or len(cast) < game.players:
        raise SetupError(
            f"{game.name}: cast() must return a tuple of {game.players} roles or more, not"
            f" {short_repr(cast)}"
        )
    if unknown := set(cast) - set(parts.dealt):
        raise SetupError(
            f"{game.name} deals the role {unknown.pop()}: pass it to register() in adds="
        )
    roles, rng = deal_roles(cast, game.players, setup.roles, world._rng)
    world._give_roles(roles)
    checked_rule(type(world).deal)(world, setup, rng)
    return world


def checked_rule(rule: Callable[..., None]) -> Callable[..., None]:
    """Return a rule that deals or carries out moves, with the world that it leaves checked."""

    @wraps(rule)
    def checked(world: Rules, *arguments: object) -> None:
        roles, parts = world.roles, world._parts
        try:
            rule(world, *arguments)
        except AttributeError as error:
            if f"{type(world).__name__!r} object" in str(error):
                error.add_note("Declare each secret on the class, with a default: deck: ... = ()")
            raise
        if type(getattr(world, "table", None)) is not writable(parts.table):
            problem = "must call self.lay(table) to put a table there"
        elif world.roles != roles and world.RELIABLE_ROLES:
            problem = "changes the roles: call swap_roles(), or keep what changes in a secret"
        elif not any(world.table.phase is phase for phase in parts.members(parts.phase)):
            problem = f"sets the phase {world.table.phase!r}: use a member that the game has"
        else:
            problem = _ending_problem(world, world.outcome) if world.outcome else ""
        if problem:
            raise SetupError(f"{world.game.name}: {rule.__name__}() {problem}")
        check_world(world)

    return checked


def _ending_problem(world: Rules, outcome: Outcome) -> str:
    """Say what is wrong with an outcome. A plain string for a team would let nobody win."""
    parts, scores, seats = world._parts, outcome.scores, range(world.game.players)
    teams = [*map(world.team_of, seats), *([] if outcome.team is None else [outcome.team])]
    for enum, values in (parts.team, teams), (parts.reason, [outcome.reason]):
        for value in values:
            if type(value) is not enum or value not in parts.members(enum):
                return (
                    f"ends the game with {short_repr(value)}, where finish() and team_of() need a"
                    f" member of {enum.__name__}, which a variant must list in adds="
                )
    if type(scores) is not tuple or [*map(type, scores)] != [int] * len(seats) or min(scores) < 0:
        return f"must give finish() a tuple of {len(seats)} ints from 0, not {short_repr(scores)}"
    return ""


def checked_ask(ask: Callable[[Any], Choices]) -> Callable[[Any], Choices]:
    """Return a rule that asks for moves, with its answer checked."""

    @wraps(ask)
    def checked(world: Rules) -> Choices:
        before = _contents(world)
        choices = ask(world)
        if not all(map(is_, before, _contents(world))):
            raise SetupError(
                f"{world.game.name}: {ask.__name__}() changes the game, but is also called for"
                " copies and samples: do that in the rule that leads to its phase"
            )
        if problem := _choices_problem(world, choices):
            raise SetupError(f"{world.game.name}, in the {world.table.phase} phase, {problem}")
        return dict(choices)

    return checked


def _choices_problem(world: Rules, choices: Choices) -> str:
    """Say what keeps an answer from being ``{seat: legal moves}``, if anything does."""
    if not (isinstance(choices, Mapping) and choices):
        return "asks nobody: return {seat: moves}, or move on to another phase before"
    asked, seats = list(choices), range(world.game.players)
    if {*map(type, asked)} != {int} or asked != [seat for seat in seats if seat in choices]:
        return f"asks {asked}: list seats from 0 to {seats[-1]} in ascending order"
    for seat, moves in choices.items():
        if type(moves) is not tuple or not moves:
            return (
                f"must give the moves of seat {seat} as a tuple"
                if moves
                else f"gives seat {seat} no legal move: leave it out, or let it pass"
            )
        if foreign := [move for move in moves if type(move) not in world._parts.moves]:
            return (
                f"offers {short_repr(foreign[0])}: offer instances of the classes in its union"
                " of moves"
            )
        try:
            if len(set(moves)) < len(moves):
                return "lists a move twice: list each once"
        except TypeError as error:
            return f"offers a move with a mutable field ({error}): use a tuple"
    return ""


def _contents(world: Rules) -> tuple[Any, ...]:
    """Read every field that a rule can change."""
    parts = world._parts
    secrets = [getattr(world, name) for name in parts.secrets]
    table = [getattr(world.table, field.name) for field in parts.table.__attrs_attrs__]
    return world._public, world._private, world.roles, world.outcome, *secrets, *table


def check_world(world: Rules) -> None:
    """Refuse a mutable value in the table, a secret or an event."""
    try:
        hash(_contents(world))
    except TypeError as error:
        for field in attrs.fields_dict(world._parts.table):
            check_hashable(getattr(world.table, field), f"the table's field {field}")
        for secret in world._parts.secrets:
            check_hashable(getattr(world, secret), f"the secret {secret}")
        raise SetupError(f"an event has a mutable field ({error}): use a tuple") from None
