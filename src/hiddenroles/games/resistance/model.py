"""The Resistance's components, its table and its setup."""

from __future__ import annotations

from collections.abc import Iterable, Set
from enum import StrEnum, auto
from functools import lru_cache

import attrs

from hiddenroles import SetupError
from hiddenroles.authoring import (
    BaseSetup,
    PerSeat,
    Seat,
    Seats,
    checked_list,
    checked_members,
    setup_seat,
    short_repr,
    table,
)


class Role(StrEnum):
    """A seat's secret card."""

    RESISTANCE = auto()
    SPY = auto()
    #: Of the resistance. Sees who the spies are, except Mordred.
    MERLIN = auto()
    #: Of the resistance. Sees Merlin and Morgana, but not which is which.
    PERCIVAL = auto()
    #: A spy, who tries to name Merlin in the end.
    ASSASSIN = auto()
    #: A spy, who looks like Merlin to Percival.
    MORGANA = auto()
    #: A spy, who is hidden from Merlin.
    MORDRED = auto()
    #: A spy, who sees no other and is seen by none.
    OBERON = auto()


class Team(StrEnum):
    """A side that can win."""

    RESISTANCE = auto()
    SPIES = auto()


class Reason(StrEnum):
    """Why a game ended."""

    THREE_SUCCESSES = auto()
    THREE_FAILURES = auto()
    FIVE_REJECTIONS = auto()
    MERLIN_ASSASSINATED = auto()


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
    #: The holder of the Lady of the Lake examines a seat.
    LADY_OF_THE_LAKE = auto()
    #: After the third success, a spy tries to name Merlin.
    ASSASSINATION = auto()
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


CHARACTERS = tuple(Role)[2:]
SPY_ROLES = frozenset({Role.SPY, Role.ASSASSIN, Role.MORGANA, Role.MORDRED, Role.OBERON})
#: A role's team, by whether it is a spy's.
SIDES = (Team.RESISTANCE, Team.SPIES)
TEAM_OF = {role: SIDES[role in SPY_ROLES] for role in Role}
#: Whom Percival is shown.
LIKE_MERLIN = frozenset({Role.MERLIN, Role.MORGANA})
#: The first of these that is dealt tries to name Merlin.
ASSASSINS = (Role.ASSASSIN, Role.MORDRED, Role.MORGANA)

# By the number of players.
SPIES = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}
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
#: The Lady of the Lake is used after these missions.
LADY_MISSIONS = (2, 3, 4)


@lru_cache(256)
def cast_for(players: int, characters: tuple[Role, ...]) -> tuple[Role, ...]:
    """Return the roles to deal: each character takes the place of a plain member of its team."""
    cast: list[Role] = []
    for plain, seats in (Role.RESISTANCE, players - SPIES[players]), (Role.SPY, SPIES[players]):
        own = [role for role in characters if TEAM_OF[role] is TEAM_OF[plain]]
        if len(own) > seats:  # The resistance has room for all of its characters.
            raise SetupError._translatable(
                "the characters include {spies} spies, but {players} players have only {seats}",
                spies=len(own),
                players=players,
                seats=seats,
            )
        cast += [plain] * (seats - len(own)) + own
    if Role.MERLIN in cast and Role.ASSASSIN not in cast and Role.SPY in cast:
        cast[cast.index(Role.SPY)] = Role.ASSASSIN
    if Role.ASSASSIN in cast and Role.MERLIN not in cast:
        raise SetupError._translatable("the characters include the Assassin, who needs Merlin")
    return tuple(cast)


def as_characters(value: Iterable[str]) -> tuple[Role, ...]:
    """Convert the ``characters`` option."""
    roles: list[Role] = []
    for name in checked_list(tuple(value) if isinstance(value, Set) else value, "characters"):
        if not isinstance(name, str) or name not in CHARACTERS:
            raise SetupError(f"characters takes {', '.join(CHARACTERS)}, not {short_repr(name)}")
        roles.append(role := Role(name))
        if roles.count(role) > 1:
            raise SetupError(f"characters has {role} twice, and there is only one")
    return tuple(sorted(roles))


@lru_cache(4096)
def teams_of(
    roles: tuple[Role | None, ...], spies: frozenset[Role] = SPY_ROLES
) -> tuple[Team | None, ...]:
    """Return the team of each role that is known."""
    return tuple([None if role is None else SIDES[role in spies] for role in roles])


@table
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
    #: Who is being asked about a plot, or is to assassinate; else ``None``.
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
    #: Who holds the Lady of the Lake, or ``None`` without her.
    lady: Seat | None = attrs.field(default=None, metadata={"added": True})
    #: The seats that held her before.
    past_ladies: Seats = attrs.field(default=(), metadata={"added": True})


def _plots(value: Iterable[str] | None) -> tuple[Plot, ...] | None:
    return None if value is None else checked_members(Plot, value, "plots")


@attrs.frozen
class Setup(BaseSetup[Role]):
    """The parts of a deal to fix. The seed decides whatever is left out."""

    #: The first leader.
    leader: int | None = attrs.field(default=None, converter=setup_seat)
    #: The plot deck or its top, top card first.
    plots: tuple[Plot, ...] | None = attrs.field(default=None, converter=_plots)
