"""A game's options in words, for a lobby."""

from __future__ import annotations

from typing import Any

from hiddenroles.data import schemas
from hiddenroles.data.shapes import Array, Named, record_of, required
from hiddenroles.registry import make
from hiddenroles.text.default import capitalised, words_for
from hiddenroles.text.language import Language, translations_of


def options_schema(name: str, *, language: Language = "en") -> dict[str, Any]:
    """Return :func:`hiddenroles.options_schema` with its titles and descriptions in a language.

    An option that takes members of an enum also has ``labels``, which says what each is called.

    >>> from hiddenroles import text
    >>> characters = text.options_schema("resistance", language="es")["properties"]["characters"]
    >>> characters["title"], characters["labels"]["merlin"]
    ('Personajes', 'Merlín')

    :raises SetupError: if there is no such game or language.

    .. versionadded:: 1.1
    """
    schema, game = schemas.options_schema(name), make(name)
    translate, words = translations_of(language).gettext, words_for(game, None, language)
    schema["title"] = translate(schema["title"])
    for option, field in schema["properties"].items():
        field |= {key: translate(field[key]) for key in ("title", "description") if field.get(key)}
        shape = required(record_of(type(game)).fields[option])
        if isinstance(item := required(shape.item) if isinstance(shape, Array) else shape, Named):
            field["labels"] = {str(member): capitalised(words.name(member)) for member in item.enum}
    return schema
