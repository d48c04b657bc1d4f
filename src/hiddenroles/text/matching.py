"""Whether some words mean a move.

They do if every one of them is accounted for: as a verb or a value of that move, or as a word that
carries no meaning. So a word that is unknown, or belongs to another move, spoils the match instead
of being skipped, and "anyone but Ann" can never be read as "Ann".
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum, auto

from hiddenroles.core.caching import cached
from hiddenroles.text.english import spellings
from hiddenroles.text.forms import Form
from hiddenroles.text.names import Roster
from hiddenroles.text.quoting import quoted
from hiddenroles.text.words import Words, unaccented, words_of

_FILLERS = """
    a an the this that it to for of on at in as with and my i we s am is be will would do like
    want going choose pick select play cast please ok okay so now then thanks
"""
FILLERS = frozenset(_FILLERS.split())
_PUNCTUATION = frozenset(",()")
# These are idle even where one of their words is also somebody's name.
_OPENINGS = "i will, i choose, i think, i shall, let s, let us, my move is, my answer is"
_HEADINGS = ("move", "answer")
_ARTICLES = ("a", "an", "the")

#: Per position in the words, the positions at which a phrase that starts there can end.
Spans = list[list[int]]


class Match(Enum):
    """How much of a move some words give."""

    #: Its verb and all its values.
    FULL = auto()
    #: All its values, and no verb.
    BARE = auto()
    #: Some of it, and nothing that speaks against it.
    PARTIAL = auto()


@cached(2048)
def _phrases(spec: str | tuple[str, ...]) -> tuple[Words, ...]:
    phrases = map(words_of, spec.split(",") if isinstance(spec, str) else spec)
    return tuple(unaccented(phrase) for phrase in phrases if phrase)


def _uncut(words: Words) -> Words:
    return tuple(word for word in words if word not in _PUNCTUATION)


class Answer:
    """The words of one answer, with the seats that they name."""

    def __init__(self, text: str, who: Roster, own_seat: int | None) -> None:
        self.words = words_of(text)
        self._plain = unaccented(self.words)
        self._who = who
        self._own_seat = own_seat
        self._spans: dict[str | tuple[str, ...], Spans] = {}
        self._aliases = [
            (seat, alias)
            for seat, name in enumerate(who.given)
            if name
            for alias in {who.words[seat], _uncut(who.words[seat]), words_of(quoted(name))}
            if _uncut(alias)
        ]
        #: The seats between which a name or number in the answer does not decide.
        self.confusable: set[int] = set()
        self._mentions = [self._mention(start) for start in range(len(self.words))]

    # Seats

    def _word(self, position: int) -> str:
        return self.words[position] if 0 <= position < len(self.words) else ""

    def _numbered(self, word: str, spelt: bool = False) -> set[int]:
        seats = range(len(self._who.given))
        return {seat for seat in seats if word in spellings(seat)[: 1 + spelt]}

    def _named(self, start: int) -> tuple[int, set[int]]:
        """Return the end of the longest name or number at a position, and whom it could mean."""
        word, following = self._word(start), self._word(start + 1)
        if word == "seat" and (seats := self._numbered(following, spelt=True)):
            return start + 2, seats  # Whatever anyone calls themselves.
        # Each is ranked by its length, and then by whether it has the very same accents.
        found = [
            (len(alias), self.words[start : start + len(alias)] == alias, seat)
            for seat, alias in self._aliases
            if self._plain[start : start + len(alias)] == _unaccented(alias)
        ]
        found += [(1, True, seat) for seat in self._numbered(word.removeprefix("seat"))]
        if word == "player" and not any(name[:1] == ("player",) for name in self._who.words):
            found += [(2, True, seat) for seat in self._numbered(following, spelt=True)]
        # "I" is a seat only in a list; elsewhere it is who makes the move.
        listed = following in ("", ",", "and") or self._word(start - 1) == "and"
        if self._own_seat is not None and (word in ("me", "myself") or (word == "i" and listed)):
            found.append((1, True, self._own_seat))
        best = max(found, default=(0, False))[:2]
        return start + best[0], {entry[2] for entry in found if entry[:2] == best}

    def _mention(self, start: int) -> tuple[int, set[int]]:
        """Do as ``_named`` does, and take "Ann (seat 2)" for one mention that must agree."""
        end, seats = self._named(start)
        if seats and self._word(end) == "(":
            close, glossed = self._named(end + 1)
            if glossed and self._word(close) == ")":
                end, seats = close + 1, seats & glossed
        elif seats:
            later, others = self._named(end)
            if len(seats & others) == 1 and self.words[start:end] != self.words[end:later]:
                end, seats = later, seats & others
        if len(seats) > 1:
            self.confusable |= seats
        return end, seats

    def seat(self) -> int | None:
        """Return the one seat that the whole answer names, if it does."""
        end, seats = self._mentions[0] if self.words else (0, set())
        return min(seats) if end == len(self.words) and len(seats) == 1 else None

    # Moves

    def _ends(self, start: int, phrases: Iterable[Words]) -> Iterator[int]:
        """Yield where each phrase ends, with an article before it and idle words inside it."""
        words = self._plain
        for phrase in phrases:
            position = start + (words[start] in _ARTICLES and words[start] != phrase[0])
            for index, wanted in enumerate(phrase):
                while index and self._word(position) in FILLERS and words[position] != wanted:
                    position += 1
                if words[position : position + 1] != (wanted,):
                    break
                position += 1
            else:
                yield position

    def _spans_of(self, spec: str | tuple[str, ...]) -> Spans:
        if spec not in self._spans:
            starts = range(len(self.words))
            self._spans[spec] = [list(self._ends(start, _phrases(spec))) for start in starts]
        return self._spans[spec]

    def match(self, form: Form) -> Match | None:
        """Return how much of a move the words give, or ``None`` if any of them does not fit it."""
        verbs, things = self._spans_of(form.verbs), self._spans_of(form.thing)
        extras, openings = self._spans_of(form.extras), self._spans_of(_OPENINGS)
        # A name may be a word too, so every way to read the words is followed at once. Each keeps
        # what it has met so far: a verb, the thing, and which seats.
        readings: dict[int, set[tuple[bool, bool, frozenset[int]]]] = {
            0: {(False, False, frozenset())}
        }
        for start, word in enumerate(self.words):
            end, seats = self._mentions[start]
            # A name is never idle, or "Will, Ann and Ben" would be a team of two.
            named = end > start
            idle = openings[start] + ([] if named and len(form.seats) > 1 else extras[start])
            # An article at the very end is something else, as in "room A".
            dangling = word in _ARTICLES and start + 1 == len(self.words)
            heading = start == 0 and word in _HEADINGS
            if not (named or dangling) and (heading or word in FILLERS or word in _PUNCTUATION):
                idle.append(start + 1)
            for verb, thing, met in readings.pop(start, ()):
                steps = [(to, (verb, thing, met)) for to in idle]
                steps += [(to, (True, thing, met)) for to in verbs[start]]
                steps += [(to, (verb, True, met)) for to in things[start] if not thing]
                if len(seats) == 1 and seats <= set(form.seats) - met:
                    steps.append((end, (verb, thing, met | seats)))
                for to, reading in steps:
                    readings.setdefault(to, set()).add(reading)
            if not readings:
                return None
        whole = readings[len(self.words)]
        values = bool(form.thing), frozenset(form.seats)
        if (True, *values) in whole:
            return Match.FULL
        if (False, *values) in whole and any(values):
            return Match.BARE
        return Match.PARTIAL if any(map(any, whole)) else None


_unaccented = cached(1024)(unaccented)
