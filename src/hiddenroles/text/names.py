"""Players' names: showing them so that none passes for the game's own words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable

from hiddenroles.core.caching import cached
from hiddenroles.core.names import Names, checked_names
from hiddenroles.text.english import series
from hiddenroles.text.quoting import quoted
from hiddenroles.text.words import Words, unaccented, words_of

# A name with one of these in it could be read as a statement, a role, or somebody else.
_RESERVED = """
    activist activists alien aliens all alone and are chancellor chief detective dog everyone
    fascist fascists game has hitler human humanity i is leader liberal liberals me mission move
    myself no nobody none not officer or pass police president private resistance said scientist
    seat secret spies spy system the thief thieves was yes you your
"""
RESERVED = frozenset(_RESERVED.split())


class Roster:
    """What each seat is called."""

    def __init__(self, given: tuple[str | None, ...]) -> None:
        self.given = given
        #: Per seat, the words of its name; ``()`` if it has none.
        self.words = tuple(words_of(name or "") for name in given)
        self._labels = tuple(map(self._label, range(len(given))))

    def _label(self, seat: int) -> str:
        name = self.given[seat]
        if name is None or name == f"Seat {seat}":
            return f"Seat {seat}"
        if not _is_plain(name, self.words[seat]):
            return f"{quoted(name)} (seat {seat})"
        return name if self.words.count(self.words[seat]) == 1 else f"{name} (seat {seat})"

    def __call__(self, seat: int) -> str:
        """Return what a sentence calls a seat. No two seats are called alike."""
        return self._labels[seat] if 0 <= seat < len(self._labels) else f"Seat {seat}"

    def numbered(self, seat: int) -> str:
        """Return what a seat is called, with its number."""
        label = self(seat)
        return f"{label} (seat {seat})" if label == self.given[seat] != f"Seat {seat}" else label

    def all(self, seats: Iterable[int]) -> str:
        """Return several seats as "Ann, Ben and Cleo"."""
        return series(map(self, seats), empty="nobody")


def _is_plain(name: str, words: Words) -> bool:
    """Return whether a name reads as nothing but a name, and so needs no quotation marks."""
    letters = "".join("x" if unicodedata.category(c)[0] == "M" else c for c in name)
    parts = name.split(" ")
    scripts = {unicodedata.name(c, "").partition(" ")[0] for c in name if c.isalpha()}
    return (
        name[0].isalpha()
        and re.fullmatch(r"\w+(?:[-'\u2019. ]\w+)*", letters) is not None
        and quoted(name)[1:-1] == name
        and len(parts) <= 3
        and not any(part[0].islower() for part in parts[1:])
        and RESERVED.isdisjoint(unaccented(words))
        # One Cyrillic letter among Latin ones would make a double of any name or word.
        and not ("LATIN" in scripts and len(scripts) > 1)
    )


@cached(256)
def _roster(given: tuple[str | None, ...]) -> Roster:
    return Roster(given)


def roster_of(names: Names, players: int | None = None) -> Roster:
    """Return the roster for a caller's names."""
    return _roster(checked_names(names, players))
