"""Users' text inside the game's own: quoting it, and reading a quotation back."""

import re
import unicodedata

_SHORT = {"\n": "n", "\r": "r", "\t": "t"}
_LONG = {letter: character for character, letter in _SHORT.items()}
# The backslash, and whatever a reader could take for the closing quotation mark.
_MARKS = '\\"\u02ba\u02dd\u02ee\u05f4\u201c\u201d\u201e\u201f\u2033\u2036\u275d\u275e\u3003'
_MARKS += "\u301d\u301e\u301f\uff02"
# Persian, Indic scripts and emoji need these two, which neither break nor reorder a line.
_JOINERS = "\u200c\u200d"
# Python calls these printable, but they show as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"
# Two single marks in a row look like a double one.
_SINGLES = "'`\u00b4\u02b9\u02bc\u2018\u2019\u201a\u201b\u2032"
_INNER_MARKS = re.compile(f"[{_MARKS[1:]}{_SINGLES}]{{2,}}|[{_MARKS[1:]}]")
_ESCAPE = re.compile(rf"\\(u[0-9a-fA-F]{{4}}|U00(?:0[0-9a-f]|10)[0-9a-f]{{4}}|[nrt{_MARKS}\\])")


def _escaped(character: str) -> str:
    if character in _MARKS or character in _SHORT:
        return "\\" + _SHORT.get(character, character)
    visible = character.isprintable() and character not in _BLANKS
    if visible or character in _JOINERS or unicodedata.category(character) == "Zs":
        return character
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def quoted(text: str) -> str:
    """Return text in quotation marks that it cannot leave, on one line, with no control codes."""
    return '"' + re.sub(r'[^ -~]|["\\]', lambda found: _escaped(found[0]), text) + '"'


def unescaped(text: str) -> str:
    """Return the text that ``quoted`` put between its marks. A stray backslash is kept."""

    def restored(found: re.Match[str]) -> str:
        code = found[1]
        return _LONG.get(code, code) if len(code) == 1 else chr(int(code[1:], 16))

    return _ESCAPE.sub(restored, text)


def on_one_line(text: str) -> str:
    """Return text as it was typed, but for line breaks and what a terminal or a page would obey."""
    return re.sub(r"[^ -~]", lambda found: _shown(found[0]), text)


def in_quotes(text: str) -> str:
    """Return text for a person, on one line and in quotation marks. Its own become single ones."""
    return '"' + _INNER_MARKS.sub("'", on_one_line(text)) + '"'


def _shown(character: str) -> str:
    if character in _MARKS or _escaped(character) == character:
        return character
    if character.isspace():
        return " "
    return "" if unicodedata.category(character) == "Cf" else "\N{REPLACEMENT CHARACTER}"


def clipped(text: str, most: int) -> str:
    """Return text of at most this length, with an ellipsis where it was cut."""
    if len(text) <= most:
        return text
    # At a space if one is near, so that a chat service's mention is never cut in two.
    space = text.rfind(" ", max(most // 2, most - 40), most)
    return text[: most - 1 if space < 0 else space].rstrip() + "…"
