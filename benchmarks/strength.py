"""Measure the bots' strengths: ``python -m benchmarks.strength [PART ...]``.

docs/explanation/strength.md explains the method. All but the times follow from ``--seed``.
"""

import argparse
import time
from collections import Counter
from random import Random

import hiddenroles as hr
from benchmarks import exploiters
from benchmarks.opponents import baseline, person
from benchmarks.released import released_bot
from hiddenroles.arena import challenge
from hiddenroles.bots import ISMCTS, heuristic_bot, random_bot
from hiddenroles.bots.reading import after

FLAGS = "plots", "characters", "claims", "rebalanced"
MERLIN = ("merlin",)
#: Each game, and the deals to measure it on.
RELEASED = [
    (hr.make("resistance"), 3_000),
    (hr.make("resistance", characters=MERLIN), 3_000),
    (hr.make("resistance", players=7, characters=MERLIN), 2_100),
    (hr.make("secret_hitler", claims=True), 2_000),
    (hr.make("secret_hitler", players=7, claims=True), 1_400),
]
HEURISTIC = [
    (hr.make("resistance", players=5), 3_000),
    (hr.make("secret_hitler", players=7), 1_400),
    (hr.make("secret_night", players=4), 200),
    (hr.make("gruen_rot_schwarz"), 800),
]
STRANGERS = [(hr.make("resistance"), 1_000), (hr.make("secret_hitler", claims=True), 600)]
SELF_PLAY = [
    *(hr.make("resistance", players=n, characters=c) for c in ((), MERLIN) for n in (5, 7)),
    *(hr.make("secret_hitler", players=n, claims=True) for n in (5, 7)),
    hr.make("secret_night"),
    hr.make("gruen_rot_schwarz"),
]
LARGEST = [
    hr.make("resistance", players=10, characters=("merlin", "percival", "morgana")),
    *(hr.make("secret_hitler", players=10, claims=claims) for claims in (False, True)),
]
EXPLOITED = [
    (hr.make("resistance", characters=MERLIN), 1_500),
    (hr.make("secret_hitler", claims=True), 1_000),
    (hr.make("secret_night"), 60),
    (hr.make("gruen_rot_schwarz"), 320),
]
#: Each game, the searching bot, the bot in the other seats, and the deals.
SEARCH = [
    (hr.make("resistance"), ISMCTS(50), random_bot, 500),
    (hr.make("secret_hitler"), ISMCTS(50), random_bot, 300),
]


class Timed:
    """A bot, and the CPU time of its decisions. A forced move is no decision."""

    def __init__(self, bot):
        self.bot, self.seconds, self.decisions = bot, 0.0, 0

    def __call__(self, view, rng):
        if len(view.legal_moves) == 1:
            return self.bot(view, rng)
        began = time.process_time()
        move = self.bot(view, rng)
        self.seconds += time.process_time() - began
        self.decisions += 1
        return move

    def __str__(self):
        return f"{1000 * self.seconds / self.decisions:.2f}"


def remembering(bot):
    """Return a bot that works out no answer twice. The games of a pair share many."""
    answers = {}

    def ask(view, rng):
        key = hash((view, rng.getstate()[1]))
        if key not in answers:
            answers[key] = bot(view, rng)
        return answers[key]

    return ask


def by_role(game, found):
    leads = {role: found.lead(role=role) for role in sorted(set(game.start(0).roles))}
    return "; ".join(f"{role} {points(lead)}" for role, lead in leads.items() if lead.played)


def points(lead):
    return f"{100 * lead.rate:+.1f} ({100 * lead.low:+.1f} to {100 * lead.high:+.1f})"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def label(game):
    flags = [flag for flag in FLAGS if getattr(game, flag, False)]
    return ", ".join([f"`{game.name}`", str(game.players), *flags])


def measure_released(names, seed, scaled):
    header("Game, players", "Deals", "Lead", "By role")
    for game, deals in RELEASED:
        if game.name in names:
            field = remembering(released_bot)
            found = challenge(game, heuristic_bot, field=field, games=scaled(deals), seed=seed)
            row(label(game), found.games, points(found.lead()), by_role(game, found))


def measure_heuristic(names, seed, scaled):
    header("Game, players", "Deals", "Baseline %", "`heuristic_bot` %", "Lead", "ms")
    for game, deals in HEURISTIC:
        if game.name in names:
            bot = Timed(heuristic_bot)
            found = challenge(game, bot, field=baseline, games=scaled(deals), seed=seed)
            rates = (f"{100 * found.win_rate(name).rate:.1f}" for name in ("field", "challenger"))
            row(label(game), found.games, *rates, points(found.lead()), bot)


def measure_strangers(names, seed, scaled):
    header("Game, players", "Deals", "Stranger", "Lead", "By role")
    for game, deals in STRANGERS:
        field = remembering(heuristic_bot)
        for bot in (person, released_bot) if game.name in names else ():
            found = challenge(game, bot, field=field, games=scaled(deals), seed=seed)
            row(label(game), found.games, bot.__name__, points(found.lead()), by_role(game, found))


def measure_self_play(names, seed, scaled):
    header("Game, players", "Deals", "Games won %", "ms")
    for game in SELF_PLAY:
        if game.name in names:
            bot, deals = Timed(heuristic_bot), scaled(300)
            ends = [hr.play(game.start(f"{seed}/{deal}"), bot).outcome for deal in range(deals)]
            split = Counter(end.team or "draw" for end in ends)
            shares = [f"{team} {100 * split[team] / deals:.0f}" for team in sorted(split)]
            if named := sum(end.reason == "merlin_assassinated" for end in ends):
                shares.append(f"Merlin found {100 * named / (named + split['resistance']):.0f}")
            row(label(game), deals, ", ".join(shares), bot)


def measure_time(names, seed, scaled):
    header("Game, players", "Deals", "ms among its own kind", "among people", "among the baseline")
    for game in LARGEST:
        if game.name in names:
            many, *lone = (Timed(heuristic_bot) for _ in range(3))
            for deal in range(deals := scaled(20)):
                hr.play(game.start(f"{seed}/{deal}"), many)
                for bot, field in zip(lone, (person, baseline), strict=True):
                    end = hr.play(game.start(f"{seed}/{deal}"), field)
                    after.cache_clear()  # A lone bot has nobody to share its reading with.
                    for view, _ in hr.decisions(end):
                        if view.seat == 0:
                            bot(view, Random(0))
            row(label(game), deals, many, *lone)


def measure_exploiters(names, seed, scaled):
    header("Game, players", "Deals", "Exploiter", "Lead", "By role")
    for game, deals in EXPLOITED:
        field = remembering(heuristic_bot)
        for trick in exploiters.TRICKS[game.name] if game.name in names else ():
            bot, talks = exploiters.Exploiter(field, trick), int(trick in exploiters.TALKERS)
            found = challenge(
                game, bot, field=field, games=scaled(deals), seed=seed, talk_rounds=talks
            )
            row(
                label(game), found.games, trick.__name__, points(found.lead()), by_role(game, found)
            )


def measure_ismcts(names, seed, scaled):
    header("Game, players", "Deals", "Bot", "Among", "Lead", "ms")
    for game, search, field, deals in SEARCH:
        if game.name in names:
            bot, name = Timed(search), f"`ISMCTS({search.iterations})`"
            found = challenge(game, bot, field=field, games=scaled(deals), seed=seed)
            row(label(game), found.games, name, f"`{field.__name__}`", points(found.lead()), bot)


PARTS = {
    "released": measure_released,
    "heuristic": measure_heuristic,
    "strangers": measure_strangers,
    "self-play": measure_self_play,
    "time": measure_time,
    "exploiters": measure_exploiters,
    "ismcts": measure_ismcts,
}


def main(arguments=None):
    parser = argparse.ArgumentParser(description="Measure and print the bots' strengths.")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parser.add_argument("--game", action="append", choices=hr.GAMES, help="only this game")
    parser.add_argument("--seed", default="strength", help="names the deals; tune on another")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of deals")
    options = parser.parse_args(arguments)
    if not set(options.parts) <= set(PARTS):
        parser.error(f"the parts are {', '.join(PARTS)}")
    if not 0 < options.scale <= 1_000:
        parser.error("--scale must be above 0, and at most 1000")

    def scaled(deals):
        return max(2, round(deals * options.scale))

    for part in options.parts or PARTS:
        PARTS[part](options.game or list(hr.GAMES), options.seed, scaled)


if __name__ == "__main__":
    main()
