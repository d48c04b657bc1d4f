"""How a Liberal and a Fascist play.

A Liberal backs the governments that look better than the table at large, and tells the truth. A
Fascist plays the Liberal while that is cheap, and Hitler for longer, so as to be elected.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from random import Random
from statistics import fmean

from hiddenroles.authoring import next_living, other_than
from hiddenroles.bots.odds import Odds, Weights
from hiddenroles.bots.picking import best, mixed, of_kind
from hiddenroles.games.secret_hitler import moves
from hiddenroles.games.secret_hitler.clues import Clues
from hiddenroles.games.secret_hitler.game import View
from hiddenroles.games.secret_hitler.knowledge import Knowledge
from hiddenroles.games.secret_hitler.model import (
    FASCIST_POLICIES_TO_WIN,
    LIBERAL_POLICIES_TO_WIN,
    Phase,
    Policy,
    Role,
    Team,
)
from hiddenroles.games.secret_hitler.tiles import Draw

#: By the election tracker, how much more dangerous than an average one a government may look.
TOLERANCE = (0.01, 0.01, 0.15)
#: How many Fascists in office are as bad as Hitler winning the election.
HITLER_DANGER = 2
#: How far that tolerance varies from vote to vote, so that no vote proves a role.
WHIM = 0.1
#: How often each role votes or nominates as a Liberal would, until one policy can end the game.
COVER = {Role.FASCIST: 0.8, Role.HITLER: 1.0}
#: How often each role lets a Liberal policy through while that is safe, to be trusted.
COVER_POLICY = {Role.FASCIST: 0.1, Role.HITLER: 0.95}
#: How often a Fascist President who buried a Liberal tile blames the Chancellor, and not the deck.
BLAME = 0.25
#: How much worse a nominee may look, and still be picked 1/e as often.
SPREAD = 0.04
#: How often a Fascist accuses a Liberal whom it investigated.
SLANDER = 0.2


class Liberal:
    """A Liberal. Each method that takes a seat says how good a choice that seat is."""

    def __init__(self, view: View, seat: int, rng: Random, clues: Clues) -> None:
        self.view, self.table, self.seat, self.rng = view, view.table, seat, rng
        self.clues, self.known = clues, Knowledge.of(view)
        self.tiles = self.known.round.session or Draw((None,))
        self.hitler_wins = self.table.fascist_policies >= view.game.hitler_zone

    def members(self, party: Team) -> list[int]:
        return [seat for seat, seen in enumerate(self.view.known_parties) if seen is party]

    def weigh(self, guilty: Iterable[int], innocent: Iterable[int]) -> Odds:
        dead = other_than(tuple(range(self.view.game.players)), *self.table.alive)
        return self.clues.odds(guilty, innocent, (*dead, *self.table.not_hitler))

    @cached_property
    def odds(self) -> Odds:
        return self.weigh(self.members(Team.FASCIST), self.members(Team.LIBERAL))

    def danger(self, chancellor: int) -> float:
        hitler = HITLER_DANGER * self.odds.key[chancellor] if self.hitler_wins else 0
        return self.odds.suspicion[chancellor] + hitler

    def as_chancellor(self, seat: int) -> float:
        return -self.danger(seat)

    def as_president(self, seat: int) -> float:
        return -self.odds.suspicion[seat]

    def to_investigate(self, seat: int) -> float:
        return self.odds.doubt(seat) + 0.1 * (seat == next_living(self.seat, self.table.alive))

    def to_execute(self, seat: int) -> float:
        return self.odds.suspicion[seat] + HITLER_DANGER * self.odds.key[seat]

    def approves(self, president: int, chancellor: int) -> bool:
        suspicion = self.odds.suspicion
        others = other_than(self.table.alive, self.seat)
        average = fmean([suspicion[seat] + self.danger(seat) for seat in others])
        danger = suspicion[president] + self.danger(chancellor)
        return danger <= average + TOLERANCE[self.table.election_tracker] + self.rng.uniform(
            -WHIM, WHIM
        )

    def policy(self) -> Policy:
        """Return the policy that it wants enacted now."""
        return Policy.LIBERAL

    def agrees_to_veto(self) -> bool:
        return not self.tiles.liberals_passed

    def claim(self, held: int) -> int:
        return held

    def peek_claim(self, held: int) -> int:
        return held

    def party_claim(self, party: Team) -> Team:
        return party


class Fascist(Liberal):
    """A Fascist or Hitler, whose ``odds`` are those that it would have as a Liberal."""

    @cached_property
    def odds(self) -> Odds:
        return self.weigh((), (self.seat,))

    @cached_property
    def ally(self) -> list[float]:
        """Per seat, the chance that it is a Fascist: at a large table Hitler has to guess."""
        return self.weigh(self.members(Team.FASCIST), self.members(Team.LIBERAL)).suspicion

    def far_from_the_end(self, liberal_policies: int) -> bool:
        """Return whether so many more Liberal policies, or one Fascist one, would end nothing."""
        return (
            self.table.liberal_policies + liberal_policies < LIBERAL_POLICIES_TO_WIN
            and self.table.fascist_policies + 1 < FASCIST_POLICIES_TO_WIN
        )

    @cached_property
    def covers(self) -> bool:
        assert self.view.role is not None
        return self.far_from_the_end(1) and self.rng.random() < COVER[self.view.role]

    def is_hitler(self, seat: int) -> bool:
        return self.view.known_roles[seat] is Role.HITLER

    def as_chancellor(self, seat: int) -> float:
        if self.hitler_wins and self.is_hitler(seat):
            return 2
        return super().as_chancellor(seat) + self.ally[seat] * (0 if self.covers else 0.5)

    def as_president(self, seat: int) -> float:
        # As President, Hitler cannot be Chancellor.
        return self.ally[seat] - self.is_hitler(seat) / 2 - self.odds.suspicion[seat] / 4

    def to_execute(self, seat: int) -> float:
        return -self.odds.suspicion[seat] / 4 - self.ally[seat] - self.is_hitler(seat)

    def approves(self, president: int, chancellor: int) -> bool:
        if self.hitler_wins and self.is_hitler(chancellor):
            return True
        if self.covers:
            return super().approves(president, chancellor)
        return max(self.ally[president], self.ally[chancellor]) > 0.45

    def policy(self) -> Policy:
        assert self.view.role is not None
        unproven = not self.hitler_wins and self.seat not in self.clues.proven
        pays = self.far_from_the_end(2) and (unproven or self.view.role is Role.HITLER)
        cover = pays and self.rng.random() < COVER_POLICY[self.view.role]
        return Policy.LIBERAL if cover else Policy.FASCIST

    def agrees_to_veto(self) -> bool:
        return self.tiles.liberals_passed != 0

    def claim(self, held: int) -> int:
        if self.tiles.enacted is Policy.LIBERAL:
            return held
        presides = self.seat == self.table.president
        ally = self.table.chancellor is not None and self.ally[self.table.chancellor] > 0.9
        return int(presides and not ally and held > 0 and self.rng.random() < BLAME)

    def peek_claim(self, held: int) -> int:
        """Give the next President an excuse, if that is a friend."""
        successor = next_living(self.seat, self.table.alive)
        return 0 if held == 1 and self.ally[successor] > 0.5 else held

    def party_claim(self, party: Team) -> Team:
        slander = party is Team.LIBERAL and self.rng.random() < SLANDER
        return Team.FASCIST if slander else Team.LIBERAL


def choose(view: View, rng: Random, weights: Weights | None = None) -> moves.Move:
    """Return a move for a seat that has a choice."""
    assert view.seat is not None
    clues = Clues(view)
    clues.weights = weights or clues.weights
    player = (Liberal if view.team is Team.LIBERAL else Fascist)(view, view.seat, rng, clues)
    table, legal = view.table, view.legal_moves
    match table.phase:
        case Phase.NOMINATION:
            nominees = [move.chancellor for move in of_kind(legal, moves.Nominate)]
            return moves.Nominate(mixed(nominees, player.as_chancellor, SPREAD, rng))
        case Phase.VOTE:
            assert table.chancellor is not None
            own = view.seat == table.president
            return moves.Vote(own or player.approves(table.president, table.chancellor))
        case Phase.DISCARD:
            wanted = player.policy()
            return best(of_kind(legal, moves.Discard), lambda move: move.policy is not wanted, rng)
        case Phase.ENACT:
            enact = moves.Enact(player.policy())
            return enact if enact in legal else moves.ProposeVeto()
        case Phase.VETO:
            return moves.AnswerVeto(player.agrees_to_veto())
        case Phase.INVESTIGATION:
            targets = [move.target for move in of_kind(legal, moves.Investigate)]
            return moves.Investigate(best(targets, player.to_investigate, rng))
        case Phase.SPECIAL_ELECTION:
            targets = [move.target for move in of_kind(legal, moves.CallSpecialElection)]
            return moves.CallSpecialElection(best(targets, player.as_president, rng))
        case Phase.EXECUTION:
            targets = [move.target for move in of_kind(legal, moves.Execute)]
            return moves.Execute(best(targets, player.to_execute, rng))
    return _claim(player)


def _claim(player: Liberal) -> moves.Move:
    """Say what one saw, or what one would like to have seen."""
    table, known, tiles = player.table, player.known, player.tiles
    if table.phase is Phase.PARTY_CLAIM:
        assert known.round.power is not None
        party = player.view.known_parties[known.round.power.target]
        assert party is not None
        return moves.ClaimParty(player.party_claim(party))
    # A sampled world keeps no memory of tiles, and there it tells the plainest story.
    if table.phase is Phase.PEEK_CLAIM:
        top = known.piles[-1].top
        return moves.ClaimPolicies(player.peek_claim(top.count(Policy.LIBERAL) if top else 1))
    seen = tiles.liberals_drawn if player.seat == table.president else tiles.liberals_passed
    plainest = int(tiles.enacted is Policy.LIBERAL)
    return moves.ClaimPolicies(player.claim(plainest if seen is None else seen))
