"""What a view shows: for each of its fields, the code that reads it from a ``world``.

``State.observe`` is compiled from this. So are the features in training, which make no view.
"""

from bisect import bisect
from collections.abc import Callable
from typing import Any

from hiddenroles.core.codegen import compiled, writable
from hiddenroles.core.log import EMPTY
from hiddenroles.core.parts import Parts
from hiddenroles.core.rules import Rules


def shown(parts: Parts) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """Return what is shown to a spectator, to a seat that waits, and to one that is to act."""
    spectator = {
        "game": "world.game",
        "seat": "seat",
        "table": "world.table",
        "to_act": "to_act",
        "step": "world.step",
        "outcome": "world.outcome",
        "known_roles": "world._known[-1] if world.outcome is None else world.roles",
        "may_speak": "False",
        "legal_moves": "()",
        "_public": "world._public",
        "_private": "EMPTY",
        "_observed": "True",
        **dict.fromkeys(["role", "team", "pending", "default_move", "_events"], "None"),
        **{name: f"world.see_{name}(seat)" for name in parts.view_fields},
    }
    role, team = "world.roles[seat]", "world.team_of(seat)"
    if not parts.rules.RELIABLE_ROLES:  # A seat may not know its true role.
        role = "world.known_roles(seat)[seat]"
        team = f"world._team_as(seat, {role})"
    may_speak = "world.outcome is None"
    if parts.rules.may_speak is not Rules.may_speak:
        may_speak += " and world.may_speak(seat)"
    seated = spectator | {
        "role": role,
        "team": team,
        "known_roles": "world._known[seat] if world.outcome is None else world.roles",
        "may_speak": may_speak,
        "_private": "world._private[seat]",
    }
    moved = "state._pending[world.to_act.index(seat) - bisect(to_act, seat)]"
    waiting = {"pending": f"{moved} if seat in world._choices else None"}
    acting = {"legal_moves": "world._choices[seat]", "default_move": "world.default_move(seat)"}
    return spectator, seated | waiting, seated | acting


def view_maker(parts: Parts) -> Callable[..., Any]:
    """Return a function that makes a view, given a world, a state of it and a seat."""
    body = ["new, to_act = writable(), state._to_act"]
    cases = "if seat is None:", "elif seat not in to_act:", "else:"
    for case, fields in zip(cases, shown(parts), strict=True):
        body += [case, *(f"    new.{name} = {code}" for name, code in fields.items())]
    names = {"cls": parts.view, "writable": writable(parts.view), "EMPTY": EMPTY, "bisect": bisect}
    return compiled("world, state, seat", [*body, "new.__class__ = cls"], names)
