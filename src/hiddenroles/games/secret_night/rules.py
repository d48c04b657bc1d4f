"""The rules of Secret Night, in the order of play: what each move does.

``legal.py`` says who may play what.
"""

from __future__ import annotations

from hiddenroles import Rng, SetupError, authoring
from hiddenroles.authoring import clockwise, deal_deck, minus, plus, put, register, shared, stage

from . import events, legal, moves
from .board import BLUE, MANOR, RED
from .game import SecretNight, View
from .layout import Layout, layout_of, routes_from
from .model import (
    CAST,
    CATCH_POINTS,
    DIRECTION,
    FRISKED_CARDS,
    KEYS,
    MONEY_POINTS,
    SAVED_STEPS,
    SET_POINTS,
    SETS,
    STEPS,
    TEAM_OF,
    TRACK_END,
    WRONG_ARREST_POINTS,
    Action,
    Card,
    Phase,
    Reason,
    Role,
    Setup,
    Table,
    Team,
    escape_points,
)


class Rules(authoring.Rules[SecretNight, Table, Role, Team, Reason]):
    """The rulebook of Secret Night. Subclass it for a variant."""

    layout: Layout = layout_of(MANOR)
    #: Per seat, sorted.
    hands: tuple[tuple[Card, ...], ...] = ()
    #: Per room, its card; ``None`` between a search and the card left.
    rooms: tuple[Card | None, ...] = ()
    #: Between a search and the card left, the card that was found.
    found: Card | None = None
    #: The draw pile, top card first.
    deck: tuple[Card, ...] = ()
    #: In a trade, the proposer's card and then the target's. Both are still in their hands.
    offers: tuple[Card, ...] = ()

    # The deal

    def cast(self) -> tuple[Role, ...]:
        """Police and thieves are even, and at an odd table there is a spy."""
        return CAST[self.game.players]

    def team_of(self, seat: int) -> Team:
        """Nobody changes sides."""
        return TEAM_OF[self.roles[seat]]

    def deal(self, setup: Setup, rng: Rng) -> None:
        """Rooms and hands get their cards. The Chief is shown to all, and begins on blue."""
        players, size = self.game.players, self.game.hand_size
        self.layout = layout_of(self.game.board)
        chief = self.roles.index(Role.CHIEF)
        rooms, deck = self.deal_rooms(setup.deck or ())
        starts = [(seat - chief) % players * size for seat in range(players)]
        self.hands = tuple([plus(deck[start : start + size]) for start in starts])
        self.rooms, self.deck = rooms, deck[players * size :]
        self.lay(
            Table(
                phase=Phase.TURN,
                chief=chief,
                round=1,
                turn=chief,
                positions=put((None,) * players, chief, BLUE),
                dog=BLUE,
                hand_sizes=(size,) * players,
                saved_steps=(0,) * players,
                draw_size=len(self.deck),
                room_cards=rooms,
            )
        )
        self.reveal_role(chief)
        self.announce(events.GameStarted, chief=chief, room_cards=rooms)
        for seat, hand in enumerate(self.hands):
            self.tell(seat, events.HandDealt, cards=hand)
        self.start_turn(chief, round_=1)

    def deal_rooms(self, top: tuple[Card, ...]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
        """Return a different card for each room, and the rest of the deck."""
        count = len(self.layout.room)
        if len(set(top[:count])) < len(top[:count]):
            raise SetupError(
                f"the first {count} cards of deck go to the rooms, and must all differ"
            )
        shuffled = deal_deck(self.game.deck, top, "deck", self.chance("rooms"))
        rooms = tuple(dict.fromkeys(shuffled))[:count]
        # A second shuffle, or the cards passed over for the rooms would all be in the first hands.
        deck = deal_deck(self.game.deck, rooms + top[count:], "deck", self.chance("deck"))
        return rooms, deck[count:]

    # A turn

    def start_turn(self, seat: int, round_: int) -> None:
        """A pawn picks its first entrance, and later comes back at the red one."""
        self.announce(events.TurnStarted, seat=seat, round=round_)
        table = self.table
        table.round = round_
        table.turn = seat
        table.steps_left = STEPS + table.saved_steps[seat]
        table.walk_owed = True
        table.space_action_left = table.pawn_action_left = False
        table.dog_move_left = seat == table.chief
        if table.positions[seat] is None:
            if round_ == 1:
                table.phase = Phase.ENTER
            else:
                self.put_on_board(seat, RED)

    @stage(Phase.ENTER, ask=legal.ask_to_enter)
    def enter(self, move: moves.Enter) -> None:
        """Entering costs no step, and the dog does not stop it."""
        self.put_on_board(self.table.turn, move.space)

    def put_on_board(self, seat: int, space: str) -> None:
        """The pawn stands on an entrance, and its turn goes on."""
        self.announce(events.Entered, seat=seat, space=space)
        self.table.phase = Phase.TURN
        self.table.positions = put(self.table.positions, seat, space)

    ask_in_turn = legal.ask_in_turn

    @stage(Phase.TURN, ask=ask_in_turn)
    def take_turn(self, move: moves.Move) -> None:
        """A turn is a run of moves, each of which has its rule below."""
        getattr(self, IN_TURN[type(move)])(self.table.turn, move)

    def walk(self, seat: int, move: moves.Walk) -> None:
        """A walk takes the shortest route round the dog, and opens both kinds of action."""
        table = self.table
        here = table.positions[seat]
        route = routes_from(self.layout, here, table.dog, table.broken_windows)[move.to]
        self.announce(events.Walked, seat=seat, to=move.to, route=route)
        table.positions = put(table.positions, seat, move.to)
        table.steps_left -= len(route)
        table.walk_owed = False
        table.space_action_left = table.pawn_action_left = True

    def drink(self, seat: int, move: moves.Drink) -> None:
        """A cup owes another walk, with its steps and those that are left."""
        self.announce(events.Drank, seat=seat, card=move.card)
        self.lose(seat, move.card)
        self.table.cups = plus(self.table.cups, move.card)
        self.table.steps_left += cup_steps(self.game, move.card)
        self.table.walk_owed = True
        self.table.space_action_left = self.table.pawn_action_left = False

    def end_turn(self, seat: int, _: moves.EndTurn) -> None:
        """The steps that are left are saved, up to a limit."""
        saved = steps_to_save(self.game, self.table)
        self.announce(events.TurnEnded, seat=seat, saved_steps=saved)
        if saved != self.table.saved_steps[seat]:
            self.table.saved_steps = put(self.table.saved_steps, seat, saved)
        self.next_turn()

    def next_turn(self) -> None:
        """Play goes clockwise from the Chief. After the last round the Money is counted."""
        table = self.table
        seat = (table.turn + 1) % self.game.players
        if table.cups:
            self.clear_turn()
        if seat != table.chief:
            self.start_turn(seat, table.round)
        elif table.round < self.game.rounds:
            self.start_turn(seat, table.round + 1)
        else:
            self.clear_turn()
            self.count_money(clockwise(seat, self.game.players))

    def clear_turn(self) -> None:
        """Cups are discarded only now, so that a turn cannot draw and drink them for ever."""
        self.table.discards = plus(self.table.discards, *self.table.cups)
        self.table.cups = ()
        self.table.steps_left = 0
        self.table.walk_owed = False
        self.table.space_action_left = self.table.pawn_action_left = False
        self.table.dog_move_left = False

    def resume_turn(self) -> None:
        """A search, trade, arrest or escape is settled."""
        self.table.phase = Phase.TURN
        self.table.asked = None

    # The action of a space

    def draw(self, seat: int, _: moves.Draw) -> None:
        """A card space gives the top card. An empty pile is first remade from the discards."""
        if not self.deck:
            self.deck = self.chance("reshuffle").shuffled(self.table.discards)[0]
            self.announce(events.Reshuffled, draw_size=len(self.deck))
            self.table.discards = ()
        card, self.deck = self.deck[0], self.deck[1:]
        self.announce(events.Drew, seat=seat)
        self.tell(seat, events.CardDrawn, card=card)
        self.gain(seat, card)
        self.table.draw_size = len(self.deck)
        self.table.space_action_left = False

    def search(self, seat: int, _: moves.Search) -> None:
        """A room gives up its card."""
        room = self.space_of(seat)
        index = self.layout.room[room]
        card, self.rooms = self.rooms[index], put(self.rooms, index, None)
        assert card is not None
        self.announce(events.Searched, seat=seat, room=room, card=self.table.room_cards[index])
        self.tell(seat, events.CardFound, room=room, card=card)
        self.gain(seat, card)
        self.found = card
        self.table.phase = Phase.LEAVE
        self.table.room_cards = put(self.table.room_cards, index, None)
        self.table.space_action_left = False

    @stage(Phase.LEAVE, ask=legal.ask_to_leave)
    def leave(self, move: moves.Leave) -> None:
        """Any card of the hand takes its place, face down."""
        seat = self.table.turn
        room = self.space_of(seat)
        self.announce(events.SearchEnded, seat=seat, room=room)
        self.tell(seat, events.CardLeft, room=room, card=move.card)
        self.lose(seat, move.card)
        self.rooms, self.found = put(self.rooms, self.layout.room[room], move.card), None
        self.resume_turn()

    # An action with another pawn

    def cover(self, action: Action) -> None:
        """The action that was used last is the one that nobody can use."""
        self.table.covered = action
        self.table.pawn_action_left = False

    def pickpocket(self, seat: int, move: moves.Pickpocket) -> None:
        """A random card changes hands, and both know which."""
        card, _ = self.chance("card").choice(self.hands[move.target])
        self.announce(events.Pickpocketed, seat=seat, target=move.target)
        for viewer in seat, move.target:
            self.tell(viewer, events.CardTaken, seat=seat, target=move.target, card=card)
        self.hand_over(card, giver=move.target, taker=seat)
        self.cover(Action.PICKPOCKET)

    def inspect(self, seat: int, move: moves.Inspect) -> None:
        """A random card is seen, and only the inspector knows which."""
        card, _ = self.chance("card").choice(self.hands[move.target])
        self.announce(events.Inspected, seat=seat, target=move.target)
        self.tell(seat, events.CardSeen, seat=move.target, card=card)
        self.cover(Action.INSPECT)

    def whisper(self, seat: int, move: moves.Whisper) -> None:
        """Everyone sees the whisper, and only the two hear it."""
        self.announce(events.Whispered, seat=seat, target=move.target)
        for viewer in seat, move.target:
            self.tell(viewer, events.WhisperHeard, seat=seat, target=move.target, text=move.text)
        self.cover(Action.WHISPER)

    def offer_trade(self, seat: int, move: moves.OfferTrade) -> None:
        """The target is shown a card, and must answer."""
        self.announce(events.TradeOffered, seat=seat, target=move.target)
        self.show_offer(seat, move.target, move.card)
        self.cover(Action.TRADE)
        self.table.phase = Phase.TRADE_OFFER
        self.table.asked = move.target

    def show_offer(self, seat: int, target: int, card: Card) -> None:
        """Both sides of a trade see the card offered."""
        self.offers += (card,)
        for viewer in seat, target:
            self.tell(viewer, events.CardOffered, seat=seat, target=target, card=card)

    @stage(Phase.TRADE_OFFER, ask=legal.ask_for_counter)
    @stage(Phase.TRADE_COUNTER, ask=legal.ask_about_counter)
    def answer_trade(self, move: moves.Counter | moves.Accept | moves.Decline) -> None:
        """Cards move only if the target counters and the proposer accepts."""
        proposer, target = self.table.turn, legal.asked(self)
        if isinstance(move, moves.Counter):
            self.announce(events.TradeCountered, seat=target, target=proposer)
            self.show_offer(target, proposer, move.card)
            self.table.phase = Phase.TRADE_COUNTER
            return
        accepted = isinstance(move, moves.Accept)
        self.announce(events.TradeEnded, seat=proposer, target=target, accepted=accepted)
        if accepted:
            self.hand_over(self.offers[0], giver=proposer, taker=target)
            self.hand_over(self.offers[1], giver=target, taker=proposer)
        self.offers = ()
        self.resume_turn()

    # At any point of a turn

    def move_dog(self, seat: int, move: moves.MoveDog) -> None:
        """The Chief moves the dog once a turn."""
        self.announce(events.DogMoved, seat=seat, to=move.to)
        self.table.dog = move.to
        self.table.dog_move_left = False

    def feed_dog(self, seat: int, _: moves.FeedDog) -> None:
        """The steak sends the dog back to blue."""
        self.announce(events.DogFed, seat=seat)
        self.discard(seat, Card.STEAK)
        self.table.dog = BLUE

    def break_window(self, seat: int, move: moves.BreakWindow) -> None:
        """A broken window is open to every pawn."""
        window = self.layout.windows[self.space_of(seat)][move.to]
        self.announce(events.WindowBroken, seat=seat, window=window)
        self.discard(seat, Card.BREAK_WINDOW)
        self.table.broken_windows = plus(self.table.broken_windows, window)

    def frisk(self, seat: int, move: moves.Frisk) -> None:
        """The target discards two random cards, and the mover's role is shown."""
        cards = plus(self.chance("card").shuffled(self.hands[move.target])[0][:FRISKED_CARDS])
        self.announce(events.Frisked, seat=seat, target=move.target, cards=cards)
        self.reveal_role(seat)
        self.discard(seat, Card.FRISK)
        self.discard(move.target, *cards)

    def steal(self, seat: int, move: moves.Steal) -> None:
        """The target hands over a Money if it has one, and the mover's role is shown."""
        money = Card.MONEY in self.hands[move.target]
        self.announce(events.Stole, seat=seat, target=move.target, money=money)
        self.reveal_role(seat)
        self.discard(seat, Card.STEAL)
        if money:
            self.hand_over(Card.MONEY, giver=move.target, taker=seat)

    def show_set(self, seat: int, move: moves.ShowSet) -> None:
        """A set scores for its team, whoever shows it."""
        self.announce(events.SetShown, seat=seat, team=move.team)
        self.discard(seat, *SETS[move.team])
        self.score(move.team, SET_POINTS, Reason.KNOCKOUT)

    def arrest(self, seat: int, move: moves.Arrest) -> None:
        """Handcuffs show both roles, and the target must answer."""
        self.announce(events.ArrestStarted, seat=seat, target=move.target)
        self.reveal_role(seat)
        self.reveal_role(move.target)
        self.discard(seat, Card.HANDCUFFS)
        self.table.phase = Phase.ARREST
        self.table.asked = move.target

    @stage(Phase.ARREST, ask=legal.ask_to_surrender)
    def answer_arrest(self, move: moves.Surrender | moves.ThrowSmokeBomb) -> None:
        """Smoke ends it. A thief with Money is caught, and anyone but a thief costs the police."""
        seat = legal.asked(self)
        self.resume_turn()
        if isinstance(move, moves.ThrowSmokeBomb):
            self.announce(events.SmokeBombThrown, seat=seat)
            self.discard(seat, Card.SMOKE_BOMB)
            return
        thief = self.roles[seat] is Role.THIEF
        caught = thief and Card.MONEY in self.hands[seat]
        self.announce(events.Surrendered, seat=seat, caught=caught)
        if caught:
            self.leave_board(seat)
            self.score(Team.POLICE, CATCH_POINTS, Reason.KNOCKOUT)
        elif not thief:
            self.score(Team.THIEVES, WRONG_ARREST_POINTS, Reason.KNOCKOUT)

    def escape(self, seat: int, move: moves.Escape) -> None:
        """A thief shows the role and spends the vehicle's key. A passenger must answer."""
        space = self.space_of(seat)
        key = KEYS[self.layout.kind[space]]
        self.announce(
            events.EscapeStarted, seat=seat, space=space, key=key, passenger=move.passenger
        )
        self.reveal_role(seat)
        if key is not None:
            self.discard(seat, key)
        if move.passenger is None:
            self.get_away(seat)
        else:
            self.table.phase = Phase.ESCAPE
            self.table.asked = move.passenger

    @stage(Phase.ESCAPE, ask=legal.ask_passenger)
    def answer_ride(self, move: moves.Accept | moves.Decline) -> None:
        """A passenger who accepts shows the role. Declined, the driver goes alone."""
        driver, passenger = self.table.turn, legal.asked(self)
        accepted = isinstance(move, moves.Accept)
        self.announce(events.RideAnswered, seat=passenger, accepted=accepted)
        self.resume_turn()
        if accepted:
            self.reveal_role(passenger)
            self.get_away(*sorted([driver, passenger]))
        else:
            self.get_away(driver)

    def get_away(self, *thieves: int) -> None:
        """The Money scores, those who escape leave the board, and the turn ends."""
        money = sum(self.hands[seat].count(Card.MONEY) for seat in thieves)
        self.announce(events.Escaped, seats=thieves, money=money)
        for seat in thieves:
            self.leave_board(seat)
        if money:
            self.score(Team.THIEVES, escape_points(len(thieves), money), Reason.KNOCKOUT)
        if self.outcome is None:
            self.next_turn()

    def leave_board(self, seat: int) -> None:
        """A pawn that leaves loses its hand and its saved steps."""
        self.announce(events.LeftBoard, seat=seat, cards=self.hands[seat])
        self.discard(seat, *self.hands[seat])
        self.table.positions = put(self.table.positions, seat, None)
        self.table.saved_steps = put(self.table.saved_steps, seat, 0)

    # The end

    def score(self, team: Team, points: int, reason: Reason) -> None:
        """Move the score a team's way. At an end of the track it stops, and so does the game."""
        points *= DIRECTION[team]
        total = max(-TRACK_END, min(TRACK_END, self.table.score + points))
        self.announce(events.Scored, points=points, score=total)
        self.table.score = total
        if abs(total) == TRACK_END:
            self.end(reason)

    def count_money(self, seats: tuple[int, ...]) -> None:
        """In the final count each seat in turn shows its role, and its Money scores."""
        for seat in seats:
            money = self.hands[seat].count(Card.MONEY)
            self.reveal_role(seat)
            self.announce(events.MoneyShown, seat=seat, money=money)
            if money and self.roles[seat] is Role.SPY:
                self.table.phase = Phase.DONATE
                self.table.asked = seat
                self.table.donations_left = money
                return
            if money:
                self.score(self.team_of(seat), money * MONEY_POINTS, Reason.CLOCK)
                if self.outcome is not None:
                    return
        self.end(Reason.CLOCK)

    @stage(Phase.DONATE, ask=legal.ask_to_donate)
    def donate(self, move: moves.Donate) -> None:
        """The spy gives each Money to either side."""
        spy = legal.asked(self)
        self.announce(events.Donated, seat=spy, team=move.team)
        self.table.donations_left -= 1
        self.score(move.team, MONEY_POINTS, Reason.CLOCK)
        if self.outcome is None and self.table.donations_left <= 0:
            order = clockwise(self.table.chief, self.game.players)
            self.count_money(order[order.index(spy) + 1 :])

    def end(self, reason: Reason) -> None:
        """The side that is ahead wins. A level score wins for the spy, or is a draw."""
        if self.table.score:
            team: Team | None = Team.POLICE if self.table.score > 0 else Team.THIEVES
        else:
            team = Team.SPY if Role.SPY in self.roles else None
        self.clear_turn()
        self.table.phase = Phase.OVER
        self.table.asked = None
        self.table.donations_left = 0
        self.finish(team, reason)

    # What a seat sees

    def default_move(self, seat: int) -> object:
        """After a search, a timer puts back the card that was found."""
        return super().default_move(seat) if self.found is None else shared(moves.Leave, self.found)

    def see_hand(self, seat: int | None) -> tuple[Card, ...]:
        """A seat sees its own cards."""
        return () if seat is None else self.hands[seat]

    def see_offer(self, seat: int | None) -> Card | None:
        """Each side of an open trade sees the other's card."""
        if not self.offers:
            return None
        return dict(zip((self.table.asked, self.table.turn), self.offers, strict=False)).get(seat)

    # Pawns and hands

    def space_of(self, seat: int) -> str:
        """Return where a pawn that is on the board stands."""
        space = self.table.positions[seat]
        assert space is not None
        return space

    def set_hand(self, seat: int, hand: tuple[Card, ...]) -> None:
        """Change a hand, and its public size with it."""
        self.hands = put(self.hands, seat, hand)
        self.table.hand_sizes = put(self.table.hand_sizes, seat, len(hand))

    def gain(self, seat: int, card: Card) -> None:
        """Add a card to a hand."""
        self.set_hand(seat, plus(self.hands[seat], card))

    def lose(self, seat: int, *cards: Card) -> None:
        """Take cards out of a hand."""
        self.set_hand(seat, minus(self.hands[seat], *cards))

    def hand_over(self, card: Card, *, giver: int, taker: int) -> None:
        """Move a card from one hand to another."""
        self.lose(giver, card)
        self.gain(taker, card)

    def discard(self, seat: int, *cards: Card) -> None:
        """Move cards from a hand to the discard pile."""
        self.lose(seat, *cards)
        self.table.discards = plus(self.table.discards, *cards)


def cup_steps(game: SecretNight, cup: Card) -> int:
    return game.tea_steps if cup is Card.TEA else game.coffee_steps


def steps_to_save(game: SecretNight, table: Table) -> int:
    """A turn saves the steps that are left, but at most one plus those of its cups."""
    most = SAVED_STEPS
    for cup in table.cups:
        most += cup_steps(game, cup)
    return most if most < table.steps_left else table.steps_left


IN_TURN = {
    moves.Walk: "walk",
    moves.Drink: "drink",
    moves.EndTurn: "end_turn",
    moves.Draw: "draw",
    moves.Search: "search",
    moves.Pickpocket: "pickpocket",
    moves.Inspect: "inspect",
    moves.Whisper: "whisper",
    moves.OfferTrade: "offer_trade",
    moves.MoveDog: "move_dog",
    moves.FeedDog: "feed_dog",
    moves.BreakWindow: "break_window",
    moves.Frisk: "frisk",
    moves.Steal: "steal",
    moves.ShowSet: "show_set",
    moves.Arrest: "arrest",
    moves.Escape: "escape",
}


register(
    SecretNight,
    Rules,
    View,
    inference=f"{__package__}.knowledge:Knowledge",
    beliefs=f"{__package__}.clues:Clues",
    text=f"{__package__}.words:Words",
    svg=f"{__package__}.svg:render",
    bot=f"{__package__}.bot:choose",
    encoding=f"{__package__}.encoding:Encoding",
    checks=False,
)
