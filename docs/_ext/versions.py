"""Makes the reference say which version added each name and parameter.

It compares the snapshots of each release's public API.
"""

import ast
import re
from pathlib import Path

from docutils import nodes
from sphinx import addnodes


def names_in(body, prefix=""):
    """Yield the dotted name of everything in a stub. A parameter is written `function(name)`."""
    for node in body:
        name = prefix + (
            node.target.id if isinstance(node, ast.AnnAssign) else getattr(node, "name", "")
        )
        yield name
        if isinstance(node, ast.ClassDef):
            yield from names_in(node.body, f"{name}.")
        for parameter in ast.walk(node.args) if hasattr(node, "args") else ():
            if isinstance(parameter, ast.arg):
                yield f"{name.removesuffix('.__init__')}({parameter.arg})"


def names_of(path):
    return set(names_in(ast.parse(path.read_text(encoding="utf-8")).body))


RELEASED = Path(__file__).parents[2] / "tests" / "compatibility" / "released"
#: By version, the oldest first, its names. The first release needs no note.
NAMES = {None: names_of(RELEASED / "api.txt")} | {
    path.stem.removeprefix("api-"): names_of(path) for path in sorted(RELEASED.glob("api-*.txt"))
}


def added_in(name):
    return next((version for version, names in NAMES.items() if name in names), None)


def note(kind, version, *words):
    heading = f"{kind.capitalize()} in version {version}{': ' if words else '.'}"
    label = nodes.inline("", heading, classes=["versionmodified", kind])
    paragraph = nodes.paragraph("", "", label, *words)
    return addnodes.versionmodified("", "", paragraph, type=f"version{kind}", version=version)


def date(app, domain, kind, content):
    """Add the notes that an entry's own text lacks."""
    signature = content.parent[0]
    name = f"{signature['module'].replace('.', '_')}.{signature['fullname']}"
    own = [child for child in content if not isinstance(child, addnodes.index | addnodes.desc)]
    parts = [part for child in own for part in child.findall(nodes.Element)]
    said = [part.astext() for part in parts if isinstance(part, nodes.paragraph | nodes.field)]
    notes = []
    version, member = added_in(name), "." in signature["fullname"]
    with_its_class = member and version == added_in(name.rpartition(".")[0])
    dated = any(re.search(r"Added in (version )?\d", text) for text in said)
    if version and not with_its_class and not dated:
        notes.append(note("added", version))
    parameters = {}
    for parameter in signature.findall(addnodes.desc_parameter):
        word = parameter.astext().partition(":")[0].partition("=")[0].strip("*/ ")
        since = word and added_in(f"{name}({word})")
        if since and since != version and not any(word in t and since in t for t in said):
            parameters.setdefault(since, []).append(word)
    for since, words in sorted(parameters.items()):
        listed = [node for word in words for node in (nodes.literal("", word), nodes.Text(", "))]
        notes.append(note("changed", since, nodes.Text("Added "), *listed[:-1], nodes.Text(".")))
    content[len(own) : len(own)] = notes


def setup(app):
    app.connect("object-description-transform", date)
    return {"parallel_read_safe": True}
