"""The games that can be reconstructed, and their events as another host would report them."""

import attrs

from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.helpers import ALL_GAMES

GAMES = [game for game in ALL_GAMES if game.name in ("resistance", "secret_hitler")]

#: What the rules, or the events that come later, tell as well.
DERIVED = (
    r.GameStarted,
    r.PlotKept,
    r.PlotDiscarded,
    r.VotedOpenly,
    r.RoleRevealed,
    sh.RoundStarted,
    sh.TrackerAdvanced,
    sh.ProvedNotHitler,
    sh.PoliciesPassed,
    sh.VetoProposed,
    sh.Reshuffled,
    sh.Peeked,
)
#: The endings that tell a role. The others can be read off the table.
TELLING = ("hitler_elected", "hitler_executed", "merlin_assassinated", "three_successes")


def follows(event):
    if isinstance(event, r.GameEnded | sh.GameEnded):
        return event.reason not in TELLING
    return isinstance(event, (*DERIVED, r.PlotsDrawn))


def stepless(events):
    return [attrs.evolve(event, step=0) for event in events]


def bare(events):
    """Return the events of a whole game without their steps, and without those that follow."""
    return stepless(event for event in events if not follows(event))


def saw(state, seat, events):
    """Return whether the seat saw these events in this order, among others."""
    seen = iter(stepless(state.observe(seat).events))
    return all(event in seen for event in stepless(events))
