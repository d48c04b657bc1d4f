"""The events that a caller gives: checked, and then ticked off as a play gives them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any

from hiddenroles.core.errors import IllegalMoveError
from hiddenroles.core.game import Game
from hiddenroles.core.log import EMPTY, merged
from hiddenroles.core.state import State
from hiddenroles.data.shapes import Misfit, Reading, expected, fields_of, record_of

#: More than any game has, with all its talk, so that an endless iterator is refused.
_MOST = 30_000


def checked(
    game: Game, events: Iterable[Any], unordered: Mapping[type[Any], str]
) -> tuple[list[Any], Misfit | None]:
    """Return the events as the rules would write them, up to any that is malformed, and why."""
    reading = Reading(game.players, strict=False)
    found: list[Any] = []
    try:
        for event in islice(events, _MOST):
            kind = type(event)
            if kind not in game._parts.events:
                raise expected(f"an event of {game.name}", event)
            fields = {name: getattr(event, name) for name in fields_of(kind)}
            fields["step"] = 0
            if kind in unordered:
                with suppress(TypeError):  # The shape says what is wrong.
                    fields[unordered[kind]] = sorted(fields[unordered[kind]])
            found.append(record_of(kind).read(fields, reading))
    except Misfit as misfit:
        return found, misfit.under(f"[{len(found)}]")
    return found, None


def same(one: Any, other: Any) -> bool:
    """Return whether two events are equal but for their ``step``, which is their first field."""
    if type(one) is not type(other):
        return False
    return len(fields_of(type(one))) == 1 or bool(one._values(one)[1:] == one._values(other)[1:])


def alike(one: Any, other: Any) -> bool:
    """Return whether two events are the same but for any secret that they tell."""
    if one.private and type(one) is type(other):
        return getattr(one, "seat", None) == getattr(other, "seat", None)
    return same(one, other)


def ticked(
    news: Sequence[Any], events: Sequence[Any], start: int, fits: Callable[[Any, Any], bool]
) -> dict[int, Any]:
    """Return the run of events from ``start`` that one step gives, each by its place in the news.

    The private ones may come anywhere in it, and public ones of one class in any order.
    """
    found: dict[int, Any] = {}
    last = 0  # The latest public one.
    for event in events[start : start + len(news)]:
        for place, new in enumerate(news):
            in_order = place >= last or new.private or type(new) is type(news[last])
            if place not in found and in_order and fits(new, event):
                found[place] = event
                last = last if new.private else max(last, place)
                break
        else:
            break
    return found


def news_of(earlier: State | None, later: State, seat: int | None) -> tuple[Any, ...]:
    """Return the events that a seat saw between two states, or from the deal on."""
    read = earlier._world._public.size if earlier else 0
    if seat is None:
        return merged(later._world._public, EMPTY, read)
    told = earlier._world._private[seat].size if earlier else 0
    return merged(later._world._public, later._world._private[seat], read, told)


def stepped(state: State, moves: Mapping[int, Any]) -> State | None:
    """Return the state after a step, if these moves are legal in it."""
    try:
        for seat in state.to_act:
            state = state.apply(seat, moves.get(seat))
    except IllegalMoveError:
        return None
    return state
