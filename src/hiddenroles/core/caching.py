"""Bounded caches.

A cache must never be keyed by a secret if its values can get into a view: which object a seat was
handed would tell the secret.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def cached(size: int) -> Callable[[F], F]:
    """Return ``lru_cache(size)``, typed so that the function's arguments are still checked."""
    return cast("Callable[[F], F]", lru_cache(maxsize=size))
