"""What each game's ``inference`` module builds on.

Such a module has ``possible_roles(view)`` and a ``Belief`` class. Both must do without a seat's
private past, which the other seats of a sampled world lack.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import Any, Protocol, TypeVar

from hiddenroles.core.errors import DecodeError
from hiddenroles.core.frozen import cached

RoleT = TypeVar("RoleT")


class Belief(Protocol):
    """What one view says about the rest of the world. Making one checks the view's table."""

    def brief(self, w: Any) -> None:
        """Give each seat of a blank world, whose roles are set, what it must know of them."""

    def hide(self, w: Any, rng: Random) -> None:
        """Draw the hidden cards of a briefed world."""


def require(holds: object, what: str) -> None:
    """Refuse a view that no game can give."""
    if not holds:
        raise DecodeError(f"no game gives this view: {what}")


@cached(128)
def assignments(
    cast: tuple[RoleT, ...], known: tuple[RoleT | None, ...]
) -> tuple[tuple[RoleT, ...], ...]:
    """Return every way to deal the cast that agrees with the known roles, in a fixed order."""
    left = Counter(cast)
    left.subtract(role for role in known if role is not None)
    require(len(known) == len(cast) and min(left.values()) >= 0, "known_roles do not fit the cast")

    def deals(dealt: tuple[RoleT, ...]) -> Iterator[tuple[RoleT, ...]]:
        if len(dealt) == len(known):
            yield dealt
        elif (role := known[len(dealt)]) is not None:
            yield from deals((*dealt, role))
        else:
            for role in left:
                if left[role]:
                    left[role] -= 1
                    yield from deals((*dealt, role))
                    left[role] += 1

    return tuple(deals(()))
