"""What governments, votes, claims and powers suggest about who the Fascists and Hitler are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import comb, log

import attrs

from hiddenroles.bots.odds import Model, Row, Side, Weights, fitted
from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.game import View, tiles_of
from hiddenroles.games.secret_hitler.knowledge import Knowledge, Round
from hiddenroles.games.secret_hitler.model import FASCIST_PARTY, HAND, Policy, Role

#: How often a Fascist with a choice of tiles plays for its side.
SABOTAGE = 0.5
#: How often a Liberal does, or lies. It is not 0, since people do it anyway.
BLUNDER = 0.02
PARTIES = ("liberal", "fascist")
POWERS = {
    events.Investigated: "investigates",
    events.SpecialElectionCalled: "elects",
    events.Executed: "executes",
}


@attrs.frozen
class Tiles:
    """What is known of one government's tiles. Counts are of Liberal tiles; unknown is ``None``."""

    #: The tiles that were not yet enacted: the Liberal ones, and all.
    stock: tuple[int, int]
    enacted: Policy
    drawn: int | None
    passed: int | None
    #: What the President and the Chancellor said that they held.
    claims: tuple[int | None, int | None] = (None, None)


@lru_cache(1024)
def chance_of(tiles: Tiles, fascist_president: bool, fascist_chancellor: bool) -> float:
    """Sum over the hands that the government may have held."""
    liberals, stock = tiles.stock
    total = BLUNDER**2
    for drawn in range(HAND + 1) if tiles.drawn is None else (tiles.drawn,):
        dealt = comb(liberals, drawn) * comb(stock - liberals, HAND - drawn) / comb(stock, HAND)
        fewest, most = max(drawn - 1, 0), min(drawn, HAND - 1)
        for passed, discard in _choices(fewest, most, fascist_president):
            for enacted, enact in _choices(max(passed - 1, 0), min(passed, 1), fascist_chancellor):
                if tiles.passed in (None, passed) and enacted == (tiles.enacted is Policy.LIBERAL):
                    said = _claim(tiles.claims[0], drawn, enacted, fascist_president)
                    said *= _claim(tiles.claims[1], passed, enacted, fascist_chancellor)
                    total += dealt * discard * enact * said
    return total


def _choices(fewest: int, most: int, fascist: bool) -> list[tuple[int, float]]:
    """Return how many Liberal tiles a seat may keep, each with its chance."""
    if fewest == most:
        return [(most, 1)]
    sabotage = SABOTAGE if fascist else BLUNDER
    return [(fewest, sabotage), (most, 1 - sabotage)]


def _claim(claimed: int | None, held: int, enacted: int, fascist: bool) -> float:
    """A Liberal tells the truth. A Fascist mostly denies having had a choice."""
    if claimed is None:
        return 1
    if not fascist:
        return 1 if claimed == held else BLUNDER
    return 0.7 if claimed == (held if enacted else 0) else 0.15


@attrs.frozen(cache_hash=True)
class Act:
    """A President did something with or to another seat."""

    president: int
    other: int
    #: What it was, as each of the kinds that it belongs to.
    kinds: tuple[str, ...]
    #: For a government's policy, what is known of its tiles.
    tiles: Tiles | None = None

    def rows(self, sides: Sequence[Side], players: int, weights: Weights) -> Iterator[Row]:
        pairs = product((False, True), repeat=2)
        rows = {(one, other): self.row(one, other, players, weights) for one, other in pairs}
        return (rows[self.president in side, self.other in side] for side in sides)

    def row(self, one: bool, other: bool, players: int, weights: Weights) -> Row:
        def score(pair: str) -> float:
            return sum([weights[f"{kind}: {pair}"] for kind in self.kinds], 0.0)

        row = [0.0] * players + [score(f"{PARTIES[one]} and {PARTIES[other]}")]
        if one:
            row[self.president] = score(f"Hitler and {PARTIES[other]}")
        if other:
            row[self.other] = score(f"{PARTIES[one]} and Hitler")
        if tiles := self.tiles:
            seen = "seen" if (tiles.drawn, tiles.passed) != (None, None) else "unseen"
            row[-1] = row[-1] + weights[f"odds of the tiles, {seen}"] * log(
                chance_of(tiles, one, other)
            )
        return row


@attrs.frozen(cache_hash=True)
class Election:
    """The table voted on a government."""

    president: int
    chancellor: int
    votes: tuple[bool | None, ...]
    stage: str

    def rows(self, sides: Sequence[Side], players: int, weights: Weights) -> Iterator[Row]:
        tables = []
        for kind in "a liberal government", "a fascist president", "a fascist chancellor":
            liberal, fascist, hitler = (
                self.scores(who, kind, weights) for who in (*PARTIES, "Hitler")
            )
            tables.append(
                (hitler, sum(liberal), [a - b for a, b in zip(fascist, liberal, strict=True)])
            )
        backing = self.scores("fascist", "Hitler", weights)
        for side in sides:
            hitler, base, fascist = tables[2 if self.chancellor in side else self.president in side]
            row = [*hitler, sum([fascist[seat] for seat in side], base)]
            row[self.chancellor] = sum([backing[seat] for seat in side])
            yield row

    def scores(self, who: str, kind: str, weights: Weights) -> list[float]:
        said = {
            True: weights[f"{who} ja to {kind}, {self.stage}"],
            False: weights[f"{who} nein to {kind}, {self.stage}"],
        }
        return [
            0.0 if vote is None or seat in (self.president, self.chancellor) else said[vote]
            for seat, vote in enumerate(self.votes)
        ]


class Clues(Model):
    """What each round suggests."""

    hidden = frozenset(FASCIST_PARTY)
    key = Role.HITLER

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.weights = fitted(__package__, "claims" if view.game.claims else "plain")
        #: The seats that have been in a government that enacted a Liberal policy.
        self.proven: set[int] = set()
        fascist, deck = tiles_of(view.game)
        stock, stage = (deck.count(Policy.LIBERAL), len(deck)), "early"
        for past in Knowledge.of(view).rounds:
            self.weigh(past, stock, stage)
            if past.policy is not None:
                liberal = past.policy is Policy.LIBERAL
                stock, fascist = (stock[0] - liberal, stock[1] - 1), fascist + (not liberal)
                if fascist >= view.game.hitler_zone:
                    stage = "late"
                elif len(self.proven) + fascist > 3:
                    stage = "middle"

    def weigh(self, past: Round, stock: tuple[int, int], stage: str) -> None:
        president, chancellor, add = past.president, past.chancellor, self.clues.append
        add(Act(president, chancellor, ("nominates", f"nominates, {stage}")))
        if past.votes:
            add(Election(president, chancellor, past.votes, stage))
        if (draw := past.session) and draw.enacted:
            kinds: tuple[str, ...] = f"enacts {draw.enacted}", f"enacts {draw.enacted}, {stage}"
            three, two = past.claims.get(HAND), past.claims.get(HAND - 1)
            if three is not None and two is not None:
                story = "a conflict" if three and not two else f"{min(three, 2)} and {two}"
                kinds += (f"claims {story}",)
            tiles = Tiles(
                stock, draw.enacted, draw.liberals_drawn, draw.liberals_passed, (three, two)
            )
            add(Act(president, chancellor, kinds, tiles))
            if draw.enacted is Policy.LIBERAL:
                self.proven |= {president, chancellor}
        if past.power:
            add(Act(president, past.power.target, (POWERS[type(past.power)],)))
            if past.party:
                add(Act(president, past.power.target, (f"claims to have seen a {past.party}",)))
