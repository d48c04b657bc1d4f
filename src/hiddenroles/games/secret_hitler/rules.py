"""The rules of Secret Hitler in the order of play, and then the optional claims."""

from __future__ import annotations

from functools import lru_cache
from itertools import permutations
from typing import ClassVar

from hiddenroles import Rng, authoring
from hiddenroles.authoring import (
    Choices,
    clockwise,
    deal_deck,
    deal_seat,
    each,
    minus,
    next_living,
    other_than,
    plus,
    put,
    register,
    stage,
)

from . import events
from .game import SecretHitler, View, hitler_sees, tiles_of
from .model import (
    CAST,
    FASCIST_PARTY,
    FASCIST_POLICIES_TO_WIN,
    HAND,
    IN_SESSION,
    LIBERAL_POLICIES_TO_WIN,
    POWERS,
    TRACKER_LIMIT,
    Phase,
    Policy,
    Power,
    Reason,
    Role,
    Setup,
    Table,
    Team,
)
from .moves import (
    AnswerVeto,
    CallSpecialElection,
    ClaimParty,
    ClaimPolicies,
    Discard,
    Enact,
    Execute,
    Investigate,
    Nominate,
    Pass,
    ProposeVeto,
    Vote,
)

# Python 3.11 is slow to look up an enum's members, and every round needs these.
NOMINATION, VOTE, DISCARD, ENACT = Phase.NOMINATION, Phase.VOTE, Phase.DISCARD, Phase.ENACT
LIBERAL_TILE, FASCIST_TILE = Policy.LIBERAL, Policy.FASCIST
LIBERALS, FASCISTS = Team.LIBERAL, Team.FASCIST

VOTES = each(Vote, (False, True))
VETO = (ProposeVeto(),)
VETO_ANSWERS = each(AnswerVeto, (False, True))
CLAIMS_OF_THREE = (Pass(), *each(ClaimPolicies, (0, 1, 2, 3)))
CLAIMS_OF_TWO = CLAIMS_OF_THREE[:-1]
PARTY_CLAIMS = (Pass(), *each(ClaimParty, tuple(Team)))


class Rules(authoring.Rules[SecretHitler, Table, Role, Team, Reason]):
    """The rulebook of Secret Hitler. Subclass it for a variant."""

    #: The roles of the Fascist party. Every other role is a Liberal's.
    FASCIST_ROLES: ClassVar[frozenset[Role]] = FASCIST_PARTY
    #: From how many Fascist policies a government may veto.
    VETO_ZONE: ClassVar[int] = 5

    #: The draw pile, top tile first.
    deck: tuple[Policy, ...] = ()
    discards: tuple[Policy, ...] = ()
    #: The tiles that the government holds, sorted, so as not to tell the order in which they came.
    hand: tuple[Policy, ...] = ()
    #: What is left of ``Setup.reshuffles``.
    fixed_reshuffles: tuple[tuple[Policy, ...], ...] = ()
    #: Whether the last government's policy was Fascist, and so may grant a power.
    power_due: bool = False
    #: Each investigation's President and target, in order.
    investigations: tuple[tuple[int, int], ...] = ()

    # The deal

    def cast(self) -> tuple[Role, ...]:
        """The Liberals outnumber the Fascists and Hitler."""
        return CAST[self.game.players]

    def team_of(self, seat: int) -> Team:
        """Hitler is in the Fascist party."""
        return FASCISTS if self.roles[seat] in self.FASCIST_ROLES else LIBERALS

    def brief(self) -> None:
        """The Fascists see each other and Hitler, who as a rule sees them only at 5 or 6."""
        party = [seat for seat, role in enumerate(self.roles) if role in self.FASCIST_ROLES]
        blind = None if hitler_sees(self.game) else Role.HITLER
        for seat, other in permutations(party, 2):
            if self.roles[seat] is not blind:
                self.show_role(other, to=seat)

    def deal(self, setup: Setup, rng: Rng) -> None:
        """The tiles are shuffled, and a random seat is the first President."""
        game = self.game
        president, rng = deal_seat(game.players, setup.president, "president", rng)
        enacted, tiles = tiles_of(game)
        self.deck = deal_deck(tiles, setup.deck, "deck", rng)
        self.fixed_reshuffles = setup.reshuffles or ()
        self.lay(first_table(game.players, game.powers, enacted, len(tiles), president))
        self.announce(events.RoundStarted, president=president)

    # The election

    def ask_to_nominate(self) -> Choices:
        """The President picks another living seat that is not term-limited."""
        table = self.table
        return nominations(table.alive, table.president, table.term_limited)

    @stage(Phase.NOMINATION, ask=ask_to_nominate)
    def nominate(self, move: Nominate) -> None:
        """The government goes to the vote."""
        self.announce(events.Nominated, president=self.table.president, chancellor=move.chancellor)
        self.table.phase = VOTE
        self.table.chancellor = move.chancellor

    def ask_for_votes(self) -> Choices:
        """The living vote at once."""
        return voters(self.table.alive)

    @stage(Phase.VOTE, ask=ask_for_votes)
    def vote(self, *moves: Vote) -> None:
        """A majority elects the government, and a tie fails."""
        votes: list[bool | None] = []
        for move in moves:
            votes.append(move.approve)
        approved = 2 * votes.count(True) > len(votes)
        if len(votes) < self.game.players:
            for dead in other_than(clockwise(0, self.game.players), *self.table.alive):
                votes.insert(dead, None)
        self.announce(events.Voted, votes=tuple(votes), approved=approved)
        if approved:
            self.take_office()
        else:
            self.advance_tracker()

    def take_office(self) -> None:
        """Hitler wins as Chancellor late in the game. Otherwise the President draws three tiles."""
        table, president, chancellor = self.table, self.table.president, self.table.chancellor
        assert chancellor is not None
        table.last_president = president
        table.last_chancellor = chancellor
        table.term_limited = term_limits(table.alive, table.last_president, table.last_chancellor)
        if table.fascist_policies >= self.game.hitler_zone:
            if self.roles[chancellor] is Role.HITLER:
                self.end(Team.FASCIST, Reason.HITLER_ELECTED)
                return
            self.announce(events.ProvedNotHitler, seat=chancellor)
            self.table.not_hitler = tuple(sorted({*table.not_hitler, chancellor}))
        self.hand = tuple(sorted(self.draw_tiles(HAND)))
        self.tell(president, events.PoliciesDrawn, policies=self.hand)
        self.table.phase = DISCARD

    def advance_tracker(self) -> None:
        """A failed vote or an agreed veto moves the tracker, and ends the round."""
        tracker = self.table.election_tracker + 1
        self.announce(events.TrackerAdvanced, election_tracker=tracker)
        self.table.election_tracker = tracker
        self.reshuffle_if_due()
        if tracker >= TRACKER_LIMIT:
            self.resolve_full_tracker()
        else:
            self.end_round()

    def resolve_full_tracker(self) -> None:
        """A full tracker lifts the term limits, and enacts the top tile, which grants no power."""
        self.table.last_president = None
        self.table.last_chancellor = None
        self.table.term_limited = ()
        (policy,) = self.draw_tiles(1)
        self.place_policy(policy, chancellor=None)

    # The legislative session

    def ask_to_discard(self) -> Choices:
        """The President discards one of the three."""
        return {self.table.president: each(Discard, self.hand)}

    @stage(Phase.DISCARD, ask=ask_to_discard)
    def discard(self, move: Discard) -> None:
        """The discard stays secret, and the Chancellor gets the other two."""
        president, chancellor = self.table.president, self.table.chancellor
        assert chancellor is not None
        self.hand = minus(self.hand, move.policy)
        self.discard_tiles((move.policy,))
        self.tell(president, events.PolicyDiscarded, policy=move.policy)
        self.announce(events.PoliciesPassed, president=president, chancellor=chancellor)
        self.tell(chancellor, events.PoliciesReceived, policies=self.hand)
        self.table.phase = ENACT

    def ask_to_enact(self) -> Choices:
        """The Chancellor enacts one, or with five Fascist policies may propose a veto, once."""
        table = self.table
        assert table.chancellor is not None
        may_veto = table.fascist_policies >= self.VETO_ZONE and not table.veto_refused
        # Liberal first: the first move is the default, and a timer should not make one look guilty.
        return {table.chancellor: each(Enact, self.hand[::-1]) + (VETO if may_veto else ())}

    @stage(Phase.ENACT, ask=ask_to_enact)
    def enact(self, move: Enact | ProposeVeto) -> None:
        """The other tile is discarded in secret."""
        (chancellor,) = self.to_act
        if isinstance(move, ProposeVeto):
            self.announce(events.VetoProposed, chancellor=chancellor)
            self.table.phase = Phase.VETO
            return
        self.discard_tiles(minus(self.hand, move.policy))
        self.hand = ()
        self.place_policy(move.policy, chancellor)

    def ask_about_veto(self) -> Choices:
        """The President answers a veto."""
        return {self.table.president: VETO_ANSWERS}

    @stage(Phase.VETO, ask=ask_about_veto)
    def answer_veto(self, move: AnswerVeto) -> None:
        """Agreed, it discards both tiles. Refused, the Chancellor must enact one."""
        self.announce(events.VetoAnswered, president=self.table.president, agreed=move.agree)
        if move.agree:
            self.discard_tiles(self.hand)
            self.hand = ()
            self.advance_tracker()
        else:
            self.table.phase = ENACT
            self.table.veto_refused = True

    def draw_tiles(self, count: int) -> tuple[Policy, ...]:
        """Take tiles from the top of the draw pile."""
        drawn, self.deck = self.deck[:count], self.deck[count:]
        self.table.draw_size = len(self.deck)
        return drawn

    def discard_tiles(self, tiles: tuple[Policy, ...]) -> None:
        """Put tiles on the discard pile, face down."""
        self.discards += tiles
        self.table.discard_size = len(self.discards)

    def place_policy(self, policy: Policy, chancellor: int | None) -> None:
        """Five Liberal or six Fascist policies end the game. Else claims and any power follow."""
        self.announce(events.PolicyEnacted, policy=policy, chancellor=chancellor)
        table = self.table
        table.election_tracker = 0
        if policy is LIBERAL_TILE:
            table.liberal_policies += 1
        else:
            table.fascist_policies += 1
        if table.liberal_policies >= LIBERAL_POLICIES_TO_WIN:
            self.end(Team.LIBERAL, Reason.LIBERAL_POLICIES)
        elif table.fascist_policies >= FASCIST_POLICIES_TO_WIN:
            self.end(Team.FASCIST, Reason.FASCIST_POLICIES)
        else:
            self.reshuffle_if_due()
            self.power_due = chancellor is not None and policy is FASCIST_TILE
            if chancellor is not None and self.game.claims:
                table.phase = Phase.POLICY_CLAIM
            else:
                self.grant_power()

    def reshuffle_if_due(self) -> None:
        """With fewer than three tiles left, the discards are shuffled back in."""
        if len(self.deck) >= HAND:
            return
        tiles = plus(self.discards, *self.deck)
        top: tuple[Policy, ...] = ()
        for tile in self.fixed_reshuffles[0] if self.fixed_reshuffles else ():
            if top.count(tile) < tiles.count(tile):
                top += (tile,)
        self.deck = deal_deck(tiles, top, "reshuffles", self.chance("reshuffle"))
        self.discards, self.fixed_reshuffles = (), self.fixed_reshuffles[1:]
        self.announce(events.Reshuffled, draw_size=len(self.deck))
        self.table.draw_size = len(self.deck)
        self.table.discard_size = 0

    # Presidential powers

    def grant_power(self) -> None:
        """A government's Fascist policy gives the power on the track, if it can be used."""
        power = self.table.powers[self.table.fascist_policies - 1] if self.power_due else None
        if power is None or (power is Power.INVESTIGATION and not uninvestigated(self.table)):
            self.end_round()
        else:
            self.start_power(power)

    def start_power(self, power: Power) -> None:
        """A peek happens at once. Any other power has a phase of the same name."""
        if power is Power.PEEK:
            self.announce(events.Peeked, president=self.table.president)
            self.tell(self.table.president, events.PoliciesSeen, policies=self.deck[:HAND])
            self.offer_claim(Phase.PEEK_CLAIM)
        else:
            self.table.phase = phase_of(power)

    def ask_to_investigate(self) -> Choices:
        """Nobody is investigated twice."""
        return {self.table.president: each(Investigate, uninvestigated(self.table))}

    @stage(Phase.INVESTIGATION, ask=ask_to_investigate)
    def investigate(self, move: Investigate) -> None:
        """The President alone sees the party."""
        president, target = self.table.president, move.target
        self.investigations += ((president, target),)
        self.announce(events.Investigated, president=president, target=target)
        self.tell(president, events.PartySeen, seat=target, party=self.team_of(target))
        self.table.investigated = plus(self.table.investigated, target)
        self.offer_claim(Phase.PARTY_CLAIM)

    def ask_for_successor(self) -> Choices:
        """A special election may go to any other living seat, term-limited or not."""
        table = self.table
        return {
            table.president: each(CallSpecialElection, other_than(table.alive, table.president))
        }

    @stage(Phase.SPECIAL_ELECTION, ask=ask_for_successor)
    def call_special_election(self, move: CallSpecialElection) -> None:
        """That seat is the next President."""
        self.announce(
            events.SpecialElectionCalled, president=self.table.president, target=move.target
        )
        self.start_round(move.target, special_caller=self.table.president)

    def ask_to_execute(self) -> Choices:
        """Any other living seat may be executed."""
        table = self.table
        return {table.president: each(Execute, other_than(table.alive, table.president))}

    @stage(Phase.EXECUTION, ask=ask_to_execute)
    def execute(self, move: Execute) -> None:
        """Hitler's death wins for the Liberals. Any other role stays secret."""
        table = self.table
        self.announce(events.Executed, president=table.president, target=move.target)
        table.alive = other_than(table.alive, move.target)
        table.term_limited = term_limits(table.alive, table.last_president, table.last_chancellor)
        if self.roles[move.target] is Role.HITLER:
            self.end(Team.LIBERAL, Reason.HITLER_EXECUTED)
        else:
            self.end_round()

    # The end of a round, and of the game

    def end_round(self) -> None:
        """The presidency passes to the next living seat, or to the one after a special caller."""
        table = self.table
        last = table.president if table.special_caller is None else table.special_caller
        self.start_round(next_living(last, table.alive), special_caller=None)

    def start_round(self, president: int, special_caller: int | None) -> None:
        """A new President is to nominate."""
        self.announce(events.RoundStarted, president=president)
        self.table.phase = NOMINATION
        self.table.president = president
        self.table.chancellor = None
        self.table.special_caller = special_caller
        self.table.veto_refused = False

    def end(self, team: Team, reason: Reason) -> None:
        """A party has won. No rule runs after this, so a variant may begin a last phase here."""
        self.table.phase = Phase.OVER
        self.finish(team, reason)

    # What a seat may say and see

    def may_speak(self, seat: int) -> bool:
        """The dead are silent, and so is a government while it holds tiles."""
        table = self.table
        if table.phase in IN_SESSION and seat in (table.president, table.chancellor):
            return False
        return seat in table.alive

    def see_hand(self, seat: int | None) -> tuple[Policy, ...]:
        """The President holds the tiles until the discard, and then the Chancellor does."""
        if not self.hand:
            return ()
        holder = self.table.president if len(self.hand) == HAND else self.table.chancellor
        return self.hand if seat == holder else ()

    def see_known_parties(self, seat: int | None) -> tuple[Team | None, ...]:
        """A seat knows the parties of the roles that it knows, and of those it investigated."""
        parties = parties_of(self.known_roles(seat), self.FASCIST_ROLES)
        for president, target in self.investigations:
            if president == seat:
                parties = put(parties, target, self.team_of(target))
        return parties

    # Claims, true or false

    def ask_for_policy_claims(self) -> Choices:
        """After a policy, both members at once may say how many Liberal tiles they held."""
        president, chancellor = self.table.president, self.table.chancellor
        assert chancellor is not None
        if president < chancellor:
            return {president: CLAIMS_OF_THREE, chancellor: CLAIMS_OF_TWO}
        return {chancellor: CLAIMS_OF_TWO, president: CLAIMS_OF_THREE}

    @stage(Phase.POLICY_CLAIM, ask=ask_for_policy_claims)
    def claim_policies(self, *moves: ClaimPolicies | Pass) -> None:
        """The claims are public, and come before any power."""
        president, chancellor = self.table.president, self.table.chancellor
        assert chancellor is not None
        of_three, of_two = moves if president < chancellor else moves[::-1]
        self.announce(events.PoliciesClaimed, seat=president, liberal=claimed(of_three), held=HAND)
        self.announce(
            events.PoliciesClaimed, seat=chancellor, liberal=claimed(of_two), held=HAND - 1
        )
        self.grant_power()

    def offer_claim(self, phase: Phase) -> None:
        """With claims, the President may say what a power showed."""
        if self.game.claims:
            self.table.phase = phase
        else:
            self.end_round()

    def ask_for_peek_claim(self) -> Choices:
        """The President may say how many of the three tiles are Liberal."""
        return {self.table.president: CLAIMS_OF_THREE}

    @stage(Phase.PEEK_CLAIM, ask=ask_for_peek_claim)
    def claim_peek(self, move: ClaimPolicies | Pass) -> None:
        """The claim is public, and ends the round."""
        self.announce(events.PeekClaimed, seat=self.table.president, liberal=claimed(move))
        self.end_round()

    def ask_for_party_claim(self) -> Choices:
        """The President may name either party."""
        return {self.table.president: PARTY_CLAIMS}

    @stage(Phase.PARTY_CLAIM, ask=ask_for_party_claim)
    def claim_party(self, move: ClaimParty | Pass) -> None:
        """The claim is public, and ends the round."""
        president, target = self.investigations[-1]
        party = None if isinstance(move, Pass) else move.party
        self.announce(events.PartyClaimed, seat=president, target=target, party=party)
        self.end_round()


@lru_cache(256)
def first_table(
    players: int, powers: tuple[Power | None, ...] | None, enacted: int, tiles: int, president: int
) -> Table:
    return Table(
        phase=Phase.NOMINATION,
        president=president,
        alive=tuple(range(players)),
        fascist_policies=enacted,
        draw_size=tiles,
        powers=powers or POWERS[players],
    )


@lru_cache(4096)
def nominations(alive: tuple[int, ...], president: int, term_limited: tuple[int, ...]) -> Choices:
    return {president: each(Nominate, other_than(alive, president, *term_limited))}


@lru_cache(512)
def voters(alive: tuple[int, ...]) -> Choices:
    return dict.fromkeys(alive, VOTES)


@lru_cache(4096)
def term_limits(alive: tuple[int, ...], *government: int | None) -> tuple[int, ...]:
    """Bar the last elected Chancellor, and the President too while more than five are alive."""
    barred = government if len(alive) > 5 else government[1:]
    return tuple([seat for seat in alive if seat in barred])


@lru_cache(4096)
def parties_of(
    roles: tuple[Role | None, ...], fascists: frozenset[Role]
) -> tuple[Team | None, ...]:
    return tuple([None if r is None else FASCISTS if r in fascists else LIBERALS for r in roles])


@lru_cache(16)
def phase_of(power: Power) -> Phase:
    return Phase(power.value)


def uninvestigated(table: Table) -> tuple[int, ...]:
    return other_than(table.alive, table.president, *table.investigated)


def claimed(move: ClaimPolicies | Pass) -> int | None:
    return None if isinstance(move, Pass) else move.liberal


register(
    SecretHitler,
    Rules,
    View,
    inference=f"{__package__}.knowledge:Knowledge",
    reconstruction=f"{__package__}.reconstruction:Reconstruction",
    beliefs=f"{__package__}.clues:Clues",
    text=f"{__package__}.words:Words",
    svg=f"{__package__}.svg:render",
    bot=f"{__package__}.bot:choose",
    encoding=f"{__package__}.encoding:Encoding",
    checks=False,
)
