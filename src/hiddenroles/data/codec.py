"""Games, views, moves, events and outcomes as plain JSON data, and the way back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, overload

import attrs

from hiddenroles.core.checks import MAX_ITEMS, builtin
from hiddenroles.core.errors import DecodeError, SetupError, short_repr
from hiddenroles.core.events import BaseStatement
from hiddenroles.core.fields import owned
from hiddenroles.core.game import Game
from hiddenroles.core.log import parted
from hiddenroles.core.outcome import Outcome
from hiddenroles.core.state import State
from hiddenroles.core.view import MoveT, ReasonT, RoleT, TeamT, View
from hiddenroles.data.schemas import DIALECT, for_openapi, options_of
from hiddenroles.data.shapes import (
    Array,
    Decoding,
    Record,
    Schema,
    Shape,
    ShapeError,
    added_to,
    encoded,
    expected,
    fields_of,
    record_of,
    required,
    view_record,
)
from hiddenroles.registration.registry import GAMES, make_from, sizes_of


def to_data(x: object, *, since: int = 0) -> dict[str, Any]:
    """Return a game, view, move, event, statement or outcome as data for ``json.dumps``.

    Moves, events and statements are tagged with their class name in snake case. A table, setup or
    board works too. An option that came after 1.0 is left out while it has its default.
    ``since`` leaves out a view's first events, for a client that has them already.

    >>> import hiddenroles as hr
    >>> from hiddenroles.games import secret_hitler
    >>> hr.to_data(secret_hitler.Nominate(3))
    {'type': 'nominate', 'chancellor': 3}

    :raises TypeError: for a :class:`State`, which must never reach a client.
    """
    if isinstance(x, State):
        raise TypeError(
            "a State holds every secret, and must never reach a client:"
            " send to_data(state.observe(seat)), or save it with dumps(state)"
        )
    if not attrs.has(type(x)):
        raise TypeError(
            f"to_data takes a game, view, move, event or outcome, not {type(x).__name__}"
        )
    since = builtin(since)
    if type(since) is not int or since < 0:
        raise ValueError(f"since must be a number of events, from 0, not {short_repr(since)}")
    data: dict[str, Any] = encoded(x)
    if isinstance(x, View):
        data["events"] = [encoded(event) for event in x.events[since:]]
    return data


def every_option(game: Game) -> dict[str, Any]:
    """Return a game's options as data, with those that ``to_data`` may leave out."""
    return {name: encoded(getattr(game, name)) for name in fields_of(type(game))}


@contextmanager
def decoding(what: str) -> Iterator[None]:
    """Turn a ``ShapeError`` into a ``DecodeError`` that says where in ``what`` it is."""
    try:
        yield
    except ShapeError as error:
        raise DecodeError(f"{what}{error.path} {error.problem}") from None


def view_shape(game: Game | type[Game]) -> Record:
    """Return the shape of a game's views."""
    if not isinstance(game, Game) and game not in GAMES.values():
        raise TypeError(
            f"game must be a Game, such as hr.make('resistance'), not {short_repr(game)}"
        )
    return view_record(game)


def move_shape(game: Game) -> Shape:
    """Return the shape of a game's moves."""
    shape: Any = view_shape(game).fields["legal_moves"]
    return shape.item  # type: ignore[no-any-return]


def statement_shape(game: Game) -> Shape:
    """Return the shape of a game's statements, or of ``None`` for talk that has none."""
    events: Any = view_shape(game).fields["events"]
    shape: Shape = events.item.members["said"].fields["statement"]
    return shape


class _AnyMove(Any):  # type: ignore[misc]
    """Stands for ``Any``. Given a plain ``Any``, mypy would infer a union of every game's moves."""


@overload
def move_from_data(game: Game[State[Any, Any, Any, Any, Any, MoveT]], data: object) -> MoveT: ...
@overload
def move_from_data(game: Game[Any], data: object) -> _AnyMove: ...
def move_from_data(game: Game[Any], data: object) -> Any:
    """Return the move that an untrusted client sent as JSON data.

    It is well formed for the game; whether it is legal now is for :meth:`State.apply` to say. To a
    type checker it is that game's ``Move``, or ``Any`` where the game is not known.

    >>> import hiddenroles as hr
    >>> hr.move_from_data(hr.make("resistance"), {"type": "propose", "seats": [4, 1]})
    Propose(seats=(1, 4))

    :raises DecodeError: for anything else, such as an unknown field or a seat out of range.
    """
    return _read("move", move_shape(game), game, data)


def statement_from_data(game: Game, data: object) -> BaseStatement:
    """Return the statement that an untrusted client sent as JSON data.

    Whether its ground really happened is for :meth:`State.say` to say.

    >>> import hiddenroles as hr
    >>> hr.statement_from_data(hr.make("resistance"), {"type": "accuse", "target": 3})
    Accuse(target=3, ground=None)

    :raises DecodeError: for anything else, such as an unknown field or another game's role.
    """
    shape = required(statement_shape(game))
    return _read("statement", shape, game, data)  # type: ignore[no-any-return]


def outcome_from_data(
    game: Game[State[Any, Any, RoleT, TeamT, ReasonT]], data: object
) -> Outcome[TeamT, ReasonT, RoleT]:
    """Return the outcome that :func:`to_data` wrote. Unknown fields are ignored.

    >>> import random
    >>> import hiddenroles as hr
    >>> game = hr.make("resistance")
    >>> outcome = hr.playout(game.start(), random.Random())
    >>> hr.outcome_from_data(game, hr.to_data(outcome)) == outcome
    True

    :raises DecodeError: if the data lacks the form of this game's outcomes at this table size.
    """
    shape = required(view_shape(game).fields["outcome"])
    return _read("outcome", shape, game, data)  # type: ignore[no-any-return]


def _read(what: str, shape: Shape, game: Game, data: object) -> Any:
    if not isinstance(game, Game):
        raise TypeError(f"the {what} is read for one table size: give hr.make({game.name!r}, ...)")
    with decoding(what):
        value = shape.read(data, Decoding(game.players, strict=True))
    _mark(game, value)
    return value


def _mark(game: Game, *values: object) -> None:
    if game._parts.marks:
        for value in filter(None, values):
            owned(value, game.name)


def view_from_data(data: object) -> View:
    """Return the view that :func:`to_data` wrote, as a remote bot does. Unknown fields are ignored.

    >>> import hiddenroles as hr
    >>> view = hr.make("secret_night").start().observe(1)
    >>> hr.view_from_data(hr.to_data(view)) == view
    True

    :raises DecodeError: if the data is not a view, or lacks the events that ``since`` left out.
        The message says where the fault is.
    """
    with decoding("view"):
        if not isinstance(data, Mapping):
            raise expected("an object", data)
        game = _game_of(data.get("game"))
        shape = view_shape(game)
        rest = {name: field for name, field in shape.fields.items() if name != "game"}
        context = Decoding(game.players, strict=False)
        fields = attrs.evolve(shape, fields=rest).read_fields(data, context)
        events = fields.pop("events")
        first = _first_event(game, fields["seat"] is None)
        if first and not (events and (type(events[0]), events[0].step) == (first, 0)):
            raise ShapeError(
                "does not begin with the deal; if it was written with since=, put the earlier"
                " events back in front",
                ".events",
            )
    public, private = parted(events)
    moves = *fields["legal_moves"], fields["pending"], fields["default_move"]
    _mark(game, *events, *moves, fields["outcome"])
    view: View = shape.cls(game=game, public=public, private=private, **fields)
    return view


@lru_cache(32)
def _first_event(game: Game, spectator: bool) -> type[Any] | None:
    return next(map(type, game.start(0).observe(None if spectator else 0).events), None)


def _game_of(data: object) -> Game:
    if not isinstance(data, Mapping):
        raise expected("an object", data).under(".game")
    name = data.get("name")
    options = {}
    if isinstance(name, str) and name in GAMES:
        for option in saved_options(GAMES[name]):
            if option not in data:
                raise ShapeError(f"lacks the option {option!r}", ".game")
        options = _known(data, record_of(GAMES[name]))
    try:
        return make_from(name, options)
    except SetupError as error:
        raise ShapeError(f"is not valid: {error}", ".game") from None


def saved_options(game: type[Game]) -> tuple[str, ...]:
    """Return the options that are always saved. Without one, data could mean another game."""
    return tuple(option for option in fields_of(game) if option not in added_to(game))


def _known(data: Any, shape: Shape) -> Any:
    """Return options without the fields that this version does not know, at any depth."""
    if isinstance(shape, Record) and isinstance(data, Mapping):
        return {key: _known(data[key], inner) for key, inner in shape.fields.items() if key in data}
    is_list = isinstance(data, list) and len(data) <= MAX_ITEMS
    if is_list and isinstance(shape, Array) and isinstance(shape.item, Record):
        return [_known(item, shape.item) for item in data]
    return data


def json_schema(game: Game | type[Game], *, openapi: bool = False) -> dict[str, Any]:
    """Return the JSON Schema (2020-12) of a game's views, the same for all its options.

    Its ``$defs`` include ``View``, ``Move``, ``Event`` and ``Seat``.

    >>> import hiddenroles as hr
    >>> hr.json_schema(hr.make("resistance"))["$defs"]["Vote"]["properties"]
    {'type': {'const': 'vote'}, 'approve': {'type': 'boolean'}}
    >>> schemas = hr.json_schema(hr.make("secret_hitler"), openapi=True)["components"]["schemas"]
    >>> schemas["SecretHitlerNominate"]["properties"]["chancellor"]
    {'$ref': '#/components/schemas/SecretHitlerSeat'}

    :param openapi: put the definitions under ``components`` and ``schemas``, to merge into an
        OpenAPI 3.1 document. Each name then begins with the game's, so that none clashes with
        another game's. The game itself is ``Game``, and ``Options`` is its :func:`options_schema`.
    """
    defs: Schema = {}
    root = view_shape(game).schema(defs)
    for member in game._parts.new_members:
        defs.get(type(member).__name__, {"enum": []})["enum"].append(str(member))
    defs["Seat"]["maximum"] = max(sizes_of(game._parts.game)) - 1  # type: ignore[arg-type]
    schema = {
        "$schema": DIALECT,
        "title": f"{game.name} view",
        "allOf": [root],
        "$defs": dict(sorted(defs.items())),
    }
    return for_openapi(game._parts.game, schema, options_of(game.name)) if openapi else schema
