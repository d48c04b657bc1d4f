"""What a view of The Resistance says about the roles and the hidden cards."""

from __future__ import annotations

from random import Random
from typing import NamedTuple

from hiddenroles.core.belief import assignments, require
from hiddenroles.core.frozen import cached, minus
from hiddenroles.core.seats import other_than
from hiddenroles.games.resistance import events, rules
from hiddenroles.games.resistance.game import View
from hiddenroles.games.resistance.model import (
    CAST,
    MAX_REJECTIONS,
    MISSIONS_TO_WIN,
    PLOT_DECK,
    PLOTS_DRAWN,
    Phase,
    Plot,
    Role,
)
from hiddenroles.games.resistance.world import World

SHOWS_A_ROLE = (Plot.ESTABLISH_CONFIDENCE, Plot.OPEN_UP, Plot.OVERHEARD_CONVERSATION)
ON_MISSION = (Phase.OPEN_MISSION, Phase.MISSION, Phase.CLOSE_EYE)
WITH_TEAM = (Phase.OPEN_VOTE, Phase.VOTE, Phase.NO_CONFIDENCE, Phase.IN_THE_SPOTLIGHT, *ON_MISSION)


class Failures(NamedTuple):
    """This many failures were played among these seats."""

    number: int
    seats: tuple[int, ...]


def mission_evidence(view: View) -> tuple[tuple[Failures, ...], dict[int, bool]]:
    """Return where failures were played, and the cards seen of the mission under way."""
    found = []
    seen: dict[int, bool] = {}
    for event in view.events:
        if isinstance(event, events.MissionCardPlayed) and view.seat is not None:
            seen[view.seat] = event.success
        elif isinstance(event, events.MissionCardSeen | events.MissionCardRevealed):
            seen[event.seat] = event.success
        elif isinstance(event, events.MissionEnded):
            failed = [seat for seat in seen if not seen[seat]]
            unseen = Failures(event.failures - len(failed), other_than(event.seats, *seen))
            require(0 <= unseen.number <= len(unseen.seats), "a mission's failures do not add up")
            found += [unseen, *(Failures(1, (seat,)) for seat in failed)]
            seen = {}
    found += [Failures(1, (seat,)) for seat in seen if not seen[seat]]
    require(len(found) <= 40, "there are too many missions")
    return tuple(failures for failures in found if failures.number), seen


def possible_roles(view: View) -> tuple[tuple[Role, ...], ...]:
    """Weigh the roles shown, the failures counted and the mission cards seen."""
    evidence, _ = mission_evidence(view)
    return _fitting(
        view.game.players, view.known_roles, () if view.game.resistance_may_fail else evidence
    )


@cached(512)
def _fitting(
    players: int, known: tuple[Role | None, ...], evidence: tuple[Failures, ...]
) -> tuple[tuple[Role, ...], ...]:
    return tuple(
        roles
        for roles in assignments(CAST[players], known)
        if all(sum(roles[seat] is Role.SPY for seat in seats) >= n for n, seats in evidence)
    )


class Belief:
    """The plots still in the deck, and the mission cards that the viewer has seen."""

    def __init__(self, view: View) -> None:
        self.view = view
        _, self.seen = mission_evidence(view)
        drawn = [p for e in view.events if isinstance(e, events.PlotsDrawn) for p in e.plots]
        self.plots = minus(PLOT_DECK[view.game.players] if view.game.plots else (), *drawn)
        self.check(tuple(drawn))

    def check(self, drawn: tuple[Plot, ...]) -> None:
        game, table = self.view.game, self.view.table
        first = rules.first_table(game.players, game.two_fails_on_fourth, 0)
        ended = [event for event in self.view.events if isinstance(event, events.MissionEnded)]
        require(
            table.team_sizes == first.team_sizes
            and table.failures_needed == first.failures_needed
            and table.results == tuple(mission.success for mission in ended)
            and table.failures == tuple(mission.failures for mission in ended)
            and all(
                len(mission.seats) == first.team_sizes[n]
                and mission.success == (mission.failures < first.failures_needed[n])
                for n, mission in enumerate(ended)
            ),
            "the missions do not add up",
        )
        held = [plot for plots in table.plots for plot in plots]
        minus(drawn, *held, *table.drawn_plots)
        require(rules.IMMEDIATE.isdisjoint(held), "an immediate plot is held")
        if table.phase is Phase.OVER:
            return
        require(
            0 <= table.rejections < MAX_REJECTIONS
            and max(map(table.results.count, (True, False))) < MISSIONS_TO_WIN,
            "the game would be over",
        )
        size = table.team_sizes[len(ended)] if table.phase in WITH_TEAM else 0
        require(len(table.proposal) == size, "the proposal does not fit the phase")
        require(
            {table.spotlit, *table.watched, *self.seen}
            <= {None, *(table.proposal if table.phase in ON_MISSION else ())},
            "a mission card is known of a seat that is not on the mission",
        )
        require(
            len(table.open_votes) in (0, game.players if table.phase is Phase.VOTE else 0),
            "open_votes do not fit the phase",
        )
        plot = rules.PLOT_OF.get(table.phase)
        require(
            table.asked is None
            if plot is None
            else table.asked is not None
            and plot in (drawn if plot in rules.IMMEDIATE else table.plots[table.asked]),
            "the seat that is asked has no such plot",
        )
        undrawn = table.phase is Phase.STRONG_LEADER and table.rejections == 0
        draws = (len(ended) + 1 - undrawn) * PLOTS_DRAWN[game.players] * game.plots
        require(len(drawn) == draws, "the plots drawn do not add up")

    def brief(self, w: World) -> None:
        rules.show_roles(w)
        for event in self.view.events:
            if isinstance(event, events.PlotUsed) and event.plot in SHOWS_A_ROLE:
                assert event.target is not None
                seat, viewer = rules.role_shown(event.plot, event.seat, event.target)
                w.show_role(seat, to=viewer)

    def hide(self, w: World, rng: Random) -> None:
        if self.plots:
            w.plot_deck = tuple(rng.sample(self.plots, len(self.plots)))
        if w.table.phase is Phase.CLOSE_EYE:
            w.mission_cards = tuple(
                self.seen.get(seat, rng.choice(cards).success)
                for seat, cards in rules.ask_for_cards(w).items()
            )
