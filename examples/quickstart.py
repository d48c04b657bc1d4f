"""Play each of the four games from start to end, and show one seat's view on the way.

Run it with ``python examples/quickstart.py``.
"""

import random

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.bots import heuristic_bot

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Elif", "Finn", "Greta", "Hugo"]


def show_a_game(game: hr.Game) -> None:
    names = NAMES[: game.players]
    rng = random.Random(0)
    state = game.start(seed=42)  # Leave the seed out at a real table.
    states = [state]
    while state.outcome is None:
        seat = state.to_act[0]
        view = state.observe(seat)  # All that this seat may know.
        state = state.apply(seat, heuristic_bot(view, rng))
        states.append(state)  # States never change, so they can be kept.

    halfway = states[len(states) // 2]
    print(f"=== {game.name}: what {names[0]} knows halfway through ===\n")
    print(text.describe(halfway.observe(0), names))
    print(f"\nAfter {state.step} steps: {text.describe(state.observe(0).events[-1], names)}\n")


if __name__ == "__main__":
    for name in hr.GAMES:
        show_a_game(hr.make(name))
