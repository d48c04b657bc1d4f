"""``reconstruct``: a real game from one seat's events, or what is wrong with them."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice, takewhile
from random import Random
from typing import Any, SupportsIndex, TypeVar, cast

import attrs

from hiddenroles.core.checks import check_random, checked_int
from hiddenroles.core.errors import DecodeError, SetupError
from hiddenroles.core.events import GameEnded, RoleDealt, RoleRevealed, RoleSeen, Said
from hiddenroles.core.game import Game, check_is_game
from hiddenroles.core.log import parted
from hiddenroles.core.state import State
from hiddenroles.data.codec import decoding
from hiddenroles.data.schemas import options_of
from hiddenroles.data.shapes import Decoding, ShapeError, encoded, expected, fields_of, record_of
from hiddenroles.inference.belief import ImpossibleViewError, belief_in
from hiddenroles.inference.briefing import cases_of
from hiddenroles.inference.reconstruction import Reconstruction
from hiddenroles.inference.replay import EventError, Replay

StateT = TypeVar("StateT", bound=State)

#: More events than any game has, with all its talk, so that an endless iterator is refused.
_MOST_EVENTS = 30_000


def reconstruct(
    game: Game[StateT],
    events: Iterable[object],
    rng: Random,
    *,
    seat: SupportsIndex | None = None,
    roles: Iterable[str] | Mapping[int, str] | None = None,
) -> StateT:
    """Return a real state, with a record and every seat's past, in which a seat saw these events.

    What is hidden is drawn with ``rng``, at the odds of :func:`sample_state`. Nothing public is
    ever drawn: where the events stop within a step, the state is still in that step.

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

    :param events: in order, with any talk. Their ``step`` is ignored. Private events and
        bookkeeping may be left out: see :doc:`/howto/following`.
    :param seat: who saw them, or ``None`` for a spectator.
    :param roles: fixes the deal: a role for every seat, or ``{seat: role}`` for some.
    :raises DecodeError: if no game gives these events, or one that tells a choice or a result was
        left out. The message names the first one at fault, and says why.
    :raises SetupError: if ``seat`` or ``roles`` does not fit the game, or the game cannot be
        reconstructed. Of the four, The Resistance and Secret Hitler can.
    """
    check_is_game(game)
    check_random(rng)
    own = game._parts.part("reconstruction")
    if own is None:
        raise SetupError(
            f"{game.name} cannot be reconstructed from events: it was registered without the"
            " optional part reconstruction="
        )
    viewer = None if seat is None else checked_int(seat, "seat", 0, game.players - 1)
    fixed = _fixed(game, roles)
    given, malformed = _checked(game, events, own.unordered)
    try:
        state = _rebuilt(game, given, viewer, fixed, rng)
    except EventError as error:
        if error.index < len(given) or malformed is None:
            raise DecodeError(_explained(error, game, given, viewer, fixed, rng)) from None
    if malformed is not None:
        with decoding("events"):
            raise malformed
    return cast("StateT", state)


def _fixed(game: Game, roles: Iterable[str] | Mapping[int, str] | None) -> Mapping[int, Any]:
    """Return the roles by seat, as a setup would read them."""
    if roles is None:
        return {}
    setup = game._parts.setup(roles=roles)
    dealt = game.start(0, setup=setup).roles
    return setup.roles if isinstance(setup.roles, Mapping) else dict(enumerate(dealt))


def _checked(
    game: Game, events: Iterable[Any], unordered: Mapping[type[Any], str]
) -> tuple[list[Any], ShapeError | None]:
    """Return the events as the rules would write them, up to any that is malformed, and why."""
    context = Decoding(game.players, strict=False)
    found: list[Any] = []
    try:
        for event in islice(events, _MOST_EVENTS):
            kind = type(event)
            if kind not in game._parts.events:
                raise expected(f"an event of {game.name}", event)
            fields = {name: getattr(event, name) for name in fields_of(kind)}
            fields["step"] = 0
            if kind in unordered:
                with suppress(TypeError):  # The shape says what is wrong.
                    fields[unordered[kind]] = sorted(fields[unordered[kind]])
            if kind is Said:  # Its statement is checked when it is said again.
                said = record_of(kind).read(fields | {"statement": None}, context)
                found.append(attrs.evolve(said, statement=event.statement))
            else:
                found.append(record_of(kind).read(fields, context))
    except ShapeError as error:
        return found, error.under(f"[{len(found)}]")
    return found, None


def _rebuilt(
    game: Game, given: list[Any], seat: int | None, fixed: Mapping[int, Any], rng: Random
) -> State:
    """Return the state, or raise an ``EventError`` for the first event at fault."""

    @cache
    def attempt(count: int) -> State | EventError | str:
        """Rebuild the game from the first events, or say why no secrets fit them."""
        try:
            return Replay(
                _reconstruction_of(game, given[:count], seat, fixed, rng), given[:count]
            ).play()
        except EventError as error:
            return error
        except ImpossibleViewError as error:
            return str(error.args[0])

    def fails(count: int) -> bool:
        result = attempt(count)
        return result.index < count if isinstance(result, EventError) else isinstance(result, str)

    result = attempt(len(given))
    if isinstance(result, State):
        return result
    if isinstance(result, EventError) and (not fails(len(given)) or fails(result.index + 1)):
        raise result
    # A belief misreads the events that follow a fault, so find the shortest list that fails.
    index = bisect(range(1, len(given)), False, key=fails)
    if isinstance(result := attempt(index + 1), EventError):
        raise result
    try:  # The event may only seem impossible, since another is missing before it.
        with suppress(ImpossibleViewError):
            Replay(
                _reconstruction_of(game, given[:index], seat, fixed, rng), given[: index + 1]
            ).play()
    except EventError as error:
        if error.gap:
            raise
    raise EventError(index, f"cannot have happened{' with these roles' if fixed else ''}: {result}")


def _reconstruction_of(
    game: Game, given: Sequence[Any], seat: int | None, fixed: Mapping[int, Any], rng: Random
) -> Reconstruction:
    """Return the game's part with a belief that has learnt these events."""
    opening = game.start(0).observe(None)
    public, private = parted(event for event in given if type(event) is not Said)
    known = (None,) * game.players
    view = attrs.evolve(opening, seat=seat, known_roles=known, public=public, private=private)
    belief = belief_in(view)
    for place, role in fixed.items():
        belief.deals._show(place, role)
    for event in view.events:
        if isinstance(event, RoleSeen | RoleRevealed) and belief.rules.RELIABLE_ROLES:
            belief.deals._show(event.seat, event.role)
    if seat is not None:
        opens = {*map(type, opening.events)}
        own = {event.role for event in view.events if isinstance(event, RoleDealt)}
        for event in takewhile(lambda e: e.private or type(e) in opens, view.events):
            # One that the deal does not tell this seat may belong to the first step.
            if cases := [c for c in cases_of(game, seat, event) if own <= {*c[seat]}]:
                belief.deals._either(cases)
    part: Reconstruction = game._parts.part("reconstruction")(game, belief, rng)
    return part


def _explained(
    error: EventError,
    game: Game,
    given: list[Any],
    seat: int | None,
    fixed: Mapping[int, Any],
    rng: Random,
) -> str:
    """Return the message for a fault, with the options under which there would be none."""
    if error.index == len(given):
        return f"the events stop too early: the game {error.problem.removesuffix(' before it')}"
    event = given[error.index]
    fields = ", ".join(f"{k}={encoded(getattr(event, k))!r}" for k in fields_of(type(event))[1:])
    message = f"events[{error.index}], {type(event).__name__}({fields[:200]}), {error.problem}."
    if isinstance(event, Said) or any(isinstance(e, GameEnded) for e in given[: error.index]):
        return message
    allowing: dict[str, str] = {}
    for option, value in _other_options(game):
        if option not in allowing:
            with suppress(EventError, SetupError):
                other = attrs.evolve(game, **{option: value})
                _rebuilt(other, given[: error.index + 1], seat, fixed, rng)
                allowing[option] = f"{option}={value!r}"
    return f"{message} {' or '.join(allowing.values())} would allow it." if allowing else message


def _other_options(game: Game) -> Iterator[tuple[str, Any]]:
    """Yield each option that is a flag, a number or a set, with each value near its own."""
    for name, schema in options_of(game.name)["properties"].items():
        value, kind = encoded(getattr(game, name)), schema.get("type", ())
        if "boolean" in kind:
            yield from ((name, flag) for flag in (True, False) if flag is not value)
        elif kind == "integer" and name not in ("players", "revision"):
            yield from ((name, value + change) for change in (1, -1, 2, -2))
        elif schema.get("uniqueItems"):
            yield from ((name, [*value, member]) for member in schema["items"]["enum"])
