"""Tables of 6 to 10."""

from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.games import gruen_rot_schwarz as grs
from tests.helpers import finished


@pytest.mark.parametrize("players", range(6, 11))
def test_only_the_number_of_plain_humans_changes(players):
    special = {"alien": 2, "detective": 1, "activist": 1, "scientist": 1}
    assert Counter(grs.GruenRotSchwarz(players).start().roles) == special | {"human": players - 5}


def test_there_is_a_token_for_every_seat():
    setup = grs.Setup({0: "activist"})
    state = grs.GruenRotSchwarz(10, limit=1000).start(0, setup=setup)
    while state.outcome is None:
        moves = {seat: state.observe(seat).default_move for seat in state.to_act}
        if state.table.phase in ("discussion", "offer"):
            moves = {seat: state.legal_moves(seat)[-1] for seat in state.to_act}
        state = state.apply_all(moves)
    assert (state.table.tokens, state.outcome.reason) == (tuple(range(1, 10)), "all_converted")


def test_standings_have_a_row_for_each_seat_and_refuse_mixed_tables():
    small, large = (finished(grs.GruenRotSchwarz(players), 0).outcome for players in (6, 10))
    assert [len(grs.standings([outcome] * grs.MATCH_GAMES)) for outcome in (small, large)] == [
        6,
        10,
    ]
    with pytest.raises(hr.SetupError, match="same number of players"):
        grs.standings([small, large])
