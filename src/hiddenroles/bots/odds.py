"""Bayes' rule over who is on the hidden side, and who has the key role, such as Merlin or Hitler.

Each game turns what was seen into clues. A clue says how likely it was under each such seating, at
a table of each style, so the style of the table is inferred along with the roles.
"""

from array import array
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache, reduce
from itertools import combinations
from math import exp, prod
from operator import itemgetter, mul
from typing import Any, ClassVar, NamedTuple, Protocol

from hiddenroles.bots.listening import Side, heard, roles_on, statements_in
from hiddenroles.bots.policy import Features, Style, Styles
from hiddenroles.core.events import BaseEvent
from hiddenroles.core.rules import cast_of
from hiddenroles.core.view import View
from hiddenroles.inference.belief import Belief
from hiddenroles.inference.deals import Cell, Roles, count_of, split
from hiddenroles.talk import hidden_teams

#: What a seat is in a seating. The key role may be on either side.
KINDS = PLAIN, HIDDEN, KEY = range(3)
#: However long a game is, no seating's weight rounds to 0.
LEAST = 1e-100
#: A style that is less likely than this is no longer worked out.
RULED_OUT = 1e-7
#: Below this chance that the table plays as the bot does, the bot plays as a guest.
STRANGE = 0.25
_ONE_STYLE = (Style(prior=1),)


class Seating(NamedTuple):
    side: Side
    key: int | None


def adder(places: Iterable[int]) -> Callable[[Sequence[float]], float]:
    """Return a quick function that adds up the items at these places of a list."""
    places = list(places)
    if len(places) < 2:
        return lambda items: items[places[0]] if places else 0.0
    get = itemgetter(*places)
    return lambda items: sum(get(items))


class Layout:
    """Every seating of one table, in a fixed order."""

    def __init__(self, players: int, cast: Roles, hidden: frozenset[Any], key: Any) -> None:
        self.cast, self.hidden, self.key, self.seats = cast, hidden, key, range(players)
        size = sum(role in hidden for role in cast)
        self.sides = [frozenset(side) for side in combinations(self.seats, size)]
        self.seatings = [
            Seating(side, seat)
            for side in self.sides
            for seat in (self.seats if key in cast else [None])
            if seat is None or (seat in side) == (key in hidden)
        ]
        self.places = {seating: place for place, seating in enumerate(self.seatings)}
        #: How many seatings in a row share a side.
        self.run = len(self.seatings) // len(self.sides)
        #: Per seat, its kind in each seating.
        self.kinds = [
            [KEY if seat == at else int(seat in side) for side, at in self.seatings]
            for seat in self.seats
        ]
        #: Per seating, what takes each seat's item from a list that has one per seat and kind.
        self.getters = [
            itemgetter(*[len(KINDS) * seat + kind for seat, kind in enumerate(kinds)])
            for kinds in zip(*self.kinds, strict=True)
        ]
        self.on_side = [adder(n for n, x in enumerate(self.sides) if s in x) for s in self.seats]
        self.as_key = [adder(n for n, x in enumerate(own) if x == KEY) for own in self.kinds]

    def seating(self, roles: Roles) -> Seating:
        """Return the seating of a deal."""
        side = frozenset(seat for seat, role in enumerate(roles) if role in self.hidden)
        return Seating(side, roles.index(self.key) if self.key in roles else None)

    def voted(
        self,
        style: Style,
        votes: Sequence[bool | None],
        appeals: Iterable[tuple[Features, Sequence[Sequence[float]]]],
        cases: Sequence[int],
    ) -> list[float]:
        """Return the chance of some votes in each seating, whose case the caller has numbered.

        Per seat, a yes has features, and by kind and case a factor on its odds.
        """
        tables: list[list[float]] = [[] for _ in range(max(cases) + 1)]
        for vote, (features, pulls) in zip(votes, appeals, strict=True):
            appeal = exp(style.score(features))
            for kind, row in enumerate(pulls):
                hidden = kind == HIDDEN or (kind == KEY and self.key in self.hidden)
                even = style.noisy(0, 2, hidden)
                for table, pull in zip(tables, row, strict=False):
                    yes = even + (1 - 2 * even) * appeal * pull / (1 + appeal * pull)
                    table.append(1 if vote is None else yes if vote else 1 - yes)
        return [prod(get(tables[case])) for get, case in zip(self.getters, cases, strict=True)]


class Odds:
    """A probability for each seating."""

    def __init__(self, layout: Layout, weights: Sequence[float]) -> None:
        self.layout, self.weights, self.total = layout, weights, sum(weights)
        runs = zip(*[iter(weights)] * layout.run, strict=True)
        #: The chance of each side of the layout.
        self.sides = [weight / self.total for weight in map(sum, runs)]
        #: Per seat, the chance that it is on the hidden side.
        self.suspicion = [add(self.sides) for add in layout.on_side]

    @cached_property
    def key(self) -> list[float]:
        """Per seat, the chance that it has the key role."""
        return [add(self.weights) / self.total for add in self.layout.as_key]

    def doubt(self, seat: int) -> float:
        """Return how much there is to learn about a seat: 0 if it is known, and at most 1."""
        return 4 * self.suspicion[seat] * (1 - self.suspicion[seat])


@lru_cache(64)
def as_plain(odds: Odds, seat: int) -> Odds:
    """Return the odds as a seat would hold them if it had no role to hide."""
    pairs = zip(odds.weights, odds.layout.kinds[seat], strict=True)
    return Odds(odds.layout, [0.0 if kind else weight for weight, kind in pairs])


class Clue(Hashable, Protocol):
    """Something that was seen."""

    def chances(self, odds: Odds, styles: Styles, /) -> Iterable[Iterable[float]]:
        """Yield, per style, how likely it was in each seating. The odds are the table's before."""


class Mark(NamedTuple):
    """Whatever the style, a seat has shown itself to be of each kind with these odds."""

    seat: int
    by_kind: tuple[float, float, float]

    def chances(self, odds: Odds, styles: Styles) -> list[list[float]]:
        return [[self.by_kind[kind] for kind in odds.layout.kinds[self.seat]]] * len(styles)


class Reading:
    """Per style and seating, its probability after some clues."""

    def __init__(self, layout: Layout, styles: Styles, joint: Iterable[Iterable[float]]) -> None:
        rows = dict(zip(styles, map(list, joint), strict=True))
        sums = {style: sum(row) for style, row in rows.items()}
        scale = 1 / sum(sums.values())
        #: The chance of each style that the table may still have.
        self.shares = {style: x * scale for style, x in sums.items() if x * scale > RULED_OUT}
        self.layout, self.styles = layout, tuple(self.shares)
        self.joint = [array("d", [x * scale + LEAST for x in rows[style]]) for style in self.styles]


@lru_cache(32)
def odds_of(reading: Reading) -> Odds:
    """Return the odds whatever the style."""
    return Odds(reading.layout, list(map(sum, zip(*reading.joint, strict=True))))


# Every decision reads the whole game again, and all but its last few clues are found here.
@lru_cache(1024, typed=True)
def after(reading: Reading, clue: Clue) -> Reading:
    """Apply Bayes' rule."""
    rows = zip(reading.joint, clue.chances(odds_of(reading), reading.styles), strict=True)
    return Reading(reading.layout, reading.styles, (map(mul, *pair) for pair in rows))


_layout = lru_cache(32)(Layout)


@lru_cache(32)
def _start(game: Any, hidden: frozenset[Any], key: Any, styles: Styles) -> Reading:
    layout = _layout(game.players, cast_of(game), hidden, key)
    styles = tuple(style for style in styles if style["prior"])
    priors = [[style["prior"]] * len(layout.seatings) for style in styles]
    return Reading(layout, styles, priors)


@lru_cache(32)
def parts_of(layout: Layout, cells: tuple[Cell, ...]) -> list[tuple[int, Cell, int]]:
    """Divide some deals by seating. Return each part with its seating's place and its size."""
    cast, places = layout.cast, layout.places
    return [
        (places[Seating(side, min(keys, default=None))], part, count)
        for cell in cells
        for side, by_side in split(cast, cell, layout.hidden)
        for keys, part in split(cast, by_side, [layout.key])
        if (count := count_of(cast, part))
    ]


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

    def __init__(self, view: View, styles: Styles = _ONE_STYLE) -> None:
        self.view, self.styles, self.hidden = view, styles, roles_on(view.game, self.team)
        self.start = _start(view.game, self.hidden, self.key, styles)
        self.layout = self.start.layout
        #: What all have seen, in order.
        self.clues: list[Clue] = []

    @staticmethod
    def sign(event: object) -> tuple[bool, tuple[int, ...]] | None:
        """Return whether a public event is a ground to accuse or to vouch for some seats."""

    @staticmethod
    def looks(view: Any) -> list[tuple[BaseEvent, int]]:
        """Return each public event in which the viewer saw a seat's team, with that seat."""
        return []

    def private_clues(self) -> Iterable[Clue]:
        """Return what only the viewer has seen, and proves nothing."""
        return ()

    @cached_property
    def public(self) -> Reading:
        """What the table can work out."""
        return reduce(after, self.clues, self.start)

    @property
    def style(self) -> Style:
        """The style to play. Its own kind would see through a move that strangers overlook."""
        *_, own, guest = self.styles
        return guest if self.public.shares.get(own, 0) < STRANGE else own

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
