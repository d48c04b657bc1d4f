"""Everything that a seat can get from the library, for comparing twin games."""

import enum
import gc
import random
import types

import hiddenroles as hr
from hiddenroles import encoding, svg, text
from hiddenroles.core.world import World


def reachable(view):
    """Return every object that a view refers to, however indirectly, in a fixed order."""
    hash(view), view.events  # Fills the lazy caches, so that they are compared too.
    found, stack = [], [view]
    while stack:
        found.append(item := stack.pop())
        # Shared objects are listed each time, since what happens to be shared depends on caches.
        assert len(found) < 1_000_000, "the view reaches a cycle, and so more than plain values"
        if not isinstance(item, enum.Enum | type | types.ModuleType):
            stack += gc.get_referents(item)
    return found


def fingerprint(view):
    objects = reachable(view)
    forbidden = hr.State | hr.Rng | World | bytes | types.FunctionType | types.MethodType
    assert not [item for item in objects if isinstance(item, forbidden)]
    return [item if isinstance(item, str | int | float) else type(item) for item in objects]


def refusals(state, seat):
    """Return what a seat is told when it, or the host for it, tries what may not work."""
    tries = [lambda: state.say(seat, "Hello"), lambda: state.apply(seat, None, step=-1)]
    moves = encoding.all_moves(state.game)
    tries += [lambda m=m: state.apply(seat, m) for m in moves[:: 1 + len(moves) // 25]]
    tries += [lambda: text.parse_move(state.observe(seat), "what now?")]
    told = []
    for attempt in tries:
        try:
            attempt()
        except hr.HiddenRolesError as error:
            told.append((str(error), getattr(error, "code", None)))
        else:
            told.append(None)
    return told


def surface(state, seat):
    view = state.observe(seat)
    return {
        "view": view,
        "hash": hash(view),
        "repr": (repr(view), repr(state)),
        "objects": fingerprint(view),
        "json": hr.to_data(view),
        "text": (text.describe(view), text.prompt(view)),
        "picture": svg.render(view),
        "features": list(encoding.features(view)),
        "roles": hr.possible_roles(view),
        "sample": hr.sample_state(view, random.Random(0)),
        "errors": None if seat is None else refusals(state, seat),
    }


def assert_blind(one, other, seats):
    """Assert that nothing tells these seats which of two games they are in."""
    assert one != other
    for seat in seats:
        mine, theirs = surface(one, seat), surface(other, seat)
        assert [key for key in mine if mine[key] != theirs[key]] == [], f"seat {seat} can tell"
