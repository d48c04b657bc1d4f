"""Reasoning from one seat's view: the roles still possible, and whole worlds that fit."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import permutations
from math import floor
from random import Random
from typing import Any, cast

import attrs

from hiddenroles.core.checks import check_random, checked_list
from hiddenroles.core.errors import SetupError
from hiddenroles.core.events import GameEnded, RoleDealt, RoleRevealed, RoleSeen, Said
from hiddenroles.core.outcome import Outcome
from hiddenroles.core.rng import rng_of
from hiddenroles.core.rules import NO_CHANCE, Rules, world_of
from hiddenroles.core.state import State, state_of
from hiddenroles.core.tuples import put
from hiddenroles.core.view import ReasonT, RoleT, StateT, TeamT, View, check_view
from hiddenroles.inference.belief import Belief, ImpossibleViewError
from hiddenroles.inference.deals import Roles
from hiddenroles.inference.replay import EventError, Replay


def possible_roles(view: View[Any, Any, Any, RoleT]) -> tuple[tuple[RoleT, ...], ...]:
    """Return the role assignments that the rules leave open for the viewer, in a fixed order.

    Each has the role that every seat was *dealt*, as in ``state.roles``, even where roles change
    hands later. The true one is always among them. Only hard evidence counts: votes, claims and
    talk, in which anyone may lie, do not.

    >>> import hiddenroles as hr
    >>> from hiddenroles.games import resistance
    >>> state = resistance.Resistance().start(setup=resistance.Setup(roles={0: "resistance"}))
    >>> len(hr.possible_roles(state.observe(0))), len(hr.possible_roles(state.observe(None)))
    (6, 10)

    :raises DecodeError: if the view was decoded, and contradicts itself.
    """
    check_view(view)
    deals, players = sampler_of(view).listed(), view.game.players
    return deals if len(deals[0]) == players else tuple(dict.fromkeys(d[:players] for d in deals))


def sample_state(view: View[StateT], rng: Random, *, roles: Iterable[str] | None = None) -> StateT:
    """Return a playable world, drawn from the view alone, that gives the viewer the same view.

    Roles are uniform over :func:`possible_roles`, unless ``roles`` picks one of them. Hidden cards,
    the others' pending moves and future chance are drawn too. The other seats know what their roles
    let them, but have no private past, and the state has no record to save or replay.

    What the viewer can place for certain stays where it is:

    - The Resistance: the plots that were drawn, and the mission cards that it played or saw.
    - Secret Hitler: its hand, a peek, and the tiles that it passed or discarded since the shuffle.
    - Secret Night: its hand, the cards that are face up or that it left in a room, and those that
      it saw in a hand or go into one. So does what a reshuffled pile is made of, and that a hand
      has no Money.
    - Grün Rot Schwarz: the cards that were turned, its own roll and power, and the roll of a seat
      that may not lie.

    >>> import random
    >>> import hiddenroles as hr
    >>> view = hr.make("secret_hitler").start().observe(2)
    >>> hr.sample_state(view, random.Random(0)).observe(2) == view
    True

    :raises DecodeError: if the view was decoded, and contradicts itself.
    :raises SetupError: if ``roles`` is not among the possible ones, or a game of your own has
        secrets besides its roles and no ``Belief`` that draws them.
    """
    check_view(view)
    check_random(rng)
    sampler = sampler_of(view)
    if not sampler.complete:
        raise SetupError(
            f"{view.game.name} keeps secrets besides its roles"
            f" ({', '.join(view.game._parts.secrets)}), so to be sampled it needs a Belief that"
            " draws them: pass register() one as inference="
        )
    state = sampler.sample(sampler.draw(rng) if roles is None else sampler.chosen(roles, rng), rng)
    if view.game._parts.checked:
        sampler.check_fit(state)
    return cast("StateT", state)


class Sampler:
    """The work on a view that all its samples share."""

    def __init__(self, view: View) -> None:
        self.view, parts = view, view.game._parts
        #: Whether every secret of the game can be drawn.
        self.complete = parts.secrets == (
            parts.giver("inference").secrets if parts.part("inference") else []
        )
        self.belief: Belief = Belief.of(view)
        self.deals = self.belief.deals
        self.require, self.draw = self.belief.require, self.belief._draw_roles
        self.recalled: dict[Roles, Rules] = {}
        if not view._observed:
            self.check_events()
            self.check_replay()
            self.belief.check()
            roles = self.draw(Random(0))
            if self.complete:
                self.check_fit(self.sample(roles, Random(0)))

    def listed(self) -> tuple[Roles, ...]:
        found = self.deals._listed()
        self.require(found, "no deal of the roles fits")
        return found

    def chosen(self, given: Iterable[str], rng: Random) -> Roles:
        """Return a possible deal that gives the seats these roles."""
        members = {str(role): role for role in self.deals._cast}
        roles = tuple(isinstance(n, str) and members.get(n) for n in checked_list(given, "roles"))
        deals = [roles]
        if len(roles) == self.view.game.players < len(self.deals._cast):
            spare = Counter(self.deals._cast) - Counter(roles)
            deals = [roles + order for order in sorted({*permutations(spare.elements())})]
        if not (deals := [deal for deal in deals if self.deals._has(deal)]):
            raise SetupError("roles must be one of possible_roles(view): a role for each seat")
        return deals[0] if len(deals) == 1 else rng.choice(deals)

    # Worlds

    def sample(self, roles: Roles, rng: Random) -> State:
        view = self.view
        world = (self.recalled.get(roles) or self.recall(roles))._copy()
        world._rng = rng_of(str(rng.getrandbits(128)))
        self.belief.hide(world, rng)
        world._recording = True
        if not world.RELIABLE_ROLES:  # The viewer was shown what it was, whatever is true here.
            if view.outcome is not None:
                world.roles = view.outcome.roles
            elif view.seat is not None:
                world._known = put(world._known, view.seat, view.known_roles)
        world._advance()
        if not view._observed:
            self.require(all(world._choices.values()), "a seat is to act but has no move")
        pending = [
            view.pending if seat == view.seat else rng.choice(world._choices[seat])
            for seat in world.to_act
            if seat not in view.to_act
        ]
        return state_of(world, view.to_act, tuple(pending))

    def recall(self, roles: Roles) -> Rules:
        """Return a world with these roles, and the secrets that follow from the events."""
        view = self.view
        world = world_of(view.game, NO_CHANCE)
        world._give_roles(roles)
        # What the seats are shown from here on they know, but do not remember being told.
        world.table, world._recording = view.table, False
        for event in self.shown:
            if isinstance(event, RoleRevealed):
                world.reveal_role(event.seat, event.role)
            elif view.seat is not None:
                world.show_role(event.seat, to=view.seat, role=event.role)
        self.belief.recall(world)
        world._talk, world._public = self.talk, view._public
        world.step, world.outcome = view.step, view.outcome
        if view.seat is not None:
            world._private = put(world._private, view.seat, view._private)
        if len(self.recalled) < 64:  # A sampler is kept, so its memory is bounded.
            self.recalled[roles] = world
        return world

    @cached_property
    def open_secrets(self) -> set[str]:
        """The secrets that a deal leaves open: those that ``hide`` sets, or with no Belief all."""
        secrets, written = set(self.view.game._parts.secrets), set()

        def note(world: Rules, name: str, value: object) -> None:
            written.add(name)
            object.__setattr__(world, name, value)

        world = self.recall(self.draw(Random(0)))._copy()
        world.__class__ = type("Noting", (type(world),), {"__setattr__": note})
        self.belief.hide(world, Random(0))
        return secrets & written if self.complete else secrets

    @cached_property
    def shown(self) -> list[RoleSeen[Any] | RoleRevealed[Any]]:
        return [event for event in self.view.events if isinstance(event, RoleSeen | RoleRevealed)]

    @cached_property
    def talk(self) -> tuple[tuple[int, int], ...]:
        talk = [(0, 0)] * self.view.game.players
        for event in self.view.events:
            if isinstance(event, Said):
                messages, characters = talk[event.seat]
                talk[event.seat] = messages + 1, characters + len(event.text)
        return tuple(talk)

    # Checks of a decoded view, which may be forged

    def check_events(self) -> None:
        view, outcome = self.view, self.view.outcome
        steps = [0, *(event.step for event in view.events), view.step]
        self.require(steps == sorted(steps), "its events are out of step")
        self.require(
            view.seat is not None or not view._private.size, "a spectator was told secrets"
        )
        endings = [(e.team, e.reason) for e in view.events if isinstance(e, GameEnded)]
        self.require(
            endings == ([(outcome.team, outcome.reason)] if outcome else [])
            and (outcome or view.table.phase in view.game._parts.stages),
            "its phase, events and outcome differ on whether the game is over",
        )
        shown = [(view.seat, e.role) for e in view.events if isinstance(e, RoleDealt)]
        shown += [(event.seat, event.role) for event in self.shown]
        if not self.belief.rules.RELIABLE_ROLES:  # Only the last showing counts, until the end.
            shown = [] if outcome else [*dict(shown).items()]
        self.require(
            all(seat is not None and view.known_roles[seat] is role for seat, role in shown)
            and (outcome is None or outcome.roles == view.known_roles),
            "its roles differ from those that were shown",
        )

    def check_replay(self) -> None:
        """Play the rules along the events, if the game can be reconstructed."""
        view, own = self.view, self.view.game._parts.part("reconstruction")
        if own is None:
            return
        try:
            state = Replay(own(view.game, self.belief, Random(0)), view.events).play(view.step)
        except EventError as error:
            raise ImpossibleViewError(f"events[{error.index}] {error.problem}") from None
        again = state.observe(view.seat)
        self.require(
            (again.table, again.step, again.outcome and again.outcome.scores)
            == (view.table, view.step, view.outcome and view.outcome.scores),
            "the table does not follow from the events",
        )
        # A seat of a sampled world lacks some private events.
        self.require(
            again._public == view._public and {*view.events} <= {*again.events},
            "its events are not those that the rules give",
        )

    def check_fit(self, trial: State) -> None:
        view, world = self.view, trial._world
        self.require(
            set(view.to_act) <= set(world.to_act) and bool(view.to_act) == bool(world.to_act),
            "to_act does not fit the table",
        )
        moved = trial._moved()
        self.require(all(moved[s] in world._choices[s] for s in moved), "pending is not legal")
        seen = trial.observe(view.seat)
        for field in attrs.fields(type(view)):
            same = not field.eq or getattr(seen, field.name) == getattr(view, field.name)
            self.require(same, f"{field.alias} does not fit the rest")


# A search samples one view many times. The cache is not on the view, which holds only plain values.
sampler_of = lru_cache(16)(Sampler)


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
    world: Rules = state._world._draft()
    if state._pending:
        world._choices = {**world._choices, **{s: (move,) for s, move in state._moved().items()}}
    world._recording = False
    uniform = rng.random
    while world.outcome is None:
        moves = []
        for legal in world._choices.values():
            moves.append(legal[floor(uniform() * len(legal))])
        world._advance(moves)
    return world.outcome
