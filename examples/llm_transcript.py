"""For ``llm_table.py``: the transcript, and the moves and tokens that are counted from it.

Each line has its ``kind`` and the number of its ``game``. An ``event`` has its ``step`` and public
``text``, and a ``fault`` has the server's ``fault``. The other kinds have the ``step``, ``seat``
and ``model``, the server's whole ``body`` with any counts of tokens, and these keys:

- ``move``: the ``reply``, and the ``move`` that was read from it.
- ``unreadable``: the ``reply``, and the parser's ``error``, which the model is sent.
- ``no_answer``: ``why``, as when the reply was cut off, refused, empty or broken. It counts as one
  of a move's three answers, and in a discussion the seat stays silent.
- ``default``: the default ``move``, which was played for want of an answer.
- ``talk``: the ``reply``, and the ``talk`` and ``statement`` that reached the table.
"""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path

#: The number of the game that the running task plays.
GAME = ContextVar("GAME", default=0)
TOKENS = ("prompt_tokens", "completion_tokens")
#: What is counted for each seat. Its moves are those that a model was asked for.
COUNTS = ("moves", "default_moves", *TOKENS)


class Transcript:
    """A line of JSON for everything that the models and the servers do."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "transcript.jsonl"

    def begin(self) -> None:
        """Create the file, or end the half line that a killed run may have left in it."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with open(self.path, "a+b") as file:
            file.seek(max(file.tell() - 1, 0))
            if file.read() not in (b"", b"\n"):
                file.write(b"\n")

    def note(self, kind: str, **facts: object) -> None:
        """Add a line."""
        line = json.dumps({"kind": kind, "game": GAME.get(), **facts}, ensure_ascii=False)
        with open(self.path, "a", encoding="utf-8", errors="replace") as file:
            print(line, file=file)

    def counts(self) -> defaultdict[tuple[int, int, str], Counter[str]]:
        """Return the :data:`COUNTS` by the number of the game, the seat and its model."""
        counts: defaultdict[tuple[int, int, str], Counter[str]] = defaultdict(Counter)
        decisions = {}  # A move that was asked for again after a stop counts once.
        with open(self.path, "rb") as file:
            for line in file:
                with suppress(ValueError, KeyError):  # It is half a line, or about no seat.
                    note = json.loads(line)
                    place = note.get("game", 0), note["seat"], note["model"]
                    counts[place].update({name: note.get(name, 0) for name in TOKENS})
                    if note["kind"] in ("move", "default"):
                        decisions[place, note["step"]] = note["kind"]
        for (place, _), kind in decisions.items():
            counts[place].update(moves=1, default_moves=int(kind == "default"))
        return counts
