"""What a view of Grün Rot Schwarz says about the roles, the cooldowns and the true roll."""

from __future__ import annotations

from collections import Counter
from random import Random

from hiddenroles.core.belief import assignments, require
from hiddenroles.core.frozen import cached, minus, plus, put
from hiddenroles.games.gruen_rot_schwarz import events, rules
from hiddenroles.games.gruen_rot_schwarz.game import View
from hiddenroles.games.gruen_rot_schwarz.model import (
    CAST,
    COOLDOWN,
    FIRST_NIGHT,
    PLAYERS,
    Phase,
    Role,
    team_of,
)
from hiddenroles.games.gruen_rot_schwarz.world import World


def possible_roles(view: View) -> tuple[tuple[Role, ...], ...]:
    """Weigh the roles shown, the tokens, false reports found out, and that the game goes on."""
    if view.outcome is not None:
        return assignments(CAST, view.known_roles)
    tokens = set()
    liars = set()
    for event in view.events:
        match event:
            case events.TokenFound() | events.OfferAnswered(accepted=True):
                tokens.add(event.seat)
            case events.RollChecked(falsified=True) if event.roller not in tokens:
                liars.add(event.roller)
    return _fitting(view.known_roles, view.table.alive, view.table.tokens, frozenset(liars))


@cached(256)
def _fitting(
    known: tuple[Role | None, ...],
    alive: tuple[int, ...],
    tokens: tuple[int, ...],
    liars: frozenset[int],
) -> tuple[tuple[Role, ...], ...]:
    return tuple(
        roles
        for roles in assignments(CAST, known)
        if roles.index(Role.ACTIVIST) not in tokens
        and all(rules.may_falsify(team_of(roles[seat], has_token=False)) for seat in liars)
        and rules.last_standing(roles, alive, tokens) is None
    )


class Belief:
    """The action cards left, the viewer's own roll, and the cooldowns that everyone can tell."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.roll: int | None = None
        self.free_from: dict[Role, int] = {}
        #: Who was alive when the aliens met, and when they first failed to murder the Activist.
        self.at_meeting: tuple[int, ...] = ()
        self.at_failure: tuple[int, ...] = ()
        self.revealed: set[int] = set()
        deck = Counter(view.game.cards)
        alive = tuple(range(PLAYERS))
        tokens: list[int] = []
        day = total = 0
        for event in view.events:
            match event:
                case events.DayStarted():
                    day += 1
                case events.Reshuffled():
                    require(not deck.total(), "the deck was reshuffled before it ran out")
                    deck = Counter(view.game.cards)
                case events.CardTurned():
                    require(deck[event.card], "the deck has no such action card")
                    deck[event.card] -= 1
                    self.roll = None
                case events.DieRolled():
                    self.roll = event.face
                case events.Reported():
                    total += event.added
                case events.NightStarted(night=1):
                    self.at_meeting = alive
                case events.RoleRevealed():
                    self.revealed.add(event.seat)
                case events.Voted(eliminated=int(seat)):
                    alive = minus(alive, seat)
                case events.Murdered():
                    alive = minus(alive, event.seat)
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
        table = view.table
        require(
            (table.day, table.total, table.alive, table.tokens, table.draw_size)
            == (day, total, alive, plus(tuple(tokens)), len(self.deck)),
            "the table does not follow from the events",
        )
        self.check()

    def check(self) -> None:
        view, table = self.view, self.view.table
        require(
            (view.next_power_night is not None) == (view.role in FIRST_NIGHT),
            "next_power_night does not fit the role",
        )
        if table.phase is Phase.OVER:
            return
        require(0 <= table.total <= view.game.limit, "the game would be over")
        require(
            table.asked in set(table.alive) - set(table.tokens)
            if table.phase is Phase.OFFER
            else table.asked is None,
            "the offer does not fit the phase",
        )
        if table.phase in (Phase.EVENING, Phase.NIGHT):
            require(table.roller in table.alive and table.card in view.game.cards, "no die is cast")
            assert table.card is not None
            die = view.game.dice[table.card.colour]
            require(
                {view.roll, self.roll, table.reported} <= {None, *die}
                and (table.reported is None) == (table.phase is Phase.EVENING),
                "a roll or report does not fit the die",
            )

    def brief(self, w: World) -> None:
        view = self.view
        rules.show_roles(w)
        for role, night in self.free_from.items():
            rules.wait(w, role, until=night)
        for seat in self.revealed:
            w.reveal_role(seat)
        aliens = rules.aliens(w)
        for alien, other in aliens, aliens[::-1]:
            if alien in self.at_meeting:
                w.show_role(other, to=alien)
            if alien in self.at_failure:
                w.show_role(w.roles.index(Role.ACTIVIST), to=alien)
        if view.seat is not None:
            w.ready = put(w.ready, view.seat, view.next_power_night)
            for event in view.events:
                if isinstance(event, events.RoleSeen):
                    w.show_role(event.seat, to=view.seat)

    def hide(self, w: World, rng: Random) -> None:
        table = w.table
        w.deck = tuple(rng.sample(self.deck, len(self.deck)))
        if table.phase not in (Phase.EVENING, Phase.NIGHT):
            return
        assert table.roller is not None
        assert table.card is not None
        if (own := self.roll if self.view.roll is None else self.view.roll) is not None:
            w.roll = own
        elif table.reported is not None and not rules.may_falsify(w.team_of(table.roller)):
            w.roll = table.reported
        else:
            w.roll = rng.choice(w.game.dice[table.card.colour])
