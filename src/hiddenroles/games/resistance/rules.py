"""The rules of The Resistance in the order of play, and then those of its expansions."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations, permutations
from typing import ClassVar

from hiddenroles import Rng, SetupError, authoring
from hiddenroles.authoring import (
    Choices,
    clockwise,
    deal_deck,
    deal_seat,
    each,
    minus,
    other_than,
    plus,
    put,
    register,
    shared,
    stage,
)

from . import events
from .game import Resistance, View
from .model import (
    ASSASSINS,
    IMMEDIATE,
    LADY_MISSIONS,
    LIKE_MERLIN,
    MAX_REJECTIONS,
    MISSIONS_TO_WIN,
    PHASE_OF,
    PLOT_DECK,
    PLOT_OF,
    PLOTS_DRAWN,
    SPY_ROLES,
    TEAM_SIZES,
    Phase,
    Plot,
    Reason,
    Role,
    Setup,
    Table,
    Team,
    cast_for,
    teams_of,
)
from .moves import (
    Assassinate,
    Examine,
    GivePlot,
    Pass,
    PlayMission,
    Propose,
    TakePlot,
    UsePlot,
    Vote,
)

# Python 3.11 is slow to look up an enum's members, and every round needs these.
PROPOSAL, VOTE, MISSION = Phase.PROPOSAL, Phase.VOTE, Phase.MISSION
RESISTANCE, SPIES = Team.RESISTANCE, Team.SPIES

PASS = Pass()
VOTES = each(Vote, (False, True))
SUCCESS_ONLY = each(PlayMission, (True,))
EITHER_CARD = each(PlayMission, (True, False))


class Rules(authoring.Rules[Resistance, Table, Role, Team, Reason]):
    """The rulebook of The Resistance. Subclass it for a variant."""

    #: The roles of the spies. Every other role is of the resistance.
    SPY_ROLES: ClassVar[frozenset[Role]] = SPY_ROLES

    #: The cards of the mission under way, in the order of seats and without one that was played
    #: in the spotlight. ``True`` is a success.
    mission_cards: tuple[bool, ...] = ()
    #: Top card first.
    plot_deck: tuple[Plot, ...] = ()
    #: Each seat that was shown another's team and not its role, with that other.
    teams_seen: tuple[tuple[int, int], ...] = ()

    # The deal

    def cast(self) -> tuple[Role, ...]:
        """About a third of the table are spies."""
        return cast_for(self.game.players, self.game.characters)

    def team_of(self, seat: int) -> Team:
        """Nobody changes sides."""
        return SPIES if self.roles[seat] in self.SPY_ROLES else RESISTANCE

    def brief(self) -> None:
        """The spies see each other."""
        if self.game.characters:
            self.brief_characters()
            return
        spies = []
        for seat, role in enumerate(self.roles):
            if role in self.SPY_ROLES:
                spies.append(seat)
        for spy, other in permutations(spies, 2):
            self.show_role(other, to=spy)

    def deal(self, setup: Setup, rng: Rng) -> None:
        """A random seat leads first."""
        game = self.game
        leader, rng = deal_seat(game.players, setup.leader, "leader", rng)
        self.lay(first_table(game.players, game.two_fails_on_fourth, leader))
        self.announce(events.GameStarted, leader=leader)
        if game.lady_of_the_lake:
            self.table.lady = (leader - 1) % game.players
        if game.plots:
            self.plot_deck = deal_deck(PLOT_DECK[game.players], setup.plots, "plots", rng)
            self.draw_plots()
        elif setup.plots:
            raise SetupError("a setup that stacks plots needs a game with plots=True")

    # The proposal and the vote

    def ask_to_propose(self) -> Choices:
        """The leader picks as many seats as the mission needs."""
        table = self.table
        return proposing(table.leader, self.game.players, table.team_sizes[len(table.results)])

    @stage(Phase.PROPOSAL, ask=ask_to_propose)
    def propose(self, move: Propose) -> None:
        """The team goes to the vote."""
        table = self.table
        self.announce(events.Proposed, leader=table.leader, seats=move.seats)
        table.proposal = move.seats
        table.phase = Phase.OPEN_VOTE if self.game.plots and self.opinion_makers() else VOTE

    def ask_for_votes(self) -> Choices:
        """Everyone votes at once, but for those who have voted openly."""
        return voters(self.game.players, self.table.open_votes)

    @stage(Phase.VOTE, ask=ask_for_votes)
    def vote(self, *moves: Vote) -> None:
        """A majority approves the team. A tie rejects it, unless the options say otherwise."""
        votes = []
        for move in moves:
            votes.append(move.approve)
        if self.table.open_votes:
            votes = self.with_open_votes(votes)
        margin = 2 * votes.count(True) - len(votes)
        approved = margin > 0 or (margin == 0 and self.game.ties_approve)
        self.announce(events.Voted, votes=tuple(votes), approved=approved)
        if not approved:
            self.reject_team()
        elif not (self.game.plots and self.open_window(Plot.NO_CONFIDENCE)):
            self.send_team()

    def reject_team(self) -> None:
        """The fifth rejection within one mission wins for the spies."""
        self.table.proposal = ()
        self.table.rejections += 1
        if self.table.rejections >= MAX_REJECTIONS:
            self.end(SPIES, Reason.FIVE_REJECTIONS)
        else:
            self.pass_the_lead()

    def pass_the_lead(self) -> None:
        """The next seat leads."""
        self.table.leader = (self.table.leader + 1) % self.game.players
        self.table.phase = PROPOSAL
        if self.game.plots and not self.open_window(Plot.STRONG_LEADER):
            self.draw_plots()

    # The mission

    def send_team(self) -> None:
        """An approved team goes on its mission."""
        if not (self.game.plots and self.open_window(Plot.IN_THE_SPOTLIGHT)):
            self.table.phase = MISSION

    def mission_choices(self, seats: tuple[int, ...]) -> Choices:
        """Only a spy may play a failure, unless the options let everyone."""
        choices, spies = {}, self.SPY_ROLES
        for seat in seats:
            may_fail = self.game.resistance_may_fail or self.roles[seat] in spies
            choices[seat] = EITHER_CARD if may_fail else SUCCESS_ONLY
        return choices

    def ask_for_cards(self) -> Choices:
        """The team plays at once, face down."""
        return self.mission_choices(face_down(self.table))

    @stage(Phase.MISSION, ask=ask_for_cards)
    def play_mission(self, *moves: PlayMission) -> None:
        """Each member alone knows its own card."""
        for seat in self.to_act:
            success = moves[len(self.mission_cards)].success
            self.mission_cards += (success,)
            self.tell(seat, events.MissionCardPlayed, success=success)
        if not (self.game.plots and self.open_window(Plot.CLOSE_EYE)):
            self.count_failures()

    def count_failures(self) -> None:
        """Only the number of failures is shown. Three missions of one result end the game."""
        table = self.table
        done = len(table.results)
        failures = self.mission_cards.count(False) + (table.spotlit_success is False)
        success = failures < table.failures_needed[done]
        self.announce(
            events.MissionEnded,
            mission=done + 1,
            seats=table.proposal,
            failures=failures,
            success=success,
        )
        self.mission_cards = ()
        table.results += (success,)
        table.failures += (failures,)
        table.proposal = ()
        table.spotlit = table.spotlit_success = None
        table.watched = ()
        if table.results.count(success) < MISSIONS_TO_WIN:
            table.rejections = 0
            if table.lady is not None and done + 1 in LADY_MISSIONS:
                table.phase = Phase.LADY_OF_THE_LAKE
            else:
                self.pass_the_lead()
        elif success and Role.MERLIN in self.game.characters:
            self.start_assassination()
        elif success:
            self.end(RESISTANCE, Reason.THREE_SUCCESSES)
        else:
            self.end(SPIES, Reason.THREE_FAILURES)

    def end(self, team: Team, reason: Reason) -> None:
        """A side has won. No rule runs after this one, so a variant may begin a last phase here."""
        self.table.phase = Phase.OVER
        self.finish(team, reason)

    # The Plot Thickens. In a window, the holders of a plot are asked one at a time.

    def open_window(self, plot: Plot, *, after: int | None = None) -> bool:
        """Ask the next holder who could use the plot, clockwise from the leader, if any could."""
        order = clockwise(self.table.leader, self.game.players)
        for seat in order if after is None else order[order.index(after) + 1 :]:
            if plot in self.table.plots[seat] and self.targets(plot, seat):
                self.table.phase = PHASE_OF[plot]
                self.table.asked = seat
                return True
        if after is not None:
            self.table.asked = None
        return False

    def targets(self, plot: Plot, seat: int) -> tuple[int | None, ...]:
        """Return whom a seat may use a plot on, or ``(None,)`` if it needs no target."""
        table, players = self.table, self.game.players
        match plot:
            case Plot.STRONG_LEADER:
                return () if seat == table.leader else (None,)
            case Plot.IN_THE_SPOTLIGHT | Plot.CLOSE_EYE:
                return other_than(table.proposal, seat, table.spotlit, *table.watched)
            case Plot.OVERHEARD_CONVERSATION:
                return tuple(sorted([(seat - 1) % players, (seat + 1) % players]))
            case Plot.OPEN_UP:
                return other_than(clockwise(0, players), seat)
        return (None,)

    def ask_to_use(self) -> Choices:
        """A held plot may be kept. An immediate one must be used."""
        seat, plot = self.table.asked, PLOT_OF[self.table.phase]
        assert seat is not None
        uses = tuple([shared(UsePlot, plot, target) for target in self.targets(plot, seat)])
        return {seat: uses if plot in IMMEDIATE else (PASS, *uses)}

    def used(self, move: UsePlot | Pass) -> bool:
        """Announce an answer in a window, spend the plot if it was used, and say whether it was."""
        (seat,) = self.to_act
        if isinstance(move, Pass):
            self.announce(events.PlotKept, seat=seat, plot=PLOT_OF[self.table.phase])
            return False
        self.announce(events.PlotUsed, seat=seat, plot=move.plot, target=move.target)
        self.table.plots = put(self.table.plots, seat, minus(self.table.plots[seat], move.plot))
        self.table.asked = None
        return True

    # Plots before a proposal

    @stage(Phase.STRONG_LEADER, ask=ask_to_use)
    def strong_leader(self, move: UsePlot | Pass) -> None:
        """The first holder who uses Strong Leader takes the lead."""
        (seat,) = self.to_act
        if self.used(move):
            self.table.leader = seat
        elif self.open_window(Plot.STRONG_LEADER, after=seat):
            return
        self.draw_plots()

    def draw_plots(self) -> None:
        """The leader draws plots before a mission's first proposal."""
        if self.table.rejections == 0:
            count = PLOTS_DRAWN[self.game.players]
            drawn, self.plot_deck = plus(self.plot_deck[:count]), self.plot_deck[count:]
            self.announce(events.PlotsDrawn, leader=self.table.leader, plots=drawn)
            self.table.drawn_plots = drawn
        self.hand_out_next()

    def hand_out_next(self) -> None:
        """The proposal waits until all the plots drawn are given away."""
        self.table.phase = Phase.GIVE_PLOT if self.table.drawn_plots else PROPOSAL
        self.table.asked = None

    def ask_to_give(self) -> Choices:
        """The leader gives them in any order, and keeps none."""
        leader = self.table.leader
        others = other_than(clockwise(0, self.game.players), leader)
        plots = dict.fromkeys(self.table.drawn_plots)
        return {leader: tuple([shared(GivePlot, plot, to) for plot in plots for to in others])}

    @stage(Phase.GIVE_PLOT, ask=ask_to_give)
    def give_plot(self, move: GivePlot) -> None:
        """An immediate plot resolves before the next is given. Any other is held."""
        plot, to, leader = move.plot, move.to, self.table.leader
        self.announce(events.PlotGiven, leader=leader, plot=plot, to=to)
        self.table.drawn_plots = minus(self.table.drawn_plots, plot)
        if plot is Plot.ESTABLISH_CONFIDENCE:
            self.announce(events.PlotUsed, seat=to, plot=plot, target=leader)
            self.uncover(plot, to, leader)
        elif plot is Plot.TAKE_RESPONSIBILITY and not plots_to_take(self.table, to):
            self.announce(events.PlotDiscarded, seat=to, plot=plot)
        elif plot in IMMEDIATE:
            self.table.phase = PHASE_OF[plot]
            self.table.asked = to
            return
        else:
            self.table.plots = put(self.table.plots, to, plus(self.table.plots[to], plot))
        self.hand_out_next()

    @stage(Phase.OVERHEARD_CONVERSATION, Phase.OPEN_UP, ask=ask_to_use)
    def use_immediate(self, move: UsePlot) -> None:
        """Overheard Conversation sees a neighbour's role, and Open Up shows one's own."""
        (seat,) = self.to_act
        assert move.target is not None
        self.announce(events.PlotUsed, seat=seat, plot=move.plot, target=move.target)
        self.uncover(move.plot, seat, move.target)
        self.hand_out_next()

    def uncover(self, plot: Plot, user: int, target: int) -> None:
        """One of the three plots that show a role takes effect. With characters it shows a team."""
        seat, viewer = role_shown(plot, user, target)
        show = self.show_team if self.game.characters else self.show_role
        show(seat, to=viewer)

    def ask_to_take(self) -> Choices:
        """Take Responsibility takes any plot that another seat holds."""
        assert self.table.asked is not None
        return {self.table.asked: plots_to_take(self.table, self.table.asked)}

    @stage(Phase.TAKE_RESPONSIBILITY, ask=ask_to_take)
    def take_plot(self, move: TakePlot) -> None:
        """The plot changes hands."""
        (seat,) = self.to_act
        self.announce(events.PlotTaken, seat=seat, plot=move.plot, holder=move.holder)
        held = put(self.table.plots, move.holder, minus(self.table.plots[move.holder], move.plot))
        self.table.plots = put(held, seat, plus(held[seat], move.plot))
        self.hand_out_next()

    # Plots in the vote

    def opinion_makers(self) -> list[int]:
        """Return who holds an Opinion Maker, which is never spent."""
        return [seat for seat, held in enumerate(self.table.plots) if Plot.OPINION_MAKER in held]

    def ask_for_open_votes(self) -> Choices:
        """The Opinion Makers vote in a step of their own."""
        return dict.fromkeys(self.opinion_makers(), VOTES)

    @stage(Phase.OPEN_VOTE, ask=ask_for_open_votes)
    def open_vote(self, *moves: Vote) -> None:
        """Their votes are shown before the rest vote."""
        votes: list[bool | None] = [None] * self.game.players
        for seat, move in zip(self.to_act, moves, strict=True):
            votes[seat] = move.approve
            self.announce(events.VotedOpenly, seat=seat, approve=move.approve)
        self.table.phase = VOTE
        self.table.open_votes = tuple(votes)

    def with_open_votes(self, rest: list[bool]) -> list[bool]:
        """Their votes count with the rest."""
        others, shown, self.table.open_votes = iter(rest), self.table.open_votes, ()
        return [next(others) if approve is None else approve for approve in shown]

    @stage(Phase.NO_CONFIDENCE, ask=ask_to_use)
    def no_confidence(self, move: UsePlot | Pass) -> None:
        """No Confidence turns an approval into a rejection, even the fifth."""
        if self.used(move):
            self.reject_team()
        elif not self.open_window(Plot.NO_CONFIDENCE, after=self.to_act[0]):
            self.send_team()

    # Plots on a mission

    @stage(Phase.IN_THE_SPOTLIGHT, ask=ask_to_use)
    def in_the_spotlight(self, move: UsePlot | Pass) -> None:
        """In the Spotlight picks another member to play face up."""
        if self.used(move):
            assert isinstance(move, UsePlot)
            self.table.phase = Phase.OPEN_MISSION
            self.table.spotlit = move.target
        else:  # The deck has one such card, so there is no other holder to ask.
            self.table.phase = MISSION
            self.table.asked = None

    def ask_for_open_card(self) -> Choices:
        """That member plays before the rest."""
        assert self.table.spotlit is not None
        return self.mission_choices((self.table.spotlit,))

    @stage(Phase.OPEN_MISSION, ask=ask_for_open_card)
    def open_mission(self, move: PlayMission) -> None:
        """Everyone sees the card."""
        self.announce(events.MissionCardRevealed, seat=self.to_act[0], success=move.success)
        self.table.phase = MISSION
        self.table.spotlit_success = move.success

    @stage(Phase.CLOSE_EYE, ask=ask_to_use)
    def close_eye(self, move: UsePlot | Pass) -> None:
        """Close Eye sees one face-down card. A holder who has a second is asked again."""
        (seat,) = self.to_act
        if self.used(move):
            assert isinstance(move, UsePlot)
            assert move.target is not None
            success = self.mission_cards[face_down(self.table).index(move.target)]
            self.tell(seat, events.MissionCardSeen, seat=move.target, success=success)
            self.table.watched = plus(self.table.watched, move.target)
            self.table.asked = seat
            if Plot.CLOSE_EYE in self.table.plots[seat] and self.targets(Plot.CLOSE_EYE, seat):
                return
        if not self.open_window(Plot.CLOSE_EYE, after=seat):
            self.count_failures()

    # The characters

    def brief_characters(self) -> None:
        """Merlin and the spies see some spies, but not their roles. Percival sees candidates."""
        for viewer, seat in permutations(range(self.game.players), 2):
            if self.sees_as_spy(self.roles[viewer], self.roles[seat]):
                self.show_team(seat, to=viewer)
        for viewer in range(self.game.players):
            if candidates := self.see_merlin_candidates(viewer):
                self.tell(viewer, events.CandidatesSeen, seats=candidates)

    def sees_as_spy(self, viewer: Role, role: Role) -> bool:
        """With characters, Merlin sees all spies but Mordred, and the spies all but Oberon."""
        if role not in self.SPY_ROLES:
            return False
        if viewer is Role.MERLIN:
            return role is not Role.MORDRED
        return viewer in self.SPY_ROLES and Role.OBERON not in (viewer, role)

    def show_team(self, seat: int, *, to: int) -> None:
        """One seat learns another's team."""
        self.teams_seen += ((to, seat),)
        self.tell(to, events.TeamSeen, seat=seat, team=self.team_of(seat))

    def see_known_teams(self, seat: int | None) -> tuple[Team | None, ...]:
        """A seat knows the teams of the roles that it knows, and those that it was shown."""
        teams = teams_of(self.known_roles(seat), self.SPY_ROLES)
        for viewer, other in self.teams_seen:
            if viewer == seat:
                teams = put(teams, other, self.team_of(other))
        return teams

    def see_merlin_candidates(self, seat: int | None) -> tuple[int, ...]:
        """Percival sees Merlin and Morgana, but not which is which."""
        if not self.game.characters or seat is None or self.roles[seat] is not Role.PERCIVAL:
            return ()
        return tuple([other for other, role in enumerate(self.roles) if role in LIKE_MERLIN])

    def start_assassination(self) -> None:
        """With Merlin, a third success gives the spies a last chance. Their assassin is shown."""
        assassin = next(self.roles.index(role) for role in ASSASSINS if role in self.roles)
        self.reveal_role(assassin)
        self.table.phase = Phase.ASSASSINATION
        self.table.asked = assassin

    def ask_to_assassinate(self) -> Choices:
        """Any other seat may be named, even a spy."""
        assert self.table.asked is not None
        others = other_than(clockwise(0, self.game.players), self.table.asked)
        return {self.table.asked: each(Assassinate, others)}

    @stage(Phase.ASSASSINATION, ask=ask_to_assassinate)
    def assassinate(self, move: Assassinate) -> None:
        """Naming Merlin wins for the spies, and naming anyone else for the resistance."""
        self.announce(events.Assassinated, seat=self.to_act[0], target=move.target)
        self.table.asked = None
        if self.roles[move.target] is Role.MERLIN:
            self.end(SPIES, Reason.MERLIN_ASSASSINATED)
        else:
            self.end(RESISTANCE, Reason.THREE_SUCCESSES)

    # The Lady of the Lake

    def ask_to_examine(self) -> Choices:
        """Her holder picks a seat that has never held her."""
        table = self.table
        assert table.lady is not None
        seats = other_than(clockwise(0, self.game.players), table.lady, *table.past_ladies)
        return {table.lady: each(Examine, seats)}

    @stage(Phase.LADY_OF_THE_LAKE, ask=ask_to_examine)
    def examine(self, move: Examine) -> None:
        """The holder alone sees that seat's team, and passes her to it. Then the lead passes."""
        (seat,) = self.to_act
        self.announce(events.Examined, seat=seat, target=move.target)
        self.show_team(move.target, to=seat)
        self.table.lady = move.target
        self.table.past_ladies = plus(self.table.past_ladies, seat)
        self.pass_the_lead()


@lru_cache(128)
def first_table(players: int, two_fails_on_fourth: bool, leader: int) -> Table:
    """With seven or more, the fourth mission takes two failures."""
    return Table(
        phase=Phase.PROPOSAL,
        leader=leader,
        proposal=(),
        rejections=0,
        results=(),
        failures=(),
        team_sizes=TEAM_SIZES[players],
        failures_needed=(1, 1, 1, 2 if two_fails_on_fourth and players >= 7 else 1, 1),
        plots=((),) * players,
    )


@lru_cache(256)
def proposing(leader: int, players: int, size: int) -> Choices:
    return {leader: proposals(players, size)}


@lru_cache(32)
def proposals(players: int, size: int) -> tuple[Propose, ...]:
    return tuple(map(Propose, combinations(range(players), size)))


@lru_cache(1024)
def voters(players: int, open_votes: tuple[bool | None, ...]) -> Choices:
    return {seat: VOTES for seat in range(players) if not open_votes or open_votes[seat] is None}


def face_down(table: Table) -> tuple[int, ...]:
    return table.proposal if table.spotlit is None else other_than(table.proposal, table.spotlit)


def role_shown(plot: Plot, user: int, target: int) -> tuple[int, int]:
    """Return whose role a plot shows, and to whom."""
    return (user, target) if plot is Plot.OPEN_UP else (target, user)


def plots_to_take(table: Table, taker: int) -> tuple[TakePlot, ...]:
    return tuple(
        shared(TakePlot, plot, holder)
        for holder, held in enumerate(table.plots)
        for plot in dict.fromkeys(held)
        if holder != taker
    )


register(
    Resistance,
    Rules,
    View,
    inference=f"{__package__}.knowledge:Knowledge",
    reconstruction=f"{__package__}.reconstruction:Reconstruction",
    beliefs=f"{__package__}.clues:Clues",
    text=f"{__package__}.words:Words",
    svg=f"{__package__}.svg:render",
    bot=f"{__package__}.bot:choose",
    encoding=f"{__package__}.encoding:Encoding",
    checks=False,
)
