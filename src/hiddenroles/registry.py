"""The games by name. A game that is listed here joins every generic part, and every test suite."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from importlib import import_module
from typing import Any

import attrs

from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.frozen import cached
from hiddenroles.core.game import Game

_CLASSES = {
    "resistance": "Resistance",
    "secret_hitler": "SecretHitler",
    "secret_night": "SecretNight",
    "gruen_rot_schwarz": "GruenRotSchwarz",
}


@cached(128)
def module_for(pattern: str, name: str) -> Any:
    """Import one game's file of a part, such as ``"hiddenroles.text.{}"``."""
    return import_module(pattern.format(name))


def package_of(name: str) -> Any:
    """Import a game's public package."""
    return module_for("hiddenroles.games.{}", name)


class _Games(Mapping[str, type[Game]]):
    __slots__ = ()

    def __getitem__(self, name: str) -> type[Game]:
        class_name = _CLASSES[name]
        game: type[Game] = getattr(package_of(name), class_name)
        return game

    def __contains__(self, name: object) -> bool:
        return name in _CLASSES

    def __iter__(self) -> Iterator[str]:
        return iter(_CLASSES)

    def __len__(self) -> int:
        return len(_CLASSES)

    def __repr__(self) -> str:
        return f"<GAMES: {', '.join(self)}>"


#: The game classes by name. It is read-only, and imports a game only when it is looked up.
GAMES: Mapping[str, type[Game]] = _Games()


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
        raise SetupError(f"there is no game named {shown(name)}; choose from {', '.join(GAMES)}")
    game: Game = construct(GAMES[name], options, name, "option")
    return game


def construct(cls: type[Any], fields: Mapping[Any, Any], owner: str, noun: str) -> Any:
    """Call a game or setup class with keywords, refusing unknown ones with a ``SetupError``."""
    known = attrs.fields_dict(cls)
    for key in fields:
        if key not in known:
            raise SetupError(f"{owner} has no {noun} {shown(key)}; it has {', '.join(known)}")
    return cls(**fields)
