"""Planning walks, and the dog's."""

from functools import cached_property, lru_cache

from ..board import BLUE, RED, Board, SpaceKind
from ..layout import Windows, layout_of, routes_from
from ..model import ESCAPE_POINTS, KEYS, STEPS, Action, Card, Role, Team
from ..routes import neighbours, routes
from .estimates import Estimates

#: What is left of a goal's worth for each step that it is away.
PATIENCE = 0.85
#: How many goals a walk is weighed against, so that a large board costs no more.
GOALS = 6
#: The worth of an escape with Money. It is more than its points, since Money in hand is at risk.
GETAWAY = 2 * ESCAPE_POINTS


class Planner:
    """The worth of standing on each space, to one seat."""

    def __init__(self, estimates: Estimates) -> None:
        self.estimates, self.view, self.table = estimates, estimates.view, estimates.table
        self.layout = layout_of(self.view.game.board)
        #: How far the pawn can still walk after this turn.
        self.reach = STEPS * (self.view.game.rounds - self.table.round)

    @cached_property
    def prizes(self) -> dict[str, float]:
        """The spaces on which there is something to gain, with what it is worth."""
        estimates, table = self.estimates, self.table
        prizes = {space: self.prize(space, kind) for space, kind in self.layout.kind.items()}
        cuffs = estimates.team is Team.POLICE and Card.HANDCUFFS in self.view.hand
        for seat, space in enumerate(table.positions):
            if space is not None and seat != estimates.seat:
                if cuffs and estimates.arrest(seat) > 0:
                    prizes[space] += estimates.arrest(seat)
                if table.covered is not Action.PICKPOCKET:
                    prizes[space] += max(0, estimates.pickpocket(seat))
        return {space: prize for space, prize in prizes.items() if prize > 0}

    def prize(self, space: str, kind: SpaceKind) -> float:
        estimates, hand = self.estimates, self.view.hand
        if kind is SpaceKind.CARD:
            return estimates.unseen_card if self.table.draw_size or self.table.discards else 0
        if kind is SpaceKind.ROOM and hand:
            card = estimates.rooms[space]
            # A card that lies face down is one that somebody did not want.
            found = estimates.unseen_card / 2 if card is None else estimates.gain(card)
            return max(0, found - self.cheapest)
        if kind in KEYS and estimates.cash and self.view.role is Role.THIEF:
            return GETAWAY if KEYS[kind] in (None, *hand) else 0
        return 0

    @cached_property
    def cheapest(self) -> float:
        return min(map(self.estimates.loss, self.view.hand))

    def goals(self, start: str, dog: str, broken: Windows) -> list[tuple[float, str]]:
        """Return the best spaces to head for, each with its worth from here, best first."""
        ways = routes_from(self.layout, start, dog, broken)
        reach = self.reach + self.table.steps_left
        found = [
            (prize * PATIENCE ** len(ways[space]), space)
            for space, prize in self.prizes.items()
            if space in ways and space != dog and len(ways[space]) <= reach
        ]
        return sorted(found, reverse=True)[:GOALS]

    def prospects(self, start: str, dog: str, broken: Windows) -> float:
        """Return the worth of the best goal, were the pawn, the dog and the windows so."""
        return max(self.goals(start, dog, broken), default=(0, start))[0]

    def walks(self, start: str, ends: list[str]) -> dict[str, float]:
        """Return the worth of each walk: what it gains now, and how near it brings a goal."""
        dog, broken = self.table.dog, self.table.broken_windows
        if self.view.role is Role.THIEF and self.estimates.cash and Card.STEAK in self.view.hand:
            dog = BLUE  # It will be fed when the pawn gets near.
        ahead = dict.fromkeys(ends, 0.0)
        for _, goal in self.goals(start, dog, broken):
            ways = routes_from(self.layout, goal, dog, broken)
            for end in ends:
                # Only a card space has as much to give again.
                spent = end == goal and self.layout.kind[goal] is SpaceKind.ROOM
                if end in ways and len(ways[end]) <= self.reach + 1 and not spent:
                    ahead[end] = max(ahead[end], self.prizes[goal] * PATIENCE ** len(ways[end]))
        now = {end: 0 if end == dog else self.prizes.get(end, 0) for end in ends}
        return {end: now[end] + 1.5 * ahead[end] - self.risk(end) for end in ends}

    def risk(self, space: str) -> float:
        """Return the cost of standing with Money among rivals."""
        estimates = self.estimates
        if not estimates.cash:
            return 0
        company = [seat for seat, at in enumerate(self.table.positions) if at == space]
        return 0.15 * sum(map(estimates.rival, company))

    def guard(self, spaces: list[str]) -> dict[str, float]:
        """Return the worth of each place for the dog: how near it is to a vehicle under threat."""
        estimates, table = self.estimates, self.table
        seats = range(self.view.game.players)
        dangers = [estimates.thief(seat) * (0.1 + estimates.carries(seat)) for seat in seats]
        worth = dict.fromkeys(spaces, 0.0)
        for vehicle, ways in _dog_routes(self.view.game.board).items():
            walks = routes_from(self.layout, vehicle, vehicle, table.broken_windows)
            threat = sum(
                danger * PATIENCE ** len(walks[at or RED])
                for danger, at in zip(dangers, table.positions, strict=True)
            )
            usable = 1 if KEYS[self.layout.kind[vehicle]] is None else 0.2
            for space in spaces:
                if space in ways:
                    worth[space] = max(worth[space], usable * threat * PATIENCE ** len(ways[space]))
        return worth


@lru_cache(16)
def _dog_routes(board: Board) -> dict[str, dict[str, tuple[str, ...]]]:
    """Return the outdoor routes from each vehicle that stands outdoors."""
    outdoors = [space for space in board.spaces if space.outdoors]
    grounds = neighbours([space.name for space in outdoors], board.paths)
    return {space.name: routes(space.name, grounds) for space in outdoors if space.kind in KEYS}
