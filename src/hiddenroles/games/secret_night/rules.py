"""The rules of Secret Night, in the order of play: what each move does.

``legal.py`` says who may play what.
"""

# mypy: disable-error-code="misc"
# The table is frozen to type checkers, but the rules get a writable copy: see core.world.World.

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from hiddenroles.core.deal import deal_deck, deal_roles
from hiddenroles.core.errors import SetupError
from hiddenroles.core.frozen import plus, put
from hiddenroles.core.seats import clockwise
from hiddenroles.core.world import Stage
from hiddenroles.games.secret_night import legal, moves
from hiddenroles.games.secret_night.board import BLUE, RED
from hiddenroles.games.secret_night.layout import layout_of, routes_from
from hiddenroles.games.secret_night.model import (
    CAST,
    KEYS,
    SETS,
    STEPS,
    TRACK_END,
    Action,
    Card,
    Phase,
    Reason,
    Role,
    Setup,
    Table,
    Team,
)
from hiddenroles.games.secret_night.world import World, draft

#: Which way a team's point moves the score.
DIRECTION = {Team.POLICE: 1, Team.THIEVES: -1}


# The deal


def deal(w: World, setup: Setup) -> None:
    players, size = w.game.players, w.game.hand_size
    w.layout = layout_of(w.game.board)
    w.roles, _ = deal_roles(CAST[players], setup.roles, w.rng)
    chief = w.roles.index(Role.CHIEF)
    rooms, deck = deal_rooms(w, setup.deck or ())
    starts = [(seat - chief) % players * size for seat in range(players)]
    w.hands = tuple([plus(deck[start : start + size]) for start in starts])
    w.rooms, w.deck = rooms, deck[players * size :]
    w.lay(
        Table(
            phase=Phase.TURN,
            chief=chief,
            round=1,
            turn=chief,
            positions=put((None,) * players, chief, BLUE),
            dog=BLUE,
            hand_sizes=(size,) * players,
            saved_steps=(0,) * players,
            draw_size=len(w.deck),
            room_cards=rooms,
        )
    )
    show_roles(w)
    reveal_role(w, chief)
    w.announce(draft.GameStarted(chief=chief, room_cards=rooms))
    for seat, hand in enumerate(w.hands):
        w.tell(seat, draft.HandDealt(cards=hand))
    start_turn(w, chief, round_=1)


def deal_rooms(w: World, top: tuple[Card, ...]) -> tuple[tuple[Card, ...], tuple[Card, ...]]:
    """Return a different card for each room, and the rest of the deck."""
    count = len(w.layout.room)
    if len(set(top[:count])) < len(top[:count]):
        raise SetupError(f"the first {count} cards of deck go to the rooms, and must all differ")
    rooms = tuple(dict.fromkeys(deal_deck(w.game.deck, top, "deck", w.chance("rooms"))))[:count]
    # A second shuffle, or the cards passed over for the rooms would all end up in the first hands.
    return rooms, deal_deck(w.game.deck, rooms + top[count:], "deck", w.chance("deck"))[count:]


def show_roles(w: World) -> None:
    """Everyone sees their own role and no other."""
    for seat, role in enumerate(w.roles):
        w.tell(seat, draft.RoleDealt(role=role))


def reveal_role(w: World, seat: int) -> None:
    if w.reveal_role(seat):
        w.announce(draft.RoleRevealed(seat=seat, role=w.roles[seat]))


# A turn


def start_turn(w: World, seat: int, round_: int) -> None:
    w.announce(draft.TurnStarted(seat=seat, round=round_))
    table = w.table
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
            put_on_board(w, seat, RED)


def enter(w: World, move: moves.Enter) -> None:
    put_on_board(w, w.table.turn, move.space)


def put_on_board(w: World, seat: int, space: str) -> None:
    w.announce(draft.Entered(seat=seat, space=space))
    w.table.phase = Phase.TURN
    w.table.positions = put(w.table.positions, seat, space)


def take_turn(w: World, move: moves.Move) -> None:
    IN_TURN[type(move)](w, w.table.turn, move)


def walk(w: World, seat: int, move: moves.Walk) -> None:
    table = w.table
    route = routes_from(w.layout, w.space_of(seat), table.dog, table.broken_windows)[move.to]
    w.announce(draft.Walked(seat=seat, to=move.to, route=route))
    table.positions = put(table.positions, seat, move.to)
    table.steps_left -= len(route)
    table.walk_owed = False
    table.space_action_left = table.pawn_action_left = True


def cup_steps(w: World, cup: Card) -> int:
    return w.game.tea_steps if cup is Card.TEA else w.game.coffee_steps


def drink(w: World, seat: int, move: moves.Drink) -> None:
    w.announce(draft.Drank(seat=seat, card=move.card))
    w.lose(seat, move.card)
    w.table.cups = plus(w.table.cups, move.card)
    w.table.steps_left += cup_steps(w, move.card)
    w.table.walk_owed = True
    w.table.space_action_left = w.table.pawn_action_left = False


def end_turn(w: World, seat: int, _: moves.EndTurn) -> None:
    table = w.table
    most = 1
    for cup in table.cups:
        most += cup_steps(w, cup)
    saved = table.steps_left if table.steps_left < most else most
    w.announce(draft.TurnEnded(seat=seat, saved_steps=saved))
    if saved != table.saved_steps[seat]:
        table.saved_steps = put(table.saved_steps, seat, saved)
    next_turn(w)


def next_turn(w: World) -> None:
    table = w.table
    seat = (table.turn + 1) % w.game.players
    if table.cups:
        clear_turn(w)
    if seat != table.chief:
        start_turn(w, seat, table.round)
    elif table.round < w.game.rounds:
        start_turn(w, seat, table.round + 1)
    else:
        clear_turn(w)
        count_money(w, clockwise(seat, w.game.players))


def clear_turn(w: World) -> None:
    """Cups are discarded only now, so that a turn cannot draw and drink them for ever."""
    w.table.discards = plus(w.table.discards, *w.table.cups)
    w.table.cups = ()
    w.table.steps_left = 0
    w.table.walk_owed = False
    w.table.space_action_left = w.table.pawn_action_left = False
    w.table.dog_move_left = False


def resume_turn(w: World) -> None:
    w.table.phase = Phase.TURN
    w.table.asked = None


# The action of a space


def draw(w: World, seat: int, _: moves.Draw) -> None:
    if not w.deck:
        w.deck = w.chance("reshuffle").shuffled(w.table.discards)[0]
        w.announce(draft.Reshuffled(draw_size=len(w.deck)))
        w.table.discards = ()
    card, w.deck = w.deck[0], w.deck[1:]
    w.announce(draft.Drew(seat=seat))
    w.tell(seat, draft.CardDrawn(card=card))
    w.gain(seat, card)
    w.table.draw_size = len(w.deck)
    w.table.space_action_left = False


def search(w: World, seat: int, _: moves.Search) -> None:
    room = w.space_of(seat)
    index = w.layout.room[room]
    card, w.rooms = w.rooms[index], put(w.rooms, index, None)
    assert card is not None
    w.announce(draft.Searched(seat=seat, room=room, card=w.table.room_cards[index]))
    w.tell(seat, draft.CardFound(room=room, card=card))
    w.gain(seat, card)
    w.found = card
    w.table.phase = Phase.LEAVE
    w.table.room_cards = put(w.table.room_cards, index, None)
    w.table.space_action_left = False


def leave(w: World, move: moves.Leave) -> None:
    seat = w.table.turn
    room = w.space_of(seat)
    w.announce(draft.SearchEnded(seat=seat, room=room))
    w.tell(seat, draft.CardLeft(room=room, card=move.card))
    w.lose(seat, move.card)
    w.rooms, w.found = put(w.rooms, w.layout.room[room], move.card), None
    resume_turn(w)


# An action with another pawn


def cover(w: World, action: Action) -> None:
    w.table.covered = action
    w.table.pawn_action_left = False


def pickpocket(w: World, seat: int, move: moves.Pickpocket) -> None:
    card, _ = w.chance("card").choice(w.hands[move.target])
    w.announce(draft.Pickpocketed(seat=seat, target=move.target))
    for viewer in seat, move.target:
        w.tell(viewer, draft.CardTaken(seat=seat, target=move.target, card=card))
    w.hand_over(card, giver=move.target, taker=seat)
    cover(w, Action.PICKPOCKET)


def inspect(w: World, seat: int, move: moves.Inspect) -> None:
    card, _ = w.chance("card").choice(w.hands[move.target])
    w.announce(draft.Inspected(seat=seat, target=move.target))
    w.tell(seat, draft.CardSeen(seat=move.target, card=card))
    cover(w, Action.INSPECT)


def whisper(w: World, seat: int, move: moves.Whisper) -> None:
    w.announce(draft.Whispered(seat=seat, target=move.target))
    for viewer in seat, move.target:
        w.tell(viewer, draft.WhisperHeard(seat=seat, target=move.target, text=move.text))
    cover(w, Action.WHISPER)


def offer_trade(w: World, seat: int, move: moves.OfferTrade) -> None:
    w.announce(draft.TradeOffered(seat=seat, target=move.target))
    show_offer(w, seat, move.target, move.card)
    cover(w, Action.TRADE)
    w.table.phase = Phase.TRADE_OFFER
    w.table.asked = move.target


def show_offer(w: World, seat: int, target: int, card: Card) -> None:
    w.offers += (card,)
    for viewer in seat, target:
        w.tell(viewer, draft.CardOffered(seat=seat, target=target, card=card))


def answer_trade(w: World, move: moves.Counter | moves.Accept | moves.Decline) -> None:
    proposer, target = w.table.turn, legal.asked(w)
    if isinstance(move, moves.Counter):
        w.announce(draft.TradeCountered(seat=target, target=proposer))
        show_offer(w, target, proposer, move.card)
        w.table.phase = Phase.TRADE_COUNTER
        return
    accepted = isinstance(move, moves.Accept)
    w.announce(draft.TradeEnded(seat=proposer, target=target, accepted=accepted))
    if accepted:
        w.hand_over(w.offers[0], giver=proposer, taker=target)
        w.hand_over(w.offers[1], giver=target, taker=proposer)
    w.offers = ()
    resume_turn(w)


# At any point of a turn


def move_dog(w: World, seat: int, move: moves.MoveDog) -> None:
    w.announce(draft.DogMoved(seat=seat, to=move.to))
    w.table.dog = move.to
    w.table.dog_move_left = False


def feed_dog(w: World, seat: int, _: moves.FeedDog) -> None:
    w.announce(draft.DogFed(seat=seat))
    w.discard(seat, Card.STEAK)
    w.table.dog = BLUE


def break_window(w: World, seat: int, move: moves.BreakWindow) -> None:
    window = w.layout.windows[w.space_of(seat)][move.to]
    w.announce(draft.WindowBroken(seat=seat, window=window))
    w.discard(seat, Card.BREAK_WINDOW)
    w.table.broken_windows = plus(w.table.broken_windows, window)


def frisk(w: World, seat: int, move: moves.Frisk) -> None:
    cards = plus(w.chance("card").shuffled(w.hands[move.target])[0][:2])
    w.announce(draft.Frisked(seat=seat, target=move.target, cards=cards))
    reveal_role(w, seat)
    w.discard(seat, Card.FRISK)
    w.discard(move.target, *cards)


def steal(w: World, seat: int, move: moves.Steal) -> None:
    money = Card.MONEY in w.hands[move.target]
    w.announce(draft.Stole(seat=seat, target=move.target, money=money))
    reveal_role(w, seat)
    w.discard(seat, Card.STEAL)
    if money:
        w.hand_over(Card.MONEY, giver=move.target, taker=seat)


def show_set(w: World, seat: int, move: moves.ShowSet) -> None:
    w.announce(draft.SetShown(seat=seat, team=move.team))
    w.discard(seat, *SETS[move.team])
    score(w, DIRECTION[move.team], Reason.KNOCKOUT)


def arrest(w: World, seat: int, move: moves.Arrest) -> None:
    w.announce(draft.ArrestStarted(seat=seat, target=move.target))
    reveal_role(w, seat)
    reveal_role(w, move.target)
    w.discard(seat, Card.HANDCUFFS)
    w.table.phase = Phase.ARREST
    w.table.asked = move.target


def answer_arrest(w: World, move: moves.Surrender | moves.ThrowSmokeBomb) -> None:
    seat = legal.asked(w)
    resume_turn(w)
    if isinstance(move, moves.ThrowSmokeBomb):
        w.announce(draft.SmokeBombThrown(seat=seat))
        w.discard(seat, Card.SMOKE_BOMB)
        return
    thief = w.roles[seat] is Role.THIEF
    caught = thief and Card.MONEY in w.hands[seat]
    w.announce(draft.Surrendered(seat=seat, caught=caught))
    if caught:
        leave_board(w, seat)
        score(w, +3, Reason.KNOCKOUT)
    elif not thief:
        score(w, -2, Reason.KNOCKOUT)


def escape(w: World, seat: int, move: moves.Escape) -> None:
    space = w.space_of(seat)
    key = KEYS[w.layout.kind[space]]
    w.announce(draft.EscapeStarted(seat=seat, space=space, key=key, passenger=move.passenger))
    reveal_role(w, seat)
    if key is not None:
        w.discard(seat, key)
    if move.passenger is None:
        get_away(w, seat)
    else:
        w.table.phase = Phase.ESCAPE
        w.table.asked = move.passenger


def answer_ride(w: World, move: moves.Accept | moves.Decline) -> None:
    driver, passenger = w.table.turn, legal.asked(w)
    accepted = isinstance(move, moves.Accept)
    w.announce(draft.RideAnswered(seat=passenger, accepted=accepted))
    resume_turn(w)
    if accepted:
        reveal_role(w, passenger)
        get_away(w, *sorted([driver, passenger]))
    else:
        get_away(w, driver)


def get_away(w: World, *thieves: int) -> None:
    money = sum(w.hands[seat].count(Card.MONEY) for seat in thieves)
    w.announce(draft.Escaped(seats=thieves, money=money))
    for seat in thieves:
        leave_board(w, seat)
    if money:
        points = 4 if len(thieves) == 2 else 3 if money >= 2 else 2
        score(w, -points, Reason.KNOCKOUT)
    if w.outcome is None:
        next_turn(w)


def leave_board(w: World, seat: int) -> None:
    w.announce(draft.LeftBoard(seat=seat, cards=w.hands[seat]))
    w.discard(seat, *w.hands[seat])
    w.table.positions = put(w.table.positions, seat, None)
    w.table.saved_steps = put(w.table.saved_steps, seat, 0)


# The end


def score(w: World, points: int, reason: Reason) -> None:
    """Move the score. At either end of the track it stops, and so does the game."""
    total = max(-TRACK_END, min(TRACK_END, w.table.score + points))
    w.announce(draft.Scored(points=points, score=total))
    w.table.score = total
    if abs(total) == TRACK_END:
        finish(w, reason)


def count_money(w: World, seats: tuple[int, ...]) -> None:
    """The final count, for the seats that have not been counted yet."""
    for seat in seats:
        money = w.hands[seat].count(Card.MONEY)
        reveal_role(w, seat)
        w.announce(draft.MoneyShown(seat=seat, money=money))
        if money and w.roles[seat] is Role.SPY:
            w.table.phase = Phase.DONATE
            w.table.asked = seat
            w.table.donations_left = money
            return
        if money:
            score(w, money * DIRECTION[w.team_of(seat)], Reason.CLOCK)
            if w.outcome is not None:
                return
    finish(w, Reason.CLOCK)


def donate(w: World, move: moves.Donate) -> None:
    spy = legal.asked(w)
    w.announce(draft.Donated(seat=spy, team=move.team))
    w.table.donations_left -= 1
    score(w, DIRECTION[move.team], Reason.CLOCK)
    if w.outcome is None and w.table.donations_left <= 0:
        order = clockwise(w.table.chief, w.game.players)
        count_money(w, order[order.index(spy) + 1 :])


def finish(w: World, reason: Reason) -> None:
    if w.table.score:
        team: Team | None = Team.POLICE if w.table.score > 0 else Team.THIEVES
    else:
        team = Team.SPY if Role.SPY in w.roles else None
    clear_turn(w)
    w.table.phase = Phase.OVER
    w.table.asked = None
    w.table.donations_left = 0
    w.announce(draft.GameEnded(team=team, reason=reason))
    w.finish(team, reason)


IN_TURN: dict[type[moves.Move], Callable[[World, int, Any], None]] = {
    moves.Walk: walk,
    moves.Drink: drink,
    moves.EndTurn: end_turn,
    moves.Draw: draw,
    moves.Search: search,
    moves.Pickpocket: pickpocket,
    moves.Inspect: inspect,
    moves.Whisper: whisper,
    moves.OfferTrade: offer_trade,
    moves.MoveDog: move_dog,
    moves.FeedDog: feed_dog,
    moves.BreakWindow: break_window,
    moves.Frisk: frisk,
    moves.Steal: steal,
    moves.ShowSet: show_set,
    moves.Arrest: arrest,
    moves.Escape: escape,
}

STAGES: dict[Phase, Stage] = {
    Phase.ENTER: (legal.ask_to_enter, enter),
    Phase.TURN: (legal.ask_in_turn, take_turn),
    Phase.LEAVE: (legal.ask_to_leave, leave),
    Phase.TRADE_OFFER: (legal.ask_for_counter, answer_trade),
    Phase.TRADE_COUNTER: (legal.ask_about_counter, answer_trade),
    Phase.ARREST: (legal.ask_to_surrender, answer_arrest),
    Phase.ESCAPE: (legal.ask_passenger, answer_ride),
    Phase.DONATE: (legal.ask_to_donate, donate),
}
