import copy
import gc
import multiprocessing
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from random import Random

import pytest

import hiddenroles as hr
from hiddenroles import encoding
from hiddenroles.bots import random_bot
from tests.encoding.custom import CUSTOM_GAMES
from tests.encoding.own import BY_HAND, DECLARED, encoded_by
from tests.helpers import ALL_GAMES, SOME_GAMES, label, thinned

np = pytest.importorskip("numpy", reason="needs the batch extra")

from hiddenroles.adapters.batch import Batch  # noqa: E402

GAME = hr.make("resistance")
RNG = np.random.default_rng


def any_actions(step, rng):
    return np.where(step.mask, rng.random(step.mask.shape), -1).argmax(axis=1)


def assert_rows_are_views(game, *, relative, size=2, games=2, bots=None):
    """Play each table beside the batch, through states alone, and compare every row."""
    batch, rng = Batch(game, size, seed=label(game), relative=relative, bots=bots), RNG(0)
    step, bots = batch.reset(), bots or {}
    states = [batch.state(table) for table in range(size)]
    while games > 0:
        rows = [(t, seat) for t in range(size) for seat in states[t].to_act if seat not in bots]
        assert list(zip(step.table, step.seat, strict=True)) == rows
        actions, views = any_actions(step, rng), [states[t].observe(seat) for t, seat in rows]
        for row, (table, seat) in enumerate(rows):
            view = views[row]
            features = np.float32(encoding.features(view, relative=relative))
            assert np.array_equal(step.features[row], features)
            assert tuple(step.mask[row].nonzero()[0]) == encoding.legal_actions(
                view, relative=relative
            )
            move = encoding.move_of(view, actions[row], relative=relative)
            states[table] = states[table].apply(seat, move)
        for array in step:  # What a caller does to the arrays must not reach the batch.
            array.fill(1)
        step = batch.step(actions)
        for table in range(size):
            state = hr.play(states[table], bots) if bots else states[table]
            assert step.ended[table] == (state.outcome is not None)
            scores = state.outcome.scores if state.outcome else (0,) * game.players
            assert tuple(step.scores[table]) == scores
            games -= step.ended[table]
            states[table] = batch.state(table) if state.outcome or bots else state
            assert state.outcome or hr.play(states[table], bots) == state
    assert states == [batch.state(table) for table in range(size)]


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("game", SOME_GAMES + CUSTOM_GAMES, ids=label)
def test_every_row_is_what_the_seats_view_gives(game, relative):
    assert_rows_are_views(game, relative=relative, size=2, games=1 if "night" in game.name else 4)


@pytest.mark.parametrize("game", thinned(ALL_GAMES), ids=label)
def test_so_it_is_under_all_options(game):
    assert_rows_are_views(game, relative=game.players % 2 == 0, size=1)


@pytest.mark.parametrize("bots", [None, {0: random_bot, 3: random_bot}])
@pytest.mark.parametrize("source", [None, DECLARED, BY_HAND], ids=["default", "declared", "hand"])
def test_so_it_is_in_a_game_of_ones_own(werewolf, source, bots):
    game = (encoded_by(werewolf, source) if source else werewolf()).Werewolf()
    assert_rows_are_views(game, relative=True, games=4, bots=bots)


@pytest.mark.parametrize(
    "path", ["one_night", "variants/censorship", "variants/lovers", "variants/no_top_deck"]
)
def test_so_it_is_in_variants_and_where_roles_change_hands(example, path):
    example(path)
    assert_rows_are_views(hr.make(path.removeprefix("variants/")), relative=True, size=4, games=12)


@pytest.mark.parametrize("name", hr.GAMES)
def test_bots_play_their_seats_as_in_play_and_have_no_rows(name):
    game = hr.make(name)
    assert_rows_are_views(game, relative=False, bots=dict.fromkeys(range(1, 4), random_bot))


def test_a_game_in_which_only_bots_move_is_still_reported():
    batch = Batch(GAME, 3, seed=0, bots=dict.fromkeys(range(5), random_bot))
    assert batch.reset().features.shape == (0, 583)
    scores = [batch.state(table).outcome.scores for table in range(3)]
    step = batch.step([])
    assert step.ended.all()
    assert np.array_equal(step.scores, scores)


def test_so_is_a_game_that_ends_at_its_deal(werewolf):
    ending = "self.finish(Team.WOLVES, Reason.VILLAGE_OVERRUN)"
    batch = Batch(werewolf("self.announce(NightFell, night=1)", ending).Werewolf(), 2)
    assert not len(batch.reset().seat)
    assert batch.step([]).ended.all()


def test_a_bot_with_memory_is_seated_once_in_each_game():
    seated = []

    class Remembering:
        def __call__(self, view, rng):
            pytest.fail("the bot that for_seat returned must play")

        def for_seat(self, view):
            seated.append(view.step)
            return random_bot

    batch, games = Batch(GAME, 2, seed=0, bots={1: Remembering()}), 2
    step = batch.reset()
    for _ in range(40):
        step = batch.step(step.mask.argmax(axis=1))
        games += step.ended.sum()
    assert games > 2
    assert seated == [0] * games


def test_after_a_bot_fails_the_batch_needs_a_reset():
    batch = Batch(GAME, 1, seed=0, bots={1: lambda view, rng: view.step or random_bot(view, rng)})

    def play():
        batch.step(batch.reset().mask.argmax(axis=1))

    with pytest.raises(hr.BotError, match="seat 1"):
        play()
    with pytest.raises(hr.SetupError, match="reset"):
        batch.step([0] * 4)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_no_row_depends_on_another_seats_secret(game):
    """Each row is also that of a world which was drawn from the seat's view alone."""
    batch, rng, other_roles = Batch(game, 1, seed=1), RNG(0), 0
    step = batch.reset()
    for number in range(60):
        if number % 5 == 0:
            state, seat = batch.state(0), step.seat[-1]
            twin = hr.sample_state(state.observe(seat), Random(number))
            other_roles += twin.roles != state.roles
            view = hr.view_from_data(hr.to_data(twin.observe(seat)))
            assert np.array_equal(step.features[-1], np.float32(encoding.features(view)))
            assert tuple(step.mask[-1].nonzero()[0]) == encoding.legal_actions(view)
        step = batch.step(any_actions(step, rng))
    assert other_roles


def test_tables_that_differ_only_in_secrets_give_a_member_of_the_resistance_the_same_rows():
    batch, seen = Batch(GAME, 200, seed=0), {}
    step = batch.reset()
    states = [batch.state(table) for table in range(200)]
    # Every table sends its first team, on which each spy fails. The votes on the next are compared.
    for _ in range(4):
        actions = step.mask.argmax(axis=1)
        step = batch.step(np.where(step.mask[:, 1], 1, actions))
    for features, table, seat in zip(step.features, step.table, step.seat, strict=True):
        roles, leader = states[table].roles, states[table].table.leader
        if roles[seat] == "resistance":
            rows = seen.setdefault((seat, leader, roles[:2].count("spy")), {})
            rows[roles] = features.tobytes()
    assert max(map(len, seen.values())) > 1
    assert {len(set(rows.values())) for rows in seen.values()} == {1}


@pytest.mark.parametrize(
    ("wrong", "problem"),
    [
        (lambda actions: [*actions[:2], 0], "row 2 rules out the action 0"),
        (lambda actions: [-20, *actions[1:]], "row 0 rules out the action -20"),
        (lambda actions: [actions[0], 28, 28], "row 1 rules out the action 28"),
        (lambda actions: actions[:2], "takes 3 integers"),
        (lambda actions: actions[:, None], "takes 3 integers"),
        (lambda actions: actions * 1.0, "takes 3 integers"),
        (lambda actions: [4, [4], 4], "takes 3 integers"),
        (lambda actions: None, "takes 3 integers"),
    ],
)
def test_an_illegal_action_is_refused_and_changes_no_table(wrong, problem):
    batch, twin = Batch(GAME, 3, seed=0), Batch(GAME, 3, seed=0)
    actions = batch.reset().mask.argmax(axis=1)
    with pytest.raises(hr.IllegalMoveError, match=problem):
        batch.step(wrong(actions))
    twin.reset()
    assert all(map(np.array_equal, batch.step(actions), twin.step(actions)))


def test_bad_arguments_are_refused():
    for size, named in (0, {}), (10**9, {}), (1.0, {}), (1, {"relative": 1}), (1, {"seed": 0.5}):
        with pytest.raises(hr.SetupError):
            Batch(GAME, size, **named)
    with pytest.raises(TypeError, match="must be a Game"):
        Batch("resistance", 1)
    batch = Batch(GAME, 2)
    with pytest.raises(hr.SetupError, match="reset"):
        batch.state(0)
    batch.reset()
    with pytest.raises(hr.SetupError, match="table"):
        batch.state(-1)


def test_a_slip_in_ones_own_rules_is_reported_as_in_any_game(werewolf):
    game = werewolf("self.announce(Killed,", "self.tell(0, Killed,").Werewolf()
    batch = Batch(game, 1)
    actions = batch.reset().mask.argmax(axis=1)
    with pytest.raises(hr.SetupError, match="Killed is public"):
        batch.step(actions)


def deals(batch):
    batch.reset()
    return {hr.dumps(batch.state(table)) for table in range(8)}


def first_deals(seed):
    return deals(Batch(GAME, 8, seed=seed))


def test_a_seed_decides_the_deals_and_different_seeds_share_none():
    batch = Batch(GAME, 8, seed=1)
    found = [deals(batch), deals(batch), *map(first_deals, [2, "1 1", None, None])]
    assert len(set().union(*found)) == 6 * 8
    assert first_deals(1) == found[0]


def test_two_processes_can_each_own_a_batch():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(first_deals, [1, 2])) == [first_deals(1), first_deals(2)]


def test_a_dask_worker_can_own_a_batch():
    dask = pytest.importorskip("distributed", reason="needs dask[distributed]")
    with (
        dask.LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            # Even with no dashboard the scheduler serves HTTP, by default on every interface.
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        dask.Client(cluster) as client,
    ):
        there, here = (
            client.submit(Batch, GAME, 4, seed=1, actor=True).result(),
            Batch(GAME, 4, seed=1),
        )
        step = here.reset()
        assert all(map(np.array_equal, there.reset().result(), step))
        for _ in range(12):
            actions = step.mask.argmax(axis=1)
            step = here.step(actions)
            assert all(map(np.array_equal, there.step(actions).result(), step))
        assert there.state(3).result() == here.state(3)


def test_memory_levels_off():
    batch, rng, objects = Batch(GAME, 32, seed=0), RNG(0), []
    step = batch.reset()
    for _ in range(2):
        for _ in range(600):  # Each table plays about 30 games.
            step = batch.step(any_actions(step, rng))
        gc.collect()
        objects.append(sys.getallocatedblocks())
    assert objects[1] - objects[0] < 900  # That is less than one for each game.


def test_the_calls_for_a_decision_do_not_grow_with_the_tables():
    def calls_for_a_decision(size):
        batch, calls, rows = Batch(GAME, size, seed=0), [], 0
        step = batch.reset()
        sys.setprofile(lambda *_: calls.append(None))
        try:
            for _ in range(10):
                rows += len(step.seat)
                step = batch.step(step.mask.argmax(axis=1))
        finally:
            sys.setprofile(None)
        return len(calls) / rows

    calls_for_a_decision(1)  # This compiles the writers.
    assert calls_for_a_decision(1280) <= calls_for_a_decision(128)


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy, copy.deepcopy])
def test_a_batch_says_that_it_cannot_be_pickled_or_copied(duplicate):
    with pytest.raises(TypeError, match="make one in each worker"):
        duplicate(Batch(GAME, 1))
