"""Action ids, and the order of the features, when seats count from one seat."""

from collections.abc import Iterable, Sequence
from functools import lru_cache, reduce
from itertools import product
from operator import getitem
from typing import Any

import attrs

from hiddenroles.core.checks import builtin
from hiddenroles.core.errors import IllegalMoveError, SetupError, short_repr
from hiddenroles.core.game import Game
from hiddenroles.core.moves import BaseMove
from hiddenroles.core.tuples import clockwise
from hiddenroles.data.shapes import Array, Record, SeatNumber, Shape, record_of, required
from hiddenroles.encoding.blocks import Block, places
from hiddenroles.encoding.encoder import encoder_of


class Numbering:
    """A game's action ids, with seats that count from the ``origin``."""

    def __init__(self, game: Game, origin: int = 0) -> None:
        self.game, self.origin = game, origin
        self.encoder = encoder = encoder_of(game)
        self.moves = [_turned_label(m, origin, game.players) for m in encoder.moves]
        self.ids = {move: action for action, move in enumerate(self.moves)}
        if lost := [move for move in encoder.moves if move not in self.ids]:
            raise SetupError(
                f"relative=True needs the all_moves of {game.name} to treat all seats alike, but"
                f" it lists {short_repr(lost[0])} and not the same move for every other seat"
            )
        #: For each feature, its index where seats count from 0.
        self.order = _turned_order(encoder.blocks, origin, game.players)
        self._by_identity = {id(move): action for action, move in enumerate(self.moves)}

    def actions(self, moves: Sequence[Any]) -> list[int]:
        """Return the ids of moves, ascending."""
        return sorted(map(self.ids.__getitem__, moves))

    def mask(self, moves: Sequence[Any]) -> bytearray:
        """Return a byte for each action, which is 1 for these moves. A shared numbering must not.

        The rules hand out the same objects again and again. Knowing them by identity spares hashing
        them here, and comparing them in ``apply``.
        """
        mask, known = bytearray(len(self.moves)), self._by_identity
        for move in moves:
            try:
                mask[known[id(move)]] = 1
            except KeyError:
                known[id(move)] = action = self.ids[move]
                del known[id(self.moves[action])]
                self.moves[action], mask[action] = move, 1  # Holding it keeps its `id` taken.
        return mask

    def move(self, action: object) -> Any:
        """Return the move of an action id, which is never wrapped round."""
        number = action if type(action) is int else builtin(action)
        if type(number) is not int or not 0 <= number < len(self.moves):
            raise IllegalMoveError(
                f"an action is an int from 0 to {len(self.moves) - 1}, not {short_repr(action)}",
                "not_legal",
            )
        return self.moves[number]

    def __reduce__(self) -> tuple[Any, ...]:
        return Numbering, (self.game, self.origin)  # A copy's moves have other identities.


#: Returns a numbering that is shared.
numbering_of = lru_cache(256)(Numbering)


def _turned_label(label: Any, origin: int, players: int) -> Any:
    """Return a move with each of its seats ``origin`` places on. Any other label stays."""
    if not (origin and isinstance(label, BaseMove)):
        return label
    return _turned(label, record_of(type(label)), clockwise(origin, players))


def _turned_order(blocks: Iterable[Block], origin: int, players: int) -> list[int]:
    """Return, for each feature as the seat ``origin`` counts, its index as seat 0 counts."""
    order = []
    for block in blocks:
        axes = [
            [(label + origin) % players for label in labels]
            if axis == "seat"
            else [_turned_label(label, origin, players) for label in labels]
            for axis, labels in zip(block.axes, block.labels, strict=True)
        ]
        at = places(block.start, block.labels)
        order += [reduce(getitem, labels, at) for labels in product(*axes)]
    return order


def _turned(value: Any, shape: Shape, seats: tuple[int, ...]) -> Any:
    shape = required(shape)
    if value is None:
        return None
    if isinstance(shape, SeatNumber):
        return seats[value]
    if isinstance(shape, Record):
        fields = shape.fields.items()
        return attrs.evolve(value, **{n: _turned(getattr(value, n), s, seats) for n, s in fields})
    if isinstance(shape, Array):
        items = [_turned(item, shape.item, seats) for item in value]
        if shape.per_seat:
            items = [items[seats.index(seat)] for seat in range(len(seats))]
        return tuple(sorted(items) if shape.ascending else items)
    return value
