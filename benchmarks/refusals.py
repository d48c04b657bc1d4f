"""How long enormous input takes to refuse, in a process with 1 GiB of memory.

Run as a program, it prints the slowest case, and fails if one is accepted or runs out of memory.
"""

import json
import resource
import sys
import time
from functools import partial, reduce

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import secret_night as sn

SIZE = 32 * 2**20 - 100


def cases():
    """Yield a name, a reader, and its input."""
    state = hr.make("resistance").start(0)
    view = state.observe(state.to_act[0])
    readers = {
        "loads": hr.loads,
        "Board.from_data": sn.Board.from_data,
        "parse_move": partial(text.parse_move, view),
    }
    for name, read in readers.items():
        for piece in "[", '{"a":', "[],", '"",', "1,", "9", "\\", " ", "seat 1 ", "🎲":
            yield f"{name}, 32 MiB of {piece!r}", read, "[" + piece * (SIZE // len(piece.encode()))
        yield f"{name}, 128 MiB", read, b" " * 4 * SIZE
        yield f"{name}, many keys", read, json.dumps(dict.fromkeys(range(990_000)))

    record = json.loads(hr.dumps(state))
    talk = [{"talk": [{"seat": n % 5, "text": "x"} for n in range(240_000)]}]
    for change in {"steps": [{}] * 300_000}, {"steps": talk}, {"seed": "9" * 10**7}:
        yield f"loads, enormous {next(iter(change))}", hr.loads, json.dumps(record | change)
    for name in hr.GAMES:
        record = json.loads(hr.dumps(hr.make(name).start(0)))
        for option in record["options"]:
            for value in 10**999, ["money"] * 900_000:
                absurd = record | {"options": record["options"] | {option: value}}
                yield f"loads, absurd {option}", hr.loads, json.dumps(absurd)

    data = hr.to_data(view)
    deep = reduce(lambda inner, _: [inner], range(100_000), [])
    for name, value in {"deep": deep, "long": [0] * 10**7, "huge": 10**10**6}.items():
        move = {"type": "propose", "seats": value}
        yield f"move_from_data, {name}", partial(hr.move_from_data, state.game), move
        yield f"view_from_data, {name}", hr.view_from_data, data | {"events": value}
        yield f"Board.from_data, {name}", sn.Board.from_data, {"spaces": value, "paths": []}
    events = [data["events"][0]] * 299_000 + [None]
    yield "view_from_data, a fault in the last event", hr.view_from_data, data | {"events": events}


def main():
    resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
    times = []
    for name, read, given in cases():
        start = time.process_time()
        try:
            read(given)
        except hr.HiddenRolesError:
            times.append((time.process_time() - start, name))
        else:
            sys.exit(f"accepted: {name}")
    print(*max(times))


if __name__ == "__main__":
    main()
