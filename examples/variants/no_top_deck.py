"""A house rule for Secret Hitler."""

from typing import ClassVar

import attrs

from hiddenroles import authoring
from hiddenroles.games import secret_hitler as sh

DEADLOCK = authoring.new_member(sh.Reason, "deadlock")


@attrs.frozen
class NoTopDeck(sh.SecretHitler):
    """A full election tracker enacts nothing. It wins the game for the Fascists."""

    name: ClassVar[str] = "no_top_deck"


class Rules(sh.Rules):
    def resolve_full_tracker(self) -> None:
        self.end(sh.Team.FASCIST, DEADLOCK)


class Words(sh.Words):
    FULL_TRACKER = "At 3, the Fascists win"
    endings: ClassVar = {DEADLOCK: "The Fascists won: the election tracker was full."}

    def goal(self, view: sh.View) -> str:
        return f"{super().goal(view)} {self.say('A full tracker wins for the Fascists.')}"


authoring.register(NoTopDeck, Rules, adds=[DEADLOCK], text=Words)
