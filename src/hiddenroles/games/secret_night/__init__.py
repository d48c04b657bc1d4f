"""Secret Night."""

from typing import TYPE_CHECKING
from hiddenroles.games.secret_night.rules import Rules as Rules
from hiddenroles.games.secret_night.board import (
    MANOR as MANOR,
    Board as Board,
    Space as Space,
    SpaceKind as SpaceKind,
)
from hiddenroles.games.secret_night.events import *
from hiddenroles.games.secret_night.game import (
    SecretNight as SecretNight,
    State as State,
    View as View,
)
from hiddenroles.games.secret_night.model import (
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
from hiddenroles.games.secret_night.moves import *
from hiddenroles.lazy import export

if TYPE_CHECKING:
    from hiddenroles.games.secret_night.knowledge import Knowledge as Knowledge
    from hiddenroles.games.secret_night.words import Words as Words

export(globals(), Knowledge="knowledge", Words="words")
