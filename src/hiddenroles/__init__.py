"""A rules engine for hidden-role games, with immutable states and views that cannot leak.

>>> import hiddenroles as hr
>>> state = hr.make("resistance", players=5).start(seed=42)
>>> view = state.observe(state.to_act[0])
>>> state.apply(view.seat, view.legal_moves[0]).to_act
(0, 1, 2, 3, 4)
"""

from importlib import import_module
from typing import TYPE_CHECKING, TypeAlias

from hiddenroles.core.errors import (
    BotError,
    DecodeError,
    HiddenRolesError,
    IllegalMoveError,
    SetupError,
)
from hiddenroles.core.game import Game
from hiddenroles.core.match import Standing, standings
from hiddenroles.core.model import BaseEvent, BaseMove, Outcome, Said, Seat
from hiddenroles.core.rng import Rng
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.registry import GAMES, make

if TYPE_CHECKING:
    from hiddenroles.data.codec import (
        json_schema,
        move_from_data,
        outcome_from_data,
        to_data,
        view_from_data,
    )
    from hiddenroles.data.records import Frame, dumps, loads, replay
    from hiddenroles.data.timeline import timeline
    from hiddenroles.inference.reconstruct import reconstruct
    from hiddenroles.inference.sampling import playout, possible_roles, sample_state
    from hiddenroles.playing import Bot, play, play_async
    from hiddenroles.text.options import options_schema
else:
    # Loaded on first use, so that a program pays only for the parts that it needs.
    _LAZY = {
        "data.codec": (
            "json_schema",
            "move_from_data",
            "outcome_from_data",
            "to_data",
            "view_from_data",
        ),
        "data.records": ("Frame", "dumps", "loads", "replay"),
        "data.timeline": ("timeline",),
        "inference.sampling": ("playout", "possible_roles", "sample_state"),
        "playing": ("Bot", "play", "play_async"),
        "inference.reconstruct": ("reconstruct",),
        "text.options": ("options_schema",),
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


Move: TypeAlias = BaseMove
Event: TypeAlias = BaseEvent

__version__ = "1.2.0.dev0"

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
    "timeline",
    "to_data",
    "view_from_data",
]
