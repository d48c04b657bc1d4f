"""Grün Rot Schwarz's components, its table and its setup."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from typing import Any, SupportsIndex

import attrs
from attrs.converters import optional

from hiddenroles import SetupError
from hiddenroles.authoring import (
    BaseSetup,
    FrozenMap,
    Seat,
    Seats,
    checked_int,
    checked_list,
    checked_member,
    setup_seat,
    short_repr,
    table,
)


class Role(StrEnum):
    """A seat's secret card."""

    ALIEN = auto()
    HUMAN = auto()
    DETECTIVE = auto()
    ACTIVIST = auto()
    SCIENTIST = auto()


class Team(StrEnum):
    """A side that can win."""

    ALIENS = auto()
    HUMANITY = auto()
    ACTIVISTS = auto()


class Reason(StrEnum):
    """Why a game ended."""

    DICE_TOTAL = auto()
    EARTH_EMPTIED = auto()
    ALIENS_ELIMINATED = auto()
    ALL_CONVERTED = auto()


class Phase(StrEnum):
    """What the table is waiting for, in the order of play."""

    #: The living close the discussion, and the Activist may offer a token.
    DISCUSSION = auto()
    #: A seat answers the offer.
    OFFER = auto()
    #: The living vote someone out.
    VOTE = auto()
    #: They vote once more after a tie.
    SECOND_VOTE = auto()
    #: The roller reports the die.
    EVENING = auto()
    #: The living use their powers or pass.
    NIGHT = auto()
    #: The game has ended.
    OVER = auto()


class Colour(StrEnum):
    """The colour of a die, and of the action cards that call for it."""

    GREEN = auto()
    RED = auto()
    BLACK = auto()


#: How many games, each with a fresh deal, make a match.
MATCH_GAMES = 8
#: The published game's table. Others differ only in the number of plain humans.
PLAYERS = 8
ALIENS = 2
CAST = {
    players: (Role.ALIEN,) * ALIENS
    + (Role.HUMAN,) * (players - 5)
    + (Role.DETECTIVE, Role.ACTIVIST, Role.SCIENTIST)
    for players in range(6, 11)
}
FIRST_TEAM = {
    Role.ALIEN: Team.ALIENS,
    Role.HUMAN: Team.HUMANITY,
    Role.DETECTIVE: Team.HUMANITY,
    Role.ACTIVIST: Team.ACTIVISTS,
    Role.SCIENTIST: Team.ACTIVISTS,
}
TEAM_WITH_TOKEN = {
    role: Team.ACTIVISTS if team is Team.HUMANITY else team for role, team in FIRST_TEAM.items()
}
FIRST_NIGHT = {Role.ALIEN: 1, Role.DETECTIVE: 1, Role.SCIENTIST: 1, Role.ACTIVIST: 3}
#: A power used on night n is free again on night n plus this.
COOLDOWN = {Role.ALIEN: 3, Role.DETECTIVE: 3, Role.SCIENTIST: 2, Role.ACTIVIST: 2}

MAX_LIMIT = 1_000
MAX_CARDS = 200
MAX_FACE = 100


def team_of(role: Role, has_token: bool) -> Team:
    """Return a seat's team: a token converts a member of humanity, and nobody else."""
    return TEAM_WITH_TOKEN[role] if has_token else FIRST_TEAM[role]


def _colour(value: str) -> Colour:
    return checked_member(Colour, value, "a colour")


def _modifier(value: SupportsIndex) -> int:
    return checked_int(value, "modifier", -MAX_FACE, MAX_FACE)


@attrs.frozen
class ActionCard:
    """The card that is turned up each evening."""

    #: Which die is rolled.
    colour: Colour = attrs.field(converter=_colour)
    #: What is added to the reported face, from -100 to 100.
    modifier: int = attrs.field(converter=_modifier)


#: The stand-in dice: 8, 12 and 20 sides. The published rules list no faces.
DICE: Mapping[Colour, tuple[int, ...]] = FrozenMap(
    (colour, tuple(range(1, sides + 1))) for colour, sides in zip(Colour, (8, 12, 20), strict=True)
)

_COPIES = {  # With the modifiers -2 to +3.
    Colour.GREEN: (1, 2, 4, 3, 2, 1),
    Colour.RED: (1, 2, 5, 3, 2, 1),
    Colour.BLACK: (1, 2, 4, 3, 2, 1),
}
#: The 40 stand-in action cards. The published rules list none.
CARDS: tuple[ActionCard, ...] = tuple(
    card
    for colour, copies in _COPIES.items()
    for modifier, count in enumerate(copies, start=-2)
    for card in [ActionCard(colour, modifier)] * count
)


def as_dice(value: Mapping[Any, Iterable[SupportsIndex]]) -> Mapping[Colour, tuple[int, ...]]:
    """Convert the ``dice`` option."""
    if not isinstance(value, Mapping):
        raise SetupError(f"dice must be a mapping from colour to faces, not {short_repr(value)}")
    dice = []
    for name, faces in value.items():
        colour = checked_member(Colour, name, "a colour in dice")
        what = f"the {colour} die"
        die = [
            checked_int(face, f"a face of {what}", 0, MAX_FACE)
            for face in checked_list(faces, what, 100)
        ]
        if not die:
            raise SetupError(f"{what} needs at least one face")
        dice.append((colour, tuple(die)))
    return FrozenMap(dice)


def as_cards(value: Iterable[ActionCard | Mapping[str, Any]]) -> tuple[ActionCard, ...]:
    """Convert action cards, which may be given as their JSON data."""
    cards = []
    for index, card in enumerate(checked_list(value, "cards", MAX_CARDS)):
        if isinstance(card, Mapping) and card.keys() == {"colour", "modifier"}:
            cards.append(ActionCard(card["colour"], card["modifier"]))
        elif isinstance(card, ActionCard):
            cards.append(card)
        else:
            raise SetupError(
                f"cards[{index}] must be an ActionCard(colour, modifier), not {short_repr(card)}"
            )
    return tuple(cards)


@table
class Table:
    """Everything that is public in a game of Grün Rot Schwarz."""

    #: What the table is waiting for.
    phase: Phase
    #: From 1. Night n follows day n.
    day: int
    #: The seats that have not been eliminated.
    alive: Seats
    #: The seats that were given a token, dead or alive.
    tokens: Seats = ()
    #: The sum of the evenings so far.
    total: int = 0
    #: The latest evening's roller, or ``None`` before the first.
    roller: Seat | None = None
    #: The latest evening's action card, or ``None`` before the first.
    card: ActionCard | None = None
    #: The face reported for that card, or ``None`` until it is.
    reported: int | None = None
    #: Who has an offer of a token to answer, else ``None``.
    asked: Seat | None = None
    #: The first day that has a vote: the day after an elimination by vote has none.
    next_vote_day: int = 1
    #: The action cards that are still face down.
    draw_size: int


def _rolls(value: Iterable[SupportsIndex]) -> tuple[int, ...]:
    faces = checked_list(value, "rolls", MAX_CARDS)
    return tuple(checked_int(face, "a roll", 0, MAX_FACE) for face in faces)


@attrs.frozen
class Setup(BaseSetup[Role]):
    """The parts of a deal to fix. The seed decides whatever is left out."""

    #: The first evening's roller. If they are eliminated by then, the next living seat rolls.
    roller: int | None = attrs.field(default=None, converter=setup_seat)
    #: The action deck or its top, top card first.
    cards: tuple[ActionCard, ...] | None = attrs.field(default=None, converter=optional(as_cards))
    #: The true faces, night by night. They need ``cards`` for those nights.
    rolls: tuple[int, ...] | None = attrs.field(default=None, converter=optional(_rolls))
