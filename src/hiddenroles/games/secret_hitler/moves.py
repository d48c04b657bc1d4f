"""Secret Hitler's moves."""

from __future__ import annotations

import attrs

from hiddenroles.authoring import BaseMove, Seat, as_bool, as_int, as_member, wording

from .model import Policy, Team


def _policy(value: str) -> Policy:
    return as_member(Policy, value)


def _party(value: str) -> Team:
    return as_member(Team, value)


@wording(
    "Nominate {chancellor} as Chancellor",
    hint="Everyone then votes on the two of you.",
    ways="(nominate|nominating|nom|propose|appoint|take) ({chancellor} [[as|for|to be] [{the}]"
    " chancellor]|[as] chancellor {chancellor})|[{choose}|make|want|take|[would] like]"
    " {chancellor} [as|for|to be|is|will be|, you ('re|are)] [{the}] chancellor|[my] (chancellor"
    "|nominee|nomination) [is] {chancellor}",
)
@attrs.frozen
class Nominate(BaseMove):
    """As President, nominate a Chancellor."""

    #: Another living seat that is not term-limited.
    chancellor: Seat = attrs.field(converter=as_int)


@wording(
    "Vote ja (yes)",
    when={"approve": True},
    hint="If elected, the two of them enact a policy.",
    ways="({in_favour}|jaing|ja'ing) [{government}|vote]|[{vote}] {yes} for {government}",
    bare="{sure}",
)
@wording(
    "Vote nein (no)",
    when={"approve": False},
    hint="If the vote fails, the tracker moves to {tracker}. {full_tracker}.",
    ways="({against}|neining) [{government}]",
    bare="{refused}",
)
@attrs.frozen
class Vote(BaseMove):
    """Vote on the government."""

    #: ``True`` is "ja".
    approve: bool = attrs.field(converter=as_bool)


@wording(
    "Discard a {policy} policy",
    ways="(discard|discarding|drop|toss|ditch|dump|remove|bury|burn|throw (away|out)|get rid of)"
    " [{the}|one [of {the}]] {policy} [{tile}]",
    # "I choose the Liberal one" could mean to keep it.
    bare="{policy} [{tile}]|[{the}] {tile} {policy}",
)
@attrs.frozen
class Discard(BaseMove):
    """As President, discard a tile and pass the other two on."""

    #: The tile to discard.
    policy: Policy = attrs.field(converter=_policy)


@wording(
    "Enact a {policy} policy",
    ways="(enact|enacting|play|playing|put down|place) [{the}|one [of {the}]] {policy} [{tile}]",
    bare="[{choose}] [{the}] {policy} [{tile}]",
)
@attrs.frozen
class Enact(BaseMove):
    """As Chancellor, enact a tile and discard the other."""

    #: The tile to enact.
    policy: Policy = attrs.field(converter=_policy)


@wording(
    "Propose a veto",
    hint="If the President agrees, both policies are discarded. If not, you must enact one.",
    ways="[(propose|request|ask for|call|{choose}) [{the}|to]] veto [it|this [agenda]|both]",
)
@attrs.frozen
class ProposeVeto(BaseMove):
    """As Chancellor, propose to discard both tiles."""


@wording(
    "Agree to the veto",
    when={"agree": True},
    hint="Both policies are discarded, and the election tracker advances.",
    ways="[answer] ({yes}|{assent}|consent) [[to|with] ([{the}] veto|it)]|veto (accepted|agreed"
    "|approved|granted)|(allow|grant) [{the}] veto",
    bare="{sure}",
)
@wording(
    "Refuse the veto",
    when={"agree": False},
    hint="The Chancellor must then enact one of the two policies.",
    ways="[answer] ({no}|{dissent}) [[to|with] ([{the}] veto|it)]|veto {refused}",
    bare="{refused}",
)
@attrs.frozen
class AnswerVeto(BaseMove):
    """As President, agree to the veto or refuse it."""

    #: ``True`` discards both tiles.
    agree: bool = attrs.field(converter=as_bool)


@wording(
    "Investigate {target}",
    hint="You alone see their party. Hitler is in the Fascist party.",
    ways="(investigate|investigating|inv|inspect|check|see|look at) [the party of] {target} [['s]"
    " (party [membership]|loyalty|card)]",
)
@attrs.frozen
class Investigate(BaseMove):
    """Look at a seat's party."""

    #: Another living seat that has not been investigated.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Make {target} the next President",
    hint="They lead the next round, and then the usual order resumes.",
    ways="[make|elect|appoint|nominate|{choose}] {target} [as|for|to be|is|will be] [the] [next]"
    " president|(elect|appoint|se|[call [a]] special (election|elect) [for|on]|[the] [next]"
    " president [is]) {target}|(give|pass) [the] presidency to {target}",
)
@attrs.frozen
class CallSpecialElection(BaseMove):
    """Make a seat the next President."""

    #: Any other living seat.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Execute {target}",
    hint="They are out of the game. If it is Hitler, the Liberals win.",
    ways="[formally] (execute|executing|kill|killing|shoot|shooting|eliminate) {target}",
)
@attrs.frozen
class Execute(BaseMove):
    """Put a seat out of the game."""

    #: Any other living seat.
    target: Seat = attrs.field(converter=as_int)


@wording(
    hint="Everyone hears it, and it need not be true.",
    ways="(claim|say) {liberal}|((claim|claiming|say|{choose}) [that] [i|to have] [had|held|drew"
    "|got|saw|received]|had|held|drew|got|saw|received|was (dealt|given|passed)|it was) {hand}",
    # With no verb a hand takes no opening, or "I am a liberal" would claim one.
    bare="{liberal}|{hand}",
)
@attrs.frozen
class ClaimPolicies(BaseMove):
    """Tell the table, truly or not, about the tiles that one held or peeked at."""

    #: How many of them were Liberal.
    liberal: int = attrs.field(converter=as_int)


@wording(
    "Claim that the party was {party}",
    hint="Everyone hears it, and it need not be true.",
    ways="((claim|say|saw) [that] [[the] party [was|is]|they are|it was]|(they|he|she) (are|'re|is"
    "|'s|was|were)|party :) [a] {party} [party]",
)
@attrs.frozen
class ClaimParty(BaseMove):
    """Tell the table, truly or not, what an investigation showed."""

    #: The party to name.
    party: Team = attrs.field(converter=_party)


@wording(
    "Make no claim",
    hint="Everyone sees that you say nothing.",
    ways="{pass}|[make] no (claim|comment)|{not} claim|(claim|say) nothing",
)
@attrs.frozen
class Pass(BaseMove):
    """Make no claim."""


#: Any move of Secret Hitler.
Move = (
    Nominate
    | Vote
    | Discard
    | Enact
    | ProposeVeto
    | AnswerVeto
    | Investigate
    | CallSpecialElection
    | Execute
    | ClaimPolicies
    | ClaimParty
    | Pass
)
