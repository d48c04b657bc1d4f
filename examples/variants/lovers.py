"""The Resistance with two more roles, and a second way to assassinate."""

from itertools import combinations, permutations
from typing import Any, ClassVar

import attrs

import hiddenroles as hr
from hiddenroles import authoring
from hiddenroles.authoring import Choices, Seat, Seats, minus, new_member, option, wording
from hiddenroles.games import resistance
from hiddenroles.games.resistance import Reason, Role, Team

LOVERS = TRISTAN, ISOLDE = new_member(Role, "tristan"), new_member(Role, "isolde")
LOVERS_ASSASSINATED = new_member(Reason, "lovers_assassinated")


@attrs.frozen
class Lovers(resistance.Resistance):
    """Tristan and Isolde are two members of the resistance who see each other. The Assassin may
    name the two of them in place of Merlin, and wins for the spies if both are right.
    """

    name: ClassVar[str] = "lovers"
    title: ClassVar[str] = "The Resistance with Tristan and Isolde"

    characters: tuple[Role, ...] = option(
        (Role.MERLIN,),
        "Roles with powers, besides the lovers. Merlin is needed.",
        choices=[Role.MERLIN, Role.PERCIVAL, Role.MORGANA, Role.MORDRED, Role.OBERON],
        kw_only=True,
    )

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        if Role.MERLIN not in self.characters:
            raise hr.SetupError("characters needs merlin, or there is no assassination")
        if Role.PERCIVAL in self.characters and self.players == 5:
            raise hr.SetupError("with the lovers and merlin, percival needs 6 players")


@wording("Name {seats} as the lovers", kind="Name the lovers")
@attrs.frozen
class NameLovers(authoring.BaseMove):
    """Name the two players whom you take for Tristan and Isolde."""

    seats: Seats = attrs.field(converter=authoring.as_seats)


@wording("{seat} named {seats} as the lovers.")
@authoring.event
class LoversNamed(authoring.BaseEvent):
    """The Assassin named two players as the lovers."""

    seat: Seat
    seats: Seats


class Rules(resistance.Rules):
    def cast(self) -> tuple[Role, ...]:
        """The lovers take the places of two plain members of the resistance."""
        return (*minus(super().cast(), Role.RESISTANCE, Role.RESISTANCE), *LOVERS)

    def brief(self) -> None:
        """The lovers see each other."""
        super().brief()
        for one, other in permutations(map(self.roles.index, LOVERS)):
            self.show_role(other, to=one)

    def ask_to_assassinate(self) -> Choices:
        """The Assassin names another seat as Merlin, or two as the lovers."""
        ((assassin, moves),) = super().ask_to_assassinate().items()
        others = [move.target for move in moves]
        return {assassin: moves + tuple(map(NameLovers, combinations(others, 2)))}

    def assassinate(self, move: resistance.Assassinate | NameLovers) -> None:
        """Naming Merlin, or both lovers, wins for the spies."""
        if not isinstance(move, NameLovers):
            super().assassinate(move)
            return
        self.announce(LoversNamed, seat=self.to_act[0], seats=move.seats)
        self.table.asked = None
        if all(self.roles[seat] in LOVERS for seat in move.seats):
            self.end(Team.SPIES, LOVERS_ASSASSINATED)
        else:
            self.end(Team.RESISTANCE, Reason.THREE_SUCCESSES)


class Knowledge(resistance.Knowledge):
    """The ending tells whether the two who were named are the lovers."""

    pair: Seats = ()

    def learn(self, event: Any) -> None:
        super().learn(event)
        if isinstance(event, LoversNamed):
            self.pair = event.seats
        elif isinstance(event, resistance.GameEnded) and self.pair:
            if event.reason is LOVERS_ASSASSINATED:
                self.deals.at_least(2, self.pair, LOVERS)
            else:
                self.deals.at_least(1, self.pair, list(Role))  # The roles of the base game.


class Words(resistance.Words):
    """These tables add to the base game's."""

    roles: ClassVar = {TRISTAN: "Tristan", ISOLDE: "Isolde"}
    names: ClassVar = {Role: roles}
    endings: ClassVar = {LOVERS_ASSASSINATED: "The spies won: they named both lovers."}

    def goal(self, view: resistance.View) -> str:
        also = self.say("The spies also win if the Assassin names both lovers.")
        return f"{super().goal(view)} {also}"


authoring.register(
    Lovers,
    Rules,
    adds=[*LOVERS, LOVERS_ASSASSINATED, NameLovers, LoversNamed],
    inference=Knowledge,
    text=Words,
)
