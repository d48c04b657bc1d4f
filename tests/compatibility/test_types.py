import subprocess
import sys

import pytest

from tests.helpers import ROOT


@pytest.mark.parametrize(
    "checker",
    [["mypy", "--strict"], ["pyright", "--pythonpath", sys.executable]],
    ids=lambda c: c[0],
)
def test_the_types_are_as_promised(checker):
    pytest.importorskip(checker[0], reason="needs the dev extra")
    command = [sys.executable, "-m", *checker, "tests/compatibility/typed.py"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
