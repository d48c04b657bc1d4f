"""Secret Hitler's moves."""

from __future__ import annotations

import attrs

from hiddenroles.authoring import BaseMove, Seat, as_bool, as_int, as_member
from hiddenroles.games.secret_hitler.model import Policy, Team


def _policy(value: str) -> Policy:
    return as_member(Policy, value)


def _party(value: str) -> Team:
    return as_member(Team, value)


@attrs.frozen
class Nominate(BaseMove):
    """As President, nominate a Chancellor."""

    #: Another living seat that is not term-limited.
    chancellor: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Vote(BaseMove):
    """Vote on the government."""

    #: ``True`` is "ja".
    approve: bool = attrs.field(converter=as_bool)


@attrs.frozen
class Discard(BaseMove):
    """As President, discard a tile and pass the other two on."""

    #: The tile to discard.
    policy: Policy = attrs.field(converter=_policy)


@attrs.frozen
class Enact(BaseMove):
    """As Chancellor, enact a tile and discard the other."""

    #: The tile to enact.
    policy: Policy = attrs.field(converter=_policy)


@attrs.frozen
class ProposeVeto(BaseMove):
    """As Chancellor, propose to discard both tiles."""


@attrs.frozen
class AnswerVeto(BaseMove):
    """As President, agree to the veto or refuse it."""

    #: ``True`` discards both tiles.
    agree: bool = attrs.field(converter=as_bool)


@attrs.frozen
class Investigate(BaseMove):
    """Look at a seat's party."""

    #: Another living seat that has not been investigated.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class CallSpecialElection(BaseMove):
    """Make a seat the next President."""

    #: Any other living seat.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class Execute(BaseMove):
    """Put a seat out of the game."""

    #: Any other living seat.
    target: Seat = attrs.field(converter=as_int)


@attrs.frozen
class ClaimPolicies(BaseMove):
    """Tell the table, truly or not, about the tiles that one held or peeked at."""

    #: How many of them were Liberal.
    liberal: int = attrs.field(converter=as_int)


@attrs.frozen
class ClaimParty(BaseMove):
    """Tell the table, truly or not, what an investigation showed."""

    #: The party to name.
    party: Team = attrs.field(converter=_party)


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
