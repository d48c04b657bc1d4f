"""Secret Night."""

from hiddenroles.games.secret_night import rules as _rules  # noqa: F401  (It registers the game.)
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

export(globals())
