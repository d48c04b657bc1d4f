"""The moves and the secrets behind the events of The Resistance."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile
from typing import Any, ClassVar

from hiddenroles.core.deal import MAX_PLAYERS
from hiddenroles.core.frozen import minus, put
from hiddenroles.core.model import shared
from hiddenroles.core.seats import other_than
from hiddenroles.games.resistance import events
from hiddenroles.games.resistance.events import Event
from hiddenroles.games.resistance.game import Resistance
from hiddenroles.games.resistance.model import (
    ASSASSINS,
    IMMEDIATE,
    MISSIONS_TO_WIN,
    PLOT_DECK,
    PLOT_OF,
    SPY_ROLES,
    TEAM_OF,
    Phase,
    Plot,
    Reason,
    Role,
    Setup,
    Table,
    cast_for,
)
from hiddenroles.games.resistance.moves import (
    Assassinate,
    Examine,
    GivePlot,
    Move,
    PlayMission,
    Propose,
    TakePlot,
    UsePlot,
    Vote,
)
from hiddenroles.games.resistance.rules import PASS, Rules
from hiddenroles.reconstruction import part
from hiddenroles.reconstruction.part import after, before, first

CARDS = (events.MissionCardPlayed, events.MissionCardRevealed, events.MissionCardSeen)
ON_MISSION = (*CARDS, events.PlotUsed, events.PlotKept)


class Reconstruction(part.Reconstruction[Resistance, Rules]):
    """Rehearses with a table of spies, who may play any card."""

    unordered: ClassVar[Mapping[type[Any], str]] = {
        events.Proposed: "seats",
        events.MissionEnded: "seats",
        events.CandidatesSeen: "seats",
        events.PlotsDrawn: "plots",
    }
    _side = SPY_ROLES
    #: The cards that were given of the mission under way, by seat.
    seen: tuple[tuple[int, bool], ...] = ()
    #: The fewest and the most failures of a last mission whose count was not given.
    harmless = (0, MAX_PLAYERS)
    #: Whom the assassin named.
    named: int | None = None

    # The deal

    def setup(self, roles: tuple[Role, ...] | None) -> Setup:
        return Setup(roles, self.first_leader(), self.plots() if self.game.plots else None)

    def first_leader(self) -> int | None:
        """Count back from the first leader who is named."""
        votes = 0
        for event in self.events:
            if hasattr(event, "leader"):
                return int(event.leader - votes) % self.game.players
            votes += isinstance(event, events.Voted)
        return None

    def plots(self) -> list[Plot]:
        """Return the top of the plot deck, as far as the events show one that it could have."""
        top: list[Plot] = []
        handed_out, last = 0, None
        for event in self.events:
            if isinstance(event, events.PlotsDrawn):
                top += event.plots
            elif (gift := gift_of(event)) and not (
                isinstance(last, events.PlotGiven)
                and last.plot in IMMEDIATE
                and not isinstance(event, events.PlotGiven)
                and gift == gift_of(last)
            ):
                handed_out += 1
                top += [gift.plot] * (handed_out > len(top))
            last = event
        left = PLOT_DECK[self.game.players]
        for count, plot in enumerate(top):
            if plot not in left:
                return top[:count]
            left = minus(left, plot)
        return top

    # The moves

    def moves(self, world: Rules, ahead: Sequence[Event]) -> Mapping[int, Move] | None:
        phase = world.table.phase
        if phase in (Phase.MISSION, Phase.OPEN_MISSION):
            return self.cards(world, ahead)
        if phase is Phase.OPEN_VOTE:
            return self.open_votes(world, ahead)
        if phase is Phase.VOTE and isinstance(ahead[0], events.Voted):
            return {seat: shared(Vote, approve) for seat, approve in enumerate(ahead[0].votes)}
        move = None if phase is Phase.VOTE else self.move(world, ahead)
        return None if move is None else {world.to_act[0]: move}

    def move(self, world: Rules, ahead: Sequence[Event]) -> Move | None:
        """Return the move of the one seat that is asked."""
        (seat,) = world.to_act
        move: Move | None = None
        match world.table.phase, ahead[0]:
            case Phase.PROPOSAL, events.Proposed(seats=seats):
                move = Propose(seats)
            case Phase.PROPOSAL, events.Voted() | events.VotedOpenly():
                rest = after(events.Voted, before(events.Proposed, ahead))
                ended = first(events.MissionEnded, rest)
                move = None if ended is None else Propose(ended.seats)
            case Phase.GIVE_PLOT, event:
                move = gift_of(event)
            case Phase.TAKE_RESPONSIBILITY, events.PlotTaken(plot=plot, holder=holder):
                move = TakePlot(plot, holder)
            case Phase.LADY_OF_THE_LAKE, events.Examined(target=target) | events.TeamSeen(
                seat=target
            ):
                move = Examine(target)
            case Phase.LADY_OF_THE_LAKE, _ if later := first(events.Examined, ahead):
                move = Examine(later.seat)
            case Phase.ASSASSINATION, events.Assassinated(target=target):
                move = Assassinate(target)
            case phase, event if phase in PLOT_OF:
                move = self.use(seat, PLOT_OF[phase], event)
        return move

    def use(self, seat: int, plot: Plot, event: Event) -> Move:
        """Return what a seat does with a plot. It keeps it, unless the next event shows its use."""
        match plot, event:
            case _, events.PlotUsed() as used if (used.seat, used.plot) == (seat, plot):
                return UsePlot(plot, used.target)
            case Plot.STRONG_LEADER, _ if getattr(event, "leader", None) == seat:
                return UsePlot(plot)
            case Plot.IN_THE_SPOTLIGHT, events.MissionCardRevealed(seat=target):
                return UsePlot(plot, target)
            case (Plot.CLOSE_EYE, events.MissionCardSeen(seat=target)) | (
                Plot.OVERHEARD_CONVERSATION,
                events.RoleSeen(seat=target) | events.TeamSeen(seat=target),
            ) if seat == self.seat:
                return UsePlot(plot, target)
            case Plot.OPEN_UP, events.RoleSeen() | events.TeamSeen():
                return UsePlot(plot, self.seat)
        return PASS

    def open_votes(self, world: Rules, ahead: Sequence[Event]) -> dict[int, Move]:
        votes = {seat: self.rng.random() < 0.5 for seat in world.to_act}
        if voted := first(events.Voted, ahead):
            votes |= enumerate(voted.votes)
        for event in reversed(before(events.Voted, ahead)):
            if isinstance(event, events.VotedOpenly):
                votes[event.seat] = event.approve
        return {seat: Vote(votes[seat]) for seat in world.to_act}

    def cards(self, world: Rules, ahead: Sequence[Event]) -> dict[int, Move]:
        """Return the team's cards: those that were seen, and failures up to the count."""
        table, mission = (
            world.table,
            [*takewhile(lambda event: isinstance(event, ON_MISSION), ahead)],
        )
        seen = dict(self.card(event) for event in reversed(mission) if isinstance(event, CARDS))
        if table.spotlit is not None and table.spotlit_success is not None:
            seen[table.spotlit] = table.spotlit_success
        free = [seat for seat, cards in world.cards_of(table.proposal).items() if len(cards) > 1]
        failing = [seat for seat in free if seen.get(seat) is False]
        unseen = [seat for seat in free if seat not in seen]
        failures = 0
        if len(mission) == len(ahead):  # The events stop before the count.
            failures = len(failing) + sum(self.rng.random() < 0.5 for _ in unseen)
            failures = min(max(failures, self.harmless[0]), self.harmless[1])
        elif isinstance(ended := ahead[len(mission)], events.MissionEnded):
            failures = ended.failures
        self.rng.shuffle(unseen)
        failing += unseen[: max(0, failures - len(failing))]
        return {seat: shared(PlayMission, seat not in failing) for seat in world.to_act}

    def card(self, event: Any) -> tuple[int, bool]:
        """Return whose mission card an event shows, and the card."""
        seat: Any = getattr(event, "seat", self.seat)
        return seat, event.success

    # The evidence

    @cached_property
    def assassin(self) -> Role:
        cast = cast_for(self.game.players, self.game.characters)
        return next((role for role in ASSASSINS if role in cast), Role.SPY)

    @cached_property
    def stand_ins(self) -> tuple[Role, ...]:
        """Roles with which the assassination goes as the events say."""
        shown = (
            e.seat for e in self.events if type(e) in (events.RoleRevealed, events.Assassinated)
        )
        return put((Role.SPY,) * self.game.players, next(shown, 0), self.assassin)

    def arrange(self, world: Rules, ahead: Sequence[Event]) -> None:
        world.roles = self.stand_ins
        match ahead[:2]:
            case events.Assassinated(target=target), events.GameEnded(
                reason=Reason.MERLIN_ASSASSINATED
            ):
                world.roles = put(world.roles, target, Role.MERLIN)

    def note(self, event: Event, world: Rules, *, given: bool) -> bool:
        if isinstance(event, events.MissionEnded):
            return self.count(event, world.table, given=given)
        if not given:
            return not isinstance(event, events.Voted)
        if isinstance(event, CARDS):
            seat, success = self.card(event)
            self.seen += ((seat, success),)
            return success or self.failed(1, (seat,))
        match event:
            case events.RoleSeen() | events.RoleRevealed():
                return self.allow(event.seat, [event.role])
            case events.TeamSeen():
                return self.allow(event.seat, [r for r in Role if TEAM_OF[r] is event.team])
            case events.Assassinated():
                self.named = event.target
                return self.allow(event.seat, [self.assassin])
            case events.GameEnded() if self.named is not None:
                hit = event.reason is Reason.MERLIN_ASSASSINATED
                return self.allow(self.named, [r for r in Role if (r is Role.MERLIN) == hit])
        return True

    def count(self, mission: events.MissionEnded, table: Table, *, given: bool) -> bool:
        seen, self.seen = dict(self.seen), ()
        unseen = other_than(mission.seats, *seen)
        known = [*seen.values()].count(False)
        if given:
            return self.failed(mission.failures - known, unseen)
        if not unseen or not (self.game.resistance_may_fail or self._seating.could_have(1, unseen)):
            return True  # No card is in doubt.
        if not isinstance(self.events[-1], ON_MISSION):
            return table.results.count(True) == MISSIONS_TO_WIN  # The ending tells the result.
        # The events stop before the count, so they do not end the game.
        earlier, needed = table.results[:-1], table.failures_needed[mission.mission - 1]
        wins, loses = (earlier.count(result) + 1 == MISSIONS_TO_WIN for result in (True, False))
        wins &= Role.MERLIN not in self.game.characters
        if loses and not wins:
            self.harmless = (0, needed - 1)
        elif wins and not loses and self.failed(needed - known, unseen):
            self.harmless = (needed, MAX_PLAYERS)
        return False

    def failed(self, count: int, among: tuple[int, ...]) -> bool:
        return self.game.resistance_may_fail or self._seating.require(count, among)


def gift_of(event: Event) -> GivePlot | None:
    """Return the gift that an event tells of. An immediate plot shows it as it resolves."""
    match event:
        case events.PlotGiven():
            return GivePlot(event.plot, event.to)
        case events.PlotUsed() | events.PlotDiscarded() if event.plot in IMMEDIATE:
            return GivePlot(event.plot, event.seat)
        case events.PlotTaken():
            return GivePlot(Plot.TAKE_RESPONSIBILITY, event.seat)
    return None
