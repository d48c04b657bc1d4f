"""Counting finished games, and reading the count."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Any, SupportsIndex

import attrs

from hiddenroles.arena.counts import Counts, Deal, Key
from hiddenroles.arena.endings import Ending, Endings
from hiddenroles.arena.intervals import Sums, WinRate
from hiddenroles.arena.schedule import Fixture, Schedule
from hiddenroles.core.checks import whole
from hiddenroles.core.errors import SetupError, shown
from hiddenroles.core.frozen import FrozenMap
from hiddenroles.core.state import State
from hiddenroles.data.codec import to_data
from hiddenroles.data.records import dumps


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
    """

    def __init__(self, schedule: Schedule) -> None:
        if not isinstance(schedule, Schedule):
            raise SetupError(f"a tally needs a Schedule, not {shown(schedule)}")
        self._schedule = schedule
        self._counts = Counts(schedule._games_per_deal)
        self._endings = Endings()

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update({"_endings": Endings()} | fields)  # Release 1.0 kept none.

    def add(self, fixture: Fixture, state: State, faults: Iterable[int] = ()) -> None:
        """Count a fixture's last state. ``faults`` has the seat of each fault.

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
            raise SetupError(f"add needs the state of a finished game, not {shown(state)}")
        if (state.game, state._world._origin) != (schedule.game, fixture.start._world._origin):
            raise SetupError(f"that game was not played from the start of fixture {fixture.index}")
        last = schedule.game.players - 1
        self._add(fixture, state, [whole(seat, "the seat of a fault", 0, last) for seat in faults])

    def _add(self, fixture: Fixture, state: State, faults: Sequence[int]) -> None:
        schedule, counts, outcome = self._schedule, self._counts, state.outcome
        assert outcome is not None
        counts.claim([(fixture.index, fixture.index + 1)])
        counts.draws += outcome.team is None
        for seat in faults:
            counts.faults[fixture.lineup[seat]] += 1
        game = Deal(games=1)
        for team in schedule.teams:
            game.add((None, team), team == outcome.team)
        for seat, name in schedule._scored(fixture):
            won = seat in outcome.winners
            game.add((name, None), won)
            game.add((name, schedule._team_of[outcome.roles[seat]]), won)
            game.add((name, None, str(fixture.start.roles[seat])), won)
        counts.add_to_deal(fixture.index // counts.games_per_deal, game)
        winner = None if outcome.team is None else str(outcome.team)
        self._endings.add(
            fixture.index,
            Ending(
                winner, str(outcome.reason), outcome.winners, outcome.scores, (*sorted(faults),)
            ),
        )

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
        self._counts.merge(other._counts)
        self._endings.merge(other._endings)

    def results(self) -> Results:
        """Return the results of the games counted so far."""
        counts = self._counts
        return Results(
            schedule=self._schedule,
            games=sum(stop - start for start, stop in counts.runs()),
            draws=counts.draws,
            faults=FrozenMap((name, counts.faults[name]) for name in self._schedule.names),
            sums=counts.totals(),
            endings=self._endings.copy(),
        )


def _without_roles(sums: Mapping[Key, Any]) -> dict[Key, Any]:
    """Return what results are compared by. A tally that release 1.0 pickled has no more."""
    return {key: found for key, found in sums.items() if not key[2:]}


@attrs.frozen(kw_only=True, repr=False, slots=False)
class Results:
    """How a :func:`tournament` or :func:`matchup` went. Printing it gives a table."""

    #: The games that were to be played.
    schedule: Schedule = attrs.field(eq=Schedule._identity)
    #: How many games were counted.
    games: int
    #: How many of them no team won.
    draws: int
    #: For each bot's name, how often it raised or gave an illegal answer.
    faults: Mapping[str, int]
    _sums: Mapping[Key, Any] = attrs.field(eq=_without_roles, hash=False)
    _endings: Endings = attrs.field(eq=False)
    #: By index, the records of games that cannot be played again here.
    _records: Mapping[int, str] = attrs.field(factory=dict, eq=False)

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update({"_endings": Endings(), "_records": {}} | fields)  # 1.0 had neither.

    @property
    def seed(self) -> str:
        """The seed, as text, with which to play the same games again.

        .. versionadded:: 1.1
        """
        return self.schedule.seed

    def win_rate(
        self, name: str, /, team: str | None = None, *, role: str | None = None
    ) -> WinRate:
        """Return the share of its seats that a bot won, or the share of games that a team won.

        With ``team``, only the seats in which the bot was dealt that team count, and likewise
        with ``role``. If a bot is named as a team is, the plain string means the bot, and the
        ``Team`` member the team.

        :raises KeyError: if there is no such bot, team or role, or if roles were not counted, as
            in a tally that release 1.0 pickled.

        .. versionadded:: 1.1
            ``role``.
        """
        schedule = self.schedule
        bots = () if schedule._by_team else schedule.names
        teams = schedule._all_teams
        self._check(team, role)
        overall = team is None and role is None
        if overall and name in teams and (name not in bots or isinstance(name, StrEnum)):
            return self._rate(None, name)
        if name not in bots:
            known = bots + teams if overall else bots
            choices = f"choose from {', '.join(known)}" if known else "a matchup has only teams"
            raise KeyError(f"there is no win rate for {shown(name)}; {choices}")
        return self._sums_of(name, team, role).win_rate()

    def _check(self, team: str | None, role: str | None) -> None:
        parts = self.schedule.game._parts
        for kind, given, known in ("team", team, parts.team), ("role", role, parts.role):
            if given is not None and given not in tuple(known):
                raise KeyError(f"there is no {kind} {shown(given)}; choose from {', '.join(known)}")

    def _sums_of(self, name: str, team: str | None, role: str | None) -> Sums:
        sums: Mapping[Key, Sums] = self._sums
        if role is None:
            return sums.get((name, team), Sums())
        by_role = sum(found.played for key, found in sums.items() if key[0] == name and key[2:])
        if by_role != self._rate(name, None).played:
            raise KeyError("there is no win rate by role for games that release 1.0 counted")
        if team is not None and team != self.schedule._team_of.get(role):
            return Sums()
        return sums.get((name, None, role), Sums())

    def _rate(self, name: str | None, team: str | None) -> WinRate:
        sums: Sums = self._sums.get((name, team), Sums())
        return sums.win_rate()

    def record(self, index: SupportsIndex) -> str:
        """Return the record of one game, for :func:`hiddenroles.loads`.

        No game is stored: it is played again. That gives the same game as long as the bots'
        choices follow from the views and ``rng`` that they are given. Only the results of
        :func:`tournament_async` keep their records.

        :raises IndexError: if the schedule has no such game.
        """
        fixture = self.schedule[index]
        return self._records.get(fixture.index) or dumps(self.schedule.play(fixture)[0])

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

        :raises KeyError: if release 1.0 counted some of the games.

        .. versionadded:: 1.1
        """
        schedule = self.schedule
        rows = []
        for index, ending in self._endings:
            fixture = schedule[index]
            rows += [
                {
                    "game": index,
                    "deal": index // schedule._games_per_deal,
                    "seat": seat,
                    "bot": fixture.lineup[seat],
                    "role": str(role),
                    "team": schedule._team_of[role],
                    "won": seat in ending.winners,
                    "score": ending.scores[seat],
                    "faults": ending.faults.count(seat),
                    "winner": ending.team,
                    "reason": ending.reason,
                }
                for seat, role in enumerate(fixture.start.roles)
            ]
        if len(rows) != self.games * schedule.game.players:
            raise KeyError("there are no rows for games that release 1.0 counted")
        return rows

    def to_data(self) -> dict[str, Any]:
        """Return the results as plain JSON data, in which the rate of nothing played is null."""
        schedule = self.schedule

        def rate(name: str | None, team: str | None) -> dict[str, Any]:
            found = self._rate(name, team)
            return attrs.asdict(found) | ({} if found.played else {"rate": None})

        return {
            "game": to_data(schedule.game),
            "seed": schedule.seed,
            "games": self.games,
            "draws": self.draws,
            "faults": {name: self.faults[name] for name in schedule.names},
            "teams": {team: rate(None, team) for team in schedule.teams},
            "bots": {
                name: rate(name, None) | {"teams": {t: rate(name, t) for t in schedule.teams}}
                for name in (() if schedule._by_team else schedule.names)
            },
        }

    def __str__(self) -> str:
        schedule = self.schedule
        rows = [("", "win rate", "95% interval", "won", "of", "faults")]
        if not schedule._by_team:
            for name in sorted(schedule.names, key=self._place):
                rows.append(_row(name, self._rate(name, None), self.faults[name]))
                rows += [_row(f"  as {team}", self._rate(name, team)) for team in schedule.teams]
        for team in schedule.teams:
            faults = self.faults[team] if schedule._by_team else None
            rows.append(_row(f"team {team}", self._rate(None, team), faults))
        lines = aligned(rows)
        title = f"{schedule.game.name}, {schedule.game.players} players, games: {self.games:,}"
        return "\n".join([title + (f", draws: {self.draws:,}" if self.draws else ""), *lines])

    __repr__ = __str__

    def _place(self, name: str) -> float:
        found = self._rate(name, None)
        return -found.rate if found.played else 1


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Return the lines of a table, with the labels to the left and the cells to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join([label.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for label, *cells in rows
    ]


def _row(
    label: str, found: WinRate, faults: int | None = None
) -> tuple[str, str, str, str, str, str]:
    return (
        label if label.isprintable() else repr(label),
        f"{found.rate:.1%}" if found.played else "-",
        f"{found.low:.1%} to {found.high:.1%}",
        f"{found.wins:,}",
        f"{found.played:,}",
        "" if faults is None else f"{faults:,}",
    )
