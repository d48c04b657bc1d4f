"""What a view of Grün Rot Schwarz says about the roles, the cooldowns and the true roll."""

from __future__ import annotations

from collections import Counter
from random import Random

from hiddenroles import authoring
from hiddenroles.core.frozen import plus, put
from hiddenroles.games.gruen_rot_schwarz import events
from hiddenroles.games.gruen_rot_schwarz.game import View
from hiddenroles.games.gruen_rot_schwarz.model import COOLDOWN, FIRST_NIGHT, Phase, Role, team_of
from hiddenroles.games.gruen_rot_schwarz.rules import Rules, last_standing, may_falsify


class Belief(authoring.Belief[View, Rules]):
    """Who was caught lying, the action cards left, and the cooldowns that everyone can tell."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        #: Who was found to have falsified a report before any token.
        self.liars: set[int] = set()
        self.roll: int | None = None
        self.free_from: dict[Role, int] = {}
        #: Who was alive when the aliens met, and when they first failed to murder the Activist.
        self.at_meeting: tuple[int, ...] = ()
        self.at_failure: tuple[int, ...] = ()
        deck = Counter(view.game.cards)
        alive = tuple(range(view.game.players))
        tokens: list[int] = []
        day = total = 0
        for event in view.events:
            match event:
                case events.DayStarted():
                    day += 1
                case events.Reshuffled():
                    self.require(not deck.total(), "the deck was reshuffled before it ran out")
                    deck = Counter(view.game.cards)
                case events.CardTurned():
                    self.require(deck[event.card], "the deck has no such action card")
                    deck[event.card] -= 1
                    self.roll = None
                case events.DieRolled():
                    self.roll = event.face
                case events.Reported():
                    total += event.added
                case events.NightStarted(night=1):
                    self.at_meeting = alive
                case events.RollChecked(falsified=True) if event.roller not in tokens:
                    self.liars.add(event.roller)
                case events.Voted(eliminated=int(seat)):
                    alive = self._less(alive, [seat])
                case events.Murdered():
                    alive = self._less(alive, [event.seat])
                    self.free_from[Role.ALIEN] = day + COOLDOWN[Role.ALIEN]
                case events.MurderFailed():
                    self.at_failure = self.at_failure or alive
                case events.OfferAnswered(accepted=True):
                    tokens.append(event.seat)
                    later = max(day + 1, self.free_from.get(Role.ACTIVIST, 0))
                    self.free_from[Role.ACTIVIST] = later
                case events.TokenFound():
                    tokens.append(event.seat)
                    self.free_from[Role.ACTIVIST] = day + COOLDOWN[Role.ACTIVIST]
        self.deck = tuple(deck.elements())
        self.tally = day, total, alive, plus(tuple(tokens)), len(self.deck)

    def may_be(self, seat: int, role: Role) -> bool:
        if role is Role.ACTIVIST and seat in self.view.table.tokens:
            return False
        return seat not in self.liars or may_falsify(team_of(role, has_token=False))

    def allows(self, roles: tuple[Role, ...]) -> bool:
        """The game goes on, so no ending has been reached."""
        view, table = self.view, self.view.table
        ending = last_standing(roles, table.alive, table.tokens, view.game.revision)
        return view.outcome is not None or ending is None

    def recall(self, world: Rules) -> None:
        view = self.view
        for role, night in self.free_from.items():
            world.wait(role, until=night)
        aliens = world.aliens()
        for alien, other in aliens, aliens[::-1]:
            if alien in self.at_meeting:
                world.show_role(other, to=alien)
            if alien in self.at_failure:
                world.show_role(world.roles.index(Role.ACTIVIST), to=alien)
        if view.seat is not None:
            world.ready = put(world.ready, view.seat, view.next_power_night)

    def hide(self, world: Rules, rng: Random) -> None:
        table = world.table
        world.deck = tuple(rng.sample(self.deck, len(self.deck)))
        if table.phase not in (Phase.EVENING, Phase.NIGHT):
            return
        assert table.roller is not None
        assert table.card is not None
        if (own := self.roll if self.view.roll is None else self.view.roll) is not None:
            world.roll = own
        elif table.reported is not None and not may_falsify(world.team_of(table.roller)):
            world.roll = table.reported
        else:
            world.roll = rng.choice(world.game.dice[table.card.colour])

    def check(self) -> None:
        view, table = self.view, self.view.table
        self.require(
            (table.day, table.total, table.alive, table.tokens, table.draw_size) == self.tally,
            "the table does not follow from the events",
        )
        self.require(
            (view.next_power_night is not None) == (view.role in FIRST_NIGHT),
            "next_power_night does not fit the role",
        )
        if view.outcome is not None:
            return
        self.require(0 <= table.total <= view.game.limit, "the game would be over")
        self.require(
            table.asked in set(table.alive) - set(table.tokens)
            if table.phase is Phase.OFFER
            else table.asked is None,
            "the offer does not fit the phase",
        )
        if table.phase in (Phase.EVENING, Phase.NIGHT):
            self.require(
                table.roller in table.alive and table.card in view.game.cards, "no die is cast"
            )
            assert table.card is not None
            die = view.game.dice[table.card.colour]
            self.require(
                {view.roll, self.roll, table.reported} <= {None, *die}
                and (table.reported is None) == (table.phase is Phase.EVENING),
                "a roll or report does not fit the die",
            )
