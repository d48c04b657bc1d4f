"""What a view of Secret Hitler says about the roles and the hidden tiles."""

from __future__ import annotations

from collections import Counter
from functools import cached_property
from itertools import accumulate, product
from math import comb
from random import Random
from typing import NamedTuple

from hiddenroles import authoring
from hiddenroles.core.frozen import minus, plus
from hiddenroles.core.seats import other_than
from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.game import View, tiles_of
from hiddenroles.games.secret_hitler.model import (
    FASCIST_POLICIES_TO_WIN,
    HAND,
    IN_SESSION,
    LIBERAL_POLICIES_TO_WIN,
    TEAM_OF,
    TRACKER_LIMIT,
    Phase,
    Policy,
    Power,
    Reason,
    Role,
)
from hiddenroles.games.secret_hitler.rules import Rules, term_limits

Tiles = tuple[Policy, ...]


class Pile:
    """Follows the tiles since the last shuffle.

    Every order of the shuffled pile is equally likely, and a player whose hand the viewer did not
    see is taken to pick a tile blindly, so that a choice is no evidence of a role.
    """

    def __init__(self, tiles: Tiles) -> None:
        self.liberals = tiles.count(Policy.LIBERAL)
        #: The draw pile, top first, with the tiles that the viewer has peeked at.
        self.places: list[Policy | None] = [None] * len(tiles)
        #: In how many ways the government holds this hand, with this many Liberal tiles drawn.
        self.ways: Counter[tuple[Tiles, int]] = Counter({((), 0): 1})

    def draw(self, count: int) -> None:
        top, self.places = self.places[:count], self.places[count:]
        ways, self.ways = self.ways, Counter()
        for tiles in product(*(Policy if tile is None else (tile,) for tile in top)):
            for (_, liberals), weight in ways.items():
                self.ways[plus(tiles), liberals + tiles.count(Policy.LIBERAL)] += weight

    def see(self, hand: Tiles) -> None:
        self.ways = Counter({way: weight for way, weight in self.ways.items() if way[0] == hand})

    def take(self, tile: Policy | None) -> None:
        """Remove a tile from the hand: that one, or with ``None`` any."""
        ways, self.ways = self.ways, Counter()
        for (hand, liberals), weight in ways.items():
            for taken in hand:
                if tile in (None, taken):
                    self.ways[minus(hand, taken), liberals] += weight

    def discard_hand(self) -> None:
        ways, self.ways = self.ways, Counter()
        for (_, liberals), weight in ways.items():
            self.ways[(), liberals] += weight


class Layouts(NamedTuple):
    """The ways in which the tiles may lie."""

    #: The top of the draw pile, as far as the viewer has seen it.
    peeked: Tiles
    #: Each way: the hand, the rest of the draw pile in no order, and the discards.
    ways: list[tuple[Tiles, Tiles, Tiles]]
    #: Their weights, added up.
    odds: list[int]


class Belief(authoring.Belief[View, Rules]):
    """Who cannot be Hitler, the parties seen, and each way in which the tiles may lie."""

    def may_be(self, seat: int, role: Role) -> bool:
        table = self.view.table
        if role is Role.HITLER and (seat in table.not_hitler or seat not in table.alive):
            return False
        return self.view.known_parties[seat] in (None, TEAM_OF[role])

    @cached_property
    def deck(self) -> Tiles:
        return tiles_of(self.view.game)[1]

    @cached_property
    def enacted(self) -> Tiles:
        return tuple(event.policy for event in self._every(events.PolicyEnacted))

    @cached_property
    def investigations(self) -> tuple[tuple[int, int], ...]:
        return tuple((event.president, event.target) for event in self._every(events.Investigated))

    @cached_property
    def layouts(self) -> Layouts:
        pile = self.follow_tiles()
        if self.view.hand:
            pile.see(self.view.hand)
        peeked = tuple(tile for tile in pile.places if tile is not None)
        unseen = len(pile.places) - len(peeked)
        ways, weights = [], []
        for (hand, drawn), weight in pile.ways.items():
            liberals = pile.liberals - drawn - peeked.count(Policy.LIBERAL)
            if 0 <= liberals <= unseen:
                rest = (Policy.LIBERAL,) * liberals + (Policy.FASCIST,) * (unseen - liberals)
                ways.append(
                    (hand, rest, self._less(self.deck, self.enacted + hand + peeked + rest))
                )
                weights.append(weight * comb(unseen, liberals))
        self.require(ways, "no order of the tiles fits what was seen")
        return Layouts(peeked, ways, list(accumulate(weights)))

    def follow_tiles(self) -> Pile:
        outcome = self.view.outcome
        no_draw = self.view.step if outcome and outcome.reason is Reason.HITLER_ELECTED else None
        pile = Pile(stock := self.deck)
        discarded = None

        def draw(count: int) -> None:
            self.require(len(pile.places) >= count, "more tiles were drawn than the pile had")
            pile.draw(count)

        for event in self.view.events:
            match event:
                case events.Voted(approved=True) if event.step != no_draw:
                    draw(HAND)
                case events.PoliciesDrawn() | events.PoliciesReceived():
                    pile.see(event.policies)
                case events.PolicyDiscarded():
                    discarded = event.policy
                case events.PoliciesPassed():
                    pile.take(discarded)
                    discarded = None
                case events.VetoAnswered(agreed=True):
                    pile.discard_hand()
                case events.PolicyEnacted():
                    if event.chancellor is None:
                        draw(1)
                    pile.take(event.policy)
                    pile.discard_hand()
                    stock = self._less(stock, [event.policy])
                case events.Reshuffled():
                    pile = Pile(stock)
                case events.PoliciesSeen():
                    self.require(len(event.policies) == HAND, "a peek shows three tiles")
                    pile.places[:HAND] = event.policies
        return pile

    def recall(self, world: Rules) -> None:
        world.investigations = self.investigations
        world.power_due = self.enacted[-1:] == (Policy.FASCIST,)

    def hide(self, world: Rules, rng: Random) -> None:
        peeked, ways, odds = self.layouts
        ((world.hand, rest, world.discards),) = rng.choices(ways, cum_weights=odds)
        world.deck = (*peeked, *sorted(rest, key=lambda _: rng.random()))

    def check(self) -> None:
        table, first = self.view.table, self.view.game.start(0).table
        self.require(
            len(self._every(events.Voted)) <= TRACKER_LIMIT * len(self.deck),
            "it has too many rounds",
        )
        peeked, ((hand, rest, discards), *_), _ = self.layouts
        held = 0 if table.phase not in IN_SESSION else HAND - (table.phase is not Phase.DISCARD)
        self.require(
            table.liberal_policies == self.enacted.count(Policy.LIBERAL)
            and table.fascist_policies - first.fascist_policies
            == self.enacted.count(Policy.FASCIST)
            and (table.draw_size, table.discard_size) == (len(peeked + rest), len(discards))
            and len(hand) == held,
            "the tiles do not add up",
        )
        dead = [event.target for event in self._every(events.Executed)]
        self.require(
            table.alive == self._less(first.alive, dead)
            and table.investigated == plus(tuple(target for _, target in self.investigations))
            and set(table.not_hitler) == {e.seat for e in self._every(events.ProvedNotHitler)}
            and table.term_limited
            == term_limits(table.alive, table.last_president, table.last_chancellor)
            and table.powers == first.powers,
            "the table does not follow from the events",
        )
        if self.view.outcome is not None:
            return
        # The rules could not play on from a table that fails these.
        granted = table.powers[first.fascist_policies : table.fascist_policies]
        due = self.enacted[-1:] == (Policy.FASCIST,) and Power.EXECUTION in granted[-1:]
        unused = table.phase is Phase.EXECUTION or (table.phase is Phase.POLICY_CLAIM and due)
        self.require(
            table.liberal_policies < LIBERAL_POLICIES_TO_WIN
            and table.fascist_policies < FASCIST_POLICIES_TO_WIN
            and 0 <= table.election_tracker < TRACKER_LIMIT
            and len(dead) + unused <= granted.count(Power.EXECUTION)
            and (held or table.draw_size >= HAND),
            "the game would have moved on",
        )
        self.require(
            table.president in table.alive
            and (
                table.chancellor is None
                if table.phase is Phase.NOMINATION
                else table.chancellor in other_than(table.alive, table.president)
            )
            and (table.phase is not Phase.PARTY_CLAIM or self.investigations),
            "the government does not fit the phase",
        )
