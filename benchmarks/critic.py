"""The critic of training: a small network that sees every secret, and guesses who will win."""

from collections import deque
from math import log

import numpy as np
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.neural_network import MLPRegressor

from benchmarks.released import released_reading
from hiddenroles.authoring import clockwise, next_living
from hiddenroles.bots.policy import named
from hiddenroles.bots.reading import odds_of

#: How much of the next step's gain in the critic's value is credited to a move.
CREDIT = 0.9
#: How many of the latest rounds it studies.
REMEMBERED = 3
#: The phases by which the table has drawn its conclusions from the last round.
SETTLED = ("proposal", "assassination", "nomination", "execution")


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
    order = enumerate(clockwise(table.president, state.game.players)[:4])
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
        *[
            f"{n} on: {state.roles[s]}, {s in table.alive}, {s in table.term_limited}"
            for n, s in order
        ],
        f"not Hitler: {len(table.not_hitler)}",
    ) | {f"deck, {stage}": 3 * world.deck.count("liberal") / max(1, len(world.deck))}


def suspicions(state, odds, truth, whose):
    """Return how the seats stand by some odds: by role, and in the order in which they lead."""
    table, guilt = state.table, [odds.suspicion[seat] for seat in truth.side]
    first = table.leader if state.game.name == "resistance" else table.president
    facts = {"least": min(guilt), "most": max(guilt), "mean": sum(guilt) / len(guilt)}
    innocents = [x for seat, x in enumerate(odds.suspicion) if seat not in truth.side]
    facts |= {"least innocent": min(innocents), "most innocent": max(innocents)}
    for n, seat in enumerate(clockwise(first, state.game.players)[:4]):
        facts[f"seat {n}, {state.roles[seat]}"] = odds.suspicion[seat] - 0.4
    if truth.key is not None:
        facts |= {"key": odds.key[truth.key], "key suspected": odds.suspicion[truth.key]}
    return {f"{name}, {whose}": 2 * x for name, x in facts.items()}


class Watcher:
    """What the critic goes by in one game. The bots of 1.1 act on their own odds, not on ours."""

    def __init__(self, league, learners):
        self.league, self.learners, self.theirs = league, learners, {}

    def facts(self, state, clues):
        layout, odds = clues.layout, odds_of(clues.public)
        truth = layout.seating(state.roles)
        own = resistance_facts if state.game.name == "resistance" else secret_hitler_facts
        stage, facts = own(state, clues, truth)
        side, few = layout.sides.index(truth.side), len(self.learners) <= len(state.roles) / 2
        if self.league in ("1.1", "partisan") and state.table.phase in SETTLED:
            reading = released_reading(state.observe(None))
            theirs = reading.odds((), (), getattr(state.table, "not_hitler", ()))
            self.theirs = suspicions(state, theirs, truth, f"theirs, {few}")
            if clues.key == "merlin" and truth.key is not None:
                self.theirs["Merlin found by 1.1"] = 3 * reading.odds(truth.side, ()).key[truth.key]
        facts |= named(stage, f"{self.league}, {few}", f"{state.game.players}, {truth.key is None}")
        facts |= named(*[f"{state.roles[seat]} learns" for seat in self.learners if few])
        facts["truth"] = log(odds.sides[side] * len(layout.sides) + 0.05) / 2
        if truth.key is not None:
            run = odds.weights[side * layout.run :][: layout.run]
            true = odds.weights[layout.places[truth]]
            facts[f"key found, {few}"] = 3 / sum(min(1e9, x / true) ** 4 for x in run)
        return facts | suspicions(state, odds, truth, f"ours, {few}") | self.theirs


class Critic:
    """The hidden side's chance of a win, learned by temporal differences."""

    def __init__(self, rng):
        seed = np.random.RandomState(rng.getrandbits(32))
        self.network = MLPRegressor(
            hidden_layer_sizes=(64, 32), batch_size=256, alpha=0.003, random_state=seed
        )
        self.columns, self.rounds = DictVectorizer(dtype=np.float32), deque(maxlen=REMEMBERED)

    def gains(self, rows, games):
        """Return each step's value, and what it added. A game is its length and its result."""
        values, gains, end = self.network.predict(rows) + 0.5, [], 0
        for length, won in games:
            end += length
            found = [0.0]
            for change in np.diff([*values[end - length : end], won])[::-1].tolist():
                found.append(change + CREDIT * found[-1])
            gains.append(found[:0:-1])
        return values, gains

    def study(self, played):
        """Return what each step of some new games added, and the error. Then learn from them."""
        facts = [step for steps, _ in played for step in steps]
        games = [(len(steps), won) for steps, won in played]
        results = np.repeat([won for _, won in games], [length for length, _ in games])
        if not self.rounds:
            self.network.partial_fit(self.columns.fit_transform(facts), results - 0.5)
        self.rounds.append((self.columns.transform(facts), games))
        values, gains = self.gains(*self.rounds[-1])
        rows = sparse.vstack([rows for rows, _ in self.rounds])
        known, changes = self.gains(rows, [game for _, games in self.rounds for game in games])
        self.network.partial_fit(rows, (known + np.concatenate(changes) - 0.5).astype(np.float32))
        return gains, np.mean((values - results) ** 2)
