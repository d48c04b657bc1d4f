"""Carrying a bot's error home from a worker."""

from __future__ import annotations

import pickle
import traceback
from contextlib import suppress
from typing import Any

from hiddenroles.core.errors import BotError
from hiddenroles.core.state import State


class Stopped:
    """A ``BotError`` on its way back from a worker, which keeps its cause as pickle would not."""

    def __init__(self, error: BotError) -> None:
        self.error = error

    def __reduce__(self) -> tuple[Any, ...]:
        error, cause = self.error, self.error.__cause__
        pickled = b""
        with suppress(Exception):
            pickled = pickle.dumps(cause)
        trace = "".join(traceback.format_exception(cause))
        return _arrived, (str(error), error.seat, error.state, pickled, trace)


def _arrived(message: str, seat: int, state: State, pickled: bytes, trace: str) -> Stopped:
    cause: BaseException = RuntimeError("the bot's own error could not be pickled")
    with suppress(Exception):
        cause = pickle.loads(pickled)
    cause.add_note(f"In the worker:\n{trace}")
    error = BotError(message, seat, state)
    error.__cause__ = cause
    return Stopped(error)
