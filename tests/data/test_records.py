import codecs
import json
import random

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_night as sn
from tests.helpers import SOME_GAMES, finished, label, random_states

START = res.Resistance().start(42, setup=res.Setup(roles={0: "spy"}, leader=1))
STATE = START.say(2, "Grüß\r\ndich \u2028🎲").apply(1, res.Propose([0, 1])).apply(3, res.Vote(True))
RECORD = {
    "format": 1,
    "game": "resistance",
    "options": {
        "players": 5,
        "revision": 1,
        "plots": False,
        "ties_approve": False,
        "two_fails_on_fourth": True,
        "resistance_may_fail": False,
    },
    "seed": "42",
    "setup": {"roles": {"0": "spy"}, "leader": 1, "plots": None},
    "steps": [
        {
            "talk": [{"seat": 2, "text": "Grüß\r\ndich \u2028🎲"}],
            "moves": {"1": {"type": "propose", "seats": [0, 1]}},
        },
        {"moves": {"3": {"type": "vote", "approve": True}}},
    ],
}


def test_a_record_has_every_option_the_seed_the_setup_the_talk_and_pending_moves():
    assert json.loads(hr.dumps(STATE)) == RECORD


def backwards(text):
    return json.dumps(json.loads(text, object_pairs_hook=lambda pairs: dict(pairs[::-1])))


def indented(text):
    return json.dumps(json.loads(text), indent="\t", ensure_ascii=False)


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: memoryview(text.encode()),
        lambda text: bytearray(text.encode()),
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: "\ufeff" + text,
        lambda text: text.encode("utf-16"),
        lambda text: indented(text).replace("\n", "\r\n") + "\r\n",
        lambda text: json.dumps(json.loads(text), sort_keys=True),
        backwards,
    ],
)
def test_a_record_loads_as_editors_and_databases_hand_it_back(saved):
    for state in STATE, *(list(random_states(game, 0))[25] for game in SOME_GAMES):
        assert hr.loads(saved(hr.dumps(state))) == state


def changed(path, value):
    """Return the record with the value at a path replaced, or with `...` removed."""
    record = holder = json.loads(json.dumps(RECORD))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    if value is ...:
        del holder[path[-1]]
    return json.dumps(record)


VOTE = {"type": "vote", "approve": True}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON at line 1, column 1"),
        (hr.dumps(STATE)[:-9], "not valid JSON at line 1, column"),
        (hr.dumps(STATE).encode("latin-1", "replace"), r"not UTF-8 at byte \d+"),
        (RECORD, "must be JSON text"),
        ("[]", "record must be an object"),
        ('{"format": 1, "format": 1}', "the key 'format' twice"),
        ('{"format": 2, "anything": "new"}', "newer version .* upgrade"),
        (changed(["format"], True), r"record\.format must be 1"),
        (changed(["format"], 0), r"record\.format must be 1"),
        (changed(["seed"], ...), "lacks the field 'seed'"),
        (changed(["seed"], 42), r"record\.seed must be a string"),
        (changed(["winner"], 0), "unknown field 'winner'"),
        (changed(["game"], "chess"), "no game named 'chess'"),
        (changed(["options", "players"], 10**12), "players must be an int from 5 to 10"),
        (changed(["options", "revision"], 2), "revision must be 1"),
        (changed(["options", "plots"], ...), r"record\.options lacks the field 'plots'"),
        (changed(["options", "self"], 1), "no option 'self'"),
        (changed(["setup", "roles"], {"7": "spy"}), r"record\.setup\.roles has the unknown .*'7'"),
        (changed(["setup", "roles"], ["spy"] * 5), "5 of spy"),
        (changed(["steps"], {}), r"record\.steps must be a list"),
        (changed(["steps", 0, "talk", 0, "seat"], -1), r"steps\[0\]\.talk\[0\] breaks the rules"),
        (changed(["steps", 0, "moves", "1"], VOTE), r"steps\[0\]\.moves breaks the rules: seat 1"),
        (changed(["steps", 1, "moves", "3", "approve"], 1), r"steps\[1\]\.moves\.3\.approve must"),
        (changed(["steps", 0, "moves"], ...), r"steps\[0\] lacks the moves of seats 1"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_faulty_record_is_refused_with_the_place_of_the_fault(text, message):
    with pytest.raises(hr.DecodeError, match=message):
        hr.loads(text)


def test_a_step_after_the_end_is_refused():
    record = json.loads(hr.dumps(end := finished(res.Resistance(), 0)))
    record["steps"].append({"moves": {"0": VOTE}})
    with pytest.raises(hr.DecodeError, match=rf"steps\[{end.step}\].*game is over"):
        hr.loads(json.dumps(record))


def test_text_that_looks_like_json_does_not_count_towards_its_limits():
    state = START
    for words in "[" * 4000, '\\"' * 1999 + "\\", '"{' * 2000:
        state = state.say(0, words)
    assert hr.loads(hr.dumps(state)) == state


def test_the_longest_record_that_a_game_can_have_loads():
    """Every seat uses all its talk, and whispers as often as it can, in the longest escapes."""
    game = sn.SecretNight(6, rounds=50)
    state, words = game.start(0), "\x01" * 4000
    for message in range(6 * 2000):
        state = state.say(message % 6, words[:100])

    def whisperer(view, _):
        here = [move for move in view.legal_moves if move in (sn.Enter("blue"), sn.Walk("blue"))]
        for move in view.legal_moves:
            if isinstance(move, sn.Whisper):
                return sn.Whisper(move.target, words)
        inspections = [move for move in view.legal_moves if isinstance(move, sn.Inspect)]
        return (here or inspections or [view.default_move])[0]

    end = hr.play(state, whisperer)
    record = hr.dumps(end)
    whispers = sum(isinstance(event, sn.Whispered) for event in end.observe(None).events)
    assert whispers > 140
    assert hr.loads(record) == end
    # No play has more walks than 1,800, nor a whisper after more than every second one.
    assert len(record.encode()) + (900 - whispers) * 6 * len(words) + 1_800_000 < 32 * 2**20


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_replay_gives_the_deal_and_then_each_resolved_step(game):
    states = list(random_states(game, 0))
    firsts = {state.step: state for state in reversed(states)}
    frames = list(hr.replay(states[-1]))
    assert [frame.state for frame in frames] == [firsts[step] for step in range(len(firsts))]
    assert frames[0].moves == {}
    assert [tuple(frame.moves) for frame in frames[1:]] == [f.state.to_act for f in frames[:-1]]


def test_replay_keeps_the_talk_and_leaves_out_the_unresolved_step():
    assert [frame.state for frame in hr.replay(STATE)] == [
        START,
        START.say(2, "Grüß\r\ndich \u2028🎲").apply(1, res.Propose([0, 1])),
    ]


def test_only_a_state_has_a_record():
    with pytest.raises(TypeError, match="only a State"):
        hr.dumps(STATE.observe(0))


@pytest.mark.parametrize("name", hr.GAMES)
def test_decisions_are_what_the_bots_saw_and_did_talk_included(name):
    asked = []

    class Talker:
        def __call__(self, view, rng):
            asked.append((view, rng.choice(view.legal_moves)))
            return asked[-1][1]

        def speak(self, view, rng):
            return f"Step {view.step}"

    end = hr.play(hr.make(name).start(1), Talker(), talk_rounds=1)
    assert list(hr.decisions(hr.loads(hr.dumps(end)))) == asked
    assert isinstance(asked[0][0].events[-1], hr.Said)


def test_decisions_include_pending_moves_and_need_a_record():
    state = hr.make("resistance").start(1)
    state = state.apply(state.to_act[0], state.legal_moves(state.to_act[0])[0])
    vote = state.legal_moves(3)[0]
    assert list(hr.decisions(state.apply(3, vote)))[1:] == [(state.observe(3), vote)]
    with pytest.raises(hr.DecodeError, match="no record"):
        hr.decisions(hr.sample_state(state.observe(0), random.Random(0)))
