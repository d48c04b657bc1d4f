"""Finding one's way round the table."""

from hiddenroles.core.caching import cached


@cached(128)
def clockwise(first: int, players: int) -> tuple[int, ...]:
    """Return every seat, going clockwise from ``first``."""
    return tuple((first + offset) % players for offset in range(players))


def next_living(seat: int, alive: tuple[int, ...]) -> int:
    """Return the first living seat clockwise after ``seat``, which may itself be dead."""
    for other in alive:
        if other > seat:
            return other
    return alive[0]


@cached(4096)
def other_than(seats: tuple[int, ...], *left_out: int | None) -> tuple[int, ...]:
    """Return the seats but for those left out."""
    return tuple([seat for seat in seats if seat not in left_out])
