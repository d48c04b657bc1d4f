"""All that a browser is sent. It is made from views alone, so it cannot hold another's secret."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import hiddenroles as hr
from hiddenroles import svg, text

SEAT = {"$ref": "#/$defs/Seat"}


@cache
def catalogue() -> list[dict[str, Any]]:
    """Return each game with its table sizes, and the options that fit a form."""
    games = []
    for name in hr.GAMES:
        schema = hr.options_schema(name)
        fields = schema["properties"]
        players, _ = fields.pop("players"), fields.pop("revision")
        fields = {option: field for option, field in fields.items() if _fits_a_form(field)}
        games.append(
            {
                "name": name,
                "players": players["default"],
                "title": schema["title"],
                "sizes": list(range(players["minimum"], players["maximum"] + 1)),
                "options": {
                    k: v["default"] for k, v in fields.items() if isinstance(v["default"], int)
                },
                "fields": fields,
            }
        )
    return games


def _fits_a_form(field: dict[str, Any]) -> bool:
    """Boards, decks and dice do not."""
    return isinstance(field["default"], int | None) or "enum" in field.get("items", {})


def update(view: hr.View, names: Sequence[str], since: int) -> dict[str, Any]:
    """Return the frame for a browser that has the first ``since`` events already."""
    frame = {
        "type": "update",
        "since": since,
        "view": hr.to_data(view, since=since),
        "lines": [text.describe(event, names) for event in view.events[since:]],
        "picture": svg.render(view, names),
        "menus": _menus(view, names),
        "pending": view.pending and text.describe(view.pending, names),
    }
    if not since:
        frame |= {"names": names, "rules": text.rules(view.game)}
    return frame


def _menus(view: hr.View, names: Sequence[str]) -> list[dict[str, Any]]:
    """Group the legal moves by type, so that the page can ask for one field at a time."""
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
