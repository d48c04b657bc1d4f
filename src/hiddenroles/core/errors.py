"""The library's exceptions."""

from __future__ import annotations

import reprlib
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from hiddenroles.core.state import State

Code = Literal[
    "bad_seat",
    "not_to_act",
    "not_legal",
    "stale_step",
    "game_over",
    "may_not_speak",
    "bad_text",
    "talk_limit",
]


class HiddenRolesError(Exception):
    """The base of the library's own errors."""


class SetupError(HiddenRolesError, ValueError):
    """Options, a seed or a setup that no game can start with.

    Also the like for what is built on a game: players' names, the bots for its seats, a
    tournament's arguments, or the ``roles`` of :func:`sample_state`.
    """


class DecodeError(HiddenRolesError, ValueError):
    """A record, JSON data or typed text that cannot be read. The message says where."""

    #: The one legal move that a text which :func:`~hiddenroles.text.parse_move` refused probably
    #: meant, or else ``None``. It is a guess, so play it only if the player confirms it.
    suggestion: Any = None


class IllegalMoveError(HiddenRolesError, ValueError):
    """A move or message that the rules refuse. The state is as it was.

    The message names neither the move's values nor the legal moves. Still, show it only to the
    mover: that a mission card or a discard was refused at all can tell a role or a hand.
    """

    #: Why, for programs: ``bad_seat``, ``not_to_act``, ``not_legal``, ``stale_step``,
    #: ``game_over``, ``may_not_speak``, ``bad_text`` or ``talk_limit``.
    code: Code

    def __init__(self, message: str, code: Code) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code), self.__dict__


class BotError(HiddenRolesError):
    """A bot raised, or answered with an illegal move. ``__cause__`` is the original error."""

    #: The seat that the bot was playing.
    seat: int
    #: The game so far, with the other seats' answers kept, from which play can go on.
    state: State

    def __init__(self, message: str, seat: int, state: State) -> None:
        super().__init__(message)
        self.seat = seat
        self.state = state

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.seat, self.state), self.__dict__


_SHORT = reprlib.Repr()
_SHORT.maxlevel = 3
_SHORT.maxstring = 50
_SHORT.maxother = 90


def shown(value: object) -> str:
    """Return a caller's value as an error message quotes it: short, whatever its size."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
