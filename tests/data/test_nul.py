"""No NUL gets into a new record, and a saved record that has one still opens."""

import json

import pytest

import hiddenroles as hr
from hiddenroles.games import secret_night as sn
from tests.helpers import random_states

GAME = sn.SecretNight()


def whispered(seed):
    """Return a game in which a seat has just said and whispered a tilde."""
    for state in random_states(GAME, seed):
        for seat in state.to_act:
            for move in state.legal_moves(seat):
                if isinstance(move, sn.Whisper):
                    return state.say(seat, "~").apply(seat, sn.Whisper(move.target, "~"))
    raise AssertionError("nobody could whisper in this game")


def test_talk_and_whispers_refuse_a_nul():
    for attempt in (lambda: GAME.start().say(0, "a\0b")), (lambda: sn.Whisper(0, "a\0b")):
        with pytest.raises(hr.IllegalMoveError, match="NUL") as refusal:
            attempt()
        assert refusal.value.code == "bad_text"
    with pytest.raises(hr.DecodeError, match=r"move\.text .* NUL"):
        hr.move_from_data(GAME, {"type": "whisper", "target": 0, "text": "\0"})


def test_a_seed_and_a_board_refuse_a_nul():
    with pytest.raises(hr.SetupError, match="NUL"):
        GAME.start("a\0b")
    with pytest.raises(hr.SetupError):
        sn.Board.from_data(json.dumps(hr.to_data(sn.MANOR)).replace('"hall"', r'"ha\u0000ll"'))


def test_the_words_of_a_move_in_a_users_game_refuse_a_nul(werewolf):
    ww = werewolf(
        "class Sleep(authoring.BaseMove):\n",
        'class Sleep(authoring.BaseMove):\n    text: str = ""\n',
    )
    state = ww.Werewolf().start(setup=ww.Setup(roles={0: "villager"}))
    assert state.apply(0, ww.Sleep("Good night")).observe(0).pending.text == "Good night"
    with pytest.raises(hr.IllegalMoveError, match="NUL"):
        state.apply(0, ww.Sleep("\0"))


def test_saved_talk_and_whispers_with_a_nul_open_whole():
    record = hr.dumps(whispered(0)).replace("~", r"\u0000")
    state = hr.loads(record)
    assert hr.dumps(state) == record
    assert list(hr.replay(state))[-1].state == state
    assert [event.text for _, event in hr.timeline(state) if hasattr(event, "text")] == ["\0"] * 3
    for seat in range(GAME.players):
        assert hr.view_from_data(hr.to_data(state.observe(seat))) == state.observe(seat)
    with pytest.raises(hr.IllegalMoveError, match="NUL"):
        GAME.start().say(0, "\0")


def test_a_saved_seed_with_a_nul_opens():
    record = hr.dumps(GAME.start("~")).replace("~", r"\u0000")
    assert hr.dumps(next(hr.replay(hr.loads(record))).state) == record
