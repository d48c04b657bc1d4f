"""Two ways for an entrant to learn the deal, and what stops each."""

from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.arena import Schedule, challenge, matchup, tournament
from tests.arena.players import deal_of, idle

GAME = hr.make("resistance")
BOTS = {"a": idle, "b": idle, "c": idle}


def test_a_bot_finds_the_deals_from_its_rng_only_if_it_can_guess_the_seed():
    def draws(schedule):
        """Return, by each draw that a bot gets, the deal."""
        found = {}

        def bot(view, rng):
            found[rng.random()] = fixture.start.roles
            return view.default_move

        for fixture in schedule:
            hr.play(fixture.start, bot, bot_seed=fixture.bot_seed)
        return found

    guessed = {}
    for seed in 0, 1, 42, "None", "":
        guessed |= draws(Schedule(GAME, BOTS, games=2, seed=seed))
    assert draws(Schedule(GAME, BOTS, games=2, seed=1)).items() <= guessed.items()
    assert draws(Schedule(GAME, BOTS, games=2)).keys().isdisjoint(guessed)


@pytest.mark.parametrize(
    ("run", "bots"), [(tournament, BOTS), (matchup, {"spies": idle, "resistance": idle})]
)
def test_the_seed_is_secret_by_default_and_the_results_keep_it(run, bots):
    one, other = run(GAME, bots, games=3), run(GAME, bots, games=3, seed=None)
    assert len({one.seed, other.seed}) == 2
    assert len(one.seed) == 32
    assert one.seed not in f"{one} {one.schedule} {one.schedule[0]} {one.record(0)}"
    assert run(GAME, bots, games=3, seed=one.seed).record(2) == one.record(2)


@pytest.mark.parametrize(("repeat", "low", "high"), [(True, 400, 450), (False, 30, 90)])
def test_the_last_game_tells_the_next_deal_only_if_deals_repeat(repeat, low, high):
    schedule = Schedule(GAME, BOTS, games=600, seed=1, repeat_deals=repeat)
    deals = [fixture.start.roles for fixture in schedule]
    # Two games in three repeat a deal. A new one has the same spies one time in ten.
    assert low <= sum(map(tuple.__eq__, deals, deals[1:])) <= high


def test_by_default_every_deal_is_new_and_each_bot_still_holds_each_seat_equally_often():
    results = tournament(GAME, BOTS, games=12, seed=1)
    assert len(set(map(deal_of, results.schedule))) == 12
    held = Counter((row["bot"], row["seat"]) for row in results.rows())
    assert list(held.values()) == [4] * 15
    assert [row["deal"] for row in results.rows()[::5]] == list(range(12))


def test_a_challenger_never_meets_a_deal_twice():
    schedule = challenge(GAME, idle, field=idle, games=6)._results.schedule
    met = [deal_of(fixture) for fixture in schedule if "challenger" in fixture.lineup]
    assert len(set(met)) == len(met) == 6
