"""Secret Hitler's public classes: the game with its options, its state and its view."""

from __future__ import annotations

from typing import ClassVar

import attrs

from hiddenroles.core import game, state, view
from hiddenroles.core.model import PerSeat
from hiddenroles.core.options import Between, is_flag, plain_bool, plain_int
from hiddenroles.games.secret_hitler.events import Event
from hiddenroles.games.secret_hitler.model import Policy, Reason, Role, Setup, Table, Team
from hiddenroles.games.secret_hitler.moves import Move


@attrs.frozen
class SecretHitler(game.Game["State", Setup]):
    """Secret Hitler, by Mike Boxleiter, Tommy Maranges and Max Temkin.

    >>> from hiddenroles.games import secret_hitler
    >>> game = secret_hitler.SecretHitler(players=7, claims=True)
    >>> state = game.start(setup=secret_hitler.Setup(president=0))
    >>> state.apply(0, secret_hitler.Nominate(3)).table.chancellor
    3
    """

    name: ClassVar[str] = "secret_hitler"
    title: ClassVar[str] = "Secret Hitler"

    #: From 5 to 10.
    players: int = attrs.field(default=5, converter=plain_int, validator=Between(5, 10))
    #: Add steps in which players state, truly or not, what they held or saw.
    claims: bool = attrs.field(default=False, kw_only=True, converter=plain_bool, validator=is_flag)


class State(state.State[SecretHitler, Table, Role, Team, Reason, Move, "View"]):
    """A :class:`hiddenroles.State` of Secret Hitler."""


@attrs.frozen(kw_only=True)
class View(view.View[State, SecretHitler, Table, Role, Team, Reason, Move, Event]):
    """A :class:`hiddenroles.View` of Secret Hitler."""

    #: The tiles that this seat holds now, in alphabetical order. A Chancellor keeps both during
    #: a veto.
    hand: tuple[Policy, ...]
    #: Per seat, its party if the viewer knows its role or has investigated it, else ``None``.
    known_parties: PerSeat[Team | None]
