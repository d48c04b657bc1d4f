"""The Resistance in words. Most moves and events have theirs beside their fields."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hiddenroles import authoring
from hiddenroles.text.default import literally
from hiddenroles.text.language import N_, P_
from hiddenroles.text.patterns import expanded

from . import events, moves
from .game import Resistance, View
from .model import CHARACTERS, MAX_REJECTIONS, PLOT_OF, Phase, Plot, Reason, Role, Table, Team
from .rules_text import assassin_among, character, effect_of, narration, rules

_ROLES = {
    Role.RESISTANCE: "a member of the resistance",
    Role.SPY: "a spy",
    Role.MERLIN: "Merlin",
    Role.PERCIVAL: "Percival",
    Role.ASSASSIN: "the Assassin",
    Role.MORGANA: "Morgana",
    Role.MORDRED: "Mordred",
    Role.OBERON: "Oberon",
}
_PHASES = {
    Phase.STRONG_LEADER: (
        "Mission {mission}: {plot} may take the lead.",
        "{leader} is about to lead mission {mission}. Do you use {plot} to lead instead?",
    ),
    Phase.GIVE_PLOT: (
        "Mission {mission}: the leader hands out plots.",
        "You are the leader, and must hand out {drawn_plots}. Who gets what?",
    ),
    Phase.TAKE_RESPONSIBILITY: (
        "Mission {mission}: a plot changes hands.",
        "You were given {plot}. Which plot do you take from another player?",
    ),
    Phase.OVERHEARD_CONVERSATION: (
        "Mission {mission}: a conversation is overheard.",
        "You were given {plot}. Which of your neighbours do you look at?",
    ),
    Phase.OPEN_UP: (
        "Mission {mission}: someone opens up.",
        "You were given {plot}. To whom do you show which side you are on?",
    ),
    Phase.PROPOSAL: (
        "Mission {mission}: the leader proposes a team.",
        "You lead mission {mission}. Which {size} players do you propose for its team?",
    ),
    Phase.OPEN_VOTE: (
        "Mission {mission}: the open votes come first.",
        "{leader} proposes {proposal} for mission {mission}. Everyone sees your vote before the"
        " rest vote. Do you approve?",
    ),
    Phase.VOTE: (
        "Mission {mission}: the table votes on the team.",
        "{leader} proposes {proposal} for mission {mission}. Do you approve?",
    ),
    Phase.NO_CONFIDENCE: (
        "Mission {mission}: {plot} may stop the team.",
        "The team of {proposal} was approved. Do you use {plot} to reject it?",
    ),
    Phase.IN_THE_SPOTLIGHT: (
        "Mission {mission}: a member may be made to play face up.",
        "{proposal} go on mission {mission}. Do you use {plot} to make one play face up?",
    ),
    Phase.OPEN_MISSION: (
        "Mission {mission}: one card is played face up.",
        "{proposal} are on mission {mission}. Everyone will see your card. Which do you play?",
    ),
    Phase.MISSION: (
        "Mission {mission}: the team plays its cards.",
        "{proposal} are on mission {mission}. Which card do you play, face down?",
    ),
    Phase.CLOSE_EYE: (
        "Mission {mission}: {plot} may look at a card.",
        "{proposal} have played their cards. Do you use {plot} to look at one?",
    ),
    Phase.LADY_OF_THE_LAKE: (
        "The Lady of the Lake shows her holder a player's team.",
        "You hold the Lady of the Lake. Whose team do you want to see?",
    ),
    Phase.ASSASSINATION: (
        "Three missions succeeded, and the spies try to name Merlin.",
        "Three missions succeeded, and the spies have one last chance. Who is Merlin?",
    ),
}
_ENDINGS = {
    Reason.THREE_SUCCESSES: "The resistance won: three missions succeeded.",
    Reason.THREE_FAILURES: "The spies won: three missions failed.",
    Reason.FIVE_REJECTIONS: "The spies won: five teams in a row were rejected.",
    Reason.MERLIN_ASSASSINATED: "The spies won: Merlin was assassinated.",
}
_NAMES: dict[type, dict[Any, str]] = {
    Role: {role: role.title() for role in Role},
    Team: {Team.RESISTANCE: "on the side of the resistance", Team.SPIES: "a spy"},
    Plot: {plot: plot.replace("_", " ").title().replace("The", "the") for plot in Plot},
}
_PATTERNS = {
    # Translators: The place {team} of a pattern.
    "team": P_(
        "answer",
        "[of|on|to|with] ([{the}] [proposed|mission|quest] (team|proposal|mission|quest)|it"
        "|(this|that) [one])",
    ),
    # Translators: The place {mission} of a pattern.
    "mission": P_("answer", "[{the}] [first|next] (mission|quest) [{number}]"),
}


class Words(authoring.Words[View]):
    """The words of The Resistance."""

    covers = (Resistance, Table, View)
    roles = _ROLES
    phases = _PHASES
    names = _NAMES
    endings = _ENDINGS
    patterns = _PATTERNS

    def about(self, value: Any) -> str:
        is_character = isinstance(value, Role) and value in CHARACTERS
        return character(value, CHARACTERS, self) if is_character else ""

    def candidacy(self, view: View, seat: int) -> list[Role]:
        """Return the roles that a seat may still have, if Percival saw it and not its role."""
        if seat in view.merlin_candidates and view.known_roles[seat] is None:
            return sorted(self.may_be(view, seat))
        return []

    def details(self, event: events.Event) -> dict[str, object]:
        if isinstance(event, events.Voted):
            return {
                "ayes": self.all(seat for seat, vote in enumerate(event.votes) if vote),
                "noes": self.all(seat for seat, vote in enumerate(event.votes) if not vote),
            }
        return super().details(event)

    def event(self, event: events.Event) -> str:
        if isinstance(event, events.MissionEnded):
            result = self.result(event.mission, event.success, event.failures)
            return " ".join([result, self.say("On it were {seats}.", event)])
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

    def headings(self, past: Sequence[Any]) -> Iterator[tuple[int, str]]:
        mission, begun = 1, False
        of_plots = events.PlotKept, events.PlotUsed, events.PlotsDrawn  # They precede a proposal.
        for index, event in enumerate(past):
            if isinstance(event, events.MissionEnded):
                mission, begun = mission + 1, False
            elif isinstance(event, (events.GameStarted, *of_plots, events.Proposed)) and not begun:
                begun = True
                yield index, self.say("Mission {number}", number=mission)

    def places(self, view: View) -> dict[str, object]:
        table, plot = view.table, PLOT_OF.get(view.table.phase)
        now = min(len(table.results), len(table.team_sizes) - 1)
        return {
            "mission": now + 1,
            "size": table.team_sizes[now],
            "needed": table.failures_needed[now],
            "plot": plot and self.name(plot),
        }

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
        if roles := self.candidacy(view, seat):
            may, must = N_("may be Merlin"), N_("must be {role}")
            yield self.say(may if len(roles) > 1 else must, role=self.role(roles[0]))
        vote = table.open_votes[seat] if table.open_votes else None
        card = table.spotlit_success
        facts = {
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
            also = self.say("You also win if Merlin is found out.")
            return f"{goal} {also}" if merlin else goal
        if view.team is not Team.RESISTANCE:
            return super().goal(view)
        if merlin:
            return self.say("You win if three missions succeed, and Merlin is not found out.")
        return self.say("You win if three missions succeed, so keep the spies off the teams.")

    def _holdings(self, view: View) -> Iterator[str]:
        cast = view.game.start(0).roles
        if view.role and view.role in CHARACTERS:
            yield character(view.role, cast, self)
        if view.role and view.role is assassin_among(cast):
            yield self.say("If three missions succeed, it is you who tries to name Merlin.")
        for seat, team in enumerate(view.known_teams):
            if team and view.known_roles[seat] is None:
                yield self.event(events.TeamSeen(seat=seat, team=team))
        for seat in view.merlin_candidates:
            name, roles = self.who(seat), self.candidacy(view, seat)
            if len(roles) > 1:
                yield self.say("{name} may be Merlin, or else Morgana.", name=name)
            elif roles:
                yield self.say("{name} must be {role}.", name=name, role=self.role(roles[0]))
        for plot in dict.fromkeys(() if view.seat is None else view.table.plots[view.seat]):
            yield f"{self.name(plot)}. {effect_of(plot, view.game, self)}".strip()

    def rules(self, game: Resistance) -> Iterable[str]:
        return rules(game, self)

    def narration(self, game: Resistance) -> Iterable[str]:
        return narration(game, self)

    def hint(self, view: View, move: Any) -> str:
        if move == moves.Vote(False) and view.table.rejections == MAX_REJECTIONS - 1:
            return self.say("If this team is rejected too, the spies win. Everyone sees your vote.")
        if move == moves.PlayMission(True) and Role.MERLIN in view.game.characters:
            return self.say(
                "It helps the mission to succeed. After three successes, the spies try to"
                " name Merlin."
            )
        if isinstance(move, moves.GivePlot | moves.UsePlot | moves.TakePlot):
            return effect_of(move.plot, view.game, self)
        return super().hint(view, move)

    def ways(self, view: View, move: Any) -> str:
        if not isinstance(move, moves.Pass):
            return super().ways(view, move)
        plots = {use.plot for use in view.legal_moves if isinstance(use, moves.UsePlot)}
        return expanded(super().ways(view, move), {"plot": "|".join(map(self.spelling, plots))})

    def spelling(self, value: Any) -> str:
        if value is Plot.IN_THE_SPOTLIGHT:
            return literally(self.name(value), self.name(value).rpartition(" ")[2])
        return super().spelling(value)
