import random

import pytest

from hiddenroles.bots import heuristic_bot
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.talk import Accuse
from tests.bots.asking import after, answers

ROLES = ["alien", "alien", "human", "human", "human", "detective", "activist", "scientist"]
PASS = grs.Pass()


def tie(state):
    """Return the state after two ballots in which every seat has one vote."""
    for _ in range(2):
        alive = state.table.alive
        state = state.apply_all({seat: grs.VoteOut(alive[n - 1]) for n, seat in enumerate(alive)})
    return state


def start(roller=0, **options):
    setup = grs.Setup(roles=ROLES, roller=roller, cards=[grs.ActionCard("black", 0)], rolls=[5])
    return grs.GruenRotSchwarz(**options).start(0, setup=setup)


def evening(roller, **options):
    return tie(after(start(roller, **options), PASS))


def offered(target):
    state = start().apply(6, grs.OfferToken(target))
    return after(state, PASS)


def test_an_alien_reports_high_but_not_always_the_top():
    faces = {move.face for move in answers(evening(roller=0), 0)}
    assert len(faces) > 1
    assert min(faces) > 10


def test_an_alien_reports_the_face_that_wins():
    assert answers(evening(roller=0, limit=19), 0) == {grs.Report(20)}


def test_the_activists_report_the_lowest_face():
    assert answers(evening(roller=7), 7) == {grs.Report(1)}


def test_a_human_votes_against_a_suspiciously_high_report():
    state = after(evening(roller=0), grs.Report(20), PASS, PASS)
    assert answers(state, 3) == {grs.VoteOut(0)}


def test_the_detective_votes_against_the_alien_it_found():
    state = after(evening(roller=2), grs.Report(5)).apply(5, grs.Investigate(1))
    assert answers(after(state, PASS, PASS), 5) == {grs.VoteOut(1)}


def test_an_alien_never_votes_against_its_partner():
    state = after(evening(roller=0), grs.Report(20), PASS, PASS)
    assert grs.VoteOut(0) not in answers(state, 1)


def test_the_aliens_murder_a_convert_and_not_the_activist():
    state = after(tie(after(offered(3), grs.AnswerOffer(True))), grs.Report(5))
    assert answers(state, 0) == {grs.Murder(3)}


def test_powers_are_used():
    state = after(evening(roller=0), grs.Report(17))
    assert {type(move) for move in answers(state, 5)} == {grs.Investigate}
    assert answers(state, 7) == {grs.CheckRoll()}
    assert {type(move) for move in answers(start(), 6)} == {grs.OfferToken}


def test_the_scientist_takes_a_token_and_an_alien_only_sometimes():
    assert answers(offered(7), 7) == {grs.AnswerOffer(True)}
    assert answers(offered(0), 0, tries=100) == {grs.AnswerOffer(True), grs.AnswerOffer(False)}


def test_a_convert_spares_the_activist():
    assert grs.VoteOut(6) not in answers(after(offered(3), grs.AnswerOffer(True)), 3)


@pytest.mark.parametrize(("face", "cited"), [(20, True), (1, False)])
def test_only_a_high_report_is_a_ground_to_accuse(face, cited):
    state = after(evening(roller=0), grs.Report(face), PASS, PASS)
    view = state.say(0, statement=Accuse(0)).observe(2)
    (report,) = (event for event in view.events if isinstance(event, grs.Reported))
    said = {heuristic_bot.speak(view, random.Random(seed)) for seed in range(20)}
    assert said == {None, Accuse(0, report if cited else None)}
