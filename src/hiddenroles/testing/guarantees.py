"""The guarantees that one game shows by itself, and that each of its parts works."""

import copy
import json
import pickle
import random
from contextlib import suppress
from itertools import pairwise, product
from random import Random
from typing import Any
from xml.etree import ElementTree

import attrs

from hiddenroles import encoding, svg, text
from hiddenroles.bots import beliefs, heuristic_bot
from hiddenroles.core.errors import IllegalMoveError
from hiddenroles.core.game import Game
from hiddenroles.core.state import State
from hiddenroles.data.codec import json_schema, move_from_data, to_data, view_from_data
from hiddenroles.data.records import dumps, loads
from hiddenroles.data.shapes import fields_of
from hiddenroles.encoding.encoder import encoder_of
from hiddenroles.inference.belief import Belief
from hiddenroles.inference.reconstruct import reconstruct
from hiddenroles.inference.sampling import playout
from hiddenroles.testing.report import MOST_STEPS, checking, expect, random_game, viewers

#: How many states of each game get the checks that are slow.
_SPOT_CHECKS = 4


def check_play(game: Game, seed: int) -> None:
    """Check guarantees 1 to 3, 6 and 7 on one deal."""
    rng, outside = Random(seed), random.getstate()
    states = random_game(game, seed)
    used_global = random.getstate() != outside
    with checking(2, game, seed, states[-1].step):
        expect(not used_global, "it draws from the global random: use self.chance(purpose)")
    snapshots = [repr(state.observe(0)) for state in states]
    for state in states:
        with checking(6, game, seed, state.step):
            _commuting(state, rng)
    with checking(2, game, seed, states[-1].step):
        expect(random_game(game, seed) == states, "the same seed and moves gave another game")
    for before, state in pairwise(states):
        with checking(7, game, seed, state.step):
            _remembering(before, state, rng.choice(viewers(game)))
    if game._parts.base:  # An untrue deduction would make the other parts fail obscurely.
        with checking("the game's inference", game, seed, states[-1].step):
            for viewer in viewers(game):
                Belief.of(states[-1].observe(viewer))._draw_roles(Random(0))
    seen = list(dict.fromkeys(m for s in states for t in s.to_act for m in s.legal_moves(t)))
    for state in states[0], *rng.choices(states, k=_SPOT_CHECKS), states[-1]:
        seat = rng.choice(state.to_act or range(game.players))
        with checking(1, game, seed, state.step):
            _frozen(state, seat)
        with checking(2, game, seed, state.step):
            expect(loads(dumps(state)) == state, "its record gives another state")
        with checking(3, game, seed, state.step):
            _listed(state, seat, rng.choices(seen, k=10) if seen else [])
        for part in _json, _text, _svg, _encoding, _bot:
            with checking(f"the game's {part.__name__[1:]}", game, seed, state.step):
                part(state.observe(seat), rng)
                part(state.observe(None), rng)
    # What a variant adds to an ending may trip its reconstruction in only some of the draws.
    ends = [states[-1]] * (game.players if game._parts.base else 1)
    for state, part in product([rng.choice(states), *ends], [_beliefs, _reconstruction]):
        if game._parts.part(name := part.__name__[1:]):
            with checking(f"the game's {name}", game, seed, state.step):
                part(state.observe(rng.choice(viewers(game))), rng)
    with checking(3, game, seed, 0):
        _ending(states[0])
    playout(states[len(states) // 2], rng)
    for state, snapshot in zip(states, snapshots, strict=True):
        with checking(1, game, seed, state.step):
            expect(repr(state.observe(0)) == snapshot, "playing on changed an earlier state")


def _frozen(state: State, seat: int) -> None:
    view = state.observe(seat)
    value: Any
    for value in state.game, state, view, view.table, *view.legal_moves[:3], *view.events[-9:]:
        kind = type(value).__name__
        for other in pickle.loads(pickle.dumps(value)), copy.deepcopy(value):
            expect((other, hash(other)) == (value, hash(value)), f"a copy of a {kind} differs")
        for name in *(attrs.fields_dict(type(value)) if value is not state else ()), "anything_new":
            with suppress(AttributeError):
                setattr(value, name, None)
                expect(False, f"{kind}.{name} can be set")


def _listed(state: State, seat: int, others: list[Any]) -> None:
    legal = state.legal_moves(seat)
    expect(not legal or state.observe(seat).default_move in legal, "the default move is not legal")
    for move in *legal[:: 1 + len(legal) // 6], *others:
        try:
            after = state.apply(seat, copy.copy(move))
        except IllegalMoveError:
            expect(move not in legal, f"{move} is listed, and was refused")
        else:
            expect(move in legal and after == state.apply(seat, move), f"{move} is not as listed")


def _ending(state: State) -> None:
    while state.outcome is None:
        expect(state.step < MOST_STEPS, "the game does not end if every timer runs out")
        state = state.apply_all({seat: state.observe(seat).default_move for seat in state.to_act})


def _commuting(state: State, rng: Random) -> None:
    if len(state.to_act) < 2:
        return
    moves = [(seat, rng.choice(state.legal_moves(seat))) for seat in state.to_act]
    orders = moves, moves[::-1], rng.sample(moves, len(moves))
    ends = [state.apply_all({seat: copy.copy(move) for seat, move in order}) for order in orders]
    expect(ends[0] == ends[1] == ends[2], "the same moves in another order gave another state")


def _remembering(before: State, state: State, seat: int | None) -> None:
    earlier, events = before.observe(seat).events, state.observe(seat).events
    expect(events[: len(earlier)] == earlier, "the earlier events changed")
    expect(all(e.step == state.step for e in events[len(earlier) :]), "an event has another step")


def _json(view: Any, _: Random) -> None:
    back = view_from_data(json.loads(json.dumps(to_data(view))))
    expect(back == view, "a view does not survive")
    # A plain string equals a member of an enum, but `is` in the rules tells them apart.
    for mine, read in zip((view, *view.events), (back, *back.events), strict=True):
        for name in fields_of(type(mine)):
            one, other = repr(getattr(mine, name)), repr(getattr(read, name))
            expect(one == other, f"{type(mine).__name__}.{name} is {one}, and should be {other}")
    for move in view.legal_moves[:20]:
        expect(move_from_data(view.game, to_data(move)) == move, f"{move} does not survive")
    if view.step == 0:
        json.dumps(json_schema(view.game))


def _text(view: Any, rng: Random) -> None:
    expect(text.prompt(view) and text.briefing(view), "a prompt or a briefing is empty")
    for move in rng.sample(view.legal_moves, min(3, len(view.legal_moves))):
        said = text.describe(move)
        expect(text.parse_move(view, said) == move, f"{said!r} is not read back as {move}")
    menu = text.menu(view)
    while menu.choices:
        menu = text.menu(view, path=rng.choice(menu.choices).path)
    expect(menu.move in (view.legal_moves or [None]), f"a menu leads to {menu.move}")


def _svg(view: Any, _: Random) -> None:
    names = [f"<b/>{seat}" for seat in range(view.game.players)]
    tags = {item.tag.rpartition("}")[2] for item in ElementTree.XML(svg.render(view, names)).iter()}
    expect("b" not in tags, "a player's name became markup: escape it")


def _encoding(view: Any, _: Random) -> None:
    encoding.features(view)
    encoding.legal_actions(view)
    highest = encoder_of(view.game).own.highest_score
    scores = view.outcome.scores if view.outcome else ()
    expect(
        all(0 <= score <= highest for score in scores),
        f"for the scores {scores}, subclass Encoding and set its highest_score",
    )


def _beliefs(view: Any, rng: Random) -> None:
    beliefs(view).sample(rng)


def _reconstruction(view: Any, rng: Random) -> None:
    again = reconstruct(view.game, view.events, rng, seat=view.seat).observe(view.seat)
    expect(again.events == view.events, "it gives the seat other events")


def _bot(view: Any, rng: Random) -> None:
    if view.legal_moves and view.game._parts.part("bot"):
        move = heuristic_bot(view, rng)
        expect(move._listed() in view.legal_moves, f"it plays {move}, which is not legal")
