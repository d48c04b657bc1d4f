"""Bots that play all four games, from views alone."""

from hiddenroles.bots.uniform import random_bot

__all__ = ["random_bot"]
