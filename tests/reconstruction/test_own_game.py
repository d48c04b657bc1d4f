import random

import pytest

import hiddenroles as hr
from tests.helpers import finished

#: Enough of the part for the first night: whoever is not the victim may stand in for a wolf.
PART = """
class Rebuilding(authoring.Reconstruction):
    def ways(self, world, ahead):
        if isinstance(ahead[0], Killed):
            victim = ahead[0].victim
            roles = tuple(Role.VILLAGER if s == victim else Role.WOLF for s in world.to_act)
            moves = {s: Sleep() if s == victim else Attack(victim) for s in world.to_act}
            yield moves, {"roles": roles}

    def note(self, event, world, *, given, beyond):
        if not isinstance(event, Killed):
            return True
        self.victim = event.victim
        return self.allow(event.victim, [Role.VILLAGER, Role.SEER])

    def redo(self, world, moves):
        return {s: Attack(self.victim) if s in world.wolves() else Sleep() for s in moves}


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


def test_the_part_gives_the_moves_and_what_they_prove(module):
    game, events = module.Werewolf(), [module.Killed(victim=2)]
    for seed in range(10):
        state = hr.reconstruct(game, events, random.Random(seed))
        assert 2 not in state.table.alive
        assert state.roles[2] != "wolf"
    with pytest.raises(hr.DecodeError, match=r"events\[0\].*with these roles"):
        hr.reconstruct(game, events, random.Random(0), roles={2: "wolf"})
