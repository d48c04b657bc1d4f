"""Reading the JSON of a board that a user wrote. ``board.py`` checks that it can be played."""

from __future__ import annotations

from collections.abc import Mapping
from enum import StrEnum
from numbers import Real
from typing import Any

from hiddenroles import SetupError
from hiddenroles.authoring import checked_flag, checked_list, checked_member, read_json, short_repr

MAX_SPACES = 200
MAX_LINKS = 1_000
MAX_NAME = 40
MAX_COORDINATE = 100_000

Links = tuple[tuple[str, str], ...]


def read_board(data: object, kinds: type[StrEnum]) -> tuple[list[dict[str, Any]], Links, Links]:
    """Return the fields of each space, the paths and the windows."""
    if isinstance(data, str | bytes | bytearray):
        data = read_json(data, "the text")
    fields = _fields(data, "the data", ("spaces", "paths"), optional=("windows",))
    spaces = enumerate(checked_list(fields["spaces"], "spaces", MAX_SPACES))
    return (
        [_space(space, f"spaces[{n}]", kinds) for n, space in spaces],
        _pairs(fields["paths"], "paths"),
        _pairs(fields.get("windows", ()), "windows"),
    )


def _fields(
    data: object, where: str, required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> Mapping[str, Any]:
    keys = ", ".join(required + optional)
    if not isinstance(data, Mapping):
        raise SetupError(f"{where} must be an object with the keys {keys}, not {short_repr(data)}")
    for key in data:
        if key not in required + optional:
            raise SetupError(f"{where} has the unknown key {short_repr(key)}; the keys are {keys}")
    for key in required:
        if key not in data:
            raise SetupError(f"{where} lacks the key {key!r}")
    return data


def _name(value: object, where: str) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= MAX_NAME or not value.isprintable():
        raise SetupError(
            f"{where} must be a name of 1 to {MAX_NAME} printable characters, not"
            f" {short_repr(value)}"
        )
    if value != value.strip():
        raise SetupError(f"{where} has a stray space around the name {value!r}")
    return str.__str__(value)


def _coordinate(value: object, where: str) -> float:
    number: Any = value
    if isinstance(value, bool) or not isinstance(value, Real) or not abs(number) <= MAX_COORDINATE:
        raise SetupError(
            f"{where} must be a number from -{MAX_COORDINATE:,} to {MAX_COORDINATE:,},"
            f" not {short_repr(value)}"
        )
    # 2.0 and 2 are equal, so they must also be written alike in a record.
    return int(number) if number == int(number) else float(number)


def _space(data: object, where: str, kinds: type[StrEnum]) -> dict[str, Any]:
    fields = _fields(data, where, ("name", "kind", "outdoors", "x", "y"))
    name = _name(fields["name"], f"{where}.name")
    where = f"{where} ({name!r})"
    return {
        "name": name,
        "kind": checked_member(kinds, fields["kind"], f"the kind of {where}"),
        "outdoors": checked_flag(fields["outdoors"], f"outdoors of {where}"),
        "x": _coordinate(fields["x"], f"x of {where}"),
        "y": _coordinate(fields["y"], f"y of {where}"),
    }


def _pairs(data: object, what: str) -> Links:
    pairs = []
    for index, pair in enumerate(checked_list(data, what, MAX_LINKS)):
        where = f"{what}[{index}]"
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise SetupError(f"{where} must be a list of two names, not {short_repr(pair)}")
        pairs.append((_name(pair[0], f"{where}[0]"), _name(pair[1], f"{where}[1]")))
    return tuple(pairs)
