"""The Resistance's moves."""

from __future__ import annotations

import attrs

from hiddenroles.authoring import BaseMove, Seat, as_bool, as_int, as_member, as_seats, wording

from .model import Plot


def _plot(value: str) -> Plot:
    return as_member(Plot, value)


@wording(
    "Propose {seats}",
    hint="Everyone then votes on the team.",
    ways="((propose|proposing|nominate|send|sending|take|taking|suggest|bring|put|want|{choose})"
    " [[{the}] (team|players|seats) [[made up|consisting] of|with]]|[{the}] [proposed] (team"
    "|proposal) [is|will be]) {seats} [(for|on|to) ({mission}|{the} team)|as {the} team]|{seats}"
    " ([will] go [on {mission}]|(for|on) {mission})|[propose] (seats|players) {seats}",
)
@attrs.frozen
class Propose(BaseMove):
    """Propose a team for the mission."""

    #: The team. Any iterable of seats will do; it is kept as a sorted tuple.
    seats: tuple[Seat, ...] = attrs.field(converter=as_seats)


@wording(
    "Vote to approve the team",
    when={"approve": True},
    hint="If the team is approved, it goes on the mission. Everyone sees your vote.",
    ways="{in_favour} [{team}|vote]",
    bare="{sure}",
)
@wording(
    "Vote to reject the team",
    when={"approve": False},
    hint="If the team is rejected, the next player leads. Everyone sees your vote.",
    ways="{against} [{team}]",
    bare="{refused}",
)
@attrs.frozen
class Vote(BaseMove):
    """Vote on the proposed team."""

    #: Whether the team should go.
    approve: bool = attrs.field(converter=as_bool)


@wording(
    "Play a success",
    when={"success": True},
    hint="It helps the mission to succeed. Three successful missions win for the resistance.",
    ways="[(play|playing|throw [in]|put in|{vote}) [{the}|to|for]] [mission [card]] (success"
    "|succeed|pass) [card|[on|for] {mission}|it|this one]|support {mission}",
)
@wording(
    "Play a failure",
    when={"success": False},
    hint="Failures that sink this mission: {needed}. Three failed missions win for the spies.",
    ways="[(play|playing|throw [in]|put in|{vote}) [{the}|to|for]] [mission [card]] (failure|fail"
    "|failing|sabotage|sabotaging) [card|[on|for] {mission}|it|this one]",
)
@attrs.frozen
class PlayMission(BaseMove):
    """Play a mission card."""

    #: ``False`` plays a failure.
    success: bool = attrs.field(converter=as_bool)


@wording(
    "Give {plot} to {to}",
    ways="(give|giving|hand) ([{the}] ({plot} [plot|card]|plot|card|it) [to] {to}|[to] {to}"
    " [[{the}] {plot} [plot|card]])|{plot} [[goes] to|for] {to}",
    bare="[{choose}] {to}",
)
@attrs.frozen
class GivePlot(BaseMove):
    """As leader, hand out one of the drawn plots."""

    #: The card.
    plot: Plot = attrs.field(converter=_plot)
    #: Who gets it.
    to: Seat = attrs.field(converter=as_int)


@wording("Use {plot}", when={"target": None}, bare="")
@wording(
    "Use {plot} on {target}",
    ways="[(use|using|play) [{the}]] {plot} [plot|card] [[on|at|to|with] {target}]|use [it|[{the}]"
    " (plot|card)] [[on] {target}]|(check|look at|watch) {target} [['s] card]",
    bare="[{choose}] {target}",
)
@attrs.frozen
class UsePlot(BaseMove):
    """Use a held plot in its window, or resolve an immediate one."""

    #: The card.
    plot: Plot = attrs.field(converter=_plot)
    #: Whom it is used on; ``None`` for Strong Leader and No Confidence.
    target: Seat | None = attrs.field(default=None, converter=attrs.converters.optional(as_int))


@wording(
    "Take {plot} from {holder}",
    ways="[take|taking] ([{the}] {plot} [plot|card] [from] {holder}|{holder} ['s] {plot})",
)
@attrs.frozen
class TakePlot(BaseMove):
    """Resolve Take Responsibility."""

    #: The card to take.
    plot: Plot = attrs.field(converter=_plot)
    #: Who holds it now.
    holder: Seat = attrs.field(converter=as_int)


@wording(
    "Pass and keep the plot",
    hint="You can still use it later.",
    ways="{pass} [and keep [it|{the} plot]]|(keep|hold [on to|onto]|save|{not} (use|play)) [it"
    "|[{the}] (plot|card|{plot})] [for later]|not (now|yet|this time)",
)
@attrs.frozen
class Pass(BaseMove):
    """Keep a plot instead of using it."""


@wording(
    "Examine {target}",
    hint="You alone see their team, and they get the Lady of the Lake.",
    ways="(examine|check|investigate|inspect|look at|[use [the]] lady [of the lake] [on]) {target}"
    "|(see|check) {target} ['s] (loyalty|team)",
)
@attrs.frozen
class Examine(BaseMove):
    """With the Lady of the Lake, see a seat's team, and pass her to it."""

    #: A seat that has never held her.
    target: Seat = attrs.field(converter=as_int)


@wording(
    "Assassinate {target}",
    hint="The spies win if this is Merlin, and lose if not.",
    ways="(assassinate|kill|shoot|stab) {target}|name {target} [as merlin]|[[i] (think|believe"
    "|guess|say) [that]] ({target} (is|must be) merlin|merlin (is|:) {target})|([i] guess|my guess"
    " is|i (think|guess) it ('s|is)) {target}",
)
@attrs.frozen
class Assassinate(BaseMove):
    """After the third success, name the seat that one takes for Merlin."""

    #: Any other seat.
    target: Seat = attrs.field(converter=as_int)


#: Any move of The Resistance.
Move = Propose | Vote | PlayMission | GivePlot | UsePlot | TakePlot | Pass | Examine | Assassinate
