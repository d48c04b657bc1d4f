"""What the private events of the deal prove, as learnt from the game's own ``brief``."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any

from hiddenroles.core.game import Game
from hiddenroles.core.rules import NO_CHANCE, world_of
from hiddenroles.data.shapes import record_of


def cases_of(game: Game, viewer: int, event: Any) -> list[Mapping[int, Collection[Any]]]:
    """Return a case, ``{seat: its roles}``, for each role that the deal could tell this event."""
    says, seats = _split(event)
    return [
        {**dict.fromkeys(seats, roles), viewer: {role}}
        for role, roles in _briefings(game).get(says, {}).items()
    ]


@lru_cache(16)
def _briefings(game: Game) -> dict[object, dict[Any, set[Any]]]:
    """Return ``{event without its seats: {role that is told it: roles of those seats}}``."""
    world = world_of(game, NO_CHANCE)
    world._give_roles(cast := world.cast())
    about: dict[object, dict[Any, set[Any]]] = {}
    for role, log in dict(zip(world.roles, world._private, strict=True)).items():
        for _, event in log.entries():
            says, seats = _split(event)
            about.setdefault(says, {}).setdefault(role, set()).update(cast[seat] for seat in seats)
    return about


def _split(event: Any) -> tuple[object, list[int]]:
    """Return an event with each of its fields of seats reduced to their count, and those seats."""
    says: list[object] = [type(event)]
    seats: list[int] = []
    for name, shape in record_of(type(event)).fields.items():
        named = shape.seats(value := getattr(event, name))
        says.append(len(named) or value)
        seats += named
    return tuple(says), seats
