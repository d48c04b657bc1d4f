"""Grün Rot Schwarz in words. Most moves and events have theirs beside their fields."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from hiddenroles import authoring
from hiddenroles.text.language import N_

from . import events, moves
from .game import GruenRotSchwarz, View
from .knowledge import Knowledge
from .model import ActionCard, Phase, Reason, Role, Table, Team
from .rules import added_by
from .rules_text import narration, rules

_ROLES = {
    Role.ALIEN: "an alien",
    Role.HUMAN: "a human",
    Role.DETECTIVE: "the Detective",
    Role.ACTIVIST: "the Activist",
    Role.SCIENTIST: "the Scientist",
}
_PHASES = {
    Phase.DISCUSSION: (
        "Day {day}: the table talks.",
        "It is day {day}, and the total is {total}. The talk ends once everyone has chosen.",
    ),
    Phase.OFFER: (
        "Day {day}: a token is on offer.",
        "{activist}, the Activist, offers you a token. Do you take it?",
    ),
    Phase.VOTE: (
        "Day {day}: the table votes a player out.",
        "It is day {day}. Whom do you vote out of the game?",
    ),
    Phase.SECOND_VOTE: (
        "Day {day}: after a tie, the table votes again.",
        "The vote was tied, and a second tie spares everyone. Whom do you vote out of the game?",
    ),
    Phase.EVENING: (
        "Evening {day}: the roller reports the die.",
        "You rolled {roll} in secret, for a {card} card. The total is {total}. What do you report?",
    ),
    Phase.NIGHT: (
        "Night {day}: powers are used in secret.",
        "It is night {day}. What do you do, in secret?",
    ),
}
_ENDINGS = {
    Reason.DICE_TOTAL: "The aliens won: the total went over the limit.",
    Reason.EARTH_EMPTIED: "The aliens won: nobody else is alive.",
    Reason.ALIENS_ELIMINATED: "Humanity won: both aliens are eliminated.",
    Reason.ALL_CONVERTED: "The activists won: everyone alive has a token or is on their team.",
}
_NAMES: dict[type, dict[Any, str]] = {
    Role: {role: role.title() for role in Role},
    Team: {Team.ALIENS: "the aliens", Team.ACTIVISTS: "the activists"},
}
_GOALS = {
    Team.ALIENS: "You win if the dice total exceeds {limit}, or only aliens are alive.",
    Team.HUMANITY: "You win if both aliens are out before the dice total exceeds {limit}.",
    Team.ACTIVISTS: (
        "You win if everyone alive has a token while an alien still lives, or if both aliens are"
        " out and nobody, dead or alive, is on humanity's team."
    ),
}
_GOALS_OF_REVISION_1 = {
    Team.HUMANITY: N_(
        "You win if both aliens are out before the dice total exceeds {limit}, and someone on"
        " humanity's team is still alive."
    ),
    Team.ACTIVISTS: N_("You win if everyone alive has a token or is on the activists' team."),
}
#: By whether the victim may be the Activist, and whether the other alien lives.
_MURDERS = {
    (False, False): N_("They are out by morning."),
    (False, True): N_("They are out by morning, unless the other alien's choice wins."),
    (True, False): N_("They are out by morning, unless it is the Activist."),
    (True, True): N_(
        "They are out by morning, unless it is the Activist or the other alien's choice wins."
    ),
}
_POWERS = {
    Role.ALIEN: N_("Murder"),
    Role.DETECTIVE: N_("See a role"),
    Role.ACTIVIST: N_("Give a token"),
    Role.SCIENTIST: N_("Check the roll"),
}


class Words(authoring.Words[View]):
    """The words of Grün Rot Schwarz."""

    covers = (GruenRotSchwarz, Table, View)
    roles = _ROLES
    phases = _PHASES
    names = _NAMES
    endings = _ENDINGS
    goals = _GOALS

    def card(self, card: ActionCard) -> str:
        return self.say("{colour} {modifier}", card, modifier=format(card.modifier, "+"))

    def power(self, role: Role) -> str:
        """Return what a role does at night."""
        return self.say(_POWERS[role]) if role in _POWERS else self.name(role)

    def details(self, event: events.Event) -> dict[str, object]:
        match event:
            case events.CardTurned():
                return {"card": self.card(event.card)}
            case events.VictimChosen():
                named = (
                    self.say("{alien} named {victim}", alien=self.who(alien), victim=self.who(to))
                    for alien, to in enumerate(event.choices)
                    if to is not None
                )
                return {"choices": self.series(named)}
        return super().details(event)

    def event(self, event: events.Event) -> str:
        if isinstance(event, events.Voted):
            return " ".join(self._voted(event))
        return super().event(event)

    def _voted(self, event: events.Voted) -> Iterator[str]:
        if event.eliminated is None:
            yield self.say("The vote was tied.")
        else:
            yield self.say("{eliminated} was voted out.", event)
        for target, _ in Counter(vote for vote in event.votes if vote is not None).most_common():
            voters = self.all(seat for seat, vote in enumerate(event.votes) if vote == target)
            yield self.say("Against {target}: {voters}.", target=self.who(target), voters=voters)

    def headings(self, past: Sequence[Any]) -> Iterator[tuple[int, str]]:
        for index, event in enumerate(past):
            if isinstance(event, events.DayStarted):
                yield index, self.say("Day {number}", number=event.day)

    def is_lie(self, event: Any, told: Mapping[int, Sequence[Any]]) -> bool:
        if not isinstance(event, events.Reported):
            return False
        rolls = [seen.face for seen in told[event.roller] if isinstance(seen, events.DieRolled)]
        return event.face != rolls[-1]

    def places(self, view: View) -> dict[str, object]:
        card, offerer = view.table.card, Knowledge.of(view).offerer
        return {
            "limit": view.game.limit,
            "roll": view.roll,
            "card": card and self.card(card),
            "activist": "" if offerer is None else self.who(offerer),
        }

    def summary(self, view: View) -> Iterator[str]:
        table, running = view.table, view.outcome is None
        if view.team is not None:
            yield self.say("Your team is {team}.", team=self.name(view.team))
        yield from self._holdings(view)
        yield self.say(
            "The total is {total}; the aliens win above {limit}.", table, limit=view.game.limit
        )
        if table.phase is Phase.DISCUSSION and table.day < table.next_vote_day:
            yield self.say("There is no vote today.")
        if running and table.card is not None:
            card = self.card(table.card)
            if table.reported is None:
                yield self.say("The card is {card}.", card=card)
            else:
                yield self.say(
                    "{roller} last reported {reported}, for a {card} card.", table, card=card
                )

    def goal(self, view: View) -> str:
        if view.game.revision == 1 and view.team in _GOALS_OF_REVISION_1:
            return self.say(_GOALS_OF_REVISION_1[view.team], limit=view.game.limit)
        return super().goal(view)

    def _holdings(self, view: View) -> Iterator[str]:
        night = view.next_power_night
        if view.role and night is not None and view.seat in view.table.alive and not view.outcome:
            night, power = max(night, view.table.day), self.power(view.role)
            yield self.say("Your power, from night {night}: {power}.", night=night, power=power)
        elif view.role is Role.HUMAN:
            yield self.say("You have no power at night.")
        if view.roll is not None:
            yield self.say("Your true roll is {roll}.", roll=view.roll)

    def notes(self, view: View, seat: int) -> Iterator[str]:
        if seat not in view.table.alive:
            yield self.say("eliminated")
        if seat in view.table.tokens:
            yield self.say("has a token")

    def rules(self, game: GruenRotSchwarz) -> Iterable[str]:
        return rules(game, self)

    def narration(self, game: GruenRotSchwarz) -> Iterable[str]:
        return narration(self)

    def label(self, view: View, move: Any) -> str:
        if move == moves.Pass() and view.table.phase is Phase.DISCUSSION:
            return self.say("Close the discussion")
        return self.move(move)

    def hint(self, view: View, move: Any) -> str:
        table = view.table
        if move == moves.AnswerOffer(True) and view.team is Team.HUMANITY:
            return self.say("It changes your team: you join the activists, and win with them.")
        if isinstance(move, moves.Murder):
            roles = self.may_be(view, move.target)
            if roles == {Role.ACTIVIST}:
                return self.say("It fails, as the Activist cannot be murdered.")
            aliens = sum(view.known_roles[seat] is Role.ALIEN for seat in table.alive)
            return self.say(_MURDERS[Role.ACTIVIST in roles, aliens > 1])
        if isinstance(move, moves.Report) and table.card:
            true = N_("The truth. The total becomes {total}, and the aliens win above {limit}.")
            false = N_("A lie. The total becomes {total}, and the aliens win above {limit}.")
            total = table.total + added_by(move.face, table.card)
            return self.say(
                true if move.face == view.roll else false, total=total, limit=view.game.limit
            )
        return super().hint(view, move)
