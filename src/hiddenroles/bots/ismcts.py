"""Information set Monte Carlo tree search.

This file uses only names that ``hiddenroles`` and ``hiddenroles.bots`` export, so it can be copied
as the start of a search bot of one's own.
"""

from __future__ import annotations

from collections.abc import Callable
from math import inf, log, sqrt
from numbers import Integral, Real
from random import Random
from typing import Any, TypeVar

import attrs

from hiddenroles.bots.believing import Beliefs
from hiddenroles.bots.uniform import random_bot
from hiddenroles.core.errors import SetupError
from hiddenroles.core.outcome import Outcome
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.inference.sampling import playout, sample_state

MoveT = TypeVar("MoveT")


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
        odds = self.beliefs(view) if self.beliefs else None

        def world() -> State:
            state: State = sample_state(view, rng, roles=odds.sample(rng) if odds else None)
            return state

        move: MoveT
        if self.rollout:
            move = self._compare(view, world, self.rollout, rng)
            return move
        tree: _Tree = {}
        for _ in range(self.iterations):
            self._iterate(tree, world(), rng)
        move = max(tree[view], key=lambda branch: (branch.wins, -branch.visits)).move
        return move

    def _compare(
        self, view: View, world: Callable[[], State], bot: Callable[..., Any], rng: Random
    ) -> Any:
        """Return the bot's move, unless another wins clearly more often in the same worlds."""
        ideas = [bot(view, rng) for _ in range(2 * _CANDIDATES)]
        ideas += rng.sample(view.legal_moves, len(view.legal_moves))
        moves = list(dict.fromkeys(ideas))[:_CANDIDATES]
        gains, differences = [0] * len(moves), [0] * len(moves)
        for _ in range(max(1, self.iterations // len(moves))):
            state, seed = world(), rng.getrandbits(64)
            won = [
                view.seat in _played(state, {view.seat: move}, bot, seed).winners for move in moves
            ]
            for index, win in enumerate(won):
                gains[index] += win - won[0]
                differences[index] += win != won[0]
        merits = [gain - _EVIDENCE * sqrt(n) for gain, n in zip(gains, differences, strict=True)]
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


def _played(state: State, moves: dict[Any, Any], bot: Callable[..., Any], seed: int) -> Outcome:
    """Return how a game ends if these moves are made, and the bot makes all the others."""
    rng = Random(seed)
    while state.outcome is None:
        others = {seat: bot(state.observe(seat), rng) for seat in state.to_act if seat not in moves}
        state, moves = state.apply_all(moves | others), {}
    return state.outcome
