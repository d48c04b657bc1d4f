"""Secret Hitler's events and views in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.game import SecretHitler, View
from hiddenroles.games.secret_hitler.model import (
    FASCIST_POLICIES_TO_WIN,
    HAND,
    LIBERAL_POLICIES_TO_WIN,
    TRACKER_LIMIT,
    VETO_ZONE,
    Phase,
    Policy,
    Power,
    Reason,
    Role,
    Team,
)
from hiddenroles.games.secret_hitler.text_moves import MoveWords
from hiddenroles.games.secret_hitler.text_rules import rules
from hiddenroles.text.language import N_, P_

N_("Secret Hitler")
_ROLES = {Role.LIBERAL: N_("a Liberal"), Role.FASCIST: N_("a Fascist"), Role.HITLER: N_("Hitler")}
# Translators: As in "a Liberal policy" and "the Liberal party".
_SIDES = {Policy.LIBERAL: P_("adjective", "Liberal"), Policy.FASCIST: P_("adjective", "Fascist")}
_NAMES: dict[type, dict[Any, str]] = {
    Role: {Role.LIBERAL: N_("Liberal"), Role.FASCIST: N_("Fascist"), Role.HITLER: N_("Hitler")},
    Power: {
        Power.PEEK: N_("peek"),
        Power.INVESTIGATION: N_("investigation"),
        Power.SPECIAL_ELECTION: N_("special election"),
        Power.EXECUTION: N_("execution"),
    },
}
_ENDINGS = {
    Reason.LIBERAL_POLICIES: N_("The Liberals won: five Liberal policies were enacted."),
    Reason.HITLER_EXECUTED: N_("The Liberals won: Hitler was executed."),
    Reason.FASCIST_POLICIES: N_("The Fascists won: six Fascist policies were enacted."),
    Reason.HITLER_ELECTED: N_("The Fascists won: Hitler was elected Chancellor."),
}
_SENTENCES: dict[type, str | tuple[str, str]] = {
    events.RoundStarted: N_("The presidency went to {president}."),
    events.Nominated: N_("{president} nominated {chancellor} as Chancellor."),
    events.TrackerAdvanced: N_("The election tracker moved to {election_tracker} of 3."),
    events.ProvedNotHitler: N_("The game goes on, so {seat} is not Hitler."),
    events.PolicyDiscarded: N_("You discarded a {policy} policy."),
    events.PoliciesPassed: N_("{president} discarded a policy and passed two to {chancellor}."),
    events.VetoProposed: N_("{chancellor} proposed a veto."),
    events.VetoAnswered: (
        N_("{president} agreed to the veto."),
        N_("{president} refused the veto."),
    ),
    events.PolicyEnacted: N_("{chancellor} enacted a {policy} policy."),
    events.Reshuffled: N_("The discards were shuffled back in, for a draw pile of {draw_size}."),
    events.Peeked: N_("{president} looked at the top three policies."),
    events.PoliciesSeen: N_("You saw, from the top: {policies}."),
    events.Investigated: N_("{president} investigated {target}."),
    events.PartySeen: N_("You saw that {seat} is in the {party} party."),
    events.SpecialElectionCalled: N_("{president} called a special election, and chose {target}."),
    events.Executed: N_("{president} executed {target}."),
    events.PoliciesClaimed: N_("{seat} made no claim about the {held} policies they had held."),
    events.PeekClaimed: N_("{seat} made no claim about the 3 policies they had seen."),
    events.PartyClaimed: N_("{seat} claimed that {target} is in the {party} party."),
}


class Words(MoveWords):
    names = _NAMES
    roles = _ROLES
    endings = _ENDINGS
    sentences = _SENTENCES

    def name(self, value: Any) -> str:
        if isinstance(value, Policy | Team):
            return self.term("adjective", _SIDES[Policy(value)])
        return super().name(value)

    def event(self, event: events.Event) -> str:
        match event:
            case events.Voted():
                ja = self.all(seat for seat, vote in enumerate(event.votes) if vote)
                nein = self.all(seat for seat, vote in enumerate(event.votes) if vote is False)
                elected = N_("The government was elected. Ja: {ja}. Nein: {nein}.")
                rejected = N_("The government was rejected. Ja: {ja}. Nein: {nein}.")
                return self.say(elected if event.approved else rejected, ja=ja, nein=nein)
            case events.PoliciesDrawn():
                return self.say("You drew {hand}.", hand=self.tiles(event.policies))
            case events.PoliciesReceived():
                return self.say("You received {hand}.", hand=self.tiles(event.policies))
            case events.PolicyEnacted(chancellor=None):
                return self.say(
                    "The tracker was full, so the top policy was enacted: {policy}.", event
                )
            case events.PoliciesClaimed(liberal=int(liberal)):
                return self.say(
                    "{seat} claimed to have held {hand}.",
                    event,
                    hand=self._hand(liberal, event.held),
                )
            case events.PeekClaimed(liberal=int(liberal)):
                return self.say(
                    "{seat} claimed to have seen {hand}.", event, hand=self._hand(liberal, HAND)
                )
            case events.PartyClaimed(party=None):
                return self.say("{seat} made no claim about {target}.", event)
        return super().event(event)

    def _hand(self, liberal: int, held: int) -> str:
        return self.tiles([Policy.LIBERAL] * liberal + [Policy.FASCIST] * (held - liberal))

    def summary(self, view: View) -> Iterator[str]:
        table, enacted = view.table, view.table.fascist_policies
        if view.hand:
            yield self.say("You hold {hand}.", hand=self.tiles(view.hand))
        yield self.say(
            "Policies: {liberal_policies} of {liberal} Liberal, {fascist_policies} of {fascist}"
            " Fascist.",
            table,
            liberal=LIBERAL_POLICIES_TO_WIN,
            fascist=FASCIST_POLICIES_TO_WIN,
        )
        if view.outcome is not None:
            return
        yield self.say(
            "Election tracker: {election_tracker} of {most}. Draw pile: {draw_size}. Discards:"
            " {discard_size}.",
            table,
            most=TRACKER_LIMIT,
        )
        if enacted < len(table.powers) and (power := table.powers[enacted]):
            yield self.say(
                "The next Fascist policy gives a power: {power}.", power=self.name(power)
            )
        if enacted >= view.game.hitler_zone:
            yield self.say("The Fascists win if Hitler is elected Chancellor.")
        if table.veto_refused:
            yield self.say("The veto was refused this round.")
        elif enacted >= VETO_ZONE:
            yield self.say("A government may veto.")

    def notes(self, view: View, seat: int) -> Iterator[str]:
        table, unknown = view.table, view.known_roles[seat] is None
        if unknown and (party := view.known_parties[seat]):
            yield self.say("in the {party} party", party=self.name(party))
        facts = {
            N_("President"): seat == table.president,
            N_("nominated as Chancellor"): seat == table.chancellor and table.phase is Phase.VOTE,
            N_("Chancellor"): seat == table.chancellor and table.phase is not Phase.VOTE,
            N_("called this special election"): seat == table.special_caller,
            N_("executed"): seat not in table.alive,
            N_("term-limited"): seat in table.term_limited and table.phase is Phase.NOMINATION,
            N_("investigated"): seat in table.investigated,
            N_("not Hitler"): unknown and seat in table.not_hitler,
        }
        yield from (self.say(fact) for fact, holds in facts.items() if holds)

    def goal(self, view: View) -> str:
        if view.team is Team.LIBERAL:
            return self.say("You win with 5 Liberal policies, or if Hitler is executed.")
        return self.say(
            "You win with 6 Fascist policies, or if Hitler is elected Chancellor with {zone} or"
            " more enacted.",
            zone=view.game.hitler_zone,
        )

    def _holdings(self, view: View) -> Iterator[str]:
        for seat, party in enumerate(view.known_parties):
            if party and view.known_roles[seat] is None:
                yield self.event(events.PartySeen(seat=seat, party=party))
        if view.hand:
            yield self.say("You hold {hand}.", hand=self.tiles(view.hand))

    def rules(self, game: SecretHitler) -> Iterable[str]:
        return rules(game, self)
