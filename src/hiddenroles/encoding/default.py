"""A game's action ids and features, and the plain ones that follow from its fields' types."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice, product
from typing import Any, ClassVar

from hiddenroles.core.errors import SetupError
from hiddenroles.core.events import Said
from hiddenroles.core.game import Game
from hiddenroles.core.parts import Parts
from hiddenroles.data.shapes import (
    Array,
    EnumMember,
    Flag,
    Integer,
    Nullable,
    Record,
    SeatNumber,
    Shape,
    fields_of,
    record_of,
    required,
    view_record,
)
from hiddenroles.encoding.blocks import Axes, Spec, Vector
from hiddenroles.encoding.declaring import Features, Term

_MOST_MOVES = 20_000


class Encoding:
    """A game's action ids and features.

    As it stands it lists every move whose fields are seats, flags and enums. Its features count
    the values of the table's fields, the view's own, and those of each class of event. Override
    :meth:`all_moves` for other moves, and :meth:`axes` and :meth:`declare` for better features.
    Or override :meth:`blocks`, :meth:`write` and :meth:`follow` to set features by hand, which
    is slower, since it is done for each seat.
    """

    #: The most points that a seat can score.
    highest_score: ClassVar[int] = 1

    def all_moves(self, game: Any) -> Iterable[Any]:
        """Return every move that can be legal, in the order of their ids."""
        return every_move(game, game._parts.moves)

    def most_moves(self, game: Any) -> int:
        """Return a bound on the moves in one game, for OpenSpiel. By default it is 100,000."""
        return 100_000

    def axes(self, game: Any) -> Axes:
        """Return the labels of each axis that the blocks name.

        ``seat``, ``role``, ``team``, ``phase`` and ``yes_no`` are there already. With
        ``relative=True`` the axis ``seat`` counts from the viewer, as do labels that are moves.
        """
        return count_fields(game, Features())

    def declare(self, game: Any, features: Features) -> None:
        """Add the game's blocks to ``features``, each with what fills it."""
        count_fields(game, features)

    def blocks(self, game: Any) -> Iterable[Spec]:
        """Return each block as its name, the names of its axes with spaces between, and a note.

        By default they are those of :meth:`declare`.
        """
        self.declare(game, features := Features())
        return features._specs()

    def write(self, view: Any, out: Vector, at: Any) -> None:
        """Set features by hand that are not 0, as in ``out[at.votes[voter][target]] = 1.0``."""

    def follow(self, news: Sequence[Any], view: Any, out: Vector, at: Any, so_far: Any) -> Any:
        """Set features by hand from the events since the last call. They stay until set again.

        What it returns is its ``so_far`` the next time. At first that is ``None``.
        """


def every_move(game: Game, classes: Iterable[type[Any]]) -> Iterator[Any]:
    """Yield every move of these classes."""
    for cls in classes:
        moves = list(islice(_values(record_of(cls), game, cls.__name__), _MOST_MOVES + 1))
        if len(moves) > _MOST_MOVES:
            raise _unlisted(game, cls.__name__)
        yield from moves


def _unlisted(game: Game, what: str) -> SetupError:
    return SetupError(
        f"{game.name}: the values of {what} cannot be listed from its type, so pass register() an"
        " encoding= whose all_moves lists the moves"
    )


def _values(shape: Shape, game: Game, what: str) -> Iterator[Any]:
    """Yield every value of a shape."""
    if isinstance(shape, Record):
        names = [name for name in shape.fields if name != "text"]
        each = [
            islice(_values(shape.fields[n], game, f"{what}.{n}"), _MOST_MOVES + 1) for n in names
        ]
        for values in product(*each):
            yield shape.cls(**dict(zip(names, values, strict=True)))
    elif isinstance(shape, Nullable):
        yield None
        yield from _values(shape.inner, game, what)
    elif isinstance(shape, Array) and shape.ascending:
        for size in range(game.players + 1):
            yield from combinations(range(game.players), size)
    elif isinstance(shape, SeatNumber):
        yield from range(game.players)
    elif isinstance(shape, Flag):
        yield from (False, True)
    elif isinstance(shape, EnumMember):
        yield from game._parts.members(shape.enum)
    else:
        raise _unlisted(game, what)


def count_fields(game: Game, features: Features, but: Parts | None = None) -> Axes:
    """Add blocks that count the values of the table, the view and the events. Return their axes.

    The fields and events of the game ``but``, which this one varies, are left out.
    """
    shapes: Any = view_record(game).fields
    labels: dict[str, tuple[Any, ...]] = {}

    def add(name: str, owner: str, record: Record, fields: Iterable[str]) -> None:
        for field in fields:
            about = ["seat"] if owner != "view" and _is_about_a_seat(record, field) else []
            for path, axes in _leaves(record.fields[field], labels):
                block = "_".join([name, field, *path])
                pick = Term((f"{owner}.{field}",), partial(_picked, record.fields[field], path))
                fill = (f"{owner}.seat", pick) if about else (pick,)
                features.add(
                    block, " ".join([*about, *axes]), f"Count: {block}.", *fill, count=True
                )
                if owner == "event":
                    features.on(record.cls, *fill)

    old = (*fields_of(but.table), *but.view_fields) if but else ()
    add("table", "table", shapes["table"], [f for f in _fields(shapes["table"]) if f not in old])
    add(
        "view",
        "view",
        view_record(game),
        [f for f in game._parts.view_fields if f not in old],
    )
    for tag, record in shapes["events"].item.members.items():
        if not issubclass(record.cls, (Said, *but.events) if but else Said):
            features.add(f"event_{tag}", "", f"Count: event_{tag}.", count=True)
            features.on(record.cls, lambda: 1)
            add(f"event_{tag}", "event", record, _fields(record))
    return labels


_Names = tuple[str, ...]


def _leaves(shape: Shape, labels: dict[str, tuple[Any, ...]]) -> Iterator[tuple[_Names, _Names]]:
    """Yield the fields that lead to each countable value, with its axes. Note their labels."""
    shape = required(shape)
    if isinstance(shape, Record):
        for field in _fields(shape):
            for path, axes in _leaves(shape.fields[field], labels):
                yield (field, *path), ("seat", *axes) if _is_about_a_seat(shape, field) else axes
    elif isinstance(shape, Array):
        for path, axes in _leaves(shape.item, labels):
            yield path, ("seat", *axes) if shape.per_seat else axes
    elif isinstance(shape, EnumMember):
        labels[shape.enum.__name__] = tuple(shape.enum)
        yield (), (shape.enum.__name__,)
    elif isinstance(shape, SeatNumber | Flag):
        yield (), ("yes_no" if isinstance(shape, Flag) else "seat",)
    elif isinstance(shape, Integer):
        labels["sign"] = (1, -1)
        yield (), ("sign",)


def _picked(shape: Shape, path: _Names, value: Any) -> Iterator[Any]:
    """Yield what a value holds at the end of a path of fields, in the form that fills a block."""
    shape = required(shape)
    if value is None:
        return
    if isinstance(shape, Record):
        for found in _picked(shape.fields[path[0]], path[1:], getattr(value, path[0])):
            yield {value.seat: found} if _is_about_a_seat(shape, path[0]) else found
    elif isinstance(shape, Array):
        for seat, item in enumerate(value):
            for found in _picked(shape.item, path, item):
                yield {seat: found} if shape.per_seat else found
    else:
        yield {-1 if value < 0 else 1: abs(value)} if isinstance(shape, Integer) else value


def _fields(shape: Record) -> list[str]:
    return [field for field in shape.fields if field not in ("step", "phase")]


def _is_about_a_seat(shape: Record, field: str) -> bool:
    """Beside a field ``seat``, the others are counted for each seat: who did what to whom."""
    return field != "seat" and isinstance(shape.fields.get("seat"), SeatNumber)
