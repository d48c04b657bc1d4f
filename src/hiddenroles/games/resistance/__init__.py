"""The Resistance, with The Plot Thickens, Merlin and his company, and the Lady of the Lake."""

from hiddenroles.games.resistance import rules as _rules  # noqa: F401  (It registers the game.)
from hiddenroles.games.resistance.events import *
from hiddenroles.games.resistance.game import Resistance as Resistance, State as State, View as View
from hiddenroles.games.resistance.model import (
    Phase as Phase,
    Plot as Plot,
    Reason as Reason,
    Role as Role,
    Setup as Setup,
    Table as Table,
    Team as Team,
)
from hiddenroles.games.resistance.moves import *
from hiddenroles.lazy import export

export(globals())
