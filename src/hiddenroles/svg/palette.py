"""The colours that all pictures share."""

NIGHT = "#14171f"
SLATE = "#262b38"
PAPER = "#f7f1e3"
SAND = "#e4dac3"
MIST = "#c3c8d2"
INK = "#1d2029"
GREY = "#5c606b"
GOLD = "#f2c14e"
# Each of these carries white lettering, and is itself legible on paper.
WHITE = "#ffffff"
BLUE = "#1f66ad"
RED = "#b5352a"
GREEN = "#22733f"
PURPLE = "#6d429f"
BRONZE = "#835a10"

#: Light, so that a seat's number can be read on it in ink.
SEAT_COLOURS = (
    *("#ffd166", "#8fd3ff", "#ff9f8f", "#9be3a4", "#d3b3ff"),
    *("#ffb86b", "#7fe0d6", "#ffb0d9", "#d9e57a", "#c9d0de"),
)
