"""Reading a bare move: all of the words must be a way of saying that very move."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from hiddenroles.core.view import View
from hiddenroles.data.shapes import Array, record_of, required
from hiddenroles.text import phrases
from hiddenroles.text.default import Words
from hiddenroles.text.patterns import Pattern, Progress, advanced, compiled, expanded
from hiddenroles.text.sentence import Seats, Sentence

#: The tokens between clauses. The empty one is before the first word and after the last.
_BREAKS = (".", "\n", "-", "\u2013", ",", ":", "(", ")", "?", '"', "")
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

    def __init__(self, view: View, words: Words, *, guessing: bool = False) -> None:
        self.words = words
        self.shared = {name: words.term("answer", text) for name, text in phrases.SHARED.items()}
        # An opening needs a verb after it. Otherwise "I am Ann" would choose Ann.
        self.shared["choose"] = f"{words.term('answer', phrases.OPENING)} ({self.shared['choose']})"
        self.own = {name: words.term("answer", text) for name, text in words.patterns.items()}
        self.lists: set[str] = set()
        #: By pattern and by whether it is bare, then by the seats named: the moves.
        self.moves: dict[tuple[str, bool], dict[Seats, list[Any]]] = {}
        #: The classes of move that a seat alone may stand for.
        self.by_seat_alone: set[type[Any]] = set()
        for move in view.legal_moves:
            seats, things = self._places(move)
            patterns = [(False, words.ways(view, move)), (True, words.bare(view, move))]
            if guessing:
                patterns.append((False, words._implying(view, move)))
            for bare, pattern in patterns:
                if pattern:
                    key = expanded(pattern, things) if things else pattern, bare
                    self.moves.setdefault(key, {}).setdefault(seats, []).append(move)
                    if bare and seats:
                        self.by_seat_alone.add(type(move))

    def _places(self, move: Any) -> tuple[Seats, dict[str, str]]:
        """Return the seats that a move names, and the patterns for its other places."""
        shapes = record_of(type(move)).fields
        things = {name: pattern for name, pattern in self.own.items() if name not in shapes}
        seats: set[tuple[str, int]] = set()
        for name, value in self.words._values(move).items():
            if named := shapes[name].seats(value):
                seats.update((name, seat) for seat in named)
                if isinstance(required(shapes[name]), Array):
                    self.lists.add(name)
            else:
                things[name] = self.words.spelling(value)
        return frozenset(seats), things

    def pattern(self, phrase: str) -> Pattern:
        """Return one of ``phrases`` in the language."""
        return compiled(expanded(self.words.term("answer", phrase), self.shared))

    def found(
        self, text: Sentence, starts: Iterable[int], shared: dict[str, str]
    ) -> Iterator[Found]:
        """Yield each move that is said from one of these positions, given the shared places."""
        text.lists = self.lists
        begun = _from(starts)
        filled = advanced(self.pattern(phrases.INTERJECTION), text, begun)
        announced = advanced(self.pattern(phrases.ANNOUNCEMENT), text, filled)
        opened = advanced(self.pattern(phrases.OPENING), text, filled | announced)
        choose = self.pattern(phrases.SHARED["choose"])
        choosing = announced | {m for m in opened if advanced(choose, text, {m})}
        closing = self.pattern(phrases.CLOSING)
        for (source, bare), by_seats in self.moves.items():
            pattern = compiled(expanded(source, shared))
            # "Ok Ben" and "Ben, thanks" are said to Ben. Unless it is chosen, a name stands alone.
            is_name = bare and _NOBODY not in by_seats
            before = choosing if is_name else filled | announced if bare else opened
            matches = advanced(pattern + closing, text, before)
            if is_name:
                matches |= advanced(pattern, text, begun)
            for start, end, seats in matches:
                for move in by_seats.get(seats, ()) if end > start else ():
                    yield Found(move, start, end, bare)

    def read(self, text: Sentence) -> list[Found]:
        """Return the moves that the whole of a text is a way to say."""
        found = list(self.found(text, [0], self.shared))
        return [each for each in found if text.ends_at(each.end) or self._is_repeated(text, each)]

    def _is_repeated(self, text: Sentence, first: Found) -> bool:
        """Return whether the rest is the same move, as in "Yes, I approve" or "Vote ja (yes)"."""
        mark, start = text.word(first.end), first.end + 1
        if first.end == 1 and mark != "," and text.tokens[0] in text.seat_names.echoes:
            start = 2 if mark == "(" else 1
        elif first.bare or mark not in (",", "("):
            return False
        elif mark == "," and self._ends(phrases.SHARED["no"], text, [start]):
            return False  # "Reject, no" may take it back.
        return any(
            again.move == first.move
            and text.ends_at(again.end + (mark == "(" and text.word(again.end) == ")"))
            for again in self.found(text, [start], self.shared)
        )

    def _ends(self, phrase: str, text: Sentence, starts: Iterable[int]) -> set[int]:
        return {end for _, end, _ in advanced(self.pattern(phrase), text, _from(starts))}

    def likeliest(self, text: Sentence) -> Any:
        """Return the move that stands out most in any prose, or ``None``. It is only a guess."""
        okay = self.words.term("answer", phrases.OKAY)
        shared = self.shared | {"sure": f"{self.shared['sure']}|{okay}"}
        positions = range(len(text.plain))
        found = set(self.found(text, positions, shared))
        spans = {(each.start, each.end) for each in found}
        negated = set()
        for at in self._ends(phrases.SHARED["not"], text, positions):
            while text.word(at) not in _BREAKS:
                negated.add(at)
                at += 1
        by_score: dict[int, set[Any]] = {}
        for move, start, end, bare in found:
            # "I don't approve" has "approve" in it.
            is_part = any(a <= start and end <= b and b - a > end - start for a, b in spans)
            is_denied = text.word(end) in (":", "=") and (  # As in "approve=False".
                text.word(end + 1) == "false" or self._ends(phrases.SHARED["no"], text, [end + 1])
            )
            if not is_part and not is_denied and start not in negated:
                score = (text.word(start - 1) in _BREAKS) + (text.word(end) in _BREAKS) + (not bare)
                by_score.setdefault(score, set()).add(move)
        best = by_score[max(by_score)] if by_score else set()
        return best.pop() if len(best) == 1 else None


def _from(starts: Iterable[int]) -> set[Progress]:
    return {(start, start, _NOBODY) for start in starts}
