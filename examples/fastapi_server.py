"""A typed HTTP API for every game: `uvicorn --factory examples.fastapi_server:create_app`.

Its OpenAPI document, at /openapi.json and /docs, has each game's own options, views and moves.
Each game has four routes, such as POST /resistance/tables, GET /resistance/view,
POST /resistance/moves and POST /resistance/talk. All but the first need a seat's bearer token, and
replay the table's record. The status is 400 for malformed data, 401 for an unknown token, and 409
for what the rules refuse.
"""

import secrets
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel

import hiddenroles as hr

SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (id INTEGER PRIMARY KEY, game TEXT, record TEXT);
CREATE TABLE IF NOT EXISTS seats (token TEXT PRIMARY KEY, table_id INTEGER, seat INTEGER);
"""
Token = Annotated[HTTPAuthorizationCredentials, Depends(HTTPBearer())]
# `say` checks it. FastAPI's own refusal would echo a NaN, which it cannot write as JSON.
Text = Annotated[Any, Body(embed=True, json_schema_extra={"type": "string"})]


class Invitations(BaseModel):
    """Per seat, the bearer token to send to its player."""

    tokens: list[str]


class Refusal(BaseModel):
    """Why a request was refused. Show it only to the one who asked: it may tell their role."""

    code: str
    detail: str


def routes(name: str, db: sqlite3.Connection) -> APIRouter:
    """Return one game's routes. None awaits, so each reads, applies and saves undisturbed."""
    router = APIRouter(
        prefix=f"/{name}",
        tags=[hr.GAMES[name].title],
        responses={400: {"model": Refusal}, 409: {"model": Refusal}},
        generate_unique_id_function=lambda route: f"{name}_{route.name}",
    )

    def content(kind: str) -> dict[str, Any]:
        reference = f"#/components/schemas/{name.title().replace('_', '')}{kind}"
        return {"content": {"application/json": {"schema": {"$ref": reference}}}}

    a_view: dict[str, Any] = {"response_model": None, "responses": {200: content("View")}}

    def load(token: Token) -> tuple[int, hr.State, hr.Seat]:
        found = db.execute(
            "SELECT id, record, seat FROM seats JOIN tables ON id = table_id"
            " WHERE token = ? AND game = ?",
            (token.credentials, name),
        ).fetchone()
        if found is None:
            raise HTTPException(401, "No seat has this token.", {"WWW-Authenticate": "Bearer"})
        table, record, seat = found
        return table, hr.loads(record), seat

    def save(table: int, state: hr.State) -> None:
        with db:
            db.execute("UPDATE tables SET record = ? WHERE id = ?", (hr.dumps(state), table))

    @router.post("/tables", openapi_extra={"requestBody": content("Options")})
    async def deal(options: Annotated[Any, Body()]) -> Invitations:
        """Deal a new table."""
        if not isinstance(options, dict):
            raise hr.SetupError("the options must be an object")
        state = hr.make(**options | {"name": name}).start()
        tokens = [secrets.token_urlsafe() for _ in range(state.game.players)]
        with db:
            new = db.execute("INSERT INTO tables VALUES (NULL, ?, ?)", (name, hr.dumps(state)))
            seats = [(token, new.lastrowid, seat) for seat, token in enumerate(tokens)]
            db.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
        return Invitations(tokens=tokens)

    @router.get("/view", **a_view)
    async def view(token: Token, since: Annotated[int, Query(ge=0)] = 0) -> dict[str, Any]:
        """Return what your seat knows, without its first `since` events."""
        _, state, seat = load(token)
        return hr.to_data(state.observe(seat), since=since)

    @router.post("/moves", openapi_extra={"requestBody": content("Move")}, **a_view)
    async def move(token: Token, step: int, move: Annotated[Any, Body()]) -> dict[str, Any]:
        """Make a move in the `step` that you saw."""
        table, state, seat = load(token)
        state = state.apply(seat, hr.move_from_data(state.game, move), step=step)
        save(table, state)
        return hr.to_data(state.observe(seat))

    @router.post("/talk", status_code=204)
    async def say(token: Token, text: Text) -> None:
        """Speak to the table."""
        table, state, seat = load(token)
        save(table, state.say(seat, text))

    return router


def create_app(database: str = "games.sqlite") -> FastAPI:
    """Return the app. Run one process of it for a database."""
    db = sqlite3.connect(database, check_same_thread=False)
    db.executescript(SCHEMA)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with closing(db):
            yield

    app = FastAPI(title="Hidden-role games", lifespan=lifespan)

    @app.exception_handler(hr.HiddenRolesError)
    async def refuse(_: Request, error: hr.HiddenRolesError) -> JSONResponse:
        if isinstance(error, hr.IllegalMoveError):
            return JSONResponse({"code": error.code, "detail": str(error)}, 409)
        return JSONResponse({"code": "malformed", "detail": str(error)}, 400)

    for name in hr.GAMES:
        app.include_router(routes(name, db))
    schemas = app.openapi()["components"]["schemas"]  # FastAPI keeps the document that it returns.
    for game in hr.GAMES.values():
        schemas |= hr.json_schema(game, openapi=True)["components"]["schemas"]
    return app
