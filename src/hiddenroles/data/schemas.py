"""The JSON Schema of a game's options, and all its schemas as an OpenAPI document takes them."""

from typing import Any

import attrs

from hiddenroles.core.game import Game
from hiddenroles.data.shapes import Schema, encoded, fields_of, record_of
from hiddenroles.registration.registry import make_from

DIALECT = "https://json-schema.org/draft/2020-12/schema"


def options_of(name: str) -> dict[str, Any]:
    """Return the JSON Schema of a game's options, in the words that the game has for them."""
    game = make_from(name, {})
    cls, properties, defs = type(game), {}, Schema()
    for option in fields_of(cls):
        field, default = attrs.fields_dict(cls)[option], encoded(getattr(game, option))
        schema = {"title": option.replace("_", " ").capitalize(), "default": default}
        schema |= field.metadata.get("schema", {})
        if "type" not in schema:
            schema |= record_of(cls).fields[option].schema(defs)
        properties[option] = schema
    return {
        "$schema": DIALECT,
        "title": game.title,
        "type": "object",
        "properties": properties,
        "$defs": dict(sorted(defs.items())),
    }


def for_openapi(game: type[Game], view: Schema, options: Schema) -> Schema:
    """Move the definitions to ``components``, each under a name that begins with the game's."""
    del options["$schema"]
    defs = {"Options": options, **options.pop("$defs"), **view.pop("$defs")}
    prefix = game.name.title().replace("_", "")
    names = {name: prefix + ("Game" if name == game.__name__ else name) for name in defs}

    def defined(reference: Schema) -> str:
        return str(reference["$ref"]).rpartition("/")[2]

    def moved(node: Any) -> Any:
        if isinstance(node, list):
            return [*map(moved, node)]
        if not isinstance(node, dict):
            return node
        new = {key: moved(value) for key, value in node.items()}
        if "$ref" in node:
            new["$ref"] = f"#/components/schemas/{names[defined(node)]}"
        return new

    schemas = {names[name]: moved(definition) for name, definition in defs.items()}
    # Generators of clients need to be told what tags a union.
    for union in "Move", "Event", "SaidStatement", "SaidGround":
        tags = {
            defs[defined(member)]["properties"]["type"]["const"]: moved(member)["$ref"]
            for member in defs[union]["oneOf"]
        }
        schemas[names[union]]["discriminator"] = {"propertyName": "type", "mapping": tags}
    return {**moved(view), "components": {"schemas": schemas}}
