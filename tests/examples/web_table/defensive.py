"""For a server to import: its bots then deny each accusation, and say nothing else."""

from hiddenroles import talk
from hiddenroles.bots import heuristic_bot


def speak(view, rng):
    accused = getattr(view.events[-1], "statement", None) == talk.Accuse(view.seat)
    return talk.Vouch(view.seat) if accused else None


heuristic_bot.speak = speak
