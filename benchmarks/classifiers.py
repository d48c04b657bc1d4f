"""``heuristic_bot`` with beliefs that are fitted on its own play, to find what gives it away."""

from collections import Counter
from functools import partial
from math import exp
from unittest import mock

import attrs

import hiddenroles as hr
from hiddenroles.bots import Beliefs, heuristic_bot
from hiddenroles.bots.odds import Weights
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games.gruen_rot_schwarz import bot as grs_bot
from hiddenroles.games.gruen_rot_schwarz.clues import Tell
from hiddenroles.games.secret_night.bot import estimates as secret_night_bot


def classifier(game, games):
    """Return the bot, fitted on so many games."""

    def states(seed):
        found = []
        hr.play(game.start(f"training {seed}"), heuristic_bot, on_state=found.append)
        return [state for state in found if state.step and not state._pending]

    fitter = by_clues if game.name in ("resistance", "secret_hitler") else by_deeds
    return fitter(game, map(states, range(games)))


def by_clues(game, games):
    """Fit the game's own model anew."""
    from benchmarks import fit  # noqa: PLC0415

    basis = fit.Basis()
    cases = fit.cases_of(games, basis)
    weights, choose = Weights(fit.named(basis, fit.fit(cases, 10))), game._parts.part("bot")
    return lambda view, rng: (
        choose(view, rng, weights) if len(view.legal_moves) > 1 else view.legal_moves[0]
    )


def deeds(view):
    """Return, per seat, how often it did each kind of thing in public."""
    done, day = [Counter() for _ in range(view.game.players)], 0
    for event in view.events:
        if isinstance(event, grs.Voted):
            day += 1
            for seat, target in enumerate(event.votes):
                if target is not None:
                    role = view.known_roles[target] == "activist"
                    done[seat]["votes", day == 1, role, min(event.votes.count(target), 3)] += 1
        elif not event.private:
            fields = attrs.asdict(event)
            details = [v for k, v in fields.items() if isinstance(v, bool | str) or k == "face"]
            if (seat := fields.get("seat", fields.get("roller"))) is not None:
                done[seat][type(event).__name__,] += 1
                done[seat][type(event).__name__, *details] += 1
    return done


def by_deeds(game, games):
    """Fit a logistic regression of a seat's side on its deeds, and weigh each seat by that."""
    import numpy as np  # noqa: PLC0415
    from scipy import optimize, special  # noqa: PLC0415

    reading, rows, hidden = game._parts.part("beliefs"), [], []
    for states in games:
        for state in states[len(states) // 5 :: len(states) // 4]:
            view = state.observe(None)
            for seat, done in enumerate(deeds(view)):
                if view.known_roles[seat] is None:
                    rows.append(done + Counter(["constant"]))
                    hidden.append(state.roles[seat] in reading.hidden)
    names = list({name: None for row in rows for name in row})
    counts = np.array([[row[name] for name in names] for row in rows], float)

    def loss(weights):
        scores = counts @ weights
        total = np.logaddexp(0, scores).sum() - scores @ hidden + weights @ weights * 2
        return total, (special.expit(scores) - hidden) @ counts + weights * 4

    found = optimize.minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B")
    weights = Weights(zip(names, found.x.tolist(), strict=True))

    def read(view):
        model = reading(view)
        scores = [sum(weights[name] * n for name, n in done.items()) for done in deeds(view)]
        model.clues = [Tell(seat, exp(score)) for seat, score in enumerate(scores)]
        return model

    return partial(reading_with, read)


def reading_with(read, view, rng):
    def beliefs(view):
        with mock.patch.dict(view.game._parts.optional, beliefs=read):
            return Beliefs(view)

    with (
        mock.patch.object(grs_bot, "Clues", read),
        mock.patch.object(secret_night_bot, "beliefs", beliefs),
    ):
        return heuristic_bot(view, rng)
