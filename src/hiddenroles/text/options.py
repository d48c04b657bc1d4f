"""A game's options in words, for a lobby."""

from __future__ import annotations

from typing import Any

from hiddenroles.data.schemas import options_of
from hiddenroles.data.shapes import Array, Named, record_of, required
from hiddenroles.registration.registry import make
from hiddenroles.text.default import capitalised, words_for
from hiddenroles.text.language import Language, translations_of


def options_schema(name: str, *, language: Language = "en") -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of a game's options: enough to draw a lobby.

    It has the game's ``title``, and each option's ``title``, ``description``, ``default`` and
    range. An option that takes members of an enum also has ``labels``, which says what each is
    called. :func:`make` may still refuse options that do not go together.

    >>> import hiddenroles as hr
    >>> players = hr.options_schema("resistance")["properties"]["players"]
    >>> players["default"], players["minimum"], players["maximum"]
    (5, 5, 10)
    >>> characters = hr.options_schema("resistance", language="es")["properties"]["characters"]
    >>> characters["title"], characters["labels"]["merlin"]
    ('Personajes', 'Merlín')

    :raises SetupError: if there is no such game or language.
    """
    schema, game = options_of(name), make(name)
    translate, words = translations_of(language).gettext, words_for(game, None, language)
    schema["title"] = translate(schema["title"])
    for option, field in schema["properties"].items():
        field |= {key: translate(field[key]) for key in ("title", "description") if field.get(key)}
        shape = required(record_of(type(game)).fields[option])
        if isinstance(item := required(shape.item) if isinstance(shape, Array) else shape, Named):
            field["labels"] = {
                str(member): capitalised(words.name(member))
                for member in game._parts.members(item.enum)
            }
    return schema
