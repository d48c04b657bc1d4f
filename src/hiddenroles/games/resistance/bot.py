"""The bot for The Resistance: its own style of the model, and rules of thumb for the expansions.

A spy and Merlin work out a plain member's odds, and their motives bend the choice.
"""

from functools import cached_property
from itertools import accumulate
from math import log
from random import Random

from hiddenroles.authoring import clockwise
from hiddenroles.bots.listening import Side, statements_in
from hiddenroles.bots.odds import HIDDEN, KEY, PLAIN, Odds, Seating
from hiddenroles.bots.picking import best, of_kind
from hiddenroles.bots.policy import Features, Styles
from hiddenroles.talk import Accuse, Vouch

from . import moves
from .clues import Ballot, Cards, Clues, Moment, Proposal, moment_at, vote_motives
from .game import View
from .model import MAX_REJECTIONS, Phase, Plot, Role, Team

#: What each held plot is worth to its holder. Voting in the open is a burden.
PLOT_WORTH = {
    Plot.NO_CONFIDENCE: 4,
    Plot.STRONG_LEADER: 3,
    Plot.CLOSE_EYE: 2,
    Plot.IN_THE_SPOTLIGHT: 2,
    Plot.OPINION_MAKER: -1,
}


class Player:
    """One seat's choice."""

    def __init__(self, view: View, styles: Styles | None = None) -> None:
        assert view.seat is not None
        self.view, self.table, self.seat = view, view.table, view.seat
        self.clues, self.team = Clues(view, styles), frozenset(view.table.proposal)
        self.spy = view.team is Team.SPIES
        self.kind = HIDDEN if self.spy else KEY if view.role is Role.MERLIN else PLAIN
        self.spies = frozenset(s for s, team in enumerate(view.known_teams) if team is Team.SPIES)

    @cached_property
    def moment(self) -> Moment:
        return moment_at(self.view, len(self.table.results), self.table.rejections)

    @property
    def odds(self) -> Odds:
        game = self.view.game
        informed = game.plots or game.lady_of_the_lake or self.view.merlin_candidates
        return self.clues.odds if informed and self.kind == PLAIN else self.clues.face

    def options(self, truth: Seating | None = None) -> dict[moves.Move, Features]:
        """Return the moves that the model chooses among. Fitting gives it the true seating."""
        spies, legal = truth.side if truth else self.spies, self.view.legal_moves
        match self.table.phase:
            case Phase.PROPOSAL:
                return self.proposals(spies)
            case Phase.VOTE | Phase.OPEN_VOTE:
                moment = self.moment
                ballot = Ballot(moment, self.table.leader, self.team)
                features, case = ballot.approval(self.odds, self.seat)
                load = moment.load(len(spies & self.team))
                motives = vote_motives(self.kind, load, moment.table, moment.stage, case)
                return {moves.Vote(True): features | motives, moves.Vote(False): {}}
            case Phase.MISSION if self.spy:
                order = clockwise(self.table.leader, self.view.game.players)
                aboard = [seat for seat in order if seat in spies & self.team]
                if self.table.spotlit_success and self.table.spotlit in aboard:
                    aboard.remove(self.table.spotlit)
                failure = Cards(self.moment, self.team).failure(
                    len(aboard), aboard.index(self.seat)
                )
                # With the game at stake it does not count on a partner, who may be a person.
                if not truth and "near" in self.moment.stage and len(aboard) >= self.moment.needed:
                    return {}
                return {moves.PlayMission(False): failure, moves.PlayMission(True): {}}
            case Phase.ASSASSINATION:
                self.clues.bold = (HIDDEN, KEY)  # It knows the spies, so none can pose as Merlin.
                merlin = self.clues.silent.key
                return {
                    move: {
                        "assassin: log odds": log(merlin[move.target] + 1e-4),
                        "assassin: true statements": self.insight(move.target),
                    }
                    for move in of_kind(legal, moves.Assassinate)
                }
        return {}

    def proposals(self, spies: Side) -> dict[moves.Move, Features]:
        proposal = Proposal(self.moment, self.seat, self.clues.proven)
        teams = proposal.options(self.odds)
        motives = [proposal.motives(self.kind, load) for load in range(3)]
        return {
            move: teams[team] | motives[self.moment.load(len(spies & team))]
            for move in of_kind(self.view.legal_moves, moves.Propose)
            if (team := frozenset(move.seats)) in teams
        }

    def insight(self, seat: int) -> int:
        """Return how far a seat's talk was ever right. Wrong talk is too cheap to be an alibi."""
        truths = [
            1 if (said.target in self.spies) == isinstance(said, Accuse) else -1
            for speaker, said in statements_in(self.view)
            if speaker == seat and isinstance(said, Accuse | Vouch) and said.target != seat
        ]
        return min(2, max(accumulate(truths, initial=0)))

    def trust(self, seat: int) -> float:
        """Return how surely a seat is on its own side."""
        return seat in self.spies if self.spy else 1 - self.clues.odds.suspicion[seat]

    def interest(self, seat: int) -> float:
        """Return how much it gains by looking at a seat."""
        return seat not in self.spies if self.spy else self.odds.doubt(seat)

    def worth(self, move: moves.Move) -> float:
        """Return the worth of a move that the model does not cover."""
        match move:
            case moves.PlayMission():
                fails = self.spy and "near" in self.moment.stage
                return move.success != fails
            case moves.GivePlot(plot=Plot.OPEN_UP):
                return self.interest(move.to)
            case moves.GivePlot():
                return self.trust(move.to) * PLOT_WORTH.get(move.plot, 1)
            case moves.TakePlot():
                return PLOT_WORTH.get(move.plot, 1) * (1.1 - self.trust(move.holder))
            case moves.UsePlot():
                return self.use(move.plot, move.target)
            case moves.Examine():
                return self.interest(move.target)
        return 0.05

    def use(self, plot: Plot, target: int | None) -> float:
        if target is not None:
            return self.trust(target) if plot is Plot.OPEN_UP else self.interest(target)
        last = self.table.rejections == MAX_REJECTIONS - 1
        urgent = last or "near" in self.moment.stage
        if plot is Plot.STRONG_LEADER:
            trust = self.trust(self.table.leader)
            return urgent and not trust if self.spy else trust < (0.9 if last else 0.5)
        if self.spy:
            return last or (urgent and len(self.spies & self.team) < self.moment.needed)
        features, _ = Ballot(self.moment, self.table.leader, self.team).approval(
            self.odds, self.seat
        )
        return not last and features["vote: safety"] < 0.2


def choose(view: View, rng: Random) -> moves.Move:
    """Return a move for a seat that has a choice."""
    player = Player(view)
    if options := player.options():
        return player.clues.public.style.pick(options, rng)
    return best(view.legal_moves, player.worth, rng)
