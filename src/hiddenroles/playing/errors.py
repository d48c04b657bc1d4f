"""The error for a bot that fails."""

from typing import Any

from hiddenroles.core.errors import HiddenRolesError
from hiddenroles.core.state import State


class BotError(HiddenRolesError):
    """A bot raised, or answered with an illegal move. ``__cause__`` is the original error."""

    #: The seat that the bot was playing.
    seat: int
    #: The game so far, with the other seats' answers kept, from which play can go on.
    state: State

    def __init__(self, message: str, seat: int, state: State) -> None:
        super().__init__(message)
        self.seat = seat
        self.state = state

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (str(self), self.seat, self.state), self.__dict__
