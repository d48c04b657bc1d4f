"""What constructed events prove, what they leave open, and which of them is at fault."""

import itertools
import random

import attrs
import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.reconstruction.scenes import (
    ASSASSINATION,
    AVALON,
    AYE,
    FIVE,
    HITLER,
    JA,
    STARTED,
    THREE_FASCIST,
    WON,
    F,
    L,
    failed,
    government,
    mission,
    shares,
)


def next_hand(state):
    state = state.apply(state.to_act[0], state.legal_moves(state.to_act[0])[0])
    state = state.apply_all({seat: sh.Vote(True) for seat in state.to_act})
    return state.observe(state.table.president).hand


def test_the_deals_that_fit_are_equally_likely():
    # Of the 7 pairs of spies with a seat on the team, one has both.
    spies = shares(FIVE, mission(1, [0, 1], 1), lambda s: s.roles[:2].count("spy"))
    assert spies == pytest.approx({1: 6 / 7, 2: 1 / 7}, abs=0.05)


def test_a_role_that_was_left_out_is_drawn_from_those_that_are_told_the_same():
    # With seat 1 a spy, seat 0 is Merlin in 2 * 3 deals, and the other spy in 2 * 3.
    seen = [r.TeamSeen(seat=1, team="spies"), STARTED]
    roles = shares(AVALON, seen, lambda state: state.roles[0], seat=0)
    assert roles == pytest.approx({"merlin": 0.5, "spy": 0.25, "assassin": 0.25}, abs=0.07)


def test_the_next_tiles_have_their_odds():
    # Three Liberal tiles are known to be gone, and the other 14 hold three more.
    events = [*government(0, 2, L), *government(1, 3, L, sh.PoliciesReceived(policies=[L, L]))]
    hands = shares(HITLER, events, lambda state: next_hand(state).count(L), seat=3, count=1600)
    assert hands == pytest.approx({0: 165 / 364, 1: 165 / 364, 2: 33 / 364, 3: 1 / 364}, abs=0.05)


def test_a_peek_fixes_the_order_of_the_next_hand():
    events = [*THREE_FASCIST, sh.PoliciesSeen(policies=[L, F, F])]
    assert shares(sh.SecretHitler(hitler_zone=5), events, next_hand, 2, 9) == {(F, F, L): 1}


LIBERAL_HAND = sh.PoliciesDrawn(policies=[L, L, L])


@pytest.mark.parametrize(
    ("game", "seat", "good", "bad"),
    [
        (FIVE, None, [STARTED], AYE),
        (FIVE, None, [STARTED], r.RoleDealt(role="spy")),
        (FIVE, None, [STARTED], r.Proposed(leader=0, seats=[0, 1, 2])),
        (FIVE, None, [STARTED], r.Proposed(leader=0, seats=[0, 9])),
        (FIVE, None, [STARTED], r.Proposed(leader=0, seats=None)),
        (FIVE, None, [STARTED], JA),
        (FIVE, None, [STARTED], "vote"),
        (FIVE, 0, [STARTED], r.RoleDealt(role="merlin")),
        (FIVE, 0, [STARTED, r.RoleDealt(role="resistance")], r.RoleSeen(seat=1, role="spy")),
        (FIVE, 0, [STARTED, r.RoleSeen(seat=1, role="spy")], r.RoleSeen(seat=2, role="spy")),
        (FIVE, None, WON[:1], r.Voted(votes=[True] * 5, approved=False)),
        (FIVE, None, [WON[0], r.Voted(votes=[False] * 5, approved=False)], WON[2]),
        (FIVE, None, WON[:2], mission(2, [0, 1], 0)[2]),
        (FIVE, None, WON[:3], r.Proposed(leader=2, seats=[0, 1, 2])),
        (FIVE, None, WON, hr.Said(seat=0, text="Too late.")),
        (FIVE, 0, [r.RoleDealt(role="resistance"), *WON[:2]], mission(1, [0, 1], 2)[2]),
        (
            FIVE,
            None,
            [*mission(1, [0, 1], 2), *mission(2, [2, 3, 4], 1)[:2]],
            mission(2, [2, 3, 4], 1)[2],
        ),
        (AVALON, 3, [r.RoleDealt(role="resistance"), *WON, *ASSASSINATION[:2]], ASSASSINATION[2]),
        (AVALON, 4, [r.RoleDealt(role="spy"), *WON], ASSASSINATION[0]),
        (HITLER, None, failed(0), sh.TrackerAdvanced(election_tracker=2)),
        (HITLER, None, failed(0), sh.Nominated(president=2, chancellor=0)),
        (HITLER, None, failed(0), sh.PolicyEnacted(policy=F, chancellor=2)),
        (HITLER, None, THREE_FASCIST[:1], sh.Voted(votes=[None, *[True] * 4], approved=True)),
        (HITLER, None, THREE_FASCIST[:2], hr.Said(seat=0, text="I hold tiles.")),
        (HITLER, None, THREE_FASCIST[:2], sh.VetoProposed(chancellor=1)),
        (HITLER, None, THREE_FASCIST[:2], sh.GameEnded(team=F, reason="hitler_elected")),
        (HITLER, 0, [*THREE_FASCIST[:2], LIBERAL_HAND], THREE_FASCIST[2]),
        (HITLER, 0, [*THREE_FASCIST[:2], LIBERAL_HAND], sh.PolicyDiscarded(policy=F)),
        (HITLER, 2, THREE_FASCIST, sh.PoliciesSeen(policies=[L] * 20)),
        (
            HITLER,
            2,
            [*THREE_FASCIST, sh.PoliciesSeen(policies=[F] * 3), *government(3, 0, L)[:2]],
            sh.PolicyEnacted(policy=L, chancellor=0),
        ),
        (  # A seventh Liberal tile.
            HITLER,
            0,
            [
                *government(0, 2, L, LIBERAL_HAND),
                *government(1, 0, L, sh.PoliciesReceived(policies=[L, L])),
                *government(2, 1, L),
                *government(3, 4, L)[:2],
            ],
            sh.PolicyEnacted(policy=L, chancellor=4),
        ),
    ],
)
def test_the_first_event_at_fault_is_named(game, seat, good, bad):
    rng = random.Random(0)
    hr.reconstruct(game, good, rng, seat=seat)
    for later in [], [bad, None]:
        with pytest.raises(hr.DecodeError, match=rf"^events\[{len(good)}\]"):
            hr.reconstruct(game, [*good, bad, *later], rng, seat=seat)


def tweak(events, **fields):
    return [*events[:-1], attrs.evolve(events[-1], **fields)]


SIX = r.Resistance(players=6)
TIED = [WON[0], r.Voted(votes=[True, False] * 3, approved=True)]


@pytest.mark.parametrize(
    ("game", "events", "words"),
    [
        (HITLER, [*government(0, 2, F), sh.Nominated(president=1, chancellor=2)], "term-limited"),
        (HITLER, failed(0, 2), "should have president=1"),
        (HITLER, [*failed(0), sh.TrackerAdvanced(election_tracker=2)], "election_tracker=1"),
        (HITLER, [*THREE_FASCIST[:2], sh.VetoProposed(chancellor=1)], "five Fascist policies"),
        (HITLER, [*THREE_FASCIST[:2], hr.Said(seat=0, text="Hm")], "may not talk"),
        (FIVE, tweak(WON[:1], seats=[0, 1, 2]), "as many seats as the mission needs"),
        (FIVE, tweak(WON[:2], approved=False), "should have approved=True. A majority approves"),
        (FIVE, [*WON, WON[0]], "after the end of the game"),
        (r.Resistance(plots=True), [r.PlotsDrawn(leader=0, plots=["open_up"])], "1 of open_up"),
        (SIX, TIED, r"\. ties_approve=True would allow it"),
        (
            FIVE,
            [*mission(1, [0, 1], 2), *mission(2, [2, 3, 4], 1)],
            r"Only a spy may play a failure\. resistance_may_fail=True would allow it",
        ),
        (FIVE, [*WON, ASSASSINATION[0]], r"characters=\['merlin'\] would allow it"),
        (
            HITLER,
            [*government(0, 1, F), sh.PoliciesClaimed(seat=0, liberal=0, held=3)],
            r"\. claims=True would allow it",
        ),
    ],
)
def test_a_refusal_names_the_rule_or_the_option(game, events, words):
    with pytest.raises(hr.DecodeError, match=words):
        hr.reconstruct(game, events, random.Random(0))


def test_roles_that_contradict_an_event_put_it_at_fault():
    with pytest.raises(hr.DecodeError, match=r"events\[2\], MissionEnded.*with these roles"):
        hr.reconstruct(FIVE, mission(1, [0, 1], 1), random.Random(0), roles={2: "spy", 3: "spy"})


def test_endless_events_are_refused():
    with pytest.raises(hr.DecodeError, match=r"events\[2001\]"):
        hr.reconstruct(
            FIVE,
            itertools.chain([STARTED], itertools.repeat(hr.Said(seat=0, text="Hm"))),
            random.Random(0),
        )


@pytest.mark.parametrize(
    "wrong",
    [{"roles": roles} for roles in (["spy"] * 5, ["spy"], "spy", {9: "spy"}, {0: "hitler"})]
    + [{"seat": seat} for seat in (5, -1, True, "0")],
)
def test_malformed_roles_and_seats_are_setup_errors(wrong):
    with pytest.raises(hr.SetupError):
        hr.reconstruct(FIVE, [], random.Random(0), **wrong)


@pytest.mark.parametrize("name", ["secret_night", "gruen_rot_schwarz"])
def test_other_games_say_that_they_cannot(name):
    with pytest.raises(hr.SetupError, match=f"{name} cannot be reconstructed"):
        hr.reconstruct(hr.make(name), [], random.Random(0))


def test_slips_in_the_call_are_type_errors():
    with pytest.raises(TypeError, match="must be a Game"):
        hr.reconstruct("resistance", [], random.Random(0))
    with pytest.raises(TypeError, match="rng must be"):
        hr.reconstruct(FIVE, [], 0)
