"""All that a browser is sent. It is made from views alone, so it cannot hold another's secret."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import attrs

import hiddenroles as hr
from hiddenroles import svg, text

SEAT = {"$ref": "#/$defs/Seat"}
#: By step, the seats that were to act when it began. It is no secret.
Asked = Mapping[int, Sequence[int]]


def update(view: hr.View, names: Sequence[str], since: int, language: str) -> dict[str, Any]:
    """Return the frame for a browser that has the first ``since`` events already."""
    frame = {
        "type": "update",
        "since": since,
        "view": hr.to_data(view, since=since),
        "lines": [text.describe(event, names, language=language) for event in view.events[since:]],
        "picture": svg.render(view, names, language=language),
        "pending": view.pending and text.describe(view.pending, names, language=language),
    }
    if not since:
        frame |= {"names": names, "rules": text.rules(view.game, language=language)}
    return frame


def guide(
    view: hr.View, names: Sequence[str], since: int, language: str, asked: Asked
) -> dict[str, Any]:
    """Return what the page shows besides an ``update``."""
    return {
        "menu": menu(text.menu(view, names, language=language)),
        "briefing": text.briefing(view, names, language=language),
        "summary": text.describe(view, names, language=language),
        "routine": [not text.describe(event, routine=False) for event in view.events[since:]],
        "news": _news(view, asked),
    }


def menu(menu: text.Menu) -> dict[str, Any]:
    choices = [attrs.asdict(choice) for choice in menu.choices]
    return {"question": menu.question, "choices": choices, "needs_text": menu.needs_text}


def _news(view: hr.View, asked: Asked) -> int:
    """Return the index of the first event since the viewer's last turn.

    A turn may be a run of steps in which the seat alone acts, and its news stay until it is over.
    """
    step = view.step
    while step and asked[step] == asked[step - 1] == (view.seat,):
        step -= 1
    while step and view.seat not in asked[step - 1]:
        step -= 1
    return sum(event.step < step for event in view.events)


def moves_by_type(view: hr.View, names: Sequence[str]) -> list[dict[str, Any]]:
    """Group the legal moves by type, for a client that asks for one field at a time."""
    menus: dict[str, dict[str, Any]] = {}
    for move in view.legal_moves:
        data = hr.to_data(move)
        if data["type"] not in menus:
            schemas = _definitions(view.game.name)[type(move).__name__]["properties"]
            fields = {name: _kind(schemas[name], data[name]) for name in data if name != "type"}
            menus[data["type"]] = {"type": data["type"], "fields": fields, "moves": []}
        menus[data["type"]]["moves"].append({"data": data, "label": text.describe(move, names)})
    return list(menus.values())


@cache
def _definitions(name: str) -> Any:
    return hr.json_schema(hr.GAMES[name])["$defs"]


def _kind(schema: dict[str, Any], listed: object) -> str:
    if schema.get("items") == SEAT:
        return "seats"
    if SEAT in [schema, *schema.get("anyOf", [])]:
        return "seat"
    # A move that takes any text is listed with none.
    return "text" if listed == "" else "value"
