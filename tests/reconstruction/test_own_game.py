import random

import pytest

import hiddenroles as hr
from hiddenroles.authoring import RoleRevealed
from tests.helpers import finished

#: Enough of the part for the first night.
PART = """
class Rebuilding(authoring.Reconstruction):
    def moves(self, world, ahead):
        victim = ahead[0].victim
        yield {s: Attack(victim) if s in world.wolves() else Sleep() for s in world.to_act}

    def follows(self, event, *, last):
        return isinstance(event, NightFell)


authoring.register(Werewolf, Rules, View, reconstruction=Rebuilding)
"""


@pytest.fixture
def module(werewolf):
    return werewolf("authoring.register(Werewolf, Rules, View, text=Words, bot=bot)", PART)


def test_the_deal_needs_no_code(module):
    game = module.Werewolf()
    end = finished(game, 0)
    for seat in range(game.players):
        dealt = [event for event in end.observe(seat).events if event.step == 0]
        state = hr.reconstruct(game, dealt, random.Random(seat), seat=seat)
        assert state.observe(seat) == game.start(0).observe(seat)


def test_the_part_gives_the_moves_and_a_role_that_is_shown_is_not_made_up(module):
    game, rng = module.Werewolf(), random.Random(0)
    events = [module.Killed(victim=2), RoleRevealed(seat=2, role="seer")]
    state = hr.reconstruct(game, events, rng)
    assert (2 in state.table.alive, state.roles[2]) == (False, "seer")
    assert hr.reconstruct(game, events[:1], rng, roles={2: "seer"}).step == 0
    with pytest.raises(hr.DecodeError, match=r"events\[1\].*with these roles"):
        hr.reconstruct(game, events, rng, roles={2: "villager"})
