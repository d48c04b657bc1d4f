"""The bot that plays by rules of thumb. Each game registers its own."""

from collections.abc import Callable
from random import Random
from typing import Any, Protocol, TypeVar, cast

from hiddenroles.bots.believing import beliefs
from hiddenroles.bots.ismcts import ISMCTS
from hiddenroles.bots.speaking import speak
from hiddenroles.bots.uniform import random_bot
from hiddenroles.core.checks import check_random
from hiddenroles.core.view import View
from hiddenroles.inference.sampling import sampler_of
from hiddenroles.talk import Statement

MoveT = TypeVar("MoveT")

_SEARCH = ISMCTS(100, beliefs=beliefs)


class _Speaker(Protocol):
    def __call__(
        self, view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /
    ) -> MoveT: ...

    def speak(self, view: View, rng: Random, /) -> Statement | None: ...


def _speaking(bot: Callable[..., Any]) -> _Speaker:
    vars(bot)["speak"] = speak
    return cast("_Speaker", bot)


@_speaking
def heuristic_bot(view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /) -> MoveT:
    """Play as a sensible person would, well enough to fill an empty seat.

    It weighs the evidence of moves and claims, uses its powers, and bluffs when it has a role to
    hide. It listens to statements, and ``heuristic_bot.speak(view, rng)`` now and then makes one.

    In a game that was registered with no ``bot`` it makes a short search, or chooses at random if
    the game cannot be sampled. In a variant it chooses at random among the moves that are new.

    >>> import hiddenroles as hr
    >>> from hiddenroles.bots import heuristic_bot
    >>> start = hr.make("secret_hitler", players=7, claims=True).start()
    >>> hr.play(start, heuristic_bot).outcome.team in ("liberal", "fascist")
    True

    :raises IllegalMoveError: if the viewer is not to act.
    """
    if not isinstance(view, View) or len(view.legal_moves) < 2:
        return random_bot(view, rng)  # It makes the only move, or says what is wrong.
    check_random(rng)
    parts = view.game._parts
    choose, giver = parts.part("bot"), parts.giver("bot")
    if choose is None:
        return _SEARCH(view, rng) if sampler_of(view).complete else random_bot(view, rng)
    if giver is parts:
        move: MoveT = choose(view, rng)
        return move
    # The bot of a variant's base game knows neither what the variant adds nor what it forbids.
    drawn = random_bot(view, rng)
    if type(drawn) not in giver.moves or view.table.phase not in giver.members(giver.phase):
        return drawn
    move = choose(view, rng)
    return move if move._listed() in view.legal_moves else drawn
