"""Choosing a move. In a turn, the first of a list of considerations that finds one decides."""

from __future__ import annotations

from random import Random

from hiddenroles.authoring import clockwise, plus
from hiddenroles.bots.picking import best, of_kind

from .. import moves
from ..board import BLUE
from ..game import View
from ..model import DIRECTION, WRONG_ARREST_POINTS, Card, Phase, Team
from ..moves import Move
from .estimates import Estimates
from .routes import Planner

#: The points that an arrest must promise, except in the last round. The handcuffs will keep.
ARREST = 0.7
#: Those that it must promise if the seat was arrested before.
SECOND_ARREST = 1.6
#: How likely Money must be to be worth a card that shows one's role, except in the last round.
ROBBERY = 0.45
#: By what factor a broken window or a fed dog must improve the pawn's prospects.
SHORTCUT = 1.1


class Player:
    """One seat's decision."""

    def __init__(self, view: View, rng: Random) -> None:
        self.view, self.table, self.legal, self.rng = view, view.table, view.legal_moves, rng
        self.estimates = Estimates(view)
        self.planner = Planner(self.estimates)
        self.here = self.table.positions[self.estimates.seat] or BLUE
        self.last_round = self.table.round == view.game.rounds

    def take_turn(self) -> Move:
        for consider in (
            self.show_set,
            self.rob,
            self.arrest,
            self.use_space,
            self.meet,
            self.escape,
            self.clear_the_way,
            self.walk,
            self.drink,
            self.move_dog,
        ):
            if (move := consider()) is not None:
                return move
        return moves.EndTurn()

    def welcomes(self, points: int) -> bool:
        """Return whether it gains if the score moves so. The spy wants it at 0."""
        if self.estimates.team is Team.SPY:
            return abs(self.table.score + points) < abs(self.table.score)
        return points * DIRECTION[self.estimates.team] > 0

    def show_set(self) -> Move | None:
        sets = of_kind(self.legal, moves.ShowSet)
        return next((move for move in sets if self.welcomes(DIRECTION[move.team])), None)

    def rob(self) -> Move | None:
        estimates = self.estimates

        def haul(move: moves.Frisk | moves.Steal) -> float:
            found = estimates.carries(move.target) * estimates.rival(move.target)
            if isinstance(move, moves.Steal):
                return found
            return found * min(1, 3 / self.table.hand_sizes[move.target])

        options = [move for move in self.legal if isinstance(move, moves.Frisk | moves.Steal)]
        if not options:
            return None
        move = best(options, haul, self.rng)
        # With handcuffs, a thief's Money is worth more as evidence.
        evidence = isinstance(move, moves.Frisk) and Card.HANDCUFFS in self.view.hand
        if evidence and self.table.positions[move.target] == self.here:
            return None
        return move if haul(move) > (0 if self.last_round else ROBBERY) else None

    def arrest(self) -> Move | None:
        if not (options := of_kind(self.legal, moves.Arrest)):
            return None
        move = best(options, lambda move: self.estimates.arrest(move.target), self.rng)
        bar = 0 if self.last_round else ARREST
        # A thief who was searched in vain is left alone, until it has most likely come by Money.
        if move.target in self.estimates.known.surrendered:
            bar = SECOND_ARREST
        return move if self.estimates.arrest(move.target) > bar else None

    def use_space(self) -> Move | None:
        # A search costs nothing, since the card found can be left again.
        return next((m for m in self.legal if isinstance(m, moves.Draw | moves.Search)), None)

    def meet(self) -> Move | None:
        """Pick a rival's pocket; failing that, offer a spare card, or look at one of theirs."""
        estimates = self.estimates

        def worth(move: moves.Pickpocket | moves.Inspect | moves.OfferTrade) -> float:
            if isinstance(move, moves.Pickpocket):
                return 10 * estimates.pickpocket(move.target)
            if isinstance(move, moves.Inspect):
                return 0.1 * estimates.rival(move.target)
            return (estimates.unseen_card - estimates.loss(move.card)) / 4

        kinds = moves.Pickpocket, moves.Inspect, moves.OfferTrade
        if not (options := [move for move in self.legal if isinstance(move, kinds)]):
            return None
        move = best(options, worth, self.rng)
        return move if worth(move) > 0 else None

    def escape(self) -> Move | None:
        if not (options := of_kind(self.legal, moves.Escape)) or not self.estimates.cash:
            return None
        # Asking costs nothing: if the passenger declines, the driver goes alone.
        thief = self.estimates.thief
        return best(
            options, lambda m: 0.01 if m.passenger is None else thief(m.passenger), self.rng
        )

    def clear_the_way(self) -> Move | None:
        planner, dog, broken = self.planner, self.table.dog, self.table.broken_windows
        for move in self.legal:
            if isinstance(move, moves.BreakWindow):
                window = planner.layout.windows[self.here][move.to]
                after = planner.prospects(self.here, dog, plus(broken, window))
            elif isinstance(move, moves.FeedDog) and self.estimates.team is not Team.POLICE:
                after = planner.prospects(self.here, BLUE, broken)
            else:
                continue
            if after > SHORTCUT * planner.prospects(self.here, dog, broken):
                return move
        return None

    def walk(self) -> Move | None:
        if not (ends := [move.to for move in of_kind(self.legal, moves.Walk)]):
            return None
        return moves.Walk(best(ends, self.planner.walks(self.here, ends).__getitem__, self.rng))

    def drink(self) -> Move | None:
        return next(iter(of_kind(self.legal, moves.Drink)), None)

    def move_dog(self) -> Move | None:
        if not (places := [move.to for move in of_kind(self.legal, moves.MoveDog)]):
            return None
        worth = self.planner.guard([self.table.dog, *places])
        place = best(places, worth.__getitem__, self.rng)
        return moves.MoveDog(place) if worth[place] > worth[self.table.dog] else None

    # Outside the main part of a turn

    def enter(self) -> Move:
        def worth(move: moves.Enter) -> float:
            goals = self.planner.goals(move.space, self.table.dog, self.table.broken_windows)
            return sum(worth for worth, _ in goals[:2])

        return best(of_kind(self.legal, moves.Enter), worth, self.rng)

    def spare_card(self) -> Card:
        return best(self.view.hand, lambda card: -self.estimates.loss(card), self.rng)

    def gains_by_trade(self, given: Card) -> bool:
        assert self.view.offer is not None
        return self.estimates.gain(self.view.offer) > self.estimates.loss(given)

    def own_offer(self) -> Card:
        """Return the card that it offered. With no memory of that, it is the one it would offer."""
        return self.estimates.known.own_offer or self.spare_card()

    def throws_smoke(self) -> bool:
        if self.estimates.team is Team.THIEVES:
            return self.estimates.cash > 0
        return not self.welcomes(-WRONG_ARREST_POINTS)

    def donation(self) -> Team:
        """Aim at 0, allowing for the Money of the seats that are still to be counted."""
        estimates = self.estimates
        order = clockwise(self.table.chief, self.view.game.players)
        expected = self.table.score + sum(
            estimates.money[seat] * (1 - 2 * estimates.thief(seat))
            for seat in order[order.index(estimates.seat) + 1 :]
        )
        return Team.THIEVES if expected > 0 else Team.POLICE


def choose(view: View, rng: Random) -> Move:
    """Return a move for a seat that has a choice."""
    player = Player(view, rng)
    match view.table.phase:
        case Phase.ENTER:
            return player.enter()
        case Phase.LEAVE:
            return moves.Leave(player.spare_card())
        case Phase.TRADE_OFFER:
            card = player.spare_card()
            return moves.Counter(card) if player.gains_by_trade(card) else moves.Decline()
        case Phase.TRADE_COUNTER:
            return moves.Accept() if player.gains_by_trade(player.own_offer()) else moves.Decline()
        case Phase.ARREST:
            return moves.ThrowSmokeBomb() if player.throws_smoke() else moves.Surrender()
        case Phase.ESCAPE:
            return moves.Accept()
        case Phase.DONATE:
            return moves.Donate(player.donation())
    return player.take_turn()
