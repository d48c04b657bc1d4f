"""Grün Rot Schwarz's action ids and features."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hiddenroles import authoring

from . import events, moves
from .game import GruenRotSchwarz
from .model import COOLDOWN, Colour

#: The days that are kept in detail. With a high limit a game can last a thousand.
DAYS = 8
LONGEST_WAIT = max(COOLDOWN.values())

_AIMED = (moves.OfferToken, moves.VoteOut, moves.Investigate, moves.Murder, moves.GiveToken)


def _secret(game: GruenRotSchwarz) -> list[moves.Move]:
    aimed = [move(seat) for move in _AIMED for seat in range(game.players)]
    return [moves.Pass(), moves.CheckRoll(), *aimed]


class Encoding(authoring.Encoding):
    highest_score = 2

    def all_moves(self, game: GruenRotSchwarz) -> Iterator[moves.Move]:
        yield from _secret(game)
        yield from (moves.AnswerOffer(False), moves.AnswerOffer(True))
        yield from map(moves.Report, _faces(game))

    def most_moves(self, game: GruenRotSchwarz) -> int:
        # Each day adds at least 1 to the total. All move four times in it, and one seat twice.
        return (game.limit + 1) * (4 * game.players + 2)

    def axes(self, game: GruenRotSchwarz) -> Mapping[str, Iterable[Any]]:
        return {
            "secret_move": _secret(game),
            "colour": Colour,
            "days_ago": range(DAYS),
            "ballot": (1, 2),
        }

    def declare(self, game: GruenRotSchwarz, features: authoring.Features) -> None:
        add, on, days = features.add, features.on, game.limit + 1
        highest = max(1, *_faces(game))
        furthest = max(1, *[abs(card.modifier) for card in game.cards])
        features.shift(events.DayStarted, "days_ago")
        features.keep("days_ago", 0)
        features.keep("ballot", 0)
        on(events.DayStarted, lambda: 0)
        on(events.Voted, lambda ballot: ballot + 1)

        meaning = "The true face, while the viewer reports it, over the highest face."
        add("roll", "", meaning, over=highest)
        add("power_free", "", "The viewer has a power, and may use it this night.", _power_free)
        add("power_wait", "", "The nights until it may, over 3.", _power_wait, over=LONGEST_WAIT)
        add("day", "", "The day, over `limit + 1`.", over=days)
        meaning = "The total over `limit + 1`, and at most 1."
        add("total", "", meaning, lambda total: min(total, days), over=days)
        add("alive", "seat", "The living.")
        add("tokens", "seat", "Who was given a token.")
        add("asked", "seat", "Who has an offer to answer.")
        add("roller", "seat", "The latest roller.")
        add("vote_wait", "", "The days until there is a vote, over 2.", _vote_wait, over=2)
        meaning = "The share of the action cards that is face down."
        add("draw_size", "", meaning, over=len(game.cards))
        meaning = "Count: the first seat voted against the second."
        add("votes_against", "seat seat", meaning, count=True)
        on(events.Voted, "votes")
        meaning = "Count: the viewer checked its report, and whether it was false."
        add("lies", "seat yes_no", meaning, count=True)
        on(events.RollChecked, "roller falsified")
        add("offers", "days_ago seat yes_no", "Who answered an offer, and whether they accepted.")
        on(events.OfferAnswered, "seat accepted")
        add("votes", "days_ago ballot seat seat", "The first seat voted against the second.")
        on(events.Voted, "votes")
        add("eliminated", "days_ago seat", "Who was voted out.")
        on(events.Voted, "eliminated")
        add("rollers", "days_ago seat", "Who rolled.")
        on(events.CardTurned, "roller")
        add("colours", "days_ago colour", "The action card's colour.")
        on(events.CardTurned, lambda card: card.colour)
        meaning = "Its modifier: 1/2 for 0, and 0 or 1 for the furthest from it."
        add("modifiers", "days_ago", meaning)
        on(events.CardTurned, lambda card: (1 + card.modifier / furthest) / 2)
        add("rolls", "days_ago", "The true face, if the viewer rolled it, over the highest face.")
        on(events.DieRolled, lambda face: face / highest)
        add("reports", "days_ago", "The reported face, over the highest face.")
        on(events.Reported, lambda face: face / highest)
        add("checks", "days_ago yes_no", "Whether the report was false, if the viewer checked.")
        on(events.RollChecked, "falsified")
        add("named", "days_ago seat", "Whom the aliens named, if the viewer is one.")
        on(events.VictimChosen, "choices")
        add("tokens_found", "days_ago seat", "Who was left a token that night.")
        on(events.TokenFound, "seat")
        add("murdered", "days_ago seat", "Who was murdered that night.")
        on(events.Murdered, "seat")
        add("failed_murders", "days_ago", "A murder failed that night.")
        on(events.MurderFailed, lambda: 1)


def _faces(game: GruenRotSchwarz) -> list[int]:
    return sorted({face for die in game.dice.values() for face in die})


def _power_free(next_power_night: int | None, day: int) -> bool:
    return next_power_night is not None and next_power_night <= day


def _power_wait(next_power_night: int | None, day: int) -> int:
    return max(0, (next_power_night or 0) - day)


def _vote_wait(next_vote_day: int, day: int) -> int:
    return max(0, next_vote_day - day)
