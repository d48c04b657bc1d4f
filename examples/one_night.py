"""One Night: a single night in which cards change hands, and a single vote. Run it to watch bots.

It shows spare roles, roles that are swapped without their holders' knowledge, several winners and
a choice of roles. Importing this file registers the game.
"""

from __future__ import annotations

from collections import Counter
from enum import StrEnum, auto
from itertools import combinations, permutations
from random import Random
from typing import Any, ClassVar

import attrs

import hiddenroles as hr
from hiddenroles import authoring, text
from hiddenroles.authoring import Choices, PerSeat, Seat, Seats, option, stage
from hiddenroles.bots import heuristic_bot


class Role(StrEnum):
    WEREWOLF = auto()
    SEER = auto()
    ROBBER = auto()
    TROUBLEMAKER = auto()
    DRUNK = auto()
    TANNER = auto()
    VILLAGER = auto()


class Team(StrEnum):
    VILLAGE = auto()
    WEREWOLVES = auto()
    TANNER = auto()


class Reason(StrEnum):
    WEREWOLF_DIED = auto()
    TANNER_DIED = auto()
    WEREWOLVES_SURVIVED = auto()
    PEACE = auto()
    INNOCENT_DIED = auto()


class Phase(StrEnum):
    NIGHT = auto()
    DAY = auto()


class Centre(StrEnum):
    """The three spare cards."""

    LEFT = auto()
    MIDDLE = auto()
    RIGHT = auto()


INDEX = {card: index for index, card in enumerate(Centre)}
TEAMS = {Role.WEREWOLF: Team.WEREWOLVES, Role.TANNER: Team.TANNER}
SPECIAL = (Role.WEREWOLF, Role.WEREWOLF, *list(Role)[1:-1])


@authoring.table
class Table:
    phase: Phase
    dead: Seats = ()


# The moves, in the order in which they take effect


@attrs.frozen
class Sleep(authoring.BaseMove):
    """Do nothing until morning."""


@attrs.frozen
class Look(authoring.BaseMove):
    """As the seer, look at a player's card."""

    target: Seat


@attrs.frozen
class LookAtCentre(authoring.BaseMove):
    """As the seer, look at two of the centre cards."""

    skip: Centre


@attrs.frozen
class Rob(authoring.BaseMove):
    """As the robber, exchange your card for a player's, and look at your new one."""

    target: Seat


@attrs.frozen
class Swap(authoring.BaseMove):
    """As the troublemaker, exchange the cards of two other players, unseen."""

    seats: Seats = attrs.field(converter=authoring.as_seats)


@attrs.frozen
class Take(authoring.BaseMove):
    """As the drunk, exchange your card for a centre card, unseen."""

    card: Centre


@attrs.frozen
class VoteOut(authoring.BaseMove):
    """Vote for a player to die."""

    target: Seat


NIGHT_MOVES = [Sleep, Look, LookAtCentre, Rob, Swap, Take]


@authoring.event("You robbed {target}.")
class Robbed(authoring.PrivateEvent):
    """The viewer exchanged its card for this player's."""

    target: Seat


@authoring.event("You swapped the cards of {seats}.")
class Swapped(authoring.PrivateEvent):
    """The viewer exchanged these players' cards."""

    seats: Seats


@authoring.event("You swapped your card for the {card} centre card.")
class Took(authoring.PrivateEvent):
    """The viewer exchanged its card for this centre card."""

    card: Centre


@authoring.event
class Voted(authoring.BaseEvent):
    """The votes were shown."""

    votes: PerSeat[Seat]
    dead: Seats


@attrs.frozen
class OneNight(hr.Game):
    """Everyone is dealt a card, and three more lie in the centre. You are on the team of the card
    that you hold in the end. The village wins if a werewolf dies, or if no player is a werewolf and
    nobody dies. The tanner wins by dying. The werewolves win if none of them dies, nor the tanner.
    """

    name: ClassVar[str] = "one_night"
    main_team: ClassVar[Team] = Team.VILLAGE

    players: int = option(5, "How many people play.", low=3, high=7)
    cards: tuple[Role, ...] = option(
        SPECIAL, "The cards in play. Villagers make up the rest.", choices=SPECIAL
    )

    def __attrs_post_init__(self) -> None:
        if len(self.cards) > self.players + len(Centre):
            raise hr.SetupError(f"{self.players} players allow {self.players + len(Centre)} cards")


class Rules(authoring.Rules[OneNight, Table, Role, Team, Reason]):
    RELIABLE_ROLES: ClassVar[bool] = False

    def cast(self) -> tuple[Role, ...]:
        """There are three cards more than players."""
        cards = self.game.cards
        return cards + (Role.VILLAGER,) * (self.game.players + len(Centre) - len(cards))

    def team_of(self, seat: int) -> Team:
        """The card decides."""
        return TEAMS.get(self.roles[seat], Team.VILLAGE)

    def holders(self, role: Role) -> set[int]:
        """Return the seats that hold this card now."""
        return {seat for seat, held in enumerate(self.roles) if held is role}

    def brief(self) -> None:
        """The werewolves see each other."""
        for wolf, other in permutations(sorted(self.holders(Role.WEREWOLF)), 2):
            self.show_role(other, to=wolf)

    def deal(self, setup: Any, rng: hr.Rng) -> None:
        """The game begins at night."""
        self.lay(Table(phase=Phase.NIGHT))

    def may_speak(self, seat: int) -> bool:
        """Everyone talks by day."""
        return self.table.phase is Phase.DAY

    def others(self, seat: int) -> list[int]:
        return [other for other in range(self.game.players) if other != seat]

    def night_moves(self, seat: int) -> tuple[Any, ...]:
        """The drunk must take a card. Any other power may be left unused."""
        others = self.others(seat)
        match self.roles[seat]:
            case Role.SEER:
                return (Sleep(), *map(Look, others), *map(LookAtCentre, Centre))
            case Role.ROBBER:
                return (Sleep(), *map(Rob, others))
            case Role.TROUBLEMAKER:
                return (Sleep(), *map(Swap, combinations(others, 2)))
            case Role.DRUNK:
                return tuple(map(Take, Centre))
        return (Sleep(),)

    def ask_at_night(self) -> Choices:
        """Everyone moves at once, by the card that they were dealt."""
        return {seat: self.night_moves(seat) for seat in range(self.game.players)}

    @stage(Phase.NIGHT, ask=ask_at_night)
    def night(self, *moves: Any) -> None:
        """The powers take effect, and day breaks."""
        self.use_powers(*moves)
        self.table.phase = Phase.DAY

    def use_powers(self, *moves: Any) -> None:
        """The seer acts first, then the robber, the troublemaker and the drunk."""
        for seat, move in sorted(enumerate(moves), key=lambda m: NIGHT_MOVES.index(type(m[1]))):
            match move:
                case Look():
                    self.show_role(move.target, to=seat)
                case LookAtCentre():
                    for card in Centre:
                        if card is not move.skip:
                            self.show_spare(INDEX[card], to=seat)
                case Rob():
                    self.tell(seat, Robbed, target=move.target)
                    self.swap_roles(seat, move.target)
                    self.show_role(seat, to=seat)
                case Swap():
                    self.tell(seat, Swapped, seats=move.seats)
                    self.swap_roles(*move.seats)
                case Take():
                    self.tell(seat, Took, card=move.card)
                    self.swap_spare(seat, INDEX[move.card])

    def ask_for_votes(self) -> Choices:
        """Everyone votes at once, each against another."""
        seats = range(self.game.players)
        return {seat: tuple(map(VoteOut, self.others(seat))) for seat in seats}

    @stage(Phase.DAY, ask=ask_for_votes)
    def vote(self, *moves: VoteOut) -> None:
        """All who have the most votes die, unless nobody has more than one."""
        votes = tuple(move.target for move in moves)
        most = max(Counter(votes).values())
        dead = {seat for seat in votes if votes.count(seat) == most > 1}
        self.table.dead = tuple(sorted(dead))
        self.announce(Voted, votes=votes, dead=self.table.dead)

        wolves, tanner = self.holders(Role.WEREWOLF), self.holders(Role.TANNER)
        village = set(range(self.game.players)) - wolves - tanner
        if wolves & dead:
            self.finish(Team.VILLAGE, Reason.WEREWOLF_DIED, winners=village | (tanner & dead))
        elif tanner & dead:
            self.finish(Team.TANNER, Reason.TANNER_DIED)
        elif wolves:
            self.finish(Team.WEREWOLVES, Reason.WEREWOLVES_SURVIVED)
        elif dead:
            self.finish(None, Reason.INNOCENT_DIED)
        else:
            self.finish(Team.VILLAGE, Reason.PEACE)


class Belief(authoring.Belief[hr.View, Rules]):
    """Every card is seen before it has moved, so each look tells something of the deal."""

    def __init__(self, view: hr.View) -> None:
        super().__init__(view)
        #: What the viewer did in the night.
        self.own: Any = Sleep()
        self.partners: set[int] = set()

    def learn(self, event: Any) -> None:
        match event:
            case authoring.RoleSeen() if isinstance(self.own, Rob):
                self.deals.allow(self.own.target, [event.role])
            case authoring.RoleSeen():
                self.deals.allow(event.seat, [event.role])
                if event.step == 0:
                    self.partners.add(event.seat)
                else:
                    self.own = Look(event.seat)
            case authoring.SpareSeen():
                self.deals.allow(self.view.game.players + event.index, [event.role])
            case Robbed():
                self.own = Rob(event.target)
            case Swapped():
                self.own = Swap(event.seats)
            case Took():
                self.own = Take(event.card)

    def may_be(self, seat: int, role: Role) -> bool:
        """A werewolf has seen every other one among the players."""
        first = self.view.events[0] if self.view.seat is not None else None
        if first is None or first.role is not Role.WEREWOLF or seat == self.view.seat:
            return True
        return (role is Role.WEREWOLF) == (seat in self.partners)

    def hide(self, world: Rules, rng: Random) -> None:
        """Play the night again, with the viewer's own move and random ones for the others."""
        if world.table.phase is Phase.DAY:
            moves = {seat: rng.choice(legal) for seat, legal in world.ask_at_night().items()}
            if self.view.seat is not None and self.own in world.night_moves(self.view.seat):
                moves[self.view.seat] = self.own
            world.use_powers(*moves.values())


class Words(authoring.Words):
    endings: ClassVar = {
        Reason.WEREWOLF_DIED: "The village won: a werewolf died.",
        Reason.TANNER_DIED: "The tanner won by dying.",
        Reason.WEREWOLVES_SURVIVED: "The werewolves won: none of them died.",
        Reason.PEACE: "The village won: there was no werewolf, and nobody died.",
        Reason.INNOCENT_DIED: "Nobody won: there was no werewolf, but somebody died.",
    }

    def spare(self, index: int) -> str:
        return self.say("the {place} centre card", place=self.name(list(Centre)[index]))

    def event(self, event: Any) -> str:
        if not isinstance(event, Voted):
            return super().event(event)
        votes = self.series(
            self.say("{one} against {other}", one=self.who(seat), other=self.who(target))
            for seat, target in enumerate(event.votes)
        )
        return self.say("The vote killed {dead}: {votes}.", event, votes=votes)


authoring.register(
    OneNight,
    Rules,
    adds=[*NIGHT_MOVES, VoteOut, Robbed, Swapped, Took, Voted],
    inference=Belief,
    text=Words,
)

if __name__ == "__main__":
    print(text.recap(hr.play(OneNight().start(), heuristic_bot)))
