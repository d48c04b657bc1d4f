"""Talk that programs can read: accusing a seat, vouching for one, and claiming a role.

>>> import hiddenroles as hr
>>> from hiddenroles import talk
>>> state = hr.make("resistance").start().say(0, statement=talk.Accuse(3))
>>> state.observe(None).events[-1]
Said(step=0, seat=0, text='I accuse seat 3.', statement=Accuse(target=3, ground=None))
"""

from functools import lru_cache
from typing import Any, TypeAlias

from hiddenroles.core.events import BaseStatement
from hiddenroles.core.game import Game, check_is_game
from hiddenroles.core.rules import cast_of
from hiddenroles.core.statements import Accuse, ClaimRole, Vouch
from hiddenroles.core.view import View, check_view

Statement: TypeAlias = BaseStatement

__all__ = ["Accuse", "ClaimRole", "Statement", "Vouch", "hidden_teams", "statements"]


def statements(view: View) -> tuple[Statement, ...]:
    """Return what a seat can state now, true or false; ``()`` if it may not talk.

    It can accuse or vouch for any seat, and claim any role in play. None of these has a ground yet.
    They tell nothing of the seat's secrets: all who may talk get the same.
    """
    check_view(view)
    if not view.may_speak:
        return ()
    seats, cast = range(view.game.players), cast_of(view.game)
    claims = (ClaimRole(role) for role in view.game._parts.dealt if role in cast)
    return (*map(Accuse, seats), *map(Vouch, seats), *claims)


def hidden_teams(game: Game) -> tuple[Any, ...]:
    """Return the teams that make up the hidden side: all but the game's ``main_team``.

    >>> import hiddenroles as hr
    >>> from hiddenroles import talk
    >>> [str(team) for team in talk.hidden_teams(hr.make("secret_night"))]
    ['thieves', 'spy']
    """
    check_is_game(game)
    return _hidden_teams(game)


@lru_cache(64)
def _hidden_teams(game: Game) -> tuple[Any, ...]:
    world, teams = game.start(0)._world, game._parts.members(game._parts.team)
    dealt = [*map(world.team_of, range(game.players))]
    dealt += [world._team_as(0, role) for role in world.spare_roles]
    main = game.main_team or max(teams, key=dealt.count)
    return tuple(team for team in teams if team != main)
