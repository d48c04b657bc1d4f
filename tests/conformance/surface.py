"""Comparing twin games by everything that a seat can get from the library."""

from hiddenroles.testing.secrecy import check_blind
from tests.helpers import viewers


def assert_blind(one, other, seats):
    """Assert that nothing tells these seats which of two games they are in."""
    assert one != other
    check_blind(one, other, seats)


def only(keepers, one, other):
    """Assert that these seats can tell two games apart, and that nobody else can."""
    assert_blind(one, other, [seat for seat in viewers(one.game) if seat not in keepers])
    assert all(one.observe(seat) != other.observe(seat) for seat in keepers)
