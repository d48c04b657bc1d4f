"""``reconstruct``: play the real rules along the events, and compare what they give."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import Any, SupportsIndex, TypeVar, cast

from hiddenroles.core.checks import check_random, whole
from hiddenroles.core.errors import DecodeError, IllegalMoveError, SetupError
from hiddenroles.core.game import Game, check_is_game
from hiddenroles.core.model import Said
from hiddenroles.core.rules import steps_of
from hiddenroles.core.state import State
from hiddenroles.data.codec import reading_of
from hiddenroles.reconstruction.given import checked, news_of, same, stepped, ticked
from hiddenroles.reconstruction.rehearsal import Course, Rehearsal

StateT = TypeVar("StateT")


def reconstruct(
    game: Game[StateT],
    events: Iterable[object],
    rng: Random,
    *,
    seat: SupportsIndex | None = None,
    roles: Iterable[str] | Mapping[int, str] | None = None,
) -> StateT:
    """Return a real state, with a record and every seat's past, in which a seat saw these events.

    What they leave open is drawn with ``rng``, at the odds of :func:`sample_state`. Play stops
    after the step that gives the last event, and the game is still running unless they end it.

    >>> import random
    >>> import hiddenroles as hr
    >>> from hiddenroles.games import resistance
    >>> events = [
    ...     resistance.Proposed(leader=2, seats=(2, 3)),
    ...     resistance.Voted(votes=(True,) * 5, approved=True),
    ...     resistance.MissionEnded(mission=1, seats=(2, 3), failures=2, success=False),
    ... ]
    >>> state = hr.reconstruct(resistance.Resistance(players=5), events, random.Random(0))
    >>> state.table.leader, [seat for seat, role in enumerate(state.roles) if role == "spy"]
    (3, [2, 3])

    :param events: in order, with any talk. Their ``step`` is ignored. Those that follow from the
        others may be left out, and so may private ones: see :doc:`/howto/following`.
    :param seat: who saw them, or ``None`` for a spectator.
    :param roles: fixes the deal: a role for every seat, or ``{seat: role}`` for some.
    :raises DecodeError: if no game gives these events, or one was left out that does not follow
        from the others. The message names the first one at fault.
    :raises SetupError: if ``seat`` or ``roles`` does not fit the game, or the game cannot be
        reconstructed. Of the four, The Resistance and Secret Hitler can.

    .. versionadded:: 1.1
    """
    check_is_game(game)
    check_random(rng)
    own = game._parts.part("reconstruction")
    if own is None:
        raise SetupError(
            f"{game.name} cannot be reconstructed from events: it was registered without the"
            " optional part reconstruction="
        )
    viewer = None if seat is None else whole(seat, "seat", 0, game.players - 1)
    fixed = _fixed(game, roles)
    given, misfit = checked(game, events, own.unordered)
    indices = [index for index, event in enumerate(given) if type(event) is not Said]

    seed = rng.getrandbits(128)
    rehearsal = Rehearsal(own(game, rng, viewer, fixed), [given[i] for i in indices], seed)
    if rehearsal.doubt and misfit is None:
        kind, index = rehearsal.doubt
        fault = indices[index]
        problem = f"needs the {kind.__name__} before it, which does not follow from the others"
    elif rehearsal.gave_up:
        fault = indices[rehearsal.reached]
        problem = "comes after too many events that were left out"
    else:
        # The secrets fit as many of the events as any can, so the real play finds the first fault.
        state, fault = _play(rehearsal.best, seed, given, indices)
        who = "a spectator" if viewer is None else f"seat {viewer}"
        problem = f"cannot be what {who} saw next{', with these roles' if fixed else ''}"
    if fault < len(given):
        event = repr(given[fault]).replace("step=0, ", "", 1)
        raise DecodeError(f"events[{fault}] {problem}: {event[:300]}")
    if misfit is not None:
        with reading_of("events"):
            raise misfit
    return cast("StateT", state)


def _fixed(game: Game, roles: Iterable[str] | Mapping[int, str] | None) -> Mapping[int, Any]:
    """Return the roles by seat, as a setup would read them."""
    if roles is None:
        return {}
    setup = game._parts.setup(roles=roles)
    dealt = game.start(0, setup=setup).roles
    return setup.roles if isinstance(setup.roles, Mapping) else dict(enumerate(dealt))


def _play(course: Course, seed: int, given: list[Any], indices: list[int]) -> tuple[State, int]:
    """Play as rehearsed, with real secrets. Return the state, and how many events it gives.

    :param indices: of the given events that are not talk.
    """
    part, events, ends = course.part, [given[i] for i in indices], [*indices, len(given)]
    talk = deque(index for index, event in enumerate(given) if type(event) is Said)
    steps = iter(steps_of(course.state._world._history))
    earlier, done = None, 0
    state: State = part.game.start(seed, setup=part.setup(part._seating.draw(part.rng)))
    while True:
        found = ticked(news_of(earlier, state, part.seat), events, done, same)
        if found and talk and talk[0] < ends[done]:
            break  # It was said before these events, by a seat that could not speak.
        done += len(found)
        with suppress(IllegalMoveError):  # The seat may be free to speak after a step left out.
            while talk and talk[0] < ends[done]:
                state = state.say(given[talk[0]].seat, given[talk[0]].text)
                talk.popleft()
        moves = next(steps, None)
        later = moves and stepped(state, part.redo(state._world, moves))
        if not later:
            break
        earlier, state = state, later
    return state, min(talk[0], ends[done]) if talk else ends[done]
