"""Measuring bots: many seeded games, on any executor, with win rates and their intervals."""

from hiddenroles.arena.intervals import WinRate
from hiddenroles.arena.results import Results, Tally
from hiddenroles.arena.running import matchup, tournament
from hiddenroles.arena.schedule import Fixture, Schedule

__all__ = ["Fixture", "Results", "Schedule", "Tally", "WinRate", "matchup", "tournament"]
