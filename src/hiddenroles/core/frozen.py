"""Tools for frozen values: a hashable mapping, bounded caches, and quick attrs instances.

``attrs.evolve`` inspects the class on every call, and a frozen class pays for ``__setattr__`` on
every field. Every step makes a world, a table and an event, so the functions that make those are
compiled once a class, in the way that attrs compiles ``__init__``. They fill in a writable twin
of the class, and freezing is then a single assignment to ``__class__``.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from types import ModuleType
from typing import Any, TypeVar, cast, get_args

import attrs

F = TypeVar("F", bound=Callable[..., Any])
K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


class FrozenMap(Mapping[K, V]):
    """A small read-only mapping that can be hashed."""

    __slots__ = ("_items",)

    def __init__(self, items: Iterable[tuple[K, V]]) -> None:
        self._items = tuple(sorted(items))

    def __getitem__(self, key: K) -> V:
        for known, value in self._items:
            if known == key:
                return value
        raise KeyError(key)

    def __iter__(self) -> Iterator[K]:
        return (key for key, _ in self._items)

    def __len__(self) -> int:
        return len(self._items)

    def __hash__(self) -> int:
        return hash(self._items)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenMap, (self._items,)

    def __repr__(self) -> str:
        return repr(dict(self._items))


def cached(size: int) -> Callable[[F], F]:
    """Return ``lru_cache(size)``, typed so that the function's arguments are still checked."""
    return cast("Callable[[F], F]", lru_cache(maxsize=size))


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """Return the tuple with one place changed."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def plus(items: tuple[T, ...], *added: T) -> tuple[T, ...]:
    """Return a sorted tuple, such as a hand or a set of seats, with more items in it."""
    return tuple(sorted(items + added))  # type: ignore[type-var]


def minus(items: tuple[T, ...], *removed: T) -> tuple[T, ...]:
    """Return the tuple less one copy of each item given."""
    left = list(items)
    for item in removed:
        left.remove(item)
    return tuple(left)


def _compiled(header: str, body: list[str], **names: object) -> Callable[..., Any]:
    source = "\n    ".join([f"def quick({header}):", *body, "return new"])
    exec(compile(source, "<hiddenroles.core.frozen>", "exec"), names)
    return cast("Callable[..., Any]", names["quick"])


@cached(256)
def writable(cls: type[Any]) -> type[Any]:
    """Return a writable class of the same layout. Setting ``__class__`` freezes an instance."""
    namespace = {
        "__slots__": (),
        "__init__": object.__init__,
        "__setattr__": object.__setattr__,
        "__delattr__": object.__delattr__,
        "frozen_class": cls,
    }
    return type(f"_Thawed{cls.__name__}", (cls,), namespace)


def drafter(cls: type[Any]) -> Callable[..., Any]:
    """Return a constructor, by keywords, of instances of a frozen class that are still writable.

    Whoever finishes a draft freezes it with ``draft.__class__ = draft.frozen_class``.
    """
    fields = attrs.fields(cls)
    header = [f.name if f.default is attrs.NOTHING else f"{f.name}={f.default!r}" for f in fields]
    body = [f"new.{field.name} = {field.name}" for field in fields]
    return _compiled(", ".join(["*", *header]), ["new = thawed()", *body], thawed=writable(cls))


def drafters(module: ModuleType) -> Any:
    """Return a stand-in for a module of events, with a ``drafter`` in place of each class."""
    drafts = ModuleType(f"drafts of {module.__name__}")

    def first_use(cls: type[Any], /, **fields: object) -> Any:  # Spares the import the compiling.
        setattr(drafts, cls.__name__, quick := drafter(cls))
        return quick(**fields)

    for cls in get_args(module.Event):
        setattr(drafts, cls.__name__, partial(first_use, cls))
    return drafts


def _copying(cls: type[Any], new: str = "new", old: str = "old") -> list[str]:
    return [f"{new}.{field.name} = {old}.{field.name}" for field in attrs.fields(cls)]


def blanker(cls: type[Any]) -> Callable[[], Any]:
    """Return a function that makes an instance with only its defaults set."""
    defaults = {f.name: f.default for f in attrs.fields(cls) if f.default is not attrs.NOTHING}
    body = [f"new.{name} = {name}" for name in defaults]
    return _compiled("", ["new = cls()", *body], cls=cls, **defaults)


def copier(cls: type[Any], **thawing: type[Any]) -> Callable[[Any], Any]:
    """Return a function that copies an instance of a class that has no ``__init__``.

    Each keyword names a field and its frozen class. The copy gets a writable draft of that field.
    """
    body = ["new = cls()", *_copying(cls)]
    for name, frozen in thawing.items():
        body += [f"source, draft = old.{name}, {name}()", *_copying(frozen, "draft", "source")]
        body += [f"new.{name} = draft"]
    return _compiled("old", body, cls=cls, **{name: writable(c) for name, c in thawing.items()})


def thawer(cls: type[Any]) -> Callable[[Any], Any]:
    """Return a function that copies an instance of a frozen class into a writable draft."""
    return _compiled("old", ["new = thawed()", *_copying(cls)], thawed=writable(cls))
