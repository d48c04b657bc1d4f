"""Getting the bots' answers, one after another or side by side."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar, cast

from hiddenroles.core.state import State

StateT = TypeVar("StateT", bound=State)


class Failure(NamedTuple):
    error: BaseException


class Questions(NamedTuple):
    """Calls to make together, by seat. Whoever makes them fills in the answers."""

    calls: dict[int, Callable[[], Any]]
    #: Each call's result or ``Failure``. After an interruption some are missing.
    answers: dict[int, Any]


Turns = Iterator[Questions | State]
OnState = Callable[[Any], object] | None
Ask = Callable[[Any], Any]


def answer_of(call: Callable[[], Any]) -> Any:
    """Return what a bot that is not async answers, or its ``Failure``."""
    try:
        answer = call()
    except Exception as error:  # noqa: BLE001
        return Failure(error)
    if hasattr(answer, "__await__"):
        unawaited(answer)
        return Failure(TypeError("an async bot needs play_async or tournament_async"))
    return answer


async def _answer_all(questions: Questions) -> None:
    async def ask(seat: int) -> None:
        try:
            answer = questions.calls[seat]()
            questions.answers[seat] = await answer if isinstance(answer, Awaitable) else answer
        except Exception as error:  # noqa: BLE001
            questions.answers[seat] = Failure(error)

    await together(map(ask, questions.calls))


def run(state: StateT, game: Turns, on_state: OnState, answer: Ask = answer_of) -> StateT:
    """Answer a game's questions. If interrupted, ask no more, but play the answers given."""
    interruption = None
    try:
        for turn in game:
            try:
                if not isinstance(turn, Questions):
                    state = cast("StateT", turn)
                    if on_state is not None and unawaited(on_state(state)):
                        raise TypeError("an async on_state needs play_async")
                elif interruption is None:
                    for seat, call in turn.calls.items():
                        turn.answers[seat] = answer(call)
                else:
                    break
            except KeyboardInterrupt as error:
                if interruption is not None:
                    break
                interruption = error
    finally:
        if interruption is not None:
            raise interruption
    return state


async def run_async(
    state: StateT, game: Turns, on_state: OnState, answer_all: Ask = _answer_all
) -> StateT:
    """Do as ``run`` does, and await what can be awaited."""
    from asyncio import CancelledError  # noqa: PLC0415  (It takes longer than importing a game.)

    interruption = None
    try:
        for turn in game:
            try:
                if not isinstance(turn, Questions):
                    state = cast("StateT", turn)
                    if on_state is not None and isinstance(saving := on_state(state), Awaitable):
                        await saving
                elif interruption is None:
                    await answer_all(turn)
                else:
                    break
            except CancelledError as error:
                if interruption is not None:
                    break
                interruption = error
    finally:
        if interruption is not None:
            raise interruption
    return state


async def together(jobs: Iterable[Coroutine[Any, Any, None]]) -> None:
    """Run jobs side by side, and leave none running if one fails or is cancelled.

    A ``TaskGroup`` would overlook a cancelled job, and wrap errors in a group.
    """
    import asyncio  # noqa: PLC0415

    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        for finished in asyncio.as_completed(tasks):
            await finished
    except BaseException:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        raise


def unawaited(result: object) -> bool:
    """Return whether this is a coroutine, and close it, or Python would also warn about it."""
    if isinstance(result, Coroutine):
        result.close()
    return isinstance(result, Coroutine)
