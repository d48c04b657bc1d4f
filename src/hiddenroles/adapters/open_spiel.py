"""The games as OpenSpiel games. This needs the ``open-spiel`` extra.

Importing it registers ``hiddenroles_resistance`` and the other games with ``pyspiel``. One that
is written later is registered by :func:`load`.
"""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import cache, lru_cache
from random import Random
from typing import Any, NoReturn
from urllib.parse import quote, unquote

from hiddenroles.core.errors import DecodeError, IllegalMoveError, SetupError, short_repr
from hiddenroles.core.game import Game
from hiddenroles.core.jsontext import read_json
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.data.codec import every_option, to_data
from hiddenroles.encoding import features
from hiddenroles.encoding.encoder import encoder_of
from hiddenroles.encoding.numbering import numbering_of
from hiddenroles.inference.sampling import sample_state
from hiddenroles.registration.registry import GAMES, make, make_from, sizes_of
from hiddenroles.text import describe

try:
    import numpy as np
    import pyspiel
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the OpenSpiel adapter needs {error.name}, which comes with hiddenroles[open-spiel]:"
        ' in a clone of hiddenroles, run pip install ".[open-spiel]"',
        name=error.name,
    ) from error

__all__ = ["SpielGame", "SpielState", "load"]

# OpenSpiel cannot serialize a game that samples chance for itself, so chance nodes pick the seed.
_SEED_BYTES = 4
_BYTES = 256
_ANY_BYTE = [(byte, 1 / _BYTES) for byte in range(_BYTES)]


def load(game: Game) -> SpielGame:
    """Return a game, with any options, as a ``pyspiel.Game``.

    >>> import hiddenroles as hr
    >>> from hiddenroles.adapters import open_spiel
    >>> spiel = open_spiel.load(hr.make("secret_hitler", players=7))
    >>> spiel.num_players(), spiel.new_initial_state().is_chance_node()
    (7, True)
    """
    encoder_of(game)
    _register(game.name)
    loaded: SpielGame = pyspiel.load_game(f"hiddenroles_{game.name}", _parameters(game))
    return loaded


def _parameters(game: Game) -> dict[str, Any]:
    """Return the options. All but numbers and flags are JSON, quoted for a game string."""
    options, usual = every_option(game), every_option(make(game.name))
    for name, value in options.items():
        if not isinstance(usual[name], int):
            text = json.dumps(value, separators=(",", ":"))
            # In a game string a bare true is a flag, and this parameter is text.
            text = f" {text}" if isinstance(value, int) else text
            options[name] = "default" if value == usual[name] else quote(text, safe="")
    return options


def _game_of(name: str, parameters: Mapping[str, Any]) -> Game:
    usual = make(name)

    def read(option: str, value: Any) -> Any:
        bare = isinstance(getattr(usual, option), StrEnum) and not unquote(value).startswith('"')
        return value if bare or not isinstance(value, str) else read_json(unquote(value), option)

    try:
        options = {key: read(key, value) for key, value in parameters.items() if value != "default"}
    except DecodeError as error:
        raise SetupError(f"{error}; use load(game) to write such an option") from None
    return make_from(name, options)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """A sequential, general-sum ``pyspiel.Game``, from :func:`load`."""

    #: The game and its options.
    game: Game

    def __init__(self, kind: Any, parameters: Mapping[str, Any]) -> None:
        self.game = game = _game_of(kind.short_name.removeprefix("hiddenroles_"), parameters)
        encoder = encoder_of(game)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(encoder.moves),
            max_chance_outcomes=_BYTES,
            num_players=game.players,
            min_utility=0.0,
            max_utility=float(encoder.own.highest_score),
            utility_sum=None,
            max_game_length=encoder.own.most_moves(game),
        )
        super().__init__(kind, info, _parameters(game))
        self._undealt: State = game.start(0)

    def new_initial_state(self) -> SpielState:
        """Return the first of the chance nodes that pick the seed."""
        return SpielState(self, self._undealt, b"")

    def max_chance_nodes_in_history(self) -> int:
        """Return how many chance nodes a game has."""
        return _SEED_BYTES

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        """Return an observer of a player's view, of its public part or of its private part.

        ``make_observation`` uses it. A string is lines of JSON, with events only if the observer
        has perfect recall. Only one without perfect recall can have a tensor.

        ================== ====================================== ======================
        Information        String                                 Tensor
        ================== ====================================== ======================
        Public and private The player's view                      Its features
        Public             A spectator's view                     A spectator's features
        Private            The fields and events that only it has None
        ================== ====================================== ======================

        There is none that sees the secrets of all players, or nothing, so those are ``None``.
        """
        # Asked for no kind in particular, OpenSpiel passes the parameters in its place.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise SetupError(f"an observer takes no parameters, not {short_repr(params)}")
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            return None
        return _Observer(self.game, kind, private) if private or kind.public_info else None

    def make_observer(self, *arguments: Any, **named: Any) -> Any:
        """Return OpenSpiel's own wrapper of that observer, or ``None`` where there is none."""
        if self.make_py_observer(*arguments, *named.values()) is None:
            return None
        return super().make_observer(*arguments, **named)

    def information_state_tensor_shape(self) -> NoReturn:
        """Raise a ``SetupError``: no vector of a fixed length recalls everything."""
        raise SetupError(
            "there is no information state tensor, since the features do not recall everything;"
            " use the observation tensor, or information_state_string for perfect recall"
        )

    information_state_tensor_size = information_state_tensor_shape

    def __reduce__(self) -> tuple[Any, ...]:
        return load, (self.game,)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """A ``pyspiel.State``. Four chance nodes pick the bytes of the seed, and then seats move.

    The seats of a simultaneous step move in ascending order, and see nothing of each other's moves.
    Its ``history()``, ``str()`` and ``serialize()`` give the deal away. ``observation_tensor`` has
    a player's features, and ``rl_environment`` uses it in place of an information state tensor.
    """

    # OpenSpiel deep-copies every attribute to clone a state, which costs nothing for these two.
    def __init__(self, spiel: SpielGame, state: State, seed: bytes | None) -> None:
        super().__init__(spiel)
        self._state = state
        #: The bytes picked so far, or ``None`` once the game is dealt.
        self._seed = seed

    @property
    def game_state(self) -> State:
        """The game's state, secrets included: for saving a record, never for a policy."""
        if self._seed is not None:
            raise SetupError("the game is not dealt until its chance nodes have been played")
        return self._state

    def view(self, player: int | None) -> View:
        """Return a player's view, with which any bot can choose its move."""
        view: View = self.game_state.observe(player)
        return view

    def current_player(self) -> Any:
        """Return the lowest seat that is to act, or OpenSpiel's id for chance or for the end."""
        if self._seed is not None:
            return pyspiel.PlayerId.CHANCE
        to_act = self._state.to_act
        return to_act[0] if to_act else pyspiel.PlayerId.TERMINAL

    def is_terminal(self) -> bool:
        """Return whether the game is over."""
        return self._state.outcome is not None

    def returns(self) -> list[float]:
        """Return each seat's score, which is 0 until the end."""
        if self._state.outcome is None:
            return [0.0] * self._state.game.players
        return [*map(float, self._state.outcome.scores)]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        """Return the values of a byte of the seed, all equally likely."""
        return [] if self._seed is None else _ANY_BYTE.copy()

    def information_state_tensor(self, player: int | None = None) -> Any:
        """Raise a ``SetupError``, where OpenSpiel would give an empty list to learn from."""
        self.get_game().information_state_tensor_shape()

    def resample_from_infostate(self, player_id: int, rng: Callable[[], float]) -> SpielState:
        """Return a state that the player cannot tell from this one, drawn from its view alone.

        Its ``history()`` starts empty, since the true one would give the deal away.
        """
        spiel: SpielGame = self.get_game()
        if self._seed is not None:
            return SpielState(spiel, self._state, bytes(int(rng() * _BYTES) for _ in self._seed))
        world = sample_state(self.view(player_id), Random(f"{rng()} {rng()}"))
        return SpielState(spiel, world, None)

    def _legal_actions(self, player: int) -> list[int]:
        return numbering_of(self._state.game).actions(self._state.legal_moves(player))

    def _apply_action(self, action: int) -> None:
        state = self._state
        if self._seed is None:
            move = numbering_of(state.game).move(action)
            self._state = state.apply(state.to_act[0] if state.to_act else 0, move)
        elif not 0 <= action < _BYTES:
            raise IllegalMoveError(
                f"a chance action is from 0 to {_BYTES - 1}, not {short_repr(action)}", "not_legal"
            )
        elif len(seed := self._seed + bytes([action])) < _SEED_BYTES:
            self._seed = seed
        else:
            self._state, self._seed = state.game.start(int.from_bytes(seed)), None

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"Seed byte {action}"
        return describe(numbering_of(self._state.game).move(action))

    def __str__(self) -> str:
        # Algorithms tell states apart by this text, so it needs the history.
        table = "Dealing." if self._seed is not None else describe(self.view(None))
        return f"{table}\nHistory: {self.history_str()}"


class _Observer:
    """A view as lines of JSON: the present, and with perfect recall each event.

    One that has the public information and no recall also has the features, by block in ``dict``.
    """

    def __init__(self, game: Game, kind: Any, private: bool) -> None:
        self._public, self._private, self._recall = kind.public_info, private, kind.perfect_recall
        self.tensor: Any = None
        self.dict: dict[str, Any] = {}
        if self._public and not self._recall:
            encoder = encoder_of(game)
            self.tensor = np.zeros(encoder.size, np.float32)
            self.dict = {
                block.name: self.tensor[block.start : block.stop].reshape(block.shape or (1,))
                for block in encoder.blocks
                if block.stop > block.start
            }

    def _view(self, state: SpielState, player: int) -> View | None:
        return None if state._seed is not None else state.view(player if self._private else None)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            view = self._view(state, player)
            self.tensor[:] = 0 if view is None else features(view)

    def string_from(self, state: SpielState, player: int) -> str:
        view = self._view(state, player)
        if view is None:
            return f"dealing, byte {len(state._seed or b'')}"
        present, past = _present(view), view.events if self._recall else ()
        if not self._public:
            public = _present(state.view(None))
            present = {key: value for key, value in present.items() if value != public[key]}
            past = tuple(event for event in past if event.private)
        return "\n".join([json.dumps(present), *map(_line, past)])


def _present(view: View) -> dict[str, Any]:
    data = to_data(view, since=len(view.events))
    del data["game"], data["events"]
    return data


@lru_cache(4096)
def _line(event: object) -> str:
    return json.dumps(to_data(event))


@cache
def _register(name: str) -> None:
    sizes = sizes_of(GAMES[name])  # type: ignore[arg-type]
    kind = pyspiel.GameType(
        short_name=f"hiddenroles_{name}",
        long_name=f"hiddenroles {GAMES[name].__name__}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.GENERAL_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=max(sizes),
        min_num_players=min(sizes),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(make(name)),
    )

    # A class, not a closure: OpenSpiel lets go of it only after the interpreter has shut down,
    # and freeing a function then would crash the process on its way out.
    def construct(self: SpielGame, parameters: Mapping[str, Any]) -> None:
        SpielGame.__init__(self, kind, parameters)

    pyspiel.register_game(kind, type(SpielGame.__name__, (SpielGame,), {"__init__": construct}))


for _name in GAMES:
    _register(_name)
