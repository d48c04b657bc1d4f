import pytest

for package in "griffe", "pettingzoo", "pyspiel":
    pytest.importorskip(package, reason="needs the dev extra")

from tests.compatibility.api import SNAPSHOT, SNAPSHOTS, breaks, current  # noqa: E402

RELEASED = SNAPSHOT.read_text(encoding="utf-8")


@pytest.mark.parametrize("path", SNAPSHOTS, ids=lambda path: path.stem)
def test_nothing_that_was_released_is_broken(path):
    assert breaks(path.read_text(encoding="utf-8"), current()) == []


def test_every_addition_is_in_the_snapshot():
    assert current() == RELEASED, "if it is meant to be public: python -m tests.compatibility.api"


@pytest.mark.parametrize(
    ("old", "new", "is_break"),
    [
        ("def loads(text)", "def loads(text, *, strict=True)", False),
        ("def loads(text): ...", "def loads(text): ...\n    def load(path): ...", False),
        ("rejections: ...", "rejections: ...\n        hammer: ...", False),
        ("def loads(text)", "def load(text)", True),
        ("def loads(text)", "def loads(record)", True),
        ("def loads(text)", "def loads(text, game)", True),
        ("def apply(self, seat, move,", "def apply(self, move, seat,", True),
        ("def __init__(self, players=5", "def __init__(self, players=6", True),
        ("rejections: ...", "rejected: ...", True),
        ("SPY(value='spy')", "SPY(value='agent')", True),
        ("DecodeError(HiddenRolesError, ValueError)", "DecodeError(HiddenRolesError)", True),
    ],
)
def test_an_addition_is_told_from_a_break(old, new, is_break):
    assert old in RELEASED
    assert bool(breaks(RELEASED, RELEASED.replace(old, new))) == is_break
