"""The lobby's text, and the buttons of the messages that everyone sees."""

from discord import ui

import hiddenroles as hr

from . import news, settings
from .markup import clipped, escape, pages
from .table import Table
from .widgets import Item, button, dropdown, view


def lobby(table: Table) -> str:
    """Return the text of a table's lobby."""
    schema = hr.options_schema(table.game.name, language=table.language)
    # A mention that pings nobody may show as an unknown user, so the name stands beside it.
    present = [f"<@{p.user}> ({escape(p.name)})" for p in table.people if not p.left]
    people, bots = ", ".join(present), table.game.players - len(present)
    lines = [
        f"## {escape(schema['title'])}",
        *([escape(clipped(schema["description"], 500))] if "description" in schema else []),
        table.say("Playing: {people}", people=people or table.say("nobody")),
        table.say("Seats that bots will fill: {bots}", bots=bots),
        table.say("Host: {name}", name=f"<@{table.host}>" if table.host else table.say("nobody")),
        *news.standings(table),
        "",
        *(f"- {escape(str(setting))}" for setting in settings.of(table).values()),
    ]
    return pages(lines)[0]


def controls(table: Table, kind: str, nonce: str = "") -> ui.View:
    """Return the buttons for a kind of post. The first has the post's nonce in its id."""
    say, rules = table.say, button(table, table.say("Rules"), "rules")
    match kind:
        case "lobby":
            rows = [
                (str(setting), setting.schema.get("description", ""), name)
                for name, setting in settings.of(table).items()
            ]
            join = button(table, say("Join"), "join", nonce, main=True)
            leave, start = button(table, say("Leave"), "out"), button(table, say("Start"), "start")
            change = dropdown(table, say("Change a setting"), "setting", rows)
            return view([join, leave, start, rules], [change])
        case "turn":
            return view([button(table, say("My seat"), "seat", nonce, main=True), rules])
        case "end":
            return view([rematch(table, nonce)])
    return view([button(table, say("My seat"), "seat", nonce)])


def rematch(table: Table, nonce: str = "") -> Item:
    """Return the button that opens the next game's lobby."""
    label = table.say("Next game") if table.match_goes_on else table.say("Rematch")
    return button(table, label, "rematch", nonce, main=True)
