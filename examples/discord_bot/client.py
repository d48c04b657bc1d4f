"""The connection to Discord: the slash command, the clicks and the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import Interaction, app_commands
from discord.ext import tasks

import hiddenroles as hr

from . import command, lobby, panel, public, words
from .room import Room
from .store import Store
from .table import Post, RefusedError, Table

log = logging.getLogger(__name__)


class Client(discord.Client):
    """Hosts every game in ``hr.GAMES``. It reads nobody's messages, and pings only by choice."""

    def __init__(self, store: Store, **options: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            **options,
        )
        self._store = store
        # A table has one room at a time, which lives while it is busy or a click is using it.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._busy: set[Room] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._actions: dict[str, Callable[[Interaction, Room, str], Awaitable[None]]] = {
            "join": lobby.join,
            "out": lobby.leave,
            "setting": lobby.ask_for_setting,
            "set": lobby.change_setting,
            "start": lobby.start,
            "rules": lobby.show_rules,
            "seat": panel.open_seat,
            "refresh": panel.refresh,
            "pick": panel.pick,
            "whisper": panel.whisper,
            "retract": panel.retract,
            "state": panel.state,
            "secrets": panel.show_secrets,
            "quit": panel.leave,
            "back": panel.come_back,
            "rematch": self._rematch,
        }

    async def setup_hook(self) -> None:
        """Register the command, and go on with the saved games."""
        tree = app_commands.CommandTree(self)
        tree.add_command(command.play(self._open_lobby))
        await tree.set_translator(command.Translator())
        await tree.sync()
        for table_id in self._store.busy():
            if room := await self._room(table_id):
                self._busy.add(room)
        self.tick.start()

    async def close(self) -> None:
        """Stop. Whatever was under way is either saved or as if it had not begun."""
        self.tick.cancel()
        for task in self._tasks:
            task.cancel()
        await super().close()

    @tasks.loop(seconds=1)
    async def tick(self) -> None:
        """Have each busy room send its posts and mind its timer, without waiting for another."""
        self._busy = {room for room in self._busy if room.table.busy}
        for room in self._busy:
            self._attend(room)

    @tick.before_loop
    async def _connected(self) -> None:
        await self.wait_until_ready()

    def _attend(self, room: Room) -> None:
        task = asyncio.create_task(room.attend())
        task.add_done_callback(lambda _: self._busy.add(room))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def on_interaction(self, click: Interaction) -> None:
        """Hand a click or a filled-in dialog to its action, and tell the user if it fails."""
        data: Any = click.data
        if "custom_id" not in data:  # A command, which the tree has taken.
            return
        table_id, action, argument = data["custom_id"].split(":", 2)
        async with command.answering(click):
            room = await self._room(table_id)
            if room is None:
                raise RefusedError(words.say(words.of(click.locale), "I cannot open this table."))
            try:
                await self._actions[action](click, room, data.get("values", [argument])[0])
            finally:
                self._attend(room)

    async def _room(self, table_id: str) -> Room | None:
        if room := self._rooms.get(table_id):
            return room
        try:
            table = await asyncio.to_thread(self._store.load, table_id)
        except hr.HiddenRolesError as error:  # As when its game is not loaded.
            log.error("Table %s cannot be opened: %s", table_id, error)
            return None
        if table is None:
            return None
        return self._rooms.setdefault(table_id, Room(table, self._store, self))

    async def _rematch(self, click: Interaction, room: Room, _: str) -> None:
        await click.response.defer()
        await self._open_lobby(room.table.rematch(click.user.id))

    async def _open_lobby(self, table: Table) -> None:
        """Post a lobby as every later post is sent, so that none opens where the bot is mute."""
        others = [person.user for person in table.people[1:] if not person.left]
        table.outbox.append(Post(public.lobby(table), "lobby", pings=others))
        if not await asyncio.to_thread(self._store.add, table):
            raise RefusedError(table.say("The next game has its lobby already."))
        room = self._rooms.setdefault(table.id, Room(table, self._store, self))
        try:
            await room.deliver()
        finally:
            self._busy.add(room)
            if room.table.blocked:
                del self._rooms[table.id]
                await asyncio.to_thread(self._store.remove, table.id)
