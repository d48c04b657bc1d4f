"""Persistent logs, which let every state keep its whole past at a fixed cost for each entry."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

from hiddenroles.core.events import BaseEvent

T = TypeVar("T")


class Log(Generic[T]):
    """A linked list that grows at the end and shares all earlier entries.

    A log may be far longer than the recursion limit, so everything here loops.
    """

    __slots__ = ("_before", "_hash", "_last", "size")

    _before: Log[T]
    _last: T
    _hash: int | None
    size: int

    def add(self, entry: T) -> Log[T]:
        """Return a log that is one entry longer."""
        log: Log[T] = Log()
        log._before = self
        log._last = entry
        log._hash = None
        log.size = self.size + 1
        return log

    def entries(self, since: int = 0) -> list[T]:
        """Return the entries, oldest first, but for the first ``since``."""
        found = []
        log = self
        while log.size > since:
            found.append(log._last)
            log = log._before
        found.reverse()
        return found

    def __reversed__(self) -> Iterator[T]:
        log = self
        while log.size:
            yield log._last
            log = log._before

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Log) or self.size != other.size:
            return False
        log = self
        while log is not other:  # Every log ends in EMPTY.
            if log._last != other._last:
                return False
            log, other = log._before, other._before
        return True

    def __hash__(self) -> int:
        # Each entry is hashed once, when first needed. Threads that race store the same numbers.
        unhashed = []
        log = self
        while log._hash is None:
            unhashed.append(log)
            log = log._before
        result = log._hash
        for log in reversed(unhashed):
            result = log._hash = hash((result, log._last))
        return result

    def __reduce__(self) -> tuple[Any, ...]:
        return log_of, (self.entries(),)

    def __repr__(self) -> str:
        return f"<Log of {self.size}>"


EMPTY: Log[Any] = Log()
EMPTY._hash = EMPTY.size = 0

#: One seat's private events, each with the length of the public log at the time. A counter of all
#: events would do as well for the order, but would tell how many the other seats have had.
PrivateLog = Log[tuple[int, BaseEvent]]


def log_of(entries: Iterable[T]) -> Log[T]:
    """Return a log of the entries."""
    log: Log[T] = EMPTY
    for entry in entries:
        log = log.add(entry)
    return log


def merged(
    public: Log[BaseEvent], private: PrivateLog, read: int = 0, told: int = 0
) -> tuple[BaseEvent, ...]:
    """Return a seat's events in order, but for the first ``read`` public and ``told`` private."""
    announced = public.entries(read)
    if private.size == told:
        return tuple(announced)
    events: list[BaseEvent] = []
    done = 0
    for place, event in private.entries(told):
        events += announced[done : place - read]
        events.append(event)
        done = place - read
    return (*events, *announced[done:])


def parted(events: Iterable[BaseEvent]) -> tuple[Log[BaseEvent], PrivateLog]:
    """Return the two logs that merge into the events."""
    public: Log[BaseEvent] = EMPTY
    private: PrivateLog = EMPTY
    for event in events:
        if event.private:
            private = private.add((public.size, event))
        else:
            public = public.add(event)
    return public, private
