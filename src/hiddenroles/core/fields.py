"""Declaring fields: the types for seats, a game's table, and its options."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated, Any, TypeVar, cast, dataclass_transform

import attrs

from hiddenroles.core.checks import builtin, checked_flag, checked_int, checked_member
from hiddenroles.core.errors import SetupError, short_repr

T = TypeVar("T")
OptionT = TypeVar("OptionT", bound=int | StrEnum)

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
    added: bool = False,
    kw_only: bool = False,
) -> OptionT:
    """Declare an option of a game: a flag, a number from ``low`` to ``high``, or an enum's member.

    Any other value is then refused with a ``SetupError``.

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
    elif type(default) is int:
        checked_int(default, "with this low= and high=, an option's default", low, high)
        checks["validator"] = lambda _, field, value: checked_int(value, field.name, low, high)
        schema |= {"minimum": low, "maximum": high}
    else:
        raise SetupError(
            "an option's default is a bool, an int or a StrEnum's member, not"
            f" {short_repr(default)}"
        )
    metadata = {"schema": schema, "added": added}
    return cast(
        "OptionT", attrs.field(default=default, kw_only=kw_only, metadata=metadata, **checks)
    )
