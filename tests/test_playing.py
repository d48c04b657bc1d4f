import asyncio
import random

import pytest

import hiddenroles as hr
from hiddenroles.bots import random_bot
from hiddenroles.games import resistance as res
from tests.helpers import SOME_GAMES, label

START = res.Resistance().start(0, setup=res.Setup(leader=0))
VOTING = START.apply(0, res.Propose([0, 1]))


class Talker:
    def __init__(self, speak=lambda view, rng: f"{rng.random()}" if rng.random() < 0.5 else None):
        self.speak = speak

    def __call__(self, view, rng):
        return random_bot(view, rng)


def talk(state, step=None):
    events = state.observe(None).events
    return [e for e in events if isinstance(e, hr.Said) and step in (None, e.step)]


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_one_bot_a_sequence_and_a_mapping_play_the_same_game(game):
    start, bots = game.start(1), [random_bot] * game.players
    end = hr.play(start, random_bot)
    assert end.outcome is not None
    assert end == hr.play(start, bots) == hr.play(start, dict(enumerate(bots)))
    assert end == hr.play(start, random_bot, bot_seed="1") != hr.play(start, random_bot, bot_seed=2)


def test_play_returns_when_only_seats_without_a_bot_are_to_act():
    assert hr.play(VOTING, [None, random_bot, random_bot, None, random_bot]).to_act == (0, 3)
    assert hr.play(START, {1: random_bot}) == START


def after_a_proposal(view):
    return 2 * (isinstance(view.events[-1], res.Proposed) and len(view.to_act) == 5)


def test_a_function_of_the_spectators_view_says_where_to_talk():
    def at_votes(view):
        assert (view.seat, view.known_roles) == (None, (None,) * 5)
        return view.table.phase == "vote"

    for rounds, each in (at_votes, 5), (after_a_proposal, 10):
        end = hr.play(START, Talker(lambda view, rng: "Hi"), talk_rounds=rounds)
        for frame in hr.replay(end):
            assert len(talk(end, frame.state.step)) == each * (frame.state.table.phase == "vote")


@pytest.mark.parametrize("rounds", [0, 1, 3, after_a_proposal])
def test_a_game_resumed_from_any_state_on_the_way_is_the_same_game(rounds):
    states = []
    end = hr.play(START, Talker(), talk_rounds=rounds, on_state=states.append)
    assert len(states) == len(talk(end)) + sum(len(frame.moves) for frame in hr.replay(end))
    assert states[-1] == end
    for state in states[:25]:
        assert hr.play(hr.loads(hr.dumps(state)), Talker(), talk_rounds=rounds) == end


def test_calling_play_again_while_a_person_thinks_adds_no_talk():
    bots = dict.fromkeys([1, 2, 3, 4], Talker())
    waiting = hr.play(START, bots, talk_rounds=2)
    assert talk(waiting)
    assert hr.play(waiting, bots, talk_rounds=2) == waiting


def test_each_seat_and_step_has_its_own_rng_and_sees_no_pending_move():
    draws = []

    def bot(view, rng):
        assert isinstance(rng, random.Random)
        assert view.table.phase != "vote" or len(view.to_act) == 5
        draws.append(rng.random())
        return view.default_move

    hr.play(START, bot)
    assert len(set(draws)) == len(draws) == 30


def test_for_seat_gives_each_seat_a_bot_of_its_own():
    class Remembering:
        def __init__(self, seat=None):
            self.seat = seat

        def for_seat(self, view):
            return Remembering(view.seat)

        def __call__(self, view, rng):
            assert view.seat == self.seat
            return random_bot(view, rng)

    assert hr.play(START, Remembering()) == hr.play(START, random_bot)


def test_talk_goes_round_the_table_from_a_rotating_first_speaker():
    end = hr.play(START, Talker(lambda view, rng: "Hi"), talk_rounds=2)
    assert [said.seat for said in talk(end, 0)] == [0, 1, 2, 3, 4] * 2
    assert [said.seat for said in talk(end, 2)] == [2, 3, 4, 0, 1] * 2
    assert end.outcome == hr.play(START, random_bot).outcome
    assert talk(hr.play(START, Talker())) == []


def test_bots_talk_only_where_the_rules_let_them():
    def speak(view, rng):
        assert view.may_speak
        return "Hi"

    end = hr.play(hr.make("secret_hitler").start(0), Talker(speak), talk_rounds=1)
    assert min(len(talk(end, step)) for step in range(end.step)) <= 3


def test_long_talk_is_cut_and_a_bot_that_has_used_up_its_talk_plays_on():
    end = hr.play(START, Talker(lambda view, rng: "x" * 5000), talk_rounds=10)
    assert end.outcome is not None
    assert [len(said.text) for said in talk(end)] == [4000] * 250


def raising(*_):
    raise RuntimeError("oops")


async def async_bot(view, rng):
    await asyncio.sleep(0.001 * (view.seat == 0))
    return random_bot(view, rng)


def run_async(*args, **keywords):
    return asyncio.run(hr.play_async(*args, **keywords))


@pytest.mark.parametrize("play", [hr.play, run_async])
@pytest.mark.parametrize(
    ("bot", "cause"), [(raising, RuntimeError), (lambda *_: res.Pass(), hr.IllegalMoveError)]
)
def test_a_failing_bot_loses_none_of_the_other_answers(play, bot, cause):
    with pytest.raises(hr.BotError, match="seat 1") as failure:
        play(VOTING, [random_bot, bot, random_bot, random_bot, random_bot])
    assert (failure.value.seat, failure.value.state.to_act) == (1, (1,))
    assert isinstance(failure.value.__cause__, cause)
    assert hr.play(failure.value.state, random_bot) == hr.play(VOTING, random_bot)


@pytest.mark.parametrize("speak", [raising, lambda *_: 7, lambda *_: "\ud800"])
def test_a_bot_that_fails_to_speak_is_a_bot_error(speak):
    with pytest.raises(hr.BotError) as failure:
        hr.play(START, {2: Talker(speak)}, talk_rounds=1)
    assert (failure.value.seat, failure.value.state) == (2, START)


@pytest.mark.parametrize(("for_seat", "message"), [(raising, "oops"), (lambda _: None, "for_seat")])
def test_a_failing_for_seat_is_a_bot_error(for_seat, message):
    bot = Talker()
    bot.for_seat = for_seat
    with pytest.raises(hr.BotError, match=message):
        hr.play(START, bot)


def test_play_says_that_an_async_bot_needs_play_async():
    with pytest.raises(hr.BotError, match="play_async"):
        hr.play(START, async_bot)


@pytest.mark.parametrize(
    ("arguments", "error"),
    [
        ({"bots": [random_bot] * 4}, hr.SetupError),
        ({"bots": Talker}, TypeError),
        ({"on_state": lambda _: asyncio.sleep(0)}, TypeError),
        ({"bots": {5: random_bot}}, hr.IllegalMoveError),
        ({"bots": "random"}, TypeError),
        ({"bots": {0: "random"}}, TypeError),
        ({"state": res.Resistance()}, TypeError),
        ({"talk_rounds": -1}, hr.SetupError),
        ({"talk_rounds": lambda view: None}, hr.SetupError),
        ({"talk_rounds": lambda view: -1}, hr.SetupError),
        ({"talk_rounds": lambda view: asyncio.sleep(0)}, hr.SetupError),
        ({"bot_seed": 1.5}, hr.SetupError),
    ],
)
def test_bad_arguments_are_refused(arguments, error):
    with pytest.raises(error):
        hr.play(**{"state": START, "bots": random_bot} | arguments)


def test_play_async_agrees_with_play():
    class AsyncTalker:
        async def for_seat(self, view):
            return self

        async def speak(self, view, rng):
            return Talker().speak(view, rng)

        async def __call__(self, view, rng):
            return await async_bot(view, rng)

    async def save(state):
        saved.append(state)

    saved, expected = [], []
    bots = [AsyncTalker(), Talker(), AsyncTalker(), Talker(), AsyncTalker()]
    end = run_async(START, bots, talk_rounds=2, on_state=save)
    assert end == hr.play(START, Talker(), talk_rounds=2, on_state=expected.append)
    assert saved == expected


def test_play_async_awaits_the_seats_of_a_step_together():
    async def game():
        everyone = asyncio.Barrier(4)

        async def bot(view, rng):
            await asyncio.wait_for(everyone.wait(), 30)
            return res.Vote(True)

        return await hr.play_async(VOTING, dict.fromkeys(range(4), bot))

    assert asyncio.run(game()).to_act == (4,)


def test_a_cancelled_game_has_handed_over_every_state_so_far():
    saved = []

    async def bot(view, rng):
        if view.step == 3:
            raise asyncio.CancelledError
        return random_bot(view, rng)

    with pytest.raises(asyncio.CancelledError):
        run_async(START, bot, on_state=saved.append)
    assert saved[-1].step == 3
    assert hr.play(saved[-1], random_bot) == hr.play(START, random_bot)


@pytest.mark.parametrize("cancelled", ["game", "bot's future", "on_state"])
def test_a_cancelled_step_keeps_the_answers_given_and_leaves_no_bot_running(cancelled):
    saved = []

    async def main():
        reply, asked = asyncio.Future(), asyncio.Event()

        async def bot(view, rng):
            if view.seat in (1, 3) and cancelled != "on_state":
                asked.set()
                await (reply if view.seat == 3 else asyncio.Future())
            return random_bot(view, rng)

        async def save(state):
            if cancelled == "on_state" and not asked.is_set():
                asked.set()
                await reply
            await asyncio.sleep(0)
            saved.append(state)

        game = asyncio.create_task(hr.play_async(VOTING, bot, on_state=save))
        await asked.wait()
        (reply if cancelled == "bot's future" else game).cancel()
        with pytest.raises(asyncio.CancelledError):
            await game
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(main())
    assert (saved[-1].step == 2) if cancelled == "on_state" else (saved[-1].to_act == (1, 3))
    assert hr.play(saved[-1], random_bot) == hr.play(VOTING, random_bot)


def test_a_time_out_is_not_hidden_by_a_bot_that_failed_in_the_same_step():
    async def main():
        async def stuck(view, rng):
            limit.reschedule(0)
            await asyncio.Future()

        async with asyncio.timeout(None) as limit:
            await hr.play_async(VOTING, {0: raising, 1: stuck})

    with pytest.raises(TimeoutError):
        asyncio.run(main())


def test_ctrl_c_in_mid_step_keeps_the_answers_given_and_asks_for_no_more():
    def interrupted(view, rng):
        raise KeyboardInterrupt

    saved = []
    bots = [random_bot, random_bot, interrupted, random_bot, random_bot]
    with pytest.raises(KeyboardInterrupt):
        hr.play(VOTING, bots, on_state=saved.append)
    assert [state.to_act for state in saved] == [(1, 2, 3, 4), (2, 3, 4)]
