"""The features by which each role plays tiles and makes claims, and what a pile's sessions tell.

Counts are of Liberal tiles. All sessions between two shuffles draw on the same few, so their chance
is a sum over all the hands that they can have held together.
"""

from __future__ import annotations

from functools import lru_cache
from math import comb
from operator import mul, truediv
from typing import NamedTuple

from hiddenroles.bots.odds import HIDDEN, KEY, LEAST, PLAIN, Layout
from hiddenroles.bots.policy import Features, Style, named
from hiddenroles.bots.reading import Reading

from .model import FASCIST_POLICIES_TO_WIN, HAND, LIBERAL_POLICIES_TO_WIN

TARGETS = ("a Liberal", "a Fascist", "Hitler")


class Board(NamedTuple):
    """The policies so far, and the options that bear on them."""

    liberal: int
    fascist: int
    zone: int
    hitler_sees: bool

    @property
    def stage(self) -> str:
        near = self.liberal == LIBERAL_POLICIES_TO_WIN - 1
        if self.fascist >= self.zone:
            near = near or self.fascist == FASCIST_POLICIES_TO_WIN - 1
            return "zone, near the end" if near else "zone"
        return "near the end" if near else "middle" if self.liberal + self.fascist > 1 else "early"

    def after(self, liberal: int) -> Board:
        return Board(
            self.liberal + liberal, self.fascist + 1 - liberal, self.zone, self.hitler_sees
        )

    def knowers(self, kind: int) -> tuple[str, ...]:
        """Return whose motives a seat has. One that knows no roles has only hunches."""
        if kind == KEY:
            return ("a Fascist", "Hitler") if self.hitler_sees else ("Hitler's hunch",)
        return ("a Fascist",) if kind == HIDDEN else ("a hunch",)


def burial(board: Board, verb: str, held: int, kind: int, partner: int) -> Features:
    """Return the features of throwing a Liberal tile away when there is a choice."""
    decides = board.liberal == LIBERAL_POLICIES_TO_WIN - 1
    decides = decides or board.fascist == FASCIST_POLICIES_TO_WIN - 1
    if kind == PLAIN:
        return named(f"{verb}: a Liberal with {held}")
    if decides:
        return named("bury: near the end", f"{verb}: near the end, with {held}")
    score = f"at {board.liberal} Liberal", f"at {board.fascist} Fascist"
    facts = f"with {held}", *score, board.stage, f"sees {board.hitler_sees}"
    ally = [f"{verb}: {who} beside {TARGETS[partner > 0]}" for who in board.knowers(kind)]
    return named(f"bury: {TARGETS[kind]}", *[f"{verb}: {TARGETS[kind]} {x}" for x in facts], *ally)


def peek_claims(held: int, kind: int) -> dict[int | None, Features]:
    """Return the features of each claim about a peek."""
    name = f"peek: {TARGETS[kind > 0]}"
    return {None: named(f"{name} says nothing")} | {
        said: named(f"{name} is off by {said - held}") for said in range(HAND + 1)
    }


class Session(NamedTuple):
    """Tiles that were drawn together, by a government or by the tracker. Unknown is ``None``."""

    board: Board
    size: int
    president: int = 0
    chancellor: int = 0
    enacted: int = 0
    #: Each claim, after the number of tiles that it is about.
    claims: tuple[tuple[int, int | None], ...] = ()
    #: Who peeked at these tiles, and the claim.
    peek: tuple[int, int | None] | None = None
    drawn: int | None = None
    passed: int | None = None

    def convicts(self, size: int, said: int | None) -> bool:
        """Return whether a claim is impossible, or admits to burying the Liberal tile on offer."""
        return said is not None and (said == 0 if self.enacted else said > 2 * (size == HAND))

    def options(
        self, size: int, held: int, passed: int, kind: int, partner: int
    ) -> dict[int | None, Features]:
        """Return the features of each claim by the President or the Chancellor."""
        options: dict[int | None, Features] = {None: named(f"claim: {TARGETS[kind > 0]} is silent")}
        for said in range(size + 1):
            names = [f"claim: {TARGETS[kind > 0]} is off by {said - held}"]
            if self.convicts(size, said):
                names += ["claim: convicts", *["claim: convicts a Fascist"] * (kind != PLAIN)]
            elif kind != PLAIN:
                names.append(f"claim: {said} for {held} of {size}, {passed} passed, {self.enacted}")
                if said and not self.enacted:
                    names += [f"claim: {TARGETS[kind]} quarrels, {self.board.stage}"]
                    knowers = self.board.knowers(kind)
                    names += [f"claim: {x} quarrels with {TARGETS[partner > 0]}" for x in knowers]
            options[said] = named(*names)
        return options


@lru_cache(4096)
def _kept(style: Style, board: Board, size: int, kind: int, partner: int) -> list[dict[int, float]]:
    """Return, by the tiles held, the chance of keeping each number of them."""
    verb, found = "discard" if size == HAND else "enact", [{0: 1.0}]
    for held in range(1, size):
        options = {held - 1: burial(board, verb, held, kind, partner), held: {}}
        found.append({keeps: style.chance(keeps, options) for keeps in options})
    return [*found, {size - 1: 1.0}]


@lru_cache(8192)
def _hands(session: Session, style: Style, president: int, chancellor: int) -> list[float]:
    """Return, by the tiles drawn, the orders of such a hand times the chance of what followed."""
    if session.size == 1:
        return [1 - session.enacted, session.enacted]
    passes = _kept(style, session.board, HAND, president, chancellor)
    enacts = _kept(style, session.board, HAND - 1, chancellor, president)
    hands = [0.0] * (HAND + 1)
    for drawn in range(HAND + 1) if session.drawn is None else [session.drawn]:
        for passed in range(HAND) if session.passed is None else [session.passed]:
            chance = passes[drawn].get(passed, 0) * enacts[passed].get(session.enacted, 0)
            for size, said in session.claims if chance else ():
                own = (
                    (drawn, president, chancellor)
                    if size == HAND
                    else (passed, chancellor, president)
                )
                options = session.options(size, own[0], passed, *own[1:])
                chance *= style.chance(said, options)
            hands[drawn] += comb(HAND, drawn) * chance
    return hands


class Stack(NamedTuple):
    """A shuffled pile, and the sessions that have drawn from it."""

    size: int
    liberals: int
    sessions: tuple[Session, ...] = ()


@lru_cache(64)
def _ways(layout: Layout, style: Style, stack: Stack) -> list[tuple[float, ...]]:
    """Return, per seating, the weight of each number of Liberal tiles having been drawn."""
    if not stack.sessions:
        return [(1.0,)] * len(layout.seatings)
    last, kinds = stack.sessions[-1], layout.kinds
    earlier = _ways(layout, style, stack._replace(sessions=stack.sessions[:-1]))
    peeker, said = last.peek or (last.president, None)
    unseated = last._replace(president=0, chancellor=0, peek=None)

    @lru_cache(None)
    def hands(president: int, chancellor: int, peeked: int) -> list[tuple[int, float]]:
        found = enumerate(_hands(unseated, style, president, chancellor))
        if last.peek:
            return [(n, x * style.chance(said, peek_claims(n, peeked))) for n, x in found]
        return [(n, x) for n, x in found if x]

    @lru_cache(None)
    def extended(before: tuple[float, ...], *seats: int) -> tuple[float, ...]:
        ways = [0.0] * (len(before) + last.size)
        for drawn, chance in hands(*seats):
            for taken, weight in enumerate(before, drawn):
                ways[taken] += weight * chance
        return tuple(ways[: stack.liberals + 1])

    return list(
        map(extended, earlier, kinds[last.president], kinds[last.chancellor], kinds[peeker])
    )


@lru_cache(128)
def _chances(layout: Layout, style: Style, stack: Stack) -> list[float]:
    left = max(0, stack.size - sum(session.size for session in stack.sessions))
    rests = [comb(left, stack.liberals - taken) for taken in range(stack.liberals + 1)]
    return [sum(map(mul, ways, rests)) + LEAST for ways in _ways(layout, style, stack)]


class Tiles(NamedTuple):
    """More became known of a pile."""

    now: Stack
    before: Stack

    def told(self, reading: Reading) -> Reading:
        layout, news = reading.layout, set(self.now.sessions) - set(self.before.sessions)
        seats = sorted(seat for new in news for seat in (new.president, new.chancellor))
        return reading.joined(
            seats or layout.seats,
            lambda style: [*map(truediv, *[_chances(layout, style, stack) for stack in self])],
        )
