"""Every game that people played is rebuilt from what a seat saw, and what a spectator did."""

import json
import random

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from tests.games import test_played_games as played
from tests.reconstruction.helpers import follows

pytestmark = played.pytestmark


def resistance(record):
    avalon = record.get("avalon", {})
    state = played.replay_resistance(record, avalon.get("roles"))
    if avalon.get("assassinated") is not None:
        state = state.apply(state.to_act[0], r.Assassinate(avalon["assassinated"]))
    return state


@pytest.mark.parametrize(
    ("name", "replay"), [("resistance", resistance), ("secret_hitler", played.replay_secret_hitler)]
)
def test_every_played_game_is_reconstructed(name, replay):
    rng = random.Random(0)
    lines = (played.RECORDS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines):
        end = replay(json.loads(line))
        player = number // 2 % end.game.players
        # The two take turns to go without the events that follow from the others.
        for seat, whole in (player, number % 2 == 0), (None, number % 2 == 1):
            events = end.observe(seat).events
            given = events if whole else [event for event in events if not follows(event)]
            state = hr.reconstruct(end.game, given, rng, seat=seat)
            assert state.observe(seat).events[: len(events)] == events or (
                # Nothing else tells who was to assassinate, if the record stops before that.
                not whole and isinstance(events[-1], r.RoleRevealed)
            ), f"line {number + 1}"
            assert state.step == end.step
