"""Play the built-in bots against each other, and plot their win rates with 95% intervals.

Needs the ``plot`` extra:

    pip install ".[plot]"
    python examples/tournament.py --game secret_hitler --games 600 --workers 2
"""

from __future__ import annotations

import argparse
from concurrent.futures import ProcessPoolExecutor

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from tqdm import tqdm

import hiddenroles as hr
from hiddenroles.arena import Results, tournament
from hiddenroles.bots import ISMCTS, heuristic_bot, random_bot


def plot(results: Results) -> Figure:
    """Return one panel for all seats, and one for the seats dealt to each team."""
    schedule = results.schedule
    names = sorted(schedule.names, key=lambda name: results.win_rate(name).rate)
    teams = [None, *schedule.teams]
    figure = Figure(figsize=(1 + 3.2 * len(teams), 1.6 + 0.5 * len(names)), layout="constrained")
    for panel, team in zip(figure.subplots(1, len(teams), sharey=True), teams, strict=True):
        for row, name in enumerate(names):
            found = results.win_rate(name, team)
            panel.plot([found.low, found.high], [row, row], color="tab:blue", linewidth=2)
            panel.plot(found.rate, row, "o", color="tab:blue", clip_on=False)
            panel.text(found.rate, row + 0.16, f"{found.rate:.0%}", ha="center")
        panel.set(title=f"as {team}" if team else "all seats", xlim=(0, 1))
        panel.set_ylim(-0.5, len(names) - 0.3)
        panel.set_yticks(range(len(names)), names, parse_math=False)
        panel.xaxis.set_major_formatter(PercentFormatter(1))
        panel.grid(axis="x", alpha=0.3)
    game = schedule.game
    figure.suptitle(f"{game.name}, {game.players} players, {results.games:,} games")
    figure.supxlabel("share of seats won, with 95% interval", fontsize="medium")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=list(hr.GAMES), default="resistance")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--iterations", type=int, default=30, help="of the search bot")
    parser.add_argument("--workers", type=int, help="processes; by default one for each core")
    parser.add_argument("--seed", default="0")
    parser.add_argument("--out", default="tournament.png", help="where the plot goes")
    args = parser.parse_args()
    for option in "games", "iterations", "workers":
        if (value := getattr(args, option)) is not None and value < 1:
            parser.error(f"--{option} must be at least 1")

    bots: dict[str, hr.Bot] = {
        "random": random_bot,
        "heuristic": heuristic_bot,
        f"ISMCTS({args.iterations})": ISMCTS(iterations=args.iterations),
    }
    with ProcessPoolExecutor(args.workers) as pool, tqdm(total=args.games, unit="game") as bar:
        results = tournament(
            hr.make(args.game),
            bots,
            games=args.games,
            seed=args.seed,
            executor=pool,
            on_progress=lambda done, _: bar.update(done - bar.n),
        )
    print(results)
    plot(results).savefig(args.out, dpi=120)
    print(f"The plot is in {args.out}")


if __name__ == "__main__":  # Worker processes may import this file again.
    main()
