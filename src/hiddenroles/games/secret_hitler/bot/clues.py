"""What governments, votes, claims and powers suggest about who the Fascists are."""

from __future__ import annotations

from math import comb

import attrs

from hiddenroles.bots.odds import BLUNDER, Clue, Side
from hiddenroles.core.caching import cached
from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.game import View, tiles_of
from hiddenroles.games.secret_hitler.model import HAND, Policy, Team

#: How often a Fascist with a choice of tiles is taken to play for its side.
SABOTAGE = 0.85
#: How much likelier a Fascist is taken to vote for its side than against it.
VOTE_TELL = 1.08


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


@attrs.frozen
class Session:
    """A government enacted a policy."""

    president: int
    chancellor: int
    tiles: Tiles

    def likelihood(self, fascists: Side) -> float:
        return chance_of(self.tiles, self.president in fascists, self.chancellor in fascists)


@attrs.frozen
class Election:
    """A President nominated a Chancellor, and the table voted."""

    president: int
    chancellor: int
    votes: tuple[bool | None, ...]

    def likelihood(self, fascists: Side) -> float:
        theirs = self.president in fascists or self.chancellor in fascists
        return VOTE_TELL ** sum(self.votes[seat] is theirs for seat in fascists)


@attrs.frozen
class Verdict:
    """A President said what an investigation showed."""

    president: int
    target: int
    accused: bool

    def likelihood(self, fascists: Side) -> float:
        if self.president not in fascists:
            return 1 if self.accused == (self.target in fascists) else BLUNDER
        accuses = 0.1 if self.target in fascists else 0.4
        return accuses if self.accused else 1 - accuses


@attrs.frozen
class Execution:
    """A President executed a seat."""

    president: int
    target: int

    def likelihood(self, fascists: Side) -> float:
        return 0.4 if self.president in fascists and self.target in fascists else 1


class Reading:
    """One pass over a view's events."""

    def __init__(self, view: View) -> None:
        self.clues: list[Clue] = []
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
        _, deck = tiles_of(view.game)
        self.stock = deck.count(Policy.LIBERAL), len(deck)
        for event in view.events:
            match event:
                case events.RoundStarted() | events.TrackerAdvanced():
                    pass  # The commonest events, which need not try every case below.
                case events.Nominated():
                    president, chancellor = event.president, event.chancellor
                case events.Voted():
                    self.clues.append(Election(president, chancellor, event.votes))
                    if event.approved:
                        self.drawn, self.passed, self.peeked = self.peeked, None, None
                case events.PolicyEnacted():
                    self.enact(event, president)
                case events.PoliciesDrawn():
                    self.drawn = event.policies.count(Policy.LIBERAL)
                case events.PolicyDiscarded() if self.drawn is not None:
                    self.passed = self.drawn - (event.policy is Policy.LIBERAL)
                case events.PoliciesReceived():
                    self.passed = event.policies.count(Policy.LIBERAL)
                case events.PoliciesSeen():
                    self.peeked = event.policies.count(Policy.LIBERAL)
                case events.PoliciesClaimed() if event.seat != view.seat:
                    self.hear(event)
                case events.Investigated():
                    self.investigated = event.target
                case events.PartyClaimed() if event.party and event.seat != view.seat:
                    accused = event.party is Team.FASCIST
                    self.clues.append(Verdict(event.seat, event.target, accused))
                case events.Executed():
                    self.clues.append(Execution(event.president, event.target))

    def enact(self, event: events.PolicyEnacted, president: int) -> None:
        if event.chancellor is None:
            self.peeked = None
        else:
            tiles = Tiles(self.stock, event.policy, self.drawn, self.passed)
            self.clues.append(Session(president, event.chancellor, tiles))
            if event.policy is Policy.LIBERAL:
                self.proven |= {president, event.chancellor}
        self.enacted = event.policy
        self.stock = self.stock[0] - (event.policy is Policy.LIBERAL), self.stock[1] - 1

    def hear(self, claim: events.PoliciesClaimed) -> None:
        session = self.clues.pop()
        assert isinstance(session, Session)
        said = session.tiles.claims
        said = (claim.liberal, said[1]) if claim.held == HAND else (said[0], claim.liberal)
        self.clues.append(attrs.evolve(session, tiles=attrs.evolve(session.tiles, claims=said)))
