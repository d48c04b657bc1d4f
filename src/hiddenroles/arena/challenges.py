"""One bot against a field: every deal is played with it and without it."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from typing import Any, Literal, SupportsIndex

import attrs

from hiddenroles.arena.endings import SeatResult
from hiddenroles.arena.intervals import Lead, WinRate, paired_lead, win_rate_of
from hiddenroles.arena.results import Results, aligned
from hiddenroles.arena.running import run_schedule
from hiddenroles.arena.schedule import Schedule
from hiddenroles.core.checks import checked_int
from hiddenroles.core.errors import short_repr
from hiddenroles.core.game import Game
from hiddenroles.core.state import State
from hiddenroles.playing import Bot
from hiddenroles.playing.order import TalkRounds

_CHALLENGER, _FIELD = "challenger", "field"


def challenge(
    game: Game,
    bot: Bot,
    *,
    field: Bot,
    games: SupportsIndex,
    seed: SupportsIndex | str | None = None,
    executor: Executor | None = None,
    on_progress: Callable[[int, int], object] | None = None,
    on_fault: Literal["raise", "count"] = "raise",
    talk_rounds: TalkRounds = 0,
    in_flight: SupportsIndex = 64,
) -> ChallengeResults:
    """Measure how much more often ``bot`` wins than ``field`` does in the same seat.

    Each deal is played twice, with the same ``rng`` for the bots: once with ``bot`` in one seat
    and ``field`` in the others, and once with ``field`` in all. The seat moves on by one with each
    deal, so ``bot`` never meets a deal twice, though ``field`` does. The other arguments and the
    errors are those of :func:`tournament`.

    >>> import hiddenroles as hr
    >>> from hiddenroles.arena import challenge
    >>> from hiddenroles.bots import random_bot
    >>> results = challenge(hr.make("resistance"), random_bot, field=random_bot, games=20)
    >>> print(results.lead())
    +0.0% (-14.9% to +14.9%)

    :param field: the bot for all other seats, and the one to beat.
    :param games: how many deals to play. ``on_progress`` counts games, of which each deal has two.
    :param seed: by default a secret one, which the results keep.
    """
    schedule = _Pairs(
        game,
        {_CHALLENGER: bot, _FIELD: field},
        games=2 * checked_int(games, "games", 1, sys.maxsize // 2),
        seed=seed,
        repeat_deals=True,
        on_fault=on_fault,
        talk_rounds=talk_rounds,
    )
    results = run_schedule(schedule, executor, on_progress, in_flight)
    compared = [ending.seats[schedule.seat(ending.game)] for ending in results._endings]
    return ChallengeResults(
        games=results.games // 2,
        seed=schedule.seed,
        faults=results.faults,
        results=results,
        pairs=Counter(zip(compared[::2], compared[1::2], strict=True)),
    )


class _Pairs(Schedule):
    """Each deal with the challenger, and then without."""

    def seat(self, index: int) -> int:
        """Return the seat that is compared in a game."""
        return index // 2 % self.game.players

    def _lineup(self, index: int, start: State) -> list[str]:
        lineup = [_FIELD] * self.game.players
        if index % 2 == 0:
            lineup[self.seat(index)] = _CHALLENGER
        return lineup

    def _bot_seed(self, seed: str, turn: int) -> str:
        return super()._bot_seed(seed, 0)


@attrs.frozen(kw_only=True, repr=False)
class ChallengeResults:
    """How a :func:`challenge` went. Printing it gives a table."""

    #: How many deals were played, each of them twice.
    games: int
    #: The seed, as text. Give it to :func:`challenge` to play the same games again.
    seed: str
    #: For ``"challenger"`` and ``"field"``, how often it raised or gave an illegal answer.
    faults: Mapping[str, int]
    _results: Results
    #: How many deals gave the challenger, and the field in its place, these results.
    _pairs: Counter[tuple[SeatResult, SeatResult]] = attrs.field(eq=False)

    def lead(self, team: str | None = None, role: str | None = None) -> Lead:
        """Return the challenger's win rate less that of the field in the same seat.

        With ``team`` or ``role``, only the deals that gave it to that seat count.

        :raises KeyError: if there is no such team or role.
        """
        deals = self._deals(team, role)
        return paired_lead(deals[True, False], deals[False, True], deals.total())

    def _deals(self, team: str | None, role: str | None) -> Counter[tuple[bool, bool]]:
        """Count the deals by whether the challenger won, and whether the field did."""
        self._results._check(team, role)
        deals: Counter[tuple[bool, bool]] = Counter()
        for (ours, theirs), times in self._pairs.items():
            if ours.was_dealt(team, role):
                deals[ours.won, theirs.won] += times
        return deals

    def win_rate(
        self, name: str, /, team: str | None = None, *, role: str | None = None
    ) -> WinRate:
        """Return how often ``"challenger"`` won its seat, or ``"field"`` that seat in its place.

        ``team`` and ``role`` are as for :meth:`lead`.

        :raises KeyError: if there is no such name, team or role.
        """
        if name not in (_CHALLENGER, _FIELD):
            raise KeyError(
                f"there is no win rate for {short_repr(name)}; choose from {_CHALLENGER}, {_FIELD}"
            )
        return win_rate_of(
            (ours if name == _CHALLENGER else theirs, 1, times)
            for (ours, theirs), times in self._deals(team, role).items()
        )

    def rows(self) -> list[dict[str, Any]]:
        """Return rows as :meth:`Results.rows` does, for all seats in both games of each deal.

        The win rates rest only on the rows whose ``seat`` is ``deal % players``.
        """
        return self._results.rows()

    def __str__(self) -> str:
        game = self._results.schedule.game
        dealt = {(seat.team, seat.role) for seat in self._results._totals.seats}
        rows: list[tuple[str, ...]] = [
            ("", "lead", "95% interval", _CHALLENGER, _FIELD, "deals"),
            self._row("overall"),
        ]
        for team in self._results._teams:
            rows.append(self._row(f"  as {team}", team))
            roles = [role for role in game._parts.dealt if (team, role) in dealt]
            if len(roles) > 1:
                rows += [self._row(f"    {role}", team, role) for role in roles]
        faults = (f"{self.faults[name]:,}" for name in (_CHALLENGER, _FIELD))
        rows.append(("faults", "", "", *faults, ""))
        title = f"{game.name}, {game.players} players, deals: {self.games:,}"
        return "\n".join([title, *aligned(rows)])

    __repr__ = __str__

    def _row(self, label: str, team: str | None = None, role: str | None = None) -> tuple[str, ...]:
        lead = self.lead(team, role)
        if not lead.played:
            return label, "-", "-", "-", "-", "0"
        rates = (
            f"{self.win_rate(name, team, role=role).rate:.1%}" for name in (_CHALLENGER, _FIELD)
        )
        interval = f"{lead.low:+.1%} to {lead.high:+.1%}"
        return label, f"{lead.rate:+.1%}", interval, *rates, f"{lead.played:,}"
