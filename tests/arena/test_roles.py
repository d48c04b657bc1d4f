import pytest

import hiddenroles as hr
from hiddenroles.arena import matchup, tournament
from hiddenroles.bots import random_bot
from tests.arena.players import idle

GAME = hr.make("resistance")
BOTS = {"random": random_bot, "idle": idle}


def test_a_win_rate_by_role_counts_the_seats_dealt_that_role():
    # Each bot holds each role of each of the 4 deals once: 3 liberals, a fascist and Hitler.
    results = tournament(hr.make("secret_hitler", players=5), BOTS, games=8, repeat_deals=True)
    for bot in BOTS:
        found = [results.win_rate(bot, role=role) for role in ("liberal", "fascist", "hitler")]
        assert [rate.played for rate in found] == [12, 4, 4]
        assert sum(rate.wins for rate in found) == results.win_rate(bot).wins


def test_a_team_and_a_role_must_both_hold():
    # Idle bots reject every team, so the two spies win every game.
    results = tournament(GAME, {"idle": idle}, games=3, seed=1)
    found = results.win_rate("idle", "spies", role="spy")
    assert (found.wins, found.played) == (6, 6)
    assert results.win_rate("idle", "resistance", role="spy").played == 0


def test_a_role_must_be_known_and_go_with_a_bot():
    results = tournament(GAME, BOTS, games=2, seed=1)
    with pytest.raises(KeyError, match=r"no role 'hitler'; choose from .*spy"):
        results.win_rate("idle", role="hitler")
    with pytest.raises(KeyError, match="choose from random, idle"):
        results.win_rate("spies", role="spy")
    duel = matchup(GAME, {"spies": idle, "resistance": idle}, games=1, seed=1)
    with pytest.raises(KeyError, match="a matchup has only teams"):
        duel.win_rate("spies", role="spy")


def test_a_seat_counts_under_the_team_that_it_was_dealt_whatever_its_role(werewolf):
    # Here a villager in seat 0 sides with the wolves.
    ww = werewolf(
        "Team.WOLVES if self.roles[seat] is Role.WOLF else",
        "Team.WOLVES if self.roles[seat] is Role.WOLF or seat == 0 else",
    )
    results = tournament(ww.Werewolf(), {"random": random_bot}, games=12, seed=1)
    rows = results.rows()
    for row in rows:
        assert row["team"] == ("wolves" if row["role"] == "wolf" or row["seat"] == 0 else "village")
        assert row["won"] == (row["team"] == row["winner"])
    for team in "wolves", "village":
        won = [row["won"] for row in rows if (row["team"], row["role"]) == (team, "villager")]
        found = results.win_rate("random", team, role="villager")
        assert (found.wins, found.played) == (sum(won), len(won)) != (0, 0)
    duel = matchup(ww.Werewolf(), {"wolves": idle, "village": idle}, games=5, seed=1)
    assert all(row["bot"] == row["team"] for row in duel.rows())
