"""Release 1.1's ``heuristic_bot`` for The Resistance and Secret Hitler, from the git history.

Its files are loaded under another package's name, and play on today's engine.
"""

import re
import subprocess
import sys
from functools import cache
from pathlib import Path
from types import ModuleType, SimpleNamespace

COMMIT = "d558fc8"
GAMES = ("resistance", "secret_hitler")
#: Each comes after those that it imports.
MODULES = [
    *("core.caching", "bots.picking", "bots.odds"),
    *(f"games.{game}.{part}" for game in GAMES for part in ("clues", "bot")),
]


def _file(path):
    command = ["git", "show", f"{COMMIT}:src/hiddenroles/{path}"]
    return subprocess.check_output(command, cwd=Path(__file__).parent, encoding="utf-8")


@cache
def _modules():
    modules = {}
    for name in MODULES:
        source = _file(name.replace(".", "/") + ".py").replace("core.seats", "authoring")
        source = re.sub(rf"from hiddenroles\.({'|'.join(MODULES)}) ", r"from released.\1 ", source)
        modules[name] = module = sys.modules[f"released.{name}"] = ModuleType(f"released.{name}")
        module.__package__ = name.rpartition(".")[0]
        exec(compile(source, f"<1.1 {name}>", "exec"), vars(module))
    modules["bots.odds"].pkgutil = SimpleNamespace(
        get_data=lambda package, name: _file(f"{package.replace('.', '/')}/{name}")
    )
    return modules


def released_bot(view, rng):
    """Play as release 1.1 did."""
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    return _modules()[f"games.{view.game.name}.bot"].choose(view, rng)


def released_reading(view):
    """Return what release 1.1's bot would read into a view."""
    return _modules()[f"games.{view.game.name}.clues"].Reading(view)
