"""The games that can be reconstructed, and their events as another host would report them."""

import attrs

from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.helpers import ALL_GAMES

GAMES = [game for game in ALL_GAMES if game.name in ("resistance", "secret_hitler")]

#: What the rules, or the events that come later, tell as well.
DERIVED = (
    r.GameStarted,
    r.PlotsDrawn,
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
    sh.SpecialElectionCalled,
)
#: The endings that tell a role. The others can be read off the table.
TELLING = ("hitler_elected", "hitler_executed", "merlin_assassinated", "three_successes")


def follows(event):
    if isinstance(event, r.GameEnded | sh.GameEnded):
        return event.reason not in TELLING
    if isinstance(event, sh.PoliciesClaimed | sh.PeekClaimed):
        return event.liberal is None
    return isinstance(event, DERIVED) or (isinstance(event, sh.PartyClaimed) and not event.party)


def stepless(events):
    """Return the events without their steps, and with tuples for any lists."""
    return [
        type(event)(**{k: tuple(v) if type(v) is list else v for k, v in fields.items()})
        for event in events
        for fields in [attrs.asdict(event, recurse=False) | {"step": 0}]
    ]


def bare(events):
    """Return the events of a whole game without those that follow, and with few nominations."""
    kept = [event for event in events if not follows(event)]
    public = [event for event in kept if not event.private]
    # A team that goes is named again by its mission, and a Chancellor by the policy.
    named_again = {
        id(event)
        for event, result in zip(public[1:], public[3:], strict=False)
        if isinstance(event, r.Proposed | sh.Nominated)
        and (isinstance(result, r.MissionEnded) or type(result) is sh.PolicyEnacted)
        and getattr(result, "chancellor", True) is not None
    }
    if any(isinstance(event, r.PlotGiven | sh.SpecialElectionCalled) for event in events):
        return kept  # There the nomination may be needed to tell who leads.
    return [event for event in kept if id(event) not in named_again]


def saw(state, seat, events):
    """Return whether the seat saw these events in this order, among others."""
    seen = iter(stepless(state.observe(seat).events))
    return all(event in seen for event in stepless(events))
