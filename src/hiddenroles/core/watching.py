"""The slips in a game's rules that show only in play, each with an error that says what to do.

What runs in every step makes its message only once it has failed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import wraps
from operator import is_
from typing import TYPE_CHECKING, Any

import attrs

from hiddenroles.core.drafts import writable
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.model import Outcome
from hiddenroles.core.rules import Choices, Rules

if TYPE_CHECKING:
    from hiddenroles.core.game import Game
    from hiddenroles.core.parts import Parts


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
            f"{where} is mutable, and states share their values: use a tuple, not {shown(value)}"
        ) from None


def check_cast(game: Game, cast: object) -> None:
    """Refuse what is not a role for each player."""
    if type(cast) is not tuple or [*map(type, cast)] != [game._parts.role] * game.players:
        raise SetupError(
            f"{game.name}: cast() must return a tuple of {game.players} roles, not {shown(cast)}"
        )


def check_event(parts: Parts, cls: Any, *, private: bool) -> None:
    """Refuse what ``tell``, or if it is not ``private`` ``announce``, cannot make an event of."""
    call = "tell(seat, " if private else "announce("
    kind = cls if isinstance(cls, type) else type(cls)
    name = kind.__name__
    demand(kind is cls, f"give an event's class and then its fields: {call}{name}, field=...)")
    demand(cls in parts.events, f"add {name} to the union of {parts.game.name}'s events")
    demand(private or not cls.private, f"{name} is private: use tell(seat, {name}, ...)")
    demand(cls.private or not private, f"{name} is public: announce it, or make it a PrivateEvent")


def watch_seats(rules: type[Rules]) -> None:
    """Check the seats that the rules name. As an index, -1 would let the wrong viewer know."""

    def watched(method: Callable[..., None], count: int) -> Callable[..., None]:
        @wraps(method)
        def checked(world: Rules, /, *arguments: object, **named: object) -> None:
            for seat in (*arguments, *named.values())[:count]:
                if type(seat) is not int or not 0 <= seat < len(world.roles):
                    raise SetupError(
                        f"{world.game.name}: {method.__name__}() takes one seat at a time, from 0"
                        f" to {len(world.roles) - 1}, not {shown(seat)}"
                    )
            method(world, *arguments, **named)

        return checked

    for name, count in {"tell": 1, "show_role": 2, "reveal_role": 1}.items():
        setattr(rules, name, watched(getattr(rules, name), count))


def watched_rule(rule: Callable[..., None]) -> Callable[..., None]:
    """Return a rule that deals or carries out moves, with the world that it leaves checked."""

    @wraps(rule)
    def checked(world: Rules, *arguments: object) -> None:
        roles = world.roles
        try:
            rule(world, *arguments)
        except AttributeError as error:
            if f"{type(world).__name__!r} object" in str(error):
                error.add_note("Declare each secret on the class, with a default: deck: ... = ()")
            raise
        if type(getattr(world, "table", None)) is not writable(world._parts.table):
            problem = "must call self.lay(table) to put a table there"
        elif world.roles != roles:
            problem = "changes the roles, which are dealt for good: keep what changes in a secret"
        else:
            problem = _odd_ending(world, world.outcome) if world.outcome else ""
        if problem:
            raise SetupError(f"{world.game.name}: {rule.__name__}() {problem}")
        check_world(world)

    return checked


def _odd_ending(world: Rules, outcome: Outcome) -> str:
    """Say what is wrong with an outcome. A plain string for a team would let nobody win."""
    parts, scores, seats = world._parts, outcome.scores, range(world.game.players)
    teams = [*map(world.team_of, seats), *([] if outcome.team is None else [outcome.team])]
    for enum, values in (parts.team, teams), (parts.reason, [outcome.reason]):
        for value in values:
            if type(value) is not enum:
                return (
                    f"ends the game with {shown(value)}, where finish() and team_of() need a member"
                    f" of {enum.__name__}"
                )
    if type(scores) is not tuple or [*map(type, scores)] != [int] * len(seats) or min(scores) < 0:
        return f"must give finish() a tuple of {len(seats)} ints from 0, not {shown(scores)}"
    return ""


def watched_ask(ask: Callable[[Any], Choices]) -> Callable[[Any], Choices]:
    """Return a rule that asks for moves, with its answer checked."""

    @wraps(ask)
    def checked(world: Rules) -> Choices:
        before = world._parts.contents(world)
        choices = ask(world)
        if not all(map(is_, before, world._parts.contents(world))):
            raise SetupError(
                f"{world.game.name}: {ask.__name__}() changes the game, but is also called for"
                " copies and samples: do that in the rule that leads to its phase"
            )
        check_choices(world, choices)
        return dict(choices)

    return checked


def check_choices(world: Rules, choices: Choices) -> None:
    """Refuse what is not ``{seat: legal moves}``."""
    if problem := _odd_choices(world, choices):
        raise SetupError(f"{world.game.name}, in the {world.table.phase} phase, {problem}")


def _odd_choices(world: Rules, choices: Choices) -> str:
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
        if odd := [move for move in moves if type(move) not in world._parts.moves]:
            return f"offers {shown(odd[0])}: offer instances of the classes in its union of moves"
        try:
            if len(set(moves)) < len(moves):
                return "lists a move twice: list each once"
        except TypeError as error:
            return f"offers a move with a mutable field ({error}): use a tuple"
    return ""


def check_world(world: Rules) -> None:
    """Refuse a mutable value in the table, a secret or an event."""
    try:
        hash(world._parts.contents(world))
    except TypeError as error:
        for field in attrs.fields_dict(world._parts.table):
            check_hashable(getattr(world.table, field), f"the table's field {field}")
        for secret in world._parts.secrets:
            check_hashable(getattr(world, secret), f"the secret {secret}")
        raise SetupError(f"an event has a mutable field ({error}): use a tuple") from None
