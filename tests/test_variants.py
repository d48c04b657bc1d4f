"""A variant changes what it says, and gets all the rest from its base game."""

import json
import pickle
import random
import re
from typing import ClassVar

import attrs
import jsonschema
import pytest

import hiddenroles as hr
from hiddenroles import authoring, encoding, svg, text
from hiddenroles.bots import beliefs, heuristic_bot
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from hiddenroles.testing import check_game
from tests.helpers import ROOT, finished, random_states
from tests.scenes import F, L, elected, played

NAMES = ["no_top_deck", "lovers", "censorship"]


@pytest.fixture(params=NAMES)
def game(request, example):
    example(f"variants/{request.param}")
    return hr.make(request.param, players=7)


def test_it_keeps_the_guarantees(game):
    check_game(game, deals=2)


def test_it_gets_every_part_of_its_base(game):
    rng, states = random.Random(0), []
    end = hr.play(game.start(0), heuristic_bot, on_state=states.append)
    assert hr.loads(hr.dumps(end)) == pickle.loads(pickle.dumps(end)) == end
    view = end.observe(0)
    jsonschema.validate(json.loads(json.dumps(hr.to_data(view))), hr.json_schema(game))
    assert hr.reconstruct(game, view.events, rng, seat=0).observe(0).events == view.events
    running = states[-2].observe(None)
    assert beliefs(running).chance(roles=dict(enumerate(end.roles))) > 0
    base = type(game).__mro__[1](players=7)
    assert encoding.all_moves(game)[:5] == encoding.all_moves(base)[:5]
    assert " ".join(type(game).__doc__.split()) in text.rules(game)
    assert text.prompt(running, language="de") != text.prompt(running)
    assert svg.render(running).startswith("<svg")


def test_both_adapters_play_it(game):
    pytest.importorskip("pettingzoo")
    pyspiel = pytest.importorskip("pyspiel")
    from pettingzoo.test import api_test

    from hiddenroles.adapters import open_spiel, pettingzoo

    api_test(pettingzoo.env(game), num_cycles=60)
    pyspiel.random_sim_test(open_spiel.load(game), num_sims=1, serialize=False, verbose=False)


def test_a_full_tracker_wins_for_the_fascists(example):
    state = example("variants/no_top_deck").NoTopDeck().start(0)
    end = played(state, *[{}] * 6)
    assert (end.outcome.team, end.outcome.reason) == ("fascist", "deadlock")
    assert (end.table.fascist_policies, end.table.liberal_policies) == (0, 0)
    voting = played(state, {}).observe(0)
    assert "top policy" not in str(text.menu(voting)) + svg.render(voting)
    assert text.menu(voting).choices[0].hint.endswith("moves to 1. At 3, the Fascists win.")
    assert hr.options_schema("no_top_deck")["description"].startswith("A full election tracker")
    assert "description" not in hr.options_schema("secret_hitler")
    assert len(encoding.features(end.observe(0))) == len(encoding.features(voting))


@pytest.mark.parametrize(("pair", "team"), [((1, 2), "spies"), ((0, 1), "resistance")])
def test_the_lovers_see_each_other_and_may_be_assassinated(example, pair, team):
    module = example("variants/lovers")
    roles = ["merlin", "tristan", "isolde", "assassin", "spy"]
    state = module.Lovers().start(0, setup=r.Setup(roles))
    assert state.observe(1).known_roles == (None, "tristan", "isolde", None, None)
    assert {deal[1:3] for deal in hr.possible_roles(state.observe(2))} == {("tristan", "isolde")}
    while state.table.phase != "assassination":
        state = played(state, r.Vote(True) if state.table.phase == "vote" else {})
    view = state.observe(3)
    move = text.parse_move(view, f"name {pair[0]} and {pair[1]} as the lovers")
    end = state.apply(3, move)
    assert end.outcome.team == team
    assert (1 in end.outcome.winners) == (team == "resistance")
    events = end.observe(None).events
    for seed in range(5):
        assert hr.reconstruct(end.game, events, random.Random(seed)).outcome.team == team
    assert hr.reconstruct(end.game, events[:-1], random.Random(0)).outcome is None
    picks = {type(heuristic_bot(view, random.Random(seed))) for seed in range(20)}
    assert picks == {r.Assassinate, module.NameLovers}


@pytest.mark.parametrize("discard", [False, True])
def test_a_censor_sees_the_top_tile_and_may_discard_it(example, discard):
    module = example("variants/censorship")
    state = module.Censorship(censor_at=1).start(0, setup=sh.Setup(None, 0, [F, F, F, L, F, F, F]))
    state = played(elected(state, 1), sh.Discard(F), sh.Enact(F))
    assert text.describe(state.observe(0).events[-1]) == "You saw that the top policy is Liberal."
    assert [choice.label for choice in text.menu(state.observe(0)).choices] == [
        "Leave it",
        "Discard it",
    ]
    state = state.apply(0, module.Censor(discard))
    assert elected(state, 2).observe(1).hand == ((F, F, F) if discard else (F, F, L))
    for seed in range(9):
        world = hr.sample_state(state.observe(0), random.Random(seed))._world
        assert L in (world.discards if discard else world.deck[:1])


def test_an_inference_that_a_variant_makes_untrue_fails_the_check(example):
    module = example("variants/censorship", "    inference=Knowledge,\n", "")
    with pytest.raises(AssertionError, match=r"inference|reconstruction"):
        check_game(module.Censorship(censor_at=1))

    @attrs.frozen
    class Clumsy(r.Resistance):
        name: ClassVar[str] = "clumsy"

    class Rules(r.Rules):
        def mission_choices(self, seats):
            return dict.fromkeys(seats, (r.PlayMission(True), r.PlayMission(False)))

    authoring.register(Clumsy, Rules)
    with pytest.raises(AssertionError, match=r"inference fails.*Only a spy may play a failure"):
        check_game(Clumsy())


def test_the_base_game_gains_nothing(example):
    before = hr.json_schema(sh.SecretHitler()), encoding.layout(sh.SecretHitler())
    example("variants/censorship")
    assert (hr.json_schema(sh.SecretHitler()), encoding.layout(sh.SecretHitler())) == before
    assert "censorship" not in list(sh.Power)
    with pytest.raises(hr.SetupError, match="powers cannot have censorship"):
        hr.make("secret_hitler", powers=["censorship", *[None] * 4])


@authoring.table
class Pedometer(sn.Table):
    walks: int = 0


def test_a_variant_adds_a_field_to_the_table_and_overrides_a_move_of_a_turn(example):
    @attrs.frozen
    class Counted(sn.SecretNight):
        name: ClassVar[str] = "counted"

    class Rules(sn.Rules):
        table: Pedometer

        def walk(self, seat, move):
            super().walk(seat, move)
            self.table.walks += 1

    authoring.register(Counted, Rules, adds=[Pedometer])
    view = finished(Counted(rounds=2), 0).observe(0)
    assert view.table.walks == sum(isinstance(event, sn.Walked) for event in view.events) > 0
    assert hr.view_from_data(hr.to_data(view)) == view
    assert "table_walks" in encoding.layout(view.game)
    assert f"Walks: {view.table.walks}" in text.describe(view)


def test_a_variant_is_described_in_its_own_words_and_its_base_in_the_old(werewolf):
    ww = werewolf()

    @attrs.frozen
    class Mafia(ww.Werewolf):
        name: ClassVar[str] = "mafia"

    class Rules(ww.Rules):
        pass

    class Words(ww.Words):
        def event(self, event):
            return "Mafia event."

        def move(self, move):
            return "Mafia move"

        def ending(self, team, reason):
            return "Mafia ending."

    authoring.register(Mafia, Rules, text=Words)
    for game in Mafia(), ww.Werewolf():
        first, *_, end = (state.observe(0) for state in random_states(game, 0))
        for views in (first, end), map(hr.view_from_data, map(hr.to_data, (first, end))):
            one, last = views
            for value in *one.legal_moves, *last.events, last.outcome:
                assert text.describe(value).startswith("Mafia") == (game.name == "mafia")


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("adds=[*LOVERS, ", "adds=[", "deals the role .* in adds="),
        ("LoversNamed],", "LoversNamed, 'oberon'],", "adds takes"),
        (
            "Rules(resistance.Rules)",
            "Rules(authoring.Rules)",
            "derive from the rules of resistance",
        ),
    ],
)
def test_a_mistake_in_a_variant_says_what_to_do(example, old, new, advice):
    with pytest.raises(hr.SetupError, match=advice):
        example("variants/lovers", old, new).Lovers().start(0)


def test_the_manuals_variant_runs(example, monkeypatch):
    page = (ROOT / "docs/howto/variants.md").read_text(encoding="utf-8")
    module = example("variants/__init__")
    exec("\n".join(re.findall(r"(?s)```python\n(.*?)```", page)), vars(module))
    state = module.NoTermLimits().start(0, setup=sh.Setup(None, 0, [F] * 3))
    state = played(elected(state, 2), sh.Discard(F), sh.Enact(F))
    assert sh.Nominate(2) in state.legal_moves(1)


def test_a_variant_may_put_a_last_phase_in_place_of_an_ending(example):
    last_word = authoring.new_member(sh.Phase, "last_word")

    @attrs.frozen
    class LastWord(sh.SecretHitler):
        name: ClassVar[str] = "last_word"

    class Rules(sh.Rules):
        def end(self, team, reason):
            if reason is not sh.Reason.FASCIST_POLICIES:
                return super().end(team, reason)
            self.reveal_role(self.roles.index(sh.Role.HITLER))
            self.table.phase = last_word
            return None

        def ask_for_last_word(self):
            return {self.roles.index(sh.Role.HITLER): (sh.Pass(),)}

        @authoring.stage(last_word, ask=ask_for_last_word)
        def say_last_word(self, _):
            super().end(sh.Team.FASCIST, sh.Reason.FASCIST_POLICIES)

    class Words(sh.Words):
        phases: ClassVar = {last_word: ("Hitler gloats.", "Any last words?")}

    adds = [last_word, sh.Pass, authoring.RoleRevealed]
    authoring.register(LastWord, Rules, adds=adds, text=Words)
    games = [list(random_states(LastWord(), seed)) for seed in range(12)]
    states = next(states for states in games if states[-1].outcome.reason == "fascist_policies")
    view = states[-2].observe(states[-2].to_act[0])
    assert text.menu(view).question == "Any last words?"
    assert "President" in text.menu(states[0].observe(states[0].to_act[0])).question
    assert encoding.move_of(view, *encoding.legal_actions(view)) == sh.Pass()
    assert hr.view_from_data(hr.to_data(view)).events[-1].role is sh.Role.HITLER


GUESSING = authoring.new_member(sh.Phase, "guessing")


class GuessingRules(sh.Rules):
    """Hitler, once executed, wins by naming the other Fascist."""

    def end(self, team, reason):
        if reason is sh.Reason.HITLER_EXECUTED:
            self.reveal_role(self.roles.index(sh.Role.HITLER))
            self.table.phase = GUESSING
        else:
            super().end(team, reason)

    def ask_to_guess(self):
        return {self.roles.index(sh.Role.HITLER): tuple(map(sh.Execute, self.table.alive))}

    @authoring.stage(GUESSING, ask=ask_to_guess)
    def guess(self, move):
        self.announce(sh.Executed, president=self.to_act[0], target=move.target)
        super().end(self.team_of(move.target), sh.Reason.LIBERAL_POLICIES)


class Unhurried(sh.Knowledge):
    def learn(self, event):
        self.on_trial = None
        super().learn(event)


@pytest.fixture
def guessing(example, monkeypatch):
    """Return what registers a game with those rules and the parts given."""

    def registered(**parts):
        game = attrs.frozen(type("Guessing", (sh.SecretHitler,), {"name": "guessing"}))
        rules = type("FreshRules", (GuessingRules,), {})
        for cls in game, rules:  # So that they can be pickled.
            cls.__module__ = __name__
            monkeypatch.setitem(globals(), cls.__name__, cls)
        authoring.register(game, rules, adds=[GUESSING, authoring.RoleRevealed], **parts)
        return game(powers=["execution", "execution", None, None, None])

    return registered


def test_the_check_names_the_inherited_deduction_that_a_variant_breaks(guessing):
    advice = "(?s)inference fails.*ends exactly when Hitler is executed.*subclass its Knowledge"
    with pytest.raises(AssertionError, match=advice):
        check_game(guessing())


def test_beliefs_name_a_deduction_that_leaves_no_deal(guessing):
    class Hasty(sh.Knowledge):
        def learn(self, event):
            self.deals.allow(0, [])

    view = guessing(inference=Hasty).start(0).observe(None)
    with pytest.raises(hr.SetupError, match="no deal of the roles fits"):
        beliefs(view)


def test_the_check_finds_an_ending_that_cannot_be_reconstructed(guessing):
    with pytest.raises(AssertionError, match=r"(?s)reconstruction fails.*reconstruction=False"):
        check_game(guessing(inference=Unhurried))


def test_a_variant_may_do_without_its_base_games_reconstruction(guessing):
    game = guessing(inference=Unhurried, reconstruction=False)
    check_game(game, deals=1)
    with pytest.raises(hr.SetupError, match="cannot be reconstructed"):
        hr.reconstruct(game, [], random.Random(0))
