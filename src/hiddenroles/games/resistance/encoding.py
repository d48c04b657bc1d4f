"""The Resistance's action ids and features."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from hiddenroles import authoring
from hiddenroles.core.model import each
from hiddenroles.encoding.blocks import Axes, Spec, Vector, mark
from hiddenroles.games.resistance import events, moves
from hiddenroles.games.resistance.game import Resistance, View
from hiddenroles.games.resistance.model import (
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
from hiddenroles.games.resistance.rules import role_shown

MISSIONS = 5
#: No plot has more copies than this.
COPIES = 3

_SECRET = each(moves.Vote, (False, True)) + each(moves.PlayMission, (False, True))
_ASSASSINATION = Phase.ASSASSINATION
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

    def axes(self, game: Resistance) -> Axes:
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

    def blocks(self, game: Resistance) -> Iterator[Spec]:
        yield "leader", "seat", "The leader."
        yield "proposal", "seat", "The team that is being voted on, or is on its mission."
        yield "mission", "mission", "The mission under way; none at the end."
        yield "rejections", "rejections", "How many teams have been rejected for it."
        yield "results", "mission yes_no", "Whether a finished mission succeeded."
        yield "failures", "mission", "The share of its cards that were failures."
        yield "members", "mission seat", "Who went on a finished mission."
        yield (
            "cards",
            "mission seat yes_no",
            "Whether a card that the viewer played or saw was a success.",
        )
        yield "leaders", "mission attempt seat", "Who made each proposal."
        yield "proposals", "mission attempt seat", "Who was in it."
        yield "approvals", "mission attempt seat", "Who voted for it, once all votes are shown."
        yield "approved", "mission attempt yes_no", "Whether the vote passed."
        if game.plots:
            yield "asked", "seat", "Who is being asked about a plot."
            yield "open_votes", "seat yes_no", "The Opinion Makers' votes, while the rest vote."
            yield "spotlit", "seat", "The member in the spotlight."
            yield "watched", "seat", "The members whose cards a Close Eye has seen on this mission."
            yield "drawn_plots", "plot", "The copies still to be handed out, over 3."
            yield "held_plots", "seat plot", "The copies that a seat holds, over 3."
            yield "given_plots", "mission seat plot", "The copies that a seat was given, over 3."
            yield "used_plots", "seat plot", "The copies that a seat has used, over 3."
            yield "shown", "seat seat", "A plot showed the first seat's role to the second."
        if game.characters or game.lady_of_the_lake:
            yield "known_teams", "seat team", "The teams that the viewer knows."
        if game.characters:
            yield "briefed", "seat", "The spies that the viewer was shown at the deal."
            yield "merlin_candidates", "seat", "Whom the viewer, as Percival, was shown."
            yield "assassinated", "seat", "Whom the spies took for Merlin."
        if game.lady_of_the_lake:
            yield "lady", "seat", "Who holds the Lady of the Lake."
            yield "examined", "seat seat", "The first seat examined the second."

    def write(self, view: View, out: Vector, at: Any) -> None:
        table = view.table
        out[at.leader[table.leader]] = 1.0
        for seat in table.proposal:
            out[at.proposal[seat]] = 1.0
        if view.outcome is None and table.phase is not _ASSASSINATION:
            out[at.mission[len(table.results) + 1]] = 1.0
        out[at.rejections[table.rejections]] = 1.0
        game = view.game
        if game.plots:
            _write_plots(view, out, at)
        if game.characters or game.lady_of_the_lake:
            for seat, team in enumerate(view.known_teams):
                out[at.known_teams[seat][team]] = 1.0
        if game.lady_of_the_lake:
            out[at.lady[table.lady]] = 1.0

    def follow(
        self, news: Iterable[events.Event], view: View, out: Vector, at: Any, so_far: Any
    ) -> Any:
        mission, attempt, copies = so_far or (1, 0, [])
        # This runs in every step of training, and `match` would take twice as long.
        for event in news:
            if type(event) is events.Proposed:
                attempt += 1
                out[at.leaders[mission][attempt][event.leader]] = 1.0
                row = at.proposals[mission][attempt]
                for seat in event.seats:
                    out[row[seat]] = 1.0
            elif type(event) is events.Voted:
                row = at.approvals[mission][attempt]
                for seat, approves in enumerate(event.votes):
                    if approves:
                        out[row[seat]] = 1.0
                out[at.approved[mission][attempt][event.approved]] = 1.0
            elif type(event) is events.MissionEnded:
                out[at.results[mission][event.success]] = 1.0
                out[at.failures[mission]] = event.failures / len(event.seats)
                mark(out, at.members[mission], event.seats)
                mission, attempt = mission + 1, 0
            elif type(event) is events.MissionCardPlayed:
                out[at.cards[mission][view.seat][event.success]] = 1.0
            elif type(event) is events.MissionCardSeen or type(event) is events.MissionCardRevealed:
                out[at.cards[mission][event.seat][event.success]] = 1.0
            elif type(event) is events.PlotGiven:
                _add_copy(out, at.given_plots[mission][event.to][event.plot], copies)
            elif type(event) is events.PlotTaken:
                _add_copy(out, at.used_plots[event.seat][Plot.TAKE_RESPONSIBILITY], copies)
            elif type(event) is events.PlotUsed:
                _add_copy(out, at.used_plots[event.seat][event.plot], copies)
                if event.plot in IMMEDIATE and event.target is not None:
                    whose, to = role_shown(event.plot, event.seat, event.target)
                    out[at.shown[whose][to]] = 1.0
            elif type(event) is events.TeamSeen and event.step == 0:
                out[at.briefed[event.seat]] = 1.0
            elif type(event) is events.CandidatesSeen:
                mark(out, at.merlin_candidates, event.seats)
            elif type(event) is events.Examined:
                out[at.examined[event.seat][event.target]] = 1.0
            elif type(event) is events.Assassinated:
                out[at.assassinated[event.target]] = 1.0
        return mission, attempt, copies


def _write_plots(view: View, out: Vector, at: Any) -> None:
    table = view.table
    out[at.asked[table.asked]] = 1.0
    for seat, approves in enumerate(table.open_votes):
        out[at.open_votes[seat][approves]] = 1.0
    out[at.spotlit[table.spotlit]] = 1.0
    mark(out, at.watched, table.watched)
    copies: list[int] = []
    for plot in table.drawn_plots:
        _add_copy(out, at.drawn_plots[plot], copies)
    for seat, held in enumerate(table.plots):
        for plot in held:
            _add_copy(out, at.held_plots[seat][plot], copies)


def _add_copy(out: Vector, place: int, copies: list[int]) -> None:
    copies.append(place)
    out[place] = copies.count(place) / COPIES
