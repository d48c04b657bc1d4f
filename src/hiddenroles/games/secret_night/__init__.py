"""Secret Night."""

from typing import TYPE_CHECKING
from .rules import Rules as Rules
from .board import MANOR as MANOR, Board as Board, Space as Space, SpaceKind as SpaceKind
from .events import *
from .game import SecretNight as SecretNight, State as State, View as View
from .model import (
    DECK as DECK,
    Action as Action,
    Card as Card,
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

export(globals(), Knowledge="knowledge", Words="words")
