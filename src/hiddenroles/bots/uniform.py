"""The simplest bot."""

from __future__ import annotations

from random import Random
from typing import Any, TypeVar

from hiddenroles.core.view import View

MoveT = TypeVar("MoveT")


def random_bot(view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /) -> MoveT:
    """Play one of the legal moves, each as likely as any other."""
    return rng.choice(view.legal_moves)
