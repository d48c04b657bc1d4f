"""``Reconstruction``: what a game adds so that it can be rebuilt from events."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, product, takewhile
from math import prod
from operator import attrgetter, itemgetter
from random import Random
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from hiddenroles.core.errors import SetupError
from hiddenroles.core.game import Game
from hiddenroles.core.rules import Rules
from hiddenroles.data.shapes import fields_of
from hiddenroles.inference.belief import Belief

GameT = TypeVar("GameT", bound=Game, default=Any)
RulesT = TypeVar("RulesT", bound=Rules, default=Any)
BeliefT = TypeVar("BeliefT", bound=Belief, default=Any)

#: How many ways to play one step are tried at most.
_MOST_TRIED = 5_000


class Reconstruction(Generic[GameT, RulesT, BeliefT]):
    """What :func:`~hiddenroles.reconstruct` needs to know of a game, besides its :class:`Belief`.

    The belief learns the events that were given. The secrets are then drawn to fit, and the real
    rules are played along the events. The belief's view has only those events and its seat, so it
    must learn everything from them, and do without the ones that :meth:`follows` lets a caller
    leave out.
    """

    #: The field of an event, by its class, that the rules keep sorted and callers need not.
    unordered: ClassVar[Mapping[type[Any], str]] = {}

    def __init__(self, game: GameT, belief: BeliefT, rng: Random) -> None:
        #: The game and its options.
        self.game = game
        #: What the events prove.
        self.belief = belief
        #: What to draw with.
        self.rng = rng

    def setup(self, roles: tuple[Any, ...]) -> Any:
        """Return a setup with these roles, and with other secrets that are drawn to fit."""
        return self.game._parts.setup(roles=roles)

    def moves(self, world: RulesT, ahead: Sequence[Any]) -> Iterable[Mapping[int, Any]]:
        """Return the ways in which the next step may have gone, each as ``{seat: move}``.

        The first of those that give the most events is played. By default they are the legal moves
        whose fields equal the next event's fields of the same names, in a random order. Override it
        for a step in which many seats have a choice, or whose moves only a later event tells.

        :param ahead: the events that are still to come, without talk.
        """
        choices = []
        for seat in world.to_act:
            fitting = _agreeing(world._choices[seat], _told_of(seat, ahead))
            choices.append(self.rng.sample(fitting, len(fitting)))
        if prod(map(len, choices)) > _MOST_TRIED:
            raise SetupError(
                f"the {world.table.phase} phase of {self.game.name} has too many moves to try them"
                " all: override Reconstruction.moves to read them from the events"
            )
        return [dict(zip(world.to_act, moves, strict=True)) for moves in product(*choices)]

    def follows(self, event: Any, *, last: bool) -> bool:
        """Return whether a public event may be left out, since it follows from those given.

        By default none may. One that tells a choice, or anything that was drawn, never does.

        :param last: whether the given events stop before it, so that the game is not seen to go on.
        """
        return False


def _told_of(seat: int, ahead: Sequence[Any]) -> dict[str, Any]:
    """Return the fields of the events that may tell a seat's next move."""
    public = [event for event in ahead[:20] if not event.private]
    alike = takewhile(lambda event: type(event) is type(public[0]), public)
    own = [event for event in alike if getattr(event, "seat", None) == seat]
    events = [*(own or public)[:1], *(event for event in ahead[:1] if event.private)]
    return {name: getattr(event, name) for event in events for name in fields_of(type(event))}


def _agreeing(legal: Sequence[Any], told: Mapping[str, Any]) -> list[Any]:
    """Return the moves whose fields have the values that are told for their names."""
    found: list[Any] = []
    for kind, moves in groupby(legal, type):
        if names := [name for name in fields_of(kind) if name in told]:
            values, wanted = attrgetter(*names), itemgetter(*names)(told)
            found += [move for move in moves if values(move) == wanted]
        else:
            found += moves
    return found
