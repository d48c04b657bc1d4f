"""Improve the bot's own style by play: ``python -m benchmarks.train GAME``.

Each round plays some games against a league, and takes a natural policy gradient step. A critic,
which sees every secret, says how much each move changed the chance of a win.
docs/explanation/strength.md explains the method.
"""

import argparse
import gc
import random
import re
from functools import cache, partial
from itertools import cycle, islice

import numpy as np

from benchmarks import fit
from benchmarks.critic import Critic, Watcher
from benchmarks.opponents import baseline, partisan, person, player
from benchmarks.released import GAMES, released_bot
from benchmarks.softmax import Choices, step, vector
from hiddenroles.bots import heuristic_bot
from hiddenroles.bots.policy import Style, fitted

STYLES = ("own", "guest")
#: Who takes the other seats, in turn, and the share of the seats that learn.
MIXED = [("1.1", 0.8), ("people", 0.8), ("partisan", 0.8), ("people", 0.35), ("baseline", 0.5)]
LEAGUE = {
    "resistance": [*MIXED, *[("own", 1)] * 4, *[("1.1", 0.3)] * 5, ("partisan", 0.35)],
    "secret_hitler": [*MIXED, *[("own", 1)] * 4, *[("1.1", 0.35)] * 10],
}
OTHERS = {"1.1": released_bot, "partisan": partisan, "baseline": baseline}
#: The rounds, and the games of each. In the first few, only the critic learns.
ROUNDS = {"resistance": 50, "secret_hitler": 90}
BATCH = {"resistance": 1_200, "secret_hitler": 760}
WARM_UP = 3
#: The logits that a move gains for each win that it adds, and what holds back rare features.
RATE, STIFFNESS = {"resistance": 20, "secret_hitler": 25}, 40
#: The share of the way back to the first weights that each round goes: in its own style and as a
#: guest, for anyone's features and for the hidden side's. One game does not show the whole cost of
#: a tell, which is that the table learns to read it. Left freer, its own Liberals win nine in ten.
ANCHORS = {"resistance": [(0.03, 0.12)] * 2, "secret_hitler": [(0.12, 0.12), (0.03, 0.03)]}
#: What is added to the two styles of Secret Hitler at the end. In its own, a Fascist must now and
#: then cover, keep silent or be rash, or the move that it never makes would go unsuspected. Both
#: learn to reject nearly every early government, which wins little and looks guilty to others.
TOUCHES = [
    {
        f"{verb}: {who} at {n} Liberal": change
        for who, change in (("a Fascist", -4.5), ("Hitler", 3))
        for verb in ("discard", "enact")
        for n in range(3)
    }
    | {"claim: a Fascist is silent": 2.4, "vote: early": 5, "vote: middle": 1.5},
    {f"enact: Hitler at {n} Liberal": -4 for n in range(3)}
    | {"vote: early": 13.5, "vote: middle": 8},
]
#: The share of the learners' moves that are made at random, so that it finds what it never tries.
EXPLORE = 0.06
HIDDEN_SIDE = re.compile(r": (spy|a Fascist|Hitler|\d for)")
#: What people expect of a teammate is not trained, or the bots would agree on a code of their own.
MANNERS = re.compile("(claim|peek|report|discard|enact): a Liberal|claim: convicts|vote: last")
#: Among its own kind, a telltale motive is trained only where a single move can decide the game.
DECISIVE = re.compile("near|blocking|(on|picks) Hitler.*zone")


@cache
def is_trained(name, as_guest=True):
    cheap = fit.TELLTALE.match(name) and not DECISIVE.search(name)
    return fit.is_own(name) and not MANNERS.match(name) and (as_guest or not cheap)


def play(state, styles, learners, league, rng):
    """Return each step's facts, each learner's choices, and whether the hidden side won."""
    steps, made, watcher = [], [], Watcher(league, learners)
    others = partial(person, styles=styles) if league == "people" else OTHERS.get(league)
    while state.outcome is None:
        moves, clues = {}, None
        for seat in state.to_act:
            view, options = state.observe(seat), None
            if seat in learners and len(view.legal_moves) > 1:
                choice = player(view, styles)
                clues, options = choice.clues, choice.options()
            if not options:
                moves[seat] = (heuristic_bot if seat in learners else others)(view, rng)
            elif any(is_trained(name) for own in options.values() for name in own):
                style = clues.public.style
                chances = None if rng.random() < EXPLORE else style.chances(options.values())
                (taken,) = rng.choices(range(len(options)), chances)
                moves[seat] = list(options)[taken]
                guest, hidden = style is styles[-1], view.team is clues.team
                made.append((guest, len(steps), hidden, options.values(), taken))
            else:
                moves[seat] = clues.public.style.pick(options, rng)
        clues = clues or player(view, styles).clues
        steps.append(watcher.facts(state, clues))
        state = state.apply_all(moves)
    return steps, made, state.outcome.team is clues.team


class Learner:
    """One style, as training changes it."""

    def __init__(self, game, first, as_guest):
        self.first, self.history = first, [first]
        self.trains = partial(is_trained, as_guest=as_guest)
        self.rate, self.anchors = RATE[game], ANCHORS[game][as_guest]
        self.touches = Style(TOUCHES[as_guest] if game == "secret_hitler" else {})
        self.names = {name: n for n, name in enumerate(first)}
        self.choices, self.rewards = Choices(self.names), []

    def improve(self):
        """Take one step, by the choices that were made since the last."""
        names, style = self.names, self.history[-1]
        slopes = self.choices.slopes(style, rewards=np.array(self.rewards), explore=EXPLORE)
        anchors = np.array([self.anchors[bool(HIDDEN_SIDE.search(name))] for name in names])
        weights = (1 - anchors) * vector(names, style) + anchors * vector(names, self.first)
        weights += self.rate * step(names, *slopes, STIFFNESS, self.trains)
        self.history.append(Style(zip(names, weights.tolist(), strict=True)))
        self.choices, self.rewards = Choices(names), []

    def settled(self):
        """Return the mean of the last rounds, which has less noise than any one of them."""
        late = self.history[-(len(self.history) // 3 + 1) :]
        means = {name: sum(style[name] for style in late) / len(late) for name in self.names}
        return {name: x + self.touches[name] * (len(self.history) > 1) for name, x in means.items()}


def train(name, rounds, games, only, rng):
    *others, own, guest = fitted(f"hiddenroles.games.{name}")
    both = [Learner(name, own, False), Learner(name, guest, True)]
    trained = [as_guest for as_guest, style in enumerate(STYLES) if only in (None, style)]
    critic, leagues = Critic(rng), [x for x in LEAGUE[name] if (x[1] < 0.5) in trained]
    for number in range(rounds):
        styles, played = (*others, *(learner.history[-1] for learner in both)), []
        for league, share in islice(cycle(leagues), games):
            start = rng.choice(fit.TABLES[name]).start(f"train {rng.random()}")
            learners = rng.sample(range(start.game.players), round(share * start.game.players))
            played.append(play(start, styles, learners, league, rng))
        gains, error = critic.study([(steps, won) for steps, _, won in played])
        if number >= WARM_UP:
            for (_, made, _), gained in zip(played, gains, strict=True):
                for as_guest, at, hidden, options, taken in made:
                    if as_guest in trained:
                        both[as_guest].choices.add(options, taken)
                        both[as_guest].rewards.append(gained[at] if hidden else -gained[at])
            for as_guest in trained:
                both[as_guest].improve()
            fit.save(name, (*others, *(learner.settled() for learner in both)))
        print(f"round {number + 1}: the critic's squared error is {error:.4f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description="Improve the bot's weights, and replace them.")
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--games", type=int, help="in each round")
    parser.add_argument("--only", choices=STYLES, help="train just one of its styles")
    parser.add_argument("--seed", default="train")
    options = parser.parse_args()
    gc.set_threshold(100_000)  # It would search all the choices that are kept, over and over.
    rounds, games = options.rounds or ROUNDS[options.game], options.games or BATCH[options.game]
    train(options.game, rounds, games, options.only, random.Random(options.seed))


if __name__ == "__main__":
    main()
