"""Playing the real rules along the events that one seat saw."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from hiddenroles.core.errors import IllegalMoveError, SetupError
from hiddenroles.core.events import Said
from hiddenroles.core.log import EMPTY, merged
from hiddenroles.core.state import State
from hiddenroles.core.statements import Accuse, Vouch
from hiddenroles.data.shapes import fields_of
from hiddenroles.inference.belief import ImpossibleViewError
from hiddenroles.inference.reconstruction import Reconstruction


class EventError(Exception):
    """An event that cannot come where it stands."""

    def __init__(self, index: int, problem: str, *, gap: bool = False) -> None:
        self.index, self.problem = index, problem
        #: Whether the trouble is that an event before it was left out.
        self.gap = gap


class Step(NamedTuple):
    """One way to play a step, compared with the given events."""

    moves: Mapping[int, Any]
    state: State
    #: How many of the next given events it gives.
    matched: int
    #: Its public events that were not given.
    extra: list[Any]
    #: The first of those that does not follow from the given ones.
    missing: Any


class Replay:
    """Draws the secrets, and plays on for as long as the events tell what happened in public."""

    def __init__(self, part: Reconstruction, given: Sequence[Any]) -> None:
        self.part, self.seat, self.given = part, part.belief.view.seat, given
        self.talk = deque(index for index, event in enumerate(given) if type(event) is Said)
        #: The indices of the other events that are still to come, and those events.
        self.indices = [index for index, event in enumerate(given) if type(event) is not Said]
        self.ahead = [given[index] for index in self.indices]

    def play(self, until: int = 0) -> State:
        """Return the state after the events, or at the step ``until`` if that is later."""
        part = self.part
        roles = part.belief._draw_roles(part.rng)
        try:
            start = part.game.start(part.rng.getrandbits(128), setup=part.setup(roles))
        except SetupError as error:  # The events stack cards that the deck does not have.
            raise ImpossibleViewError(str(error)) from None
        step = self.compared(None, {}, start)
        if step.missing:
            raise self.fault([step], [], "", "")
        while True:
            del self.indices[: step.matched], self.ahead[: step.matched]
            state = self.with_talk(step.state)
            if not self.ahead and state.step >= until:
                return state
            if state.outcome is not None:
                raise self.error(f"comes after the end of the game, by {state.outcome.reason}")
            before, steps = step.extra, self.tried(state, part.moves(state._world, self.ahead))
            if not steps:
                raise self.illegal(state, before)
            step = max(steps, key=lambda step: (step.matched, not step.missing))
            if step.missing and 0 < step.matched == len(self.ahead):
                self.indices.clear()
                return self.with_talk(self.with_own_move(state, step))
            if step.missing:
                best = [other for other in steps if other.matched == step.matched]
                raise self.fault(best, before, *_rules_of(state))

    def tried(self, state: State, ways: Iterable[Mapping[int, Any]]) -> list[Step]:
        """Play a step in each of these ways that is legal."""
        steps = []
        for moves in ways:
            later = state
            try:
                for seat in state.to_act:
                    later = later.apply(seat, moves.get(seat))
            except IllegalMoveError:
                continue
            steps.append(self.compared(state, moves, later))
        return steps

    def compared(self, earlier: State | None, moves: Mapping[int, Any], later: State) -> Step:
        """Compare the events between two states with those that were given."""
        news = _new_events(earlier, later, self.seat)
        found = _matches(news, self.ahead)
        extra, missing = [], None
        for place, new in enumerate(news):
            if place not in found and not new.private:
                after = any(at > place and type(news[at]) is not type(new) for at in found)
                if not self.part.follows(new, last=len(found) == len(self.ahead) and not after):
                    missing = missing or new
                extra.append(new)
        return Step(moves, later, len(found), extra, missing)

    def with_talk(self, state: State) -> State:
        """Add the talk that comes before the next event."""
        while self.talk and (not self.indices or self.talk[0] < self.indices[0]):
            said = self.given[self.talk[0]]
            if said.step > state.step:
                break
            try:
                state = state.say(
                    said.seat, said.text, statement=_with_real_ground(said.statement, state)
                )
            except IllegalMoveError as error:
                raise EventError(self.talk[0], f"cannot be said there: {error}") from None
            self.talk.popleft()
        return state

    def with_own_move(self, state: State, step: Step) -> State:
        """Make the viewer's move in a step that stays unresolved, if the events tell that move."""
        if self.seat not in step.moves or len(step.moves) == 1:
            return state
        own = step.moves[self.seat]
        others = ({**step.moves, self.seat: m} for m in state.legal_moves(self.seat) if m != own)
        if any(other.matched == step.matched for other in self.tried(state, others)):
            return state
        return state.apply(self.seat, own)

    # What is wrong

    def next_public(self, start: int = 0) -> Any:
        return next((event for event in self.ahead[start:] if not event.private), None)

    def illegal(self, state: State, before: list[Any]) -> EventError:
        """Say why no legal move fits the next event."""
        asking, _ = _rules_of(state)
        # What any legal move gives shows whether the right kind of event is next.
        (step,) = self.tried(state, [{seat: state.legal_moves(seat)[0] for seat in state.to_act}])
        if step.missing and type(step.missing) is not type(self.next_public()):
            return self.fault([step._replace(matched=0, extra=[])], before, asking, "")
        return self.error(f"tells a move that is not legal. {asking}")

    def fault(self, steps: list[Step], before: list[Any], asking: str, rule: str) -> EventError:
        """Say why the first event that these ways to play a step do not give cannot come next.

        :param before: the events that were put back in the step before.
        """
        step, at = steps[0], steps[0].matched
        missing = sorted({type(other.missing).__name__ for other in steps})
        event = self.ahead[at] if at < len(self.ahead) else None
        for other in step.extra + before:
            if type(other) is type(event):
                fields = fields_of(type(other))[1:]
                wrong = [name for name in fields if getattr(other, name) != getattr(event, name)]
                due = ", ".join(f"{name}={_plain(getattr(other, name))!r}" for name in wrong)
                rule = rule if other is step.missing else ""
                return self.error(f"should have {due}. {rule}" if due else "comes too late", at)
        problem = f"needs the {' or the '.join(missing)} before it"
        if event is not None and event.private:
            who = "a spectator" if self.seat is None else f"seat {self.seat}"
            untold = f"is not what the rules tell {who} there"
            if type(self.next_public(at)).__name__ in missing:
                return self.error(untold, at)
            problem = f"{untold}, or else {problem}"
        return self.error(f"{problem}. {'' if at else asking}", at, gap=True)

    def error(self, problem: str, at: int = 0, *, gap: bool = False) -> EventError:
        index = self.indices[at] if at < len(self.indices) else len(self.given)
        return EventError(index, problem.strip(". "), gap=gap)


def _rules_of(state: State) -> list[str]:
    """Return the docstrings of the rules that ask for a step's moves, and that carry them out."""
    rules = state._world._parts.stages[state.table.phase]
    return [" ".join((rule.__doc__ or "").split()) for rule in rules]


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return str(value) if isinstance(value, str) else value


def _new_events(earlier: State | None, later: State, seat: int | None) -> tuple[Any, ...]:
    """Return the events that a seat saw between two states, or from the deal on."""
    read = earlier._world._public.size if earlier else 0
    if seat is None:
        return merged(later._world._public, EMPTY, read)
    told = earlier._world._private[seat].size if earlier else 0
    return merged(later._world._public, later._world._private[seat], read, told)


def _matches(news: Sequence[Any], ahead: Sequence[Any]) -> set[int]:
    """Return where the next given events are among a step's, up to the first that is not there.

    The private ones may come anywhere in the step, and public ones of one class in any order.
    """
    found: set[int] = set()
    latest = 0  # The place of the latest public one.
    for event in ahead[: len(news)]:
        for place, new in enumerate(news):
            in_order = place >= latest or new.private or type(new) is type(news[latest])
            if place not in found and in_order and _same(new, event):
                found.add(place)
                latest = latest if new.private else max(latest, place)
                break
        else:
            break
    return found


def _with_real_ground(statement: Any, state: State) -> Any:
    """Return a statement whose ground is an event of the state. Given events may have no step."""
    if not isinstance(statement, Accuse | Vouch) or statement.ground is None:
        return statement
    alike = [event for event in state._world._public.entries() if _same(event, statement.ground)]
    if not alike or statement.ground in alike:
        return statement
    return type(statement)(statement.target, alike[-1])


def _same(one: Any, other: Any) -> bool:
    """Return whether two events are equal but for their ``step``, which is their first field."""
    if type(one) is not type(other):
        return False
    return len(fields_of(type(one))) == 1 or bool(one._values(one)[1:] == one._values(other)[1:])
