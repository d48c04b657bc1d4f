"""A table at work: one change at a time, saved before it is shown, and each post sent once."""

import asyncio
import copy
import io
import logging
import time
from collections.abc import Callable

import discord

from . import news, picture, public
from .markup import countdown
from .store import Store
from .table import Post, Table

log = logging.getLogger(__name__)

#: The seconds that players have at least, after a time in which they could not play.
GRACE = 30
#: The seconds until a failed post is tried again. They double, up to the second number.
RETRY, LONGEST_RETRY = 5, 300


class Room:
    """Holds a table, and tells its channel of it."""

    def __init__(self, table: Table, store: Store, client: discord.Client) -> None:
        #: For reading. It is replaced, never changed.
        self.table = table
        #: Held while a public message is sent or edited, so that they keep their order.
        self.speaking = asyncio.Lock()
        #: How many attempts to post have failed in a row.
        self.failures = 0
        self._store, self._client = store, client
        self._channel = client.get_partial_messageable(table.channel)
        self._changing = asyncio.Lock()
        self._retry_at = 0.0
        self._interrupted = True  # Perhaps by a restart.

    async def change(self, edit: Callable[[Table], object]) -> None:
        """Edit a copy of the table, and keep it if that and saving it succeed."""

        def changed() -> Table:
            table = copy.deepcopy(self.table)
            edit(table)
            table.outbox += news.between(self.table, table)
            self._store.save(table)
            return table

        async with self._changing:
            self.table = await asyncio.to_thread(changed)  # The bots may think for a while.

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
                self.failures = 0
            except discord.NotFound:
                log.warning("The channel of table %s is gone", self.table.id)
                await self.change(_abandon)
            except Exception:
                wait = min(RETRY * 2**self.failures, LONGEST_RETRY)
                log.exception("Table %s will try again in %d seconds", self.table.id, wait)
                self.failures += 1
                self._interrupted, self._retry_at = True, time.time() + wait

    async def _send_all(self) -> None:
        if self._interrupted and self.table.deadline is not None:
            await self.change(_give_grace)
        while self.table.outbox:
            await self._send(self.table.outbox[0])
        self._interrupted = False

    async def _send(self, post: Post) -> None:
        deadline = time.time() + self.table.seconds
        message = await self._find(post) if self._interrupted else None
        if message is None:
            message = await self._post(post, deadline)

        def sent(table: Table) -> None:
            table.outbox.remove(post)
            table.last_post = message.id
            if post.kind == "turn" and table.deadline is not None:
                table.deadline = deadline

        await self.change(sent)
        self._interrupted = False

    async def _find(self, post: Post) -> discord.Message | None:
        """Return a post if it arrived, though we never heard so. Its nonce may be too old now."""
        after = discord.Object(self.table.last_post)
        async for message in self._channel.history(after=after, limit=500):
            if message.author == self._client.user and message.content.startswith(post.content):
                return message
        return None

    async def _post(self, post: Post, deadline: float) -> discord.Message:
        content = post.content
        if post.kind == "turn":
            content += " · " + self.table.say("Deadline: {when}", when=countdown(deadline))
        files = [await picture.attachment(post.drawing)] if post.drawing else []
        if post.recap:
            files.append(discord.File(io.BytesIO(post.recap.encode()), "recap.txt"))
        return await self._channel.send(
            content,
            files=files,
            view=public.controls(self.table, post.kind),
            allowed_mentions=discord.AllowedMentions(users=[*map(discord.Object, post.pings)]),
            nonce=post.nonce,
            suppress_embeds=True,
        )


def _give_grace(table: Table) -> None:
    if table.deadline is not None:
        table.deadline = max(table.deadline, time.time() + GRACE)


def _abandon(table: Table) -> None:
    table.outbox, table.deadline = [], None
