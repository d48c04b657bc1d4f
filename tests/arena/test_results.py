import json
import pickle
import random
from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.arena import Schedule, Tally, matchup, tournament
from hiddenroles.bots import random_bot
from hiddenroles.games import resistance
from tests.arena.players import idle

GAME = hr.make("resistance")
BOTS = {"random": random_bot, "idle": idle}


@pytest.mark.parametrize("name", hr.GAMES)
def test_the_results_agree_with_the_records_of_their_games(name):
    results = tournament(hr.make(name), BOTS, games=9, seed=3)
    played, wins, teams = Counter(), Counter(), Counter()
    for fixture in results.schedule:
        outcome = hr.loads(results.record(fixture.index)).outcome
        teams[outcome.team] += 1
        for seat, bot in enumerate(fixture.lineup):
            for key in (bot, None), (bot, fixture.start.observe(seat).team):
                played[key] += 1
                wins[key] += seat in outcome.winners
    for key in played:
        found = results.win_rate(*key)
        assert (found.wins, found.played) == (wins[key], played[key])
        assert found.low <= found.rate == wins[key] / played[key] <= found.high
    for team in results.schedule.teams:
        assert results.win_rate(team).rate == teams[team] / 9
    assert (results.games, results.draws) == (9, teams[None])


def test_results_print_as_a_table():
    # Idle bots reject every team, so the two spies win every game.
    results = tournament(GAME, {"one\n": idle}, games=20, seed=1)
    lines = [line.split() for line in str(results).splitlines()]
    assert lines[0] == ["resistance,", "5", "players,", "games:", "20"]
    assert lines[2][:2] + lines[2][-3:] == [r"'one\n'", "40.0%", "40", "100", "0"]
    assert lines[4] == ["as", "spies", "100.0%", "83.9%", "to", "100.0%", "40", "40"]
    assert lines[5] == ["team", "resistance", "0.0%", "0.0%", "to", "16.1%", "0", "20"]
    duel = matchup(GAME, dict.fromkeys(resistance.Team, idle), games=20, seed=1)
    assert [line.split()[:3] for line in repr(duel).splitlines()[2:]] == [
        ["team", "resistance", "0.0%"],
        ["team", "spies", "100.0%"],
    ]


def test_results_turn_into_strict_json_even_for_a_bot_that_never_played():
    results = tournament(GAME, dict.fromkeys("abcdef", idle), games=1, seed=1)
    data = json.loads(json.dumps(results.to_data(), allow_nan=False))
    assert hr.make(**data["game"]) == GAME
    assert data["teams"]["spies"]["rate"] == 1
    assert Counter(bot["rate"] for bot in data["bots"].values()) == {1: 2, 0: 3, None: 1}
    assert sum(bot["teams"]["spies"]["played"] for bot in data["bots"].values()) == 2
    assert str(results).splitlines()[-5].split()[1] == "-"


def test_a_bot_named_as_a_team_is_told_from_the_team():
    results = tournament(GAME, {"spies": idle}, games=4, seed=1)
    assert results.win_rate("spies").rate == 0.4
    assert results.win_rate(resistance.Team.SPIES).rate == 1


def test_an_unknown_name_is_refused_with_the_known_ones():
    results = tournament(GAME, BOTS, games=1, seed=1)
    with pytest.raises(KeyError, match="random, idle, resistance, spies"):
        results.win_rate("spy")
    with pytest.raises(KeyError, match="no team 'spy'"):
        results.win_rate("idle", "spy")
    duel = matchup(GAME, dict.fromkeys(resistance.Team, idle), games=1, seed=1)
    with pytest.raises(KeyError, match="only teams"):
        duel.win_rate("spies", "spies")


def test_games_played_by_hand_in_any_order_and_merged_give_the_tournaments_results():
    schedule = Schedule(GAME, BOTS, games=31, seed=5)
    fixtures = list(schedule)
    random.Random(0).shuffle(fixtures)
    tallies = Tally(schedule), Tally(schedule)
    for n, fixture in enumerate(fixtures):
        seated = [BOTS[name] for name in fixture.lineup]
        tallies[n % 2].add(fixture, hr.play(fixture.start, seated, bot_seed=fixture.bot_seed))
    early = tallies[0].results()
    tallies[0].merge(pickle.loads(pickle.dumps(tallies[1])))
    whole = tournament(GAME, BOTS, games=31, seed=5)
    assert tallies[0].results() == whole == pickle.loads(pickle.dumps(whole))
    assert tallies[0].results().rows() == whole.rows()
    assert early.games == 16 == early.win_rate("spies").played == len(early.rows()) / 5


def test_a_tally_refuses_what_would_falsify_it_and_loses_nothing():
    schedule = Schedule(GAME, BOTS, games=6, seed=5, repeat_deals=True)
    other = Schedule(GAME, BOTS, games=6, seed=6, repeat_deals=True)
    fresh = Schedule(GAME, BOTS, games=6, seed=5)
    ends = [schedule.play(fixture)[0] for fixture in schedule]
    tally, overlapping = Tally(schedule), Tally(schedule)
    tally.add(schedule[3], ends[3], [0, 0])
    for index in 0, 2, 3:
        overlapping.add(schedule[index], ends[index])
    before = tally.results()
    assert before.faults[schedule[3].lineup[0]] == 2
    for message, call in [
        ("game 3 is already", lambda: tally.add(schedule[3], ends[3])),
        ("game 3 is already", lambda: tally.merge(overlapping)),
        ("finished", lambda: tally.add(schedule[0], schedule[0].start)),
        ("start of fixture 0", lambda: tally.add(schedule[0], ends[4])),
        ("start of fixture 0", lambda: tally.add(schedule[0], ends[1])),  # The same deal.
        ("own schedule", lambda: tally.add(other[0], other.play(other[0])[0])),
        ("own schedule", lambda: tally.add(0, ends[0])),
        ("seat of a fault", lambda: tally.add(schedule[0], ends[0], [-1])),
        ("same game", lambda: tally.merge(Tally(other))),
        ("same game", lambda: tally.merge(Tally(fresh))),
        ("needs a Schedule", lambda: Tally(GAME)),
    ]:
        with pytest.raises(hr.SetupError, match=message):
            call()
        assert tally.results() == before


@pytest.mark.parametrize("name", hr.GAMES)
def test_there_is_a_row_for_each_seat_of_each_game(name):
    results = tournament(hr.make(name), BOTS, games=3, seed=3, repeat_deals=True)
    rows = iter(json.loads(json.dumps(results.rows())))
    for fixture, deal in zip(results.schedule, [0, 0, 1], strict=True):
        outcome = hr.loads(results.record(fixture.index)).outcome
        for seat, bot in enumerate(fixture.lineup):
            view = fixture.start.observe(seat)
            assert next(rows) == {
                "game": fixture.index,
                "deal": deal,
                "seat": seat,
                "bot": bot,
                "role": view.role,
                "team": view.team,
                "won": seat in outcome.winners,
                "score": outcome.scores[seat],
                "faults": 0,
                "winner": outcome.team,
                "reason": outcome.reason,
            }
    assert next(rows, None) is None


def test_pandas_takes_the_rows_as_they_are_and_no_bot_plays_again():
    pandas = pytest.importorskip("pandas")
    noise = random.Random(0)
    bots = {"noisy": lambda view, _: noise.choice([*view.legal_moves * 5, None]), "idle": idle}
    results = tournament(GAME, bots, games=20, seed=1, on_fault="count")
    frame = pandas.DataFrame(results.rows())
    assert not any(map(pandas.api.types.is_object_dtype, frame.dtypes[["won", "score", "game"]]))
    for (bot, team), rate in frame.groupby(["bot", "team"]).won.mean().items():
        assert rate == results.win_rate(bot, team).rate
    assert frame.groupby("bot").faults.sum().to_dict() == dict(results.faults)
    assert results.faults["noisy"] > 0


class Noting:
    """Plays or talks by a generator of its own, and notes the moves that it makes."""

    def __init__(self, noisy):
        self.noisy, self.noise, self.moves = noisy, random.Random(0), []

    def __call__(self, view, rng):
        self.moves.append((self.noise if self.noisy == "moves" else rng).choice(view.legal_moves))
        return self.moves[-1]

    def speak(self, view, rng):
        return str((self.noise if self.noisy == "talk" else rng).random())


@pytest.mark.parametrize("noisy", ["moves", "talk"])
def test_a_record_is_the_very_game_or_an_error_that_says_how_to_keep_it(noisy):
    options = {"games": 3, "seed": 1, "talk_rounds": 1}
    results = tournament(GAME, {"a": Noting(noisy)}, **options)
    with pytest.raises(hr.SetupError, match=r"game 1 went differently.*keep_records=True"):
        results.record(1)
    bot = Noting(noisy)
    kept = tournament(GAME, {"a": bot}, **options, keep_records=True)
    frames = [frame for index in range(3) for frame in hr.replay(hr.loads(kept.record(index)))]
    assert [move for frame in frames for move in frame.moves.values()] == bot.moves
    assert kept == results


def test_a_bot_that_fails_only_the_second_time_gets_the_same_error():
    answers = [idle]
    results = tournament(GAME, {"a": lambda *asked: answers[0](*asked)}, games=1, seed=1)
    answers.clear()
    with pytest.raises(hr.SetupError, match="keep_records=True"):
        results.record(0)


def test_a_tally_gives_only_the_records_of_games_that_it_counted():
    schedule = Schedule(GAME, BOTS, games=10**15, seed=1)
    end = hr.play(schedule[-1].start, random_bot)  # These are not the bots of the lineup.
    plain, keeping = Tally(schedule), Tally(schedule, keep_records=True)
    for tally in plain, keeping:
        tally.add(schedule[-1], end)
        with pytest.raises(IndexError, match="not been counted"):
            tally.results().record(0)
    assert keeping.results().record(-1) == hr.dumps(end)
    with pytest.raises(hr.SetupError, match="went differently"):
        plain.results().record(-1)
