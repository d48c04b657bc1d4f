"""Statements: talk that programs can read. ``hiddenroles.talk`` is where users find them."""

from __future__ import annotations

from typing import Any

import attrs

from hiddenroles.core.events import BaseEvent, BaseStatement
from hiddenroles.core.fields import Seat


@attrs.frozen
class Accuse(BaseStatement):
    """The speaker says that a seat is on the hidden side."""

    #: Who is accused. To accuse oneself is to confess.
    target: Seat
    #: An earlier public event, other than talk, that the speaker gives as the reason.
    ground: BaseEvent | None = attrs.field(default=None, metadata={"added": True})


@attrs.frozen
class Vouch(BaseStatement):
    """The speaker says that a seat is not on the hidden side."""

    #: Who is vouched for. It may be the speaker.
    target: Seat
    #: An earlier public event, other than talk, that the speaker gives as the reason.
    ground: BaseEvent | None = attrs.field(default=None, metadata={"added": True})


@attrs.frozen
class ClaimRole(BaseStatement):
    """The speaker says which role they have."""

    #: One of the game's roles, or its name.
    role: Any


def plain_text(statement: Accuse | Vouch | ClaimRole) -> str:
    """Return the text of a statement that came with none.

    Records hold these sentences, and ``describe`` tells them from a player's own words by comparing
    them. So they must never change.
    """
    if isinstance(statement, ClaimRole):
        return f"My role is {statement.role.replace('_', ' ')}."
    verb = "accuse" if isinstance(statement, Accuse) else "vouch for"
    return f"I {verb} seat {statement.target}."
