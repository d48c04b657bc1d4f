import pickle
from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.arena import Schedule, matchup, tournament
from hiddenroles.bots import random_bot
from tests.arena.players import deal_of
from tests.helpers import SOME_GAMES, label

GAME = hr.make("resistance")


def bots(count):
    return {f"bot {n}": random_bot for n in range(count)}


@pytest.mark.parametrize("count", [1, 2, 3, 12])
@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_with_repeated_deals_each_bot_holds_each_seat_of_each_deal_once(game, count):
    schedule = Schedule(game, bots(count), games=3 * count, seed=1, repeat_deals=True)
    held = Counter((deal_of(f), *pair) for f in schedule for pair in enumerate(f.lineup))
    assert len(held) == 3 * game.players * count
    assert set(held.values()) == {1}


@pytest.mark.parametrize("count", [2, 3, 7])
def test_a_table_is_as_mixed_as_it_can_be_and_any_two_bots_meet(count):
    met = set()
    for fixture in Schedule(GAME, bots(count), games=20 * count, seed=1):
        seats = [fixture.lineup.count(name) for name in bots(count)]
        assert max(seats) - min(seats) <= 1
        met.add(fixture.lineup[:2])
    assert len({pair for pair in met if pair[0] != pair[1]}) >= 0.9 * count * (count - 1)


def test_a_matchup_seats_each_bot_on_the_team_that_it_was_given():
    game = hr.make("gruen_rot_schwarz")
    teams = dict.fromkeys(["activists", "aliens", "humanity"], random_bot)
    fixtures = list(Schedule(game, teams, games=5, seed=1, by_team=True))
    assert len(set(map(deal_of, fixtures))) == 5
    for fixture in fixtures:
        assert fixture.lineup == tuple(fixture.start.observe(seat).team for seat in range(8))


def test_a_matchup_needs_no_bot_for_a_team_that_is_not_dealt():
    game, teams = hr.make("secret_night", players=4), ["police", "thieves"]
    for given in teams, [*teams, "spy"]:
        results = matchup(game, dict.fromkeys(given, random_bot), games=1, seed=1)
        assert results.schedule.names == ("police", "thieves")
        assert results.win_rate("spy").played == 0


def test_a_fixture_depends_on_the_seed_and_its_index_alone():
    short = Schedule(GAME, bots(2), games=4, seed=7)
    long = pickle.loads(pickle.dumps(Schedule(GAME, bots(2), games=10**15, seed="7")))
    assert list(short) == [long[n] for n in range(4)]
    assert long[-1].index == len(long) - 1 == 10**15 - 1
    assert deal_of(short[0]) != deal_of(Schedule(GAME, bots(2), games=4, seed=8)[0])
    assert len({fixture.bot_seed for fixture in short}) == 4
    assert repr(short) == "<Schedule: 4 games of resistance for bot 0, bot 1>"


def test_a_games_notes_have_its_number_and_lineup():
    results = tournament(GAME, bots(3), games=4, seed=1)
    for fixture in results.schedule:
        notes = hr.loads(results.record(fixture.index)).notes["arena"]
        assert (notes["game"], notes["lineup"]) == (fixture.index, fixture.lineup)


@pytest.mark.parametrize("index", [4, -5, True, "1", 1.0, slice(2)])
def test_a_game_that_is_not_scheduled_is_refused(index):
    with pytest.raises(IndexError, match="0 to 3"):
        Schedule(GAME, bots(2), games=4, seed=1)[index]


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"game": "resistance"}, "game must be"),
        ({"bots": {}}, "one or more"),
        ({"bots": [random_bot]}, "mapping"),
        ({"bots": {1: random_bot}}, "name must be a str"),
        ({"bots": {"a": None}}, "callable"),
        ({"bots": {"a\0": random_bot}}, "no NUL"),
        ({"keep_records": 1}, "keep_records"),
        ({"games": 0}, "games must be"),
        ({"games": 1.5}, "games must be"),
        ({"seed": 1.5}, "seed must be"),
        ({"repeat_deals": "no"}, "repeat_deals"),
        ({"on_fault": "ignore"}, "on_fault"),
        ({"talk_rounds": -1}, "talk_rounds"),
        ({"in_flight": 0}, "in_flight"),
        ({"executor": 4}, "get_executor"),
        ({"on_progress": True}, "on_progress"),
    ],
)
def test_a_bad_argument_is_named(wrong, message):
    with pytest.raises(hr.SetupError, match=message):
        tournament(**{"game": GAME, "bots": bots(2), "games": 2, "seed": 1} | wrong)


@pytest.mark.parametrize("teams", [["spies"], ["resistance", "spies", "spy"]])
def test_a_matchup_refuses_a_missing_or_unknown_team(teams):
    with pytest.raises(hr.SetupError, match="each of resistance, spies"):
        matchup(GAME, dict.fromkeys(teams, random_bot), games=1, seed=1)
