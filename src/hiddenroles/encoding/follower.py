"""Features for one seat's views as a game goes on, without reading its whole past each time."""

from __future__ import annotations

from array import array
from typing import Any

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
        public, private, read = view._public, view._private, self._public_read
        if public.size > read or private.size > self._private_read:
            news = public.entries(read)
            if private.size > self._private_read:
                for place, event in reversed(private.entries(self._private_read)):
                    news.insert(place - read, event)
            self._so_far = self._encoder.follow(news, view, self._lasting, self._so_far)
            self._public_read, self._private_read = public.size, private.size
        if view.known_roles is not self._known_roles:
            self._known_roles = view.known_roles
            self._encoder.write_roles(view, self._lasting)
        out = self._lasting[:]
        self._encoder.write(view, out)
        return out
