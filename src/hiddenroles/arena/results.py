"""Counting finished games, and reading the count."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from enum import StrEnum
from functools import cached_property
from itertools import chain, groupby
from typing import Any, SupportsIndex

import attrs

from hiddenroles.arena.endings import Ending, Endings, SeatResult, checksum_of, ending_of
from hiddenroles.arena.intervals import WinRate, win_rate_of
from hiddenroles.arena.schedule import Fixture, Schedule, arena_notes, noted_faults
from hiddenroles.core.checks import checked_flag, checked_int
from hiddenroles.core.errors import SetupError, short_repr
from hiddenroles.core.state import State
from hiddenroles.core.tuples import FrozenMap
from hiddenroles.data.codec import to_data
from hiddenroles.data.records import dumps
from hiddenroles.playing.errors import BotError


class Tally:
    """Counts the games of a :class:`Schedule` that you play yourself, in any order.

    >>> import hiddenroles as hr
    >>> from hiddenroles.arena import Schedule, Tally
    >>> from hiddenroles.bots import random_bot
    >>> schedule = Schedule(hr.make("resistance"), {"random": random_bot}, games=10, seed=1)
    >>> tally = Tally(schedule)
    >>> for fixture in schedule:
    ...     state, faults = schedule.play(fixture)
    ...     tally.add(fixture, state, faults)
    >>> tally.results().win_rate("random").played
    50

    :param keep_records: as for :func:`tournament`.
    """

    def __init__(self, schedule: Schedule, *, keep_records: bool = False) -> None:
        if not isinstance(schedule, Schedule):
            raise SetupError(f"a tally needs a Schedule, not {short_repr(schedule)}")
        checked_flag(keep_records, "keep_records")
        self._schedule = schedule
        self._keep_records = keep_records
        self._endings = Endings(schedule.game.players)

    def add(self, fixture: Fixture, state: State, faults: Iterable[int] = ()) -> None:
        """Count a fixture's last state.

        ``faults`` has the seat of each fault. By default they are those in the game's notes.

        :raises SetupError: if the game is unfinished, is not the fixture's, or was counted before.
        """
        schedule = self._schedule
        if not (
            isinstance(fixture, Fixture)
            and fixture.index < len(schedule)
            and fixture == schedule[fixture.index]
        ):
            raise SetupError("add needs a fixture of the tally's own schedule")
        if not isinstance(state, State) or state.outcome is None:
            raise SetupError(f"add needs the state of a finished game, not {short_repr(state)}")
        if _beginning(state) != _beginning(fixture.start):
            raise SetupError(f"that game was not played from the start of fixture {fixture.index}")
        last = schedule.game.players - 1
        seats = [checked_int(seat, "the seat of a fault", 0, last) for seat in faults]
        self._add([ending_of(fixture, state, seats or noted_faults(state), self._keep_records)])

    def merge(self, other: Tally) -> None:
        """Count the games of another tally too, such as one from another machine.

        :raises SetupError: if it is for another schedule, or the two have a game in common.
        """
        if not isinstance(other, Tally) or (
            other._schedule._identity() != self._schedule._identity()
        ):
            raise SetupError(
                "merge needs a tally with the same game, names, games, seed and repeat_deals"
            )
        self._add(other._endings)

    def _add(self, endings: Sequence[Ending] | Endings) -> None:
        """Count all of these games, or none if one is counted already."""
        for ending in endings:
            if self._endings.get(ending.game):
                raise SetupError(f"game {ending.game} is already in the tally; add each game once")
        for ending in endings:
            self._endings.add(ending)

    def results(self) -> Results:
        """Return the results of the games counted so far."""
        return Results(schedule=self._schedule, endings=deepcopy(self._endings))


def _beginning(state: State) -> object:
    """Return a game's options, seed, setup and arena's notes as they were before its first move."""
    origin = state._world._origin
    return state.game, origin and origin[:2], {**arena_notes(state), "faults": None}


class _Totals:
    """The counts from one pass over the endings, in which deals with equal results are grouped.

    The intervals need to know which wins and losses came on the same deal.
    """

    def __init__(self, endings: Endings, games_per_deal: int) -> None:
        #: How many deals had these winning teams in their games.
        self.winners: Counter[tuple[frozenset[str], ...]] = Counter()
        #: By bot, how many deals gave it these results in its seats.
        self.deals: defaultdict[str, Counter[tuple[SeatResult, ...]]] = defaultdict(Counter)
        for _, group in groupby(endings, lambda ending: ending.game // games_per_deal):
            games = list(group)
            self.winners[tuple(game.winning for game in games)] += 1
            seats = sorted(seat for game in games for seat in game.seats)
            for bot, own in groupby(seats, lambda seat: seat.bot):
                self.deals[bot][tuple(own)] += 1
        #: How often a seat had each result.
        self.seats: Counter[SeatResult] = Counter()
        for deals in self.deals.values():
            for held, times in deals.items():
                for seat in held:
                    self.seats[seat] += times


@attrs.frozen(kw_only=True, repr=False, slots=False)
class Results:
    """How a :func:`tournament` or :func:`matchup` went. Printing it gives a table."""

    #: The games that were to be played.
    schedule: Schedule = attrs.field(eq=Schedule._identity)
    _endings: Endings = attrs.field(hash=False)

    @cached_property
    def _totals(self) -> _Totals:
        return _Totals(self._endings, self.schedule._games_per_deal)

    @property
    def games(self) -> int:
        """How many games were counted."""
        return len(self._endings)

    @property
    def draws(self) -> int:
        """How many of them no team won."""
        return sum(
            winners.count(frozenset()) * times for winners, times in self._totals.winners.items()
        )

    @property
    def faults(self) -> Mapping[str, int]:
        """For each bot's name, how often it raised or gave an illegal answer."""
        faults = Counter(dict.fromkeys(self.schedule.names, 0))
        for seat, times in self._totals.seats.items():
            faults[seat.bot] += seat.faults * times
        return FrozenMap(faults.items())

    @property
    def seed(self) -> str | None:
        """The seed, as text, with which to play the same games again.

        It is ``None`` if the run was resumed without its seed, since no one seed dealt its games.
        """
        return None if self.schedule._saved_deals else self.schedule.seed

    @property
    def _bots(self) -> tuple[str, ...]:
        """The names that have a win rate of their own. A matchup has only its teams'."""
        return () if self.schedule._by_team else self.schedule.names

    @property
    def _teams(self) -> list[str]:
        """The schedule's teams, and any other that was dealt or has won."""
        found = {seat.team for seat in self._totals.seats}
        found.update(self.schedule.teams, *chain.from_iterable(self._totals.winners))
        return [team for team in self.schedule._all_teams if team in found]

    def win_rate(
        self, name: str, /, team: str | None = None, *, role: str | None = None
    ) -> WinRate:
        """Return the share of its seats that a bot won, or the share of games that a team won.

        With ``team``, only the seats in which the bot was dealt that team count, and likewise
        with ``role``. If a bot is named as a team is, the plain string means the bot, and the
        ``Team`` member the team.

        :raises KeyError: if there is no such bot, team or role.
        """
        bots, teams = self._bots, self.schedule._all_teams
        self._check(team, role)
        overall = team is None and role is None
        if overall and name in teams and (name not in bots or isinstance(name, StrEnum)):
            return self._team_rate(name)
        if name not in bots:
            known = bots + teams if overall else bots
            choices = f"choose from {', '.join(known)}" if known else "a matchup has only teams"
            raise KeyError(f"there is no win rate for {short_repr(name)}; {choices}")
        deals = []
        for held, times in self._totals.deals.get(name, Counter()).items():
            won = [seat.won for seat in held if seat.was_dealt(team, role)]
            deals.append((sum(won), len(won), times))
        return win_rate_of(deals)

    def _team_rate(self, team: str) -> WinRate:
        deals = self._totals.winners.items() if team in self._teams else ()
        return win_rate_of(
            (sum(team in won for won in games), len(games), times) for games, times in deals
        )

    def _check(self, team: str | None, role: str | None) -> None:
        parts = self.schedule.game._parts
        for kind, given, enum in ("team", team, parts.team), ("role", role, parts.role):
            known = parts.members(enum)
            if given is not None and given not in tuple(known):
                raise KeyError(
                    f"there is no {kind} {short_repr(given)}; choose from {', '.join(known)}"
                )

    def record(self, index: SupportsIndex) -> str:
        """Return the record of one game as it was played, for :func:`hiddenroles.loads`.

        Unless the run kept its records, the game is played again, and checked against the first.

        :raises IndexError: if no such game was counted.
        :raises SetupError: if no record was kept, and the bots play differently this time.
        """
        fixture = self.schedule[index]
        ending = self._endings.get(fixture.index)
        if ending is None:
            raise IndexError(f"game {fixture.index} has not been counted")
        if ending.record is not None:
            return ending.record
        different = SetupError(
            f"game {fixture.index} went differently when it was played again, so a bot does not"
            " choose by its view and rng alone; run with keep_records=True to keep every record"
        )
        try:
            state, _ = self.schedule.play(fixture)
        except BotError as error:
            raise different from error
        if checksum_of(state) != ending.checksum:
            raise different
        return dumps(state)

    def rows(self) -> list[dict[str, Any]]:
        """Return a row of plain values for each seat of each game, as for ``pandas.DataFrame``.

        A row has the numbers of the ``game``, its ``deal`` and the ``seat``; the seat's ``bot``,
        the ``role`` and ``team`` that it was dealt, whether it ``won``, its ``score`` and its
        ``faults``; and the game's ``winner``, which is a team or ``None``, and ``reason``.

        >>> import hiddenroles as hr
        >>> from hiddenroles.arena import tournament
        >>> bots = {"idle": lambda view, rng: view.default_move}
        >>> rows = tournament(hr.make("resistance"), bots, games=3).rows()
        >>> len(rows), {row["role"] for row in rows if row["won"]}
        (15, {'spy'})
        """
        return [
            {
                "game": ending.game,
                "deal": ending.game // self.schedule._games_per_deal,
                "seat": seat,
                **result._asdict(),
                "winner": ending.winner,
                "reason": ending.reason,
            }
            for ending in self._endings
            for seat, result in enumerate(ending.seats)
        ]

    def to_data(self) -> dict[str, Any]:
        """Return the results as plain JSON data, in which the rate of nothing played is null."""
        teams = self._teams

        def data(found: WinRate) -> dict[str, Any]:
            return attrs.asdict(found) | ({} if found.played else {"rate": None})

        return {
            "game": to_data(self.schedule.game),
            "seed": self.seed,
            "games": self.games,
            "draws": self.draws,
            "faults": dict(self.faults),
            "teams": {team: data(self._team_rate(team)) for team in teams},
            "bots": {
                name: data(self.win_rate(name))
                | {"teams": {team: data(self.win_rate(name, team)) for team in teams}}
                for name in self._bots
            },
        }

    def __str__(self) -> str:
        schedule, teams, faults = self.schedule, self._teams, self.faults
        rows: list[tuple[str, ...]] = [("", "win rate", "95% interval", "won", "of", "faults")]
        for name in sorted(self._bots, key=self._rank_key):
            rows.append(_row(name, self.win_rate(name), faults[name]))
            rows += [_row(f"  as {team}", self.win_rate(name, team)) for team in teams]
        for team in teams:
            count = faults.get(team) if schedule._by_team else None
            rows.append(_row(f"team {team}", self._team_rate(team), count))
        title = f"{schedule.game.name}, {schedule.game.players} players, games: {self.games:,}"
        draws = f", draws: {self.draws:,}" if self.draws else ""
        return "\n".join([title + draws, *aligned(rows)])

    __repr__ = __str__

    def _rank_key(self, name: str) -> float:
        found = self.win_rate(name)
        return -found.rate if found.played else 1


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return the lines of a table, with the labels to the left and the cells to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for label, *cells in rows
    ]


def _row(label: str, found: WinRate, faults: int | None = None) -> tuple[str, ...]:
    return (
        label if label.isprintable() else repr(label),
        f"{found.rate:.1%}" if found.played else "-",
        f"{found.low:.1%} to {found.high:.1%}",
        f"{found.wins:,}",
        f"{found.played:,}",
        "" if faults is None else f"{faults:,}",
    )
