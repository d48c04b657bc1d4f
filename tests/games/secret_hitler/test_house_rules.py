"""The rebalanced games, and the options for the track, the tiles and Hitler."""

import pytest

import hiddenroles as hr
from hiddenroles.games import secret_hitler as sh
from tests.games.helpers import announced, ending, knows, play
from tests.games.secret_hitler.helpers import elect, fail, govern, rounds, start


@pytest.mark.parametrize(
    ("players", "enacted", "pile"),
    [(5, 0, 17), (6, 1, 16), (7, 0, 16), (8, 0, 17), (9, 0, 16), (10, 0, 17)],
)
def test_rebalanced_enacts_a_fascist_tile_at_six_and_drops_one_at_seven_and_nine(
    players, enacted, pile
):
    table = start(players, "L" * 6 + "F" * (pile - 6), rebalanced=True).table
    assert (table.fascist_policies, table.draw_size, table.phase) == (enacted, pile, "nomination")


def test_the_tile_that_starts_enacted_grants_no_power_and_counts_on_the_track():
    state = start(
        6, "FFF", rebalanced=True, powers=["execution", "investigation", None, None, None]
    )
    assert state.table.phase == "nomination"
    assert govern(state, "F").table.phase == "investigation"


@pytest.mark.parametrize("power", ["investigation", "special_election", "execution"])
def test_powers_replace_the_printed_track(power):
    state = govern(start(5, "FFF FFF", powers=[power, None, None, None, None]), "F")
    assert state.table.phase == power


def test_an_empty_track_gives_no_power():
    state = start(9, "FFF", powers=[None] * 5)
    assert govern(state, "F").table.phase == "nomination"


def test_an_investigation_with_no_target_is_skipped_with_its_claim():
    def fascist_policy(state):
        state = govern(state, "F")
        return state.apply_all(dict.fromkeys(state.to_act, sh.Pass()))

    state = start(5, "FFL" * 5, powers=["investigation"] * 5, hitler_zone=5, claims=True)
    for target in 1, 2, 3, 0:
        state = play(fascist_policy(state), sh.Investigate(target), sh.Pass())
    state = fascist_policy(state)
    assert announced(state)[-1] == sh.RoundStarted(president=0)
    assert state.table.investigated == (0, 1, 2, 3)


def test_after_special_elections_in_a_row_the_presidency_goes_on_from_the_latest_caller():
    state = start(7, "FFF FFF", powers=["special_election"] * 5)
    state = play(govern(state, "F"), sh.CallSpecialElection(3))
    state = play(govern(state, "F"), sh.CallSpecialElection(1))
    assert [state.table.president, fail(state).table.president] == [1, 4]


def test_the_deck_has_the_tiles_asked_for():
    assert start(5, "L" * 8 + "F" * 19, liberal_tiles=8, fascist_tiles=19).table.draw_size == 27
    with pytest.raises(hr.SetupError, match="6 of liberal, but this game has 5"):
        start(5, "L" * 6, liberal_tiles=5)


@pytest.mark.parametrize("zone", [1, 2, 4, 5])
def test_hitler_wins_as_chancellor_from_the_zone_on(zone):
    state = rounds(start(7, "FFL" * 5, powers=[None] * 5, hitler_zone=zone), "F" * (zone - 1))
    assert elect(state, 6).outcome is None
    state = rounds(state, "F")
    assert ending(elect(state, 6)) == ("fascist", "hitler_elected")


@pytest.mark.parametrize(
    ("players", "option", "known"),
    [(5, None, {3, 4}), (5, False, {4}), (7, None, {6}), (7, True, {4, 5, 6})],
)
def test_hitler_knows_overrides_the_table_size(players, option, known):
    state = start(players, hitler_knows=option)
    assert set(knows(state, players - 1)) == known
    assert players - 1 in knows(state, players - 2)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"powers": ["execution"] * 3 + [None] * 2}, "3 executions.*5 players allow 2"),
        ({"powers": [None] * 6}, "each of the first five"),
        ({"powers": ["veto"] * 5}, r"powers\[0\] must be one of"),
        ({"liberal_tiles": 4}, "liberal_tiles must be an int from 5 to 8"),
        ({"fascist_tiles": 20}, "fascist_tiles must be an int from 6 to 19"),
        ({"fascist_tiles": 6}, "12 in all, .* needs 6 and 13"),
        ({"players": 7, "rebalanced": True, "fascist_tiles": 7}, "13 in all, .* needs 7 and 14"),
        ({"players": 9, "rebalanced": True, "fascist_tiles": 6, "liberal_tiles": 8}, "needs 7 and"),
        ({"hitler_zone": 0}, "hitler_zone must be an int from 1 to 5"),
        ({"hitler_knows": "yes"}, "hitler_knows, unless it is None, must be True or False"),
    ],
)
def test_a_deck_or_track_that_could_stall_the_game_is_refused_with_its_cause(options, cause):
    with pytest.raises(hr.SetupError, match=cause):
        sh.SecretHitler(**options)
