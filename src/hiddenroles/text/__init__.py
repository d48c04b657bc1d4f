"""The games in English: sentences, summaries, rules and prompts, and moves read from text.

All of it works from a view, so it tells a player nothing that they may not know.
"""

from hiddenroles.text.parsing import parse_move
from hiddenroles.text.telling import describe, prompt, rules

__all__ = ["describe", "parse_move", "prompt", "rules"]
