"""Secret Hitler's action ids and features."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hiddenroles import authoring

from . import events, moves
from .game import SecretHitler, tiles_of
from .model import (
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

    def axes(self, game: SecretHitler) -> Mapping[str, Iterable[Any]]:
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

    def declare(self, game: SecretHitler, features: authoring.Features) -> None:
        add, on, keep = features.add, features.on, features.keep
        tiles = len(tiles_of(game)[1])
        keep("slot", 1)
        on(events.RoundStarted, lambda slot, slot_filled: slot + slot_filled)
        keep("attempt", 0)
        on(events.RoundStarted, lambda attempt, slot_filled: 1 if slot_filled else attempt + 1)
        keep("slot_filled", False)
        on(events.RoundStarted, lambda: False)
        on(events.PolicyEnacted, lambda: True)
        keep("drawn", None)
        on(events.PoliciesDrawn, _liberal)

        add("hand", "policy", "The tiles that the viewer holds, over 3.", over=HAND)
        add("known_parties", "seat team", "The parties that the viewer knows.")
        add("president", "seat", "This round's President.")
        add("chancellor", "seat", "This round's Chancellor, once nominated.")
        add("alive", "seat", "The living.")
        add("term_limited", "seat", "Who cannot be nominated.")
        add("investigated", "seat", "Who has been investigated.")
        add("not_hitler", "seat", "Who was elected when Hitler would have won.")
        add("last_president", "seat", "The last elected President.")
        add("last_chancellor", "seat", "The last elected Chancellor.")
        add("special_caller", "seat", "Who called this round's special election.")
        add("liberal_policies", "liberal_track", "How many Liberal policies are enacted.")
        add("fascist_policies", "fascist_track", "How many Fascist policies are enacted.")
        add("election_tracker", "tracker", "The election tracker.")
        add("draw_size", "", "The share of the deck that is in the draw pile.", over=tiles)
        add("discard_size", "", "The share that is in the discard pile.", over=tiles)
        add("veto_refused", "", "A veto has been refused in this round.")
        add("presidents", "slot attempt seat", "Each round's President.")
        on(events.RoundStarted, "president")
        add("chancellors", "slot attempt seat", "Each round's nominee.")
        on(events.Nominated, "chancellor")
        add("approvals", "slot attempt seat", "Who voted for them.")
        on(events.Voted, "votes")
        add("approved", "slot attempt yes_no", "Whether they were elected.")
        on(events.Voted, "approved")
        meaning = "The Liberal tiles that the viewer drew as President."
        add("drawn", "slot attempt of_three", meaning)
        on(events.PoliciesDrawn, _liberal)
        meaning = "The Liberal tiles that the viewer passed or was passed."
        add("passed", "slot attempt of_two", meaning)
        on(events.PolicyDiscarded, _passed)
        on(events.PoliciesReceived, _liberal)
        add("vetoes", "slot attempt yes_no", "Whether a veto was agreed, if one was answered.")
        on(events.VetoAnswered, "agreed")
        add("reshuffles", "slot attempt", "The tiles were reshuffled in that round.")
        on(events.Reshuffled, lambda: 1)
        add("enacted", "slot policy", "The policies, in the order of their enactment.")
        on(events.PolicyEnacted, "policy")
        add("forced", "slot", "The election tracker enacted it.")
        on(events.PolicyEnacted, lambda chancellor: chancellor is None)
        add("targets", "slot seat", "On whom its power was used.")
        for event in events.Investigated, events.SpecialElectionCalled, events.Executed:
            on(event, "target")
        add("peeks", "slot tile policy", "What its peek showed the viewer, top tile first.")
        on(events.PoliciesSeen, "policies")
        if game.claims:
            meaning = "The Liberal tiles that its {} claimed."
            add("president_claims", "slot of_three", meaning.format("President"))
            on(events.PoliciesClaimed, lambda held, liberal: liberal if held == HAND else None)
            add("chancellor_claims", "slot of_two", meaning.format("Chancellor"))
            on(events.PoliciesClaimed, lambda held, liberal: None if held == HAND else liberal)
            add("peek_claims", "slot of_three", "The Liberal tiles claimed for its peek.")
            on(events.PeekClaimed, "liberal")
            add("party_claims", "slot team", "The party claimed for its investigation.")
            on(events.PartyClaimed, "party")


def _liberal(policies: tuple[Policy, ...]) -> int:
    return policies.count(Policy.LIBERAL)


def _passed(drawn: int | None, policy: Policy) -> int | None:
    # A seat of a sampled world may discard with no memory of its draw.
    return None if drawn is None else drawn - (policy is Policy.LIBERAL)
