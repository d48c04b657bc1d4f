"""Short games, written down as a caller would."""

import itertools
import random
from collections import Counter

import hiddenroles as hr
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh

L, F = "liberal", "fascist"
FIVE, HITLER, AVALON = r.Resistance(), sh.SecretHitler(), r.Resistance(characters=["merlin"])
AYE = r.Voted(votes=[True] * 5, approved=True)
JA, NEIN = (sh.Voted(votes=[yes] * 5, approved=yes) for yes in (True, False))


def mission(number, seats, failures):
    ended = r.MissionEnded(mission=number, seats=seats, failures=failures, success=not failures)
    return [r.Proposed(leader=number - 1, seats=seats), AYE, ended]


def government(president, chancellor, policy, *private):
    enacted = sh.PolicyEnacted(policy=policy, chancellor=chancellor)
    return [sh.Nominated(president=president, chancellor=chancellor), JA, *private, enacted]


def failed(*presidents):
    rounds = ([sh.Nominated(president=p, chancellor=(p + 2) % 5), NEIN] for p in presidents)
    return [*itertools.chain(*rounds)]


WON = [*mission(1, [0, 1], 0), *mission(2, [0, 1, 2], 0), *mission(3, [0, 1], 0)]
#: Seat 2 is the President who peeks.
THREE_FASCIST = [*government(0, 1, F), *government(1, 3, F), *government(2, 4, F)]
ASSASSINATION = [
    r.RoleRevealed(seat=4, role="assassin"),
    r.Assassinated(seat=4, target=3),
    r.GameEnded(team="spies", reason="merlin_assassinated"),
]


STARTED, FIRST_ROUND = r.GameStarted(leader=0), sh.RoundStarted(president=0)


def shares(game, events, measure, seat=None, count=400):
    rng = random.Random(0)
    found = Counter(measure(hr.reconstruct(game, events, rng, seat=seat)) for _ in range(count))
    return {value: times / count for value, times in found.items()}
