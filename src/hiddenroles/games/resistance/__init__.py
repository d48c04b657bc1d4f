"""The Resistance, with The Plot Thickens, Merlin and his company, and the Lady of the Lake."""

from typing import TYPE_CHECKING
from .rules import Rules as Rules
from .events import *
from .game import Resistance as Resistance, State as State, View as View
from .model import (
    Phase as Phase,
    Plot as Plot,
    Reason as Reason,
    Role as Role,
    Setup as Setup,
    Table as Table,
    Team as Team,
)
from .moves import *
from hiddenroles.lazy import export

if TYPE_CHECKING:
    from .knowledge import Knowledge as Knowledge
    from .reconstruction import Reconstruction as Reconstruction
    from .words import Words as Words

export(globals(), Knowledge="knowledge", Reconstruction="reconstruction", Words="words")
