"""Secret Night's events and views in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from hiddenroles.games.secret_night import events
from hiddenroles.games.secret_night.game import SecretNight, View
from hiddenroles.games.secret_night.model import Card, Phase, Reason, Team
from hiddenroles.games.secret_night.text_moves import USES, MoveWords
from hiddenroles.games.secret_night.text_rules import rules
from hiddenroles.text.language import N_

_KNOCKOUTS = {
    Team.POLICE: N_("The police won by a knockout."),
    Team.THIEVES: N_("The thieves won by a knockout."),
}
_COUNTS = {
    Team.POLICE: N_("The police won on the final count."),
    Team.THIEVES: N_("The thieves won on the final count."),
    Team.SPY: N_("The final count was level, so the spy won."),
    None: N_("The final count was level, so nobody won."),
}
_GOALS = {
    Team.POLICE: N_(
        "You win if the police lead at the end. Score by arresting thieves who have Money, and by"
        " holding Money yourself."
    ),
    Team.THIEVES: N_(
        "You win if the thieves lead at the end. Find Money, and escape with it by boat, car or"
        " motorcycle."
    ),
    Team.SPY: N_(
        "You win if the score ends level. Collect Money, which you give to either side at the end."
    ),
}
_SENTENCES: dict[type, str | tuple[str, str]] = {
    events.GameStarted: N_("The game began, with {chief} and the dog at the blue entrance."),
    events.HandDealt: N_("You were dealt {cards}."),
    events.TurnStarted: N_("{seat} began a turn in round {round}."),
    events.Entered: N_("{seat} entered at {space}."),
    events.Walked: N_("{seat} stayed at {to}."),
    events.TurnEnded: N_("{seat} ended the turn."),
    events.Reshuffled: N_("The discards were shuffled into a new draw pile of {draw_size}."),
    events.Drew: N_("{seat} drew a card."),
    events.CardDrawn: N_("You drew {card}."),
    events.Searched: N_("{seat} searched {room}, and took {card}."),
    events.CardFound: N_("You found {card} in {room}."),
    events.SearchEnded: N_("{seat} left a card face down in {room}."),
    events.CardLeft: N_("You left {card} in {room}."),
    events.Pickpocketed: N_("{seat} pickpocketed {target}."),
    events.CardTaken: N_("The card that {seat} took from {target} was {card}."),
    events.Inspected: N_("{seat} inspected a card of {target}."),
    events.CardSeen: N_("You saw that {seat} holds {card}."),
    events.Whispered: N_("{seat} whispered to {target}."),
    events.TradeOffered: N_("{seat} offered {target} a trade."),
    events.TradeCountered: N_("{seat} offered {target} a card in return."),
    events.CardOffered: N_("The card that {seat} offered {target} was {card}."),
    events.TradeEnded: (
        N_("{seat} and {target} swapped the two cards."),
        N_("{seat} and {target} made no trade."),
    ),
    events.Drank: N_("{seat} drank {card}, for another walk."),
    events.DogMoved: N_("{seat} moved the dog to {to}."),
    events.DogFed: N_("{seat} fed the dog, which went back to the blue entrance."),
    events.WindowBroken: N_("{seat} broke the window between {window}."),
    events.Frisked: N_("{seat} frisked {target}, who discarded {cards}."),
    events.Stole: (
        N_("{seat} stole one Money from {target}."),
        N_("{seat} tried to steal from {target}, who had no Money."),
    ),
    events.SetShown: N_("{seat} showed a set for the {team}."),
    events.ArrestStarted: N_("{seat} used Handcuffs on {target}."),
    events.SmokeBombThrown: N_("{seat} threw a Smoke Bomb, which ended the arrest."),
    events.Surrendered: (
        N_("{seat} surrendered, and was caught with Money."),
        N_("{seat} surrendered, but was not a thief with Money."),
    ),
    events.EscapeStarted: N_(
        "{seat} made a getaway from {space} with the {key}, and asked {passenger} along."
    ),
    events.RideAnswered: (N_("{seat} accepted the ride."), N_("{seat} declined the ride.")),
    events.LeftBoard: N_("{seat} left the board, and discarded {cards}."),
    events.MoneyShown: N_("In the final count, {seat} had {money} Money."),
    events.Donated: N_("{seat} donated one Money to the {team}."),
}


class Words(MoveWords):
    sentences = _SENTENCES

    def cards(self, cards: Iterable[Card]) -> str:
        held = [self.name(card) + f" (x{n})" * (n > 1) for card, n in Counter(cards).items()]
        return self.series(held) or self.say("no cards")

    def ending(self, team: Team | None, reason: Reason) -> str:
        return self.say(_KNOCKOUTS[team] if team and reason is Reason.KNOCKOUT else _COUNTS[team])

    def event(self, event: events.Event) -> str:
        say, plural = self.say, self.plural
        match event:
            case events.GameStarted() if event.room_cards:
                rooms = say("The rooms held, in order, {room_cards}.", event)
                return f"{super().event(event)} {rooms}"
            case events.HandDealt() | events.Frisked() | events.LeftBoard():
                return say(str(_SENTENCES[type(event)]), event, cards=self.cards(event.cards))
            case events.Walked() if event.route:
                return plural(
                    "{seat} walked {count} step to {to}.",
                    "{seat} walked {count} steps to {to}.",
                    len(event.route),
                    event,
                )
            case events.TurnEnded() if event.saved_steps:
                return plural(
                    "{seat} ended the turn, and saved {count} step.",
                    "{seat} ended the turn, and saved {count} steps.",
                    event.saved_steps,
                    event,
                )
            case events.Searched(card=None):
                return say("{seat} searched {room}, and took its face-down card.", event)
            case events.WhisperHeard():
                return say("{seat} told {target}: {text}", event, text=self.quote(event.text))
            case events.EscapeStarted(key=None):
                return say("{seat} made a getaway from {space}.", event)
            case events.EscapeStarted(passenger=None):
                return say("{seat} made a getaway from {space} with the {key}.", event)
            case events.Escaped():
                alone, pair = (
                    N_("{seats} escaped alone with {money} Money."),
                    N_("{seats} escaped with {money} Money."),
                )
                return say(pair if event.seats[1:] else alone, event)
            case events.Scored():
                points, score = abs(event.points), self.score(event.score)
                if event.points > 0:
                    return plural(
                        "The police gained {count} point, so the score is {score}.",
                        "The police gained {count} points, so the score is {score}.",
                        points,
                        score=score,
                    )
                return plural(
                    "The thieves gained {count} point, so the score is {score}.",
                    "The thieves gained {count} points, so the score is {score}.",
                    points,
                    score=score,
                )
        return super().event(event)

    def routine(self, event: events.Event) -> bool:
        if isinstance(event, events.Walked):
            return not event.route
        return isinstance(event, events.TurnStarted | events.TurnEnded | events.SearchEnded)

    def summary(self, view: View) -> Iterator[str]:
        say, table = self.say, view.table
        if view.seat is not None:
            yield say("You hold {cards}.", cards=self.cards(view.hand))
        if view.offer is not None:
            yield say("You are offered {card}.", card=self.name(view.offer))
        yield self._standing(view)
        if view.outcome is not None:
            return
        if table.phase is Phase.DONATE:
            yield say(
                "In the final count, the spy has {donations_left} Money left to donate.", table
            )
            return
        if face_up := [
            say("{card} in {room}", card=self.name(card), room=self.place(room))
            for room, card in zip(view.game.board.rooms, table.room_cards, strict=True)
            if card
        ]:
            yield say("Face up: {cards}.", cards=self.series(face_up))
        yield say(
            "Draw pile: {draw_size}. Discards: {cards}.", table, cards=self.cards(table.discards)
        )
        yield say("The dog is at {dog}. The covered action is {covered}.", table)
        for window in table.broken_windows:
            yield say(
                "The window between {window} is broken.",
                window=self.series(map(self.place, window)),
            )
        if table.walk_owed:
            yield self.plural(
                "The turn is with {turn}, who must still walk, up to {count} step.",
                "The turn is with {turn}, who must still walk, up to {count} steps.",
                table.steps_left,
                table,
            )
        else:
            yield self.plural(
                "The turn is with {turn}, who has walked, with {count} step to spare.",
                "The turn is with {turn}, who has walked, with {count} steps to spare.",
                table.steps_left,
                table,
            )

    def notes(self, view: View, seat: int) -> Iterator[str]:
        table, space = view.table, view.table.positions[seat]
        yield (
            self.say("at {space}", space=self.place(space)) if space else self.say("off the board")
        )
        yield self.plural("{count} card", "{count} cards", table.hand_sizes[seat])
        if table.saved_steps[seat] and seat != table.turn:
            yield self.plural("{count} step saved", "{count} steps saved", table.saved_steps[seat])

    def goal(self, view: View) -> str:
        assert view.team is not None
        return self.say(_GOALS[view.team])

    def reminders(self, view: View) -> Iterator[str]:
        yield self._standing(view)
        for card, copies in Counter(view.hand).items():
            yield f"{self.cards([card] * copies)}: {self.say(USES[card])}"
        if not view.hand:
            yield self.say("You hold {cards}.", cards=self.cards(()))

    def _standing(self, view: View) -> str:
        return self.say(
            "Round {round} of {rounds}. The score is {score}.",
            view.table,
            rounds=view.game.rounds,
            score=self.score(view.table.score),
        )

    def rules(self, game: SecretNight) -> Iterable[str]:
        return rules(game, self)
