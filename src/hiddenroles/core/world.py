"""The whole truth between two steps, as the rules read and write it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.frozen import put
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


class Origin(NamedTuple):
    """What a game was started with."""

    seed: str
    setup: Any


@attrs.define(repr=False)
class World(Generic[GameT, TableT, RoleT]):
    """Everything about a game but the moves still pending. Each game adds its own secrets.

    A step works on a fresh copy, whose fields the rules rebind to new immutable values. Once a
    state holds a world, nothing writes to it again.
    """

    #: The rules of each phase but the last. ``game.plug_in`` sets them.
    stages: ClassVar[Mapping[Any, Stage]]

    game: GameT
    #: Never advanced after the deal: see ``chance``.
    rng: Rng
    #: ``None`` in a sampled world, which has no record.
    origin: Origin | None
    table: TableT = attrs.field(init=False)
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
    #: The seats and moves of each resolved step.
    history: Log[tuple[tuple[int, ...], Sequence[BaseMove]]] = EMPTY
    public: Log[BaseEvent] = EMPTY
    private: tuple[PrivateLog, ...] = ()
    #: Per seat, the messages and the characters that it has spoken.
    talk: tuple[tuple[int, int], ...] = ()

    def __attrs_post_init__(self) -> None:
        players = self.game.players
        self.known = (*_OWN_ROLES[:players], 0)
        self.private = (EMPTY,) * players
        self.talk = ((0, 0),) * players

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

    def private_fields(self, seat: int | None) -> dict[str, Any]:
        """Return the fields that this game adds to a view."""
        return {}

    # What the rules call.

    def announce(self, draft: Any) -> None:
        """Date and freeze the draft of an event, and tell everyone."""
        if self.recording:
            draft.step = self.step
            draft.__class__ = draft.frozen_class
            self.public = self.public.add(draft)

    def tell(self, seat: int, draft: Any) -> None:
        """Date and freeze the draft of a private event, and tell one seat."""
        if self.recording:
            draft.step = self.step
            draft.__class__ = draft.frozen_class
            logs = list(self.private)
            logs[seat] = logs[seat].add((self.public.size, draft))
            self.private = tuple(logs)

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
        won = [self.team_of(seat) is team for seat in range(len(self.roles))]
        self.outcome = Outcome(
            team=team,
            reason=reason,
            winners=tuple([seat for seat, wins in enumerate(won) if wins]),
            scores=tuple(map(int, won)) if scores is None else scores,
            roles=self.roles,
        )

    # What the core calls.

    def copy(self) -> Self:
        """Return a shallow copy. Each game gets this from ``@copyable``."""
        raise NotImplementedError

    def known_roles(self, seat: int | None) -> tuple[RoleT | None, ...]:
        """Return the roles that a seat, or a spectator, has been shown."""
        if self.outcome is not None:
            return self.roles
        known = self.known[-1 if seat is None else seat]
        return tuple([role if known >> at & 1 else None for at, role in enumerate(self.roles)])

    def advance(self, moves: Sequence[BaseMove] = ()) -> None:
        """Carry out a step's legal moves, in the order of ``to_act``, and see who is to move next.

        With no moves, as after a deal, it only does the latter.
        """
        if moves:
            if self.recording:
                self.history = self.history.add((self.to_act, moves))
            self.step += 1
            if len(moves) == 1:  # The same call, but much quicker.
                self.carry_out(self, moves[0])
            else:
                self.carry_out(self, *moves)
        if self.outcome is None:
            ask, self.carry_out = self.stages[self.table.phase]  # type: ignore[attr-defined]
            self.choices = choices = ask(self)
            self.to_act = (*choices,)
        else:
            self.choices, self.to_act = _NOBODY, ()


_OWN_ROLES = tuple(1 << seat for seat in range(10))
