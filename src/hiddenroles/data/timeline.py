"""Every event of a game, public and private, in one order."""

from typing import Any

from hiddenroles.core.game import deal_world
from hiddenroles.core.rng import rng_of
from hiddenroles.core.rules import steps_of, world_of
from hiddenroles.core.state import State
from hiddenroles.data.records import origin_of


def timeline(state: State) -> tuple[tuple[int | None, Any], ...]:
    """Return every event so far, talk included, in the order in which they happened.

    Each comes as ``(seat, event)``, where ``seat`` is who was told, or ``None`` for everyone. It
    holds every secret: keep it from the players until the game is over.

    >>> import hiddenroles as hr
    >>> from hiddenroles.games import resistance
    >>> setup = resistance.Setup(roles={1: "spy", 4: "spy"})
    >>> state = resistance.Resistance(players=5).start(setup=setup).say(2, "Hello")
    >>> [(seat, type(event).__name__) for seat, event in hr.timeline(state)[-4:]]
    [(1, 'RoleSeen'), (4, 'RoleSeen'), (None, 'GameStarted'), (None, 'Said')]

    :raises DecodeError: for a state from :func:`sample_state`, which has no record.
    """
    listeners = _listeners(state)
    public = [(None, event) for event in state._world._public.entries()]
    private = [iter(log.entries()) for log in state._world._private]
    events: list[tuple[int | None, Any]] = []
    done = 0
    for seat in listeners:
        place, event = next(private[seat])
        events += [*public[done:place], (seat, event)]
        done = place
    return (*events, *public[done:])


def _listeners(state: State) -> list[int]:
    """Return the seat that was told each private event, in order.

    A state keeps no order between the logs of two seats, so the game is played again.
    """
    seed, setup, _ = origin_of(state)
    world = world_of(state.game, rng_of(seed))
    rules: Any = type(world)
    listeners = [*range(state.game.players)]  # Each first looks at its own role.

    class RecordingRules(rules):  # type: ignore[misc]
        def tell(self, seat: int, /, *event: Any, **fields: Any) -> None:
            listeners.append(seat)
            super().tell(seat, *event, **fields)

    world.__class__ = RecordingRules
    deal_world(world, setup)
    world._advance()
    for moves in steps_of(state._world._history):
        world._advance(tuple(moves.values()))
    return listeners
