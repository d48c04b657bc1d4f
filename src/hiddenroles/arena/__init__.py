"""Measuring bots: many seeded games, on any executor, with win rates and their intervals."""

from hiddenroles.arena.challenges import ChallengeResults, challenge
from hiddenroles.arena.intervals import Lead, WinRate
from hiddenroles.arena.results import Results, Tally
from hiddenroles.arena.resuming import tournament_async
from hiddenroles.arena.running import matchup, tournament
from hiddenroles.arena.schedule import Fixture, Schedule

__all__ = [
    "ChallengeResults",
    "Fixture",
    "Lead",
    "Results",
    "Schedule",
    "Tally",
    "WinRate",
    "challenge",
    "matchup",
    "tournament",
    "tournament_async",
]
