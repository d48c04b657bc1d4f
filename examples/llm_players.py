"""For ``llm_table.py``: a bot that asks a language model, and when a table of them talks."""

from __future__ import annotations

import random
from typing import Any

from llm_server import NoAnswerError, Server, answer_in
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
        for _answer in range(ANSWERS):
            body = await self.server.ask(self.model, messages)
            if body is None:
                break
            if (reply := self.read(view, body)) is None:
                continue
            try:
                move = text.parse_move(view, reply, names)
            except hr.DecodeError as error:
                self.note("unreadable", view, reply=reply, error=str(error), body=body)
                again = f'That could not be read: {error}\nReply with one line, "Move: ...".'
                messages.append({"role": "assistant", "content": reply})
                messages.append({"role": "user", "content": again})
            else:
                self.note("move", view, reply=reply, move=hr.to_data(move), body=body)
                return move
        self.note("default", view, move=hr.to_data(view.default_move))
        return view.default_move

    async def speak(self, view: hr.View, _: random.Random) -> str | None:
        """Return what the model says to the table."""
        prompt = text.prompt(view, NAMES[: view.game.players], ask="talk")
        body = await self.server.ask(self.model, [{"role": "user", "content": prompt}])
        if body is None or (reply := self.read(view, body)) is None:
            return None
        self.note("talk", view, reply=reply, body=body)
        return None if reply.strip(' ."*`-\u2013\u2014').upper() in ("", "SILENT") else reply

    def read(self, view: hr.View, body: object) -> str | None:
        """Return the answer in a reply, or note why there is none."""
        try:
            return answer_in(body)
        except NoAnswerError as error:
            self.note("no_answer", view, why=str(error), body=body)
            return None

    def note(self, kind: str, view: hr.View, **facts: object) -> None:
        """Add a line about this seat to the transcript."""
        self.server.note(kind, step=view.step, seat=view.seat, model=self.model, **facts)
