"""Information set Monte Carlo tree search.

This file uses only names that ``hiddenroles`` and ``hiddenroles.bots`` export, so it can be copied
as the start of a search bot of one's own.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from math import inf, log, sqrt
from numbers import Integral, Real
from operator import ne
from random import Random
from typing import Any, Generic, TypeVar

import attrs

from hiddenroles.bots.believing import Beliefs
from hiddenroles.bots.uniform import random_bot
from hiddenroles.core.errors import SetupError
from hiddenroles.core.outcome import Outcome
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.inference.sampling import playout, sample_state

MoveT = TypeVar("MoveT")


@attrs.frozen
class Estimate(Generic[MoveT]):
    """How one move fared in :meth:`ISMCTS.analyse`."""

    #: The move.
    move: MoveT
    #: The share of the worlds in which the viewer was among the winners.
    rate: float
    #: The lower end of its 95% confidence interval.
    low: float
    #: The upper end.
    high: float
    #: In how many worlds it was tried.
    visits: int


@attrs.define
class _Branch:
    """A move from one view, and how it has fared for the seat that makes it."""

    move: Any
    visits: int = 0
    wins: int = 0


# A node is a view: all the worlds that a seat cannot tell apart share its statistics.
_Tree = dict[View, list[_Branch]]
#: With a rollout bot: how many moves are compared, and by how many standard errors one must lead.
_CANDIDATES, _EVIDENCE = 3, 1.0


def _iterations(value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or value < 1:
        raise SetupError("iterations must be an int from 1, such as 200")
    return int(value)


def _exploration(value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= value <= 1_000:
        raise SetupError("exploration must be a number from 0 to 1,000, such as 0.7")
    return float(value)


def _function(_: object, field: Any, value: object) -> None:
    if value is not None and not callable(value):
        raise SetupError(f"{field.name} must be a function, or None")


@attrs.frozen
class ISMCTS:
    """A bot that searches: information set Monte Carlo tree search, with no knowledge of any game.

    Each iteration draws a world that fits the view, lets every seat choose in it from its own
    view, and finishes with a random playout. Every possible deal counts as equally likely, unless
    it has ``beliefs``. It plays to be among the winners.

    With a ``rollout`` bot, that bot makes every later move in place of the tree. Its own choice and
    a few others are then tried in the same worlds, and it is overruled only on clear evidence.

    >>> import random
    >>> import hiddenroles as hr
    >>> from hiddenroles.bots import ISMCTS
    >>> state = hr.make("resistance").start()
    >>> view = state.observe(state.to_act[0])
    >>> ISMCTS(iterations=50)(view, random.Random(0)) in view.legal_moves
    True

    :raises SetupError: if an argument is out of range.
    """

    #: How many worlds are played out for each decision. Time grows in proportion.
    iterations: int = attrs.field(default=200, converter=_iterations)
    #: The constant of UCB1: the higher, the more evenly the moves are tried.
    exploration: float = attrs.field(default=0.7, kw_only=True, converter=_exploration)
    #: What draws the deals, such as :func:`beliefs`.
    beliefs: Callable[[Any], Beliefs] | None = attrs.field(
        default=None, kw_only=True, validator=_function
    )
    #: A plain function that plays every seat to the end, such as ``heuristic_bot``.
    rollout: Callable[[Any, Random], Any] | None = attrs.field(
        default=None, kw_only=True, validator=_function
    )

    def __call__(self, view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /) -> MoveT:
        """Return the move that won most often.

        :raises IllegalMoveError: if the viewer is not to act.
        """
        if not isinstance(view, View) or len(view.legal_moves) < 2:
            return random_bot(view, rng)  # It makes the only move, or says what is wrong.
        move: MoveT
        if self.rollout:
            move = self._compare(view, self.rollout, rng)
            return move
        tree: _Tree = {}
        for world in self._worlds(view, self.iterations, rng):
            self._iterate(tree, world, rng)
        move = max(tree[view], key=lambda branch: (branch.wins, -branch.visits)).move
        return move

    def analyse(
        self, view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /
    ) -> list[Estimate[MoveT]]:
        """Return how often each legal move wins, best first.

        The iterations are shared evenly, and every move is tried in the same worlds, at least one.
        The ``rollout`` bot makes all later moves, or else chance does. So a rate and its interval
        are those of a table that plays so, and say less of any other.

        :raises IllegalMoveError: if the viewer is not to act.
        """
        random_bot(view, rng)  # It says what is wrong with the arguments.
        results = zip(view.legal_moves, self._wins(view, view.legal_moves, rng), strict=True)
        return sorted((_estimate(*result) for result in results), key=lambda found: -found.rate)

    def _worlds(self, view: View, count: int, rng: Random) -> Iterator[State]:
        odds = self.beliefs(view) if self.beliefs else None
        for _ in range(count):
            yield sample_state(view, rng, roles=odds.sample(rng) if odds else None)

    def _wins(self, view: View, moves: Sequence[Any], rng: Random) -> list[list[bool]]:
        """Return, per move, whether it won in each of the same worlds, with the same luck."""
        assert view.seat is not None
        wins: list[list[bool]] = [[] for _ in moves]
        for world in self._worlds(view, max(1, self.iterations // len(moves)), rng):
            seed = rng.getrandbits(64)
            for move, won in zip(moves, wins, strict=True):
                outcome = _played(world.apply(view.seat, move), self.rollout, Random(seed))
                won.append(view.seat in outcome.winners)
        return wins

    def _compare(self, view: View, bot: Callable[..., Any], rng: Random) -> Any:
        """Return the bot's move, unless another wins clearly more often in the same worlds."""
        ideas = [bot(view, rng) for _ in range(2 * _CANDIDATES)]
        ideas += rng.sample(view.legal_moves, len(view.legal_moves))
        moves = list(dict.fromkeys(ideas))[:_CANDIDATES]
        wins = self._wins(view, moves, rng)
        merits = [sum(won) - _EVIDENCE * sqrt(sum(map(ne, won, wins[0]))) for won in wins]
        return moves[merits.index(max(merits))]

    def _iterate(self, tree: _Tree, state: State, rng: Random) -> None:
        """Follow the tree to its first untried move, play out, and credit each seat's moves."""
        path: list[tuple[int, _Branch]] = []
        while state.outcome is None and all(branch.visits for _, branch in path):
            # All the seats of a step choose before any move is applied, so none sees another's.
            moves = {}
            for seat in state.to_act:
                moves[seat], *others = state.legal_moves(seat)
                if others:
                    branch = self._select(tree, state.observe(seat), rng)
                    moves[seat] = branch.move
                    path.append((seat, branch))
            state = state.apply_all(moves)
        winners = playout(state, rng).winners
        for seat, branch in path:
            branch.visits += 1
            branch.wins += seat in winners

    def _select(self, tree: _Tree, view: View, rng: Random) -> _Branch:
        """Return an untried move, or else the one with the highest upper confidence bound."""
        branches = tree.setdefault(view, [])
        if not branches:
            branches += map(_Branch, view.legal_moves)
            rng.shuffle(branches)  # Ties go to the first, which must favour no move.
        visits = sum(branch.visits for branch in branches)

        def bound(branch: _Branch) -> float:
            if not branch.visits:
                return inf
            doubt = sqrt(log(visits) / branch.visits)
            return branch.wins / branch.visits + self.exploration * doubt

        return max(branches, key=bound)


def _played(state: State, bot: Callable[..., Any] | None, rng: Random) -> Outcome:
    """Return how a game ends if the bot makes every move, or with no bot if chance does."""
    while bot and state.outcome is None:
        state = state.apply_all({seat: bot(state.observe(seat), rng) for seat in state.to_act})
    return state.outcome or playout(state, rng)


def _estimate(move: MoveT, won: list[bool]) -> Estimate[MoveT]:
    """The interval is Wilson's, widened by half a world so that it holds with few worlds too."""
    visits, rate, pull = len(won), sum(won) / len(won), 1.96**2 / len(won)
    centre = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull) + 0.5 / visits
    return Estimate(move, rate, max(0.0, centre - margin), min(1.0, centre + margin), visits)
