"""Improve the bot's own style by play: ``python -m benchmarks.train GAME``.

Each round plays some games against a league, and takes a natural policy gradient step. A critic,
which sees every secret, says how much each move changed the chance of a win.
docs/explanation/strength.md explains the method.
"""

import argparse
import gc
import random
from collections import Counter
from math import exp, log

import numpy as np

from benchmarks import fit
from benchmarks.released import GAMES, released_bot
from benchmarks.softmax import Choices, likeliest, step, vector
from benchmarks.strength import baseline
from hiddenroles.authoring import next_living
from hiddenroles.bots import heuristic_bot
from hiddenroles.bots.odds import odds_of
from hiddenroles.bots.policy import Style, fitted, named

#: Who takes the other seats, in turn, and the share of the seats that learn.
LEAGUE = [*[("own", None, 1), ("1.1", released_bot, 0.35)] * 3, ("baseline", baseline, 0.6)]
#: The logits that a move gains for each win that it adds, and what holds back rare features.
RATE, STIFFNESS = {"resistance": 20, "secret_hitler": 35}, 40
#: The share of the way back to the first weights that each round goes.
ANCHOR = 0.02
#: How much of the next step's gain in the critic's value is credited to a move.
CREDIT = 0.85


def resistance_facts(state, clues, truth):
    table, won = state.table, state.table.results.count(True)
    score = f"{won} to {len(table.results) - won}"
    leads = [
        (table.leader + n) % state.game.players in truth.side for n in range(5 - table.rejections)
    ]
    facts = named(
        f"{table.phase}, {score}, spy leads: {leads[0]}",
        f"{table.rejections}, {leads[1:2]}, {leads[-1]}",
    )
    if table.proposal:
        aboard = len(truth.side.intersection(table.proposal))
        dirty = aboard >= table.failures_needed[len(table.results)]
        trust = sum(odds_of(clues.public).suspicion[seat] for seat in table.proposal) / len(
            table.proposal
        )
        facts |= named(
            f"{table.phase}, {score}, {dirty}",
            f"{table.phase}, {table.rejections}, {dirty}",
            f"{table.phase}, {aboard}",
        )
        facts[f"{table.phase}, {dirty}, suspicion"] = 3 * trust
    return score, facts


def secret_hitler_facts(state, clues, truth):
    table, world, stage = state.table, state._world, clues.board.stage
    score = f"{table.liberal_policies} to {table.fascist_policies}"
    president, chancellor = (
        None if s is None else state.roles[s] for s in (table.president, table.chancellor)
    )
    before = table.phase in ("nomination", "vote")
    tiles = (world.deck[:3] if before else world.hand).count("liberal")
    following = state.roles[next_living(table.president, table.alive)]
    lead = len(table.alive) - 2 * len(truth.side.intersection(table.alive))
    return stage, named(
        score,
        f"{table.phase}, {stage}, {president}, {chancellor}",
        f"{table.phase}, {tiles}, {president == 'liberal'}, {chancellor == 'liberal'}",
        f"{table.phase}, {tiles}, {stage}",
        f"{table.election_tracker}, {stage}, {before and world.deck[0]}",
        f"next {following}, {stage}",
        f"lead of {lead}, {len(table.alive) < len(state.roles)}",
        f"Hitler barred: {truth.key in table.term_limited}, {stage}",
    ) | {f"deck, {stage}": 3 * world.deck.count("liberal") / max(1, len(world.deck))}


def facts_of(state, clues, league):
    """Return what the critic goes by."""
    layout, odds = clues.layout, odds_of(clues.public)
    truth = layout.seating(state.roles)
    own = resistance_facts if state.game.name == "resistance" else secret_hitler_facts
    stage, facts = own(state, clues, truth)
    side, guilt = layout.sides.index(truth.side), [odds.suspicion[seat] for seat in truth.side]
    seen = {
        "": 1,
        "truth": log(odds.sides[side] * len(layout.sides) + 0.05) / 2,
        "found": 3 * odds.sides[side],
        "least": 3 * min(guilt),
        "mean": 3 * sum(guilt) / len(guilt),
    }
    if truth.key is not None:
        seen |= {"key": 3 * odds.key[truth.key], "key suspected": 3 * odds.suspicion[truth.key]}
        for style, row in enumerate([*clues.public.joint, odds.weights]):
            true, run = row[layout.places[truth]], row[side * layout.run :][: layout.run]
            seen[f"exposed {style}"] = 3 * true**4 / (sum(x**4 for x in run) + 1e-300)
    groups = stage, league, state.game.players, truth.key is None and stage
    return facts | {f"{name}, {x}": value for name, value in seen.items() for x in groups}


def play(state, styles, learners, league, others, rng):
    """Return each step's facts, each learner's choices, and whether the hidden side won."""
    steps, made = [], []
    while state.outcome is None:
        moves, clues = {}, None
        for seat in state.to_act:
            view, options = state.observe(seat), None
            if seat in learners and len(view.legal_moves) > 1:
                player = fit.player(view, styles)
                clues, options = player.clues, player.options()
            if options:
                (taken,) = rng.choices(range(len(options)), styles[-1].chances(options.values()))
                moves[seat] = list(options)[taken]
                made.append((len(steps), view.team is clues.team, options.values(), taken))
            else:
                moves[seat] = (heuristic_bot if seat in learners else others)(view, rng)
        clues = clues or fit.player(view, styles).clues
        steps.append(facts_of(state, clues, league))
        state = state.apply_all(moves)
    return steps, made, state.outcome.team is clues.team


def gains(steps, won, critic):
    """Return what each step added to the hidden side's chance."""
    values = [*(1 / (1 + exp(-critic.score(facts))) for facts in steps), won]
    found = [0.0]
    for before, after in zip(values[-2::-1], values[::-1], strict=False):
        found.append(after - before + CREDIT * found[-1])
    return found[:0:-1]


def train(name, rounds, games, rng):
    *others, first = fitted(f"hiddenroles.games.{name}")
    own, critic, names, history = first, {}, {name: n for n, name in enumerate(first)}, []
    outcomes = Choices({})
    for number in range(rounds):
        styles, played, wins = (*others, own), [], Counter()
        for game in range(games):
            league, bot, share = LEAGUE[game % len(LEAGUE)]
            start = rng.choice(fit.TABLES[name]).start(f"train {rng.random()}")
            learners = rng.sample(range(start.game.players), round(share * start.game.players))
            played.append(play(start, styles, learners, league, bot, rng))
            steps, _, won = played[-1]
            wins[league, won] += 1
            for facts in rng.sample(steps, len(steps) // 3):
                outcomes.add([facts, {}], not won)
        critic = Style(likeliest(outcomes, 10, critic, steps=1 if number else 4))
        choices, rewards = Choices(names), []
        for steps, made, won in played:
            gained = gains(steps, won, critic)
            for at, hidden, options, taken in made:
                choices.add(options, taken)
                rewards.append(gained[at] if hidden else -gained[at])
        slopes = choices.slopes(own, rewards=np.array(rewards))
        weights = (1 - ANCHOR) * vector(names, own) + ANCHOR * vector(names, first)
        weights += RATE[name] * step(names, *slopes, STIFFNESS, fit.is_own)
        history.append(own := Style(zip(names, weights.tolist(), strict=True)))
        # The mean of the last rounds has less noise than any one of them.
        late = history[-(len(history) // 3 + 1) :]
        fit.save(name, (*others, {k: sum(style[k] for style in late) / len(late) for k in names}))
        share = wins["own", True] / (wins["own", True] + wins["own", False])
        print(f"round {number + 1}: the hidden side won {share:.0%} in self-play", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Improve the bot's weights, and replace them.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, default=20)
    parser.add_argument("--games", type=int, default=350, help="in each round")
    parser.add_argument("--seed", default="train")
    options = parser.parse_args()
    gc.set_threshold(100_000)  # It would search all the choices that are kept, over and over.
    train(options.game, options.rounds, options.games, random.Random(options.seed))


if __name__ == "__main__":
    main()
