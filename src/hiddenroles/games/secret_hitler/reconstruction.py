"""The moves and the secrets behind the events of Secret Hitler."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from hiddenroles.core.frozen import minus, plus
from hiddenroles.core.model import shared
from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.events import Event
from hiddenroles.games.secret_hitler.game import SecretHitler, tiles_of
from hiddenroles.games.secret_hitler.model import (
    FASCIST_PARTY,
    FASCIST_POLICIES_TO_WIN,
    HAND,
    LIBERAL_POLICIES_TO_WIN,
    TEAM_OF,
    Phase,
    Policy,
    Reason,
    Role,
    Setup,
)
from hiddenroles.games.secret_hitler.moves import (
    AnswerVeto,
    CallSpecialElection,
    ClaimParty,
    ClaimPolicies,
    Discard,
    Enact,
    Execute,
    Investigate,
    Move,
    Nominate,
    Pass,
    ProposeVeto,
    Vote,
)
from hiddenroles.games.secret_hitler.rules import Rules
from hiddenroles.games.secret_hitler.shuffles import Shuffle
from hiddenroles.reconstruction import part
from hiddenroles.reconstruction.part import after, before, first

CLAIM_PHASES = (Phase.POLICY_CLAIM, Phase.PEEK_CLAIM, Phase.PARTY_CLAIM)
NOT_HITLER = (Role.LIBERAL, Role.FASCIST)
ABOUT_HITLER = (Reason.HITLER_ELECTED, Reason.HITLER_EXECUTED)
WINNING = {Reason.LIBERAL_POLICIES: Policy.LIBERAL, Reason.FASCIST_POLICIES: Policy.FASCIST}
NEW_ROUND = (events.RoundStarted, events.Nominated)
OF_A_POWER = (
    events.Peeked,
    events.PoliciesSeen,
    events.PeekClaimed,
    events.Investigated,
    events.PartySeen,
    events.PartyClaimed,
    events.SpecialElectionCalled,
    events.Executed,
)


class Reconstruction(part.Reconstruction[SecretHitler, Rules]):
    """Rehearses with every tile the one that is due, and with no Hitler until he ends the game."""

    unordered: ClassVar[Mapping[type[Any], str]] = {
        events.PoliciesDrawn: "policies",
        events.PoliciesReceived: "policies",
    }
    _side = FASCIST_PARTY

    def __init__(
        self,
        game: SecretHitler,
        events: Sequence[Event],
        rng: Random,
        seat: int | None,
        roles: Mapping[int, Role],
    ) -> None:
        super().__init__(game, events, rng, seat, roles)
        #: The tiles that are not enacted.
        self.stock = tiles_of(game)[1]
        self.shuffles = [Shuffle(self.stock)]
        #: By the step before it, the policy that would be enacted, if the events tell.
        self.policies: dict[int, Policy | None] = {}
        #: The policies that would not end the game.
        self.harmless: list[Policy] = []
        #: The Presidents' discards that are still to come, once the tiles are drawn.
        self.discards: list[Policy] = []

    # The deal

    def setup(self, roles: tuple[Role, ...] | None) -> Setup:
        president = self.first_president()
        if roles is None:
            return Setup(president=president)
        piles = [shuffle.sample(self.rng) for shuffle in self.shuffles]
        self.discards = [played[0] for _, draws in piles for played in draws if len(played) == HAND]
        deck, *reshuffles = (order for order, _ in piles)
        return Setup(roles, president, deck, reshuffles)

    def first_president(self) -> int | None:
        """Count back from the first President who is named."""
        votes = 0
        for event in self.events:
            if hasattr(event, "president"):
                in_office = votes and not isinstance(event, NEW_ROUND)
                return int(event.president - votes + in_office) % self.game.players
            votes += isinstance(event, events.Voted)
        return None

    # The moves

    def moves(self, world: Rules, ahead: Sequence[Event]) -> Mapping[int, Move] | None:
        phase = world.table.phase
        if phase in CLAIM_PHASES:
            claims = before(events.Voted, ahead)
            return {seat: claim(world, seat, claims) for seat in world.to_act}
        if phase is Phase.VOTE and isinstance(ahead[0], events.Voted):
            return {seat: shared(Vote, ahead[0].votes[seat]) for seat in world.to_act}
        move = None if phase is Phase.VOTE else self.move(world, ahead) or power(world, ahead)
        return None if move is None else {world.to_act[0]: move}

    def move(self, world: Rules, ahead: Sequence[Event]) -> Move | None:
        """Return the move of a member of the government, up to the policy."""
        move: Move | None = None
        match world.table.phase, ahead[0]:
            case Phase.NOMINATION, events.Nominated(chancellor=chancellor):
                move = shared(Nominate, chancellor)
            case Phase.NOMINATION, events.Voted():
                elected = self.chancellor(before(events.Nominated, after(events.Voted, ahead)))
                move = None if elected is None else Nominate(elected)
            case Phase.DISCARD, _:
                move = shared(Discard, self.discards.pop(0) if self.discards else world.hand[0])
            case (
                Phase.ENACT,
                events.VetoProposed() | events.VetoAnswered() | events.TrackerAdvanced(),
            ):
                move = ProposeVeto()
            case Phase.ENACT, _ if policy := self.policies[world.step]:
                move = shared(Enact, policy)
            case Phase.VETO, events.VetoAnswered(agreed=agreed):
                move = AnswerVeto(agreed)
            case Phase.VETO, events.PolicyEnacted(chancellor=int()):
                move = AnswerVeto(False)
            case Phase.VETO, _:
                move = AnswerVeto(True)
        return move

    def chancellor(self, session: list[Event]) -> int | None:
        """Return the Chancellor that the events after an election name."""
        for event in session:
            match event:
                case events.ProvedNotHitler():
                    return event.seat
                case events.PoliciesReceived():
                    return self.seat
                case events.PoliciesPassed() | events.VetoProposed() | events.PolicyEnacted():
                    return event.chancellor
        return None

    # The evidence

    def arrange(self, world: Rules, ahead: Sequence[Event]) -> None:
        table = world.table
        if table.phase not in (Phase.VOTE, Phase.ENACT, Phase.VETO, Phase.EXECUTION):
            return
        rest = (after if table.phase is Phase.VOTE else before)(events.Voted, ahead)
        ended = first(events.GameEnded, rest[: 1 + (table.phase is Phase.EXECUTION)])
        role = Role.HITLER if ended and ended.reason in ABOUT_HITLER else Role.LIBERAL
        world.roles = (role,) * self.game.players

        self.policies[world.step] = policy = policy_in(rest) or self.only_policy(table.phase)
        tile = (policy or Policy.FASCIST,)
        world.deck, world.hand = tile * len(world.deck), tile * len(world.hand)
        world.discards = tile * len(world.discards)
        self.harmless = [Policy.LIBERAL] * (table.liberal_policies + 1 < LIBERAL_POLICIES_TO_WIN)
        self.harmless += [Policy.FASCIST] * (table.fascist_policies + 1 < FASCIST_POLICIES_TO_WIN)

    def only_policy(self, phase: Phase) -> Policy | None:
        """Return the next policy, if the tiles that were seen leave no choice."""
        pile = self.shuffles[-1]
        if phase is not Phase.ENACT:
            return pile.places[0] if pile.places else None
        liberal = pile.could(lambda played: played[-1] is Policy.LIBERAL)
        fascist = pile.could(lambda played: played[-1] is Policy.FASCIST)
        return None if liberal == fascist else Policy.LIBERAL if liberal else Policy.FASCIST

    def note(self, event: Event, world: Rules, *, given: bool) -> bool:
        pile, goes_on = self.shuffles[-1], True
        match event:
            case events.Voted():
                if world.hand:
                    pile.draw(HAND)
                goes_on = given
            case events.Reshuffled():
                self.shuffles.append(Shuffle(self.stock))
            case events.PolicyEnacted():
                goes_on = self.enact(event, self.policies[world.step - 1])
            case events.ProvedNotHitler():
                goes_on = self.allow(event.seat, NOT_HITLER)
            case events.Executed():
                goes_on = self.allow(event.target, [Role.HITLER] if world.outcome else NOT_HITLER)
            case events.GameEnded(reason=Reason.HITLER_ELECTED):
                assert world.table.chancellor is not None
                goes_on = self.allow(world.table.chancellor, [Role.HITLER])
            case events.PartySeen() if given:
                goes_on = self.allow(event.seat, [r for r in Role if TEAM_OF[r] is event.party])
            case events.PoliciesDrawn(policies=hand) if given:
                goes_on = pile.see(lambda played: plus(played) == hand)
            case events.PolicyDiscarded(policy=policy) if given:
                goes_on = pile.see(lambda played: played[0] is policy)
            case events.PoliciesReceived(policies=hand) if given:
                goes_on = pile.see(lambda played: plus(played[1:]) == hand)
            case events.PoliciesSeen(policies=top) if given:
                goes_on = len(top) == HAND and pile.peek(top)
        return goes_on

    def enact(self, event: events.PolicyEnacted, policy: Policy | None) -> bool:
        pile = self.shuffles[-1]
        if event.chancellor is None:
            pile.draw(1)
        if policy is None:  # No event tells the tracker's tile, so none says that it won.
            pile.see(lambda played: played[-1] in self.harmless)
            return False
        if possible := pile.see(lambda played: played[-1] is policy):
            self.stock = minus(self.stock, policy)
        return possible


def policy_in(session: list[Event]) -> Policy | None:
    """Return the policy that the events after a vote tell of."""
    for event in session:
        if isinstance(event, events.PolicyEnacted):
            return event.policy
        if isinstance(event, events.GameEnded):
            return WINNING.get(event.reason)
        if isinstance(event, OF_A_POWER):
            return Policy.FASCIST
        if isinstance(event, NEW_ROUND):
            break
    return None


def power(world: Rules, ahead: Sequence[Event]) -> Move | None:
    """Return the President's use of a power."""
    match world.table.phase, ahead[0]:
        case Phase.INVESTIGATION, (
            events.Investigated(target=seat)
            | events.PartySeen(seat=seat)
            | events.PartyClaimed(target=seat)
        ):
            return Investigate(seat)
        case Phase.SPECIAL_ELECTION, (
            events.SpecialElectionCalled(target=seat)
            | events.RoundStarted(president=seat)
            | events.Nominated(president=seat)
        ):
            return CallSpecialElection(seat)
        case Phase.EXECUTION, events.Executed(target=seat):
            return Execute(seat)
        case Phase.EXECUTION, _ if voted := first(events.Voted, ahead):
            return next((Execute(s) for s in world.table.alive if voted.votes[s] is None), None)
    return None


def claim(world: Rules, seat: int, ahead: list[Event]) -> Move:
    """Return the seat's next claim, if it may make that one now. Otherwise it passes."""
    move: Move = Pass()
    for event in ahead:
        if isinstance(event, events.PoliciesClaimed | events.PeekClaimed) and event.seat == seat:
            due = isinstance(event, events.PeekClaimed) == (world.table.phase is Phase.PEEK_CLAIM)
            move = ClaimPolicies(event.liberal) if due and event.liberal is not None else move
            break
        if isinstance(event, events.PartyClaimed) and event.party is not None:
            move = ClaimParty(event.party)
            break
    return move if move in world._choices[seat] else Pass()
