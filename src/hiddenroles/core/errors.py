"""The library's exceptions."""

from __future__ import annotations

import reprlib
from typing import Any, Literal

Code = Literal[
    "bad_seat",
    "not_to_act",
    "not_legal",
    "stale_step",
    "game_over",
    "may_not_speak",
    "bad_text",
    "talk_limit",
    "bad_statement",
    "not_pending",
]


class HiddenRolesError(Exception):
    """The base of the library's own errors."""


class SetupError(HiddenRolesError, ValueError):
    """Options, a seed or a setup that no game can start with.

    Also the like for what is built on a game: players' names, the bots for its seats, a
    tournament's arguments, or the ``roles`` of :func:`sample_state`.

    If a lobby's options do not go together, :func:`~hiddenroles.text.describe` says why in the
    player's language.
    """

    #: The message as the catalogs have it, and what fills its places.
    _message: tuple[str, dict[str, int]] | None = None

    @classmethod
    def _translatable(cls, message: str, **places: int) -> SetupError:
        error = cls(message.format(**places))
        error._message = message, places
        return error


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
    #: ``game_over``, ``may_not_speak``, ``bad_text``, ``talk_limit``, ``bad_statement`` or
    #: ``not_pending``.
    code: Code

    def __init__(self, message: str, code: Code) -> None:
        super().__init__(message)
        self.code = code

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.code), self.__dict__


_SHORT = reprlib.Repr()
_SHORT.maxlevel = 3
_SHORT.maxstring = 50
_SHORT.maxother = 90


def short_repr(value: object) -> str:
    """Return a caller's value as an error message quotes it: short, whatever its size."""
    try:
        return _SHORT.repr(value)
    except ValueError:  # Python refuses to print an integer of thousands of digits.
        return "a huge number"
