"""The Discord bot when it is restarted, or Discord or the disk fails."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

pytest.importorskip("discord")
pytest.importorskip("resvg_py")

import hiddenroles as hr
from examples.discord_bot.store import Store
from hiddenroles.registration.registry import REGISTERED
from tests.examples.discord_bot import service
from tests.examples.discord_bot.world import ANN, BEN, choices, labels, read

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
    assert f"{BEN} (Player B), {ANN} (Player A)" in lobby.content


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
    world.service.failure = 503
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
        world.service.permissions &= ~service.HISTORY
    world.restart(after=down)
    assert world.transcript.count("Day 1 began.") == 1
    assert world.table().outbox == []


def test_two_tables_in_one_channel_do_not_take_each_others_posts(world, monkeypatch):
    start = hr.Game.start
    monkeypatch.setattr(hr.Game, "start", lambda game, *_, **setup: start(game, 1, **setup))
    lobbies = [world.play(ANN, GAME) for _ in range(2)]
    for lobby in lobbies:
        world.restart()
        world.press(ANN, lobby, "Start")
    assert world.transcript.count("Day 1 began.") == 2


@pytest.mark.parametrize("status", [400, 403, 404])
def test_a_refused_post_is_not_tried_again_until_somebody_clicks(world, panels, status):
    world.service.failure = status
    world.wait(120)
    step = world.table().state.step
    world.service.failure = None
    world.restart(after=3600)
    assert "Time is up." not in world.transcript
    assert "I may not post here" in world.press(ANN, panels[0], "Refresh").answers[0].content
    assert world.transcript.count("Time is up.") == 1
    world.wait(119)
    assert world.table().state.step == step
    world.wait(1)
    assert world.transcript.count("Time is up.") == 2


@pytest.mark.parametrize(
    ("channel_type", "missing"),
    [
        (service.TEXT, service.VIEW),
        (service.TEXT, service.SEND),
        (service.THREAD, service.SEND_IN_THREADS),
        (service.PRIVATE_THREAD, 0),
    ],
)
def test_no_table_opens_where_the_bot_may_not_post(world, channel_type, missing):
    world.service.channel_type = channel_type
    world.service.permissions &= ~missing
    answer = world.play(ANN, GAME)
    assert (answer.viewer, "mention me" in answer.content) == (ANN.id, True)
    world.service.permissions, world.service.is_member = service.PERMISSIONS, True
    world.wait(3600)
    assert world.channel == []
    world.deal(GAME, ANN)
    assert "Day 1 began." in world.transcript


def test_a_host_is_told_if_the_first_post_is_refused(world):
    lobby = world.play(ANN, GAME)
    world.service.permissions &= ~service.SEND
    assert "I may not post here" in world.press(ANN, lobby, "Start").answers[-1].content


def test_a_voice_channels_chat_is_a_table_even_without_connect(world):
    world.service.channel_type = service.VOICE
    world.service.permissions &= ~service.CONNECT
    world.deal(GAME, ANN)
    assert world.service.refusals
    assert "Day 1 began." in world.transcript


@pytest.mark.parametrize("by_the_server", [True, False])
def test_what_cannot_be_uploaded_is_told_in_words(world, by_the_server):
    world.service.uploads = not by_the_server
    world.service.permissions &= ~service.ATTACH
    world.deal("resistance", ANN)
    assert "- Player A (seat 0)" in world.channel[-1].content
    assert world.channel[-2].pinged == {ANN.id}
    panel = world.seat(ANN)
    assert ("- Bot 1 (seat 1)" in panel.content, not panel.files) == (by_the_server, by_the_server)
    world.press(ANN, panel, "Let a bot play")
    assert "- To Player A: You are " in world.transcript
    assert not world.table().busy


def test_the_tables_that_release_1_1_saved_go_on(offline):
    world = offline
    with closing(sqlite3.connect(world.database)) as db:
        db.executescript((Path(__file__).parent / "released/1.1.sql").read_text(encoding="utf-8"))

    def press(user, custom_id):
        """Press a button of a message that the release sent."""
        data = {"custom_id": custom_id, "component_type": 2}
        return world.interact(service.COMPONENT, user, data, service.Message(1, None)).message

    world.start()
    (unsent,) = world.channel
    assert unsent.pinged == {ANN.id, BEN.id}
    assert "You chose: Vote to reject the team." in press(ANN, "2-0:seat:").content
    world.move(BEN, world.seat(BEN))
    assert "rejected" in world.transcript
    assert len(choices(press(BEN, "4-0:seat:"))) == 2
    assert labels(press(ANN, "1-0:start:")) == ["My seat", "Rules"]
    assert (world.table().game.name, world.table().game.rounds) == ("secret_night", 3)
    press(ANN, "3-1:rematch:")
    assert "Points after game 2 of 8" in read(world.channel[-1].content)
    assert world.table().game.revision == 1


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
