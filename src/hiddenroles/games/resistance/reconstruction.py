"""The moves and the secrets behind the events of The Resistance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

import attrs

from hiddenroles.core.deal import MAX_PLAYERS
from hiddenroles.core.frozen import put
from hiddenroles.core.model import shared
from hiddenroles.core.seats import other_than
from hiddenroles.games.resistance import events
from hiddenroles.games.resistance.events import Event
from hiddenroles.games.resistance.game import Resistance
from hiddenroles.games.resistance.model import (
    ASSASSINS,
    IMMEDIATE,
    MISSIONS_TO_WIN,
    PLOT_DECK,
    PLOT_OF,
    SPY_ROLES,
    TEAM_OF,
    Phase,
    Plot,
    Reason,
    Role,
    Setup,
    Table,
)
from hiddenroles.games.resistance.moves import (
    Assassinate,
    Examine,
    GivePlot,
    Move,
    PlayMission,
    Propose,
    TakePlot,
    UsePlot,
    Vote,
)
from hiddenroles.games.resistance.rules import EITHER_CARD, PASS, Rules
from hiddenroles.reconstruction import part
from hiddenroles.reconstruction.part import Way, ballots, first, public

CARDS = (events.MissionCardPlayed, events.MissionCardRevealed, events.MissionCardSeen)
ON_MISSION = (*CARDS, events.PlotUsed, events.PlotKept)


class Reconstruction(part.Reconstruction[Resistance, Rules]):
    """Rehearses with a table of spies, who may play any card, and with whichever plot is due."""

    unordered: ClassVar[Mapping[type[Any], str]] = {
        events.Proposed: "seats",
        events.MissionEnded: "seats",
        events.CandidatesSeen: "seats",
        events.PlotsDrawn: "plots",
    }
    repeated = (events.PlotGiven, events.PlotUsed, events.PlotKept, events.VotedOpenly)
    _side = SPY_ROLES

    leader: int | None = None
    #: The top of the plot deck, and whether the last draw from it was given.
    plots: tuple[Plot, ...] = ()
    draw_given = False
    #: The mission cards that were shown, each with its mission, from 0, and its seat.
    shown: tuple[tuple[int, int, bool], ...] = ()
    #: For each mission, the fewest and the most failures.
    counts: tuple[tuple[int, int], ...] = ()
    #: Whom the assassin named.
    named: int | None = None

    # The rehearsal

    def openings(self, ahead: Sequence[Event]) -> list[Setup]:
        seats, event = range(self.game.players), public(ahead)
        leaders = [event.leader] if hasattr(event, "leader") else self.rng.sample(seats, len(seats))
        drawn = first(events.PlotsDrawn, ahead)
        plots = drawn.plots if drawn and self.in_deck(drawn.plots) else None
        return [Setup(leader=leader, plots=plots) for leader in leaders]

    def ways(self, world: Rules, ahead: Sequence[Event]) -> Iterator[Way]:
        table, seat, event = world.table, world.to_act[0], public(ahead)
        if table.phase is Phase.PROPOSAL:
            if team := team_in(ahead):
                yield {seat: shared(Propose, team)}, {}
            elif isinstance(event, events.Voted) and not event.approved:
                # Nothing tells a rejected team, and two ways are enough to show that.
                yield from (({seat: move}, {}) for move in world._choices[seat][:2])
        elif table.phase in (Phase.VOTE, Phase.OPEN_VOTE):
            votes = self.votes(world, ahead)
            yield {voter: shared(Vote, votes[voter]) for voter in world.to_act}, {}
        elif table.phase is Phase.MISSION:
            yield from self.missions(world, ahead)
        elif table.phase is Phase.GIVE_PLOT:
            for gift in self.gifts(table, ahead):
                drawn = (gift.plot,) * len(table.drawn_plots)
                made_up = {"table": attrs.evolve(table, drawn_plots=drawn)}
                yield {seat: gift}, {} if self.draw_given else made_up
        else:
            for move in self.told(world, event, ahead) or world._choices[seat]:
                secrets = self.deck(ahead)
                if table.phase is Phase.OPEN_MISSION:
                    secrets["roles"] = (Role.SPY,) * self.game.players
                elif isinstance(move, Assassinate):
                    ended = first(events.GameEnded, ahead[:2])
                    if ended and ended.reason is Reason.MERLIN_ASSASSINATED:
                        secrets["roles"] = put(world.roles, move.target, Role.MERLIN)
                yield {seat: move}, secrets

    def told(self, world: Rules, event: Event | None, ahead: Sequence[Event]) -> Sequence[Move]:
        """Return the moves of the one seat that is asked, or none if it may have made any."""
        (seat,), phase = world.to_act, world.table.phase
        plot = PLOT_OF.get(phase)
        match phase, event:
            case Phase.OPEN_MISSION, _:
                return EITHER_CARD
            case Phase.LADY_OF_THE_LAKE, events.Examined(target=target):
                return [Examine(target)]
            case Phase.LADY_OF_THE_LAKE, _ if seat != self.seat and (
                later := first(events.Examined, ahead)
            ):
                return [Examine(later.seat)]
            case Phase.ASSASSINATION, events.Assassinated(target=target):
                return [Assassinate(target)]
            case Phase.TAKE_RESPONSIBILITY, events.PlotTaken(plot=taken, holder=holder):
                return [TakePlot(taken, holder)]
            case _, events.PlotUsed() as used if (used.seat, used.plot) == (seat, plot):
                return [UsePlot(used.plot, used.target)]
            case Phase.STRONG_LEADER, _ if getattr(event, "leader", None) == seat:
                return [UsePlot(Plot.STRONG_LEADER)]
            case Phase.IN_THE_SPOTLIGHT, events.MissionCardRevealed(seat=target):
                return [UsePlot(Plot.IN_THE_SPOTLIGHT, target)]
            case Phase.CLOSE_EYE, _ if seat == self.seat and (
                seen := first(events.MissionCardSeen, ahead[:1])
            ):
                return [UsePlot(Plot.CLOSE_EYE, seen.seat)]
            case Phase.STRONG_LEADER | Phase.IN_THE_SPOTLIGHT | Phase.CLOSE_EYE, _:
                return [PASS]
        return ()

    def votes(self, world: Rules, ahead: Sequence[Event]) -> dict[int, bool]:
        """Return the votes. If they were left out, the team went unless the lead passes next."""
        cast = {seat: vote for seat, vote in enumerate(world.table.open_votes) if vote is not None}
        for event in ahead:
            match event:
                case events.VotedOpenly() if world.table.phase is Phase.OPEN_VOTE:
                    if event.seat in world.to_act:
                        cast.setdefault(event.seat, event.approve)
                case events.Voted():
                    return dict(enumerate(event.votes)) | cast
                case (
                    events.Proposed()
                    | events.PlotUsed(plot=Plot.STRONG_LEADER)
                    | events.PlotKept(plot=Plot.STRONG_LEADER)
                    | events.GameEnded(reason=Reason.FIVE_REJECTIONS)
                ):
                    return ballots(self.rng, range(self.game.players), False, cast)
                case _:
                    break
        return ballots(self.rng, range(self.game.players), True, cast)

    def missions(self, world: Rules, ahead: Sequence[Event]) -> Iterator[Way]:
        """Yield the count that is given, or else one for each result, with who may assassinate."""
        table, seats = world.table, range(self.game.players)
        needed, shown = table.failures_needed[len(table.results)], table.spotlit_success is False
        ended = next((event for event in ahead if not isinstance(event, ON_MISSION)), None)
        given = [ended.failures] if isinstance(ended, events.MissionEnded) else []
        hunt = Role.MERLIN in self.game.characters
        hunt &= table.results.count(True) + 1 == MISSIONS_TO_WIN
        for failures in given or sorted({int(shown), needed}):
            failing = world.to_act[: max(0, failures - shown)]
            moves = {seat: shared(PlayMission, seat not in failing) for seat in world.to_act}
            casts: list[tuple[Role, ...]] = [(Role.SPY,) * len(seats)]
            if hunt and failures < needed:
                named = first(events.RoleRevealed, ahead) or first(events.Assassinated, ahead)
                role = next(role for role in ASSASSINS if role in world.cast())
                casts = [put(casts[0], seat, role) for seat in ([named.seat] if named else seats)]
            for roles in casts:
                yield moves, {"roles": roles, **self.deck(ahead)}

    def deck(self, ahead: Sequence[Event]) -> dict[str, Any]:
        """Return a plot deck with the next draw that is given on top."""
        if not self.game.plots:
            return {}
        drawn = first(events.PlotsDrawn, ahead)
        return {"plot_deck": (drawn.plots if drawn else ()) + PLOT_DECK[self.game.players]}

    def gifts(self, table: Table, ahead: Sequence[Event]) -> Iterator[GivePlot]:
        """Yield the gift that the next event tells, and one that was left out if it is due now."""
        if gift := gift_of(public(ahead)):
            yield gift
        # One that was left out can wait for those that are given, unless the next takes it away.
        if gift is None or gift.plot is Plot.TAKE_RESPONSIBILITY:
            for owed in owing(table, ahead[:2] if gift else ahead):
                if owed.to != table.leader and (
                    owed.plot in table.drawn_plots or not self.draw_given
                ):
                    yield owed
                    return

    # The evidence

    def note(self, event: Event, world: Rules, *, given: bool, beyond: bool) -> bool:
        match event:
            case events.GameStarted():
                self.leader = event.leader
            case events.MissionEnded():
                return self.count(event, world.table, given=given, beyond=beyond)
            case _ if beyond or (event.private and not given):
                pass
            case events.PlotsDrawn():
                self.draw_given = given
                return not given or self.draw(*event.plots)
            case events.PlotGiven():
                return self.draw_given or self.draw(event.plot)
            case _ if isinstance(event, CARDS):
                seat, success = self.card(event)
                self.shown += ((len(self.counts), seat, success),)
                return success or self.failed(1, (seat,))
            case events.RoleSeen() | events.RoleRevealed():
                return self.allow(event.seat, [event.role])
            case events.TeamSeen():
                return self.allow(event.seat, [r for r in Role if TEAM_OF[r] is event.team])
            case events.Assassinated():
                self.named = event.target
            case events.GameEnded() if self.named is not None:
                hit = event.reason is Reason.MERLIN_ASSASSINATED
                return self.allow(self.named, [r for r in Role if (r is Role.MERLIN) == hit])
        return True

    def in_deck(self, plots: tuple[Plot, ...]) -> bool:
        return self.game.plots and Counter(plots) <= Counter(PLOT_DECK[self.game.players])

    def draw(self, *plots: Plot) -> bool:
        if possible := self.in_deck(self.plots + plots):
            self.plots += plots
        return possible

    def card(self, event: Any) -> tuple[int, bool]:
        """Return whose mission card an event shows, and the card."""
        seat: Any = getattr(event, "seat", self.seat)
        return seat, event.success

    def cards(self, mission: int) -> dict[int, bool]:
        return {seat: success for number, seat, success in self.shown if number == mission}

    def count(self, ended: events.MissionEnded, table: Table, *, given: bool, beyond: bool) -> bool:
        """Take in the count of failures or, if that was left out, just the result."""
        needed = table.failures_needed[ended.mission - 1]
        success = ended.success
        if beyond:  # The events do not end the game, so any result will do that goes on with it.
            wins, loses = (
                table.results[:-1].count(result) + 1 == MISSIONS_TO_WIN for result in (True, False)
            )
            if loses == (wins and Role.MERLIN not in self.game.characters):
                return True
            success = loses
        fewest, most = (0, needed - 1) if success else (needed, MAX_PLAYERS)
        if given:
            fewest = most = ended.failures
        seen = self.cards(ended.mission - 1)
        known = [*seen.values()].count(False)
        if possible := known <= most and self.failed(
            fewest - known, other_than(ended.seats, *seen)
        ):
            self.counts += ((fewest, most),)
        return possible

    def failed(self, count: int, among: tuple[int, ...]) -> bool:
        if count <= 0 or self.game.resistance_may_fail:
            return count <= len(among)
        return self._seating.require(count, among)

    # The real play

    def setup(self, roles: tuple[Role, ...]) -> Setup:
        return Setup(roles, self.leader, self.plots or None)

    def redo(self, world: Rules, moves: Mapping[int, Move]) -> Mapping[int, Move]:
        """Return the team's cards: those that were shown, and failures up to the count."""
        table, mission = world.table, len(world.table.results)
        if table.phase is not Phase.MISSION:
            return moves
        seen = self.cards(mission)
        free = [seat for seat, cards in world.cards_of(table.proposal).items() if len(cards) > 1]
        failing = [seat for seat in free if seen.get(seat) is False]
        unseen = [seat for seat in free if seat not in seen]
        fewest, most = (*self.counts, (0, MAX_PLAYERS))[mission]
        failures = len(failing) + sum(self.rng.random() < 0.5 for _ in unseen)
        self.rng.shuffle(unseen)
        failing += unseen[: min(max(failures, fewest), most) - len(failing)]
        return {seat: shared(PlayMission, seat not in failing) for seat in world.to_act}


def team_in(ahead: Sequence[Event]) -> tuple[int, ...]:
    """Return the team that is proposed next. Its vote and its mission tell it too."""
    if isinstance(ahead[0], events.Proposed):
        return ahead[0].seats
    rest = (e for e in ahead if not isinstance(e, (events.VotedOpenly, *ON_MISSION)))
    match next(rest, None), next(rest, None):
        case events.Voted(), events.MissionEnded(seats=seats):
            return seats
    return ()


def gift_of(event: Event | None) -> GivePlot | None:
    """Return the gift that an event tells of. An immediate plot shows it as it resolves."""
    match event:
        case events.PlotGiven():
            return GivePlot(event.plot, event.to)
        case events.PlotUsed() | events.PlotDiscarded() if event.plot in IMMEDIATE:
            return GivePlot(event.plot, event.seat)
        case events.PlotTaken():
            return GivePlot(Plot.TAKE_RESPONSIBILITY, event.seat)
    return None


def owing(table: Table, ahead: Sequence[Event]) -> Iterator[GivePlot]:
    """Yield the gifts that the events take for granted, in the order in which they are needed."""
    held = Counter((plot, seat) for seat, plots in enumerate(table.plots) for plot in plots)
    for event in ahead:
        match event:
            case events.PlotGiven():
                held[event.plot, event.to] += 1
                continue
            case events.PlotTaken():
                held[event.plot, event.seat] += 1
                needed, spent = (event.plot, event.holder), True
            case events.PlotUsed() | events.PlotKept() if event.plot not in IMMEDIATE:
                needed, spent = (event.plot, event.seat), isinstance(event, events.PlotUsed)
            case events.VotedOpenly():
                needed, spent = (Plot.OPINION_MAKER, event.seat), False
            case _:
                continue
        if not held[needed]:
            yield GivePlot(*needed)
        held[needed] = max(held[needed], 1) - spent
