"""Buttons, lists and forms that hold all that a click needs, and so outlive a restart.

Each has the id ``table:action:argument``, which ``client`` reads. discord.py would keep a view in
memory until it is stopped, so each is stopped as soon as it is made.
"""

from collections.abc import Iterable
from typing import Any

import discord
from discord import ButtonStyle, ui

from .markup import clipped
from .table import Table

Item = ui.Item[ui.View]
#: The most rows of a list, and the most buttons side by side.
MAX_ROWS, MAX_BUTTONS = 25, 5


def button(
    table: Table, label: str, action: str, argument: str = "", *, main: bool = False
) -> Item:
    """Return a button."""
    style = ButtonStyle.primary if main else ButtonStyle.secondary
    return ui.Button(label=label, style=style, custom_id=f"{table.id}:{action}:{argument}")


def dropdown(table: Table, prompt: str, action: str, rows: Iterable[tuple[str, str, str]]) -> Item:
    """Return a list of up to 25 rows, each with its label, hint and argument."""
    options = [
        discord.SelectOption(
            label=clipped(label, 100), description=clipped(hint, 100) or None, value=argument
        )
        for label, hint, argument in rows
    ]
    return ui.Select(
        placeholder=prompt, options=options[:MAX_ROWS], custom_id=f"{table.id}:{action}:"
    )


def view(*rows: Iterable[Item]) -> ui.View:
    """Return up to five rows, each of one list or up to five buttons."""
    made = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in row:
            item.row = number
            made.add_item(item)
    made.stop()
    return made


def form(table: Table, action: str, argument: str, title: str, hint: str, field: Item) -> ui.Modal:
    """Return a dialog with one field."""
    title = clipped(title, 45)
    made = ui.Modal(title=title, custom_id=f"{table.id}:{action}:{argument}")
    made.add_item(ui.Label(text=title, description=clipped(hint, 100), component=field))
    made.stop()
    return made


def answers(interaction: discord.Interaction) -> list[str]:
    """Return what was picked or typed in a dialog of :func:`form`."""
    data: Any = interaction.data
    field = data["components"][0]["component"]
    return [field["value"]] if "value" in field else list(field["values"])
