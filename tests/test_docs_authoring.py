"""The Python blocks of "Extend a game of your own" work in the tutorial's game."""

import pytest

import hiddenroles as hr
from hiddenroles import authoring, encoding, text
from hiddenroles.bots import beliefs
from hiddenroles.testing import check_game
from tests.helpers import ROOT
from tests.test_docs import TUTORIAL, code_of, import_village


@pytest.mark.usefixtures("example")
def test_the_words_the_weights_and_the_features_plug_into_the_village(monkeypatch):
    rules, register, _ = code_of(TUTORIAL).rpartition("authoring.register")
    assert register
    v = import_village(monkeypatch, rules + code_of(ROOT / "docs/howto/authoring.md"))
    adds = [v.Sleep, v.Attack, v.Inspect, v.Banish, v.Killed, v.Voted]
    parts = {"text": v.Words, "beliefs": v.weigh, "encoding": v.Encoding}
    authoring.register(v.Village, v.Rules, adds=adds, **parts)
    check_game(v.Village(players=6), deals=1)

    state = hr.make("village").start(setup=authoring.BaseSetup({0: "wolf", 1: "wolf"}))
    state = state.apply_all({s: v.Attack(7) if s < 2 else v.Sleep() for s in state.to_act})
    first = text.menu(state.observe(0)).choices[0]
    assert (first.label, first.hint) == ("Throw Seat 1 out", "You know that Seat 1 is a wolf.")
    assert text.parse_move(state.observe(0), "exile 2") == v.Banish(2)

    state = state.apply_all({s: v.Banish({0: 1, 6: 5}.get(s, 6)) for s in state.to_act})
    view = state.observe(None)
    odds = beliefs(view)
    ratio = odds.chance(roles={0: "wolf", 1: "wolf"}) / odds.chance(roles={0: "wolf", 2: "wolf"})
    assert ratio == pytest.approx(0.2)
    votes = encoding.layout(view.game)["votes"]
    assert encoding.features(view)[votes.start : votes.start + 3] == (0, 0.5, 0)
