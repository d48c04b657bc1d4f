"""What holds for every bot, in every game."""

import os
import pickle
import random
import subprocess
import sys

import pytest

import hiddenroles as hr
from hiddenroles.bots import ISMCTS, heuristic_bot, random_bot
from tests.helpers import ALL_GAMES, ROOT, SOME_GAMES, finished, label, random_states, thinned

every_bot = pytest.mark.parametrize(
    "bot", [random_bot, heuristic_bot, ISMCTS(3)], ids=["random", "heuristic", "ismcts"]
)


def board(kinds, paths, windows=(), indoors=()):
    spaces = [
        {"name": name, "kind": kind, "outdoors": name not in indoors, "x": x, "y": 0}
        for x, (name, kind) in enumerate({"blue": "entrance", "red": "entrance", **kinds}.items())
    ]
    return {"spaces": spaces, "paths": paths, "windows": windows}


def random_board(seed):
    rng = random.Random(seed)
    plenty = ["path", "card", "card", "boat", "car", "motorcycle"]
    kinds = {f"s{n}": "room" if n < 3 else rng.choice(plenty) for n in range(rng.randint(3, 60))}
    names = ["blue", *rng.sample(["red", *kinds], len(kinds) + 1)]
    indoors = [name for name in names[1:] if rng.random() < 0.5]
    paths = [[name, rng.choice(names[:n])] for n, name in enumerate(names) if n]
    return board(kinds, paths, [[name, "blue"] for name in indoors[:4]], indoors)


ODD_GAMES = [
    hr.make("secret_night", board=board({}, [["blue", "red"]]), deck=[], hand_size=0),
    hr.make("secret_night", board=board({"b": "boat"}, [["blue", "red"], ["blue", "b"]])),
    hr.make("secret_night", rounds=1, players=5),
    *(hr.make("secret_night", players=3 + n % 4, board=random_board(n)) for n in range(8)),
    hr.make("gruen_rot_schwarz", dice={"red": [0]}, cards=[{"colour": "red", "modifier": 0}]),
]


def sometimes_random(view, rng):
    return (random_bot if rng.random() < 0.4 else heuristic_bot)(view, rng)


@pytest.mark.parametrize("game", thinned(ALL_GAMES) + ODD_GAMES, ids=label)
@pytest.mark.parametrize("bot", [heuristic_bot, sometimes_random])
def test_the_heuristic_bot_plays_legally_to_the_end_in_any_company(game, bot):
    assert hr.play(game.start(label(game)), bot).outcome is not None


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_the_heuristic_bot_plays_seats_that_have_no_private_past(game):
    rng = random.Random(0)
    asked = set()
    for seed in range(6):
        for state in random_states(game, seed):
            if state.outcome is None and (seed, state.table.phase) not in asked:
                asked.add((seed, state.table.phase))
                world = hr.sample_state(state.observe(None), rng)
                for seat in world.to_act:
                    assert heuristic_bot(world.observe(seat), rng) in world.legal_moves(seat)


@pytest.mark.parametrize("game", thinned(ALL_GAMES) + ODD_GAMES, ids=label)
def test_ismcts_answers_with_a_legal_move_at_any_point(game):
    rng = random.Random(0)
    for state in rng.choices([state for state in random_states(game, 0) if state.to_act], k=3):
        view = state.observe(state.to_act[-1])
        assert ISMCTS(3)(view, rng) in view.legal_moves


@every_bot
@pytest.mark.parametrize("name", hr.GAMES)
def test_a_pickled_bot_given_a_view_from_json_makes_the_same_move(bot, name):
    copy = pickle.loads(pickle.dumps(bot))
    assert copy == bot
    for state in list(random_states(hr.make(name), 1))[:-1:11]:
        view = state.observe(state.to_act[0])
        sent = hr.view_from_data(hr.to_data(view))
        assert copy(sent, random.Random(5)) == bot(view, random.Random(5))


def test_moves_do_not_depend_on_the_hash_seed():
    script = """
import random
import hiddenroles as hr
from hiddenroles.bots import ISMCTS, heuristic_bot
from tests.helpers import SOME_GAMES
for game in SOME_GAMES:
    states = []
    print(hr.dumps(hr.play(game.start(3), heuristic_bot, on_state=states.append)))
    for state in states[-12:-1:4]:
        print(ISMCTS(12)(state.observe(state.to_act[0]), random.Random(0)))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    )
    assert first == second
    assert first.count(b"secret_night") == 2


@every_bot
def test_a_bot_that_is_asked_out_of_turn_says_so(bot):
    game, rng = hr.make("resistance"), random.Random(0)
    start = game.start(0)
    for view, code in [
        (start.observe((start.to_act[0] + 1) % 5), "not_to_act"),
        (start.observe(None), "not_to_act"),
        (finished(game, 0).observe(0), "game_over"),
    ]:
        with pytest.raises(hr.IllegalMoveError, match="no legal move") as caught:
            bot(view, rng)
        assert caught.value.code == code


@every_bot
def test_a_bot_refuses_the_true_state(bot):
    with pytest.raises(TypeError, match="needs a View"):
        bot(hr.make("resistance").start(0), random.Random(0))
