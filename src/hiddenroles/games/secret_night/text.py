"""Secret Night in words. Its rules, which are long, are in ``text_rules.py``."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from hiddenroles import authoring
from hiddenroles.core.model import Said
from hiddenroles.games.secret_night import events, moves
from hiddenroles.games.secret_night.game import SecretNight, View
from hiddenroles.games.secret_night.model import Phase, Reason, Role, Team
from hiddenroles.games.secret_night.text_rules import CARDS, place, rules
from hiddenroles.text.english import counted, series
from hiddenroles.text.forms import NO, YES, Form
from hiddenroles.text.names import Roster
from hiddenroles.text.quoting import quoted

ROLES = {
    Role.CHIEF: "the Chief",
    Role.OFFICER: "an officer",
    Role.THIEF: "a thief",
    Role.SPY: "the spy",
}
TASKS = {
    Phase.ENTER: "choose an entrance",
    Phase.TURN: "make a move",
    Phase.LEAVE: "leave a card in the room",
    Phase.TRADE_OFFER: "offer a card in return, or decline the trade",
    Phase.TRADE_COUNTER: "accept or decline the trade",
    Phase.ARREST: "answer the arrest",
    Phase.ESCAPE: "accept or decline a seat in the getaway",
    Phase.DONATE: "give the point for one Money to a team",
}
_TEAMS = {"police": ("police", "cops"), "thieves": ("thieves", "thief")}


class Words(authoring.Words):
    roles = ROLES
    tasks = TASKS

    def form(self, move: moves.Move, who: Roster) -> Form:
        match move:
            case moves.Enter(space):
                return Form(f"Enter at {place(space)}", "enter, start", "by", thing=_spelt(space))
            case moves.Walk(to):
                verbs = "walk, go, move, run, stay"
                return Form(
                    f"Walk to {place(to)}", verbs, "into", thing=_spelt(to), needs_verb=False
                )
            case moves.EndTurn():
                return Form("End the turn", "end, done, finish, pass", "turn")
            case moves.Draw():
                return Form("Draw a card", "draw", "card")
            case moves.Search():
                return Form("Search the room", "search", "room")
            case moves.Leave(card):
                sentence = f"Leave {CARDS[card]} in the room"
                return Form(sentence, "leave, put, drop", "room, card, behind", thing=(card,))
            case moves.Pickpocket(seat):
                return Form(f"Pickpocket {who(seat)}", "pickpocket, pocket", seats=(seat,))
            case moves.Inspect(seat):
                return Form(
                    f"Inspect a card of {who(seat)}", "inspect, look", "card, hand", (seat,)
                )
            case moves.Whisper(seat, text):
                sentence = f"Whisper to {who(seat)}" + (f": {quoted(text)}" if text else "")
                return Form(sentence, "whisper, tell", seats=(seat,), has_text=True)
            case moves.OfferTrade(seat, card):
                sentence = f"Offer {CARDS[card]} to {who(seat)} in trade"
                # With no verb, "steal Ann" would offer her the Steal card.
                return Form(
                    sentence, "offer, trade, swap", "card", (seat,), (card,), needs_verb=True
                )
            case moves.Counter(card):
                sentence = f"Offer {CARDS[card]} in return"
                return Form(sentence, "counter, offer, give", "return, card, trade", thing=(card,))
            case moves.Accept():
                return Form("Accept the offer", YES, "offer, trade, counter, ride")
            case moves.Decline():
                return Form("Decline the offer", NO, "offer, trade, counter, ride")
            case moves.Drink(card):
                return Form(f"Drink {CARDS[card]}", "drink, use", "cup", thing=(card,))
            case moves.MoveDog(to):
                return Form(f"Move the dog to {place(to)}", "dog", "move, send", thing=_spelt(to))
            case moves.FeedDog():
                return Form("Feed the Steak to the dog", "feed, steak", "dog, use, give")
            case moves.BreakWindow(to):
                sentence = f"Break the window to {place(to)}"
                return Form(sentence, "break, smash", "window, use, into", thing=_spelt(to))
            case moves.Frisk(seat):
                return Form(f"Frisk {who(seat)}", "frisk", "use", (seat,))
            case moves.Steal(seat):
                return Form(f"Steal from {who(seat)}", "steal, rob", "from, money, use", (seat,))
            case moves.ShowSet(team):
                return Form(f"Show a set for the {team}", "show, set", thing=_TEAMS.get(team, ()))
            case moves.Arrest(seat):
                return Form(f"Arrest {who(seat)}", "arrest, handcuff, handcuffs", "use", (seat,))
            case moves.Surrender():
                return Form("Surrender to the arrest", "surrender, give up", "arrest")
            case moves.ThrowSmokeBomb():
                return Form("Throw the Smoke Bomb", "smoke, bomb, smokebomb", "throw, use")
            case moves.Escape(None):
                return Form("Escape alone", "escape, flee", "alone")
            case moves.Escape(seat):
                assert seat is not None
                return Form(f"Escape with {who(seat)}", "escape, flee", "passenger", (seat,))
            case moves.Donate(team):
                sentence = f"Donate one Money to the {team}"
                return Form(
                    sentence, "donate, give", "one, money, point", thing=_TEAMS.get(team, ())
                )
        assert_never(move)

    def event(self, e: events.Event, who: Roster) -> str:
        assert not isinstance(e, Said)  # Talk is told alike in every game.
        match e:
            case events.RoleDealt():
                return f"You are {ROLES[e.role]}."
            case events.RoleRevealed():
                return f"Everyone saw that {who(e.seat)} is {ROLES[e.role]}."
            case events.GameStarted():
                start = f"The game began, with {who(e.chief)} and the dog at the blue entrance."
                rooms = f" The rooms held, in order, {_cards(e.room_cards)}."
                return start + (rooms if e.room_cards else "")
            case events.HandDealt():
                return f"You were dealt {_cards(e.cards)}."
            case events.TurnStarted():
                return f"{who(e.seat)} began a turn in round {e.round}."
            case events.Entered():
                return f"{who(e.seat)} entered at {place(e.space)}."
            case events.Walked():
                walk = f"walked {counted(len(e.route), 'step')} to" if e.route else "stayed at"
                return f"{who(e.seat)} {walk} {place(e.to)}."
            case events.TurnEnded():
                saved = f", and saved {counted(e.saved_steps, 'step')}" if e.saved_steps else ""
                return f"{who(e.seat)} ended the turn{saved}."
            case events.Reshuffled():
                return f"The discards were shuffled into a new draw pile of {e.draw_size}."
            case events.Drew():
                return f"{who(e.seat)} drew a card."
            case events.CardDrawn():
                return f"You drew {CARDS[e.card]}."
            case events.Searched():
                card = "its face-down card" if e.card is None else CARDS[e.card]
                return f"{who(e.seat)} searched {place(e.room)}, and took {card}."
            case events.CardFound():
                return f"You found {CARDS[e.card]} in {place(e.room)}."
            case events.SearchEnded():
                return f"{who(e.seat)} left a card face down in {place(e.room)}."
            case events.CardLeft():
                return f"You left {CARDS[e.card]} in {place(e.room)}."
            case events.Pickpocketed():
                return f"{who(e.seat)} pickpocketed {who(e.target)}."
            case events.CardTaken():
                return f"The card that {who(e.seat)} took from {who(e.target)} was {CARDS[e.card]}."
            case events.Inspected():
                return f"{who(e.seat)} inspected a card of {who(e.target)}."
            case events.CardSeen():
                return f"You saw that {who(e.seat)} holds {CARDS[e.card]}."
            case events.Whispered():
                return f"{who(e.seat)} whispered to {who(e.target)}."
            case events.WhisperHeard():
                return f"{who(e.seat)} told {who(e.target)}: {quoted(e.text)}"
            case events.TradeOffered():
                return f"{who(e.seat)} offered {who(e.target)} a trade."
            case events.TradeCountered():
                return f"{who(e.seat)} offered {who(e.target)} a card in return."
            case events.CardOffered():
                return f"The card that {who(e.seat)} offered {who(e.target)} was {CARDS[e.card]}."
            case events.TradeEnded():
                result = "swapped the two cards" if e.accepted else "made no trade"
                return f"{who(e.seat)} and {who(e.target)} {result}."
            case events.Drank():
                return f"{who(e.seat)} drank {CARDS[e.card]}, for another walk."
            case events.DogMoved():
                return f"{who(e.seat)} moved the dog to {place(e.to)}."
            case events.DogFed():
                return f"{who(e.seat)} fed the dog, which went back to the blue entrance."
            case events.WindowBroken():
                return f"{who(e.seat)} broke the window {_window(e.window)}."
            case events.Frisked():
                return f"{who(e.seat)} frisked {who(e.target)}, who discarded {_cards(e.cards)}."
            case events.Stole():
                if e.money:
                    return f"{who(e.seat)} stole one Money from {who(e.target)}."
                return f"{who(e.seat)} tried to steal from {who(e.target)}, who had no Money."
            case events.SetShown():
                return f"{who(e.seat)} showed a set for the {e.team}."
            case events.ArrestStarted():
                return f"{who(e.seat)} used Handcuffs on {who(e.target)}."
            case events.SmokeBombThrown():
                return f"{who(e.seat)} threw a Smoke Bomb, which ended the arrest."
            case events.Surrendered():
                result = (
                    "and was caught with Money" if e.caught else "but was not a thief with Money"
                )
                return f"{who(e.seat)} surrendered, {result}."
            case events.EscapeStarted():
                key = "" if e.key is None else f" with the {CARDS[e.key]}"
                asked = "" if e.passenger is None else f", and asked {who(e.passenger)} along"
                return f"{who(e.seat)} made a getaway from {place(e.space)}{key}{asked}."
            case events.RideAnswered():
                return f"{who(e.seat)} {'accepted' if e.accepted else 'declined'} the ride."
            case events.Escaped():
                return f"{who.all(e.seats)} escaped with {e.money or 'no'} Money."
            case events.LeftBoard():
                return f"{who(e.seat)} left the board, and discarded {_cards(e.cards)}."
            case events.Scored():
                team, points = (
                    "police" if e.points > 0 else "thieves",
                    counted(abs(e.points), "point"),
                )
                return f"The {team} gained {points}, so the score is {_score(e.score)}."
            case events.MoneyShown():
                return f"In the final count, {who(e.seat)} had {e.money or 'no'} Money."
            case events.Donated():
                return f"{who(e.seat)} donated one Money to the {e.team}."
            case events.GameEnded():
                if e.reason is Reason.KNOCKOUT:
                    return f"The {e.team} won by a knockout."
                if e.team in (None, Team.SPY):
                    return f"The final count was level, so {'the spy' if e.team else 'nobody'} won."
                return f"The {e.team} won on the final count."
        assert_never(e)

    def table(self, view: View, who: Roster) -> Iterator[str]:
        t = view.table
        if view.seat is not None:
            yield f"You hold {_cards(view.hand)}."
        if view.offer is not None:
            yield f"You are offered {CARDS[view.offer]}."
        yield f"Round {t.round} of {view.game.rounds}. The score is {_score(t.score)}."
        if view.outcome is not None:
            return
        if t.phase is Phase.DONATE:
            yield f"In the final count, the spy has {t.donations_left} Money left to donate."
            return
        rooms = zip(view.game.board.rooms, t.room_cards, strict=True)
        if face_up := [f"{CARDS[card]} in {place(room)}" for room, card in rooms if card]:
            yield f"Face up: {series(face_up)}."
        yield f"Draw pile: {t.draw_size}. Discards: {_cards(t.discards)}."
        yield f"The dog is at {place(t.dog)}. The covered action is {t.covered}."
        for window in t.broken_windows:
            yield f"The window {_window(window)} is broken."
        steps = counted(t.steps_left, "step")
        walk = (
            f"must still walk, up to {steps}"
            if t.walk_owed
            else f"has walked, with {steps} to spare"
        )
        yield f"The turn is with {who(t.turn)}, who {walk}."

    def notes(self, view: View, seat: int) -> Iterator[str]:
        t = view.table
        space = t.positions[seat]
        yield "off the board" if space is None else f"at {place(space)}"
        yield counted(t.hand_sizes[seat], "card")
        if t.saved_steps[seat] and seat != t.turn:
            yield f"{counted(t.saved_steps[seat], 'step')} saved"

    def rules(self, game: SecretNight) -> str:
        return rules(game)


def _spelt(space: str) -> tuple[str, ...]:
    return space, place(space).removeprefix("the ")


def _cards(cards: Iterable[str]) -> str:
    held = Counter(cards).items()
    return series((CARDS[c] + (f" (x{n})" if n > 1 else "") for c, n in held), empty="no cards")


def _score(score: int) -> str:
    return f"{abs(score)} to the {'police' if score > 0 else 'thieves'}" if score else "level"


def _window(window: tuple[str, str]) -> str:
    return f"between {place(window[0])} and {place(window[1])}"
