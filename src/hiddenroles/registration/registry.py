"""The games by name."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import StrEnum
from functools import lru_cache
from importlib import import_module
from typing import Any

import attrs

from hiddenroles.core.checks import MAX_PLAYERS
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.game import Game

#: The packages in ``hiddenroles.games``. No other name, such as a record's, ever causes an import.
SHIPPED = ("resistance", "secret_hitler", "secret_night", "gruen_rot_schwarz")
REGISTERED: dict[str, type[Game]] = {}


class _Games(Mapping[str, type[Game]]):
    __slots__ = ()

    def __getitem__(self, name: str) -> type[Game]:
        if name not in REGISTERED and name in SHIPPED:
            import_module(f"hiddenroles.games.{name}")
        return REGISTERED[name]

    def __contains__(self, name: object) -> bool:
        return name in SHIPPED or name in REGISTERED

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys([*SHIPPED, *REGISTERED]))

    def __len__(self) -> int:
        return len({*SHIPPED, *REGISTERED})

    def __repr__(self) -> str:
        return f"<GAMES: {', '.join(self)}>"


#: The game classes by name. It is read-only, and imports a game only when it is looked up.
GAMES: Mapping[str, type[Game]] = _Games()


def check_name(game: type[Game]) -> None:
    """Refuse a game that has no name, or one that is not free."""
    name = getattr(game, "name", None)
    if not isinstance(name, str) or not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", name):
        raise SetupError(
            f"{game.__name__} needs a name of up to 40 small letters, digits and underscores,"
            ' as in name: ClassVar[str] = "my_game"'
        )
    if GAMES.get(name) is not None:
        raise SetupError(f"the name {name!r} is taken: choose another, and register a game once")


@lru_cache(32)
def sizes_of(game: type[Game]) -> tuple[int, ...]:
    """Return the numbers of players that a game can have with its usual options."""
    sizes = []
    for players in range(1, MAX_PLAYERS + 1):
        with suppress(SetupError):
            sizes.append(game(players=players).players)
    return tuple(sizes)


def make(name: str, **options: Any) -> Game:
    """Return a game from configuration: its name in :data:`GAMES`, and its options.

    >>> import hiddenroles as hr
    >>> game = hr.make("secret_hitler", players=7, claims=True)
    >>> hr.make(**hr.to_data(game)) == game
    True

    :raises SetupError: if there is no such game, or it has no such option or value.
    """
    return make_from(name, options)


def make_from(name: object, options: Mapping[Any, Any]) -> Game:
    """Do as ``make`` does, for options whose very keys are untrusted."""
    if not isinstance(name, str) or name not in GAMES:
        raise SetupError(
            f"there is no game named {short_repr(name)}; choose from {', '.join(GAMES)},"
            " or first import the module that registers it"
        )
    game: Game = construct(GAMES[name], options, name, "option")
    for option in options:  # A member that a variant added to an enum is the variant's alone.
        value = getattr(game, option)
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, StrEnum) and item not in game._parts.members(type(item)):
                raise SetupError(f"{option} cannot have {item} in {name}")
    return game


def construct(cls: type[Any], fields: Mapping[Any, Any], owner: str, noun: str) -> Any:
    """Call a game or setup class with keywords, refusing unknown ones with a ``SetupError``."""
    known = attrs.fields_dict(cls)
    for key in fields:
        if key not in known:
            raise SetupError(f"{owner} has no {noun} {short_repr(key)}; it has {', '.join(known)}")
    return cls(**fields)
