"""Players' names: showing them so that none passes for another, or for the game's own words."""

import re
import unicodedata
from enum import Enum, auto
from functools import lru_cache

from hiddenroles.text.quoting import clipped, in_quotes, on_one_line, quoted
from hiddenroles.text.tokens import unaccented, words_of

Given = tuple[str | None, ...]


class Style(Enum):
    """Who reads the words."""

    #: A person, who is shown what was typed.
    PLAIN = auto()
    #: A person, on a button.
    SHORT = auto()
    #: A language model, for which nothing that a player wrote may leave its quotation marks.
    STRICT = auto()
    #: A chat service, which must get its mentions back exactly.
    TRUSTED = auto()


_LONGEST = {Style.PLAIN: 200, Style.SHORT: 24, Style.STRICT: 40}

# Greek and Cyrillic letters, and the Latin ones that they are taken for. Capitals come first.
_CAPITALS = str.maketrans(
    "\u0391\u0392\u0395\u0396\u0397\u0399\u039a\u039c\u039d\u039f\u03a1\u03a4\u03a5\u03a7\u03f9"
    "\u0410\u0412\u0415\u041a\u041c\u041d\u041e\u0420\u0421\u0422\u0423\u0425\u0405\u0406\u0408",
    "ABEZHIKMNOPTYXCABEKMHOPCTYXSIJ",
)
_SMALL = str.maketrans(
    "\u03b1\u03b2\u03b3\u03b5\u03b7\u03b9\u03ba\u03bd\u03bf\u03c1\u03c4\u03c5\u03c7\u03c9"
    "\u0430\u0432\u0433\u0435\u043a\u043c\u043d\u043e\u043f\u0440\u0441\u0442\u0443\u0445\u044c"
    "\u0455\u0456\u0458\u04bb\u04cf\u0501\u051b\u051d",
    "abyenikvoptuxwabrekmhonpctyxbsijhldqw",
)
# Among their letters is a lookalike for nearly any Latin one, so each of them matches any letter.
_LOOKALIKE_SCRIPTS = ("ARMENIAN", "CANADIAN", "CHEROKEE", "COPTIC", "LISU", "TIFINAGH", "LATIN")


def _latin(name: str) -> str:
    """Return a name in the small Latin letters that it looks like."""
    letters = unicodedata.normalize("NFKD", name).translate(_CAPITALS).casefold()
    return " ".join(unaccented(words_of(letters.translate(_SMALL))))


def _appearance(name: str) -> str:
    """Return a form that is equal for names that look alike. A ``?`` matches any letter."""
    seen = re.sub("[\\s\u115f\u1160\u2800\u3164]", "", _latin(name)).replace("rn", "m")
    return "".join(
        "?" if not c.isascii() and unicodedata.name(c, "").startswith(_LOOKALIKE_SCRIPTS) else c
        for c in seen.translate(str.maketrans("i10", "llo"))
        if unicodedata.category(c) != "Mn"
    )


def _alike(one: str, other: str) -> bool:
    pairs = zip(one, other, strict=False)
    return len(one) == len(other) and all(a == b or "?" in (a, b) for a, b in pairs)


@lru_cache(256)
def labels_of(given: Given, style: Style, reserved: frozenset[str]) -> list[tuple[str, bool]]:
    """Return how each name is written, and whether its seat's number must come with it."""
    looks = [name and _appearance(name) for name in given]
    labels = []
    for seat, name in enumerate(given):
        if name is None:
            labels.append(("", False))
            continue
        others = [look for other, look in enumerate(looks) if other != seat and look is not None]
        shared = any(_alike(looks[seat] or "", look) for look in others)
        if style is Style.TRUSTED:
            labels.append((name, given.count(name) > 1))
            continue
        short = clipped(name, _LONGEST[style])
        if _is_plain(name, reserved) and (style is not Style.STRICT or _is_simple(name)):
            labels.append((short, shared or short != name))
        else:
            labels.append((quoted(short) if style is Style.STRICT else in_quotes(short), True))
    return labels


def _is_plain(name: str, reserved: frozenset[str]) -> bool:
    """Return whether a name cannot be mistaken for a part of the game's own sentence."""
    letters = [c for c in name if c.isalpha()]
    scripts = {unicodedata.name(c, "").partition(" ")[0] for c in letters}
    return (
        bool(letters)
        and on_one_line(name) == name
        # A full stop may follow an initial, or end the name. Any other could end a sentence.
        and not re.search(r'[,:;"()\u201c-\u201f]|\w{3}[.!?] ', name)
        and reserved.isdisjoint(_latin(name).split() + list(unaccented(words_of(name))))
        # One Cyrillic letter among Latin ones can imitate any reserved word.
        and not ("LATIN" in scripts and scripts & {"GREEK", "CYRILLIC"})
    )


def _is_simple(name: str) -> bool:
    """Return whether a name is too short and simple for a language model to read as a claim."""
    letters = "".join("x" if unicodedata.category(c)[0] == "M" else c for c in name)
    parts = name.split(" ")
    return (
        name[0].isalpha()
        and re.fullmatch(r"\w+(?:[-'\u2019. ]\w+)*", letters) is not None
        and quoted(name)[1:-1] == name
        and len(parts) <= 3
        and not any(part[0].islower() for part in parts[1:])
    )
