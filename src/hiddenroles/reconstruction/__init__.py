"""Rebuilding a game from the events that one seat saw."""
