"""A module's names: those that it imports only when they are first used, and its ``__all__``."""

import pkgutil
from typing import Any


def load_on_use(namespace: dict[str, Any], names_by_module: dict[str, str]) -> None:
    """Give the module with this ``globals()`` some names, listed with spaces between."""
    homes = {name: module for module, names in names_by_module.items() for name in names.split()}

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {namespace['__name__']!r} has no attribute {name!r}")
        namespace[name] = pkgutil.resolve_name(f"hiddenroles.{homes[name]}:{name}")
        return namespace[name]

    namespace["__getattr__"] = load
    namespace["__dir__"] = lambda: sorted({*namespace, *homes})


def export(namespace: dict[str, Any], *more: str, **on_use: str) -> None:
    """Give a game's package an ``__all__``: its names that begin with a capital, and some more.

    The package imports ``*`` from its moves and events, and each other name ``as`` itself. Type
    checkers take both for exports, as long as they see no ``__all__``.

    :param on_use: names to import when they are first used, each with its module in the package.
    """
    package = namespace["__name__"].removeprefix("hiddenroles.")
    load_on_use(namespace, {f"{package}.{module}": name for name, module in on_use.items()})
    borrowed = {
        name
        for module in (namespace["moves"], namespace["events"])
        for name, value in vars(module).items()
        if not getattr(value, "__module__", "").startswith(namespace["__name__"])
    }
    names = {name for name in namespace if name[0].isupper()} - borrowed - {"TYPE_CHECKING"}
    namespace["__all__"] = sorted({*names, "Move", "Event", *more, *on_use})
