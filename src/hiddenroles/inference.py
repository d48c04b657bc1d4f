"""Reasoning from one seat's view: the roles still possible, and whole worlds that fit."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, TypeVar, cast

import attrs

from hiddenroles.core.belief import Belief, require
from hiddenroles.core.checks import check_random, listed
from hiddenroles.core.errors import DecodeError, SetupError
from hiddenroles.core.frozen import cached, put
from hiddenroles.core.model import Outcome, Said
from hiddenroles.core.rng import Rng
from hiddenroles.core.state import State, state_of
from hiddenroles.core.view import View, check_view
from hiddenroles.core.world import World
from hiddenroles.registry import module_for

StateT = TypeVar("StateT")
RoleT = TypeVar("RoleT")
TeamT = TypeVar("TeamT")
ReasonT = TypeVar("ReasonT")


def _inference_of(view: View) -> Any:
    return module_for("hiddenroles.games.{}.inference", view.game.name)


@contextmanager
def _refusing_forgeries() -> Iterator[None]:
    """Refuse a view whose events contradict each other so badly that following them fails."""
    try:
        yield
    except DecodeError:
        raise
    except (LookupError, ValueError, AssertionError) as error:
        raise DecodeError("no game gives this view: its events and table disagree") from error


def possible_roles(view: View[Any, Any, Any, RoleT]) -> tuple[tuple[RoleT, ...], ...]:
    """Return the role assignments that the rules leave open for the viewer, in a fixed order.

    Each has a role for every seat, and the true one is always among them. Only hard evidence
    counts: votes, claims and talk, in which anyone may lie, do not.

    >>> import hiddenroles as hr
    >>> from hiddenroles.games import resistance
    >>> state = resistance.Resistance().start(setup=resistance.Setup(roles={0: "resistance"}))
    >>> len(hr.possible_roles(state.observe(0))), len(hr.possible_roles(state.observe(None)))
    (6, 10)

    :raises DecodeError: if the view is forged, so that no assignment fits.
    """
    check_view(view)
    with _refusing_forgeries():
        found: tuple[tuple[RoleT, ...], ...] = _inference_of(view).possible_roles(view)
    require(found, "no roles fit its evidence")
    return found


def sample_state(view: View[StateT], rng: Random, *, roles: Iterable[str] | None = None) -> StateT:
    """Return a playable world, drawn from the view alone, that gives the viewer the same view.

    Roles are uniform over :func:`possible_roles`, unless ``roles`` picks one of them. Hidden cards,
    the others' pending moves and future chance are drawn too. The other seats know what their roles
    let them, but have no private past, and the state has no record to save or replay.

    >>> import random
    >>> import hiddenroles as hr
    >>> view = hr.make("secret_hitler").start().observe(2)
    >>> hr.sample_state(view, random.Random(0)).observe(2) == view
    True

    :raises DecodeError: if no game gives this view.
    :raises SetupError: if ``roles`` is not among the possible ones.
    """
    check_view(view)
    check_random(rng)
    sampler = _sampler(view)
    if roles is None:
        return cast("StateT", sampler.sample(rng.choice(sampler.possible), rng))
    try:
        chosen = sampler.possible[sampler.possible.index(listed(roles, "roles"))]
    except ValueError:
        raise SetupError(
            "roles must be one of possible_roles(view): a role for each seat"
        ) from None
    return cast("StateT", sampler.sample(chosen, rng))


@attrs.define
class _Sampler:
    """The work on a view that all its samples share."""

    view: View
    possible: tuple[tuple[Any, ...], ...]
    belief: Belief
    talk: tuple[tuple[int, int], ...]
    briefed: dict[tuple[Any, ...], World] = attrs.Factory(dict)

    def sample(self, roles: tuple[Any, ...], rng: Random) -> State:
        view = self.view
        world = (self.briefed.get(roles) or self.brief(roles)).copy()
        world.rng = Rng(rng.getrandbits(128))
        self.belief.hide(world, rng)
        world.advance()
        pending = [
            view.pending if seat == view.seat else rng.choice(world.choices[seat])
            for seat in world.to_act
            if seat not in view.to_act
        ]
        return state_of(world, view.to_act, tuple(pending))

    def brief(self, roles: tuple[Any, ...]) -> World:
        view = self.view
        world = view.game._parts.world.new(view.game, Rng(0), None)
        world.roles, world.table, world.talk = roles, view.table, self.talk
        self.belief.brief(world)
        world.step, world.outcome, world.public = view.step, view.outcome, view._public
        if view.seat is not None:
            world.private = put(world.private, view.seat, view._private)
        if len(self.briefed) < 64:  # A sampler is kept, so its memory is bounded.
            self.briefed[roles] = world
        return cast("World", world)


# A search samples one view many times over. Kept on the view, this would be reachable from it.
@cached(16)
def _sampler(view: View) -> _Sampler:
    steps = [0, *(event.step for event in view.events), view.step]
    require(steps == sorted(steps), "its events are out of step")
    require((view.table.phase == "over") == (view.outcome is not None), "phase and outcome differ")
    require(view.outcome is None or view.outcome.roles == view.known_roles, "roles differ")
    talk = [(0, 0)] * view.game.players
    for event in view.events:
        if isinstance(event, Said):
            messages, characters = talk[event.seat]
            talk[event.seat] = messages + 1, characters + len(event.text)
    with _refusing_forgeries():
        belief = _inference_of(view).Belief(view)
        sampler = _Sampler(view, possible_roles(view), belief, tuple(talk))
        _check_fit(sampler.sample(sampler.possible[0], Random(0)), view)
    return sampler


def _check_fit(trial: State, view: View) -> None:
    world = trial._world
    require(
        set(view.to_act) <= set(world.to_act) and bool(view.to_act) == bool(world.to_act),
        "to_act does not fit the table",
    )
    require(all(world.choices.values()), "a seat is to act but has no move")
    moved = trial._moved()
    require(all(moved[seat] in world.choices[seat] for seat in moved), "pending is not legal")
    seen = trial.observe(view.seat)
    for field in attrs.fields(type(view)):
        same = not field.eq or getattr(seen, field.name) == getattr(view, field.name)
        require(same, f"{field.alias} does not fit the rest")


def playout(
    state: State[Any, Any, RoleT, TeamT, ReasonT], rng: Random
) -> Outcome[TeamT, ReasonT, RoleT]:
    """Return the outcome of uniformly random play from here.

    It runs the same rules as :meth:`State.apply`, but makes no state on the way.

    >>> import random
    >>> import hiddenroles as hr
    >>> hr.playout(hr.make("resistance").start(), random.Random(0)).team in ("resistance", "spies")
    True
    """
    if not isinstance(state, State):
        raise TypeError(f"playout needs a State, as from sample_state, not {type(state).__name__}")
    check_random(rng)
    world = state._world.draft()
    if state._pending:
        world.choices = {**world.choices, **{s: (move,) for s, move in state._moved().items()}}
    world.recording = False
    uniform = rng.random
    while world.outcome is None:
        world.advance([moves[int(uniform() * len(moves))] for moves in world.choices.values()])
    return world.outcome
