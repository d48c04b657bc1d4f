"""Declaring and checking the options of a game."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Any, SupportsIndex, TypeVar, cast

import attrs

from hiddenroles.core.checks import member, plain, whole
from hiddenroles.core.errors import SetupError, shown

T = TypeVar("T", bound=int | StrEnum)

#: The metadata of a field that released data lacks, and whose default gives the released game.
ADDED: Mapping[str, Any] = MappingProxyType({"added": True})


def about(description: str, *, added: bool = False, **schema: object) -> dict[str, Any]:
    """Return the metadata of an option: what it does, and any more of its JSON Schema."""
    return {"schema": {"description": description, **schema}, **(ADDED if added else {})}


def plain_int(value: SupportsIndex) -> int:
    """Convert an option that ``Between`` then checks."""
    return cast("int", plain(value))


def plain_bool(value: bool) -> bool:
    """Convert an option that ``is_flag`` then checks."""
    return cast("bool", plain(value))


class Between:
    """The validator of a numeric option."""

    def __init__(self, low: int, high: int) -> None:
        self.low, self.high = low, high

    def __call__(self, _: object, field: attrs.Attribute[int], value: int) -> None:
        whole(value, field.name, self.low, self.high)


def is_flag(_: object, field: attrs.Attribute[bool], value: bool) -> None:
    """Validate an option that is on or off."""
    if type(value) is not bool:
        raise SetupError(f"{field.name} must be True or False, not {shown(value)}")


def option(
    default: T, description: str = "", *, low: int = 0, high: int = 100, added: bool = False
) -> T:
    """Declare an option of a game: a flag, a number from ``low`` to ``high``, or an enum's member.

    Any other value is then refused with a ``SetupError``.

    :param description: a sentence for players, which :func:`~hiddenroles.options_schema` gives.
    :param added: for an option that records saved earlier lack. Its default must give the game as
        it was. It is saved only where it has another value, so that those records still load, and
        so that code which lacks the option can read the new ones that do not use it.

    .. versionadded:: 1.1
    """
    checks: dict[str, Any] = {"converter": plain, "validator": Between(low, high)}
    if isinstance(default, bool):
        checks["validator"] = is_flag
    elif isinstance(default, StrEnum):
        enum = type(default)
        checks = {"converter": lambda value: member(enum, value, f"a {enum.__name__}")}
    elif type(default) is not int:
        raise SetupError(
            f"an option's default is a bool, an int or a StrEnum's member, not {shown(default)}"
        )
    else:
        whole(default, "with this low= and high=, an option's default", low, high)
    return cast(
        "T", attrs.field(default=default, metadata=about(description, added=added), **checks)
    )
