"""The whole truth between two steps, as the rules read and write it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from itertools import compress
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.frozen import cached, drafter, put
from hiddenroles.core.log import EMPTY, Log, PrivateLog
from hiddenroles.core.model import BaseEvent, BaseMove, Outcome
from hiddenroles.core.rng import Rng

if TYPE_CHECKING:
    from hiddenroles.core.game import Game

GameT = TypeVar("GameT", bound="Game", default=Any)
TableT = TypeVar("TableT", default=Any)
RoleT = TypeVar("RoleT", default=Any)

#: Who is asked in a step, ascending, and the legal moves of each. Never changed once made.
Choices = Mapping[int, tuple[Any, ...]]

_NOBODY: Choices = {}


#: The rules of one phase. The first function takes the world, and returns who must move and how
#: they may. The second takes the world and the moves in the order of seats, and carries them out.
Stage = tuple[Callable[[Any], Choices], Callable[..., None]]


#: The steps before the last, and the last one's seats and moves. It is never hashed, so bare tuples
#: will do, which are quicker to make than a ``Log``.
History = tuple["History", tuple[int, ...], Sequence[BaseMove]] | None


def steps_of(history: History) -> list[dict[int, Any]]:
    """Return the moves of each step by seat, oldest step first."""
    steps = []
    while history is not None:
        history, seats, moves = history
        steps.append(dict(zip(seats, moves, strict=True)))
    return steps[::-1]


#: The seed and the setup that a game was started with.
Origin = tuple[str, Any]


@attrs.define(init=False, repr=False, getstate_setstate=False)
class World(Generic[GameT, TableT, RoleT]):
    """Everything about a game but the moves still pending. Each game adds its own secrets.

    A step works on a fresh copy of the world and of its table, whose fields the rules rebind to new
    immutable values. Then the table is frozen, and nothing writes to either again.
    """

    # ``game.plug_in`` sets these four, ``copy`` and ``draft``.
    stages: ClassVar[Mapping[Any, Stage]]
    blank_view: ClassVar[type[Any]]
    blank: ClassVar[staticmethod[[], Any]]
    thawed: ClassVar[staticmethod[[Any], Any]]

    game: GameT
    #: Never advanced after the deal: see ``chance``.
    rng: Rng
    #: ``None`` in a sampled world, which has no record.
    origin: Origin | None
    table: TableT
    roles: tuple[RoleT, ...] = ()
    #: For each seat and then a spectator, a bit for each seat whose role it has been shown.
    known: tuple[int, ...] = ()
    step: int = 0
    to_act: tuple[int, ...] = ()
    choices: Choices = attrs.field(default=_NOBODY, eq=False)
    #: The rule that resolves this step.
    carry_out: Callable[..., None] = attrs.field(default=print, eq=False)
    outcome: Outcome | None = None
    #: Off in a playout, which nobody watches.
    recording: bool = True
    history: History = attrs.field(default=None, eq=steps_of)
    public: Log[BaseEvent] = EMPTY
    private: tuple[PrivateLog, ...] = ()
    #: Per seat, the messages and the characters that it has spoken.
    talk: tuple[tuple[int, int], ...] = ()

    @classmethod
    def new(cls, game: GameT, rng: Rng, origin: Origin | None) -> Self:
        """Return a world that has not been dealt."""
        world: Self = cls.blank()
        world.game, world.rng, world.origin = game, rng, origin
        world.known, world.private, world.talk = _per_seat(game.players)
        return world

    # What a game may define for its views.

    def team_of(self, seat: int) -> Any:
        """Return the team that a seat is on now."""
        raise NotImplementedError

    def may_speak(self, seat: int) -> bool:
        """Return whether a seat may talk, in a game that is still running."""
        return True

    def default_move(self, seat: int) -> Any:
        """Return the most passive move of a seat that is to act."""
        return self.choices[seat][0]

    def add_secrets(self, view: Any, seat: int | None) -> None:
        """Set the fields that this game adds to the draft of a seat's view."""

    # What the rules call.

    def lay(self, table: TableT) -> None:
        """Start the game with a writable copy of this table."""
        self.table = self.thawed(table)

    def announce(self, draft: Any) -> None:
        """Date and freeze the draft of an event, and tell everyone."""
        if self.recording:
            draft.step = self.step
            draft.__class__ = draft.frozen_class
            # This is `Log.add`, written out since nearly every step comes here.
            log: Log[BaseEvent] = Log()
            log._before = before = self.public
            log._last, log._hash, log.size = draft, None, before.size + 1
            self.public = log

    def tell(self, seat: int, draft: Any) -> None:
        """Date and freeze the draft of a private event, and tell one seat."""
        if self.recording:
            draft.step = self.step
            draft.__class__ = draft.frozen_class
            logs = list(self.private)
            logs[seat] = logs[seat].add((self.public.size, draft))
            self.private = tuple(logs)

    def brief(self, show_roles: Callable[[Self], None]) -> None:
        """Do ``show_roles``, which tells each seat of a fresh deal what it knows of the roles.

        That is half the work of a deal and depends on the roles alone, so it is cached.
        """
        self.known, self.private = _briefing(self.game, self.roles, show_roles)

    def show_role(self, seat: int, *, to: int) -> None:
        """Let one seat know another's role from now on."""
        self.known = put(self.known, to, self.known[to] | 1 << seat)

    def reveal_role(self, seat: int) -> bool:
        """Let everyone know a seat's role from now on, and return whether that is news."""
        if self.known[-1] >> seat & 1:
            return False
        self.known = tuple([known | 1 << seat for known in self.known])
        return True

    def chance(self, purpose: str) -> Rng:
        """Return the generator for one purpose in this step.

        No draw depends on another, so a secret draw cannot shift the public ones that follow.
        """
        return self.rng.split(f"{purpose} {self.step}")

    def finish(self, team: Any, reason: Any, scores: tuple[int, ...] | None = None) -> None:
        """End the game. The team's members win, and score 1 unless ``scores`` says otherwise."""
        seats = range(len(self.roles))
        won = [1 if self.team_of(seat) is team else 0 for seat in seats]
        outcome = _draft_outcome(
            team=team,
            reason=reason,
            winners=tuple(compress(seats, won)),
            scores=tuple(won) if scores is None else scores,
            roles=self.roles,
        )
        outcome.__class__ = Outcome
        self.outcome = outcome

    # What the core calls.

    def copy(self) -> Self:
        """Return a shallow copy."""
        raise NotImplementedError

    def draft(self) -> Self:
        """Return a shallow copy with a writable copy of the table."""
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        fields = attrs.asdict(self, recurse=False)
        return fields | {"history": steps_of(self.history)}  # Flat, or pickle would recurse.

    def __setstate__(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self.history = None
        for step in fields["history"]:
            self.history = (self.history, tuple(step), tuple(step.values()))

    def advance(self, moves: Sequence[BaseMove] = ()) -> None:
        """Carry out a step's legal moves, in the order of ``to_act``, and see who is to move next.

        With no moves, as after a deal, it only does the latter.
        """
        if moves:
            if self.recording:
                self.history = (self.history, self.to_act, moves)
            self.step += 1
            carry_out = self.carry_out
            if len(moves) == 1:  # The same call, but much quicker.
                carry_out(self, moves[0])
            else:
                carry_out(self, *moves)
        if self.outcome is None:
            ask, self.carry_out = self.stages[self.table.phase]  # type: ignore[attr-defined]
            self.choices = choices = ask(self)
            self.to_act = (*choices,)
        else:
            self.choices, self.to_act = _NOBODY, ()


_draft_outcome = drafter(Outcome)


@cached(1024)
def _briefing(game: Game, roles: tuple[Any, ...], show_roles: Callable[[Any], None]) -> Any:
    world = game._parts.world.new(game, Rng(0), None)
    world.roles = roles
    show_roles(world)
    return world.known, world.private


@cached(16)
def _per_seat(players: int) -> tuple[Any, Any, Any]:
    return (*(1 << seat for seat in range(players)), 0), (EMPTY,) * players, ((0, 0),) * players
