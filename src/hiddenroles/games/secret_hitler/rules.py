"""The rules of Secret Hitler, in the order of play.

Each phase has an ``ask_`` function, which says who may play what, and a function that carries the
moves out.
"""

# mypy: disable-error-code="misc"
# The table is frozen to type checkers, but the rules get a writable copy: see core.world.World.

from __future__ import annotations

from hiddenroles.core.deal import deal_deck, deal_roles, deal_seat
from hiddenroles.core.frozen import cached, minus, plus
from hiddenroles.core.model import each
from hiddenroles.core.seats import clockwise, next_living, other_than
from hiddenroles.core.world import Choices, Stage
from hiddenroles.games.secret_hitler.model import (
    CAST,
    DECK,
    FASCIST_POLICIES_TO_WIN,
    HAND,
    HITLER_ZONE,
    LIBERAL_POLICIES_TO_WIN,
    POWERS,
    TRACKER_LIMIT,
    VETO_ZONE,
    Phase,
    Policy,
    Power,
    Reason,
    Role,
    Setup,
    Table,
    Team,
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
    Nominate,
    Pass,
    ProposeVeto,
    Vote,
)
from hiddenroles.games.secret_hitler.world import World, draft

VOTES = each(Vote, (False, True))
VETO = (ProposeVeto(),)
VETO_ANSWERS = each(AnswerVeto, (False, True))
CLAIMS_OF_THREE = (Pass(), *each(ClaimPolicies, (0, 1, 2, 3)))
CLAIMS_OF_TWO = CLAIMS_OF_THREE[:-1]
PARTY_CLAIMS = (Pass(), *each(ClaimParty, tuple(Team)))

# There are only a few hands, so these are worth caching.
in_hand = cached(8)(plus)
without = cached(16)(minus)


# The deal


def deal(w: World, setup: Setup) -> None:
    players = w.game.players
    w.roles, rng = deal_roles(CAST[players], setup.roles, w.rng)
    president, rng = deal_seat(players, setup.president, "president", rng)
    w.deck = deal_deck(DECK, setup.deck, "deck", rng)
    w.wishes = setup.reshuffles or ()
    w.lay(first_table(players, president))
    w.brief(show_roles)
    w.announce(draft.RoundStarted(president=president))


@cached(64)
def first_table(players: int, president: int) -> Table:
    return Table(
        phase=Phase.NOMINATION,
        president=president,
        alive=tuple(range(players)),
        draw_size=len(DECK),
        powers=POWERS[players],
    )


def show_roles(w: World) -> None:
    """The Fascists see each other and Hitler, who sees them only at a table of 5 or 6."""
    party = tuple([seat for seat, role in enumerate(w.roles) if role is not Role.LIBERAL])
    for seat, role in enumerate(w.roles):
        w.tell(seat, draft.RoleDealt(role=role))
        if role is Role.FASCIST or (role is Role.HITLER and w.game.players <= 6):
            for other in other_than(party, seat):
                w.show_role(other, to=seat)
                w.tell(seat, draft.RoleSeen(seat=other, role=w.roles[other]))


# The election


def ask_to_nominate(w: World) -> Choices:
    return nominations(w.table.alive, w.table.president, w.table.term_limited)


@cached(4096)
def nominations(alive: tuple[int, ...], president: int, term_limited: tuple[int, ...]) -> Choices:
    return {president: each(Nominate, other_than(alive, president, *term_limited))}


def nominate(w: World, move: Nominate) -> None:
    w.announce(draft.Nominated(president=w.table.president, chancellor=move.chancellor))
    w.table.phase = Phase.VOTE
    w.table.chancellor = move.chancellor


@cached(512)
def voters(alive: tuple[int, ...]) -> Choices:
    return dict.fromkeys(alive, VOTES)


def ask_for_votes(w: World) -> Choices:
    return voters(w.table.alive)


def vote(w: World, *moves: Vote) -> None:
    votes: list[bool | None] = [move.approve for move in moves]
    approved = 2 * votes.count(True) > len(votes)
    if len(votes) < w.game.players:
        for dead in other_than(clockwise(0, w.game.players), *w.table.alive):
            votes.insert(dead, None)
    w.announce(draft.Voted(votes=tuple(votes), approved=approved))
    if approved:
        take_office(w)
    else:
        advance_tracker(w)


@cached(4096)
def term_limits(alive: tuple[int, ...], *government: int | None) -> tuple[int, ...]:
    """Bar the last elected Chancellor, and the President too while more than five are alive."""
    barred = government if len(alive) > 5 else government[1:]
    return tuple([seat for seat in alive if seat in barred])


def take_office(w: World) -> None:
    table, president, chancellor = w.table, w.table.president, w.table.chancellor
    assert chancellor is not None
    table.last_president = president
    table.last_chancellor = chancellor
    table.term_limited = term_limits(table.alive, president, chancellor)
    if table.fascist_policies >= HITLER_ZONE:
        if w.roles[chancellor] is Role.HITLER:
            finish(w, Team.FASCIST, Reason.HITLER_ELECTED)
            return
        w.announce(draft.ProvedNotHitler(seat=chancellor))
        w.table.not_hitler = tuple(sorted({*table.not_hitler, chancellor}))
    w.hand, w.deck = in_hand(w.deck[:HAND]), w.deck[HAND:]
    w.tell(president, draft.PoliciesDrawn(policies=w.hand))
    w.table.phase = Phase.DISCARD
    w.table.draw_size = len(w.deck)


def advance_tracker(w: World) -> None:
    """After a failed vote or an agreed veto. A full tracker enacts the top tile."""
    tracker = w.table.election_tracker + 1
    w.announce(draft.TrackerAdvanced(election_tracker=tracker))
    w.table.election_tracker = tracker
    reshuffle_if_due(w)
    if tracker >= TRACKER_LIMIT:
        policy, w.deck = w.deck[0], w.deck[1:]
        w.table.draw_size = len(w.deck)
        w.table.last_president = None
        w.table.last_chancellor = None
        w.table.term_limited = ()
        place_policy(w, policy, chancellor=None)
    if w.outcome is None:
        end_round(w)


# The legislative session


def ask_to_discard(w: World) -> Choices:
    return discards(w.table.president, w.hand)


@cached(64)
def discards(president: int, hand: tuple[Policy, ...]) -> Choices:
    return {president: each(Discard, hand)}


def discard(w: World, move: Discard) -> None:
    president, chancellor = w.table.president, w.table.chancellor
    assert chancellor is not None
    w.hand, w.discards = without(w.hand, move.policy), (*w.discards, move.policy)
    w.tell(president, draft.PolicyDiscarded(policy=move.policy))
    w.announce(draft.PoliciesPassed(president=president, chancellor=chancellor))
    w.tell(chancellor, draft.PoliciesReceived(policies=w.hand))
    w.table.phase = Phase.ENACT
    w.table.discard_size = len(w.discards)


def ask_to_enact(w: World) -> Choices:
    table = w.table
    assert table.chancellor is not None
    may_veto = table.fascist_policies >= VETO_ZONE and not table.veto_refused
    return enactments(table.chancellor, w.hand, may_veto)


@cached(64)
def enactments(chancellor: int, hand: tuple[Policy, ...], may_veto: bool) -> Choices:
    # Liberal first: the first move is the default, and a timer should not make a seat look guilty.
    return {chancellor: each(Enact, hand[::-1]) + (VETO if may_veto else ())}


def enact(w: World, move: Enact | ProposeVeto) -> None:
    (chancellor,) = w.to_act
    if isinstance(move, ProposeVeto):
        w.announce(draft.VetoProposed(chancellor=chancellor))
        w.table.phase = Phase.VETO
        return
    w.hand = without(w.hand, move.policy)
    discard_hand(w)
    place_policy(w, move.policy, chancellor)
    w.power_due = move.policy is Policy.FASCIST
    if w.outcome is not None:
        return
    if w.game.claims:
        w.table.phase = Phase.POLICY_CLAIM
    else:
        grant_power(w)


def ask_about_veto(w: World) -> Choices:
    return {w.table.president: VETO_ANSWERS}


def answer_veto(w: World, move: AnswerVeto) -> None:
    w.announce(draft.VetoAnswered(president=w.table.president, agreed=move.agree))
    if move.agree:
        discard_hand(w)
        advance_tracker(w)
    else:
        w.table.phase = Phase.ENACT
        w.table.veto_refused = True


def discard_hand(w: World) -> None:
    w.hand, w.discards = (), w.discards + w.hand
    w.table.discard_size = len(w.discards)


def place_policy(w: World, policy: Policy, chancellor: int | None) -> None:
    w.announce(draft.PolicyEnacted(policy=policy, chancellor=chancellor))
    table = w.table
    table.election_tracker = 0
    if policy is Policy.LIBERAL:
        table.liberal_policies += 1
    else:
        table.fascist_policies += 1
    if table.liberal_policies >= LIBERAL_POLICIES_TO_WIN:
        finish(w, Team.LIBERAL, Reason.LIBERAL_POLICIES)
    elif table.fascist_policies >= FASCIST_POLICIES_TO_WIN:
        finish(w, Team.FASCIST, Reason.FASCIST_POLICIES)
    else:
        reshuffle_if_due(w)


def reshuffle_if_due(w: World) -> None:
    if len(w.deck) >= HAND:
        return
    tiles = plus(w.discards, *w.deck)
    top: tuple[Policy, ...] = ()
    for wish in w.wishes[0] if w.wishes else ():
        if top.count(wish) < tiles.count(wish):
            top += (wish,)
    w.deck = deal_deck(tiles, top, "reshuffles", w.chance("reshuffle"))
    w.discards, w.wishes = (), w.wishes[1:]
    w.announce(draft.Reshuffled(draw_size=len(w.deck)))
    w.table.draw_size = len(w.deck)
    w.table.discard_size = 0


def ask_for_policy_claims(w: World) -> Choices:
    president, chancellor = w.table.president, w.table.chancellor
    assert chancellor is not None
    if president < chancellor:
        return {president: CLAIMS_OF_THREE, chancellor: CLAIMS_OF_TWO}
    return {chancellor: CLAIMS_OF_TWO, president: CLAIMS_OF_THREE}


def claim_policies(w: World, *moves: ClaimPolicies | Pass) -> None:
    president, chancellor = w.table.president, w.table.chancellor
    assert chancellor is not None
    of_three, of_two = moves if president < chancellor else moves[::-1]
    w.announce(draft.PoliciesClaimed(seat=president, liberal=claimed(of_three), held=HAND))
    w.announce(draft.PoliciesClaimed(seat=chancellor, liberal=claimed(of_two), held=HAND - 1))
    grant_power(w)


def claimed(move: ClaimPolicies | Pass) -> int | None:
    return None if isinstance(move, Pass) else move.liberal


# Presidential powers


def grant_power(w: World) -> None:
    power = w.table.powers[w.table.fascist_policies - 1] if w.power_due else None
    if power is None:
        end_round(w)
    elif power is Power.PEEK:
        w.announce(draft.Peeked(president=w.table.president))
        w.tell(w.table.president, draft.PoliciesSeen(policies=w.deck[:HAND]))
        offer_claim(w, Phase.PEEK_CLAIM)
    else:
        w.table.phase = Phase(power)


def offer_claim(w: World, phase: Phase) -> None:
    if w.game.claims:
        w.table.phase = phase
    else:
        end_round(w)


def ask_for_peek_claim(w: World) -> Choices:
    return {w.table.president: CLAIMS_OF_THREE}


def claim_peek(w: World, move: ClaimPolicies | Pass) -> None:
    w.announce(draft.PeekClaimed(seat=w.table.president, liberal=claimed(move)))
    end_round(w)


def ask_to_investigate(w: World) -> Choices:
    table = w.table
    targets = other_than(table.alive, table.president, *table.investigated)
    return {table.president: each(Investigate, targets)}


def investigate(w: World, move: Investigate) -> None:
    president, target = w.table.president, move.target
    w.investigations += ((president, target),)
    w.announce(draft.Investigated(president=president, target=target))
    w.tell(president, draft.PartySeen(seat=target, party=w.team_of(target)))
    w.table.investigated = plus(w.table.investigated, target)
    offer_claim(w, Phase.PARTY_CLAIM)


def ask_for_party_claim(w: World) -> Choices:
    return {w.table.president: PARTY_CLAIMS}


def claim_party(w: World, move: ClaimParty | Pass) -> None:
    president, target = w.investigations[-1]
    party = None if isinstance(move, Pass) else move.party
    w.announce(draft.PartyClaimed(seat=president, target=target, party=party))
    end_round(w)


def ask_for_successor(w: World) -> Choices:
    table = w.table
    return {table.president: each(CallSpecialElection, other_than(table.alive, table.president))}


def call_special_election(w: World, move: CallSpecialElection) -> None:
    w.announce(draft.SpecialElectionCalled(president=w.table.president, target=move.target))
    start_round(w, move.target, special_caller=w.table.president)


def ask_to_execute(w: World) -> Choices:
    table = w.table
    return {table.president: each(Execute, other_than(table.alive, table.president))}


def execute(w: World, move: Execute) -> None:
    table = w.table
    w.announce(draft.Executed(president=table.president, target=move.target))
    alive = other_than(table.alive, move.target)
    limited = term_limits(alive, table.last_president, table.last_chancellor)
    table.alive = alive
    table.term_limited = limited
    if w.roles[move.target] is Role.HITLER:
        finish(w, Team.LIBERAL, Reason.HITLER_EXECUTED)
    else:
        end_round(w)


# The end of a round, and of the game


def end_round(w: World) -> None:
    table = w.table
    last = table.president if table.special_caller is None else table.special_caller
    start_round(w, next_living(last, table.alive), special_caller=None)


def start_round(w: World, president: int, special_caller: int | None) -> None:
    w.announce(draft.RoundStarted(president=president))
    w.table.phase = Phase.NOMINATION
    w.table.president = president
    w.table.chancellor = None
    w.table.special_caller = special_caller
    w.table.veto_refused = False


def finish(w: World, team: Team, reason: Reason) -> None:
    w.table.phase = Phase.OVER
    w.announce(draft.GameEnded(team=team, reason=reason))
    w.finish(team, reason)


STAGES: dict[Phase, Stage] = {
    Phase.NOMINATION: (ask_to_nominate, nominate),
    Phase.VOTE: (ask_for_votes, vote),
    Phase.DISCARD: (ask_to_discard, discard),
    Phase.ENACT: (ask_to_enact, enact),
    Phase.VETO: (ask_about_veto, answer_veto),
    Phase.POLICY_CLAIM: (ask_for_policy_claims, claim_policies),
    Phase.PEEK_CLAIM: (ask_for_peek_claim, claim_peek),
    Phase.INVESTIGATION: (ask_to_investigate, investigate),
    Phase.PARTY_CLAIM: (ask_for_party_claim, claim_party),
    Phase.SPECIAL_ELECTION: (ask_for_successor, call_special_election),
    Phase.EXECUTION: (ask_to_execute, execute),
}
