"""Rules of thumb for Grün Rot Schwarz.

Humanity votes out whoever reports high or shields a suspect, and takes a token unless it is close
to a win. The aliens push the total as hard as they dare. The activists hold it down, and vote out
those who stand in the way of the tokens.
"""

from functools import cached_property
from random import Random

from hiddenroles.authoring import clockwise, other_than
from hiddenroles.bots.odds import Odds
from hiddenroles.bots.picking import best, of_kind

from . import moves
from .clues import Clues
from .game import View
from .knowledge import Knowledge
from .model import Phase, Role, Team

#: The share of a die's faces, from the top, that an alien picks from when nothing is at stake.
GREED = 0.1
#: How often an alien takes an early token.
COVER = 0.1
#: How often an alien votes as a human would.
COVER_VOTE = 0.6
#: The suspicion from which a human expects the last alien to be voted out.
CORNERED = 0.5
#: How much suspicion it is worth to a human that a seat competes for the tokens.
RIVALRY = 1
#: The weight of joining the votes that a seat had in the tied ballot.
BANDWAGON = 0.05


class Player:
    """One seat's reading of the game."""

    def __init__(self, view: View, seat: int, rng: Random) -> None:
        self.view, self.table, self.seat, self.rng = view, view.table, seat, rng
        self.players = view.game.players
        self.clues = Clues(view)
        known = Knowledge.of(view)
        self.last_votes, self.refusals = known.votes[-1] if known.votes else (), known.refusals

    def known(self, role: Role) -> list[int]:
        return [seat for seat, seen in enumerate(self.view.known_roles) if seen is role]

    @property
    def odds(self) -> Odds:
        return self.clues.odds

    @cached_property
    def covers(self) -> bool:
        """Whether an alien votes as a human would."""
        return self.table.phase is not Phase.NIGHT and self.rng.random() < COVER_VOTE

    @cached_property
    def unconverted(self) -> tuple[int, ...]:
        """The living who still need a token. The Activist, known or not, needs none."""
        return other_than(self.table.alive, *self.table.tokens, *self.known(Role.ACTIVIST))

    @property
    def activist_lives(self) -> bool:
        return all(seat in self.table.alive for seat in self.known(Role.ACTIVIST))

    def nights_to_roll(self, seat: int) -> int:
        """Return in how many evenings a seat rolls: with no roller yet, the average."""
        if self.table.roller is None:
            return len(self.table.alive) // 2
        order = clockwise((self.table.roller + 1) % self.players, self.players)
        return [other for other in order if other in self.table.alive].index(seat) + 1

    @property
    def last_alien(self) -> bool:
        return any(seat not in self.table.alive for seat in self.known(Role.ALIEN))

    @property
    def needs_an_alien(self) -> bool:
        """Whether one alien is left, and humanity has a known member to win with if it goes."""
        members = {*self.known(Role.HUMAN), *self.known(Role.DETECTIVE)} - {*self.table.tokens}
        return self.view.game.revision > 1 and self.last_alien and bool(members)

    def threat(self, seat: int) -> float:
        """Return how much the viewer gains if a seat is eliminated."""
        suspicion, role = self.odds.suspicion[seat], self.view.known_roles[seat]
        # Whoever may falsify a report wants to roll soon.
        in_the_way = self.nights_to_roll(seat) < self.nights_to_roll(self.seat)
        if self.view.team is Team.ALIENS and role is Role.ALIEN:
            return -10
        if self.view.team is Team.ALIENS and not self.covers:
            accuser = bool(self.last_votes) and self.last_votes[seat] in self.known(Role.ALIEN)
            converts = 2 * (role is Role.ACTIVIST) + (seat in self.table.tokens)
            return converts + 0.3 * in_the_way + 0.1 * accuser
        if self.view.team is Team.ACTIVISTS:
            if role is Role.ACTIVIST:
                return -2
            if self.needs_an_alien:
                return (seat in self.unconverted) - 2 * suspicion
            if seat not in self.unconverted:
                return suspicion - 1.5
            # If the aliens go before the last human is converted, humanity wins.
            return 0.3 * in_the_way + 0.1 * min(self.refusals[seat], 1) - 0.4 * suspicion
        # The fewer who lack a token, the likelier that a human is offered a way over.
        return suspicion + RIVALRY * (self.activist_lives and seat in self.unconverted)

    def vote(self, move: moves.VoteOut) -> float:
        tied = self.last_votes if self.table.phase is Phase.SECOND_VOTE else ()
        backers = tied.count(move.target) - (bool(tied) and tied[self.seat] == move.target)
        return self.threat(move.target) + BANDWAGON * backers

    def accepts_token(self) -> bool:
        """A human changes sides unless humanity is close to a win. To an alien it is cover."""
        if self.view.team is Team.ACTIVISTS:
            return True
        if self.view.team is Team.ALIENS:
            return len(self.unconverted) > self.players - 3 and self.rng.random() < COVER
        cornered = max(self.odds.suspicion[seat] for seat in self.table.alive) > CORNERED
        return not (self.last_alien and cornered)

    def report(self) -> moves.Report:
        reports = of_kind(self.view.legal_moves, moves.Report)
        if self.view.team is not Team.ALIENS:
            return reports[0]
        # Close to the limit, there is no time left for the table to act on a suspicion.
        if self.table.total + 2 * reports[-1].face > self.view.game.limit:
            return reports[-1]
        plausible = self.rng.choice(reports[int(len(reports) * (1 - GREED)) :])
        return moves.Report(max(plausible.face, self.view.roll or 0))

    def power(self, move: moves.Move) -> float:
        """Return the worth of a move in the discussion or the night."""
        match move:
            case moves.OfferToken():
                return (2 - self.odds.suspicion[move.target]) / (1 + self.refusals[move.target])
            case moves.GiveToken():
                # By night it cannot be refused.
                return 1 + self.refusals[move.target]
            case moves.Murder():
                immune = self.view.known_roles[move.target] is Role.ACTIVIST
                return -1 if immune else 1 + self.threat(move.target)
            case moves.Investigate():
                return self.odds.doubt(move.target) - 0.01
            case moves.CheckRoll():
                assert self.table.roller is not None
                return self.odds.doubt(self.table.roller) - 0.5
        return 0


def choose(view: View, rng: Random) -> moves.Move:
    """Return a move for a seat that has a choice."""
    assert view.seat is not None
    player = Player(view, view.seat, rng)
    match view.table.phase:
        case Phase.VOTE | Phase.SECOND_VOTE:
            return best(of_kind(view.legal_moves, moves.VoteOut), player.vote, rng)
        case Phase.OFFER:
            return moves.AnswerOffer(player.accepts_token())
        case Phase.EVENING:
            return player.report()
    return best(view.legal_moves, player.power, rng)
