"""What statements tell. A seat of the main team is right more often than chance would have it.

A seat of the hidden side may say anything, so a statement counts as far as its speaker is trusted.
Talk can cost the speaker trust, but earns none: anyone can say what the table already believes.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from typing import Any

from hiddenroles.core.events import Said
from hiddenroles.core.game import Game
from hiddenroles.core.rules import cast_of
from hiddenroles.core.view import View
from hiddenroles.inference.deals import Cell
from hiddenroles.talk import Accuse, ClaimRole, Statement, Vouch, hidden_teams

#: The seats of the hidden side.
Side = frozenset[int]

#: How many times likelier the main team is to make a true statement than a false one. At 1.5,
#: it pays a spy to slander innocents.
INSIGHT = 1.25
#: How many times likelier the hidden side is to say what convicts whoever says it.
CONFESSION = 500


@lru_cache(64)
def roles_on(game: Game, *teams: Any) -> frozenset[Any]:
    """Return the roles that are dealt to these teams. A spare role may take a few deals to meet."""
    found: dict[Any, Any] = {}
    for seed in range(100):
        if len(found) < len(set(cast_of(game))):
            world = game.start(seed)._world
            found |= {world.roles[seat]: world.team_of(seat) for seat in range(game.players)}
    return frozenset(role for role, team in found.items() if team in teams)


def statements_in(view: View) -> list[tuple[int, Statement]]:
    """Return what the other seats have stated, each with its speaker, once and with no ground."""
    found: dict[tuple[int, Statement], None] = {}
    for event in view.events:
        if isinstance(event, Said) and (said := event.statement) and event.seat != view.seat:
            bare = type(said)(said.target) if isinstance(said, Accuse | Vouch) else said
            found[event.seat, bare] = None
    return list(found)


def heard(
    view: View, sides: Sequence[Side], weights: Sequence[float], cells: Sequence[Cell] = ()
) -> list[float]:
    """Return what talk multiplies the weight of each side by. With its cell, role claims count."""
    said, cast = statements_in(view), cast_of(view.game)
    hidden, innocents = (
        roles_on(view.game, *hidden_teams(view.game)),
        view.game.players - len(sides[0]),
    )
    # Those who say the same have mostly seen the same, and who says much means each thing less.
    echoes = Counter(statement for _, statement in said)
    factors = [1.0] * len(sides)
    for speaker in dict.fromkeys(seat for seat, _ in said):
        own = [statement for seat, statement in said if seat == speaker]
        honest = [float(speaker not in side) for side in sides]
        fits, by_chance, confessed = honest, 1.0, False
        for statement in own:
            match statement:
                case ClaimRole(role) if cells and role not in hidden:
                    truths = [(role in cell[speaker]) / len(cell[speaker]) for cell in cells]
                    guess = min(1, cast.count(role) / max(1, innocents))
                case Accuse(target) | Vouch(target) if target != speaker:
                    accuses = isinstance(statement, Accuse)
                    truths = [(target in side) == accuses for side in sides]
                    guess = (len(sides[0]) if accuses else innocents - 1) / (view.game.players - 1)
                case _:
                    confessed |= statement in (Accuse(speaker), *map(ClaimRole, hidden))
                    continue
            wrong = INSIGHT ** -(min(1, 2 / len(own)) / echoes[statement] ** 0.5)
            fits = [fit * (wrong + (1 - wrong) * x) for fit, x in zip(fits, truths, strict=True)]
            by_chance *= wrong + (1 - wrong) * guess
        if trust := sum(map(mul, honest, weights)):
            scale = max(by_chance, sum(map(mul, fits, weights)) / trust) * CONFESSION**confessed
            factors = [x * (fit / scale or 1) for x, fit in zip(factors, fits, strict=True)]
    return factors
