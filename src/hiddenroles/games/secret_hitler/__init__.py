"""Secret Hitler."""

from typing import TYPE_CHECKING
from hiddenroles.games.secret_hitler.rules import Rules as Rules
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

if TYPE_CHECKING:
    from hiddenroles.games.secret_hitler.knowledge import Knowledge as Knowledge
    from hiddenroles.games.secret_hitler.reconstruction import Reconstruction as Reconstruction
    from hiddenroles.games.secret_hitler.words import Words as Words

export(globals(), Knowledge="knowledge", Reconstruction="reconstruction", Words="words")
