"""Checks and conversions of what callers pass in: seats, flags, enums, text and options."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum
from itertools import islice
from typing import Any, TypeAlias, TypeVar, cast

from hiddenroles.core.errors import IllegalMoveError, SetupError, short_repr

E = TypeVar("E", bound=StrEnum)
Names: TypeAlias = Sequence[str | None] | Mapping[int, str] | None

MAX_PLAYERS = 100
MAX_NAME = 200
MAX_MESSAGE = 4_000
#: More items than any setup or option can use, so that an endless iterator is refused.
MAX_ITEMS = 2_000

_NUL_ALLOWED = ContextVar("nul_allowed", default=False)


def builtin(value: object) -> Any:
    """Return the built-in value for a NumPy scalar or an ``int`` subclass, else the value."""
    if type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return cast("Any", value).item()
    return int(value) if isinstance(value, int) and not isinstance(value, bool) else value


def member_or(enum: type[E], value: object, error: Callable[[str], Exception], what: str) -> E:
    if isinstance(value, str):
        try:
            return enum(str(value))
        except ValueError:
            pass
    raise error(f"{what} must be one of {', '.join(enum)}, not {short_repr(value)}")


def check_random(rng: object) -> None:
    """Refuse a seed or an ``Rng`` where a ``random.Random``, or the module itself, is due."""
    if not hasattr(rng, "getrandbits"):
        raise TypeError(f"rng must be a random.Random, such as Random(1), not {short_repr(rng)}")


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
    """Let talk be empty or have a NUL while a record is played again: old records have such."""
    token = _NUL_ALLOWED.set(True)
    try:
        yield
    finally:
        _NUL_ALLOWED.reset(token)


def as_text(value: str, *, may_be_empty: bool = True) -> str:
    """Convert a message, for table talk or a whisper."""
    if not isinstance(value, str):
        problem = f"must be a str, not {type(value).__name__}"
    elif len(value) > MAX_MESSAGE:
        problem = f"may have {MAX_MESSAGE:,} characters, not {len(value):,}"
    elif not is_unicode(value):
        problem = "must be valid Unicode, with no lone surrogate"
    elif has_refused_nul(value):
        problem = "must not have a NUL character"
    elif not (value or may_be_empty or _NUL_ALLOWED.get()):
        problem = "needs a text or a statement"
    else:
        return str.__str__(value)
    raise IllegalMoveError(f"a message {problem}", "bad_text")


def checked_int(value: object, what: str, low: int, high: int) -> int:
    """Return the value as an ``int`` within bounds, or raise a ``SetupError`` about ``what``."""
    number = builtin(value)
    if type(number) is not int or not low <= number <= high:
        wanted = low if low == high else f"an int from {low} to {high}"
        raise SetupError(f"{what} must be {wanted}, not {short_repr(value)}")
    return number


def checked_flag(value: object, what: str) -> bool:
    """Return the value if it is true or false, or raise a ``SetupError`` about ``what``."""
    if type(builtin(value)) is not bool:
        raise SetupError(f"{what} must be True or False, not {short_repr(value)}")
    return bool(value)


def checked_member(enum: type[E], value: object, what: str) -> E:
    """Return a member of an enum, or raise a ``SetupError`` about ``what``."""
    return member_or(enum, value, SetupError, what)


def checked_list(value: object, what: str, most: int = MAX_ITEMS) -> tuple[Any, ...]:
    """Return the items of an ordered collection, or raise a ``SetupError`` about ``what``."""
    # A set's order changes with PYTHONHASHSEED, and the game would change with it.
    if isinstance(value, str | bytes | Mapping | Set) or not isinstance(builtin(value), Iterable):
        raise SetupError(f"{what} must be a list, not {short_repr(value)}")
    items = tuple(islice(cast("Iterable[Any]", value), most + 1))
    if len(items) > most:
        raise SetupError(f"{what} may have {most:,} items at most")
    return items


def checked_members(
    enum: type[E], value: object, what: str, most: int = MAX_ITEMS
) -> tuple[E, ...]:
    """Return a list of an enum's members, such as a stacked deck, as a tuple."""
    items = checked_list(value, what, most)
    return tuple(checked_member(enum, item, f"{what}[{index}]") for index, item in enumerate(items))


def checked_names(names: Names, players: int | None) -> tuple[str | None, ...]:
    """Return each seat's name or ``None``. A move or an event does not tell the ``players``."""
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
        raise SetupError(
            f"names must be a list of names or {{seat: name}}, not {short_repr(names)}"
        )
    for key, name in names.items():
        seat = builtin(key)
        if type(seat) is not int or not 0 <= seat < seats:
            raise SetupError(
                f"a seat in names is an int from 0 to {seats - 1}, not {short_repr(key)}"
            )
        if not isinstance(name, str) or len(name) > MAX_NAME or not name.strip():
            raise SetupError(
                f"names[{seat}] must be a str of 1 to {MAX_NAME} characters that is not blank,"
                f" not {short_repr(name)}"
            )
        given[seat] = str.strip(name)
    while not players and given and given[-1] is None:
        given.pop()
    return tuple(given)
