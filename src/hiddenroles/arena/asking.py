"""Getting the bots' answers for one game.

Unlike ``hiddenroles.play``, this takes a bot's ``sys.exit()`` or cancelled task for its fault, so
that no bot can end a run without being named.
"""

import asyncio
import signal
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

from hiddenroles.playing.asking import Failure, Questions, answer_of


def answer_or_exit(call: Callable[[], Any]) -> Any:
    """Return what a bot that is not async answers, or its ``Failure``, even if it exits."""
    try:
        return answer_of(call)
    except (SystemExit, asyncio.CancelledError) as error:
        return _failure(error)


async def answer_together(questions: Questions, *, stop_at_failure: bool) -> None:
    """Ask a step's bots side by side."""
    waiting = {asyncio.create_task(_answer(call)): seat for seat, call in questions.calls.items()}
    try:
        while waiting:
            done, _ = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                try:
                    answer = task.result()
                except asyncio.CancelledError as error:
                    answer = Failure(error)
                questions.answers[waiting.pop(task)] = answer
            if stop_at_failure and Failure in map(type, questions.answers.values()):
                return
    finally:
        for task in waiting:
            task.cancel()
        await asyncio.gather(*waiting, return_exceptions=True)


async def _answer(call: Callable[[], Any]) -> Any:
    try:
        answer = call()
        return await answer if isinstance(answer, Awaitable) else answer
    except (Exception, SystemExit) as error:  # noqa: BLE001
        return _failure(error)


def _failure(error: BaseException) -> Failure:
    """Blame the bot, unless the host's signal handler called ``sys.exit()`` while the bot ran."""
    if isinstance(error, SystemExit):
        handlers = {getattr(signal.getsignal(s), "__code__", None) for s in signal.valid_signals()}
        if any(frame.f_code in handlers for frame, _ in traceback.walk_tb(error.__traceback__)):
            raise error
    return Failure(error)
