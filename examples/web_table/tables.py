"""The games in progress: saving them, finding them by link, and playing the bots' seats."""

import asyncio
import hashlib
import json
import logging
import random
import secrets
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import hiddenroles as hr
from hiddenroles.bots import heuristic_bot, random_bot

SCHEMA = """
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS tables (id INTEGER PRIMARY KEY, people TEXT, record TEXT);
CREATE TABLE IF NOT EXISTS links (digest TEXT PRIMARY KEY, table_id INTEGER, seat INTEGER);
CREATE TABLE IF NOT EXISTS receipts (
    table_id INTEGER, seat INTEGER, id TEXT, PRIMARY KEY (table_id, seat, id)
);
"""
#: Seconds to wait for a database that another program has locked. Every table waits with it.
PATIENCE = 1


@dataclass
class Table:
    """A game that somebody has open."""

    id: int
    #: Per seat, a person's name, or ``None`` for a bot.
    people: list[str | None]
    state: hr.State
    #: By step, the seats that were to act when it began.
    asked: dict[int, tuple[int, ...]]
    #: One for each open connection, set whenever it has something new to send.
    watchers: set[asyncio.Event] = field(default_factory=set)

    @property
    def names(self) -> list[str]:
        return [name or f"Bot {seat}" for seat, name in enumerate(self.people)]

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

    def __init__(self, database: str, pace: float) -> None:
        self._db = sqlite3.connect(database, timeout=PATIENCE)
        self._db.executescript(SCHEMA)
        self._pace = pace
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

    @contextmanager
    def visit(self, table_id: int) -> Iterator[Table]:
        """Keep a table in memory, with its bots playing, for as long as anyone is there."""
        if table_id not in self._open:
            query = "SELECT people, record FROM tables WHERE id = ?"
            people, record = self._db.execute(query, [table_id]).fetchone()
            state = hr.loads(record)
            asked = {frame.state.step: frame.state.to_act for frame in hr.replay(state)}
            table = Table(table_id, json.loads(people), state, asked)
            self._open[table_id] = table, asyncio.create_task(self._play_bots(table))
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
        table.state = state
        table.asked.setdefault(state.step, state.to_act)
        for changed in table.watchers:
            changed.set()

    async def _play_bots(self, table: Table) -> None:
        with table.watch() as changed:
            while await changed.wait():
                changed.clear()
                try:
                    await self._move_bots(table)
                except Exception:
                    logging.exception("The bots could not move, and will try again")
                    await asyncio.sleep(5)
                    changed.set()

    async def _move_bots(self, table: Table) -> None:
        views = {s: table.state.observe(s) for s in table.state.to_act if table.people[s] is None}
        if not views:
            return
        # They think during the pause, so that a quick answer does not betray a bot with no choice.
        _, moves = await asyncio.gather(
            asyncio.sleep(self._pace),
            asyncio.to_thread(lambda: {seat: _bot(view) for seat, view in views.items()}),
        )
        # People may have moved or talked meanwhile, but the step still waits for these seats.
        self.advance(table, table.state.apply_all(moves))


def _bot(view: hr.View) -> Any:
    rng = random.SystemRandom()
    try:
        return heuristic_bot(view, rng)
    except hr.SetupError:  # A game need not bring rules of thumb.
        return random_bot(view, rng)


def _digest(token: str) -> str:
    """Only this is stored, so the time that a look-up takes tells nothing about a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
