"""The Resistance: options, setups and who knows what at the start."""

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from tests.games.helpers import announced, knows, speakers, told
from tests.games.resistance.helpers import start


@pytest.mark.parametrize(
    ("players", "spies", "sizes"),
    [
        (5, 2, (2, 3, 2, 3, 3)),
        (6, 2, (2, 3, 4, 3, 4)),
        (7, 3, (2, 3, 3, 4, 4)),
        (8, 3, (3, 4, 4, 5, 5)),
        (9, 3, (3, 4, 4, 5, 5)),
        (10, 4, (3, 4, 4, 5, 5)),
    ],
)
def test_spies_and_team_sizes_follow_the_table_size(players, spies, sizes):
    state = r.Resistance(players).start(1)
    assert sorted(state.roles) == ["resistance"] * (players - spies) + ["spy"] * spies
    assert state.table.team_sizes == sizes


def test_the_defaults_are_five_players_and_the_base_game():
    assert r.Resistance() == r.Resistance(
        5, plots=False, ties_approve=False, two_fails_on_fourth=True, resistance_may_fail=False
    )


def test_a_game_opens_with_the_leader_to_propose_and_everyone_free_to_talk():
    state = start(leader=2)
    table = state.table
    assert (table.phase, table.leader, state.to_act) == ("proposal", 2, (2,))
    assert (table.proposal, table.rejections, table.results, table.failures) == ((), 0, (), ())
    assert (table.plots, table.drawn_plots) == (((),) * 5, ())
    assert announced(state) == [r.GameStarted(leader=2)]
    assert speakers(state) == [0, 1, 2, 3, 4]


def test_spies_know_each_other_and_the_resistance_only_itself():
    state = start()
    assert knows(state, 3) == knows(state, 4) == {3: "spy", 4: "spy"}
    assert (knows(state, 0), knows(state, None)) == ({0: "resistance"}, {})
    assert [state.observe(seat).team for seat in (0, 4)] == ["resistance", "spies"]
    assert told(state) == {
        **{seat: [r.RoleDealt(role="resistance")] for seat in range(3)},
        3: [r.RoleDealt(role="spy"), r.RoleSeen(seat=4, role="spy")],
        4: [r.RoleDealt(role="spy"), r.RoleSeen(seat=3, role="spy")],
    }


def test_the_first_leader_and_the_spies_are_random():
    states = [r.Resistance().start(seed) for seed in range(100)]
    assert {state.table.leader for state in states} == {0, 1, 2, 3, 4}
    assert len({state.roles for state in states}) == 10


def test_a_setup_may_fix_some_roles_only():
    setup = r.Setup(roles={2: "spy"})
    deals = {r.Resistance().start(seed, setup=setup).roles for seed in range(40)}
    assert len(deals) == 4
    assert {roles[2] for roles in deals} == {"spy"}


@pytest.mark.parametrize(
    "options",
    [
        {"players": 4},
        {"players": 11},
        {"players": "5"},
        {"players": 5.0},
        {"plots": 1},
        {"ties_approve": "no"},
        {"two_fails_on_fourth": None},
        {"resistance_may_fail": 0},
        {"revision": 2},
    ],
    ids=str,
)
def test_a_bad_option_is_refused_by_name(options):
    with pytest.raises(hr.SetupError, match=next(iter(options))):
        r.Resistance(**options)


@pytest.mark.parametrize(
    ("setup", "fault"),
    [
        ({"roles": ["spy"] * 2}, "2 roles for 5 players"),
        ({"roles": ["spy"] * 3 + ["resistance"] * 2}, "3 of spy"),
        ({"roles": {5: "spy"}}, "from 0 to 4"),
        ({"roles": {0: "merlin"}}, "merlin"),
        ({"leader": 5}, "leader"),
        ({"leader": -1}, "-1"),
        ({"leader": True}, "True"),
        ({"plots": ["open_up"]}, "1 of open_up"),
        ({"plots": ["no_confidence"] * 2}, "2 of no_confidence"),
        ({"plots": "close_eye"}, "must be a list"),
    ],
    ids=str,
)
def test_a_bad_setup_is_refused_with_its_fault(setup, fault):
    with pytest.raises(hr.SetupError, match=fault):
        r.Resistance(plots=True).start(0, setup=r.Setup(**setup))


def test_plots_cannot_be_stacked_in_a_game_without_them():
    with pytest.raises(hr.SetupError, match="plots=True"):
        r.Resistance().start(0, setup=r.Setup(plots=["close_eye"]))
