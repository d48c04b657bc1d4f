"""The languages, which are gettext's translations, and themes of them."""

import gettext
import re
from collections.abc import Mapping
from functools import lru_cache
from importlib.resources import files
from typing import TypeAlias

from hiddenroles.core.errors import SetupError, short_repr

#: The codes of the languages that come with the library.
LANGUAGES: tuple[str, ...] = ("en", "de", "es")

Language: TypeAlias = str | gettext.NullTranslations

#: For "y" and "o", how a word begins that changes them, and what they become.
_SPANISH = {"y": ("h?[ií](?![aeoáéó])", "e"), "o": ("h?[oó]|8|11$", "u")}


def N_(message: str) -> str:  # noqa: N802
    """Mark a message for the catalogs, where it is translated later."""
    return message


def P_(context: str, message: str) -> str:  # noqa: N802
    """Do as ``N_`` does, for a message with a context."""
    return message


def translations_of(language: Language) -> gettext.NullTranslations:
    """Return the translations that a caller means."""
    if isinstance(language, gettext.NullTranslations):
        return language
    if not isinstance(language, str) or language not in LANGUAGES:
        raise SetupError(
            f"language must be one of {', '.join(LANGUAGES)}, a theme or a"
            f" gettext.NullTranslations, not {short_repr(language)}"
        )
    return _shipped(language)


@lru_cache(8)
def _shipped(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    catalog = files("hiddenroles") / "locale" / code / "LC_MESSAGES" / "hiddenroles.mo"
    with catalog.open("rb") as file:
        return gettext.GNUTranslations(file)


def conjunction_before(word: str, conjunction: str, translations: gettext.NullTranslations) -> str:
    """Return a conjunction as it is written before a word. Spanish has "Lucía e Inés"."""
    sounds, changed = _SPANISH[conjunction]
    is_spanish = translations.info().get("language", "").partition("_")[0] == "es"
    return changed if is_spanish and re.match(sounds, word, re.IGNORECASE) else conjunction


def theme(terms: Mapping[str, str], *, language: Language = "en") -> gettext.NullTranslations:
    """Return a language with some of its terms replaced, to pass as ``language``.

    A term is one or more whole words of that language, in any case, and the longest one counts. So
    give a plural its own entry, and an article that must change too. Players' names and talk are
    left alone, and :func:`parse_move` reads the new terms.

    >>> from hiddenroles import text
    >>> from hiddenroles.games import secret_hitler
    >>> dragons = text.theme({"Hitler": "the Dragon"})
    >>> text.describe(secret_hitler.ProvedNotHitler(seat=0), ["Ann"], language=dragons)
    'The game goes on, so Ann is not the Dragon.'

    :raises SetupError: if a term or its replacement is not one line of text, or there is no such
        language.
    """
    if not isinstance(terms, Mapping):
        raise SetupError(
            f'terms must be a mapping such as {{"old": "new"}}, not {short_repr(terms)}'
        )
    for term in *terms, *terms.values():
        if not (isinstance(term, str) and term.isprintable() and re.search(r"\w", term)):
            raise SetupError(
                f"a term must be one line of text with a word in it, not {short_repr(term)}"
            )
    return _Theme(terms, translations_of(language))


class _Theme(gettext.NullTranslations):
    def __init__(self, terms: Mapping[str, str], base: gettext.NullTranslations) -> None:
        super().__init__()
        self._base = base
        self._terms = sorted(((a.strip(), b) for a, b in terms.items()), key=lambda t: -len(t[0]))
        groups = "".join(rf"|(?<!\w)({re.escape(old)})(?!\w)" for old, _ in self._terms)
        self._finder = re.compile(r"\{\w*\}" + groups, re.IGNORECASE)

    def info(self) -> dict[str, str]:
        return self._base.info()

    def gettext(self, message: str) -> str:
        return self._themed(self._base.gettext(message))

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self._themed(self._base.ngettext(msgid1, msgid2, n))

    def pgettext(self, context: str, message: str) -> str:
        return self._themed(self._base.pgettext(context, message), context)

    def _themed(self, message: str, context: str = "") -> str:
        def replaced(found: re.Match[str]) -> str:
            if found.lastindex is None:  # A place, which is not a word.
                return found[0]
            old, new = self._terms[found.lastindex - 1]
            if context == "answer":  # It must not add to the pattern, and may drop its article.
                first, *rest = re.sub(r"[][(){}|]", " ", new).split()
                return " ".join([f"[{first}]" if rest and first.islower() else first, *rest])
            before = message[: found.start()]
            opens = before.endswith(". ") or (not before and message.endswith((".", "?")))
            if found[0][0].isupper() and (opens or old[0].islower()):
                new = new[0].upper() + new[1:]
            return new.replace("{", "(").replace("}", ")")

        return self._finder.sub(replaced, message)
