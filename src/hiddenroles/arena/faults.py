"""What happens when a bot fails: it is covered for, or its error is carried home."""

from __future__ import annotations

import pickle
import traceback
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

from hiddenroles.core.checks import MAX_MESSAGE, as_text
from hiddenroles.core.errors import BotError
from hiddenroles.core.model import BaseMove
from hiddenroles.core.state import State
from hiddenroles.core.view import View


class Guard:
    """Stands in front of a bot. Where the bot fails, it notes the seat and plays passively."""

    def __init__(self, bot: Any, faults: list[int]) -> None:
        self._bot = bot
        self._faults = faults

    def for_seat(self, view: View) -> Guard:
        bot = self._bot
        if hasattr(bot, "for_seat"):
            # If this fails there is no bot, and so each of the seat's moves is a fault too.
            bot = self._attempt(view, lambda: self._bot.for_seat(view), callable)
        return (_TalkingGuard if hasattr(bot, "speak") else Guard)(bot, self._faults)

    def __call__(self, view: View, rng: Random, /) -> Any:
        move = self._attempt(
            view,
            lambda: self._bot(view, rng),
            lambda move: isinstance(move, BaseMove) and move._listed() in view.legal_moves,
        )
        return view.default_move if move is None else move

    def _attempt(self, view: View, call: Callable[[], Any], valid: Callable[[Any], object]) -> Any:
        with suppress(Exception):
            answer = call()
            if hasattr(answer, "__await__"):
                answer.close()  # Or Python would also warn that it was never awaited.
            elif valid(answer):
                return answer
        assert view.seat is not None
        self._faults.append(view.seat)
        return None


class _TalkingGuard(Guard):
    """Only for bots that can speak, since ``play`` gives turns to talk by who has ``speak``."""

    def speak(self, view: View, rng: Random) -> Any:
        return self._attempt(
            view,
            lambda: self._bot.speak(view, rng),
            lambda text: text in (None, "") or as_text(text[:MAX_MESSAGE]),
        )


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
