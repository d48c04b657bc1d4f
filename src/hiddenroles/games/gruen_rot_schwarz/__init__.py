"""Grün Rot Schwarz."""

from hiddenroles import Standing as Standing, standings as standings
from typing import TYPE_CHECKING
from .rules import Rules as Rules
from .events import *
from .game import GruenRotSchwarz as GruenRotSchwarz, State as State, View as View
from .model import (
    CARDS as CARDS,
    DICE as DICE,
    MATCH_GAMES as MATCH_GAMES,
    ActionCard as ActionCard,
    Colour as Colour,
    Phase as Phase,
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
    from .words import Words as Words

export(globals(), "standings", Knowledge="knowledge", Words="words")
