"""Rules of thumb for The Resistance.

A member of the resistance backs the teams that are nearly as safe as the best that it can think
of. A spy works out the same odds as if it were innocent, and mostly follows them. Merlin goes by
what he sees, but often acts as if he did not.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property, lru_cache
from math import log
from random import Random

from hiddenroles.authoring import clockwise
from hiddenroles.bots.odds import Odds, Side, Weights
from hiddenroles.bots.picking import best, mixed, of_kind
from hiddenroles.games.resistance.clues import LATER_STAGES, Clues
from hiddenroles.games.resistance.game import Resistance, View
from hiddenroles.games.resistance.model import (
    MAX_REJECTIONS,
    MISSIONS_TO_WIN,
    Phase,
    Plot,
    Role,
    Team,
)
from hiddenroles.games.resistance.moves import (
    Assassinate,
    Examine,
    GivePlot,
    Move,
    Pass,
    PlayMission,
    Propose,
    TakePlot,
    UsePlot,
    Vote,
)

#: By rejections so far, how safe a team must be, as a share of the safest team's chance.
STANDARDS = (0.85, 0.8, 0.7, 0.5, 0.0)
#: By what factor a standard varies from vote to vote, at most, so that no vote proves a role.
WHIM = 1.2
#: By players, how often a spy votes as an innocent would after the first mission, and half as often
#: when the game is at stake. At these rates a table of bots is an even game.
COVER_VOTE = {5: 0.76, 6: 0.8, 7: 0.57, 8: 0.43, 9: 0.54, 10: 0.49}
#: How much less often with characters, where the spies have a second way to win.
LESS_COVER = 0.07
#: How often Merlin acts as a plain member would.
MERLIN_COVER = 0.9
#: How often a spy lets the first mission succeed.
COVER_MISSION = 0.55
#: How much more suspect a seat may be, and still be picked for a team 1/e as often.
SPREAD = 0.005
#: What each held plot is worth to its holder. Voting in the open is a burden.
PLOT_WORTH = {
    Plot.NO_CONFIDENCE: 4,
    Plot.STRONG_LEADER: 3,
    Plot.CLOSE_EYE: 2,
    Plot.IN_THE_SPOTLIGHT: 2,
    Plot.OPINION_MAKER: -1,
}


class Member:
    """A member of the resistance."""

    def __init__(self, view: View, seat: int, rng: Random, clues: Clues) -> None:
        self.view, self.table, self.seat, self.rng = view, view.table, seat, rng
        mission = len(self.table.results)
        self.size, self.needed = self.table.team_sizes[mission], self.table.failures_needed[mission]
        self.last_proposal = self.table.rejections == MAX_REJECTIONS - 1
        self.clues = clues

    def known(self, team: Team) -> Side:
        return frozenset(seat for seat, seen in enumerate(self.view.known_teams) if seen is team)

    @cached_property
    def odds(self) -> Odds:
        view, seats = self.view, range(self.view.game.players)
        not_merlin = [] if view.role is Role.MERLIN else [self.seat]
        if view.merlin_candidates:
            not_merlin = [seat for seat in seats if seat not in view.merlin_candidates]
        odds = self.clues.odds(self.known(Team.SPIES), self.known(Team.RESISTANCE), not_merlin)
        if not view.merlin_candidates:
            return odds
        morganas = Role.MORGANA in view.game.characters
        fitting = [
            (s, None, x) for s, x in odds.sides if len(s & {*view.merlin_candidates}) == morganas
        ]
        return Odds(len(seats), fitting)

    def trust(self, seat: int) -> float:
        """Return how surely a seat is on its own side."""
        return 1 - self.odds.suspicion[seat]

    def safety(self, team: Iterable[int]) -> float:
        seats = frozenset(team)
        return self.odds.chance(lambda spies: len(spies & seats) < self.needed)

    def safest_team(self, *team: int) -> tuple[int, ...]:
        """Fill a team up, each time with the seat most likely innocent if the others are."""
        sides = self.odds.sides
        while len(team) < self.size:
            sides = [(spies, weight) for spies, weight in sides if spies.isdisjoint(team)]
            guilt = [0.01 * suspicion for suspicion in self.odds.suspicion]
            for spies, weight in sides:
                for spy in spies:
                    guilt[spy] += weight
            innocence = {seat: -x for seat, x in enumerate(guilt) if seat not in team}
            team += (mixed(list(innocence), innocence.__getitem__, SPREAD, self.rng),)
        return team

    def measures_up(self, standard: float) -> bool:
        safest = self.safety(self.safest_team(self.seat))
        return self.safety(self.table.proposal) >= standard * safest

    def propose(self) -> tuple[int, ...]:
        return self.safest_team(self.seat)

    def approves(self) -> bool:
        if not self.table.results and self.table.rejections and self.safety(self.table.proposal):
            return True  # Only a mission gives the table something to go on.
        whim = WHIM ** self.rng.uniform(-1, 1)
        return self.measures_up(min(0.99, STANDARDS[self.table.rejections] * whim))

    def plays_success(self) -> bool:
        return True

    def takes_the_lead(self) -> bool:
        return self.trust(self.table.leader) < (0.9 if self.last_proposal else 0.5)

    def overrules(self) -> bool:
        # The card is used once, so the team must be far worse than one that it would vote for.
        return not self.approves() and not self.measures_up(STANDARDS[self.table.rejections] / 4)

    def interest(self, plot: Plot, target: int) -> float:
        """Return how good a target is for a plot. At 0, a plot that can be kept is."""
        return self.trust(target) if plot is Plot.OPEN_UP else self.odds.doubt(target)

    def curiosity(self, move: Examine) -> float:
        return self.odds.doubt(move.target)

    def gift(self, move: GivePlot) -> float:
        if move.plot is Plot.OPEN_UP:
            return self.odds.doubt(move.to)
        return self.trust(move.to) * PLOT_WORTH.get(move.plot, 1)

    def use(self, move: Move) -> float:
        if isinstance(move, Pass):
            return 0.05
        assert isinstance(move, UsePlot)
        if move.target is not None:
            return self.interest(move.plot, move.target)
        return self.takes_the_lead() if move.plot is Plot.STRONG_LEADER else self.overrules()

    def loot(self, move: TakePlot) -> float:
        return PLOT_WORTH[move.plot] * (1.1 - self.trust(move.holder))


class Disguised(Member):
    """One who weighs the table as a plain member of the resistance would."""

    @cached_property
    def odds(self) -> Odds:
        return self.clues.odds((), (self.seat,), (self.seat,))


class Merlin(Member):
    """Merlin, whose votes would give him away if they were always right."""

    def face(self) -> Member:
        calm = self.table.results.count(False) < MISSIONS_TO_WIN - 1
        kind = Disguised if calm and self.rng.random() < MERLIN_COVER else Member
        return kind(self.view, self.seat, self.rng, self.clues)

    def propose(self) -> tuple[int, ...]:
        return self.face().propose()

    def approves(self) -> bool:
        return self.face().approves()


class Spy(Disguised):
    """A spy, whose odds are those that it would have if it were innocent."""

    def __init__(self, view: View, seat: int, rng: Random, clues: Clues) -> None:
        super().__init__(view, seat, rng, clues)
        self.spies = self.known(Team.SPIES)
        self.aboard = self.spies.intersection(self.table.proposal)
        self.can_fail = len(self.aboard) >= self.needed
        self.must_fail = self.table.results.count(True) == MISSIONS_TO_WIN - 1
        self.at_stake = self.must_fail or self.table.results.count(False) == MISSIONS_TO_WIN - 1

    def trust(self, seat: int) -> float:
        return seat in self.spies

    def propose(self) -> tuple[int, ...]:
        partners = sorted(self.spies - {self.seat}, key=self.odds.suspicion.__getitem__)
        return self.safest_team(self.seat, *partners[: self.needed - 1])

    def approves(self) -> bool:
        if self.last_proposal:  # To reject it is to confess, and it seldom works.
            return self.can_fail or not self.at_stake
        if self.must_fail and not self.can_fail:
            return False
        cover = _cover(self.view.game) / (1 + self.at_stake)
        if not self.table.results or self.rng.random() < cover:
            return super().approves()
        return self.can_fail

    def plays_success(self) -> bool:
        table = self.table
        if not self.can_fail:
            return True
        if self.at_stake:
            return False
        if table.spotlit == self.seat or (not table.results and self.rng.random() < COVER_MISSION):
            return True
        # A failure too many gives two spies away, so those nearest the leader do the job.
        order = clockwise(table.leader, self.view.game.players)
        face_down = [seat for seat in order if seat in self.aboard and seat != table.spotlit]
        return self.seat not in face_down[: self.needed - (table.spotlit_success is False)]

    def takes_the_lead(self) -> bool:
        return self.table.leader not in self.spies and (self.last_proposal or self.at_stake)

    def overrules(self) -> bool:
        return self.last_proposal or (self.at_stake and not self.can_fail)

    def interest(self, plot: Plot, target: int) -> float:
        if plot is Plot.OPEN_UP:
            return target in self.spies
        return target not in self.spies

    def gift(self, move: GivePlot) -> float:
        if move.plot in (Plot.OPEN_UP, Plot.OPINION_MAKER):
            return move.to not in self.spies
        # To the spy that the table trusts most, so that the gift looks natural.
        return (move.to in self.spies) - self.odds.suspicion[move.to] / 2


def _cover(game: Resistance) -> float:
    return COVER_VOTE[game.players] - LESS_COVER * bool(game.characters)


@lru_cache(16)
def _vigilant(fitted: Weights, cover: float) -> Weights:
    """Give deeds more weight: people can go by talk as well, and a bot has nothing else."""
    weights = Weights(fitted)
    # A spy acts against its interest only as cover, which makes each such act that much rarer.
    for spies in 1, 2, 3:
        weights[f"0 failures by {spies} spies, first"] += log(COVER_MISSION)
        for stage in LATER_STAGES:
            weights[f"0 failures by {spies} spies, {stage}"] -= 1
    # Votes tell from outside the team, where an innocent mostly rejects and so a spy's yes shows.
    for stage in LATER_STAGES:
        weights[f"spy approves, outside, clean, {stage}"] += log(cover)
        weights[f"spy rejects, outside, dirty, {stage}"] += log(cover)
        weights[f"spy approves, outside, dirty, {stage}"] -= 1.7 * log(cover)
    return weights


def choose(view: View, rng: Random, weights: Weights | None = None) -> Move:
    """Return a move for a seat that has a choice."""
    assert view.seat is not None
    clues = Clues(view)
    clues.weights = weights or _vigilant(clues.weights, _cover(view.game))
    if targets := of_kind(view.legal_moves, Assassinate):
        spies = [seat for seat, team in enumerate(view.known_teams) if team is Team.SPIES]
        merlin = clues.odds(spies, ()).key
        return best(targets, lambda move: merlin[move.target], rng)
    kind = Spy if view.team is Team.SPIES else Merlin if view.role is Role.MERLIN else Member
    player = kind(view, view.seat, rng, clues)
    match view.table.phase:
        case Phase.LADY_OF_THE_LAKE:
            return best(of_kind(view.legal_moves, Examine), player.curiosity, rng)
        case Phase.PROPOSAL:
            return Propose(player.propose())
        case Phase.VOTE | Phase.OPEN_VOTE:
            return Vote(player.approves())
        case Phase.MISSION | Phase.OPEN_MISSION:
            return PlayMission(player.plays_success())
        case Phase.GIVE_PLOT:
            return best(of_kind(view.legal_moves, GivePlot), player.gift, rng)
        case Phase.TAKE_RESPONSIBILITY:
            return best(of_kind(view.legal_moves, TakePlot), player.loot, rng)
    return best(view.legal_moves, player.use, rng)
