"""What the committed files pin. `python -m tests.compatibility.pins` writes any that are missing.

A file that has been released is never rewritten: if it no longer holds, the code is wrong.
"""

import hashlib
import json
from pathlib import Path

import hiddenroles as hr
from tests.helpers import FIRST_GAMES, SOME_GAMES, label, viewers

FOLDER = Path(__file__).parent / "released"


def steady_states(game, seed):
    """Yield the states of a random game whose moves, unlike `random`'s, are pinned too."""
    state, rng = game.start(seed), hr.Rng(f"moves {seed}")
    yield state
    while state.outcome is None:
        seat, rng = rng.choice(state.to_act)
        move, rng = rng.choice(state.legal_moves(seat))
        yield (state := state.apply(seat, move))


def deal(game, seed):
    """Return a deal's roles, the end of a game from it, and a digest of the moves and defaults."""
    digest = hashlib.sha256()
    for state in steady_states(game, seed):
        for seat in state.to_act[:1]:
            moves = *state.legal_moves(seat), state.observe(seat).default_move
            digest.update(json.dumps(list(map(hr.to_data, moves))).encode())
    end = hr.to_data(state.outcome)
    return {key: end[key] for key in ("roles", "reason", "scores")} | {
        "steps": state.step,
        "legal_moves": digest.hexdigest()[:16],
    }


def draws(seed):
    rng = hr.Rng(seed)
    small, rng = rng.below(6)
    large, rng = rng.below(2**600)
    letter, rng = rng.choice("abcdefghij")
    order, rng = rng.shuffled(range(17))
    return [small, str(large), letter, list(order), rng.split("label").below(10**9)[0]]


def seen(state):
    """Return each seat's view, then the spectator's. Only the last lists the public events."""
    views = [hr.to_data(state.observe(seat)) for seat in viewers(state.game)]
    for view in views:
        del view["game"]
        if view["seat"] is not None:
            view["events"] = {str(n): e for n, e in enumerate(view["events"]) if e["private"]}
    return views


def kinds(state):
    events = (event for seat in viewers(state.game) for event in state.observe(seat).events)
    moves = (move for frame in hr.replay(state) for move in frame.moves.values())
    return {type(value) for value in (*events, *moves)}


def examples(name):
    """Yield a game stopped in mid-step, then finished ones until no seed adds a move or event."""
    games = [game for game in SOME_GAMES if game.name == name and game in FIRST_GAMES]
    state = next(
        state
        for state in steady_states(games[-1], "mid-step")
        if state.step > 10 and (state.table.phase == "trade_counter" or state._pending)
    )
    yield "mid-step", state.say(state.to_act[0], 'Grüß "euch"\n🎲')
    ends = [list(steady_states(game, seed))[-1] for game in games for seed in range(300)]
    left = {end: kinds(end) for end in ends}
    for number in range(1, 9):
        end = max(left, key=lambda end: (len(left[end]), -end.step))
        if not (covered := left[end]):
            return
        yield f"finished-{number}", end
        left = {other: found - covered for other, found in left.items()}


def write(name, text):
    path = FOLDER / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8")


def lines(rows):
    return "\n".join(json.dumps(row, separators=(",", ":")) for row in rows)


def main():
    write("rng.jsonl", lines([seed, draws(seed)] for seed in (0, 42, -1, "", "Grün 🎲")))
    for name in hr.GAMES:
        games = [game for game in FIRST_GAMES if game.name == name]
        rows = ([hr.to_data(game), label(game), deal(game, label(game))] for game in games)
        write(f"{name}/deals.jsonl", lines(rows))
        for title, state in examples(name):
            write(f"{name}/{title}.json", hr.dumps(state))
            write(f"{name}/{title}.views.jsonl", lines(seen(state)))


if __name__ == "__main__":
    main()
