"""``View``: what one seat knows."""

from __future__ import annotations

from typing import Any, Generic, cast

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.events import BaseEvent
from hiddenroles.core.fields import PerSeat, Seat, Seats
from hiddenroles.core.log import Log, PrivateLog, merged
from hiddenroles.core.outcome import Outcome

StateT = TypeVar("StateT", default=Any)
GameT = TypeVar("GameT", default=Any)
TableT = TypeVar("TableT", default=Any)
RoleT = TypeVar("RoleT", default=Any)
TeamT = TypeVar("TeamT", default=Any)
ReasonT = TypeVar("ReasonT", default=Any)
MoveT = TypeVar("MoveT", default=Any)
EventT = TypeVar("EventT", default=Any)


@attrs.frozen(kw_only=True)
class View(Generic[StateT, GameT, TableT, RoleT, TeamT, ReasonT, MoveT, EventT]):
    """All that one seat, or a spectator, may know. Get one from :meth:`State.observe`.

    Nothing that can be reached from a view holds another seat's secret, so it is safe to hand to a
    bot or, through :func:`to_data`, to a client.

    >>> from hiddenroles.games import resistance
    >>> setup = resistance.Setup(roles={0: "spy", 3: "spy"})
    >>> view = resistance.Resistance(players=5).start(setup=setup).observe(0)
    >>> [seat for seat, role in enumerate(view.known_roles) if role == "spy"]
    [0, 3]
    """

    # The events decide the fields that the hash leaves out, some of which are large.

    #: The game and its options.
    game: GameT = attrs.field(hash=False)
    #: Whose view this is, or ``None`` for a spectator.
    seat: Seat | None
    #: Everything that is public now.
    table: TableT = attrs.field(hash=False)
    #: The seats still to move in this step, ascending.
    to_act: Seats
    #: How many steps have resolved.
    step: int
    #: How the game ended, or ``None`` while it runs.
    outcome: Outcome[TeamT, ReasonT, RoleT] | None = attrs.field(hash=False)
    #: This seat's legal moves, or ``()`` if it is not to act.
    legal_moves: tuple[MoveT, ...] = attrs.field(hash=False, repr=False)
    #: Whether the rules let this seat talk now.
    may_speak: bool
    #: The role that this seat was last shown as its own, or ``None`` for a spectator.
    role: RoleT | None
    #: The team that this seat is on with that role, or ``None`` for a spectator.
    team: TeamT | None
    #: Per seat, its role if that was shown to the viewer, else ``None``. It holds no deduction
    #: (see :func:`possible_roles`), and every role once the game is over.
    known_roles: PerSeat[RoleT | None] = attrs.field(hash=False)
    #: This seat's own move in the unresolved step, if it has made one.
    pending: MoveT | None
    #: The most passive legal move, for a turn timer, or ``None`` if this seat is not to act.
    default_move: MoveT | None = attrs.field(hash=False)
    _public: Log[BaseEvent] = attrs.field(repr=False)
    _private: PrivateLog = attrs.field(repr=False)
    _events: tuple[BaseEvent, ...] | None = attrs.field(
        default=None, init=False, eq=False, repr=False
    )
    #: Whether the rules made it. One that was decoded, or changed, may be forged.
    _observed: bool = attrs.field(default=False, init=False, eq=False, repr=False)

    @property
    def events(self) -> tuple[EventT, ...]:
        """The public events and this seat's private ones, from the deal on, in order."""
        if self._events is None:
            object.__setattr__(self, "_events", merged(self._public, self._private))
        return cast("tuple[EventT, ...]", self._events)


def check_view(view: object) -> None:
    """Refuse anything but a view, above all a state, which holds every secret."""
    if not isinstance(view, View):
        raise TypeError(f"expected a View, as from state.observe(seat), not {type(view).__name__}")
