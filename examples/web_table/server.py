"""The routes: the page, the list of games, a new table, and a websocket for each open link."""

import asyncio
import json
import logging
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket, WebSocketDisconnect

import hiddenroles as hr

from . import frames
from .tables import Table, Tables

STATIC = Path(__file__).parent / "static"
MAX_REQUEST = 64 * 1024
MAX_NAME = 30
#: The code with which a websocket is closed if its link opens no table.
WRONG_LINK = 4404
POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"


class RequestError(Exception):
    """Something from a browser that makes no sense. The message goes back to it."""


def make_app(tables: Tables) -> Starlette:
    app = Starlette(
        routes=[
            Route("/", page),
            Route("/games", games),
            Route("/tables", new_table, methods=["POST"]),
            WebSocketRoute("/socket", socket),
            Mount("/static", StaticFiles(directory=STATIC)),
        ]
    )
    app.state.tables = tables
    return app


async def page(_: Request) -> Response:
    return FileResponse(STATIC / "index.html", headers={"Content-Security-Policy": POLICY})


async def games(_: Request) -> Response:
    return JSONResponse(frames.catalogue())


async def new_table(request: Request) -> Response:
    """Take ``{game, options, people}``, where ``null`` is a bot, and return the links' tokens."""
    try:
        # Another site's form cannot send this type.
        if request.headers.get("content-type", "").partition(";")[0] != "application/json":
            raise RequestError("send the table as application/json")
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_REQUEST:
                raise RequestError(f"a request may have {MAX_REQUEST:,} bytes")
        match _read(body):
            case {"game": str(name), "options": dict(options), "people": list(listed)}:
                if "name" in options:
                    raise RequestError("name is not an option")
                game = hr.make(name, **{**options, "players": len(listed)})
                people = [_person(entry) for entry in listed]
            case _:
                raise RequestError("a table needs a game, its options and a list of people")
    except (RequestError, hr.SetupError) as error:
        return JSONResponse({"error": str(error)}, 400)
    tokens = request.app.state.tables.create(game, people)
    links = [
        {"seat": seat, "name": None if seat is None else people[seat], "token": token}
        for seat, token in tokens.items()
    ]
    return JSONResponse({"links": links}, 201)


def _person(name: object) -> str | None:
    if name is None:
        return None
    if not isinstance(name, str) or len(name) > MAX_NAME or not name.isprintable():
        raise RequestError(f"a name may have up to {MAX_NAME} printable characters")
    return name.strip() or None


def _read(data: str | bytes | None) -> Any:
    try:
        return json.loads(data or "")
    except (ValueError, RecursionError):
        raise RequestError("that is not JSON") from None


async def socket(websocket: WebSocket) -> None:
    """Serve one browser. Its first message is its token, which so stays out of every URL log."""
    tables: Tables = websocket.app.state.tables
    await websocket.accept()
    with suppress(WebSocketDisconnect):
        try:
            link = tables.find(await asyncio.wait_for(_receive(websocket), 30))
        except TimeoutError:
            return
        if link is None:
            await websocket.close(WRONG_LINK, "This link opens no table.")
            return
        table_id, seat = link
        with tables.visit(table_id) as table:
            async with asyncio.TaskGroup() as tasks:
                sender = tasks.create_task(_send_updates(websocket, table, seat))
                with suppress(WebSocketDisconnect):
                    while True:
                        if problem := _handle(tables, table, seat, await _receive(websocket)):
                            await websocket.send_json({"type": "error", **problem})
                sender.cancel()


async def _receive(websocket: WebSocket) -> str:
    message = await websocket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or ""


async def _send_updates(websocket: WebSocket, table: Table, seat: int | None) -> None:
    """Send everything at first, and then what is new. A slow browser holds up nobody else."""
    since = 0
    with table.watch() as changed, suppress(WebSocketDisconnect):
        while await changed.wait():
            changed.clear()
            view = table.state.observe(seat)
            await websocket.send_json(frames.update(view, table.names, since))
            since = len(view.events)


def _handle(tables: Tables, table: Table, seat: int | None, data: str) -> dict[str, str] | None:
    """Play a move or a message, or return why not. The seat comes from the link alone."""
    state = table.state
    try:
        if seat is None:
            raise RequestError("a spectator can only watch")
        match _read(data):
            case {"move": move, "step": int(step)}:
                state = state.apply(seat, hr.move_from_data(state.game, move), step=step)
            case {"say": str(words)} if words.strip():
                state = state.say(seat, words)
            case _:
                raise RequestError("send a move with its step, or something to say")
        tables.advance(table, state)
    except hr.IllegalMoveError as error:
        return {"code": error.code, "message": str(error)}
    except (RequestError, hr.DecodeError) as error:
        return {"code": "bad_request", "message": str(error)}
    except sqlite3.Error:
        logging.exception("Could not save a move")
        return {"code": "not_saved", "message": "the server could not save that; try again"}
    return None
