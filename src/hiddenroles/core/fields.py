"""Declaring fields: the types for seats, a game's table, and its options."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Set
from enum import StrEnum
from typing import Annotated, Any, TypeVar, cast, dataclass_transform

import attrs

from hiddenroles.core.checks import (
    builtin,
    checked_flag,
    checked_int,
    checked_member,
    checked_members,
)
from hiddenroles.core.errors import SetupError, short_repr

T = TypeVar("T")
OptionT = TypeVar("OptionT", bound=int | StrEnum | tuple[StrEnum, ...])
E = TypeVar("E", bound=StrEnum)

# The marks tell the JSON codec what to check against the number of players.
Seat = Annotated[int, "seat"]
Seats = Annotated[tuple[Seat, ...], "ascending"]
PerSeat = Annotated[tuple[T, ...], "per seat"]


@dataclass_transform(kw_only_default=True)
def table(cls: type[T]) -> type[T]:
    """Make the class of a game's table: keyword-only, and frozen for all but the game's rules.

    It needs a field ``phase``. Type checkers let any code set its fields, as the rules must.
    """
    return attrs.frozen(kw_only=True)(cls)


def option(
    default: OptionT,
    description: str = "",
    *,
    low: int = 0,
    high: int = 100,
    choices: Iterable[StrEnum] = (),
    added: bool = False,
    kw_only: bool = False,
) -> OptionT:
    """Declare an option of a game: a flag, a number, an enum's member, or a tuple of members.

    Any other value is then refused with a ``SetupError``.

    :param low: the least that a number may be, or the fewest members that a tuple may have.
    :param high: the most.
    :param choices: what a tuple is picked from, with each member as often as it may be picked. By
        default that is any member of the enum, any number of times. The tuple is kept sorted.
    :param description: a sentence for players, which :func:`~hiddenroles.options_schema` gives.
    :param added: for an option that records saved earlier lack. Its default must give the game as
        it was. It is saved only where it has another value, so that those records still load, and
        so that code which lacks the option can read the new ones that do not use it.
    :param kw_only: whether callers must give it by name.
    """
    schema: dict[str, Any] = {"description": description}
    checks: dict[str, Any] = {"converter": builtin}
    if isinstance(default, bool):
        checks["validator"] = lambda _, field, value: checked_flag(value, field.name)
    elif isinstance(default, StrEnum):
        enum = type(default)
        checks["converter"] = lambda value: checked_member(enum, value, f"a {enum.__name__}")
    elif isinstance(default, tuple) and (choices := tuple(choices)) + default:
        pool = Counter(choices or tuple(type(default[0])) * high)
        checks = _choice_of(pool, low, high)
        schema |= {"type": "array", "items": {"enum": [*map(str, pool)]}}
        schema |= {"minItems": low, "maxItems": high, "uniqueItems": max(pool.values()) == 1}
    elif type(default) is int:
        checked_int(default, "with this low= and high=, an option's default", low, high)
        checks["validator"] = lambda _, field, value: checked_int(value, field.name, low, high)
        schema |= {"minimum": low, "maximum": high}
    else:
        raise SetupError(
            "an option's default is a bool, an int, a StrEnum's member or a tuple of those members,"
            f" with choices= if it is empty, and not {short_repr(default)}"
        )
    metadata = {"schema": schema, "added": added}
    return cast(
        "OptionT", attrs.field(default=default, kw_only=kw_only, metadata=metadata, **checks)
    )


def _choice_of(pool: Counter[Any], low: int, high: int) -> dict[str, Any]:
    """Return the converter and the validator of an option that picks members from a pool."""
    enum = type(next(iter(pool)))

    def converted(value: object) -> tuple[Any, ...]:
        items = tuple(value) if isinstance(value, Set) else value
        return tuple(sorted(checked_members(enum, items, f"a choice of {enum.__name__}s")))

    def check(_: object, field: attrs.Attribute[Any], value: tuple[Any, ...]) -> None:
        checked_int(len(value), f"the length of {field.name}", low, high)
        for member in Counter(value) - pool:
            raise SetupError(f"{field.name} may have {member} {pool[member]} times at most")

    return {"converter": converted, "validator": check}


def new_member(enum: type[E], value: str) -> E:
    """Return a member that a variant adds to a game's enum, such as a role, a phase or a reason.

    It is an instance of the enum like any other, but iterating over the enum does not give it. It
    belongs only to the games that pass it to :func:`register` in ``adds``.
    """
    if not (isinstance(enum, type) and issubclass(enum, StrEnum) and str(value).isidentifier()):
        raise SetupError('new_member takes a StrEnum and a word, as in new_member(Role, "seer")')
    member = str.__new__(enum, value)
    member._name_, member._value_ = value.upper(), value
    # The enum finds its members here by their values, as pickle and JSON need it to.
    return cast("E", enum._value2member_map_.setdefault(value, member))


class Owned:
    """The base of moves, events and outcomes. A variant shares their classes with its base game.

    So where it has words of its own, it marks each value with its name.
    """

    __slots__ = ("_game_name",)


def owned(value: T, game_name: str) -> T:
    """Mark a new move, event or outcome as a variant's."""
    object.__setattr__(value, "_game_name", game_name)
    return value
