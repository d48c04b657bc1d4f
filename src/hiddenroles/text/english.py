"""Scraps of English that every game needs."""

from __future__ import annotations

import re
from collections.abc import Iterable

_NUMBERS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
"""
NUMBERS = tuple(_NUMBERS.split())


def series(items: Iterable[str], last: str = "and", empty: str = "none") -> str:
    """Return items as "a, b and c"."""
    *others, final = list(items) or [empty]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(count: int, noun: str, plural: str = "") -> str:
    """Return "1 card" or "2 cards"."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def spellings(number: int) -> tuple[str, ...]:
    """Return a number in digits and, if it is small, as a word."""
    return (str(number), NUMBERS[number]) if 0 <= number < len(NUMBERS) else (str(number),)


def sections(*texts: str) -> str:
    """Join indented blocks of source text, with each paragraph or list item on one line."""
    return "\n\n".join(re.sub(r"\n +(- )?", _joint, text.strip()) for text in texts if text)


def _joint(found: re.Match[str]) -> str:
    return "\n- " if found[1] else " "
