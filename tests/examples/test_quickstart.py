import subprocess
import sys

import hiddenroles as hr
from tests.helpers import ROOT


def test_the_quickstart_shows_a_view_and_the_end_of_every_game(tmp_path):
    script = ROOT / "examples" / "quickstart.py"
    command = [sys.executable, "-X", "utf8", script]
    _, *games = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8").split("=== ")
    assert [game.partition(":")[0] for game in games] == list(hr.GAMES)
    for game in games:
        assert "You are Ada (seat 0)" in game
        assert " won" in game.strip().splitlines()[-1]
