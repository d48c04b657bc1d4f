"""The public names and signatures, as a stub that griffe can compare with the committed one.

`python -m tests.compatibility.api` writes this version's snapshot, unless that would hide a break.
"""

import enum
import importlib
import inspect
import sys
from pathlib import Path

import attrs
import griffe

import hiddenroles as hr
from docs._ext.for_variants import members_of
from hiddenroles import arena
from hiddenroles.core.events import BaseEvent
from hiddenroles.core.moves import BaseMove

FOLDER = Path(__file__).parent / "released"
#: One for each release. That of 1.0 is api.txt.
SNAPSHOTS = sorted(FOLDER.glob("api*.txt"))
SNAPSHOT = FOLDER / f"api-{'.'.join(hr.__version__.split('.')[:2])}.txt"
PARTS = ["bots", "arena", "text", "svg", "encoding", "adapters.pettingzoo", "adapters.open_spiel"]
PARTS += ["adapters.batch", "authoring", "testing", "talk"]
MODULES = [
    "hiddenroles",
    *(f"hiddenroles.{part}" for part in PARTS),
    *(f"hiddenroles.games.{name}" for name in hr.GAMES),
]


def constructed_by_users(cls):
    names = "Setup", "ActionCard", "ISMCTS", "Accuse", "Vouch", "ClaimRole"
    kinds = hr.Game, BaseEvent, BaseMove, hr.Rng, arena.Schedule, arena.Tally
    return cls.__name__ in names or (issubclass(cls, kinds) and cls is not hr.Game)


class Source(str):
    __repr__ = str.__str__


def definition(name, function, module):
    """Return a `def` line, in which a default that is one of the module's constants is named."""
    constants = {key: value for key, value in vars(module).items() if key.isupper()}
    large = {id(value): key for key, value in constants.items() if not isinstance(value, int)}
    parameters = [
        p.replace(
            annotation=p.empty,
            default=Source(large[id(p.default)]) if id(p.default) in large else p.default,
        )
        for p in inspect.signature(function).parameters.values()
    ]
    prefix = "async " * inspect.iscoroutinefunction(function)
    return f"{prefix}def {name}{inspect.Signature(parameters)}: ..."


def constant(name, value):
    """Return a constant as an argument's default, the only values that griffe compares."""
    return f"def {name}(value={value!r}): ..."


def members(cls, module):
    if issubclass(cls, enum.Enum):
        return [constant(member.name, member.value) for member in cls]
    ours = [base for base in cls.__mro__ if base.__module__.startswith("hiddenroles")]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    names |= set(attrs.fields_dict(cls)) if attrs.has(cls) else set()
    if (kept := members_of(module.__name__, cls.__name__)) is not None:
        assert all(name in names or f"self.{name}" in inspect.getsource(cls) for name in kept)
        names = kept
    special = {"__call__", "__getitem__", "__iter__", "__len__"}
    special |= {"__init__"} if constructed_by_users(cls) else set()
    lines = []
    for name in sorted(name for name in names if name in special or not name.startswith("_")):
        value = getattr(cls, name, None)
        if inspect.isroutine(value):
            lines.append(definition(name, value, module))
        else:
            lines.append(constant(name, value) if type(value) in (str, bool) else f"{name}: ...")
    return lines


def current():
    """Return the stub, in which a class stands for each module."""
    lines = []
    for module in map(importlib.import_module, MODULES):
        lines.append(f"class {module.__name__.replace('.', '_')}:")
        for name in sorted(module.__all__):
            value = getattr(module, name)
            if inspect.isclass(value):
                bases = [b for b in (hr.HiddenRolesError, ValueError) if b in value.__mro__[1:]]
                heading = f"({', '.join(base.__name__ for base in bases)})" if bases else ""
                lines.append(f"    class {name}{heading}:")
                lines += [f"        {line}" for line in members(value, module) or ["..."]]
            elif inspect.isfunction(value):
                lines.append(f"    {definition(name, value, module)}")
            else:
                lines.append(f"    {name}: ...")
    return "\n".join(lines) + "\n"


def breaks(old, new):
    """Return what a program written against the old stub could trip over in the new one."""
    loaded = [griffe.visit("api", Path("api.py"), text) for text in (old, new)]
    return [f"{b.obj.path}: {b.kind.value}" for b in griffe.find_breaking_changes(*loaded)]


if __name__ == "__main__":
    stub = current()
    for path in SNAPSHOTS:
        if found := breaks(path.read_text(encoding="utf-8"), stub):
            sys.exit("\n".join(["These changes would break programs:", *found]))
    SNAPSHOT.write_text(stub, encoding="utf-8")
