"""``reconstruct``: play the real rules along the events, and compare what they give."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any, SupportsIndex, TypeVar, cast

from hiddenroles.core.checks import check_random, whole
from hiddenroles.core.errors import DecodeError, IllegalMoveError, SetupError, shown
from hiddenroles.core.game import Game
from hiddenroles.core.model import Said
from hiddenroles.core.state import State, state_of
from hiddenroles.data.codec import reading_of
from hiddenroles.reconstruction.briefing import Briefing
from hiddenroles.reconstruction.given import Cursor, alike, checked, same
from hiddenroles.reconstruction.part import Reconstruction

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
        others may be left out, and so may private ones.
    :param seat: who saw them, or ``None`` for a spectator.
    :param roles: fixes the deal: a role for every seat, or ``{seat: role}`` for some.
    :raises DecodeError: if no game gives these events. The message names the first one at fault.
    :raises SetupError: if ``seat`` or ``roles`` does not fit the game, or the game cannot be
        reconstructed. Of the four, The Resistance and Secret Hitler can.

    .. versionadded:: 1.1
    """
    if not isinstance(game, Game):
        raise TypeError(f"game must be a Game, such as hr.make('resistance'), not {shown(game)}")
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
    part: Reconstruction = own(game, Cursor(given).ahead, rng, viewer, fixed)

    seed = rng.getrandbits(128)
    start: Any = game.start(seed, setup=part.setup(None))
    steps = _rehearse(part, start, Cursor(given))
    # The secrets fit as many of the events as any can, so the real play finds the first fault.
    start = game.start(seed, setup=part.setup(part._seating.draw(rng)))
    state = _play(part, start, cursor := Cursor(given), steps)
    if cursor.next is not None:
        event = repr(cursor.next).replace("step=0, ", "", 1)
        who = "a spectator" if viewer is None else f"seat {viewer}"
        raise DecodeError(
            f"events[{cursor.index}] cannot be what {who} saw next"
            f"{', with these roles' if fixed else ''}: {event[:300]}"
        )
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


def _rehearse(part: Reconstruction, state: State, cursor: Cursor) -> int:
    """Let the part gather evidence, and return for how many steps it could follow the events."""
    if part.seat is not None:
        briefing = Briefing(part.game)
        while cursor.next is not None and cursor.next.private:
            if not part._seating.allow(*briefing.cases(part.seat, cursor.take())):
                return 0
    news = _news(None, state, None)
    while True:
        for event in news:
            given = alike(event, cursor.next)
            if not part.note(cursor.take() if given else event, state._world, given=given):
                return state.step
        while type(cursor.next) is Said:
            cursor.take()
        if cursor.next is None or state.outcome is not None:
            return state.step
        world = state._world._copy()
        part.arrange(world, cursor.ahead)
        world._advance()  # The legal moves may have changed with the secrets.
        later = _stepped(part, state_of(world, world.to_act, ()), cursor)
        if later is None:
            return state.step
        news, state = _news(state, later, part.seat), later


def _play(part: Reconstruction, state: State, cursor: Cursor, steps: int) -> State:
    """Play up to that many steps, and leave the cursor at the first event that they do not give."""
    news = _news(None, state, part.seat)
    while True:
        for event in news:
            if same(event, cursor.next):
                cursor.take()
        while type(said := cursor.next) is Said:
            try:
                state = state.say(said.seat, said.text)
            except IllegalMoveError:
                return state
            cursor.take()
        if cursor.next is None or state.outcome is not None or state.step == steps:
            return state
        later = _stepped(part, state, cursor)
        if later is None:
            return state
        news, state = _news(state, later, part.seat), later


def _stepped(part: Reconstruction, state: State, cursor: Cursor) -> State | None:
    """Return the state after the step that the events ask for, if they ask for a legal one."""
    try:
        moves = part.moves(state._world, cursor.ahead)
        if moves is None:
            return None
        for seat in state.to_act:
            state = state.apply(seat, moves[seat])
    except IllegalMoveError:
        return None
    return state


def _news(earlier: State | None, later: State, seat: int | None) -> list[Any]:
    """Return the events that a seat saw between two states, or from the deal on."""
    known = earlier._world._public.size if earlier else 0
    events = later._world._public.entries(known)
    if seat is not None:
        told = earlier._world._private[seat].size if earlier else 0
        for place, event in reversed(later._world._private[seat].entries(told)):
            events.insert(place - known, event)
    return events
