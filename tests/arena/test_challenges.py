import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from math import comb, isnan, sqrt

import pytest

import hiddenroles as hr
from hiddenroles.arena import challenge
from hiddenroles.arena.intervals import paired_lead
from hiddenroles.bots import random_bot
from tests.arena.players import awkward, deal_of, idle

GAME = hr.make("resistance")
BOTS = {"random": random_bot, "idle": idle}


@pytest.mark.parametrize("name", hr.GAMES)
def test_the_lead_agrees_with_the_pairs_of_games(name):
    game = hr.make(name)
    results = challenge(game, idle, field=random_bot, games=12, seed=2)
    schedule = results._results.schedule
    pairs = {}
    for deal in range(12):
        seat, first, second = deal % game.players, schedule[2 * deal], schedule[2 * deal + 1]
        assert (deal_of(first), first.bot_seed) == (deal_of(second), second.bot_seed)
        tables = [idle if at == seat else random_bot for at in range(game.players)], random_bot
        ends = [hr.play(first.start, bots, bot_seed=first.bot_seed) for bots in tables]
        view = first.start.observe(seat)
        for key in (None, None), (view.team, None), (None, view.role), (view.team, view.role):
            pairs.setdefault(key, []).append(tuple(seat in end.outcome.winners for end in ends))
    won = [row["won"] for row in results.rows() if row["seat"] == row["deal"] % game.players]
    assert list(zip(won[::2], won[1::2], strict=True)) == pairs[None, None]
    for (team, role), won in pairs.items():
        ahead, behind = won.count((True, False)), won.count((False, True))
        assert results.lead(team, role) == paired_lead(ahead, behind, len(won))
        for bot, alone in ("challenger", ahead), ("field", behind):
            found = results.win_rate(bot, team, role=role)
            assert (found.wins, found.played) == (alone + won.count((True, True)), len(won))


def test_a_bot_has_no_lead_over_itself_but_room_for_doubt():
    lead = challenge(GAME, random_bot, field=random_bot, games=18, seed=1).lead()
    # With the two added deals, the 20 differences are +1, -1 and zeros. Half a deal comes on top.
    margin = (1.96 * sqrt(2) + 0.5) / 20
    assert (lead.rate, lead.low, lead.high) == pytest.approx((0, -margin, margin), abs=1e-4)


@pytest.mark.parametrize("deals", [1, 3, 10, 40])
@pytest.mark.parametrize(("up", "down"), [(0, 0), (0.05, 0), (0.3, 0.1), (0.5, 0.5), (0.02, 0.9)])
def test_the_interval_holds_the_true_lead(deals, up, down):
    held = 0
    for ahead in range(deals + 1):
        for behind in range(deals - ahead + 1):
            lead = paired_lead(ahead, behind, deals)
            assert -1 <= lead.low <= lead.rate <= lead.high <= 1
            ways = comb(deals, ahead) * comb(deals - ahead, behind)
            chance = up**ahead * down**behind * (1 - up - down) ** (deals - ahead - behind)
            held += ways * chance * (lead.low <= up - down <= lead.high)
    assert held > 0.93


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, ProcessPoolExecutor])
def test_a_challenge_is_the_same_on_any_executor(pool):
    here = challenge(GAME, idle, field=random_bot, games=15, seed=1)
    with pool(2) as executor:
        there = challenge(GAME, idle, field=random_bot, games=15, seed=1, executor=executor)
    assert here == there == pickle.loads(pickle.dumps(there))
    assert here.lead(role="spy") == there.lead(role="spy")


def test_the_seed_is_secret_by_default_and_repeats_the_run():
    one, other = (challenge(GAME, idle, field=random_bot, games=3) for _ in range(2))
    assert one.seed != other.seed
    assert one.seed not in repr(one)
    assert challenge(GAME, idle, field=random_bot, games=3, seed=one.seed) == one


def test_progress_counts_both_games_of_a_deal():
    calls = []
    results = challenge(GAME, idle, field=idle, games=2, on_progress=lambda *at: calls.append(at))
    assert (results.games, calls) == (2, [(1, 4), (2, 4), (3, 4), (4, 4)])


def test_faults_stop_a_challenge_or_are_counted():
    with pytest.raises(hr.BotError, match="'challenger' in game 0"):
        challenge(GAME, awkward, field=idle, games=1, seed=1)
    # Five teams are rejected, so every seat proposes once and votes five times.
    results = challenge(GAME, awkward, field=idle, games=2, seed=1, on_fault="count")
    assert dict(results.faults) == {"challenger": 12, "field": 0}
    assert str(results).splitlines()[-1].split() == ["faults", "12", "0"]


def test_a_challenge_prints_as_a_table():
    # Idle bots reject every team, so the spies win every game.
    results = challenge(GAME, idle, field=idle, games=18, seed=1)
    lines = [line.split() for line in str(results).splitlines()]
    assert lines[0] == ["resistance,", "5", "players,", "deals:", "18"]
    assert lines[2][:5] + lines[2][-1:] == ["overall", "+0.0%", "-16.4%", "to", "+16.4%", "18"]
    assert lines[4][:2] + lines[4][-3:-1] == ["as", "spies", "100.0%", "100.0%"]
    # One deal leaves one of the two teams unplayed.
    assert str(challenge(GAME, idle, field=idle, games=1, seed=1)).count(" - ") == 4


def test_a_lead_over_no_deals_says_nothing():
    lead = challenge(GAME, idle, field=idle, games=5, seed=1).lead("resistance", "spy")
    assert isnan(lead.rate)
    assert (lead.low, lead.high, lead.played, str(lead)) == (-1, 1, 0, "-")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"game": "resistance"}, "game must be"),
        ({"bot": None}, "'challenger' must be"),
        ({"field": BOTS}, "'field' must be"),
        ({"games": 0}, "games"),
        ({"games": "3"}, "games"),
        ({"seed": 1.5}, "seed"),
        ({"executor": 2}, "executor"),
        ({"on_fault": "skip"}, "on_fault"),
    ],
)
def test_bad_arguments_are_refused(bad, message):
    with pytest.raises(hr.SetupError, match=message):
        challenge(**{"game": GAME, "bot": idle, "field": idle, "games": 1} | bad)


def test_unknown_names_are_refused_with_the_known_ones():
    results = challenge(GAME, idle, field=idle, games=1, seed=1)
    with pytest.raises(KeyError, match="no team 'spy'; choose from resistance, spies"):
        results.lead("spy")
    with pytest.raises(KeyError, match=r"no role 'spies'; choose from .*spy"):
        results.lead(role="spies")
    with pytest.raises(KeyError, match="choose from challenger, field"):
        results.win_rate("spies")
