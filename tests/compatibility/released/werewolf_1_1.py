"""Werewolf, a game of one's own, for 6 to 12 players. Run it to watch bots play a game.

Importing this file registers the game, so that every part of the library can host it.
"""

from __future__ import annotations

from collections import Counter
from enum import StrEnum, auto
from itertools import permutations
from random import Random
from typing import ClassVar

import attrs

import hiddenroles as hr
from hiddenroles import authoring, text
from hiddenroles.authoring import Choices, PerSeat, Seat, Seats, option, stage

# The pieces


class Role(StrEnum):
    VILLAGER = auto()
    SEER = auto()
    WOLF = auto()


class Team(StrEnum):
    VILLAGE = auto()
    WOLVES = auto()


class Reason(StrEnum):
    NO_WOLVES_LEFT = auto()
    VILLAGE_OVERRUN = auto()


class Phase(StrEnum):
    NIGHT = auto()
    DAY = auto()


@authoring.table
class Table:
    """All that is public."""

    phase: Phase
    night: int
    alive: Seats


# The moves


@attrs.frozen
class Sleep(authoring.BaseMove):
    """Do nothing until morning."""


@attrs.frozen
class Attack(authoring.BaseMove):
    """As a wolf, name tonight's victim."""

    target: Seat


@attrs.frozen
class Inspect(authoring.BaseMove):
    """As the seer, see a player's role."""

    target: Seat


@attrs.frozen
class Accuse(authoring.BaseMove):
    """Vote to banish a player."""

    target: Seat


Move = Sleep | Attack | Inspect | Accuse

# The events


@authoring.event
class NightFell(authoring.BaseEvent):
    """The village went to sleep."""

    night: int


@authoring.event
class PackChose(authoring.PrivateEvent):
    """The living wolves saw whom each of them named."""

    victims: PerSeat[Seat | None]


@authoring.event
class Killed(authoring.BaseEvent):
    """The wolves' victim was found in the morning."""

    victim: Seat


@authoring.event
class Voted(authoring.BaseEvent):
    """The votes were shown. Nobody is banished after a tie."""

    votes: PerSeat[Seat | None]
    banished: Seat | None


Event = authoring.CommonEvent[Role, Team, Reason] | NightFell | PackChose | Killed | Voted

# The game


@attrs.frozen
class Setup(authoring.BaseSetup[Role]):
    """The roles to fix, if any."""


@attrs.frozen
class Werewolf(hr.Game["State", Setup]):
    """Wolves hide among the villagers, and know each other. The village wins when no wolf is left,
    and the wolves win when they are half of the living. The dead show their roles, and are silent.
    """

    name: ClassVar[str] = "werewolf"

    players: int = option(8, "How many people play.", low=6, high=12)
    seer: bool = option(True, "One villager may see a role each night.")


class State(hr.State[Werewolf, Table, Role, Team, Reason, Move, "View"]):
    """A game of Werewolf at one moment."""


@attrs.frozen(kw_only=True)
class View(hr.View[State, Werewolf, Table, Role, Team, Reason, Move, Event]):
    """What one player knows."""


# The rules


class Rules(authoring.Rules[Werewolf, Table, Role]):
    def cast(self) -> tuple[Role, ...]:
        """A quarter of the table are wolves."""
        special = (Role.WOLF,) * (self.game.players // 4) + (Role.SEER,) * self.game.seer
        return special + (Role.VILLAGER,) * (self.game.players - len(special))

    def team_of(self, seat: int) -> Team:
        """The seer is on the village's side."""
        return Team.WOLVES if self.roles[seat] is Role.WOLF else Team.VILLAGE

    def wolves(self) -> list[int]:
        """Return the wolves' seats, dead or alive."""
        return [seat for seat, role in enumerate(self.roles) if role is Role.WOLF]

    def brief(self) -> None:
        """The wolves see each other."""
        for wolf, other in permutations(self.wolves(), 2):
            self.show_role(other, to=wolf)

    def deal(self, setup: Setup, rng: hr.Rng) -> None:
        """The game begins at night."""
        self.lay(Table(phase=Phase.NIGHT, night=1, alive=tuple(range(self.game.players))))
        self.announce(NightFell, night=1)

    def may_speak(self, seat: int) -> bool:
        """The living talk by day."""
        return self.table.phase is Phase.DAY and seat in self.table.alive

    # The night

    def night_moves(self, seat: int) -> tuple[Move, ...]:
        """A wolf must attack, the seer may inspect, and anyone else sleeps."""
        others = [other for other in self.table.alive if other != seat]
        if self.roles[seat] is Role.WOLF:
            return tuple(Attack(other) for other in others if other not in self.wolves())
        if self.roles[seat] is Role.SEER:
            return (Sleep(), *map(Inspect, others))
        return (Sleep(),)

    def ask_at_night(self) -> Choices:
        """All the living move, so that being awake gives nobody away."""
        return {seat: self.night_moves(seat) for seat in self.table.alive}

    @stage(Phase.NIGHT, ask=ask_at_night)
    def night(self, *moves: Move) -> None:
        """The seer may see a role. The wolves kill a player, by lot if they name several."""
        named: dict[int, int] = {}
        for seat, move in zip(self.to_act, moves, strict=True):
            if isinstance(move, Inspect):
                self.show_role(move.target, to=seat)
            elif isinstance(move, Attack):
                named[seat] = move.target
        for wolf in named:
            self.tell(wolf, PackChose, victims=self.per_seat(named))
        victim, _ = self.chance("victim").choice(sorted(named.values()))
        self.announce(Killed, victim=victim)
        self.eliminate(victim)
        if self.outcome is None:
            self.table.phase = Phase.DAY

    # The day

    def ask_for_votes(self) -> Choices:
        """The living vote at once, each against another."""
        alive = self.table.alive
        return {seat: tuple(Accuse(other) for other in alive if other != seat) for seat in alive}

    @stage(Phase.DAY, ask=ask_for_votes)
    def vote(self, *moves: Accuse) -> None:
        """Whoever has the most votes is banished, and a tie spares everyone."""
        votes = {seat: move.target for seat, move in zip(self.to_act, moves, strict=True)}
        (top, most), (_, second) = Counter(votes.values()).most_common(2)
        banished = top if most > second else None
        self.announce(Voted, votes=self.per_seat(votes), banished=banished)
        if banished is not None:
            self.eliminate(banished)
        if self.outcome is None:
            self.table.phase = Phase.NIGHT
            self.table.night += 1
            self.announce(NightFell, night=self.table.night)

    # Either

    def per_seat(self, targets: dict[int, int]) -> tuple[int | None, ...]:
        """Return each seat's target, or ``None`` where it named nobody."""
        return tuple(targets.get(seat) for seat in range(self.game.players))

    def eliminate(self, seat: int) -> None:
        """The dead show their role. The game ends when none or half of the living are wolves."""
        self.table.alive = tuple(other for other in self.table.alive if other != seat)
        self.reveal_role(seat)
        wolves = sum(wolf in self.table.alive for wolf in self.wolves())
        if wolves == 0:
            self.finish(Team.VILLAGE, Reason.NO_WOLVES_LEFT)
        elif 2 * wolves >= len(self.table.alive):
            self.finish(Team.WOLVES, Reason.VILLAGE_OVERRUN)


# Its words


class Words(authoring.Words[View]):
    """Sentences for what the plain words say badly, and more ways to type a move."""

    def event(self, event: Event) -> str:
        match event:
            case NightFell():
                return self.say("Night {night} fell.", event)
            case PackChose():
                return self.say("The wolves chose: {picks}.", picks=self.picks(event.victims))
            case Killed():
                return self.say("The wolves killed {victim}.", event)
            case Voted():
                sentence = "The village banished {banished}. Votes: {picks}."
                return self.say(sentence, event, picks=self.picks(event.votes))
        return super().event(event)

    def picks(self, targets: PerSeat[Seat | None]) -> str:
        return self.series(
            self.say("{one} against {other}", one=self.who(seat), other=self.who(target))
            for seat, target in enumerate(targets)
            if target is not None
        )

    def status(self, view: View) -> str:
        return self.say("It is {phase} {night}.", view.table)

    def goal(self, view: View) -> str:
        if view.team is Team.WOLVES:
            return self.say("You win when half of the living are wolves.")
        return self.say("You win when the village has banished every wolf.")

    def ending(self, team: Team, reason: Reason) -> str:
        return self.say("The {team} won: {reason}.", team=self.name(team), reason=self.name(reason))

    def ways(self, view: View, move: Move) -> str:
        match move:
            case Sleep():
                return self.term("answer", "[go to] sleep|{pass}")
            case Attack():
                return self.term("answer", "(attack|kill) {target}")
            case Accuse():
                return self.term("answer", "(accuse|banish|{vote} [for|against]) {target}")
        return super().ways(view, move)


# A bot, for empty seats


def bot(view: View, rng: Random) -> Move:
    """Go after a known wolf, spare a known friend, and inspect whoever is still unknown."""

    def appeal(move: Move) -> int:
        if isinstance(move, Sleep):
            return 0
        role = view.known_roles[move.target]
        if role is None:
            return 1
        enemy = (role is Role.WOLF) != (view.role is Role.WOLF)
        return 2 if enemy and isinstance(move, Accuse) else -1

    return max(rng.sample(view.legal_moves, len(view.legal_moves)), key=appeal)


authoring.register(Werewolf, Rules, View, text=Words, bot=bot)

if __name__ == "__main__":
    end = hr.play(Werewolf().start(), bot)
    for event in end.observe(None).events:
        print(text.describe(event))
