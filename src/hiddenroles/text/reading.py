"""Reading one answer in words: all of it must be a way of saying that very move."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from hiddenroles.core.view import View
from hiddenroles.data.shapes import Array, record_of, required
from hiddenroles.text import phrases
from hiddenroles.text.default import Words
from hiddenroles.text.patterns import Pattern, Seats, advanced, compiled, expanded
from hiddenroles.text.sentence import Sentence

_STOPS = (".", "\n", "-", "\u2013")
_BREAKS = (*_STOPS, ",", ":", "(", ")", "?", '"', "")
_NOBODY: Seats = frozenset()


class Found(NamedTuple):
    """Some words that give a move."""

    move: Any
    start: int
    end: int
    #: Whether they are only its value, with no verb.
    bare: bool


class Ways:
    """The ways to say each legal move of one view."""

    def __init__(self, view: View, words: Words) -> None:
        self.words = words
        self.shared = {name: words.term("answer", text) for name, text in phrases.SHARED.items()}
        # A value alone takes no opening, or "I am Ann" would choose her.
        self.shared["choose"] = f"{words.term('answer', phrases.OPENING)} ({self.shared['choose']})"
        self.lists: set[str] = set()
        #: By pattern and by whether it is bare, then by the seats named: the moves.
        self.moves: dict[tuple[str, bool], dict[Seats, list[Any]]] = {}
        #: The classes of move that a seat alone may stand for.
        self.aimed: set[type[Any]] = set()
        for move in view.legal_moves:
            seats, things = self._places(move)
            for bare, pattern in enumerate([words.ways(view, move), words.bare(view, move)]):
                if pattern:
                    key = expanded(pattern, things) if things else pattern, bool(bare)
                    self.moves.setdefault(key, {}).setdefault(seats, []).append(move)
                    self.aimed.update([type(move)] * (bare and bool(seats)))

    def _places(self, move: Any) -> tuple[Seats, dict[str, str]]:
        shapes, things = record_of(type(move)).fields, {}
        seats: set[tuple[str, int]] = set()
        for name, value in self.words._values(move).items():
            if named := shapes[name].seats(value):
                seats.update((name, seat) for seat in named)
                self.lists.update([name] * isinstance(required(shapes[name]), Array))
            else:
                things[name] = self.words.spelling(value)
        return frozenset(seats), things

    def pattern(self, phrase: str) -> Pattern:
        return compiled(expanded(self.words.term("answer", phrase), self.shared))

    def ends(self, phrase: str, text: Sentence, starts: Iterable[int]) -> set[int]:
        """Return where a phrase ends, if it begins at one of these positions."""
        begun = {(start, start, _NOBODY) for start in starts}
        return {end for _, end, _ in advanced(self.pattern(phrase), text, begun)}

    def found(self, text: Sentence, starts: Iterable[int]) -> Iterator[Found]:
        """Yield each move that is said from one of these positions."""
        text.lists = self.lists
        opening, closing = self.pattern(phrases.OPENING), self.pattern(phrases.CLOSING)
        begun = {(start, start, _NOBODY) for start in starts}
        begun = advanced(self.pattern(phrases.INTERJECTION), text, begun)
        opened = advanced(opening, text, begun)
        for (source, bare), by_seats in self.moves.items():
            pattern = compiled(expanded(source, self.shared))
            matches = advanced(pattern, text, begun if bare else opened)
            if _NOBODY in by_seats and not bare:  # As in "Yes, I approve" and "Vote ja (yes)".
                again = {
                    (s, e + (text.word(e) in (",", "(")), n)
                    for s, e, n in matches
                    if text.word(e) in (",", "(") or self._agree(text, s, e)
                }
                said_twice = advanced(opening + pattern, text, again)
                matches |= {(s, e + (text.word(e) == ")"), n) for s, e, n in said_twice}
            for start, end, seats in advanced(closing, text, matches):
                for move in by_seats.get(seats, ()) if end > start else ():
                    yield Found(move, start, text.after_marks(end), bare)

    def _agree(self, text: Sentence, first: int, second: int) -> bool:
        """Return whether two ways to say a move still say it with no comma between them.

        "Reject: no" does not, nor Spanish "no rechazo" (I do not reject) or "si acepto" (if I do).
        """
        return not (
            self.ends(phrases.SHARED["no"], text, [second])
            or self.ends(phrases.SHARED["not"], text, [first])
            or self.ends(phrases.CONDITION, text, [first])
        )

    def is_response(self, text: Sentence) -> bool:
        """Return whether the first sentence is a word, such as "no", that may answer anything."""
        ends = self.ends(phrases.RESPONSE, text, self.ends(phrases.INTERJECTION, text, [0]))
        return any(text.word(end) in (*_STOPS, "") for end in ends)

    def is_belied(self, found: Found, text: Sentence) -> bool:
        """Return whether some words give a bare value another sense, as in "liberal (to keep)"."""
        contrary = found.bare and self.words._contrary(found.move)
        return bool(contrary and self.ends(contrary, text, range(len(text.plain))))

    def read(self, text: Sentence, *, marked: bool) -> list[Found]:
        """Return the moves that the words give, with nothing after them that could undo it."""
        return [found for found in self.found(text, [0]) if self._stands(text, found, marked)]

    def _stands(self, text: Sentence, found: Found, marked: bool) -> bool:
        talk = max(self.ends(phrases.TALK, text, [0]), default=0) >= found.end
        if talk and not any(map(str.isdigit, text.plain[: found.end])):  # Nobody says "ok 2" to 2.
            return False
        if self.is_belied(found, text):
            return False
        at = found.end
        while text.word(at) in (*_STOPS, ","):
            at += 1
        if at == len(text.plain):
            return True
        if not text.mention(at)[1] and self.ends(phrases.BECAUSE, text, [found.end, at]):
            reason = max(self.ends(phrases.BECAUSE, text, [found.end, at]))
            return reason < len(text.plain) and self.is_harmless(text, at, found.move, reason=True)
        aside = text.word(at) == "(" and ")" in text.plain[-2:]
        apart = any(token in _STOPS for token in text.plain[found.end : at])
        # With more after it, a name may be whom one is talking to, and "No." may answer anything.
        slight = not marked and (found.bare or self.is_response(text))
        if not (aside or (apart and not slight)):
            return False
        if slight and self.ends(phrases.REPORTED, text, range(at, len(text.plain))):
            return False
        # One more name in a list is no remark.
        if text.word(text.mention(at)[0]) in _BREAKS and text.mention(at)[1]:
            return False
        return self.is_harmless(text, at, found.move, reason=False)

    def is_harmless(self, text: Sentence, start: int, move: Any, *, reason: bool) -> bool:
        """Return whether the words from here on leave a move as it was given."""
        later = range(start, len(text.plain))
        clauses = [at for at in later if at == start or text.word(at - 1) in _BREAKS]
        if "?" in text.plain[start:] or "~" in text.plain[start:]:
            return False
        if self.ends(phrases.DOUBT, text, later) or self.ends(phrases.RESERVATION, text, clauses):
            return False
        for end in self.ends(phrases.CONDITION, text, clauses):
            # "If it fails, we learn something" sets no condition on the move. "If Ben goes" does.
            if next((w for w in text.plain[end:] if w in (",", *_STOPS)), "") != ",":
                return False
        # Only a reason may name a player whom the move does not. A remark may be a change of mind.
        reasons = self.ends(phrases.BECAUSE, text, later) | self.ends(phrases.REASON, text, clauses)
        named = {seat for _, seat in self._places(move)[0]}
        for at in range(start, start if reason else min(reasons, default=len(text.plain))):
            if (
                named
                and not text.word(at).isdigit()
                and text.mention(at)[1] - named - {text.table.own_seat}
            ):
                return False
        said = list(self.found(text, later))
        refusals = advanced(compiled(self.shared["no"]), text, {(s, s, _NOBODY) for s in clauses})
        for begin, end, _ in refusals:
            if text.word(end) in _BREAKS and not any(f[:2] == (move, begin) for f in said):
                return False
        # Only the first sentence can be the reason, in which other players may be named.
        over = next((at for at in later if text.word(at) in _STOPS), len(text.plain)) * reason
        for other in said:
            last, first = text.word(other.end) in _BREAKS, other.start in clauses
            if other.move == move:
                continue
            if other.bare:
                if last and (first or other.start > over):
                    return False
            elif last or (first and other.end - other.start > 1):
                return False
        return True
