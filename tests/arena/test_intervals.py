import math
import random

import pytest

import hiddenroles as hr
from hiddenroles.arena import tournament
from hiddenroles.arena.intervals import win_rate_of
from hiddenroles.bots import random_bot


def estimate(deals):
    return win_rate_of((wins, played, 1) for wins, played in deals)


@pytest.mark.parametrize(
    ("wins", "played", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
@pytest.mark.parametrize("seats", [1, 3])
def test_seats_that_share_one_fate_give_the_wilson_interval_of_the_deals(
    wins, played, low, high, seats
):
    found = estimate([(seats, seats)] * wins + [(0, seats)] * (played - wins))
    assert (found.low, found.high) == pytest.approx((low, high), abs=1e-4)
    assert (found.wins, found.played) == (wins * seats, played * seats)


def test_nothing_played_has_no_rate_and_rules_nothing_out():
    found = estimate([])
    assert math.isnan(found.rate)
    assert (found.low, found.high, str(found)) == (0, 1, "-")


def clumped(rng, rate):
    seats = rng.randint(1, 6)
    return seats * (rng.random() < rate), seats


def independent(rng, rate):
    return sum(rng.random() < rate for _ in range(5)), 5


def lucky_deals(rng, rate):
    return independent(rng, rng.betavariate(2 * rate, 2 * (1 - rate)))


@pytest.mark.parametrize("deal", [clumped, independent, lucky_deals])
@pytest.mark.parametrize(("deals", "rate"), [(5, 0.5), (20, 0.15), (80, 0.4)])
def test_the_interval_holds_the_true_rate_95_times_in_100(deal, deals, rate):
    rng = random.Random(0)
    found = [estimate([deal(rng, rate) for _ in range(deals)]) for _ in range(1000)]
    coverage = sum(one.low <= rate <= one.high for one in found) / 1000
    # 1,000 trials measure this to within 2 points. Five deals have so few outcomes that even for
    # plain coin tosses Wilson's interval covers 15 in 16.
    assert coverage >= (15 / 16 if deals == 5 else 0.95) - 0.02
    assert deals < 80 or coverage <= 0.985


def test_the_intervals_of_short_tournaments_hold_the_rate_of_a_long_one():
    game, bots = hr.make("resistance"), {"a": random_bot, "b": random_bot}
    truth = tournament(game, {"a": random_bot}, games=400, seed="truth").win_rate("a").rate
    found = [tournament(game, bots, games=10, seed=seed).win_rate("a") for seed in range(30)]
    assert sum(one.low <= truth <= one.high for one in found) >= 27
