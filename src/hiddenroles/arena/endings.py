"""How each game ended. Every figure in the results is worked out from this."""

import json
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple
from zlib import crc32

from hiddenroles.arena.schedule import Fixture
from hiddenroles.core.events import Said
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.rules import steps_of
from hiddenroles.core.state import State
from hiddenroles.data.codec import to_data
from hiddenroles.data.records import dumps

_GAMES_PER_PAGE = 64


class SeatResult(NamedTuple):
    """How one seat did in one game. The role and the team are those that it was dealt."""

    bot: str
    role: str
    team: str
    won: bool
    score: int
    faults: int

    def was_dealt(self, team: str | None, role: str | None) -> bool:
        """Return whether the seat had this team and role. ``None`` stands for any."""
        return team in (None, self.team) and role in (None, self.role)


class Ending(NamedTuple):
    """All that the arena keeps of a finished game."""

    game: int
    winner: str | None
    #: That team, and any other whose members all won.
    winning: frozenset[str]
    reason: str
    seats: tuple[SeatResult, ...]
    checksum: int
    #: The game's record, if records are kept.
    record: str | None


def ending_of(fixture: Fixture, state: State, faults: Sequence[int], keep_record: bool) -> Ending:
    """Return the ending of a fixture, from its last state and the seat of each fault."""
    start, outcome = fixture.start, state.outcome
    assert outcome is not None
    seats = tuple(
        SeatResult(
            bot=bot,
            role=str(start.roles[seat]),
            team=str(start._world.team_of(seat)),
            won=seat in outcome.winners,
            score=outcome.scores[seat],
            faults=faults.count(seat),
        )
        for seat, bot in enumerate(fixture.lineup)
    )
    winner = None if outcome.team is None else str(outcome.team)
    losing = {team for seat, team in enumerate(outcome.teams) if seat not in outcome.winners}
    winning = frozenset(map(str, filter(None, {outcome.team} | set(outcome.teams) - losing)))
    record = dumps(state) if keep_record else None
    return Ending(
        fixture.index, winner, winning, str(outcome.reason), seats, checksum_of(state), record
    )


def checksum_of(state: State) -> int:
    """Return a number that tells whether a game that is played again has gone the same way."""
    # It covers the moves and the talk, as the record does, which takes far longer to write.
    world = state._world
    moves = [_move_text(move) for step in steps_of(world._history) for move in step.values()]
    talk = [repr(event) for event in world._public.entries() if isinstance(event, Said)]
    return crc32("".join(moves + talk).encode())


@lru_cache(4096)
def _move_text(move: BaseMove) -> str:
    return json.dumps(to_data(move))


class Endings:
    """The endings of a run's games, which may be added in any order.

    Few values occur, so each is stored once, and a game is a row of four-byte numbers: one for its
    winner and reason, its checksum, and one for each seat. The rows are kept in pages of games
    with neighbouring numbers. A row of zeros is a game that has not been added.
    """

    def __init__(self, players: int) -> None:
        self._width = 2 + players
        self._values: list[Any] = [None]
        self._numbers: dict[Any, int] = {}
        self._pages: dict[int, array[int]] = {}
        self._records: dict[int, str] = {}
        self._count = 0

    def add(self, ending: Ending) -> None:
        """Store the ending of a game that has none yet."""
        page, cells = self._place(ending.game)
        if page not in self._pages:
            self._pages[page] = array("I", [0]) * self._width * _GAMES_PER_PAGE
        result = self._number((ending.winner, ending.winning, ending.reason))
        row = result, ending.checksum, *map(self._number, ending.seats)
        self._pages[page][cells] = array("I", row)
        if ending.record is not None:
            self._records[ending.game] = ending.record
        self._count += 1

    def get(self, game: int) -> Ending | None:
        """Return a game's ending, or ``None`` if it has not been added."""
        page, cells = self._place(game)
        if page not in self._pages:
            return None
        result, checksum, *numbers = self._pages[page][cells]
        if not result:
            return None
        winner, winning, reason = self._values[result]
        seats = tuple(map(self._values.__getitem__, numbers))
        return Ending(game, winner, winning, reason, seats, checksum, self._records.get(game))

    def _place(self, game: int) -> tuple[int, slice]:
        page, row = divmod(game, _GAMES_PER_PAGE)
        return page, slice(row * self._width, (row + 1) * self._width)

    def _number(self, value: object) -> int:
        if value not in self._numbers:
            self._numbers[value] = len(self._values)
            self._values.append(value)
        return self._numbers[value]

    def __iter__(self) -> Iterator[Ending]:
        """Yield the endings in the order of their games."""
        for page in sorted(self._pages):
            games = range(page * _GAMES_PER_PAGE, (page + 1) * _GAMES_PER_PAGE)
            yield from filter(None, map(self.get, games))

    def __len__(self) -> int:
        return self._count

    def __eq__(self, other: object) -> bool:
        """Return whether the games are the same, whether or not their records were kept."""
        if not isinstance(other, Endings):
            return NotImplemented
        return len(self) == len(other) and all(
            ours._replace(record=None) == theirs._replace(record=None)
            for ours, theirs in zip(self, other, strict=True)
        )
