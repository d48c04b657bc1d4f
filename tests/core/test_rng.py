import pickle
from collections import Counter
from hashlib import blake2b

import pytest

import hiddenroles as hr


def draws(draw, count):
    rng = hr.Rng("draws")
    for _ in range(count):
        value, rng = draw(rng)
        yield value


def test_a_draw_is_keyed_blake2b_over_a_counter():
    key = blake2b(b"42", digest_size=32, person=b"seed").digest()
    rng = hr.Rng(42)
    for counter in range(3):
        value, rng = rng.below(10**9)
        digest = blake2b(counter.to_bytes(8), key=key).digest()
        assert value == int.from_bytes(digest) % 10**9


@pytest.mark.parametrize(
    "draw",
    [lambda rng: rng.below(6), lambda rng: rng.choice("abcdef"), lambda rng: rng.shuffled("abc")],
)
def test_all_results_are_equally_likely(draw):
    counts = Counter(draws(draw, 6000))
    assert len(counts) == 6
    assert sum((n - 1000) ** 2 / 1000 for n in counts.values()) < 20.5  # Chi-squared, p = 0.001.


def test_a_shuffle_too_long_for_one_digest_still_mixes_every_place():
    orders = list(draws(lambda rng: rng.shuffled(range(200)), 60))
    assert all(sorted(order) == list(range(200)) for order in orders)
    assert all(len({order[place] for order in orders}) > 35 for place in (0, 1, 100, 199))


def test_split_gives_a_stream_of_its_own_for_each_label_and_position():
    rng = hr.Rng(1)
    later = rng.below(2)[1]
    streams = [rng, later, rng.split("a"), rng.split("b"), later.split("a")]
    assert len({stream.below(2**64)[0] for stream in streams}) == 5
    assert rng.split("a") == hr.Rng("1").split("a")


def test_it_is_a_value_that_does_not_print_its_key():
    rng = hr.Rng(1).below(2)[1]
    assert {rng} == {pickle.loads(pickle.dumps(rng))}
    assert rng != hr.Rng(1) != "1"
    assert repr(rng) == repr(hr.Rng(2))


@pytest.mark.parametrize("n", [0, -1, True, 1.0, "3"])
def test_below_needs_a_positive_int(n):
    with pytest.raises(ValueError, match="at least 1"):
        hr.Rng(0).below(n)


def test_there_is_no_choice_among_nothing():
    with pytest.raises(ValueError, match="nothing"):
        hr.Rng(0).choice([])


@pytest.mark.parametrize("draw", [hr.Rng(0).choice, hr.Rng(0).shuffled])
def test_a_set_is_refused_since_its_order_follows_the_hash_seed(draw):
    for items in set("abc"), frozenset("abc"):
        with pytest.raises(TypeError, match="sorted"):
            draw(items)
