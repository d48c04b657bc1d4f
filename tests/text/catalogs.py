"""Brings the catalogs up to date with the source: ``python -m tests.text.catalogs``."""

import gettext
import io
from enum import StrEnum
from importlib import import_module
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

import hiddenroles
from hiddenroles.core.wording import WORDINGS
from hiddenroles.registration.registry import SHIPPED
from hiddenroles.text.default import words_for

PACKAGE = Path(hiddenroles.__file__).parent
TEMPLATE = PACKAGE / "locale" / "hiddenroles.pot"
IN_CONTEXT = ((1, "c"), 2)
KEYWORDS = {"say": (1,), "N_": (1,), "plural": (1, 2), "term": IN_CONTEXT, "P_": IN_CONTEXT}
KEYWORDS["_translatable"] = (1,)


def path_of(language):
    return PACKAGE / "locale" / language / "LC_MESSAGES" / "hiddenroles.po"


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


class Recorder(gettext.NullTranslations):
    """Notes each message that is asked for, with its context."""

    def __init__(self):
        super().__init__()
        self.asked = set()

    def gettext(self, message):
        self.asked.add((None, message))
        return message

    def ngettext(self, one, many, count):
        self.asked.add((None, (one, many)))
        return super().ngettext(one, many, count)

    def pgettext(self, context, message):
        self.asked.add((context, message))
        return message


def declared(name):
    """Yield the file, a comment, the context and the text of each message that a game declares."""
    game, package = hiddenroles.make(name), import_module(f"hiddenroles.games.{name}")
    yield "game", "The title", None, game.title
    for option, field in hiddenroles.options_schema(name)["properties"].items():
        for key in "title", "description":
            yield "game", f"The {key} of {option}", None, field[key]
    for file in "moves", "events":
        for cls in getattr(game._parts, file):
            for _, messages in WORDINGS.get(cls, ()):
                for key in filter(messages.get, ["sentence", "hint", "kind", "ways"]):
                    context = "answer" if key == "ways" else None
                    yield file, f"The {key} of {cls.__name__}", context, messages[key]
    words = words_for(game, None, recorder := Recorder())
    for table in "roles", "goals", "phases", "endings":
        for value in getattr(words, table).values():
            for message in [value] if isinstance(value, str) else value:
                yield "words", f"One of the {table}", None, message
    for enum in map(vars(package).get, package.__all__):
        if isinstance(enum, type(StrEnum)) and enum not in (package.Phase, package.Reason):
            for member in enum:
                words.name(member)
                yield "model", f"The name of {enum.__name__}.{member.name}", *recorder.asked.pop()


def extracted():
    """Return the messages that the source has now."""
    catalog = Catalog(project="hiddenroles")
    found = extract_from_dir(
        PACKAGE, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _, message, comments, context in found:
        catalog.add(message, None, [(file, None)], auto_comments=comments, context=context)
    for name in SHIPPED:
        for file, comment, context, message in declared(name):
            place = [(f"games/{name}/{file}.py", None)]
            catalog.add(message, None, place, auto_comments=[comment], context=context)
    return catalog


def compiled(catalog):
    file = io.BytesIO()
    mofile.write_mo(file, catalog)
    return file.getvalue()


def write(path, catalog, **options):
    for message in catalog:
        # msgfmt would demand all of a pattern's places. The tests compare those that must stay.
        message.flags -= {"python-brace-format", "python-format"}
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, **options)


if __name__ == "__main__":
    template = extracted()
    write(TEMPLATE, template, omit_header=True)
    for path in PACKAGE.glob("locale/*/LC_MESSAGES/hiddenroles.po"):
        catalog = read(path)
        catalog.update(template, update_creation_date=False)
        write(path, catalog)
        path.with_suffix(".mo").write_bytes(compiled(read(path)))
