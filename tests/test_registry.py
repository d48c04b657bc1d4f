import subprocess
import sys

import pytest

import hiddenroles as hr


def test_games_is_a_read_only_mapping_of_the_classes_by_name():
    assert list(hr.GAMES) == ["resistance", "secret_hitler", "secret_night", "gruen_rot_schwarz"]
    assert all(cls.name == name for name, cls in hr.GAMES.items())
    assert len(hr.GAMES) == 4
    assert "avalon" not in hr.GAMES
    assert "secret_night" in repr(hr.GAMES)
    with pytest.raises(TypeError):
        hr.GAMES["avalon"] = None


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("avalon", {}, "choose from resistance, secret_hitler"),
        (["resistance"], {}, "no game named"),
        ("resistance", {"plot": True}, "no option 'plot'; it has .*plots"),
        ("resistance", {"players": 11}, "players must be an int from 5 to 10, not 11"),
        ("resistance", {"players": "5"}, "players"),
        ("resistance", {"plots": 1}, "plots must be True or False"),
        ("secret_hitler", {"revision": 2}, "revision must be 1"),
    ],
)
def test_make_says_what_would_do(name, options, message):
    with pytest.raises(hr.SetupError, match=message):
        hr.make(name, **options)


def test_importing_loads_no_other_game_and_nothing_heavy():
    script = (
        "import sys, hiddenroles as hr, hiddenroles.bots, hiddenroles.text, hiddenroles.svg;"
        "assert 'secret_night' in hr.GAMES;"
        "state = hr.play(hr.make('resistance').start(), hiddenroles.bots.heuristic_bot);"
        "hr.loads(hr.dumps(state)); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "hiddenroles.games.resistance" in modules
    unwanted = "secret_", "gruen", "numpy", "asyncio", "pettingzoo", "pyspiel"
    assert [name for name in modules if any(word in name for word in unwanted)] == []


def test_the_root_package_offers_all_its_names_and_no_made_up_one():
    assert set(hr.__all__) <= set(dir(hr))
    assert all(hasattr(hr, name) for name in hr.__all__)
    assert not hasattr(hr, "load")
