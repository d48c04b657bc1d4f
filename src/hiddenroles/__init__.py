"""A rules engine for hidden-role games, with immutable states and views that cannot leak.

>>> import hiddenroles as hr
>>> state = hr.make("resistance", players=5).start(seed=42)
>>> view = state.observe(state.to_act[0])
>>> state.apply(view.seat, view.legal_moves[0]).to_act
(0, 1, 2, 3, 4)
"""

from typing import TYPE_CHECKING, TypeAlias

from hiddenroles.core.errors import (
    DecodeError,
    HiddenRolesError,
    IllegalMoveError,
    SetupError,
)
from hiddenroles.core.events import BaseEvent, Said
from hiddenroles.core.fields import Seat
from hiddenroles.core.game import Game
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.outcome import Outcome, Standing, standings
from hiddenroles.core.rng import Rng
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.lazy import load_on_use
from hiddenroles.registration.registry import GAMES, make

if TYPE_CHECKING:
    from hiddenroles.data.codec import (
        json_schema,
        move_from_data,
        outcome_from_data,
        statement_from_data,
        to_data,
        view_from_data,
    )
    from hiddenroles.data.records import Frame, decisions, dumps, loads, replay
    from hiddenroles.data.timeline import timeline
    from hiddenroles.inference.reconstruct import reconstruct
    from hiddenroles.inference.sampling import playout, possible_roles, sample_state
    from hiddenroles.playing import Bot, play, play_async
    from hiddenroles.playing.errors import BotError
    from hiddenroles.text.options import options_schema
else:
    # A program pays only for importing the parts that it uses.
    load_on_use(
        globals(),
        {
            "data.codec": (
                "json_schema move_from_data outcome_from_data statement_from_data to_data"
                " view_from_data"
            ),
            "data.records": "Frame decisions dumps loads replay",
            "data.timeline": "timeline",
            "inference.sampling": "playout possible_roles sample_state",
            "playing": "Bot play play_async",
            "inference.reconstruct": "reconstruct",
            "text.options": "options_schema",
            "playing.errors": "BotError",
        },
    )


Move: TypeAlias = BaseMove
Event: TypeAlias = BaseEvent

__version__ = "1.2.0"

__all__ = [
    "GAMES",
    "Bot",
    "BotError",
    "DecodeError",
    "Event",
    "Frame",
    "Game",
    "HiddenRolesError",
    "IllegalMoveError",
    "Move",
    "Outcome",
    "Rng",
    "Said",
    "Seat",
    "SetupError",
    "Standing",
    "State",
    "View",
    "decisions",
    "dumps",
    "json_schema",
    "loads",
    "make",
    "move_from_data",
    "options_schema",
    "outcome_from_data",
    "play",
    "play_async",
    "playout",
    "possible_roles",
    "reconstruct",
    "replay",
    "sample_state",
    "standings",
    "statement_from_data",
    "timeline",
    "to_data",
    "view_from_data",
]
