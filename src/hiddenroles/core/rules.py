"""``Rules``: a game's rulebook. An instance, a *world*, is the whole truth between two steps."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, ParamSpec

import attrs
from typing_extensions import TypeVar

from hiddenroles.core.codegen import Slotted, writable
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.events import (
    BaseEvent,
    GameEnded,
    PrivateEvent,
    RoleRevealed,
    RoleSeen,
    SpareSeen,
)
from hiddenroles.core.fields import owned
from hiddenroles.core.log import EMPTY, Log, PrivateLog
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.outcome import Outcome
from hiddenroles.core.parts import Parts
from hiddenroles.core.rng import Rng
from hiddenroles.core.tuples import put

GameT = TypeVar("GameT", default=Any)
TableT = TypeVar("TableT", default=Any)
RoleT = TypeVar("RoleT", default=Any)
TeamT = TypeVar("TeamT", default=Any)
ReasonT = TypeVar("ReasonT", default=Any)
RuleT = TypeVar("RuleT", bound=Callable[..., None])
P = ParamSpec("P")

#: Who is asked in a step, in ascending order, and the legal moves of each.
Choices = Mapping[int, tuple[Any, ...]]

#: The steps before the last, and the last one's seats and moves. It is never hashed, so bare tuples
#: will do, which are quicker to make than a ``Log``.
History = tuple["History", tuple[int, ...], Sequence[BaseMove]] | None

#: What a record holds besides the game and its steps: the seed, the setup, and the notes as JSON.
Origin = tuple[str, Any, str]

_NOBODY: Choices = {}
_OUTCOME_DRAFT = writable(Outcome)
#: For a world that draws nothing.
NO_CHANCE = Rng(0)


def steps_of(history: History) -> list[dict[int, Any]]:
    """Return the moves of each step by seat, oldest step first."""
    steps = []
    while history is not None:
        history, seats, moves = history
        steps.append(dict(zip(seats, moves, strict=True)))
    return steps[::-1]


def stage(*phases: StrEnum, ask: Callable[[Any], Choices]) -> Callable[[RuleT], RuleT]:
    """Mark a method of :class:`Rules` as the one that carries out the moves of these phases.

    It is given one move for each seat in ``self.to_act``, in that order.

    :param ask: a method that returns ``{seat: legal moves}``, with the seats in ascending order.
        Everyone sees who is asked, so where that would tell a secret, ask all who might be.
    """

    def mark(rule: RuleT) -> RuleT:
        vars(rule).setdefault("stages", []).extend((phase, ask) for phase in phases)
        return rule

    return mark


class Rules(Generic[GameT, TableT, RoleT, TeamT, ReasonT], metaclass=Slotted):
    """The rulebook of a game. Subclass it, and mark a method for each phase with :func:`stage`.

    Derive it from ``Rules[Game, Table, Role, Team, Reason]``. A game that has a ``View`` of its
    own may leave out the last two.

    A step works on a fresh copy of the instance and of its table. The rules set the attributes of
    both to new immutable values, and then nothing writes to either again.

    An attribute that the subclass declares with a default, such as ``deck: tuple[Card, ...] = ()``,
    is a secret. No view shows it, unless the game's ``View`` adds a field for it. A field ``hand``
    is filled by the method ``see_hand(seat)``, where a spectator's seat is ``None``.
    """

    if not TYPE_CHECKING:  # The attributes that have a default are added to these.
        __slots__ = ("_origin", "_parts", "_rng", "game", "table")

    #: Whether a role that is shown is always the one that was dealt there. Set it to ``False`` for
    #: a game that swaps roles or shows false ones. Inference then takes no shown role for proof.
    RELIABLE_ROLES: ClassVar[bool] = True

    #: The game and its options.
    game: GameT
    #: Everything that is public now. The rules may set its fields.
    table: TableT
    #: Per seat, its role now.
    roles: tuple[RoleT, ...] = ()
    #: The roles that no seat has now, if the cast is longer than the table.
    spare_roles: tuple[RoleT, ...] = ()
    #: The seats that are asked in this step, ascending.
    to_act: tuple[int, ...] = ()
    #: The number of the step that is being carried out, from 1; 0 in the deal.
    step: int = 0
    #: How the game ended, or ``None`` while it runs.
    outcome: Outcome | None = None

    _parts: Parts
    #: Never advanced after the deal: see ``chance``.
    _rng: Rng
    #: ``None`` in a sampled world, which has no record.
    _origin: Origin | None
    #: The roles as they were dealt: those of the seats, and then the spare ones.
    _dealt: tuple[RoleT, ...] = ()
    #: For each seat and then a spectator, the roles that it has been shown.
    _known: tuple[tuple[RoleT | None, ...], ...] = ()
    _choices: Choices = _NOBODY
    #: The rule that resolves this step.
    _carry_out: Any = None
    #: Off in a playout, which nobody watches.
    _recording: bool = True
    _history: History = None
    _public: Log[BaseEvent] = EMPTY
    _private: tuple[PrivateLog, ...] = ()
    #: Per seat, the messages and the characters that it has spoken.
    _talk: tuple[tuple[int, int], ...] = ()

    # Registering the game sets these.
    _copy: ClassVar[Callable[[Any], Any]]
    _draft: ClassVar[Callable[[Any], Any]]
    _view: ClassVar[Callable[[Any, Any, int | None], Any]]

    # What a game defines.

    def cast(self) -> tuple[RoleT, ...]:
        """Return the roles to deal, from ``self.game`` alone. Required.

        There is one for each player. Any more are dealt too, as :attr:`spare_roles`.
        """
        raise NotImplementedError

    def team_of(self, seat: int) -> TeamT:
        """Return the team that a seat is on now. Required."""
        raise NotImplementedError

    def apparent_role(self, role: RoleT) -> RoleT:
        """Return the role that a seat is shown when it is dealt this one. By default, the same."""
        return role

    def brief(self) -> None:
        """Show seats each other's roles at the deal, from the game and the roles alone.

        Each seat has already seen its own. By default it sees no other.
        """

    def deal(self, setup: Any, rng: Rng) -> None:
        """Deal all but the roles, by the setup and ``rng``, and call :meth:`lay`. Required."""
        raise NotImplementedError

    def may_speak(self, seat: int) -> bool:
        """Return whether a seat may talk in a running game, by public facts. By default all may."""
        return True

    def default_move(self, seat: int) -> Any:
        """Return the move that a turn timer plays. By default it is the first legal one."""
        return self._choices[seat][0]

    # What its rules call.

    def lay(self, table: TableT) -> None:
        """Put this table in place. The fields that a variant adds to it get their defaults."""
        if type(table) is not (own := self._parts.table) and issubclass(own, type(table)):
            table = own(**attrs.asdict(table, recurse=False))  # type: ignore[arg-type]
        self.table = self._parts.draft_table(table)

    def announce(self, event: Callable[P, BaseEvent], /, *_: P.args, **fields: P.kwargs) -> None:
        """Tell everyone an event, given as its class and its fields: ``announce(Died, seat=3)``."""
        if self._recording:
            try:
                add = self._parts.announced[event]
            except KeyError:
                add = self._parts.adder(event, private=False)
            self._public = add(self._public, self.step, fields)

    def tell(
        self, seat: int, event: Callable[P, PrivateEvent], /, *_: P.args, **fields: P.kwargs
    ) -> None:
        """Tell one seat a private event, given as for :meth:`announce`."""
        if self._recording:
            logs = [*self._private]
            if type(seat) is not int or not 0 <= seat < len(logs):
                self._seat(seat, "tell")
            try:
                add = self._parts.told[event]
            except KeyError:
                add = self._parts.adder(event, private=True)
            logs[seat] = add(logs[seat], self.step, fields, self._public.size)
            self._private = tuple(logs)

    def show_role(self, seat: int, *, to: int, role: RoleT | None = None) -> None:
        """Let one seat know a seat's role from now on, and tell it a :class:`RoleSeen`.

        :param role: what to show in place of the truth.
        """
        seats = len(self.roles)
        if not (type(seat) is type(to) is int and 0 <= seat < seats and 0 <= to < seats):
            self._seat(to, "show_role")
            self._seat(seat, "show_role")
        known, own, true = [*self._known], [*self._known[to]], self.roles[seat]
        own[seat] = role = true if role is None or role is true else self._false(role)
        known[to] = tuple(own)
        self._known = tuple(known)
        self.tell(to, self._parts.common[RoleSeen], seat=seat, role=role)

    def reveal_role(self, seat: int, role: RoleT | None = None) -> None:
        """Let everyone know a seat's role, and announce a :class:`RoleRevealed` if that is news.

        :param role: what to show in place of the truth.
        """
        true = self.roles[self._seat(seat, "reveal_role")]
        role = true if role is None or role is true else self._false(role)
        if self._known[-1][seat] is not role:
            known = []
            for own in map(list, self._known):
                own[seat] = role
                known.append(tuple(own))
            self._known = tuple(known)
            self.announce(self._parts.common[RoleRevealed], seat=seat, role=role)

    def show_spare(self, index: int, *, to: int) -> None:
        """Tell one seat a :class:`SpareSeen` for one of the :attr:`spare_roles`."""
        self.tell(to, SpareSeen, index=index, role=self.spare_roles[index])

    def swap_roles(self, seat: int, other: int) -> None:
        """Exchange the roles of two seats. Nobody is told, not even those two."""
        self._check_unreliable("swaps roles")
        self._seat(seat, "swap_roles")
        self._seat(other, "swap_roles")
        self.roles = put(put(self.roles, seat, self.roles[other]), other, self.roles[seat])

    def swap_spare(self, seat: int, index: int) -> None:
        """Exchange a seat's role for one of the :attr:`spare_roles`. Nobody is told."""
        self._check_unreliable("swaps roles")
        self._seat(seat, "swap_spare")
        own, spare = self.roles[seat], self.spare_roles[index]
        self.roles, self.spare_roles = (
            put(self.roles, seat, spare),
            put(self.spare_roles, index, own),
        )

    def known_roles(self, seat: int | None) -> tuple[RoleT | None, ...]:
        """Return the roles that a seat, or with ``None`` a spectator, knows: all at the end.

        Call it, but do not override it: :meth:`show_role` and :meth:`reveal_role` decide it.
        """
        if self.outcome is not None:
            return self.roles
        return self._known[-1 if seat is None else seat]

    def chance(self, purpose: str) -> Rng:
        """Return the generator for one purpose in this step.

        No draw depends on another, so a secret draw cannot shift the public ones that follow.
        """
        return self._rng.split(f"{purpose} {self.step}")

    def finish(
        self,
        team: TeamT | None,
        reason: ReasonT,
        scores: tuple[int, ...] | None = None,
        *,
        winners: Iterable[int] | None = None,
    ) -> None:
        """End the game, and announce a :class:`GameEnded`. The ``team`` is ``None`` for a draw.

        :param scores: each seat's points, from 0. By default a winner scores 1. Points above 1 need
            an :class:`Encoding` with that ``highest_score``.
        :param winners: the seats that win. By default they are the members of the team.
        """
        if self.outcome is not None:
            raise SetupError(f"{self._name} calls finish() twice: return once the game is over")
        self.announce(self._parts.common[GameEnded], team=team, reason=reason)
        teams, won, seats = [], [], []
        named = None if winners is None else {self._seat(seat, "finish") for seat in winners}
        for seat in range(len(self.roles)):
            teams.append(own := self.team_of(seat))
            if own is team if named is None else seat in named:
                seats.append(seat)
                won.append(1)
            else:
                won.append(0)
        # Frozen afterwards, as events are: a frozen class is slow to set its fields.
        self.outcome = outcome = _OUTCOME_DRAFT()
        outcome.team, outcome.reason, outcome.roles = team, reason, self.roles
        outcome.teams, outcome.winners = tuple(teams), tuple(seats)
        outcome.scores = scores or tuple(won)
        outcome.__class__ = Outcome
        if self._parts.marks:
            owned(self.outcome, self._name)

    def _false(self, role: RoleT) -> RoleT:
        self._check_unreliable("shows a false role")
        return role

    def _check_unreliable(self, deed: str) -> None:
        if self.RELIABLE_ROLES:
            raise SetupError(f"{self._name} {deed}, so its rules must set RELIABLE_ROLES = False")

    @property
    def _name(self) -> str:
        return str(self._parts.game.name)

    def _seat(self, seat: object, method: str) -> int:
        """Refuse what is not a seat. As an index, -1 would let the wrong viewer know."""
        if type(seat) is not int or not 0 <= seat < len(self.roles):
            raise SetupError(
                f"{self._name}: {method}() takes one seat at a time, from 0 to"
                f" {len(self.roles) - 1}, not {short_repr(seat)}"
            )
        return seat

    # What the core calls.

    def _give_roles(self, dealt: tuple[RoleT, ...]) -> None:
        """Give a blank world its roles, and let each seat see those that the deal shows it."""
        parts, players = self._parts, self.game.players  # type: ignore[attr-defined]
        self._dealt = self.roles = dealt
        if len(dealt) > players:
            self.roles, self.spare_roles = dealt[:players], dealt[players:]
        shown = self.roles if self.RELIABLE_ROLES else [*map(self.apparent_role, self.roles)]
        self._talk, nothing, own = _before_the_deal(parts, players)
        self._known = (*map(dict.__getitem__, own, shown), nothing)
        self._private = tuple(map(parts.dealt.__getitem__, shown))
        self.brief()

    def _team_as(self, seat: int, role: RoleT) -> TeamT:
        """Return the team that a seat would be on if it had the role that it believes it has."""
        if role is self.roles[seat]:
            return self.team_of(seat)
        world: Rules[Any, Any, RoleT, TeamT] = self._copy()
        world.roles = put(self.roles, seat, role)
        return world.team_of(seat)

    def _advance(self, moves: Sequence[Any] = ()) -> None:
        """Carry out a step's legal moves, in the order of ``to_act``, and see who is to move next.

        With no moves, as after a deal, it only does the latter.
        """
        if moves:
            if self._recording:
                self._history = (self._history, self.to_act, moves)
            self.step += 1
            carry_out = self._carry_out
            if len(moves) == 1:  # The same call, but much quicker.
                carry_out(self, moves[0])
            else:
                carry_out(self, *moves)
        if self.outcome is None:
            phase = self.table.phase  # type: ignore[attr-defined]
            try:
                ask, self._carry_out = self._parts.stages[phase]
            except KeyError:
                raise SetupError(
                    f"{self._name} has no rule for the phase {phase!r}: mark a method with"
                    " @stage(phase, ask=...), or call finish() if the game is over"
                ) from None
            self._choices = choices = ask(self)
            self.to_act = tuple(choices)
        else:
            self._choices, self.to_act = _NOBODY, ()

    def __getstate__(self) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in self._parts.attributes}
        del fields["_carry_out"], fields["_choices"], fields["_parts"]  # They follow from the rest.
        return fields | {"_history": steps_of(self._history)}  # Flat, or pickle would recurse.

    def __setstate__(self, fields: dict[str, Any]) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self._parts, self._history, self._carry_out = fields["game"]._parts, None, None
        for step in fields["_history"]:
            self._history = (self._history, tuple(step), tuple(step.values()))
        self._advance()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return self.step == other.step and self.__getstate__() == other.__getstate__()


@lru_cache(64)
def _before_the_deal(parts: Parts, players: int) -> tuple[Any, Any, list[dict[Any, Any]]]:
    """Return the talk so far, what a spectator knows, and by seat and role what a player does."""
    nothing = (None,) * players
    roles = parts.members(parts.role)
    own = [{role: put(nothing, seat, role) for role in roles} for seat in range(players)]
    return ((0, 0),) * players, nothing, own


def world_of(game: Any, rng: Rng) -> Rules:
    """Return a world that has not been dealt."""
    world: Rules = game._parts.blank_world()
    world.game, world._rng, world._origin = game, rng, None
    return world


def cast_of(game: Any) -> tuple[Any, ...]:
    """Return the roles that a game deals."""
    return world_of(game, NO_CHANCE).cast()
