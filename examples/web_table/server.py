"""The HTTP routes. A body is ``application/json`` of up to 64 KiB, and ``?language=`` is optional.

- ``GET /languages`` lists the codes that ``language`` takes.
- ``GET /games`` lists each game's ``name``, ``title``, ``description``, ``match_games``, its table
  ``sizes`` and its usual number of ``players``. ``fields`` has the schema of each option, and
  ``suggested`` the values to start from, by size.
- ``POST /tables`` takes ``{"game", "options", "people"}``, where a person is a name of up to 30
  characters, or ``null`` for a bot. It answers 201 with ``links``, which have a ``seat``, a
  ``name`` and a ``token``. The spectators' seat is ``null``.
- ``POST /result`` takes a token as a string, and says how the table's latest finished game ended.
  It answers ``null`` if none has.

A refusal has an ``error`` and a ``code``. With the status 400, that is ``bad_request``,
``bad_name`` with the ``seat`` at fault, or ``bad_options`` with the ``options`` at fault. With 503
it is ``not_saved``, and the request may be tried again.
"""

import logging
import sqlite3
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

import hiddenroles as hr
from hiddenroles import text

from . import lobby
from .reading import MAX_REQUEST, RequestError, language_of, read
from .sockets import socket
from .tables import Tables

STATIC = Path(__file__).parent / "static"
POLICY = "default-src 'self'; img-src data:; frame-ancestors 'none'"


def make_app(tables: Tables) -> Starlette:
    app = Starlette(
        routes=[
            Route("/", page),
            Route("/languages", languages),
            Route("/games", games),
            Route("/tables", new_table, methods=["POST"]),
            Route("/result", result, methods=["POST"]),
            WebSocketRoute("/socket", socket),
            Mount("/static", StaticFiles(directory=STATIC)),
        ],
        exception_handlers={RequestError: refused, sqlite3.Error: not_saved},
    )
    app.state.tables = tables
    return app


async def page(_: Request) -> Response:
    return FileResponse(STATIC / "index.html", headers={"Content-Security-Policy": POLICY})


async def languages(_: Request) -> Response:
    return JSONResponse(text.LANGUAGES)


async def games(request: Request) -> Response:
    return JSONResponse(lobby.catalogue(language_of(request)))


async def _body(request: Request) -> object:
    # Another site's form cannot send this type.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise RequestError("send it as application/json")
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MAX_REQUEST:
            raise RequestError(f"a request may have {MAX_REQUEST:,} bytes")
    return read(body)


async def new_table(request: Request) -> Response:
    """Deal a table, and return its links' tokens."""
    game, people = lobby.read_table(await _body(request), language_of(request))
    tokens = request.app.state.tables.create(game, people)
    links = [
        {"seat": seat, "name": None if seat is None else people[seat], "token": token}
        for seat, token in tokens.items()
    ]
    return JSONResponse({"links": links}, 201)


async def result(request: Request) -> Response:
    """Take a link's token, and say how the latest finished game of its table ended."""
    tables, token = request.app.state.tables, await _body(request)
    if not isinstance(token, str) or not (link := tables.find(token)):
        raise RequestError("this link opens no table")
    try:
        table = tables.load(link[0])
    except hr.DecodeError:
        raise RequestError("this server cannot read that table") from None
    last = table.finished[-1].outcome if table.finished else None
    return JSONResponse(last and text.describe(last, table.names, language=language_of(request)))


async def refused(_: Request, error: Exception) -> Response:
    assert isinstance(error, RequestError)
    return JSONResponse({"error": str(error), "code": error.code, **error.details}, 400)


async def not_saved(_: Request, error: Exception) -> Response:
    logging.error("Could not save a table: %s", error)
    answer = {"error": "the server could not save the table; try again", "code": "not_saved"}
    return JSONResponse(answer, 503, {"Retry-After": "2"})
