"""Improve the bot's own style by play: ``python -m benchmarks.train GAME``.

Each round plays some games against a league, and takes a natural policy gradient step. A critic,
which sees every secret, says how much each move changed the chance of a win.
docs/explanation/strength.md explains the method.
"""

import argparse
import gc
import random
import re
from collections import deque
from functools import cache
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
#: The games of a round.
BATCH = {"resistance": 1_500, "secret_hitler": 700}
#: The logits that a move gains for each win that it adds, and what holds back rare features.
RATE, STIFFNESS = {"resistance": 20, "secret_hitler": 35}, 40
#: The share of the way back to the first weights that each round goes.
ANCHOR = 0.025
#: The same for the motives that give the hidden side away, in its own style and as a guest. One
#: game does not show their whole cost, which is that the table learns to read them.
DISGUISE = {"resistance": (0.2, 0.2), "secret_hitler": (0.2, ANCHOR)}
#: How much of the next step's gain in the critic's value is credited to a move.
CREDIT = 0.85
#: How many of the latest steps the critic is fitted to.
REMEMBERED = 60_000
#: The share of the learners' moves that are made at random, so that it finds what it never tries.
EXPLORE = 0.06
#: What people expect of a teammate is not trained, or the bots would agree on a code of their own.
MANNERS = re.compile("(claim|peek|report|discard|enact): a Liberal|claim: convicts|vote: last")


@cache
def is_trained(name):
    return fit.is_own(name) and not MANNERS.match(name)


def anchor(name, disguise):
    return disguise if fit.TELLTALE.match(name) and ": Merlin" not in name else ANCHOR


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
    later = world.deck[3 * before :]
    following = state.roles[next_living(table.president, table.alive)]
    lead = len(table.alive) - 2 * len(truth.side.intersection(table.alive))
    return stage, named(
        score,
        f"{table.phase}, {stage}, {president}, {chancellor}",
        f"{table.phase}, {tiles}, {president == 'liberal'}, {chancellor == 'liberal'}",
        f"{table.phase}, {tiles}, {stage}",
        f"{table.election_tracker}, {stage}, {before and world.deck[0]}",
        *[f"then {later[n : n + 3].count('liberal')}, {n}, {stage}" for n in (0, 3, 6)],
        f"next {following}, {stage}",
        f"{score}, {chancellor == 'hitler'}, {table.phase == 'vote'}",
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
        styles = map(clues.styles.index, clues.public.styles)
        for style, row in [*zip(styles, clues.public.joint, strict=True), ("any", odds.weights)]:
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
            if options and any(is_trained(name) for own in options.values() for name in own):
                chances = None if rng.random() < EXPLORE else clues.style.chances(options.values())
                (taken,) = rng.choices(range(len(options)), chances)
                moves[seat] = list(options)[taken]
                guest, hidden = clues.style is styles[-1], view.team is clues.team
                made.append((guest, len(steps), hidden, options.values(), taken))
            elif options:
                moves[seat] = clues.style.pick(options, rng)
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


class Learner:
    """One style, as training changes it."""

    def __init__(self, first, rate, disguise):
        self.first, self.rate, self.disguise, self.history = first, rate, disguise, [first]
        self.names = {name: n for n, name in enumerate(first)}
        self.choices, self.rewards = Choices(self.names), []

    def improve(self):
        """Take one step, by the choices that were made since the last."""
        names, style = self.names, self.history[-1]
        slopes = self.choices.slopes(style, rewards=np.array(self.rewards), explore=EXPLORE)
        anchors = np.array([anchor(name, self.disguise) for name in names])
        weights = (1 - anchors) * vector(names, style) + anchors * vector(names, self.first)
        weights += self.rate * step(names, *slopes, STIFFNESS, is_trained)
        self.history.append(Style(zip(names, weights.tolist(), strict=True)))
        self.choices, self.rewards = Choices(names), []

    def settled(self):
        """Return the mean of the last rounds, which has less noise than any one of them."""
        late = self.history[-(len(self.history) // 3 + 1) :]
        return {name: sum(style[name] for style in late) / len(late) for name in self.names}


def train(name, rounds, games, rng):
    *others, own, guest = fitted(f"hiddenroles.games.{name}")
    both = [*map(Learner, (own, guest), [RATE[name]] * 2, DISGUISE[name])]
    critic, recent, facts_met = {}, deque(maxlen=REMEMBERED), {}
    for number in range(rounds):
        styles, played = (*others, *(learner.history[-1] for learner in both)), []
        for game in range(games):
            league, bot, share = LEAGUE[game % len(LEAGUE)]
            start = rng.choice(fit.TABLES[name]).start(f"train {rng.random()}")
            learners = rng.sample(range(start.game.players), round(share * start.game.players))
            played.append(play(start, styles, learners, league, bot, rng))
            steps, _, won = played[-1]
            recent.extend((facts, won) for facts in rng.sample(steps, len(steps) // 5))
        outcomes = Choices(facts_met)
        for facts, won in recent:
            outcomes.add([facts, {}], not won)
        critic = Style(likeliest(outcomes, 10, critic, steps=1 if number else 4))
        for steps, made, won in played:
            gained = gains(steps, won, critic)
            for as_guest, at, hidden, options, taken in made:
                both[as_guest].choices.add(options, taken)
                both[as_guest].rewards.append(gained[at] if hidden else -gained[at])
        counts = [len(learner.rewards) for learner in both]
        for learner in both:
            if learner.rewards:
                learner.improve()
        fit.save(name, (*others, *(learner.settled() for learner in both)))
        print(
            f"round {number + 1}: {counts[0]} moves of its own, {counts[1]} as a guest", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description="Improve the bot's weights, and replace them.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--games", type=int, help="in each round")
    parser.add_argument("--seed", default="train")
    options = parser.parse_args()
    gc.set_threshold(100_000)  # It would search all the choices that are kept, over and over.
    games = options.games or BATCH[options.game]
    train(options.game, options.rounds, games, random.Random(options.seed))


if __name__ == "__main__":
    main()
