"""Secret Night's board, and what makes one playable."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Any

import attrs

from hiddenroles import DecodeError, SetupError

from .board_data import read_board
from .routes import neighbours, routes

BLUE = "blue"
RED = "red"


class SpaceKind(StrEnum):
    """What can be done on a space."""

    #: Nothing.
    PATH = auto()
    #: Draw a card.
    CARD = auto()
    #: Search it.
    ROOM = auto()
    #: Enter the board.
    ENTRANCE = auto()
    #: Escape alone, with no key.
    BOAT = auto()
    #: Escape with the car key.
    CAR = auto()
    #: Escape with the motorcycle key.
    MOTORCYCLE = auto()


@attrs.frozen(kw_only=True)
class Space:
    """A place where pawns stand."""

    name: str
    kind: SpaceKind
    #: Whether the dog may go there.
    outdoors: bool
    #: Where it is drawn, from left to right, on any scale.
    x: float
    #: Where it is drawn, from top to bottom.
    y: float


@attrs.frozen(kw_only=True, repr=False, cache_hash=True)
class Board:
    """The manor and its grounds. Make one with :meth:`from_data`."""

    #: Every space.
    spaces: tuple[Space, ...]
    #: The pairs of spaces that are one step apart.
    paths: tuple[tuple[str, str], ...]
    #: Each window's indoor space and outdoor space.
    windows: tuple[tuple[str, str], ...]

    @classmethod
    def from_data(cls, data: Mapping[str, Any] | str | bytes) -> Board:
        """Read a board from JSON text or data, in the format that ``hr.to_data(MANOR)`` has.

        >>> import hiddenroles as hr
        >>> from hiddenroles.games.secret_night import MANOR, Board
        >>> data = hr.to_data(MANOR)
        >>> data["paths"].append(["hall", "attic"])
        >>> Board.from_data(data)
        Traceback (most recent call last):
        hiddenroles.core.errors.SetupError: board: paths[36] names the unknown space 'attic'

        :raises SetupError: if the board is faulty. The message names the fault.
        """
        try:
            spaces, paths, windows = read_board(data, SpaceKind)
            read = tuple(Space(**space) for space in spaces)
            # A window may be written either way round, or twice.
            outdoors = {space.name for space in read if space.outdoors}
            inside_first = dict.fromkeys((b, a) if a in outdoors else (a, b) for a, b in windows)
            _check_links(read, windows, "windows")
            return cls(spaces=read, paths=paths, windows=tuple(inside_first))
        except (SetupError, DecodeError) as error:
            raise SetupError(f"board: {error}") from None

    @property
    def rooms(self) -> tuple[str, ...]:
        """The names of the rooms, in the order of ``Table.room_cards``."""
        return tuple(space.name for space in self.spaces if space.kind is SpaceKind.ROOM)

    def __attrs_post_init__(self) -> None:
        named: dict[str, Space] = {}
        for space in self.spaces:
            if named.setdefault(space.name, space) is not space:
                raise SetupError(f"two spaces have the duplicate name {space.name!r}")
        _check_entrances(named)
        _check_links(self.spaces, self.paths, "paths")
        _check_links(self.spaces, self.windows, "windows")
        for inside, outside in self.windows:
            if named[inside].outdoors or not named[outside].outdoors:
                raise SetupError(
                    f"the window between {inside!r} and {outside!r}"
                    " must join an indoor space to an outdoor one"
                )
        reached = routes(BLUE, neighbours(named, self.paths))
        if lost := [f"{s.kind} {s.name!r}" for s in self.spaces if s.name not in reached]:
            raise SetupError(f"unreachable by paths from {BLUE!r}: {', '.join(lost[:10])}")

    def __repr__(self) -> str:
        return f"<Board of {len(self.spaces)} spaces>"


def _check_links(spaces: Iterable[Space], links: Iterable[tuple[str, str]], what: str) -> None:
    names = {space.name for space in spaces}
    for index, (one, other) in enumerate(links):
        for name in one, other:
            if name not in names:
                raise SetupError(f"{what}[{index}] names the unknown space {name!r}")
        if one == other:
            raise SetupError(f"{what}[{index}] joins {one!r} to itself")


def _check_entrances(named: Mapping[str, Space]) -> None:
    for name in BLUE, RED:
        if name not in named or named[name].kind is not SpaceKind.ENTRANCE:
            raise SetupError(f"there is no entrance named {name!r}; a board needs blue and red")
    for name, space in named.items():
        if space.kind is SpaceKind.ENTRANCE and name not in (BLUE, RED):
            raise SetupError(f"{name!r} is an entrance, but only blue and red can be")
    if not named[BLUE].outdoors:
        raise SetupError("the entrance 'blue' must be outdoors, since the dog starts there")


def as_board(value: Board | Mapping[str, Any]) -> Board:
    """Convert the ``board`` option, which may be given as its JSON data."""
    return value if isinstance(value, Board) else Board.from_data(value)


#: The stand-in board. The rulebook has no map; this one fits every distance in its example.
MANOR: Board = Board.from_data(pkgutil.get_data(__name__, "manor.json") or b"")
