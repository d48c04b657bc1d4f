"""Making and copying frozen values quickly.

``attrs.evolve`` inspects the class on every call, and a frozen class pays for ``__setattr__`` on
every field. Every step makes a world, a table and an event, so the functions that make those are
compiled once a class, in the way that attrs compiles ``__init__``. They fill in a writable twin
of the class, and freezing is then a single assignment to ``__class__``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any, cast

import attrs

from hiddenroles.core.log import Log


def compiled(header: str, body: list[str], names: Mapping[str, object]) -> Callable[..., Any]:
    """Return a function with these parameters and lines, which returns their variable ``new``."""
    source = "\n    ".join([f"def compiled({header}):", *body, "return new"])
    namespace = dict(names)
    exec(compile(source, "<hiddenroles.core.codegen>", "exec"), namespace)
    return cast("Callable[..., Any]", namespace["compiled"])


def _copying(fields: Iterable[str], new: str = "new", old: str = "old") -> list[str]:
    return [f"{new}.{field} = {old}.{field}" for field in fields]


def _writable(cls: type[Any]) -> type[Any]:
    """Return a writable class of the same layout. Setting ``__class__`` freezes an instance."""
    namespace = {
        "__slots__": (),
        "__init__": object.__init__,
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
    }
    return type(cls.__name__, (cls,), namespace)


writable: Callable[..., type[Any]] = lru_cache(1024)(_writable)


def draft_maker(cls: type[Any]) -> Callable[[Any], Any]:
    """Return a function that copies an instance of a frozen class into a writable draft."""
    body = ["new = writable()", *_copying(attrs.fields_dict(cls))]
    return compiled("old", body, {"writable": writable(cls)})


def blank_maker(cls: type[Any], defaults: Mapping[str, object]) -> Callable[[], Any]:
    """Return a function that makes an instance with these attributes."""
    body = [f"new.{name} = of_{name}" for name in defaults]
    values = {f"of_{name}": value for name, value in defaults.items()}
    return compiled("", ["new = cls()", *body], {"cls": cls, **values})


def copier(cls: type[Any], fields: Iterable[str], table: type[Any] | None = None) -> Any:
    """Return a function that copies a world. Given its table's class, also the table."""
    if table is None:
        return compiled("old", ["new = cls()", *_copying(fields)], {"cls": cls})
    body = ["new = cls()", *_copying(field for field in fields if field != "table")]
    body += ["source = old.table", "new.table = draft = writable()"]
    body += _copying(attrs.fields_dict(table), "draft", "source")
    return compiled("old", body, {"cls": cls, "writable": writable(table)})


def event_adder(cls: type[Any]) -> Callable[..., Any]:
    """Return a function that makes an event, and returns a log with that event added.

    It takes the log, the event's step, and a dict of its other fields. For a private event it also
    takes the length of the public log.
    """
    fields = [field for field in attrs.fields(cls) if field.name != "step"]
    entry = "(place, {})" if cls.private else "{}"
    # The constructor fills in defaults and converts, and says what is missing or too much.
    usual = "return log.add({})".format(entry.format("cls(**given | {'step': step})"))
    plain = not any(field.converter or field.validator for field in fields)
    body = [
        f"if len(given) != {len(fields) if plain else -1}: {usual}",
        "event = writable()",
        "try:",
        "    event.step = step",
        *(f"    event.{field.name} = given[{field.name!r}]" for field in fields),
        f"except KeyError: {usual}",
        "event.__class__ = cls",
        "new = Log()",
        f"new._before, new._last = log, {entry.format('event')}",
        "new._hash, new.size = None, log.size + 1",
    ]
    names = {"cls": cls, "writable": writable(cls), "Log": Log}
    return compiled("log, step, given" + ", place" * cls.private, body, names)


class Slotted(type):
    """Gives each class of a family slots, so that a subclass cannot forget them.

    A value that the class body gives to a name in lower case becomes a slot and its default.
    """

    _defaults: dict[str, Any]

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Slotted:
        inherited: dict[str, Any] = {}
        for base in bases:
            inherited |= getattr(base, "_defaults", {})
        own = {
            key: body.pop(key)
            for key, value in list(body.items())
            if key.islower() and not key.startswith("__") and not hasattr(type(value), "__get__")
        }
        body["__slots__"] = (*body.get("__slots__", ()), *(k for k in own if k not in inherited))
        body["_defaults"] = inherited | own
        return super().__new__(cls, name, bases, body)
