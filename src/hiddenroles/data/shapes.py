"""The JSON form of each type: how data is read into it, and the schema that says the same.

A shape is worked out once from the annotations of the attrs classes, so a new field, move or event
needs no code here.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import attrs

from hiddenroles.core.checks import MAX_MESSAGE, builtin, has_refused_nul, is_unicode
from hiddenroles.core.errors import HiddenRolesError, short_repr
from hiddenroles.core.events import BaseEvent, BaseStatement, RoleDealt, Said
from hiddenroles.core.game import Game
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.statements import Accuse, ClaimRole, Vouch
from hiddenroles.core.view import View

Schema = dict[str, Any]
F = TypeVar("F")
# The cast is for mypy, which does not accept a class as the hashable argument of a cached function.
_cached = cast("Callable[[F], F]", lru_cache(512))

# More than the longest game's view has, and few enough to read in a second.
MAX_TOTAL_ITEMS = 300_000
MAX_INT = 10**9
#: What clients send, which may have no unknown field.
_SENT = BaseMove, BaseStatement


class ShapeError(Exception):
    """Data that does not fit its shape. The path is filled in as the error travels outwards."""

    def __init__(self, problem: str, path: str = "") -> None:
        self.problem = problem
        self.path = path

    def under(self, step: str) -> ShapeError:
        self.path = step + self.path
        return self


def expected(what: str, data: object) -> ShapeError:
    return ShapeError(f"must be {what}, not {short_repr(data)}")


@attrs.define
class Decoding:
    """What one call of a decoder knows."""

    players: int
    #: Whether a move's unknown fields, and a NUL in text, are refused. A view may have both.
    strict: bool
    items_left: int = MAX_TOTAL_ITEMS


class Shape:
    """The JSON form of one type."""

    def read(self, data: Any, context: Decoding) -> Any:
        """Return the value that the data stands for, or raise ``ShapeError``."""
        raise NotImplementedError

    def read_at(self, path: str, data: Any, context: Decoding) -> Any:
        """Do as ``read`` does, and put a path in front of that of any error."""
        try:
            return self.read(data, context)
        except ShapeError as error:
            raise error.under(path) from None

    def schema(self, defs: Schema) -> Schema:
        """Return the JSON Schema, and add the definitions that it refers to."""
        raise NotImplementedError

    def seats(self, value: Any) -> list[int]:
        """Return the seats that a value of this shape names."""
        return []


def required(shape: Shape) -> Shape:
    """Return the shape of a value that is not ``None``."""
    return shape.inner if isinstance(shape, Nullable) else shape


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


class Flag(Shape):
    def read(self, data: Any, _: Decoding) -> bool:
        flag = builtin(data)
        if type(flag) is not bool:
            raise expected("true or false", data)
        return flag

    def schema(self, _: Schema) -> Schema:
        return {"type": "boolean"}


class Integer(Shape):
    def read(self, data: Any, _: Decoding) -> int:
        number = data if type(data) is int else builtin(data)
        if type(number) is not int or abs(number) > MAX_INT:
            raise expected("an integer of up to nine digits", data)
        return number

    def schema(self, _: Schema) -> Schema:
        return {"type": "integer"}


class SeatNumber(Shape):
    def read(self, data: Any, context: Decoding) -> int:
        seat = data if type(data) is int else builtin(data)
        if type(seat) is not int or not 0 <= seat < context.players:
            raise expected(f"a seat from 0 to {context.players - 1}", data)
        return seat

    def schema(self, defs: Schema) -> Schema:
        defs["Seat"] = {"type": "integer", "minimum": 0}
        return ref("Seat")

    def seats(self, value: Any) -> list[int]:
        return [value]


class String(Shape):
    def read(self, data: Any, context: Decoding) -> str:
        if not isinstance(data, str) or len(data) > MAX_MESSAGE or not is_unicode(data):
            raise expected(f"valid text of up to {MAX_MESSAGE:,} characters", data)
        if context.strict and has_refused_nul(data):
            raise expected("text with no NUL character", data)
        return str.__str__(data)

    def schema(self, _: Schema) -> Schema:
        return {"type": "string", "maxLength": MAX_MESSAGE}


@attrs.frozen
class EnumMember(Shape):
    enum: type[StrEnum]

    def read(self, data: Any, _: Decoding) -> StrEnum:
        try:
            return self.enum(data if isinstance(data, str) and len(data) < 100 else "")
        except ValueError:
            raise expected(f"one of {', '.join(self.enum)}", data) from None

    def schema(self, defs: Schema) -> Schema:
        defs[self.enum.__name__] = {"type": "string", "enum": [str(name) for name in self.enum]}
        return ref(self.enum.__name__)


@attrs.frozen
class Nullable(Shape):
    inner: Shape

    def read(self, data: Any, context: Decoding) -> Any:
        return None if data is None else self.inner.read(data, context)

    def schema(self, defs: Schema) -> Schema:
        return {"anyOf": [self.inner.schema(defs), {"type": "null"}]}

    def seats(self, value: Any) -> list[int]:
        return [] if value is None else self.inner.seats(value)


@attrs.frozen
class Array(Shape):
    item: Shape
    length: int | None = None
    per_seat: bool = False
    ascending: bool = False

    def read(self, data: Any, context: Decoding) -> tuple[Any, ...]:
        if not isinstance(data, list | tuple):
            raise expected("a list", data)
        length = context.players if self.per_seat else self.length
        if length not in (None, len(data)):
            raise ShapeError(f"must have {length} items, not {len(data)}")
        context.items_left -= len(data)
        if context.items_left < 0:
            raise ShapeError(f"is too large: all lists together may have {MAX_TOTAL_ITEMS:,} items")
        items: list[Any] = []
        try:
            for item in data:
                items.append(self.item.read(item, context))  # noqa: PERF401
        except ShapeError as error:
            raise error.under(f"[{len(items)}]") from None
        if self.ascending and items != sorted(set(items)):
            raise expected("distinct seats in ascending order", data)
        return tuple(items)

    def schema(self, defs: Schema) -> Schema:
        size = {} if self.length is None else {"minItems": self.length, "maxItems": self.length}
        return {"type": "array", "items": self.item.schema(defs), **size}

    def seats(self, value: Any) -> list[int]:
        return [seat for item in value for seat in self.item.seats(item)]


@attrs.frozen
class SchemaOnly(Shape):
    """A type that only a game's options have. Their own converters read them."""

    fixed: Schema
    values: Shape | None = None

    def schema(self, defs: Schema) -> Schema:
        more = {} if self.values is None else {"additionalProperties": self.values.schema(defs)}
        return self.fixed | more


@attrs.frozen
class Record(Shape):
    cls: type[Any]
    fields: Mapping[str, Shape]
    #: The keys that every instance has alike: ``type``, ``private`` or a game's ``name``.
    constants: Mapping[str, Any]
    optional: frozenset[str]

    def read(self, data: Any, context: Decoding) -> Any:
        values = self.read_fields(data, context)
        try:
            return self.cls(**values)
        except HiddenRolesError as error:
            raise ShapeError(f"is not valid: {error}") from None

    def read_fields(self, data: Any, context: Decoding) -> dict[str, Any]:
        if not isinstance(data, Mapping):
            raise expected("an object", data)
        if context.strict and issubclass(self.cls, _SENT):
            for key in data:
                if key not in self.fields and key not in self.constants:
                    keys = ", ".join([*self.constants, *self.fields])
                    raise ShapeError(
                        f"has the unknown field {short_repr(key)}; its fields are {keys}"
                    )
        values = {}
        for name, shape in self.fields.items():
            if name in data:
                try:
                    values[name] = shape.read(data[name], context)
                except ShapeError as error:
                    raise error.under(f".{name}") from None
            elif name not in self.optional:
                raise ShapeError(f"lacks the field {name!r}")
        return values

    def schema(self, defs: Schema) -> Schema:
        name = self.cls.__name__
        if issubclass(self.cls, BaseStatement):
            name = f"Said{name}"  # A game may well have a move that is called Accuse.
        if name not in defs:
            properties = {key: {"const": value} for key, value in self.constants.items()}
            properties |= {key: shape.schema(defs) for key, shape in self.fields.items()}
            summary = (self.cls.__doc__ or name).partition("\n")[0]
            defs[name] = {
                "description": re.sub(r":\w+:|`", "", summary),
                "type": "object",
                "properties": properties,
                "required": [key for key in properties if key not in self.optional],
            }
            if issubclass(self.cls, _SENT):
                defs[name]["additionalProperties"] = False
        return ref(name)


@attrs.frozen
class Tagged(Shape):
    name: str
    members: Mapping[str, Record]

    def read(self, data: Any, context: Decoding) -> Any:
        if not isinstance(data, Mapping):
            raise expected('an object with a "type"', data)
        tag = data.get("type")
        if not isinstance(tag, str) or tag not in self.members:
            raise expected(f"one of {', '.join(self.members)}", tag).under(".type")
        return self.members[tag].read(data, context)

    def schema(self, defs: Schema) -> Schema:
        if self.name not in defs:
            defs[self.name] = {"oneOf": [member.schema(defs) for member in self.members.values()]}
        return ref(self.name)


@_cached
def constants_of(cls: type[Any]) -> Mapping[str, Any]:
    """Return the keys that head the data of every instance of a class."""
    tag = re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower()
    if issubclass(cls, BaseEvent):
        return {"type": tag, "private": cls.private}
    if issubclass(cls, _SENT):
        return {"type": tag}
    return {"name": cls.name} if issubclass(cls, Game) else {}


@_cached
def fields_of(cls: type[Any]) -> tuple[str, ...]:
    """Return the public fields of an attrs class."""
    return tuple(field.name for field in attrs.fields(cls) if not field.name.startswith("_"))


@_cached
def added_to(cls: type[Any]) -> Mapping[str, Any]:
    """Return the fields of an attrs class that released data lacks, with their defaults."""
    return {field.name: field.default for field in attrs.fields(cls) if field.metadata.get("added")}


def encoded(value: Any) -> Any:
    """Return a value as plain data."""
    cls = type(value)
    if value is None or cls in (int, bool, float):
        return value
    if isinstance(value, str):
        return str(value)
    if cls is tuple:
        return [encoded(item) for item in value]
    if isinstance(value, Mapping):
        return {str(key): encoded(item) for key, item in value.items()}
    if not attrs.has(cls):
        raise TypeError(f"a {cls.__name__} has no form in JSON")
    data = dict(constants_of(cls))
    for name in fields_of(cls):
        data[name] = encoded(getattr(value, name))
    if isinstance(value, Game | Said | BaseStatement):
        for name, default in added_to(cls).items():
            if getattr(value, name) == default:
                del data[name]
    return data


Bindings = tuple[tuple[Any, Any], ...]

_SIMPLE: dict[Any, Shape] = {
    bool: Flag(),
    int: Integer(),
    str: String(),
    float: SchemaOnly({"type": "number"}),
}


def shape_of(hint: Any, bound: Bindings = ()) -> Shape:
    """Return the shape of an annotation, with its type variables bound as given."""
    if isinstance(hint, TypeVar):
        # An event that games share has any game's roles, until a view binds them.
        shape = shape_of(dict(bound).get(hint, str))
        # A game's only class of move is tagged as one of several would be.
        return tagged([shape]) if isinstance(shape, Record) and "type" in shape.constants else shape
    origin, args = get_origin(hint), get_args(hint)
    if origin is Annotated:
        shape, mark = shape_of(args[0], bound), args[1]
        if isinstance(shape, Array):
            return attrs.evolve(shape, per_seat=mark == "per seat", ascending=mark == "ascending")
        return SeatNumber() if mark == "seat" else shape
    if origin in (Union, UnionType):
        return _union(args, bound)
    if origin is tuple:
        return Array(shape_of(args[0], bound), None if args[-1] is ... else len(args))
    if origin is Mapping:
        return SchemaOnly({"type": "object"}, shape_of(args[1], bound))
    if origin is not None:
        values = (dict(bound).get(arg, arg) for arg in args)
        return record_of(origin, tuple(zip(origin.__parameters__, values, strict=True)))
    if hint in _SIMPLE:
        return _SIMPLE[hint]
    return EnumMember(hint) if issubclass(hint, StrEnum) else record_of(hint)


def _union(members: tuple[Any, ...], bound: Bindings) -> Shape:
    if NoneType in members:
        (inner,) = (member for member in members if member is not NoneType)
        return Nullable(shape_of(inner, bound))
    records: list[Any] = [shape_of(member, bound) for member in members]
    return tagged(records)


def tagged(records: list[Record]) -> Tagged:
    """Return the shape of a union of moves or of events."""
    members = {record.constants["type"]: record for record in records}
    if issubclass(records[0].cls, BaseMove):
        return Tagged("Move", members)
    if said := members.get("said"):
        fields = {**said.fields, "statement": Nullable(_statements(members))}
        members["said"] = attrs.evolve(said, fields=fields)
    return Tagged("Event", members)


def _statements(events: Mapping[str, Record]) -> Tagged:
    """Return the shape of the statements in a game that has these events."""
    role = next(e.fields["role"] for e in events.values() if issubclass(e.cls, RoleDealt))
    public = {tag: e for tag, e in events.items() if not e.cls.private and e.cls is not Said}
    about_seat = {"target": SeatNumber(), "ground": Nullable(Tagged("SaidGround", public))}
    records = [
        Record(cls, fields, constants_of(cls), frozenset(added_to(cls)))
        for cls, fields in [(Accuse, about_seat), (Vouch, about_seat), (ClaimRole, {"role": role})]
    ]
    return Tagged("SaidStatement", {record.constants["type"]: record for record in records})


@_cached
def record_of(cls: type[Any], bound: Bindings = ()) -> Record:
    """Return the shape of an attrs class."""
    for base in getattr(cls, "__orig_bases__", ()):
        parameters = getattr(get_origin(base), "__parameters__", ())
        pairs = zip(parameters, get_args(base), strict=False)
        bound = (*((variable, hint) for variable, hint in pairs if variable is not hint), *bound)
    hints = get_type_hints(cls, include_extras=True)
    fields = {name: shape_of(hints[name], bound) for name in fields_of(cls)}
    if events := getattr(cls, "events", None):
        fields["events"] = shape_of(get_type_hints(events.fget)["return"], bound)
    # A client may leave out what a move's constructor lets it, and what older data lacks.
    defaults = (field.name for field in attrs.fields(cls) if field.default is not attrs.NOTHING)
    optional = frozenset(defaults if issubclass(cls, BaseMove) else added_to(cls))
    return Record(cls, fields, constants_of(cls), optional)


def view_record(game: Game | type[Game]) -> Record:
    """Return the shape of a game's views, with all that a variant adds."""
    variables = View.__parameters__  # type: ignore[attr-defined]
    return record_of(game._parts.view, tuple(zip(variables, game._parts.view_types, strict=True)))
