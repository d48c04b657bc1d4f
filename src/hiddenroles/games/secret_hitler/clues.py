"""The features by which each role picks seats and votes, and what such moves tell.

A move has features that anyone would weigh, which come from the odds that its seat would hold as a
Liberal, and *motives*, which depend on its role and on the roles of those concerned.
"""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from math import exp
from typing import NamedTuple

from hiddenroles.authoring import BaseEvent, next_living, other_than
from hiddenroles.bots.listening import CONFESSION, Side
from hiddenroles.bots.model import Model, Sign
from hiddenroles.bots.odds import KEY, KINDS, LEAST, Odds, as_plain
from hiddenroles.bots.policy import Features, Style, Styles, fitted, named
from hiddenroles.bots.reading import Clue, Mark, Pulls, Reading, odds_of

from . import events
from .game import View, hitler_sees, tiles_of
from .knowledge import Knowledge, Round
from .model import HAND, Policy, Role, Team
from .rules import term_limits
from .sessions import TARGETS, Board, Session, Stack, Tiles

POWERS = {
    events.Investigated: "investigate",
    events.SpecialElectionCalled: "elect",
    events.Executed: "execute",
}
#: How much worse than most a seat or a government must look to count as suspect.
SUSPECT = 0.04
#: What a voter's motives depend on: the kinds in office, and whether the Fascists can block.
CASES = {case: n for n, case in enumerate(product(KINDS, KINDS, (False, True)))}


class Pick(NamedTuple):
    """A President picked a seat: as Chancellor, or for a power."""

    board: Board
    verb: str
    president: int
    alive: tuple[int, ...]
    barred: tuple[int, ...] = ()
    target: int = 0

    def features(self, odds: Odds, seat: int) -> Features:
        verb, stage = self.verb, self.board.stage
        least = min(
            [odds.suspicion[s] for s in other_than(self.alive, self.president, *self.barred)]
        )
        return {
            f"{verb}: suspicion": odds.suspicion[seat],
            f"{verb}: suspicion, {stage}": odds.suspicion[seat],
            f"{verb}: most trusted": exp(20 * min(0, least - odds.suspicion[seat])),
            f"{verb}: doubt": odds.doubt(seat),
            f"{verb}: may be Hitler, {stage}": odds.key[seat],
            f"{verb}: next President": seat == next_living(self.president, self.alive),
        }

    def motives(self, kind: int, target: int, suspect: bool) -> Features:
        board = self.board
        names = [f"{self.verb}: {who} picks {TARGETS[target]}" for who in board.knowers(kind)]
        own = [f"{self.verb}: {TARGETS[kind]} picks a suspect, sees {board.hitler_sees}"]
        names += own * (suspect and kind > 0)
        return named(*names, *[f"{name}, {board.stage}" for name in names])

    def told(self, reading: Reading) -> Reading:
        layout, own = reading.layout, as_plain(odds_of(reading), self.president)
        seats = {self.target, *other_than(self.alive, self.president, *self.barred)}
        options = {seat: self.features(own, seat) for seat in seats}
        suspects = [x > SUSPECT for x in standing(own, self.alive)]
        kinds = layout.kinds[self.president], layout.kinds[self.target]

        def chances(style: Style) -> list[float]:
            appeals = [exp(style.score(options[s])) if s in seats else 0 for s in layout.seats]
            pairs = list(zip(appeals, suspects, strict=True))
            tables = [
                [appeal * pull for appeal, suspect in pairs for pull in pulls[suspect]]
                for pulls in _leanings(Pick(self.board, self.verb, 0, ()), style)
            ]
            even, spot = style.noisy(0, len(seats)), len(KINDS) * self.target
            taken = [[(1 - style["noise"]) * x for x in table[spot:]] for table in tables]
            return [
                even + taken[kind][target] / sum(get(tables[kind]))
                for get, kind, target in zip(layout.getters, *kinds, strict=True)
            ]

        return reading.moved(self.president, chances)


def standing(odds: Odds, alive: tuple[int, ...]) -> list[float]:
    """Return how much worse than most each seat looks, to one that is sure of itself."""
    mean = sum([odds.suspicion[seat] for seat in alive]) / (len(alive) - 1)
    return [suspicion - mean for suspicion in odds.suspicion]


@lru_cache(512)
def _leanings(pick: Pick, style: Style) -> list[Pulls]:
    """Return, by the President's kind, a factor by whether a seat is suspect and by its kind."""
    return [
        [
            [exp(style.score(pick.motives(kind, x, suspect))) for x in KINDS]
            for suspect in (False, True)
        ]
        for kind in KINDS
    ]


class Election(NamedTuple):
    """The table voted on a government."""

    board: Board
    president: int
    chancellor: int
    alive: tuple[int, ...]
    tracker: int
    votes: tuple[bool | None, ...] = ()

    def approval(self, odds: Odds, seat: int) -> tuple[Features, tuple[str, str]]:
        """Return the features of a seat's ja, its place in the election, and how that looks."""
        suspicion, stage = standing(odds, self.alive), self.board.stage
        place = {self.president: "President", self.chancellor: "Chancellor"}.get(seat, "outside")
        president, chancellor = suspicion[self.president], suspicion[self.chancellor]
        following = next_living(self.president, self.alive)
        suspect = president + chancellor > SUSPECT
        return {
            f"vote: {place}": 1,
            f"vote: {place}, sees {self.board.hitler_sees}": 1,
            f"vote: {stage}": 1,
            f"vote: tracker at {self.tracker}": 1,
            f"vote: tracker at {self.tracker}, {stage}": 1,
            "vote: suspicion of the President": president,
            "vote: suspicion of the Chancellor": chancellor,
            "vote: the greater suspicion": max(president, chancellor),
            "vote: suspect": suspect,
            f"vote: suspicion of the President, {stage}": president,
            f"vote: suspicion, tracker at {self.tracker}": president + chancellor,
            f"vote: suspicion, {stage}": president + chancellor,
            f"vote: may be Hitler, {stage}": odds.key[self.chancellor],
            "vote: suspicion of the next President": suspicion[following],
        }, ("last chance" if self.tracker > 1 else place, "suspect" if suspect else "trusted")

    def blocks(self, fascists: Side) -> bool:
        """Return whether the Fascists are enough to block every government."""
        return 2 * len(fascists.intersection(self.alive)) >= len(self.alive)

    def told(self, reading: Reading) -> Reading:
        odds, layout = odds_of(reading), reading.layout
        approvals = [self.approval(as_plain(odds, seat), seat) for seat in layout.seats]
        appeals = [(x, partial(_pulls, self.board, place)) for x, place in approvals]
        blocks = [self.blocks(side) for side in layout.sides for _ in range(layout.run)]
        offices = layout.kinds[self.president], layout.kinds[self.chancellor]
        cases = [CASES[case] for case in zip(*offices, blocks, strict=True)]
        return reading.voted(self.votes, appeals, cases)


def vote_motives(
    board: Board, place: tuple[str, str], kind: int, president: int, chancellor: int, blocks: bool
) -> Features:
    """Return a seat's motives for a ja, by its own kind and those in office."""
    government = TARGETS[chancellor] if chancellor or not president else "a Fascist President"
    facts = [board.stage, *place, f"sees {board.hitler_sees}"]
    own = [f"vote: {TARGETS[kind]}, {fact}" for fact in facts] * (kind > 0)
    facts += [f"under {TARGETS[president > 0]}, {board.stage}", *["with a blocking share"] * blocks]
    names = [f"vote: {who} on {government}" for who in board.knowers(kind)]
    return named(*own, *names, *[f"{name}, {fact}" for name in names for fact in facts])


@lru_cache(2048)
def _pulls(board: Board, place: tuple[str, str], style: Style) -> Pulls:
    return [[exp(style.score(vote_motives(board, place, k, *x))) for x in CASES] for k in KINDS]


class Report(NamedTuple):
    """A President said what an investigation showed."""

    board: Board
    president: int
    target: int
    party: Team | None = None

    def options(self, kind: int, target: int) -> dict[Team | None, Features]:
        name = f"report: {TARGETS[kind > 0]} on {TARGETS[target > 0]}"
        hitler = [f"report: Hitler on {TARGETS[target > 0]}"] * (kind == KEY)
        return {
            party: named(*[f"{x}, says {party or 'nothing'}" for x in (name, *hitler)])
            for party in (None, *Team)
        }

    def told(self, reading: Reading) -> Reading:
        kinds, options = reading.layout.kinds, {x: self.options(*x) for x in product(KINDS, KINDS)}

        def chances(style: Style) -> list[float]:
            said = {pair: style.chance(self.party, own) for pair, own in options.items()}
            return [said[x] for x in zip(kinds[self.president], kinds[self.target], strict=True)]

        return reading.moved(self.president, chances)


class Confession(NamedTuple):
    """A seat made a claim that convicts it. Among people, that is often a slip of the finger."""

    seat: int

    def told(self, reading: Reading) -> Reading:
        kinds = reading.layout.kinds[self.seat]
        return reading.moved(
            self.seat, lambda style: [1 if x else style.get("slip", 1 / CONFESSION) for x in kinds]
        )


class Clues(Model):
    """What each round suggests."""

    team = Team.FASCIST
    key = Role.HITLER

    def __init__(self, view: View, styles: Styles | None = None) -> None:
        super().__init__(view, styles or fitted(__package__))
        game, self.known = view.game, Knowledge.of(view)
        self.board = Board(0, tiles_of(game)[0], game.hitler_zone, hitler_sees(game))
        self.alive = tuple(self.layout.seats)
        #: Each pile as the table knows it, with the rounds that its sessions belong to.
        self.stacks: dict[int, tuple[Stack, list[Round]]] = {}
        #: Who peeked at the next three tiles, and the claim.
        self.peek: tuple[int, int | None] | None = None
        tracker, barred = 0, tuple[int, ...]()
        for past in self.known.rounds:
            board, president, chancellor = self.board, past.president, past.chancellor
            self.clues.append(Pick(board, "nominate", president, self.alive, barred, chancellor))
            if past.votes:
                election = Election(board, president, chancellor, self.alive, tracker, past.votes)
                self.clues.append(election)
                tracker = 0 if past.policy else tracker + 1
            if past.session or past.policy:
                self.legislate(past)
                barred = term_limits(self.alive, president, chancellor) if past.session else ()

    def legislate(self, past: Round) -> None:
        board, president, chancellor = self.board, past.president, past.chancellor
        if past.session and board.fascist >= board.zone:
            self.clues.append(Mark(chancellor, (1, 1, LEAST)))
        if past.policy is None:
            return
        liberal = int(past.policy is Policy.LIBERAL)
        self.board = board.after(liberal)
        if past.session and past.session.enacted:
            claims = tuple(past.claims.items())
            self.draw(past, Session(board, HAND, president, chancellor, liberal, claims, self.peek))
        else:
            self.draw(past, Session(board, 1, enacted=liberal))
        self.peek = None
        if past.peek:
            self.peek = president, past.peek.liberal
            if (past.peek.liberal or 0) > self.liberals_left(self.board):
                self.clues.append(Confession(president))
        if power := past.power:
            verb = POWERS[type(power)]
            self.clues.append(Pick(self.board, verb, president, self.alive, (), power.target))
            if past.report:
                self.clues.append(Report(self.board, president, power.target, past.report.party))
            if isinstance(power, events.Executed):
                self.alive = other_than(self.alive, power.target)
                self.clues.append(Mark(power.target, (1, 1, LEAST)))

    def liberals_left(self, board: Board) -> int:
        return int(self.view.game.liberal_tiles - board.liberal)

    def draw(self, past: Round, session: Session) -> None:
        stock = self.liberals_left(session.board)
        if past.pile not in self.stacks:
            size = len(self.known.piles[0].deck) + tiles_of(self.view.game)[0]
            size -= session.board.liberal + session.board.fascist
            self.stacks[past.pile] = Stack(size, stock), []
        stack, rounds = self.stacks[past.pile]
        claims = dict(session.claims)
        for held, said in session.claims:
            if session.convicts(held, said) or (said or 0) > stock:
                # It counts as the plainest claim and then some, so to confess never pays.
                self.clues.append(Confession(past.president if held == HAND else past.chancellor))
                claims[held] = session.enacted
        session = session._replace(claims=tuple(claims.items()))
        longer = stack._replace(sessions=(*stack.sessions, session))
        self.stacks[past.pile] = longer, [*rounds, past]
        self.clues.append(Tiles(longer, stack))

    def private_clues(self) -> Iterator[Clue]:
        for stack, rounds in self.stacks.values():
            seen = tuple(
                session._replace(drawn=draw.liberals_drawn, passed=draw.liberals_passed)
                if (draw := past.session) and draw.enacted
                else session
                for session, past in zip(stack.sessions, rounds, strict=True)
            )
            if seen != stack.sessions:
                yield Tiles(stack._replace(sessions=seen), stack)

    def sign(self, event: object) -> Sign | None:
        match event:
            case events.PolicyEnacted(chancellor=int(chancellor)):
                return event.policy is Policy.FASCIST, (chancellor,)
            case events.PoliciesClaimed(liberal=0):
                return True, (event.seat,)
            case events.PartyClaimed(party=Team.FASCIST):
                return True, (event.seat, event.target)
            case events.PartyClaimed(party=Team.LIBERAL):
                return False, (event.target,)
        return None

    def looks(self) -> list[tuple[BaseEvent, int]]:
        powers = [past.power for past in self.known.rounds if not self.view.game.claims]
        looks = [power for power in powers if isinstance(power, events.Investigated)]
        return [(event, event.target) for event in looks if event.president == self.view.seat]
