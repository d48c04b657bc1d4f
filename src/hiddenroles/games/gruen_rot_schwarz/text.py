"""Grün Rot Schwarz's events and views in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from hiddenroles.games.gruen_rot_schwarz import events
from hiddenroles.games.gruen_rot_schwarz.game import GruenRotSchwarz, View
from hiddenroles.games.gruen_rot_schwarz.model import Colour, Phase, Reason, Role, Team
from hiddenroles.games.gruen_rot_schwarz.text_moves import MoveWords
from hiddenroles.games.gruen_rot_schwarz.text_rules import rules
from hiddenroles.text.language import N_

N_("Grün Rot Schwarz")
_ROLES = {
    Role.ALIEN: N_("an alien"),
    Role.HUMAN: N_("a human"),
    Role.DETECTIVE: N_("the Detective"),
    Role.ACTIVIST: N_("the Activist"),
    Role.SCIENTIST: N_("the Scientist"),
}
_NAMES: dict[type, dict[Any, str]] = {
    Role: {
        Role.ALIEN: N_("Alien"),
        Role.HUMAN: N_("Human"),
        Role.DETECTIVE: N_("Detective"),
        Role.ACTIVIST: N_("Activist"),
        Role.SCIENTIST: N_("Scientist"),
    },
    Team: {
        Team.ALIENS: N_("the aliens"),
        Team.HUMANITY: N_("humanity"),
        Team.ACTIVISTS: N_("the activists"),
    },
    Colour: {Colour.GREEN: N_("green"), Colour.RED: N_("red"), Colour.BLACK: N_("black")},
}
_ENDINGS = {
    Reason.DICE_TOTAL: N_("The aliens won: the total went over the limit."),
    Reason.EARTH_EMPTIED: N_("The aliens won: nobody else is alive."),
    Reason.ALIENS_ELIMINATED: N_("Humanity won: both aliens are eliminated."),
    Reason.ALL_CONVERTED: N_("The activists won: everyone alive has a token or is on their team."),
}
_GOALS = {
    Team.ALIENS: N_("You win if the dice total exceeds {limit}, or only aliens are alive."),
    Team.HUMANITY: N_("You win if both aliens are out before the dice total exceeds {limit}."),
    Team.ACTIVISTS: N_(
        "You win if everyone alive has a token while an alien still lives, or if both aliens are"
        " out and nobody, dead or alive, is on humanity's team."
    ),
}
_GOALS_OF_REVISION_1 = _GOALS | {
    Team.HUMANITY: N_(
        "You win if both aliens are out before the dice total exceeds {limit}, and someone on"
        " humanity's team is still alive."
    ),
    Team.ACTIVISTS: N_("You win if everyone alive has a token or is on the activists' team."),
}
POWERS = {
    Role.ALIEN: N_("Murder"),
    Role.DETECTIVE: N_("See a role"),
    Role.ACTIVIST: N_("Give a token"),
    Role.SCIENTIST: N_("Check the roll"),
}
_SENTENCES: dict[type, str | tuple[str, str]] = {
    events.DayStarted: N_("Day {day} began."),
    events.TokenOffered: N_("{seat} offered a token to {target}."),
    events.OfferAnswered: (N_("{seat} accepted the token."), N_("{seat} refused the token.")),
    events.Converted: N_("You have joined the activists, and now win with them."),
    events.VoteSkipped: N_("There is no vote today, as yesterday's eliminated a player."),
    events.Reshuffled: N_("The action cards were shuffled into a new deck of {draw_size}."),
    events.DieRolled: N_("Your true roll was {face}."),
    events.Reported: N_(
        "{roller} reported a roll of {face}, which added {added} for a total of {total}."
    ),
    events.NightStarted: N_("Night {night} fell."),
    events.RollChecked: (
        N_("You learned that the roll which {roller} reported was false."),
        N_("You learned that the roll which {roller} reported was true."),
    ),
    events.TokenFound: N_("{seat} was given a token in the night."),
    events.Murdered: N_("{seat} was murdered in the night."),
    events.MurderFailed: N_("The aliens tried to murder the Activist, and failed."),
}


class Words(MoveWords):
    names = _NAMES
    roles = _ROLES
    endings = _ENDINGS
    sentences = _SENTENCES

    def event(self, event: events.Event) -> str:
        match event:
            case events.RoleSeen():
                return self.say(
                    "You learned that {seat} is {role}.", event, role=self.role(event.role)
                )
            case events.Voted():
                return " ".join(self._voted(event))
            case events.CardTurned():
                card = self.card(event.card)
                return self.say(
                    "{roller} turned up a {card} card, and rolled in secret.", event, card=card
                )
            case events.VictimChosen():
                named = self.series(
                    self.say(
                        "{alien} named {victim}", alien=self.who(alien), victim=self.who(victim)
                    )
                    for alien, victim in enumerate(event.choices)
                    if victim is not None
                )
                return self.say("The aliens' victim is {victim}: {choices}.", event, choices=named)
        return super().event(event)

    def _voted(self, event: events.Voted) -> Iterator[str]:
        tied = event.eliminated is None
        yield (
            self.say("The vote was tied.")
            if tied
            else self.say("{eliminated} was voted out.", event)
        )
        for target, _ in Counter(vote for vote in event.votes if vote is not None).most_common():
            voters = self.all(seat for seat, vote in enumerate(event.votes) if vote == target)
            yield self.say("Against {target}: {voters}.", target=self.who(target), voters=voters)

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
            turned, reported = (
                N_("The card is {card}."),
                N_("{roller} last reported {reported}, for a {card} card."),
            )
            yield self.say(
                turned if table.reported is None else reported, table, card=self.card(table.card)
            )

    def goal(self, view: View) -> str:
        assert view.team is not None
        goals = _GOALS_OF_REVISION_1 if view.game.revision == 1 else _GOALS
        return self.say(goals[view.team], limit=view.game.limit)

    def _holdings(self, view: View) -> Iterator[str]:
        night = view.next_power_night
        if view.role and night is not None and view.seat in view.table.alive and not view.outcome:
            night, power = max(night, view.table.day), self.say(POWERS[view.role])
            yield self.say("Your power, from night {night}: {power}.", night=night, power=power)
        if view.roll is not None:
            yield self.say("Your true roll is {roll}.", roll=view.roll)

    def notes(self, view: View, seat: int) -> Iterator[str]:
        if seat not in view.table.alive:
            yield self.say("eliminated")
        if seat in view.table.tokens:
            yield self.say("has a token")

    def rules(self, game: GruenRotSchwarz) -> Iterable[str]:
        return rules(game, self)
