"""The games in words: sentences, summaries, rules, prompts and menus, and moves read from text.

All of it works from a view, so it tells a player nothing that they may not know.
"""

from hiddenroles.text.language import LANGUAGES, theme
from hiddenroles.text.menus import Choice, Menu, menu, talk_menu
from hiddenroles.text.parsing import parse_move
from hiddenroles.text.recaps import headings, recap
from hiddenroles.text.schema import move_schema
from hiddenroles.text.telling import briefing, describe, narration, prompt, rules

__all__ = [
    "LANGUAGES",
    "Choice",
    "Menu",
    "briefing",
    "describe",
    "headings",
    "menu",
    "move_schema",
    "narration",
    "parse_move",
    "prompt",
    "recap",
    "rules",
    "talk_menu",
    "theme",
]
