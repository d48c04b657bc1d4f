"""Rules of thumb for Secret Hitler: ``clues`` reads the table, and ``players`` acts on it."""

from hiddenroles.games.secret_hitler.bot.players import choose

__all__ = ["choose"]
