"""A host's notes on a game. A state keeps them as JSON text, which nothing can change."""

from __future__ import annotations

import json
from collections.abc import Mapping
from math import isfinite
from types import MappingProxyType
from typing import Any

from hiddenroles.core.checks import builtin, is_unicode
from hiddenroles.core.errors import SetupError, short_repr

NO_NOTES = "{}"
MAX_BYTES = 65_536
MAX_DEPTH = 16
_MAX_DIGITS = 100
_TOO_LARGE = f"notes may take {MAX_BYTES:,} bytes as JSON at most"


def notes_text(notes: Mapping[str, Any] | None) -> str:
    """Return notes as JSON with sorted keys, or raise a ``SetupError`` that says what is wrong."""
    if notes is None:
        return NO_NOTES
    if not isinstance(notes, Mapping):
        raise SetupError(f"notes must be a mapping with str keys, not {short_repr(notes)}")
    size = 0  # Never more than the size as JSON. It stops the copying of huge notes early.

    def copied(value: Any, path: str, depth: int) -> Any:
        nonlocal size
        size += 1 + (len(value) if isinstance(value, str) else 0)
        if size > MAX_BYTES:
            raise SetupError(_TOO_LARGE)
        if not isinstance(value, Mapping | list | tuple):
            return _scalar(builtin(value), path)
        if depth > MAX_DEPTH:
            raise SetupError(f"notes may be nested {MAX_DEPTH} deep at most")
        if not isinstance(value, Mapping):
            return [copied(item, f"{path}[{at}]", depth + 1) for at, item in enumerate(value)]
        items = {}
        for key, item in value.items():
            if not isinstance(key, str):
                raise SetupError(f"a key of {path} must be a str, not {short_repr(key)}")
            name = copied(key, f"a key of {path}", depth)
            items[name] = copied(item, f"{path}[{short_repr(name)}]", depth + 1)
        return items

    data = copied(notes, "notes", 1)
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    if len(text.encode()) > MAX_BYTES:
        raise SetupError(_TOO_LARGE)
    return text


def _scalar(value: object, path: str) -> object:
    match value:
        case str() if "\0" in value or not is_unicode(value):
            raise SetupError(f"{path} must be valid Unicode, with no NUL and no lone surrogate")
        case int() if abs(value) >= 10**_MAX_DIGITS:
            raise SetupError(f"{path} may have {_MAX_DIGITS} digits at most")
        case float() if not isfinite(value):
            raise SetupError(f"{path} must be a finite number, not {value}")
        case str() | int() | float() | None:
            return value
    raise SetupError(
        f"{path} must be a str, number, bool, None, list or mapping, not {type(value).__name__}"
    )


def read_only(data: Any) -> Any:
    """Return JSON data with its objects as read-only mappings, and its lists as tuples."""
    if isinstance(data, dict):
        return MappingProxyType({key: read_only(item) for key, item in data.items()})
    return tuple(map(read_only, data)) if isinstance(data, list) else data
