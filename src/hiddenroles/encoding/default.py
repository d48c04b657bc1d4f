"""A game's action ids and features, and the plain ones that follow from its fields' types."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations, islice, product
from typing import Any, ClassVar

from hiddenroles.core.caching import cached
from hiddenroles.core.errors import SetupError
from hiddenroles.core.game import Game
from hiddenroles.core.model import Said
from hiddenroles.data.shapes import (
    Array,
    Flag,
    Named,
    Nullable,
    Record,
    SeatNumber,
    Shape,
    Tagged,
    Whole,
    record_of,
    required,
)
from hiddenroles.encoding.blocks import Axes, Spec, Vector, counted

_MOST_MOVES = 20_000


class Encoding:
    """A game's action ids and features.

    As it stands it lists every move whose fields are seats, flags and enums. Its features count
    the values of the table's fields, the view's own, and those of each class of event. Override
    :meth:`all_moves` for other moves, and the last four methods together for better features.

    .. versionadded:: 1.1
    """

    #: The most points that a seat can score.
    highest_score: ClassVar[int] = 1

    def all_moves(self, game: Any) -> Iterable[Any]:
        """Return every move that can be legal, in the order of their ids."""
        for cls in game._parts.moves:
            moves = list(islice(_values(record_of(cls), game, cls.__name__), _MOST_MOVES + 1))
            if len(moves) > _MOST_MOVES:
                raise _unlisted(game, cls.__name__)
            yield from moves

    def most_moves(self, game: Any) -> int:
        """Return a bound on the moves in one game, for OpenSpiel. By default it is 100,000."""
        return 100_000

    def axes(self, game: Any) -> Axes:
        """Return the labels of each axis that :meth:`blocks` names.

        ``seat``, ``role``, ``team``, ``phase`` and ``yes_no`` are there already. With
        ``relative=True`` the axis ``seat`` counts from the viewer, as do labels that are moves.
        """
        return {name: labels for axes in _leaves(game).values() for name, labels in axes if labels}

    def blocks(self, game: Any) -> Iterable[Spec]:
        """Return each block as its name, the names of its axes with spaces between, and a note."""
        for name, axes in _leaves(game).items():
            yield name, " ".join(axis for axis, _ in axes), f"Count: {name}."

    def write(self, view: Any, out: Vector, at: Any) -> None:
        """Set the features that are not 0, as in ``out[at.votes[voter][target]] = 1.0``."""
        found: Counter[int] = Counter()
        for name, shape in _present(view.game).items():
            value = view.table if name == "table" else getattr(view, name.removeprefix("view_"))
            _count(value, shape, name, (), at, found)
        _write(found, out)

    def follow(self, news: Sequence[Any], view: Any, out: Vector, at: Any, so_far: Any) -> Any:
        """Set features from the events that are new since the last call. They stay until set again.

        What it returns is its ``so_far`` the next time. At first that is ``None``.
        """
        found: Counter[int] = Counter()
        past = _past(view.game)
        for event in news:
            if type(event) in past:
                name, shape = past[type(event)]
                _count(event, shape, name, (), at, found)
                found[getattr(at, name)] += 1
        totals: Counter[int] = Counter() if so_far is None else so_far
        totals.update(found)
        _write(Counter({place: totals[place] for place in found}), out)
        return totals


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
    elif isinstance(shape, Flag | Named):
        yield from shape.enum if isinstance(shape, Named) else (False, True)
    else:
        raise _unlisted(game, what)


@cached(32)
def _present(game: Game) -> dict[str, Shape]:
    shapes = record_of(game._parts.view).fields
    return {"table": shapes["table"]} | {f"view_{name}": shapes[name] for name in game._parts.seen}


@cached(32)
def _past(game: Game) -> dict[type[Any], tuple[str, Record]]:
    events = record_of(game._parts.view).fields["events"]
    assert isinstance(events, Array)
    assert isinstance(events.item, Tagged)
    members = events.item.members.items()
    return {shape.cls: (f"event_{tag}", shape) for tag, shape in members if shape.cls is not Said}


#: An axis, with its labels unless every game has them.
_Axis = tuple[str, tuple[Hashable, ...]]


def _leaves(game: Game) -> dict[str, tuple[_Axis, ...]]:
    """Return the axes of each block."""
    leaves: dict[str, tuple[_Axis, ...]] = {}

    def walk(shape: Shape, name: str, axes: tuple[_Axis, ...]) -> None:
        shape = required(shape)
        if isinstance(shape, Record):
            for field in _fields(shape):
                own = (*axes, ("seat", ())) if _is_about_a_seat(shape, field) else axes
                walk(shape.fields[field], f"{name}_{field}", own)
        elif isinstance(shape, Array):
            walk(shape.item, name, (*axes, ("seat", ())) if shape.per_seat else axes)
        elif isinstance(shape, Named):
            leaves[name] = (*axes, (shape.enum.__name__, tuple(shape.enum)))
        elif isinstance(shape, SeatNumber | Flag):
            leaves[name] = (*axes, ("yes_no" if isinstance(shape, Flag) else "seat", ()))
        elif isinstance(shape, Whole):
            leaves[name] = (*axes, ("sign", (1, -1)))

    for name, shape in _present(game).items():
        walk(shape, name, ())
    for name, shape in _past(game).values():
        leaves[name] = ()
        walk(shape, name, ())
    return leaves


def _fields(shape: Record) -> list[str]:
    return [field for field in shape.fields if field not in ("step", "phase")]


def _count(
    value: Any, shape: Shape, name: str, labels: tuple[Any, ...], at: Any, found: Counter[int]
) -> None:
    shape = required(shape)
    if value is None:
        return
    if isinstance(shape, Record):
        for field in _fields(shape):
            own = (*labels, value.seat) if _is_about_a_seat(shape, field) else labels
            _count(getattr(value, field), shape.fields[field], f"{name}_{field}", own, at, found)
    elif isinstance(shape, Array):
        for seat, item in enumerate(value):
            _count(item, shape.item, name, (*labels, seat) if shape.per_seat else labels, at, found)
    elif place := getattr(at, name, None):
        number = isinstance(shape, Whole)
        for label in (*labels, (-1 if value < 0 else 1) if number else value):
            place = place[label]
        found[place] += abs(value) if number else 1


def _is_about_a_seat(shape: Record, field: str) -> bool:
    """Beside a field ``seat``, the others are counted for each seat: who did what to whom."""
    return field != "seat" and isinstance(shape.fields.get("seat"), SeatNumber)


def _write(found: Counter[int], out: Vector) -> None:
    for place, number in found.items():
        out[place] = counted(number)
