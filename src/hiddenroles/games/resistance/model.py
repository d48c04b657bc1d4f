"""The Resistance's components, its table and its setup."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum, auto

import attrs

from hiddenroles.core.checks import members
from hiddenroles.core.deal import BaseSetup, setup_seat
from hiddenroles.core.model import PerSeat, Seat, Seats


class Role(StrEnum):
    """A seat's secret card."""

    RESISTANCE = auto()
    SPY = auto()


class Team(StrEnum):
    """A side that can win."""

    RESISTANCE = auto()
    SPIES = auto()


class Reason(StrEnum):
    """Why a game ended."""

    THREE_SUCCESSES = auto()
    THREE_FAILURES = auto()
    FIVE_REJECTIONS = auto()


class Phase(StrEnum):
    """What the table is waiting for, in the order of play."""

    #: A holder of Strong Leader may take the lead.
    STRONG_LEADER = auto()
    #: The leader hands out a drawn plot.
    GIVE_PLOT = auto()
    #: The recipient of Take Responsibility takes a plot.
    TAKE_RESPONSIBILITY = auto()
    #: The recipient of Overheard Conversation picks a neighbour.
    OVERHEARD_CONVERSATION = auto()
    #: The recipient of Open Up picks who sees their role.
    OPEN_UP = auto()
    #: The leader proposes a team.
    PROPOSAL = auto()
    #: The Opinion Makers vote, ahead of the rest.
    OPEN_VOTE = auto()
    #: The table votes on the team.
    VOTE = auto()
    #: A holder of No Confidence may reject the approved team.
    NO_CONFIDENCE = auto()
    #: The holder of In the Spotlight may make a member play face up.
    IN_THE_SPOTLIGHT = auto()
    #: The member in the spotlight plays a mission card.
    OPEN_MISSION = auto()
    #: The team plays its mission cards.
    MISSION = auto()
    #: A holder of Close Eye may look at a mission card.
    CLOSE_EYE = auto()
    #: The game has ended.
    OVER = auto()


class Plot(StrEnum):
    """A card of The Plot Thickens."""

    CLOSE_EYE = auto()
    ESTABLISH_CONFIDENCE = auto()
    IN_THE_SPOTLIGHT = auto()
    NO_CONFIDENCE = auto()
    OPEN_UP = auto()
    OPINION_MAKER = auto()
    OVERHEARD_CONVERSATION = auto()
    STRONG_LEADER = auto()
    TAKE_RESPONSIBILITY = auto()


TEAM_OF = {Role.RESISTANCE: Team.RESISTANCE, Role.SPY: Team.SPIES}
SPY_ROLES = frozenset(role for role, team in TEAM_OF.items() if team is Team.SPIES)

# By the number of players.
SPIES = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
CAST = {n: (Role.RESISTANCE,) * (n - spies) + (Role.SPY,) * spies for n, spies in SPIES.items()}
TEAM_SIZES = {
    5: (2, 3, 2, 3, 3),
    6: (2, 3, 4, 3, 4),
    7: (2, 3, 3, 4, 4),
    8: (3, 4, 4, 5, 5),
    9: (3, 4, 4, 5, 5),
    10: (3, 4, 4, 5, 5),
}
PLOTS_DRAWN = {5: 1, 6: 1, 7: 2, 8: 2, 9: 3, 10: 3}

_COPIES = {  # With 5 or 6 players, and with more.
    Plot.CLOSE_EYE: (2, 2),
    Plot.ESTABLISH_CONFIDENCE: (0, 1),
    Plot.IN_THE_SPOTLIGHT: (0, 1),
    Plot.NO_CONFIDENCE: (1, 3),
    Plot.OPEN_UP: (0, 1),
    Plot.OPINION_MAKER: (1, 2),
    Plot.OVERHEARD_CONVERSATION: (0, 2),
    Plot.STRONG_LEADER: (2, 2),
    Plot.TAKE_RESPONSIBILITY: (1, 1),
}
PLOT_DECK = {n: tuple(p for p in Plot for _ in range(_COPIES[p][n >= 7])) for n in SPIES}

# A plot that needs a decision has a phase of the same name.
PHASE_OF = {plot: Phase(plot) for plot in Plot if plot.name in Phase.__members__}
PLOT_OF = {phase: plot for plot, phase in PHASE_OF.items()}
SHOWS_A_ROLE = (Plot.ESTABLISH_CONFIDENCE, Plot.OPEN_UP, Plot.OVERHEARD_CONVERSATION)
IMMEDIATE = frozenset({Plot.TAKE_RESPONSIBILITY, *SHOWS_A_ROLE})

MISSIONS_TO_WIN = 3
MAX_REJECTIONS = 5


@attrs.frozen(kw_only=True)
class Table:
    """Everything that is public in a game of The Resistance."""

    #: What the table is waiting for.
    phase: Phase
    #: Who proposes the team.
    leader: Seat
    #: The team, until it is rejected or its failures are counted; else ``()``.
    proposal: Seats
    #: How many teams have been rejected for this mission.
    rejections: int
    #: For each finished mission, whether it succeeded.
    results: tuple[bool, ...]
    #: For each finished mission, how many failures were played.
    failures: tuple[int, ...]
    #: For each of the five missions, how many seats go.
    team_sizes: tuple[int, ...]
    #: For each of the five missions, how many failures make it fail.
    failures_needed: tuple[int, ...]
    #: Per seat, the plots that it holds, in alphabetical order.
    plots: PerSeat[tuple[Plot, ...]]
    #: The plots that the leader has still to hand out, in alphabetical order.
    drawn_plots: tuple[Plot, ...] = ()
    #: Who is being asked about a plot, else ``None``.
    asked: Seat | None = None
    #: While the rest vote after the Opinion Makers: per seat, its open vote or ``None``.
    #: Otherwise ``()``.
    open_votes: tuple[bool | None, ...] = ()
    #: The member of this mission who is in the spotlight, else ``None``.
    spotlit: Seat | None = None
    #: That member's card once it is played (``True`` for a success), else ``None``.
    spotlit_success: bool | None = None
    #: The members of this mission whose cards a Close Eye has looked at.
    watched: Seats = ()


def _plots(value: Iterable[str] | None) -> tuple[Plot, ...] | None:
    return None if value is None else members(Plot, value, "plots")


@attrs.frozen
class Setup(BaseSetup[Role]):
    """The parts of a deal to fix. The seed decides whatever is left out."""

    #: The first leader.
    leader: int | None = attrs.field(default=None, converter=setup_seat)
    #: The plot deck or its top, top card first.
    plots: tuple[Plot, ...] | None = attrs.field(default=None, converter=_plots)
