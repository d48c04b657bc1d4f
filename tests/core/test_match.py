"""Standings, for any game."""

import pytest

import hiddenroles as hr


def outcome(*scores):
    return hr.Outcome(team=None, reason="", winners=(), scores=scores, roles=("",) * len(scores))


def test_scores_add_up_and_equal_points_share_a_rank():
    rows = hr.standings(iter([outcome(0, 1, 2, 0), outcome(1, 1, 0, 0)]))
    assert [(r.seat, r.points, r.rank) for r in rows] == [
        (1, 2, 1),
        (2, 2, 1),
        (0, 1, 3),
        (3, 0, 4),
    ]
    assert hr.standings([]) == ()


@pytest.mark.parametrize("other", [None, outcome(1, 0, 0)])
def test_a_running_game_or_another_size_of_table_is_refused(other):
    with pytest.raises(hr.SetupError, match="standings needs"):
        hr.standings([outcome(1, 0), other])


def test_only_gruen_rot_schwarz_is_played_as_a_match():
    matches = {name: game.match_games for name, game in hr.GAMES.items() if game.match_games != 1}
    assert matches == {"gruen_rot_schwarz": 8}
