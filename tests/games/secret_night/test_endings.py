"""Secret Night: knockouts and the final count."""

import pytest

from hiddenroles.games import secret_night as sn
from tests.games.helpers import announced, choices, ending, knows, play
from tests.games.secret_night.helpers import (
    CHIEF,
    OFFICER,
    PARTNER,
    ROLES,
    SPY,
    THIEF,
    end_turn,
    hand,
    scene,
    start,
    stay,
)

POLICE, THIEVES = sn.Donate("police"), sn.Donate("thieves")


def count(money, roles=ROLES):
    """Return a game of one round, as far as its final count goes with no move."""
    state = start({seat: "money " * held for seat, held in enumerate(money)}, roles=roles, rounds=1)
    for _ in roles:
        state = end_turn(state)
    return state


def counted(state):
    return [event.seat for event in state.observe(None).events if isinstance(event, sn.MoneyShown)]


def nothing_is_left(table):
    flags = table.walk_owed, table.space_action_left, table.pawn_action_left, table.dog_move_left
    return (table.steps_left, table.cups, flags) == (0, (), (False,) * 4)


def test_the_score_stops_at_the_polices_end_and_wins_at_once():
    state = scene(CHIEF, hands={CHIEF: "handcuffs handcuffs", THIEF: "money", PARTNER: "money"})
    state = play(state, sn.Arrest(THIEF), sn.Surrender(), sn.Arrest(PARTNER), sn.Surrender())
    assert (ending(state), state.table.score) == (("police", "knockout"), 4)
    assert announced(state)[-2] == sn.Scored(points=3, score=4)
    assert (state.outcome.winners, state.outcome.scores) == ((CHIEF, OFFICER), (1, 0, 0, 1, 0))
    assert (state.table.positions[PARTNER], nothing_is_left(state.table)) == (None, True)


def test_an_escape_that_knocks_out_takes_full_effect_but_the_turn_stays():
    state = scene(
        THIEF, {THIEF: "boat", PARTNER: "boat"}, {THIEF: "money", PARTNER: "money money tea"}
    )
    before = stay(play(state, sn.Escape()))
    state = play(before, sn.Drink("tea"), sn.Escape())
    assert (ending(state), state.table.score) == (("thieves", "knockout"), -4)
    assert (state.table.turn, state.table.round) == (PARTNER, before.table.round)
    assert (state.outcome.winners, "tea" in state.table.discards) == ((THIEF, PARTNER), True)


def test_two_wrongful_arrests_knock_the_police_out():
    state = scene(CHIEF, hands={CHIEF: "handcuffs handcuffs"})
    assert ending(play(state, *[sn.Arrest(SPY), sn.Surrender()] * 2)) == ("thieves", "knockout")


def test_a_set_can_knock_out():
    state = play(start({CHIEF: "camera flashlight map " * 4}), *[sn.ShowSet("police")] * 4)
    assert ending(state) == ("police", "knockout")


def test_the_clock_ends_the_game_after_the_tenth_round():
    state = start()
    for _ in range(10 * 5):
        state = end_turn(state)
    assert (state.outcome.reason, state.table.round, state.table.turn) == ("clock", 10, SPY)


def test_each_seat_from_the_chief_shows_its_role_and_money_which_stays_in_hand():
    state = count([2, 0, 1], ["thief", "spy", "chief"])
    assert announced(state)[1:-1] == [
        sn.MoneyShown(seat=2, money=1),
        sn.Scored(points=1, score=1),
        sn.RoleRevealed(seat=0, role="thief"),
        sn.MoneyShown(seat=0, money=2),
        sn.Scored(points=-2, score=-1),
        sn.RoleRevealed(seat=1, role="spy"),
        sn.MoneyShown(seat=1, money=0),
    ]
    assert (ending(state), hand(state, 0)) == (("thieves", "clock"), "money money")


def test_an_officers_money_counts_for_the_police():
    assert ending(count([0, 1, 0, 2, 0])) == ("police", "clock")


def test_the_count_stops_at_an_end_of_the_track_and_the_reason_is_still_the_clock():
    state = count([0, 3, 2, 5, 1])
    assert (ending(state), state.table.score, counted(state)) == (
        ("thieves", "clock"),
        -4,
        [0, 1, 2],
    )


def test_the_spy_donates_each_money_in_turn_before_later_seats_are_counted():
    state = count([0, 2, 1], ["chief", "spy", "thief"])
    assert (state.to_act, choices(state), state.table.donations_left) == (
        (1,),
        {POLICE, THIEVES},
        2,
    )
    assert (knows(state, None), nothing_is_left(state.table)) == ({0: "chief", 1: "spy"}, True)
    state = play(state, THIEVES)
    assert announced(state) == [sn.Donated(seat=1, team="thieves"), sn.Scored(points=-1, score=-1)]
    state = play(state, POLICE)
    assert (ending(state), state.table.score, counted(state)) == (
        ("thieves", "clock"),
        -1,
        [0, 1, 2],
    )


@pytest.mark.parametrize("money", [1, 3])
def test_a_donation_that_reaches_an_end_stops_the_count(money):
    state = play(count([3, money, 2], ["chief", "spy", "thief"]), POLICE)
    assert (ending(state), counted(state)) == (("police", "clock"), [0, 1])
    assert (state.table.asked, state.table.donations_left) == (None, 0)


def test_at_zero_the_spy_wins():
    state = play(count([1, 0, 0, 0, 1]), THIEVES)
    assert (ending(state), state.outcome.winners) == (("spy", "clock"), (SPY,))


def test_at_zero_with_no_spy_it_is_a_draw():
    state = count([1, 1, 0, 0], ROLES[:4])
    assert ending(state) == (None, "clock")
    assert (state.outcome.winners, state.outcome.scores) == ((), (0, 0, 0, 0))
