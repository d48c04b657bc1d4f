import importlib.util
import runpy
import sys

import pytest

import hiddenroles as hr
from hiddenroles import encoding
from tests.helpers import ROOT

for module in "numpy", "matplotlib", "tqdm":
    if importlib.util.find_spec(module) is None:
        pytest.skip("needs the batch and plot extras", allow_module_level=True)

EXAMPLE = str(ROOT / "examples/train_policy.py")


def run(monkeypatch, *arguments):
    monkeypatch.setattr(sys, "argv", [EXAMPLE, "--games=4", *arguments])
    monkeypatch.syspath_prepend(ROOT / "examples")  # Its workers import it by name.
    importlib.import_module("train_policy").main()


def test_a_short_run_saves_its_curve_and_weights_that_play_the_same(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    run(monkeypatch, "--minutes=0.001")
    trained, bar = capsys.readouterr()
    assert "100%" in bar
    assert "deals: 4" in trained
    assert (tmp_path / "learning_curve.png").read_bytes().startswith(b"\x89PNG")
    run(monkeypatch, "--minutes=0", "--load=policy.npz")
    assert trained.partition("\n")[2] == capsys.readouterr().out

    for arguments, problem in [
        (["--load=policy.npz", "--game=secret_hitler"], "for another game"),
        (["--load=learning_curve.png"], "cannot load"),
        (["--load=missing"], "cannot load"),
        (["--save=missing/policy.npz"], "cannot write"),
    ]:
        with pytest.raises(SystemExit):
            run(monkeypatch, *arguments)
        assert problem in capsys.readouterr().err


def test_learning_favours_the_action_that_scores_and_keeps_to_the_mask(tmp_path):
    import numpy as np

    example, rng, game = runpy.run_path(EXAMPLE), np.random.default_rng(0), hr.make("resistance")
    policy, rows = example["Policy"](game, rng), np.arange(64)
    # Two situations, in each of which a different vote wins, and other seats are allies.
    situations = rng.integers(2, size=64)
    features = np.eye(len(policy.weights[0]), dtype=np.float32)[situations]
    mask, allies = np.tile(np.arange(policy.actions) < 2, (64, 1)), np.eye(5)[situations]
    for _ in range(150):
        _, odds, guesses = policy.forward(features, mask)
        actions, expected = example["draw"](odds, rng), guesses[:, 0]
        past = features, mask, actions, odds[rows, actions], expected
        policy.learn(
            example["Experience"](*past, (actions == situations) - expected, allies), 0.003
        )
    policy.save(tmp_path / "weights")
    (policy := example["Policy"](game, rng)).load(tmp_path / "weights")
    _, odds, guesses = policy.forward(features, mask)
    assert odds[rows, situations].min() > 0.9
    assert not odds[:, 2:].any()
    assert np.allclose(guesses[:, 1:], allies, atol=0.1)


def test_imitation_learns_to_make_the_moves_that_it_watches():
    import numpy as np

    example, rng, game = runpy.run_path(EXAMPLE), np.random.default_rng(0), hr.make("resistance")
    policy, imitate = example["Policy"](game, rng), example["imitate"]
    # It approves every team, where an untrained policy takes the first action and rejects.
    imitate.__globals__["heuristic_bot"] = lambda view, rng: view.legal_moves[-1]
    state = game.start(0)
    view = state.apply(state.to_act[0], state.legal_moves(state.to_act[0])[0]).observe(0)
    assert not policy(view, None).approve
    for _ in range(5):
        assert imitate(policy, game, 0, 0.01, rng) == (policy, 1)
    assert policy(view, None).approve


def test_self_play_credits_each_seat_with_its_own_game():
    import numpy as np

    from hiddenroles.adapters.batch import Batch

    example, rng, game = runpy.run_path(EXAMPLE), np.random.default_rng(0), hr.make("resistance")
    batch = Batch(game, 8, seed=0, relative=True)
    past, _, games = example["self_play"](example["Policy"](game, rng), batch, batch.reset(), rng)
    assert games >= 8
    # An untrained policy expects 0, so an advantage is the seat's score, traced back.
    steps_back = np.log(past.advantage[past.advantage > 0]) / np.log(example["TRACE"])
    assert np.allclose(steps_back, steps_back.round(), atol=0.01)
    # A spy is shown the other spy, and those two are its allies.
    block, done = encoding.layout(game)["known_roles"], ~np.isnan(past.allies[:, 0])
    spies = past.features[done, block.start + 1 : block.stop : 2]
    assert spies[:, 0].any()
    assert np.array_equal(past.allies[done][spies[:, 0] == 1], spies[spies[:, 0] == 1])
