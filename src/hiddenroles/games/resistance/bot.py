"""Rules of thumb for The Resistance.

A member of the resistance backs the teams that are nearly as safe as the best that it can think
of. A spy works out the same odds as if it were innocent, and follows them when that is cheap.
Merlin goes by what he sees, but sometimes votes as if he did not.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import comb, inf
from random import Random

import attrs

from hiddenroles.bots.odds import BLUNDER, Clue, Side, best, of_kind, weigh
from hiddenroles.core.seats import clockwise
from hiddenroles.games.resistance import events
from hiddenroles.games.resistance.game import View
from hiddenroles.games.resistance.model import (
    MAX_REJECTIONS,
    MISSIONS_TO_WIN,
    SPIES,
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
STANDARDS = (0.7, 0.6, 0.5, 0.3, 0.0)
#: How often a spy votes as an innocent would, while the game is not at stake.
COVER_VOTE = 0.25
#: How often Merlin does.
MERLIN_COVER = 0.5
#: How often a spy lets the first mission succeed.
COVER_MISSION = 0.2
#: How much likelier a spy is taken to vote for its side than against it.
VOTE_TELL = 1.3
#: What each held plot is worth to its holder. Voting in the open is a burden.
PLOT_WORTH = {
    Plot.NO_CONFIDENCE: 4,
    Plot.STRONG_LEADER: 3,
    Plot.CLOSE_EYE: 2,
    Plot.IN_THE_SPOTLIGHT: 2,
    Plot.OPINION_MAKER: -1,
}


@attrs.frozen
class Cards:
    """Some seats played their mission cards."""

    seats: Side
    failures: int
    needed: int = 1

    def likelihood(self, spies: Side) -> float:
        aboard = len(spies & self.seats)
        if self.failures > aboard:
            return BLUNDER ** (2 * (self.failures - aboard))
        fails = 0.75 if aboard >= self.needed else 0.25
        held_back = aboard - self.failures
        return comb(aboard, held_back) * fails**self.failures * (1 - fails) ** held_back


@attrs.frozen
class Ballot:
    """A leader proposed a team, and the table voted."""

    leader: int
    team: Side
    votes: tuple[bool, ...]

    def likelihood(self, spies: Side) -> float:
        infiltrated = not spies.isdisjoint(self.team)
        for_own_side = sum(self.votes[spy] == infiltrated for spy in spies)
        return VOTE_TELL**for_own_side * (0.6 if self.leader in spies and not infiltrated else 1)


@attrs.frozen
class Candidates:
    """Percival knows how many of these seats are spies: one if Morgana is dealt."""

    seats: Side
    spies: int

    def likelihood(self, spies: Side) -> float:
        return len(spies & self.seats) == self.spies


def clues(view: View) -> Iterator[Clue]:
    """Yield what the missions and votes so far say."""
    for event in view.events:
        match event:
            case events.Proposed():
                leader, team = event.leader, frozenset(event.seats)
            case events.Voted():
                yield Ballot(leader, team, event.votes)
            case events.MissionEnded():
                needed = view.table.failures_needed[event.mission - 1]
                yield Cards(frozenset(event.seats), event.failures, needed)
            case events.MissionCardSeen() | events.MissionCardRevealed():
                yield Cards(frozenset([event.seat]), int(not event.success))


class Member:
    """A member of the resistance."""

    def __init__(self, view: View, seat: int, rng: Random) -> None:
        self.view, self.table, self.seat, self.rng = view, view.table, seat, rng
        mission = len(self.table.results)
        self.size, self.needed = self.table.team_sizes[mission], self.table.failures_needed[mission]
        self.last_proposal = self.table.rejections == MAX_REJECTIONS - 1
        guilty, innocent = self.professed()
        players = view.game.players
        self.odds = weigh(
            players,
            SPIES[players],
            [*clues(view), *self.insight()],
            guilty=guilty,
            innocent=innocent,
        )

    def known(self, team: Team) -> Side:
        return frozenset(seat for seat, seen in enumerate(self.view.known_teams) if seen is team)

    def insight(self) -> Iterator[Clue]:
        if candidates := self.view.merlin_candidates:
            yield Candidates(frozenset(candidates), Role.MORGANA in self.view.game.characters)

    def professed(self) -> tuple[Iterable[int], Iterable[int]]:
        """Return the seats that it takes for spies, and those that it takes for innocent."""
        return self.known(Team.SPIES), self.known(Team.RESISTANCE)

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
            team += (best(list(innocence), innocence.__getitem__, self.rng),)
        return team

    def measures_up(self, standard: float) -> bool:
        safest = self.safety(self.safest_team(self.seat))
        return self.safety(self.table.proposal) >= standard * safest

    def propose(self) -> tuple[int, ...]:
        return self.safest_team(self.seat)

    def approves(self) -> bool:
        if not self.table.results and self.table.rejections and self.safety(self.table.proposal):
            return True  # Only a mission gives the table something to go on.
        return self.measures_up(STANDARDS[self.table.rejections])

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

    def professed(self) -> tuple[Iterable[int], Iterable[int]]:
        return (), (self.seat,)


class Merlin(Member):
    """Merlin, whose votes would give him away if they were always right."""

    def approves(self) -> bool:
        calm = self.table.results.count(False) < MISSIONS_TO_WIN - 1
        if calm and self.rng.random() < MERLIN_COVER:
            return Disguised(self.view, self.seat, self.rng).approves()
        return super().approves()


class Spy(Disguised):
    """A spy, whose odds are those that it would have if it were innocent."""

    def __init__(self, view: View, seat: int, rng: Random) -> None:
        super().__init__(view, seat, rng)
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
        if not self.at_stake and self.rng.random() < COVER_VOTE:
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


def foresight(view: View, seat: int) -> float:
    """Return how well a seat's votes and teams kept the spies off missions, as Merlin's would."""
    spies = {other for other, team in enumerate(view.known_teams) if team is Team.SPIES}
    score = 0.0
    for clue in clues(view):
        if isinstance(clue, Ballot):
            clean = spies.isdisjoint(clue.team)
            score += (clue.votes[seat] == clean) + 2 * (clue.leader == seat) * (clean - 0.5)
    return -inf if seat in spies else score


def choose(view: View, rng: Random) -> Move:
    """Return a move for a seat that has a choice."""
    assert view.seat is not None
    if targets := of_kind(view.legal_moves, Assassinate):
        return best(targets, lambda move: foresight(view, move.target), rng)
    kind = Spy if view.team is Team.SPIES else Merlin if view.role is Role.MERLIN else Member
    player = kind(view, view.seat, rng)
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
