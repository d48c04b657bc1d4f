"""Playing a schedule in chunks on an executor."""

import pickle
import time
import traceback
import uuid
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from typing import Any, NamedTuple

from hiddenroles.arena.endings import Ending, ending_of
from hiddenroles.arena.schedule import Schedule
from hiddenroles.playing.errors import BotError

# Long enough that sending a chunk costs next to nothing, and short enough for a lively progress
# bar and for all workers to finish together.
_CHUNK_SECONDS = 0.2
# After an error, the other chunks are awaited only while one arrives every this many seconds.
_WAIT_SECONDS = 1.0


class _Chunk(NamedTuple):
    endings: list[Ending]
    seconds: float


class _Failed:
    """A ``BotError`` on its way back from a worker. Pickle alone would drop its cause."""

    def __init__(self, error: BotError) -> None:
        self.error = error

    def __reduce__(self) -> tuple[Any, ...]:
        cause, pickled = self.error.__cause__, b""
        with suppress(Exception):
            pickled = pickle.dumps(cause)
        return _with_cause, (self.error, pickled, "".join(traceback.format_exception(cause)))


def _with_cause(error: BotError, pickled: bytes, trace: str) -> _Failed:
    cause: BaseException = RuntimeError("the bot's own error could not be pickled")
    with suppress(Exception):
        cause = pickle.loads(pickled)
    cause.add_note(f"In the worker:\n{trace}")
    error.__cause__ = cause
    return _Failed(error)


def play_game(schedule: Schedule, index: int, keep_record: bool) -> Ending:
    """Play one game of a schedule, and return its ending."""
    fixture = schedule[index]
    return ending_of(fixture, *schedule.play(fixture), keep_record)


def _play_chunk(schedule: Schedule, games: range, keep_records: bool, _: str) -> _Chunk | _Failed:
    began = time.perf_counter()
    try:
        endings = [play_game(schedule, index, keep_records) for index in games]
    except BotError as error:
        return _Failed(error)
    return _Chunk(endings, time.perf_counter() - began)


def in_chunks(
    schedule: Schedule, executor: Executor, in_flight: int, keep_records: bool
) -> Generator[list[Ending], None, None]:
    """Yield the endings of each chunk as it arrives."""
    # Without this, Dask would answer a call with the result of an equal one from an earlier run.
    unique = uuid.uuid4().hex
    futures: list[Future[_Chunk | _Failed]] = []
    total, sent, done, seconds = len(schedule), 0, 0, 0.0
    size = 1  # Until a game has been timed: one may take a millisecond or a minute.
    try:
        while done < total:
            while sent < total and len(futures) < in_flight:
                # Chunks shrink towards the end, so that no worker is left with a long last one.
                games = range(sent, sent + max(1, min(size, (total - sent) // min(in_flight, 8))))
                futures.append(executor.submit(_play_chunk, schedule, games, keep_records, unique))
                sent = games.stop
            arrived = wait(futures, return_when=FIRST_COMPLETED).done
            for future in sorted(arrived, key=futures.index):
                chunk = future.result()
                if isinstance(chunk, _Failed):
                    raise _earliest_error(futures, future)
                futures.remove(future)
                done += len(chunk.endings)
                seconds += chunk.seconds
                yield chunk.endings
            size = min(int(_CHUNK_SECONDS * done / (seconds + 1e-9)), total // in_flight)
    finally:
        for future in futures:
            future.cancel()


def _earliest_error(futures: list[Future[Any]], failed: Future[Any]) -> BotError:
    """Wait for the other chunks while they come quickly, and return the earliest game's error."""
    # Later chunks do not matter. But Dask, which never says that one is running, logs a traceback
    # for a chunk that is cancelled as it ends, and that would bury the error.
    reports_running = any(future.running() for future in futures)
    awaited = futures[: futures.index(failed) + 1] if reports_running else futures
    waiting = set(awaited)
    while arrived := wait(waiting, _WAIT_SECONDS, FIRST_COMPLETED).done:
        waiting -= arrived
    chunks = (f.result() for f in awaited if f not in waiting and not f.exception())
    return next(chunk.error for chunk in chunks if isinstance(chunk, _Failed))
