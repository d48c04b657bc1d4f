"""The Lady of the Lake."""

from hiddenroles.games import resistance as r
from tests.conformance.surface import only
from tests.games.helpers import announced, choices, ending, knows, play, told
from tests.games.resistance.helpers import mission, missions, start


def lake(**options):
    return start(lady_of_the_lake=True, **options)


def test_she_starts_with_the_seat_before_the_first_leader():
    assert [lake(leader=0).table.lady, lake(leader=3).table.lady, start().table.lady] == [
        4,
        2,
        None,
    ]


def test_she_is_used_after_missions_two_three_and_four():
    state, phases = lake(), []
    for failures in 0, 1, 0, 1, 0:
        state = mission(state, failures)
        phases.append(state.table.phase)
        if state.table.phase == "lady_of_the_lake":
            state = play(state, state.legal_moves(state.table.lady)[0])
    assert phases == ["proposal", *["lady_of_the_lake"] * 3, "over"]


def test_she_is_not_used_once_a_side_has_three():
    state = play(missions(lake(), 1, 1), r.Examine(0))
    assert ending(mission(state, 1)) == ("spies", "three_failures")


def test_she_is_used_before_the_lead_passes():
    state = missions(lake(), 0, 1)
    assert (state.table.leader, play(state, r.Examine(0)).table.leader) == (1, 2)


def test_the_holder_alone_sees_a_team_and_no_role_and_the_target_holds_her_next():
    state = play(missions(lake(leader=1), 0, 1), r.Examine(3))
    assert announced(state) == [r.Examined(seat=0, target=3)]
    assert told(state) == {0: [r.TeamSeen(seat=3, team="spies")]}
    assert (state.observe(0).known_teams[3], knows(state, 0)) == ("spies", {0: "resistance"})
    assert (state.table.lady, state.table.past_ladies) == (3, (0,))


def test_nobody_who_has_held_her_is_examined():
    state = mission(play(missions(lake(), 0, 1), r.Examine(2)))
    assert choices(state) == {r.Examine(0), r.Examine(1), r.Examine(3)}


def test_with_plots_she_comes_before_the_next_missions_are_drawn():
    state = lake(deck=["close_eye", "close_eye", "opinion_maker"])
    for _ in range(2):
        state = mission(play(state, r.GivePlot("close_eye", 2)))
    assert (state.table.phase, state.table.drawn_plots) == ("lady_of_the_lake", ())
    assert play(state, r.Examine(0)).table.drawn_plots == ("opinion_maker",)


def test_what_she_shows_is_told_to_nobody_else():
    def examined(spy):
        setup = r.Setup({spy: "spy", 4: "spy"}, leader=1)
        state = r.Resistance(lady_of_the_lake=True).start(0, setup=setup)
        return play(missions(state, 0, 0), r.Examine(3))

    only({0, 2, 3, 4}, examined(2), examined(3))
