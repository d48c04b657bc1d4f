import asyncio
import json

import pytest

import hiddenroles as hr
from hiddenroles.arena import tournament, tournament_async
from hiddenroles.bots import random_bot
from tests.arena.players import deal_of, idle, quitter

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


@pytest.mark.parametrize("repeat", [True, False])
def test_the_order_of_the_names_changes_nothing(repeat):
    game = hr.make("resistance", characters=["merlin", "percival", "morgana"])
    bots = dict(zip("abcdef", [random_bot, idle] * 3, strict=True))
    options = {"games": 12, "repeat_deals": repeat}
    whole, saved = run(game, bots, **options)
    results, _ = run(game, dict(reversed(bots.items())), **options, done=states(saved[:7]))
    assert (results, results.rows()) == (whole, whole.rows())


@pytest.mark.parametrize("repeat", [True, False])
def test_a_run_with_no_seed_goes_on_from_its_saved_games_alone(repeat):
    options = {"games": 9, "seed": None, "repeat_deals": repeat, "concurrency": 1}
    whole, first = run(**options)
    assert whole.seed not in str([(fixture, hr.dumps(state)) for fixture, state in first])
    results, rest = run(**options, done=states(first[:4]))
    played = first[:4] + rest
    assert [fixture.index for fixture, _ in played] == list(range(9))
    assert [results.record(index) for index in range(9)] == [hr.dumps(end) for _, end in played]
    assert list(results.schedule) == [fixture for fixture, _ in played]
    # The seating goes on as planned, and so does a deal that was begun. No other deal could be had.
    assert [f.lineup for f, _ in played] == [f.lineup for f, _ in first]
    same = [
        deal_of(one) == deal_of(other) for (one, _), (other, _) in zip(first, played, strict=True)
    ]
    assert same == [True] * 4 + [repeat] * 2 + [False] * 3
    assert results.seed is results.to_data()["seed"] is None
    assert run(**options, done=states(played)) == (results, [])
    assert run(**options | {"seed": whole.seed}, done=states(played))[0].seed is None
    assert run(**options | {"seed": whole.seed}, done=states(first[:4]))[0].seed == whole.seed


def test_a_host_may_add_notes_of_its_own_to_a_saved_game():
    whole, saved = run()
    done = [state.with_notes({**state.notes, "cost": 0.25}) for state in states(saved)]
    assert run(done=done) == (whole, [])


def test_a_finished_run_can_grow():
    results, rest = run(games=5, done=states(run()[1]))
    assert (results, len(rest)) == (tournament(GAME, BOTS, games=5, seed=1), 2)


def test_what_is_not_of_this_run_is_refused_before_any_game_is_played():
    def unasked(view, rng):
        pytest.fail("a bot was asked")

    done = states(run(games=12, concurrency=1)[1])

    def edited(**notes):
        return [done[0].with_notes({"arena": {**done[0].notes["arena"], **notes}})]

    unnoted = json.loads(hr.dumps(done[0]))
    del unnoted["notes"]
    for wrong, message in [
        ({"seed": 2}, r"done\[0\]: that game is from another run"),
        ({"seed": None, "done": [done[1], *states(run(seed=2)[1])]}, r"done\[1\].*another run"),
        ({"repeat_deals": True}, "other value of repeat_deals"),
        ({"games": 11}, "games must be at least 12"),
        ({"game": hr.make("resistance", plots=True)}, "other rules or options"),
        ({"bots": dict.fromkeys([*BOTS, "late"], unasked)}, "other names"),
        ({"done": [hr.loads(json.dumps(unnoted))]}, "no notes.*1.1 saved it, finish its run"),
        ({"done": edited(lineup=["idle"] * 5)}, "not played from the start of fixture 0"),
        ({"done": edited(faults=[1])}, "faults of each seat"),
        ({"done": edited(faults=[-1] * 5)}, "number of faults"),
        ({"done": done + done[:1]}, "already in the tally"),
        ({"done": [done[0], GAME.start(1)]}, r"done\[1\] must be the state of a finished game"),
        ({"done": [hr.dumps(done[0])]}, "must be the state"),
        ({"done": [(done[0], [5])]}, "seat of a fault"),
        ({"done": done[0]}, "list of states"),
        ({"concurrency": 0}, "concurrency"),
        ({"on_game": []}, "on_game"),
    ]:
        with pytest.raises(hr.SetupError, match=message):
            run(**{"bots": dict.fromkeys(BOTS, unasked), "games": 15, "done": done} | wrong)


def test_counted_faults_go_with_the_saved_games():
    bots, options = {"none": lambda *_: None, "idle": idle}, {"games": 2, "on_fault": "count"}
    results, saved = run(bots=slowed(bots), **options)
    # Five teams are rejected: each of five seats proposes once and votes five times.
    assert results.faults == {"none": 5 * 6, "idle": 0}
    done = [(state, list(fixture.faults)) for fixture, state in saved]
    assert run(bots=bots, **options, done=done)[0] == results
    assert run(bots=bots, **options, done=states(saved)) == (results, [])


async def awaits_a_cancelled_task(view, rng):
    task = asyncio.create_task(asyncio.sleep(60))
    task.cancel()
    await task


async def cancels_itself(view, rng):
    asyncio.current_task().cancel()
    await asyncio.sleep(60)


@pytest.mark.parametrize(
    "bad", [quitter, slowed({"": quitter})[""], awaits_a_cancelled_task, cancels_itself]
)
def test_a_bot_that_exits_or_is_cancelled_by_itself_has_a_fault(bad):
    bots = {"bad": bad, "idle": idle}
    assert run(bots=bots, games=2, on_fault="count")[0].faults == {"bad": 5 * 6, "idle": 0}
    with pytest.raises(hr.BotError, match=r"'bad' in game .*(SystemExit|CancelledError)"):
        run(bots=bots, games=2)


@pytest.mark.parametrize("where", ["another game", "the same step"])
def test_a_bot_that_hangs_holds_back_no_error(where):
    voters = []

    async def bot(view, rng):
        if view.table.phase != "vote":
            return view.default_move
        voters.append(view.seat)
        if len(voters) == (6 if where == "another game" else 2):
            raise ZeroDivisionError
        return await asyncio.Future()

    async def main():
        async with asyncio.timeout(30):
            with pytest.raises(hr.BotError, match="ZeroDivisionError"):
                await tournament_async(GAME, {"a": bot}, games=2 if where == "another game" else 1)
        assert asyncio.all_tasks() == {asyncio.current_task()}

    asyncio.run(main())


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
