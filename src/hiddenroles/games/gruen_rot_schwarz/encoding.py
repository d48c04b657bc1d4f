"""Grün Rot Schwarz's action ids and features."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from hiddenroles import authoring
from hiddenroles.encoding.blocks import Axes, Spec, Vector, count, mark, shift
from hiddenroles.games.gruen_rot_schwarz import events, moves
from hiddenroles.games.gruen_rot_schwarz.game import GruenRotSchwarz, View
from hiddenroles.games.gruen_rot_schwarz.model import COOLDOWN, Colour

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

    def axes(self, game: GruenRotSchwarz) -> Axes:
        return {
            "secret_move": _secret(game),
            "colour": Colour,
            "days_ago": range(DAYS),
            "ballot": (1, 2),
        }

    def blocks(self, game: GruenRotSchwarz) -> Iterator[Spec]:
        yield "roll", "", "The true face, while the viewer reports it, over the highest face."
        yield "power_free", "", "The viewer has a power, and may use it this night."
        yield "power_wait", "", "The nights until it may, over 3."
        yield "day", "", "The day, over `limit + 1`."
        yield "total", "", "The total over `limit + 1`, and at most 1."
        yield "alive", "seat", "The living."
        yield "tokens", "seat", "Who was given a token."
        yield "asked", "seat", "Who has an offer to answer."
        yield "roller", "seat", "The latest roller."
        yield "vote_wait", "", "The days until there is a vote, over 2."
        yield "draw_size", "", "The share of the action cards that is face down."
        yield "votes_against", "seat seat", "Count: the first seat voted against the second."
        yield (
            "lies",
            "seat yes_no",
            "Count: the viewer checked its report, and whether it was false.",
        )
        yield "offers", "days_ago seat yes_no", "Who answered an offer, and whether they accepted."
        yield "votes", "days_ago ballot seat seat", "The first seat voted against the second."
        yield "eliminated", "days_ago seat", "Who was voted out."
        yield "rollers", "days_ago seat", "Who rolled."
        yield "colours", "days_ago colour", "The action card's colour."
        yield (
            "modifiers",
            "days_ago",
            "Its modifier: 1/2 for 0, and 0 or 1 for the furthest from it.",
        )
        yield "rolls", "days_ago", "The true face, if the viewer rolled it, over the highest face."
        yield "reports", "days_ago", "The reported face, over the highest face."
        yield "checks", "days_ago yes_no", "Whether the report was false, if the viewer checked."
        yield "named", "days_ago seat", "Whom the aliens named, if the viewer is one."
        yield "tokens_found", "days_ago seat", "Who was left a token that night."
        yield "murdered", "days_ago seat", "Who was murdered that night."
        yield "failed_murders", "days_ago", "A murder failed that night."

    def write(self, view: View, out: Vector, at: Any) -> None:
        game, table = view.game, view.table
        if view.roll:
            out[at.roll] = view.roll / _highest(game)
        if view.next_power_night is not None:
            if view.next_power_night <= table.day:
                out[at.power_free] = 1.0
            else:
                out[at.power_wait] = (view.next_power_night - table.day) / LONGEST_WAIT
        out[at.day] = table.day / (game.limit + 1)
        out[at.total] = table.total / (game.limit + 1) if table.total <= game.limit else 1.0
        mark(out, at.alive, table.alive)
        mark(out, at.tokens, table.tokens)
        out[at.asked[table.asked]] = 1.0
        out[at.roller[table.roller]] = 1.0
        if table.next_vote_day > table.day:
            out[at.vote_wait] = (table.next_vote_day - table.day) / 2
        out[at.draw_size] = table.draw_size / len(game.cards)

    def follow(self, news: Iterable[Any], view: View, out: Vector, at: Any, so_far: Any) -> Any:
        past = so_far or _Past(view)
        past.follow(news, view.table.day, out, at)
        return past


def _faces(game: GruenRotSchwarz) -> list[int]:
    return sorted({face for die in game.dice.values() for face in die})


def _highest(game: GruenRotSchwarz) -> int:
    return max(1, *map(max, game.dice.values()))


class _Past:
    """Writes one seat's events. The days that are already written move back as new ones begin."""

    def __init__(self, view: View) -> None:
        self.highest = _highest(view.game)
        self.furthest = max(1, *[abs(card.modifier) for card in view.game.cards])
        self.totals: dict[int, int] = {}
        self.today = view.table.day
        #: The day of the latest event, and its ballots so far.
        self.day, self.ballot = self.today - DAYS, 0

    def follow(self, news: Iterable[events.Event], today: int, out: Vector, at: Any) -> None:
        while self.today < today:
            shift(out, at, "days_ago")
            self.today += 1
        for event in news:
            if type(event) is events.DayStarted:
                self.day, self.ballot = event.day, 0
                continue
            if type(event) is events.Voted:
                self.ballot += 1
                for seat, target in enumerate(event.votes):
                    count(out, at.votes_against[seat][target], self.totals)
            elif type(event) is events.RollChecked:
                count(out, at.lies[event.roller][event.falsified], self.totals)
            if today - self.day < DAYS:
                self.write(event, today - self.day, out, at)

    def write(self, event: events.Event, ago: int, out: Vector, at: Any) -> None:
        if type(event) is events.Voted:
            rows = at.votes[ago][self.ballot]
            for seat, target in enumerate(event.votes):
                out[rows[seat][target]] = 1.0
            out[at.eliminated[ago][event.eliminated]] = 1.0
        elif type(event) is events.CardTurned:
            out[at.rollers[ago][event.roller]] = 1.0
            out[at.colours[ago][event.card.colour]] = 1.0
            out[at.modifiers[ago]] = (1 + event.card.modifier / self.furthest) / 2
        elif type(event) is events.Reported:
            out[at.reports[ago]] = event.face / self.highest
        elif type(event) is events.OfferAnswered:
            out[at.offers[ago][event.seat][event.accepted]] = 1.0
        elif type(event) is events.DieRolled:
            out[at.rolls[ago]] = event.face / self.highest
        elif type(event) is events.RollChecked:
            out[at.checks[ago][event.falsified]] = 1.0
        elif type(event) is events.VictimChosen:
            mark(out, at.named[ago], event.choices)
        elif type(event) is events.TokenFound:
            out[at.tokens_found[ago][event.seat]] = 1.0
        elif type(event) is events.Murdered:
            out[at.murdered[ago][event.seat]] = 1.0
        elif type(event) is events.MurderFailed:
            out[at.failed_murders[ago]] = 1.0
