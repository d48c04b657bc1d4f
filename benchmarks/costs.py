"""What a long history, sampling, memory, importing, a second worker and bad input cost."""

import contextlib
import gc
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ProcessPoolExecutor

import hiddenroles as hr
from benchmarks.timing import Row, batch, cost_ratio, rng, states_of
from hiddenroles.arena import tournament
from hiddenroles.bots import beliefs, random_bot

LARGEST = {
    "Resistance with plots, 10 players": hr.make("resistance", players=10, plots=True),
    "Secret Hitler with claims, 10 players": hr.make("secret_hitler", players=10, claims=True),
    "Secret Night, 6 players": hr.make("secret_night", players=6),
    "Grün Rot Schwarz": hr.make("gruen_rot_schwarz"),
}


def long_history():
    quiet = talked = hr.make("resistance", players=10).start(0)
    for message in range(10_000):
        talked = talked.say(message % 10, f"Message number {message}.")
    seat = quiet.to_act[0]
    move = quiet.legal_moves(seat)[0]
    for name, call in {
        "apply": lambda state: state.apply(seat, move),
        "observe": lambda state: state.observe(seat),
        "hash": hash,
    }.items():
        ratio = cost_ratio(batch(lambda f=call: f(talked)), batch(lambda f=call: f(quiet)))
        yield Row(f"Cost of {name} after 10,000 messages, to none", ratio)

    def ending(rounds):
        games = (
            states_of(hr.make("secret_night", players=3, rounds=rounds), n) for n in range(999)
        )
        return next(states[-1] for states in games if states[-1].table.round == rounds)

    usual, long = ending(10), ending(100)
    records = {usual: hr.dumps(usual), long: hr.dumps(long)}
    for name, call in {
        "dumps": hr.dumps,
        "loads": lambda state: hr.loads(records[state]),
        "view.events": lambda state: state.observe(0).events,
    }.items():
        ratio = cost_ratio(batch(lambda f=call: f(long), 2), batch(lambda f=call: f(usual), 20))
        ratio /= long.step / usual.step
        yield Row(f"Cost of {name} for each step, 100 rounds to 10", ratio)


def sampling():
    small = {
        "Resistance, 5 players": hr.make("resistance"),
        "Secret Hitler, 5 players": hr.make("secret_hitler"),
    }
    for label, game in (small | LARGEST).items():
        games = [states_of(game, seed) for seed in range(10)]
        moves = [(s, s.to_act[0]) for states in games for s in states[:-1]]
        moves = [(state, seat, rng.choice(state.legal_moves(seat))) for state, seat in moves]
        middles = [states[len(states) // 2] for states in games]
        views = [state.observe(state.to_act[0]) for state in middles]

        def applying(moves=moves):
            for state, seat, move in moves:
                state.apply(seat, move)
            return len(moves)

        def sampling(views=views):
            for view in views:
                for _ in range(20):
                    hr.sample_state(view, rng)
            return 20 * len(views)

        ratio = cost_ratio(sampling, applying)
        yield Row(f"sample_state, {label}", ratio, "applies")


def largest_cast():
    everyone = ["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]
    game = hr.make("resistance", players=10, characters=everyone, lady_of_the_lake=True)

    def milliseconds(call, *arguments):
        start = time.process_time()
        call(*arguments)
        return 1000 * (time.process_time() - start)

    hr.sample_state(game.start(0).observe(0), rng)  # Imports what it needs.
    views = [state.observe(None) for seed in range(10) for state in states_of(game, seed)[::25]]
    first, later = [], []
    for view in views:
        first.append(milliseconds(hr.sample_state, view, rng))
        later.append(statistics.mean(milliseconds(hr.sample_state, view, rng) for _ in range(20)))
    listing = max(milliseconds(hr.possible_roles, view) for view in views[:6])
    yield Row("Largest cast: first sample_state, the slowest view", max(first), "ms")
    yield Row("Largest cast: later calls, the slowest view", max(later), "ms")
    yield Row("Largest cast: possible_roles", listing, "ms")

    script = (
        "import gc, random, tracemalloc, hiddenroles as hr;"
        "from benchmarks.timing import states_of;"
        "game = hr.make('resistance', players=10, characters={}); rng = random.Random(0);"
        "hr.sample_state(game.start().observe(0), rng); tracemalloc.start();"
        "tables = [states_of(game, seed)[40] for seed in range(100)];"
        "[hr.sample_state(t.observe(s), rng).step for t in tables for s in (None, 0, 1, 2)];"
        "[len(hr.possible_roles(t.observe(0))) for t in tables[:10]];"
        "gc.collect(); print(tracemalloc.get_traced_memory()[0])"
    )
    large, plain = (
        int(subprocess.check_output([sys.executable, "-c", script.format(characters)]))
        for characters in (everyone, [])
    )
    yield Row("Memory of 100 such tables and all caches, to plain", large / plain)


def believing():
    everyone = ["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]
    games = {name: hr.make(name) for name in hr.GAMES} | {
        "Resistance, 7 players": hr.make("resistance", players=7),
        "Secret Hitler, 7 players": hr.make("secret_hitler", players=7, claims=True),
        "largest cast": hr.make("resistance", players=10, characters=everyone),
    }
    for label, game in games.items():
        beliefs(game.start(0).observe(0))  # Imports what it needs.
        times = []
        for seed in range(10):
            states = states_of(game, seed)
            for state in states[:: len(states) // 4]:
                view, start = state.observe(None if seed % 2 else 0), time.process_time()
                beliefs(view).chance(roles={1: state.roles[1]})
                times.append(1000 * (time.process_time() - start))
        yield Row(f"beliefs, mean: {label}", statistics.mean(times), "ms")


def reconstructing():
    everyone = ["merlin", "percival", "assassin", "morgana", "mordred", "oberon"]
    games = {
        "Resistance, all options": hr.make(
            "resistance", players=10, characters=everyone, plots=True, lady_of_the_lake=True
        ),
        "Secret Hitler with claims": hr.make("secret_hitler", players=10, claims=True),
    }

    def milliseconds(game, events, seat):
        start = time.process_time()
        with contextlib.suppress(hr.DecodeError):
            hr.reconstruct(game, events, rng, seat=seat)
        return 1000 * (time.process_time() - start)

    for label, game in games.items():
        ends = [states_of(game, seed)[-1] for seed in range(30)]
        views = [end.observe(seat) for end in ends for seat in (None, 0, 5)]
        for what, twice in ("reconstruct", 0), ("Its refusal", 1):
            slowest = max(
                statistics.median(milliseconds(game, events, view.seat) for _ in range(3))
                for view in views
                for events in [view.events + view.events[-1:] * twice]
            )
            yield Row(f"{what}, 10 players, slowest: {label}", slowest, "ms")


def held(make):
    """Return the bytes that stay allocated for what ``make`` returns, and that value."""
    make()  # The shared caches fill once, and belong to no one game.
    gc.collect()
    tracemalloc.start()
    kept = make()
    gc.collect()
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size, kept


def memory():
    for label, game in LARGEST.items():
        sizes = [held(lambda g=game, n=seed: states_of(g, n)[-1])[0] for seed in range(30)]
        yield Row(f"Largest of 30 finished games, {label}", max(sizes) / 1000, "KB")
    for label, game in LARGEST.items():
        size, games = held(lambda g=game: [states_of(g, seed) for seed in range(30)])
        each = size / sum(map(len, games)) / 1000
        yield Row(f"A kept successor state, {label}", each, "KB")


def importing():
    script = (
        "import attrs, time; start = time.process_time(); import hiddenroles.games.{};"
        " print(time.process_time() - start)"
    )
    with tempfile.TemporaryDirectory() as cache:  # Bytecode is cached, as in an installation.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        for name in hr.GAMES:
            command = [sys.executable, "-c", script.format(name)]
            runs = [float(subprocess.check_output(command, env=env)) for _ in range(12)]
            time_ms = 1000 * statistics.median(runs[1:])
            yield Row(f"Importing {name}, after attrs", time_ms, "ms")


def refusing():
    if sys.platform != "linux":
        yield Row("Refusing enormous input", None, "needs Linux")
        return
    slowest = subprocess.check_output([sys.executable, "-m", "benchmarks.refusals"], text=True)
    yield Row("Slowest refusal of enormous input", float(slowest.split()[0]), "s")


def workers():
    seeds = itertools.count()

    def seconds(executor):
        start = time.perf_counter()
        bots = {"one": random_bot, "other": random_bot}
        tournament(hr.make("resistance"), bots, games=2000, seed=next(seeds), executor=executor)
        return time.perf_counter() - start

    with ProcessPoolExecutor(2) as pool:
        seconds(pool)
        ratio = statistics.median(seconds(None) / seconds(pool) for _ in range(7))
    yield Row("Arena on two worker processes, to none (wall clock)", ratio)
