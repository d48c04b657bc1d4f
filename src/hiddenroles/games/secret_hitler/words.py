"""Secret Hitler in words. Most moves and events have theirs beside their fields."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import permutations
from typing import Any, ClassVar

from hiddenroles import authoring
from hiddenroles.text.language import N_, P_
from hiddenroles.text.patterns import expanded

from . import events, model, moves
from .game import SecretHitler, View
from .knowledge import Knowledge
from .model import Phase, Policy, Reason, Role, Table, Team
from .rules_text import narration, rules

_ROLES = {Role.LIBERAL: "a Liberal", Role.FASCIST: "a Fascist", Role.HITLER: "Hitler"}
_PHASES = {
    Phase.NOMINATION: (
        "The President nominates a Chancellor.",
        "You are the President. Whom do you nominate as Chancellor?",
    ),
    Phase.VOTE: (
        "The table votes on the government.",
        "Do you elect {president} as President and {chancellor} as Chancellor?",
    ),
    Phase.DISCARD: (
        "The President discards one of three policies.",
        "You drew {hand}. Which do you discard? {chancellor} enacts one of the other two.",
    ),
    Phase.ENACT: (
        "The Chancellor enacts one of two policies.",
        "{president} passed you {hand}. Which do you enact?",
    ),
    Phase.VETO: (
        "The President answers a veto.",
        "{chancellor} wants to veto both policies. Do you agree?",
    ),
    Phase.POLICY_CLAIM: (
        "The government may say, truly or not, what it held.",
        "You held {seen}. How many Liberal policies do you say that you held?",
    ),
    Phase.PEEK_CLAIM: (
        "The President may say, truly or not, what the peek showed.",
        "You saw {seen}. How many Liberal policies do you say that you saw?",
    ),
    Phase.INVESTIGATION: (
        "The President investigates a player's party.",
        "As President, you must investigate a player. Whose party do you want to see?",
    ),
    Phase.PARTY_CLAIM: (
        "The President may say, truly or not, what the investigation showed.",
        "You saw that {target} is in the {party} party. Which party do you say that you saw?",
    ),
    Phase.SPECIAL_ELECTION: (
        "The President chooses a successor.",
        "As President, you must call a special election. Who is the next President?",
    ),
    Phase.EXECUTION: (
        "The President executes a player.",
        "As President, you must execute a player. Whom?",
    ),
}
_ENDINGS = {
    Reason.LIBERAL_POLICIES: "The Liberals won: five Liberal policies were enacted.",
    Reason.HITLER_EXECUTED: "The Liberals won: Hitler was executed.",
    Reason.FASCIST_POLICIES: "The Fascists won: six Fascist policies were enacted.",
    Reason.HITLER_ELECTED: "The Fascists won: Hitler was elected Chancellor.",
}
_NAMES = {Role: {role: role.title() for role in Role}}
_GOALS = {
    Team.LIBERAL: "You win with 5 Liberal policies, or if Hitler is executed.",
    Team.FASCIST: (
        "You win with 6 Fascist policies, or if Hitler is elected Chancellor with {zone} or more"
        " enacted."
    ),
}
# Translators: As in "a Liberal policy" and "the Liberal party".
_ADJECTIVES = {"liberal": P_("adjective", "Liberal"), "fascist": P_("adjective", "Fascist")}
_SIDES = {
    # Translators: A tile or a party, in the singular and the plural.
    "liberal": P_("answer", "liberal|liberals|lib|libs|blue|blues|l"),
    "fascist": P_("answer", "fascist|fascists|fasc|fas|red|reds|f"),
}
_PATTERNS = {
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
# Translators: How a President says which tile is not to be discarded.
_KEEP = P_("answer", "(keep|keeping|pass [on]|want) [{the}] {policy} [{tile}]")


class Words(authoring.Words[View]):
    """The words of Secret Hitler."""

    #: What a full election tracker does, as the picture and the hint of a vote say it.
    FULL_TRACKER: ClassVar[str] = N_("At 3, the top policy is enacted")

    covers = (SecretHitler, Table, View)
    roles = _ROLES
    phases = _PHASES
    names = _NAMES
    endings = _ENDINGS
    goals = _GOALS
    patterns = _PATTERNS

    def name(self, value: Any) -> str:
        if isinstance(value, Policy | Team) and value in _ADJECTIVES:
            return self.term("adjective", _ADJECTIVES[value])
        return super().name(value)

    def tiles(self, policies: Sequence[Policy]) -> str:
        """Return a hand as "1 Liberal and 2 Fascist policies"."""
        liberal, fascist = policies.count(Policy.LIBERAL), policies.count(Policy.FASCIST)
        if liberal + fascist < len(policies):  # A variant has tiles of its own.
            return self.series(map(self.name, policies))
        if not fascist:
            return self.plural("{count} Liberal policy", "{count} Liberal policies", liberal)
        if not liberal:
            return self.plural("{count} Fascist policy", "{count} Fascist policies", fascist)
        return self.plural(
            "{liberals} and {count} Fascist policy",
            "{liberals} and {count} Fascist policies",
            fascist,
            # Translators: The place {liberals} of a hand, where "policy" is understood.
            liberals=self.plural("{count} Liberal", "{count} Liberal", liberal),
        )

    def _hand(self, liberal: int, held: int) -> str:
        return self.tiles([Policy.LIBERAL] * liberal + [Policy.FASCIST] * (held - liberal))

    def details(self, event: events.Event) -> dict[str, object]:
        match event:
            case events.Voted():
                return {
                    "ja": self.all(s for s, vote in enumerate(event.votes) if vote),
                    "nein": self.all(s for s, vote in enumerate(event.votes) if vote is False),
                }
            case events.PoliciesDrawn() | events.PoliciesReceived():
                return {"hand": self.tiles(event.policies)}
            case events.PoliciesClaimed(liberal=int(liberal)):
                return {"hand": self._hand(liberal, event.held)}
            case events.PeekClaimed(liberal=int(liberal)):
                return {"hand": self._hand(liberal, model.HAND)}
        return super().details(event)

    def headings(self, past: Sequence[Any]) -> Iterator[tuple[int, str]]:
        starts = (i for i, event in enumerate(past) if isinstance(event, events.RoundStarted))
        for number, index in enumerate(starts, 1):
            yield index, self.say("Round {number}", number=number)

    def is_lie(self, event: Any, told: Mapping[int, Sequence[Any]]) -> bool:
        match event:
            case events.PoliciesClaimed(liberal=int()) | events.PeekClaimed(liberal=int()):
                hands = [seen.policies for seen in told[event.seat] if hasattr(seen, "policies")]
                return bool(event.liberal != hands[-1].count(Policy.LIBERAL))
            case events.PartyClaimed(party=Team()):
                return event.party is not told[event.seat][-1].party
        return False

    def places(self, view: View) -> dict[str, object]:
        places = {
            "hand": self.tiles(view.hand),
            "zone": view.game.hitler_zone,
            "tracker": view.table.election_tracker + 1,
            "full_tracker": self.say(self.FULL_TRACKER),
        }
        known = Knowledge.of(view)
        power, tiles = known.round.power, known.round.session
        if power and (party := view.known_parties[power.target]):
            places |= {"target": self.who(power.target), "party": self.name(party)}
        held = tiles and (tiles.hand or tiles.passed)
        seen = known.piles[-1].top if view.table.phase is Phase.PEEK_CLAIM else held
        return places | {"seen": self.tiles(seen or ())}

    def summary(self, view: View) -> Iterator[str]:
        table, enacted = view.table, view.table.fascist_policies
        if view.hand:
            yield self.say("You hold {hand}.", hand=self.tiles(view.hand))
        yield self.say(
            "Policies: {liberal_policies} of {liberal} Liberal, {fascist_policies} of {fascist}"
            " Fascist.",
            table,
            liberal=model.LIBERAL_POLICIES_TO_WIN,
            fascist=model.FASCIST_POLICIES_TO_WIN,
        )
        if view.outcome is not None:
            return
        yield self.say(
            "Election tracker: {election_tracker} of {most}. Draw pile: {draw_size}. Discards:"
            " {discard_size}.",
            table,
            most=model.TRACKER_LIMIT,
        )
        if enacted < len(table.powers) and (power := table.powers[enacted]):
            yield self.say(
                "The next Fascist policy gives a power: {power}.", power=self.name(power)
            )
        if enacted >= view.game.hitler_zone:
            yield self.say("The Fascists win if Hitler is elected Chancellor.")
        if table.veto_refused:
            yield self.say("The veto was refused this round.")
        elif enacted >= Knowledge.of(view).rules.VETO_ZONE:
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

    def _holdings(self, view: View) -> Iterator[str]:
        for seat, party in enumerate(view.known_parties):
            if party and view.known_roles[seat] is None:
                yield self.event(events.PartySeen(seat=seat, party=party))
        if view.hand:
            yield self.say("You hold {hand}.", hand=self.tiles(view.hand))

    def rules(self, game: SecretHitler) -> Iterable[str]:
        return rules(game, self)

    def narration(self, game: SecretHitler) -> Iterable[str]:
        return narration(game, self)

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
        table = view.table
        if isinstance(move, moves.Discard):
            rest = list(view.hand)
            rest.remove(move.policy)
            return self.say("The Chancellor gets {rest}.", rest=self.tiles(rest))
        if isinstance(move, moves.Enact):
            liberal = move.policy is Policy.LIBERAL
            return self.say(
                "It is number {number} of its kind. The other policy is discarded unseen.",
                number=1 + (table.liberal_policies if liberal else table.fascist_policies),
            )
        if (
            move == moves.Vote(True)
            and table.fascist_policies >= view.game.hitler_zone
            and table.chancellor is not None
            and Role.HITLER in self.may_be(view, table.chancellor)
        ):
            return self.say(
                "If elected, they enact a policy. If the Chancellor is Hitler, the Fascists win."
            )
        return super().hint(view, move)

    def ways(self, view: View, move: Any) -> str:
        return expanded(super().ways(view, move), self._claim(view, move))

    def bare(self, view: View, move: Any) -> str:
        return expanded(super().bare(view, move), self._claim(view, move))

    def _implying(self, view: View, move: Any) -> str:
        """To keep one kind of tile is to discard the other, and the reverse."""
        if not isinstance(move, moves.Discard | moves.Enact):
            return ""
        other = Policy.LIBERAL if move.policy is Policy.FASCIST else Policy.FASCIST
        if isinstance(move, moves.Enact):
            pattern = self.ways(view, moves.Discard(other))
        else:
            pattern = f"{self.ways(view, moves.Enact(other))}|{self.term('answer', _KEEP)}"
        return expanded(pattern, {"policy": self.spelling(other)})

    def spelling(self, value: Any) -> str:
        if isinstance(value, Policy | Team) and value in _SIDES:
            return f"({self.term('answer', _SIDES[value])})"
        return super().spelling(value)

    def _claim(self, view: View, move: Any) -> dict[str, str]:
        """Return the places of the ways to say a hand: by its counts, or tile by tile."""
        if not isinstance(move, moves.ClaimPolicies):
            return {}
        liberal, fascist = move.liberal, _held(view) - move.liberal
        orders = sorted(set(permutations([0] * liberal + [1] * fascist)))
        hands = [self.term("answer", _COUNTS)]
        hands += [" [,] ".join(("{lib}", "{fas}")[tile] for tile in order) for order in orders]
        for pair in self.term("answer", _LETTERS).split("|"):
            hands += [
                gap.join(pair[tile] for tile in order) for order in orders for gap in ("", " ")
            ]
            one, other = f"{liberal} {pair[0]}", f"{fascist} {pair[1]}"
            hands += [f"{one} [[,] {other}]", f"{other} [[,] {one}]"]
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
