"""A host's notes: what keeps them, what never has them, and what they may hold."""

import json
import pickle
import random

import pytest

import hiddenroles as hr
from hiddenroles.bots import random_bot
from hiddenroles.games import resistance as res
from tests.helpers import viewers

GAME = res.Resistance()
NOTES = {"table": 2**63, "names": ["Zoë", {"bot": None}], "rated": True, "stake": 0.5}
START = GAME.start(1, notes=NOTES)


def as_data(notes):
    return json.loads(json.dumps(notes, default=dict))


def nested(depth):
    return {"in": nested(depth - 1)} if depth else 0


def test_notes_are_kept_by_moves_talk_pickles_records_and_replays():
    end = hr.play(START.say(0, "Hello"), random_bot)
    copies = end, pickle.loads(pickle.dumps(end)), hr.loads(hr.dumps(end))
    assert all(copy == end for copy in copies)
    for state in *copies, *(frame.state for frame in hr.replay(end)):
        assert as_data(state.notes) == NOTES
    assert json.loads(hr.dumps(end))["notes"] == NOTES


def test_notes_change_neither_the_game_nor_any_view():
    noted, bare = (hr.play(state, random_bot, bot_seed=1) for state in (START, GAME.start(1)))
    assert noted != bare == noted.with_notes(None) == noted.with_notes({})
    for seat in viewers(GAME):
        assert noted.observe(seat) == bare.observe(seat)
        assert "Zoë".encode() not in pickle.dumps(noted.observe(seat))


def test_a_record_without_notes_has_no_such_field():
    assert GAME.start(1).notes == {}
    assert "notes" not in json.loads(hr.dumps(GAME.start(1, notes={})))


def test_new_notes_replace_the_old_and_keep_pending_moves():
    state = START.apply(START.to_act[0], res.Propose([0, 1])).apply(3, res.Vote(True))
    changed = state.with_notes({"table": 8})
    assert (changed.notes, as_data(state.notes)) == ({"table": 8}, NOTES)
    assert changed.with_notes(state.notes) == state


def test_the_order_of_keys_does_not_count_and_the_type_of_a_value_does():
    assert START.with_notes({"a": 1, "b": 2}) == START.with_notes({"b": 2, "a": 1})
    assert START.with_notes({"a": 1}) != START.with_notes({"a": True})


def test_notes_cannot_be_changed_from_either_side():
    given = {"names": [{"bot": None}]}
    state = GAME.start(notes=given)
    given["names"][0]["bot"] = "x"
    for place, key in (state.notes, "a"), (state.notes["names"], 0), (state.notes["names"][0], "a"):
        with pytest.raises(TypeError):
            place[key] = 1
    assert state.notes == {"names": ({"bot": None},)}


def test_a_sample_has_no_notes_and_takes_none():
    sample = hr.sample_state(START.observe(0), random.Random(0))
    assert sample.notes == {}
    with pytest.raises(hr.SetupError, match="no record"):
        sample.with_notes({"a": 1})


def test_notes_at_the_limits_are_saved():
    for notes in nested(16), {"a": "x" * (65_536 - len('{"a":""}'))}:
        assert as_data(hr.loads(hr.dumps(GAME.start(notes=notes))).notes) == notes


ENDLESS = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("notes", "problem"),
    [
        (["Ann"], "must be a mapping"),
        ({"seats": {0: "Ann"}}, r"a key of notes\['seats'\] must be a str, not 0"),
        ({"a": [0, {1}]}, r"notes\['a'\]\[1\] must be a str, number.*not set"),
        ({"a": float("nan")}, "finite"),
        ({"a": 10**100}, "100 digits"),
        ({"a": "\0"}, "no NUL"),
        ({"\0": 1}, "a key of notes .* no NUL"),
        ({"a": "\ud800"}, "lone surrogate"),
        (nested(17), "16 deep"),
        ({"a": ENDLESS}, "16 deep"),
        ({"a": "é" * 33_000}, "65,536 bytes"),
        ({"a": [[[0] * 1000] * 1000] * 1000}, "65,536 bytes"),
    ],
)
def test_notes_that_are_no_small_json_object_are_refused(notes, problem):
    with pytest.raises(hr.SetupError, match=problem):
        GAME.start(notes=notes)
    with pytest.raises(hr.SetupError, match=problem):
        START.with_notes(notes)


@pytest.mark.parametrize("notes", [None, [], {"a": float("inf")}, nested(17)])
def test_a_record_with_such_notes_is_refused(notes):
    with pytest.raises(hr.DecodeError, match="notes"):
        hr.loads(json.dumps(json.loads(hr.dumps(START)) | {"notes": notes}))
