"""Checking that a game keeps the library's guarantees. It needs no test framework."""

from collections.abc import Iterable
from typing import SupportsIndex

from hiddenroles.core.checks import checked_int
from hiddenroles.core.errors import short_repr
from hiddenroles.core.events import BaseEvent
from hiddenroles.core.game import Game
from hiddenroles.registration.building import checks_on
from hiddenroles.registration.validation import check_classes
from hiddenroles.testing import guarantees, secrecy

__all__ = ["check_game"]


def check_game(
    game: Game, *, deals: SupportsIndex = 6, telling: Iterable[type[BaseEvent]] = ()
) -> None:
    """Play a game at random, and check the seven guarantees, its records and each of its parts.

    To find leaks it plays twin games in which two hidden roles are swapped. Everyone must see the
    same in both, until the rules show or tell them otherwise. That does not rest on what the game's
    ``Belief`` says. It cannot know whether a private event went to the right seats, nor whether a
    card in the table was meant to lie face up.

    >>> import hiddenroles as hr
    >>> from hiddenroles.testing import check_game
    >>> check_game(hr.make("resistance", players=6), deals=1)

    :param deals: how many games to play. Each run plays the same ones.
    :param telling: the public events by which the rules mean to tell something of a role without
        revealing it.
    :raises AssertionError: naming the guarantee that failed, the deal's seed, and the step.
    """
    if not isinstance(game, Game):
        raise TypeError(
            f"check_game takes a game with its options, such as MyGame(), not {short_repr(game)}"
        )
    count = checked_int(deals, "deals", 1, 1_000_000)
    check_classes(game._parts)
    with checks_on(game._parts):
        for seed in range(count):
            guarantees.check_play(game, seed)
        secrecy.check_twins(game, count, tuple(telling))
        for seed in range(count):
            secrecy.check_samples(game, seed)
