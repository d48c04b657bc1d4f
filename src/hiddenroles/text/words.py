"""Splitting typed text into words, so that case, spacing and stray punctuation do not matter."""

from __future__ import annotations

import re
import unicodedata

Words = tuple[str, ...]

_NEGATION = re.compile(r"\b(?:(?:do|wo|ca)n['\u2019]?t|cannot)\b")
_CONTRACTION = re.compile(r"\bi['\u2019](?:ll|d|m)\b")
# "-1", "1.5" and "0-2" stay in one piece, or they would be read as the seats that they are not.
_WORD = re.compile(r"(?<!\w)-\d+|\d+(?:[-.\u2013]\d+)+|[^ .\u2013-]+")
_PLAIN_LETTERS = str.maketrans("\u0131\u00f8\u0142\u0111", "iold")


def _spaced(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    if kind == "Cf" or "\ufe00" <= character <= "\ufe0f":  # Invisible, and often pasted along.
        return ""
    if kind[0] in "LMN" or character in "-.\u2013":
        return character
    if character in ",;\n&+\u3001\u060c":
        return " , "
    # A tilde strikes a word out, and an emoji can say no, so neither is stray.
    if character in "()~" or (kind[0] == "S" and not character.isascii()):
        return f" {character} "
    return " "


def words_of(text: str) -> Words:
    """Return the words of a text in lower case, with its commas, brackets and symbols."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    expanded = _CONTRACTION.sub("i will", _NEGATION.sub("not", folded))
    return tuple(_WORD.findall("".join(map(_spaced, expanded))))


def unaccented(words: Words) -> Words:
    """Return words as they are typed on a keyboard that has no accents."""
    return tuple(
        re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)).translate(_PLAIN_LETTERS)
        for word in words
    )
