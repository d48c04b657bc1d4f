"""The rules of Grün Rot Schwarz, in the order of play."""

from __future__ import annotations

from functools import lru_cache

from hiddenroles import Rng, SetupError, authoring
from hiddenroles.authoring import (
    Choices,
    checked_int,
    deal_deck,
    each,
    next_living,
    other_than,
    plus,
    put,
    register,
    shared,
    stage,
)

from . import events
from .game import GruenRotSchwarz, View
from .model import (
    CAST,
    COOLDOWN,
    FIRST_NIGHT,
    ActionCard,
    Phase,
    Reason,
    Role,
    Setup,
    Table,
    Team,
    team_of,
)
from .moves import (
    AnswerOffer,
    CheckRoll,
    GiveToken,
    Investigate,
    Move,
    Murder,
    OfferToken,
    Pass,
    Report,
    VoteOut,
)

# Python 3.11 is slow to look up an enum's members, and every day needs these.
ALIEN, DETECTIVE, ACTIVIST = Role.ALIEN, Role.DETECTIVE, Role.ACTIVIST

PASS = (Pass(),)
CHECK = (CheckRoll(),)
ANSWERS = each(AnswerOffer, (False, True))
DAYTIME = frozenset({Phase.DISCUSSION, Phase.OFFER, Phase.VOTE, Phase.SECOND_VOTE})


class Rules(authoring.Rules[GruenRotSchwarz, Table, Role, Team, Reason]):
    """The rulebook of Grün Rot Schwarz. Subclass it for a variant."""

    #: The face-down action cards, top card first.
    deck: tuple[ActionCard, ...] = ()
    #: The latest evening's true face.
    roll: int = 0
    #: Per seat, the first night on which its power is free; ``None`` if it has none.
    ready: tuple[int | None, ...] = ()
    #: ``Setup.roller`` and ``Setup.rolls``.
    first_roller: int | None = None
    fixed_rolls: tuple[int, ...] = ()

    # The deal

    def cast(self) -> tuple[Role, ...]:
        """There are two aliens, the Detective, the Activist and the Scientist among the humans."""
        return CAST[self.game.players]

    def team_of(self, seat: int) -> Team:
        """A token converts a member of humanity, and nobody else."""
        return team_of(self.roles[seat], seat in self.table.tokens)

    def brief(self) -> None:
        """Nobody sees another role yet. Each knows from which night its own power is free."""
        self.ready = tuple(map(FIRST_NIGHT.get, self.roles))

    def deal(self, setup: Setup, rng: Rng) -> None:
        """The action cards are shuffled, and the game opens on day 1."""
        self.deck = deal_deck(self.game.cards, setup.cards, "cards", rng)
        if setup.roller is not None:
            self.first_roller = checked_int(setup.roller, "roller", 0, self.game.players - 1)
        self.fixed_rolls = setup.rolls or ()
        if len(self.fixed_rolls) > len(setup.cards or ()):
            raise SetupError(
                "rolls needs cards for as many nights, since a card says which die it is"
            )
        for face, card in zip(self.fixed_rolls, self.deck, strict=False):
            if face not in self.game.dice[card.colour]:
                raise SetupError(f"rolls has a {face} for the {card.colour} die, which has none")
        self.lay(
            Table(
                phase=Phase.DISCUSSION,
                day=1,
                alive=tuple(range(self.game.players)),
                draw_size=len(self.deck),
            )
        )
        self.announce(events.DayStarted, day=1)

    # The day

    def ask_to_close(self) -> Choices:
        """The living close the discussion at once, but the Activist may offer a token instead."""
        choices: dict[int, tuple[Move, ...]] = dict.fromkeys(self.table.alive, PASS)
        activist = self.roles.index(ACTIVIST)
        if activist in choices:
            choices[activist] += each(OfferToken, without_token(self.table, activist))
        return choices

    @stage(Phase.DISCUSSION, ask=ask_to_close)
    def close_discussion(self, *moves: Pass | OfferToken) -> None:
        """An offer is made openly, and shows the Activist to all."""
        for seat, move in zip(self.to_act, moves, strict=True):
            if isinstance(move, OfferToken):
                self.announce(events.TokenOffered, seat=seat, target=move.target)
                self.reveal_role(seat)
                self.table.phase = Phase.OFFER
                self.table.asked = move.target
                return
        self.call_vote()

    def ask_about_offer(self) -> Choices:
        """The seat takes the token or refuses it."""
        assert self.table.asked is not None
        return {self.table.asked: ANSWERS}

    @stage(Phase.OFFER, ask=ask_about_offer)
    def answer_offer(self, move: AnswerOffer) -> None:
        """A token taken by day rules out giving one that night."""
        (seat,) = self.to_act
        self.announce(events.OfferAnswered, seat=seat, accepted=move.accept)
        self.table.asked = None
        if move.accept:
            self.take_token(seat)
            self.wait(ACTIVIST, until=self.table.day + 1)
        if not self.end_if_over():
            self.call_vote()

    def take_token(self, seat: int) -> None:
        """A member of humanity learns in secret that it has joined the activists."""
        if self.team_of(seat) is Team.HUMANITY:
            self.tell(seat, events.Converted)
        self.table.tokens = plus(self.table.tokens, seat)

    def call_vote(self) -> None:
        """There is no vote on the day after one that eliminated someone."""
        if self.table.day >= self.table.next_vote_day:
            self.table.phase = Phase.VOTE
        else:
            self.announce(events.VoteSkipped)
            self.start_evening()

    def ask_for_votes(self) -> Choices:
        """The living vote at once, each against another."""
        return ballots(self.table.alive)

    @stage(Phase.VOTE, Phase.SECOND_VOTE, ask=ask_for_votes)
    def vote(self, *moves: VoteOut) -> None:
        """Whoever has the most votes is out. A tie is voted on once more, and then spares all."""
        votes: list[int | None] = [None] * self.game.players
        counts = [0] * self.game.players
        for seat, move in zip(self.to_act, moves, strict=True):
            votes[seat] = move.target
            counts[move.target] += 1
        most = max(counts)
        eliminated = counts.index(most) if counts.count(most) == 1 else None
        self.announce(events.Voted, votes=tuple(votes), eliminated=eliminated)
        if eliminated is not None:
            self.eliminate(eliminated)
            self.table.next_vote_day = self.table.day + 2
            if not self.end_if_over():
                self.start_evening()
        elif self.table.phase is Phase.VOTE:
            self.table.phase = Phase.SECOND_VOTE
        else:
            self.start_evening()

    def eliminate(self, seat: int) -> None:
        """An eliminated seat shows its role."""
        self.table.alive = other_than(self.table.alive, seat)
        self.reveal_role(seat)

    # The evening

    def start_evening(self) -> None:
        """The roller turns up an action card, and rolls its die in secret."""
        roller = self.next_roller()
        if not self.deck:
            self.deck, _ = self.chance("reshuffle").shuffled(self.game.cards)
            self.announce(events.Reshuffled, draw_size=len(self.deck))
        card, self.deck = self.deck[0], self.deck[1:]
        if self.table.day <= len(self.fixed_rolls):
            self.roll = self.fixed_rolls[self.table.day - 1]
        else:
            self.roll, _ = self.chance("roll").choice(self.game.dice[card.colour])
        self.announce(events.CardTurned, roller=roller, card=card)
        self.tell(roller, events.DieRolled, face=self.roll)
        self.table.phase = Phase.EVENING
        self.table.roller = roller
        self.table.card = card
        self.table.reported = None
        self.table.draw_size = len(self.deck)

    def next_roller(self) -> int:
        """The first roller is random, and then the die passes to the next living seat."""
        if self.table.roller is not None:
            return next_living(self.table.roller, self.table.alive)
        if self.first_roller is not None:
            return next_living(self.first_roller - 1, self.table.alive)
        return self.chance("roller").choice(self.table.alive)[0]

    def ask_for_report(self) -> Choices:
        """Humanity must name the true face. Any other team may name any face of the die."""
        roller, card = self.table.roller, self.table.card
        assert roller is not None
        assert card is not None
        if may_falsify(self.team_of(roller)):
            return {roller: each(Report, plus(self.game.dice[card.colour]))}
        return {roller: each(Report, (self.roll,))}

    @stage(Phase.EVENING, ask=ask_for_report)
    def report(self, move: Report) -> None:
        """The face plus the card's modifier, but at least 1, is added to the total."""
        assert self.table.card is not None
        added = added_by(move.face, self.table.card)
        total = self.table.total + added
        self.announce(
            events.Reported, roller=self.to_act[0], face=move.face, added=added, total=total
        )
        self.table.phase = Phase.NIGHT
        self.table.total = total
        self.table.reported = move.face
        if not self.end_if_over():
            self.announce(events.NightStarted, night=self.table.day)
            if self.table.day == 1:
                self.aliens_meet()

    # The night

    def aliens(self) -> tuple[int, int]:
        """Return the aliens' seats, dead or alive."""
        first = self.roles.index(ALIEN)
        return first, self.roles.index(ALIEN, first + 1)

    def aliens_meet(self) -> None:
        """The living aliens learn each other when the first night begins."""
        one, other = self.aliens()
        for seat, viewer in (one, other), (other, one):
            if viewer in self.table.alive:
                self.show_role(seat, to=viewer)

    def ask_at_night(self) -> Choices:
        """All the living move, so that being awake gives nobody away."""
        choices: dict[int, tuple[Move, ...]] = dict.fromkeys(self.table.alive, PASS)
        for seat in self.table.alive:
            ready = self.ready[seat]
            if ready is not None and ready <= self.table.day:
                choices[seat] += self.night_moves(seat)
        return choices

    def night_moves(self, seat: int) -> tuple[Move, ...]:
        """Aliens murder, the Detective investigates, the Activist gives, the Scientist checks."""
        role = self.roles[seat]
        if role is ALIEN:
            return each(Murder, other_than(self.table.alive, *self.aliens()))
        if role is DETECTIVE:
            return each(Investigate, other_than(self.table.alive, seat))
        if role is ACTIVIST:
            return each(GiveToken, without_token(self.table, seat))
        return CHECK

    @stage(Phase.NIGHT, ask=ask_at_night)
    def night(self, *moves: Move) -> None:
        """Every power takes effect before the victim dies."""
        table = self.table
        assert table.roller is not None
        named: dict[int, int] = {}
        for seat, move in zip(self.to_act, moves, strict=True):
            match move:
                case Pass():
                    continue
                case Murder():
                    named[seat] = move.target
                    continue
                case CheckRoll():
                    falsified = table.reported != self.roll
                    self.tell(seat, events.RollChecked, roller=table.roller, falsified=falsified)
                case Investigate():
                    self.show_role(move.target, to=seat)
            self.rest(self.roles[seat])
        # The morning's news comes after, in a fixed order: by seat, it would tell who sits where.
        for move in moves:
            if isinstance(move, GiveToken):
                self.announce(events.TokenFound, seat=move.target)
                self.take_token(move.target)
        if named:
            self.murder(named)
        if not self.end_if_over():
            table.phase = Phase.DISCUSSION
            table.day += 1
            self.announce(events.DayStarted, day=table.day)

    def murder(self, named: dict[int, int]) -> None:
        """Chance picks between two victims. The Activist survives, and the aliens see who it is."""
        victims = sorted(set(named.values()))
        victim = victims[0] if len(victims) == 1 else self.chance("victim").choice(victims)[0]
        living = [alien for alien in self.aliens() if alien in self.table.alive]
        choices = tuple(map(named.get, range(self.game.players)))
        for alien in living:
            self.tell(alien, events.VictimChosen, choices=choices, victim=victim)
        if self.roles[victim] is ACTIVIST:
            self.announce(events.MurderFailed)
            for alien in living:
                self.show_role(victim, to=alien)
        else:
            self.announce(events.Murdered, seat=victim)
            self.eliminate(victim)
            self.rest(ALIEN)

    def rest(self, role: Role) -> None:
        """A power that was used needs some nights to recover."""
        self.wait(role, until=self.table.day + COOLDOWN[role])

    def wait(self, role: Role, until: int) -> None:
        """Keep the power of a role, for both aliens alike, from being used before a night."""
        for seat in self.aliens() if role is ALIEN else (self.roles.index(role),):
            self.ready = put(self.ready, seat, max(until, self.ready[seat] or 0))

    # The end

    def end_if_over(self) -> bool:
        """End the game if it is over. Winners score 2, and humanity 1 if the activists win."""
        end = last_standing(self.roles, self.table.alive, self.table.tokens, self.game.revision)
        if self.table.total > self.game.limit:
            end = Team.ALIENS, Reason.DICE_TOTAL
        if end is None:
            return False
        team, reason = end
        points = {Team.HUMANITY: int(team is Team.ACTIVISTS), team: 2}
        self.table.phase = Phase.OVER
        scores = [points.get(self.team_of(seat), 0) for seat in range(self.game.players)]
        self.finish(team, reason, tuple(scores))
        return True

    # What a seat may say and see

    def may_speak(self, seat: int) -> bool:
        """The living talk by day."""
        return self.table.phase in DAYTIME and seat in self.table.alive

    def default_move(self, seat: int) -> object:
        """A timer reports truly, and votes against the next seat, so that absent seats tie."""
        if self.table.phase is Phase.EVENING:
            return shared(Report, self.roll)
        if self.table.phase in (Phase.VOTE, Phase.SECOND_VOTE):
            return shared(VoteOut, next_living(seat, self.table.alive))
        return super().default_move(seat)

    def see_roll(self, seat: int | None) -> int | None:
        """The roller alone sees the die, while reporting."""
        reporting = seat == self.table.roller and self.table.phase is Phase.EVENING
        return self.roll if reporting else None

    def see_next_power_night(self, seat: int | None) -> int | None:
        """A seat knows when its own power is free."""
        return None if seat is None else self.ready[seat]


def without_token(table: Table, activist: int) -> tuple[int, ...]:
    return other_than(table.alive, activist, *table.tokens)


@lru_cache(256)
def ballots(alive: tuple[int, ...]) -> Choices:
    return {seat: each(VoteOut, other_than(alive, seat)) for seat in alive}


def added_by(face: int, card: ActionCard) -> int:
    return max(1, face + card.modifier)


def may_falsify(team: Team) -> bool:
    return team is not Team.HUMANITY


def last_standing(
    roles: tuple[Role, ...], alive: tuple[int, ...], tokens: tuple[int, ...], revision: int
) -> tuple[Team, Reason] | None:
    """Return the ending, if any, that follows from who is left."""
    aliens, all_converted = 0, True
    for seat in alive:
        if roles[seat] is ALIEN:
            aliens += 1
        if roles[seat] is not ACTIVIST and seat not in tokens:
            all_converted = False
    if aliens == len(alive):
        return Team.ALIENS, Reason.EARTH_EMPTIED
    if aliens:
        return (Team.ACTIVISTS, Reason.ALL_CONVERTED) if all_converted else None
    # Both aliens are out, so humanity wins if it has a member left. Revision 1 needs a living one.
    seats = alive if revision == 1 else range(len(roles))
    if any(team_of(roles[seat], seat in tokens) is Team.HUMANITY for seat in seats):
        return Team.HUMANITY, Reason.ALIENS_ELIMINATED
    return Team.ACTIVISTS, Reason.ALL_CONVERTED


register(
    GruenRotSchwarz,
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
