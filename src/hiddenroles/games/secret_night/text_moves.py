"""Secret Night's questions and moves in words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hiddenroles.games.secret_night import moves
from hiddenroles.games.secret_night.board import SpaceKind
from hiddenroles.games.secret_night.game import View
from hiddenroles.games.secret_night.layout import layout_of, routes_from
from hiddenroles.games.secret_night.model import (
    CATCH_POINTS,
    WRONG_ARREST_POINTS,
    Card,
    Phase,
    escape_points,
)
from hiddenroles.games.secret_night.rules import cup_steps, steps_to_save
from hiddenroles.games.secret_night.text_names import NameWords
from hiddenroles.text.language import N_, P_
from hiddenroles.text.tabled import Phrasing

_PHASES = {
    Phase.ENTER: (N_("{turn} chooses an entrance."), N_("By which entrance do you come in?")),
    Phase.TURN: (
        N_("{turn} takes a turn."),
        N_("It is your turn, and you are at {here}. Steps left: {steps_left}. What do you do?"),
    ),
    Phase.LEAVE: (
        N_("{turn} must leave a card in the room."),
        N_("You searched {here}. Which card do you leave there, face down?"),
    ),
    Phase.TRADE_OFFER: (
        N_("{turn} offers {asked} a trade."),
        N_("{turn} offers you {offer} in trade. Do you offer a card in return?"),
    ),
    Phase.TRADE_COUNTER: (
        N_("{asked} offers {turn} a card in return."),
        N_("{asked} offers you {offer} in return. Do you swap the two cards?"),
    ),
    Phase.ARREST: (N_("{turn} arrests {asked}."), N_("{turn} is arresting you. What do you do?")),
    Phase.ESCAPE: (
        N_("{turn} asks {asked} along on a getaway."),
        N_("{turn} is making a getaway from {here}, and asks you along. Do you go?"),
    ),
    Phase.DONATE: (
        N_("In the final count, the spy donates Money."),
        N_(
            "You win if the score ends level, and it is {score}. Money left: {donations_left}."
            " Who gets one?"
        ),
    ),
}
#: What a card is good for.
USES = {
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
_PHRASINGS = {
    moves.Enter: Phrasing(
        N_("Enter at {space}"),
        P_(
            "answer",
            "(enter|start|(go|come|walk) in|{choose}) [at|by|through|via|from|on] [{the}] {space}",
        ),
        bare="{space}",
    ),
    moves.Walk: Phrasing(
        N_("Walk to {to}"),
        P_(
            "answer",
            "(walk|walking|go|move|run|head) [over|back] [to|into|in|on|for|towards] [{the}]"
            " {to}|(to|enter) [{the}] {to}",
        ),
        kind=N_("Walk"),
        bare="[{choose}] {to}",
    ),
    moves.EndTurn: Phrasing(
        N_("End the turn"),
        P_("answer", "(end|ending|finish|pass|skip) [[{the}] turn]|done|that ('s|is) (it|all)"),
        N_("Steps that you save for your next turn: {saved}."),
    ),
    moves.Draw: Phrasing(
        N_("Draw a card"),
        P_("answer", "(draw|drawing) [[{the}] card|one]|(take|pick up) a card"),
        N_("You alone see it."),
    ),
    moves.Search: Phrasing(
        N_("Search the room"),
        P_("answer", "(search|searching) [[{the}] room]"),
        N_("You take its card, and leave any card of yours there, face down."),
    ),
    moves.Leave: Phrasing(
        N_("Leave {card} in the room"),
        P_(
            "answer",
            "(leave|put|drop) [behind] [{the}] {card} [card] [in [{the}] room|behind|here|there]",
        ),
        bare="[{choose}] {card}",
    ),
    moves.Pickpocket: Phrasing(
        N_("Pickpocket {target}"),
        P_(
            "answer",
            "(pickpocket|pick pocket|[pick] the pocket of) {target}|pick {target} ['s] pocket",
        ),
        N_("You take one of their cards at random."),
        N_("Pickpocket"),
        "[{choose}] {target}",
    ),
    moves.Inspect: Phrasing(
        N_("Inspect a card of {target}"),
        P_("answer", "(inspect|look at) [[{the}] (card|hand) of] {target} [['s] (card|hand)]"),
        N_("You see one of their cards at random."),
        N_("Inspect a card"),
        "[{choose}] {target}",
    ),
    moves.Whisper: Phrasing(
        N_("Whisper to {target}"),
        P_("answer", "(whisper [to]|tell) {target}"),
        N_("Everyone sees that you whisper, but only they read it."),
        N_("Whisper"),
        "[{choose}] {target}",
    ),
    moves.OfferTrade: Phrasing(
        N_("Offer {card} to {target} in trade"),
        P_(
            "answer",
            "(offer|trade|swap) ([{the}] {card} [card] [to|with] {target}|[to"
            "|with] {target} [{the}] {card} [card]) [in trade]",
        ),
        kind=N_("Offer a trade"),
    ),
    moves.Counter: Phrasing(
        N_("Offer {card} in return"),
        P_("answer", "(counter [with]|offer|give|trade) [you] [{the}] {card} [card] [in return]"),
        kind=N_("Offer a card in return"),
        bare="[{choose}] {card}",
    ),
    moves.Accept: Phrasing(
        N_("Accept the offer"),
        P_("answer", "({yes}|{assent}|deal) [[to] ([{the}] (offer|trade|counter|ride)|it)]"),
        N_("The two cards change hands."),
        bare="{sure}",
    ),
    moves.Decline: Phrasing(
        N_("Decline the offer"),
        P_("answer", "({no}|{dissent}|no deal) [[to] ([{the}] (offer|trade|counter|ride)|it)]"),
        N_("You keep your cards, and stay where you are."),
        bare="{refused}",
    ),
    moves.Drink: Phrasing(
        N_("Drink {card}"),
        P_("answer", "(drink|use|play) [{the}] [cup of] {card}"),
        kind=N_("Drink"),
        bare="[{choose}] {card}",
    ),
    moves.MoveDog: Phrasing(
        N_("Move the dog to {to}"),
        P_("answer", "[move|send] [the] dog [to] [{the}] {to}"),
        N_("Nobody can step onto the dog's space, or escape from it."),
        N_("Move the dog"),
    ),
    moves.FeedDog: Phrasing(
        N_("Feed the Steak to the dog"),
        P_(
            "answer",
            "feed [[the] dog [[the] steak]]|[feed|use|give|play] [{the}] steak [[to|on] [the] dog]",
        ),
        USES[Card.STEAK],
    ),
    moves.BreakWindow: Phrasing(
        N_("Break the window to {to}"),
        P_("answer", "[use] (break|smash) [[{the}] window] [to|into] [{the}] {to} [window]"),
        USES[Card.BREAK_WINDOW],
        N_("Break a window"),
    ),
    moves.Frisk: Phrasing(
        N_("Frisk {target}"),
        P_("answer", "[use|play] frisk [on] {target}"),
        N_("Shows your role. They discard two cards at random."),
        N_("Frisk"),
        "[{choose}] {target}",
    ),
    moves.Steal: Phrasing(
        N_("Steal from {target}"),
        P_("answer", "([use|play] steal [money] [from|on]|rob) {target} [['s] money]"),
        N_("Shows your role. You get one Money, if they have any."),
        N_("Steal"),
        "[{choose}] {target}",
    ),
    moves.ShowSet: Phrasing(
        N_("Show a set for the {team}"),
        P_(
            "answer",
            "(show|play) [{the}] ([set] [for] [the] {team}|{team} set)|set [for] [the] {team}"
            "|{team} set",
        ),
        N_("You discard the three cards, for 1 point to the {team}."),
        N_("Show a set"),
        "[{choose}] {team}",
    ),
    moves.Arrest: Phrasing(
        N_("Arrest {target}"),
        P_(
            "answer",
            "(arrest|handcuff|cuff|[use|play] [the] handcuffs [on]) {target}|{target} (is|[,]"
            " you ('re|are)) under arrest",
        ),
        N_(
            "Shows both roles. A thief with Money earns {catch} points; a wrong arrest costs"
            " {wrong} points."
        ),
        N_("Arrest"),
        "[{choose}] {target}",
    ),
    moves.Surrender: Phrasing(
        N_("Surrender to the arrest"),
        P_("answer", "(surrender|give up) [to [the] arrest]"),
        N_(
            "A thief with Money is caught, for {catch} points. Anyone but a thief costs the"
            " police {wrong}."
        ),
    ),
    moves.ThrowSmokeBomb: Phrasing(
        N_("Throw the Smoke Bomb"),
        P_("answer", "[(throw|use|play) [{the}]] (smoke [bomb]|smokebomb|bomb)"),
        USES[Card.SMOKE_BOMB],
    ),
    moves.Escape(None): Phrasing(
        N_("Escape alone"),
        P_("answer", "(escape|flee|get away|make {the} getaway) [alone]"),
        kind=N_("Escape"),
    ),
    moves.Escape: Phrasing(
        N_("Escape with {passenger}"),
        P_("answer", "(escape|flee) [with] [passenger] {passenger} [as [a] passenger]"),
        kind=N_("Escape"),
        bare="{passenger}",
    ),
    moves.Donate: Phrasing(
        N_("Donate one Money to the {team}"),
        P_("answer", "(donate|give) [[one|{the}] (money|point)|it|one] [to] [the] {team}"),
        N_("It is 1 point for the {team}."),
        bare="[{choose}] [{the}] {team}",
    ),
}
# Translators: The way to say a walk to one's own space, besides the usual ones.
_STAY = P_("answer", "(stay|remain) [(in|at|on) [{the}] {to}|{to}|here|put|where i am]")


class MoveWords(NameWords):
    phases = _PHASES
    phrasings = _PHRASINGS

    def score(self, score: int) -> str:
        if not score:
            return self.say("level")
        lead = N_("{points} to the police") if score > 0 else N_("{points} to the thieves")
        return self.say(lead, points=abs(score))

    def places(self, view: View) -> dict[str, object]:
        here = view.table.positions[view.table.turn]
        return {
            "here": here and self.place(here),
            "offer": view.offer and self.name(view.offer),
            "score": self.score(view.table.score),
            "saved": steps_to_save(view.game, view.table),
            "catch": CATCH_POINTS,
            "wrong": WRONG_ARREST_POINTS,
        }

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

    def hint(self, view: View, move: Any) -> str:
        match move:
            case moves.Walk():
                return " ".join([self._steps(view, move.to), *self._lying(view, move.to)])
            case moves.Enter():
                return " ".join(self._lying(view, move.space))
            case moves.Leave() | moves.OfferTrade() | moves.Counter():
                return self.say(USES[move.card])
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
                points=escape_points(2, 1),
            )
        if points := escape_points(1, view.hand.count(Card.MONEY)):
            return self.say(
                "Shows your role. You score {points} points, and lose your hand.", points=points
            )
        return self.say("Shows your role. With no Money it scores nothing, and you lose your hand.")

    def _steps(self, view: View, to: str) -> str:
        table = view.table
        here = table.positions[table.turn] or to
        route = routes_from(layout_of(view.game.board), here, table.dog, table.broken_windows)[to]
        return self.plural("{count} step.", "{count} steps.", len(route))

    def _lying(self, view: View, space: str) -> Iterator[str]:
        table, layout = view.table, layout_of(view.game.board)
        kind = layout.kind[space]
        if kind is SpaceKind.CARD:
            yield self.say("You can draw a card there.")
        elif kind is SpaceKind.ROOM and (card := table.room_cards[layout.room[space]]):
            yield self.say("Face up: {card}.", card=self.name(card))
        elif kind is SpaceKind.ROOM:
            yield self.say("A face-down card lies there.")
        elif kind not in (SpaceKind.PATH, SpaceKind.ENTRANCE):
            yield self.say("A thief can escape from there.")
        if others := [s for s, at in enumerate(table.positions) if at == space and s != view.seat]:
            yield self.say("Also there: {names}.", names=self.all(others))


def _stays(view: View, move: Any) -> bool:
    return isinstance(move, moves.Walk) and move.to == view.table.positions[view.table.turn]
