import gc
import importlib.util
import multiprocessing
import pickle
import signal
import subprocess
import sys
import time
import tracemalloc
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

import hiddenroles as hr
from hiddenroles.arena import executors, matchup, tournament
from hiddenroles.bots import random_bot
from tests.arena.players import Trained, awkward, cancelled, flaky, idle, quitter
from tests.helpers import ROOT

GAME = hr.make("resistance")
BOTS = {"random": random_bot, "idle": idle, "flaky": flaky}


class Inline(Executor):
    """Plays the first chunks as they come, through pickle, and never starts the others."""

    def __init__(self, chunks=10**9, skip=0):
        self.playing, self.futures = range(skip, skip + chunks), []

    def submit(self, call, /, *args):
        future = Future()
        if len(self.futures) in self.playing:
            future.set_result(pickle.loads(pickle.dumps(call(*args))))
        self.futures.append(future)
        return future


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
    elif request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
    else:
        dask = pytest.importorskip("distributed", reason="needs dask[distributed]")
        with (
            dask.LocalCluster(
                n_workers=2,
                threads_per_worker=1,
                host="127.0.0.1",
                dashboard_address=None,
                # Even with no dashboard the scheduler serves HTTP, by default on every interface.
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            ) as cluster,
            dask.Client(cluster) as client,
        ):
            yield client.get_executor()


def test_results_are_identical_whatever_the_workers(executor):
    options = {"games": 60, "seed": 1, "on_fault": "count"}
    here = tournament(GAME, BOTS, **options)
    seen = []
    there = tournament(
        GAME,
        BOTS,
        **options,
        executor=executor,
        in_flight=4,
        keep_records=True,
        on_progress=lambda *a: seen.append(a),
    )
    assert (there, there.record(7)) == (here, here.record(7))
    assert (there.to_data(), there.rows()) == (here.to_data(), here.rows())
    assert here.faults["flaky"] > 0 == here.faults["random"]
    assert seen == sorted(set(seen))
    assert seen[-1] == (60, 60)

    game, teams = hr.make("secret_night"), {"police": random_bot, "thieves": idle}
    there = matchup(game, teams, games=2, seed=2, executor=executor)
    assert there == matchup(game, teams, games=2, seed=2)


def test_the_earliest_fault_stops_the_run_with_its_cause_whatever_the_workers(
    executor, monkeypatch, caplog
):
    monkeypatch.setattr(executors, "_WAIT_SECONDS", 60)  # However slow this machine is.
    errors = []
    for where in None, executor:
        with pytest.raises(hr.BotError, match=r"'flaky' in game \d+: .*out of luck") as caught:
            tournament(GAME, BOTS, games=10**9, seed=1, executor=where, in_flight=32)
        assert isinstance(caught.value.__cause__, ZeroDivisionError)
        errors.append((str(caught.value), caught.value.seat, caught.value.state))
    assert errors[0] == errors[1]
    # Dask logs each request to cancel, and a traceback if the result was just coming in.
    assert "cancel" not in caplog.text.lower()


def test_an_interrupted_run_leaves_nothing_for_the_next_with_new_weights(executor, tmp_path):
    class Watched(Executor):
        def __init__(self, then):
            self.then = then

        def submit(self, *call):
            futures.append(executor.submit(*call))
            self.then()
            return futures[-1]

    def interrupt():
        while not (tmp_path / "read").exists():
            time.sleep(0.01)
        raise KeyboardInterrupt

    futures, bots, options = [], {"a": Trained(str(tmp_path))}, {"games": 1, "seed": 1}
    (tmp_path / "weights").write_text("idle")
    with pytest.raises(KeyboardInterrupt):
        tournament(GAME, bots, **options, executor=Watched(interrupt))
    (tmp_path / "weights").write_text("random")
    found = tournament(GAME, bots, **options, executor=Watched((tmp_path / "gate").touch))
    futures[0].result()
    old, new = (tournament(GAME, {"a": bot}, **options).rows() for bot in (idle, random_bot))
    assert found.rows() == new != old


def test_a_fault_does_not_wait_for_a_game_that_hangs(monkeypatch):
    monkeypatch.setattr(executors, "_WAIT_SECONDS", 0.01)
    stuck = Inline(chunks=1, skip=1)
    with pytest.raises(hr.BotError, match="in game 1"):
        tournament(GAME, {"a": awkward}, games=3, executor=stuck)
    assert [future.cancelled() for future in stuck.futures] == [True, False, True]


def test_an_error_that_cannot_be_pickled_still_arrives_with_its_traceback():
    with pytest.raises(hr.BotError, match="AwkwardError: awkward") as caught:
        tournament(GAME, {"a": awkward}, games=1, seed=1, executor=Inline())
    assert "players.py" in caught.value.__cause__.__notes__[0]


@pytest.mark.parametrize(("options", "most"), [({}, 64), ({"in_flight": 5}, 5)])
def test_few_chunks_are_in_flight_and_an_interrupted_run_cancels_them(options, most):
    def interrupt(done, total):
        raise KeyboardInterrupt

    slow = Inline(chunks=1)
    with pytest.raises(KeyboardInterrupt):
        tournament(
            GAME,
            BOTS,
            games=1000,
            seed=1,
            executor=slow,
            on_progress=interrupt,
            on_fault="count",
            **options,
        )
    assert [future.cancelled() for future in slow.futures] == [False] + [True] * (most - 1)


def test_memory_grows_by_a_few_bytes_a_game():
    def held_at_the_end(games):
        held = []

        def measure(done, total):
            if done == total:
                gc.collect()
                # Only the library's own: a Dask client may be at work in other threads.
                ours = tracemalloc.Filter(True, str(Path(hr.__file__).parent / "*"))
                traces = tracemalloc.take_snapshot().filter_traces([ours]).traces
                held.append(sum(trace.size for trace in traces))

        tracemalloc.start()
        try:
            bots = {"a": idle, "b": idle}
            tournament(GAME, bots, games=games, seed=1, on_progress=measure)
        finally:
            tracemalloc.stop()
        return held[0]

    tournament(GAME, {"a": idle}, games=50, seed=1)  # Fills the rules' caches.
    assert held_at_the_end(100) < held_at_the_end(20) + 4000


async def sleepy(view, rng):
    return view.default_move


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "bad",
    [
        awkward,
        quitter,
        cancelled,
        sleepy,
        lambda view, rng: None,
        lambda view, rng: view.legal_moves,
    ],
)
def test_each_counted_fault_is_answered_with_the_default_move(bad):
    results = matchup(GAME, {"spies": bad, "resistance": idle}, games=3, seed=1, on_fault="count")
    calm = matchup(GAME, {"spies": idle, "resistance": idle}, games=3, seed=1)
    assert hr.loads(results.record(2)).with_notes(None) == hr.loads(calm.record(2)).with_notes(None)
    # Five teams are rejected: each seat proposes once and votes five times.
    assert results.faults == {"spies": 3 * 2 * 6, "resistance": 0}


@pytest.mark.parametrize("where", [None, Inline()], ids=["here", "executor"])
def test_a_bot_that_exits_is_named(where):
    with pytest.raises(hr.BotError, match=r"'quitter' in game 0: .*SystemExit: 3") as caught:
        tournament(GAME, {"quitter": quitter}, games=1, executor=where)
    assert isinstance(caught.value.__cause__, SystemExit)


def test_an_exit_from_the_hosts_signal_handler_is_no_bots_fault():
    def interrupted(view, rng):
        signal.raise_signal(signal.SIGTERM)

    before = signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped"))
    try:
        with pytest.raises(SystemExit, match="stopped"):
            tournament(GAME, {"a": interrupted}, games=1, on_fault="count")
    finally:
        signal.signal(signal.SIGTERM, before)


def test_a_move_of_the_game_that_is_not_legal_now_is_a_fault():
    from hiddenroles.games.resistance import Vote

    bots = {"no": lambda view, rng: Vote(False)}
    assert tournament(GAME, bots, games=1, seed=1, on_fault="count").faults["no"] == 5
    with pytest.raises(hr.BotError, match="IllegalMoveError"):
        tournament(GAME, bots, games=1, seed=1)


class Talker:
    def __init__(self, text):
        self.text = text

    def for_seat(self, view):
        return Talker(self.text + str(view.seat) * 5000)

    def __call__(self, view, rng):
        return view.default_move

    def speak(self, view, rng):
        return self.text if view.step == 0 else None


def test_counting_faults_changes_nothing_for_bots_that_have_none():
    bots = {"talker": Talker("I am "), "quiet": idle}
    plain, guarded = (
        tournament(GAME, bots, games=2, seed=1, talk_rounds=2, on_fault=on_fault)
        for on_fault in ("raise", "count")
    )
    assert plain == guarded
    assert "I am " in plain.record(0) == guarded.record(0)


def test_faults_in_talk_and_in_taking_a_seat_are_counted():
    def faults(bot):
        results = tournament(GAME, {"a": bot}, games=1, seed=1, talk_rounds=1, on_fault="count")
        return results.faults["a"]

    assert faults(Talker("\ud800")) == 5
    assert faults(Talker(None)) == 5 + 5 * 6  # No seat gets a bot, so every move fails too.


def test_the_example_prints_its_table_and_draws_its_plot(tmp_path):
    for module in "matplotlib", "tqdm":
        if importlib.util.find_spec(module) is None:
            pytest.skip("needs the plot extra")
    command = [ROOT / "examples/tournament.py", "--games=6", "--iterations=2", "--workers=1"]
    done = subprocess.run(
        [sys.executable, *command], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert "ISMCTS(2)" in done.stdout
    assert "6/6" in done.stderr
    assert (tmp_path / "tournament.png").read_bytes().startswith(b"\x89PNG")
