"""A table at work: one change at a time, saved before it is shown, and each post sent once."""

import asyncio
import copy
import io
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import discord

from . import news, picture, public
from .markup import countdown
from .store import Store
from .table import Post, RefusedError, Table

log = logging.getLogger(__name__)

#: The seconds that players have at least, after a time in which they could not play.
GRACE = 30
#: The seconds until a failed post is tried again. They double, up to the second number.
RETRY, LONGEST_RETRY = 5, 300
# The bots may think for a while, and must not fill the pool that a click needs.
_THINKING = ThreadPoolExecutor(4)


def is_refusal(error: Exception) -> bool:
    """Return whether Discord said no, so that asking again would not help."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


class Room:
    """Holds a table, and tells its channel of it."""

    def __init__(self, table: Table, store: Store, client: discord.Client) -> None:
        #: For reading. It is replaced, never changed.
        self.table = table
        #: Held while a public message is sent or edited, so that they keep their order.
        self.speaking = asyncio.Lock()
        self._store, self._client = store, client
        self._channel = client.get_partial_messageable(table.channel)
        self._changing = asyncio.Lock()
        self._failures, self._retry_at = 0, 0.0
        self._interrupted = True  # Perhaps by a restart.

    @property
    def trouble(self) -> str:
        """What to tell a player while posts do not arrive."""
        if self.table.blocked:
            return self.table.say(
                "I may not post here. Let me view this channel and send messages, or mention me if"
                " it is a private thread. Then try again."
            )
        waiting = self.table.say("I cannot post in this channel, so the timer waits.")
        return waiting if self._failures else ""

    async def change(self, edit: Callable[[Table], object]) -> None:
        """Edit a copy of the table, and keep it if that and saving it succeed."""

        def changed() -> Table:
            table = copy.deepcopy(self.table)
            edit(table)
            table.outbox += news.between(self.table, table)
            self._store.save(table)
            return table

        async with self._changing:
            self.table = await asyncio.wrap_future(_THINKING.submit(changed))

    async def attend(self) -> None:
        """Send what waits, and play for whoever is late. While the channel is mute, nobody is."""
        if self.speaking.locked() or time.time() < self._retry_at:
            return
        async with self.speaking:
            try:
                await self._send_all()
                if self.table.deadline is not None and self.table.deadline <= time.time():
                    await self.change(Table.time_out)
                    await self._send_all()
                self._failures = 0
            except Exception as error:
                self._interrupted = True
                if is_refusal(error):
                    log.warning("Table %s waits for a click: %s", self.table.id, error)
                    await self.change(lambda table: setattr(table, "blocked", True))
                    return
                wait = min(RETRY * 2**self._failures, LONGEST_RETRY)
                log.exception("Table %s will try again in %d seconds", self.table.id, wait)
                self._failures, self._retry_at = self._failures + 1, time.time() + wait

    async def deliver(self) -> None:
        """Send what waits, and tell whoever clicked if it does not arrive."""
        await self.attend()
        async with self.speaking:
            if self.trouble:
                raise RefusedError(self.trouble)

    async def _send_all(self) -> None:
        if self._interrupted and self.table.deadline is not None:
            await self.change(_give_grace)
        while self.table.outbox:
            await self._send(self.table.outbox[0])
        self._interrupted = False

    async def _send(self, post: Post) -> None:
        deadline = time.time() + self.table.seconds
        message = await self._find(post) if self._interrupted else None
        sequel = []
        try:
            message = message or await self._post(post, deadline, await _files(post))
        except discord.HTTPException as error:
            if not (post.drawing and is_refusal(error)):
                raise
            message = await self._post(post, deadline, [])
            sequel = news.instead_of_files(self.table, post)

        def sent(table: Table) -> None:
            table.outbox[:1] = sequel
            table.last_post, table.blocked = message.id, False
            if post.kind == "turn" and table.deadline is not None:
                table.deadline = deadline

        await self.change(sent)
        self._interrupted = False

    async def _find(self, post: Post) -> discord.Message | None:
        """Return a post if it arrived, though we never heard so. Its nonce may be too old now."""
        after = discord.Object(self.table.last_post)
        with suppress(discord.Forbidden):  # As in a voice channel's chat, without Connect.
            async for message in self._channel.history(after=after, limit=500):
                rows: Any = message.components
                mine = message.author == self._client.user
                if mine and rows and rows[0].children[0].custom_id.endswith(post.nonce):
                    return message
        return None

    async def _post(
        self, post: Post, deadline: float, files: list[discord.File]
    ) -> discord.Message:
        content = post.content
        if post.kind == "turn":
            content += " · " + self.table.say("Deadline: {when}", when=countdown(deadline))
        return await self._channel.send(
            content,
            files=files,
            view=public.controls(self.table, post.kind, post.nonce),
            allowed_mentions=discord.AllowedMentions(users=[*map(discord.Object, post.pings)]),
            nonce=post.nonce,
            suppress_embeds=True,
        )


async def _files(post: Post) -> list[discord.File]:
    files = [await picture.attachment(post.drawing)] if post.drawing else []
    if post.recap:
        files.append(discord.File(io.BytesIO(post.recap.encode()), "recap.txt"))
    return files


def _give_grace(table: Table) -> None:
    if table.deadline is not None:
        table.deadline = max(table.deadline, time.time() + GRACE)
