"""The tables: saving their games, and finding them by link."""

import asyncio
import hashlib
import json
import secrets
import sqlite3
from collections.abc import Callable, Coroutine, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import hiddenroles as hr

SCHEMA = """
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS tables (id INTEGER PRIMARY KEY, people TEXT, record TEXT);
CREATE TABLE IF NOT EXISTS earlier (id INTEGER PRIMARY KEY, table_id INTEGER, record TEXT);
CREATE TABLE IF NOT EXISTS links (digest TEXT PRIMARY KEY, table_id INTEGER, seat INTEGER);
CREATE TABLE IF NOT EXISTS receipts (
    table_id INTEGER, seat INTEGER, id TEXT, PRIMARY KEY (table_id, seat, id)
);
"""
#: Seconds to wait for a database that another program has locked. Every table waits with it.
PATIENCE = 1


@dataclass
class Table:
    """A group of players, with the game that they are at."""

    id: int
    #: Per seat, a person's name, or ``None`` for a bot.
    people: list[str | None]
    state: hr.State
    #: The games that came before it, oldest first.
    earlier: list[hr.State]
    #: By step, the seats that were to act when it began.
    asked: dict[int, tuple[int, ...]]
    #: One for each open connection, set whenever it has something new to send.
    watchers: set[asyncio.Event] = field(default_factory=set)

    @property
    def names(self) -> list[str]:
        return [name or f"Bot {seat}" for seat, name in enumerate(self.people)]

    @property
    def number(self) -> int:
        """Which of the table's games this is, from 1."""
        return len(self.earlier) + 1

    @property
    def finished(self) -> list[hr.State]:
        return [state for state in (*self.earlier, self.state) if state.outcome]

    def show(self, state: hr.State) -> None:
        self.state = state
        self.asked.setdefault(state.step, state.to_act)
        for changed in self.watchers:
            changed.set()

    @contextmanager
    def watch(self) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        changed.set()
        self.watchers.add(changed)
        try:
            yield changed
        finally:
            self.watchers.remove(changed)


class Tables:
    """Every table of one server process.

    It all runs on one event loop, and nothing awaits between reading a state and replacing it,
    so there are no locks.
    """

    def __init__(
        self, database: str, bots: Callable[["Tables", Table], Coroutine[None, None, None]]
    ) -> None:
        self._db = sqlite3.connect(database, timeout=PATIENCE)
        self._db.executescript(SCHEMA)
        self._bots = bots
        self._open: dict[int, tuple[Table, asyncio.Task[None]]] = {}
        self._visitors: dict[int, int] = {}

    def close(self) -> None:
        self._db.close()

    def create(self, game: hr.Game, people: Sequence[str | None]) -> dict[int | None, str]:
        """Deal a game, and return a token for each person's seat and one for spectators."""
        seats = [seat for seat, name in enumerate(people) if name]
        tokens = {seat: secrets.token_urlsafe(16) for seat in [*seats, None]}
        with self._db:
            # With no seed, start() takes one that nobody can guess.
            row = json.dumps(people), hr.dumps(game.start())
            table_id = self._db.execute("INSERT INTO tables VALUES (NULL, ?, ?)", row).lastrowid
            links = [(_digest(token), table_id, seat) for seat, token in tokens.items()]
            self._db.executemany("INSERT INTO links VALUES (?, ?, ?)", links)
        return tokens

    def find(self, token: str) -> tuple[int, int | None] | None:
        """Return the table and the seat that a token opens, if any."""
        query = "SELECT table_id, seat FROM links WHERE digest = ?"
        found: tuple[int, int | None] | None = self._db.execute(query, [_digest(token)]).fetchone()
        return found

    def load(self, table_id: int) -> Table:
        query = "SELECT people, record FROM tables WHERE id = ?"
        people, record = self._db.execute(query, [table_id]).fetchone()
        query = "SELECT record FROM earlier WHERE table_id = ? ORDER BY id"
        earlier = [hr.loads(old) for (old,) in self._db.execute(query, [table_id])]
        state = hr.loads(record)
        asked = {frame.state.step: frame.state.to_act for frame in hr.replay(state)}
        return Table(table_id, json.loads(people), state, earlier, asked)

    @contextmanager
    def visit(self, table_id: int) -> Iterator[Table]:
        """Keep a table in memory, with its bots playing, for as long as anyone is there."""
        if table_id not in self._open:
            table = self.load(table_id)
            self._open[table_id] = table, asyncio.create_task(self._bots(self, table))
        table, bots = self._open[table_id]
        self._visitors[table_id] = self._visitors.get(table_id, 0) + 1
        try:
            yield table
        finally:
            self._visitors[table_id] -= 1
            if not self._visitors[table_id]:
                bots.cancel()
                del self._open[table_id], self._visitors[table_id]

    def has_taken(self, table: Table, seat: int, receipt: str) -> bool:
        """Return whether a seat's message with this id has been played already."""
        query = "SELECT 1 FROM receipts WHERE table_id = ? AND seat = ? AND id = ?"
        return self._db.execute(query, [table.id, seat, receipt]).fetchone() is not None

    def advance(
        self, table: Table, state: hr.State, receipt: tuple[int, str] | None = None
    ) -> None:
        """Save a state, and only then show it: what a player has seen survives a crash.

        The seat and id of the message that led to it go into the same transaction.
        """
        with self._db:
            if receipt:
                self._db.execute("INSERT INTO receipts VALUES (?, ?, ?)", [table.id, *receipt])
            row = hr.dumps(state), table.id
            self._db.execute("UPDATE tables SET record = ? WHERE id = ?", row)
        table.show(state)

    def rematch(self, table: Table) -> None:
        """Put a finished game away, and deal the next. Every link leads on to it."""
        state = table.state.game.start()
        with self._db:
            row = table.id, hr.dumps(table.state)
            self._db.execute("INSERT INTO earlier VALUES (NULL, ?, ?)", row)
            self._db.execute(
                "UPDATE tables SET record = ? WHERE id = ?", [hr.dumps(state), table.id]
            )
        table.earlier.append(table.state)
        table.asked.clear()
        table.show(state)


def _digest(token: str) -> str:
    """Only this is stored, so the time that a look-up takes tells nothing about a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
