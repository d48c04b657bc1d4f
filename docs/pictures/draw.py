"""Draw the pictures that the README and the docs show: ``python docs/pictures/draw.py``."""

from pathlib import Path

import hiddenroles as hr
from hiddenroles import svg
from hiddenroles.bots import random_bot

NAMES = ["Ada", "Ben", "Cleo", "Dev", "Elif", "Finn", "Greta", "Hugo"]

#: Each game with a seed, a step and a seat at which its table has much to show.
SCENES = [
    (hr.make("resistance", players=7, plots=True), 19, 50, 0),
    (hr.make("secret_hitler", players=7), 13, 34, 3),
    (hr.make("secret_night", players=5), 25, 90, 0),
    (hr.make("gruen_rot_schwarz"), 1, 22, 0),
]

if __name__ == "__main__":
    for game, seed, step, seat in SCENES:
        state = list(hr.replay(hr.play(game.start(seed), random_bot)))[step].state
        picture = svg.render(state.observe(seat), NAMES[: game.players])
        Path(__file__).with_name(f"{game.name}.svg").write_text(picture + "\n", encoding="utf-8")
