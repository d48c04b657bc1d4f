"""The Resistance's questions and moves in words."""

from __future__ import annotations

from typing import Any

from hiddenroles.games.resistance import moves
from hiddenroles.games.resistance.game import View
from hiddenroles.games.resistance.model import MAX_REJECTIONS, PLOT_OF, Phase, Plot
from hiddenroles.text.default import literally
from hiddenroles.text.language import N_, P_
from hiddenroles.text.patterns import expanded
from hiddenroles.text.tabled import Phrasing, Tabled

#: What a plot does for whoever has it.
EFFECTS = {
    Plot.CLOSE_EYE: N_(
        "Held for one use: look at another member's card before a mission is counted."
    ),
    Plot.ESTABLISH_CONFIDENCE: N_("At once: see the leader's role."),
    Plot.IN_THE_SPOTLIGHT: N_("Held for one use: make another member play first, face up."),
    Plot.NO_CONFIDENCE: N_("Held for one use: turn an approval into a rejection, even the fifth."),
    Plot.OPEN_UP: N_("At once: show your role to one other player."),
    Plot.OPINION_MAKER: N_("Held for good: vote openly, before the others."),
    Plot.OVERHEARD_CONVERSATION: N_("At once: see the role of one of your two neighbours."),
    Plot.STRONG_LEADER: N_("Held for one use: become the leader before a proposal."),
    Plot.TAKE_RESPONSIBILITY: N_(
        "At once: take a plot that another player holds, if there is one."
    ),
}
# With characters, a plot shows only a team.
_EFFECTS_ON_TEAMS = {
    Plot.ESTABLISH_CONFIDENCE: N_("At once: see the leader's team."),
    Plot.OPEN_UP: N_("At once: show your team to one other player."),
    Plot.OVERHEARD_CONVERSATION: N_("At once: see the team of one of your two neighbours."),
}
_VOTE = N_("{leader} proposes {proposal} for mission {mission}. Do you approve?")
_PHASES = {
    Phase.STRONG_LEADER: (
        N_("Mission {mission}: {plot} may take the lead."),
        N_("{leader} is about to lead mission {mission}. Do you use {plot} to lead instead?"),
    ),
    Phase.GIVE_PLOT: (
        N_("Mission {mission}: the leader hands out plots."),
        N_("You are the leader, and must hand out {drawn_plots}. Who gets what?"),
    ),
    Phase.TAKE_RESPONSIBILITY: (
        N_("Mission {mission}: a plot changes hands."),
        N_("You were given {plot}. Which plot do you take from another player?"),
    ),
    Phase.OVERHEARD_CONVERSATION: (
        N_("Mission {mission}: a conversation is overheard."),
        N_("You were given {plot}. Which of your neighbours do you look at?"),
    ),
    Phase.OPEN_UP: (
        N_("Mission {mission}: someone opens up."),
        N_("You were given {plot}. To whom do you show which side you are on?"),
    ),
    Phase.PROPOSAL: (
        N_("Mission {mission}: the leader proposes a team."),
        N_("You lead mission {mission}. Which {size} players do you propose for its team?"),
    ),
    Phase.OPEN_VOTE: (N_("Mission {mission}: the open votes come first."), _VOTE),
    Phase.VOTE: (N_("Mission {mission}: the table votes on the team."), _VOTE),
    Phase.NO_CONFIDENCE: (
        N_("Mission {mission}: {plot} may stop the team."),
        N_("The team of {proposal} was approved. Do you use {plot} to reject it?"),
    ),
    Phase.IN_THE_SPOTLIGHT: (
        N_("Mission {mission}: a member may be made to play face up."),
        N_("{proposal} go on mission {mission}. Do you use {plot} to make one play face up?"),
    ),
    Phase.OPEN_MISSION: (
        N_("Mission {mission}: one card is played face up."),
        N_("{proposal} are on mission {mission}. Everyone will see your card. Which do you play?"),
    ),
    Phase.MISSION: (
        N_("Mission {mission}: the team plays its cards."),
        N_("{proposal} are on mission {mission}. Which card do you play, face down?"),
    ),
    Phase.CLOSE_EYE: (
        N_("Mission {mission}: {plot} may look at a card."),
        N_("{proposal} have played their cards. Do you use {plot} to look at one?"),
    ),
    Phase.LADY_OF_THE_LAKE: (
        N_("The Lady of the Lake shows her holder a player's team."),
        N_("You hold the Lady of the Lake. Whose team do you want to see?"),
    ),
    Phase.ASSASSINATION: (
        N_("Three missions succeeded, and the spies try to name Merlin."),
        N_("Three missions succeeded, and the spies have one last chance. Who is Merlin?"),
    ),
}
# Translators: The place {team} of a pattern, and then its place {mission}.
_TEAM = P_(
    "answer",
    "[of|on|to|with] ([{the}] [proposed|mission|quest] (team|proposal|mission|quest)|it"
    "|(this|that) [one])",
)
_MISSION = P_("answer", "[{the}] [first|next] (mission|quest) [{number}]")
_USE = P_(
    "answer",
    "[(use|using|play) [{the}]] {plot} [plot|card] [[on|at|to|with] {target}]|use [it"
    "|[{the}] (plot|card)] [[on] {target}]|(check|look at|watch) {target} [['s] card]",
)
_PHRASINGS = {
    moves.Propose: Phrasing(
        N_("Propose {seats}"),
        P_(
            "answer",
            "((propose|proposing|nominate|send|sending|take|taking|suggest|bring|put|want"
            "|{choose}) [[{the}] (team|players|seats) [[made up|consisting] of|with]]|[{the}]"
            " [proposed] (team|proposal) [is|will be]) {seats} [(for|on|to) ({mission}|{the}"
            " team)|as {the} team]|{seats} ([will] go [on {mission}]|(for|on) {mission})"
            "|[propose] (seats|players) {seats}",
        ),
        N_("Everyone then votes on the team."),
        bare="[{choose}] {seats}",
    ),
    moves.Vote(True): Phrasing(
        N_("Vote to approve the team"),
        P_("answer", "{in_favour} [{team}|vote]"),
        N_("If the team is approved, it goes on the mission. Everyone sees your vote."),
        bare="{sure}",
    ),
    moves.Vote(False): Phrasing(
        N_("Vote to reject the team"),
        P_("answer", "{against} [{team}]"),
        N_("If the team is rejected, the next player leads. Everyone sees your vote."),
        bare="{refused}",
    ),
    moves.PlayMission(True): Phrasing(
        N_("Play a success"),
        P_(
            "answer",
            "[(play|playing|throw [in]|put in|{vote}) [{the}|to|for]] [mission [card]] (success"
            "|succeed|pass) [card|[on|for] {mission}|it|this one]|support {mission}",
        ),
        N_("It helps the mission to succeed. Three successful missions win for the resistance."),
    ),
    moves.PlayMission(False): Phrasing(
        N_("Play a failure"),
        P_(
            "answer",
            "[(play|playing|throw [in]|put in|{vote}) [{the}|to|for]] [mission [card]] (failure"
            "|fail|failing|sabotage|sabotaging) [card|[on|for] {mission}|it|this one]",
        ),
        N_("Failures that sink this mission: {needed}. Three failed missions win for the spies."),
    ),
    moves.GivePlot: Phrasing(
        N_("Give {plot} to {to}"),
        P_(
            "answer",
            "(give|giving|hand) ([{the}] ({plot} [plot|card]|plot|card|it) [to] {to}"
            "|[to] {to} [[{the}] {plot} [plot|card]])|{plot} [[goes] to|for] {to}",
        ),
        bare="[{choose}] {to}",
    ),
    moves.UsePlot: Phrasing(N_("Use {plot} on {target}"), _USE, bare="[{choose}] {target}"),
    moves.TakePlot: Phrasing(
        N_("Take {plot} from {holder}"),
        P_(
            "answer",
            "[take|taking] ([{the}] {plot} [plot|card] [from] {holder}|{holder} ['s] {plot})",
        ),
    ),
    moves.Pass: Phrasing(
        N_("Pass and keep the plot"),
        P_(
            "answer",
            "{pass} [and keep [it|{the} plot]]|(keep|hold [on to|onto]|save|{not} (use|play))"
            " [it|[{the}] (plot|card|{plot})] [for later]|not (now|yet|this time)",
        ),
        N_("You can still use it later."),
    ),
    moves.Examine: Phrasing(
        N_("Examine {target}"),
        P_(
            "answer",
            "(examine|check|investigate|inspect|look at|[use [the]] lady [of the lake] [on])"
            " {target}|(see|check) {target} ['s] (loyalty|team)",
        ),
        N_("You alone see their team, and they get the Lady of the Lake."),
        bare="[{choose}] {target}",
    ),
    moves.Assassinate: Phrasing(
        N_("Assassinate {target}"),
        P_(
            "answer",
            "(assassinate|kill|shoot|stab) {target}|name {target} [as merlin]|[[i] (think"
            "|believe|guess|say) [that]] ({target} (is|must be) merlin|merlin (is|:) {target})"
            "|([i] guess|my guess is|i (think|guess) it ('s|is)) {target}",
        ),
        N_("The spies win if this is Merlin, and lose if not."),
        bare="[{choose}] {target}",
    ),
}


def effect_of(plot: Plot, characters: bool) -> str:
    """Return the message that says what a plot does."""
    return _EFFECTS_ON_TEAMS.get(plot, EFFECTS[plot]) if characters else EFFECTS[plot]


class MoveWords(Tabled[View]):
    phases = _PHASES
    phrasings = _PHRASINGS

    def places(self, view: View) -> dict[str, object]:
        table, plot = view.table, PLOT_OF.get(view.table.phase)
        now = min(len(table.results), len(table.team_sizes) - 1)
        return {
            "mission": now + 1,
            "size": table.team_sizes[now],
            "needed": table.failures_needed[now],
            "plot": plot and self.name(plot),
        }

    def move(self, move: Any) -> str:
        if isinstance(move, moves.UsePlot) and move.target is None:
            return self.say("Use {plot}", move)
        return super().move(move)

    def hint(self, view: View, move: Any) -> str:
        if move == moves.Vote(False) and view.table.rejections == MAX_REJECTIONS - 1:
            return self.say("If this team is rejected too, the spies win. Everyone sees your vote.")
        if hasattr(move, "plot"):
            return self.say(effect_of(move.plot, bool(view.game.characters)))
        return super().hint(view, move)

    def ways(self, view: View, move: Any) -> str:
        places = {"team": self.term("answer", _TEAM), "mission": self.term("answer", _MISSION)}
        if isinstance(move, moves.Pass):
            plots = {use.plot for use in view.legal_moves if isinstance(use, moves.UsePlot)}
            places["plot"] = "|".join(map(self.spelling, plots))
        return expanded(super().ways(view, move), places)

    def bare(self, view: View, move: Any) -> str:
        return "" if getattr(move, "target", 0) is None else super().bare(view, move)

    def spelling(self, value: Any) -> str:
        if value is Plot.IN_THE_SPOTLIGHT:
            return literally(self.name(value), self.name(value).rpartition(" ")[2])
        return super().spelling(value)
