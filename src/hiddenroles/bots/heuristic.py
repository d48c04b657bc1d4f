"""The bot that plays by rules of thumb. Each game registers its own."""

from __future__ import annotations

from random import Random
from typing import Any, TypeVar

from hiddenroles.bots.uniform import random_bot
from hiddenroles.core.checks import check_random
from hiddenroles.core.errors import SetupError
from hiddenroles.core.view import View

MoveT = TypeVar("MoveT")


def heuristic_bot(view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /) -> MoveT:
    """Play as a sensible person would, well enough to fill an empty seat.

    It weighs the evidence of moves and claims, uses its powers, and bluffs when it has a role to
    hide. It does not talk, and does not read what others say.

    >>> import hiddenroles as hr
    >>> from hiddenroles.bots import heuristic_bot
    >>> start = hr.make("secret_hitler", players=7, claims=True).start()
    >>> hr.play(start, heuristic_bot).outcome.team in ("liberal", "fascist")
    True

    :raises IllegalMoveError: if the viewer is not to act.
    :raises SetupError: for a game of your own that was registered with no ``bot``.
    """
    choose = isinstance(view, View) and view.game._parts.part("bot")
    if choose is None:
        raise SetupError(
            f"{view.game.name} has no rules of thumb: use random_bot or ISMCTS,"
            " or pass register() a bot="
        )
    if not choose or len(view.legal_moves) < 2:
        return random_bot(view, rng)  # It makes the only move, or says what is wrong.
    check_random(rng)
    move: MoveT = choose(view, rng)
    return move
