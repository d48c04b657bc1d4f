"""The Resistance in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import assert_never

from hiddenroles import authoring
from hiddenroles.core.model import Said
from hiddenroles.games.resistance import events, moves
from hiddenroles.games.resistance.game import Resistance, View
from hiddenroles.games.resistance.model import (
    MAX_REJECTIONS,
    PLOT_DECK,
    PLOTS_DRAWN,
    SPIES,
    Phase,
    Plot,
    Reason,
    Role,
    Team,
)
from hiddenroles.games.resistance.rules import first_table
from hiddenroles.text.english import counted, sections, series
from hiddenroles.text.forms import AGAINST, FOR, PASS, Form
from hiddenroles.text.names import Roster

ROLES = {role: role.title() for role in Role} | {
    Role.RESISTANCE: "a member of the resistance",
    Role.SPY: "a spy",
    Role.ASSASSIN: "the Assassin",
}
SIDES = {Team.RESISTANCE: "on the side of the resistance", Team.SPIES: "a spy"}
PLOTS = {plot: plot.replace("_", " ").title().replace("The", "the") for plot in Plot}
CARDS = {True: "a success", False: "a failure"}
ENDINGS = {
    Reason.THREE_SUCCESSES: "The resistance won: three missions succeeded.",
    Reason.THREE_FAILURES: "The spies won: three missions failed.",
    Reason.FIVE_REJECTIONS: "The spies won: five teams in a row were rejected.",
    Reason.MERLIN_ASSASSINATED: "The spies won: Merlin was assassinated.",
}
TASKS = {
    Phase.STRONG_LEADER: "use or keep Strong Leader, which takes the lead",
    Phase.GIVE_PLOT: "hand out a plot",
    Phase.TAKE_RESPONSIBILITY: "take a plot from another player",
    Phase.OVERHEARD_CONVERSATION: "choose a neighbour whose role to see",
    Phase.OPEN_UP: "choose a player to show their role to",
    Phase.PROPOSAL: "propose a team",
    Phase.OPEN_VOTE: "vote on the team openly, ahead of the rest",
    Phase.VOTE: "vote on the team",
    Phase.NO_CONFIDENCE: "use or keep No Confidence, which rejects the team",
    Phase.IN_THE_SPOTLIGHT: "use or keep In the Spotlight, which makes a member play face up",
    Phase.OPEN_MISSION: "play a mission card face up",
    Phase.MISSION: "play a mission card",
    Phase.CLOSE_EYE: "use or keep Close Eye, which looks at a mission card",
    Phase.LADY_OF_THE_LAKE: "examine a player with the Lady of the Lake",
    Phase.ASSASSINATION: "name Merlin",
}
_EFFECTS = {
    Plot.CLOSE_EYE: "held for one use. Look at one other member's card before a mission is counted",
    Plot.ESTABLISH_CONFIDENCE: "at once. See the leader's role",
    Plot.IN_THE_SPOTLIGHT: "held for one use. Make another member play first, face up",
    Plot.NO_CONFIDENCE: "held for one use. Turn an approval into a rejection, even the fifth",
    Plot.OPEN_UP: "at once. Show your role to one other player",
    Plot.OPINION_MAKER: "held for good. You vote openly, before the others",
    Plot.OVERHEARD_CONVERSATION: "at once. See the role of one of your two neighbours",
    Plot.STRONG_LEADER: "held for one use. Become the leader before a proposal",
    Plot.TAKE_RESPONSIBILITY: "at once. Take a plot that another player holds, if there is one",
}


class Words(authoring.Words):
    roles = ROLES
    tasks = TASKS

    def form(self, move: moves.Move, who: Roster) -> Form:
        match move:
            case moves.Propose(seats):
                verbs = "propose, nominate, send, take, suggest"
                return Form(
                    f"Propose {who.all(seats)}", verbs, "team, mission, seats, players", seats
                )
            case moves.Vote(approve):
                sentence = f"Vote to {'approve' if approve else 'reject'} the team"
                extras = "vote, voting, say, team, proposed, proposal, mission"
                return Form(sentence, FOR if approve else AGAINST, extras)
            case moves.PlayMission(success):
                verbs = "success, succeed, pass" if success else "failure, fail, sabotage"
                return Form(f"Play {CARDS[success]}", verbs, "mission, card, vote")
            case moves.GivePlot(plot, to):
                sentence = f"Give {PLOTS[plot]} to {who(to)}"
                return Form(sentence, "give, hand", "plot, card", (to,), _spelt(plot))
            case moves.UsePlot(plot, target):
                sentence = f"Use {PLOTS[plot]}" + ("" if target is None else f" on {who(target)}")
                verbs = ", ".join(["use", *_spelt(plot)])
                return Form(sentence, verbs, "plot, card", () if target is None else (target,))
            case moves.TakePlot(plot, holder):
                sentence = f"Take {PLOTS[plot]} from {who(holder)}"
                return Form(sentence, "take", "from, plot, card", (holder,), _spelt(plot))
            case moves.Examine(seat):
                return Form(f"Examine {who(seat)}", "examine, check, lady", seats=(seat,))
            case moves.Assassinate(seat):
                return Form(
                    f"Assassinate {who(seat)}", "assassinate, kill, shoot", "merlin", (seat,)
                )
            case moves.Pass():
                extras = ", ".join(["plot, card, spotlight", *Plot])
                return Form("Pass and keep the plot", f"{PASS}, keep, hold, not use", extras)
        assert_never(move)

    def event(self, e: events.Event, who: Roster) -> str:
        assert not isinstance(e, Said)  # Talk is told alike in every game.
        match e:
            case events.RoleDealt():
                return f"You are {ROLES[e.role]}."
            case events.RoleSeen():
                return f"You saw that {who(e.seat)} is {ROLES[e.role]}."
            case events.GameStarted():
                return f"The game began, with {who(e.leader)} as the leader."
            case events.Proposed():
                return f"{who(e.leader)} proposed a team of {who.all(e.seats)}."
            case events.Voted():
                ayes = [seat for seat, vote in enumerate(e.votes) if vote]
                noes = [seat for seat, vote in enumerate(e.votes) if not vote]
                result = "approved" if e.approved else "rejected"
                return f"The team was {result}. For: {who.all(ayes)}. Against: {who.all(noes)}."
            case events.MissionCardPlayed():
                return f"You played {CARDS[e.success]} face down."
            case events.MissionEnded():
                result = _result(e.success, e.failures)
                return f"Mission {e.mission} {result}. On it were {who.all(e.seats)}."
            case events.PlotsDrawn():
                return (
                    f"{who(e.leader)} drew {series(PLOTS[plot] for plot in e.plots)} to hand out."
                )
            case events.PlotGiven():
                return f"{who(e.leader)} gave {PLOTS[e.plot]} to {who(e.to)}."
            case events.PlotUsed():
                return f"{who(e.seat)} used {PLOTS[e.plot]} {_purpose(e, who)}."
            case events.PlotKept():
                return f"{who(e.seat)} kept {PLOTS[e.plot]} for later."
            case events.PlotTaken():
                return f"{who(e.seat)} took {PLOTS[e.plot]} from {who(e.holder)}."
            case events.PlotDiscarded():
                return f"{who(e.seat)} discarded {PLOTS[e.plot]}, as there was no plot to take."
            case events.VotedOpenly():
                return f"{who(e.seat)} voted openly {'for' if e.approve else 'against'} the team."
            case events.MissionCardRevealed():
                return f"{who(e.seat)} played {CARDS[e.success]} face up."
            case events.MissionCardSeen():
                return f"You saw that {who(e.seat)} played {CARDS[e.success]}."
            case events.TeamSeen():
                return f"You saw that {who(e.seat)} is {SIDES[e.team]}."
            case events.CandidatesSeen():
                return f"You saw who may be Merlin: {who.all(e.seats)}."
            case events.Examined():
                return (
                    f"{who(e.seat)} examined {who(e.target)}, who now holds the Lady of the Lake."
                )
            case events.RoleRevealed():
                return f"Everyone saw that {who(e.seat)} is {ROLES[e.role]}."
            case events.Assassinated():
                return f"{who(e.seat)} named {who(e.target)} as Merlin."
            case events.GameEnded():
                return ENDINGS[e.reason]
        assert_never(e)

    def table(self, view: View, who: Roster) -> Iterator[str]:
        t = view.table
        for done, (success, failures) in enumerate(
            zip(t.results, t.failures, strict=True), start=1
        ):
            yield f"Mission {done} {_result(success, failures)}."
        if view.outcome is not None or t.phase is Phase.ASSASSINATION:
            return
        now = len(t.results)
        yield (
            f"Mission {now + 1} takes a team of {t.team_sizes[now]}, and fails with"
            f" {counted(t.failures_needed[now], 'failure')}."
            f" Teams rejected: {t.rejections} of {MAX_REJECTIONS}."
        )
        if t.drawn_plots:
            yield f"Plots to hand out: {series(PLOTS[plot] for plot in t.drawn_plots)}."
        if t.proposal:
            yield f"The team is {who.all(t.proposal)}."

    def notes(self, view: View, seat: int) -> Iterator[str]:
        t = view.table
        if view.known_roles[seat] is None and (team := view.known_teams[seat]):
            yield SIDES[team]
        if view.known_roles[seat] is None and seat in view.merlin_candidates:
            yield "may be Merlin"
        if seat == t.lady:
            yield "holds the Lady of the Lake"
        if seat == t.leader:
            yield "the leader"
        if t.plots[seat]:
            yield f"holds {series(PLOTS[plot] for plot in t.plots[seat])}"
        if t.open_votes and t.open_votes[seat] is not None:
            yield f"voted openly {'for' if t.open_votes[seat] else 'against'} the team"
        if seat == t.spotlit:
            played = t.spotlit_success
            yield "in the spotlight" if played is None else f"played {CARDS[played]} face up"
        if seat in t.watched:
            yield "watched with Close Eye"

    def rules(self, game: Resistance) -> str:
        return _rules(game)


def _spelt(plot: Plot) -> tuple[str, ...]:
    return (plot, "spotlight") if plot is Plot.IN_THE_SPOTLIGHT else (plot,)


def _result(success: bool, failures: int) -> str:
    played = counted(failures, "failure") if failures else "no failure"
    return f"{'succeeded' if success else 'failed'}, with {played} played"


def _purpose(e: events.PlotUsed, who: Roster) -> str:
    if e.target is None:
        return "to take the lead" if e.plot is Plot.STRONG_LEADER else "to reject the team"
    purposes = {
        Plot.OPEN_UP: "to show their role to {}",
        Plot.CLOSE_EYE: "to look at the mission card of {}",
        Plot.IN_THE_SPOTLIGHT: "to make {} play face up",
    }
    return purposes.get(e.plot, "to see the role of {}").format(who(e.target))


def _plot_rules(players: int) -> str:
    deck = PLOT_DECK[players]
    cards = "".join(
        f"\n - {PLOTS[plot]} ({deck.count(plot)} in the deck), {_EFFECTS[plot]}."
        for plot in dict.fromkeys(deck)
    )
    return f"""
        Before each mission's first proposal, the leader draws
        {counted(PLOTS_DRAWN[players], "plot")} to give to other players. Everyone sees who holds
        a plot and whom it is used on, but a role or card that it uncovers is seen by one player
        only. You are asked whenever you could use one.{cards}
    """


def _rules(game: Resistance) -> str:
    spies = SPIES[game.players]
    first = first_table(game.players, game.two_fails_on_fourth, 0)
    tie = "approves" if game.ties_approve else "rejects"
    failing = "Anyone" if game.resistance_may_fail else "Only a spy"
    fourth = ", except the fourth, which takes two" if max(first.failures_needed) > 1 else ""
    return sections(
        f"""
        {game.title}, for {game.players} players: {game.players - spies} members of the resistance
        and {spies} spies. Roles are secret, but the spies know each other. Anyone may talk at any
        time, and may lie.
        """,
        f"""
        The resistance wins when three missions succeed. The spies win when three fail, or when
        {MAX_REJECTIONS} teams in a row are rejected. The five missions take teams of
        {series(map(str, first.team_sizes))} players. For each:
        - The leader proposes a team, which need not include the leader.
        - Everyone votes at once, and the votes are then shown. A majority approves the team, and a
          tie {tie} it. After a rejection the next seat leads, and proposes again.
        - Each member of an approved team plays a success or a failure, face down. {failing} may
          play a failure. The table learns how many there were, and not whose.
        - One failure makes a mission fail{fourth}. Then the next seat leads.
        """,
        _plot_rules(game.players) if game.plots else "",
        series(map(ROLES.__getitem__, game.characters), empty=""),
        "The Lady of the Lake is in play." * game.lady_of_the_lake,
    )
