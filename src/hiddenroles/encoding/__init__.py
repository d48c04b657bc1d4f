"""Moves as action ids and views as fixed-length vectors, for learning. It needs no NumPy.

For given options and ``revision``, the ids and the layout of the features never change.
"""

from hiddenroles.encoding.blocks import Block
from hiddenroles.encoding.encoder import all_moves, features, layout, legal_actions, move_of

__all__ = ["Block", "all_moves", "features", "layout", "legal_actions", "move_of"]
