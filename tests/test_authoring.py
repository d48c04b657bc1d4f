"""A game written outside the package: what it gets with rules alone, and the errors for slips."""

import json
import pickle
import random
import subprocess
import sys
from xml.etree import ElementTree

import attrs
import jsonschema
import pytest

import hiddenroles as hr
from hiddenroles import arena, authoring, encoding, svg, text
from hiddenroles.bots import ISMCTS, beliefs, heuristic_bot, random_bot
from hiddenroles.testing import check_game
from tests.helpers import ROOT, finished

RULES = "class Rules(authoring.Rules[Werewolf, Table, Role]):\n"
REGISTER = "authoring.register(Werewolf, Rules, View, text=Words, bot=bot)"
VIEW = '    """What one player knows."""\n'
ROLES = ["wolf", "wolf", "seer", *["villager"] * 9]


def morning(ww):
    state = ww.Werewolf().start(0, setup=ww.Setup(roles=ROLES[:8]))
    moves = dict.fromkeys(state.to_act, ww.Sleep())
    return state.apply_all(moves | {0: ww.Attack(7), 1: ww.Attack(7), 2: ww.Inspect(1)})


# With rules alone


def test_it_is_a_game_like_any_other(werewolf):
    ww = werewolf()
    assert list(hr.GAMES)[4:] == ["werewolf"]
    game = hr.make("werewolf", players=12)
    assert (type(game), game.title) == (ww.Werewolf, "Werewolf")
    end = hr.play(game.start(1, setup=ww.Setup(roles={11: "seer"})), heuristic_bot)
    assert end.roles[11] is ww.Role.SEER
    assert hr.loads(hr.dumps(end)) == pickle.loads(pickle.dumps(end)) == end
    for seat in 11, None:
        jsonschema.validate(hr.to_data(end.observe(seat)), hr.json_schema(game))
    assert hr.json_schema(game)["$defs"]["Seat"]["maximum"] == 11
    assert hr.move_from_data(game, {"type": "accuse", "target": 11}) == ww.Accuse(11)
    with pytest.raises(hr.SetupError, match="players must be an int from 6 to 12"):
        ww.Werewolf(13)
    with pytest.raises(hr.SetupError, match="seer must be True or False"):
        ww.Werewolf(seer="no")
    with pytest.raises(AttributeError):
        end.table.night = 0
    with pytest.raises(AttributeError):
        end.note = "a state has no room for this, though its class names no __slots__"


def test_each_seat_knows_what_the_rules_showed_it(werewolf):
    state = morning(werewolf())
    known = [[s for s, role in enumerate(state.observe(n).known_roles) if role] for n in range(4)]
    assert known == [[0, 1, 7], [0, 1, 7], [1, 2, 7], [3, 7]]
    # The seer knows one wolf, and the other is any of the five seats that it has not seen.
    assert len(hr.possible_roles(state.observe(2))) == 5
    sample = hr.sample_state(state.observe(2), random.Random(0))
    assert sample.observe(2) == state.observe(2)
    assert sample.observe(1).known_roles.count("wolf") == 2


def test_it_can_be_searched_and_measured(werewolf):
    ww = werewolf()
    view = morning(ww).observe(2)
    assert ISMCTS(20)(view, random.Random(0)) in view.legal_moves
    results = arena.tournament(
        ww.Werewolf(), {"own": heuristic_bot, "random": random_bot}, games=20, seed=1
    )
    assert results.win_rate("village").wins + results.win_rate("wolves").wins == 20


def test_it_has_plain_words(werewolf):
    ww = werewolf(", text=Words", "", '("The wolves killed {victim}.")', "")
    view, names = morning(ww).observe(2), ["Ann", "Ben", "Cleo", "Dev", "Eva", "Fay", "Gus", "Hal"]
    assert text.describe(ww.Accuse(1), names) == "Accuse Ben"
    assert text.parse_move(view, "accuse ben", names) == ww.Accuse(1)
    told = [text.describe(event, names) for event in view.events]
    assert "You saw that Ben is a wolf." in told
    assert "Killed (victim: Hal)." in told
    assert "Whoever has the most votes is banished" in text.rules(view.game)
    assert "Alive: Ann, Ben, Cleo, Dev, Eva, Fay and Gus." in text.describe(view, names)


def test_it_has_a_plain_picture_in_which_names_stay_text(werewolf):
    view = werewolf().Werewolf(12).start(0).observe(11)
    picture = ElementTree.fromstring(svg.render(view, {11: "<b>Ann"}))
    assert len(picture.findall(".//*[@data-seat]")) == 12
    assert "<b>Ann" in list(picture.itertext())


def test_it_has_plain_features(werewolf):
    ww = werewolf()
    view = morning(ww).observe(2)
    assert len(encoding.all_moves(view.game)) == 1 + 3 * 8
    features, blocks = encoding.features(view), encoding.layout(view.game)

    def block(name):
        return features[blocks[name].start : blocks[name].stop]

    assert block("table_alive") == (0.5,) * 7 + (0,)
    assert block("event_killed_victim") == (0,) * 7 + (0.5,)


def test_it_runs_in_pettingzoo(werewolf):
    pytest.importorskip("pettingzoo", reason="needs the pettingzoo extra")
    from pettingzoo.test import api_test

    from hiddenroles.adapters.pettingzoo import env

    api_test(env(werewolf().Werewolf(12)), num_cycles=30)


def test_it_runs_in_open_spiel(werewolf):
    pyspiel = pytest.importorskip("pyspiel", reason="needs the open-spiel extra")
    from hiddenroles.adapters.open_spiel import load

    spiel = load(werewolf().Werewolf(12, seer=False))
    assert spiel.get_type().max_num_players == 12
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=True, verbose=False)


def test_open_spiel_reads_an_enum_option_by_its_name(werewolf):
    pyspiel = pytest.importorskip("pyspiel", reason="needs the open-spiel extra")
    from hiddenroles.adapters.open_spiel import load

    option = "    favoured: Team = option(Team.VILLAGE)\n    seer: bool = "
    ww = werewolf('"werewolf"', '"favouring"', "    seer: bool = ", option)
    game = ww.Werewolf(favoured="wolves")
    for name in str(load(game)), "hiddenroles_favouring(favoured=wolves)":
        assert pyspiel.load_game(name).game == game
    with pytest.raises(hr.SetupError, match="one of village, wolves, not 'cats'"):
        pyspiel.load_game("hiddenroles_favouring(favoured=cats)")


@pytest.mark.parametrize("hook", ["recall", "hide", None])
def test_the_odds_of_a_team_never_rest_on_a_secret_that_is_open(werewolf, hook):
    belief = f"class Belief(authoring.Belief):\n    def {hook or 'check'}(self, world, *_):\n"
    ww = werewolf(
        *(RULES, RULES + "    traitor: int = 1\n"),
        *("return Team.WOLVES if", "return Team.WOLVES if seat == self.traitor or"),
        REGISTER,
        f"{belief}        world.traitor = 1\n"
        + REGISTER.replace("bot=bot", "inference=Belief" if hook else ""),
    )
    odds = beliefs(ww.Werewolf().start(0).observe(None))
    assert odds.chance(roles={1: "wolf"}) == pytest.approx(2 / 8)
    if hook == "recall":
        assert odds.chance(teams={1: "wolves"}) == 1
        assert odds.chance(teams={2: "wolves"}) == pytest.approx(2 / 8)
    else:
        with pytest.raises(hr.SetupError, match="depend on the secret traitor"):
            odds.chance(teams={1: "wolves"})


def test_fields_of_every_kind_work_in_every_part(werewolf):
    ww = werewolf(
        "    night: int\n    alive: Seats\n",
        "    night: int\n    alive: Seats\n    mayor: Seat | None = None\n    mood: int = -3\n"
        "    marks: PerSeat[tuple[Team, ...]] | None = None\n    motto: str = '<hush>'\n",
        '    """The village went to sleep."""\n',
        "    feared: Team = Team.WOLVES\n",
        '    """Do nothing until morning."""\n',
        "    deeply: bool = False\n    text: str = ''\n",
        "    seer: bool = ",
        "    favoured: Team = option(Team.VILLAGE)\n    seer: bool = ",
        VIEW,
        "    pack: Seats\n",
        RULES,
        RULES + "    def see_pack(self, seat):\n"
        "        return tuple(self.wolves()) if seat in self.wolves() else ()\n",
    )
    check_game(ww.Werewolf(favoured="wolves"), deals=1)
    state = ww.Werewolf().start(0, setup=ww.Setup(roles=ROLES[:8]))
    assert state.observe(None).events[0].feared is ww.Team.WOLVES
    assert [state.observe(seat).pack for seat in (0, 2)] == [(0, 1), ()]
    assert state.apply(3, ww.Sleep(text="zz")).observe(3).pending.text == "zz"


def test_an_annotation_of_ones_own_does_not_make_a_number_a_seat(werewolf):
    ww = werewolf(
        "import ClassVar",
        "import Annotated, ClassVar",
        "    night: int\n    alive",
        '    night: Annotated[int, "counted from 1"]\n    alive',
    )
    view = ww.Werewolf().start(0).observe(0)
    assert "Night: 1." in text.describe(view)
    data = hr.to_data(view)
    data["table"]["night"] = 99
    assert hr.view_from_data(data).table.night == 99


def test_a_game_for_one_player_can_be_drawn(werewolf):
    ww = werewolf()

    @attrs.frozen
    class Solo(hr.Game):
        name = "solo"
        players: int = authoring.option(1, low=1, high=1)

    class Rules(authoring.Rules[Solo, ww.Table, ww.Role, ww.Team, ww.Reason]):
        def cast(self):
            return (ww.Role.VILLAGER,)

        def team_of(self, seat):
            return ww.Team.VILLAGE

        def deal(self, setup, rng):
            self.lay(ww.Table(phase=ww.Phase.NIGHT, night=1, alive=(0,)))

        @authoring.stage(ww.Phase.NIGHT, ask=lambda self: {0: (ww.Sleep(),)})
        def sleep(self, move):
            self.finish(ww.Team.VILLAGE, ww.Reason.NO_WOLVES_LEFT)

    authoring.register(Solo, Rules, adds=[ww.Sleep])
    picture = ElementTree.XML(svg.render(Solo().start(0).observe(0)))
    assert [g.get("data-seat") for g in picture.iterfind(".//*[@data-seat]")] == ["0"]


def test_a_variant_overrides_a_rule_by_its_name(werewolf):
    ww = werewolf()

    @attrs.frozen
    class Mercy(ww.Werewolf):
        name = "mercy"

    class Rules(ww.Rules):
        def ask_for_votes(self):
            return {seat: moves[:1] for seat, moves in super().ask_for_votes().items()}

    with pytest.raises(hr.SetupError, match="Mercy is not registered"):
        Mercy().start()
    authoring.register(Mercy, Rules, ww.View)
    day = Mercy().start(0)
    day = day.apply_all({seat: day.legal_moves(seat)[0] for seat in day.to_act})
    assert {len(day.legal_moves(seat)) for seat in day.to_act} == {1}


@pytest.mark.parametrize(
    "checker", [["mypy", "--strict"], ["pyright", "--pythonpath", sys.executable]], ids=str
)
def test_the_example_passes_the_type_checkers_with_public_names_only(checker):
    pytest.importorskip(checker[0], reason="needs the dev extra")
    source = (ROOT / "examples/werewolf.py").read_text(encoding="utf-8")
    assert not any(
        word in source for word in ("ignore", "noqa", "Any", ".core", "._", "typing.cast")
    )
    command = [sys.executable, "-m", *checker, "examples/werewolf.py"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr


# Options and records

MERCY = (
    "    seer: bool = ",
    "    mercy: bool = option({})\n    seer: bool = ",
)


def test_an_option_can_be_added(werewolf):
    end = finished(werewolf().Werewolf(), 0)
    record, view = hr.dumps(end), hr.to_data(end.observe(0))
    newer = werewolf(MERCY[0], MERCY[1].format("False, added=True"))
    assert hr.loads(record).game == hr.view_from_data(view).game == newer.Werewolf(mercy=False)
    assert hr.dumps(hr.loads(record)) == record
    merciful = hr.dumps(newer.Werewolf(mercy=True).start())
    assert json.loads(merciful)["options"]["mercy"] is hr.loads(merciful).game.mercy is True
    werewolf()
    with pytest.raises(hr.DecodeError, match="no option 'mercy'"):
        hr.loads(merciful)


def test_a_setups_own_fields_are_read_by_their_types(werewolf):
    fields = "    mayor: Seat = 0\n    omens: tuple[Team, ...] = ()\n"
    ww = werewolf('    """The roles to fix, if any."""\n', fields)
    state = ww.Werewolf().start(setup=ww.Setup(mayor=7, omens=(ww.Team.WOLVES,)))
    assert hr.loads(hr.dumps(state)) == state
    with pytest.raises(hr.DecodeError, match=r"record\.setup\.mayor must be a seat"):
        hr.loads(hr.dumps(state).replace('"mayor":7', '"mayor":8'))
    loose = ww.Werewolf().start(1, setup=ww.Setup({2: "seer"}, omens=["wolves"]))
    assert loose == ww.Werewolf().start(1, setup=ww.Setup({2: "seer"}, omens=(ww.Team.WOLVES,)))
    with pytest.raises(hr.SetupError, match=r"setup\.mayor must be a seat from 0 to 7, not 8"):
        ww.Werewolf().start(setup=ww.Setup(mayor=8))
    with pytest.raises(hr.SetupError, match=r"setup\.omens\[0\] must be one of village, wolves"):
        ww.Werewolf().start(setup=ww.Setup(omens=("cats",)))


def test_an_option_that_is_not_marked_as_added_is_never_guessed(werewolf):
    record = hr.dumps(werewolf().Werewolf().start())
    werewolf(MERCY[0], MERCY[1].format("False"))
    with pytest.raises(hr.DecodeError, match="lacks the field 'mercy'"):
        hr.loads(record)


@pytest.mark.parametrize("name", ["werewolf", "this", "examples.werewolf", "..text", "__init__"])
def test_a_record_of_an_unregistered_game_imports_nothing(name):
    record = json.loads(hr.dumps(hr.make("resistance").start())) | {"game": name}
    loaded = set(sys.modules)
    with pytest.raises(hr.DecodeError, match=r"no game named .* import the module that registers"):
        hr.loads(json.dumps(record))
    assert set(sys.modules) == loaded


# Missing parts and slips

TABLE = "    night: int\n    alive: Seats\n"
ASKING = "        alive = self.table.alive\n"
DEATH = "self.reveal_role(seat)"
VOTERS = "for other in alive if other != seat) for seat in alive}"


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ('"werewolf"', '"resistance"', "'resistance' is taken"),
        (REGISTER, f"{REGISTER}; {REGISTER}", "'werewolf' is taken"),
        ('"werewolf"', '"Were wolf"', "needs a name"),
        ("register(Werewolf,", "register(Werewolf(),", "not a subclass of Game"),
        ("bot=bot", "bot='bot'", "callable or"),
        (TABLE, TABLE + "    dead: list[int] = ()\n", r"Table.dead must be immutable.*tuple"),
        ("    victim: Seat\n", "    victim: set[Seat]\n", "Killed.victim must be immutable"),
        ("@authoring.table", "@attrs.define", "Table must be frozen: add @table"),
        (
            '@authoring.event("The wolves killed {victim}.")\nclass Killed',
            "class Killed",
            "Killed must be frozen: add @event",
        ),
        ("@attrs.frozen\nclass Attack", "@attrs.define\nclass Attack", "Attack must be frozen"),
        ("    victim: Seat\n", "    type: Seat\n", "rename the field"),
        ("    phase: Phase\n", "", "needs a field 'phase'"),
        ("class Team(StrEnum)", "class Team(StrEnum.__mro__[-2])", "must be a StrEnum"),
        ("authoring.CommonEvent[Role, Team, Reason] | ", "", "add CommonEvent"),
        (
            'hr.Game["State", Setup]',
            'hr.Game["State"]',
            r"derive it from hiddenroles.Game\[State, Setup",
        ),
        ("option(True, ", "(True or ", r"seer needs a default and a check: declare it with option"),
        ("def team_of", "def side_of", r"Rules needs team_of\(\)"),
        (VIEW, "    pack: Seats\n", r"needs a method see_pack"),
        (RULES, RULES + "    dead: list[int] = []\n", "Rules.dead is mutable"),
        (RULES, RULES + "    dead: int\n", "Rules.dead needs a default"),
        (RULES, RULES + "    step = 9\n", "Rules.step would hide"),
        (RULES, RULES + "    chance = 9\n", "Rules.chance would hide"),
        (RULES, RULES + "    deal: int = 0\n", "Rules.deal would hide"),
        (RULES, RULES + "    def known_roles(self, seat): ...\n", "overrides known_roles"),
        (VIEW, "    team: Team\n", "View.team would hide"),
        ("    seer: bool = ", "    title: bool = ", "Werewolf.title would hide"),
        ("    victim: Seat\n", "    step: Seat\n", "Killed.step would hide"),
        ("Reason", "Outcome", "two types would be Outcome"),
        ("Sleep", "Options", "two types would be Options"),
        ("    seer: bool = ", "    seer = ", "Werewolf.seer needs a type"),
        (
            "option(True, ",
            "option('yes', ",
            "a bool, an int, a StrEnum's member or a tuple.* not 'yes'",
        ),
        ("option(8, ", "option(5, ", "default must be an int from 6 to 12, not 5"),
    ],
)
def test_a_slip_in_a_class_is_refused_at_once(werewolf, old, new, advice):
    with pytest.raises(hr.SetupError, match=advice):
        werewolf(old, new)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (VOTERS, VOTERS.replace("in alive}", "in alive[::-1]}"), "ascending order"),
        (VOTERS, VOTERS.replace("other != seat", "False"), "no legal move"),
        (VOTERS, VOTERS.replace("in alive}", "in ()}"), "asks nobody"),
        ("        return (Sleep(),)", "        return [Sleep()]", "as a tuple"),
        ("        return (Sleep(),)", "        return (Sleep,)", "offer instances"),
        ("        return (Sleep(),)", "        return (Sleep(), Sleep())", "lists a move twice"),
        ("    @stage(Phase.DAY, ask=ask_for_votes)\n", "", "no rule for the phase .*day"),
        ("alive=tuple(", "alive=list(", "the table's field alive is mutable"),
        ("return tuple(targets", "return list(targets", "an event has a mutable field"),
        ("announce(Killed, victim=victim)", "announce(Killed(victim=victim))", "class and then"),
        ("tell(wolf, PackChose", "announce(PackChose", "PackChose is private: use tell"),
        ("announce(Killed", "tell(0, Killed", "Killed is public"),
        (" | Killed", "", "add Killed to the union"),
        (
            "        self.reveal_role(seat)\n",
            "        self.finish(None, 0); self.finish(None, 0)\n",
            "twice",
        ),
        ("- len(special))", "- 4)", "a tuple of 8 roles"),
        ("self.lay(Table(", "print(Table(", r"must call self.lay"),
        ("self.lay(Table(", "self.table = (Table(", r"must call self.lay"),
        ("self.table.night += 1", "self.table = Table(phase='night', night=2, alive=(0,))", "lay"),
        ("tell(wolf,", "tell(tuple(named),", r"tell\(\) takes one seat at a time, from 0 to 7"),
        ("to=wolf)", "to=-1)", r"show_role\(\) takes one seat .* not -1"),
        ("show_role(other,", "show_role(8,", r"show_role\(\) takes one seat .* not 8"),
        ("reveal_role(seat)", "reveal_role(seat=None)", r"reveal_role\(\) takes one seat"),
        ("self.table.night += 1", "self.roles = self.roles[1:]", "changes the roles"),
        (ASKING, ASKING + "        self.table.night += 1\n", "ask_for_votes.* changes the game"),
        (ASKING, ASKING + "        self.announce(Killed, victim=0)\n", "changes the game"),
        ("return Team.WOLVES if", "return 'wolves' if", "'wolves', where .* member of Team"),
        (DEATH, "self.finish('wolves', Reason.VILLAGE_OVERRUN); return", "member of Team"),
        (DEATH, "self.finish(None, 'over'); return", "member of Reason"),
        *[
            (DEATH, f"self.finish(None, Reason.VILLAGE_OVERRUN, {scores}); return", "8 ints from 0")
            for scores in ("[1] * 8", "(1,) * 7", "(0.5,) * 8", "(-1,) * 8")
        ],
    ],
)
def test_a_slip_in_the_rules_is_refused_when_play_meets_it(werewolf, old, new, advice):
    game = werewolf(old, new).Werewolf()
    with pytest.raises(hr.SetupError, match=advice):
        hr.play(game.start(3), random_bot)


def test_a_missing_part_says_what_to_pass(werewolf):
    ww = werewolf(
        ", bot=bot", "", RULES, RULES + "    omen: int = 0\n", "    target: Seat", "    target: int"
    )
    view, rng = ww.Werewolf().start(0).observe(0), random.Random(0)
    assert hr.possible_roles(view)
    with pytest.raises(hr.SetupError, match=r"\(omen\).*inference="):
        hr.sample_state(view, rng)
    assert heuristic_bot(view, rng) in view.legal_moves
    with pytest.raises(hr.SetupError, match=r"Attack\.target.*encoding="):
        encoding.all_moves(view.game)


@pytest.mark.parametrize("decoded", [False, True])
@pytest.mark.parametrize("hook", ["may_be", "recall", "hide"])
def test_a_bug_in_a_games_own_code_is_not_taken_for_a_forgery(werewolf, hook, decoded):
    belief = f"class Belief(authoring.Belief):\n    def {hook}(self, *_):\n        {{}}[0]\n"
    ww = werewolf(REGISTER, belief + REGISTER.replace("bot=bot", "inference=Belief"))
    view = ww.Werewolf().start(0).observe(0)
    with pytest.raises(KeyError):
        hr.sample_state(hr.view_from_data(hr.to_data(view)) if decoded else view, random.Random(0))


def test_a_belief_that_denies_a_true_view_is_named_as_the_fault(werewolf):
    belief = "class Belief(authoring.Belief):\n    def allows(self, _):\n        return False\n"
    ww = werewolf(REGISTER, belief + REGISTER.replace("bot=bot", "inference=Belief"))
    with pytest.raises(hr.SetupError, match="Belief of werewolf denies a true view"):
        hr.possible_roles(ww.Werewolf().start(0).observe(0))
