"""Whatever comes in, only our errors come out, soon, and they say where the fault is."""

import json
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hiddenroles as hr
from hiddenroles.games import secret_night as sn
from tests import fuzzing
from tests.helpers import ROOT

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from(["type", "game", "name", "format", "spaces"]), inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize("target", fuzzing.TARGETS, ids=lambda target: target.__name__)
@pytest.mark.parametrize(
    "seeds", [range(60), pytest.param(range(60, 400), marks=pytest.mark.exhaustive)]
)
def test_damaged_input_is_read_soundly_or_refused_with_our_error(target, seeds):
    for seed in seeds:
        target(random.Random(seed))


@given(st.binary() | JSON.map(lambda data: json.dumps(data).encode()))
def test_any_bytes_are_read_or_refused_with_our_error(data):
    fuzzing.raw(data)


@given(JSON)
def test_arbitrary_data_is_no_view_move_or_board(data):
    with pytest.raises(hr.DecodeError, match=r"^view"):
        hr.view_from_data(data)
    with pytest.raises(hr.DecodeError, match=r"^move"):
        hr.move_from_data(hr.make("resistance"), [data])
    with pytest.raises(hr.SetupError, match=r"^board"):
        sn.Board.from_data(data)


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform != "linux", reason="caps memory in the way of Linux")
def test_enormous_input_is_refused_within_a_gibibyte():
    run = subprocess.run(
        [sys.executable, "-m", "benchmarks.refusals"], cwd=ROOT, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
