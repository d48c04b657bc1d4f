"""Making any text safe for XML, and short enough for its place, with no font at hand."""

import unicodedata

#: Ems per character in bold Helvetica, rounded up. Its regular weight is narrower.
_EMS = {
    character: ems
    for characters, ems in {
        " ijlI.,'|/": 0.28,
        "ft:;!()-[]·": 0.34,
        "r*": 0.39,
        "z": 0.5,
        "aceksvxyJ0123456789_": 0.56,
        "bdghnopquFLTZ?+=<>\N{MULTIPLICATION SIGN}\N{MINUS SIGN}": 0.61,
        "EPSVXY": 0.67,
        "ABCDHKNRU&": 0.73,
        "GOQw": 0.78,
        "mMW%@…жмфшщыюЖМФШЩЫЮæœÆŒ": 0.95,
    }.items()
    for character in characters
}
_REGULAR = 0.94
#: The joiners shape Persian, Indic scripts and emoji. Other invisible characters only mislead.
_JOINERS = "\u200c\u200d"
_MAX_MARKS = 4
#: More than any line of a picture has room for.
_MAX_CHARACTERS = 200


def clean(text: str) -> str:
    """Return one line without the characters that XML forbids or that reorder their neighbours."""
    kept = []
    marks = 0
    for character in " ".join(text.split())[:_MAX_CHARACTERS]:
        category = unicodedata.category(character)
        marks = marks + 1 if category[0] == "M" else 0
        if category in ("Cc", "Cs") or character in "\ufffe\uffff":
            kept.append("\N{REPLACEMENT CHARACTER}")
        elif marks <= _MAX_MARKS and (category != "Cf" or character in _JOINERS):
            kept.append(character)
    return "".join(kept)


def escape(text: str) -> str:
    """Return clean text as the content of an element or a quoted attribute."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;")


def _ems(character: str) -> float:
    base = unicodedata.normalize("NFD", character)[0]
    if base in _EMS:
        return _EMS[base]
    category = unicodedata.category(character)
    if category in ("Mn", "Me", "Cf"):
        return 0
    if category == "So":
        return 1.25
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    return 0.78 if category == "Lu" else 0.64


def width_of(text: str, size: float, bold: bool = False) -> float:
    """Return about how wide a line is, erring on the wide side."""
    if text.isascii():
        return size * sum(_EMS.get(c, 0.64) for c in text) * (1 if bold else _REGULAR)
    return size * sum(map(_ems, text))


def fitted(text: str, size: float, room: float, bold: bool) -> tuple[str, float]:
    """Return text and a size that fit: up to a fifth smaller, and then cut with an ellipsis."""
    width = width_of(text, size, bold)
    if width <= room:
        return text, size
    size *= max(room / width, 0.8)
    if room / width >= 0.8:
        return text, size
    left = room / size - _EMS["…"]
    end = 0
    while end < len(text) and (left := left - _ems(text[end])) >= 0:
        end += 1
    return text[:end].rstrip() + "…", size


def wrapped(text: str, size: float, room: float, most: int) -> list[str]:
    """Return text broken at spaces into a few lines. The last takes whatever is left."""
    lines: list[str] = []
    for word in text.split():
        if lines and (len(lines) == most or width_of(f"{lines[-1]} {word}", size) <= room):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def times(label: str, copies: int) -> str:
    """Return a card's label, with its count if there are several."""
    return label if copies == 1 else f"{label} \N{MULTIPLICATION SIGN}{copies}"


def signed(number: int) -> str:
    """Return a number with its sign, as on a card or a score track."""
    return f"{number:+}".replace("-", "\N{MINUS SIGN}")
