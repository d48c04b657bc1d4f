import hashlib
import json
import os
import pickle
import random
import subprocess
import sys

import attrs
import pytest

import hiddenroles as hr
from hiddenroles import encoding
from hiddenroles.core.log import Log
from hiddenroles.encoding.encoder import encoder_of
from hiddenroles.encoding.numbering import Numbering
from hiddenroles.games import resistance, secret_night
from tests.encoding.custom import CUSTOM_GAMES
from tests.helpers import ALL_GAMES, FIRST_GAMES, ROOT, SOME_GAMES, label, random_states, viewers


@pytest.mark.parametrize("game", ALL_GAMES + CUSTOM_GAMES, ids=label)
def test_every_legal_move_has_an_id_and_every_view_fits_the_layout(game):
    moves, blocks = encoding.all_moves(game), list(encoding.layout(game).values())
    assert len(set(moves)) == len(moves)
    assert [block.start for block in blocks] == [0] + [block.stop for block in blocks[:-1]]
    states = list(random_states(game, label(game)))
    assert len(states) - 1 <= encoder_of(game).own.most_moves(game)
    assert max(states[-1].outcome.scores) <= encoder_of(game).own.highest_score
    for state in states[:-1]:
        view = state.observe(state.to_act[0])
        actions = encoding.legal_actions(view)
        assert list(actions) == sorted(actions)
        assert {moves[action] for action in actions} == set(view.legal_moves)
    for n, state in enumerate(states[::-7]):
        found = encoding.features(state.observe(viewers(game)[n % (game.players + 1)]))
        assert len(found) == blocks[-1].stop
        assert 0 == min(found) < max(found) == 1
        assert set(map(type, found)) == {float}


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_features_are_the_same_in_every_world_that_the_viewer_cannot_tell_apart(game):
    rng = random.Random(0)
    for state in list(random_states(game, 1))[3::41]:
        view = state.observe(rng.choice(viewers(game)))
        twin = hr.sample_state(view, rng)
        copy = hr.view_from_data(json.loads(json.dumps(hr.to_data(twin.observe(view.seat)))))
        assert encoding.features(copy) == encoding.features(view)
        # The other seats of such a world have no private past, and still have features.
        while twin.outcome is None and twin.step < state.step + 4:
            seat = twin.to_act[0]
            assert max(encoding.features(twin.observe(seat))) == 1
            twin = twin.apply(seat, rng.choice(twin.legal_moves(seat)))


def afresh(view):
    """Return the features of a copy, which shares no past with any view that was read before."""
    return encoding.features(pickle.loads(pickle.dumps(view)))


@pytest.mark.parametrize("game", SOME_GAMES + CUSTOM_GAMES, ids=label)
def test_following_a_game_gives_the_features_of_reading_it_afresh(game):
    # One seat looks often, and one seldom enough to miss whole days and turns.
    rng, odds = random.Random(0), {1: 0.15, 2: 0.02}
    for state in random_states(game, 2):
        for seat, chance in odds.items():
            if state.outcome or rng.random() < chance:
                assert encoding.features(state.observe(seat)) == afresh(state.observe(seat))


def test_two_futures_of_one_state_keep_their_own_features_though_only_a_secret_differs():
    setup = resistance.Setup(roles={0: "spy"}, leader=0, plots=["close_eye"])
    state = hr.make("resistance", plots=True).start(0, setup=setup)
    state = state.apply(0, resistance.GivePlot("close_eye", 3)).apply(0, resistance.Propose([0, 1]))
    state = state.apply_all(dict.fromkeys(range(5), resistance.Vote(True)))
    state = state.apply(1, resistance.PlayMission(True))
    views = [state.apply(0, resistance.PlayMission(card)).observe(0) for card in (True, False)]
    assert views[0]._public is views[1]._public
    for view in state.observe(0), *views, state.observe(0):
        assert encoding.features(view) == afresh(view)
    assert encoding.features(views[0]) != encoding.features(views[1])


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_the_features_of_a_running_game_read_each_event_once(game, monkeypatch):
    read, entries = [], Log.entries

    def counted(log, since=0):
        read.extend(found := entries(log, since))
        return found

    states = list(random_states(game, 2))
    events = states[-1].observe(1).events
    monkeypatch.setattr(Log, "entries", counted)
    for state in states:
        encoding.features(state.observe(1))
    assert len(read) == len(events)


def test_moves_that_are_made_afresh_are_recognised_and_only_the_latest_are_kept(werewolf):
    game = werewolf().Werewolf()
    numbering = Numbering(game)
    for state in list(random_states(game, 0))[:-1]:
        view = state.observe(state.to_act[0])
        legal = [action for action, ok in enumerate(numbering.mask(view.legal_moves)) if ok]
        assert tuple(legal) == encoding.legal_actions(view)
        assert {id(numbering.move(action)) for action in legal} == set(map(id, view.legal_moves))
    assert len(numbering._by_identity) == len(encoding.all_moves(game))


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("name", hr.GAMES)
def test_action_of_is_the_inverse_of_move_of(name, relative):
    view = hr.make(name).start(0).observe(2)
    for action in range(len(encoding.all_moves(view.game))):
        move = encoding.move_of(view, action, relative=relative)
        assert encoding.action_of(view, move, relative=relative) == action


def test_action_of_ignores_a_whispers_text_and_refuses_what_has_no_id():
    view = hr.make("secret_night").start(0).observe(0)
    action = encoding.action_of(view, secret_night.Whisper(1, "Psst"))
    assert encoding.move_of(view, action) == secret_night.Whisper(1)
    for move in resistance.Vote(True), secret_night.Whisper(4), [], 3:
        with pytest.raises(hr.IllegalMoveError, match="has no action for"):
            encoding.action_of(view, move)


def test_a_pending_move_with_words_has_the_features_of_the_listed_one(werewolf):
    ww = werewolf('until morning."""\n', 'until morning."""\n\n    text: str = ""\n')
    state = ww.Werewolf().start(0, setup=ww.Setup(roles={0: "villager"}))
    silent, snoring = (state.apply(0, ww.Sleep(text)).observe(0) for text in ("", "Zzz"))
    assert encoding.features(snoring) == encoding.features(silent)


def test_talk_changes_no_feature():
    state = hr.make("resistance").start(1)
    assert encoding.features(state.say(0, "Hello").observe(1)) == encoding.features(
        state.observe(1)
    )


def shown(value):
    if attrs.has(type(value)):
        return type(value).__name__ + shown(attrs.astuple(value))
    return f"({', '.join(map(shown, value))})" if isinstance(value, tuple) else str(value)


def digest(name):
    """Cover the ids and layouts of all options, and the features of some whole games."""
    found = []
    for game in FIRST_GAMES + CUSTOM_GAMES:
        if game.name == name:
            found += map(hr.to_data, encoding.all_moves(game))
            for block in encoding.layout(game).values():
                found.append([block.name, block.start, shown(block.labels)])
    for game in SOME_GAMES:
        if game.name == name and game in FIRST_GAMES:
            found += [encoding.features(s.observe(0)) for s in list(random_states(game, 3))[::-25]]
    return hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]


# Trained weights depend on these. A change needs a new option or revision, never a new digest.
RELEASED = {
    "resistance": "16190b6c1b2e2a54",
    "secret_hitler": "99eb38d0195cfb98",
    "secret_night": "38b364496c5cd7d9",
    "gruen_rot_schwarz": "24ebea34aa197025",
}


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_ids_and_features_are_as_released_whatever_the_hash_seed(hash_seed):
    script = "from tests.encoding.test_encoder import *; print(*map(digest, RELEASED))"
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    out = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment)
    assert dict(zip(hr.GAMES, out.decode().split(), strict=True)) == RELEASED


def test_a_layout_can_be_changed_by_its_caller_without_harm():
    game = hr.make("resistance")
    encoding.layout(game).clear()
    assert encoding.layout(game)["known_roles"].shape == (5, 2)


def test_anything_but_a_game_or_a_view_is_refused():
    state = hr.make("resistance").start(1)
    for call in encoding.all_moves, encoding.layout:
        with pytest.raises(TypeError, match="must be a Game"):
            call("resistance")
    for call in encoding.features, encoding.legal_actions:
        with pytest.raises(TypeError, match="expected a View"):
            call(state)
    with pytest.raises(TypeError, match="expected a View"):
        encoding.move_of(state, 0)


def test_a_forged_view_is_refused():
    view = hr.make("resistance").start(1).observe(0)
    with pytest.raises(hr.DecodeError, match="never legal"):
        encoding.legal_actions(attrs.evolve(view, legal_moves=(resistance.Propose([1]),)))
    with pytest.raises(hr.DecodeError, match="does not fit"):
        encoding.features(attrs.evolve(view, table=attrs.evolve(view.table, rejections=6)))
    view = hr.make("secret_hitler").start(1).observe(0)
    with pytest.raises(hr.DecodeError, match="out of range"):
        encoding.features(attrs.evolve(view, table=attrs.evolve(view.table, draw_size=18)))
