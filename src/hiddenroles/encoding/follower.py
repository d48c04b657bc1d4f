"""Features and masks for one seat as a game goes on, at a cost that does not grow with it."""

from __future__ import annotations

from array import array
from typing import Any

from hiddenroles.core.log import merged
from hiddenroles.core.view import View
from hiddenroles.encoding.encoder import Encoder


class Follower:
    """Gives what ``features`` does, for the views of one seat of one game, in the order of play."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        # The standard library's arrays take single writes much faster than NumPy's.
        self._lasting = array("f", [0.0]) * (encoder.size + 1)
        self._so_far: Any = None
        self._known_roles: tuple[Any, ...] = ()
        self._public_read = self._private_read = 0

    def features(self, view: View) -> array[float]:
        """Return a new ``float32`` array of the features, with the spare place at its end."""
        public, private = view._public, view._private
        if public.size > self._public_read or private.size > self._private_read:
            news = merged(public, private, self._public_read, self._private_read)
            self._so_far = self._encoder.follow(news, view, self._lasting, self._so_far)
            self._public_read, self._private_read = public.size, private.size
        if view.known_roles is not self._known_roles:
            self._known_roles = view.known_roles
            self._encoder.write_roles(view, self._lasting)
        out = self._lasting[:]
        self._encoder.write(view, out)
        return out


class Actions:
    """Turns legal moves into masks, and action ids back into the moves that the rules listed.

    The rules hand out the same objects again and again. Knowing them by identity spares hashing
    them here, and comparing them in ``apply``.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        #: By action, the object that was last seen. Holding it keeps its ``id`` from being reused.
        self.moves = list(encoder.moves)
        self._by_identity = {id(move): action for action, move in enumerate(self.moves)}

    def mask(self, moves: tuple[Any, ...]) -> bytearray:
        """Return a new byte for each action: 1 for those of the moves."""
        mask, known = bytearray(len(self.moves)), self._by_identity
        for move in moves:
            try:
                mask[known[id(move)]] = 1
            except KeyError:
                known[id(move)] = action = self._encoder.ids[move]
                del known[id(self.moves[action])]
                self.moves[action], mask[action] = move, 1
        return mask

    def move(self, action: Any) -> Any:
        """Return the move of an action id."""
        if type(action) is int and 0 <= action < len(self.moves):
            return self.moves[action]
        return self._encoder.move(action)

    def __reduce__(self) -> tuple[Any, ...]:
        return Actions, (self._encoder,)  # A copy's moves have other identities.
