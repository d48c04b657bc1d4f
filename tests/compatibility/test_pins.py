"""Records, deals, draws and features are as they were released. See also tests/encoding."""

import json
import os
import subprocess
import sys

import pytest

import hiddenroles as hr
from tests.compatibility.pins import FOLDER, deal, draws, encoded, seen
from tests.helpers import ROOT

RECORDS = sorted(FOLDER.glob("*/*.json"))


def rows(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def short(path):
    return f"{path.parent.name}/{path.stem}"


def as_pinned(now, pinned):
    """Return data without the fields that it has gained since, which are no break."""
    if isinstance(now, dict) and isinstance(pinned, dict):
        kept = [key for key in now if key in pinned or key.isdigit()]
        return {key: as_pinned(now[key], pinned.get(key)) for key in kept}
    if isinstance(now, list) and isinstance(pinned, list) and len(now) == len(pinned):
        return list(map(as_pinned, now, pinned))
    return now


@pytest.mark.parametrize("name", hr.GAMES)
def test_every_game_has_a_finished_and_a_running_record(name):
    states = [hr.loads(path.read_bytes()) for path in RECORDS if path.parent.name == name]
    assert {state.outcome is None for state in states} == {True, False}


@pytest.mark.parametrize("path", RECORDS, ids=short)
def test_a_released_record_opens_whole_and_shows_each_seat_the_same(path):
    state, views = hr.loads(path.read_bytes()), rows(path.with_suffix(".views.jsonl"))
    assert as_pinned(seen(state), views) == views
    saved, again = json.loads(path.read_bytes()), json.loads(hr.dumps(state))
    assert (again["steps"], again.get("notes")) == (saved["steps"], saved.get("notes"))


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*deals.jsonl")), ids=short)
def test_a_seed_gives_the_released_deal_and_play(path):
    for options, seed, pinned in rows(path):
        assert deal(hr.make(**options), seed) == pinned, seed


@pytest.mark.parametrize("name", hr.GAMES)
def test_the_action_ids_and_features_of_1_1_are_as_released(name):
    for options, pinned in rows(FOLDER / name / "1.1-features.jsonl"):
        assert encoded(hr.make(**options)) == pinned, options


def test_a_seed_gives_the_released_draws():
    for seed, pinned in rows(FOLDER / "rng.jsonl"):
        assert draws(seed) == pinned


@pytest.mark.parametrize("hash_seed", ["0", pytest.param("1", marks=pytest.mark.exhaustive)])
def test_all_this_holds_whatever_the_hash_seed(hash_seed):
    command = [sys.executable, "-m", "pytest", __file__, "-k", "not hash_seed"]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed, "PYTEST_ADDOPTS": ""}
    run = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout


def test_the_werewolf_of_1_1_runs_unchanged_and_keeps_the_guarantees():
    check = (
        "import werewolf_1_1; from hiddenroles.testing import check_game;"
        "check_game(werewolf_1_1.Werewolf(), deals=1)"
    )
    run = subprocess.run([sys.executable, "-Bc", check], cwd=FOLDER, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
