"""Secret Night in words. Most moves and events have theirs beside their fields."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from hiddenroles import authoring
from hiddenroles.data.shapes import Shape
from hiddenroles.text.default import capitalised, literally
from hiddenroles.text.language import N_, P_
from hiddenroles.text.menus import MAX_HINT

from . import events, model, moves
from .board import SpaceKind
from .game import SecretNight, View
from .layout import layout_of, routes_from
from .model import Card, Phase, Reason, Role, Table, Team
from .rules import cup_steps, steps_to_save
from .rules_text import rules

_ROLES = {
    Role.CHIEF: "the Chief",
    Role.OFFICER: "an officer",
    Role.THIEF: "a thief",
    Role.SPY: "the spy",
}
_PHASES = {
    Phase.ENTER: ("{turn} chooses an entrance.", "By which entrance do you come in?"),
    Phase.TURN: (
        "{turn} takes a turn.",
        "It is your turn, and you are at {here}. Steps left: {steps_left}. What do you do?",
    ),
    Phase.LEAVE: (
        "{turn} must leave a card in the room.",
        "You searched {here}. Which card do you leave there, face down?",
    ),
    Phase.TRADE_OFFER: (
        "{turn} offers {asked} a trade.",
        "{turn} offers you {offer} in trade. Do you offer a card in return?",
    ),
    Phase.TRADE_COUNTER: (
        "{asked} offers {turn} a card in return.",
        "{asked} offers you {offer} in return. Do you swap the two cards?",
    ),
    Phase.ARREST: ("{turn} arrests {asked}.", "{turn} is arresting you. What do you do?"),
    Phase.ESCAPE: (
        "{turn} asks {asked} along on a getaway.",
        "{turn} is making a getaway from {here}, and asks you along. Do you go?",
    ),
    Phase.DONATE: (
        "In the final count, the spy donates Money.",
        "You win if the score ends level, and it is {score}. Money left: {donations_left}. Who"
        " gets one?",
    ),
}
_NAMES: dict[type, dict[Any, str]] = {
    Role: {role: role.title() for role in Role},
    Card: {card: card.replace("_", " ").title() for card in Card},
    SpaceKind: {SpaceKind.CARD: "card space"},
}
_ENDINGS = {
    (Team.POLICE, Reason.KNOCKOUT): "The police won at once, with a lead of 4.",
    (Team.THIEVES, Reason.KNOCKOUT): "The thieves won at once, with a lead of 4.",
    (Team.POLICE, Reason.CLOCK): "The police won on the final count.",
    (Team.THIEVES, Reason.CLOCK): "The thieves won on the final count.",
    (Team.SPY, Reason.CLOCK): "The final count was level, so the spy won.",
    (None, Reason.CLOCK): "The final count was level, so nobody won.",
}
_GOALS = {
    Team.POLICE: (
        "You win if the police lead at the end, or as soon as they lead by {ahead}. Score by"
        " arresting thieves who have Money, and by holding Money yourself."
    ),
    Team.THIEVES: (
        "You win if the thieves lead at the end, or as soon as they lead by {ahead}. Find Money,"
        " and escape with it by boat, car or motorcycle."
    ),
    Team.SPY: (
        "You win if the score ends level, and lose as soon as a side leads by {ahead}. Collect"
        " Money, which you give to either side at the end."
    ),
}
#: What a card is good for.
_USES = {
    Card.MONEY: N_("Scores in an escape, and in the final count."),
    Card.HANDCUFFS: N_("Lets the police arrest a player on their space."),
    Card.FRISK: N_("Lets the police make a player discard two cards."),
    Card.STEAL: N_("Lets anyone but the police take one Money."),
    Card.CAR_KEY: N_("Lets a thief escape by car."),
    Card.MOTORCYCLE_KEY: N_("Lets a thief escape by motorcycle."),
    Card.SMOKE_BOMB: N_("Ends an arrest."),
    Card.STEAK: N_("Sends the dog back to the blue entrance."),
    Card.BREAK_WINDOW: N_("Makes a window a path for every player."),
    Card.BALACLAVA: N_("With Flashlight and Map, a point for the thieves."),
    Card.CAMERA: N_("With Flashlight and Map, a point for the police."),
    Card.MAP: N_("With Flashlight, and Camera or Balaclava, a point."),
    Card.FLASHLIGHT: N_("With Map, and Camera or Balaclava, a point."),
    **dict.fromkeys((Card.TEA, Card.COFFEE), N_("Gives you another walk, and fresh actions.")),
}
_SPACES = {
    # Translators: A space is also a label in the picture, where a leading "the" is dropped. If
    # your articles change with the sentence, give the name alone.
    "boat": P_("space", "the boat"),
    "jetty": P_("space", "the jetty"),
    "orchard": P_("space", "the orchard"),
    "north_lawn": P_("space", "the north lawn"),
    "red": P_("space", "the red entrance"),
    "terrace": P_("space", "the terrace"),
    "greenhouse": P_("space", "the greenhouse"),
    "well": P_("space", "the well"),
    "east_lawn": P_("space", "the east lawn"),
    "shed": P_("space", "the shed"),
    "motorcycle": P_("space", "the motorcycle"),
    "fountain": P_("space", "the fountain"),
    "drive": P_("space", "the drive"),
    "blue": P_("space", "the blue entrance"),
    "south_lawn": P_("space", "the south lawn"),
    "hedge": P_("space", "the hedge"),
    "pond": P_("space", "the pond"),
    "west_lawn": P_("space", "the west lawn"),
    "back_door": P_("space", "the back door"),
    "gallery": P_("space", "the gallery"),
    "stairs": P_("space", "the stairs"),
    "hall": P_("space", "the hall"),
    "landing": P_("space", "the landing"),
    "pantry": P_("space", "the pantry"),
    "garage": P_("space", "the garage"),
    "car": P_("space", "the car"),
    "west_passage": P_("space", "the west passage"),
    "east_passage": P_("space", "the east passage"),
}
_TEAMS = {Team.POLICE: P_("answer", "police|cops"), Team.THIEVES: P_("answer", "thieves|thief")}
_ENTRANCES = {"blue": P_("answer", "blue (door|gate)"), "red": P_("answer", "red (door|gate)")}
# Translators: The way to say a walk to one's own space, besides the usual ones.
_STAY = P_("answer", "(stay|remain) [(in|at|on) [{the}] {to}|{to}|here|put|where i am]")


class Words(authoring.Words[View]):
    """The words of Secret Night."""

    covers = (SecretNight, Table, View)
    roles = _ROLES
    phases = _PHASES
    names = _NAMES
    endings = _ENDINGS
    goals = _GOALS

    def place(self, space: str) -> str:
        """Return what a sentence calls a space. A user's board may have any names."""
        if space in _SPACES:
            return self.term("space", _SPACES[space])
        if re.fullmatch(r"room_[a-z0-9]", space):
            return self.say("room {letter}", letter=space[-1].upper())
        if re.fullmatch(r"[a-z]+(?:_[a-z]+)?", space) and not space.endswith("_entrance"):
            return self.say("the {space}", space=space.replace("_", " "))
        return self.quote(space)

    def signpost(self, space: str) -> str:
        """Return a space's name as a label: ``room_a`` is "Room A"."""
        place = self.place(space)
        return capitalised(
            space.replace("_", " ") if place[0] == '"' else place.removeprefix("the ")
        )

    def _value(self, value: Any, shape: Shape) -> str:
        return self.place(value) if type(value) is str else super()._value(value, shape)

    def cards(self, cards: Iterable[Card]) -> str:
        copies = [(self.name(card), count) for card, count in Counter(cards).items()]
        held = [f"{name} (x{count})" if count > 1 else name for name, count in copies]
        return self.series(held) or self.say("no cards")

    def about(self, value: Any) -> str:
        return self.say(_USES[value]) if isinstance(value, Card) and value in _USES else ""

    def explained(self, card: Card, copies: int = 1) -> str:
        """Return a card's name, and what it is good for."""
        return ": ".join(filter(None, [self.cards([card] * copies), self.about(card)]))

    def score(self, score: int) -> str:
        if not score:
            return self.say("level")
        lead = N_("{points} to the police") if score > 0 else N_("{points} to the thieves")
        return self.say(lead, points=abs(score))

    def details(self, event: events.Event) -> dict[str, object]:
        if isinstance(event, events.HandDealt | events.Frisked | events.LeftBoard):
            return {"cards": self.cards(event.cards)}
        if isinstance(event, events.Surrendered):
            return {"wrong": model.WRONG_ARREST_POINTS}
        if isinstance(event, events.WhisperHeard):
            return {"text": self.quote(event.text)}
        return super().details(event)

    def event(self, event: events.Event) -> str:
        say, plural = self.say, self.plural
        match event:
            case events.GameStarted() if event.room_cards:
                rooms = say("The rooms held, in order, {room_cards}.", event)
                return f"{super().event(event)} {rooms}"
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
            case events.Escaped():
                if len(event.seats) > 1:
                    return say("{seats} escaped with {money} Money.", event)
                return say("{seats} escaped alone with {money} Money.", event)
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

    def headings(self, past: Sequence[Any]) -> Iterator[tuple[int, str]]:
        number = 0
        for index, event in enumerate(past):
            if isinstance(event, events.TurnStarted) and event.round != number:
                number = event.round
                yield index, self.say("Round {number}", number=number)

    def places(self, view: View) -> dict[str, object]:
        here = view.table.positions[view.table.turn]
        return {
            "here": here and self.place(here),
            "offer": view.offer and self.name(view.offer),
            "score": self.score(view.table.score),
            "saved": steps_to_save(view.game, view.table),
            "ahead": model.TRACK_END,
            "catch": model.CATCH_POINTS,
            "wrong": model.WRONG_ARREST_POINTS,
        }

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

    def _holdings(self, view: View) -> Iterator[str]:
        yield self._standing(view)
        yield from (self.explained(*copies) for copies in Counter(view.hand).items())
        if not view.hand:
            yield self.say("You hold {cards}.", cards=self.cards(()))

    def _standing(self, view: View) -> str:
        standing = self.say(
            "Round {round} of {rounds}. The score is {score}.",
            view.table,
            rounds=view.game.rounds,
            score=self.score(view.table.score),
        )
        return standing if view.outcome else f"{standing} {self.winning_lead()}"

    def winning_lead(self) -> str:
        return self.say("A lead of {ahead} wins at once.", ahead=model.TRACK_END)

    def rules(self, game: SecretNight) -> Iterable[str]:
        return rules(game, self)

    def question(self, view: View) -> str:
        if view.table.phase is Phase.TURN and not view.table.walk_owed:
            question = N_("It is your turn, and you are at {here}. What do you do?")
            return self.say(question, **self.places(view))
        question = super().question(view)
        return f"{question} {self.explained(view.offer)}" if view.offer else question

    def label(self, view: View, move: Any) -> str:
        if not _stays(view, move):
            return self.move(move)
        in_room = move.to in view.game.board.rooms
        return self.say(N_("Stay in {to}") if in_room else N_("Stay at {to}"), move)

    def ways(self, view: View, move: Any) -> str:
        ways = super().ways(view, move)
        return f"{ways}|{self.term('answer', _STAY)}" if _stays(view, move) else ways

    def bare(self, view: View, move: Any) -> str:
        if isinstance(move, moves.Walk) and moves.MoveDog(move.to) in view.legal_moves:
            return ""
        return super().bare(view, move)

    def spelling(self, value: Any) -> str:
        if isinstance(value, Team) and value in _TEAMS:
            return f"({self.term('answer', _TEAMS[value])})"
        if type(value) is str:
            names = literally(value, self.place(value), self.signpost(value))
            if value in _ENTRANCES:
                return f"({names}|{self.term('answer', _ENTRANCES[value])})"
            return names
        return super().spelling(value)

    def hint(self, view: View, move: Any) -> str:
        match move:
            case moves.Walk():
                hint = " ".join([self._steps(view, move.to), *self._found_at(view, move.to)])
                longer = f"{hint} {self.about(_face_up(view, move.to))}".strip()
                return longer if len(longer) <= MAX_HINT else hint
            case moves.Search() if card := _face_up(view, view.table.positions[view.table.turn]):
                return self.say("You take {card}", card=self.explained(card))
            case moves.Surrender():
                return self.say(_surrender(view), **self.places(view))
            case moves.Enter():
                return " ".join(self._found_at(view, move.space))
            case moves.Leave() | moves.OfferTrade() | moves.Counter():
                return self.about(move.card)
            case moves.Drink():
                return self.plural(
                    "You walk again, with {count} more step, and may act afresh.",
                    "You walk again, with {count} more steps, and may act afresh.",
                    cup_steps(view.game, move.card),
                )
            case moves.Escape():
                return self._getaway(view, pair=move.passenger is not None)
            case moves.Accept() if view.table.phase is Phase.ESCAPE:
                return self._getaway(view, pair=True)
        return super().hint(view, move)

    def _getaway(self, view: View, *, pair: bool) -> str:
        if pair:
            return self.say(
                "Shows your role. Two who escape score {points} points if either has Money, or"
                " else nothing.",
                points=model.escape_points(2, 1),
            )
        if points := model.escape_points(1, view.hand.count(Card.MONEY)):
            return self.say(
                "Shows your role. You score {points} points, and lose your hand.", points=points
            )
        return self.say("Shows your role. With no Money it scores nothing, and you lose your hand.")

    def _steps(self, view: View, to: str) -> str:
        table = view.table
        here = table.positions[table.turn] or to
        route = routes_from(layout_of(view.game.board), here, table.dog, table.broken_windows)[to]
        return self.plural("{count} step.", "{count} steps.", len(route))

    def _found_at(self, view: View, space: str) -> Iterator[str]:
        table, layout = view.table, layout_of(view.game.board)
        kind = layout.kind[space]
        if kind is SpaceKind.CARD:
            yield self.say("You can draw a card there.")
        elif card := _face_up(view, space):
            yield self.say("Face up: {card}.", card=self.name(card))
        elif kind is SpaceKind.ROOM:
            yield self.say("A face-down card lies there.")
        elif kind in model.KEYS:
            yield self.say("A thief can escape from there.")
        if others := [s for s, at in enumerate(table.positions) if at == space and s != view.seat]:
            yield self.say("Also there: {names}.", names=self.all(others))


def _face_up(view: View, space: str | None) -> Card | None:
    cards = dict(zip(view.game.board.rooms, view.table.room_cards, strict=True))
    return cards.get(space) if space else None


def _surrender(view: View) -> str:
    if view.role is not Role.THIEF:
        return N_("You are no thief, so the police lose {wrong} points.")
    if Card.MONEY in view.hand:
        return N_("You have Money, so the police gain {catch} points and you leave the board.")
    return N_("You have no Money, so nobody scores.")


def _stays(view: View, move: Any) -> bool:
    return isinstance(move, moves.Walk) and move.to == view.table.positions[view.table.turn]
