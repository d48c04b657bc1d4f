"""``State``: the whole truth, with legality, pending moves and talk."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, cast

from typing_extensions import TypeVar

from hiddenroles.core.checks import as_text, builtin, member_or
from hiddenroles.core.codegen import Slotted
from hiddenroles.core.errors import IllegalMoveError, SetupError, short_repr
from hiddenroles.core.events import BaseStatement, Said
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.notes import NO_NOTES, notes_text, read_only
from hiddenroles.core.outcome import Outcome
from hiddenroles.core.rules import Rules
from hiddenroles.core.statements import Accuse, ClaimRole, Vouch, plain_text
from hiddenroles.core.tuples import put

GameT = TypeVar("GameT", default=Any)
TableT = TypeVar("TableT", default=Any)
RoleT = TypeVar("RoleT", default=Any)
TeamT = TypeVar("TeamT", default=Any)
ReasonT = TypeVar("ReasonT", default=Any)
MoveT = TypeVar("MoveT", default=Any)
ViewT = TypeVar("ViewT", default=Any)
SeatT = TypeVar("SeatT", bound=SupportsIndex)

MAX_MESSAGES = 2_000
MAX_TALK = 200_000
_REST = slice(1, None)  # Made once, and not in every move.


class State(Generic[GameT, TableT, RoleT, TeamT, ReasonT, MoveT, ViewT], metaclass=Slotted):
    """A game at one moment, secrets included. It is for the host: players get a :class:`View`.

    A state never changes. :meth:`apply` returns the next one, so undo is keeping the old one.
    Get the first from :meth:`Game.start`.
    """

    # One of these is made for every move, so it is tiny: all states of a step share the world.
    __slots__ = ("_pending", "_to_act", "_world")

    _world: Rules
    _to_act: tuple[int, ...]
    #: The moves made so far in this step, by seat, so that their order is not kept.
    _pending: tuple[Any, ...]

    @property
    def game(self) -> GameT:
        """The game and its options."""
        return cast("GameT", self._world.game)

    @property
    def table(self) -> TableT:
        """Everything that is public now."""
        return self._world.table  # type: ignore[no-any-return]

    @property
    def roles(self) -> tuple[RoleT, ...]:
        """Per seat, the role that it was dealt. If roles change hands, the outcome has the last."""
        return self._world._dealt[: len(self._world.roles)]

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats still to move in this step, ascending; ``()`` at the end. This is public."""
        return self._to_act

    @property
    def step(self) -> int:
        """How many steps have resolved."""
        return self._world.step

    @property
    def outcome(self) -> Outcome[TeamT, ReasonT, RoleT] | None:
        """How the game ended, or ``None`` while it runs."""
        return self._world.outcome

    @property
    def notes(self) -> Mapping[str, Any]:
        """The host's own JSON object, such as names or a table's id. It is in no view.

        It is read-only at every depth, so its lists are tuples. Its keys are sorted.
        """
        origin = self._world._origin
        notes: Mapping[str, Any] = read_only(json.loads(NO_NOTES if origin is None else origin[2]))
        return notes

    # The same with no Python call, which later versions inline. Every loop of play reads these.
    if not TYPE_CHECKING and sys.version_info < (3, 12):
        to_act = property(attrgetter("_to_act"), doc=to_act.__doc__)
        outcome = property(attrgetter("_world.outcome"), doc=outcome.__doc__)

    def legal_moves(self, seat: SupportsIndex) -> tuple[MoveT, ...]:
        """Return the moves that a seat may make, in a fixed order; ``()`` if it is not to act."""
        if type(seat) is not int or seat not in self._to_act:
            seat = self._seat(seat)
            if seat not in self._to_act:
                return ()
        return self._world._choices[seat]

    def apply(self, seat: SupportsIndex, move: MoveT, *, step: int | None = None) -> Self:
        """Return the state after a seat's move.

        Where several seats are to act, the move stays hidden until the last of them has moved.
        A server passes the ``step`` that its client saw, so that a stale click is refused.

        >>> from hiddenroles.games import resistance
        >>> state = resistance.Resistance(players=5).start(setup=resistance.Setup(leader=0))
        >>> state = state.apply(0, resistance.Propose([0, 1]))
        >>> state.apply(3, resistance.Vote(True), step=1).to_act
        (0, 1, 2, 4)

        :raises IllegalMoveError: unless the move is in :meth:`legal_moves`.
        """
        world = self._world
        to_act = self._to_act
        pending = self._pending
        # The usual case, in which seats move in order, needs no other check of the seat.
        if step is None and to_act and seat is to_act[0] is world.to_act[len(pending)]:
            for listed in world._choices[seat]:
                if listed is move:
                    break
            else:
                move = self._legal(seat, move)
            pending += (move,)
            to_act = to_act[_REST]
        else:
            seat = self._mover(seat, step)
            waiting = to_act.index(seat)
            moved = world.to_act.index(seat) - waiting
            pending = (*pending[:moved], self._legal(seat, move), *pending[moved:])
            to_act = to_act[:waiting] + to_act[waiting + 1 :]
        if not to_act:
            world = world._draft()
            world._advance(pending)
            world.table.__class__ = world._parts.table
            to_act = world.to_act
            pending = ()

        state = type(self)()
        state._world = world
        state._to_act = to_act
        state._pending = pending
        return state

    def apply_all(self, moves: Mapping[SeatT, MoveT], *, step: int | None = None) -> Self:
        """Return the state after the moves, ``{seat: move}``, of any of the seats in ``to_act``.

        :raises IllegalMoveError: if :meth:`apply` would refuse any of them now.
        """
        if not isinstance(moves, Mapping):
            raise IllegalMoveError(
                f"moves must be a mapping of seats to moves, not {type(moves).__name__}",
                "not_legal",
            )
        self._check_step(step)
        for seat in moves:  # First, so that no move can spill over into the next step.
            self._mover(seat, step)
        state = self
        for seat, move in moves.items():
            state = state.apply(seat, move)
        return state

    def retract(self, seat: SupportsIndex, *, step: int | None = None) -> Self:
        """Return the state in which a seat has not yet made its move of this step.

        Only a move that still waits for other seats can be taken back. Talk since then is kept.

        >>> from hiddenroles.games import resistance
        >>> state = resistance.Resistance(players=5).start(setup=resistance.Setup(leader=0))
        >>> voting = state.apply(0, resistance.Propose([0, 1]))
        >>> voting.apply(3, resistance.Vote(True)).retract(3) == voting
        True

        :raises IllegalMoveError: if the seat has no pending move, or ``step`` is stale.
        """
        seat = self._seat(seat)
        self._check_step(step)
        moved = self._moved()
        if moved.pop(seat, None) is None:
            raise IllegalMoveError(f"seat {seat} has no pending move to take back", "not_pending")
        to_act = tuple(other for other in self._world.to_act if other not in moved)
        return cast("Self", state_of(self._world, to_act, tuple(moved.values())))

    def may_speak(self, seat: SupportsIndex) -> bool:
        """Return whether the rules let a seat talk now."""
        seat = self._seat(seat)
        return self._world.outcome is None and self._world.may_speak(seat)

    def say(
        self, seat: SupportsIndex, text: str = "", *, statement: BaseStatement | None = None
    ) -> Self:
        """Return the state with a :class:`Said` event added. Talk never changes the play.

        A message may have 4,000 characters, and each seat 2,000 messages and 200,000 characters.

        >>> import hiddenroles as hr
        >>> state = hr.make("resistance").start().say(2, "Trust me.")
        >>> state.observe(None).events[-1]
        Said(step=0, seat=2, text='Trust me.')

        :param statement: one from :mod:`hiddenroles.talk`, true or false. With no text of its own
            it gets a plain English sentence, for clients that know no statements.
        :raises IllegalMoveError: if the seat may not talk; if it says nothing; if the text has a
            NUL or is beyond those limits; or if the statement does not fit this game so far.
        """
        seat = self._seat(seat)
        self._check_step(None)
        if not self._world.may_speak(seat):
            raise IllegalMoveError(
                f"seat {seat} may not talk now; may_speak({seat}) tells when", "may_not_speak"
            )
        text = as_text(text, may_be_empty=statement is not None)
        if statement is not None:
            statement = self._statement(statement)
            text = text if text.strip() else plain_text(statement)
        messages, characters = self._world._talk[seat]
        if messages >= MAX_MESSAGES or characters + len(text) > MAX_TALK:
            raise IllegalMoveError(
                f"seat {seat} has used up its talk: {MAX_MESSAGES:,} messages"
                f" or {MAX_TALK:,} characters a game",
                "talk_limit",
            )
        world = self._world._copy()
        world._talk = put(world._talk, seat, (messages + 1, characters + len(text)))
        world.announce(Said, seat=seat, text=text, statement=statement)
        hash(world._public)  # Paid for now, so that no later hash has a backlog of talk.
        return cast("Self", state_of(world, self._to_act, self._pending))

    def with_notes(self, notes: Mapping[str, Any] | None) -> Self:
        """Return the state with these :attr:`notes` in place of those that it has.

        >>> import hiddenroles as hr
        >>> state = hr.make("resistance").start(notes={"table": 7})
        >>> state = state.with_notes({**state.notes, "names": ["Ann", "Ben"]})
        >>> dict(hr.loads(hr.dumps(state)).notes)
        {'names': ('Ann', 'Ben'), 'table': 7}

        :raises SetupError: if they are not JSON data, take more than 64 KiB or are nested more
            than 16 deep; or if the state is from :func:`sample_state`, and so has no record.
        """
        if self._world._origin is None:
            raise SetupError("a state from sample_state has no record, and so it takes no notes")
        seed, setup, _ = self._world._origin
        world = self._world._copy()
        world._origin = seed, setup, notes_text(notes)
        return cast("Self", state_of(world, self._to_act, self._pending))

    def observe(self, seat: SupportsIndex | None) -> ViewT:
        """Return what a seat knows, or with ``None`` what a spectator does."""
        world = self._world
        if seat is not None and (type(seat) is not int or not 0 <= seat < len(world.roles)):
            seat = self._seat(seat)
        return world._view(self, seat)  # type: ignore[no-any-return]

    def _moved(self) -> dict[int, Any]:
        """Return the pending moves by seat."""
        seats = [seat for seat in self._world.to_act if seat not in self._to_act]
        return dict(zip(seats, self._pending, strict=True))

    def _seat(self, seat: object) -> int:
        number = seat if type(seat) is int else builtin(seat)
        players = len(self._world.roles)
        if type(number) is not int or not 0 <= number < players:
            raise IllegalMoveError(
                f"a seat is an int from 0 to {players - 1}, not {short_repr(seat)}", "bad_seat"
            )
        return number

    def _check_step(self, step: object) -> None:
        if self._world.outcome is not None:
            raise IllegalMoveError("the game is over", "game_over")
        if step is not None and (type(builtin(step)) is not int or step != self.step):
            raise IllegalMoveError(
                f"that move was for step {short_repr(step)}, but the game is at step {self.step}",
                "stale_step",
            )

    def _mover(self, seat: object, step: object) -> int:
        seat = self._seat(seat)
        self._check_step(step)
        if seat not in self._to_act:
            waiting = ", ".join(map(str, self._to_act))
            raise IllegalMoveError(
                f"seat {seat} is not to act; the game is waiting for {waiting}", "not_to_act"
            )
        return seat

    def _legal(self, seat: int, move: object) -> Any:
        """Return the legal move that equals this one: the shared object, to keep history small."""
        legal = self._world._choices[seat]
        for found in legal:
            if found is move:
                return move
        if isinstance(move, BaseMove):
            listed = move._listed()
            try:
                found = legal[legal.index(listed)]
            except ValueError:
                pass
            else:
                if listed is move:
                    return found
                as_text(move.text)  # type: ignore[attr-defined]
                return move
        # The move and the alternatives stay out of the message: either could tell a role or a hand.
        kind = type(move).__name__
        problem = f"cannot play that {kind} in the {self._world.table.phase} phase"
        if not isinstance(move, self._world._parts.moves):
            kind = f"another game's {kind}" if isinstance(move, BaseMove) else kind
            problem = f"gave {kind}, which is not a move of {self._world.game.name}"
        raise IllegalMoveError(f"seat {seat} {problem}; choose one of its legal_moves", "not_legal")

    def _statement(self, statement: object) -> Accuse | Vouch | ClaimRole:
        """Return a statement with this game's own seat, role and event in it, or refuse it."""
        refused = partial(IllegalMoveError, code="bad_statement")
        if type(statement) is ClaimRole:
            return ClaimRole(member_or(self._world._parts.role, statement.role, refused, "a role"))
        if not isinstance(statement, Accuse | Vouch) or type(statement) not in (Accuse, Vouch):
            raise refused(
                f"a statement is an Accuse, a Vouch or a ClaimRole, not {short_repr(statement)}"
            )
        target, ground = self._seat(statement.target), statement.ground
        if ground is not None:
            ground = next(
                (event for event in reversed(self._world._public) if event == ground), None
            )
            if ground is None or isinstance(ground, Said):
                raise refused("a ground must be a public event that has happened, and not talk")
        return type(statement)(target, ground)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return (
            self._to_act == other._to_act
            and self._pending == other._pending
            and (self._world is other._world or self._world == other._world)
        )

    def __hash__(self) -> int:
        world = self._world
        return hash((world._rng, world._public, world._private, self._to_act, self._pending))

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return state_of, (self._world, self._to_act, self._pending)

    def __repr__(self) -> str:
        world = self._world
        return (
            f"<{world.game.name} State: {world.game.players} players, step {world.step},"
            f" phase {world.table.phase}, to act {self._to_act}>"
        )


def state_of(world: Rules, to_act: tuple[int, ...], pending: tuple[Any, ...]) -> State:
    """Return the state that holds a world, which nothing may change from then on."""
    state: State = world._parts.state()
    state._world = world
    state._to_act = to_act
    state._pending = pending
    return state
