"""What the committed files pin. `python -m tests.compatibility.pins` writes any that are missing.

A file that has been released is never rewritten: if it no longer holds, the code is wrong.
"""

import hashlib
import json
from pathlib import Path

import hiddenroles as hr
from hiddenroles import encoding, talk
from tests.helpers import FIRST_GAMES, LATER_GAMES, SOME_GAMES, label, viewers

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


def encoded(game):
    """Return a digest of the action ids, the layout, and features of both kinds."""
    found = [hr.to_data(move) for move in encoding.all_moves(game)]
    found += [
        [block.name, block.start, len(block.labels)] for block in encoding.layout(game).values()
    ]
    for state in list(steady_states(game, "features"))[::-7][:12]:
        view = state.observe(max(state.to_act, default=1))
        for relative in False, True:
            found.append(list(encoding.features(view, relative=relative)))
            found.append(list(encoding.legal_actions(view, relative=relative)))
    return hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]


def examples(games, seeds):
    """Yield a game stopped in mid-step, then finished ones until no seed adds a move or event."""
    state = next(
        state
        for state in steady_states(games[-1], "mid-step")
        if state.step > 10 and (state.table.phase == "trade_counter" or state._pending)
    )
    yield "mid-step", state.say(state.to_act[0], 'Grüß "euch"\n🎲')
    ends = [list(steady_states(game, seed))[-1] for game in games for seed in range(seeds)]
    left = {end: kinds(end) for end in ends}
    for number in range(1, 9):
        end = max(left, key=lambda end: (len(left[end]), -end.step))
        if not (covered := left[end]):
            return
        yield f"finished-{number}", end
        left = {other: found - covered for other, found in left.items()}


def with_statements(game):
    """Return a running game with notes, and with each kind of statement."""
    state = next(s for s in steady_states(game, "talk") if s.step > 6 and s.may_speak(s.to_act[0]))
    seat, ground = state.to_act[0], state.observe(None).events[-1]
    state = state.say(seat, statement=talk.Accuse(1, ground))
    state = state.say(seat, "Trust her.", statement=talk.Vouch(2))
    state = state.say(seat, statement=talk.ClaimRole(state.roles[0]))
    return state.with_notes({"names": ["Ann", "Jörg", None], "table": {"id": 7, "stake": 0.5}})


def write(name, text):
    path = FOLDER / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text + "\n", encoding="utf-8")


def lines(rows):
    return "\n".join(json.dumps(row, separators=(",", ":")) for row in rows)


def pin(prefix, games, records):
    rows = ([hr.to_data(game), label(game), deal(game, label(game))] for game in games)
    write(f"{prefix}deals.jsonl", lines(rows))
    pin_records(prefix, records)


def pin_records(prefix, records):
    for title, state in records:
        write(f"{prefix}{title}.json", hr.dumps(state))
        write(f"{prefix}{title}.views.jsonl", lines(seen(state)))


def main():
    write("rng.jsonl", lines([seed, draws(seed)] for seed in (0, 42, -1, "", "Grün 🎲")))
    for name in hr.GAMES:
        first, later, some = (
            [game for game in games if game.name == name]
            for games in (FIRST_GAMES, LATER_GAMES, SOME_GAMES)
        )
        some = [game for game in some if game in first]
        pin(f"{name}/", first, examples(some, 300))
        if later:
            pin(f"{name}/1.1-", later, examples(later, 30))
        rows = ([hr.to_data(game), encoded(game)] for game in some + later)
        write(f"{name}/1.1-features.jsonl", lines(rows))
        pin_records(f"{name}/1.2-", [("statements", with_statements(hr.make(name)))])
    revised = [hr.make("gruen_rot_schwarz", players=players, revision=2) for players in (6, 8, 10)]
    pin("gruen_rot_schwarz/1.2-", revised, examples(revised, 30))


if __name__ == "__main__":
    main()
