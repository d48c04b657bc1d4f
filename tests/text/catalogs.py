"""Brings the catalogs up to date with the source: ``python -m tests.text.catalogs``."""

import io
from pathlib import Path

from babel.messages import mofile, pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

import hiddenroles
from hiddenroles.registration.registry import SHIPPED

PACKAGE = Path(hiddenroles.__file__).parent
TEMPLATE = PACKAGE / "locale" / "hiddenroles.pot"
IN_CONTEXT = ((1, "c"), 2)
KEYWORDS = {"say": (1,), "N_": (1,), "plural": (1, 2), "term": IN_CONTEXT, "P_": IN_CONTEXT}


def path_of(language):
    return PACKAGE / "locale" / language / "LC_MESSAGES" / "hiddenroles.po"


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def extracted():
    """Return the messages that the source has now."""
    catalog = Catalog(project="hiddenroles")
    found = extract_from_dir(
        PACKAGE, keywords=KEYWORDS, comment_tags=["Translators:"], strip_comment_tags=True
    )
    for file, _, message, comments, context in found:
        catalog.add(message, None, [(file, None)], auto_comments=comments, context=context)
    for name in SHIPPED:
        for field in hiddenroles.options_schema(name)["properties"].values():
            for message in field["title"], field["description"]:
                catalog.add(message, None, [(f"games/{name}/game.py", None)])
    for message in catalog:
        message.flags.clear()  # The tests compare places. A pattern need not keep all of its own.
    return catalog


def compiled(catalog):
    file = io.BytesIO()
    mofile.write_mo(file, catalog)
    return file.getvalue()


def write(path, catalog, **options):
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
