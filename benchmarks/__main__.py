"""Measure speed and memory, and print a table: ``python -m benchmarks [group ...]``."""

import platform
import sys

from benchmarks import costs, peers

GROUPS = {
    group.__name__: group
    for group in (
        peers.open_spiel,
        peers.tyrant,
        peers.other_games,
        peers.pettingzoo,
        costs.long_history,
        costs.sampling,
        costs.largest_cast,
        costs.believing,
        costs.reconstructing,
        costs.memory,
        costs.importing,
        costs.workers,
        costs.refusing,
    )
}


def line(row):
    if row.value is None:
        return f"{row.what:<68} not measured: {row.unit}"
    target = ""
    if row.at_least is not None:
        target = f">= {row.at_least:<5} {'ok' if row.value >= row.at_least else 'MISSED'}"
    elif row.at_most is not None:
        target = f"<= {row.at_most:<5} {'ok' if row.value <= row.at_most else 'MISSED'}"
    return f"{row.what:<68} {row.value:7.2f} {row.unit:<8} {target}".rstrip()


def main(names):
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"no such group: {', '.join(sorted(unknown))}; choose from {', '.join(GROUPS)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names or GROUPS:
        for row in GROUPS[name]():
            print(line(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
