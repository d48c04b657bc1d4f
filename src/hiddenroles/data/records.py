"""Saving a game as its options, seed and moves, and loading it by playing them again."""

import json
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any, Generic, get_type_hints

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.checks import nul_allowed
from hiddenroles.core.errors import DecodeError, IllegalMoveError, SetupError, short_repr
from hiddenroles.core.events import Said
from hiddenroles.core.game import Game
from hiddenroles.core.jsontext import read_json
from hiddenroles.core.notes import NO_NOTES
from hiddenroles.core.rules import Origin, steps_of
from hiddenroles.core.state import State
from hiddenroles.core.tuples import FrozenMap
from hiddenroles.data.codec import decoding, move_shape, saved_options, statement_shape, to_data
from hiddenroles.data.shapes import Decoding, Shape, ShapeError, encoded, expected, shape_of
from hiddenroles.registration.registry import construct, make_from

StateT = TypeVar("StateT", bound=State, default=State)

FORMAT = 1
_SAID = "seat", "text", "statement"


@attrs.frozen(kw_only=True)
class Frame(Generic[StateT]):
    """One moment of a :func:`replay`."""

    #: The state after the step, before any talk or move of the next one.
    state: StateT
    #: The step's moves as ``{seat: move}``; empty for the first frame, which is the deal.
    moves: Mapping[int, Any]


def origin_of(state: State) -> Origin:
    """Return the seed, the setup and the notes of a state, which must have a record."""
    if not isinstance(state, State):
        raise TypeError(f"only a State has a record, not {type(state).__name__}")
    if state._world._origin is None:
        raise DecodeError("a state from sample_state has no record, since it has no true past")
    return state._world._origin


def _steps(state: State) -> list[tuple[list[Said], dict[int, Any]]]:
    """Return the talk and the moves of each resolved step, and then of the unresolved one."""
    world = state._world
    played = steps_of(world._history)
    steps: list[tuple[list[Said], dict[int, Any]]] = [([], m) for m in (*played, state._moved())]
    for event in world._public.entries():
        if isinstance(event, Said):
            steps[event.step][0].append(event)
    return steps


def _saved(said: Said) -> dict[str, Any]:
    return {key: value for key, value in to_data(said).items() if key in _SAID}


def dumps(state: State) -> str:
    """Return the JSON record of a finished or running game, with its pending moves, talk and notes.

    The record holds the seed, and so every secret: keep it from the players until the game is
    over. Store it as UTF-8.

    >>> import hiddenroles as hr
    >>> state = hr.make("resistance").start(seed=42).say(0, "Hello")
    >>> hr.loads(hr.dumps(state)) == state
    True

    :raises DecodeError: for a state from :func:`sample_state`, which has no record.
    """
    seed, setup, notes = origin_of(state)
    options = to_data(state.game)
    steps = []
    for talk, moves in _steps(state):
        step: dict[str, Any] = {}
        if talk:
            step["talk"] = [_saved(said) for said in talk]
        if moves:
            step["moves"] = {str(seat): to_data(move) for seat, move in moves.items()}
        if step:
            steps.append(step)
    record = {
        "format": FORMAT,
        "game": options.pop("name"),
        "options": options,
        "seed": seed,
        "setup": to_data(setup),
        **({} if notes == NO_NOTES else {"notes": json.loads(notes)}),
        "steps": steps,
    }
    return json.dumps(record, ensure_ascii=False, separators=(",", ":"))


def replay(state: StateT) -> Iterator[Frame[StateT]]:
    """Yield the game so far: a frame for the deal, then one for each resolved step.

    >>> import hiddenroles as hr
    >>> from hiddenroles.bots import random_bot
    >>> end = hr.play(hr.make("resistance").start(seed=1), random_bot)
    >>> frames = list(hr.replay(end))
    >>> len(frames) == end.step + 1 and frames[-1].state == end
    True

    :raises DecodeError: for a state from :func:`sample_state`, which has no record.
    """
    start = _start_of(state)
    frames = (
        Frame(state=after, moves=FrozenMap(moves.items()))
        for _, moves, after in _replayed(start, _steps(state)[:-1])
    )
    return chain([Frame(state=start, moves=FrozenMap(()))], frames)


def decisions(state: State) -> Iterator[tuple[Any, Any]]:
    """Yield each ``(view, move)`` of the game so far, by step and then by seat.

    The view is the one that :func:`play` gives to a bot: it has all of the step's talk, and none of
    its moves.

    >>> import hiddenroles as hr
    >>> from hiddenroles.bots import random_bot
    >>> end = hr.play(hr.make("resistance").start(seed=1).say(0, "Hello"), random_bot)
    >>> view, move = next(hr.decisions(end))
    >>> view.events[-1].text, move in view.legal_moves
    ('Hello', True)

    :raises DecodeError: for a state from :func:`sample_state`, which has no record.
    """
    steps = _replayed(_start_of(state), _steps(state))
    return ((before.observe(seat), moves[seat]) for before, moves, _ in steps for seat in moves)


def _start_of(state: StateT) -> StateT:
    seed, setup, _ = origin_of(state)
    with nul_allowed():
        start: StateT = state.game.start(seed, setup=setup, notes=state.notes)
    return start


def _replayed(
    state: StateT, steps: list[tuple[list[Said], dict[int, Any]]]
) -> Iterator[tuple[StateT, dict[int, Any], StateT]]:
    """Yield for each step the state after its talk, its moves, and the state after those."""
    for talk, moves in steps:
        with nul_allowed():
            for said in talk:
                state = state.say(said.seat, said.text, statement=said.statement)
            before, state = state, state.apply_all(moves) if moves else state
        yield before, moves, state


def loads(text: str | bytes) -> State:
    """Return the state that a record holds.

    The record is played through the rules, so none can yield an impossible state.

    >>> import hiddenroles as hr
    >>> record = hr.dumps(hr.make("secret_night", players=3).start())
    >>> hr.loads(record.encode()).game.players
    3

    :raises DecodeError: if it cannot be read or played. The message says where.
    """
    data = read_json(text, "the record")
    with decoding("record"), nul_allowed():
        version = data.get("format") if isinstance(data, dict) else None
        if type(version) is int and version > FORMAT:
            raise ShapeError(
                f"has format {short_repr(version)}, from a newer version of hiddenroles;"
                f" this one reads up to {FORMAT}, so upgrade it"
            )
        required = "format", "game", "options", "seed", "setup", "steps"
        record = _object(data, "", required, optional=("notes",))
        if type(version) is not int or version != FORMAT:
            raise expected(str(FORMAT), version).under(".format")
        state = _started(record)
        for number, step in enumerate(_list(record["steps"], ".steps")):
            if state.step != number:
                waiting = ", ".join(map(str, state.to_act))
                problem = f"lacks the moves of seats {waiting}" if waiting else "is after the end"
                raise ShapeError(problem, f".steps[{number - 1}]")
            state = _played(state, step, f".steps[{number}]")
        return state


def _object(
    data: Any, path: str, required: tuple[str, ...] = (), optional: tuple[str, ...] | None = ()
) -> dict[str, Any]:
    """Check an object's keys. With ``optional=None``, any further key will do."""
    if not isinstance(data, dict):
        raise expected("an object", data).under(path)
    for key in required:
        if key not in data:
            raise ShapeError(f"lacks the field {key!r}", path)
    for key in data:
        if optional is not None and key not in required + optional:
            raise ShapeError(f"has the unknown field {short_repr(key)}", path)
    return data


def _list(data: Any, path: str) -> list[Any]:
    if not isinstance(data, list):
        raise expected("a list", data).under(path)
    return data


def _by_seat(data: Any, path: str, game: Game) -> dict[int, Any]:
    """Read an object whose keys are seats."""
    seats = {str(seat): seat for seat in range(game.players)}
    return {seats[key]: item for key, item in _object(data, path, (), tuple(seats)).items()}


def _unconverted(setup: type[Any]) -> dict[str, Shape]:
    """Return the shapes of the fields that have no converter to read them, as a user's may not."""
    names = [field.name for field in attrs.fields(setup) if field.converter is None]
    return {name: shape_of(get_type_hints(setup, include_extras=True)[name]) for name in names}


def read_setup(game: Game, setup: Any) -> Any:
    """Return a setup as its record would give it, so that no game starts that cannot be loaded."""

    def data_of(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [data_of(item) for item in value]
        return encoded(value) if attrs.has(type(value)) else value

    fields = {}
    for name, shape in _unconverted(type(setup)).items():
        try:
            fields[name] = shape.read(data_of(getattr(setup, name)), Decoding(game.players, True))
        except ShapeError as error:
            raise SetupError(f"setup.{name}{error.path} {error.problem}") from None
    return attrs.evolve(setup, **fields) if fields else setup


def _started(record: dict[str, Any]) -> State:
    if not isinstance(record["seed"], str):
        raise expected("a string", record["seed"]).under(".seed")
    try:
        game = make_from(record["game"], _object(record["options"], ".options", optional=None))
        _object(record["options"], ".options", saved_options(type(game)), optional=None)
        fields = _object(record["setup"], ".setup", optional=None)
        unconverted, context = _unconverted(game._parts.setup), Decoding(game.players, strict=True)
        for name, value in fields.items():
            if name in unconverted:
                fields[name] = unconverted[name].read_at(f".setup.{name}", value, context)
            elif isinstance(value, dict):
                fields[name] = _by_seat(value, f".setup.{name[:40]}", game)
        setup = construct(game._parts.setup, fields, "setup", "field")
        notes = _object(record.get("notes", {}), ".notes", optional=None)
        state: State = game.start(record["seed"], setup=setup, notes=notes)
    except SetupError as error:
        raise ShapeError(f"starts no game: {error}") from None
    return state


def _played(state: State, data: Any, path: str) -> State:
    step = _object(data, path, optional=("talk", "moves"))
    shape, context = move_shape(state.game), Decoding(state.game.players, strict=True)
    where = path
    try:
        for index, item in enumerate(_list(step.get("talk", []), f"{path}.talk")):
            where = f"{path}.talk[{index}]"
            said = _object(item, where, ("seat", "text"), _SAID)
            of_statement = statement_shape(state.game)
            statement = of_statement.read_at(f"{where}.statement", said.get("statement"), context)
            state = state.say(said["seat"], said["text"], statement=statement)
        where = f"{path}.moves"
        moves = _by_seat(step.get("moves", {}), where, state.game)
        for seat, move in moves.items():
            moves[seat] = shape.read_at(f"{where}.{seat}", move, context)
        return state.apply_all(moves)
    except IllegalMoveError as error:
        raise ShapeError(f"breaks the rules: {error}", where) from None
