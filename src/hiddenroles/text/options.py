"""A game's options in words, for a lobby."""

from typing import Any

from hiddenroles.data.schemas import options_of
from hiddenroles.data.shapes import Array, EnumMember, Shape, record_of, required
from hiddenroles.registration.registry import make
from hiddenroles.text.default import Words, capitalised, words_for
from hiddenroles.text.language import Language, translations_of


def options_schema(name: str, *, language: Language = "en") -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of a game's options: enough to draw a lobby.

    It has the game's ``title``, and each option's ``title``, ``description``, ``default`` and
    range. An option that takes members of an enum also has ``oneOf``, in its ``items`` if it is a
    list. That has each member as ``const``, with its ``title`` and, if it has one, its
    ``description``. For a variant or a game of your own, the schema's ``description`` is the first
    paragraph of its docstring. :func:`make` may still refuse options that do not go together.

    >>> import hiddenroles as hr
    >>> players = hr.options_schema("resistance")["properties"]["players"]
    >>> players["default"], players["minimum"], players["maximum"]
    (5, 5, 10)
    >>> characters = hr.options_schema("resistance", language="es")["properties"]["characters"]
    >>> characters["title"], characters["items"]["oneOf"][0]["title"]
    ('Personajes', 'Merlín')

    :raises SetupError: if there is no such game or language.
    """
    schema, game = options_of(name), make(name)
    translate, words = translations_of(language).gettext, words_for(game, None, language)
    schema["title"] = translate(schema["title"])
    if about := words._docstrings(game):
        schema["description"] = about
    for option, field in schema["properties"].items():
        field |= {key: translate(field[key]) for key in ("title", "description") if field.get(key)}
        shape = record_of(type(game)).fields[option]
        if isinstance(array := required(shape), Array):
            items = field.get("items", {})
            if choices := _choices(array.item, items, words):
                field["items"] = items | {"oneOf": choices}
        elif choices := _choices(shape, field, words):
            field["oneOf"] = choices
    return schema


def _choices(shape: Shape, schema: dict[str, Any], words: Words) -> list[dict[str, Any]]:
    """Return a schema for each member of an enum that an option allows, if it takes any."""
    if not isinstance(inner := required(shape), EnumMember):
        return []
    choices: list[dict[str, Any]] = []
    if inner is not shape:
        choices.append({"const": None, "title": capitalised(words.say("none"))})
    for member in inner.enum:
        choices.append({"const": str(member), "title": capitalised(words.name(member))})
        if about := words.about(member):
            choices[-1]["description"] = about
    return [c for c in choices if "enum" not in schema or c["const"] in schema["enum"]]
