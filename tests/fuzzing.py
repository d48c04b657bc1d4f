"""Damaged input, and what must hold for it. `python -m tests.fuzzing` feeds it from atheris.

Each target takes a `random.Random`, damages a valid input with it, and lets only our errors pass.
"""

import contextlib
import json
import random
import sys
from functools import cache

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import secret_night as sn
from tests.helpers import SOME_GAMES, random_states, viewers

ODD = [None, True, False, -1, 0, 1, 2, 3, 5, 9, 10, 10**9, 10**30, 1.0, float("nan"), float("inf")]
ODD += ["", "0", "over", "\ud800", "\x00", "x" * 5000, [], [[]], [None], [0, 0], {}, {"type": []}]


@cache
def states():
    return [state for game in SOME_GAMES for state in list(random_states(game, 0))[:150:4]]


def places(data):
    """Yield each list or object inside JSON data, with each of its keys."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def damaged(data, rng):
    """Return JSON data with a few values removed, doubled, nudged, or replaced by others."""
    data = json.loads(json.dumps(data))
    for _ in range(rng.randint(1, 3)):
        part = data[rng.choice(list(data))] if data and rng.random() < 0.7 else data
        found = list(places(part if part and isinstance(part, dict | list) else data))
        if not found:
            break
        holder, key = rng.choice(found)
        value, kind = holder[key], rng.randrange(6)
        if kind == 0:
            del holder[key]
        elif kind == 1 and isinstance(holder, list):
            holder.insert(key, json.loads(json.dumps(value)))
        elif kind == 2 and isinstance(value, int):
            holder[key] = not value if type(value) is bool else value + rng.choice((-1, 1))
        else:
            alike = [h[k] for h, k in places(data) if k == key or type(h[k]) is type(value)]
            holder[key] = json.loads(json.dumps(rng.choice(ODD if kind == 3 else alike)))
    return data


def garbled(words, rng):
    """Return text with a few stretches replaced."""
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(words))
        new = rng.choice(
            ["", *'{}[]",:\\`*-.0 \n', "not ", chr(rng.randrange(0x110000)), words[:9]]
        )
        words = words[:start] + new * rng.choice((1, 1, 2, 99)) + words[start + rng.randrange(4) :]
    return words


def a_record(rng):
    record = hr.dumps(rng.choice(states()))
    broken = json.dumps(damaged(json.loads(record), rng))
    with contextlib.suppress(hr.DecodeError):
        state = hr.loads(broken if rng.random() < 0.8 else garbled(record, rng))
        assert hr.loads(hr.dumps(state)) == state


def a_move(rng):
    state = rng.choice([state for state in states() if state.to_act])
    seat = rng.choice(state.to_act)
    data = damaged(hr.to_data(rng.choice(state.legal_moves(seat))), rng)
    with contextlib.suppress(hr.DecodeError):
        move = hr.move_from_data(state.game, data)
        assert hr.move_from_data(state.game, hr.to_data(move)) == move
        with contextlib.suppress(hr.IllegalMoveError):
            state.apply(seat, move)


def a_view(rng):
    state = rng.choice(states())
    data = damaged(hr.to_data(state.observe(rng.choice(viewers(state.game)))), rng)
    try:
        view = hr.view_from_data(data)
        with contextlib.suppress(hr.DecodeError):
            hr.possible_roles(view)
        sample = hr.sample_state(view, random.Random(rng.random()))
    except hr.DecodeError:
        return
    assert sample.observe(view.seat) == view
    hr.playout(sample, random.Random(0))


def an_answer(rng):
    state = rng.choice([state for state in states() if state.to_act])
    view = state.observe(rng.choice(state.to_act))
    move = rng.choice(view.legal_moves)
    answer = rng.choice([text.describe(move), json.dumps(hr.to_data(move))])
    try:
        parsed = text.parse_move(view, garbled(answer, rng))
    except hr.DecodeError:
        return
    state.apply(view.seat, parsed)


def a_board(rng):
    data = hr.to_data(sn.MANOR)
    broken = damaged(data, rng) if rng.random() < 0.8 else garbled(json.dumps(data), rng)
    try:
        game = sn.SecretNight(board=sn.Board.from_data(broken), rounds=2)
    except hr.SetupError:
        return
    assert hr.loads(hr.dumps(game.start(0))) == game.start(0)
    hr.playout(game.start(0), random.Random(0))


def raw(data):
    """Give any bytes to everything that reads text."""
    with contextlib.suppress(hr.DecodeError):
        hr.loads(data)
    with contextlib.suppress(hr.SetupError):
        sn.Board.from_data(data)
    state = states()[sum(data[:2]) % len(states())]
    for seat in state.to_act[:1]:
        with contextlib.suppress(hr.DecodeError):
            text.parse_move(state.observe(seat), data.decode(errors="surrogateescape"))


TARGETS = [a_record, a_move, a_view, an_answer, a_board]


class Guided(random.Random):
    """Draws from a fuzzer's bytes while they last, so that a changed byte changes one choice."""

    def __init__(self, data):
        super().__init__(0)
        self.pairs = (int.from_bytes(data[n : n + 2]) for n in range(0, len(data), 2))

    def random(self):
        return next(self.pairs, int(super().random() * 2**16)) / 2**16


def main():
    import atheris

    def one_input(data):
        Guided(data).choice(TARGETS)(Guided(data[2:]))
        raw(data)

    for target in TARGETS:  # Imports what is loaded lazily, so that it is instrumented too.
        for seed in range(30):
            target(random.Random(seed))
    atheris.instrument_all()
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
