"""Measure the bots' strengths: ``python benchmarks/strength.py [heuristic] [self-play] [ismcts]``.

docs/explanation/strength.md explains the method. All but the times follow from ``--seed``.
"""

import argparse
import math
import statistics
import time
from collections import Counter

import hiddenroles as hr
from hiddenroles.bots import ISMCTS, heuristic_bot, random_bot
from hiddenroles.games import resistance, secret_hitler

Z = statistics.NormalDist().inv_cdf(0.975)

#: Each game, the lead in points that heuristic_bot is to reach, and the deals to measure it on.
HEURISTIC = [
    (hr.make("resistance", players=5), 7, 6_000),
    (hr.make("secret_hitler", players=7), 8, 12_000),
    (hr.make("secret_night", players=4), 20, 1_000),
    (hr.make("gruen_rot_schwarz"), 20, 32_000),
]
SELF_PLAY = [
    *(hr.make("resistance", players=n, plots=plots) for n in (5, 7, 10) for plots in (False, True)),
    *(hr.make("secret_hitler", players=n, claims=c) for n in (5, 7, 10) for c in (False, True)),
    *(hr.make("secret_night", players=n) for n in (3, 4, 5, 6)),
    hr.make("gruen_rot_schwarz"),
]
SELF_PLAY_DEALS = 300
#: Each game, a small and a large number of iterations, and the deals.
SEARCH = [
    (hr.make("resistance", players=5), (5, 50), 800),
    (hr.make("secret_hitler", players=5), (5, 200), 300),
    (hr.make("secret_night", players=4), (5, 50), 160),
    (hr.make("gruen_rot_schwarz"), (2, 50), 480),
]


def baseline(view, rng):
    """Play at random, except that mission cards and policies are played for one's own side."""
    match view.legal_moves[0]:
        case resistance.PlayMission():
            loyal = resistance.PlayMission(view.team == "resistance")
        case secret_hitler.Discard():
            loyal = secret_hitler.Discard("fascist" if view.team == "liberal" else "liberal")
        case secret_hitler.Enact():
            loyal = secret_hitler.Enact(view.team.value)
        case _:
            loyal = None
    return loyal if loyal in view.legal_moves else random_bot(view, rng)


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


def wins(game, bot, among, seeds, *, whole_side=False):
    """Return, deal by deal, whether a rotating seat won with the bot in it, or in all its side."""
    won = []
    for deal, seed in enumerate(seeds):
        start, seat = game.start(seed), deal % game.players
        bots = [among] * game.players
        for other in range(game.players):
            if other == seat or (
                whole_side and start.observe(other).team == start.observe(seat).team
            ):
                bots[other] = bot
        won.append(seat in hr.play(start, bots).outcome.winners)
    return won


def rate(won):
    """Return a win rate in percent, with its 95% Wilson interval."""
    n, p = len(won), statistics.fmean(won)
    centre = (p + Z * Z / (2 * n)) / (1 + Z * Z / n)
    half = Z * math.sqrt(p * (1 - p) / n + Z * Z / (4 * n * n)) / (1 + Z * Z / n)
    return f"{100 * p:.1f} ({100 * (centre - half):.1f} to {100 * (centre + half):.1f})"


def lead(won, other):
    """Return the mean difference on the same deals, in points, with its 95% interval."""
    gains = [100 * (one - two) for one, two in zip(won, other, strict=True)]
    half = Z * statistics.stdev(gains) / math.sqrt(len(gains))
    return f"{statistics.fmean(gains):+.1f} ± {half:.1f}"


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def label(game):
    flags = [flag for flag in ("plots", "claims") if getattr(game, flag, False)]
    return ", ".join([f"`{game.name}`", str(game.players), *flags])


def measure_heuristic(names, seeds):
    header("Game, players", "Deals", "Baseline %", "`heuristic_bot` %", "Lead", "Goal", "ms")
    for game, goal, deals in HEURISTIC:
        if game.name in names:
            bot = Timed(heuristic_bot)
            base, won = (wins(game, one, baseline, seeds(deals)) for one in (baseline, bot))
            row(label(game), len(won), rate(base), rate(won), lead(won, base), goal, bot)


def measure_self_play(names, seeds):
    header("Game, players", "Deals", "Games won %", "ms")
    for game in SELF_PLAY:
        if game.name in names:
            bot = Timed(heuristic_bot)
            teams = [hr.play(game.start(seed), bot).outcome.team for seed in seeds(SELF_PLAY_DEALS)]
            split = Counter(team or "draw" for team in teams)
            shares = [f"{team} {100 * split[team] / len(teams):.0f}" for team in sorted(split)]
            row(label(game), len(teams), ", ".join(shares), bot)


def measure_ismcts(names, seeds):
    header("Game, players", "Deals", "Bot", "Won %", "Lead over the row above", "ms")
    for game, budgets, deals in SEARCH:
        if game.name in names:
            before = wins(game, random_bot, random_bot, seeds(deals))
            row(label(game), len(before), "`random_bot`", rate(before), "", "")
            for iterations in budgets:
                bot = Timed(ISMCTS(iterations))
                won = wins(game, bot, random_bot, seeds(deals), whole_side=True)
                row("", "", f"`ISMCTS({iterations})`", rate(won), lead(won, before), bot)
                before = won


PARTS = {"heuristic": measure_heuristic, "self-play": measure_self_play, "ismcts": measure_ismcts}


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

    def seeds(deals):
        return [f"{options.seed} {deal}" for deal in range(max(2, round(deals * options.scale)))]

    for part in options.parts or PARTS:
        PARTS[part](options.game or list(hr.GAMES), seeds)


if __name__ == "__main__":
    main()
