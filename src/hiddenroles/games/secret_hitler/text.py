"""Secret Hitler in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import assert_never

from hiddenroles import authoring
from hiddenroles.core.model import Said
from hiddenroles.games.secret_hitler import events, moves
from hiddenroles.games.secret_hitler.game import SecretHitler, View, hitler_sees, tiles_of
from hiddenroles.games.secret_hitler.model import (
    CAST,
    FASCIST_POLICIES_TO_WIN,
    HAND,
    LIBERAL_POLICIES_TO_WIN,
    POWERS,
    TRACKER_LIMIT,
    VETO_ZONE,
    Phase,
    Policy,
    Power,
    Reason,
    Role,
)
from hiddenroles.text.english import counted, sections, series, spellings
from hiddenroles.text.forms import AGAINST, FOR, NO, PASS, YES, Form
from hiddenroles.text.names import Roster

ROLES = {Role.LIBERAL: "a Liberal", Role.FASCIST: "a Fascist", Role.HITLER: "Hitler"}
ENDINGS = {
    Reason.LIBERAL_POLICIES: "The Liberals won: five Liberal policies were enacted.",
    Reason.HITLER_EXECUTED: "The Liberals won: Hitler was executed.",
    Reason.FASCIST_POLICIES: "The Fascists won: six Fascist policies were enacted.",
    Reason.HITLER_ELECTED: "The Fascists won: Hitler was elected Chancellor.",
}
TASKS = {
    Phase.NOMINATION: "nominate a Chancellor",
    Phase.VOTE: "vote on the government",
    Phase.DISCARD: "discard one of three policies",
    Phase.ENACT: "enact one of two policies",
    Phase.VETO: "agree to the veto or refuse it",
    Phase.POLICY_CLAIM: "say, truly or not, how many Liberal policies were in hand",
    Phase.PEEK_CLAIM: "say, truly or not, how many Liberal policies the peek showed",
    Phase.INVESTIGATION: "investigate a player's party",
    Phase.PARTY_CLAIM: "say, truly or not, what the investigation showed",
    Phase.SPECIAL_ELECTION: "choose the next President",
    Phase.EXECUTION: "execute a player",
}
_POWERS = {
    Power.PEEK: "look at the top three policies, in private",
    Power.INVESTIGATION: "see, in private, the party of a player not yet investigated",
    Power.SPECIAL_ELECTION: "choose the next President, after whom the usual order resumes",
    Power.EXECUTION: "execute a player",
}
_SIDES = {"liberal": ("liberal", "liberals", "lib"), "fascist": ("fascist", "fascists", "fasc")}
_TILES = "policy, policies, tile, tiles, card, cards"


class Words(authoring.Words):
    roles = ROLES
    tasks = TASKS

    def form(self, move: moves.Move, who: Roster) -> Form:
        match move:
            case moves.Nominate(seat):
                sentence = f"Nominate {who(seat)} as Chancellor"
                return Form(sentence, "nominate, propose, appoint", "chancellor", (seat,))
            case moves.Vote(approve):
                sentence = "Vote ja (yes)" if approve else "Vote nein (no)"
                return Form(sentence, FOR if approve else AGAINST, "vote, voting, say, government")
            case moves.Discard(policy):
                sentence = f"Discard a {policy.title()} policy"
                return Form(sentence, "discard, drop", f"{_TILES}, one", thing=_SIDES[policy])
            case moves.Enact(policy):
                sentence = f"Enact a {policy.title()} policy"
                return Form(sentence, "enact", f"{_TILES}, one", thing=_SIDES[policy])
            case moves.ProposeVeto():
                return Form("Propose a veto", "veto", "propose, request, ask")
            case moves.AnswerVeto(agree):
                sentence = "Agree to the veto" if agree else "Refuse the veto"
                return Form(sentence, YES if agree else NO, "veto, answer")
            case moves.Investigate(seat):
                return Form(f"Investigate {who(seat)}", "investigate, check", "party", (seat,))
            case moves.CallSpecialElection(seat):
                sentence = f"Make {who(seat)} the next President"
                verbs = "president, special election, elect, appoint"
                return Form(sentence, verbs, "make, next, call", (seat,))
            case moves.Execute(seat):
                return Form(f"Execute {who(seat)}", "execute, kill, shoot", seats=(seat,))
            case moves.ClaimPolicies(liberal):
                return _claim(liberal)
            case moves.ClaimParty(party):
                sentence = f"Claim that the party was {party.title()}"
                return Form(
                    sentence, "claim, say, saw", "party, was, they, are", thing=_SIDES[party]
                )
            case moves.Pass():
                verbs = f"{PASS}, no claim, not claim, no comment"
                return Form("Make no claim", verbs, "make, say, claim nothing")
        assert_never(move)

    def event(self, e: events.Event, who: Roster) -> str:
        assert not isinstance(e, Said)  # Talk is told alike in every game.
        match e:
            case events.RoleDealt():
                return f"You are {ROLES[e.role]}."
            case events.RoleSeen():
                return f"You saw that {who(e.seat)} is {ROLES[e.role]}."
            case events.RoundStarted():
                return f"The presidency went to {who(e.president)}."
            case events.Nominated():
                return f"{who(e.president)} nominated {who(e.chancellor)} as Chancellor."
            case events.Voted():
                ja = [seat for seat, vote in enumerate(e.votes) if vote]
                nein = [seat for seat, vote in enumerate(e.votes) if vote is False]
                result = "elected" if e.approved else "rejected"
                return f"The government was {result}. Ja: {who.all(ja)}. Nein: {who.all(nein)}."
            case events.TrackerAdvanced():
                return f"The election tracker moved to {e.election_tracker} of {TRACKER_LIMIT}."
            case events.ProvedNotHitler():
                return f"The game goes on, so {who(e.seat)} is not Hitler."
            case events.PoliciesDrawn():
                return f"You drew {_tiles(e.policies)}."
            case events.PolicyDiscarded():
                return f"You discarded a {e.policy.title()} policy."
            case events.PoliciesPassed():
                return (
                    f"{who(e.president)} discarded a policy and passed two to {who(e.chancellor)}."
                )
            case events.PoliciesReceived():
                return f"You received {_tiles(e.policies)}."
            case events.VetoProposed():
                return f"{who(e.chancellor)} proposed a veto."
            case events.VetoAnswered():
                return f"{who(e.president)} {'agreed to' if e.agreed else 'refused'} the veto."
            case events.PolicyEnacted():
                if e.chancellor is None:
                    return (
                        f"The tracker was full, so the top policy was enacted: {e.policy.title()}."
                    )
                return f"{who(e.chancellor)} enacted a {e.policy.title()} policy."
            case events.Reshuffled():
                return f"The discards were shuffled back in, for a draw pile of {e.draw_size}."
            case events.Peeked():
                return f"{who(e.president)} looked at the top three policies."
            case events.PoliciesSeen():
                return f"You saw, from the top: {series(tile.title() for tile in e.policies)}."
            case events.Investigated():
                return f"{who(e.president)} investigated {who(e.target)}."
            case events.PartySeen():
                return f"You saw that {who(e.seat)} is in the {e.party.title()} party."
            case events.SpecialElectionCalled():
                return f"{who(e.president)} called a special election, and chose {who(e.target)}."
            case events.Executed():
                return f"{who(e.president)} executed {who(e.target)}."
            case events.PoliciesClaimed():
                return f"{who(e.seat)} {_claimed(e.liberal, e.held, 'held')}."
            case events.PeekClaimed():
                return f"{who(e.seat)} {_claimed(e.liberal, HAND, 'seen')}."
            case events.PartyClaimed():
                if e.party is None:
                    return f"{who(e.seat)} made no claim about {who(e.target)}."
                return (
                    f"{who(e.seat)} claimed that {who(e.target)} is in the {e.party.title()} party."
                )
            case events.GameEnded():
                return ENDINGS[e.reason]
        assert_never(e)

    def table(self, view: View, who: Roster) -> Iterator[str]:
        t = view.table
        if view.hand:
            yield f"You hold {_tiles(view.hand)}."
        yield (
            f"Policies: {t.liberal_policies} of {LIBERAL_POLICIES_TO_WIN} Liberal,"
            f" {t.fascist_policies} of {FASCIST_POLICIES_TO_WIN} Fascist."
        )
        if view.outcome is not None:
            return
        yield (
            f"Election tracker: {t.election_tracker} of {TRACKER_LIMIT}."
            f" Draw pile: {t.draw_size}. Discards: {t.discard_size}."
        )
        if t.fascist_policies < len(t.powers) and (power := t.powers[t.fascist_policies]):
            yield f"The next Fascist policy gives a power: {power.replace('_', ' ')}."
        if t.fascist_policies >= view.game.hitler_zone:
            yield "The Fascists win if Hitler is elected Chancellor."
        if t.fascist_policies >= VETO_ZONE:
            yield "The veto was refused this round." if t.veto_refused else "A government may veto."

    def notes(self, view: View, seat: int) -> Iterator[str]:
        t, party = view.table, view.known_parties[seat]
        if party is not None and view.known_roles[seat] is None:
            yield f"in the {party.title()} party"
        facts = {
            "President": seat == t.president,
            "nominated as Chancellor" if t.phase is Phase.VOTE else "Chancellor": seat
            == t.chancellor,
            "called this special election": seat == t.special_caller,
            "executed": seat not in t.alive,
            "term-limited": seat in t.term_limited and t.phase is Phase.NOMINATION,
            "investigated": seat in t.investigated,
            "not Hitler": seat in t.not_hitler and view.known_roles[seat] is None,
        }
        yield from (fact for fact, holds in facts.items() if holds)

    def rules(self, game: SecretHitler) -> str:
        return _rules(game)


def _claim(liberal: int) -> Form:
    counts = [*spellings(liberal), *([] if liberal else ["no"])]
    thing = [f"{count} {side}" for count in counts for side in _SIDES["liberal"]]
    # A count of Fascist tiles may come along, if it makes up a hand of three or of two.
    others = [count for held in (HAND, HAND - 1) for count in spellings(held - liberal)]
    extras = [f"{count} {side}" for count in others for side in _SIDES["fascist"]]
    return Form(
        f"Claim {counted(liberal, 'Liberal policy', 'Liberal policies')}",
        "claim, say, had, held, drew, got, saw",
        ", ".join([_TILES, *extras]),
        thing=(*thing, *spellings(liberal)),
    )


def _tiles(policies: Iterable[Policy]) -> str:
    held = list(policies)
    counts = [f"{held.count(side)} {side.title()}" for side in Policy if side in held]
    return f"{series(counts)} {'policy' if held.count(Policy.FASCIST) == 1 else 'policies'}"


def _claimed(liberal: int | None, held: int, verb: str) -> str:
    if liberal is None:
        return f"made no claim about the {held} policies they had {verb}"
    tiles = [Policy.LIBERAL] * liberal + [Policy.FASCIST] * (held - liberal)
    return f"claimed to have {verb} {_tiles(tiles)}"


def _rules(game: SecretHitler) -> str:
    cast, (_, deck) = CAST[game.players], tiles_of(game)
    hitler = "knows who the Fascist is" if hitler_sees(game) else "does not know the Fascists"
    powers = "".join(
        f"\n - Fascist policy {number}, {power.replace('_', ' ')}: {_POWERS[power]}."
        for number, power in enumerate(game.powers or POWERS[game.players], start=1)
        if power
    )
    claims = """
        After a government's policy, both its members may claim how many Liberal policies they held.
        The President may also claim what a peek or an investigation showed. Claims are public, and
        need not be true.
    """
    return sections(
        f"""
        {game.title}, for {game.players} players: {cast.count(Role.LIBERAL)} Liberals,
        {counted(cast.count(Role.FASCIST), "Fascist")} and Hitler, who is in the Fascist party.
        Roles are secret. A Fascist knows everyone's role, and Hitler {hitler}.
        """,
        f"""
        The Liberals win with {LIBERAL_POLICIES_TO_WIN} Liberal policies, or by executing Hitler.
        The Fascists win with {FASCIST_POLICIES_TO_WIN} Fascist policies, or if Hitler is elected
        Chancellor once {game.hitler_zone} are enacted. The deck has
        {deck.count(Policy.LIBERAL)} Liberal and
        {deck.count(Policy.FASCIST)} Fascist policies, and the discards are shuffled back in
        when fewer than {HAND} are left. Each round:
        - The President nominates another player as Chancellor. The last elected Chancellor is
          barred, and so is the last elected President while more than five players are alive.
        - The living vote ja or nein at once, and the votes are then shown. A majority elects the
          government; a tie does not.
        - A failed vote advances the election tracker. At {TRACKER_LIMIT}, the top policy is enacted
          with no power, and nobody is barred any more. Any enacted policy resets the tracker.
        - An elected President draws three policies, discards one in secret, and passes two to the
          Chancellor, who enacts one and discards the other. Neither may talk until then.
        - With {VETO_ZONE} Fascist policies enacted, the Chancellor may propose a veto. If the
          President agrees, both policies are discarded and the tracker advances; if not, the
          Chancellor must enact one.
        - The presidency passes to the next living seat.
        """,
        f"When a government enacts one of these, its President must use the power:{powers}",
        """
        An executed player's role stays secret, unless it is Hitler. They no longer vote, hold
        office or talk, but still win with their party. Anyone may lie.
        """,
        claims if game.claims else "",
    )
