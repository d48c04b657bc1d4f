"""The lobby's text, and the buttons of the messages that everyone sees."""

from discord import ui

import hiddenroles as hr

from . import news, settings
from .markup import escape, pages
from .table import Table
from .widgets import button, dropdown, view


def lobby(table: Table) -> str:
    """Return the text of a table's lobby."""
    title = hr.options_schema(table.game.name, language=table.language)["title"]
    people = ", ".join(f"<@{person.user}>" for person in table.people if not person.left)
    bots = table.game.players - sum(not person.left for person in table.people)
    lines = [
        f"## {escape(title)}",
        table.say("Playing: {people}", people=people or table.say("nobody")),
        table.say("Seats that bots will fill: {bots}", bots=bots),
        table.say("Host: {name}", name=f"<@{table.host}>" if table.host else table.say("nobody")),
        *news.standings(table),
        "",
        *(f"- {escape(str(setting))}" for setting in settings.of(table).values()),
    ]
    return pages(lines)[0]


def controls(table: Table, kind: str) -> ui.View:
    """Return the buttons for a kind of post."""
    say, rules = table.say, button(table, table.say("Rules"), "rules")
    match kind:
        case "lobby":
            rows = [
                (str(setting), setting.schema.get("description", ""), name)
                for name, setting in settings.of(table).items()
            ]
            join = button(table, say("Join"), "join", main=True)
            leave, start = button(table, say("Leave"), "out"), button(table, say("Start"), "start")
            change = dropdown(table, say("Change a setting"), "setting", rows)
            return view([join, leave, start, rules], [change])
        case "turn":
            return view([button(table, say("My seat"), "seat", main=True), rules])
        case "end":
            label = say("Next game") if table.match_goes_on else say("Rematch")
            return view([button(table, label, "rematch", main=True)])
    return view()
