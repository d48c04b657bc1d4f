"""For ``llm_table.py``: a bot that asks a language model, and when a table of them talks."""

from __future__ import annotations

import json
import random
import re
from contextlib import suppress
from typing import Any

from llm_server import NoAnswerError, Server, TooLongError, answer_in, sendable, tokens_in
from openai.types.chat import ChatCompletionMessageParam as Message

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import secret_night

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo"]
#: How often a model is asked for one move.
ANSWERS = 3
#: The phases before which a table has something to argue about.
DEBATES = {
    "resistance": ("vote", "assassination"),
    "secret_hitler": ("vote", "execution"),
    "gruen_rot_schwarz": ("discussion", "second_vote"),
}
TALK_SCHEMA = {
    "type": "object",
    "properties": {"reason": {"type": "string"}, "talk": {"type": "string"}},
    "required": ["reason", "talk"],
    "additionalProperties": False,
}
TALK_FORM = (
    "Send that reply inside one JSON object. Under the key `reason`, think in a sentence or two,"
    " which no player reads. Then, under the key `talk`, put the reply that the players read."
)
AGAIN = "Answer again, briefly, with one JSON object that has the keys `reason` and `move`."


def talk_in(reply: str) -> str | None:
    """Return the ``talk`` of the JSON object that a reply ends in. All else may be thinking."""
    reply = reply.removesuffix("```").rstrip()
    for start in list(re.finditer(r'\{\s*"', reply))[-20:]:
        with suppress(ValueError, RecursionError):
            talk = json.loads(reply[start.start() :], strict=False).get("talk")
            return sendable(talk) if isinstance(talk, str) else None
    return None


def table_talks(view: hr.View) -> bool:
    """Return whether people would stop to talk now. In Secret Night they do as a round begins."""
    if view.game.name == "secret_night":
        chief, hour = view.table.chief, view.table.round
        return secret_night.TurnStarted(step=view.step, seat=chief, round=hour) in view.events
    return view.table.phase in DEBATES[view.game.name]


class Player:
    """A bot that asks a model. It needs no memory, since each prompt holds the whole game."""

    def __init__(self, server: Server, model: str) -> None:
        self.server = server
        self.model = model

    async def __call__(self, view: hr.View, _: random.Random, /) -> Any:
        """Return the model's move, or failing that the default one."""
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        names = NAMES[: view.game.players]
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

    async def speak(self, view: hr.View, _: random.Random) -> str | None:
        """Return what the model says to the table."""
        prompt = text.prompt(view, NAMES[: view.game.players], ask="talk")
        messages: list[Message] = [{"role": "user", "content": f"{prompt}\n{TALK_FORM}"}]
        body = await self.server.ask(self.model, messages, TALK_SCHEMA)
        if body is None or (reply := self.read(view, body)) is None:
            return None
        if (talk := talk_in(reply)) is None:
            self.note("no_answer", view, body, why="no talk field")
            return None
        self.note("talk", view, body, reply=reply, talk=talk)
        return talk if talk.strip(" \n-\u2013\u2014") else None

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
