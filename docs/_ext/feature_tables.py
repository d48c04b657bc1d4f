"""Writes the tables of action ids and features from the code, so that they cannot fall behind."""

from itertools import groupby

import attrs
from sphinx.util.docutils import SphinxDirective

import hiddenroles as hr
from hiddenroles import encoding

#: The options that add actions or blocks.
OPTIONS = {
    "resistance": {"plots": True, "characters": ["merlin", "percival"], "lady_of_the_lake": True},
    "secret_hitler": {"claims": True},
}


class FeatureTables(SphinxDirective):
    """Shows one game's actions, blocks and axes, in a Markdown page."""

    required_arguments = 1

    def run(self):
        (name,) = self.arguments
        return self.parse_text_to_nodes("\n\n".join(section(name, OPTIONS.get(name, {}))))


def shown(value):
    if attrs.has(type(value)):
        return f"{type(value).__name__}({', '.join(map(shown, attrs.astuple(value)))})"
    if isinstance(value, tuple):
        return f"({', '.join(map(shown, value))})"
    return str(value) if value != "" else '""'


def table(*rows):
    header, *body = [f"| {' | '.join(map(str, row))} |" for row in rows]
    return "\n".join([header, "|---" * len(rows[0]) + "|", *body])


def runs(moves):
    for _, run in groupby(enumerate(moves), lambda pair: type(pair[1])):
        yield list(run)


def span(first, last):
    return first if first == last else f"{first} to {last}"


def actions(game):
    rows = [
        (span(run[0][0], run[-1][0]), span(f"`{shown(run[0][1])}`", f"`{shown(run[-1][1])}`"))
        for run in runs(encoding.all_moves(game))
    ]
    return table(("Ids", "Moves"), *rows)


def blocks(found):
    rows = [(f"`{b.name}`", b.start, ", ".join(b.axes), b.meaning) for b in found]
    return table(("Block", "Start", "Axes", "Holds"), *rows)


def labels(axis, values):
    if axis == "secret_move":
        return ", ".join(
            span(f"`{shown(run[0][1])}`", f"`{shown(run[-1][1])}`") for run in runs(values)
        )
    if axis in ("space", "room", "window"):
        return f"the {len(values)} of `game.board.{axis}s`"
    if type(values[0]) is int:
        return span(values[0], values[-1])
    return ", ".join(f"`{value}`" for value in values)


def sizes(game):
    last = [*encoding.layout(game).values()][-1]
    actions = len(encoding.all_moves(game))
    return f"there are {actions} actions and {last.stop:,} features"


def section(name, options):
    game = hr.make(name, **options)
    found = encoding.layout(game).values()
    axes = {a: v for block in found for a, v in zip(block.axes, block.labels, strict=True) if v}
    summary = f"With {game.players} players and the usual options {sizes(hr.make(name))}."
    if options:
        chosen = ", ".join(f"`{option}={value}`" for option, value in options.items())
        summary += f" The ids and starts below are for {chosen}, with which {sizes(game)}."
    return [
        summary,
        actions(game),
        blocks(found),
        table(("Axis", "Labels"), *[(axis, labels(axis, axes[axis])) for axis in axes]),
    ]


def setup(app):
    app.add_directive("feature-tables", FeatureTables)
    return {"parallel_read_safe": True}
