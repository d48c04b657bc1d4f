"""Rules of thumb for Secret Hitler: ``clues`` reads the table, and ``players`` acts on it."""

from hiddenroles.bots.secret_hitler.players import choose

__all__ = ["choose"]
