"""Secret Hitler."""

from hiddenroles.games.secret_hitler import rules as _rules  # noqa: F401  (It registers the game.)
from hiddenroles.games.secret_hitler.events import *
from hiddenroles.games.secret_hitler.game import (
    SecretHitler as SecretHitler,
    State as State,
    View as View,
)
from hiddenroles.games.secret_hitler.model import (
    Phase as Phase,
    Policy as Policy,
    Power as Power,
    Reason as Reason,
    Role as Role,
    Setup as Setup,
    Table as Table,
    Team as Team,
)
from hiddenroles.games.secret_hitler.moves import *
from hiddenroles.lazy import export

export(globals())
