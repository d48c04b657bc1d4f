"""Writing a game of your own. The library's four games plug in through the same names."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING, Any, Literal

import attrs

from hiddenroles.core.checks import (
    as_text,
    checked_flag,
    checked_int,
    checked_list,
    checked_member,
    checked_members,
)
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.events import (
    BaseEvent,
    CommonEvent,
    GameEnded,
    PrivateEvent,
    RoleDealt,
    RoleRevealed,
    RoleSeen,
    SpareSeen,
    event,
)
from hiddenroles.core.fields import PerSeat, Seat, Seats, new_member, option, table
from hiddenroles.core.game import Game
from hiddenroles.core.jsontext import read_json
from hiddenroles.core.moves import BaseMove, as_bool, as_int, as_member, as_seats, each, shared
from hiddenroles.core.rules import Choices, Rules, stage
from hiddenroles.core.setup import BaseSetup, deal_deck, deal_seat, setup_seat
from hiddenroles.core.tuples import FrozenMap, clockwise, minus, next_living, other_than, plus, put
from hiddenroles.core.view import View
from hiddenroles.core.wording import wording
from hiddenroles.lazy import load_on_use
from hiddenroles.registration import building, registry

if TYPE_CHECKING:
    from hiddenroles.encoding.declaring import Features
    from hiddenroles.encoding.default import Encoding
    from hiddenroles.inference.belief import Belief
    from hiddenroles.inference.deals import Deals
    from hiddenroles.inference.reconstruction import Reconstruction
    from hiddenroles.text.default import Words
else:
    # A game's rules import no more than they need.
    load_on_use(
        globals(),
        {
            "encoding.default": "Encoding",
            "encoding.declaring": "Features",
            "inference.belief": "Belief",
            "inference.deals": "Deals",
            "inference.reconstruction": "Reconstruction",
            "text.default": "Words",
        },
    )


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
    "FrozenMap",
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
    "SpareSeen",
    "Words",
    "as_bool",
    "as_int",
    "as_member",
    "as_seats",
    "as_text",
    "checked_flag",
    "checked_int",
    "checked_list",
    "checked_member",
    "checked_members",
    "clockwise",
    "deal_deck",
    "deal_seat",
    "each",
    "event",
    "minus",
    "new_member",
    "next_living",
    "option",
    "other_than",
    "plus",
    "put",
    "read_json",
    "register",
    "setup_seat",
    "shared",
    "short_repr",
    "stage",
    "table",
    "wording",
]


def register(
    game: type[Game],
    rules: type[Rules],
    view: type[View] | None = None,
    *,
    adds: Iterable[type[Any] | StrEnum] = (),
    inference: type[Belief] | str | None = None,
    reconstruction: type[Reconstruction] | str | Literal[False] | None = None,
    beliefs: Callable[[Any], Callable[[tuple[Any, ...]], float]] | str | None = None,
    text: type[Words] | str | None = None,
    svg: Callable[[Any, Words], str] | str | None = None,
    bot: Callable[[Any, Random], Any] | str | None = None,
    encoding: type[Encoding] | str | None = None,
    checks: bool = True,
) -> None:
    """Add a game to :data:`hiddenroles.GAMES`, and so to every part of the library.

    A game that derives from a registered one is a variant, and inherits the view and every part
    that it does not pass. A part given as ``"module:name"`` is imported when it is first needed.

    :param view: a subclass of :class:`~hiddenroles.View`, for a game whose views have more fields,
        or that wants them typed. The brackets of its base name the game's classes.
    :param adds: the classes of moves and events that neither the view nor the base game names. A
        variant also lists its subclass of the table, and each :func:`new_member`.
    :param inference: what a view proves. By default, only the roles that it was shown.
    :param reconstruction: the moves and secrets behind its events, for
        :func:`~hiddenroles.reconstruct`. There is no default. A variant passes ``False`` to do
        without its base game's.
    :param beliefs: takes a view, and returns a function from a deal's roles to a weight above 0:
        how well they fit the behaviour seen. By default :func:`~hiddenroles.bots.beliefs` is even.
    :param text: its words. By default they are made from the names of its classes and fields.
    :param svg: takes a view and its :class:`Words`, and returns an SVG document, in which it must
        escape those names. By default the seats and the table's fields are drawn.
    :param bot: what ``heuristic_bot`` plays where a seat has a choice. By default it searches.
    :param encoding: its action ids and features. By default they follow from the fields' types.
    :param checks: whether to check its classes now, and each step as it is played, for mistakes
        such as a list in the table. Without them play is about three times as fast.
        :func:`~hiddenroles.testing.check_game` always runs them.
    :raises SetupError: if the name is taken, or a class is not as it must be. The message says
        what to do.
    """
    for given, base in (game, Game), (rules, Rules), (view or View, View):
        if not (isinstance(given, type) and issubclass(given, base)):
            raise SetupError(
                "register takes the classes of a game, its rules and its view, and"
                f" {short_repr(given)} is not a subclass of {base.__name__}"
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
        if name == "reconstruction" and part is False:
            continue
        if not (part is None or callable(part) or (isinstance(part, str) and ":" in part)):
            raise SetupError(f'{name} must be callable or "module:name", not {short_repr(part)}')
    if "_copy" in vars(rules):
        raise SetupError(f"{rules.__name__} has a game already: subclass it for another")
    parts = building.parts_of(game, rules, view, adds, optional)
    if checked_flag(checks, "checks"):
        from hiddenroles.registration.validation import check_classes  # noqa: PLC0415

        check_classes(parts)
    if any(field.converter is None for field in attrs.fields(parts.setup)):
        from hiddenroles.data.records import read_setup  # noqa: PLC0415

        parts.read_setup = read_setup
    building.install(parts, checked=checks)
    registry.REGISTERED[game.name] = game
