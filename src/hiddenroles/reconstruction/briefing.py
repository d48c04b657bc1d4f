"""What the private events of the deal prove, as learnt from the game's own ``brief``."""

from __future__ import annotations

from typing import Any

from hiddenroles.core.game import Game
from hiddenroles.core.rules import NO_CHANCE, world_of
from hiddenroles.data.shapes import record_of


class Briefing:
    """What each role is told at the deal, and about which roles."""

    def __init__(self, game: Game) -> None:
        world = world_of(game, NO_CHANCE)
        world._seat(cast := world.cast())
        #: By what an event says, and by the role that is told, the roles that it may be about.
        self._about: dict[object, dict[Any, set[Any]]] = {}
        for role, log in dict(zip(cast, world._private, strict=True)).items():
            for _, event in log.entries():
                says, seats = _split(event)
                roles = self._about.setdefault(says, {}).setdefault(role, set())
                roles.update(cast[seat] for seat in seats)

    def cases(self, viewer: int, event: Any) -> list[dict[int, set[Any]]]:
        """Return ``{seat: its roles}`` for each role with which the viewer could be told this."""
        says, seats = _split(event)
        return [
            {**dict.fromkeys(seats, roles), viewer: {role}}
            for role, roles in self._about.get(says, {}).items()
        ]


def _split(event: Any) -> tuple[object, list[int]]:
    """Return what an event says, and of which seats."""
    says: list[object] = [type(event)]
    seats: list[int] = []
    for name, shape in record_of(type(event)).fields.items():
        named = shape.seats(value := getattr(event, name))
        says.append(len(named) or value)
        seats += named
    return tuple(says), seats
