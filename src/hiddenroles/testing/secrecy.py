"""Guarantees 4 and 5: two games that differ in a secret look alike to those who may not know it."""

import enum
import gc
import types
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, cycle, islice
from random import Random
from typing import Any

import attrs

from hiddenroles import encoding, svg, text
from hiddenroles.core.errors import HiddenRolesError
from hiddenroles.core.game import Game
from hiddenroles.core.rng import Rng
from hiddenroles.core.rules import Rules
from hiddenroles.core.state import State
from hiddenroles.core.tuples import put
from hiddenroles.core.view import View
from hiddenroles.data.codec import to_data
from hiddenroles.data.records import dumps, loads
from hiddenroles.inference.sampling import playout, sample_state, sampler_of
from hiddenroles.registration.runtime_checks import check_world
from hiddenroles.testing.report import checking, expect, random_game, viewers

Pair = tuple[int, int]
Telling = tuple[type[Any], ...]

_TWINS_A_DEAL = 3
_SAMPLES = 4
#: How many other moves are tried, to see if they would give a twin the same public result.
_TRIES = 20
_SECRETS = State | Rng | Rules | bytes | types.FunctionType | types.MethodType


# All that a seat can get from the library


def reachable(view: View) -> list[object]:
    """Return every object that a view refers to, however indirectly, in a fixed order."""
    _ = hash(view), view.events  # Fills the lazy caches, so that they are compared too.
    found: list[object] = []
    stack: list[object] = [view]
    while stack:
        found.append(item := stack.pop())
        expect(len(found) < 1_000_000, "a view reaches a cycle, and so more than plain values")
        if not isinstance(item, enum.Enum | type | types.ModuleType):
            stack += gc.get_referents(item)
    return found


def fingerprint(view: View) -> list[object]:
    """Return the values and the types of all those objects."""
    objects = reachable(view)
    expect(not any(isinstance(item, _SECRETS) for item in objects), "a view reaches the true game")
    return [item if isinstance(item, str | int | float) else type(item) for item in objects]


def _refusals(state: State, seat: int) -> list[object]:
    """Return what a seat is told when it, or the host for it, tries what may not work."""

    def told(call: Callable[..., object], *arguments: object) -> object:
        try:
            call(*arguments)
        except HiddenRolesError as error:
            return str(error), getattr(error, "code", None)
        return None

    moves = encoding.all_moves(state.game)
    return [
        told(state.say, seat, "Hello"),
        told(text.parse_move, state.observe(seat), "what now?"),
        *(told(state.apply, seat, move) for move in moves[:: 1 + len(moves) // 25]),
    ]


def _observables(state: State, seat: int | None) -> dict[str, object]:
    view = state.observe(seat)
    return {
        "view": view,
        "hash": hash(view),
        "repr": (repr(view), repr(state)),
        "hidden attributes": fingerprint(view),
        "JSON": to_data(view),
        "words": (text.prompt(view), text.briefing(view)),
        "picture": svg.render(view),
        "features": encoding.features(view),
        "errors": None if seat is None else _refusals(state, seat),
    }


def _check_sharing(seat: int | None, one: State, again: State, other: State) -> None:
    """Check that a view shares the same objects with a twin's view as with a replay's."""
    views = [reachable(state.observe(seat)) for state in (one, again, other)]
    for mine, same, twin in zip(*views, strict=True):
        if (mine is same) != (mine is twin):
            expect(False, f"{_name(seat)} can tell a secret by the identity of {mine!r}")


def check_blind(one: State, other: State, seats: Iterable[int | None]) -> None:
    """Check that nothing tells these seats which of two games they are in."""
    recorded = one._world._origin and other._world._origin
    # Played afresh one after another, so that no cache has let go of anything in between.
    replays = [loads(dumps(state)) for state in (one, one, other) if recorded]
    for seat in seats:
        mine, theirs = _observables(one, seat), _observables(other, seat)
        for key in mine:
            expect(mine[key] == theirs[key], f"{_name(seat)} can tell a secret by its {key}")
        if replays:
            _check_sharing(seat, *replays)


def _name(seat: int | None) -> str:
    return "a spectator" if seat is None else f"seat {seat}"


# Twins whose roles differ


def check_twins(game: Game, deals: int, telling: Telling) -> None:
    """Swap each two kinds of role at least once."""
    dealt = game.start(0)
    roles = dealt._world._dealt
    kinds = list(combinations(dict.fromkeys(roles[seat] for seat in _hidden(dealt)), 2))
    for seed, swapped in enumerate(islice(cycle(kinds), max(len(kinds), _TWINS_A_DEAL * deals))):
        rng, dealt = Random(seed), game.start(seed)
        seats = [[s for s in _hidden(dealt) if dealt._world._dealt[s] is role] for role in swapped]
        if all(seats):
            pair = rng.choice(seats[0]), rng.choice(seats[1])
            _check_swap(dealt, seed, pair, telling, thorough=seed < deals)


def _hidden(state: State) -> list[int]:
    """Return the seats whose roles are not public, and the places of the spare roles."""
    known = state.observe(None).known_roles
    return [at for at in range(len(state._world._dealt)) if at >= len(known) or known[at] is None]


def _check_swap(dealt: State, seed: int, pair: Pair, telling: Telling, *, thorough: bool) -> None:
    game, roles, (a, b), rng = dealt.game, dealt._world._dealt, pair, Random(seed)
    one, other = (
        game.start(seed, setup=game._parts.setup(roles=given))
        for given in (roles, put(put(roles, a, roles[b]), b, roles[a]))
    )
    last = None
    while not _told_apart(one, other, telling):
        blind = [seat for seat in viewers(game)[::-1] if _is_blind(one, other, seat)]
        with checking(4 if one.to_act == other.to_act else 5, game, seed, one.step):
            for seat in blind:
                _check_alike(one.observe(seat), other.observe(seat), pair)
        with checking(5, game, seed, one.step):
            for seat in range(game.players):
                expect(one.may_speak(seat) == other.may_speak(seat), "may_speak tells a role")
        last = one, other, blind
        with checking(3, game, seed, one.step):
            twins = _step(one, other, pair, telling, rng)
        if twins is None:
            break
        one, other = twins
    if last and thorough:
        one, other, blind = last
        with checking(4, game, seed, one.step):
            check_blind(one, other, [rng.choice(blind[1:] or blind)])


def _told_apart(one: State, other: State, telling: Telling) -> bool:
    """Return whether the rules have openly shown which twin is which."""
    if one.outcome or other.outcome:
        return True
    mine, theirs = one.observe(None), other.observe(None)
    if mine.known_roles != theirs.known_roles:
        return True
    told = [
        [e for e in view.events if isinstance(e, telling)] for view in (mine, theirs) if telling
    ]
    return bool(told) and told[0] != told[1]


def _is_blind(one: State, other: State, seat: int | None) -> bool:
    """Return whether the rules have told a seat the same in both."""
    return seat is None or one._world._private[seat] == other._world._private[seat]


def _check_alike(mine: View, theirs: View, pair: Pair) -> None:
    if mine == theirs:
        return
    public = [name for name in attrs.fields_dict(type(mine)) if not name.startswith("_")]
    name = next(n for n in ("to_act", *public, "events") if getattr(mine, n) != getattr(theirs, n))
    one, other = getattr(mine, name), getattr(theirs, name)
    if name == "table":
        field = next(
            f for f in attrs.fields_dict(type(one)) if getattr(one, f) != getattr(other, f)
        )
        name, one, other = f"table.{field}", getattr(one, field), getattr(other, field)
    ours = [event for event in mine.events if event not in theirs.events]
    if name == "events":
        one, other = ours, [event for event in theirs.events if event not in mine.events]
    advice = ""
    if told := [type(event).__name__ for event in ours if not event.private]:
        advice = f". If the rules mean {told[0]} to tell that, pass its class in telling="
    expect(
        False,
        f"with the roles of seats {pair[0]} and {pair[1]} swapped, {_name(mine.seat)} can tell"
        f" by view.{name}: {one} or {other}{advice}",
    )


def _step(
    one: State, other: State, pair: Pair, telling: Telling, rng: Random
) -> tuple[State, State] | None:
    """Play a step in both twins that looks alike, or else return two states that show a leak."""
    moves = {}
    for seat in one.to_act:
        allowed = set(other.legal_moves(seat))
        both = [move for move in one.legal_moves(seat) if move in allowed]
        moves[seat] = rng.choice(both or one.legal_moves(seat))
    a, b = pair
    if a in moves and b in moves and rng.random() < 0.5:  # Try moves that only one role has.
        own = {seat: rng.choice(one.legal_moves(seat)) for seat in pair}
        if own[a] in other.legal_moves(b) and own[b] in other.legal_moves(a):
            moves |= own
    after = one.apply_all(moves)
    exchanged = [moves | {a: moves[b], b: moves[a]}] if a in moves and b in moves else []
    fair = []
    for attempt in moves, *exchanged:
        if all(move in other.legal_moves(seat) for seat, move in attempt.items()):
            fair.append(other.apply_all(attempt))
            if fair[-1].observe(None) == after.observe(None):
                return after, fair[-1]
    if any(_told_apart(after, twin, telling) for twin in fair):
        return None
    for attempt in _variations(moves, other, pair, rng):
        if (twin := other.apply_all(attempt)).observe(None) == after.observe(None):
            return after, twin
    # With no fair attempt, the twins differ because their players had other choices.
    return (after, fair[-1]) if fair else None


def _variations(
    moves: dict[int, Any], state: State, pair: Pair, rng: Random
) -> Iterator[dict[int, Any]]:
    free = [s for s, move in moves.items() if s in pair or move not in state.legal_moves(s)]
    for _ in range(_TRIES):
        yield moves | {seat: rng.choice(state.legal_moves(seat)) for seat in free}


# Twins whose pending moves, cards and seed differ


def check_samples(game: Game, seed: int) -> None:
    """Compare states with their twins by a pending move, and with worlds sampled from them."""
    rng, states = Random(seed), random_game(game, seed)
    for state in states:
        if len(state.to_act) > 1:
            with checking(4, game, seed, state.step):
                _check_pending(state, rng.choice(state.to_act))
    for state in states[-2:-1]:  # By now a Belief has had the most to learn.
        with checking("the game's inference", game, seed, state.step):
            for viewer in range(game.players):
                _check_knowledge(state.observe(viewer), state, rng)
    for number, state in enumerate([*rng.choices(states, k=4), states[0], states[-1]]):
        seat = rng.choice(viewers(game))
        view = state.observe(seat)
        with checking("the game's inference", game, seed, state.step):
            _check_knowledge(view, state, rng)
            if not sampler_of(view).complete:
                continue
            one, other = sample_state(view, rng, roles=state._world._dealt), sample_state(view, rng)
            expect(one.observe(seat) == other.observe(seat) == view, "a sample gives another view")
            _check_sample(state, view, other)
        with checking(5, game, seed, state.step):
            expect(other._world.to_act == state._world.to_act, "a sample asks other seats")
        with checking(4, game, seed, state.step):
            _check_sharing(seat, state, one, other)
            check_blind(state, other, [] if number else [seat])


def _check_knowledge(view: View, state: State, rng: Random) -> None:
    sampler = sampler_of(view)
    expect(sampler.deals._has(state._world._dealt), "it rules out the true roles")
    for _ in range(_SAMPLES if sampler.complete else 0):
        expect(sample_state(view, rng).observe(view.seat) == view, "a sample gives another view")


def _check_sample(state: State, view: View, sample: State) -> None:
    check_world(sample._world)
    playout(sample, Random(0))
    one, again = (sample_state(view, Random(0), roles=state._world._dealt) for _ in range(2))
    expect(one == again, "the same rng gave another sample: draw only from the one given")
    expect(
        state.step or one._world._known == state._world._known,
        "the seats of a sample do not know what the deal showed them: show it in brief()",
    )


def _check_pending(state: State, seat: int) -> None:
    legal = state.legal_moves(seat)
    one, other = state.apply(seat, legal[0]), state.apply(seat, legal[-1])
    for viewer in viewers(state.game):
        expect(
            viewer == seat or one.observe(viewer) == other.observe(viewer),
            f"{_name(viewer)} can tell the pending move of seat {seat}",
        )
