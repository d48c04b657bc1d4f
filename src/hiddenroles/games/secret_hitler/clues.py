"""What governments, votes, claims and powers suggest about who the Fascists and Hitler are."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import comb, log

import attrs

from hiddenroles.bots.odds import Model, Row, Side, Weights, fitted
from hiddenroles.core.caching import cached
from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.game import View, tiles_of
from hiddenroles.games.secret_hitler.model import FASCIST_PARTY, HAND, Policy, Role

#: How often a Fascist with a choice of tiles plays for its side.
SABOTAGE = 0.5
#: How often a Liberal does, or lies. It is not 0, since people do it anyway.
BLUNDER = 0.02
PARTIES = ("liberal", "fascist")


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


@cached(1024)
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


class Reading(Model):
    """One pass over a view's events."""

    hidden = frozenset(FASCIST_PARTY)
    key = Role.HITLER

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.weights = fitted(__package__, "claims" if view.game.claims else "plain")
        #: The Liberal tiles in the latest hands and peek. Each is ``None`` if the viewer did not
        #: see it, or has no private past, as in a sampled world.
        self.drawn: int | None = None
        self.passed: int | None = None
        self.peeked: int | None = None
        #: The latest policy.
        self.enacted: Policy | None = None
        #: The seats that have been in a government that enacted a Liberal policy.
        self.proven: set[int] = set()
        #: Whom the latest investigation was of.
        self.investigated = 0
        self.fascist, deck = tiles_of(view.game)
        self.zone, self.stage, self.president, self.chancellor = (
            view.game.hitler_zone,
            "early",
            0,
            0,
        )
        self.stock = deck.count(Policy.LIBERAL), len(deck)
        for event in view.events:
            match event:
                case events.RoundStarted() | events.TrackerAdvanced():
                    pass  # The commonest events, which need not try every case below.
                case events.Nominated():
                    self.president, self.chancellor = event.president, event.chancellor
                    self.act(event.chancellor, "nominates", f"nominates, {self.stage}")
                case events.Voted():
                    self.clues.append(
                        Election(self.president, self.chancellor, event.votes, self.stage)
                    )
                    if event.approved:
                        self.drawn, self.passed, self.peeked = self.peeked, None, None
                case events.PolicyEnacted():
                    self.enact(event)
                case events.PoliciesDrawn():
                    self.drawn = event.policies.count(Policy.LIBERAL)
                case events.PolicyDiscarded() if self.drawn is not None:
                    self.passed = self.drawn - (event.policy is Policy.LIBERAL)
                case events.PoliciesReceived():
                    self.passed = event.policies.count(Policy.LIBERAL)
                case events.PoliciesSeen():
                    self.peeked = event.policies.count(Policy.LIBERAL)
                case events.PoliciesClaimed():
                    self.hear(event)
                case events.Investigated():
                    self.investigated = event.target
                    self.act(event.target, "investigates")
                case events.PartyClaimed(party=party) if party:
                    self.act(event.target, f"claims to have seen a {party}")
                case events.SpecialElectionCalled():
                    self.act(event.target, "elects")
                case events.Executed():
                    self.act(event.target, "executes")

    def act(self, other: int, *kinds: str, tiles: Tiles | None = None) -> None:
        self.clues.append(Act(self.president, other, kinds, tiles))

    def enact(self, event: events.PolicyEnacted) -> None:
        liberal = event.policy is Policy.LIBERAL
        if event.chancellor is None:
            self.peeked = None
        else:
            tiles = Tiles(self.stock, event.policy, self.drawn, self.passed)
            kind = f"enacts {event.policy}"
            self.act(event.chancellor, kind, f"{kind}, {self.stage}", tiles=tiles)
            self.session = len(self.clues) - 1
            if liberal:
                self.proven |= {self.president, event.chancellor}
        self.enacted = event.policy
        self.stock = self.stock[0] - liberal, self.stock[1] - 1
        self.fascist += not liberal
        if self.fascist >= self.zone:
            self.stage = "late"
        elif len(self.proven) + self.fascist > 3:
            self.stage = "middle"

    def hear(self, claim: events.PoliciesClaimed) -> None:
        session = self.clues[self.session]
        assert isinstance(session, Act)
        assert session.tiles is not None
        said, kinds = session.tiles.claims, session.kinds
        said = (claim.liberal, said[1]) if claim.held == HAND else (said[0], claim.liberal)
        if claim.held < HAND and said[0] is not None and said[1] is not None:
            story = "a conflict" if said[0] and not said[1] else f"{min(said[0], 2)} and {said[1]}"
            kinds += (f"claims {story}",)
        tiles = attrs.evolve(session.tiles, claims=said)
        self.clues[self.session] = attrs.evolve(session, kinds=kinds, tiles=tiles)
