"""The Resistance's moves."""

from __future__ import annotations

import attrs

from hiddenroles.authoring import BaseMove, Seat, as_bool, as_int, as_member, as_seats
from hiddenroles.games.resistance.model import Plot


def _plot(value: str) -> Plot:
    return as_member(Plot, value)


@attrs.frozen
class Propose(BaseMove):
    """Propose a team for the mission."""

    #: The team. Any iterable of seats will do; it is kept as a sorted tuple.
    seats: tuple[Seat, ...] = attrs.field(converter=as_seats)


@attrs.frozen
class Vote(BaseMove):
    """Vote on the proposed team."""

    #: Whether the team should go.
    approve: bool = attrs.field(converter=as_bool)


@attrs.frozen
class PlayMission(BaseMove):
    """Play a mission card."""

    #: ``False`` plays a failure.
    success: bool = attrs.field(converter=as_bool)


@attrs.frozen
class GivePlot(BaseMove):
    """As leader, hand out one of the drawn plots."""

    #: The card.
    plot: Plot = attrs.field(converter=_plot)
    #: Who gets it.
    to: Seat = attrs.field(converter=as_int)


@attrs.frozen
class UsePlot(BaseMove):
    """Use a held plot in its window, or resolve an immediate one."""

    #: The card.
    plot: Plot = attrs.field(converter=_plot)
    #: Whom it is used on; ``None`` for Strong Leader and No Confidence.
    target: Seat | None = attrs.field(default=None, converter=attrs.converters.optional(as_int))


@attrs.frozen
class TakePlot(BaseMove):
    """Resolve Take Responsibility."""

    #: The card to take.
    plot: Plot = attrs.field(converter=_plot)
    #: Who holds it now.
    holder: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Pass(BaseMove):
    """Keep a plot instead of using it."""


@attrs.frozen
class Examine(BaseMove):
    """With the Lady of the Lake, see a seat's team, and pass her to it."""

    #: A seat that has never held her.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Assassinate(BaseMove):
    """After the third success, name the seat that one takes for Merlin."""

    #: Any other seat.
    target: Seat = attrs.field(converter=as_int)


#: Any move of The Resistance.
Move = Propose | Vote | PlayMission | GivePlot | UsePlot | TakePlot | Pass | Examine | Assassinate
