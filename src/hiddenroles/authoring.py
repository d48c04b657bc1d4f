"""Writing a game of your own. The library's four games plug in through the same names.

.. versionadded:: 1.1
"""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any

from hiddenroles import registry
from hiddenroles.core.deal import BaseSetup
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.events import CommonEvent, GameEnded, RoleDealt, RoleRevealed, RoleSeen
from hiddenroles.core.game import Game
from hiddenroles.core.model import (
    BaseEvent,
    BaseMove,
    PerSeat,
    PrivateEvent,
    Seat,
    Seats,
    event,
    table,
)
from hiddenroles.core.options import option
from hiddenroles.core.parts import Parts
from hiddenroles.core.rules import Choices, Rules, stage
from hiddenroles.core.view import View

if TYPE_CHECKING:
    from hiddenroles.encoding.declaring import Features
    from hiddenroles.encoding.default import Encoding
    from hiddenroles.inference.belief import Belief
    from hiddenroles.inference.deals import Deals
    from hiddenroles.inference.reconstruction import Reconstruction
    from hiddenroles.text.default import Words
else:
    # Loaded on first use, so that a game's rules import no more than they need.
    _LAZY = {
        "Belief": "hiddenroles.inference.belief",
        "Deals": "hiddenroles.inference.deals",
        "Encoding": "hiddenroles.encoding.default",
        "Features": "hiddenroles.encoding.declaring",
        "Reconstruction": "hiddenroles.inference.reconstruction",
        "Words": "hiddenroles.text.default",
    }

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(_LAZY[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "BaseEvent",
    "BaseMove",
    "BaseSetup",
    "Belief",
    "Choices",
    "CommonEvent",
    "Deals",
    "Encoding",
    "Features",
    "GameEnded",
    "PerSeat",
    "PrivateEvent",
    "Reconstruction",
    "RoleDealt",
    "RoleRevealed",
    "RoleSeen",
    "Rules",
    "Seat",
    "Seats",
    "Words",
    "event",
    "option",
    "register",
    "stage",
    "table",
]


def register(
    game: type[Game],
    rules: type[Rules],
    view: type[View],
    *,
    inference: type[Belief] | str | None = None,
    reconstruction: type[Reconstruction] | str | None = None,
    beliefs: Callable[[Any], Callable[[tuple[Any, ...]], float]] | str | None = None,
    text: type[Words] | str | None = None,
    svg: Callable[[Any, Words], str] | str | None = None,
    bot: Callable[[Any, Random], Any] | str | None = None,
    encoding: type[Encoding] | str | None = None,
) -> None:
    """Add a game to :data:`hiddenroles.GAMES`, and so to every part of the library.

    Its other classes are read from the brackets of the bases of ``game`` and ``view``. Each keyword
    is an optional part. One given as ``"module:name"`` is imported when it is first needed.

    :param inference: what a view proves. By default, only the roles that it was shown.
    :param reconstruction: the moves and secrets behind its events, for
        :func:`~hiddenroles.reconstruct`. There is no default.
    :param beliefs: takes a view, and returns a function from a deal's roles to a weight above 0:
        how well they fit the behaviour seen. By default :func:`~hiddenroles.bots.beliefs` is even.
    :param text: its words. By default they are made from the names of its classes and fields.
    :param svg: takes a view and its :class:`Words`, and returns an SVG document, in which it must
        escape those names. By default the seats and the table's fields are drawn.
    :param bot: what ``heuristic_bot`` plays where a seat has a choice. There is no default.
    :param encoding: its action ids and features. By default they follow from the fields' types.
    :raises SetupError: if the name is taken, or a class is not as it must be. The message says
        what to do.
    """
    for given, base in (game, Game), (rules, Rules), (view, View):
        if not (isinstance(given, type) and issubclass(given, base)):
            raise SetupError(
                f"register takes the classes of a game, its rules and its view, and {shown(given)}"
                f" is not a subclass of {base.__name__}"
            )
    registry.check_name(game)
    optional = {
        "inference": inference,
        "reconstruction": reconstruction,
        "beliefs": beliefs,
        "text": text,
        "svg": svg,
        "bot": bot,
        "encoding": encoding,
    }
    for name, part in optional.items():
        if not (part is None or callable(part) or (isinstance(part, str) and ":" in part)):
            raise SetupError(f'{name} must be callable or "module:name", not {shown(part)}')
    parts = Parts(game, rules, view, optional)
    if not parts.shipped:
        from hiddenroles.data.records import read_setup  # noqa: PLC0415

        parts.read_setup = read_setup
    parts.install()
    registry.REGISTERED[game.name] = game
