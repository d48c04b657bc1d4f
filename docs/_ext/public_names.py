"""Makes the reference show the public names, all of them, and nothing of the internals."""

import builtins
import importlib
import inspect
import re
import sys
from pathlib import Path
from typing import get_args

import attrs
from docutils import nodes
from sphinx.domains.python import PyAttribute
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

import hiddenroles as hr
from hiddenroles import authoring
from hiddenroles.core.model import BaseMove

log = logging.getLogger(__name__)

# Read before autodoc adds annotations to the classes that only a type checker can resolve.
OPTIONS = {name: hr.options_schema(name)["properties"] for name in hr.GAMES}
ALIASES = [
    (r"~?typing\.Annotated\[int, 'seat'\]", "Seat"),
    (r"~?typing\.Annotated\[tuple\[Seat, \.\.\.\], 'ascending'\]", "Seats"),
    (r"~?typing\.Annotated\[tuple\[(.*), \.\.\.\], 'per seat'\]", r"PerSeat[\1]"),
]


class GameReference(SphinxDirective):
    """Documents a game's package in sections, so that a new move or event needs no edit here."""

    required_arguments = 1

    def run(self):
        package = importlib.import_module(f"hiddenroles.games.{self.arguments[0]}")
        moves = [cls.__name__ for cls in get_args(package.Move)]
        events = [cls.__name__ for cls in get_args(package.Event) if cls is not hr.Said]
        main = [hr.GAMES[self.arguments[0]].__name__, "Setup", "State", "View", "Table"]
        rest = sorted({*package.__all__} - {*main, *moves, *events, "Move", "Event"})
        lines = [f".. module:: {package.__name__}", ""]
        for title, names in {
            "The game": main,
            "Components": rest,
            "Moves": ["Move", *moves],
            "Events": ["Event", *events],
        }.items():
            lines += [title, "-" * len(title), ""]
            for name in names:
                lines += [*entry(package, name), ""]
        return self.parse_text_to_nodes("\n".join(lines), allow_section_headings=True)


class Attribute(PyAttribute):
    """Shows the aliases of the source, which autodoc has spelled out."""

    def run(self):
        for spelled, alias in ALIASES:
            if "type" in self.options:
                self.options["type"] = re.sub(spelled, alias, self.options["type"])
        return super().run()


def entry(package, name):
    value = getattr(package, name)
    if inspect.isclass(value):
        shared = issubclass(value, authoring.BaseEvent | authoring.BaseSetup)
        inherited = ["   :inherited-members: BaseEvent, PrivateEvent"] * shared
        return [f".. autoclass:: {name}", "   :undoc-members:", *inherited]
    if inspect.isfunction(value):
        return [f".. autofunction:: {name}"]
    return [f".. data:: {name}", "", *(f"   {line}" for line in comment(package, name))]


def comment(package, name):
    """Return the ``#:`` comment of a constant, from the file that defines it."""
    for path in Path(package.__file__).parent.glob("*.py"):
        if found := re.search(rf"(?m)((?:^#: .*\n)+){name}\b", path.read_text(encoding="utf-8")):
            return [line.removeprefix("#: ") for line in found[1].splitlines()]
    log.warning("%s.%s has no #: comment", package.__name__, name)
    return []


def signature(app, what, name, obj, options, parameters, returns):
    """Show a constructor only where users may call it, without the types that its fields repeat."""
    if not parameters:
        return None
    if what not in ("class", "exception"):
        return re.sub(r"\b(View|State)\[[^][]*\]", r"\1", parameters), returns
    by_users = obj.__name__ in ("Setup", "ActionCard", "ISMCTS", "Rng", "Schedule", "Tally")
    if not by_users and (not issubclass(obj, hr.Game | BaseMove) or obj is hr.Game):
        return "", None
    if not attrs.has(obj):
        return None
    package = sys.modules[name.rpartition(".")[0]]
    constants = {id(v): k for k, v in vars(package).items() if k.isupper() and type(v) is not int}
    shown = []
    for field in inspect.signature(obj).parameters.values():
        if field.kind is field.KEYWORD_ONLY and "*" not in shown:
            shown.append("*")
        default = constants.get(id(field.default)) or repr(field.default)
        shown.append(field.name + ("" if field.default is field.empty else f"={default}"))
    return f"({', '.join(shown)})", None


def describe_option(app, what, name, obj, options, lines):
    """Describe a game's option as `options_schema` does."""
    if what != "attribute":
        return
    *module, owner, option = name.split(".")
    cls = getattr(sys.modules.get(".".join(module)), owner, None)
    if not lines and hasattr(cls, "name") and inspect.isclass(cls) and issubclass(cls, hr.Game):
        schema = OPTIONS.get(cls.name, {}).get(option, {})
        limits = " From {minimum} to {maximum}.".format(**schema) if "minimum" in schema else ""
        lines += [schema.get("description", "") + limits, ""]


def resolve(app, env, node, text):
    """Link a type to its entry. Python's own types and the type variables have none."""
    target = node["reftarget"]
    if node["refdomain"] != "py":
        return None
    name = target.rpartition(".")[2]
    if name in (*hr.__all__, *authoring.__all__):
        domain = env.get_domain("py")
        label = nodes.Text(name) if isinstance(text, nodes.Text) else text
        target = f"hiddenroles.{name}" if name in hr.__all__ else f"hiddenroles.authoring.{name}"
        return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", target, node, label)
    foreign = target.partition(".")[0] in {*sys.stdlib_module_names, *dir(builtins), "numpy"}
    return (
        text if foreign or re.fullmatch(r"P|T|Vector|Language|\w+T(_co|_contra)?", name) else None
    )


def check_complete(app, env):
    """Warn of each public name that has no entry."""
    domain = env.get_domain("py")
    for module in domain.modules:
        for name in importlib.import_module(module).__all__:
            if f"{module}.{name}" not in domain.objects:
                log.warning("%s.%s is not in the reference", module, name)


def setup(app):
    app.add_directive("game-reference", GameReference)
    app.add_directive_to_domain("py", "attribute", Attribute, override=True)
    app.connect("autodoc-process-signature", signature)
    app.connect("autodoc-process-docstring", describe_option)
    app.connect("missing-reference", resolve)
    app.connect("env-check-consistency", check_complete)
    return {"parallel_read_safe": True}
