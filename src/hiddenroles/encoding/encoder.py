"""A game's moves and blocks, worked out from its ``Encoding``."""

from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from hiddenroles.core.errors import SetupError
from hiddenroles.core.game import Game, check_is_game
from hiddenroles.core.parts import Parts
from hiddenroles.encoding.blocks import laid_out, places
from hiddenroles.encoding.declaring import Features
from hiddenroles.encoding.default import Encoding, count_fields, every_move


def _declare_shared(features: Features) -> None:
    add = features.add
    add("seat", "seat", "The viewer's seat; none for a spectator.")
    add("role", "role", "The viewer's role.")
    add("team", "team", "The viewer's team now.")
    add("known_roles", "seat role", "The roles that the viewer has been shown; all at the end.")
    add("phase", "phase", "The phase.")
    add("to_act", "seat", "The seats still to move in this step.")
    meaning = "The viewer's own move in a step that has not resolved."
    add("pending", "secret_move", meaning, lambda pending: pending and pending._listed())
    meaning = "At the end, the seats that won."
    add("winners", "seat", meaning, lambda outcome: outcome and outcome.winners)


class Encoder:
    """One game's moves and features, with absolute seats. Get it from ``encoder_of``."""

    def __init__(self, game: Game) -> None:
        self.game, parts = game, game._parts
        self.own = own = (parts.part("encoding") or Encoding)()
        base = _base_of(game, type(own))
        self.varies = base is not parts
        self.by_hand = (type(own).write, type(own).follow) != (Encoding.write, Encoding.follow)

        listed = tuple(own.all_moves(game))
        # A variant may bring in a move that its base game has only under other options.
        known = ({*base.moves} - {*parts.adds}) | {*map(type, listed)}
        added = tuple(every_move(game, [cls for cls in parts.moves if cls not in known]))
        self.moves = listed + added
        if len(set(self.moves)) < len(self.moves):
            raise SetupError(f"the all_moves of {game.name} lists a move twice: list each once")

        features, more = Features(), Features()
        _declare_shared(features)
        specs = [*features._specs(), *own.blocks(game)]
        own.declare(game, features)
        axes: dict[str, Any] = {
            **count_fields(game, more, but=base),
            "seat": range(game.players),
            "role": parts.role,
            "team": parts.team,
            "phase": parts.phase,
            "yes_no": (True, False),
            "secret_move": listed,
            **own.axes(game),
        }
        axes["secret_move"] = [*axes["secret_move"], *added]
        for name, labels in axes.items():
            kinds = set(map(type, labels := tuple(labels)))
            new = [member for member in parts.new_members if type(member) in kinds]
            axes[name] = dict.fromkeys([*labels, *new])
        self.blocks = laid_out([*specs, *more._specs()], axes)
        self.size = self.blocks[-1].stop
        self.at = SimpleNamespace(**{b.name: places(b.start, b.labels) for b in self.blocks})
        features._declared += more._declared
        self.features = features


_shared_encoder = lru_cache(64)(Encoder)


def encoder_of(game: Game) -> Encoder:
    """Return the encoder of a game."""
    check_is_game(game)
    return _shared_encoder(game)


def _base_of(game: Game, encoding: type[Encoding]) -> Parts:
    """Return the parts of the game that an encoding was written for: this one, or one it varies."""
    for cls in reversed(type(game).__mro__):
        parts = vars(cls).get("_parts")
        if isinstance(parts, Parts) and parts.part("encoding") in encoding.__mro__:
            return parts
    return game._parts
