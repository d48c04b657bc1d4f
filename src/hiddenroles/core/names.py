"""Checking the players' names that a caller gives for words and pictures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from hiddenroles.core.checks import plain
from hiddenroles.core.deal import MAX_PLAYERS
from hiddenroles.core.errors import SetupError, shown

Names: TypeAlias = Sequence[str | None] | Mapping[int, str] | None

MAX_NAME = 200


def checked_names(names: Names, players: int | None) -> tuple[str | None, ...]:
    """Return each seat's name or ``None``. A move or an event does not tell the ``players``."""
    seats = players or MAX_PLAYERS
    given: list[str | None] = [None] * seats
    if names is None:
        names = {}
    elif isinstance(names, Sequence) and not isinstance(names, str | bytes | bytearray):
        if len(names) > seats or (players and len(names) < players):
            raise SetupError(
                f"there are {len(names)} names for {players or f'at most {seats}'} seats;"
                " give one for each seat, or {seat: name} for some"
            )
        names = {seat: name for seat, name in enumerate(names) if name is not None}
    elif not isinstance(names, Mapping):
        raise SetupError(f"names must be a list of names or {{seat: name}}, not {shown(names)}")
    for key, name in names.items():
        seat = plain(key)
        if type(seat) is not int or not 0 <= seat < seats:
            raise SetupError(f"a seat in names is an int from 0 to {seats - 1}, not {shown(key)}")
        if not isinstance(name, str) or len(name) > MAX_NAME or not name.strip():
            raise SetupError(
                f"names[{seat}] must be a str of 1 to {MAX_NAME} characters that is not blank,"
                f" not {shown(name)}"
            )
        given[seat] = str.strip(name)
    while not players and given and given[-1] is None:
        given.pop()
    return tuple(given)
