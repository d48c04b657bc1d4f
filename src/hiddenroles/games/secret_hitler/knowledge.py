"""What a seat's events prove in Secret Hitler: the roles, the tiles and each round."""

from functools import cached_property
from itertools import accumulate
from random import Random

import attrs

from hiddenroles import Said, authoring

from . import events
from .game import View, tiles_of
from .model import HAND, Policy, Reason, Role, Team
from .rules import Rules
from .tiles import Draw, Pile, Tiles

_HITLERS_ENDINGS = (Reason.HITLER_ELECTED, Reason.HITLER_EXECUTED)
_HITLER_RULE = "The game ends exactly when Hitler is executed, or is elected late in the game."


@attrs.define
class Round:
    """What happened from one nomination to the next."""

    president: int
    chancellor: int
    votes: tuple[bool | None, ...] = ()
    #: The tiles of an elected government.
    session: Draw | None = None
    #: The policy that the government or the tracker enacted.
    policy: Policy | None = None
    #: How many Liberal tiles were claimed, by how many tiles the claimant held.
    claims: dict[int, int | None] = attrs.Factory(dict)
    #: The event in which the President used a power on a seat.
    power: events.Investigated | events.SpecialElectionCalled | events.Executed | None = None
    #: What the President claimed of an investigation, and of a peek.
    report: events.PartyClaimed | None = None
    peek: events.PeekClaimed | None = None
    #: Which pile the policy came from, counted from 0.
    pile: int = 0


class Knowledge(authoring.Belief[View, Rules]):
    """What a view of Secret Hitler proves."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.fascist_policies, deck = tiles_of(view.game)
        self.rounds: list[Round] = []
        #: The latest round, or a blank one before the first nomination.
        self.round = Round(0, 0)
        self.piles = [Pile(deck)]
        #: The tiles that a government holds now.
        self.session: Draw | None = None
        #: The seat that was just executed, or elected in the Hitler zone. It is taken for Hitler
        #: exactly if the next event ends the game. A variant in which that fails sets ``None``.
        self.on_trial: int | None = None
        for seat, party in enumerate(view.known_parties):
            if party is not None:
                self.see_party(seat, party)

    def learn(self, event: events.Event) -> None:
        if self.on_trial is not None and not isinstance(event, Said):
            ended = isinstance(event, events.GameEnded) and event.reason in _HITLERS_ENDINGS
            narrow = self.deals.allow if ended else self.deals.forbid
            narrow(self.on_trial, [Role.HITLER], _HITLER_RULE)
            self.on_trial = None
        match event:
            case events.Nominated():
                self.round = Round(event.president, event.chancellor)
                self.rounds.append(self.round)
            case events.Voted():
                self.round.votes = event.votes
                if event.approved:
                    self.take_office()
            case events.RoundStarted() | events.TrackerAdvanced() | events.PoliciesPassed():
                pass  # These are common, and need not try every case below.
            case events.PolicyEnacted():
                self.enact(event)
            case events.PoliciesDrawn():
                self.begin_session().hand = event.policies
            case events.PolicyDiscarded():
                self.begin_session().discarded = event.policy
            case events.PoliciesReceived():
                self.begin_session().passed = event.policies
            case events.VetoAnswered(agreed=True):
                self.session = None
            case events.Reshuffled() if self.piles[-1].draws:
                self.reshuffle()
            case events.PoliciesSeen():
                self.require(len(event.policies) == HAND, "a peek shows three tiles")
                self.see_top(event.policies)
            case events.PartySeen():
                self.see_party(event.seat, event.party)
            case events.Investigated() | events.SpecialElectionCalled():
                self.round.power = event
            case events.Executed():
                self.round.power, self.on_trial = event, event.target
            case events.PoliciesClaimed():
                self.round.claims[event.held] = event.liberal
            case events.PartyClaimed():
                self.round.report = event
            case events.PeekClaimed():
                self.round.peek = event
            case events.GameEnded(reason=Reason.HITLER_ELECTED) if self.session:
                self.piles[-1].put_back()
                self.session = self.round.session = None

    def take_office(self) -> None:
        self.begin_session()
        if self.fascist_policies >= self.view.game.hitler_zone:
            self.on_trial = self.round.chancellor

    def enact(self, event: events.PolicyEnacted) -> None:
        draw = self.refilled_pile().draw(1) if event.chancellor is None else self.begin_session()
        draw.enacted = self.round.policy = event.policy
        self.round.pile = len(self.piles) - 1
        self.fascist_policies += event.policy is Policy.FASCIST
        self.session = None

    def see_party(self, seat: int, party: Team) -> None:
        """Note that a seat is in this party."""
        narrow = self.deals.allow if party is Team.FASCIST else self.deals.forbid
        narrow(seat, self.rules.FASCIST_ROLES, "An investigation shows the true party.")

    # The tiles

    def refilled_pile(self) -> Pile:
        """Return the pile, after a reshuffle that is due: ``reconstruct`` may not be told of it."""
        if self.piles[-1].size < HAND:
            self.reshuffle()
        return self.piles[-1]

    def see_top(self, tiles: Tiles) -> None:
        """Note that the viewer saw these tiles on top of the draw pile, top first."""
        self.require(self.refilled_pile().peek(tiles), "an earlier peek showed other tiles")

    def lose_top(self, count: int) -> None:
        """Note that so many tiles, fewer than three, went from the draw pile to the discards."""
        self.refilled_pile().draw(count)

    def reshuffle(self) -> None:
        self.require(len(self.piles) < 50, "it has too many rounds")
        self.piles.append(Pile(self.piles[-1].deck, self.piles[-1]))

    def begin_session(self) -> Draw:
        """Return the government's tiles, and draw them if it has none yet."""
        if self.session is None:
            self.session = self.round.session = self.refilled_pile().draw(HAND)
        return self.session

    @cached_property
    def layouts(self) -> tuple[Tiles, list[tuple[Tiles, Tiles, Tiles]], list[int]]:
        """The known top of the pile; each hand, rest and discard pile; and their odds, added up."""
        pile, table = self.piles[-1], self.view.table
        self.require(pile.size == table.draw_size, "the draw pile has another size")
        stock = self.remaining(pile.deck, pile.enacted())
        odds = pile.layouts(held=len(stock) - table.draw_size - table.discard_size)
        ways = [(hand, rest) for hand, rest in odds if self.view.hand in ((), hand)]
        self.require(ways, "no order of the tiles fits what was seen")
        layouts = [(h, rest, self.remaining(stock, h + pile.top + rest)) for h, rest in ways]
        return pile.top, layouts, list(accumulate(odds[way] for way in ways))

    # Sampled worlds

    def recall(self, world: Rules) -> None:
        powers = [past.power for past in self.rounds]
        world.investigations = tuple(
            (power.president, power.target)
            for power in powers
            if isinstance(power, events.Investigated)
        )
        world.power_due = self.round.policy is Policy.FASCIST

    def hide(self, world: Rules, rng: Random) -> None:
        top, layouts, odds = self.layouts
        ((world.hand, rest, world.discards),) = rng.choices(layouts, cum_weights=odds)
        world.deck = (*top, *sorted(rest, key=lambda _: rng.random()))
