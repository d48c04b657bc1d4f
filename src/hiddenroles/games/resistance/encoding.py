"""The Resistance's action ids and features."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from typing import Any

from hiddenroles import authoring

from . import events, moves
from .game import Resistance
from .model import (
    IMMEDIATE,
    LADY_MISSIONS,
    MAX_REJECTIONS,
    PLOT_DECK,
    TEAM_SIZES,
    Phase,
    Plot,
    Role,
    cast_for,
)
from .rules import role_shown

MISSIONS = 5

_SECRET = (moves.Vote(False), moves.Vote(True), moves.PlayMission(False), moves.PlayMission(True))
_AFTER_MISSIONS = (Phase.ASSASSINATION, Phase.OVER)
_UNAIMED = (Plot.NO_CONFIDENCE, Plot.STRONG_LEADER)
_AIMED = (Plot.CLOSE_EYE, Plot.IN_THE_SPOTLIGHT, Plot.OPEN_UP, Plot.OVERHEARD_CONVERSATION)


class Encoding(authoring.Encoding):
    def all_moves(self, game: Resistance) -> Iterator[moves.Move]:
        seats = range(game.players)
        yield from _SECRET
        for size in sorted(set(TEAM_SIZES[game.players])):
            yield from map(moves.Propose, combinations(seats, size))
        if game.plots:
            plots = [plot for plot in Plot if plot in PLOT_DECK[game.players]]
            yield moves.Pass()
            yield from (moves.GivePlot(plot, seat) for plot in plots for seat in seats)
            yield from map(moves.UsePlot, _UNAIMED)
            yield from (
                moves.UsePlot(plot, seat) for plot in plots if plot in _AIMED for seat in seats
            )
            held = [plot for plot in plots if plot not in IMMEDIATE]
            yield from (moves.TakePlot(plot, seat) for plot in held for seat in seats)
        if game.lady_of_the_lake:
            yield from map(moves.Examine, seats)
        if Role.MERLIN in game.characters:
            yield from map(moves.Assassinate, seats)

    def most_moves(self, game: Resistance) -> int:
        attempt = 1 + game.players + 5  # Two Strong Leaders and three No Confidences may be asked.
        mission = 3 * 2 + 1 + 5 + 2  # Plots given and used, the spotlight, the cards, Close Eyes.
        extra = len(LADY_MISSIONS) * game.lady_of_the_lake + (Role.MERLIN in game.characters)
        return MISSIONS * (MAX_REJECTIONS * attempt + mission) + extra

    def axes(self, game: Resistance) -> Mapping[str, Iterable[Any]]:
        # What came after 1.0 is there only under its option, so that no released feature moves.
        cast = {Role.RESISTANCE, Role.SPY, *cast_for(game.players, game.characters)}
        unused = {
            Phase.LADY_OF_THE_LAKE: not game.lady_of_the_lake,
            Phase.ASSASSINATION: Role.MERLIN not in cast,
        }
        return {
            "role": [role for role in Role if role in cast],
            "phase": [phase for phase in Phase if not unused.get(phase)],
            "secret_move": _SECRET,
            "mission": range(1, MISSIONS + 1),
            "attempt": range(1, MAX_REJECTIONS + 1),
            "rejections": range(MAX_REJECTIONS + 1),
            "plot": Plot,
        }

    def declare(self, game: Resistance, features: authoring.Features) -> None:
        add, on, keep = features.add, features.on, features.keep
        keep("mission", 1)
        on(events.MissionEnded, lambda mission: mission + 1)
        keep("attempt", 0)
        on(events.Proposed, lambda attempt: attempt + 1)
        on(events.MissionEnded, lambda: 0)

        add("leader", "seat", "The leader.")
        add("proposal", "seat", "The team that is being voted on, or is on its mission.")
        add("mission", "mission", "The mission under way; none at the end.", _mission)
        add("rejections", "rejections", "How many teams have been rejected for it.")
        add("results", "mission yes_no", "Whether a finished mission succeeded.")
        on(events.MissionEnded, "success")
        add("failures", "mission", "The share of its cards that were failures.")
        on(events.MissionEnded, lambda failures, seats: failures / len(seats))
        add("members", "mission seat", "Who went on a finished mission.")
        on(events.MissionEnded, "seats")
        meaning = "Whether a card that the viewer played or saw was a success."
        add("cards", "mission seat yes_no", meaning)
        on(events.MissionCardPlayed, "viewer success")
        on(events.MissionCardSeen, "seat success")
        on(events.MissionCardRevealed, "seat success")
        add("leaders", "mission attempt seat", "Who made each proposal.")
        on(events.Proposed, "leader")
        add("proposals", "mission attempt seat", "Who was in it.")
        on(events.Proposed, "seats")
        add("approvals", "mission attempt seat", "Who voted for it, once all votes are shown.")
        on(events.Voted, "votes")
        add("approved", "mission attempt yes_no", "Whether the vote passed.")
        on(events.Voted, "approved")
        if game.plots:
            add("asked", "seat", "Who is being asked about a plot.")
            add("open_votes", "seat yes_no", "The Opinion Makers' votes, while the rest vote.")
            add("spotlit", "seat", "The member in the spotlight.")
            add("watched", "seat", "The members whose cards a Close Eye has seen on this mission.")
            add("drawn_plots", "plot", "The copies still to be handed out, over 3.", over=3)
            add("held_plots", "seat plot", "The copies that a seat holds, over 3.", "plots", over=3)
            meaning = "The copies that a seat was given, over 3."
            add("given_plots", "mission seat plot", meaning, over=3)
            on(events.PlotGiven, "to plot")
            add("used_plots", "seat plot", "The copies that a seat has used, over 3.", over=3)
            on(events.PlotUsed, "seat plot")
            on(events.PlotTaken, "seat", lambda: Plot.TAKE_RESPONSIBILITY)
            add("shown", "seat seat", "A plot showed the first seat's role to the second.")
            on(events.PlotUsed, _shown)
        if game.characters or game.lady_of_the_lake:
            add("known_teams", "seat team", "The teams that the viewer knows.")
        if game.characters:
            add("briefed", "seat", "The spies that the viewer was shown at the deal.")
            on(events.TeamSeen, lambda seat, step: seat if step == 0 else None)
            add("merlin_candidates", "seat", "Whom the viewer, as Percival, was shown.")
            on(events.CandidatesSeen, "seats")
            add("assassinated", "seat", "Whom the spies took for Merlin.")
            on(events.Assassinated, "target")
        if game.lady_of_the_lake:
            add("lady", "seat", "Who holds the Lady of the Lake.")
            add("examined", "seat seat", "The first seat examined the second.")
            on(events.Examined, "seat target")


def _mission(phase: Phase, results: tuple[bool, ...]) -> int | None:
    return None if phase in _AFTER_MISSIONS else len(results) + 1


def _shown(plot: Plot, seat: int, target: int | None) -> dict[int, int] | None:
    if plot not in IMMEDIATE or target is None:
        return None
    return dict([role_shown(plot, seat, target)])
