"""Rules of thumb for Secret Night.

``estimates`` estimates who is a thief and where the Money is, ``routes`` plans the walks, and
``turns`` picks the move.
"""

from .turns import choose

__all__ = ["choose"]
