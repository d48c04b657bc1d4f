import enum
import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import hiddenroles as hr
from hiddenroles.bots import heuristic_bot
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests.helpers import SOME_GAMES, finished, random_states

START = res.Resistance().start(0, setup=res.Setup(roles={3: "spy", 4: "spy"}, leader=1))
VOTING = START.apply(1, res.Propose([0, 3]))
OVER = finished(res.Resistance(), 0)
YES = res.Vote(True)


def code_of(call, *args, **keywords):
    with pytest.raises(hr.IllegalMoveError) as refusal:
        call(*args, **keywords)
    return refusal.value.code


@pytest.mark.parametrize("seat", [-1, 5, True, False, "2", 1.0, [0], 10**5000], ids=type)
def test_a_seat_is_never_wrapped_round_or_converted(seat):
    assert code_of(VOTING.observe, seat) == "bad_seat"
    assert code_of(VOTING.legal_moves, seat) == "bad_seat"
    assert code_of(VOTING.may_speak, seat) == "bad_seat"
    assert code_of(VOTING.say, seat, "Hi") == "bad_seat"
    assert code_of(VOTING.apply, seat, YES) == "bad_seat"
    assert code_of(START.apply, seat, res.Propose([0, 1])) == "bad_seat"


@pytest.mark.parametrize(
    "move",
    [
        lambda: res.Propose([0, True]),
        lambda: res.Propose([0, 1.0]),
        lambda: res.Propose([0, "1"]),
        lambda: res.Propose([0, -1]),
        lambda: res.Propose([1, 1]),
        lambda: res.Propose("01"),
        lambda: res.Propose(2),
        lambda: res.Propose(iter(int, 1)),
        lambda: res.Vote("no"),
        lambda: res.Vote(1),
        lambda: res.GivePlot("joker", 1),
        lambda: sn.Walk(3),
        lambda: {"type": "propose", "seats": [0, 1]},
        lambda: res.Propose,
        lambda: None,
    ],
)
def test_a_malformed_move_is_not_legal(move):
    assert code_of(lambda: START.apply(1, move())) == "not_legal"


def test_another_games_move_of_the_same_name_is_not_legal():
    with pytest.raises(hr.IllegalMoveError, match="not a move of resistance"):
        VOTING.apply(0, sh.Vote(True))


def test_numpy_scalars_and_int_enums_are_converted():
    np = pytest.importorskip("numpy", reason="needs NumPy")
    game = res.Resistance(np.int64(5), plots=np.False_)
    state = game.start(np.int32(0), setup=res.Setup(roles={np.int8(3): "spy", 4: "spy"}, leader=1))
    state = state.apply(np.int64(1), res.Propose(np.array([3, 0])), step=np.int64(0))
    seat = enum.IntEnum("Seat", "first")(1)
    assert hr.dumps(state.apply(seat, res.Vote(np.True_))) == hr.dumps(VOTING.apply(1, YES))
    assert type(state.observe(np.uint8(2)).seat) is int
    assert state.legal_moves(np.int64(2)) == VOTING.legal_moves(2)
    assert code_of(state.observe, np.True_) == code_of(state.observe, np.float64(1)) == "bad_seat"


def test_each_kind_of_refusal_has_its_code():
    assert code_of(START.apply, 0, res.Propose([0, 1])) == "not_to_act"
    assert code_of(VOTING.apply(2, YES).apply, 2, YES) == "not_to_act"
    assert code_of(VOTING.apply, 0, YES, step=0) == "stale_step"
    assert code_of(VOTING.apply, 0, YES, step=True) == "stale_step"
    assert code_of(VOTING.apply_all, {}, step=2) == "stale_step"
    assert code_of(VOTING.apply_all, [YES]) == "not_legal"
    assert code_of(OVER.apply, 0, YES) == code_of(OVER.say, 0, "gg") == "game_over"
    assert VOTING.apply(0, YES, step=1) == VOTING.apply(0, YES)


def test_apply_all_lets_no_move_spill_into_the_next_step():
    assert code_of(START.apply_all, {1: res.Propose([0, 1]), 2: YES}) == "not_to_act"


def test_a_refusal_tells_no_role():
    mission = VOTING.apply_all(dict.fromkeys(range(5), YES))
    with pytest.raises(hr.IllegalMoveError) as refusal:
        mission.apply(0, res.PlayMission(False))
    assert not any(
        word in str(refusal.value).lower() for word in ("resist", "spy", "true", "false")
    )
    with pytest.raises(hr.IllegalMoveError) as member:
        mission.apply(0, YES)
    with pytest.raises(hr.IllegalMoveError) as spy:
        mission.apply(3, YES)
    assert str(member.value).replace("seat 0", "seat 3") == str(spy.value)


def test_errors_are_ours_and_pickle():
    errors = [
        hr.SetupError("a"),
        hr.DecodeError("b"),
        hr.IllegalMoveError("c", "bad_seat"),
        hr.BotError("d", 2, VOTING),
    ]
    for error in errors:
        back = pickle.loads(pickle.dumps(error))
        assert (type(back), str(back), vars(back)) == (type(error), str(error), vars(error))
        assert isinstance(error, hr.HiddenRolesError)
    assert [isinstance(error, ValueError) for error in errors] == [True, True, True, False]


@pytest.mark.parametrize(
    "seed", [1.5, True, b"1", [1], "x" * 1001, 10**1000, -(10**999), 10**9000, "\ud800"], ids=type
)
def test_a_bad_seed_is_a_setup_error(seed):
    with pytest.raises(hr.SetupError, match="seed"):
        res.Resistance().start(seed)


def test_any_text_within_the_limit_is_a_seed():
    for seed in "", "x" * 1000, 10**999, -5, "Grün 🎲":
        assert hr.loads(hr.dumps(res.Resistance().start(seed))) == res.Resistance().start(str(seed))


def test_without_a_seed_each_game_gets_128_fresh_bits():
    seeds = {res.Resistance().start()._world._origin[0] for _ in range(20)}
    assert len(seeds) == 20
    assert max(int(seed, 16) for seed in seeds).bit_length() > 120


def test_a_setup_must_be_the_games_own():
    for setup in sh.Setup(), {"leader": 0}:
        with pytest.raises(hr.SetupError, match=r"resistance\.Setup"):
            res.Resistance().start(0, setup=setup)


def test_fixing_one_part_of_a_deal_leaves_the_others_to_the_seed():
    for seed in range(20):
        free = sh.SecretHitler().start(seed)
        assert sh.SecretHitler().start(seed, setup=sh.Setup(president=0)).roles == free.roles
        fixed = sh.SecretHitler().start(seed, setup=sh.Setup(roles={0: "hitler"}))
        assert (fixed.roles[0], fixed.table.president) == ("hitler", free.table.president)


def test_talk_is_an_event_for_all_and_no_move():
    state = VOTING.apply(0, YES).say(2, "<b>Hi</b>\n")
    assert state.observe(None).events[-1] == hr.Said(step=1, seat=2, text="<b>Hi</b>\n")
    assert (state.step, state.to_act, state.table) == (1, (1, 2, 3, 4), VOTING.table)
    assert state != VOTING.apply(0, YES)


@pytest.mark.parametrize("game", SOME_GAMES, ids=lambda game: game.name)
def test_talk_never_changes_the_play(game):
    frames = list(hr.replay(finished(game, 1)))
    state = frames[0].state
    for frame in frames[1:]:
        state = state.say(0, "Well?") if state.may_speak(0) else state
        state = state.apply_all(frame.moves)
        assert state.table == frame.state.table


@pytest.mark.parametrize("words", [None, 3, b"hi", "x" * 4001, "a\udc00"], ids=type)
def test_bad_text_is_refused(words):
    assert code_of(START.say, 0, words) == "bad_text"
    assert code_of(sn.Whisper, 0, words) == "bad_text"


def test_a_silenced_seat_may_not_speak():
    state = sh.SecretHitler().start(0, setup=sh.Setup(president=0)).apply(0, sh.Nominate(1))
    state = state.apply_all(dict.fromkeys(range(5), sh.Vote(True)))
    assert code_of(state.say, 0, "Psst") == "may_not_speak"


@pytest.mark.parametrize(("words", "most"), [("x", 2000), ("x" * 4000, 50)], ids=["count", "size"])
def test_each_seat_has_its_own_limit_on_talk(words, most):
    state = START
    for _ in range(most):
        state = state.say(0, words)
    assert code_of(state.say, 0, "x") == "talk_limit"
    assert code_of(hr.sample_state(state.observe(1), random.Random(0)).say, 0, "x") == "talk_limit"
    assert state.say(1, words).observe(0).events[-1].seat == 1


def test_a_game_with_the_most_talk_allowed_is_still_an_ordinary_value():
    def talked_out():
        state = res.Resistance(10).start(0)
        for message in range(20_000):
            state = state.say(message % 10, "\x01" * 100)  # The longest that JSON makes of one.
        return hr.play(state, heuristic_bot)

    state, same = talked_out(), talked_out()
    assert state == same == pickle.loads(pickle.dumps(state)) == hr.loads(hr.dumps(state))
    assert hash(state) == hash(same)
    view = state.observe(0)
    assert view == pickle.loads(pickle.dumps(view)) == hr.view_from_data(hr.to_data(view))


def test_a_history_longer_than_the_recursion_limit_compares_and_pickles():
    def long_game():
        state = sn.SecretNight(6, rounds=50).start(0)
        return hr.play(state, lambda view, _: view.default_move)

    state = long_game()
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(200)
    try:
        assert state.step > 600
        assert state == long_game() == pickle.loads(pickle.dumps(state))
    finally:
        sys.setrecursionlimit(limit)


def test_eight_threads_that_share_states_get_the_results_of_one():
    def shared_states():
        return [state for game in SOME_GAMES for state in list(random_states(game, 4))[:-1:40]]

    def work(states):
        results = []
        for number, state in enumerate(states):
            seat, rng = state.to_act[0], random.Random(number)
            view = state.observe(seat)
            after = state.apply(seat, heuristic_bot(view, rng))
            results += [hash(after), view.events, hr.playout(hr.sample_state(view, rng), rng)]
        return results

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            together = list(pool.map(work, [shared_states()] * 8))
    finally:
        sys.setswitchinterval(interval)
    assert together == [work(shared_states())] * 8


def test_a_games_class_cannot_be_started():
    with pytest.raises(TypeError, match="not its class"):
        res.Resistance.start(42)
