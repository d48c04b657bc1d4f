"""Makes the reference show the public names, all of them, and nothing of the internals."""

import builtins
import importlib
import inspect
import re
import sys
from collections import Counter
from pathlib import Path
from typing import get_args

import attrs
from docutils import nodes
from for_variants import CLASSES, members_of
from sphinx import addnodes
from sphinx.domains.python import PyAttribute
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

import hiddenroles as hr
from hiddenroles import authoring, talk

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
        for_variants = [name for name in CLASSES if name in package.__all__]
        rest = sorted({*package.__all__} - {*main, *for_variants, *moves, *events, "Move", "Event"})
        lines = [f".. module:: {package.__name__}", ""]
        for title, names in {
            "The game": main,
            "Components": rest,
            "Moves": ["Move", *moves],
            "Events": ["Event", *events],
            "For variants": for_variants,
        }.items():
            lines += [title, "-" * len(title), ""]
            for name in names:
                lines += [*entry(package, name), ""]
        sections = self.parse_text_to_nodes("\n".join(lines), allow_section_headings=True)
        # What the classes inherit has type variables, which here stand for this game's classes.
        own = {f"{name}T": name for name in package.__all__} | {"GameT": main[0]}
        for section in sections:
            for link in section.findall(addnodes.pending_xref):
                if name := own.get(link["reftarget"].rpartition(".")[2]):
                    link["reftarget"], link["reftype"] = f"{package.__name__}.{name}", "obj"
                    link[:] = [nodes.Text(name)]
        return sections


class Attribute(PyAttribute):
    """Shows the aliases of the source, which autodoc has spelled out."""

    def run(self):
        for spelled, alias in ALIASES:
            if "type" in self.options:
                self.options["type"] = re.sub(spelled, alias, self.options["type"])
        return super().run()


def entry(package, name):
    value = getattr(package, name)
    if inspect.isclass(value) and value is getattr(hr, name, None):
        return [f".. class:: {name}", "", f"   The same as :class:`hiddenroles.{name}`."]
    if (members := members_of(package.__name__, name)) is not None:
        source = inspect.getsource(value)
        hidden = sorted({*dir(value), *re.findall(r"self\.(\w+)", source)} - set(members))
        base = f"   It derives from :class:`hiddenroles.authoring.{value.__mro__[1].__name__}`."
        return [
            f".. autoclass:: {name}",
            "   :undoc-members:",
            f"   :exclude-members: {', '.join(hidden)}",
            "",
            base,
        ]
    if inspect.isclass(value):
        shared = issubclass(value, hr.State | hr.View | hr.Event | authoring.BaseSetup)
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
        # Sphinx cannot parse a `ParamSpec`, which here stands for an event's fields.
        parameters = re.sub(
            r"event: .*\.(\w+Event)\], /, .*", r"event: type[\1], /, **fields)", parameters
        )
        return re.sub(r"\b(View|State)\[[^][]*\]", r"\1", parameters), returns
    by_users = obj.__name__ in ("Setup", "ActionCard", "ISMCTS", "Rng", "Schedule", "Tally")
    by_users |= issubclass(obj, talk.Statement)
    if not by_users and (not issubclass(obj, hr.Game | hr.Move) or obj is hr.Game):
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
    is_game = hasattr(cls, "name") and inspect.isclass(cls) and issubclass(cls, hr.Game)
    if is_game and (schema := OPTIONS.get(cls.name, {}).get(option)):
        limits = " From {minimum} to {maximum}.".format(**schema) if "minimum" in schema else ""
        lines[:] = [schema["description"] + limits, ""]


def drop_examples(app, what, name, obj, options, lines):
    """Leave the examples of `State` and `View` to the core's page: they play one game."""
    if re.fullmatch(r"hiddenroles\.games\.\w+\.(State|View)\.\w+", name):
        lines[:] = re.sub(r"(?m)^>>> .*\n(.+\n)*", "", "\n".join([*lines, ""])).split("\n")


def tidy_entry(app, domain, kind, content):
    """Keep members out of a page's contents, and warn of a move's or event's bare field."""
    entry = content.parent
    # The last overload of `move_from_data` is there for type checkers alone.
    entry[:] = [part for part in entry if part is content or not part.astext().endswith("_AnyMove")]
    for link in entry.findall(addnodes.pending_xref):
        if link["reftarget"] == "Seat":  # Two modules have it.
            link["reftarget"] = "hiddenroles.Seat"
    module, (owner, _, member) = entry[0]["module"], entry[0]["fullname"].rpartition(".")
    if owner:
        entry["no-contents-entry"] = True
        cls = getattr(sys.modules[module], owner)
        if issubclass(cls, hr.Move | hr.Event) and not content.astext():
            log.warning("%s.%s.%s has no #: comment", module, owner, member)


def resolve(app, env, node, text):
    """Link a type to its entry. Python's own types and the type variables have none."""
    target = node["reftarget"]
    if node["refdomain"] != "py":
        return None
    name = target.rpartition(".")[2]
    if name == "BaseStatement":
        label, target = nodes.Text("Statement"), "hiddenroles.talk.Statement"
        domain = env.get_domain("py")
        return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", target, node, label)
    if target.partition(".")[0] in hr.__all__:  # Such as `Game.start`, in what a game inherits.
        name = target
    core = name.partition(".")[0] in hr.__all__
    if core or name in authoring.__all__:
        domain = env.get_domain("py")
        label = nodes.Text(name) if isinstance(text, nodes.Text) else text
        target = f"hiddenroles.{name}" if core else f"hiddenroles.authoring.{name}"
        return domain.resolve_xref(env, node["refdoc"], app.builder, "obj", target, node, label)
    foreign = target.partition(".")[0] in {*sys.stdlib_module_names, *dir(builtins), "numpy"}
    return (
        text
        if foreign or re.fullmatch(r"E|P|T|Mission|Vector|Language|\w+T(_co|_contra)?", name)
        else None
    )


def check_complete(app, env):
    """Warn of each public name that has no entry, and of two pages with one title."""
    for title, count in Counter(title.astext() for title in env.titles.values()).items():
        if count > 1:
            log.warning("%d pages have the title %r", count, title)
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
    app.connect("autodoc-process-docstring", drop_examples)
    app.connect("object-description-transform", tidy_entry, priority=400)
    app.connect("missing-reference", resolve)
    app.connect("env-check-consistency", check_complete)
    return {"parallel_read_safe": True}
