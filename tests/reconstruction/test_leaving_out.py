"""Hidden things are drawn and public things never are, and harmless orders are accepted."""

import random
from itertools import groupby

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.helpers import SOME_GAMES, finished, label
from tests.reconstruction.helpers import GAMES, follows, stepless
from tests.reconstruction.scenes import (
    ASSASSINATION,
    AVALON,
    FIVE,
    HITLER,
    JA,
    THREE_FASCIST,
    WON,
    F,
    failed,
    government,
    shares,
)

SOME = [game for game in SOME_GAMES if game in GAMES]
CLAIMS, PLOTS = sh.SecretHitler(claims=True), r.Resistance(plots=True)
ELECTED = [*THREE_FASCIST, sh.Nominated(president=3, chancellor=0), JA]
SHOT = [*THREE_FASCIST, *government(3, 0, F), sh.Executed(president=3, target=1)]
CLAIMED = [*government(0, 1, F), sh.PoliciesClaimed(seat=0, liberal=0, held=3)]
VETO_HELD = [
    r.PlotsDrawn(leader=0, plots=["no_confidence"]),
    r.PlotGiven(leader=0, plot="no_confidence", to=3),
    *WON[:2],
]


@pytest.mark.parametrize(
    ("game", "seat", "events", "phase", "pending"),
    [
        (FIVE, 0, [*WON[:2], r.MissionCardPlayed(success=True)], "mission", r.PlayMission(True)),
        (HITLER, 1, failed(0, 1, 2), "vote", sh.Vote(False)),  # The top tile is not told.
        (HITLER, None, ELECTED, "vote", None),  # Nor is whether this Chancellor is Hitler.
        (HITLER, None, SHOT, "execution", None),
        (AVALON, None, WON, "mission", None),  # Nor is who the assassin is.
        (AVALON, None, [*WON, *ASSASSINATION[:2]], "assassination", None),
        (CLAIMS, 0, CLAIMED, "policy_claim", sh.ClaimPolicies(0)),
        (CLAIMS, 1, CLAIMED, "policy_claim", None),
        (PLOTS, None, VETO_HELD, "no_confidence", None),
    ],
)
def test_where_the_events_stop_within_a_step_so_does_the_state(game, seat, events, phase, pending):
    def found(state):
        waiting = set(state._world.to_act) - set(state.to_act)
        return state.table.phase, state.observe(seat).pending, waiting <= {seat}

    assert shares(game, events, found, seat=seat, count=20) == {(phase, pending, True): 1}


@pytest.mark.parametrize(("hitler", "phase"), [(0, "over"), (1, "over"), (2, None)])
def test_a_known_hitler_settles_whether_the_game_goes_on(hitler, phase):
    events = ELECTED if hitler == 0 else SHOT
    state = hr.reconstruct(HITLER, events, random.Random(0), roles={hitler: "hitler"})
    assert state.table.phase == (phase or "nomination")


def test_silence_is_a_pass_once_the_game_goes_on():
    events = hr.reconstruct(CLAIMS, [*CLAIMED, *failed(1)], random.Random(0)).observe(None).events
    assert sh.PoliciesClaimed(seat=1, liberal=None, held=2) in stepless(events)


@pytest.mark.parametrize(("game", "first"), [(FIVE, "GameStarted"), (HITLER, "RoundStarted")])
def test_who_begins_is_not_made_up(game, first):
    with pytest.raises(hr.DecodeError, match=f"stop too early.*{first}"):
        hr.reconstruct(game, [], random.Random(0))


@pytest.mark.parametrize("game", SOME, ids=label)
def test_bookkeeping_is_put_back_and_any_other_public_event_is_asked_for(game):
    end = finished(game, 1)
    events = end.observe(0).events
    last = sum(event.step < end.step for event in events)
    for index, event in enumerate(events[:last]):
        given = events[:index] + events[index + 1 :]
        kind = type(event).__name__
        if event.private or follows(event):
            state = hr.reconstruct(game, given, random.Random(0), seat=0)
            assert state.observe(None).events == end.observe(None).events
        elif not kind.endswith("Claimed") and kind != "PlotUsed":  # Those read as a pass.
            # Without one of several alike, the next one may be taken for it.
            with pytest.raises(
                hr.DecodeError, match=rf"needs (the \w+ or )?the {kind} |, {kind}\("
            ):
                hr.reconstruct(game, given, random.Random(0), seat=0)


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
