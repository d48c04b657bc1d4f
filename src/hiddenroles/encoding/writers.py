"""Turns declared blocks into the functions that write them.

They run in every step of training, so they are compiled once for a game, as attrs compiles
``__init__``. In their code ``shared`` is a table's ``Follower``, and ``page`` a seat's ``Page``.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from inspect import isgeneratorfunction
from itertools import groupby, takewhile
from operator import itemgetter
from typing import Any

import attrs

from hiddenroles.core.errors import SetupError
from hiddenroles.core.observing import shown
from hiddenroles.data.shapes import Flag, Integer, record_of, required
from hiddenroles.encoding.blocks import Memo, places
from hiddenroles.encoding.declaring import Declared, Term
from hiddenroles.encoding.encoder import Encoder

#: How the code of a field begins that is the same for every seat.
_PUBLIC = ("table.", "view.outcome", "view.to_act", "view.step", "event.", "shared.")
#: A block that shows the present is copied, not written, for this many values of its fields.
_MOST_COPIES = 512
FLOAT32 = partial(array, "f")


class Writers:
    """The writers of one game's features, for vectors that ``vector`` makes from numbers."""

    def __init__(self, encoder: Encoder, vector: Callable[[Iterable[float]], Any]) -> None:
        self.encoder, self._vector = encoder, vector
        self._blocks = {block.name: block for block in encoder.blocks}
        declared, laid = encoder.features._declared, {(b.name, *b.axes) for b in encoder.blocks}
        self._declared = [
            d for d in declared if d.meaning is None or (d.name, *d.axes.split()) in laid
        ]
        self._kept = {d.name: d for d in declared if d.meaning is None}
        #: What ``values`` start as: what is kept, what a block last showed, or whether it is used.
        self.values = [d.first if d.meaning is None else ... for d in self._declared]
        self._private: list[Declared] = []
        for d in self._declared * 2:  # The second time is for those that read a later one.
            if encoder.by_hand or any(self._is_private(d, event) for event in d.fills):
                self._private.append(d)

        #: Lists are for one viewer, whose page is then the table's own vector.
        self.alone = vector is list
        own = {d.name for d in self._private if d.meaning is not None}
        self._starts, self.own_size = {block.name: block.start for block in encoder.blocks}, 0
        #: Runs of private features, each with its place in a page, which holds only those.
        self.runs: list[tuple[slice, slice]] = []
        for block in encoder.blocks:
            if not self.alone and (encoder.by_hand or block.name in own):
                self._starts[block.name] = self.own_size
                self.own_size += block.stop - block.start
                joined = self.runs and self.runs[-1][0].stop == block.start
                start = self.runs.pop()[0].start if joined else block.start
                part = slice(self.own_size - (block.stop - start), self.own_size)
                self.runs.append((slice(start, block.stop), part))
        self._names: dict[str, Any] = {"vector": vector, "several": {tuple, dict}}
        #: Given the follower, a view and its seat, it writes the blocks whose fields have changed.
        self.from_view = self._present({})
        #: The same given a world, some seats to act and all of those. It spares making views.
        self.from_world = self._present(shown(encoder.game._parts)[-1])
        self.write_event = Memo(self.event)

    def zeros(self, viewers: int) -> Any:
        """Return room for a table's features and those of its viewers, each with a spare place."""
        return self._vector([0.0]) * (self.encoder.size + 1 + viewers * (self.own_size + 1))

    def places(self, viewer: int) -> list[int]:
        """Return where in such a vector each feature of the viewer with this number is."""
        found, start = [*range(self.encoder.size)], len(self.zeros(viewer))
        for run, own in self.runs:
            found[run] = range(start + own.start, start + own.stop)
        return found

    def _present(self, instead: Mapping[str, str]) -> Callable[..., Any]:
        """Return what writes the present. For a world, ``instead`` reads the fields of a view."""
        source = "world" if instead else "view"
        lines: dict[str, list[str]] = {"shared": [], "page": []}
        own: dict[str, str] = {}  # The variable for each field that a page's blocks read.
        for declared in self._declared:
            if terms := declared.fills.get(None):
                reads = [*dict.fromkeys(name for term in terms for name in term.reads)]
                fields = [self._field(name, None) for name in reads]
                fields = [instead.get(field.removeprefix("view."), field) for field in fields]
                if (owner := self._owner(declared)) == "page":
                    fields = [own.setdefault(field, f"own{len(own)}") for field in fields]
                last = f"values[{self._declared.index(declared)}]"
                names = {n: f"key[{i}]" if len(reads) > 1 else "key" for i, n in enumerate(reads)}
                part, copies = self._named(self._part(declared)), self._named({})
                lines[owner] += [
                    f"key = ({', '.join(fields)})",
                    f"if key is not {last} and key != {last}:",
                    f" {last}, copy = key, {copies}.get(key)",
                    " if copy is None:",
                    f"  out[{part}], sums = {self._blank(self._part(declared))}, {{}}",
                    *_indented(self._write(declared, None, terms, names), 2),
                    f"  if len({copies}) < {_MOST_COPIES}: {copies}[key] = vector(out[{part}])",
                    f" else: out[{part}] = copy",
                ]
        code = [f"table, out, values = {source}.table, shared.out, shared.values", *lines["shared"]]
        code += ["shown = shared.shown", "for seat in seats:"]
        if self.encoder.features._memory:
            code += [
                " page = shared.pages[seat]",
                " if page.news: page.memory.follow(page.news); page.news = []",
            ]
        code += [
            f" key = {', '.join(own)}",
            " if key == shown[seat]: continue",
            f" {', '.join(own.values())} = shown[seat] = key",
            " page = shared.pages[seat]",
            " out, values = page.out, page.values",
            *_indented(lines["page"]),
        ]
        return self._compiled(f"shared, {source}, seats, to_act=()", code)

    def event(self, cls: Any, make: Callable[..., Any] | None = None) -> Any:
        """Return what writes a class of event, given its viewer's page, or else the follower.

        Given what can ``make`` the event, it takes the step and the fields as a log's adder does.
        Otherwise it is ``None`` if there is nothing to write.
        """
        steps: list[tuple[str, list[str]]] = []
        shifts = self.encoder.features._shifts
        shifted = [axis for event, axis in shifts.items() if issubclass(cls, event)]
        for declared in self._declared:
            if declared.axes.partition(" ")[0] in shifted and None not in declared.fills:
                steps.append((self._owner(declared), self._shift(declared)))
            for event, terms in declared.fills.items():
                if event and issubclass(cls, event):
                    steps.append((self._owner(declared), self._on(declared, event, terms)))
        if news := self.encoder.by_hand or issubclass(cls, self.encoder.features._remembered):
            steps.append(("page", ["page.news.append(event)"]))
        if not (steps or make):
            return None
        lines = ["shared = page.shared"] if cls.private and steps else []
        for owner, group in groupby(steps, itemgetter(0)):
            code = [line for _, step in group for line in step]
            for_all = owner == "page" and not cls.private
            lines += ["for page in shared.pages.values():", *_indented(code)] if for_all else code
        owner = "page" if cls.private else "shared"
        lines.append(f"return {owner}")
        if make is None:
            return self._compiled(f"{owner}, event", lines)
        fields = [field for field in attrs.fields(cls) if field.name != "step"]
        if news or any(field.converter or field.default is not attrs.NOTHING for field in fields):
            lines.insert(0, f"event = {self._named(make)}(step, fields)")
        else:
            lines = [re.sub(r"\bevent\.(\w+)", r"fields['\1']", line) for line in lines]
            lines = [line.replace("fields['step']", "step") for line in lines]
        return self._compiled(f"{owner}, step, fields, place=0", lines)

    def _on(self, declared: Declared, event: Any, terms: list[Term]) -> list[str]:
        first = takewhile(self._kept.__contains__, declared.axes.split())
        terms = [*(Term((axis,)) for axis in first), *terms]
        fields = {name: self._field(name, event) for term in terms for name in term.reads}
        if declared.meaning is None:
            return [f"{self._kept_in(declared)} = {self._value(terms[-1], fields)}"]
        owner = self._owner(declared)
        lines = [f"out = {owner}.out"]
        if declared.counts or declared.over:
            lines.append(f"sums = {owner}.sums")
        if declared.axes.partition(" ")[0] in self.encoder.features._shifts.values():
            lines.append(f"{self._kept_in(declared)} = True")  # Until then it needs no shift.
        return lines + self._write(declared, event, terms, fields)

    def _shift(self, declared: Declared) -> list[str]:
        start, stop = self._part(declared).start, self._part(declared).stop
        width = (stop - start) // self._blocks[declared.name].shape[0]
        first, but_last = slice(start, start + width), slice(start, stop - width)
        owner = self._owner(declared)
        lines = [
            f"out, sums = {owner}.out, {owner}.sums",
            f"out[{self._named(slice(first.stop, stop))}] = out[{self._named(but_last)}]",
            f"out[{self._named(first)}] = {self._blank(first)}",
        ]
        if declared.counts or declared.over:
            lines += [
                f"moved = {{i + {width}: sums.pop(i) for i in [*sums] if {start} <= i < {stop}}}",
                f"sums |= {{i: n for i, n in moved.items() if i < {stop}}}",
            ]
        if self.encoder.by_hand:
            return lines
        return [f"if {self._kept_in(declared)} is True:", *_indented(lines)]

    def _write(
        self, declared: Declared, event: Any, terms: list[Term], fields: Mapping[str, str]
    ) -> list[str]:
        """Return the lines that write one fill to ``out``."""
        *labels, value = [self._value(term, fields) for term in terms]
        block = self._blocks[declared.name]
        if (left := len(block.axes) - len(labels)) < 0:
            raise SetupError(f"the fill of the block {block.name} has more parts than it has axes")
        at = self._named(places(self._starts[block.name], block.labels))
        lines = [f"at{left} = {at}{''.join(f'[{label}]' for label in labels)}"]
        if isgeneratorfunction(terms[-1].function):
            lines += [f"for value{left} in {value}:", *_indented(_setting(left, declared))]
        else:
            per_seat = not terms[-1].function and self._has_numbers(terms[-1].reads[0], event)
            lines += [f"value{left} = {value}", *_setting(left, declared, per_seat)]
        # A variant may outgrow the axes of its base, and what does not fit is then left out.
        return (
            ["try:", *_indented(lines), "except KeyError: pass"] if self.encoder.varies else lines
        )

    def _field(self, name: str, event: Any) -> str:
        """Return the code that reads a field. A name may say whose it is, as ``table.day`` does."""
        game, memory = self.encoder.game, self.encoder.features._memory
        if name in ("table", "view.table") and not event:  # A batch changes it in place.
            raise SetupError(f"a block of {game.name} reads the whole table: name its fields")
        owners = (
            {"event": event} if event else {"view": game._parts.view, "table": game._parts.table}
        )
        for owner, cls in owners.items():
            if (field := name.removeprefix(f"{owner}.")) in attrs.fields_dict(cls):
                return f"{owner}.{field}"
        if event and name in self._kept:
            return self._kept_in(self._kept[name])
        if event and name == "viewer":
            return "page.viewer"
        if not event and memory and hasattr(memory(None), name):
            return f"page.memory.{name}"
        classes = " or ".join(cls.__name__ for cls in owners.values())
        raise SetupError(f"a block of {game.name} reads {name}, which is no field of {classes}")

    def _has_numbers(self, name: str, event: Any) -> bool:
        """Return whether a field has a number or a flag for each seat, which are no labels."""
        parts, (owner, *path) = self.encoder.game._parts, self._field(name, event).split(".")
        cls = {"event": event, "view": parts.view, "table": parts.table}.get(owner)
        shape: Any = cls and record_of(cls).fields[path[0]]
        per_seat = getattr(shape, "per_seat", False)
        return per_seat and isinstance(required(shape.item), Flag | Integer)

    def _is_private(self, declared: Declared, event: Any) -> bool:
        fields = [self._field(name, event) for term in declared.fills[event] for name in term.reads]
        return (event and event.private) or not all(f.startswith(_PUBLIC) for f in fields)

    def _owner(self, declared: Declared) -> str:
        return "page" if declared in self._private else "shared"

    def _kept_in(self, declared: Declared) -> str:
        return f"{self._owner(declared)}.values[{self._declared.index(declared)}]"

    def _part(self, declared: Declared) -> slice:
        block, start = self._blocks[declared.name], self._starts[declared.name]
        return slice(start, start + block.stop - block.start)

    def _blank(self, part: slice) -> str:
        return self._named(self._vector([0.0]) * (part.stop - part.start))

    def _value(self, term: Term, fields: Mapping[str, str]) -> str:
        reads = ", ".join(map(fields.__getitem__, term.reads))
        return f"{self._named(term.function)}({reads})" if term.function else reads

    def _named(self, value: Any) -> str:
        """Return a name by which the code can use a value."""
        self._names[name := f"given{id(value)}"] = value
        return name

    def _compiled(self, parameters: str, lines: list[str]) -> Callable[..., Any]:
        made: dict[str, Callable[..., Any]] = {}
        source = "\n".join([f"def write({parameters}):", *_indented(lines)])
        exec(compile(source, "<hiddenroles.encoding.writers>", "exec"), self._names, made)
        return made["write"]


def _setting(axes: int, declared: Declared, per_seat: bool = False) -> list[str]:
    """Return the lines that write the variable ``value`` at ``at``, both numbered by axes left."""

    def put(place: str, number: str) -> str:
        if not (declared.counts or declared.over):
            return f"out[{place}] = {number} + 0.0"
        scaled = "n / (n + 1)" if declared.counts else f"n / {declared.over}"
        return f"i = {place}; sums[i] = n = sums.get(i, 0) + {number}; out[i] = {scaled}"

    if not axes:
        return [f"if value0: {put('at0', 'value0')}"]
    value, at, inner = f"value{axes}", f"at{axes}", axes - 1
    within = _indented(_setting(inner, declared))
    by_label = [
        f"for label, value{inner} in {value}.items():",
        f" at{inner} = {at}[label]",
        *within,
    ]
    if axes > 1 or per_seat:
        along = [f"for at{inner}, value{inner} in zip({at}.values(), {value} or ()):"]
        along += [f" if value{inner} is None: continue", *within] if inner else within
        return [f"if type({value}) is dict:", *_indented(by_label), "else:", *_indented(along)]
    return [
        f"if type(value1) not in several: {put('at1[value1]', '1')}",
        "elif type(value1) is tuple:",
        f" for label in value1: {put('at1[label]', '1')}",
        "else:",
        *_indented(by_label),
    ]


def _indented(lines: Iterable[str], depth: int = 1) -> list[str]:
    return [" " * depth + line for line in lines]


#: Returns the writers for ``list``, or for ``FLOAT32``, which also serve memory views.
writers_of = lru_cache(64)(Writers)
