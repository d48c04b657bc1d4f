"""Checks and conversions of what callers pass in: seats, flags, enums, text and options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from itertools import islice
from typing import Any, SupportsIndex, TypeVar, cast

from hiddenroles.core.errors import IllegalMoveError, SetupError, shown

E = TypeVar("E", bound=StrEnum)

MAX_MESSAGE = 4_000
#: More items than any setup or option can use, so that an endless iterator is refused.
MAX_ITEMS = 2_000

_NUL_ALLOWED = ContextVar("nul_allowed", default=False)


def plain(value: object) -> Any:
    """Return the built-in value for a NumPy scalar or an ``int`` subclass, else the value."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return cast("Any", value).item()
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


def _member(enum: type[E], value: object, error: Callable[[str], Exception], what: str) -> E:
    if isinstance(value, str):
        try:
            return enum(str(value))
        except ValueError:
            pass
    raise error(f"{what} must be one of {', '.join(enum)}, not {shown(value)}")


def check_random(rng: object) -> None:
    """Refuse a seed or an ``Rng`` where a ``random.Random``, or the module itself, is due."""
    if not hasattr(rng, "getrandbits"):
        raise TypeError(f"rng must be a random.Random, such as Random(1), not {shown(rng)}")


# What goes into a move.


def malformed(message: str) -> IllegalMoveError:
    """Return the error for a move that cannot even be constructed."""
    return IllegalMoveError(message, "not_legal")


def as_int(value: SupportsIndex) -> int:
    """Convert a seat or a count. Whether it is in range is for ``apply`` to say."""
    number = value if type(value) is int else plain(value)
    if type(number) is not int:
        raise malformed(f"a seat or count in a move must be an int, not {shown(value)}")
    return number


def as_optional_int(value: SupportsIndex | None) -> int | None:
    """Convert a seat that may be left out."""
    return None if value is None else as_int(value)


def as_seats(value: Iterable[SupportsIndex]) -> tuple[int, ...]:
    """Convert seats in any order to an ascending tuple."""
    if isinstance(value, str | bytes | Mapping) or not isinstance(plain(value), Iterable):
        raise malformed(f"a team must be an iterable of seats, not {shown(value)}")
    return tuple(sorted(map(as_int, islice(value, MAX_ITEMS))))


def as_bool(value: bool) -> bool:
    """Convert a yes or no. Mere truthiness is refused, since ``"no"`` is true."""
    flag = plain(value)
    if type(flag) is not bool:
        raise malformed(f"a yes or no in a move must be True or False, not {shown(value)}")
    return flag


def as_member(enum: type[E], value: object) -> E:
    """Convert a member of an enum, or its plain string."""
    return _member(enum, value, malformed, f"a {enum.__name__.lower()}")


def is_unicode(text: str) -> bool:
    """Return whether text can be saved as UTF-8, which a lone surrogate cannot."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def has_refused_nul(text: str) -> bool:
    """Return whether text has a NUL, which would keep a record out of PostgreSQL's ``jsonb``."""
    return "\0" in text and not _NUL_ALLOWED.get()


@contextmanager
def nul_allowed() -> Iterator[None]:
    """Let text have a NUL while a record is played again, since earlier releases saved some."""
    token = _NUL_ALLOWED.set(True)
    try:
        yield
    finally:
        _NUL_ALLOWED.reset(token)


def as_text(value: str) -> str:
    """Convert a message, for table talk or a whisper."""
    if not isinstance(value, str):
        problem = f"must be a str, not {type(value).__name__}"
    elif len(value) > MAX_MESSAGE:
        problem = f"may have {MAX_MESSAGE:,} characters, not {len(value):,}"
    elif not is_unicode(value):
        problem = "must be valid Unicode, with no lone surrogate"
    elif has_refused_nul(value):
        problem = "must not have a NUL character"
    else:
        return str.__str__(value)
    raise IllegalMoveError(f"a message {problem}", "bad_text")


# What goes into a game or a setup.


def whole(value: object, what: str, low: int, high: int) -> int:
    """Return the value as an ``int`` within bounds, or raise a ``SetupError`` about ``what``."""
    number = plain(value)
    if type(number) is not int or not low <= number <= high:
        wanted = low if low == high else f"an int from {low} to {high}"
        raise SetupError(f"{what} must be {wanted}, not {shown(value)}")
    return number


def check_flag(value: object, what: str) -> None:
    """Raise a ``SetupError`` about ``what`` unless the value is true or false, and nothing else."""
    if type(plain(value)) is not bool:
        raise SetupError(f"{what} must be True or False, not {shown(value)}")


def member(enum: type[E], value: object, what: str) -> E:
    """Return a member of an enum, or raise a ``SetupError`` about ``what``."""
    return _member(enum, value, SetupError, what)


def listed(value: object, what: str, most: int = MAX_ITEMS) -> tuple[Any, ...]:
    """Return the items of an ordered collection, or raise a ``SetupError`` about ``what``."""
    # A set's order changes with PYTHONHASHSEED, and the game would change with it.
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(plain(value), Iterable):
        raise SetupError(f"{what} must be a list, not {shown(value)}")
    items = tuple(islice(cast("Iterable[Any]", value), most + 1))
    if len(items) > most:
        raise SetupError(f"{what} may have {most:,} items at most")
    return items


def members(enum: type[E], value: object, what: str, most: int = MAX_ITEMS) -> tuple[E, ...]:
    """Return a list of an enum's members, such as a stacked deck, as a tuple."""
    items = listed(value, what, most)
    return tuple(member(enum, item, f"{what}[{index}]") for index, item in enumerate(items))
