"""How each game ended, in four bytes a game."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from typing import NamedTuple

import attrs


class Ending(NamedTuple):
    """What a game's rows need beyond its fixture. Many games share one."""

    team: str | None
    reason: str
    winners: tuple[int, ...]
    scores: tuple[int, ...]
    #: The seat of each fault, ascending.
    faults: tuple[int, ...]


@attrs.define
class Endings:
    """The different endings, numbered, and for each game the number of its own."""

    numbers: dict[Ending, int] = attrs.Factory(dict)
    #: Runs of games in a row, each under the index that would come next.
    runs: dict[int, array[int]] = attrs.Factory(dict)

    def add(self, index: int, ending: Ending) -> None:
        run = self.runs.pop(index, None) or array("I")
        run.append(self.numbers.setdefault(ending, len(self.numbers)))
        self.runs[index + 1] = run

    def merge(self, other: Endings) -> None:
        for index, ending in other:
            self.add(index, ending)

    def copy(self) -> Endings:
        return Endings(self.numbers.copy(), {stop: run[:] for stop, run in self.runs.items()})

    def __iter__(self) -> Iterator[tuple[int, Ending]]:
        """Yield each game's index and ending, in order."""
        endings = list(self.numbers)
        for stop, run in sorted(self.runs.items()):
            yield from enumerate(map(endings.__getitem__, run), stop - len(run))
