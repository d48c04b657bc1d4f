"""Games that people played on other implementations, where they lie beside the checkout."""

import pytest

from benchmarks import played
from tests.helpers import ROOT

FOLDER = ROOT.parent / "shared" / "records"
COUNTS = {"resistance": 1_593, "secret_hitler": 481}

#: For a test that takes `every`: it runs on each 29th game, and with `-m exhaustive` on all.
sampled = pytest.mark.parametrize("every", [29, pytest.param(1, marks=pytest.mark.exhaustive)])


def check_each(name, every, check):
    """Call `check(record, number)` for the games of a file."""
    if not FOLDER.is_dir():
        pytest.skip("the recorded games are not next to this checkout")
    records = played.records(FOLDER, name)
    assert len(records) == COUNTS[name]
    for number in range(0, len(records), every):
        try:
            check(records[number], number)
        except Exception as error:
            error.add_note(f"in line {number + 1} of {name}.jsonl")
            raise
