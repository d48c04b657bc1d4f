"""Guarantee 4 for this game's own secrets: twins differ in one, and only its keepers can tell."""

from hiddenroles.games import secret_hitler as sh
from tests.conformance.surface import only
from tests.scenes import (
    F,
    L,
    elected,
    played,
    secret_hitler,
)


def test_the_order_of_the_policy_deck():
    only(set(), secret_hitler(L, F, F), secret_hitler(F, F, F))


def test_the_order_in_which_the_president_drew():
    only(set(), elected(secret_hitler(L, F, F), 1), elected(secret_hitler(F, F, L), 1))


def test_the_presidents_hand_and_discard():
    one, other = elected(secret_hitler(L, F, F), 1), elected(secret_hitler(F, F, F), 1)
    only({0}, one, other)
    one, other = played(one, sh.Discard(L)), played(other, sh.Discard(F))
    only({0}, one, other)
    only({0}, played(one, sh.Enact(F)), played(other, sh.Enact(F)))


def test_the_chancellors_hand_and_discard():
    start = elected(secret_hitler(L, F, F), 1)
    one, other = (played(start, sh.Discard(tile), sh.Enact(F)) for tile in (L, F))
    only({0, 1}, one, other)


def test_a_peek():
    def peeked(*top):
        state = secret_hitler(*[F] * 9, *top)
        for chancellor in 1, 2, 3:
            state = played(elected(state, chancellor), sh.Discard(F), sh.Enact(F))
        return state

    only({2}, peeked(L, L, F), peeked(L, F, L))
