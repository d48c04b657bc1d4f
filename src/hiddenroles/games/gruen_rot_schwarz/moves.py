"""Grün Rot Schwarz's moves."""

from __future__ import annotations

import attrs

from hiddenroles.authoring import BaseMove, Seat, as_bool, as_int


@attrs.frozen
class Pass(BaseMove):
    """Close the discussion, or sleep through the night."""


@attrs.frozen
class OfferToken(BaseMove):
    """As the Activist, offer a token by day, which shows one's role to all."""

    #: Who is to answer.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class AnswerOffer(BaseMove):
    """Take the offered token, or refuse it."""

    #: ``True`` takes the token.
    accept: bool = attrs.field(converter=as_bool)


@attrs.frozen
class VoteOut(BaseMove):
    """Vote to eliminate a seat."""

    #: Whom to eliminate.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Report(BaseMove):
    """As the roller, name a face. Only aliens and the activists' team may name a false one."""

    #: A number on the die that was rolled.
    face: int = attrs.field(converter=as_int)


@attrs.frozen
class CheckRoll(BaseMove):
    """As the Scientist, learn whether tonight's report was false."""


@attrs.frozen
class Investigate(BaseMove):
    """As the Detective, look at a role card."""

    #: Whose role to see.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Murder(BaseMove):
    """As an alien, name a victim."""

    #: The victim.
    target: Seat = attrs.field(converter=as_int)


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
