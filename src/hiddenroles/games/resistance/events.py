"""The Resistance's events."""

from __future__ import annotations

from hiddenroles import Said, authoring
from hiddenroles.authoring import BaseEvent, PerSeat, PrivateEvent, Seat, Seats, event, wording

from .model import Plot, Reason, Role, Team


@event
class RoleDealt(authoring.RoleDealt[Role]):
    """Private: the viewer looked at their own role."""


@event
class RoleSeen(authoring.RoleSeen[Role]):
    """Private: the viewer was shown a seat's role, as a fellow spy or through a plot."""


@event("The game began, with {leader} as the leader.")
class GameStarted(BaseEvent):
    """The roles are dealt. The lead passes clockwise after each rejection and each mission."""

    #: The first leader.
    leader: Seat


@event("{leader} proposed a team of {seats}.")
class Proposed(BaseEvent):
    """The leader proposed a team."""

    #: Who proposed it.
    leader: Seat
    #: The team, ascending.
    seats: Seats


@wording("The team was rejected. For: {ayes}. Against: {noes}.", when={"approved": False})
@event("The team was approved. For: {ayes}. Against: {noes}.")
class Voted(BaseEvent):
    """All votes on the team were shown, the Opinion Makers' among them."""

    #: Per seat, whether it approved.
    votes: PerSeat[bool]
    #: Whether the vote passed. No Confidence may still undo that.
    approved: bool


@wording("You played a failure face down.", when={"success": False})
@event("You played a success face down.")
class MissionCardPlayed(PrivateEvent):
    """Private: the viewer played this mission card face down."""

    #: ``False`` for a failure.
    success: bool


@event
class MissionEnded(BaseEvent):
    """The failures of a mission were counted."""

    #: Which mission, from 1.
    mission: int
    #: The team, ascending.
    seats: Seats
    #: How many failures were played.
    failures: int
    #: Whether they were too few to fail it.
    success: bool


@event("{leader} drew {plots} to hand out.")
class PlotsDrawn(BaseEvent):
    """The leader drew plots to hand out."""

    #: Who drew them.
    leader: Seat
    #: The cards, in alphabetical order.
    plots: tuple[Plot, ...]


@event("{leader} gave {plot} to {to}.")
class PlotGiven(BaseEvent):
    """The leader gave a plot away."""

    #: Who gave it.
    leader: Seat
    #: The card.
    plot: Plot
    #: Who got it.
    to: Seat


@wording("{seat} used {plot} to take the lead.", when={"plot": Plot.STRONG_LEADER})
@wording("{seat} used {plot} to reject the team.", when={"plot": Plot.NO_CONFIDENCE})
@wording("{seat} used {plot} to show {target} which side they are on.", when={"plot": Plot.OPEN_UP})
@wording(
    "{seat} used {plot} to look at the mission card of {target}.", when={"plot": Plot.CLOSE_EYE}
)
@wording("{seat} used {plot} to make {target} play face up.", when={"plot": Plot.IN_THE_SPOTLIGHT})
@event("{seat} used {plot} to look at {target}.")
class PlotUsed(BaseEvent):
    """A seat used a plot, which is then spent. Establish Confidence targets the leader."""

    #: Who used it.
    seat: Seat
    #: The card.
    plot: Plot
    #: Whom it was used on; ``None`` for Strong Leader and No Confidence.
    target: Seat | None


@event("{seat} kept {plot} for later.")
class PlotKept(BaseEvent):
    """A seat was asked in a plot's window, and passed."""

    #: Who passed.
    seat: Seat
    #: The card, which the seat still holds.
    plot: Plot


@event("{seat} took {plot} from {holder}.")
class PlotTaken(BaseEvent):
    """A seat used Take Responsibility to take a plot from its holder."""

    #: Who took it.
    seat: Seat
    #: The card that was taken.
    plot: Plot
    #: Who held it before.
    holder: Seat


@event("{seat} discarded {plot}, as there was no plot to take.")
class PlotDiscarded(BaseEvent):
    """A seat's Take Responsibility was discarded, since there was nothing to take."""

    #: Who was given it.
    seat: Seat
    #: The card, which is always Take Responsibility.
    plot: Plot


@wording("{seat} voted openly against the team.", when={"approve": False})
@event("{seat} voted openly for the team.")
class VotedOpenly(BaseEvent):
    """An Opinion Maker's vote was shown before the rest voted."""

    #: The Opinion Maker.
    seat: Seat
    #: Whether it approved the team.
    approve: bool


@wording("{seat} played a failure face up.", when={"success": False})
@event("{seat} played a success face up.")
class MissionCardRevealed(BaseEvent):
    """The member in the spotlight played a mission card face up."""

    #: Who played it.
    seat: Seat
    #: ``False`` for a failure.
    success: bool


@wording("You saw that {seat} played a failure.", when={"success": False})
@event("You saw that {seat} played a success.")
class MissionCardSeen(PrivateEvent):
    """Private: the viewer saw a member's mission card through Close Eye."""

    #: Who played it.
    seat: Seat
    #: ``False`` for a failure.
    success: bool


@event("You saw that {seat} is {team}.")
class TeamSeen(PrivateEvent):
    """Private: the viewer was shown a seat's team and not its role."""

    #: Whose team it is.
    seat: Seat
    #: The team.
    team: Team


@event("You saw who looks like Merlin: {seats}.")
class CandidatesSeen(PrivateEvent):
    """Private: the viewer, as Percival, was shown who may be Merlin."""

    #: The seats of Merlin and Morgana.
    seats: Seats


@event("{seat} examined {target}, who now holds the Lady of the Lake.")
class Examined(BaseEvent):
    """The holder of the Lady of the Lake saw a seat's team, and passed her on."""

    #: Who held her.
    seat: Seat
    #: Who was examined, and holds her now.
    target: Seat


@event
class RoleRevealed(authoring.RoleRevealed[Role]):
    """The spy who is to assassinate showed its role to all."""


@event("{seat} named {target} as Merlin.")
class Assassinated(BaseEvent):
    """A spy named the seat that it took for Merlin."""

    #: The spy.
    seat: Seat
    #: Whom it named.
    target: Seat


@event
class GameEnded(authoring.GameEnded[Team, Reason]):
    """The game is over."""


#: Any event of The Resistance.
Event = (
    Said
    | RoleDealt
    | RoleSeen
    | GameStarted
    | Proposed
    | Voted
    | MissionCardPlayed
    | MissionEnded
    | PlotsDrawn
    | PlotGiven
    | PlotUsed
    | PlotKept
    | PlotTaken
    | PlotDiscarded
    | VotedOpenly
    | MissionCardRevealed
    | MissionCardSeen
    | TeamSeen
    | CandidatesSeen
    | Examined
    | RoleRevealed
    | Assassinated
    | GameEnded
)
