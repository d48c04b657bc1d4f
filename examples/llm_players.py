"""For ``llm_table.py``: a bot that asks a language model, and when a table of them talks."""

from __future__ import annotations

import json
import random
import re
import string
from contextlib import suppress
from typing import Any

import attrs
from llm_server import NoAnswerError, Server, TooLongError, answer_in, sendable, tokens_in
from openai.types.chat import ChatCompletionMessageParam as Message

import hiddenroles as hr
from hiddenroles import talk, text

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo"]
#: How often a model is asked for one move.
ANSWERS = 3
#: The most steps that pass without a discussion, where the rules allow one.
LONGEST_SILENCE = 20
TALK_FORM = (
    "Send that reply inside one JSON object. Under the key `reason`, think in a sentence or two,"
    " which no player reads. Then, under the key `talk`, put the reply that the players read. Some"
    " players are programs, which understand only a statement, true or false. Under the key"
    " `statement`, copy one of these, without its quotation marks: {statements}. Under the key"
    " `ground`, put the number of the event in the history on which you accuse or vouch, or 0."
)
AGAIN = "Answer again, briefly, with one JSON object that has the keys `reason` and `move`."


def names_at(game: hr.Game) -> list[str]:
    """Return each seat's name. At a table of more than ten, Ann is joined by AnnB."""
    initials = ["", *string.ascii_uppercase[1:]]
    return [first + last for last in initials for first in NAMES][: game.players]


def talk_schema(statements: list[str]) -> dict[str, Any]:
    """Return the JSON Schema of a turn to talk."""
    fields = {
        "reason": {"type": "string"},
        "talk": {"type": "string"},
        "statement": {"type": "string", "enum": statements},
        "ground": {"type": "integer"},
    }
    strict = {"required": list(fields), "additionalProperties": False}
    return {"type": "object", "properties": fields, **strict}


def talk_in(reply: str) -> dict[str, Any] | None:
    """Return the JSON object that a reply ends in, if it has ``talk``. All else may be thinking."""
    reply = reply.removesuffix("```").rstrip()
    for start in list(re.finditer(r'\{\s*"', reply))[-20:]:
        with suppress(ValueError, RecursionError):
            fields = json.loads(reply[start.start() :], strict=False)
            return fields if isinstance(fields.get("talk"), str) else None
    return None


def with_ground(view: hr.View, statement: talk.Statement | None, number: object) -> Any:
    """Give a statement the event that has this number in the prompt, if it may cite that one."""
    public = enumerate((event for event in view.events if not event.private), 1)
    ground = next((event for n, event in public if str(n) == str(number)), None)
    if isinstance(statement, talk.Accuse | talk.Vouch) and not isinstance(ground, hr.Said):
        return attrs.evolve(statement, ground=ground)
    return statement


class Agenda:
    """Says when a table talks. Before every step would cost too much, as each prompt repeats it."""

    def __init__(self) -> None:
        self.phases: set[object] = set()
        self.last_talk = 0

    def talks(self, state: hr.State) -> bool:
        """Return whether there is talk before this step. It must be given every step, in order."""
        if not any(map(state.may_speak, range(state.game.players))):
            return False
        phase, silence = state.observe(None).table.phase, state.step - self.last_talk
        is_vote = len(state.to_act) > 1 and silence > 1
        if is_vote or phase not in self.phases or silence >= LONGEST_SILENCE:
            self.last_talk = state.step
        self.phases.add(phase)
        return self.last_talk == state.step


class Player:
    """A bot that asks a model. It needs no memory, since each prompt holds the whole game."""

    def __init__(self, server: Server, model: str) -> None:
        self.server = server
        self.model = model

    async def __call__(self, view: hr.View, _: random.Random, /) -> Any:
        """Return the model's move, or failing that the default one."""
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        names = names_at(view.game)
        messages: list[Message] = [{"role": "user", "content": text.prompt(view, names)}]
        schema = text.move_schema(view, names)
        for answer in range(1, ANSWERS + 1):
            body = await self.server.ask(self.model, messages, schema)
            if body is None:
                break
            if (reply := self.read(view, body, last=answer == ANSWERS)) is None:
                continue
            try:
                move = text.parse_move(view, reply, names)
            except hr.DecodeError as error:
                self.note("unreadable", view, body, reply=reply, error=str(error))
                again = f"That could not be read: {error}\n{AGAIN}"
                messages.append({"role": "assistant", "content": reply})
                messages.append({"role": "user", "content": again})
            else:
                self.note("move", view, body, reply=reply, move=hr.to_data(move))
                return move
        self.note("default", view, {}, move=hr.to_data(view.default_move))
        return view.default_move

    async def speak(self, view: hr.View, _: random.Random) -> tuple[str, Any] | None:
        """Return what the model says to the table, and the statement that it attaches."""
        names = names_at(view.game)
        offered = {"None": None} | {text.describe(s, names): s for s in talk.statements(view)}
        form = TALK_FORM.format(statements=", ".join(f'"{label}"' for label in offered))
        prompt = f"{text.prompt(view, names, ask='talk')}\n{form}"
        messages: list[Message] = [{"role": "user", "content": prompt}]
        body = await self.server.ask(self.model, messages, talk_schema(list(offered)))
        if body is None or (reply := self.read(view, body)) is None:
            return None
        if (fields := talk_in(reply)) is None:
            self.note("no_answer", view, body, why="no talk field")
            return None
        words, chosen = sendable(fields["talk"]), offered.get(str(fields.get("statement")))
        statement = with_ground(view, chosen, fields.get("ground"))
        stated = statement and hr.to_data(statement)
        self.note("talk", view, body, reply=reply, talk=words, statement=stated)
        return words if words.strip(" \n-\u2013\u2014") else "", statement

    def read(self, view: hr.View, body: object, *, last: bool = False) -> str | None:
        """Return the answer in a reply, or note why there is none. The last one costs a move."""
        try:
            return answer_in(body)
        except NoAnswerError as error:
            self.note("no_answer", view, body, why=str(error))
            if last and isinstance(error, TooLongError):
                self.server.check_room(self.model, body)
            return None

    def note(self, kind: str, view: hr.View, body: object, **facts: object) -> None:
        """Add a line about this seat, and the server's reply, to the transcript."""
        who = {"step": view.step, "seat": view.seat, "model": self.model}
        self.server.note(kind, **who, **facts, **tokens_in(body), body=body)
