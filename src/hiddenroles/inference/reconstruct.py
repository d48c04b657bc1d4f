"""``reconstruct``: a real game from one seat's events, or what is wrong with them."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Mapping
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
    rebuilder = _Rebuilder(game, viewer, _fixed(game, roles), rng)
    given, malformed = _checked(game, events, own.unordered)
    try:
        state = rebuilder.state_after(given)
    except EventError as error:
        if error.index < len(given) or malformed is None:
            raise DecodeError(rebuilder.explain(error, given)) from None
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


@attrs.frozen
class _Rebuilder:
    """Rebuilds a game from the events that one seat saw."""

    game: Game
    seat: int | None
    #: The roles that the caller has fixed, by seat.
    fixed: Mapping[int, Any]
    rng: Random

    def state_after(self, given: list[Any]) -> State:
        """Return the state, or raise an ``EventError`` for the first event at fault."""

        @cache
        def attempt(count: int) -> State | EventError | str:
            """Rebuild the game from the first events, or say why no secrets fit them."""
            try:
                return Replay(self.part_for(given[:count]), given[:count]).play()
            except EventError as error:
                return error
            except ImpossibleViewError as error:
                return str(error.args[0])

        def fails(count: int) -> bool:
            found = attempt(count)
            return found.index < count if isinstance(found, EventError) else isinstance(found, str)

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
                Replay(self.part_for(given[:index]), given[: index + 1]).play()
        except EventError as error:
            if error.gap:
                raise
        condition = " with these roles" if self.fixed else ""
        raise EventError(index, f"cannot have happened{condition}: {result}")

    def part_for(self, given: list[Any]) -> Reconstruction:
        """Return the game's ``Reconstruction``, with a belief that has learnt these events."""
        game, seat = self.game, self.seat
        opening = game.start(0).observe(None)
        public, private = parted(event for event in given if type(event) is not Said)
        known = (None,) * game.players
        view = attrs.evolve(opening, seat=seat, known_roles=known, public=public, private=private)
        belief = belief_in(view)
        for place, role in self.fixed.items():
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
        part: Reconstruction = game._parts.part("reconstruction")(game, belief, self.rng)
        return part

    def explain(self, error: EventError, given: list[Any]) -> str:
        """Return the message for a fault, with the options under which there would be none."""
        index, problem = error.index, error.problem
        if index == len(given):
            return f"the events stop too early: the game {problem.removesuffix(' before it')}"
        event, kind = given[index], type(given[index])
        fields = ", ".join(f"{k}={encoded(getattr(event, k))!r}" for k in fields_of(kind)[1:])
        message = f"events[{index}], {kind.__name__}({fields[:200]}), {problem}."
        if kind is Said or any(isinstance(e, GameEnded) for e in given[:index]):
            return message
        fixes: dict[str, str] = {}
        for option, value in _other_options(self.game):
            if option not in fixes:
                with suppress(EventError, SetupError):
                    other = attrs.evolve(self.game, **{option: value})
                    attrs.evolve(self, game=other).state_after(given[: index + 1])
                    fixes[option] = f"{option}={value!r}"
        return f"{message} {' or '.join(fixes.values())} would allow it." if fixes else message


def _other_options(game: Game) -> Iterator[tuple[str, Any]]:
    """Yield small changes to the options: a flag flipped, a number moved, or a member added."""
    for name, schema in options_of(game.name)["properties"].items():
        value, kind = encoded(getattr(game, name)), schema.get("type", ())
        if "boolean" in kind:
            yield from ((name, flag) for flag in (True, False) if flag is not value)
        elif kind == "integer" and name not in ("players", "revision"):
            yield from ((name, value + change) for change in (1, -1, 2, -2))
        elif schema.get("uniqueItems"):
            yield from ((name, [*value, member]) for member in schema["items"]["enum"])
