"""Which bot plays which seat of which deal."""

from __future__ import annotations

import secrets
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, SupportsIndex

import attrs

from hiddenroles.core.checks import check_flag, plain, whole
from hiddenroles.core.errors import BotError, SetupError, shown
from hiddenroles.core.game import Game
from hiddenroles.core.rng import Rng, seed_text
from hiddenroles.core.state import State
from hiddenroles.playing import Bot
from hiddenroles.playing.asking import Turns, run
from hiddenroles.playing.order import MUST_BE_A_BOT, TalkRounds, check_talk_rounds, is_bot, turns


@attrs.frozen(kw_only=True)
class Fixture:
    """One game of a :class:`Schedule`."""

    #: Its place in the schedule, from 0.
    index: int
    #: The first state.
    start: State
    #: Per seat, the name of its bot.
    lineup: tuple[str, ...]
    #: The ``bot_seed`` to give to :func:`hiddenroles.play`.
    bot_seed: str
    #: The seat of each fault that was counted, in a fixture that ``on_game`` is given.
    #:
    #: .. versionadded:: 1.1
    faults: tuple[int, ...] = attrs.field(default=(), eq=False)


class Schedule:
    """The games of a :func:`tournament`, or with ``by_team`` of a :func:`matchup`.

    It has a length, and indexing or iterating gives each :class:`Fixture`. They are worked out
    when asked for, so a schedule of any length is small. It pickles if the bots do.

    In a tournament each deal is played once for every bot, and from one game to the next every
    seat passes to the next bot. So each bot holds each seat and role of each deal exactly once.
    With ``repeat_deals=False`` the seats pass on in the same way, but every game has a new deal.

    >>> import hiddenroles as hr
    >>> from hiddenroles.arena import Schedule
    >>> from hiddenroles.bots import random_bot
    >>> bots = {"a": random_bot, "b": random_bot}
    >>> first, second = Schedule(hr.make("resistance"), bots, games=2, seed=1)
    >>> first.start == second.start
    True
    >>> all(one != other for one, other in zip(first.lineup, second.lineup))
    True

    :raises SetupError: if an argument is not one that :func:`tournament` or :func:`matchup` takes.

    .. versionadded:: 1.1
        ``repeat_deals``, a secret seed by default, and a function as ``talk_rounds``.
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
        repeat_deals: bool = True,
        by_team: bool = False,
        on_fault: Literal["raise", "count"] = "raise",
        talk_rounds: TalkRounds = 0,
    ) -> None:
        if not isinstance(game, Game):
            raise SetupError(f'game must be a game, such as make("resistance"), not {shown(game)}')
        if on_fault not in ("raise", "count"):
            raise SetupError(f'on_fault must be "raise" or "count", not {shown(on_fault)}')
        check_flag(repeat_deals, "repeat_deals")
        check_talk_rounds(talk_rounds)
        self.game = game
        self.seed = secrets.token_hex(16) if seed is None else seed_text(seed)
        self._games = whole(games, "games", 1, sys.maxsize)
        self._talk_rounds = talk_rounds
        self._by_team = by_team
        self._on_fault = on_fault
        self._bots = _named(bots)

        dealt = game.start(0)
        views = [dealt.observe(seat) for seat in range(game.players)]
        self._team_of = {view.role: str(view.team) for view in views}
        self._all_teams = tuple(map(str, game._parts.team))
        self.teams = tuple(team for team in self._all_teams if team in self._team_of.values())
        if by_team and not set(self.teams) <= self._bots.keys() <= set(self._all_teams):
            raise SetupError(
                f"a matchup needs a bot for each of {', '.join(self.teams)},"
                f" not for {shown(list(self._bots))}"
            )
        self.names = self.teams if by_team else tuple(self._bots)
        self._games_per_deal = len(self.names) if repeat_deals and not by_team else 1

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields)
        for option in attrs.fields(type(self.game)):
            if not hasattr(self.game, option.name):  # An earlier release pickled it.
                object.__setattr__(self.game, option.name, option.default)

    def __len__(self) -> int:
        return self._games

    def __iter__(self) -> Iterator[Fixture]:
        return map(self.__getitem__, range(self._games))

    def __getitem__(self, index: SupportsIndex) -> Fixture:
        number = plain(index)
        if type(number) is not int or not -self._games <= number < self._games:
            raise IndexError(f"the games are numbered 0 to {self._games - 1}, not {shown(index)}")
        number %= self._games
        deal, turn = divmod(number, self._games_per_deal)
        seed, rng = self._draw(deal)
        if self._games_per_deal == 1:  # The games that pass the seats round share a seating.
            _, rng = self._draw(number // len(self.names))
        start = self._start(seed, turn)
        lineup = tuple(self._lineup(number, start, rng))
        return Fixture(
            index=number, start=start, lineup=lineup, bot_seed=self._bot_seed(seed, turn)
        )

    def _draw(self, deal: int) -> tuple[int, Rng]:
        """Return a deal's seed, from which that of the schedule cannot be worked out."""
        return Rng(self.seed).split(deal).below(2**128)

    def _start(self, seed: int, turn: int) -> State:
        start: State = self.game.start(seed)
        return start

    def _lineup(self, index: int, start: State, rng: Rng) -> list[str]:
        if self._by_team:
            return [self._team_of[role] for role in start.roles]
        count = len(self.names)
        order, rng = rng.shuffled(range(count))
        places, _ = rng.shuffled(order[seat % count] for seat in range(self.game.players))
        return [self.names[(place + index) % count] for place in places]

    def _bot_seed(self, seed: int, turn: int) -> str:
        return f"{seed} {turn}"

    def _scored(self, fixture: Fixture) -> Iterable[tuple[int, str]]:
        """Return the seats whose wins count, each with the name that they count for."""
        return () if self._by_team else enumerate(fixture.lineup)

    def play(self, fixture: Fixture) -> tuple[State, tuple[int, ...]]:
        """Play one game. Return its last state, and the seat of each fault that was counted.

        :raises BotError: if a bot fails, unless ``on_fault`` is ``"count"``.
        """
        faults: list[int] = []
        return run(fixture.start, self._turns(fixture, faults)), tuple(faults)

    def _turns(self, fixture: Fixture, faults: list[int]) -> Turns:
        bots = [self._bots[name] for name in fixture.lineup]
        counted = faults if self._on_fault == "count" else None
        try:
            yield from turns(fixture.start, bots, fixture.bot_seed, self._talk_rounds, counted)
        except BotError as error:
            error.args = (f"{fixture.lineup[error.seat]!r} in game {fixture.index}: {error}",)
            raise

    def _identity(self) -> tuple[object, ...]:
        """Return what decides the fixtures. Bots are left out: their copies need not be equal."""
        return self.game, self.names, self.seed, self._games, self._by_team, self._games_per_deal

    def __repr__(self) -> str:
        return f"<Schedule: {self._games:,} games of {self.game.name} for {', '.join(self.names)}>"


def _named(bots: Mapping[Any, Bot]) -> dict[str, Bot]:
    if not isinstance(bots, Mapping) or not bots:
        raise SetupError(f"bots must be a mapping of one or more names to bots, not {shown(bots)}")
    for name, bot in bots.items():
        if not isinstance(name, str):
            raise SetupError(f"a bot's name must be a str, not {shown(name)}")
        if not is_bot(bot):
            raise SetupError(f"the bot {shown(name)} {MUST_BE_A_BOT}, not {shown(bot)}")
    return {str(name): bot for name, bot in bots.items()}
