"""The Resistance's events and views in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from hiddenroles.games.resistance import events
from hiddenroles.games.resistance.game import Resistance, View
from hiddenroles.games.resistance.model import MAX_REJECTIONS, Phase, Plot, Reason, Role, Team
from hiddenroles.games.resistance.text_moves import MoveWords, effect_of
from hiddenroles.games.resistance.text_rules import CHARACTERS, rules
from hiddenroles.text.language import N_

N_("The Resistance")
_ROLES = {
    Role.RESISTANCE: N_("a member of the resistance"),
    Role.SPY: N_("a spy"),
    Role.MERLIN: N_("Merlin"),
    Role.PERCIVAL: N_("Percival"),
    Role.ASSASSIN: N_("the Assassin"),
    Role.MORGANA: N_("Morgana"),
    Role.MORDRED: N_("Mordred"),
    Role.OBERON: N_("Oberon"),
}
_NAMES: dict[type, dict[Any, str]] = {
    Role: _ROLES
    | {Role.RESISTANCE: N_("Resistance"), Role.SPY: N_("Spy"), Role.ASSASSIN: N_("Assassin")},
    Team: {Team.RESISTANCE: N_("on the side of the resistance"), Team.SPIES: N_("a spy")},
    Plot: {
        Plot.CLOSE_EYE: N_("Close Eye"),
        Plot.ESTABLISH_CONFIDENCE: N_("Establish Confidence"),
        Plot.IN_THE_SPOTLIGHT: N_("In the Spotlight"),
        Plot.NO_CONFIDENCE: N_("No Confidence"),
        Plot.OPEN_UP: N_("Open Up"),
        Plot.OPINION_MAKER: N_("Opinion Maker"),
        Plot.OVERHEARD_CONVERSATION: N_("Overheard Conversation"),
        Plot.STRONG_LEADER: N_("Strong Leader"),
        Plot.TAKE_RESPONSIBILITY: N_("Take Responsibility"),
    },
}
_ENDINGS = {
    Reason.THREE_SUCCESSES: N_("The resistance won: three missions succeeded."),
    Reason.THREE_FAILURES: N_("The spies won: three missions failed."),
    Reason.FIVE_REJECTIONS: N_("The spies won: five teams in a row were rejected."),
    Reason.MERLIN_ASSASSINATED: N_("The spies won: Merlin was assassinated."),
}
_SENTENCES: dict[type, str | tuple[str, str]] = {
    events.GameStarted: N_("The game began, with {leader} as the leader."),
    events.Proposed: N_("{leader} proposed a team of {seats}."),
    events.MissionCardPlayed: (
        N_("You played a success face down."),
        N_("You played a failure face down."),
    ),
    events.PlotsDrawn: N_("{leader} drew {plots} to hand out."),
    events.PlotGiven: N_("{leader} gave {plot} to {to}."),
    events.PlotUsed: N_("{seat} used {plot} to look at {target}."),
    events.PlotKept: N_("{seat} kept {plot} for later."),
    events.PlotTaken: N_("{seat} took {plot} from {holder}."),
    events.PlotDiscarded: N_("{seat} discarded {plot}, as there was no plot to take."),
    events.VotedOpenly: (
        N_("{seat} voted openly for the team."),
        N_("{seat} voted openly against the team."),
    ),
    events.MissionCardRevealed: (
        N_("{seat} played a success face up."),
        N_("{seat} played a failure face up."),
    ),
    events.MissionCardSeen: (
        N_("You saw that {seat} played a success."),
        N_("You saw that {seat} played a failure."),
    ),
    events.TeamSeen: N_("You saw that {seat} is {team}."),
    events.CandidatesSeen: N_("You saw who looks like Merlin: {seats}."),
    events.Examined: N_("{seat} examined {target}, who now holds the Lady of the Lake."),
    events.Assassinated: N_("{seat} named {target} as Merlin."),
}
_USES = {
    Plot.STRONG_LEADER: N_("{seat} used {plot} to take the lead."),
    Plot.NO_CONFIDENCE: N_("{seat} used {plot} to reject the team."),
    Plot.OPEN_UP: N_("{seat} used {plot} to show {target} which side they are on."),
    Plot.CLOSE_EYE: N_("{seat} used {plot} to look at the mission card of {target}."),
    Plot.IN_THE_SPOTLIGHT: N_("{seat} used {plot} to make {target} play face up."),
}


def may_be_merlin(view: View, seat: int) -> bool:
    """Return whether Percival was shown a seat, and still has reason to wonder."""
    dealt = Role.MERLIN in view.game.characters
    return dealt and seat in view.merlin_candidates and view.known_roles[seat] is None


class Words(MoveWords):
    names = _NAMES
    roles = _ROLES
    endings = _ENDINGS
    sentences = _SENTENCES

    def event(self, event: events.Event) -> str:
        match event:
            case events.Voted():
                ayes = self.all(seat for seat, vote in enumerate(event.votes) if vote)
                noes = self.all(seat for seat, vote in enumerate(event.votes) if not vote)
                approved = N_("The team was approved. For: {ayes}. Against: {noes}.")
                rejected = N_("The team was rejected. For: {ayes}. Against: {noes}.")
                return self.say(approved if event.approved else rejected, ayes=ayes, noes=noes)
            case events.MissionEnded():
                result = self.result(event.mission, event.success, event.failures)
                return " ".join([result, self.say("On it were {seats}.", event)])
            case events.PlotUsed() if event.plot in _USES:
                return self.say(_USES[event.plot], event)
        return super().event(event)

    def result(self, mission: int, success: bool, failures: int) -> str:
        if not failures:
            return self.say("Mission {mission} succeeded, with no failure played.", mission=mission)
        if success:
            return self.say("Mission {mission} succeeded, with 1 failure played.", mission=mission)
        return self.plural(
            "Mission {mission} failed, with {count} failure played.",
            "Mission {mission} failed, with {count} failures played.",
            failures,
            mission=mission,
        )

    def summary(self, view: View) -> Iterator[str]:
        table, now = view.table, len(view.table.results)
        for done in range(now):
            yield self.result(done + 1, table.results[done], table.failures[done])
        if view.outcome is not None or table.phase is Phase.ASSASSINATION:
            return
        needs = self.plural(
            "Mission {mission} takes a team of {size}, and fails with {count} failure.",
            "Mission {mission} takes a team of {size}, and fails with {count} failures.",
            table.failures_needed[now],
            **self.places(view),
        )
        rejected = self.say("Teams rejected: {rejections} of {most}.", table, most=MAX_REJECTIONS)
        yield f"{needs} {rejected}"
        if table.drawn_plots:
            yield self.say("Plots to hand out: {drawn_plots}.", table)
        if table.proposal:
            yield self.say("The team is {proposal}.", table)

    def notes(self, view: View, seat: int) -> Iterator[str]:
        table, unknown = view.table, view.known_roles[seat] is None
        if unknown and (team := view.known_teams[seat]):
            yield self.name(team)
        vote = table.open_votes[seat] if table.open_votes else None
        card = table.spotlit_success
        facts = {
            N_("may be Merlin"): may_be_merlin(view, seat),
            N_("holds the Lady of the Lake"): seat == table.lady,
            N_("the leader"): seat == table.leader,
            N_("holds {plots}"): bool(table.plots[seat]),
            N_("voted openly for the team"): vote is True,
            N_("voted openly against the team"): vote is False,
            N_("in the spotlight"): seat == table.spotlit and card is None,
            N_("played a success face up"): seat == table.spotlit and card is True,
            N_("played a failure face up"): seat == table.spotlit and card is False,
            N_("watched with Close Eye"): seat in table.watched,
        }
        plots = self.series(map(self.name, table.plots[seat]))
        yield from (self.say(fact, plots=plots) for fact, holds in facts.items() if holds)

    def goal(self, view: View) -> str:
        merlin = Role.MERLIN in view.game.characters
        if view.team is Team.SPIES:
            goal = self.say("You win if three missions fail, or five teams in a row are rejected.")
            return " ".join([goal, *[self.say("You also win if Merlin is found out.")] * merlin])
        if merlin:
            return self.say("You win if three missions succeed, and Merlin is not found out.")
        return self.say("You win if three missions succeed, so keep the spies off the teams.")

    def _holdings(self, view: View) -> Iterator[str]:
        if view.role in CHARACTERS:
            yield self.say(CHARACTERS[view.role]).removeprefix("- ")
        for seat, team in enumerate(view.known_teams):
            if team and view.known_roles[seat] is None:
                yield self.event(events.TeamSeen(seat=seat, team=team))
        if any(may_be_merlin(view, seat) for seat in view.merlin_candidates):
            yield self.event(events.CandidatesSeen(seats=view.merlin_candidates))
        for plot in dict.fromkeys(() if view.seat is None else view.table.plots[view.seat]):
            yield f"{self.name(plot)}. {self.say(effect_of(plot, bool(view.game.characters)))}"

    def rules(self, game: Resistance) -> Iterable[str]:
        return rules(game, self)
