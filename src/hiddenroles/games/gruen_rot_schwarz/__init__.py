"""Grün Rot Schwarz."""

from hiddenroles import Standing as Standing, standings as standings
from hiddenroles.games.gruen_rot_schwarz import rules as _rules  # noqa: F401  (It registers the game.)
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

export(globals(), "standings")
