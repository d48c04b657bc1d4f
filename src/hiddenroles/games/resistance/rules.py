"""The rules of The Resistance, in the order of play.

Each phase has an ``ask_`` function, which says who may play what, and a function that carries the
moves out. The lines that test ``game.plots`` belong to The Plot Thickens.
"""

# mypy: disable-error-code="misc"
# The table is frozen to type checkers, but the rules get a writable copy: see core.world.World.

from __future__ import annotations

from itertools import combinations

from hiddenroles.core.deal import deal_deck, deal_roles, deal_seat
from hiddenroles.core.errors import SetupError
from hiddenroles.core.frozen import cached, minus, plus, put
from hiddenroles.core.model import each, shared
from hiddenroles.core.seats import clockwise, other_than
from hiddenroles.core.world import Choices, Stage
from hiddenroles.games.resistance.model import (
    CAST,
    MAX_REJECTIONS,
    MISSIONS_TO_WIN,
    PLOT_DECK,
    PLOTS_DRAWN,
    TEAM_SIZES,
    Phase,
    Plot,
    Reason,
    Role,
    Setup,
    Table,
    Team,
)
from hiddenroles.games.resistance.moves import (
    GivePlot,
    Pass,
    PlayMission,
    Propose,
    TakePlot,
    UsePlot,
    Vote,
)
from hiddenroles.games.resistance.world import World, draft

# Python 3.11 is slow to look up an enum's members, and every round needs these.
PROPOSAL, VOTE, MISSION, SPY = Phase.PROPOSAL, Phase.VOTE, Phase.MISSION, Role.SPY

PASS = Pass()
VOTES = each(Vote, (False, True))
SUCCESS_ONLY = each(PlayMission, (True,))
EITHER_CARD = each(PlayMission, (True, False))


# The deal


def deal(w: World, setup: Setup) -> None:
    players = w.game.players
    w.roles, rng = deal_roles(CAST[players], setup.roles, w.rng)
    leader, rng = deal_seat(players, setup.leader, "leader", rng)
    if w.game.plots:
        w.plot_deck = deal_deck(PLOT_DECK[players], setup.plots, "plots", rng)
    elif setup.plots:
        raise SetupError("a setup that stacks plots needs a game with plots=True")
    w.lay(first_table(players, w.game.two_fails_on_fourth, leader))
    w.brief(show_roles)
    w.announce(draft.GameStarted(leader=leader))
    if w.game.plots:
        draw_plots(w)


@cached(128)
def first_table(players: int, two_fails_on_fourth: bool, leader: int) -> Table:
    return Table(
        phase=PROPOSAL,
        leader=leader,
        proposal=(),
        rejections=0,
        results=(),
        failures=(),
        team_sizes=TEAM_SIZES[players],
        failures_needed=(1, 1, 1, 2 if two_fails_on_fourth and players >= 7 else 1, 1),
        plots=((),) * players,
    )


def show_roles(w: World) -> None:
    """Everyone sees their own role, and the spies see each other."""
    for seat, role in enumerate(w.roles):
        w.tell(seat, draft.RoleDealt(role=role))
    spies = tuple([seat for seat, role in enumerate(w.roles) if role is SPY])
    for spy in spies:
        for other in other_than(spies, spy):
            show_role(w, other, to=spy)


def show_role(w: World, seat: int, to: int) -> None:
    w.show_role(seat, to=to)
    w.tell(to, draft.RoleSeen(seat=seat, role=w.roles[seat]))


# Windows: the holders of a plot are asked one at a time whether they use it.


def open_window(w: World, plot: Plot, *, after: int | None = None) -> bool:
    """Ask the next holder who could use the plot, clockwise from the leader, if there is one."""
    order = clockwise(w.table.leader, w.game.players)
    for seat in order if after is None else order[order.index(after) + 1 :]:
        if plot in w.table.plots[seat] and targets(w, plot, seat):
            w.table.phase = PHASE_OF[plot]
            w.table.asked = seat
            return True
    if after is not None:
        w.table.asked = None
    return False


def targets(w: World, plot: Plot, seat: int) -> tuple[int | None, ...]:
    """Return whom a seat may use a plot on, or ``(None,)`` if it needs no target."""
    table, players = w.table, w.game.players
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


def ask_to_use(w: World) -> Choices:
    seat, plot = w.table.asked, PLOT_OF[w.table.phase]
    assert seat is not None
    uses = tuple([shared(UsePlot, plot, target) for target in targets(w, plot, seat)])
    return {seat: uses if plot in IMMEDIATE else (PASS, *uses)}


def used(w: World, move: UsePlot | Pass) -> bool:
    """Announce an answer in a window, spend the plot if it was used, and return whether it was."""
    (seat,) = w.to_act
    if isinstance(move, Pass):
        w.announce(draft.PlotKept(seat=seat, plot=PLOT_OF[w.table.phase]))
        return False
    w.announce(draft.PlotUsed(seat=seat, plot=move.plot, target=move.target))
    held = put(w.table.plots, seat, minus(w.table.plots[seat], move.plot))
    w.table.plots = held
    w.table.asked = None
    return True


# Before a proposal: Strong Leader, then the mission's plots.


def strong_leader(w: World, move: UsePlot | Pass) -> None:
    (seat,) = w.to_act
    if used(w, move):
        w.table.leader = seat
    elif open_window(w, Plot.STRONG_LEADER, after=seat):
        return
    draw_plots(w)


def draw_plots(w: World) -> None:
    if w.table.rejections == 0:
        count = PLOTS_DRAWN[w.game.players]
        drawn, w.plot_deck = plus(w.plot_deck[:count]), w.plot_deck[count:]
        w.announce(draft.PlotsDrawn(leader=w.table.leader, plots=drawn))
        w.table.drawn_plots = drawn
    hand_out_next(w)


def hand_out_next(w: World) -> None:
    phase = Phase.GIVE_PLOT if w.table.drawn_plots else PROPOSAL
    w.table.phase = phase
    w.table.asked = None


def ask_to_give(w: World) -> Choices:
    leader = w.table.leader
    others = other_than(clockwise(0, w.game.players), leader)
    plots = dict.fromkeys(w.table.drawn_plots)
    return {leader: tuple([shared(GivePlot, plot, to) for plot in plots for to in others])}


def give_plot(w: World, move: GivePlot) -> None:
    plot, to, leader = move.plot, move.to, w.table.leader
    w.announce(draft.PlotGiven(leader=leader, plot=plot, to=to))
    w.table.drawn_plots = minus(w.table.drawn_plots, plot)
    if plot is Plot.ESTABLISH_CONFIDENCE:
        w.announce(draft.PlotUsed(seat=to, plot=plot, target=leader))
        show_role(w, *role_shown(plot, to, leader))
    elif plot is Plot.TAKE_RESPONSIBILITY and not plots_to_take(w.table, to):
        w.announce(draft.PlotDiscarded(seat=to, plot=plot))
    elif plot in IMMEDIATE:
        w.table.phase = PHASE_OF[plot]
        w.table.asked = to
        return
    else:
        w.table.plots = put(w.table.plots, to, plus(w.table.plots[to], plot))
    hand_out_next(w)


def role_shown(plot: Plot, user: int, target: int) -> tuple[int, int]:
    """Return whose role one of the three plots that show a role shows, and to whom."""
    return (user, target) if plot is Plot.OPEN_UP else (target, user)


def use_immediate(w: World, move: UsePlot) -> None:
    (seat,) = w.to_act
    assert move.target is not None
    w.announce(draft.PlotUsed(seat=seat, plot=move.plot, target=move.target))
    show_role(w, *role_shown(move.plot, seat, move.target))
    hand_out_next(w)


def plots_to_take(table: Table, taker: int) -> tuple[TakePlot, ...]:
    return tuple(
        shared(TakePlot, plot, holder)
        for holder, held in enumerate(table.plots)
        for plot in dict.fromkeys(held)
        if holder != taker
    )


def ask_to_take(w: World) -> Choices:
    assert w.table.asked is not None
    return {w.table.asked: plots_to_take(w.table, w.table.asked)}


def take_plot(w: World, move: TakePlot) -> None:
    (seat,) = w.to_act
    w.announce(draft.PlotTaken(seat=seat, plot=move.plot, holder=move.holder))
    held = put(w.table.plots, move.holder, minus(w.table.plots[move.holder], move.plot))
    w.table.plots = put(held, seat, plus(held[seat], move.plot))
    hand_out_next(w)


# The proposal and the vote


@cached(32)
def proposals(players: int, size: int) -> tuple[Propose, ...]:
    return tuple(map(Propose, combinations(range(players), size)))


def ask_to_propose(w: World) -> Choices:
    table = w.table
    return {table.leader: proposals(w.game.players, table.team_sizes[len(table.results)])}


def propose(w: World, move: Propose) -> None:
    w.announce(draft.Proposed(leader=w.table.leader, seats=move.seats))
    w.table.proposal = move.seats
    w.table.phase = Phase.OPEN_VOTE if w.game.plots and opinion_makers(w.table) else VOTE


def opinion_makers(table: Table) -> list[int]:
    return [seat for seat, held in enumerate(table.plots) if Plot.OPINION_MAKER in held]


def ask_for_open_votes(w: World) -> Choices:
    return dict.fromkeys(opinion_makers(w.table), VOTES)


def open_vote(w: World, *moves: Vote) -> None:
    votes: list[bool | None] = [None] * w.game.players
    for seat, move in zip(w.to_act, moves, strict=True):
        votes[seat] = move.approve
        w.announce(draft.VotedOpenly(seat=seat, approve=move.approve))
    w.table.phase = VOTE
    w.table.open_votes = tuple(votes)


@cached(1024)
def voters(players: int, open_votes: tuple[bool | None, ...]) -> Choices:
    return {seat: VOTES for seat in range(players) if not open_votes or open_votes[seat] is None}


def ask_for_votes(w: World) -> Choices:
    return voters(w.game.players, w.table.open_votes)


def vote(w: World, *moves: Vote) -> None:
    votes = []
    for move in moves:
        votes.append(move.approve)  # noqa: PERF401  (Before 3.12, quicker than a comprehension.)
    if w.table.open_votes:
        for seat, approve in enumerate(w.table.open_votes):
            if approve is not None:
                votes.insert(seat, approve)
        w.table.open_votes = ()
    margin = 2 * sum(votes) - len(votes)
    approved = margin > 0 or (margin == 0 and w.game.ties_approve)
    w.announce(draft.Voted(votes=tuple(votes), approved=approved))
    if not approved:
        reject(w)
    elif not (w.game.plots and open_window(w, Plot.NO_CONFIDENCE)):
        send_team(w)


def no_confidence(w: World, move: UsePlot | Pass) -> None:
    if used(w, move):
        reject(w)
    elif not open_window(w, Plot.NO_CONFIDENCE, after=w.to_act[0]):
        send_team(w)


def reject(w: World) -> None:
    w.table.proposal = ()
    w.table.rejections += 1
    if w.table.rejections >= MAX_REJECTIONS:
        finish(w, Team.SPIES, Reason.FIVE_REJECTIONS)
    else:
        pass_the_lead(w)


def pass_the_lead(w: World) -> None:
    w.table.leader = (w.table.leader + 1) % w.game.players
    w.table.phase = PROPOSAL
    if w.game.plots and not open_window(w, Plot.STRONG_LEADER):
        draw_plots(w)


# The mission


def send_team(w: World) -> None:
    if not (w.game.plots and open_window(w, Plot.IN_THE_SPOTLIGHT)):
        w.table.phase = MISSION


def in_the_spotlight(w: World, move: UsePlot | Pass) -> None:
    if used(w, move):
        assert isinstance(move, UsePlot)
        w.table.phase = Phase.OPEN_MISSION
        w.table.spotlit = move.target
    else:  # The deck has one such card, so there is no other holder to ask.
        w.table.phase = MISSION
        w.table.asked = None


@cached(4096)
def cards_for(seats: tuple[int, ...], roles: tuple[Role, ...], anyone_may_fail: bool) -> Choices:
    return {
        seat: EITHER_CARD if roles[seat] is SPY or anyone_may_fail else SUCCESS_ONLY
        for seat in seats
    }


def ask_for_open_card(w: World) -> Choices:
    assert w.table.spotlit is not None
    return cards_for((w.table.spotlit,), w.roles, w.game.resistance_may_fail)


def open_mission(w: World, move: PlayMission) -> None:
    w.announce(draft.MissionCardRevealed(seat=w.to_act[0], success=move.success))
    w.table.phase = MISSION
    w.table.spotlit_success = move.success


def face_down(table: Table) -> tuple[int, ...]:
    return table.proposal if table.spotlit is None else other_than(table.proposal, table.spotlit)


def ask_for_cards(w: World) -> Choices:
    return cards_for(face_down(w.table), w.roles, w.game.resistance_may_fail)


def mission(w: World, *moves: PlayMission) -> None:
    for seat in w.to_act:
        success = moves[len(w.mission_cards)].success
        w.mission_cards += (success,)
        w.tell(seat, draft.MissionCardPlayed(success=success))
    if not (w.game.plots and open_window(w, Plot.CLOSE_EYE)):
        count_failures(w)


def close_eye(w: World, move: UsePlot | Pass) -> None:
    (seat,) = w.to_act
    if used(w, move):
        assert isinstance(move, UsePlot)
        assert move.target is not None
        success = w.mission_cards[face_down(w.table).index(move.target)]
        w.tell(seat, draft.MissionCardSeen(seat=move.target, success=success))
        w.table.watched = plus(w.table.watched, move.target)
        w.table.asked = seat
        if Plot.CLOSE_EYE in w.table.plots[seat] and targets(w, Plot.CLOSE_EYE, seat):
            return
    if not open_window(w, Plot.CLOSE_EYE, after=seat):
        count_failures(w)


def count_failures(w: World) -> None:
    table = w.table
    done = len(table.results)
    failures = w.mission_cards.count(False) + (table.spotlit_success is False)
    success = failures < table.failures_needed[done]
    w.announce(
        draft.MissionEnded(
            mission=done + 1, seats=table.proposal, failures=failures, success=success
        )
    )
    w.mission_cards = ()
    table.results += (success,)
    table.failures += (failures,)
    table.proposal = ()
    table.spotlit = table.spotlit_success = None
    table.watched = ()
    if table.results.count(success) < MISSIONS_TO_WIN:
        table.rejections = 0
        pass_the_lead(w)
    elif success:
        finish(w, Team.RESISTANCE, Reason.THREE_SUCCESSES)
    else:
        finish(w, Team.SPIES, Reason.THREE_FAILURES)


def finish(w: World, team: Team, reason: Reason) -> None:
    w.table.phase = Phase.OVER
    w.announce(draft.GameEnded(team=team, reason=reason))
    w.finish(team, reason)


STAGES: dict[Phase, Stage] = {
    Phase.STRONG_LEADER: (ask_to_use, strong_leader),
    Phase.GIVE_PLOT: (ask_to_give, give_plot),
    Phase.TAKE_RESPONSIBILITY: (ask_to_take, take_plot),
    Phase.OVERHEARD_CONVERSATION: (ask_to_use, use_immediate),
    Phase.OPEN_UP: (ask_to_use, use_immediate),
    PROPOSAL: (ask_to_propose, propose),
    Phase.OPEN_VOTE: (ask_for_open_votes, open_vote),
    VOTE: (ask_for_votes, vote),
    Phase.NO_CONFIDENCE: (ask_to_use, no_confidence),
    Phase.IN_THE_SPOTLIGHT: (ask_to_use, in_the_spotlight),
    Phase.OPEN_MISSION: (ask_for_open_card, open_mission),
    MISSION: (ask_for_cards, mission),
    Phase.CLOSE_EYE: (ask_to_use, close_eye),
}

# A plot that needs a decision has a phase of the same name.
PHASE_OF = {plot: Phase(plot) for plot in Plot if plot.name in Phase.__members__}
PLOT_OF = {phase: plot for plot, phase in PHASE_OF.items()}
IMMEDIATE = frozenset(
    {Plot.TAKE_RESPONSIBILITY, Plot.OVERHEARD_CONVERSATION, Plot.OPEN_UP, Plot.ESTABLISH_CONFIDENCE}
)
