"""Host hidden-role games on Discord. The bot's token goes in the variable DISCORD_TOKEN."""

import argparse
import os
import sqlite3
from importlib import import_module

import aiohttp
import discord

from . import picture
from .client import Client
from .store import Store


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m examples.discord_bot", description=__doc__)
    parser.add_argument("--database", default="discord.sqlite", help="default: discord.sqlite")
    parser.add_argument(
        "--import",
        dest="modules",
        action="append",
        default=[],
        metavar="MODULE",
        help="also host the game that this module registers, such as examples.werewolf",
    )
    args = parser.parse_args()
    if not (token := os.environ.get("DISCORD_TOKEN")):
        parser.error("put the bot's token in the environment variable DISCORD_TOKEN")
    if not picture.has_font():
        parser.error("the pictures need one of the fonts Liberation Sans, Arial and Helvetica")
    try:
        for module in args.modules:
            import_module(module)
        Client(Store(args.database)).run(token, root_logger=True)
    except ImportError as error:
        parser.error(f"cannot load a game: {error}")
    except sqlite3.Error as error:
        parser.error(f"cannot use {args.database}: {error}")
    except discord.LoginFailure:
        parser.error("Discord refused the token in DISCORD_TOKEN")
    except aiohttp.ClientError as error:
        parser.error(f"cannot reach Discord: {error}")


if __name__ == "__main__":
    main()
