"""The games that can be reconstructed, and their events as another host would report them."""

import attrs

from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.helpers import ALL_GAMES

GAMES = [game for game in ALL_GAMES if game.name in ("resistance", "secret_hitler")]

#: The events that tell no choice and no result.
BOOKKEEPING = (
    r.GameStarted,
    r.PlotKept,
    r.PlotDiscarded,
    sh.RoundStarted,
    sh.TrackerAdvanced,
    sh.ProvedNotHitler,
    sh.PoliciesPassed,
    sh.Reshuffled,
    sh.Peeked,
)
#: The endings that may tell a role. The others can be read off the table.
TELLING = ("hitler_elected", "hitler_executed", "merlin_assassinated", "three_successes")


def follows(event):
    match event:
        case r.GameEnded() | sh.GameEnded():
            return event.reason not in TELLING
        case sh.PoliciesClaimed() | sh.PeekClaimed():
            return event.liberal is None
        case sh.PartyClaimed():
            return event.party is None
        case r.PlotUsed():
            return event.plot == "establish_confidence"
    return isinstance(event, BOOKKEEPING)


def stepless(events):
    """Return the events without their steps, and with tuples for any lists."""
    return [
        type(event)(**{k: tuple(v) if type(v) is list else v for k, v in fields.items()})
        for event in events
        for fields in [attrs.asdict(event, recurse=False) | {"step": 0}]
    ]


def bare(events):
    """Return the events of a whole game without those that follow."""
    return [event for event in events if not follows(event)]


def saw(state, seat, events):
    """Return whether the seat saw these events in this order, among others."""
    seen = iter(stepless(state.observe(seat).events))
    return all(event in seen for event in stepless(events))
