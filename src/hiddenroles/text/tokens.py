"""Splitting typed text into words and marks, so that case, spacing and Markdown do not matter."""

import re
import unicodedata

Tokens = tuple[str, ...]

_SIGNS = {
    r":(?:\+1|thumbs_?up):": "\N{THUMBS UP SIGN}",
    r":(?:-1|thumbs_?down):": "\N{THUMBS DOWN SIGN}",
    # An empty checkbox and a closing quotation mark change the meaning, so they are kept.
    r"\[ *\]": "\N{BALLOT BOX}",
    r"^([^'\u2018]*)['\u2019][.!]?$": r'\1"',
}
# "-1", "1.5" and "0-2" stay in one piece, so that their digits are not read as seats.
_TOKEN = re.compile(
    r"(?<![^ ])-\d+|\d+(?:[-.\u2013]\d+)+|\d+|(?<= )[-\u2013](?= )|[.\n]|[^ \d.\n\u2013-]+"
)
_MARKS = {
    **dict.fromkeys(",&+\u3001\u060c", ","),
    **dict.fromkeys("!;\u3002", "."),
    **dict.fromkeys("?\u00bf\u061f\u203d", "?"),
    **dict.fromkeys('"\u201c\u201d\u201e\u00ab\u00bb', '"'),
    **{mark: mark for mark in ":()~<>="},
    "\u2014": "-",
}
_PLAIN_LETTERS = str.maketrans("\u0131\u00f8\u0142\u0111", "iold")
_UMLAUTS = str.maketrans({"\u00e4": "ae", "\u00f6": "oe", "\u00fc": "ue"})


def _spaced(character: str) -> str:
    kind = unicodedata.category(character)
    if kind == "Nd":
        return str(unicodedata.decimal(character))
    # Invisible characters are often pasted along, and an emoji's skin tone changes nothing.
    if kind == "Cf" or re.match("[\ufe00-\ufe0f\U0001f3fb-\U0001f3ff]", character):
        return ""
    if kind[0] in "LMN" or character in "-.\n\u2013":
        return character
    if character in _MARKS:
        return f" {_MARKS[character]} "
    # An emoji can say no, so it is kept. So is a private-use character, which masks a name.
    return f" {character} " if kind == "Co" or (kind[0] == "S" and not character.isascii()) else " "


def tokens_of(text: str) -> Tokens:
    """Return the words of a text in lower case, with its numbers, marks and symbols."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
    for code, sign in _SIGNS.items():
        folded = re.sub(code, sign, folded)
    return tuple(_TOKEN.findall("".join(map(_spaced, folded))))


def words_of(text: str) -> Tokens:
    """Return the tokens of a text that are not punctuation."""
    return tuple(token for token in tokens_of(text) if token not in '.,?":()-\u2013\n')


def unaccented(tokens: Tokens) -> Tokens:
    """Return words as they are typed on a keyboard that has no accents."""
    return tuple(
        word
        if word.isascii()
        else re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word)).translate(
            _PLAIN_LETTERS
        )
        for word in tokens
    )


def umlauts_spelt(tokens: Tokens) -> Tokens:
    """Return words as Germans type them on such a keyboard: "juergen" for "jürgen"."""
    return unaccented(tuple(word.translate(_UMLAUTS) for word in tokens))
