"""Names that a module imports only when they are first used."""

from __future__ import annotations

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
