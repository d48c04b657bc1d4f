"""What one view says of the seatings, by its clues, its proofs and the talk."""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from operator import mul
from typing import Any, ClassVar

from hiddenroles.bots.listening import Side, heard, roles_on, statements_in
from hiddenroles.bots.odds import HIDDEN, KEY, Layout, Odds, as_plain, parts_of
from hiddenroles.bots.policy import Style, Styles
from hiddenroles.bots.reading import Clue, Reading, after, odds_of
from hiddenroles.core.events import BaseEvent
from hiddenroles.core.rules import cast_of
from hiddenroles.core.view import View
from hiddenroles.inference.belief import Belief
from hiddenroles.inference.deals import Roles
from hiddenroles.talk import hidden_teams

#: Whether an event is a ground to accuse some seats or to vouch for them, and those seats.
Sign = tuple[bool, tuple[int, ...]]
_NO_STYLE = (Style({"prior": 1, "among bots": 1}),) * 2
_layout = lru_cache(32)(Layout)
_first = lru_cache(32)(Reading.first)


class Model:
    """What one view's behaviour says. A game's subclass adds the clues.

    It is for games in which a seat's team follows from its role and the table.
    """

    #: The team that is the hidden side.
    team: ClassVar[Any]
    #: The key role, which need not be dealt.
    key: ClassVar[Any] = None
    #: Whether the game's ``Belief.allows`` may depend on more than the side.
    entangled = False
    #: The seats that have openly left the main team.
    converts: Side = frozenset()

    def __init__(self, view: View, styles: Styles = _NO_STYLE) -> None:
        self.view, self.styles, self.hidden = view, styles, roles_on(view.game, self.team)
        self.layout = _layout(view.game.players, cast_of(view.game), self.hidden, self.key)
        #: The kinds that may be seen to play openly for their side.
        self.bold: tuple[int, ...] = (HIDDEN, KEY) if self.key in self.hidden else (HIDDEN,)
        #: What all have seen, in order.
        self.clues: list[Clue] = []

    def sign(self, event: object) -> Sign | None:
        """Return what a public event is a ground for."""

    def looks(self) -> list[tuple[BaseEvent, int]]:
        """Return each public event in which the viewer saw a seat's team, with that seat."""
        return []

    def private_clues(self) -> Iterable[Clue]:
        """Return what only the viewer has seen, and proves nothing."""
        return ()

    @cached_property
    def public(self) -> Reading:
        """What the table can work out."""
        return reduce(after, self.clues, _first(self.layout, self.styles, self.bold))

    @cached_property
    def weights(self) -> Sequence[float]:
        """Per seating, the weight of each such deal for the viewer."""
        return odds_of(reduce(after, self.private_clues(), self.public)).weights

    def __call__(self, roles: Roles) -> float:
        return self.weights[self.layout.places[self.layout.seating(roles)]]

    @cached_property
    def silent(self) -> Odds:
        """The odds by all that the viewer knows, but for talk."""
        if len(self.layout.cast) > len(self.layout.seats):  # A seating has no spare roles.
            return odds_of(self.public)
        weights = [0.0] * len(self.weights)
        for place, _, count in parts_of(self.layout, tuple(Belief.of(self.view).deals._cells)):
            weights[place] += count * self.weights[place]
        return Odds(self.layout, weights)

    @cached_property
    def odds(self) -> Odds:
        """The odds by all that the viewer knows."""
        return self._with_talk(self.silent)

    @cached_property
    def face(self) -> Odds:
        """The odds that the viewer would hold with no role to hide, and nothing seen in secret."""
        return self._with_talk(as_plain(odds_of(self.public), self.view.seat))

    def _with_talk(self, odds: Odds) -> Odds:
        if not statements_in(self.view):
            return odds
        layout, game = self.layout, self.view.game
        if self.key in roles_on(game, *hidden_teams(game)) - self.hidden:
            sides = [
                side | {key} | self.converts for side, key in layout.seatings if key is not None
            ]
            return Odds(layout, list(map(mul, odds.weights, heard(self.view, sides, odds.weights))))
        factors = heard(self.view, layout.sides, odds.sides)
        return Odds(layout, [x * factors[n // layout.run] for n, x in enumerate(odds.weights)])
