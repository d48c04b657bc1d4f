"""The one event that every game has."""

from __future__ import annotations

from hiddenroles.core.model import Said
from hiddenroles.text.names import Roster
from hiddenroles.text.quoting import quoted


def said(event: Said, who: Roster) -> str:
    """Return table talk as a sentence."""
    return f"{who(event.seat)} said: {quoted(event.text)}"
