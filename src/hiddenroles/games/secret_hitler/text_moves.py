"""Secret Hitler's questions and moves in words."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import permutations
from typing import Any

from hiddenroles.games.secret_hitler import moves
from hiddenroles.games.secret_hitler.game import View
from hiddenroles.games.secret_hitler.knowledge import Knowledge
from hiddenroles.games.secret_hitler.model import Phase, Policy, Team
from hiddenroles.text.language import N_, P_
from hiddenroles.text.patterns import expanded
from hiddenroles.text.tabled import Phrasing, Tabled

_PHASES = {
    Phase.NOMINATION: (
        N_("The President nominates a Chancellor."),
        N_("You are the President. Whom do you nominate as Chancellor?"),
    ),
    Phase.VOTE: (
        N_("The table votes on the government."),
        N_("Do you elect {president} as President and {chancellor} as Chancellor?"),
    ),
    Phase.DISCARD: (
        N_("The President discards one of three policies."),
        N_("You drew {hand}. Which do you discard? {chancellor} enacts one of the other two."),
    ),
    Phase.ENACT: (
        N_("The Chancellor enacts one of two policies."),
        N_("{president} passed you {hand}. Which do you enact?"),
    ),
    Phase.VETO: (
        N_("The President answers a veto."),
        N_("{chancellor} wants to veto both policies. Do you agree?"),
    ),
    Phase.POLICY_CLAIM: (
        N_("The government may say, truly or not, what it held."),
        N_("You held {seen}. How many Liberal policies do you say that you held?"),
    ),
    Phase.PEEK_CLAIM: (
        N_("The President may say, truly or not, what the peek showed."),
        N_("You saw {seen}. How many Liberal policies do you say that you saw?"),
    ),
    Phase.INVESTIGATION: (
        N_("The President investigates a player's party."),
        N_("As President, you must investigate a player. Whose party do you want to see?"),
    ),
    Phase.PARTY_CLAIM: (
        N_("The President may say, truly or not, what the investigation showed."),
        N_("You saw that {target} is in the {party} party. Which party do you say that you saw?"),
    ),
    Phase.SPECIAL_ELECTION: (
        N_("The President chooses a successor."),
        N_("As President, you must call a special election. Who is the next President?"),
    ),
    Phase.EXECUTION: (
        N_("The President executes a player."),
        N_("As President, you must execute a player. Whom?"),
    ),
}
_SIDES = {
    # Translators: A tile or a party, in the singular and the plural.
    Policy.LIBERAL: P_("answer", "liberal|liberals|lib|libs|blue|blues|l"),
    Policy.FASCIST: P_("answer", "fascist|fascists|fasc|fas|red|reds|f"),
}
_PLACES = {
    # Translators: The place {tile} of a pattern.
    "tile": P_("answer", "policy|policies|tile|tiles|card|cards|one"),
    # Translators: The place {government} of a pattern.
    "government": P_(
        "answer", "[of|on|to|with] ([{the}] (government|gov|election)|it|(this|that) [one])"
    ),
}
# Translators: Each pair has the letter for a Liberal tile and for a Fascist one, as in "FFL".
_LETTERS = P_("answer", "lf|br")
# Translators: The place {hand}. {liberals} and {fascists} are numbers.
_COUNTS = P_(
    "answer",
    "{liberals} [x] {lib} [{tile}] [[,] [and] {fascists} [x] {fas} [{tile}]]|{fascists}"
    " [x] {fas} [{tile}] [[,] [and] {liberals} [x] {lib} [{tile}]]",
)
# Translators: The number 0 before a noun.
_NONE = P_("answer", "no")
# Translators: The number 1 before a noun.
_ONE = P_("answer", "a")
_LIE = N_("Everyone hears it, and it need not be true.")
_PHRASINGS = {
    moves.Nominate: Phrasing(
        N_("Nominate {chancellor} as Chancellor"),
        P_(
            "answer",
            "(nominate|nominating|nom|propose|appoint|take) ({chancellor} [[as|for|to be]"
            " [{the}] chancellor]|[as] chancellor {chancellor})|[{choose}|make|want|take|[would]"
            " like] {chancellor} [as|for|to be|is|will be|, you ('re|are)] [{the}] chancellor"
            "|[my] (chancellor|nominee|nomination) [is] {chancellor}",
        ),
        N_("Everyone then votes on the two of you."),
        bare="[{choose}] {chancellor}",
    ),
    moves.Vote(True): Phrasing(
        N_("Vote ja (yes)"),
        P_(
            "answer",
            "({in_favour}|jaing|ja'ing) [{government}|vote]|[{vote}] {yes} for {government}",
        ),
        N_("If elected, the two of them enact a policy."),
        bare="{sure}",
    ),
    moves.Vote(False): Phrasing(
        N_("Vote nein (no)"),
        P_("answer", "({against}|neining) [{government}]"),
        N_("If the vote fails, the tracker moves to {tracker}. At 3 the top policy is enacted."),
        bare="{refused}",
    ),
    moves.Discard: Phrasing(
        N_("Discard a {policy} policy"),
        P_(
            "answer",
            "(discard|discarding|drop|toss|ditch|dump|remove|bury|burn|throw (away|out)|get rid"
            " of) [{the}|one [of {the}]] {policy} [{tile}]",
        ),
        N_("The Chancellor gets {rest}."),
        # "I choose the Liberal one" could mean to keep it.
        bare="{policy} [{tile}]|[{the}] {tile} {policy}",
    ),
    moves.Enact: Phrasing(
        N_("Enact a {policy} policy"),
        P_(
            "answer",
            "(enact|enacting|play|playing|put down|place) [{the}|one [of {the}]] {policy} [{tile}]",
        ),
        N_("It is number {number} of its kind. The other policy is discarded unseen."),
        bare="[{choose}] [{the}] {policy} [{tile}]",
    ),
    moves.ProposeVeto: Phrasing(
        N_("Propose a veto"),
        P_(
            "answer",
            "[(propose|request|ask for|call|{choose}) [{the}|to]] veto [it|this [agenda]|both]",
        ),
        N_("If the President agrees, both policies are discarded. If not, you must enact one."),
    ),
    moves.AnswerVeto(True): Phrasing(
        N_("Agree to the veto"),
        P_(
            "answer",
            "[answer] ({yes}|{assent}|consent) [[to|with] ([{the}] veto|it)]|veto (accepted"
            "|agreed|approved|granted)|(allow|grant) [{the}] veto",
        ),
        N_("Both policies are discarded, and the election tracker advances."),
        bare="{sure}",
    ),
    moves.AnswerVeto(False): Phrasing(
        N_("Refuse the veto"),
        P_("answer", "[answer] ({no}|{dissent}) [[to|with] ([{the}] veto|it)]|veto {refused}"),
        N_("The Chancellor must then enact one of the two policies."),
        bare="{refused}",
    ),
    moves.Investigate: Phrasing(
        N_("Investigate {target}"),
        P_(
            "answer",
            "(investigate|investigating|inv|inspect|check|see|look at) [the party of] {target}"
            " [['s] (party [membership]|loyalty|card)]",
        ),
        N_("You alone see their party. Hitler is in the Fascist party."),
        bare="[{choose}] {target}",
    ),
    moves.CallSpecialElection: Phrasing(
        N_("Make {target} the next President"),
        P_(
            "answer",
            "[make|elect|appoint|nominate|{choose}] {target} [as|for|to be|is|will be] [the]"
            " [next] president|(elect|appoint|se|[call [a]] special (election|elect) [for|on]"
            "|[the] [next] president [is]) {target}|(give|pass) [the] presidency to {target}",
        ),
        N_("They lead the next round, and then the usual order resumes."),
        bare="[{choose}] {target}",
    ),
    moves.Execute: Phrasing(
        N_("Execute {target}"),
        P_(
            "answer",
            "[formally] (execute|executing|kill|killing|shoot|shooting|eliminate) {target}",
        ),
        N_("They are out of the game. If it is Hitler, the Liberals win."),
        bare="[{choose}] {target}",
    ),
    moves.ClaimPolicies: Phrasing(
        "",
        P_(
            "answer",
            "(claim|say) {liberal}|((claim|claiming|say|{choose}) [that] [i|to have] [had|held"
            "|drew|got|saw|received]|had|held|drew|got|saw|received|was (dealt|given|passed)|it"
            " was) {hand}",
        ),
        _LIE,
        # With no verb a hand takes no opening, or "I am a liberal" would claim one.
        bare="{liberal}|{hand}",
    ),
    moves.ClaimParty: Phrasing(
        N_("Claim that the party was {party}"),
        P_(
            "answer",
            "((claim|say|saw) [that] [[the] party [was|is]|they are|it was]|(they|he|she) (are"
            "|'re|is|'s|was|were)|party :) [a] {party} [party]",
        ),
        _LIE,
        bare="[{choose}] {party}",
    ),
    moves.Pass: Phrasing(
        N_("Make no claim"),
        P_("answer", "{pass}|[make] no (claim|comment)|{not} claim|(claim|say) nothing"),
        N_("Everyone sees that you say nothing."),
    ),
}


class MoveWords(Tabled[View]):
    phases = _PHASES
    phrasings = _PHRASINGS

    def tiles(self, policies: Sequence[Policy]) -> str:
        """Return a hand as "1 Liberal and 2 Fascist policies"."""
        liberal, fascist = policies.count(Policy.LIBERAL), policies.count(Policy.FASCIST)
        if not fascist:
            return self.plural("{count} Liberal policy", "{count} Liberal policies", liberal)
        if not liberal:
            return self.plural("{count} Fascist policy", "{count} Fascist policies", fascist)
        return self.plural(
            "{liberal} Liberal and {count} Fascist policy",
            "{liberal} Liberal and {count} Fascist policies",
            fascist,
            liberal=liberal,
        )

    def places(self, view: View) -> dict[str, object]:
        places = {"hand": self.tiles(view.hand), "tracker": view.table.election_tracker + 1}
        known = Knowledge.of(view)
        power, tiles = known.round.power, known.round.session
        if power and (party := view.known_parties[power.target]):
            places |= {"target": self.who(power.target), "party": self.name(party)}
        held = tiles and (tiles.hand or tiles.passed)
        seen = known.piles[-1].top if view.table.phase is Phase.PEEK_CLAIM else held
        return places | {"seen": self.tiles(seen or ())}

    def move(self, move: Any) -> str:
        if isinstance(move, moves.ClaimPolicies):
            return self.plural(
                "Claim {count} Liberal policy", "Claim {count} Liberal policies", move.liberal
            )
        return super().move(move)

    def label(self, view: View, move: Any) -> str:
        if isinstance(move, moves.ClaimPolicies):
            return self.say(
                "{liberal} Liberal, {fascist} Fascist", move, fascist=_held(view) - move.liberal
            )
        return self.move(move)

    def hint(self, view: View, move: Any) -> str:
        table, hint = view.table, self.phrasing(move).hint
        if isinstance(move, moves.Discard):
            rest = list(view.hand)
            rest.remove(move.policy)
            return self.say(hint, rest=self.tiles(rest))
        if isinstance(move, moves.Enact):
            liberal = move.policy is Policy.LIBERAL
            return self.say(
                hint, number=1 + (table.liberal_policies if liberal else table.fascist_policies)
            )
        risky = (
            table.fascist_policies >= view.game.hitler_zone
            and table.chancellor not in table.not_hitler
        )
        if move == moves.Vote(True) and risky:
            return self.say(
                "If elected, they enact a policy. If the Chancellor is Hitler, the Fascists win."
            )
        return super().hint(view, move)

    def ways(self, view: View, move: Any) -> str:
        return expanded(super().ways(view, move), self._patterns(view, move))

    def bare(self, view: View, move: Any) -> str:
        return expanded(super().bare(view, move), self._patterns(view, move))

    def _patterns(self, view: View, move: Any) -> dict[str, str]:
        """Return what fills the places of a move's patterns, besides its fields."""
        places = {name: self.term("answer", pattern) for name, pattern in _PLACES.items()}
        if isinstance(move, moves.ClaimPolicies):
            places |= self._claim(move.liberal, _held(view) - move.liberal)
        return places

    def spelling(self, value: Any) -> str:
        if isinstance(value, Policy | Team):
            return f"({self.term('answer', _SIDES[Policy(value)])})"
        return super().spelling(value)

    def _claim(self, liberal: int, fascist: int) -> dict[str, str]:
        """Return the places of the ways to say a hand: by its counts, or tile by tile."""
        orders = sorted(set(permutations([0] * liberal + [1] * fascist)))
        hands = [self.term("answer", _COUNTS)]
        hands += [" [,] ".join(("{lib}", "{fas}")[tile] for tile in order) for order in orders]
        for pair in self.term("answer", _LETTERS).split("|"):
            hands += [
                gap.join(pair[tile] for tile in order) for order in orders for gap in ("", " ")
            ]
            one, other = f"{liberal} {pair[0]}", f"{fascist} {pair[1]}"
            hands += [f"{one} [,] {other}", f"{other} [,] {one}"]
        also = {0: f"|{self.term('answer', _NONE)}", 1: f"|{self.term('answer', _ONE)}"}
        return {
            "hand": "|".join(hands),
            "lib": self.spelling(Policy.LIBERAL),
            "fas": self.spelling(Policy.FASCIST),
            "liberals": self.spelling(liberal) + also.get(liberal, ""),
            "fascists": self.spelling(fascist) + also.get(fascist, ""),
        }


def _held(view: View) -> int:
    """Return how many tiles the viewer's claim is about."""
    return max(move.liberal for move in view.legal_moves if isinstance(move, moves.ClaimPolicies))
