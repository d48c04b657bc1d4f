"""The patterns in which ways of saying a move are written, and matching words against them.

A pattern has words, ``(either|or)``, ``[optional]`` and ``{places}``. Nothing is ever skipped: a
word that the pattern does not have spoils the match, so "anyone but Ann" is never read as "Ann".
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.text.sentence import Seats, Sentence
from hiddenroles.text.tokens import tokens_of, umlauts_spelt, unaccented


class Place(NamedTuple):
    """Where a field's seat, its list of seats, or any number stands."""

    field: str


class Either(NamedTuple):
    choices: tuple[Pattern, ...]


Pattern: TypeAlias = tuple[str | Place | Either, ...]
#: Where a match began, how far it has come, and the seats so far.
Progress: TypeAlias = tuple[int, int, Seats]


def expanded(pattern: str, places: Mapping[str, str]) -> str:
    """Return a pattern with these places filled by other patterns, and theirs in turn."""
    for _ in range(6):
        pattern = re.sub(
            r"\{(\w+)\}", lambda p: f"({places[p[1]]})" if p[1] in places else p[0], pattern
        )
    return pattern


@lru_cache(2048)
def compiled(pattern: str) -> Pattern:
    """Parse a pattern."""
    stack: list[tuple[str, list[list[str | Place | Either]]]] = [("", [[]])]
    for piece in re.split(r"(\{\w+\}|[][()|])", pattern):
        closer, choices = stack[-1]
        if piece in ("(", "["):
            stack.append((")" if piece == "(" else "]", [[]]))
        elif piece in (")", "]"):
            if piece != closer:
                raise SetupError(f"the brackets of the pattern {short_repr(pattern)} do not match")
            stack.pop()
            if piece == "]":  # What is optional may also be nothing.
                choices.append([])
            stack[-1][1][-1].append(Either(tuple(map(tuple, choices))))
        elif piece == "|":
            choices.append([])
        elif piece.startswith("{"):
            choices[-1].append(Place(piece[1:-1]))
        else:
            # An accent may be left out, but not added: "voto" is "I vote", and "votó" "she voted".
            words = tokens_of(piece)
            for forms in zip(words, unaccented(words), umlauts_spelt(words), strict=True):
                either = Either(tuple((form,) for form in dict.fromkeys(forms)))
                choices[-1].append(either if len(either.choices) > 1 else forms[0])
    if len(stack) > 1:
        raise SetupError(f"the brackets of the pattern {short_repr(pattern)} do not match")
    return (Either(tuple(map(tuple, stack[0][1]))),)


def as_regex(pattern: Pattern) -> str:
    """Return a regular expression for the words of a pattern, with any emphasis between them."""
    parts = []
    for part in pattern:
        if isinstance(part, Either):
            parts.append(f"(?:{'|'.join(map(as_regex, part.choices))})")
        elif isinstance(part, str):
            parts.append(re.escape(part) + "[ \t*_`'\u2019]*+")
    return "".join(parts)


def advanced(pattern: Pattern, text: Sentence, matches: set[Progress]) -> set[Progress]:
    """Return every way in which these matches go on through a pattern."""
    for part in pattern:
        if not matches:
            break
        if isinstance(part, Either):
            matches = {m for choice in part.choices for m in advanced(choice, text, matches)}
        elif isinstance(part, Place):
            matches = {
                (start, end, seats | more)
                for start, at, seats in matches
                for end, more in text.filling(part.field, text.after_marks(at))
                if not {field for field, _ in seats} & {field for field, _ in more}
            }
        else:
            matches = {
                (start, here + 1, seats)
                for start, at, seats in matches
                for here in (at, text.after_marks(at))
                if text.tokens[here : here + 1] == (part,)
            }
    return matches
