"""What a seat's events prove in Grün Rot Schwarz: the roles, the cooldowns and the rolls."""

from collections import Counter
from functools import cached_property
from random import Random

import attrs

from hiddenroles import authoring
from hiddenroles.authoring import put

from . import events
from .game import View
from .model import COOLDOWN, FIRST_NIGHT, ActionCard, Phase, Role, team_of
from .rules import Rules, last_standing, may_falsify

#: The roles that may falsify a report without a token.
_MAY_FALSIFY = [role for role in Role if may_falsify(team_of(role, has_token=False))]


@attrs.define
class Evening:
    """One turn of the die."""

    turned: events.CardTurned
    #: The true roll, if the viewer rolled it.
    roll: int | None = None
    report: events.Reported | None = None
    #: What the viewer found out about the report in the night.
    check: events.RollChecked | None = None


class Knowledge(authoring.Belief[View, Rules]):
    """What a view of Grün Rot Schwarz proves."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.day = 0
        self.alive = tuple(range(view.game.players))
        self.tokens: list[int] = []
        self.deck = Counter(view.game.cards)
        self.evenings: list[Evening] = []
        #: Each day's votes.
        self.votes: list[tuple[int | None, ...]] = []
        self.murdered: list[int] = []
        #: Who last offered a token, and how many offers each seat has refused.
        self.offerer: int | None = None
        self.refusals: Counter[int] = Counter()
        #: By role, the first night on which everyone can tell that its power is free again.
        self.free_from: dict[Role, int] = {}
        #: Who was alive when the aliens met, and when they first failed to murder the Activist.
        self.at_meeting: tuple[int, ...] = ()
        self.at_failure: tuple[int, ...] = ()

    def learn(self, event: events.Event) -> None:
        match event:
            case events.DayStarted():
                self.day += 1
            case events.Voted():
                self.votes.append(event.votes)
                if event.eliminated is not None:
                    self.alive = self.remaining(self.alive, [event.eliminated])
            case events.Reshuffled():
                self.require(not self.deck.total(), "the deck was reshuffled before it ran out")
                self.deck = Counter(self.view.game.cards)
            case events.CardTurned():
                self.require(self.deck[event.card], "the deck has no such action card")
                self.deck[event.card] -= 1
                self.evenings.append(Evening(event))
            case events.DieRolled():
                self.evening.roll = event.face
            case events.Reported():
                self.evening.report = event
            case events.NightStarted(night=1):
                self.at_meeting = self.alive
            case events.RollChecked():
                self.evening.check = event
                if event.falsified and event.roller not in self.tokens:
                    self.deals.allow(event.roller, _MAY_FALSIFY)
            case events.Murdered():
                self.alive = self.remaining(self.alive, [event.seat])
                self.murdered.append(event.seat)
                self.free_from[Role.ALIEN] = self.day + COOLDOWN[Role.ALIEN]
            case events.MurderFailed():
                self.at_failure = self.at_failure or self.alive
            case events.TokenOffered():
                self.offerer = event.seat
            case events.OfferAnswered(accepted=False):
                self.refusals[event.seat] += 1
            case events.OfferAnswered():
                self.give_token(event.seat, max(self.day + 1, self.free_from.get(Role.ACTIVIST, 0)))
            case events.TokenFound():
                self.give_token(event.seat, self.day + COOLDOWN[Role.ACTIVIST])

    @property
    def evening(self) -> Evening:
        self.require(self.evenings, "no action card was turned")
        return self.evenings[-1]

    def give_token(self, seat: int, free_from: int) -> None:
        self.tokens.append(seat)
        self.deals.forbid(seat, [Role.ACTIVIST])
        self.free_from[Role.ACTIVIST] = free_from

    def allows(self, roles: tuple[Role, ...]) -> bool:
        """The game goes on, so no ending has been reached."""
        view, table = self.view, self.view.table
        ending = last_standing(roles, table.alive, table.tokens, view.game.revision)
        return view.outcome is not None or ending is None

    @cached_property
    def cards_left(self) -> tuple[ActionCard, ...]:
        return tuple(self.deck.elements())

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
        world.deck = tuple(rng.sample(self.cards_left, len(self.cards_left)))
        if table.phase not in (Phase.EVENING, Phase.NIGHT):
            return
        assert table.roller is not None
        assert table.card is not None
        if (own := self.evening.roll if self.view.roll is None else self.view.roll) is not None:
            world.roll = own
        elif table.reported is not None and not may_falsify(world.team_of(table.roller)):
            world.roll = table.reported
        else:
            world.roll = rng.choice(world.game.dice[table.card.colour])

    def check(self) -> None:
        view, table = self.view, self.view.table
        total = sum(evening.report.added for evening in self.evenings if evening.report)
        self.require(
            (table.day, table.total, table.alive, table.tokens, table.draw_size)
            == (self.day, total, self.alive, tuple(sorted(self.tokens)), self.deck.total()),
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
                {view.roll, self.evening.roll, table.reported} <= {None, *die}
                and (table.reported is None) == (table.phase is Phase.EVENING),
                "a roll or report does not fit the die",
            )
