"""`check_game` passes a sound game, and catches each fault that is planted in it."""

import subprocess
import sys

import pytest

import hiddenroles as hr
from hiddenroles.testing import check_game, secrecy
from tests.helpers import thinned

TABLE = "    night: int\n    alive: Seats\n"
RULES = "class Rules(authoring.Rules[Werewolf, Table, Role]):\n"
DAWN = "            self.table.phase = Phase.DAY\n"
KILLED = "    victim: Seat\n"
REGISTER = "authoring.register(Werewolf, Rules, View, text=Words, bot=bot)"
SEER_IN_EVENT = (
    *(KILLED, KILLED + "    seer: Seat\n"),
    *("Killed, victim=victim", "Killed, victim=victim, seer=self.roles.index(Role.SEER)"),
)

FAULTS = {
    "a secret in the table": (
        "4 .* view.table",
        *(TABLE, TABLE + "    pack: Seats = ()\n"),
        *(DAWN, DAWN + "            self.table.pack = tuple(self.wolves())\n"),
    ),
    "a secret in to_act": (
        "5 .* view.to_act",
        "for seat in self.table.alive}",
        "for seat in self.table.alive if self.roles[seat] is not Role.VILLAGER}",
    ),
    "a secret in a public event": ("4 .* view.events.*telling=", *SEER_IN_EVENT),
    "a secret in a public event, which the game's inference reads": (
        "4 .* view.events",
        *SEER_IN_EVENT,
        REGISTER,
        "class Belief(authoring.Belief):\n    def allows(self, roles):\n"
        "        killed = [e for e in self.view.events if type(e) is Killed]\n"
        "        return all(roles[e.seer] == 'seer' for e in killed)\n"
        + REGISTER.replace("bot=bot", "inference=Belief"),
    ),
    "a secret that only some moves let out": (
        "4 .* view.events",
        *("    banished: Seat | None\n", "    banished: Seat | None\n    right: bool\n"),
        *("banished=banished)", "banished=banished, right=moves[0].target in self.wolves())"),
    ),
    "a public event that names who made a move that only one role has": (
        "4 .* view.events",
        *(KILLED, KILLED + "    awake: Seats\n"),
        "Killed, victim=victim",
        "Killed, victim=victim,"
        " awake=tuple(s for s, m in zip(self.to_act, moves) if type(m) is Inspect)",
    ),
    "a secret in who may talk": (
        "5 .* may_speak",
        *("Phase.DAY and seat in self.table.alive", "Phase.DAY or seat in self.wolves()"),
    ),
    "a secret in the legal moves": (
        "4 .* view.legal_moves",
        "map(Inspect, others)",
        "map(Inspect, sorted(others, key=self.roles.__getitem__))",
    ),
    "a secret in which object is shared": (
        "4 .* identity",
        *('    """What one player knows."""\n', "    seats: Seats\n"),
        RULES,
        "SEATS = {}\n" + RULES + "    def see_seats(self, seat):\n"
        "        return SEATS.setdefault(self.roles, tuple(range(self.game.players)))\n",
    ),
    "a result that depends on the order of moves": (
        "6 .* another order",
        '    """Vote to banish a player."""\n',
        "    def __getattribute__(self, name):\n"
        "        if name == '__reduce_ex__':\n            ARRIVED.append(self.target)\n"
        "        return object.__getattribute__(self, name)\n",
        *("# The moves\n", "ARRIVED = []\n"),
        *("top if most > second else None", "ARRIVED[-1] if ARRIVED else top; ARRIVED.clear()"),
    ),
    "the global generator": (
        "2 .* global random",
        "victim, _ = self.chance",
        "__import__('random').random(); victim, _ = self.chance",
    ),
    "a default move that is not legal": (
        "3 .* default move",
        *(RULES, RULES + "    def default_move(self, seat):\n        return Attack(seat)\n"),
    ),
    "a listed move that raises": ("3 .* ZeroDivisionError", DAWN, DAWN + "            1 / 0\n"),
}


@pytest.mark.parametrize("players", thinned(range(6, 13)))
@pytest.mark.parametrize("seer", [True, False])
def test_the_example_passes(werewolf, players, seer):
    check_game(werewolf().Werewolf(players, seer), deals=2)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught_with_its_guarantee_deal_and_step(werewolf, fault):
    expected, *changes = FAULTS[fault]
    with pytest.raises(AssertionError, match=rf"werewolf: guarantee {expected}") as caught:
        check_game(werewolf(*changes).Werewolf())
    caught.match(r"in deal \d+, at step \d+")


@pytest.mark.parametrize(
    ("hide", "problem"),
    [
        ("world.omen = [0]", "the secret omen is mutable"),
        ("world.omen = __import__('random').random()", "the same rng gave another sample"),
    ],
)
def test_a_faulty_belief_is_caught(werewolf, hide, problem):
    belief = f"class Belief(authoring.Belief):\n    def hide(self, world, rng):\n        {hide}\n"
    registered = belief + REGISTER.replace("bot=bot", "inference=Belief")
    with pytest.raises(AssertionError, match=f"inference fails .*{problem}"):
        check_game(werewolf(RULES, RULES + "    omen = 0\n", REGISTER, registered).Werewolf())


@pytest.mark.parametrize(
    ("part", "problem"),
    [
        ("beliefs=lambda view: lambda roles: 0", "beliefs fails .* above 0"),
        ("svg=lambda view, words: '<svg>'", "svg fails .*ParseError"),
        ("svg=lambda view, words: f'<svg>{words.who(0)}</svg>'", "svg fails .* became markup"),
        (
            "reconstruction=type('Stuck', (authoring.Reconstruction,), {'moves': lambda *_: []})",
            "reconstruction fails",
        ),
        (
            "encoding=type('E', (authoring.Encoding,), {'all_moves': lambda *_: [Sleep()] * 2})",
            "encoding fails .* twice",
        ),
    ],
)
def test_a_faulty_part_is_named_as_register_takes_it(werewolf, part, problem):
    with pytest.raises(AssertionError, match=f"the game's {problem}"):
        check_game(werewolf("bot=bot", part).Werewolf(6))


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        (("self.lay(", "1 / 0; self.lay("), "deal fails .*ZeroDivisionError"),
        (
            (
                *('    """What one player knows."""\n', "    mine: Role\n"),
                *(
                    RULES,
                    RULES + "    def see_mine(self, seat):\n        return self.roles[seat]\n",
                ),
            ),
            "view fails .*TypeError",
        ),
        (
            (KILLED, KILLED + "    by: Team = 'wolves'\n"),
            "json fails .*Killed.by is 'wolves', and should be <Team.WOLVES",
        ),
    ],
)
def test_a_slip_that_breaks_no_guarantee_is_named_by_its_place(werewolf, changes, problem):
    with pytest.raises(AssertionError, match=f"the game's {problem}"):
        check_game(werewolf(*changes).Werewolf(6))


def test_a_belief_that_misses_what_one_seat_learns_late_is_caught(werewolf):
    ww = werewolf(
        *('    """What one player knows."""\n', "    beside_wolf: bool\n"),
        RULES,
        RULES + "    def see_beside_wolf(self, seat):\n"
        "        return seat == 0 and self.step > 2 and self.roles[1] is Role.WOLF\n",
    )
    with pytest.raises(AssertionError, match=r"inference fails .*beside_wolf does not fit"):
        secrecy.check_samples(ww.Werewolf(12), 0)


def test_roles_shown_in_the_deal_and_not_the_briefing_are_caught(werewolf):
    ww = werewolf("def brief(", "def meet(", "        self.lay(", "        self.meet(); self.lay(")
    with pytest.raises(AssertionError, match="inference fails"):
        check_game(ww.Werewolf())


def test_a_game_may_begin_with_no_public_event(werewolf):
    check_game(werewolf("        self.announce(NightFell, night=1)\n", "").Werewolf(), deals=1)


def test_what_the_rules_mean_to_tell_can_be_declared(werewolf):
    ww = werewolf(*SEER_IN_EVENT)
    check_game(ww.Werewolf(), deals=2, telling=[ww.Killed])


def test_it_takes_a_game_and_not_its_class():
    with pytest.raises(TypeError, match="with its options"):
        check_game(hr.GAMES["resistance"])


def test_it_needs_no_test_framework():
    script = "import sys, hiddenroles.testing; sys.exit('pytest' in sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)
