"""Merlin and his company, and the assassination."""

import json
import random
from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.bots import heuristic_bot
from hiddenroles.games import resistance as r
from tests.conformance.surface import assert_blind, only
from tests.games.helpers import announced, choices, ending, knows, play, speakers, told
from tests.games.resistance.helpers import missions, reject
from tests.helpers import EVERYONE
from tests.inference.odds import assert_odds, samples

MERLIN, PERCIVAL, ASSASSIN, MORGANA, MORDRED, OBERON = 0, 1, 6, 7, 8, 9
ROLES = ["merlin", "percival", *["resistance"] * 4, "assassin", "morgana", "mordred", "oberon"]


def start(roles=ROLES, *, swap=(0, 0), deck=None, **options):
    roles = list(roles)
    roles[swap[0]], roles[swap[1]] = roles[swap[1]], roles[swap[0]]
    characters = set(roles) - {"resistance", "spy"}
    game = r.Resistance(len(roles), characters=characters, plots=bool(deck), **options)
    return game.start(0, setup=r.Setup(roles, leader=2, plots=deck))


def spies_seen(state, viewer):
    teams = enumerate(state.observe(viewer).known_teams)
    return {seat for seat, team in teams if team == "spies" and seat != viewer}


@pytest.mark.parametrize(
    ("players", "characters", "cast"),
    [
        (5, ["percival"], {"percival": 1, "resistance": 2, "spy": 2}),
        (5, ["merlin"], {"merlin": 1, "resistance": 2, "assassin": 1, "spy": 1}),
        (7, ["merlin", "assassin"], {"merlin": 1, "resistance": 3, "assassin": 1, "spy": 2}),
        (
            5,
            ["merlin", "mordred", "oberon"],
            {"merlin": 1, "resistance": 2, "mordred": 1, "oberon": 1},
        ),
    ],
)
def test_a_character_replaces_a_plain_member_and_merlin_brings_an_assassin_if_a_spy_is_left(
    players, characters, cast
):
    assert Counter(r.Resistance(players, characters=characters).start().roles) == cast


@pytest.mark.parametrize("kind", [list, set, iter, reversed])
def test_characters_may_be_any_iterable_and_are_kept_sorted(kind):
    game = r.Resistance(characters=kind(["percival", "merlin"]))
    assert game.characters == (r.Role.MERLIN, r.Role.PERCIVAL)


@pytest.mark.parametrize(
    ("characters", "cause"),
    [
        (["morgana", "mordred", "oberon"], "3 spies, but 5 players have only 2"),
        (["assassin"], "Assassin, who needs Merlin"),
        (["merlin", "merlin"], "merlin twice"),
        (["spy"], "characters takes merlin"),
        (["galahad"], "takes merlin, percival"),
        ("merlin", "must be a list"),
        (None, "must be a list"),
    ],
)
def test_a_cast_that_does_not_fit_is_refused_with_its_cause(characters, cause):
    with pytest.raises(hr.SetupError, match=cause):
        r.Resistance(5, characters=characters)


def test_merlin_sees_the_spies_except_mordred():
    assert spies_seen(start(), MERLIN) == {ASSASSIN, MORGANA, OBERON}


def test_the_spies_see_each_other_except_oberon_who_sees_none():
    seen = [spies_seen(start(), spy) for spy in (ASSASSIN, MORGANA, MORDRED, OBERON)]
    assert seen == [{MORGANA, MORDRED}, {ASSASSIN, MORDRED}, {ASSASSIN, MORGANA}, set()]


def test_percival_alone_sees_merlin_and_morgana():
    seen = [start().observe(seat).merlin_candidates for seat in (PERCIVAL, MERLIN, MORGANA, None)]
    assert seen == [(MERLIN, MORGANA), (), (), ()]
    assert told(start())[PERCIVAL][1:] == [r.CandidatesSeen(seats=(MERLIN, MORGANA))]
    assert spies_seen(start(), PERCIVAL) == set()


def test_with_characters_the_deal_shows_teams_and_no_role():
    assert all(knows(start(), seat) == {seat: role} for seat, role in enumerate(ROLES))


def test_with_characters_a_plot_shows_a_team_and_no_role():
    state = start(deck=["open_up", "close_eye", "close_eye"])
    state = play(state, r.GivePlot("open_up", MORDRED), r.UsePlot("open_up", 3))
    assert told(state) == {3: [r.TeamSeen(seat=MORDRED, team="spies")]}
    assert (knows(state, 3), spies_seen(state, 3)) == ({3: "resistance"}, {MORDRED})


def test_without_characters_known_teams_follow_the_known_roles():
    state = start(["resistance"] * 3 + ["spy"] * 2)
    assert state.observe(3).known_teams == (None, None, None, "spies", "spies")
    assert state.observe(None).known_teams == (None,) * 5


def test_every_spy_and_nobody_else_may_fail():
    state = play(missions(start(), 0), r.Propose([ASSASSIN, MORGANA, MORDRED, OBERON]))
    state = state.apply_all(dict.fromkeys(state.to_act, r.Vote(True)))
    assert all(r.PlayMission(False) in state.legal_moves(seat) for seat in state.to_act)
    state = play(start(), r.Propose([MERLIN, PERCIVAL, 2]))
    state = state.apply_all(dict.fromkeys(state.to_act, r.Vote(True)))
    assert all(state.legal_moves(seat) == (r.PlayMission(True),) for seat in state.to_act)


def test_with_merlin_a_third_success_shows_the_assassin_and_everyone_may_talk():
    state = missions(start(), 0, 0, 0)
    assert (state.outcome, state.to_act, len(speakers(state))) == (None, (ASSASSIN,), 10)
    assert announced(state)[-1] == r.RoleRevealed(seat=ASSASSIN, role="assassin")
    assert choices(state) == {r.Assassinate(seat) for seat in range(10) if seat != ASSASSIN}


def test_naming_merlin_wins_for_the_spies():
    end = play(missions(start(), 0, 1, 1, 0, 0), r.Assassinate(MERLIN))
    assert ending(end) == ("spies", "merlin_assassinated")
    assert end.outcome.winners == (ASSASSIN, MORGANA, MORDRED, OBERON)


@pytest.mark.parametrize("target", [PERCIVAL, 3, OBERON])
def test_naming_anyone_else_even_a_spy_wins_for_the_resistance(target):
    end = play(missions(start(), 0, 0, 0), r.Assassinate(target))
    assert ending(end) == ("resistance", "three_successes")


@pytest.mark.parametrize(
    ("spies", "seat"), [(["morgana", "mordred"], 4), (["morgana", "oberon"], 3)]
)
def test_with_no_assassin_mordred_assassinates_or_else_morgana(spies, seat):
    assert missions(start(["merlin", "resistance", "resistance", *spies]), 0, 0, 0).to_act == (
        seat,
    )


def test_there_is_no_assassination_without_merlin_or_if_the_spies_have_won():
    assert (
        ending(
            missions(start(["percival", "resistance", "resistance", "spy", "morgana"]), 0, 0, 0)
        )[0]
        == "resistance"
    )
    assert ending(missions(start(), 1, 1, 1))[1] == "three_failures"
    assert ending(reject(start(), 5))[1] == "five_rejections"


# Twins


def test_percival_cannot_tell_merlin_from_morgana():
    only({MERLIN, MORGANA, ASSASSIN, MORDRED}, start(), start(swap=(MERLIN, MORGANA)))


def test_neither_a_third_spy_nor_merlin_can_tell_two_spies_roles_apart():
    only({ASSASSIN, MORGANA, PERCIVAL}, start(), start(swap=(ASSASSIN, MORGANA)))


def test_merlin_cannot_tell_where_mordred_sits():
    only({MORDRED, 3, ASSASSIN, MORGANA}, start(), start(swap=(MORDRED, 3)))


def test_the_spies_cannot_tell_where_oberon_sits():
    only({OBERON, 3, MERLIN}, start(), start(swap=(OBERON, 3)))


def test_a_plot_does_not_tell_merlin_from_a_plain_member():
    gift = r.GivePlot("open_up", MERLIN), r.UsePlot("open_up", 4)
    deck = ["open_up", "close_eye", "close_eye"]
    assert_blind(play(start(deck=deck), *gift), play(start(swap=(0, 3), deck=deck), *gift), [4])


# Inference, records and the bot


def test_the_largest_cast_has_151200_deals_for_a_spectator():
    view = r.Resistance(10, characters=EVERYONE).start().observe(None)
    assert len(set(hr.possible_roles(view))) == 10 * 9 * 8 * 7 * 6 * 5


def test_deals_too_many_to_list_are_drawn_evenly():
    # Seats 7, 8 and 9 played two failures. The spies are two of them and two of the seven others
    # in 3 * 21 ways, and all three and one other in 7.
    view = missions(start(), 2).observe(None)
    drawn = [sample.roles for sample in samples(view)]
    spies = {"assassin", "morgana", "mordred", "oberon"}
    assert_odds((sum(role in spies for role in roles[7:]) for roles in drawn), {2: 63, 3: 7})
    assert_odds((roles[9] for roles in drawn if roles[9] in spies), dict.fromkeys(spies, 1))


def test_the_new_options_are_saved_only_where_they_are_used():
    saved = json.loads(hr.dumps(start()))["options"]
    assert (saved["characters"], "lady_of_the_lake" in saved) == (list(EVERYONE), False)
    assert "characters" not in hr.to_data(r.Resistance())


def test_a_views_json_from_1_0_still_decodes():
    view = r.Resistance().start(setup=r.Setup({0: "spy"})).observe(0)
    data = hr.to_data(view)
    del data["known_teams"], data["merlin_candidates"]
    del data["table"]["lady"], data["table"]["past_ladies"]
    assert hr.view_from_data(data) == view


def test_the_bot_as_merlin_sometimes_takes_a_spy_along_to_hide():
    view = start(swap=(MERLIN, 2)).observe(2)
    assert any(ASSASSIN in heuristic_bot(view, random.Random(seed)).seats for seed in range(40))


def test_the_bot_as_the_assassin_names_whoever_always_voted_right():
    state = start(["merlin", "resistance", "resistance", "assassin", "spy"])
    for team in [2, 3], [2, 3, 4], [2, 4]:
        state = play(state, r.Propose(team))
        state = state.apply_all({seat: r.Vote(seat != MERLIN) for seat in range(5)})
        state = state.apply_all(dict.fromkeys(team, r.PlayMission(True)))
    named = Counter(heuristic_bot(state.observe(3), random.Random(seed)) for seed in range(50))
    assert named[r.Assassinate(MERLIN)] > 25
