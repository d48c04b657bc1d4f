"""Grün Rot Schwarz's moves."""

from __future__ import annotations

import attrs

from hiddenroles.authoring import BaseMove, Seat, as_bool, as_int, wording


@wording(
    "Pass and do nothing",
    hint="",
    ways="{pass} [and do nothing]|[go to] sleep|done|no (kill|murder|action) [tonight]|(close|end)"
    " [the] discussion|ready [to vote]|kill (nobody|no one)",
)
@attrs.frozen
class Pass(BaseMove):
    """Close the discussion, or sleep through the night."""


@wording(
    "Offer a token to {target}",
    hint="Shows your role to all. A human or the Detective who accepts joins your team.",
    ways="[openly] offer ([{the}] [token] [to] {target}|{target} [{the}] token) [openly]",
)
@attrs.frozen
class OfferToken(BaseMove):
    """As the Activist, offer a token by day, which shows one's role to all."""

    #: Who is to answer.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Accept the token",
    when={"accept": True},
    hint="Everyone sees that you take it. Your team does not change.",
    ways="[answer] ({yes}|{assent}|take) [[to] ([{the}] (token|offer)|it)]",
    bare="{sure}",
)
@wording(
    "Refuse the token",
    when={"accept": False},
    hint="Everyone sees that you refuse it. Your team does not change.",
    ways="[answer] ({no}|{dissent}|{not} (take|want)) [[to] ([{the}] (token|offer)|it)]",
    bare="{refused}",
)
@attrs.frozen
class AnswerOffer(BaseMove):
    """Take the offered token, or refuse it."""

    #: ``True`` takes the token.
    accept: bool = attrs.field(converter=as_bool)


@wording(
    "Vote out {target}",
    hint="Whoever has the most votes is out, and shows their role. Everyone sees your vote.",
    ways="{vote} [out|against|for|to (eliminate|vote out)] {target}|[vote|voting|kick [out]|vote"
    " off|throw] {target} out|(vote|voting) {target} off|(eliminate|against|lynch|kick [out]|vote"
    " off|eject) {target}",
)
@attrs.frozen
class VoteOut(BaseMove):
    """Vote to eliminate a seat."""

    #: Whom to eliminate.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Report a roll of {face}",
    ways="((report|reporting|say|claim) [[{the}] (roll|face|die) [of|as]|[that] i rolled]|rolled"
    "|got|[{the}] (roll|die) [is|was|shows]|face|it ('s|is|was)) [a|an] {face}",
    bare="[{choose}] [{the}] {face}",
)
@attrs.frozen
class Report(BaseMove):
    """As the roller, name a face. Only aliens and the activists' team may name a false one."""

    #: A number on the die that was rolled.
    face: int = attrs.field(converter=as_int)


@wording(
    "Check the reported roll",
    hint="You alone learn whether this evening's report was false.",
    ways="check [[{the}] [reported] (roll|report|die)]",
)
@attrs.frozen
class CheckRoll(BaseMove):
    """As the Scientist, learn whether tonight's report was false."""


@wording(
    "Investigate {target}",
    hint="You alone see their role.",
    ways="(investigate|investigating|check) [the role of] {target} [['s] role]",
)
@attrs.frozen
class Investigate(BaseMove):
    """As the Detective, look at a role card."""

    #: Whose role to see.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Murder {target}",
    ways="[tonight [we|i]] (murder|murdering|kill|killing|take out|attack|eliminate) {target}",
)
@attrs.frozen
class Murder(BaseMove):
    """As an alien, name a victim."""

    #: The victim.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Give a token to {target}",
    hint="A human or the Detective joins your team. Everyone sees the token, but not the giver.",
    ways="(give|leave) ([{the}] [token] [to|for|with] {target}|{target} [{the}] token)|token [to]"
    " {target}",
)
@attrs.frozen
class GiveToken(BaseMove):
    """As the Activist, leave a token with a seat by night."""

    #: Who is to find it.
    target: Seat = attrs.field(converter=as_int)


#: Any move of Grün Rot Schwarz.
Move = (
    Pass
    | OfferToken
    | AnswerOffer
    | VoteOut
    | Report
    | CheckRoll
    | Investigate
    | Murder
    | GiveToken
)
