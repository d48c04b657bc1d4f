"""Plain text as Discord's Markdown, in messages that fit."""

import re
import textwrap
from collections.abc import Iterable

MAX_MESSAGE = 2000

# Discord's marks, and the colons and dots that make a link or an emoji. discord.py's own
# escape_markdown leaves links, channels and timestamps alive.
_MARK = re.compile(r"[\\*_~|`<>\[\]#]|[:.](?=[\w/])")


def placeholder(user: int) -> str:
    """Return a name that :func:`escape` turns into a mention.

    No player can forge one, since ``describe`` shows names and talk without control codes.
    """
    return f"\0{user}\0"


def escape(plain: str) -> str:
    """Return Markdown that reads as this text, and has no links, nor mentions but our own."""
    inert = _MARK.sub(r"\\\g<0>", plain).replace("@", "@\N{ZERO WIDTH SPACE}")
    return re.sub(r"\0(\d+)\0", r"<@\1>", inert)


def countdown(deadline: float) -> str:
    """Return what each reader sees as "in 2 minutes", in their own language."""
    return f"<t:{deadline:.0f}:R>"


def clipped(plain: str, most: int) -> str:
    """Return text of at most this length."""
    return plain if len(plain) <= most else plain[: most - 1] + "…"


def pages(paragraphs: Iterable[str], most: int = MAX_MESSAGE) -> list[str]:
    """Return paragraphs as the fewest messages, broken between lines wherever that will do."""
    messages = [""]
    for line in "\n".join(paragraphs).splitlines():
        for part in textwrap.wrap(line, most) if len(line) > most else [line]:
            if len(messages[-1]) + len(part) > most:
                messages.append("")
            messages[-1] += f"{part}\n"
    return [message.strip() for message in messages if message.strip()]
