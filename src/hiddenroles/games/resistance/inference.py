"""What a view of The Resistance says about the roles and the hidden cards."""

from __future__ import annotations

from functools import cached_property
from itertools import combinations
from random import Random

from hiddenroles import authoring
from hiddenroles.core.seats import other_than
from hiddenroles.games.resistance import events
from hiddenroles.games.resistance.game import View
from hiddenroles.games.resistance.model import (
    ASSASSINS,
    IMMEDIATE,
    LADY_MISSIONS,
    LIKE_MERLIN,
    MISSIONS_TO_WIN,
    PLOT_DECK,
    PLOT_OF,
    SEES,
    SHOWS_A_ROLE,
    SPIES,
    SPY_ROLES,
    Phase,
    Plot,
    Role,
    Team,
)
from hiddenroles.games.resistance.rules import Rules, first_table

ON_MISSION = (Phase.OPEN_MISSION, Phase.MISSION, Phase.CLOSE_EYE)
WITH_TEAM = (Phase.OPEN_VOTE, Phase.VOTE, Phase.NO_CONFIDENCE, Phase.IN_THE_SPOTLIGHT, *ON_MISSION)


class Belief(authoring.Belief[View, Rules]):
    """Where failures were played, the plots still in the deck, and the mission cards seen."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        #: Seats, each with how many failures were played among them.
        self.failures: set[tuple[frozenset[int], int]] = set()
        #: The cards that the viewer knows of the mission under way.
        self.seen: dict[int, bool] = {}
        self.drawn: list[Plot] = []
        self.ended: list[events.MissionEnded] = []
        self.uncovered: list[events.PlotUsed] = []
        #: The spies that the viewer was shown at the deal, as a character.
        self.briefed: set[int] = set()
        for event in view.events:
            match event:
                case events.MissionCardPlayed() if view.seat is not None:
                    self.see(view.seat, event.success)
                case events.MissionCardSeen() | events.MissionCardRevealed():
                    self.see(event.seat, event.success)
                case events.MissionEnded():
                    self.count(event)
                case events.TeamSeen(step=0):
                    self.briefed.add(event.seat)
                case events.PlotsDrawn():
                    self.drawn += event.plots
                case events.PlotUsed() if event.plot in SHOWS_A_ROLE:
                    self.uncovered.append(event)

    def see(self, seat: int, success: bool) -> None:
        self.seen[seat] = success
        self.failures.add((frozenset([seat]), int(not success)))

    def count(self, mission: events.MissionEnded) -> None:
        unseen = other_than(mission.seats, *self.seen)
        failures = mission.failures - [*self.seen.values()].count(False)
        self.require(0 <= failures <= len(unseen), "a mission's failures do not add up")
        self.failures.add((frozenset(unseen), failures))
        self.ended.append(mission)
        self.seen = {}

    @cached_property
    def sides(self) -> set[tuple[bool, ...]]:
        """Each way in which the spies may sit: per seat, whether it is one."""
        game, known = self.view.game, self.view.known_teams
        seats = [seat for seat, team in enumerate(known) if team is not Team.RESISTANCE]
        evidence = [(frozenset([s]), 1) for s, team in enumerate(known) if team is Team.SPIES]
        if not game.resistance_may_fail:
            evidence += [(among, failures) for among, failures in self.failures if failures]
        return {
            tuple([seat in spies for seat in range(game.players)])
            for spies in combinations(seats, SPIES[game.players])
            if all(len(among.intersection(spies)) >= least for among, least in evidence)
        }

    def may_be(self, seat: int, role: Role) -> bool:
        view = self.view
        if view.game.characters and view.role is not None:
            # Whom a character was not shown at the deal tells as much as whom it was.
            if (seat in self.briefed) != (role in SEES[view.role]):
                return False
            if view.role is Role.PERCIVAL and (seat in view.merlin_candidates) != (
                role in LIKE_MERLIN
            ):
                return False
        return any(side[seat] == (role in SPY_ROLES) for side in self.sides)

    def allows(self, roles: tuple[Role, ...]) -> bool:
        return tuple(map(SPY_ROLES.__contains__, roles)) in self.sides

    @cached_property
    def plots(self) -> tuple[Plot, ...]:
        game = self.view.game
        return self._less(PLOT_DECK[game.players] if game.plots else (), self.drawn)

    def recall(self, world: Rules) -> None:
        for event in self.uncovered:
            assert event.target is not None
            world.uncover(event.plot, event.seat, event.target)
        for examined in self._every(events.Examined):
            world.show_team(examined.target, to=examined.seat)

    def hide(self, world: Rules, rng: Random) -> None:
        if self.plots:
            world.plot_deck = tuple(rng.sample(self.plots, len(self.plots)))
        if world.table.phase is Phase.CLOSE_EYE:
            world.mission_cards = tuple(
                self.seen.get(seat, rng.choice(cards).success)
                for seat, cards in world.ask_for_cards().items()
            )

    def check(self) -> None:
        game, table = self.view.game, self.view.table
        first = first_table(game.players, game.two_fails_on_fourth, 0)
        sizes = first.team_sizes
        self.require(
            (table.team_sizes, table.failures_needed) == (sizes, first.failures_needed)
            and table.results == tuple(mission.success for mission in self.ended)
            and table.failures == tuple(mission.failures for mission in self.ended)
            and [(mission.mission, len(mission.seats)) for mission in self.ended]
            == list(enumerate(sizes[: len(self.ended)], start=1)),
            "the missions do not follow from the events",
        )
        held = [plot for plots in table.plots for plot in plots]
        self._less(tuple(self.drawn), [*held, *table.drawn_plots])
        self.require(
            IMMEDIATE.isdisjoint(held) and all(e.target is not None for e in self.uncovered),
            "an immediate plot was not resolved",
        )
        self.check_lady()
        self.require(
            all(self.view.known_teams[e.seat] is e.team for e in self._every(events.TeamSeen))
            and all(
                e.seats == self.view.merlin_candidates for e in self._every(events.CandidatesSeen)
            ),
            "its teams differ from those that were shown",
        )
        if self.view.outcome is None:
            self.check_phase()

    def check_lady(self) -> None:
        game, table = self.view.game, self.view.table
        examined = self._every(events.Examined)
        holders = [event.seat for event in examined] + [table.lady]
        due = sum(mission <= len(self.ended) for mission in LADY_MISSIONS)
        self.require(
            (table.lady is not None) == game.lady_of_the_lake
            and holders[1:] == [event.target for event in examined]
            and table.past_ladies == tuple(sorted(event.seat for event in examined))
            and len(examined) + (table.phase is Phase.LADY_OF_THE_LAKE)
            <= due * game.lady_of_the_lake,
            "the Lady of the Lake does not follow from the events",
        )

    def check_phase(self) -> None:
        table = self.view.table
        if table.phase is Phase.ASSASSINATION:
            self.require(
                Role.MERLIN in self.view.game.characters
                and table.results.count(True) == MISSIONS_TO_WIN
                and table.asked is not None
                and self.view.known_roles[table.asked] in ASSASSINS,
                "nobody is to assassinate",
            )
            return
        self.require(
            max(map(table.results.count, (True, False))) < MISSIONS_TO_WIN, "the game would be over"
        )
        rejections = 0
        for event in self.view.events:
            match event:
                case events.MissionEnded():
                    rejections = 0
                case events.Voted(approved=False) | events.PlotUsed(plot=Plot.NO_CONFIDENCE):
                    rejections += 1
        self.require(table.rejections == rejections, "the rejections do not follow from the events")
        size = table.team_sizes[len(self.ended)] if table.phase in WITH_TEAM else 0
        aboard = table.proposal if table.phase in ON_MISSION else ()
        self.require(
            len(table.proposal) == size
            and {table.spotlit, *table.watched, *self.seen} <= {None, *aboard}
            and (table.spotlit is not None or table.phase is not Phase.OPEN_MISSION)
            and len(table.open_votes) in (0, len(table.plots) if table.phase is Phase.VOTE else 0),
            "the team or the votes do not fit the phase",
        )
        plot = PLOT_OF.get(table.phase)
        self.require(
            table.asked is None
            if plot is None
            else table.asked is not None
            and plot in (self.drawn if plot in IMMEDIATE else table.plots[table.asked]),
            "the seat that is asked has no such plot",
        )
