"""What Secret Night's roles, cards and spaces are called."""

from __future__ import annotations

import re
from typing import Any

from hiddenroles.data.shapes import Shape
from hiddenroles.games.secret_night.board import SpaceKind
from hiddenroles.games.secret_night.game import View
from hiddenroles.games.secret_night.model import Action, Card, Role, Team
from hiddenroles.text.default import capitalised, literally
from hiddenroles.text.language import N_, P_
from hiddenroles.text.tabled import Tabled

N_("Secret Night")
_ROLES = {
    Role.CHIEF: N_("the Chief"),
    Role.OFFICER: N_("an officer"),
    Role.THIEF: N_("a thief"),
    Role.SPY: N_("the spy"),
}
_NAMES: dict[type, dict[Any, str]] = {
    Role: {
        Role.CHIEF: N_("Chief"),
        Role.OFFICER: N_("Officer"),
        Role.THIEF: N_("Thief"),
        Role.SPY: N_("Spy"),
    },
    # Translators: With no article.
    Team: {Team.POLICE: N_("police"), Team.THIEVES: N_("thieves"), Team.SPY: N_("spy")},
    Action: {
        Action.PICKPOCKET: N_("pickpocket"),
        Action.INSPECT: N_("inspect"),
        Action.WHISPER: N_("whisper"),
        Action.TRADE: N_("trade"),
    },
    SpaceKind: {
        SpaceKind.PATH: N_("path"),
        SpaceKind.CARD: N_("card space"),
        SpaceKind.ROOM: N_("room"),
        SpaceKind.ENTRANCE: N_("entrance"),
        SpaceKind.BOAT: N_("boat"),
        SpaceKind.CAR: N_("car"),
        SpaceKind.MOTORCYCLE: N_("motorcycle"),
    },
    Card: {
        Card.MONEY: N_("Money"),
        Card.HANDCUFFS: N_("Handcuffs"),
        Card.FRISK: N_("Frisk"),
        Card.STEAL: N_("Steal"),
        Card.CAR_KEY: N_("Car Key"),
        Card.MOTORCYCLE_KEY: N_("Motorcycle Key"),
        Card.SMOKE_BOMB: N_("Smoke Bomb"),
        Card.STEAK: N_("Steak"),
        Card.BREAK_WINDOW: N_("Break Window"),
        Card.BALACLAVA: N_("Balaclava"),
        Card.CAMERA: N_("Camera"),
        Card.MAP: N_("Map"),
        Card.FLASHLIGHT: N_("Flashlight"),
        Card.TEA: N_("Tea"),
        Card.COFFEE: N_("Coffee"),
    },
}
_SPACES = {
    # Translators: A space is also a label in the picture, where a leading "the" is dropped. If
    # your articles change with the sentence, give the name alone.
    "boat": P_("space", "the boat"),
    "jetty": P_("space", "the jetty"),
    "orchard": P_("space", "the orchard"),
    "north_lawn": P_("space", "the north lawn"),
    "red": P_("space", "the red entrance"),
    "terrace": P_("space", "the terrace"),
    "greenhouse": P_("space", "the greenhouse"),
    "well": P_("space", "the well"),
    "east_lawn": P_("space", "the east lawn"),
    "shed": P_("space", "the shed"),
    "motorcycle": P_("space", "the motorcycle"),
    "fountain": P_("space", "the fountain"),
    "drive": P_("space", "the drive"),
    "blue": P_("space", "the blue entrance"),
    "south_lawn": P_("space", "the south lawn"),
    "hedge": P_("space", "the hedge"),
    "pond": P_("space", "the pond"),
    "west_lawn": P_("space", "the west lawn"),
    "back_door": P_("space", "the back door"),
    "gallery": P_("space", "the gallery"),
    "stairs": P_("space", "the stairs"),
    "hall": P_("space", "the hall"),
    "landing": P_("space", "the landing"),
    "pantry": P_("space", "the pantry"),
    "garage": P_("space", "the garage"),
    "car": P_("space", "the car"),
    "west_passage": P_("space", "the west passage"),
    "east_passage": P_("space", "the east passage"),
}
# Translators: The ways to say the police, and then the thieves.
_POLICE, _THIEVES = P_("answer", "police|cops"), P_("answer", "thieves|thief")
_ENTRANCES = {"blue": P_("answer", "blue (door|gate)"), "red": P_("answer", "red (door|gate)")}


class NameWords(Tabled[View]):
    names = _NAMES
    roles = _ROLES

    def place(self, space: str) -> str:
        """Return what a sentence calls a space. A user's board may have any names."""
        if space in _SPACES:
            return self.term("space", _SPACES[space])
        if re.fullmatch(r"room_[a-z0-9]", space):
            return self.say("room {letter}", letter=space[-1].upper())
        if re.fullmatch(r"[a-z]+(?:_[a-z]+)?", space) and not space.endswith("_entrance"):
            return self.say("the {space}", space=space.replace("_", " "))
        return self.quote(space)

    def signpost(self, space: str) -> str:
        """Return a space's name as a label: ``room_a`` is "Room A"."""
        place = self.place(space)
        return capitalised(
            space.replace("_", " ") if place[0] == '"' else place.removeprefix("the ")
        )

    def spelling(self, value: Any) -> str:
        if isinstance(value, Team):
            return f"({self.term('answer', _POLICE if value is Team.POLICE else _THIEVES)})"
        if type(value) is str:
            names = literally(value, self.place(value), self.signpost(value))
            return (
                f"({names}|{self.term('answer', _ENTRANCES[value])})"
                if value in _ENTRANCES
                else names
            )
        return super().spelling(value)

    def _value(self, value: Any, shape: Shape) -> str:
        return self.place(value) if type(value) is str else super()._value(value, shape)
