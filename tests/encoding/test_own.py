"""The encodings that users write, and those that their variants inherit."""

import pytest

import hiddenroles as hr
from hiddenroles import encoding
from tests.encoding.own import BY_HAND, DECLARED, ONE_MORE, encoded_by
from tests.encoding.test_features import ones, read
from tests.helpers import random_states


def every_vector(game):
    return [
        encoding.features(state.observe(seat), relative=seat == 5)
        for state in list(random_states(game, 1))[::3]
        for seat in (state.roles.index("wolf"), 5, None)
    ]


def test_declared_blocks_give_what_the_same_ones_written_by_hand_do(werewolf):
    declared = every_vector(encoded_by(werewolf, DECLARED).Werewolf())
    assert declared == every_vector(encoded_by(werewolf, BY_HAND).Werewolf())


def test_a_block_written_by_hand_can_follow_the_default_ones(werewolf):
    usual = every_vector(werewolf().Werewolf())
    longer = every_vector(encoded_by(werewolf, ONE_MORE).Werewolf())
    assert [vector[:-1] for vector in longer] == usual
    assert (longer[0][-1], longer[-1][-1]) == (0, 1)


def test_a_count_that_is_shifted_begins_again_and_keeps_what_it_had(werewolf):
    lately = """
        features.shift(NightFell, "ago")
        features.keep("ago", 1)
        features.add("lately", "ago", "Count: the nights.", count=True)
        features.on(NightFell, lambda: 1)
"""
    source = DECLARED.partition("        features.keep")[0].replace('"night"', '"ago"') + lately
    end = list(random_states(encoded_by(werewolf, source).Werewolf(), 1))[-1]
    assert end.table.night > 1
    assert read(end.observe(0))["lately"] == dict.fromkeys(range(1, end.table.night + 1), 1 / 2)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('Killed, "victim"', 'Killed, "seat"', "reads seat, which is no field of Killed"),
        ('add("alive"', 'add("living"', "reads living, which is no field of View or Table"),
        ('"The living."', '"", lambda table: table.alive', "name its fields"),
        ('Killed, "victim"', 'Killed, "victim victim victim"', "more parts than it has axes"),
    ],
)
def test_a_fill_that_cannot_work_is_refused(werewolf, old, new, problem):
    game = encoded_by(werewolf, DECLARED.replace(old, new)).Werewolf()
    with pytest.raises(hr.SetupError, match=problem):
        every_vector(game)


VARIANT = """
@attrs.frozen
class Howl(authoring.BaseMove):
    loud: bool

@authoring.event
class Howled(authoring.BaseEvent):
    seat: Seat
    loud: bool

@authoring.table
class MoonTable(Table):
    howls: int = 0

@attrs.frozen
class Moon(Werewolf):
    name: ClassVar[str] = "moon"

class MoonState(hr.State[Moon, MoonTable, Role, Team, Reason, Move | Howl, "MoonView"]):
    pass

@attrs.frozen(kw_only=True)
class MoonView(
    hr.View[MoonState, Moon, MoonTable, Role, Team, Reason, Move | Howl, Event | Howled]
):
    pass

class MoonRules(Rules):
    def deal(self, setup, rng):
        self.lay(MoonTable(phase=Phase.NIGHT, night=99, alive=tuple(range(self.game.players))))
        self.announce(NightFell, night=99)

    def night_moves(self, seat):
        return (*super().night_moves(seat), Howl(False), Howl(True))

    def night(self, *moves):
        for seat, move in zip(self.to_act, moves):
            if isinstance(move, Howl):
                self.table.howls += 1
                self.announce(Howled, seat=seat, loud=move.loud)
        super().night(*moves)

Moon.__orig_bases__ = (hr.Game[MoonState, Setup],)
authoring.register(Moon, MoonRules, MoonView, encoding=Own)
"""


def test_a_variant_gets_ids_and_features_for_what_it_adds_after_those_of_its_base(werewolf):
    moves = "    def all_moves(self, game):\n"
    moves += "        yield Sleep()\n"
    moves += "        yield from (m(s) for m in (Attack, Inspect, Accuse) for s in range(8))\n"
    ww = encoded_by(werewolf, DECLARED + moves)
    exec(VARIANT, vars(ww))
    base, game = ww.Werewolf(), ww.Moon()
    assert encoding.all_moves(game) == (*encoding.all_moves(base), ww.Howl(False), ww.Howl(True))
    added = ["table_howls", "event_howled", "event_howled_seat", "event_howled_loud"]
    assert [*encoding.layout(game)] == [*encoding.layout(base), *added]

    state = game.start(0, setup=ww.Setup(roles={0: "wolf", 1: "wolf"})).apply(2, ww.Howl(True))
    assert read(state.observe(2))["pending"] == ones(ww.Howl(True))
    state = state.apply_all({s: ww.Attack(7) if s < 2 else ww.Sleep() for s in state.to_act})
    found = read(state.observe(3))
    assert (found["table_howls"], found["event_howled_loud"]) == ({1: 1 / 2}, {(2, True): 1 / 2})
    # The base's axis has no night 99.
    assert (found["alive"], found["victims"]) == (ones(*range(7)), {})
