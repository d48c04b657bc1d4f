"""Grün Rot Schwarz's questions and moves in words."""

from __future__ import annotations

from typing import Any

from hiddenroles.games.gruen_rot_schwarz import moves
from hiddenroles.games.gruen_rot_schwarz.game import View
from hiddenroles.games.gruen_rot_schwarz.knowledge import Knowledge
from hiddenroles.games.gruen_rot_schwarz.model import ActionCard, Phase, team_of
from hiddenroles.games.gruen_rot_schwarz.rules import added_by
from hiddenroles.text.language import N_, P_
from hiddenroles.text.tabled import Phrasing, Tabled

_PHASES = {
    Phase.DISCUSSION: (
        N_("Day {day}: the table talks."),
        N_("It is day {day}, and the total is {total}. The talk ends once everyone has chosen."),
    ),
    Phase.OFFER: (
        N_("Day {day}: a token is on offer."),
        N_("{activist}, the Activist, offers you a token. Do you take it?"),
    ),
    Phase.VOTE: (
        N_("Day {day}: the table votes a player out."),
        N_("It is day {day}. Whom do you vote out of the game?"),
    ),
    Phase.SECOND_VOTE: (
        N_("Day {day}: after a tie, the table votes again."),
        N_(
            "The vote was tied, and a second tie spares everyone. Whom do you vote out of the game?"
        ),
    ),
    Phase.EVENING: (
        N_("Evening {day}: the roller reports the die."),
        N_(
            "You rolled {roll} in secret, for a {card} card. The total is {total}. What do you"
            " report?"
        ),
    ),
    Phase.NIGHT: (
        N_("Night {day}: powers are used in secret."),
        N_("It is night {day}. What do you do, in secret?"),
    ),
}
_PHRASINGS = {
    moves.Pass: Phrasing(
        N_("Pass and do nothing"),
        P_(
            "answer",
            "{pass} [and do nothing]|[go to] sleep|done|no (kill|murder|action) [tonight]|(close"
            "|end) [the] discussion|ready [to vote]|kill (nobody|no one)",
        ),
    ),
    moves.OfferToken: Phrasing(
        N_("Offer a token to {target}"),
        P_(
            "answer",
            "[openly] offer ([{the}] [token] [to] {target}|{target} [{the}] token) [openly]",
        ),
        N_("Shows your role to all. A human or the Detective who accepts joins your team."),
        bare="[{choose}] {target}",
    ),
    moves.AnswerOffer(True): Phrasing(
        N_("Accept the token"),
        P_("answer", "[answer] ({yes}|{assent}|take) [[to] ([{the}] (token|offer)|it)]"),
        N_("Everyone sees that you take it. Your team does not change."),
        bare="{sure}",
    ),
    moves.AnswerOffer(False): Phrasing(
        N_("Refuse the token"),
        P_(
            "answer",
            "[answer] ({no}|{dissent}|{not} (take|want)) [[to] ([{the}] (token|offer)|it)]",
        ),
        N_("Everyone sees that you refuse it. Your team does not change."),
        bare="{refused}",
    ),
    moves.VoteOut: Phrasing(
        N_("Vote out {target}"),
        P_(
            "answer",
            "{vote} [out|against|for|to (eliminate|vote out)] {target}|[vote|voting|kick [out]"
            "|vote off|throw] {target} out|(vote|voting) {target} off|(eliminate|against|lynch"
            "|kick [out]|vote off|eject) {target}",
        ),
        N_("Whoever has the most votes is out, and shows their role. Everyone sees your vote."),
        bare="[{choose}] {target}",
    ),
    moves.Report: Phrasing(
        N_("Report a roll of {face}"),
        P_(
            "answer",
            "((report|reporting|say|claim) [[{the}] (roll|face|die) [of|as]|[that] i rolled]"
            "|rolled|got|[{the}] (roll|die) [is|was|shows]|face|it ('s|is|was)) [a|an] {face}",
        ),
        bare="[{choose}] [{the}] {face}",
    ),
    moves.CheckRoll: Phrasing(
        N_("Check the reported roll"),
        P_("answer", "check [[{the}] [reported] (roll|report|die)]"),
        N_("You alone learn whether this evening's report was false."),
    ),
    moves.Investigate: Phrasing(
        N_("Investigate {target}"),
        P_("answer", "(investigate|investigating|check) [the role of] {target} [['s] role]"),
        N_("You alone see their role."),
        bare="[{choose}] {target}",
    ),
    moves.Murder: Phrasing(
        N_("Murder {target}"),
        P_(
            "answer",
            "[tonight [we|i]] (murder|murdering|kill|killing|take out|attack|eliminate) {target}",
        ),
        N_("They are out by morning, unless it is the Activist or the other alien's choice wins."),
        bare="[{choose}] {target}",
    ),
    moves.GiveToken: Phrasing(
        N_("Give a token to {target}"),
        P_(
            "answer",
            "(give|leave) ([{the}] [token] [to|for|with] {target}|{target} [{the}] token)"
            "|token [to] {target}",
        ),
        N_("A human or the Detective joins your team. Everyone sees the token, but not the giver."),
        bare="[{choose}] {target}",
    ),
}


class MoveWords(Tabled[View]):
    phases = _PHASES
    phrasings = _PHRASINGS

    def card(self, card: ActionCard) -> str:
        return f"{self.name(card.colour)} {card.modifier:+}"

    def places(self, view: View) -> dict[str, object]:
        card, offerer = view.table.card, Knowledge.of(view).offerer
        return {
            "roll": view.roll,
            "card": card and self.card(card),
            "activist": "" if offerer is None else self.who(offerer),
        }

    def label(self, view: View, move: Any) -> str:
        if move == moves.Pass() and view.table.phase is Phase.DISCUSSION:
            return self.say("Close the discussion")
        return self.move(move)

    def hint(self, view: View, move: Any) -> str:
        table = view.table
        if (
            move == moves.AnswerOffer(True)
            and view.role
            and team_of(view.role, True) is not view.team
        ):
            return self.say("It changes your team: you join the activists, and win with them.")
        if isinstance(move, moves.Report) and table.card:
            true = N_("The truth. The total becomes {total}, and the aliens win above {limit}.")
            false = N_("A lie. The total becomes {total}, and the aliens win above {limit}.")
            total = table.total + added_by(move.face, table.card)
            return self.say(
                true if move.face == view.roll else false, total=total, limit=view.game.limit
            )
        return super().hint(view, move)
