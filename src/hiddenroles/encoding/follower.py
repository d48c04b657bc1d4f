"""The features of a game as it goes on, at a cost that does not grow with it."""

from collections import OrderedDict
from collections.abc import Sequence
from operator import itemgetter
from typing import Any
from weakref import proxy

from hiddenroles.core.log import EMPTY, Log, PrivateLog
from hiddenroles.core.view import View
from hiddenroles.encoding.encoder import Encoder
from hiddenroles.encoding.writers import Writers, writers_of

_MOST_KEPT = 256


class Page:
    """One seat's private features, and what their writers keep between calls."""

    __slots__ = ("log", "memory", "news", "out", "shared", "so_far", "sums", "values", "viewer")

    def __init__(self, shared: Any, viewer: int | None, out: Any) -> None:
        self.shared, self.viewer, self.out = shared, viewer, out

    def begin(self, values: list[Any], memory: Any) -> None:
        self.values, self.memory, self.so_far = values[:], memory and memory(self.viewer), None
        self.sums: dict[int, float] = {}
        self.news: list[Any] = []
        self.log: PrivateLog = EMPTY


class Follower:
    """Reads each event of one game once, and writes what is public once for all its viewers."""

    def __init__(self, writers: Writers, viewers: Sequence[Any], zeros: Any = None) -> None:
        """Given a memory view of zeros it writes there, and then ``features`` cannot be used."""
        zeros = zeros or writers.zeros(0 if writers.alone else len(viewers))
        start, width, shared = writers.encoder.size + 1, writers.own_size + 1, proxy(self)
        self._writers, self.out, self.pages = writers, zeros if writers.alone else zeros[:start], {}
        for viewer in viewers:
            out = zeros if writers.alone else zeros[start : start + width]
            self.pages[viewer], start = Page(shared, viewer, out), start + width
        #: The rules note this beside a private event, where a follower stands in for a log.
        self.size = 0
        self.begin()

    def begin(self) -> None:
        """Begin a game. To follow another in the same memory view, first fill that with zeros."""
        values, memory = self._writers.values, self._writers.encoder.features._memory
        self.values, self.sums = values[:], {}  # type: ignore[var-annotated]
        #: For each viewer, the fields that its page last showed.
        self.shown = dict.fromkeys(self.pages)
        self.log: Log[Any] = EMPTY
        self._private: Sequence[PrivateLog] = ()
        for page in self.pages.values():
            page.begin(values, memory)

    def follow(self, public: Log[Any], private: Sequence[PrivateLog]) -> None:
        """Catch up with the public log, and with the private log of each viewer."""
        read, writers, told = self.log.size, self._writers.write_event, []
        news, self.log = public.entries(read), public
        if private is not self._private:
            self._private = private
            for page, log in zip(self.pages.values(), private, strict=True):
                if log is not page.log:
                    for place, event in log.entries(page.log.size):
                        if writers[type(event)]:
                            told.append((place - read, page, event))
                    page.log = log
            told = sorted(told, key=itemgetter(0))[::-1]
            for place, _, event in told:
                news.insert(place, event)
        for event in news:
            if write := writers[type(event)]:
                write(told.pop()[1] if event.private else self, event)

    def features(self, view: View) -> Any:
        """Return the vector of a view whose logs were the last to be followed. Do not change it."""
        writers, page = self._writers, self.pages[view.seat]
        encoder = writers.encoder
        if encoder.by_hand and (news := tuple(page.news)):
            page.so_far = encoder.own.follow(news, view, page.out, encoder.at, page.so_far)
        writers.from_view(self, view, (view.seat,))
        out = self.out[:] if writers.runs or encoder.by_hand else self.out
        for run, own in writers.runs:
            out[run] = page.out[own]
        if encoder.by_hand:
            page.news = []
            encoder.own.write(view, out, encoder.at)
        return out


#: The followers of the latest calls of ``features_of``, by writers, viewer and the public log's id.
_kept: OrderedDict[tuple[Writers, int | None, int], Follower] = OrderedDict()


def features_of(encoder: Encoder, view: View) -> tuple[float, ...]:
    """Return a view's features. Go on from a recent view of its past."""
    writers = writers_of(encoder, list)
    follower = _take_kept(writers, view) or Follower(writers, [view.seat])
    follower.follow(view._public, [view._private])
    out = follower.features(view)
    out.pop()  # The spare place. That is quicker than a slice, which would be one more copy.
    found = tuple(out)
    out.append(0.0)
    _kept[writers, view.seat, id(view._public)] = follower
    if len(_kept) > _MOST_KEPT:
        _kept.popitem(last=False)
    return found


def _take_kept(writers: Writers, view: View) -> Follower | None:
    """Remove and return the follower of an earlier view, so that no two threads ever share one."""
    public, private = view._public, view._private
    while public.size:
        if follower := _kept.pop((writers, view.seat, id(public)), None):
            log = follower.pages[view.seat].log
            while private.size > log.size and private._last[0] >= public.size:
                private = private._before
            return follower if private is log else None
        public = public._before
    return None
