"""One game, from its lobby to its end: who sits where, the bots and the timer."""

from __future__ import annotations

import secrets
import time
from contextlib import suppress
from random import Random
from typing import Any, Literal

import attrs

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.bots import heuristic_bot

from . import words
from .markup import placeholder

#: After so many missed moves in a row, a bot plays the seat.
PATIENCE = 3


class RefusedError(Exception):
    """A click that changes nothing. The message is for whoever clicked."""


@attrs.define
class Person:
    """Someone with a seat."""

    user: int
    name: str
    seat: int
    #: The step of the last move that they made themselves.
    moved: int = -1
    missed: int = 0
    left: bool = False

    @property
    def away(self) -> bool:
        """Whether a bot plays for them."""
        return self.left or self.missed >= PATIENCE


@attrs.frozen
class Post:
    """A message that the channel has yet to get."""

    content: str
    #: Which buttons it has. A turn's also starts the timer.
    kind: Literal["news", "lobby", "turn", "end"] = "news"
    pings: list[int] = attrs.Factory(list)
    drawing: str = ""
    recap: str = ""
    #: Discord drops a message whose nonce it has seen in the last few minutes. It is also in the
    #: id of the post's first button, by which the post is known later.
    nonce: str = attrs.Factory(lambda: secrets.token_hex(8))


@attrs.define(kw_only=True)
class Table:
    """All that is saved of a game."""

    #: The id of the command that opened the first table, and how many rematches came since.
    id: str
    channel: int
    #: The id of the last post, or of anything in Discord that is older than the first.
    last_post: int
    game: hr.Game
    language: str
    seconds: int = 120
    #: In the order in which they joined.
    people: list[Person] = attrs.Factory(list)
    #: The games of this match so far.
    earlier: list[hr.Outcome] = attrs.Factory(list)
    #: ``None`` in the lobby.
    state: hr.State | None = None
    #: All who were to act when this step began.
    asked: list[int] = attrs.Factory(list)
    deadline: float | None = None
    outbox: list[Post] = attrs.Factory(list)
    #: Whether Discord has refused the next post. Only a click has it tried again.
    blocked: bool = False

    @property
    def busy(self) -> bool:
        """Whether it has a timer running or a post to send."""
        return not self.blocked and (self.deadline is not None or bool(self.outbox))

    # Words

    def say(self, message: str, /, **places: object) -> str:
        """Return one of the bot's own messages in the table's language."""
        return words.say(self.language, message, **places)

    def names(self, *, mentions: bool = False) -> list[str]:
        """Return each seat's name: plain, or as a mention for ``markup.escape``."""
        names = {p.seat: placeholder(p.user) if mentions else p.name for p in self.people}
        return [names.get(seat, f"Bot {seat}") for seat in range(self.game.players)]

    def describe(self, thing: object, *, mentions: bool = False) -> str:
        """Return an event or a view in words, for ``markup.escape``."""
        names = self.names(mentions=mentions)
        return text.describe(thing, names, language=self.language, trusted_names=mentions)

    # The lobby

    def join(self, user: int, name: str) -> None:
        """Give someone a bot's seat, or one more seat if the game may grow."""
        self._check_lobby()
        if any(person.user == user for person in self.people):
            self.person(user).left = False
            return
        if len(self.people) == self.game.players and not self.earlier:
            with suppress(hr.SetupError):
                self.game = self.game_with("players", self.game.players + 1)
        free = set(range(self.game.players)) - {person.seat for person in self.people}
        if not free:
            raise RefusedError(self.say("The table is full."))
        self.people.append(Person(user, name, min(free)))

    @property
    def host(self) -> int | None:
        """Who may change the settings, and deal: the first to join who is still there."""
        return next((person.user for person in self.people if not person.left), None)

    def check_host(self, user: int) -> None:
        """Refuse all but the host of an open lobby."""
        self._check_lobby()
        if user != self.host:
            raise RefusedError(self.say("Only the host can do that."))

    def set_option(self, option: str, value: object) -> None:
        """Change an option of the game."""
        if self.earlier:
            raise RefusedError(self.say("The options are fixed until the match is over."))
        self.game = self.game_with(option, value)
        if self.game.players < len(self.people):
            raise RefusedError(self.say("More people than that have joined."))
        for seat, person in enumerate(self.people):
            person.seat = seat

    def start(self, user: int) -> None:
        """Deal."""
        self.check_host(user)
        self._go_on(self.game.start())

    def _check_lobby(self) -> None:
        if self.state is not None:
            raise RefusedError(self.say("This game has already begun."))

    def game_with(self, option: str, value: Any) -> hr.Game:
        """Return the game with one option changed, or raise ``SetupError``."""
        return hr.make(**hr.to_data(self.game) | {option: value})

    # The game

    def person(self, user: int) -> Person:
        """Return whoever clicked. A seat is never taken from a button."""
        for person in self.people:
            if person.user == user:
                return person
        raise RefusedError(self.say("You have no seat at this table."))

    def view(self, seat: int | None) -> hr.View:
        """Return a view that hides who else has moved: whoever is slow at night may be a wolf."""
        view: hr.View = self._dealt.observe(seat)
        waiting = (p.seat for p in self.awaited if p.seat != seat or seat in view.to_act)
        return attrs.evolve(view, to_act=tuple(sorted(waiting)))

    @property
    def awaited(self) -> list[Person]:
        """Who is asked in this step, but for those whom everyone knows to be played by a bot."""
        return [person for person in self.people if person.seat in self.asked and not person.left]

    def menu(self, user: int, path: str = "", typed: str = "") -> text.Menu:
        """Return someone's menu. A stale path, or another seat's, is a ``DecodeError``."""
        view = self.view(self.person(user).seat)
        return text.menu(view, self.names(), path=path, text=typed, language=self.language)

    def move(self, user: int, path: str, typed: str = "") -> None:
        """Play the move at the end of a path."""
        person, state = self.person(user), self._dealt
        move = self.menu(user, path, typed).move
        person.moved, person.missed = state.step, 0
        self._go_on(state.apply(person.seat, move))

    def retract(self, user: int, step: int) -> None:
        """Take back a move that still waits for others."""
        self._go_on(self._dealt.retract(self.person(user).seat, step=step))

    def talk_menu(self, user: int, path: str) -> text.Menu:
        """Return someone's menu of statements."""
        view = self.view(self.person(user).seat)
        return text.talk_menu(view, self.names(), path=path, language=self.language)

    def make_statement(self, user: int, path: str) -> None:
        """State what is at the end of a path. Bots that have moved in this step think again."""
        state = self._dealt.say(self.person(user).seat, statement=self.talk_menu(user, path).move)
        *earlier, said = state.observe(None).events
        if said in earlier:  # It was a double click.
            return
        for seat in self._bot_seats():
            if state.observe(seat).pending is not None:
                state = state.retract(seat)
        self._go_on(state)

    def time_out(self) -> None:
        """Play the most passive move for all who are late, if any are."""
        if self.deadline is None or time.time() < self.deadline:
            return
        state = self._dealt
        for person in self.people:
            person.missed += person.seat in state.to_act
        self.outbox.append(Post(self.say("Time is up.")))
        moves = {seat: state.observe(seat).default_move for seat in state.to_act}
        self._go_on(state.apply_all(moves))

    def leave(self, user: int) -> None:
        """Hand a seat to a bot. Once a game or a match has begun, it is kept for its owner."""
        person = self.person(user)
        if self.state is None and not self.earlier:
            self.people.remove(person)
        elif self.state is None:
            person.left = True
        elif self.state.outcome is None:
            person.left = True
            self._go_on(self.state)

    def come_back(self, user: int) -> None:
        """Take one's seat back from the bot."""
        person = self.person(user)
        if self._dealt.outcome is None:
            person.left, person.missed = False, 0

    @property
    def _dealt(self) -> hr.State:
        if self.state is None:
            raise RefusedError(self.say("This game has not begun."))
        return self.state

    def _bot_seats(self) -> set[int]:
        return set(range(self.game.players)) - {person.seat for person in self.people}

    def _go_on(self, state: hr.State) -> None:
        """Let the bots play at once, so that their timing tells nothing, and set the timer."""
        bots: dict[int, hr.Bot] = dict.fromkeys(self._bot_seats(), heuristic_bot)
        bots |= {person.seat: _silent_bot for person in self.people if person.away}
        # They talk only as a step begins, or their talk would show that somebody has moved.
        begun, states = self.state.step if self.state else -1, [state]
        end = hr.play(state, bots, talk_rounds=lambda v: v.step > begun, on_state=states.append)
        if end.step > begun:
            self.asked = list(next(s for s in states if s.step == end.step).to_act)
            self.deadline = time.time() + self.seconds if self.asked else None
        self.state = end

    # Afterwards

    def outcomes(self) -> list[hr.Outcome]:
        """Return how each finished game of the match ended."""
        last = self.state and self.state.outcome
        return [*self.earlier, last] if last else self.earlier

    @property
    def match_goes_on(self) -> bool:
        """Whether the match has games left."""
        return len(self.outcomes()) < self.game.match_games

    def rematch(self, user: int) -> Table:
        """Return a lobby with the same seats and options, whose host is the one who asked."""
        host = self.person(user)
        others = [p for p in self.people if p is not host and (self.match_goes_on or not p.away)]
        origin, number = self.id.split("-")
        options = hr.to_data(self.game)
        if not self.match_goes_on:
            del options["revision"]  # A new match is played by today's rules.
        return Table(
            id=f"{origin}-{int(number) + 1}",
            channel=self.channel,
            last_post=self.last_post,
            game=hr.make(**options),
            language=self.language,
            seconds=self.seconds,
            people=[
                Person(p.user, p.name, p.seat, left=p.away and p is not host)
                for p in (host, *others)
            ],
            earlier=self.outcomes() if self.match_goes_on else [],
        )


def _silent_bot(view: hr.View, rng: Random) -> object:
    """Move for a person, but put no words in their mouth."""
    return heuristic_bot(view, rng)
