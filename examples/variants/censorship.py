"""Secret Hitler with one more presidential power, which has its own phase, move and events."""

from typing import Any, ClassVar

import attrs

import hiddenroles as hr
from hiddenroles import authoring
from hiddenroles.authoring import Choices, Seat, new_member, option, put, stage, wording
from hiddenroles.games import secret_hitler as sh

CENSORSHIP = new_member(sh.Power, "censorship")
CENSORING = new_member(sh.Phase, "censoring")


@attrs.frozen
class Censorship(sh.SecretHitler):
    """One Fascist policy gives the power of censorship, in place of any printed one: the President
    looks at the top tile of the draw pile, and chooses whether to discard it.
    """

    name: ClassVar[str] = "censorship"
    title: ClassVar[str] = "Secret Hitler with censorship"

    censor_at: int = option(
        2, "Which Fascist policy gives censorship.", low=1, high=5, kw_only=True
    )


@wording("Discard it", when={"discard": True}, ways="discard [it]")
@wording("Leave it", ways="(leave|keep) [it]")
@attrs.frozen
class Censor(authoring.BaseMove):
    """Discard the top tile face down, or leave it there."""

    discard: bool


@wording("You saw that the top policy is {policy}.")
@authoring.event
class TopTileSeen(authoring.PrivateEvent):
    """The viewer, as President, saw the top tile."""

    policy: sh.Policy


@wording("{president} looked at the top policy, and discarded it.", when={"discarded": True})
@wording("{president} looked at the top policy, and left it there.")
@authoring.event
class Censored(authoring.BaseEvent):
    """The President discarded the top tile, or left it."""

    president: Seat
    discarded: bool


class Rules(sh.Rules):
    game: Censorship

    def deal(self, setup: sh.Setup, rng: hr.Rng) -> None:
        """Censorship goes on the Fascist track."""
        super().deal(setup, rng)
        self.table.powers = put(self.table.powers, self.game.censor_at - 1, CENSORSHIP)

    def start_power(self, power: sh.Power) -> None:
        """The President alone sees the top tile."""
        if power is CENSORSHIP:
            self.tell(self.table.president, TopTileSeen, policy=self.deck[0])
            self.table.phase = CENSORING
        else:
            super().start_power(power)

    def ask_to_censor(self) -> Choices:
        """The President may discard the tile."""
        return {self.table.president: (Censor(discard=False), Censor(discard=True))}

    @stage(CENSORING, ask=ask_to_censor)
    def censor(self, move: Censor) -> None:
        """Everyone sees whether it is discarded, but not what it is."""
        self.announce(Censored, president=self.table.president, discarded=move.discard)
        if move.discard:
            self.discard_tiles(self.draw_tiles(1))
            self.reshuffle_if_due()
        self.end_round()


class Knowledge(sh.Knowledge):
    """Without this, sampled worlds would have the wrong tiles, and ``check_game`` would say so."""

    def learn(self, event: Any) -> None:
        super().learn(event)
        if isinstance(event, TopTileSeen):
            self.see_top((event.policy,))
        elif isinstance(event, Censored) and event.discarded:
            self.lose_top(1)


authoring.register(
    Censorship,
    Rules,
    adds=[CENSORSHIP, CENSORING, Censor, TopTileSeen, Censored],
    inference=Knowledge,
)
