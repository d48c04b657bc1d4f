"""Secret Hitler's events."""

from __future__ import annotations

from hiddenroles import Said, authoring
from hiddenroles.authoring import BaseEvent, PerSeat, PrivateEvent, Seat, event, wording

from .model import Policy, Reason, Role, Team


@event
class RoleDealt(authoring.RoleDealt[Role]):
    """Private: the viewer looked at their own role."""


@event
class RoleSeen(authoring.RoleSeen[Role]):
    """Private: the viewer was shown a teammate's role at the deal."""


@event("The presidency went to {president}.")
class RoundStarted(BaseEvent):
    """A seat took the presidency."""

    #: The new President, who is yet to be elected.
    president: Seat


@event("{president} nominated {chancellor} as Chancellor.")
class Nominated(BaseEvent):
    """The President nominated a Chancellor."""

    #: Who nominated.
    president: Seat
    #: The nominee.
    chancellor: Seat


@wording("The government was rejected. Ja: {ja}. Nein: {nein}.", when={"approved": False})
@event("The government was elected. Ja: {ja}. Nein: {nein}.")
class Voted(BaseEvent):
    """The votes on the government were shown."""

    #: Per seat; ``None`` for the dead.
    votes: PerSeat[bool | None]
    #: Whether the government was elected. A tie fails.
    approved: bool


@event("The election tracker moved to {election_tracker} of 3.")
class TrackerAdvanced(BaseEvent):
    """A vote failed or a veto was agreed."""

    #: The tracker's new value, from 1 to 3.
    election_tracker: int


@event("The game goes on, so {seat} is not Hitler.")
class ProvedNotHitler(BaseEvent):
    """The new Chancellor would have won as Hitler, and the game goes on."""

    #: The Chancellor.
    seat: Seat


@event("You drew {hand}.")
class PoliciesDrawn(PrivateEvent):
    """Private: the viewer, as President, drew three tiles."""

    #: In alphabetical order.
    policies: tuple[Policy, ...]


@event("You discarded a {policy} policy.")
class PolicyDiscarded(PrivateEvent):
    """Private: the viewer, as President, discarded a tile."""

    #: The tile.
    policy: Policy


@event("{president} discarded a policy and passed two to {chancellor}.")
class PoliciesPassed(BaseEvent):
    """The President discarded a tile face down, and passed two to the Chancellor."""

    #: Who discarded.
    president: Seat
    #: Who now holds the two tiles.
    chancellor: Seat


@event("You received {hand}.")
class PoliciesReceived(PrivateEvent):
    """Private: the viewer, as Chancellor, was passed two tiles."""

    #: In alphabetical order.
    policies: tuple[Policy, ...]


@event("{chancellor} proposed a veto.")
class VetoProposed(BaseEvent):
    """The Chancellor proposed a veto."""

    #: Who proposed it.
    chancellor: Seat


@wording("{president} refused the veto.", when={"agreed": False})
@event("{president} agreed to the veto.")
class VetoAnswered(BaseEvent):
    """The President agreed to the veto, which discards both tiles, or refused it."""

    #: Who answered.
    president: Seat
    #: ``False`` if the Chancellor must enact a policy after all.
    agreed: bool


@wording(
    "The tracker was full, so the top policy was enacted: {policy}.", when={"chancellor": None}
)
@event("{chancellor} enacted a {policy} policy.")
class PolicyEnacted(BaseEvent):
    """A policy was enacted, and the election tracker returned to 0."""

    #: The tile.
    policy: Policy
    #: Who enacted it, or ``None`` if the tracker took the top tile.
    chancellor: Seat | None


@event("The discards were shuffled back in, for a draw pile of {draw_size}.")
class Reshuffled(BaseEvent):
    """The discards were shuffled together with the draw pile."""

    #: How many tiles the new draw pile has.
    draw_size: int


@event("{president} looked at the top three policies.")
class Peeked(BaseEvent):
    """The President looked at the top three tiles."""

    #: Who looked.
    president: Seat


@event("You saw, from the top: {policies}.")
class PoliciesSeen(PrivateEvent):
    """Private: what the viewer's peek showed."""

    #: Top tile first.
    policies: tuple[Policy, ...]


@event("{president} investigated {target}.")
class Investigated(BaseEvent):
    """The President looked at a seat's party."""

    #: Who looked.
    president: Seat
    #: Whose party it was.
    target: Seat


@event("You saw that {seat} is in the {party} party.")
class PartySeen(PrivateEvent):
    """Private: what the viewer's investigation showed."""

    #: Who was investigated.
    seat: Seat
    #: Its party. Hitler's is the Fascist one.
    party: Team


@event("{president} called a special election, and chose {target}.")
class SpecialElectionCalled(BaseEvent):
    """The President picked the next one."""

    #: Who picked.
    president: Seat
    #: The next President.
    target: Seat


@event("{president} executed {target}.")
class Executed(BaseEvent):
    """The President executed a seat. If the game goes on, it was not Hitler."""

    #: Who gave the order.
    president: Seat
    #: Who is out of the game.
    target: Seat


@wording("{seat} made no claim about the {held} policies they had held.", when={"liberal": None})
@event("{seat} claimed to have held {hand}.")
class PoliciesClaimed(BaseEvent):
    """A member of the government said, truly or not, what they held."""

    #: The President or the Chancellor.
    seat: Seat
    #: How many Liberal tiles, or ``None`` if they passed.
    liberal: int | None
    #: Out of how many: 3 for the President, 2 for the Chancellor.
    held: int


@wording("{seat} made no claim about the 3 policies they had seen.", when={"liberal": None})
@event("{seat} claimed to have seen {hand}.")
class PeekClaimed(BaseEvent):
    """The President said, truly or not, what the peek showed."""

    #: The President.
    seat: Seat
    #: How many of the three tiles are Liberal, or ``None`` if they passed.
    liberal: int | None


@wording("{seat} made no claim about {target}.", when={"party": None})
@event("{seat} claimed that {target} is in the {party} party.")
class PartyClaimed(BaseEvent):
    """The President said, truly or not, what the investigation showed."""

    #: The President.
    seat: Seat
    #: Who was investigated.
    target: Seat
    #: The party that was named, or ``None`` if they passed.
    party: Team | None


@event
class GameEnded(authoring.GameEnded[Team, Reason]):
    """The game is over."""


#: Any event of Secret Hitler.
Event = (
    Said
    | RoleDealt
    | RoleSeen
    | RoundStarted
    | Nominated
    | Voted
    | TrackerAdvanced
    | ProvedNotHitler
    | PoliciesDrawn
    | PolicyDiscarded
    | PoliciesPassed
    | PoliciesReceived
    | VetoProposed
    | VetoAnswered
    | PolicyEnacted
    | Reshuffled
    | Peeked
    | PoliciesSeen
    | Investigated
    | PartySeen
    | SpecialElectionCalled
    | Executed
    | PoliciesClaimed
    | PeekClaimed
    | PartyClaimed
    | GameEnded
)
