"""The real bot, connected to the stand-in, and people who use it as they would in Discord."""

import asyncio
import re
import time

import attrs
import discord
import yarl

from examples.discord_bot.client import Client
from examples.discord_bot.store import Store
from tests.examples.discord_bot import limits
from tests.examples.discord_bot.service import COMMAND, COMPONENT, MODAL, Service


@attrs.frozen
class User:
    id: int
    name: str
    locale: str = "en-GB"

    def __str__(self):
        return f"<@{self.id}>"


USERS = [User(3 * 10**18 + n, f"Player {letter}") for n, letter in enumerate("ABCDEFGHIJKLM")]
ANN, BEN, CLEO = USERS[:3]


def read(content):
    """Return Markdown with its escapes resolved."""
    return re.sub(r"\\([^\w\s]|_)", r"\1", content).replace("\N{ZERO WIDTH SPACE}", "")


def labels(message):
    return [each["label"] for item in message.items for each in item.get("options", [item])]


def choices(panel):
    """Return the labels of a panel's menu."""
    menu = [item for item in panel.items if ":pick:" in item["custom_id"]]
    return [each["label"] for item in menu for each in item.get("options", [item])]


class World:
    """Each method returns once the bot has nothing left to do. The clock moves only in `wait`."""

    def __init__(self, run, database, monkeypatch):
        self.run, self.database, self.now = run, str(database), 1_800_000_000.0
        self.service = Service()
        run(self.service.start())
        monkeypatch.setattr(time, "time", lambda: self.now)
        monkeypatch.setattr(discord.http.Route, "BASE", self.service.url)
        gateway = yarl.URL(self.service.url)
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        self.bot = None

    # The bot

    def start(self):
        async def connect():
            self.bot = Client(Store(self.database), guild_ready_timeout=0)
            await self.bot.login("right")
            self._connection = asyncio.create_task(self.bot.connect(reconnect=False))
            await self.until(self.bot.is_ready)

        self.run(connect())
        self.settle()

    def stop(self):
        async def close():
            await self.bot.close()
            await self._connection
            self.bot = None

        if self.bot:
            self.run(close())

    def restart(self, after=0):
        self.stop()
        self.now += after
        self.start()

    def wait(self, seconds):
        self.now += seconds
        self.settle()

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not (condition() or self.service.faults):
                late = any(click.is_late for click in self.service.clicks.values())
                assert not late, "not acknowledged in 3 seconds"
                await asyncio.sleep(0.002)
        assert not self.service.faults, self.service.faults[0]

    def settle(self):
        def idle():
            names = {task.get_name() for task in asyncio.all_tasks()}
            working = names & {"discord.py: on_interaction", "CommandTree-invoker"}
            answered = all(click.acknowledged for click in self.service.clicks.values())
            return answered and not working and not self.bot._tasks

        async def settled():
            await self.until(idle)
            await self.bot.tick()
            await self.until(idle)

        self.run(settled())
        assert not any(click.thinking for click in self.service.clicks.values())

    # What people see

    @property
    def channel(self):
        return [message for message in self.service.messages if message.viewer is None]

    @property
    def transcript(self):
        return read("\n".join(message.content for message in self.channel))

    def table(self):
        """Return the table of the latest buttons, as it is saved."""
        items = [item for message in self.channel for item in message.items]
        return Store(self.database).load(items[-1]["custom_id"].split(":")[0])

    # What people do

    def interact(self, kind, user, data, message=None, settle=True):
        click = self.run(self.service.interact(kind, user, data, message))
        if settle:
            self.settle()
        return click

    def command(self, user, game, settle=True, **more):
        (command,) = self.service.commands
        assert game in [choice["value"] for choice in command["options"][0]["choices"]]
        options = [{"name": k, "type": 3, "value": v} for k, v in {"game": game, **more}.items()]
        data = {"id": "1", "name": command["name"], "type": 1, "options": options}
        return self.interact(COMMAND, user, data, settle=settle)

    def play(self, user, game, **more):
        """Use the command, and return the refusal or else the lobby."""
        return self.command(user, game, **more).message or self.channel[-1]

    def press(self, user, message, label, settle=True):
        """Press the button, or pick the row, whose label is this or else begins so."""
        found = [(i, each) for i in message.items for each in i.get("options", [i])]
        found = sorted(found, key=lambda pair: pair[1]["label"] != label)
        item, each = next((i, each) for i, each in found if each["label"].startswith(label))
        data = {"custom_id": item["custom_id"], "component_type": item["type"]}
        data |= {"values": [each["value"]]} if item["type"] == limits.SELECT else {}
        return self.interact(COMPONENT, user, data, message, settle)

    def fill_in(self, user, click, *answers):
        """Submit the dialog that a click opened, with a text or the labels of some rows."""
        field = click.modal["components"][0]["component"]
        answer = {"type": field["type"], "custom_id": field["custom_id"]}
        if field["type"] == limits.SELECT:
            assert field["min_values"] <= len(answers) <= field["max_values"]
            rows = list(field["options"])
            answer["values"] = [
                rows.pop([row["label"] for row in rows].index(label))["value"] for label in answers
            ]
        else:
            (answer["value"],) = answers
            assert len(answer["value"]) <= field.get("max_length", 4000)
        data = {"custom_id": click.modal["custom_id"]}
        data["components"] = [{"type": limits.LABEL, "component": answer}]
        return self.interact(MODAL, user, data, click.message)

    def set(self, user, lobby, setting, *answers):
        return self.fill_in(user, self.press(user, lobby, f"{setting}:"), *answers)

    def deal(self, game, host, *others):
        """Open a lobby, have the others join, and start."""
        lobby = self.play(host, game)
        for user in others:
            self.press(user, lobby, labels(lobby)[0])
        self.press(host, lobby, labels(lobby)[2])
        return lobby

    def seat(self, user):
        """Return a new panel."""
        post = next(
            m for m in self.channel[::-1] if m.items and ":seat:" in m.items[0]["custom_id"]
        )
        return self.press(user, post, labels(post)[0]).message

    def move(self, user, panel, choose=lambda found: found[0]):
        """Go down a panel's menu until a move is made."""
        while True:
            click = self.press(user, panel, choose(choices(panel)))
            if click.modal:
                self.fill_in(user, click, "Psst")
            if not choices(panel) or len(panel.components[-1]["components"]) > 1:
                return
