"""The generated half of docs/explanation/encoding.md. Rewrite it: python -m tests.encoding.page"""

from itertools import groupby

import attrs

import hiddenroles as hr
from hiddenroles import encoding
from tests.helpers import ROOT

PAGE = ROOT / "docs/explanation/encoding.md"
MARK = "% The tables below are written by: python -m tests.encoding.page\n"
GAMES = {
    "The Resistance": (
        "resistance",
        {"plots": True, "characters": ["merlin", "percival"], "lady_of_the_lake": True},
    ),
    "Secret Hitler": ("secret_hitler", {"claims": True}),
    "Secret Night": ("secret_night", {}),
    "Grün Rot Schwarz": ("gruen_rot_schwarz", {}),
}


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


def section(title, name, options):
    game, basic = hr.make(name, **options), hr.make(name)
    found = encoding.layout(game).values()
    axes = {a: v for block in found for a, v in zip(block.axes, block.labels, strict=True) if v}
    size = len(encoding.features(game.start(0).observe(0)))
    summary = f"{game.players} players"
    summary += (
        "".join(f", `{name}={value}`" for name, value in options.items())
        or " and the usual options"
    )
    summary = (
        f"With {summary} there are {len(encoding.all_moves(game))} actions and {size:,} features."
    )
    if options:
        last = list(encoding.layout(basic).values())[-1]
        summary += (
            f"\nWithout the options the actions end at id {len(encoding.all_moves(basic)) - 1},"
            f" and the blocks with `{last.name}`, at {last.stop:,} features."
        )
    return [
        f"## {title}",
        summary,
        actions(game),
        blocks(found),
        table(("Axis", "Labels"), *[(axis, labels(axis, axes[axis])) for axis in axes]),
    ]


def generated():
    parts = [part for title, game in GAMES.items() for part in section(title, *game)]
    return "\n" + "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    written, _ = PAGE.read_text(encoding="utf-8").split(MARK)
    PAGE.write_text(written + MARK + generated(), encoding="utf-8")
