"""The moves and the secrets behind the events of Secret Hitler."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from random import Random
from typing import Any, ClassVar

from hiddenroles.core.frozen import minus, plus
from hiddenroles.core.model import each, shared
from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.events import Event
from hiddenroles.games.secret_hitler.game import SecretHitler, tiles_of
from hiddenroles.games.secret_hitler.model import (
    FASCIST_PARTY,
    FASCIST_POLICIES_TO_WIN,
    HAND,
    LIBERAL_POLICIES_TO_WIN,
    TEAM_OF,
    TRACKER_LIMIT,
    Phase,
    Policy,
    Reason,
    Role,
    Setup,
    Table,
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
from hiddenroles.reconstruction.part import Way, ballots, first, public

CLAIMS = {
    Phase.POLICY_CLAIM: events.PoliciesClaimed,
    Phase.PEEK_CLAIM: events.PeekClaimed,
    Phase.PARTY_CLAIM: events.PartyClaimed,
}
AGREE = AnswerVeto(True)
EITHER_TILE = tuple(Policy)
ELECTION = (events.Nominated, events.Voted)
NOT_HITLER = (Role.LIBERAL, Role.FASCIST)
#: The phases in which Hitler can end the game.
FATES = {Phase.VOTE: Reason.HITLER_ELECTED, Phase.EXECUTION: Reason.HITLER_EXECUTED}


class Reconstruction(part.Reconstruction[SecretHitler, Rules]):
    """Rehearses with every tile the one that is due, and with no Hitler until he ends the game."""

    unordered: ClassVar[Mapping[type[Any], str]] = {
        events.PoliciesDrawn: "policies",
        events.PoliciesReceived: "policies",
    }
    repeated = (events.PoliciesClaimed,)
    _side = FASCIST_PARTY

    def __init__(
        self, game: SecretHitler, rng: Random, seat: int | None, roles: Mapping[int, Role]
    ) -> None:
        super().__init__(game, rng, seat, roles)
        self.president: int | None = None
        #: The tiles that are not enacted.
        self.stock = tiles_of(game)[1]
        #: The pile since the last shuffle, and those before it.
        self.pile = Shuffle(self.stock)
        self.piles: list[Shuffle] = []
        #: Whom this step has executed.
        self.executed: int | None = None
        #: The Presidents' discards that are still to come, once the tiles are drawn.
        self.discards: list[Policy] = []

    # The rehearsal

    def openings(self, ahead: Sequence[Event]) -> list[Setup]:
        seats, event = range(self.game.players), public(ahead)
        if hasattr(event, "president"):
            return [Setup(president=event.president)]
        return [Setup(president=seat) for seat in self.rng.sample(seats, len(seats))]

    def ways(self, world: Rules, ahead: Sequence[Event]) -> Iterator[Way]:
        table, seat = world.table, world.to_act[0]
        secrets: dict[str, Any] = {}
        if table.phase in FATES:
            ended = first(events.GameEnded, ahead[:2])
            role = Role.HITLER if ended and ended.reason is FATES[table.phase] else Role.LIBERAL
            if role is Role.HITLER or Role.HITLER in world.roles:
                secrets["roles"] = (role,) * self.game.players
        elif table.phase is Phase.ENACT:
            secrets["hand"] = EITHER_TILE

        steps: list[tuple[dict[int, Move], bool]]  # Each with whether it moves the tracker.
        if table.phase in CLAIMS:
            steps = [({seat: claim(world, seat, ahead) for seat in world.to_act}, False)]
        elif table.phase is Phase.VOTE:
            steps = [
                ({voter: shared(Vote, bool(votes[voter])) for voter in world.to_act}, not approved)
                for votes, approved in self.votes(table, ahead)
            ]
        else:
            steps = [({seat: move}, move == AGREE) for move in self.moves(world, ahead)]
        for moves, stalls in steps:
            if stalls and table.election_tracker + 1 == TRACKER_LIMIT:
                for tile in Policy:
                    deck, discards = (tile,) * len(world.deck), (tile,) * len(world.discards)
                    hand = (tile,) * len(world.hand)
                    yield moves, {**secrets, "deck": deck, "discards": discards, "hand": hand}
            else:
                yield moves, secrets

    def votes(self, table: Table, ahead: Sequence[Event]) -> list[tuple[Any, bool]]:
        """Return the votes by seat, and their result. If left out, what comes next tells that."""
        if isinstance(voted := public(ahead), events.Voted):
            return [(voted.votes, voted.approved)]
        match ahead[0]:
            case (
                events.TrackerAdvanced()
                | events.PolicyEnacted(chancellor=None)
                | events.RoundStarted()
                | events.Nominated()
            ):
                results = [False]
            case events.Reshuffled() | events.GameEnded():
                results = [True, False]
            case _:
                results = [True]
        return [(ballots(self.rng, table.alive, result, {}), result) for result in results]

    def moves(self, world: Rules, ahead: Sequence[Event]) -> Sequence[Move]:
        """Return what the one seat that is asked may have done."""
        match world.table.phase, public(ahead):
            case Phase.NOMINATION, events.Nominated(chancellor=chancellor):
                return [shared(Nominate, chancellor)]
            case Phase.NOMINATION, events.Voted():
                # To try each nominee would do as well, but slowly.
                rest = takewhile(lambda event: not isinstance(event, ELECTION), ahead[1:])
                enacted = first(events.PolicyEnacted, rest)
                if enacted and enacted.chancellor is not None:
                    return [shared(Nominate, enacted.chancellor)]
            case Phase.NOMINATION, _:
                return []
            case Phase.DISCARD, _:
                return [shared(Discard, world.hand[0])]
            case Phase.ENACT, events.PolicyEnacted(policy=policy, chancellor=int()):
                return [shared(Enact, policy)]
            case Phase.ENACT, _:
                vetoes = [m for m in world._choices[world.to_act[0]] if type(m) is ProposeVeto]
                return [*each(Enact, EITHER_TILE), *vetoes]
            case Phase.INVESTIGATION, events.Investigated(target=target):
                return [Investigate(target)]
            case Phase.SPECIAL_ELECTION, events.SpecialElectionCalled(target=target):
                return [CallSpecialElection(target)]
            case Phase.EXECUTION, events.Executed(target=target):
                return [Execute(target)]
        return world._choices[world.to_act[0]]

    # The evidence

    def note(self, event: Event, world: Rules, *, given: bool, beyond: bool) -> bool:
        pile = self.pile
        match event:
            case events.RoundStarted() if self.president is None:
                self.president = event.president
            case events.Voted() if world.hand:
                pile.draw(HAND)
            case events.Reshuffled():
                self.piles.append(pile)
                self.pile = Shuffle(self.stock)
            case events.PolicyEnacted():
                return self.enact(event, world.table, beyond=beyond)
            case events.ProvedNotHitler():
                return self.allow(event.seat, NOT_HITLER)
            case events.Executed():
                self.executed = event.target
            case events.RoundStarted() if self.executed is not None:
                executed, self.executed = self.executed, None
                return self.allow(executed, NOT_HITLER)
            case events.GameEnded() if event.reason in FATES.values():
                hitler = world.table.chancellor if self.executed is None else self.executed
                assert hitler is not None
                return self.allow(hitler, [Role.HITLER])
            case events.PartySeen() if given:
                return self.allow(event.seat, [r for r in Role if TEAM_OF[r] is event.party])
            case events.PoliciesDrawn(policies=hand) if given:
                return pile.see(lambda played: plus(played) == hand)
            case events.PolicyDiscarded(policy=policy) if given:
                return pile.see(lambda played: played[0] is policy)
            case events.PoliciesReceived(policies=hand) if given:
                return pile.see(lambda played: plus(played[1:]) == hand)
            case events.PoliciesSeen(policies=top) if given:
                return len(top) == HAND and pile.peek(top)
        return True

    def enact(self, event: events.PolicyEnacted, table: Table, *, beyond: bool) -> bool:
        if event.chancellor is None:
            self.pile.draw(1)
        if beyond:  # No event tells the tracker's tile, so none says that it won.
            needed = {
                Policy.LIBERAL: LIBERAL_POLICIES_TO_WIN - table.liberal_policies,
                Policy.FASCIST: FASCIST_POLICIES_TO_WIN - table.fascist_policies,
            }
            needed[event.policy] += 1  # The table has the made-up tile.
            self.pile.see(lambda played: needed[played[-1]] > 1)
            return False
        if possible := self.pile.see(lambda played: played[-1] is event.policy):
            self.stock = minus(self.stock, event.policy)
        return possible

    # The real play

    def setup(self, roles: tuple[Role, ...]) -> Setup:
        piles = [pile.sample(self.rng) for pile in (*self.piles, self.pile)]
        self.discards = [played[0] for _, draws in piles for played in draws if len(played) == HAND]
        deck, *reshuffles = (order for order, _ in piles)
        return Setup(roles, self.president, deck, reshuffles)

    def redo(self, world: Rules, moves: Mapping[int, Move]) -> Mapping[int, Move]:
        if world.table.phase is Phase.DISCARD:
            return {world.table.president: shared(Discard, self.discards.pop(0))}
        return moves


def claim(world: Rules, seat: int, ahead: Sequence[Event]) -> Move:
    """Return the seat's claim, if that comes next and it may make it. Otherwise it passes."""
    kind = CLAIMS[world.table.phase]
    move: Move = Pass()
    for event in [*takewhile(lambda event: type(event) is kind, ahead[:2])][::-1]:
        match event:
            case events.PartyClaimed(party=party) if party is not None:
                move = ClaimParty(party)
            case events.PoliciesClaimed() | events.PeekClaimed() if event.seat == seat:
                move = Pass() if event.liberal is None else ClaimPolicies(event.liberal)
    return move if move in world._choices[seat] else Pass()
