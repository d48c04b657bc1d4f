"""The features by which each role proposes, votes and plays cards, and what such moves tell.

A move has features that anyone would weigh, which come from the odds that its seat would hold as a
plain member, and *motives*, which depend on its role and on the spies aboard. A plain member's
motives are hunches: people have them from talk, and the bot has none.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import combinations
from math import exp, log
from typing import NamedTuple

from hiddenroles.authoring import BaseEvent
from hiddenroles.bots.listening import Side
from hiddenroles.bots.model import Model, Sign
from hiddenroles.bots.odds import KINDS, Layout, Odds, adder, as_plain
from hiddenroles.bots.policy import Features, Style, Styles, fitted, named
from hiddenroles.bots.reading import Mark, Pulls, Reading, odds_of

from . import events
from .game import View
from .knowledge import Knowledge
from .model import MAX_REJECTIONS, MISSIONS_TO_WIN, Plot, Role, Team

#: The chance of a failure that no spy can have played, which only a house rule allows.
BLUNDER = 1e-4
#: The chance that a spy leaves the failure to a partner.
SPARED = 0.5
WHO = ("hunch", "spy", "Merlin")
#: A team has too few spies to fail, just enough, or more.
LOADS = ("clean", "dirty", "crowded")
#: By whether the resistance and the spies are one mission from a win.
STAGES = (("middle", "spies near"), ("resistance near", "both near"))
Adder = Callable[[Sequence[float]], float]


class Moment(NamedTuple):
    """How the game stands when a team is proposed."""

    table: str
    stage: str
    size: int
    needed: int
    rejections: int

    def load(self, spies_aboard: int) -> int:
        return (spies_aboard >= self.needed) + (spies_aboard > self.needed)


def moment_at(view: View, mission: int, rejections: int) -> Moment:
    table, near = view.table, MISSIONS_TO_WIN - 1
    won = table.results[:mission].count(True)
    return Moment(
        ("large" if view.game.players > 6 else "small")
        + " with Merlin" * bool(view.game.characters),
        STAGES[won >= near][mission - won >= near] if mission else "first",
        table.team_sizes[mission],
        table.failures_needed[mission],
        rejections,
    )


@lru_cache(64)
def _teams(layout: Layout, size: int, needed: int) -> tuple[dict[Side, Adder], list[list[Adder]]]:
    """Return by team the sum over the sides that it is safe from, and by side those over loads."""
    teams = [frozenset(team) for team in combinations(layout.seats, size)]
    extra = [[len(team & side) - needed for side in layout.sides] for team in teams]
    safe = [adder(n for n, x in enumerate(row) if x < 0) for row in extra]
    loads = [
        [adder(n for n, x in enumerate(row) if max(x, -1) == load) for load in (-1, 0)]
        for row in zip(*extra, strict=True)
    ]
    return dict(zip(teams, safe, strict=True)), loads


@lru_cache(32)
def safeties(odds: Odds, size: int, needed: int) -> dict[Side, float]:
    """Return each team's chance of having too few spies to fail."""
    return {team: add(odds.sides) for team, add in _teams(odds.layout, size, needed)[0].items()}


class Proposal(NamedTuple):
    """A leader proposed a team."""

    moment: Moment
    leader: int
    #: The team of the last mission, if that succeeded.
    proven: Side
    team: Side = frozenset()

    def options(self, odds: Odds) -> dict[Side, Features]:
        safety = safeties(odds, self.moment.size, self.moment.needed)
        top, following = (max(safety.values()) or 1), (self.leader + 1) % len(odds.suspicion)
        return {
            team: {
                "team: safety": chance / top,
                "team: log safety": log(chance / top + 0.02),
                "team: suspicion": sum([odds.suspicion[seat] for seat in team]),
                "team: with its leader": self.leader in team,
                "team: with the next leader": following in team,
                "team: with all who just succeeded": bool(self.proven) and self.proven <= team,
            }
            for team, chance in safety.items()
        }

    def motives(self, kind: int, load: int) -> Features:
        name, moment = f"team: {WHO[kind]}, {LOADS[load]}", self.moment
        last = [f"{name}, last"] * (moment.rejections == MAX_REJECTIONS - 1)
        return named(name, f"{name}, {moment.stage}", f"{name}, {moment.table}", *last)

    def told(self, reading: Reading) -> Reading:
        layout, moment = reading.layout, self.moment
        options = self.options(as_plain(odds_of(reading), self.leader))
        adders = _teams(layout, moment.size, moment.needed)[1]
        loads = [moment.load(len(self.team & side)) for side in layout.sides]
        motives = [[self.motives(kind, load) for load in range(len(LOADS))] for kind in KINDS]
        kinds = layout.kinds[self.leader]

        def chances(style: Style) -> list[float]:
            appeals, even = style.chances(options.values()), style.noisy(0, len(options))
            # A variant may allow a team of another size, which then tells nothing.
            own = dict(zip(options, appeals, strict=True)).get(self.team, 0) * (1 - style["noise"])
            sums = [(clean(appeals), dirty(appeals)) for clean, dirty in adders]
            shares = [(clean, dirty, max(0, 1 - clean - dirty)) for clean, dirty in sums]
            by_side = [
                [
                    even + own * pull[load] / (a * pull[0] + b * pull[1] + c * pull[2])
                    for (a, b, c), load in zip(shares, loads, strict=True)
                ]
                for pull in [[exp(style.score(motive)) for motive in row] for row in motives]
            ]
            return [by_side[kind][n // layout.run] for n, kind in enumerate(kinds)]

        return reading.moved(self.leader, chances)


class Ballot(NamedTuple):
    """The table voted on a team."""

    moment: Moment
    leader: int
    team: Side
    votes: tuple[bool, ...] = ()

    def approval(self, odds: Odds, seat: int) -> tuple[Features, str]:
        """Return the features of a seat's yes, and how the team looks to it."""
        moment, suspicion = self.moment, odds.suspicion
        safety = safeties(odds, moment.size, moment.needed)
        share = safety.get(self.team, 0) / (max(safety.values()) or 1)
        looks = "best" if share > 0.9 else "fair" if share > 0.4 else "poor"
        place = "leading" if seat == self.leader else "aboard" if seat in self.team else "outside"
        if moment.rejections == MAX_REJECTIONS - 1:
            return {"vote: last": 1, "vote: last, safety": share}, "last"
        last_leader = (self.leader + MAX_REJECTIONS - 1 - moment.rejections) % len(suspicion)
        return {
            f"vote: {place}": 1,
            f"vote: {place}, {moment.stage}": 1,
            f"vote: {place}, {moment.table}": 1,
            f"vote: looks {looks}": 1,
            f"vote: after {moment.rejections}": 1,
            "vote: first, after a rejection": moment.stage == "first" and moment.rejections > 0,
            "vote: safety": share,
            f"vote: safety, {moment.stage}": share,
            "vote: log safety": log(share + 0.02),
            "vote: suspicion of the leader": suspicion[self.leader],
            "vote: suspicion of the next leader": suspicion[(self.leader + 1) % len(suspicion)],
            "vote: suspicion of the last leader": suspicion[last_leader] * moment.rejections / 3,
        }, f"{place}, {looks}"

    def told(self, reading: Reading) -> Reading:
        odds, layout, moment = odds_of(reading), reading.layout, self.moment
        approvals = [self.approval(as_plain(odds, seat), seat) for seat in layout.seats]
        appeals = [(x, partial(_pulls, moment.table, moment.stage, case)) for x, case in approvals]
        loads = [moment.load(len(self.team & side)) for side, _ in layout.seatings]
        return reading.voted(self.votes, appeals, loads)


def vote_motives(kind: int, load: int, table: str, stage: str, case: str) -> Features:
    name = f"vote: {WHO[kind]}, {LOADS[min(load, 1)]}"
    if case == "last":
        return named(f"{name}, last", f"{name}, last, {stage}")
    crowded = [f"vote: {WHO[kind]}, crowded"] * (load > 1)
    return named(name, *[f"{name}, {x}" for x in (table, stage, *case.split(", "))], *crowded)


@lru_cache(1024)
def _pulls(table: str, stage: str, case: str, style: Style) -> Pulls:
    motives = [
        [vote_motives(kind, load, table, stage, case) for load in range(3)] for kind in KINDS
    ]
    return [[exp(style.score(motive)) for motive in row] for row in motives]


class Cards(NamedTuple):
    """A team played its mission cards."""

    moment: Moment
    team: Side
    failures: int = 0

    def failure(self, spies_aboard: int, place: int) -> Features:
        """Return the features of a failure by the spy at this place, counted from the leader."""
        moment = self.moment
        if spies_aboard < moment.needed:
            return named("failure: in vain")
        name = "failure: needed" if place < moment.needed else "failure: spare"
        early = [
            f"{name}, {moment.stage}, {x}" for x in (moment.table, f"of {min(moment.size, 3)}")
        ]
        crowded = ["failure: crowded"] * (spies_aboard > moment.needed)
        return named(name, f"{name}, {moment.stage}", *early, *crowded)

    def told(self, reading: Reading) -> Reading:
        aboard = [len(side & self.team) for side, _ in reading.layout.seatings]

        def chances(style: Style) -> list[float]:
            by_spies = [self.chance(style, spies) for spies in range(max(aboard) + 1)]
            return [by_spies[spies] for spies in aboard]

        return reading.joined(sorted(self.team), chances)

    def chance(self, style: Style, spies: int) -> float:
        if self.failures > spies:
            return BLUNDER ** (self.failures - spies)
        counts = [1.0]
        for place in range(spies):
            fails = style.noisy(style.chances([self.failure(spies, place), {}])[0], 2)
            pairs = zip([*counts, 0], [0, *counts], strict=True)
            counts = [same * (1 - fails) + fewer * fails for same, fewer in pairs]
        return counts[self.failures]


class Clues(Model):
    """What each mission suggests."""

    team = Team.SPIES
    key = Role.MERLIN

    def __init__(self, view: View, styles: Styles | None = None) -> None:
        super().__init__(view, styles or fitted(__package__))
        self.known, self.proven = Knowledge.of(view), Side()
        for number, mission in enumerate(self.known.missions):
            for rejections, past in enumerate(mission.proposals):
                moment, team = moment_at(view, number, rejections), frozenset(past.seats)
                self.clues.append(Proposal(moment, past.leader, self.proven, team))
                if past.votes:
                    self.clues.append(Ballot(moment, past.leader, team, past.votes))
            if ended := mission.ended:
                team = frozenset(ended.seats)
                self.clues.append(Cards(moment_at(view, number, 0), team, ended.failures))
                self.proven = frozenset() if ended.failures else team

    def private_clues(self) -> Iterator[Mark]:
        """A success that was seen in secret tells. One in the spotlight is what any spy plays."""
        for mission in self.known.missions:
            for seat, event in mission.seen if mission.ended and mission.ended.failures else ():
                if isinstance(event, events.MissionCardSeen) and event.success:
                    yield Mark(seat, (1, SPARED, 1))

    def sign(self, event: object) -> Sign | None:
        return (event.failures > 0, event.seats) if isinstance(event, events.MissionEnded) else None

    def looks(self) -> list[tuple[BaseEvent, int]]:
        looks = [e for e in self.known.looks if getattr(e, "plot", None) != Plot.OPEN_UP]
        return [(e, e.target) for e in looks if e.seat == self.view.seat and e.target is not None]
