"""Secret Hitler: options, setups and who knows what at the start."""

import pytest

import hiddenroles as hr
from hiddenroles.games import secret_hitler as sh
from tests.games.helpers import announced, knows, told
from tests.games.secret_hitler.helpers import elect, start, tiles


@pytest.mark.parametrize(
    ("players", "liberals", "fascists"),
    [(5, 3, 1), (6, 4, 1), (7, 4, 2), (8, 5, 2), (9, 5, 3), (10, 6, 3)],
)
def test_the_roles_follow_the_table_size(players, liberals, fascists):
    roles = sh.SecretHitler(players).start(1).roles
    assert sorted(roles) == ["fascist"] * fascists + ["hitler"] + ["liberal"] * liberals


def test_the_defaults_are_five_players_and_no_claims():
    assert sh.SecretHitler() == sh.SecretHitler(5, claims=False)


def test_a_game_opens_with_a_nomination_and_seventeen_tiles():
    state = start(president=3)
    table = state.table
    assert (table.phase, table.president, table.chancellor) == ("nomination", 3, None)
    assert (table.alive, table.draw_size, table.discard_size) == ((0, 1, 2, 3, 4), 17, 0)
    assert (table.liberal_policies, table.fascist_policies, table.election_tracker) == (0, 0, 0)
    assert table.term_limited == table.investigated == table.not_hitler == ()
    assert announced(state) == [sh.RoundStarted(president=3)]


@pytest.mark.parametrize("players", [5, 6])
def test_hitler_and_the_fascist_know_each_other_at_a_small_table(players):
    state, fascist, hitler = start(players), players - 2, players - 1
    assert knows(state, fascist) == knows(state, hitler) == {fascist: "fascist", hitler: "hitler"}
    assert told(state) == {
        **{seat: [sh.RoleDealt(role="liberal")] for seat in range(fascist)},
        fascist: [sh.RoleDealt(role="fascist"), sh.RoleSeen(seat=hitler, role="hitler")],
        hitler: [sh.RoleDealt(role="hitler"), sh.RoleSeen(seat=fascist, role="fascist")],
    }


@pytest.mark.parametrize("players", range(7, 11))
def test_hitler_knows_nobody_from_seven_players_but_the_fascists_know_all(players):
    state = start(players)
    party = {seat: role for seat, role in enumerate(state.roles) if role != "liberal"}
    for seat, role in enumerate(state.roles):
        assert knows(state, seat) == (party if role == "fascist" else {seat: role})


def test_known_parties_follow_known_roles_and_hitlers_is_fascist():
    state = start()
    assert state.observe(3).known_parties == (None, None, None, "fascist", "fascist")
    assert state.observe(1).known_parties == (None, "liberal", None, None, None)
    assert state.observe(None).known_parties == (None,) * 5
    assert state.observe(4).team == "fascist"


def test_the_first_president_and_the_deck_are_random():
    states = [sh.SecretHitler().start(seed) for seed in range(80)]
    assert {state.table.president for state in states} == {0, 1, 2, 3, 4}
    assert len({elect(state).observe(state.table.president).hand for state in states}) == 4


@pytest.mark.parametrize("options", [{"players": 4}, {"players": 11}, {"claims": 1}], ids=str)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(hr.SetupError, match=next(iter(options))):
        sh.SecretHitler(**options)


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ({"roles": {0: "hitler", 1: "hitler"}}, "2 of hitler"),
        ({"roles": ["liberal"] * 6}, "6 roles for 5"),
        ({"president": 5}, "president"),
        ({"deck": tiles("L" * 7)}, "7 of liberal, but this game has 6"),
        ({"deck": tiles("F" * 12)}, "12 of fascist, but this game has 11"),
        ({"deck": "LLF"}, "must be a list"),
        ({"reshuffles": ["liberal"]}, r"reshuffles\[0\] must be a list"),
        ({"reshuffles": [["L"]]}, "liberal, fascist"),
        ({"reshuffles": [[]] * 101}, "at most"),
    ],
)
def test_a_bad_setup_is_refused_with_its_fault(setup, fault):
    with pytest.raises(hr.SetupError, match=fault):
        sh.SecretHitler().start(0, setup=sh.Setup(**setup))
