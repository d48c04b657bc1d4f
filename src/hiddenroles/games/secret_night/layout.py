"""What the rules ask of a board: who is next to what, and how far it is."""

from functools import lru_cache
from typing import Any
from weakref import WeakValueDictionary

from .board import Board
from .routes import neighbours, routes

Windows = tuple[tuple[str, str], ...]

DOG_STEPS = 2


class Layout:
    """A board's lookup tables. Get it from ``layout_of``; nothing changes it once it is made."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.kind = {space.name: space.kind for space in board.spaces}
        self.room = {name: index for index, name in enumerate(board.rooms)}
        #: For each space, its windows by the space at their other end.
        self.windows: dict[str, dict[str, tuple[str, str]]] = {name: {} for name in self.kind}
        for inside, outside in board.windows:
            self.windows[inside][outside] = self.windows[outside][inside] = inside, outside
        grounds = neighbours((space.name for space in board.spaces if space.outdoors), board.paths)
        #: For each outdoor space, where the dog may be moved from it.
        self.dog_reach = {
            start: tuple(
                to for to, way in routes(start, grounds).items() if 0 < len(way) <= DOG_STEPS
            )
            for start in grounds
        }

    def __reduce__(self) -> tuple[Any, ...]:
        return layout_of, (self.board,)


# Layouts are compared by identity, so a board keeps its layout for as long as any state has it.
_IN_USE: WeakValueDictionary[Board, Layout] = WeakValueDictionary()


@lru_cache(16)
def layout_of(board: Board) -> Layout:
    """Return a board's lookup tables."""
    return _IN_USE.setdefault(board, Layout(board))


@lru_cache(256)
def joined(layout: Layout, broken: Windows) -> dict[str, list[str]]:
    """Return the spaces that are one step from each, over paths and broken windows."""
    return neighbours(layout.kind, layout.board.paths + broken)


@lru_cache(4096)
def routes_from(
    layout: Layout, start: str, dog: str, broken: Windows
) -> dict[str, tuple[str, ...]]:
    """Return a pawn's shortest routes, none of which steps onto the dog, nearest first."""
    return routes(start, joined(layout, broken), avoid=dog)
