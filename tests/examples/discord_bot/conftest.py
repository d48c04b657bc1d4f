import asyncio
import itertools

import pytest

import hiddenroles as hr


@pytest.fixture
def setups(monkeypatch):
    """Seed the deals, and return where a test may put the `Setup` of a game, by its name."""
    start, seeds, setups = hr.Game.start, itertools.count(), {}

    def seeded(game, *seed, **setup):
        if seed or setup:
            return start(game, *seed, **setup)
        return start(game, next(seeds), setup=setups.get(game.name))

    monkeypatch.setattr(hr.Game, "start", seeded)
    return setups


@pytest.fixture
def errors(caplog):
    """Return what takes the errors that were logged. One that no test takes fails the test."""

    def taken():
        found = [caplog.handler.format(r) for r in caplog.records if r.levelname == "ERROR"]
        caplog.clear()
        return found

    yield taken
    assert not [r.getMessage() for r in caplog.get_records("call") if r.levelname == "ERROR"]


@pytest.fixture
def offline(tmp_path, monkeypatch, setups, errors):
    """Return a world whose bot is not started. Its pictures stay SVG, which is quick to read."""
    from examples.discord_bot import picture
    from tests.examples.discord_bot.world import World

    monkeypatch.setattr(picture, "png", str.encode)
    with asyncio.Runner() as runner:
        world = World(runner.run, tmp_path / "discord.sqlite", monkeypatch)
        yield world
        world.stop()
        runner.run(world.service.runner.cleanup())
    assert not world.service.faults


@pytest.fixture
def world(offline):
    offline.start()
    return offline
