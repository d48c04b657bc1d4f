"""Secret Hitler's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import Any, ClassVar

import attrs

import hiddenroles as hr
from hiddenroles import SetupError
from hiddenroles.authoring import PerSeat, checked_flag, option

from . import model
from .events import Event
from .model import Policy, Power, Reason, Role, Setup, Table, Team
from .moves import Move


def _hitler_knows(value: bool | None) -> bool | None:
    return None if value is None else checked_flag(value, "hitler_knows, unless it is None,")


@attrs.frozen
class SecretHitler(hr.Game["State", Setup]):
    """Secret Hitler, by Mike Boxleiter, Tommy Maranges and Max Temkin.

    >>> from hiddenroles.games import secret_hitler
    >>> game = secret_hitler.SecretHitler(players=7, claims=True)
    >>> state = game.start(setup=secret_hitler.Setup(president=0))
    >>> state.apply(0, secret_hitler.Nominate(3)).table.chancellor
    3
    """

    name: ClassVar[str] = "secret_hitler"
    title: ClassVar[str] = "Secret Hitler"

    players: int = option(5, "How many people play.", low=5, high=10)
    claims: bool = option(
        False, "Add steps in which players state, truly or not, what they saw.", kw_only=True
    )
    rebalanced: bool = option(
        False,
        "With 6 players a Fascist tile starts enacted. With 7 or 9, one is left out.",
        added=True,
        kw_only=True,
    )
    powers: tuple[Power | None, ...] | None = attrs.field(
        default=None,
        kw_only=True,
        converter=model.as_powers,
        metadata={
            "schema": {
                "description": (
                    "The powers of the first five Fascist policies, in place of the printed ones."
                ),
                "type": ["array", "null"],
                "items": {"enum": [None, *map(str, Power)]},
                "minItems": 5,
                "maxItems": 5,
            },
            "added": True,
        },
    )
    liberal_tiles: int = option(
        6, "The Liberal tiles in the deck.", added=True, low=5, high=8, kw_only=True
    )
    fascist_tiles: int = option(
        11, "The Fascist tiles in the deck.", added=True, low=6, high=19, kw_only=True
    )
    hitler_zone: int = option(
        3,
        "The Fascist policies from which Hitler wins as Chancellor.",
        added=True,
        low=1,
        high=5,
        kw_only=True,
    )
    hitler_knows: bool | None = attrs.field(
        default=None,
        kw_only=True,
        converter=_hitler_knows,
        metadata={
            "schema": {
                "description": (
                    "Whether Hitler is shown the Fascists. As printed, only with 5 or 6 players."
                ),
                "type": ["boolean", "null"],
            },
            "added": True,
        },
    )

    def suggested_options(self) -> dict[str, Any]:
        """Return claims, without which bots never say what they drew, and the printed powers."""
        return {"claims": True, "powers": model.POWERS[self.players]}

    def __attrs_post_init__(self) -> None:
        executions = (self.powers or ()).count(Power.EXECUTION)
        if executions > self.players - 3:
            raise SetupError._translatable(
                "the powers include {executions} executions, which could leave too few to form a"
                " government; {players} players allow {most}",
                executions=executions,
                players=self.players,
                most=self.players - 3,
            )
        enacted, deck = tiles_of(self)
        fascist = enacted + deck.count(Policy.FASCIST)
        if fascist < model.FASCIST_POLICIES_TO_WIN or enacted + len(deck) < model.FEWEST_TILES:
            left_out = self.fascist_tiles - fascist  # By rebalanced.
            raise SetupError._translatable(
                "there are {fascist} Fascist tiles and {tiles} in all, but with these options a"
                " game needs {fewest_fascist} and {fewest}",
                fascist=self.fascist_tiles,
                tiles=self.fascist_tiles + self.liberal_tiles,
                fewest_fascist=model.FASCIST_POLICIES_TO_WIN + left_out,
                fewest=model.FEWEST_TILES + left_out,
            )


def tiles_of(game: SecretHitler) -> tuple[int, tuple[Policy, ...]]:
    """Return how many Fascist tiles start enacted, and the deck."""
    taken = game.rebalanced and game.players in (6, 7, 9)
    deck = (Policy.FASCIST,) * (game.fascist_tiles - taken) + (Policy.LIBERAL,) * game.liberal_tiles
    return int(taken and game.players == 6), deck


def hitler_sees(game: SecretHitler) -> bool:
    """Return whether Hitler is shown the Fascists."""
    return game.players <= 6 if game.hitler_knows is None else game.hitler_knows


class State(hr.State[SecretHitler, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of Secret Hitler."""


@attrs.frozen(kw_only=True)
class View(hr.View[State, SecretHitler, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of Secret Hitler."""

    #: The tiles that this seat holds now, in alphabetical order. A Chancellor keeps both during
    #: a veto.
    hand: tuple[Policy, ...]
    #: Per seat, its party if the viewer knows its role or has investigated it, else ``None``.
    known_parties: PerSeat[Team | None]
