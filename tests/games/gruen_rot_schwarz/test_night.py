"""Grün Rot Schwarz: the four night powers and their cooldowns."""

import pytest

from hiddenroles.games import gruen_rot_schwarz as grs
from tests.games.gruen_rot_schwarz.helpers import (
    ACTIVIST,
    DETECTIVE,
    SCIENTIST,
    day,
    days,
    evening,
    night,
    offer,
    start,
    step,
)
from tests.games.helpers import announced, choices, default, knows, play, told


def powers(state, seat):
    return choices(state, seat=seat) - {grs.Pass()}


def next_nights(state):
    return [state.observe(seat).next_power_night for seat in range(8)]


def test_the_aliens_meet_when_the_first_night_begins():
    assert knows(evening(start()), 0) == {0: "alien"}
    state = night(start())
    assert told(state) == {
        0: [grs.RoleSeen(seat=1, role="alien")],
        1: [grs.RoleSeen(seat=0, role="alien")],
    }
    assert knows(state, 0) == knows(state, 1) == {0: "alien", 1: "alien"}


def test_an_alien_voted_out_on_the_first_day_does_not_wake_to_meet_the_other():
    assert knows(night(start(), out=0), 0) == {0: "alien"}


def test_all_the_living_are_asked_at_night_and_anyone_may_pass():
    state = night(start(), out=3)
    assert state.to_act == (0, 1, 2, 4, 5, 6, 7)
    assert {default(state, seat) for seat in state.to_act} == {grs.Pass()}
    assert powers(state, 0) == powers(state, 1) == set(map(grs.Murder, (2, 4, 5, 6, 7)))
    assert powers(state, DETECTIVE) == set(map(grs.Investigate, (0, 1, 2, 4, 6, 7)))
    assert (powers(state, SCIENTIST), powers(state, 2)) == ({grs.CheckRoll()}, set())
    state = step(state)
    assert (announced(state), told(state), state.table.day) == ([grs.DayStarted(day=2)], {}, 2)
    assert next_nights(state) == [1, 1, None, None, None, 1, 3, 1]
    assert state.observe(None).next_power_night is None


@pytest.mark.parametrize(("face", "falsified"), [(7, False), (8, True)])
def test_the_scientist_learns_whether_tonights_report_was_false(face, falsified):
    state = play(evening(start(("red", 0, 7), roller=0)), grs.Report(face))
    state = step(state, {SCIENTIST: grs.CheckRoll()})
    assert told(state) == {SCIENTIST: [grs.RollChecked(roller=0, falsified=falsified)]}
    assert announced(state) == [grs.DayStarted(day=2)]


def test_the_detective_alone_sees_the_role_card_even_of_a_convert():
    state = day(offer(start(), 3), {DETECTIVE: grs.Investigate(3)})
    assert told(state) == {DETECTIVE: [grs.RoleSeen(seat=3, role="human")]}
    assert (knows(state, DETECTIVE)[3], announced(state)) == ("human", [grs.DayStarted(day=2)])


def test_a_converted_detective_keeps_the_power():
    assert grs.Investigate(0) in powers(night(offer(start(), DETECTIVE)), DETECTIVE)


@pytest.mark.parametrize(
    ("seat", "move", "waiting", "wait"),
    [
        (SCIENTIST, grs.CheckRoll(), [SCIENTIST], 2),
        (DETECTIVE, grs.Investigate(0), [DETECTIVE], 3),
        (0, grs.Murder(2), [0, 1], 3),
        (1, grs.Murder(2), [0, 1], 3),
        (ACTIVIST, grs.GiveToken(2), [ACTIVIST], 2),
    ],
)
def test_a_power_is_free_again_only_after_its_cooldown(seat, move, waiting, wait):
    before = days(start(), 2)
    state = day(before, {seat: move})
    expected = [3 + wait if at in waiting else n for at, n in enumerate(next_nights(before))]
    assert next_nights(state) == expected
    for later in range(1, wait + 1):
        assert all(bool(powers(night(state), at)) == (later == wait) for at in waiting)
        state = day(state)


def test_one_murder_is_enough_and_shows_the_victims_role():
    state = day(start(), {1: grs.Murder(4)})
    assert announced(state) == [
        grs.Murdered(seat=4),
        grs.RoleRevealed(seat=4, role="human"),
        grs.DayStarted(day=2),
    ]
    chosen = grs.VictimChosen(choices=(None, 4, *[None] * 6), victim=4)
    assert (told(state), state.to_act) == ({0: [chosen], 1: [chosen]}, (0, 1, 2, 3, 5, 6, 7))


def test_chance_picks_between_two_victims_and_both_aliens_learn_the_choices():
    victims = set()
    for seed in range(12):
        state = day(start(seed=seed), {0: grs.Murder(3), 1: grs.Murder(4)})
        (victim,) = set(range(8)) - set(state.table.alive)
        chosen = grs.VictimChosen(choices=(3, 4, *[None] * 6), victim=victim)
        assert told(state) == {0: [chosen], 1: [chosen]}
        victims.add(victim)
    assert victims == {3, 4}


def test_the_activist_cannot_be_murdered_and_the_aliens_need_not_wait():
    state = day(start(), {0: grs.Murder(ACTIVIST)})
    assert announced(state) == [grs.MurderFailed(), grs.DayStarted(day=2)]
    assert (len(state.table.alive), knows(state, None)) == (8, {})
    assert knows(state, 0)[ACTIVIST] == knows(state, 1)[ACTIVIST] == "activist"
    assert set(told(state)) == {0, 1}
    assert grs.Murder(2) in powers(night(state), 0)


def test_a_dead_alien_learns_nothing_of_an_attempt():
    assert set(told(day(start(), {1: grs.Murder(ACTIVIST)}, out=0))) == {1}


def test_a_victims_own_move_and_token_take_effect_first():
    moves = {0: grs.Murder(5), DETECTIVE: grs.Investigate(0), ACTIVIST: grs.GiveToken(5)}
    state = day(days(start(), 2), moves)
    assert told(state)[DETECTIVE] == [grs.RoleSeen(seat=0, role="alien"), grs.Converted()]
    assert announced(state)[:2] == [grs.TokenFound(seat=5), grs.Murdered(seat=5)]
    assert state.observe(DETECTIVE).team == "activists"


def test_tokens_are_given_from_night_three_to_a_living_seat_with_none():
    state = offer(start(), 3)
    assert powers(night(state), ACTIVIST) == powers(night(day(state)), ACTIVIST) == set()
    state = night(days(state, 2), out=4)
    assert powers(state, ACTIVIST) == set(map(grs.GiveToken, (0, 1, 2, 5, 7)))


def test_all_see_a_token_in_the_morning_but_not_its_giver():
    state = day(days(start(), 2), {ACTIVIST: grs.GiveToken(2)})
    assert announced(state) == [grs.TokenFound(seat=2), grs.DayStarted(day=4)]
    assert (state.table.tokens, knows(state, 2)) == ((2,), {2: "human"})
    assert told(state) == {2: [grs.Converted()]}


def test_a_token_accepted_by_day_rules_out_that_nights_gift_and_no_later_one():
    state = offer(days(start(), 2), 3)
    assert not powers(night(state), ACTIVIST)
    assert powers(night(day(state)), ACTIVIST)


def test_a_refused_offer_leaves_the_nights_gift_open():
    assert powers(night(offer(days(start(), 2), 3, accept=False)), ACTIVIST)


def test_an_offer_is_open_whatever_the_nights_cooldown():
    state = day(days(start(), 2), {ACTIVIST: grs.GiveToken(2)})
    state = offer(state, 3)
    assert (state.table.tokens, next_nights(state)[ACTIVIST]) == ((2, 3), 5)
