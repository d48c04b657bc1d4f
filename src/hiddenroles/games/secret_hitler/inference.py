"""What a view of Secret Hitler says about the roles and the hidden tiles."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate, product
from math import comb
from random import Random

from hiddenroles.core.belief import assignments, require
from hiddenroles.core.frozen import cached, minus, plus
from hiddenroles.core.seats import other_than
from hiddenroles.games.secret_hitler import events, rules
from hiddenroles.games.secret_hitler.game import View
from hiddenroles.games.secret_hitler.model import (
    CAST,
    DECK,
    FASCIST_POLICIES_TO_WIN,
    HAND,
    LIBERAL_POLICIES_TO_WIN,
    POWERS,
    TEAM_OF,
    TRACKER_LIMIT,
    Phase,
    Policy,
    Power,
    Reason,
    Role,
    Team,
)
from hiddenroles.games.secret_hitler.world import IN_SESSION, World

Tiles = tuple[Policy, ...]


def possible_roles(view: View) -> tuple[tuple[Role, ...], ...]:
    """Weigh the roles shown, investigations, Chancellors who were not Hitler, and executions."""
    players, table = view.game.players, view.table
    dead = other_than(tuple(range(players)), *table.alive)
    not_hitler = table.not_hitler + dead if view.outcome is None else ()
    return _fitting(players, view.known_roles, view.known_parties, not_hitler)


@cached(256)
def _fitting(
    players: int,
    known: tuple[Role | None, ...],
    parties: tuple[Team | None, ...],
    not_hitler: tuple[int, ...],
) -> tuple[tuple[Role, ...], ...]:
    seen = [(seat, party) for seat, party in enumerate(parties) if party is not None]
    return tuple(
        roles
        for roles in assignments(CAST[players], known)
        if roles.index(Role.HITLER) not in not_hitler
        and all(TEAM_OF[roles[seat]] is party for seat, party in seen)
    )


class Pile:
    """Follows the tiles since the last shuffle.

    Every order of the shuffled pile is equally likely, and a player whose hand the viewer did not
    see is taken to pick a tile blindly, so that a choice is no evidence of a role.
    """

    def __init__(self, enacted: Tiles) -> None:
        tiles = minus(DECK, *enacted)
        self.liberals = tiles.count(Policy.LIBERAL)
        #: The draw pile, top first, with the tiles that the viewer has peeked at.
        self.places: list[Policy | None] = [None] * len(tiles)
        #: In how many ways the government holds this hand, with this many Liberal tiles drawn.
        self.ways: Counter[tuple[Tiles, int]] = Counter({((), 0): 1})

    def draw(self, count: int) -> None:
        require(len(self.places) >= count, "more tiles were drawn than the pile had")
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


class Belief:
    """Each way in which the tiles may lie, with its odds."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.enacted: Tiles = ()
        self.investigations: tuple[tuple[int, int], ...] = ()
        pile = self.follow_tiles()
        if view.hand:
            pile.see(view.hand)
        self.peeked = tuple(tile for tile in pile.places if tile is not None)
        unseen = len(pile.places) - len(self.peeked)
        #: The hand, the draw pile's unseen tiles and the discards.
        self.layouts: list[tuple[Tiles, Tiles, Tiles]] = []
        weights = []
        for (hand, drawn), weight in pile.ways.items():
            liberals = pile.liberals - drawn - self.peeked.count(Policy.LIBERAL)
            if 0 <= liberals <= unseen:
                rest = (Policy.LIBERAL,) * liberals + (Policy.FASCIST,) * (unseen - liberals)
                discards = minus(DECK, *self.enacted, *hand, *self.peeked, *rest)
                self.layouts.append((hand, rest, discards))
                weights.append(weight * comb(unseen, liberals))
        require(self.layouts, "no order of the tiles fits what was seen")
        self.odds = list(accumulate(weights))
        self.check()

    def follow_tiles(self) -> Pile:
        outcome = self.view.outcome
        no_draw = self.view.step if outcome and outcome.reason is Reason.HITLER_ELECTED else None
        pile = Pile(())
        discarded = None
        sessions = 0
        for event in self.view.events:
            match event:
                case events.Voted(approved=True) if event.step != no_draw:
                    sessions += 1
                    require(sessions <= TRACKER_LIMIT * len(DECK), "there were too many sessions")
                    pile.draw(HAND)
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
                    require(len(self.enacted) < len(DECK), "too many policies were enacted")
                    if event.chancellor is None:
                        pile.draw(1)
                    pile.take(event.policy)
                    pile.discard_hand()
                    self.enacted += (event.policy,)
                case events.Reshuffled():
                    pile = Pile(self.enacted)
                case events.PoliciesSeen():
                    require(len(event.policies) == HAND, "a peek shows three tiles")
                    pile.places[:HAND] = event.policies
                case events.Investigated():
                    require(len(self.investigations) < 2, "there were too many investigations")
                    self.investigations += ((event.president, event.target),)
        return pile

    def check(self) -> None:
        game, table = self.view.game, self.view.table
        hand, rest, discards = self.layouts[0]
        held = 0 if table.phase not in IN_SESSION else HAND - (table.phase is not Phase.DISCARD)
        require(
            table.liberal_policies == self.enacted.count(Policy.LIBERAL)
            and table.fascist_policies == self.enacted.count(Policy.FASCIST)
            and table.draw_size == len(self.peeked) + len(rest)
            and table.discard_size == len(discards)
            and len(hand) == held,
            "the tiles do not add up",
        )
        dead = [event.target for event in self.view.events if isinstance(event, events.Executed)]
        limits = rules.term_limits(table.alive, table.last_president, table.last_chancellor)
        require(
            table.alive == minus(tuple(range(game.players)), *dead)
            and table.investigated == plus(tuple(target for _, target in self.investigations))
            and table.term_limited == limits
            and table.powers == POWERS[game.players],
            "the table does not follow from the events",
        )
        if table.phase is Phase.OVER:
            return
        executions = table.powers[: table.fascist_policies].count(Power.EXECUTION)
        unused = table.phase is Phase.EXECUTION or (
            table.phase is Phase.POLICY_CLAIM and self.power_due() and executions > 0
        )
        require(
            table.liberal_policies < LIBERAL_POLICIES_TO_WIN
            and table.fascist_policies < FASCIST_POLICIES_TO_WIN
            and 0 <= table.election_tracker < TRACKER_LIMIT
            and len(dead) + unused <= executions
            and (held or table.draw_size >= HAND),
            "the game would have moved on",
        )
        require(
            table.president in table.alive
            and (
                table.chancellor is None
                if table.phase is Phase.NOMINATION
                else table.chancellor in other_than(table.alive, table.president)
            )
            and (table.phase is not Phase.PARTY_CLAIM or self.investigations),
            "the government does not fit the phase",
        )

    def power_due(self) -> bool:
        return self.enacted[-1:] == (Policy.FASCIST,)

    def brief(self, w: World) -> None:
        rules.show_roles(w)
        w.investigations = self.investigations
        w.power_due = self.power_due()

    def hide(self, w: World, rng: Random) -> None:
        ((w.hand, rest, w.discards),) = rng.choices(self.layouts, cum_weights=self.odds)
        w.deck = (*self.peeked, *sorted(rest, key=lambda _: rng.random()))
