"""Grün Rot Schwarz."""

from hiddenroles import Standing as Standing, standings as standings
from typing import TYPE_CHECKING
from hiddenroles.games.gruen_rot_schwarz.rules import Rules as Rules
from hiddenroles.games.gruen_rot_schwarz.events import *
from hiddenroles.games.gruen_rot_schwarz.game import (
    GruenRotSchwarz as GruenRotSchwarz,
    State as State,
    View as View,
)
from hiddenroles.games.gruen_rot_schwarz.model import (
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
from hiddenroles.games.gruen_rot_schwarz.moves import *
from hiddenroles.lazy import export

if TYPE_CHECKING:
    from hiddenroles.games.gruen_rot_schwarz.knowledge import Knowledge as Knowledge
    from hiddenroles.games.gruen_rot_schwarz.words import Words as Words

export(globals(), "standings", Knowledge="knowledge", Words="words")
