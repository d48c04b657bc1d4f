import random

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.helpers import SOME_GAMES, label, viewers


def talked_through(game):
    rng, state = random.Random(0), game.start(0)
    while state.outcome is None:
        seat = rng.choice(state.to_act)
        if rng.random() < 0.2 and state.may_speak(seat):
            state = state.say(seat, "Hm.")
        state = state.apply(seat, rng.choice(state.legal_moves(seat)))
    return state


def check(state):
    timeline = hr.timeline(state)
    for seat in viewers(state.game):
        seen = tuple(event for told, event in timeline if told in (None, seat))
        assert seen == state.observe(seat).events
    assert all(event.private == (told is not None) for told, event in timeline)
    steps = [event.step for _, event in timeline]
    assert steps == sorted(steps)
    assert hr.timeline(hr.loads(hr.dumps(state))) == timeline


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_a_timeline_holds_each_seats_events_and_no_more(game):
    check(game.start(0))
    check(talked_through(game))


def test_a_game_of_ones_own_has_a_timeline(werewolf):
    werewolf()
    check(talked_through(hr.make("werewolf")))


def test_the_private_events_of_two_seats_keep_their_order():
    state = sh.SecretHitler().start(0, setup=sh.Setup(president=3)).apply(3, sh.Nominate(1))
    state = state.apply_all({seat: sh.Vote(True) for seat in state.to_act})
    state = state.apply(3, state.legal_moves(3)[0]).say(0, "Well?")
    assert [(seat, type(event)) for seat, event in hr.timeline(state)[-5:]] == [
        (3, sh.PoliciesDrawn),
        (3, sh.PolicyDiscarded),
        (None, sh.PoliciesPassed),
        (1, sh.PoliciesReceived),
        (None, hr.Said),
    ]


def test_the_order_is_that_of_the_rules_and_not_of_the_seats():
    roles = ["percival", "resistance", "merlin", "assassin", "morgana"]
    state = r.Resistance(characters=["merlin", "percival", "morgana"]).start(setup=r.Setup(roles))
    assert [seat for seat, _ in hr.timeline(state)] == [0, 1, 2, 3, 4, 2, 2, 3, 4, 0, None]


def test_only_a_state_with_a_record_has_a_timeline():
    view = hr.make("resistance").start(0).observe(0)
    with pytest.raises(hr.DecodeError, match="sample_state has no record"):
        hr.timeline(hr.sample_state(view, random.Random(0)))
    with pytest.raises(TypeError, match="only a State"):
        hr.timeline(view)
