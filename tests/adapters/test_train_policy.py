import importlib.util
import runpy
import sys

import pytest

import hiddenroles as hr
from tests.helpers import ROOT

for module in "pettingzoo", "matplotlib", "tqdm":
    if importlib.util.find_spec(module) is None:
        pytest.skip("needs the pettingzoo and plot extras", allow_module_level=True)

EXAMPLE = str(ROOT / "examples/train_policy.py")


def test_a_short_run_draws_its_curve_and_plays_in_the_arena(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [EXAMPLE, "--updates=2", "--games=4"])
    runpy.run_path(EXAMPLE, run_name="__main__")
    out, err = capsys.readouterr()
    assert "2/2" in err
    assert "games: 4" in out
    assert (tmp_path / "learning_curve.png").read_bytes().startswith(b"\x89PNG")


def test_learning_favours_the_action_that_scores_and_keeps_to_the_mask():
    import numpy as np

    rng = np.random.default_rng(0)
    policy = runpy.run_path(EXAMPLE)["Policy"](hr.make("resistance"), rng)
    # Two situations, in each of which a different vote wins.
    situations = rng.integers(2, size=64)
    features = np.eye(len(policy.weights[0]), dtype=np.float32)[situations]
    masks = np.tile(np.arange(len(policy.moves)) < 2, (64, 1))
    for _ in range(150):
        actions = (rng.random(64) < policy.forward(features, masks)[1][:, 1]).astype(int)
        policy.learn(features, masks, actions, 1.0 * (actions == situations))
    odds = policy.forward(features, masks)[1]
    assert odds[np.arange(64), situations].min() > 0.9
    assert not odds[:, 2:].any()
