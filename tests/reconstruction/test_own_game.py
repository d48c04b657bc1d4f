import random

import hiddenroles as hr
from tests.helpers import finished

PART = """
class Rebuilding(authoring.Reconstruction):
    def ways(self, world, ahead):
        return []


authoring.register(Werewolf, Rules, View, reconstruction=Rebuilding)
"""


def test_a_game_of_ones_own_can_have_the_part(werewolf):
    werewolf("authoring.register(Werewolf, Rules, View, bot=bot)", PART)
    game = hr.make("werewolf")
    end = finished(game, 0)
    for seat in range(game.players):
        dealt = [event for event in end.observe(seat).events if event.step == 0]
        state = hr.reconstruct(game, dealt, random.Random(seat), seat=seat)
        assert state.observe(seat) == game.start(0).observe(seat)
