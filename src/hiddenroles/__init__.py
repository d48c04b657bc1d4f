"""A rules engine for hidden-role games, with immutable states and views that cannot leak.

>>> import hiddenroles as hr
>>> state = hr.make("resistance", players=5).start(seed=42)
>>> view = state.observe(state.to_act[0])
>>> state.apply(view.seat, view.legal_moves[0]).to_act
(0, 1, 2, 3, 4)
"""

from hiddenroles.core.errors import (
    BotError,
    DecodeError,
    HiddenRolesError,
    IllegalMoveError,
    SetupError,
)
from hiddenroles.core.game import Game
from hiddenroles.core.model import Outcome, Said
from hiddenroles.core.rng import Rng
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.data.codec import json_schema, move_from_data, to_data, view_from_data
from hiddenroles.data.records import Frame, dumps, loads, replay
from hiddenroles.inference import playout, possible_roles, sample_state
from hiddenroles.playing import Bot, play, play_async
from hiddenroles.registry import GAMES, make

__version__ = "1.0.0"

__all__ = [
    "GAMES",
    "Bot",
    "BotError",
    "DecodeError",
    "Frame",
    "Game",
    "HiddenRolesError",
    "IllegalMoveError",
    "Outcome",
    "Rng",
    "Said",
    "SetupError",
    "State",
    "View",
    "dumps",
    "json_schema",
    "loads",
    "make",
    "move_from_data",
    "play",
    "play_async",
    "playout",
    "possible_roles",
    "replay",
    "sample_state",
    "to_data",
    "view_from_data",
]
