"""Information set Monte Carlo tree search.

This file uses only names that ``hiddenroles`` and ``hiddenroles.bots`` export, so it can be copied
as the start of a search bot of one's own.
"""

from __future__ import annotations

from math import inf, log, sqrt
from numbers import Integral, Real
from random import Random
from typing import Any, TypeVar

import attrs

from hiddenroles.bots.uniform import random_bot
from hiddenroles.core.errors import SetupError
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.inference import playout, sample_state

MoveT = TypeVar("MoveT")


@attrs.define
class _Branch:
    """A move from one view, and how it has fared for the seat that makes it."""

    move: Any
    visits: int = 0
    wins: int = 0


# A node is a view: all the worlds that a seat cannot tell apart share its statistics.
_Tree = dict[View, list[_Branch]]


def _iterations(value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or value < 1:
        raise SetupError("iterations must be an int from 1, such as 200")
    return int(value)


def _exploration(value: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= value <= 1_000:
        raise SetupError("exploration must be a number from 0 to 1,000, such as 0.7")
    return float(value)


@attrs.frozen
class ISMCTS:
    """A bot that searches: information set Monte Carlo tree search, with no knowledge of any game.

    Each iteration draws a world that fits the view, lets every seat choose in it from its own
    view, and finishes with a random playout. Every possible deal counts as equally likely, so it
    reads nothing into votes or claims. It plays to be among the winners.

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

    def __call__(self, view: View[Any, Any, Any, Any, Any, Any, MoveT], rng: Random, /) -> MoveT:
        """Return the move that won most often.

        :raises IllegalMoveError: if the viewer is not to act.
        """
        if not isinstance(view, View) or len(view.legal_moves) < 2:
            return random_bot(view, rng)  # It makes the only move, or says what is wrong.
        tree: _Tree = {}
        for _ in range(self.iterations):
            self._iterate(tree, sample_state(view, rng), rng)
        move: MoveT = max(tree[view], key=lambda branch: (branch.wins, -branch.visits)).move
        return move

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
