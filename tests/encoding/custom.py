"""Games with components of their own."""

import hiddenroles as hr


def _space(name, kind, outdoors=True):
    return {"name": name, "kind": kind, "outdoors": outdoors, "x": len(name), "y": ord(name[0])}


HUT = {
    "spaces": [
        _space("red", "entrance"),
        _space("blue", "entrance"),
        _space("hut (a=1, ü)", "room", outdoors=False),
        _space("well", "card"),
        _space("car", "car"),
        _space("jetty", "boat"),
    ],
    "paths": [
        ["blue", "well"],
        ["well", "red"],
        ["well", "hut (a=1, ü)"],
        ["red", "car"],
        ["car", "jetty"],
    ],
    "windows": [["hut (a=1, ü)", "red"]],
}

CUSTOM_GAMES = [
    hr.make(
        "secret_night",
        players=3,
        board=HUT,
        deck=["money", "break_window", "car_key", "coffee", "steak", "frisk"] * 4,
        rounds=6,
    ),
    hr.make(
        "gruen_rot_schwarz",
        limit=30,
        dice={"black": [100, 0, 7], "green": [0]},
        cards=[{"colour": "black", "modifier": -100}, {"colour": "green", "modifier": 0}],
    ),
    hr.make("gruen_rot_schwarz", dice={"red": [0]}, cards=[{"colour": "red", "modifier": 0}]),
]
