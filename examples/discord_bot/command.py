"""The slash command that opens a lobby, and the answer to anything that goes wrong."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

import hiddenroles as hr

from . import lobby, words
from .table import RefusedError, Table

log = logging.getLogger(__name__)


def play(open_lobby: Callable[[Table], Awaitable[None]]) -> app_commands.Command[Any, ..., None]:
    """Return ``/play``, for the games that are registered by now."""

    @app_commands.command(name="play", description="Open a table for a game of hidden roles")
    @app_commands.guild_only()
    @app_commands.describe(game="What to play", language="The table's language")
    @app_commands.choices(
        game=[Choice(name=game.title, value=name) for name, game in hr.GAMES.items()],
        language=[Choice(name=name, value=code) for code, name in words.LANGUAGES.items()],
    )
    async def command(click: Interaction, game: str, language: str | None = None) -> None:
        async with answering(click):
            await click.response.defer(ephemeral=True)
            table = Table(
                id=f"{click.id}-0",
                channel=click.channel_id or 0,
                last_post=click.id,
                game=_suggested(game),
                language=language or words.of(click.locale),
            )
            table.join(click.user.id, lobby.name_of(click))
            await open_lobby(table)
            await click.delete_original_response()

    return command


def _suggested(name: str) -> hr.Game:
    """An option that is unset stays so, and thus follows the size of the table as people join."""
    game = hr.make(name)
    options = game.suggested_options().items()
    return hr.make(name, **{key: value for key, value in options if getattr(game, key) is not None})


@asynccontextmanager
async def answering(click: Interaction) -> AsyncIterator[None]:
    """Tell whoever clicked, and nobody else, of a refusal or a fault."""
    try:
        yield
        return
    except RefusedError as refusal:
        message = str(refusal)
    except Exception:
        log.exception("A click failed")
        message = words.say(words.of(click.locale), "Something went wrong. Please try again.")
    if click.response.is_done():
        await click.followup.send(message, ephemeral=True)
    else:
        await click.response.send_message(message, ephemeral=True)


class Translator(app_commands.Translator):
    """Describes the command in the language of each user's Discord."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: object
    ) -> str | None:
        language = words.of(locale)
        known = language != "en" and string.message in words.MESSAGES
        return words.say(language, string.message) if known else None
