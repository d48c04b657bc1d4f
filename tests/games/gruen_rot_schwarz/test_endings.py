"""Grün Rot Schwarz: the four endings, their order, points and standings."""

import pytest

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import gruen_rot_schwarz as grs
from tests.games.gruen_rot_schwarz.helpers import (
    ACTIVIST,
    day,
    days,
    evening,
    night,
    offer,
    start,
)
from tests.games.helpers import announced, ending, told


def without(state, *seats):
    """Vote the seats out, one every other day, and stop on the morning of the next vote."""
    for seat in seats:
        state = day(day(state, out=seat))
    return state


def with_tokens(state, *seats):
    for seat in seats:
        state = day(offer(state, seat))
    return state


def aliens_win():
    return night(start(("black", 1, 20), limit=20))


def humanity_wins():
    return evening(without(with_tokens(start(), 2), 0), out=1)


def activists_win():
    return offer(with_tokens(without(start(), 2), 0, 1, 3, 4, 5), 7)


def test_a_total_at_the_limit_does_not_end_the_game():
    assert night(start(("black", 0, 20), limit=20)).table.phase == "night"


def test_a_total_over_the_limit_wins_for_the_aliens_before_night_falls():
    state = aliens_win()
    assert ending(state) == ("aliens", "dice_total")
    assert (state.table.total, len(announced(state)), told(state)) == (21, 2, {})
    assert (state.outcome.winners, state.outcome.scores) == ((0, 1), (2, 2, 0, 0, 0, 0, 0, 0))


def test_the_aliens_win_by_a_vote_that_leaves_only_them():
    assert ending(evening(without(start(), 2, 3, 4, 5, 6), out=7)) == ("aliens", "earth_emptied")


def test_a_murder_can_empty_the_earth_and_the_day_then_stays():
    before = night(without(start(), 0, 2, 3, 4, 5), out=6)
    state = before.apply_all({1: grs.Murder(7), 7: grs.Pass()})
    assert ending(state) == ("aliens", "earth_emptied")
    assert (state.table.day, state.outcome.winners) == (before.table.day, (0, 1))


def test_an_emptied_earth_comes_before_the_aliens_tokens():
    state = without(with_tokens(start(), 0, 1), 2, 3, 4, 6, 7)
    assert ending(evening(state, out=5)) == ("aliens", "earth_emptied")


def test_the_activists_win_when_all_the_living_hold_a_token_and_humanity_scores_one():
    state = activists_win()
    assert ending(state) == ("activists", "all_converted")
    assert state.outcome.winners == (3, 4, 5, 6, 7)
    assert state.outcome.scores == (0, 0, 1, 2, 2, 2, 2, 2)


def test_a_token_given_at_night_can_win():
    state = day(with_tokens(start(), 0, 1, 2, 3, 4, 5), {ACTIVIST: grs.GiveToken(7)})
    assert ending(state) == ("activists", "all_converted")
    assert state.table.tokens == (0, 1, 2, 3, 4, 5, 7)


def last_alien_out(**options):
    """Seat 2 dies as a member of humanity, and all who outlive the aliens are activists."""
    return evening(without(with_tokens(start(**options), 3, 4, 5), 2, 0), out=1)


def test_humanity_wins_when_the_last_alien_is_out_though_all_the_living_are_activists():
    state = last_alien_out()
    assert ending(state) == ("humanity", "aliens_eliminated")
    assert (state.outcome.winners, state.outcome.scores) == ((2,), (0, 0, 2, 0, 0, 0, 0, 0))


def test_in_revision_1_the_activists_win_then_and_its_record_says_so():
    state = last_alien_out(revision=1)
    assert ending(state) == ending(hr.loads(hr.dumps(state))) == ("activists", "all_converted")
    assert state.outcome.scores == (0, 0, 1, 2, 2, 2, 2, 2)


@pytest.mark.parametrize(("revision", "first"), [(1, "The activists"), (2, "Humanity")])
def test_the_rules_text_lists_the_endings_in_the_order_of_the_revision(revision, first):
    lines = text.rules(grs.GruenRotSchwarz(revision=revision)).splitlines()
    endings = [
        line for line in lines if line.startswith(("- The activists win", "- Humanity wins"))
    ]
    assert len(endings) == 2
    assert endings[0].startswith(f"- {first}")


@pytest.mark.parametrize("revision", [1, 2])
def test_the_activists_win_when_the_last_alien_is_out_and_humanity_has_no_member(revision):
    state = without(with_tokens(start(revision=revision), 2, 3, 4, 5), ACTIVIST, 0)
    state = evening(state, out=1)
    assert ending(state) == ("activists", "all_converted")
    assert state.outcome.winners == (2, 3, 4, 5, 6, 7)


def test_the_end_is_checked_after_a_whole_night():
    # The token alone would leave seat 7 without one; the murder then removes it.
    state = days(with_tokens(start(), 0, 1, 2, 3, 4), 1)
    state = day(state, {ACTIVIST: grs.GiveToken(5), 0: grs.Murder(7)})
    assert ending(state) == ("activists", "all_converted")


def test_humanity_wins_without_its_converts_when_no_alien_is_alive():
    state = humanity_wins()
    assert ending(state) == ("humanity", "aliens_eliminated")
    assert (state.outcome.winners, state.outcome.scores) == ((3, 4, 5), (0, 0, 0, 2, 2, 2, 0, 0))


def test_a_match_has_eight_games():
    assert grs.MATCH_GAMES == 8
