"""One browser's websocket, at ``/socket?language=en``. Its first message is a link's token.

The server sends an ``update`` at once and after each change, as ``frames`` describes. It answers
``{"ping": true}`` with a ``pong``. Any other message needs an ``id`` of up to 64 letters, digits
and hyphens, which its seat has not used before, and one of these keys:

- ``path`` chooses from the menu, with a ``text`` if that ``needs_text``. With ``preview``, the move
  at the end of the path is only shown.
- ``statement`` chooses a path in the menu of statements, which begins at ``""``.
- ``say`` talks. After the end of a game, talk goes into the record's notes.
- ``retract`` takes back the move that is pending in the step with that number.
- ``rematch`` deals the game after the one with that number.

A message that also gives the number of its ``game`` is refused in any other game. The answer has
the same ``id``. Its ``type`` is ``done``, ``menu``, or ``error`` with a ``code`` and a ``message``.
After ``not_saved``, or no answer, send the same message again: no ``id`` is played twice.
"""

import asyncio
import logging
import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect, WebSocketState

import hiddenroles as hr
from hiddenroles import text

from . import frames
from .reading import RequestError, language_of, read
from .tables import Table, Tables

#: A websocket is closed with these codes: if the database is locked, for an unknown language, for
#: an unknown token, and if the table's record cannot be read, as when its game was not imported.
TRY_LATER, BAD_REQUEST, WRONG_LINK, UNREADABLE = 1013, 4400, 4404, 4422
MAX_MESSAGE = 4000


async def socket(websocket: WebSocket) -> None:
    """Serve one browser. Its first message is its token, which so stays out of every URL log."""
    tables: Tables = websocket.app.state.tables
    await websocket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        try:
            language = language_of(websocket)
            link = tables.find(await asyncio.wait_for(_receive(websocket), 30))
            if link is None:
                await websocket.close(WRONG_LINK, "This link opens no table.")
                return
            table_id, seat = link
            with tables.visit(table_id) as table:
                await Visitor(websocket, tables, table, seat, language).serve()
        except RequestError as error:
            await websocket.close(BAD_REQUEST, str(error))
        except sqlite3.Error as error:
            logging.error("Could not open a table: %s", error)
            await websocket.close(TRY_LATER, "The database is busy.")
        except hr.DecodeError as error:
            logging.error("Could not read a table: %s", error)
            await websocket.close(UNREADABLE, "This server cannot read that table.")


async def _receive(websocket: WebSocket) -> str:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


@dataclass
class Visitor:
    websocket: WebSocket
    tables: Tables
    table: Table
    #: It comes from the link alone, and never from a message.
    seat: int | None
    language: str
    _shown: hr.State | None = None
    #: How many events the browser has of which game, and how many games had ended by its recap.
    _since: int = 0
    _game: int = 0
    _recapped: int = 0
    _sending: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def serve(self) -> None:
        """Each browser has its own tasks, so a slow one holds up nobody else."""
        async with asyncio.TaskGroup() as tasks:
            follower = tasks.create_task(self._follow())
            with suppress(WebSocketDisconnect):
                while True:
                    await self._send(self._answer(await _receive(self.websocket)))
            follower.cancel()

    async def _follow(self) -> None:
        with self.table.watch() as changed, suppress(WebSocketDisconnect):
            while await changed.wait():
                changed.clear()
                await self._send(None)

    async def _send(self, answer: dict[str, Any] | None) -> None:
        """Send what is new before an answer, so that no move is "done" before it can be seen."""
        async with self._sending:
            if self.websocket.application_state is WebSocketState.DISCONNECTED:
                raise WebSocketDisconnect  # The other task has found that out.
            if self._shown is not self.table.state:
                await self.websocket.send_json(self._update())
            if answer:
                await self.websocket.send_json(answer)

    def _update(self) -> dict[str, Any]:
        table, view = self.table, self.table.state.observe(self.seat)
        since = self._since if self._game == table.number else 0
        frame = frames.update(view, table.names, since, self.language, table.asked)
        if self._recapped < len(table.finished):
            frame["recap"] = text.recap(table.finished[-1], table.names, language=self.language)
        self._shown, self._game = table.state, table.number
        self._since, self._recapped = len(view.events), len(table.finished)
        return frame | frames.between_games(table, self.language)

    def _answer(self, data: str) -> dict[str, Any]:
        """Act on a message, and return the answer, which has the message's ``id``."""
        receipt = None
        try:
            message = read(data)
            if message == {"ping": True}:
                return {"type": "pong"}
            receipt = _id_of(message)
            answer = self._act(message, receipt)
        except hr.DecodeError as error:  # The menu no longer has that path.
            answer = {"type": "error", "code": "stale_step", "message": str(error)}
        except (hr.IllegalMoveError, RequestError) as error:
            answer = {"type": "error", "code": error.code, "message": str(error)}
        except sqlite3.Error as error:
            logging.error("Could not save a move: %s", error)
            problem = "the server could not save that; try again"
            answer = {"type": "error", "code": "not_saved", "message": problem}
        return {"type": "done", **answer, "id": receipt}

    def _act(self, message: dict[str, Any], receipt: str) -> dict[str, Any]:
        table, state, seat = self.table, self.table.state, self.seat
        if seat is None:
            raise RequestError("a spectator can only watch")
        if self.tables.has_taken(table, seat, receipt):
            return {}
        view, language = state.observe(seat), self.language
        match message:
            case {"rematch": int(after)}:
                if after == table.number and state.outcome:  # Or another player was quicker.
                    self.tables.rematch(table)
                return {}
            case {"game": game} if game != table.number:
                raise RequestError("that was for another game", "stale_step")
            case {"path": str(path)}:
                words = message.get("text", "")
                menu = text.menu(view, table.names, path=path, text=words, language=language)
                if menu.move is None or menu.needs_text or message.get("preview"):
                    return {"type": "menu", "menu": frames.menu(menu)}
                state = state.apply(seat, menu.move)
            case {"statement": str(path)}:
                menu = text.talk_menu(view, table.names, path=path, language=language)
                if menu.move is None:
                    return {"type": "menu", "menu": frames.menu(menu)}
                state = state.say(seat, statement=menu.move)
            case {"retract": int(step)}:
                state = state.retract(seat, step=step)
            case {"say": str(words)} if words.strip():
                state = _chat(state, seat, words) if state.outcome else state.say(seat, words)
            case _:
                raise RequestError("send a path, or something to say")
        self.tables.advance(table, state, (seat, receipt))
        return {}


def _chat(state: hr.State, seat: int, words: str) -> hr.State:
    """Keep talk in the notes of a game that is over, whose rules take no more."""
    if len(words) > MAX_MESSAGE:
        raise RequestError(f"a message may have {MAX_MESSAGE:,} characters", "bad_text")
    try:
        return state.with_notes({"chat": [*state.notes.get("chat", ()), (seat, words)]})
    except hr.SetupError as error:
        raise RequestError(str(error), "bad_text") from None


def _id_of(message: object) -> str:
    match message:
        case {"id": str(receipt)} if re.fullmatch(r"[\w-]{1,64}", receipt, re.ASCII):
            return receipt
    raise RequestError("a message needs an id of up to 64 letters, digits and hyphens")
