"""What a seat's events prove in The Resistance: the roles, the cards, and each mission's course."""

from functools import cached_property
from random import Random

import attrs

from hiddenroles import authoring

from . import events
from .game import View
from .model import LIKE_MERLIN, PLOT_DECK, SHOWS_A_ROLE, Phase, Plot, Reason, Role, Team
from .rules import Rules

CardEvent = events.MissionCardPlayed | events.MissionCardSeen | events.MissionCardRevealed


@attrs.define
class Proposal:
    leader: int
    seats: tuple[int, ...]
    #: Per seat, once they are shown.
    votes: tuple[bool, ...] = ()


@attrs.define
class Mission:
    """What happened from a mission's first proposal on."""

    proposals: list[Proposal] = attrs.Factory(list)
    #: The events that showed the viewer a card, each with who played that card.
    seen: list[tuple[int, CardEvent]] = attrs.Factory(list)
    ended: events.MissionEnded | None = None

    @property
    def cards(self) -> dict[int, bool]:
        return {seat: event.success for seat, event in self.seen}


class Knowledge(authoring.Belief[View, Rules]):
    """What a view of The Resistance proves."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        #: Each mission so far. It has the ``cards`` that the viewer knows, as ``{seat: success}``,
        #: and ``ended``, which is its ``MissionEnded`` or ``None``.
        self.missions: list[Mission] = [Mission()]
        #: The plots that have left the deck, in order.
        self.drawn: list[Plot] = []
        #: The events in which one seat saw another's role or team.
        self.looks: list[events.PlotUsed | events.Examined] = []
        #: The spies that the viewer was shown at the deal, as a character.
        self.briefed: set[int] = set()
        #: Whether the assassin was shown, and whom it named.
        self.assassination = False
        self.named: int | None = None
        for seat, team in enumerate(view.known_teams):
            if team is not None:
                self.see_team(seat, team)

    def learn(self, event: events.Event) -> None:
        mission = self.missions[-1]
        match event:
            case events.Proposed():
                if mission.ended:
                    self.missions.append(mission := Mission())
                mission.proposals.append(Proposal(event.leader, event.seats))
            case events.Voted() if mission.proposals:
                mission.proposals[-1].votes = event.votes
            case events.MissionEnded():
                mission.ended = event
                self.count_failures(mission)
            case events.MissionCardPlayed() if self.view.seat is not None:
                self.see_card(self.view.seat, event)
            case events.MissionCardSeen() | events.MissionCardRevealed():
                self.see_card(event.seat, event)
            case events.TeamSeen():
                self.see_team(event.seat, event.team)
                if event.step == 0:
                    self.briefed.add(event.seat)
            case events.PlotsDrawn():
                self.drawn += event.plots
            case events.PlotUsed() if event.plot in SHOWS_A_ROLE:
                self.looks.append(event)
            case events.Examined():
                self.looks.append(event)
            case events.RoleRevealed():
                self.assassination = True
            case events.Assassinated():
                self.named = event.target
            case events.GameEnded() if self.named is not None:
                hit = event.reason is Reason.MERLIN_ASSASSINATED
                narrow = self.deals.allow if hit else self.deals.forbid
                narrow(self.named, [Role.MERLIN], "The spies win exactly if they name Merlin.")

    def see_team(self, seat: int, team: Team) -> None:
        """Note that a seat is on this team."""
        narrow = self.deals.allow if team is Team.SPIES else self.deals.forbid
        narrow(seat, self.rules.SPY_ROLES, "A seat that is shown shows its true team.")

    def see_card(self, seat: int, event: CardEvent) -> None:
        mission = self.missions[-1]
        mission.seen.append((seat, event))
        self.blame(int(not event.success), [seat])
        self.count_failures(mission)

    def count_failures(self, mission: Mission) -> None:
        """Blame a finished mission's failures on the members whose cards were not seen."""
        if mission.ended:
            cards = mission.cards
            unseen = [seat for seat in mission.ended.seats if seat not in cards]
            failures = mission.ended.failures - [*cards.values()].count(False)
            self.require(0 <= failures <= len(unseen), "the mission's cards do not add up to that")
            self.blame(failures, unseen)

    def blame(self, failures: int, seats: list[int]) -> None:
        """Note that these seats played so many failures between them."""
        if not self.view.game.resistance_may_fail:
            spies = self.rules.SPY_ROLES
            self.deals.at_least(failures, seats, spies, "Only a spy may play a failure.")

    def may_be(self, seat: int, role: Role) -> bool:
        """Whom a character was not shown at the deal tells as much as whom it was."""
        view = self.view
        if not view.game.characters or view.role is None:
            return True
        if view.role is Role.PERCIVAL:
            return (seat in view.merlin_candidates) == (role in LIKE_MERLIN)
        return (seat in self.briefed) == self.rules.sees_as_spy(view.role, role)

    # Sampled worlds

    @cached_property
    def plots(self) -> tuple[Plot, ...]:
        """The plots that are still in the deck."""
        game = self.view.game
        return self.remaining(PLOT_DECK[game.players] if game.plots else (), self.drawn)

    def recall(self, world: Rules) -> None:
        for event in self.looks:
            assert event.target is not None
            if isinstance(event, events.Examined):
                world.show_team(event.target, to=event.seat)
            else:
                world.uncover(event.plot, event.seat, event.target)

    def hide(self, world: Rules, rng: Random) -> None:
        if self.plots:
            world.plot_deck = tuple(rng.sample(self.plots, len(self.plots)))
        if world.table.phase is Phase.CLOSE_EYE:
            self.hide_cards(world, rng)

    def hide_cards(self, world: Rules, rng: Random) -> None:
        """Draw the cards of a mission that have been played, and are not yet counted."""
        seen = self.missions[-1].cards
        world.mission_cards = tuple(
            seen.get(seat, rng.choice(cards).success)
            for seat, cards in world.ask_for_cards().items()
        )
