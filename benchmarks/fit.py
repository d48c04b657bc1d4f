"""Fit the styles of play: ``python -m benchmarks.fit GAME FOLDER``.

It replaces the game's weights, and ``benchmarks.train`` must follow it.
docs/explanation/beliefs.md explains the method, and names the records that the folder must have.
"""

import argparse
import gc
import json
import re
from itertools import cycle, islice
from math import log
from pathlib import Path

import numpy as np

import hiddenroles as hr
from benchmarks import played
from benchmarks.opponents import partisan, player
from benchmarks.released import GAMES, released_bot
from benchmarks.softmax import Choices, likeliest
from hiddenroles.bots.policy import Style

FOLDS = 5
CREDIT = {
    "resistance": "Fitted on games from avalongame.online, collected by WhoaWhoa/avalonlogs.",
    "secret_hitler": (
        "Fitted on games from secrethitler.io, collected by ItsNiklas/secret-hitler-player."
    ),
}
#: What is not fitted: the share of tables in a style, of the seats at a table of our bots, of those
#: there who may play openly for their side, and of the moves that are made at random.
GIVEN = {
    "people": {"prior": 0.5, "noise": 0.01, "slip": 0.24},
    "rules of thumb": {"prior": 0.2, "noise": 0.03},
    "stranger": {"among bots": 0.12, "noise": 0.03, "slip": 0.24},
    "partisan": {"bold": 0.05, "noise": 0.03},
    "own": {"prior": 0.3, "among bots": 0.88, "noise": 0.02},
    "guest": {"noise": 0.02},
}
#: The assassin is less sure among its own kind, or Merlin could escape by looking a little duller.
ASSASSINS = [{"assassin: log odds": x, "assassin: true statements": 1} for x in (2, 6)]
#: The motives of moves that cost little. Where a style has them, the opposite move earns trust.
TELLTALE = re.compile("(team|vote|nominate|elect): (hunch|spy|Merlin|a |Hitler)")
#: It does not copy whom they take for Hitler, and starts with what the rules make plain. Training
#: finds these slowly, since they are seldom tried or pay off late.
PLAIN_SENSE = {
    f"{name}, {stage}": weight
    for stage in ("zone", "zone, near the end")
    for name, weight in {
        "vote: may be Hitler": -4,
        "vote: Hitler on Hitler": 50,
        "vote: Hitler's hunch on Hitler": 50,
        "nominate: may be Hitler": -6,
        "execute: may be Hitler": 12,
        "execute: a Fascist picks Hitler": -18,
        "execute: a Fascist picks a Fascist": -6,
    }.items()
}
PLAIN_SENSE |= {"report: a Fascist on a Fascist, says liberal": 6, "claim: convicts a Fascist": -20}
PLAIN_SENSE |= {f"{x}: Hitler at {n} Liberal": -7 for x in ("discard", "enact") for n in range(3)}
#: People vote as their talk has led them all to, so their votes can say less than they seem to.
ECHO = {"resistance": 0.75, "secret_hitler": 0.4}
VOTE_MOTIVE = re.compile("vote: (hunch|spy|Merlin|a |Hitler)")
AVALON = ("merlin", "percival", "morgana")
#: The tables that bots play at, in turn.
TABLES = {
    "resistance": [
        hr.make("resistance", players=players, characters=characters)
        for characters, sizes in {
            (): (5, 5, 5, 6, 7, 8),
            AVALON[:1]: (5, 5, 5, 7, 7, 7),
            AVALON: (6,),
        }.items()
        for players in sizes
    ],
    "secret_hitler": [
        hr.make("secret_hitler", players=players, claims=claims)
        for claims, sizes in {True: (5, 5, 5, 5, 5, 5, 7, 7, 7), False: (5,)}.items()
        for players in sizes
    ],
}


def is_own(name):
    """Return whether the bot's own style may weigh a feature."""
    return "hunch" not in name and name not in GIVEN["own"] | ASSASSINS[0]


def styles_of(name, people, bots, partisans, own):
    """Return every style. The bot's two start with the same weights."""
    stranger = {k: x for k, x in people.items() if not TELLTALE.match(k)}
    ours = [own | assassin if name == "resistance" else own for assassin in ASSASSINS]
    weights = damped(name, people), bots, stranger, partisans, *ours
    return tuple(Style(x | given) for x, given in zip(weights, GIVEN.values(), strict=True))


def damped(name, people):
    return {k: x * ECHO[name] if VOTE_MOTIVE.match(k) else x for k, x in people.items()}


def first_style(name, by_bots, bots):
    """Return the weights that training starts from."""
    copied = likeliest(by_bots, 1, bots, keep=lambda k: is_own(k) and "may be" not in k, steps=5)
    own = {k: x for k, x in copied.items() if not TELLTALE.match(k)}
    return own | PLAIN_SENSE if name == "secret_hitler" else own


def save(name, styles):
    rounded = [{k: round(x, 2) for k, x in sorted(own.items()) if round(x, 2)} for own in styles]
    data = {"credit": CREDIT[name], "styles": dict(zip(GIVEN, rounded, strict=True))}
    path = Path(hr.__file__).parent / "games" / name / "weights.json"
    path.write_text(json.dumps(data, indent=0) + "\n", "utf-8")


def choices_in(ends, styles):
    """Return the choices made in some finished games, and the game of each."""
    choices, games = Choices({}), []
    for number, end in enumerate(ends):
        for view, move in hr.decisions(end):
            if len(view.legal_moves) > 1:
                seat = player(view, styles)
                options = seat.options(seat.clues.layout.seating(end.roles))
                if move in options:
                    choices.add(options.values(), list(options).index(move))
                    games.append(number)
    return choices, np.array(games)


def variants(name, record):
    """Return each way to play a record, as its states. The last is that with the most in it."""
    if name == "resistance":
        steps = {"characters" if "avalon" in record else "plain": played.resistance_steps(record)}
    else:
        steps = {v: played.secret_hitler_steps(record, v == "claims") for v in ("plain", "claims")}
    return {variant: [state for state, _ in own] for variant, own in steps.items()}


def losses_of(clues, roles):
    """Return the log-loss of the exact side at even odds, and by one seat's clues."""
    sides = dict(zip(clues.layout.sides, clues.odds.sides, strict=True))
    return log(sum(map(bool, sides.values()))), -log(sides[clues.layout.seating(roles).side])


def report(name, games, folds):
    """Print the log-loss of the exact side, for the plain good seats of each held-out game."""
    losses = {}
    for number, game in enumerate(games):
        for variant, states in game.items():
            votes, roles = [s for s in states if s.table.phase == "vote"], states[0].roles
            seats = [seat for seat, role in enumerate(roles) if role in ("resistance", "liberal")]
            moments = {"middle": votes[len(votes) // 2], "last": votes[-1]}
            for moment, state in moments.items() if seats else ():
                seen = [player(state.observe(seat), folds[number % FOLDS]).clues for seat in seats]
                pair = np.mean([losses_of(clues, roles) for clues in seen], axis=0)
                losses.setdefault((variant, moment), []).append(pair)
    print("| Game | Vote | Games | Even odds | `beliefs` |\n|---|---|---|---|---|")
    for (variant, moment), pairs in sorted(losses.items()):
        even, loss = np.mean(pairs, axis=0)
        print(f"| `{name}`, {variant} | {moment} | {len(pairs)} | {even:.2f} | {loss:.2f} |")


def main():
    parser = argparse.ArgumentParser(description="Fit the styles, and cross-validate beliefs.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("folder", type=Path, help="has resistance.jsonl and secret_hitler.jsonl")
    options = parser.parse_args()
    gc.disable()  # It would search all the games that are kept, over and over.
    games = [variants(options.game, x) for x in played.records(options.folder, options.game)]
    human = [[*game.values()][-1][-1] for game in games]
    tables = list(enumerate(islice(cycle(TABLES[options.game]), 700)))
    scripted = [hr.play(game.start(f"fit {n}"), released_bot) for n, game in tables]
    brazen = [hr.play(game.start(f"fit {n}"), partisan) for n, game in tables[:300]]
    # Features depend on the odds, and so on the weights. A first pass gets them roughly right.
    styles = styles_of(options.game, {}, {}, {}, {})
    for every in 5, 1:
        by_people, numbers = choices_in(human[::every], styles)
        by_bots, _ = choices_in(scripted[::every], styles)
        people, bots = likeliest(by_people, 2), likeliest(by_bots, 0.5)
        partisans = likeliest(choices_in(brazen[::every], styles)[0], 0.5, keep=is_own)
        own = first_style(options.game, by_bots, bots)
        styles = styles_of(options.game, people, bots, partisans, own)
    save(options.game, styles)
    held_out = [
        likeliest(by_people, 2, people, 1.0 * (numbers % FOLDS != n), steps=2) for n in range(FOLDS)
    ]
    report(
        options.game,
        games,
        [styles_of(options.game, fold, bots, partisans, own) for fold in held_out],
    )


if __name__ == "__main__":
    main()
