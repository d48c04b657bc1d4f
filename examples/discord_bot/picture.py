"""The table as a PNG, since Discord shows no SVG."""

import asyncio
import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import discord
import resvg_py

import hiddenroles as hr
from hiddenroles import svg

_CONVERT = """
import sys, resvg_py
sys.stdout.buffer.write(resvg_py.svg_to_bytes(sys.stdin.buffer.read().decode(), zoom=1.5))
"""
# Slow work stays out of asyncio's own pool, which a click needs before it is acknowledged.
_DRAWING = ThreadPoolExecutor(4)


def png(drawing: str) -> bytes:
    """Convert an SVG document."""
    # In a process of its own: resvg holds the GIL, so in a thread it would delay every click.
    command = [sys.executable, "-c", _CONVERT]
    return subprocess.check_output(command, input=drawing.encode())


async def attachment(drawing: str) -> discord.File:
    """Return an SVG document as a picture for a message."""
    content = await asyncio.wrap_future(_DRAWING.submit(png, drawing))
    return discord.File(io.BytesIO(content), "table.png")


def has_font() -> bool:
    """Return whether a picture gets its words. Without their font, resvg silently drops them."""
    drawing = svg.render(hr.make(next(iter(hr.GAMES))).start().observe(None))
    with_fonts = resvg_py.svg_to_bytes(drawing, width=100)
    return with_fonts != resvg_py.svg_to_bytes(drawing, width=100, skip_system_fonts=True)
