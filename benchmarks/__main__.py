"""Measure speed and memory, and print a table: ``python -m benchmarks [group ...]``."""

import platform
import sys

from benchmarks import costs, learning, peers

GROUPS = {
    group.__name__: group
    for group in (
        peers.open_spiel,
        peers.tyrant,
        peers.other_games,
        learning.batch,
        learning.batch_costs,
        learning.batch_processes,
        learning.batch_memory,
        learning.hanabi,
        learning.pettingzoo,
        learning.long_episodes,
        learning.relative,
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
    return f"{row.what:<68} {row.value:7.2f} {row.unit}"


def main(names):
    if unknown := set(names) - set(GROUPS):
        sys.exit(f"no such group: {', '.join(sorted(unknown))}; choose from {', '.join(GROUPS)}")
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    for name in names or GROUPS:
        for row in GROUPS[name]():
            print(line(row), flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
