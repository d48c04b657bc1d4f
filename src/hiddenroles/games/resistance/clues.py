"""What proposals, votes and missions suggest about who the spies are, and who Merlin is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from hiddenroles.bots.odds import Model, Row, Side, Weights, fitted, side_rows
from hiddenroles.games.resistance import events
from hiddenroles.games.resistance.game import View
from hiddenroles.games.resistance.knowledge import Knowledge
from hiddenroles.games.resistance.model import MAX_REJECTIONS, MISSIONS_TO_WIN, SPY_ROLES, Role

#: The score of a failure that no spy can have played, which only a house rule allows.
BLUNDER = -10.0
#: How a game stands after the first mission.
LATER_STAGES = MIDDLE, SPIES_NEAR, RESISTANCE_NEAR = (
    "middle",
    "spies near a win",
    "resistance near a win",
)


@attrs.frozen(cache_hash=True)
class Cards:
    """Some seats played their mission cards."""

    seats: Side
    failures: int
    stage: str
    needed: int = 1

    def rows(self, sides: Sequence[Side], players: int, weights: Weights) -> Iterator[Row]:
        scores = [self.score(aboard, weights) for aboard in range(len(self.seats) + 1)]
        return side_rows([scores[len(spies & self.seats)] for spies in sides], players)

    def score(self, aboard: int, weights: Weights) -> float:
        if self.failures > aboard:
            return BLUNDER * (self.failures - aboard)
        if not aboard:
            return 0.0
        kind = f"{min(self.failures, 2)} failures by {min(aboard, 3)} spies"
        if aboard < self.needed:
            return weights[f"{kind}, too few"]
        return weights[kind] + weights[f"{kind}, {self.stage}"]


@attrs.frozen(cache_hash=True)
class Ballot:
    """A leader proposed a team, and the table voted, unless ``votes`` is empty."""

    leader: int
    team: Side
    stage: str
    last: bool
    votes: tuple[bool, ...] = ()

    def rows(self, sides: Sequence[Side], players: int, weights: Weights) -> Iterator[Row]:
        tables = []
        for kind in "clean", "one spy", "two spies":
            loyal, spy, merlin = (
                [self.score(seat, who, kind, weights) for seat in range(players)]
                for who in ("loyal", "spy", "merlin")
            )
            tables.append((merlin, sum(loyal), [a - b for a, b in zip(spy, loyal, strict=True)]))
        for spies in sides:
            merlin, base, spy = tables[min(len(spies & self.team), 2)]
            yield [*merlin, sum([spy[seat] for seat in spies], base)]

    def score(self, seat: int, who: str, kind: str, weights: Weights) -> float:
        """Return the score of what one seat did. Merlin's is added to that of a loyal seat."""
        place = "aboard" if seat in self.team else "outside"
        acts = [f"{who} leads, {place}"] * (seat == self.leader)
        if self.votes and self.last:
            return weights[f"{who} rejects the last team"] * (not self.votes[seat]) + self.sum(
                acts, kind, weights
            )
        if self.votes and seat != self.leader:
            acts = [f"{who} {'approves' if self.votes[seat] else 'rejects'}, {place}"]
        return self.sum(acts, kind, weights)

    def sum(self, acts: list[str], kind: str, weights: Weights) -> float:
        dirt = "clean" if kind == "clean" else "dirty"
        return sum(
            [weights[f"{act}, {kind}"] + weights[f"{act}, {dirt}, {self.stage}"] for act in acts],
            0.0,
        )


class Clues(Model):
    """What each mission suggests."""

    hidden = SPY_ROLES
    key = Role.MERLIN

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.weights = fitted(__package__, "characters" if view.game.characters else "plain")
        results: list[bool] = []
        stage = "first"
        for mission in Knowledge.of(view).missions:
            for number, past in enumerate(mission.proposals, start=1):
                team, last = frozenset(past.seats), number == MAX_REJECTIONS
                self.clues.append(Ballot(past.leader, team, stage, last, past.votes))
            for seat, event in mission.seen:
                if not isinstance(event, events.MissionCardPlayed):
                    self.clues.append(Cards(frozenset([seat]), int(not event.success), stage))
            if ended := mission.ended:
                needed = view.table.failures_needed[ended.mission - 1]
                self.clues.append(Cards(frozenset(ended.seats), ended.failures, stage, needed))
                results.append(ended.success)
                stage = MIDDLE
                if results.count(False) == MISSIONS_TO_WIN - 1:
                    stage = SPIES_NEAR
                elif results.count(True) == MISSIONS_TO_WIN - 1:
                    stage = RESISTANCE_NEAR
