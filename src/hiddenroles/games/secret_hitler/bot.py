"""The bot for Secret Hitler, which plays its own style of the model.

A Fascist works out the odds that it would have as a Liberal, and its motives bend the choice.
"""

from collections.abc import Callable
from random import Random

from hiddenroles.authoring import other_than
from hiddenroles.bots.odds import KEY, PLAIN, Odds, Seating
from hiddenroles.bots.policy import Features, Styles

from . import moves
from .clues import SUSPECT, Clues, Election, Pick, Report, standing, vote_motives
from .game import View
from .model import HAND, Phase, Policy, Role, Team
from .sessions import Session, burial, peek_claims
from .tiles import Draw

Options = dict[moves.Move, Features]
PICKS: dict[Phase, tuple[str, Callable[[int], moves.Move]]] = {
    Phase.NOMINATION: ("nominate", moves.Nominate),
    Phase.INVESTIGATION: ("investigate", moves.Investigate),
    Phase.SPECIAL_ELECTION: ("elect", moves.CallSpecialElection),
    Phase.EXECUTION: ("execute", moves.Execute),
}


class Player:
    """One seat's choice."""

    def __init__(self, view: View, styles: Styles | None = None) -> None:
        assert view.seat is not None
        self.view, self.table, self.seat = view, view.table, view.seat
        self.clues = Clues(view, styles)
        self.board, self.round = self.clues.board, self.clues.known.round
        # A sampled world keeps no memory of tiles, and there the bot tells the plainest story.
        self.tiles = self.round.session or Draw((None,))
        self.kinds = [
            KEY if role is Role.HITLER else int(party is Team.FASCIST)
            for role, party in zip(view.known_roles, view.known_parties, strict=True)
        ]

    @property
    def odds(self) -> Odds:
        # With claims, a Liberal has told the table all that it has seen.
        informed = self.view.team is Team.LIBERAL and not self.view.game.claims
        return self.clues.odds if informed else self.clues.face

    def options(self, truth: Seating | None = None) -> Options:
        """Return the moves that the model chooses among. Fitting gives it the true seating."""
        if truth:
            self.kinds = [
                KEY if s == truth.key else int(s in truth.side) for s in self.clues.layout.seats
            ]
        table, kinds, past = self.table, self.kinds, self.round
        kind = kinds[self.seat]
        partner = kinds[past.chancellor if self.seat == past.president else past.president]
        held = self.view.hand.count(Policy.LIBERAL)
        match table.phase:
            case phase if phase in PICKS:
                return self.picks()
            case Phase.VOTE:
                government = past.president, past.chancellor
                election = Election(self.board, *government, table.alive, table.election_tracker)
                features, place = election.approval(self.odds, self.seat)
                fascists = frozenset(seat for seat, own in enumerate(kinds) if own)
                case = kinds[past.president], kinds[past.chancellor], election.blocks(fascists)
                motives = vote_motives(self.board, place, kind, *case)
                return {moves.Vote(True): features | motives, moves.Vote(False): {}}
            case Phase.DISCARD:
                buried = burial(self.board, "discard", held, kind, partner)
                return {moves.Discard(Policy.LIBERAL): buried, moves.Discard(Policy.FASCIST): {}}
            case Phase.ENACT if held == 1:
                buried = burial(self.board, "enact", held, kind, partner)
                return {moves.Enact(Policy.FASCIST): buried, moves.Enact(Policy.LIBERAL): {}}
            case Phase.POLICY_CLAIM | Phase.PEEK_CLAIM:
                claims = self.claims(kind, partner).items()
                return {moves.Pass() if n is None else moves.ClaimPolicies(n): x for n, x in claims}
            case Phase.PARTY_CLAIM if past.power:
                report = Report(self.board, self.seat, past.power.target)
                reports = report.options(kind, kinds[past.power.target]).items()
                return {moves.ClaimParty(to) if to else moves.Pass(): x for to, x in reports}
        return {}

    def picks(self) -> Options:
        (verb, move), alive, odds = PICKS[self.table.phase], self.table.alive, self.odds
        seats = [seat for seat in alive if move(seat) in self.view.legal_moves]
        pick = Pick(self.board, verb, self.seat, alive, other_than(alive, *seats))
        looks = standing(odds, alive)
        return {
            move(seat): pick.features(odds, seat)
            | pick.motives(self.kinds[self.seat], self.kinds[seat], looks[seat] > SUSPECT)
            for seat in seats
        }

    def claims(self, kind: int, partner: int) -> dict[int | None, Features]:
        if self.table.phase is Phase.PEEK_CLAIM:
            top = self.clues.known.piles[-1].top
            return peek_claims(top.count(Policy.LIBERAL) if top else 1, kind)
        tiles, enacted = self.tiles, int(self.tiles.enacted is Policy.LIBERAL)
        passed = enacted if tiles.liberals_passed is None else tiles.liberals_passed
        drawn = passed if tiles.liberals_drawn is None else tiles.liberals_drawn
        size, held = (HAND, drawn) if self.seat == self.round.president else (HAND - 1, passed)
        before = self.board._replace(
            liberal=self.board.liberal - enacted, fascist=self.board.fascist - 1 + enacted
        )
        return Session(before, HAND, enacted=enacted).options(size, held, passed, kind, partner)


def choose(view: View, rng: Random) -> moves.Move:
    """Return a move for a seat that has a choice."""
    player = Player(view)
    if options := player.options():
        return player.clues.public.style.pick(options, rng)
    liberal = player.kinds[player.seat] == PLAIN
    if view.table.phase is Phase.VETO:
        return moves.AnswerVeto(liberal != bool(player.tiles.liberals_passed))
    enact = moves.Enact(Policy.LIBERAL if liberal else Policy.FASCIST)
    return enact if enact in view.legal_moves else moves.ProposeVeto()
