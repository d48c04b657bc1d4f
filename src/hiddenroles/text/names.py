"""Players' names: checking them, and showing them so that none passes for the game's own words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from hiddenroles.core.checks import plain
from hiddenroles.core.deal import MAX_PLAYERS
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.frozen import cached
from hiddenroles.text.english import series
from hiddenroles.text.quoting import quoted
from hiddenroles.text.words import Words, unaccented, words_of

Names: TypeAlias = Sequence[str | None] | Mapping[int, str] | None

MAX_NAME = 200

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
    """Check a caller's names. A move or an event does not tell how many players there are."""
    seats = players or MAX_PLAYERS
    given: list[str | None] = [None] * seats
    if names is None:
        names = {}
    elif isinstance(names, Sequence) and not isinstance(names, str | bytes | bytearray):
        if len(names) > seats or (players and len(names) < players):
            raise SetupError(
                f"there are {len(names)} names for {players or f'at most {seats}'} seats;"
                " give one for each seat, or {seat: name} for some"
            )
        names = {seat: name for seat, name in enumerate(names) if name is not None}
    elif not isinstance(names, Mapping):
        raise SetupError(f"names must be a list of names or {{seat: name}}, not {shown(names)}")
    for key, name in names.items():
        seat = plain(key)
        if type(seat) is not int or not 0 <= seat < seats:
            raise SetupError(f"a seat in names is an int from 0 to {seats - 1}, not {shown(key)}")
        if not isinstance(name, str) or len(name) > MAX_NAME or not name.strip():
            raise SetupError(
                f"names[{seat}] must be a str of 1 to {MAX_NAME} characters that is not blank,"
                f" not {shown(name)}"
            )
        given[seat] = str.strip(name)
    return _roster(tuple(given))
