"""Grün Rot Schwarz's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from collections.abc import Mapping
from typing import ClassVar

import attrs

import hiddenroles as hr
from hiddenroles import SetupError
from hiddenroles.authoring import option

from . import model
from .events import Event
from .model import ActionCard, Colour, Reason, Role, Setup, Table, Team
from .moves import Move


@attrs.frozen
class GruenRotSchwarz(hr.Game["State", Setup]):
    """Grün Rot Schwarz: aliens, humanity and climate activists, with the library as game master.

    >>> from hiddenroles.games import gruen_rot_schwarz as grs
    >>> six_sides = {colour: range(1, 7) for colour in grs.Colour}
    >>> grs.GruenRotSchwarz(limit=20, dice=six_sides).start().to_act
    (0, 1, 2, 3, 4, 5, 6, 7)
    """

    name: ClassVar[str] = "gruen_rot_schwarz"
    title: ClassVar[str] = "Grün Rot Schwarz"
    main_team: ClassVar[Team] = Team.HUMANITY
    match_games: ClassVar[int] = model.MATCH_GAMES

    #: The version of the rules. In revision 1 the activists' ending came before humanity's.
    revision: int = option(2, "The version of the rules.", low=1, high=2, kw_only=True)
    players: int = option(
        model.PLAYERS, "How many people play.", low=min(model.CAST), high=max(model.CAST)
    )
    limit: int = option(
        40, "The aliens win when the total exceeds this.", low=1, high=model.MAX_LIMIT, kw_only=True
    )
    dice: Mapping[Colour, tuple[int, ...]] = attrs.field(
        default=model.DICE,
        kw_only=True,
        converter=model.as_dice,
        metadata={
            "schema": {
                "description": "The faces of each colour's die: up to 100, each from 0 to 100."
            }
        },
    )
    cards: tuple[ActionCard, ...] = attrs.field(
        default=model.CARDS,
        kw_only=True,
        hash=False,  # Every cache that is keyed by the game would hash each card.
        converter=model.as_cards,
        metadata={"schema": {"description": "The action deck, of 1 to 200 cards."}},
    )

    def __attrs_post_init__(self) -> None:
        if not self.cards:
            raise SetupError("cards needs at least one action card")
        for card in self.cards:
            if card.colour not in self.dice:
                raise SetupError(f"dice has no {card.colour} die, which an action card calls for")


class State(hr.State[GruenRotSchwarz, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of Grün Rot Schwarz."""


@attrs.frozen(kw_only=True)
class View(hr.View[State, GruenRotSchwarz, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of Grün Rot Schwarz."""

    #: The true face, for the roller while reporting; else ``None``.
    roll: int | None
    #: The first night on which this seat's power is free again, or ``None`` if it has none.
    next_power_night: int | None
