"""The search for the one course of a game that gives some events."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Mapping
from copy import copy
from functools import partial
from typing import Any, NamedTuple

from hiddenroles.core.state import State, state_of
from hiddenroles.reconstruction.briefing import Briefing
from hiddenroles.reconstruction.given import alike, news_of, stepped, ticked
from hiddenroles.reconstruction.part import Reconstruction, public

#: How many steps may be spent on courses that lead nowhere. Each event in doubt multiplies them.
_DETOURS = 200


class Course(NamedTuple):
    """A game so far, with made-up secrets."""

    #: What its events prove.
    part: Reconstruction
    state: State
    #: For each event that it gives, how many public ones there were up to then.
    places: tuple[int, ...]

    def parting(self, other: Course) -> tuple[type[Any], int] | None:
        """Return the class of the first event that differs, and how many were given before it."""
        ours, theirs = (course.state._world._public.entries() for course in (self, other))
        for place in range(min(max(course.places, default=0) for course in (self, other))):
            if ours[place] != theirs[place]:
                return type(ours[place]), bisect(self.places, place)
        return None


#: Takes a step, and returns the longer course unless the events rule it out.
Lead = Callable[[], Course | None]


class Rehearsal:
    """Follows the events. Where none tells a step, it tries every way, and only one may fit."""

    def __init__(self, part: Reconstruction, events: list[Any], seed: int) -> None:
        starts = [part.game.start(seed, setup=setup) for setup in part.openings(events)]
        briefed = _brief(part, events, starts[0])
        self._indices = [index for index in range(len(events)) if index not in briefed]
        self._events = [events[index] for index in self._indices]
        self._steps = 0
        #: The course that gives the most events.
        self.best = Course(part, starts[0], ())
        #: If two courses give them all: the class of event in which they part, and the index of
        #: the next that was given.
        self.doubt: tuple[type[Any], int] | None = None

        leads: list[Lead] = [partial(self._noted, copy(part), None, start, ()) for start in starts]
        if found := self._follow(leads):
            for lead in leads:  # Those that are left, from the earliest.
                if (rival := self._follow([lead])) and (parting := found.parting(rival)):
                    self.doubt = parting[0], self._indices[parting[1]]
                    break
            self.best = found

    @property
    def gave_up(self) -> bool:
        """Whether there were too many ways to try."""
        return self._steps > self.best.state.step + _DETOURS

    @property
    def reached(self) -> int:
        """The index of the first event that the best course does not give, or else of the last."""
        return self._indices[min(len(self.best.places), len(self._indices) - 1)]

    def _follow(self, leads: list[Lead]) -> Course | None:
        """Return the first course that gives all events, and leave the leads not yet tried."""
        while leads and not self.gave_up:
            if (course := leads.pop()()) is None:
                continue
            ahead = self._events[len(course.places) :]
            if not ahead:
                return course
            if course.state.outcome is None:
                ways = [*course.part.ways(course.state._world, ahead)]
                leads += [partial(self._step, course, len(ways) > 1, *way) for way in ways[::-1]]
        return None

    def _step(
        self, course: Course, forks: bool, moves: Mapping[int, Any], secrets: Mapping[str, Any]
    ) -> Course | None:
        part, state, places = course
        self._steps += 1
        if secrets:
            world = state._world._copy()
            for name, value in secrets.items():
                setattr(world, name, value)
            world._advance()  # The legal moves may have changed with the secrets.
            state = state_of(world, world.to_act, ())
        later = stepped(state, moves)
        if later is None:
            return None
        return self._noted(copy(part) if forks else part, state, later, places)

    def _noted(
        self, part: Reconstruction, earlier: State | None, later: State, places: tuple[int, ...]
    ) -> Course | None:
        """Tick off the events that a step gives, and let the part take in all its news."""
        news = news_of(earlier, later, part.seat if earlier else None)
        found = ticked(news, self._events, len(places), alike)
        ahead = self._events[len(places) + len(found) :]
        due, last = type(public(ahead)), len(news) if ahead else max(found, default=-1)
        place, fits = earlier._world._public.size if earlier else 0, True
        for index, event in enumerate(news):
            given, beyond = index in found, index > last
            # An event is not left out if another of its class stands in its place.
            if not given and type(event) is due and due not in part.repeated:
                fits = any(other > index and not news[other].private for other in found)
            if not fits or not part.note(
                found.get(index, event), later._world, given=given, beyond=beyond
            ):
                fits = beyond
                break
            place += not event.private
            places += (place,) * given
        course = Course(part, later, places)
        if len(places) >= len(self.best.places):
            self.best = course
        return course if fits else None


def _brief(part: Reconstruction, events: list[Any], start: State) -> set[int]:
    """Take in the private events of the deal, and return their indices."""
    briefed: set[int] = set()
    if part.seat is not None:
        briefing, opening = Briefing(part.game), {*map(type, news_of(None, start, None))}
        for index, event in enumerate(events):
            if event.private and part._seating.allow(*briefing.cases(part.seat, event)):
                briefed.add(index)
            elif type(event) not in opening:
                break
    return briefed
