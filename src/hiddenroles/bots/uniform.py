"""The simplest bot."""

from random import Random
from typing import Any, TypeVar

from hiddenroles.core.checks import check_random
from hiddenroles.core.errors import Code, IllegalMoveError
from hiddenroles.core.view import View

MoveT = TypeVar("MoveT")


def random_bot(view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /) -> MoveT:
    """Play one of the legal moves, each as likely as any other.

    :raises IllegalMoveError: if the viewer is not to act.
    """
    if not isinstance(view, View):
        raise TypeError(f"a bot needs a View, from state.observe(seat), not {type(view).__name__}")
    check_random(rng)
    if not view.legal_moves:
        code: Code = "not_to_act" if view.outcome is None else "game_over"
        raise IllegalMoveError("this view has no legal move; ask only the seats in to_act", code)
    return rng.choice(view.legal_moves)
