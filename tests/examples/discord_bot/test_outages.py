"""The Discord bot when it is restarted, or Discord or the disk fails."""

import sqlite3

import pytest

pytest.importorskip("discord")
pytest.importorskip("resvg_py")

from examples.discord_bot.store import Store
from hiddenroles.registration.registry import REGISTERED
from tests.examples.discord_bot.world import ANN, BEN, choices

GAME = "gruen_rot_schwarz"  # All pass to end the discussion, and then all vote.


@pytest.fixture
def panels(world):
    world.deal(GAME, ANN, BEN)
    return world.seat(ANN), world.seat(BEN)


def test_after_a_restart_old_buttons_work_and_a_hidden_move_is_kept(world, panels):
    lobby = world.play(BEN, "resistance")
    world.move(ANN, panels[0])
    posts = len(world.channel)
    world.restart(after=3600)
    assert len(world.channel) == posts
    world.move(BEN, panels[1])
    assert world.table().state.step > 0
    world.press(ANN, lobby, "Join")
    assert f"{BEN}, {ANN}" in lobby.content


@pytest.mark.parametrize(("down", "left"), [(20, 100), (3600, 30)])
def test_a_timer_goes_on_after_a_restart_but_leaves_time_to_move(world, panels, down, left):
    world.restart(after=down)
    world.wait(left - 1)
    assert "Time is up." not in world.transcript
    world.now += 1  # With no click, so that the bot's own clock must notice.
    world.run(world.until(lambda: "Time is up." in world.transcript))
    world.settle()
    assert world.transcript.count("Time is up.") == 1


def test_while_posts_fail_nobody_is_late_and_then_all_arrive_in_order(world, panels, errors):
    posts = len(world.channel)
    world.service.failure = 403
    world.press(BEN, panels[1], "Let a bot play")
    world.move(ANN, panels[0])
    step = world.table().state.step
    world.wait(3600)
    assert "I cannot post" in world.press(ANN, panels[0], "Refresh").answers[0].content
    assert len(errors()) == 2  # It waits between attempts, however often people click.
    world.service.failure = None
    world.wait(10)
    left, turn = world.channel[posts:]
    assert left.content == f"{BEN} left, and a bot plays on."
    assert turn.content.endswith(f"{ANN} · Deadline: <t:{world.now + 120:.0f}:R>")
    world.wait(119)
    assert world.table().state.step == step


@pytest.mark.parametrize("arrives", [False, True])
@pytest.mark.parametrize(("down", "history"), [(3600, True), (10, False)])
def test_a_post_in_flight_at_a_crash_is_neither_lost_nor_repeated(
    world, errors, arrives, down, history
):
    lobby = world.play(ANN, GAME)
    world.service.failure, world.service.arrives = 503, arrives
    world.press(ANN, lobby, "Start")
    assert "503" in errors()[0]
    world.service.failure = None
    if not history:
        world.service.permissions = 0
    world.restart(after=down)
    assert world.transcript.count("Day 1 began.") == 1
    assert world.table().outbox == []


def test_a_table_whose_channel_is_deleted_comes_to_rest(world, panels):
    world.service.failure = 404
    world.wait(120)
    assert Store(world.database).busy() == []


def test_a_move_that_cannot_be_saved_is_not_made_and_can_be_made_again(
    world, panels, errors, monkeypatch
):
    def locked(*_):
        raise sqlite3.OperationalError("database is locked")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "save", locked)
        (answer,) = world.press(ANN, panels[0], choices(panels[0])[0]).answers
    assert (answer.viewer, answer.content) == (ANN.id, "Something went wrong. Please try again.")
    assert "locked" in errors()[0]
    world.move(ANN, panels[0])
    assert world.table().state.to_act == (1,)


def test_a_table_whose_game_is_not_loaded_is_kept_and_stops_no_other(offline, werewolf, errors):
    werewolf()
    offline.start()
    lobby = offline.deal("werewolf", ANN)
    offline.deal(GAME, BEN)
    del REGISTERED["werewolf"]
    offline.restart()
    assert "cannot open" in offline.press(ANN, lobby, "My seat").message.content
    assert all("werewolf" in error for error in errors())
    assert choices(offline.seat(BEN))
    werewolf()
    offline.restart()
    assert "It is night 1." in offline.press(ANN, lobby, "My seat").message.content
