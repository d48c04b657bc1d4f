"""An event may be left out exactly where it follows, and harmless orders are accepted."""

import random
from itertools import groupby

import attrs
import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.helpers import SOME_GAMES, finished, label
from tests.reconstruction.helpers import GAMES, saw, stepless
from tests.reconstruction.scenes import (
    ASSASSINATION,
    AVALON,
    AYE,
    FIVE,
    HITLER,
    JA,
    THREE_FASCIST,
    WON,
    F,
    L,
    failed,
    government,
    mission,
    shares,
)

PLOTS, NAY = r.Resistance(plots=True), r.Voted(votes=[False] * 5, approved=False)
SOME = [game for game in SOME_GAMES if game in GAMES]


def gift(leader, plot, to):
    return r.PlotGiven(leader=leader, plot=plot, to=to)


def used(seat, plot):
    return r.PlotUsed(seat=seat, plot=plot, target=None)


LOST = [*mission(1, [0, 1], 1), *mission(2, [0, 2, 3], 1), *mission(3, [0, 2], 1)]
NEXT = r.Proposed(leader=1, seats=[0, 1, 2])
#: Seat 3 is to execute.
FOUR_FASCIST = [*THREE_FASCIST, *government(3, 0, F)]
SHOT = sh.Executed(president=3, target=1)
LIBERALS_WON = sh.GameEnded(team=L, reason="hitler_executed")
NO_CONFIDENCE = [gift(0, "no_confidence", 3), *WON[:2]]


@pytest.mark.parametrize(
    ("game", "known", "before", "missing", "after"),
    [
        # No spy went.
        (FIVE, {"roles": {3: "spy", 4: "spy"}}, WON[:2], WON[2], [NEXT]),
        # The game is won after three missions.
        (
            FIVE,
            {},
            WON[:2],
            WON[2],
            [*WON[3:], r.GameEnded(team="resistance", reason="three_successes")],
        ),
        # It is lost after three, and only one of the team could fail.
        (
            FIVE,
            {"roles": {0: "spy", 4: "spy"}},
            LOST[:2],
            LOST[2],
            [*LOST[3:], r.GameEnded(team="spies", reason="three_failures")],
        ),
        (
            AVALON,
            {"roles": {3: "merlin"}},
            [*WON, r.RoleRevealed(seat=4, role="assassin")],
            *ASSASSINATION[:1],
            ASSASSINATION[1:],
        ),
        (
            AVALON,
            {"roles": {3: "merlin", 4: "assassin"}},
            WON,
            *ASSASSINATION[:1],
            ASSASSINATION[1:],
        ),
        (PLOTS, {}, [], gift(0, "strong_leader", 3), [WON[0], NAY, used(3, "strong_leader")]),
        (PLOTS, {}, [], gift(0, "opinion_maker", 2), [WON[0], r.VotedOpenly(seat=2, approve=True)]),
        (PLOTS, {}, NO_CONFIDENCE, used(3, "no_confidence"), [r.Proposed(leader=1, seats=[0, 1])]),
        (HITLER, {"roles": {1: "hitler"}}, FOUR_FASCIST, SHOT, [LIBERALS_WON]),
        # Seat 4 does not get its turn.
        (
            HITLER,
            {},
            FOUR_FASCIST,
            sh.Executed(president=3, target=4),
            [sh.RoundStarted(president=0)],
        ),
        # The peek comes with the third Fascist policy.
        (
            HITLER,
            {},
            THREE_FASCIST[:2],
            THREE_FASCIST[2],
            [*THREE_FASCIST[3:], sh.Peeked(president=2)],
        ),
        (
            HITLER,
            {"seat": 0},
            [*THREE_FASCIST[:2], sh.PoliciesDrawn(policies=[F] * 3)],
            THREE_FASCIST[2],
            failed(1),
        ),
    ],
)
def test_an_event_that_follows_is_put_back(game, known, before, missing, after):
    for seed in range(3):
        state = hr.reconstruct(game, [*before, *after], random.Random(seed), **known)
        assert saw(state, known.get("seat"), [*before, missing, *after])


@pytest.mark.parametrize(
    ("game", "before", "missing", "after"),
    [
        (FIVE, WON[:2], "MissionEnded", [NEXT, AYE]),
        (FIVE, [], "GameStarted", WON[1:3]),
        (FIVE, WON[:3], "Proposed", [NAY]),
        (
            AVALON,
            [*WON, r.RoleRevealed(seat=4, role="assassin")],
            "Assassinated",
            ASSASSINATION[1:],
        ),
        (HITLER, THREE_FASCIST[:2], "PolicyEnacted", government(1, 3, L)),
        (HITLER, THREE_FASCIST[:2], "PolicyEnacted", [*government(1, 3, L)[:2], *failed(2)]),
        (HITLER, failed(0, 1, 2), "PolicyEnacted", failed(3)),
        (HITLER, failed(0), "Nominated", failed(1)[1:]),
        (HITLER, FOUR_FASCIST, "Executed", [LIBERALS_WON]),
    ],
)
def test_an_event_that_does_not_follow_is_asked_for(game, before, missing, after):
    with pytest.raises(hr.DecodeError, match=rf"^events\[{len(before)}\] needs the {missing} "):
        hr.reconstruct(game, [*before, *after], random.Random(0))


def test_a_search_through_many_gaps_is_given_up():
    rounds = [government(p % 5, (p + 2) % 5, F)[:2] for p in range(12)]
    events = [event for events in rounds for event in events] + [LIBERALS_WON]
    game = sh.SecretHitler(powers=[None] * 5, hitler_zone=5)
    with pytest.raises(hr.DecodeError, match="too many events that were left out"):
        hr.reconstruct(game, events, random.Random(0))


def test_failures_that_were_left_out_are_drawn():
    events = [*LOST[:2], *LOST[3:], r.GameEnded(team="spies", reason="three_failures")]
    assert shares(FIVE, events, lambda state: state.table.failures[0], count=60).keys() == {1, 2}


@pytest.mark.parametrize("game", SOME, ids=label)
def test_votes_that_were_left_out_are_drawn_to_fit_their_result(game):
    def course(state):
        events = state.observe(0).events
        return [getattr(event, "approved", event) for event in events]

    for seed in range(5):
        end = finished(game, seed)
        events = [event for event in end.observe(0).events if not hasattr(event, "votes")]
        assert course(hr.reconstruct(game, events, random.Random(0), seat=0)) == course(end)


@pytest.mark.parametrize("game", SOME, ids=label)
def test_no_gap_is_filled_with_something_that_did_not_happen(game):
    """Each public event in turn is left out. Only details may differ, or else it is refused."""

    def course(state):
        drawn = {"step": 0, "votes": (), "failures": 0}
        events = state.observe(None).events
        return sorted(
            repr(attrs.evolve(e, **{k: v for k, v in drawn.items() if hasattr(e, k)}))
            for e in events
        )

    end, refused = finished(game, 1), set()
    events = end.observe(0).events
    for index, event in enumerate(events[:-1]):
        kind = type(event).__name__
        # With no sign of it, a claim or the use of a plot is taken for a pass.
        if not (event.private or kind.endswith("Claimed") or kind == "PlotUsed"):
            try:
                given = events[:index] + events[index + 1 :]
                state = hr.reconstruct(game, given, random.Random(0), seat=0)
            except hr.DecodeError:
                refused.add(kind)
            else:
                assert course(state) == course(end), kind
    choices = {"Proposed", "MissionEnded", "PlotGiven", "MissionCardRevealed", "Examined"}
    choices |= {"Assassinated", "Nominated", "PolicyEnacted", "Investigated", "Executed"}
    assert refused <= choices


@pytest.mark.parametrize("game", SOME, ids=label)
def test_private_events_and_those_of_one_class_may_come_in_any_order_within_a_step(game):
    rng = random.Random(0)
    for seat in range(game.players):
        events, given = finished(game, seat).observe(seat).events, []
        for _, (*step,) in groupby(events, lambda event: event.step):
            runs = groupby((event for event in step if not event.private), type)
            mixed = [event for _, (*run,) in runs for event in run[::-1]]
            for event in step:
                if event.private:
                    mixed.insert(rng.randint(0, len(mixed)), event)
            given += mixed
        assert hr.reconstruct(game, given, rng, seat=seat).observe(seat).events == events


def test_talk_among_the_events_of_a_step_comes_after_them():
    said, tracker = hr.Said(seat=1, text="Again?"), sh.TrackerAdvanced(election_tracker=1)
    state = hr.reconstruct(HITLER, [*failed(0), said, tracker], random.Random(0))
    assert stepless(state.observe(None).events[-3:]) == [
        tracker,
        sh.RoundStarted(president=1),
        said,
    ]


def test_a_government_talks_only_after_its_policy_even_if_that_is_left_out():
    elected, said = [THREE_FASCIST[0], JA], hr.Said(seat=1, text="Sorry.")
    drawn = sh.PoliciesDrawn(policies=[F] * 3)
    state = hr.reconstruct(HITLER, [*elected, drawn, said, *failed(1)], random.Random(0), seat=0)
    assert saw(state, 0, [THREE_FASCIST[2], said])
    with pytest.raises(hr.DecodeError, match=r"events\[2\].*Said"):
        hr.reconstruct(HITLER, [*elected, said, THREE_FASCIST[2]], random.Random(0))
