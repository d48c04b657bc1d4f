"""Reading untrusted JSON text in bounded time and memory."""

from __future__ import annotations

import json
import re
from itertools import accumulate
from typing import Any

from hiddenroles.core.errors import DecodeError, short_repr

MAX_BYTES = 32 * 2**20
# Far more than the longest record has. Without them, 32 MiB of `[],` would take most of a GiB.
_MAX_VALUES = 1_000_000
_MAX_DEPTH = 32
_MAX_DIGITS = 1_100


def read_json(text: str | bytes | bytearray | memoryview, what: str) -> Any:
    """Parse JSON text, or raise a ``DecodeError`` about ``what``."""
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise DecodeError(f"{what} must be JSON text, as str or bytes, not {type(text).__name__}")
    if len(text) > MAX_BYTES:
        raise DecodeError(f"{what} is larger than the limit of {MAX_BYTES // 2**20} MiB")
    if not isinstance(text, str):
        raw = bytes(text)
        try:
            text = raw.decode(json.detect_encoding(raw))
        except UnicodeDecodeError as error:
            raise DecodeError(f"{what} is not UTF-8 at byte {error.start}; save it so") from None
    text = text.removeprefix("\ufeff")
    _check_size(text, what)
    try:
        return json.loads(text, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise DecodeError(f"{what} is not valid JSON at {where}: {error.msg}") from None
    except DecodeError as error:
        raise DecodeError(f"{what} {error}") from None


def _check_size(text: str, what: str) -> None:
    too_many = DecodeError(f"{what} holds more than {_MAX_VALUES:,} values")
    text = text.replace("\\\\", "").replace('\\"', "")
    if text.count('"') > 2 * _MAX_VALUES:
        raise too_many
    structure = "".join(text.split('"')[::2])
    if sum(map(structure.count, ",[]{}")) > _MAX_VALUES:
        raise too_many
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", structure))
    if max(accumulate(steps), default=0) > _MAX_DEPTH:
        raise DecodeError(f"{what} is nested more than {_MAX_DEPTH} deep")


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for key, value in pairs:
        if key in result:
            raise DecodeError(f"has the key {short_repr(key)} twice in one object")
        result[key] = value
    return result


def _integer(digits: str) -> int:
    if len(digits) > _MAX_DIGITS:
        raise DecodeError(f"has a number of more than {_MAX_DIGITS:,} digits")
    return int(digits)
