"""Secret Hitler's secrets, and what a seat sees of them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from hiddenroles.core import world
from hiddenroles.core.frozen import cached, drafters, put
from hiddenroles.games.secret_hitler import events
from hiddenroles.games.secret_hitler.model import TEAM_OF, Phase, Policy, Role, Table, Team

if TYPE_CHECKING:
    from hiddenroles.games.secret_hitler.game import SecretHitler  # noqa: F401

    draft = events
else:
    draft = drafters(events)

#: The phases in which a government holds tiles.
IN_SESSION = frozenset({Phase.DISCARD, Phase.ENACT, Phase.VETO})


@attrs.define(init=False, repr=False, getstate_setstate=False)
class World(world.World["SecretHitler", Table, Role]):
    """A game of Secret Hitler between two steps."""

    #: Top tile first.
    deck: tuple[Policy, ...] = ()
    discards: tuple[Policy, ...] = ()
    #: The tiles that the government holds, sorted, so as not to tell the order in which they came.
    hand: tuple[Policy, ...] = ()
    #: What is left of ``Setup.reshuffles``.
    wishes: tuple[tuple[Policy, ...], ...] = ()
    #: Whether the last government's policy was Fascist, and so may grant a power.
    power_due: bool = False
    #: Each investigation's President and target, in order.
    investigations: tuple[tuple[int, int], ...] = ()

    def team_of(self, seat: int) -> Team:
        return TEAM_OF[self.roles[seat]]

    def may_speak(self, seat: int) -> bool:
        table = self.table
        if table.phase in IN_SESSION and seat in (table.president, table.chancellor):
            return False
        return seat in table.alive

    def add_secrets(self, view: Any, seat: int | None) -> None:
        view.hand = self.hand if self.hand and seat == holder(self.table) else ()
        view.known_parties = parties_of(view.known_roles)
        for president, target in self.investigations:
            if president == seat:
                view.known_parties = put(view.known_parties, target, self.team_of(target))


@cached(4096)
def parties_of(roles: tuple[Role | None, ...]) -> tuple[Team | None, ...]:
    return tuple([None if role is None else TEAM_OF[role] for role in roles])


def holder(table: Table) -> int | None:
    """Return who holds the tiles while a government is in session."""
    return table.president if table.phase is Phase.DISCARD else table.chancellor
