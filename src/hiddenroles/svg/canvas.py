"""A canvas of shapes.

A picture has no ids, classes, style sheets or links, so any number of them can share a page.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from hiddenroles.svg.icons import ICONS
from hiddenroles.svg.lettering import clean, escape, fitted, width_of
from hiddenroles.svg.palette import INK, MIST, PAPER, SEAT_COLOURS


class Mark(NamedTuple):
    """An icon with a label. Its colour adds no information, so it can be read without."""

    icon: str
    label: str
    colour: str = INK


class Canvas:
    """Shapes in the order in which they are painted. Keywords are SVG's own attributes."""

    def __init__(self, width: float, height: float = 0) -> None:
        self.width = width
        self.height = height
        self._parts: list[str] = []

    def __str__(self) -> str:
        return "".join(self._parts)

    def add(self, tag: str, markup: object = "", /, **attributes: object) -> None:
        """Add any element. Its content is markup, so users' text goes through ``text`` instead."""
        self._parts.append(element(tag, markup, **attributes))

    def paste(self, other: Canvas, x: float, y: float, **attributes: object) -> None:
        """Add another canvas, with its top left corner at a point."""
        self.add("g", other, transform=f"translate({_value(x)} {_value(y)})", **attributes)

    def box(
        self, x: float, y: float, width: float, height: float, fill: str, **style: object
    ) -> None:
        """Add a rounded rectangle."""
        self.add("rect", x=x, y=y, width=width, height=height, fill=fill, **{"rx": 10, **style})

    def disc(self, x: float, y: float, radius: float, fill: str, **style: object) -> None:
        """Add a circle."""
        self.add("circle", cx=x, cy=y, r=radius, fill=fill, **style)

    def line(self, data: str, colour: str, width: float, **style: object) -> None:
        """Add an unfilled path."""
        self.add("path", d=data, fill="none", stroke=colour, stroke_width=width, **style)

    def icon(self, name: str, x: float, y: float, size: float, colour: str) -> None:
        """Add one of ``ICONS``, centred on a point."""
        place = f"translate({_value(x - size / 2)} {_value(y - size / 2)}) scale({size / 24:.3g})"
        self.line(ICONS[name], colour, 2.3 if size < 20 else 1.9, transform=place)

    def text(
        self,
        text: object,
        x: float,
        y: float,
        size: float,
        colour: str,
        *,
        anchor: str = "middle",
        bold: bool = False,
        room: float | None = None,
    ) -> None:
        """Add a line of any text, centred on a height and no wider than ``room``."""
        line = clean(str(text))
        if room is not None:
            line, size = fitted(line, size, room, bold)
        style = {"font_size": size, "fill": colour, "text_anchor": anchor}
        style["font_weight"] = 700 if bold else 400
        if room is None or line.isascii():
            self.add("text", escape(line), x=x, y=y + size * 0.35, **style)
            return
        # Some glyphs are ten times as wide as our estimate. An inner <svg> clips them, and
        # needs no id, as a clipPath would.
        left = {"start": 0, "middle": room / 2, "end": room}[anchor]
        inner = element("text", escape(line), x=left, y=size * 1.15, **style)
        place = {"x": x - left, "y": y - size * 0.8, "width": room, "height": size * 1.6}
        self.add("svg", inner, overflow="hidden", **place)

    def caption(
        self, text: str, x: float, y: float, anchor: str = "start", room: float | None = None
    ) -> None:
        """Add the small heading of a part of the board."""
        self.text(text.upper(), x, y, 12, MIST, anchor=anchor, bold=True, room=room)

    def pawn(self, seat: int, x: float, y: float, radius: float = 11) -> None:
        """Add the numbered counter that stands for a seat throughout a picture."""
        colour = SEAT_COLOURS[seat % len(SEAT_COLOURS)]
        self.disc(x, y, radius, colour, stroke=INK, stroke_width=1.5)
        self.text(seat, x, y, radius * 1.25, INK, bold=True)

    def chips(self, marks: Iterable[Mark], x: float, y: float, right: float) -> float:
        """Add labels in rows, the first centred on a height; return the height of the last."""
        left = x
        for mark in marks:
            room = min(width_of(mark.label, 13) + 2, right - x - 38)
            if left + room + 38 > right and left > x:
                left, y = x, y + 29
            self.box(left, y - 12, room + 38, 24, PAPER, rx=12)
            self.icon(mark.icon, left + 16, y, 16, mark.colour)
            self.text(mark.label, left + 29, y, 13, mark.colour, anchor="start", room=room)
            left += room + 44
        return y


def element(tag: str, markup: object = "", /, **attributes: object) -> str:
    """Return an element. An underscore in an attribute's name becomes a hyphen."""
    pairs = "".join(f' {key.replace("_", "-")}="{_value(v)}"' for key, v in attributes.items())
    return f"<{tag}{pairs}>{markup}</{tag}>"


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else str(value)
