"""Games that people played are rebuilt from what a seat saw, with and without what follows."""

import random

import pytest

import hiddenroles as hr
from benchmarks import played
from tests.helpers import viewers
from tests.reconstruction.helpers import bare
from tests.recorded import check_each, sampled

STEPS = {
    "resistance": played.resistance_steps,
    "secret_hitler": lambda record: played.secret_hitler_steps(record, claims=True),
    "secret_hitler without claims": lambda record: played.secret_hitler_steps(record, claims=False),
}


@sampled
@pytest.mark.parametrize("kind", STEPS)
def test_played_games_are_reconstructed_from_each_seat_in_turn(kind, every):
    def check(record, number):
        *_, (end, _) = STEPS[kind](record)
        seat = viewers(end.game)[number % (end.game.players + 1)]
        events = end.observe(seat).events
        for given in events, bare(events):
            state = hr.reconstruct(end.game, given, random.Random(number), seat=seat)
            assert (state.observe(seat).events, state.table) == (events, end.table)

    check_each(kind.split()[0], every, check)
