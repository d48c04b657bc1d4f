"""Tables in SQLite. The file holds every secret."""

import json
import sqlite3
from contextlib import closing
from typing import Any

import attrs

import hiddenroles as hr

from .table import Person, Post, Table


class Store:
    """A row for each table. Its game and its unsent posts are saved together, or not at all."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._run("CREATE TABLE IF NOT EXISTS games (id TEXT PRIMARY KEY, busy INTEGER, data TEXT)")

    def add(self, table: Table) -> bool:
        """Save a new table, and return whether its id was free."""
        try:
            self._run("INSERT INTO games VALUES (?, ?, ?)", *_row(table))
        except sqlite3.IntegrityError:
            return False
        return True

    def save(self, table: Table) -> None:
        """Save a table in place of what it was."""
        self._run("REPLACE INTO games VALUES (?, ?, ?)", *_row(table))

    def remove(self, table_id: str) -> None:
        """Forget a table."""
        self._run("DELETE FROM games WHERE id = ?", table_id)

    def load(self, table_id: str) -> Table | None:
        """Return a table, if there is one with this id."""
        rows = self._run("SELECT data FROM games WHERE id = ?", table_id)
        return _table(json.loads(rows[0][0])) if rows else None

    def busy(self) -> list[str]:
        """Return the ids of the tables with a timer running or a post to send."""
        return [table_id for (table_id,) in self._run("SELECT id FROM games WHERE busy")]

    def _run(self, statement: str, *values: object) -> list[Any]:
        # A connection each, so that any thread may call. A click cannot wait long for a lock.
        with closing(sqlite3.connect(self._path, timeout=2)) as db, db:
            return db.execute(statement, values).fetchall()


def _row(table: Table) -> tuple[str, bool, str]:
    data = attrs.asdict(table, filter=lambda field, _: field.name not in ("game", "earlier"))
    data["game"] = hr.to_data(table.game)
    data["earlier"] = [hr.to_data(outcome) for outcome in table.earlier]
    data["state"] = table.state and hr.dumps(table.state)
    return table.id, table.busy, json.dumps(data)


def _table(data: dict[str, Any]) -> Table:
    data["game"] = game = hr.make(**data["game"])
    data["earlier"] = [hr.outcome_from_data(game, outcome) for outcome in data["earlier"]]
    data["state"] = data["state"] and hr.loads(data["state"])
    data["people"] = [Person(**person) for person in data["people"]]
    data["outbox"] = [Post(**post) for post in data["outbox"]]
    return Table(**data)
