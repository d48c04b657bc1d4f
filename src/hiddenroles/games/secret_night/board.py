"""Secret Night's board, the reading of one from JSON, and what makes it playable."""

from __future__ import annotations

import pkgutil
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from numbers import Real
from typing import Any

import attrs

from hiddenroles import DecodeError, SetupError
from hiddenroles.authoring import checked_flag, checked_list, checked_member, read_json, short_repr

from .routes import neighbours, routes

BLUE = "blue"
RED = "red"

MAX_SPACES = 200
MAX_LINKS = 1_000
MAX_NAME = 40
MAX_COORDINATE = 100_000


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
            if isinstance(data, str | bytes | bytearray):
                data = read_json(data, "the text")
            fields = _fields(data, "the data", ("spaces", "paths"), optional=("windows",))
            listed = checked_list(fields["spaces"], "spaces", MAX_SPACES)
            spaces = tuple(_space(space, f"spaces[{n}]") for n, space in enumerate(listed))
            paths = _pairs(fields["paths"], "paths")
            windows = _pairs(fields.get("windows", ()), "windows")
            _check_links(spaces, windows, "windows")
            # A window may be written either way round, or twice.
            outdoors = {space.name for space in spaces if space.outdoors}
            inside_first = dict.fromkeys((b, a) if a in outdoors else (a, b) for a, b in windows)
            return cls(spaces=spaces, paths=paths, windows=tuple(inside_first))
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


def _fields(
    data: object, where: str, required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> Mapping[str, Any]:
    keys = ", ".join(required + optional)
    if not isinstance(data, Mapping):
        raise SetupError(f"{where} must be an object with the keys {keys}, not {short_repr(data)}")
    for key in data:
        if key not in required + optional:
            raise SetupError(f"{where} has the unknown key {short_repr(key)}; the keys are {keys}")
    for key in required:
        if key not in data:
            raise SetupError(f"{where} lacks the key {key!r}")
    return data


def _name(value: object, where: str) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= MAX_NAME or not value.isprintable():
        raise SetupError(
            f"{where} must be a name of 1 to {MAX_NAME} printable characters, not"
            f" {short_repr(value)}"
        )
    if value != value.strip():
        raise SetupError(f"{where} has a stray space around the name {value!r}")
    return str.__str__(value)


def _coordinate(value: object, where: str) -> float:
    number: Any = value
    if isinstance(value, bool) or not isinstance(value, Real) or not abs(number) <= MAX_COORDINATE:
        raise SetupError(
            f"{where} must be a number from -{MAX_COORDINATE:,} to {MAX_COORDINATE:,},"
            f" not {short_repr(value)}"
        )
    # 2.0 and 2 are equal, so they must also be written alike in a record.
    return int(number) if number == int(number) else float(number)


def _space(data: object, where: str) -> Space:
    fields = _fields(data, where, ("name", "kind", "outdoors", "x", "y"))
    name = _name(fields["name"], f"{where}.name")
    where = f"{where} ({name!r})"
    return Space(
        name=name,
        kind=checked_member(SpaceKind, fields["kind"], f"the kind of {where}"),
        outdoors=checked_flag(fields["outdoors"], f"outdoors of {where}"),
        x=_coordinate(fields["x"], f"x of {where}"),
        y=_coordinate(fields["y"], f"y of {where}"),
    )


def _pairs(data: object, what: str) -> tuple[tuple[str, str], ...]:
    pairs = []
    for index, pair in enumerate(checked_list(data, what, MAX_LINKS)):
        where = f"{what}[{index}]"
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise SetupError(f"{where} must be a list of two names, not {short_repr(pair)}")
        pairs.append((_name(pair[0], f"{where}[0]"), _name(pair[1], f"{where}[1]")))
    return tuple(pairs)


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
