"""Bots that play any game, from views alone."""

from hiddenroles.bots.believing import Beliefs, beliefs
from hiddenroles.bots.heuristic import heuristic_bot
from hiddenroles.bots.ismcts import ISMCTS, Estimate
from hiddenroles.bots.uniform import random_bot

__all__ = ["ISMCTS", "Beliefs", "Estimate", "beliefs", "heuristic_bot", "random_bot"]
