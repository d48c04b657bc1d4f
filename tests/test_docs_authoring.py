"""The snippets of "Extend a game of your own" that are for Werewolf work in it."""

import re
import subprocess
import sys

from tests.helpers import ROOT

USE = """
from hiddenroles.bots import beliefs
from hiddenroles.testing import check_game

authoring.register(Werewolf, Rules, View, text=Words, beliefs=weigh)
check_game(Werewolf(players=6), deals=1)

state = Werewolf(players=8, seer=False).start(setup=Setup({0: "wolf", 1: "wolf"}))
state = state.apply_all({s: Attack(7) if s < 2 else Sleep() for s in state.to_act})
assert text.menu(state.observe(0)).choices[0].label == "Banish Seat 1"
assert text.parse_move(state.observe(0), "throw out 2") == Accuse(2)

state = state.apply_all({s: Accuse({0: 1, 6: 5}.get(s, 6)) for s in state.to_act})
odds = beliefs(state.observe(None))
ratio = odds.chance(roles={0: "wolf", 1: "wolf"}) / odds.chance(roles={0: "wolf", 2: "wolf"})
assert abs(ratio - 0.2) < 1e-9, ratio
"""


def test_the_words_and_the_weights_plug_into_werewolf(tmp_path):
    page = (ROOT / "docs/howto/authoring.md").read_text(encoding="utf-8")
    snippets = re.findall(r"(?s)```python\n((?:class Words|def weigh).*?)```", page)
    game = (ROOT / "examples/werewolf.py").read_text(encoding="utf-8")
    (accuse,) = re.findall(r"(?s)@authoring.wording\(\n.*?class Accuse", page)
    game = re.sub(r"@wording.*\n@attrs.frozen\nclass Accuse", accuse, game)
    script = tmp_path / "extended.py"
    script.write_text(
        "\n".join([game.partition("\nauthoring.register")[0], *snippets, USE]), "utf-8"
    )
    run = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
