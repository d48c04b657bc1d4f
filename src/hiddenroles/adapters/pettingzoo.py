"""The games as PettingZoo AEC environments. This needs the ``pettingzoo`` extra."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, SupportsIndex

from hiddenroles.core.checks import checked_flag
from hiddenroles.core.errors import IllegalMoveError, SetupError, short_repr
from hiddenroles.core.game import Game
from hiddenroles.core.rng import Rng
from hiddenroles.core.state import State
from hiddenroles.core.view import View
from hiddenroles.encoding.encoder import encoder_of
from hiddenroles.encoding.follower import Follower
from hiddenroles.encoding.numbering import Numbering
from hiddenroles.encoding.writers import FLOAT32, writers_of
from hiddenroles.text import describe

try:
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"the PettingZoo adapter needs {error.name}, which comes with hiddenroles[pettingzoo]:"
        ' in a clone of hiddenroles, run pip install ".[pettingzoo]"',
        name=error.name,
    ) from error

__all__ = ["Env", "env"]

_RENDER_MODES = ("ansi", "human")
_INT8 = np.dtype(np.int8)


def env(
    game: Game, *, render_mode: Literal["ansi", "human"] | None = None, relative: bool = False
) -> Env:
    """Return a game, with any options, as a PettingZoo AEC environment.

    >>> import hiddenroles as hr
    >>> from hiddenroles.adapters.pettingzoo import env
    >>> table = env(hr.make("resistance"))
    >>> table.reset(seed=1)
    >>> observation, reward, terminated, truncated, info = table.last()
    >>> int(observation["action_mask"].sum())
    10

    :param render_mode: ``"human"`` prints what a spectator sees after every step. Otherwise
        :meth:`Env.render` returns it.
    :param relative: each agent counts seats clockwise from its own, in its features and its action
        ids, so that one policy serves them all.
    """
    return Env(game, render_mode, relative=relative)


class Env(AECEnv):  # type: ignore[misc]
    """A PettingZoo environment, from :func:`env`. The agent ``"player_3"`` plays seat 3.

    An observation has ``"observation"``, the ``float32`` features of the agent's view, and an
    ``int8`` ``"action_mask"``. The seats of a simultaneous step act in ascending order, and see
    nothing of each other's actions. All agents stay until the end, when each is given its score.

    It checks actions and the order of calls itself, and so comes with no wrappers. Most steps wait
    for only some seats, so vectorise it with ``turn_based_aec_to_parallel`` and then SuperSuit, and
    not with ``aec_to_parallel``. Each seat is then a row, and only the one whose mask is not empty
    acts. Go by the masks, since that wrapper's ``active_agent`` is unreliable after a deal. A
    :class:`~hiddenroles.adapters.batch.Batch` is quicker.
    """

    def __init__(
        self, game: Game, render_mode: str | None = None, *, relative: bool = False
    ) -> None:
        super().__init__()
        encoder = encoder_of(game)
        checked_flag(relative, "relative")
        if render_mode is not None and render_mode not in _RENDER_MODES:
            raise SetupError(
                f'render_mode must be "ansi", "human" or None, not {short_repr(render_mode)}'
            )
        self.game = game
        self.render_mode = render_mode
        self.metadata = {
            "name": f"hiddenroles_{game.name}_v{game.revision}",
            "render_modes": list(_RENDER_MODES),
            "render_fps": 1,
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        # Each agent has spaces of its own, since a space holds a random generator.
        actions = len(encoder.moves)
        self.action_spaces: dict[str, Any] = {a: spaces.Discrete(actions) for a in self._seats}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (encoder.size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._seats
        }
        self.state_space = spaces.Box(0, 1, (game.players * encoder.size,), np.float32)
        self._actions = [Numbering(game, seat if relative else 0) for seat in range(game.players)]
        self._writers = writers_of(encoder, FLOAT32)
        #: The features of the table and then each seat's own, and where each agent's are there.
        self._lasting = np.array(self._writers.zeros(game.players))
        self._places = [
            np.array(self._writers.places(seat))[self._actions[seat].order]
            for seat in range(game.players)
        ]
        self._follower: Follower | None = None
        self._followed: object = None
        self._state: State | None = None
        self._later_seeds: Rng | None = None

    def observation_space(self, agent: str) -> Any:
        """Return an agent's observation space."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        """Return an agent's action space, which has an id for each of ``encoding.all_moves``."""
        return self.action_spaces[agent]

    @property
    def game_state(self) -> State:
        """The game's state, secrets included: for saving a record, never for a policy."""
        if self._state is None:
            raise SetupError("the environment has no game yet; call reset() first")
        return self._state

    def view(self, agent: str) -> View:
        """Return an agent's view, with which any bot can choose its move."""
        view: View = self.game_state.observe(self._seat(agent))
        return view

    def _seat(self, agent: str) -> int:
        try:
            return self._seats[agent]
        except KeyError:
            raise IllegalMoveError(
                f"the agents are player_0 to {self.possible_agents[-1]}, not {short_repr(agent)}",
                "bad_seat",
            ) from None

    def reset(
        self, seed: SupportsIndex | str | None = None, options: Mapping[str, Any] | None = None
    ) -> None:
        """Deal as ``game.start(seed, setup=options.get("setup"))`` does.

        Once a seed has been given, it also decides the deals of later resets that have none.
        """
        later = self._later_seeds
        if seed is not None:
            later = Rng(seed).split("later resets")
        elif later is not None:
            seed, later = later.below(2**128)
        if options is not None and not isinstance(options, Mapping):
            raise SetupError(
                f'options must be a mapping such as {{"setup": ...}}, not {short_repr(options)}'
            )
        self._state = state = self.game.start(seed, setup=options.get("setup") if options else None)
        self._later_seeds = later
        self._follower = None
        self.agents = agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(agents, 0.0)
        self.terminations = dict.fromkeys(agents, False)
        self.truncations = dict.fromkeys(agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in agents}
        self.agent_selection = agents[state.to_act[0]]
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Return an agent's features, and its action mask, which is empty out of turn."""
        seat = self._seat(agent)
        state, follower, writers = self.game_state, self._follower, self._writers
        if follower is None:
            self._lasting.fill(0)
            zeros = None if writers.encoder.by_hand else self._lasting.data
            self._follower = follower = Follower(writers, range(self.game.players), zeros)
        world, to_act, numbering = state._world, state.to_act, self._actions[seat]
        if world is not self._followed:
            self._followed = world
            follower.follow(world._public, world._private)
        if writers.encoder.by_hand:
            features = np.array(follower.features(state.observe(seat))).take(numbering.order)
        else:
            if seat in to_act:
                writers.from_world(follower, world, (seat,), to_act)
            else:
                writers.from_view(follower, state.observe(seat), (seat,))
            features = self._lasting.take(self._places[seat], mode="wrap")  # The quickest mode.
        mask = numbering.mask(state.legal_moves(seat) if agent == self.agent_selection else ())
        return {"observation": features, "action_mask": np.ndarray(len(mask), _INT8, mask)}

    def step(self, action: SupportsIndex | None) -> None:
        """Play the selected agent's action. Once the game is over, each agent steps with ``None``.

        :raises hiddenroles.IllegalMoveError: if the action mask rules it out. Nothing changes.
        """
        state = self.game_state
        if not state.to_act:
            if action is not None or not self.agents:
                then = "step with None" if self.agents else "call reset()"
                raise IllegalMoveError(f"the game is over; {then}", "game_over")
            self._was_dead_step(None)
            return
        if type(action) is np.int64:  # A usual case, and quicker than the general check.
            action = int(action)
        seat = state.to_act[0]
        self._state = state = state.apply(seat, self._actions[seat].move(action))
        if (outcome := state.outcome) is None:
            self.agent_selection = self.possible_agents[state.to_act[0]]
        else:
            self.rewards = dict(zip(self.agents, map(float, outcome.scores), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()

    def state(self) -> NDArray[np.float32]:
        """Return the features of all seats, one after another, for a centralised critic."""
        return np.concatenate([self.observe(agent)["observation"] for agent in self._seats])

    def render(self) -> str | None:
        """Return what a spectator sees, as text; or, in the ``"human"`` mode, print it."""
        text = describe(self.game_state.observe(None))
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | dict.fromkeys(["_follower", "_followed", "_writers"])

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A copy reads the past afresh, and writes to a vector of its own."""
        self.__dict__ = state | {"_lasting": state["_lasting"].copy()}
        self._writers = writers_of(encoder_of(self.game), FLOAT32)

    def close(self) -> None:
        """Do nothing: the environment holds no resource."""
