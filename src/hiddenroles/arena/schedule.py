"""Which bot plays which seat of which deal."""

import secrets
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from hashlib import blake2b
from typing import Any, Literal, SupportsIndex

import attrs

from hiddenroles.arena.asking import answer_or_exit, answer_together
from hiddenroles.core.checks import builtin, checked_flag, checked_int, is_unicode
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.game import Game
from hiddenroles.core.rng import Rng, seed_text
from hiddenroles.core.state import State
from hiddenroles.playing import Bot
from hiddenroles.playing.asking import Turns, run, run_async
from hiddenroles.playing.errors import BotError
from hiddenroles.playing.order import MUST_BE_A_BOT, TalkRounds, check_talk_rounds, is_bot, turns

_MAX_NAME = 1_000


@attrs.frozen(kw_only=True)
class Fixture:
    """One game of a :class:`Schedule`."""

    #: Its place in the schedule, from 0.
    index: int
    #: The first state. Its ``notes["arena"]`` hold the index as ``game``, and the ``lineup``.
    start: State
    #: Per seat, the name of its bot.
    lineup: tuple[str, ...]
    #: The ``bot_seed`` to give to :func:`hiddenroles.play`.
    bot_seed: str
    #: The seat of each fault that was counted, in a fixture that ``on_game`` is given.
    faults: tuple[int, ...] = attrs.field(default=(), eq=False)


class Schedule:
    """The games of a :func:`tournament`, or with ``by_team`` of a :func:`matchup`.

    It has a length, and indexing or iterating gives each :class:`Fixture`. They are worked out
    when asked for, so a schedule of any length is small. It pickles if the bots do.

    A tournament goes in rounds of one game for every bot. From one game of a round to the next,
    every seat passes to the next bot, so each bot holds each seat once. Every game has a new deal,
    unless ``repeat_deals`` gives all the games of a round the same one.

    >>> import hiddenroles as hr
    >>> from hiddenroles.arena import Schedule
    >>> from hiddenroles.bots import random_bot
    >>> bots = {"a": random_bot, "b": random_bot}
    >>> first, second = Schedule(hr.make("resistance"), bots, games=2, seed=1)
    >>> all(one != other for one, other in zip(first.lineup, second.lineup))
    True

    :raises SetupError: if an argument is not one that :func:`tournament` or :func:`matchup` takes.
    """

    #: The game and its options.
    game: Game
    #: The bots' names, in the order given. With ``by_team`` they are the teams'.
    names: tuple[str, ...]
    #: The teams that the game deals at this table size.
    teams: tuple[str, ...]
    #: The seed, as text.
    seed: str

    def __init__(
        self,
        game: Game,
        bots: Mapping[Any, Bot],
        *,
        games: SupportsIndex,
        seed: SupportsIndex | str | None = None,
        repeat_deals: bool = False,
        by_team: bool = False,
        on_fault: Literal["raise", "count"] = "raise",
        talk_rounds: TalkRounds = 0,
    ) -> None:
        if not isinstance(game, Game):
            raise SetupError(
                f'game must be a game, such as make("resistance"), not {short_repr(game)}'
            )
        if on_fault not in ("raise", "count"):
            raise SetupError(f'on_fault must be "raise" or "count", not {short_repr(on_fault)}')
        checked_flag(repeat_deals, "repeat_deals")
        check_talk_rounds(talk_rounds)
        self.game = game
        self.seed = secrets.token_hex(16) if seed is None else seed_text(seed)
        self._games = checked_int(games, "games", 1, sys.maxsize)
        self._talk_rounds = talk_rounds
        self._by_team = by_team
        self._on_fault = on_fault
        self._bots = _named(bots)

        dealt = _teams_in(game.start(0))
        self._all_teams = tuple(map(str, game._parts.members(game._parts.team)))
        self.teams = tuple(team for team in self._all_teams if team in dealt)
        if by_team and not set(self.teams) <= self._bots.keys() <= set(self._all_teams):
            raise SetupError(
                f"a matchup needs a bot for each of {', '.join(self.teams)},"
                f" not for {short_repr(list(self._bots))}"
            )
        self.names = self.teams if by_team else tuple(self._bots)
        self._games_per_deal = len(self.names) if repeat_deals and not by_team else 1
        #: It tells this run from others, and decides the seating. The seed cannot be had from it.
        self._run = _digest(self.seed)
        #: Sorted, so that the order in which the bots were given changes nothing.
        self._sorted_names = sorted(self.names)
        self._names_digest = _digest(ascii(self._sorted_names))
        #: By deal, the seeds of the saved games of a run that was resumed without its own seed.
        self._saved_deals: dict[int, str] = {}

    def __len__(self) -> int:
        return self._games

    def __iter__(self) -> Iterator[Fixture]:
        return map(self.__getitem__, range(self._games))

    def __getitem__(self, index: SupportsIndex) -> Fixture:
        number = builtin(index)
        if type(number) is not int or not -self._games <= number < self._games:
            raise IndexError(
                f"the games are numbered 0 to {self._games - 1}, not {short_repr(index)}"
            )
        number %= self._games
        deal, turn = divmod(number, self._games_per_deal)
        seed = self._saved_deals.get(deal, self._deal_seed(deal))
        start = self.game.start(seed)
        lineup = self._lineup(number, start)
        notes = {
            "run": self._run,
            "names": self._names_digest,
            "repeat_deals": self._games_per_deal > 1,
            "game": number,
            "lineup": lineup,
        }
        return Fixture(
            index=number,
            start=start.with_notes({"arena": notes}),
            lineup=tuple(lineup),
            bot_seed=self._bot_seed(seed, turn),
        )

    def _deal_seed(self, deal: int) -> str:
        """Return a deal's seed, from which that of the schedule cannot be worked out."""
        return str(Rng(self.seed).split(deal).below(2**128)[0])

    def _lineup(self, index: int, start: State) -> list[str]:
        if self._by_team:
            teams = _teams_in(start)
            if missing := sorted(set(teams) - self._bots.keys()):
                raise SetupError(f"game {index} deals the team {missing[0]}, which needs a bot")
            return teams
        count = len(self.names)
        order, rng = Rng(self._run).split(index // count).shuffled(range(count))
        places, _ = rng.shuffled(order[seat % count] for seat in range(self.game.players))
        return [self._sorted_names[(place + index) % count] for place in places]

    def _bot_seed(self, seed: str, turn: int) -> str:
        return f"{seed} {turn}"

    def play(self, fixture: Fixture) -> tuple[State, tuple[int, ...]]:
        """Play one game. Return its last state, and the seat of each fault that was counted.

        :raises BotError: if a bot fails, unless ``on_fault`` is ``"count"``.
        """
        faults: list[int] = []
        end = run(fixture.start, self._turns(fixture, faults), None, answer_or_exit)
        return _with_faults(end, faults), tuple(faults)

    async def _play_async(self, fixture: Fixture) -> tuple[State, tuple[int, ...]]:
        faults: list[int] = []
        answer_all = partial(answer_together, stop_at_failure=self._on_fault == "raise")
        end = await run_async(fixture.start, self._turns(fixture, faults), None, answer_all)
        return _with_faults(end, faults), tuple(faults)

    def _turns(self, fixture: Fixture, faults: list[int]) -> Turns:
        bots = [self._bots[name] for name in fixture.lineup]
        counted = faults if self._on_fault == "count" else None
        try:
            yield from turns(fixture.start, bots, fixture.bot_seed, self._talk_rounds, counted)
        except BotError as error:
            error.args = (f"{fixture.lineup[error.seat]!r} in game {fixture.index}: {error}",)
            raise

    def _identity(self) -> tuple[object, ...]:
        """Return what makes two schedules one run. Copies of a bot need not be equal."""
        seating = self._run, self._names_digest, self._games_per_deal
        return self.game, self._games, self._by_team, *seating

    def __repr__(self) -> str:
        return f"<Schedule: {self._games:,} games of {self.game.name} for {', '.join(self.names)}>"


def arena_notes(state: State) -> Mapping[str, Any]:
    """Return the notes that the arena put in a game, which are empty if it has none."""
    notes = state.notes.get("arena")
    return notes if isinstance(notes, Mapping) else {}


def _with_faults(state: State, faults: Sequence[int]) -> State:
    """Note how many faults each seat had, if there were any."""
    if not faults:
        return state
    counts = [faults.count(seat) for seat in range(state.game.players)]
    return state.with_notes({**state.notes, "arena": {**arena_notes(state), "faults": counts}})


def noted_faults(state: State) -> list[int]:
    """Return the seat of each fault that a game's notes count."""
    counts = arena_notes(state).get("faults", (0,) * state.game.players)
    if not isinstance(counts, tuple) or len(counts) != state.game.players:
        raise SetupError(
            f"a game's notes must count the faults of each seat, not {short_repr(counts)}"
        )
    counts = [
        checked_int(count, "a number of faults in a game's notes", 0, 10**6) for count in counts
    ]
    return [seat for seat, count in enumerate(counts) for _ in range(count)]


def _teams_in(start: State) -> list[str]:
    return [str(start.observe(seat).team) for seat in range(start.game.players)]


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=8, person=b"arena").hexdigest()


def _named(bots: Mapping[Any, Bot]) -> dict[str, Bot]:
    if not isinstance(bots, Mapping) or not bots:
        raise SetupError(
            f"bots must be a mapping of one or more names to bots, not {short_repr(bots)}"
        )
    for name, bot in bots.items():
        if not isinstance(name, str):
            raise SetupError(f"a bot's name must be a str, not {short_repr(name)}")
        if len(name) > _MAX_NAME or "\0" in name or not is_unicode(name):
            raise SetupError(
                f"a bot's name must be valid Unicode with no NUL, of up to {_MAX_NAME:,}"
                f" characters, not {short_repr(name)}"
            )
        if not is_bot(bot):
            raise SetupError(f"the bot {short_repr(name)} {MUST_BE_A_BOT}, not {short_repr(bot)}")
    return {str(name): bot for name, bot in bots.items()}
