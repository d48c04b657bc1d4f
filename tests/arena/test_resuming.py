import asyncio
import random

import pytest

import hiddenroles as hr
from hiddenroles.arena import Schedule, tournament, tournament_async
from hiddenroles.arena.resuming import _Marked
from hiddenroles.bots import random_bot
from tests.arena.players import flaky, idle
from tests.helpers import SOME_GAMES, label

GAME = hr.make("resistance")
BOTS = {"random": random_bot, "idle": idle, "other": random_bot}


def slowed(bots):
    async def slow(bot, view, rng):
        await asyncio.sleep(0)
        return bot(view, rng)

    return {name: lambda *asked, bot=bot: slow(bot, *asked) for name, bot in bots.items()}


def run(game=GAME, bots=BOTS, **options):
    """Return the results, and each fixture and state that on_game was given."""
    saved = []
    options = {"games": 3, "seed": 1, "on_game": lambda *game: saved.append(game)} | options
    return asyncio.run(tournament_async(game, bots, **options)), saved


def states(saved):
    return [hr.loads(hr.dumps(state)) for _, state in saved]


@pytest.mark.parametrize("repeat", [True, False])
def test_a_run_that_is_cut_short_goes_on_in_any_order_to_the_results_of_a_tournament(repeat):
    options, first = {"games": 11, "seed": "kept secret", "repeat_deals": repeat}, []

    async def cut_short():
        def on_game(*game):
            first.append(game)
            if len(first) == 5:
                task.cancel()

        task = asyncio.current_task()
        await tournament_async(GAME, slowed(BOTS), **options, concurrency=4, on_game=on_game)

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(cut_short())
    whole = tournament(GAME, BOTS, **options)
    for done in states(first), states(reversed(first)):
        progress = {}
        results, rest = run(
            bots=slowed(BOTS), **options, done=iter(done), on_progress=progress.__setitem__
        )
        assert (results, results.rows()) == (whole, whole.rows())
        assert sorted(fixture.index for fixture, _ in first + rest) == list(range(11))
        assert progress == dict.fromkeys(range(len(first), 12), 11)
        for fixture, state in first + rest:
            assert results.record(fixture.index) == hr.dumps(state)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_the_games_on_a_deal_are_told_apart_and_are_still_that_deal(game):
    bots = dict.fromkeys("abcdefghijk"[: game.players + 1], idle)
    marked = _Marked(game, bots, games=99, seed=1)
    plain = Schedule(game, bots, games=1, seed=1)[0].start
    starts = [marked[index].start for index in range(len(bots))]
    assert len(set(map(hr.dumps, starts))) == len(bots)
    ends = [hr.playout(start, random.Random(0)) for start in (plain, *starts)]
    assert set(ends) == {ends[0]}
    assert {start.observe(0) for start in starts} == {plain.observe(0)}


def test_a_finished_run_can_grow():
    results, rest = run(games=5, done=states(run()[1]))
    assert (results, len(rest)) == (tournament(GAME, BOTS, games=5, seed=1), 2)


def test_what_is_not_of_this_run_is_refused_before_any_game_is_played():
    def unasked(view, rng):
        pytest.fail("a bot was asked")

    done = states(run(games=12, concurrency=1)[1])
    for wrong, message in [
        ({"seed": 2}, r"done\[0\] is not a game of this run"),
        ({"seed": None}, "done needs the seed"),
        ({"repeat_deals": False}, "not a game of this run"),
        ({"games": 11}, "not a game of this run"),
        ({"game": hr.make("resistance", plots=True)}, "not a game of this run"),
        ({"bots": dict.fromkeys(reversed(BOTS), unasked)}, "not a game of this run"),
        ({"done": [hr.play(GAME.start(1), idle)], "games": 10**15}, "not a game of this run"),
        ({"done": [hr.loads(tournament(GAME, BOTS, games=3, seed=1).record(1))]}, "not a game"),
        ({"done": done + done[:1]}, "already in the tally"),
        ({"done": [done[0], GAME.start(1)]}, r"done\[1\] must be the state of a finished game"),
        ({"done": [hr.dumps(done[0])]}, "must be the state"),
        ({"done": [(done[0], [5])]}, "seat of a fault"),
        ({"done": done[0]}, "list of states"),
        ({"bots": dict.fromkeys("abcdefghijkl", unasked)}, "only 11 bots apart"),
        ({"concurrency": 0}, "concurrency"),
        ({"on_game": []}, "on_game"),
    ]:
        with pytest.raises(hr.SetupError, match=message):
            run(**{"bots": dict.fromkeys(BOTS, unasked), "games": 15, "done": done} | wrong)


def test_a_secret_seed_is_kept_by_the_results_and_by_no_saved_game():
    results, saved = run(seed=None)
    assert results.seed not in str([(fixture, hr.dumps(state)) for fixture, state in saved])
    assert run(seed=results.seed, done=states(saved)) == (results, [])


def test_counted_faults_go_with_the_saved_games():
    bots, options = {"none": lambda *_: None, "idle": idle}, {"games": 2, "on_fault": "count"}
    results, saved = run(bots=slowed(bots), **options)
    # Five teams are rejected: each of five seats proposes once and votes five times.
    assert results.faults == {"none": 5 * 6, "idle": 0}
    done = [(state, list(fixture.faults)) for fixture, state in saved]
    assert run(bots=bots, **options, done=done)[0] == results
    with pytest.warns(UserWarning, match="fixture.faults"):
        run(bots=bots, **options, done=states(saved))


def test_a_fault_lets_the_games_under_way_finish_and_is_that_of_the_earliest():
    bots, saved = {"flaky": flaky, "random": random_bot}, []
    with pytest.raises(hr.BotError) as here:
        tournament(GAME, bots, games=10**9, seed=1)
    with pytest.raises(hr.BotError) as there:
        run(bots=slowed(bots), games=10**9, on_game=lambda fixture, _: saved.append(fixture.index))
    assert str(there.value) == str(here.value)
    schedule = Schedule(GAME, bots, games=8, seed=1, on_fault="count")
    assert {fixture.index for fixture in schedule if not schedule.play(fixture)[1]} <= set(saved)


def test_as_many_games_as_asked_are_played_at_once():
    playing, most = set(), []

    async def bot(view, rng):
        if view.step == 0:
            playing.add(object())
            most.append(len(playing))
        return view.default_move

    run(bots={"a": bot}, games=7, concurrency=3, on_game=lambda *_: playing.pop())
    assert max(most) == 3


def test_cancelling_does_not_cut_a_save_short_and_leaves_nothing_running():
    saved = []

    async def main():
        async def save(fixture, state):
            task.cancel()
            for _ in range(20):
                await asyncio.sleep(0)
            saved.append(fixture.index)

        task = asyncio.create_task(
            tournament_async(GAME, slowed(BOTS), games=99, seed=1, concurrency=2, on_game=save)
        )
        with pytest.raises(asyncio.CancelledError):
            await task
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(main())
    assert len(saved) == 1


def test_a_save_that_fails_stops_the_run():
    def save(fixture, state):
        raise OSError("the disk is full")

    with pytest.raises(OSError, match="disk is full"):
        run(games=10**9, on_game=save)
