"""The Resistance, with The Plot Thickens, Merlin and his company, and the Lady of the Lake."""

from typing import TYPE_CHECKING
from hiddenroles.games.resistance.rules import Rules as Rules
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

if TYPE_CHECKING:
    from hiddenroles.games.resistance.knowledge import Knowledge as Knowledge
    from hiddenroles.games.resistance.reconstruction import Reconstruction as Reconstruction
    from hiddenroles.games.resistance.words import Words as Words

export(globals(), Knowledge="knowledge", Reconstruction="reconstruction", Words="words")
