"""The secrets and the moves behind the events of The Resistance."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from hiddenroles import authoring

from . import events
from .game import Resistance
from .knowledge import Knowledge
from .model import Phase, Plot, Role, Setup
from .moves import Move, PlayMission
from .rules import VOTES, Rules

_NAME_THE_LEADER = events.GameStarted, events.PlotsDrawn, events.Proposed


class Reconstruction(authoring.Reconstruction[Resistance, Rules, Knowledge]):
    """How a game of The Resistance is rebuilt from events."""

    unordered: ClassVar[Mapping[type[Any], str]] = {
        events.Proposed: "seats",
        events.MissionEnded: "seats",
        events.CandidatesSeen: "seats",
        events.PlotsDrawn: "plots",
    }

    def setup(self, roles: tuple[Role, ...]) -> Setup:
        leaders = (e.leader for e in self.belief.view.events if isinstance(e, _NAME_THE_LEADER))
        return Setup(roles, next(leaders, None), self.belief.drawn or None)

    def moves(self, world: Rules, ahead: Sequence[events.Event]) -> Iterable[Mapping[int, Move]]:
        if world.table.phase is Phase.MISSION:
            return [self.cards(world)]
        if world.table.phase is not Phase.VOTE:
            return super().moves(world, ahead)
        match next((event for event in ahead if not event.private), None):
            case events.Voted(votes=votes):
                return [{seat: VOTES[votes[seat]] for seat in world.to_act}]
        return []

    def cards(self, world: Rules) -> dict[int, Move]:
        """Return the team's cards: those that were seen, and more failures up to the count."""
        mission = self.belief.missions[: len(world.table.results) + 1][-1]
        failing = [seat for seat, success in mission.cards.items() if not success]
        choices = world.ask_for_cards()
        free = [seat for seat in choices if len(choices[seat]) > 1 and seat not in mission.cards]
        self.rng.shuffle(free)
        if mission.ended:
            failing += free[: mission.ended.failures - len(failing)]
        else:
            failing += [seat for seat in free if self.rng.random() < 0.5]
        return {seat: PlayMission(seat not in failing) for seat in world.to_act}

    def follows(self, event: events.Event, *, last: bool) -> bool:
        match event:
            case events.GameStarted() | events.PlotKept():
                return not last  # Later events name the leader, or show that silence was a pass.
            case events.PlotDiscarded() | events.PlotUsed(plot=Plot.ESTABLISH_CONFIDENCE):
                return True
            case events.GameEnded():
                return not self.belief.assassination
        return False
