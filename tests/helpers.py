"""Seeded games for tests that hold for every game."""

import itertools
import random
from importlib import import_module
from pathlib import Path

import attrs
import pytest

import hiddenroles as hr
from hiddenroles.registration.registry import SHIPPED, sizes_of

ROOT = Path(__file__).resolve().parent.parent

# Options that are not mere flags, chosen to reach corners: reshuffles, empty hands, long games.
_SPECIAL = {
    "secret_night": [
        {"players": 5, "rounds": 25, "hand_size": 5, "tea_steps": 3, "coffee_steps": 0},
        {"players": 3, "rounds": 2, "hand_size": 0},
        {
            "players": 6,
            "hand_size": 4,
            "deck": ["money", "handcuffs", "car_key", "steak", "tea", "steal", "smoke_bomb"] * 5,
        },
    ],
    "gruen_rot_schwarz": [
        {"limit": 5},
        {
            "limit": 99,
            "dice": {"red": [1, 1, 6]},
            "cards": [{"colour": "red", "modifier": -1}] * 2,
        },
    ],
}


def _configurations(name):
    flags = [
        field.name
        for field in attrs.fields(hr.GAMES[name])
        if type(field.default) is bool and not field.metadata["added"]
    ]
    for players in [8] if name == "gruen_rot_schwarz" else sizes_of(hr.GAMES[name]):
        for values in itertools.product((False, True), repeat=len(flags)):
            yield hr.make(name, players=players, **dict(zip(flags, values, strict=True)))
    for options in _SPECIAL.get(name, ()):
        yield hr.make(name, **options)


#: The games of 1.0, at every table size and with every combination of their flags.
FIRST_GAMES = [game for name in SHIPPED for game in _configurations(name)]

EVERYONE = ("assassin", "merlin", "mordred", "morgana", "oberon", "percival")
#: The options that came with 1.1, each alone and together with others.
LATER_GAMES = [
    hr.make("resistance", characters=["merlin"]),
    hr.make("resistance", lady_of_the_lake=True),
    hr.make("resistance", characters=["merlin", "percival", "mordred", "morgana"]),
    hr.make("resistance", players=6, characters=["oberon", "percival"], resistance_may_fail=True),
    hr.make("resistance", players=6, characters=["merlin", "morgana", "oberon"], plots=True),
    hr.make("resistance", players=7, characters=["percival", "morgana"], plots=True),
    hr.make("resistance", players=8, plots=True, lady_of_the_lake=True, ties_approve=True),
    hr.make("resistance", players=9, characters=["merlin", "mordred"], lady_of_the_lake=True),
    hr.make("resistance", players=10, characters=EVERYONE, plots=True, lady_of_the_lake=True),
    *(hr.make("secret_hitler", players=players, rebalanced=True) for players in (6, 7, 8, 9)),
    hr.make("secret_hitler", powers=["investigation"] * 5, claims=True, hitler_zone=5),
    hr.make("secret_hitler", players=6, powers=["peek"] * 5, rebalanced=True, hitler_zone=1),
    hr.make("secret_hitler", players=7, powers=["special_election"] * 5, hitler_knows=True),
    hr.make("secret_hitler", players=8, powers=["execution"] * 5, claims=True),
    hr.make("secret_hitler", powers=[None] * 5, liberal_tiles=5, fascist_tiles=8),
    hr.make("secret_hitler", liberal_tiles=7, fascist_tiles=6, hitler_knows=False),
    hr.make("secret_hitler", players=10, liberal_tiles=8, fascist_tiles=19, claims=True),
    *(hr.make("gruen_rot_schwarz", players=players) for players in (6, 7, 9, 10)),
]
ALL_GAMES = [*FIRST_GAMES, *LATER_GAMES, hr.make("gruen_rot_schwarz", revision=1)]

#: A few that between them reach every phase, for tests that are too slow for ALL_GAMES.
SOME_GAMES = [
    hr.make("resistance"),
    hr.make("resistance", players=10, plots=True),
    hr.make(
        "resistance",
        players=7,
        characters=["merlin", "percival", "morgana", "oberon"],
        lady_of_the_lake=True,
    ),
    hr.make("secret_hitler", claims=True),
    hr.make("secret_hitler", players=9, claims=True),
    hr.make("secret_night"),
    hr.make("secret_night", **_SPECIAL["secret_night"][0]),
    hr.make("gruen_rot_schwarz"),
]


def thinned(games, every=5):
    """Return games as parameters, all but a sample of which run only with `-m exhaustive`."""
    return [
        pytest.param(game, marks=[pytest.mark.exhaustive] * bool(number % every))
        for number, game in enumerate(games)
    ]


def package_of(name):
    return import_module(f"hiddenroles.games.{name}")


def label(game):
    """Return a test id: the name, the players and the options that are not at their default."""
    changed = [
        field.name
        for field in attrs.fields(type(game))
        if field.name != "players" and getattr(game, field.name) != field.default
    ]
    return "-".join([game.name, str(game.players), *changed])


def random_states(game, seed):
    """Yield every state of a random game, in which the seats of a step move in any order."""
    rng = random.Random(seed)
    state = game.start(seed)
    yield state
    while state.outcome is None:
        seat = rng.choice(state.to_act)
        state = state.apply(seat, rng.choice(state.legal_moves(seat)))
        yield state


def finished(game, seed):
    """Return the last state of a random game."""
    *_, last = random_states(game, seed)
    return last


def viewers(game):
    """Return every seat, and None for a spectator."""
    return [*range(game.players), None]
