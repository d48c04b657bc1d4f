"""The secrets and the moves behind the events of Secret Hitler."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from hiddenroles import authoring

from . import events
from .game import SecretHitler
from .knowledge import Knowledge
from .model import HAND, Phase, Role, Setup
from .moves import Discard, Move
from .rules import VOTES, Rules

_ROUND_EVENTS = events.RoundStarted, events.Nominated
_BOOKKEEPING = (
    events.RoundStarted,
    events.TrackerAdvanced,
    events.ProvedNotHitler,
    events.PoliciesPassed,
    events.Reshuffled,
    events.Peeked,
    events.GameEnded,
)


class Reconstruction(authoring.Reconstruction[SecretHitler, Rules, Knowledge]):
    """How a game of Secret Hitler is rebuilt from events."""

    unordered: ClassVar[Mapping[type[Any], str]] = {
        events.PoliciesDrawn: "policies",
        events.PoliciesReceived: "policies",
    }

    def setup(self, roles: tuple[Role, ...]) -> Setup:
        known = self.belief
        for pile in known.piles:
            known.require(pile.rests, "no order of the tiles fits it and all that was seen before")
        piles = [pile.sample(self.rng) for pile in known.piles]
        self.discards = [tiles[0] for _, draws in piles for tiles in draws if len(tiles) == HAND]
        deck, *reshuffles = (order for order, _ in piles)
        presidents = (e.president for e in known.view.events if isinstance(e, _ROUND_EVENTS))
        return Setup(roles, next(presidents, None), deck, reshuffles)

    def moves(self, world: Rules, ahead: Sequence[events.Event]) -> Iterable[Mapping[int, Move]]:
        if world.table.phase is Phase.DISCARD and self.discards:
            return [{world.table.president: Discard(self.discards.pop(0))}]
        if world.table.phase is not Phase.VOTE:
            return super().moves(world, ahead)
        match next((event for event in ahead if not event.private), None):
            case events.Voted(votes=votes):
                return [{seat: VOTES[bool(votes[seat])] for seat in world.to_act}]
        return []

    def follows(self, event: events.Event, *, last: bool) -> bool:
        match event:
            case (
                events.PoliciesClaimed(liberal=None)
                | events.PeekClaimed(liberal=None)
                | events.PartyClaimed(party=None)
            ):
                return not last  # Silence is a pass once the game has gone on.
            case events.RoundStarted(step=0):
                return not last
        # Whether the game goes on after an election or an execution can depend on a hidden role.
        seat = self.belief.on_trial
        if last and seat is not None and not self.belief.is_settled(seat, [Role.HITLER]):
            return False
        return isinstance(event, _BOOKKEEPING)
