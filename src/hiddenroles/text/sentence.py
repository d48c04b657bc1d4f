"""The words of an answer, and the seats that they name."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import count

from hiddenroles.text import phrases
from hiddenroles.text.default import NUMBERS, Words
from hiddenroles.text.tokens import Tokens, tokens_of, umlauts_spelt, unaccented, words_of

#: Where some words that name a seat end, and whom they could mean.
Mention = tuple[int, frozenset[int]]
#: Seats, each with the field of a move that it fills.
Seats = frozenset[tuple[str, int]]


class SeatNames:
    """The ways to name each seat of one table."""

    def __init__(self, words: Words, own_seat: int | None, labels: Mapping[str, int]) -> None:
        self.given, self.own_seat, self.labels = words._given, own_seat, labels
        self.names = [words_of(name or "") for name in self.given]
        self.plain_names = list(map(unaccented, self.names))
        self.spelt_names = list(map(umlauts_spelt, self.names))
        self.numbers = unaccented(tuple(words.term("answer", NUMBERS).casefold().split("|")))
        # Each is the set of the language's words for that.
        self.seat, self.player, self.i, self.and_, self.of = (
            set(unaccented(words_of(words.term("answer", phrase))))
            for phrase in (phrases.SEAT, phrases.PLAYER, phrases.I, phrases.AND, phrases.OF)
        )
        self.myself = [
            unaccented(words_of(way)) for way in words.term("answer", phrases.MYSELF).split("|")
        ]
        self.echoes = set(words_of(words.term("answer", phrases.ECHO)))
        self.seat.add("seat")
        if any(self.player.intersection(name[:1]) for name in self.plain_names):
            self.player = set()

    def masked(self, text: str, *, names: bool) -> tuple[str, dict[str, tuple[str, set[int]]]]:
        """Replace each name that has spaces or punctuation with one character.

        So nothing in a name can pass for a label, a reason or the end of a sentence. Return the
        text, and for each such character what it replaced and whom it means.
        """
        spellings: dict[str, set[int]] = {label: {seat} for label, seat in self.labels.items()}
        for seat, name in enumerate(self.given if names else ()):
            # "Seat 2" means that seat, whatever anyone calls themselves.
            is_a_seat = len(self.names[seat]) == 2 and self.plain_names[seat][0] in self.seat
            if name and re.search(r"\w", name) and re.search(r"\W", name) and not is_a_seat:
                spellings.setdefault(" ".join(name.casefold().split()), set()).add(seat)
        ordered = sorted(spellings, key=len, reverse=True)
        free = (c for c in map(chr, count(0xF0000)) if c not in text)
        masks: dict[str, tuple[str, set[int]]] = {}
        used: dict[str, str] = {}

        def mask(found: re.Match[str]) -> str:
            if found[0] not in used and len(used) < 1_000:
                used[found[0]] = next(free)
                masks[used[found[0]]] = found[0], spellings[ordered[(found.lastindex or 1) - 1]]
            return used.get(found[0], "\N{REPLACEMENT CHARACTER}")

        finder = "|".join(f"({_name_regex(spelling)})" for spelling in ordered)
        return re.sub(finder, mask, text, flags=re.IGNORECASE) if finder else text, masks


def _name_regex(name: str) -> str:
    """Return a regular expression for a name as whole words, with any spaces between them."""
    start = r"(?<!\w)" if name[0].isalnum() else ""
    end = r"(?!\w)" if name[-1].isalnum() else ""
    return start + r"\s+".join(map(re.escape, name.split())) + end


class Sentence:
    """Some words of an answer. A name may be a word too, so both readings are kept open."""

    def __init__(
        self, text: str, seat_names: SeatNames, masks: Mapping[str, tuple[str, set[int]]]
    ) -> None:
        self.tokens: Tokens = tokens_of(text)
        self.plain = unaccented(self.tokens)
        self.seat_names, self.masks = seat_names, masks
        #: The seats that an ambiguous name or number in it could mean.
        self.confusable: set[int] = set()
        #: The fields of a move that hold a list of seats.
        self.lists: set[str] = set()
        self._mentions: dict[int, Mention] = {}

    def word(self, position: int) -> str:
        return self.plain[position] if 0 <= position < len(self.plain) else ""

    @cached_property
    def _marks(self) -> tuple[str, ...]:
        return (":", '"') if self.plain.count('"') % 2 == 0 else (":",)

    def after_marks(self, position: int) -> int:
        """Return the position past any colon or quotation mark, which change no meaning."""
        if position == 0:
            return 1 if self.word(0) == '"' and '"' in self._marks else 0
        for _ in range(3):  # As many as JSON has between a key and its value.
            if self.word(position) not in self._marks:
                break
            position += 2 if self.plain[position : position + 2] == (":", "\n") else 1
        return position

    def ends_at(self, position: int) -> bool:
        """Return whether only full stops and closing quotation marks are left from here."""
        return set(self.plain[position:]) <= {".", *self._marks} - {":"}

    def filling(self, place: str, position: int) -> Iterator[tuple[int, Seats]]:
        """Yield where each thing that fills a place from here ends, with the seats in it."""
        if place == "inverted":
            if position > 1:
                yield position, frozenset()
            return
        if place == "number":
            if self.word(position).isdigit() or self.word(position) in self.seat_names.numbers:
                yield position + 1, frozenset()
            return
        # After "a team of", a number is its size and no seat.
        if self.word(position - 1) in self.seat_names.of and self.word(position).isdigit():
            return
        seats: list[int] = []
        while True:
            position, named = self.mention(position)
            if len(named) != 1 or named <= set(seats):
                return
            seats += named
            yield position, frozenset((place, seat) for seat in seats)
            if place not in self.lists:
                return
            while self.word(position) in (",", "\n", '"'):
                position += 1
            for joining in 2, 1:  # Spanish has "y a".
                joined = all(
                    self.word(position + n) in self.seat_names.and_ for n in range(joining)
                )
                if joined and self.mention(position + joining)[1]:
                    position += joining
                    break
            if self.word(position) == '"':
                position += 1

    # Seats

    def _numbered(self, word: str, *, spelt: bool) -> set[int]:
        seats = range(len(self.seat_names.given))
        return {
            n
            for n in seats
            if word == str(n) or (spelt and self.seat_names.numbers[n : n + 1] == (word,))
        }

    def _named(self, start: int) -> tuple[int, set[int]]:
        """Return the end of the longest name or number at a position, and whom it could mean."""
        seat_names, word, following = self.seat_names, self.word(start), self.word(start + 1)
        if word in self.masks:
            return start + 1, self.masks[word][1]
        if word in seat_names.seat and (seats := self._numbered(following, spelt=True)):
            return start + 2, seats  # Whatever anyone calls themselves.
        # Each is ranked by its length, and then by whether it has the very same accents.
        found = [
            (len(name), self.tokens[start : start + len(name)] == seat_names.names[seat], seat)
            for seat, name in enumerate(seat_names.plain_names)
            if name
            and self.plain[start : start + len(name)] in (name, seat_names.spelt_names[seat])
        ]
        length = 2 if word in seat_names.player else 1
        for seat in self._numbered(following if length == 2 else word, spelt=length == 2):
            # Beside a "Player4" in seat 3, a 4 could be either.
            alike = [other for other, name in enumerate(seat_names.names) if str(seat) in name]
            found += [(length, True, other) for other in (seat, *alike)]
        listed = (
            following in ("", ",", ".", *seat_names.and_) or self.word(start - 1) in seat_names.and_
        )
        if seat_names.own_seat is not None:
            own = [way for way in seat_names.myself if self.plain[start : start + len(way)] == way]
            if word in seat_names.i and listed:
                own.append((word,))
            found += [(len(way), True, seat_names.own_seat) for way in own]
        best = max(found, default=(0, False))[:2]
        return start + best[0], {entry[2] for entry in found if entry[:2] == best}

    def mention(self, start: int) -> Mention:
        """Do as ``_named`` does, but read "Ann (seat 2)" as one seat if its parts agree."""
        if start not in self._mentions:
            end, seats = self._named(start)
            if seats and self.word(end) == "(":
                close, bracketed = self._named(end + 1)
                if bracketed and self.word(close) == ")":
                    end, seats = close + 1, seats & bracketed
            elif seats:
                later, others = self._named(end + 1 if self.word(end) == ":" else end)
                # Two different ways to name one seat, of which one is a number.
                numbers = self.word(end - 1).isdigit() != self.word(later - 1).isdigit()
                if len(seats & others) == 1 and numbers:
                    end, seats = later, seats & others
            if len(seats) > 1:
                self.confusable |= seats
            self._mentions[start] = end, frozenset(seats)
        return self._mentions[start]
