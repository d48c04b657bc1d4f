"""The whole truth between two steps, as the rules read and write it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.frozen import put
from hiddenroles.core.log import EMPTY, Log, PrivateLog
from hiddenroles.core.model import BaseEvent, BaseMove, Outcome, PrivateEvent
from hiddenroles.core.rng import Rng

if TYPE_CHECKING:
    from hiddenroles.core.game import Game

GameT = TypeVar("GameT", bound="Game", default=Any)
TableT = TypeVar("TableT", default=Any)
RoleT = TypeVar("RoleT", default=Any)

#: Who is asked in a step, ascending, and the legal moves of each. Never changed once made.
Choices = Mapping[int, tuple[Any, ...]]

# Events are frozen, but one that a rule has just made is nobody else's yet.
_stamp: Callable[[BaseEvent, int], None] = vars(BaseEvent)["step"].__set__


_NOBODY: Choices = {}


class Stage(NamedTuple):
    """The rules of one phase."""

    #: Takes the world, and returns who must move and how they may.
    ask: Callable[[Any], Choices]
    #: Takes the world and the moves in the order of their seats, and carries them out.
    resolve: Callable[..., None]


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
    outcome: Outcome | None = None
    #: The seats and moves of each resolved step.
    history: Log[tuple[tuple[int, ...], tuple[BaseMove, ...]]] = EMPTY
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

    def announce(self, event: BaseEvent) -> None:
        """Tell everyone."""
        _stamp(event, self.step)
        self.public = self.public.add(event)

    def tell(self, seat: int, event: PrivateEvent) -> None:
        """Tell one seat."""
        _stamp(event, self.step)
        self.private = put(self.private, seat, self.private[seat].add((self.public.size, event)))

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

    def ask(self) -> None:
        """Work out who is to move next, and how they may."""
        if self.outcome is None:
            self.choices = self.game._parts.stages[self.table.phase].ask(self)  # type: ignore[attr-defined]
        else:
            self.choices = _NOBODY
        self.to_act = tuple(self.choices)

    def resolve(self, moves: tuple[BaseMove, ...]) -> None:
        """Carry out a step's legal moves, given in the order of ``to_act``."""
        self.history = self.history.add((self.to_act, moves))
        self.step += 1
        self.game._parts.stages[self.table.phase].resolve(self, *moves)  # type: ignore[attr-defined]
        self.ask()


_OWN_ROLES = tuple(1 << seat for seat in range(10))
