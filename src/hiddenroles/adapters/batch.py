"""Many tables of one game, stepped at once. This needs NumPy, from the ``batch`` extra."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import lru_cache, partial
from itertools import chain, count
from typing import Any, NamedTuple, NoReturn, SupportsIndex, get_origin

from hiddenroles.core.checks import checked_flag, checked_int
from hiddenroles.core.errors import IllegalMoveError, SetupError
from hiddenroles.core.game import Briefed, Game, first_world
from hiddenroles.core.log import EMPTY
from hiddenroles.core.notes import NO_NOTES
from hiddenroles.core.parts import Parts
from hiddenroles.core.rng import Rng
from hiddenroles.core.rules import Rules
from hiddenroles.core.state import State, state_of
from hiddenroles.encoding.encoder import encoder_of
from hiddenroles.encoding.follower import Follower
from hiddenroles.encoding.numbering import numbering_of
from hiddenroles.encoding.writers import FLOAT32, Writers, writers_of
from hiddenroles.playing import Bot, play
from hiddenroles.playing.order import _seated

try:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "the batch needs numpy, which comes with hiddenroles[batch]:"
        ' in a clone of hiddenroles, run pip install ".[batch]"',
        name=error.name,
    ) from error

__all__ = ["Batch", "Step"]

_MOST_TABLES = 100_000


class Step(NamedTuple):
    """One row for each seat that is to act, by table and then by seat. All arrays are new."""

    #: For each row, :func:`~hiddenroles.encoding.features` of its view as the step begins.
    features: NDArray[np.float32]
    #: For each row, which actions are legal.
    mask: NDArray[np.bool_]
    #: For each row, its table.
    table: NDArray[np.intp]
    #: For each row, its seat.
    seat: NDArray[np.intp]
    #: For each table, whether its game has just ended. Its rows are then from the next game.
    ended: NDArray[np.bool_]
    #: For each table, each seat's score in the game that has just ended, or else zeros.
    scores: NDArray[np.float32]


class Batch:
    """Runs ``size`` tables on a game's own rules. A table whose game ends is dealt again at once.

    It cannot be pickled, so make it where it is to run. With Dask,
    ``client.submit(Batch, game, 128, seed=n, actor=True).result()`` leaves one on a worker. Its
    arrays then cross the network in every step, so it is quicker to run the policy there too.

    >>> import hiddenroles as hr
    >>> from hiddenroles.adapters.batch import Batch
    >>> batch = Batch(hr.make("resistance"), 100, seed=1)
    >>> proposals = batch.reset()
    >>> votes = batch.step(proposals.mask.argmax(axis=1))
    >>> proposals.features.shape, votes.features.shape
    ((100, 583), (500, 583))

    :param seed: decides every deal. Batches with different seeds share none.
    :param relative: each row counts seats clockwise from its own, in its features and its actions.
    :param bots: ``{seat: bot}``. Those seats are played inside the batch, and have no rows. A bot's
        ``for_seat`` is called once in each game.
    """

    def __init__(
        self,
        game: Game,
        size: SupportsIndex,
        *,
        seed: SupportsIndex | str | None = None,
        relative: bool = False,
        bots: Mapping[int, Bot] | None = None,
    ) -> None:
        self._encoder = encoder = encoder_of(game)
        checked_flag(relative, "relative")
        self._size = size = checked_int(size, "size", 1, _MOST_TABLES)
        self._bots = _seated(game.start(0), bots or {})
        key = os.urandom(16) if seed is None else Rng(seed).split("batch")._key
        self._seeds = map(f"{key.hex()} {{}}".format, count())
        turned = [numbering_of(game, seat) for seat in range(game.players) if relative]
        self._orders = np.array([numbering.order for numbering in turned])
        self._turned_ids = np.array([[own.ids[move] for move in encoder.moves] for own in turned])
        self._ids = numbering_of(game).ids
        #: By action, the object that the rules last listed.
        self._listed = np.fromiter(encoder.moves, object)
        #: By the last digits of a move's address, its action, unless another has had the same.
        self._guesses = np.zeros(2**16, np.intp)

        self._writers = writers = writers_of(encoder, FLOAT32)
        self._logless = None if self._bots or encoder.by_hand else _logless(writers)
        self._briefed: Briefed = {}
        #: For each table, its own features and then each seat's private ones.
        self._lasting = np.zeros((size, len(writers.zeros(game.players))), np.float32)
        #: For each table: its world, which is changed in place, its follower, and its moves.
        self._worlds: list[Any] = [None] * size
        self._followers = [Follower(writers, range(game.players), a.data) for a in self._lasting]
        self._played: list[Any] = [None] * size
        #: For each table, the legal moves of the seats that have rows.
        self._asked: list[Any] = [None] * size
        #: For each table with bots: those of this game, and their moves in this step.
        self._seated: list[Any] = [None] * size
        self._moved: list[Any] = [{}] * size
        #: The legal moves of all rows, the row and the action of each, and each table's rows.
        self._legal: tuple[NDArray[Any], ...] | None = None

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Batch cannot be pickled or copied: make one in each worker, with a seed of its own"
        )

    def reset(self) -> Step:
        """Deal a new game at every table."""
        self._legal = None
        for table in range(self._size):
            self._deal(table)
        return self._rows()

    def step(self, actions: ArrayLike) -> Step:
        """Play one action for each row of the latest step.

        :raises hiddenroles.IllegalMoveError: if a row's mask rules its action out. Nothing changes.
        :raises hiddenroles.BotError: if a bot fails. The batch then needs a :meth:`reset`.
        """
        moves, ids = self._moves(actions)
        counts, self._legal = self._check_dealt()[-1], None
        stops = counts.cumsum()
        if self._logless:
            ended = self._play(moves, stops - counts, stops, ids)
        else:
            ended = self._play_with_logs(moves, stops - counts, stops)
        scores = [self._worlds[table].outcome.scores for table in ended]
        for table in ended:
            self._deal(table)
        step = self._rows()
        if ended:
            step.ended[ended], step.scores[ended] = True, scores
        return step

    def state(self, table: SupportsIndex) -> State:
        """Return a table's state as this step began, secrets included: never for a policy."""
        self._check_dealt()
        world = self._worlds[index := checked_int(table, "table", 0, self._size - 1)]
        if not self._logless:
            return _frozen(world)
        state: State = world.game.start(world._origin[0])
        for move in self._played[index]:
            state = state.apply(state.to_act[0], move)
        return state

    def _check_dealt(self) -> Any:
        if self._legal is None:
            raise SetupError("the batch has no games; call reset() first")
        return self._legal

    def _moves(self, actions: ArrayLike) -> tuple[tuple[Any, ...], NDArray[Any]]:
        """Return the move of each row, as the rules listed it, and its action."""
        moves, rows, ids, _ = self._check_dealt()
        chosen, wanted = np.empty(0, object), rows[-1] + 1 if len(rows) else 0
        with suppress(ValueError):  # Ragged lists make no array.
            chosen = np.asarray(actions)
        if chosen.shape != (wanted,) or (wanted and chosen.dtype.kind not in "iu"):
            raise IllegalMoveError(
                f"step takes {wanted} integers, one for each row, not {chosen.dtype} in the shape"
                f" {chosen.shape}",
                "not_legal",
            )
        found = np.flatnonzero(ids == chosen[rows])
        if len(found) < wanted:
            row = np.setdiff1d(rows, rows[found])[0]
            problem = f"the mask of row {row} rules out the action {chosen[row]}"
            raise IllegalMoveError(problem, "not_legal")
        return tuple(moves[found].tolist()), ids[found]

    def _play(self, moves: tuple[Any, ...], starts: Any, stops: Any, ids: Any) -> list[int]:
        """Carry out each table's moves, and write its features. Return the tables that ended."""
        worlds, asked, played, ended = self._worlds, self._asked, self._played, []
        # Tables that do the same go one after another, which a processor runs much quicker.
        order = np.append(ids, 0)[starts].argsort()  # A game that ended at its deal has no row.
        write, columns = self._writers.from_world, (order, starts[order], stops[order])
        for table, start, stop in zip(*(column.tolist() for column in columns), strict=True):
            world = worlds[table]
            world._advance(made := moves[start:stop])
            # One flat list keeps the garbage collector idle, where the history would not.
            played[table] += made
            world._history, asked[table] = None, world._choices
            if to_act := world.to_act:
                write(world._public, world, to_act, to_act)
            else:
                ended.append(table)
        return sorted(ended)

    def _play_with_logs(self, moves: tuple[Any, ...], starts: Any, stops: Any) -> list[int]:
        """Do the same where bots or code that writes features by hand need views."""
        for table, (start, stop) in enumerate(zip(starts, stops, strict=True)):
            world, moved, rest = self._worlds[table], self._moved[table], iter(moves[start:stop])
            if to_act := world.to_act:
                world._advance(tuple([moved[s] if s in moved else next(rest) for s in to_act]))
            self._catch_up(table)
        return [table for table, world in enumerate(self._worlds) if world.outcome is not None]

    def _catch_up(self, table: int) -> None:
        """Let the bots play on, and then read the logs."""
        world, follower = self._worlds[table], self._followers[table]
        if self._bots:
            state = play(_frozen(world), self._seated[table])
            world, self._moved[table] = state._world._draft(), state._moved()
        asked = {seat: moves for seat, moves in world._choices.items() if seat not in self._bots}
        self._worlds[table], self._asked[table] = world, asked
        follower.follow(world._public, world._private)
        if not self._encoder.by_hand:
            self._writers.from_world(follower, world, asked, world.to_act)

    def _deal(self, table: int) -> None:
        game, follower = self._encoder.game, self._followers[table]
        origin = next(self._seeds), game._parts.no_setup, NO_NOTES
        world: Any = first_world(game, origin, self._briefed if self._logless else None)
        self._worlds[table], self._played[table] = world, []
        if self._encoder.by_hand:
            self._followers[table] = Follower(self._writers, range(game.players))
        else:
            self._lasting[table].fill(0)
            follower.begin()
        if self._bots:
            self._seated[table] = {seat: _seated_once(bot) for seat, bot in self._bots.items()}
        self._catch_up(table)
        if self._logless:
            world._parts, world._public = self._logless, follower
            world._private = tuple(follower.pages.values())

    def _rows(self) -> Step:
        """Return the rows of all tables, as if no game had ended."""
        asked, size, players = self._asked, self._size, self._encoder.game.players
        counts = np.fromiter(map(len, asked), np.intp, size)
        table = np.arange(size).repeat(counts)
        seat = np.fromiter(chain.from_iterable(asked), np.intp, len(table))
        mask, legal = self._mask([moves for choices in asked for moves in choices.values()], seat)
        ended, scores = np.zeros(size, bool), np.zeros((size, players), np.float32)
        step = Step(self._features(table, seat), mask, table, seat, ended, scores)
        self._legal = *legal, counts
        return step

    def _features(self, table: NDArray[Any], seat: NDArray[Any]) -> NDArray[np.float32]:
        size, players = self._encoder.size, self._encoder.game.players
        features: NDArray[np.float32] = self._lasting[table, :size]
        own = self._lasting[:, size + 1 :].reshape(self._size, players, -1)[table, seat]
        for run, part in self._writers.runs:
            features[:, run] = own[:, part]
        if self._encoder.by_hand:
            states = [*map(_frozen, self._worlds)]
            for row, at, viewer in zip(features, table.tolist(), seat.tolist(), strict=True):
                row[:] = self._followers[at].features(states[at].observe(viewer))[:-1]
        for origin, order in enumerate(self._orders[1:], 1):
            rows = np.flatnonzero(seat == origin)
            features[rows] = features[rows].take(order, axis=1, mode="wrap")
        return features

    def _mask(self, legal: list[tuple[Any, ...]], seat: NDArray[Any]) -> tuple[Any, Any]:
        """Return the masks, and the legal moves with their rows and actions."""
        moves = np.fromiter(chain.from_iterable(legal), object)
        rows = np.arange(len(legal)).repeat(np.fromiter(map(len, legal), np.intp))
        # The rules list the same objects again and again, so go by their addresses.
        addresses, known = (np.frombuffer(a.tobytes(), np.intp) for a in (moves, self._listed))
        slots = addresses // 16 & (len(self._guesses) - 1)
        ids = self._guesses[slots]
        if len(new := np.flatnonzero(known[ids] != addresses)):
            self._guesses[slots[new]] = ids[new] = [self._ids[move] for move in moves[new]]
            self._listed[ids[new]] = moves[new]
        if len(self._turned_ids):
            ids = self._turned_ids[seat[rows], ids]
        mask = np.zeros((len(legal), len(known)), bool)
        mask[rows, ids] = True
        return mask, (moves, rows, ids)


@lru_cache(64)
def _logless(writers: Writers) -> Any:
    """Return the game's parts for a world whose events go straight into features, not into logs."""
    parts = writers.encoder.game._parts

    class Logless(Parts):
        __slots__ = ()

        def adder(self, event: Any, *, private: bool) -> Any:
            add = parts.adder(event, private=private)

            def make(step: int, fields: dict[str, Any]) -> Any:
                if private:
                    return add(EMPTY, step, fields, 0)._last[1]
                return add(EMPTY, step, fields)._last

            write = writers.event(get_origin(event) or event, make)
            (self.told if private else self.announced)[event] = write
            return write

    logless = copy(parts)
    logless.__class__, logless.announced, logless.told = Logless, {}, {}
    return logless


def _seated_once(bot: Any) -> Any:
    """Return a bot that keeps its memory through one game, however often ``play`` begins."""
    if not hasattr(bot, "for_seat"):
        return bot
    once: Any = partial(bot)

    def for_seat(view: Any) -> Any:
        own = bot.for_seat(view)
        once.for_seat = lambda _: own
        return own

    once.for_seat = for_seat
    return once


def _frozen(world: Rules) -> State:
    """Return the state of a world that will go on changing."""
    world = world._draft()
    world.table.__class__ = world._parts.table
    return state_of(world, world.to_act, ())
