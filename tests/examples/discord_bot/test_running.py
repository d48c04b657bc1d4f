"""The Discord bot's command line, its pictures and its messages' length."""

import asyncio
import functools
import struct
import sys

import pytest

pytest.importorskip("discord")
pytest.importorskip("resvg_py")

import resvg_py

import hiddenroles as hr
from examples.discord_bot import __main__, markup, picture, public, widgets
from hiddenroles import svg
from tests.examples.discord_bot.service import PERMISSIONS
from tests.examples.discord_bot.world import ANN
from tests.helpers import ROOT


def test_a_picture_is_a_png_with_the_names_in_it():
    view = hr.make("resistance").start(0).observe(None)
    one, other = (picture.png(svg.render(view, {0: name})) for name in ("Zoë <&>", "Ann"))
    assert one[:8] == b"\x89PNG\r\n\x1a\n"
    assert struct.unpack(">I", one[16:20]) == (1140,)
    assert one != other


def test_pages_lose_nothing_and_break_only_a_line_that_is_too_long():
    lines = ["a" * 1000, "b" * 999, "c" * 2000, "d " * 1500, "e"]
    pages = markup.pages(lines)
    assert [len(page) for page in pages] == [2000, 2000, 1999, 1001]
    assert " ".join(pages).split() == " ".join(lines).split()


def test_the_manuals_invitation_asks_for_the_permissions_that_the_tests_grant():
    page = (ROOT / "docs/howto/discord.md").read_text(encoding="utf-8")
    assert f"permissions={PERMISSIONS}" in page


@pytest.fixture
def main(offline, monkeypatch, tmp_path):
    """Return what runs the command until it ends, while the stand-in serves."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("discord.utils.setup_logging", lambda **_: None)

    def run(token, *arguments):
        monkeypatch.setenv("DISCORD_TOKEN", token)
        monkeypatch.setattr(sys, "argv", ["discord_bot", *arguments])

        def status():
            try:
                __main__.main()
            except SystemExit as stop:
                return stop.code
            return 0

        return offline.run(asyncio.to_thread(status))

    return run


def test_the_command_connects_and_offers_ones_own_game_too(main, offline, werewolf, monkeypatch):
    async def on_connect(client):
        await client.close()

    monkeypatch.setattr(__main__.Client, "on_connect", on_connect, raising=False)
    monkeypatch.syspath_prepend(ROOT / "examples")
    monkeypatch.delitem(sys.modules, "werewolf", raising=False)
    assert main("right", "--import", "werewolf") == 0
    del sys.modules["werewolf"]
    games = offline.service.commands[0]["options"][0]["choices"]
    assert [game["name"] for game in games][-2:] == ["Grün Rot Schwarz", "Werewolf"]


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        ([""], "put the bot's token"),
        (["wrong"], "refused the token"),
        (["right", "--import", "no_such_game"], "cannot load a game"),
        (["right", "--database", "."], "cannot use ."),
    ],
)
def test_the_command_says_what_is_wrong(main, capsys, monkeypatch, arguments, problem):
    monkeypatch.setattr(picture, "has_font", lambda: True)
    assert main(*arguments) == 2
    assert problem in capsys.readouterr().err


def test_the_command_refuses_to_draw_tables_without_words(main, capsys, monkeypatch):
    fontless = functools.partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", fontless)
    assert main("right") == 2
    assert "Liberation Sans" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("owner", "name", "value"),
    [(public, "lobby", lambda _: "x" * 2001), (widgets, "clipped", lambda *_: "x" * 101)],
)
def test_the_stand_in_refuses_what_breaks_a_limit(world, monkeypatch, owner, name, value):
    monkeypatch.setattr(owner, name, value)
    with pytest.raises(AssertionError, match="characters"):
        world.play(ANN, "resistance")
    world.service.faults.clear()
    world.settle()
    assert world.channel == []


def test_the_stand_in_refuses_a_late_answer_though_the_tests_clock_stands_still(world, errors):
    click = world.press(ANN, world.play(ANN, "resistance"), "Rules", settle=False)
    click.really_at -= 3
    with pytest.raises(AssertionError, match="3 seconds"):
        world.settle()
    del world.service.clicks[str(click.id)]
    world.stop()
    world.service.faults.clear()
    errors()
