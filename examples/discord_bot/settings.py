"""What a host may set in a lobby: the language, the timer, and the game's own options."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from discord import SelectOption, ui

import hiddenroles as hr
from hiddenroles import text

from . import widgets, words
from .markup import clipped, escape
from .table import RefusedError, Table

_TIMES = {"30": "30 s", "60": "1 min", "120": "2 min", "300": "5 min", "86400": "24 h"}
_MAX_TYPED = 4000


class Setting(NamedTuple):
    """An option's JSON Schema, and the value that it has at a table."""

    table: Table
    name: str
    schema: dict[str, Any]
    value: Any

    @property
    def labels(self) -> dict[str, str]:
        """By each member of an enum that it takes, what that is called."""
        members = self.schema.get("items", self.schema).get("oneOf", ())
        return {member["const"]: member["title"] for member in members}

    @property
    def is_set(self) -> bool:
        """Whether it takes any number of its choices."""
        return bool(self.labels) and "uniqueItems" in self.schema

    def choices(self) -> list[Any]:
        """Return its values, if they fit in a list. If not, one is typed, as JSON."""
        schema, values = self.schema, list[Any]()
        if self.labels and (self.is_set or "items" not in schema):
            values = list(self.labels)
            if self.is_set:
                values = [value for value in values for _ in range(self._copies(value))]
        elif "boolean" in schema.get("type", ()):
            values = [True, False, None] if "null" in schema["type"] else [True, False]
        elif "maximum" in schema and schema["maximum"] - schema["minimum"] < widgets.MAX_ROWS:
            values = list(range(schema["minimum"], schema["maximum"] + 1))
        return values if len(values) <= widgets.MAX_ROWS else []

    def _copies(self, choice: str) -> int:
        """Return how many rows a choice gets. One that may repeat has a row to spare."""
        now: int = self.value.count(choice)
        with suppress(hr.SetupError):
            if not self.schema["uniqueItems"]:
                self.table.game_with(self.name, [*self.value, choice])
                now += 1
        return max(1, now, int(self.schema["default"].count(choice)))

    def word(self, value: Any) -> str:
        """Return a value as short, plain text."""
        say, labels = self.table.say, self.labels
        if isinstance(value, bool):
            return say("yes") if value else say("no")
        if isinstance(value, int | str):
            return clipped(labels.get(str(value), str(value)), 80)
        if self.is_set:
            return clipped(", ".join(map(self.word, value)), 80) or say("none")
        return say("standard") if value in (None, self.schema["default"]) else say("changed")

    def __str__(self) -> str:
        return f"{self.schema['title']}: {self.word(self.value)}"

    def form(self) -> ui.Modal:
        """Return the dialog that changes it."""
        field: widgets.Item
        if choices := self.choices():
            now = self.value if self.is_set else [self.value]
            rows = []
            for number, value in enumerate(choices):
                chosen = choices[:number].count(value) < now.count(value)
                row = json.dumps([number, value])  # No two rows may have the same value.
                rows.append(SelectOption(label=self.word(value), value=row, default=chosen))
            least, most = (0, len(rows)) if self.is_set else (1, 1)
            field = ui.Select(options=rows, min_values=least, max_values=most, required=least > 0)
        else:
            typed = json.dumps(self.value, separators=(",", ":"))
            field = ui.TextInput(default=typed if len(typed) <= _MAX_TYPED else None)
        title, hint = self.schema["title"], self.schema.get("description", "")
        return widgets.form(self.table, "set", self.name, title, hint, field)

    def change(self, answers: list[str]) -> None:
        """Take the answers of its dialog."""
        table = self.table
        try:
            values = [json.loads(answer) for answer in answers]
            if self.choices():
                values = [value for _, value in values]
            if self.name == "+language":
                table.language = values[0]
            elif self.name == "+seconds":
                table.seconds = int(values[0])
            else:
                table.set_option(self.name, values if self.is_set else values[0])
        except hr.SetupError as error:
            why = escape(clipped(text.describe(error, language=table.language), 500))
            raise RefusedError(table.say("The game refuses that: {why}", why=why)) from error
        except (ValueError, RecursionError) as error:
            raise RefusedError(table.say("That is neither a number nor JSON.")) from error


def _one_of(labels: dict[str, str]) -> list[dict[str, str]]:
    return [{"const": value, "title": label} for value, label in labels.items()]


def of(table: Table) -> dict[str, Setting]:
    """Return a table's settings by name. The names of the bot's own begin with a plus."""
    options = hr.options_schema(table.game.name, language=table.language)["properties"]
    schemas = {
        "+language": {"title": table.say("Language"), "oneOf": _one_of(words.LANGUAGES)},
        "+seconds": {"title": table.say("Time for a move"), "oneOf": _one_of(_TIMES)},
        **options,
    }
    values = {"+language": table.language, "+seconds": str(table.seconds), **hr.to_data(table.game)}
    settings = (
        Setting(table, name, schema, values.get(name, schema.get("default")))
        for name, schema in schemas.items()
        if name != "revision"
    )
    return {setting.name: setting for setting in settings if len(setting.choices()) != 1}
