"""One browser's websocket: what it is sent, and what it may ask for."""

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

#: The codes with which a websocket is closed.
TRY_LATER, BAD_REQUEST, WRONG_LINK, UNREADABLE = 1013, 4400, 4404, 4422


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
    _since: int = 0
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
                self._shown = self.table.state
                view, names = self._shown.observe(self.seat), self.table.names
                frame = frames.update(view, names, self._since, self.language, self.table.asked)
                self._since = len(view.events)
                await self.websocket.send_json(frame)
            if answer:
                await self.websocket.send_json(answer)

    def _answer(self, data: str) -> dict[str, Any]:
        """Act on a message, and return the answer, which has the message's ``id``."""
        receipt = None
        try:
            message = read(data)
            if message == {"ping": True}:
                return {"type": "pong"}
            receipt = _id_of(message)
            answer = self._act(message, receipt)
        except (hr.IllegalMoveError, RequestError) as error:
            answer = {"type": "error", "code": error.code, "message": str(error)}
        except sqlite3.Error as error:
            logging.error("Could not save a move: %s", error)
            problem = "the server could not save that; try again"
            answer = {"type": "error", "code": "not_saved", "message": problem}
        return {"type": "done", **answer, "id": receipt}

    def _act(self, message: object, receipt: str) -> dict[str, Any]:
        state, seat = self.table.state, self.seat
        if seat is None:
            raise RequestError("a spectator can only watch")
        if self.tables.has_taken(self.table, seat, receipt):
            return {}
        match message:
            case {"path": str(path), **rest}:
                menu = self._menu(path, rest.get("text", ""))
                if menu.move is None or menu.needs_text:
                    return {"type": "menu", "menu": frames.menu(menu)}
                state = state.apply(seat, menu.move)
            case {"say": str(words)} if words.strip():
                state = state.say(seat, words)
            case _:
                raise RequestError("send a path, or something to say")
        self.tables.advance(self.table, state, (seat, receipt))
        return {}

    def _menu(self, path: str, words: Any) -> text.Menu:
        view, names = self.table.state.observe(self.seat), self.table.names
        try:
            return text.menu(view, names, path=path, text=words, language=self.language)
        except hr.DecodeError as error:
            raise RequestError(str(error), "stale_step") from None


def _id_of(message: object) -> str:
    match message:
        case {"id": str(receipt)} if re.fullmatch(r"[\w-]{1,64}", receipt, re.ASCII):
            return receipt
    raise RequestError("a message needs an id of up to 64 letters, digits and hyphens")
