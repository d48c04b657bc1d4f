"""Secret Hitler's action ids and features."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import compress, count
from typing import Any

from hiddenroles import authoring
from hiddenroles.encoding.blocks import Axes, Spec, Vector, mark
from hiddenroles.games.secret_hitler import events, moves
from hiddenroles.games.secret_hitler.game import SecretHitler, View, tiles_of
from hiddenroles.games.secret_hitler.model import (
    FASCIST_POLICIES_TO_WIN,
    HAND,
    LIBERAL_POLICIES_TO_WIN,
    TRACKER_LIMIT,
    Policy,
    Team,
)

#: The most policies that a game can see enacted. Each takes at most three rounds, so a round is
#: known by the policy that it is for (its slot) and its attempt.
SLOTS = LIBERAL_POLICIES_TO_WIN + FASCIST_POLICIES_TO_WIN - 1

_VOTES = (moves.Vote(False), moves.Vote(True))
_CLAIMS: tuple[moves.Move, ...] = (moves.Pass(), *map(moves.ClaimPolicies, range(HAND + 1)))
_AIMED = (events.Investigated, events.SpecialElectionCalled, events.Executed)


class Encoding(authoring.Encoding):
    def all_moves(self, game: SecretHitler) -> Iterator[moves.Move]:
        yield from _VOTES
        yield from map(moves.Discard, Policy)
        yield from map(moves.Enact, Policy)
        yield moves.ProposeVeto()
        yield from map(moves.AnswerVeto, (False, True))
        seats = range(game.players)
        yield from map(moves.Nominate, seats)
        yield from map(moves.Investigate, seats)
        yield from map(moves.CallSpecialElection, seats)
        yield from map(moves.Execute, seats)
        if game.claims:
            yield from _CLAIMS
            yield from map(moves.ClaimParty, Team)

    def most_moves(self, game: SecretHitler) -> int:
        # A nomination, the votes, a session with a refused veto, two claims, a power and its claim.
        return SLOTS * TRACKER_LIMIT * (1 + game.players + 4 + 2 + 2)

    def axes(self, game: SecretHitler) -> Axes:
        return {
            "secret_move": _VOTES + _CLAIMS if game.claims else _VOTES,
            "policy": Policy,
            "liberal_track": range(LIBERAL_POLICIES_TO_WIN + 1),
            "fascist_track": range(FASCIST_POLICIES_TO_WIN + 1),
            "tracker": range(TRACKER_LIMIT),
            "slot": range(1, SLOTS + 1),
            "attempt": range(1, TRACKER_LIMIT + 1),
            "of_three": range(HAND + 1),
            "of_two": range(HAND),
            "tile": range(HAND),
        }

    def blocks(self, game: SecretHitler) -> Iterator[Spec]:
        yield "hand", "policy", "The tiles that the viewer holds, over 3."
        yield "known_parties", "seat team", "The parties that the viewer knows."
        yield "president", "seat", "This round's President."
        yield "chancellor", "seat", "This round's Chancellor, once nominated."
        yield "alive", "seat", "The living."
        yield "term_limited", "seat", "Who cannot be nominated."
        yield "investigated", "seat", "Who has been investigated."
        yield "not_hitler", "seat", "Who was elected when Hitler would have won."
        yield "last_president", "seat", "The last elected President."
        yield "last_chancellor", "seat", "The last elected Chancellor."
        yield "special_caller", "seat", "Who called this round's special election."
        yield "liberal_policies", "liberal_track", "How many Liberal policies are enacted."
        yield "fascist_policies", "fascist_track", "How many Fascist policies are enacted."
        yield "election_tracker", "tracker", "The election tracker."
        yield "draw_size", "", "The share of the deck that is in the draw pile."
        yield "discard_size", "", "The share that is in the discard pile."
        yield "veto_refused", "", "A veto has been refused in this round."
        yield "presidents", "slot attempt seat", "Each round's President."
        yield "chancellors", "slot attempt seat", "Each round's nominee."
        yield "approvals", "slot attempt seat", "Who voted for them."
        yield "approved", "slot attempt yes_no", "Whether they were elected."
        yield (
            "drawn",
            "slot attempt of_three",
            "The Liberal tiles that the viewer drew as President.",
        )
        yield (
            "passed",
            "slot attempt of_two",
            "The Liberal tiles that the viewer passed or was passed.",
        )
        yield "vetoes", "slot attempt yes_no", "Whether a veto was agreed, if one was answered."
        yield "reshuffles", "slot attempt", "The tiles were reshuffled in that round."
        yield "enacted", "slot policy", "The policies, in the order of their enactment."
        yield "forced", "slot", "The election tracker enacted it."
        yield "targets", "slot seat", "On whom its power was used."
        yield "peeks", "slot tile policy", "What its peek showed the viewer, top tile first."
        if game.claims:
            yield (
                "president_claims",
                "slot of_three",
                "The Liberal tiles that its President claimed.",
            )
            yield (
                "chancellor_claims",
                "slot of_two",
                "The Liberal tiles that its Chancellor claimed.",
            )
            yield "peek_claims", "slot of_three", "The Liberal tiles claimed for its peek."
            yield "party_claims", "slot team", "The party claimed for its investigation."

    def write(self, view: View, out: Vector, at: Any) -> None:
        table = view.table
        for policy in view.hand:
            out[at.hand[policy]] = view.hand.count(policy) / HAND
        for seat, party in enumerate(view.known_parties):
            out[at.known_parties[seat][party]] = 1.0
        out[at.president[table.president]] = 1.0
        out[at.chancellor[table.chancellor]] = 1.0
        mark(out, at.alive, table.alive)
        mark(out, at.term_limited, table.term_limited)
        mark(out, at.investigated, table.investigated)
        mark(out, at.not_hitler, table.not_hitler)
        out[at.last_president[table.last_president]] = 1.0
        out[at.last_chancellor[table.last_chancellor]] = 1.0
        out[at.special_caller[table.special_caller]] = 1.0
        out[at.liberal_policies[table.liberal_policies]] = 1.0
        out[at.fascist_policies[table.fascist_policies]] = 1.0
        out[at.election_tracker[table.election_tracker]] = 1.0
        tiles = len(tiles_of(view.game)[1])
        out[at.draw_size] = table.draw_size / tiles
        out[at.discard_size] = table.discard_size / tiles
        out[at.veto_refused] = float(table.veto_refused)

    def follow(
        self, news: Iterable[events.Event], view: View, out: Vector, at: Any, so_far: Any
    ) -> Any:
        slot, attempt, enacted, drawn = so_far or (1, 0, False, None)
        for event in news:
            if type(event) is events.RoundStarted:
                slot, attempt = (slot + 1, 1) if enacted else (slot, attempt + 1)
                enacted = False
                out[at.presidents[slot][attempt][event.president]] = 1.0
            elif type(event) is events.Nominated:
                out[at.chancellors[slot][attempt][event.chancellor]] = 1.0
            elif type(event) is events.Voted:
                mark(out, at.approvals[slot][attempt], compress(count(), event.votes))
                out[at.approved[slot][attempt][event.approved]] = 1.0
            elif type(event) is events.PolicyEnacted:
                enacted = True
                out[at.enacted[slot][event.policy]] = 1.0
                out[at.forced[slot]] = float(event.chancellor is None)
            elif type(event) is events.PoliciesDrawn:
                drawn = event.policies.count(Policy.LIBERAL)
                out[at.drawn[slot][attempt][drawn]] = 1.0
            # A seat of a sampled world may discard with no memory of its draw.
            elif type(event) is events.PolicyDiscarded and drawn is not None:
                out[at.passed[slot][attempt][drawn - (event.policy is Policy.LIBERAL)]] = 1.0
            elif type(event) is events.PoliciesReceived:
                out[at.passed[slot][attempt][event.policies.count(Policy.LIBERAL)]] = 1.0
            elif type(event) is events.VetoAnswered:
                out[at.vetoes[slot][attempt][event.agreed]] = 1.0
            elif type(event) is events.Reshuffled:
                out[at.reshuffles[slot][attempt]] = 1.0
            elif isinstance(event, _AIMED):
                out[at.targets[slot][event.target]] = 1.0
            elif type(event) is events.PoliciesSeen:
                for tile, policy in enumerate(event.policies):
                    out[at.peeks[slot][tile][policy]] = 1.0
            elif type(event) is events.PoliciesClaimed:
                claims = at.president_claims if event.held == HAND else at.chancellor_claims
                out[claims[slot][event.liberal]] = 1.0
            elif type(event) is events.PeekClaimed:
                out[at.peek_claims[slot][event.liberal]] = 1.0
            elif type(event) is events.PartyClaimed:
                out[at.party_claims[slot][event.party]] = 1.0
        return slot, attempt, enacted, drawn
