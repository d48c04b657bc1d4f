"""Let language models play any of the games, with discussion, through an OpenAI-compatible API.

Needs the ``llm`` extra. A key, if the server wants one, goes in the variable ``LLM_API_KEY``:

    pip install ".[llm]"
    python examples/llm_table.py resistance --url BASE_URL --model MODEL --out first_game

The folder gets ``game.json``, a record for ``hr.loads``, and ``transcript.jsonl``, with every
public event, reply and fault. ``--resume`` goes on with a game that was cut short.
"""

from __future__ import annotations

import argparse
import asyncio
import io
import json
import os
import random
import sys
from pathlib import Path
from typing import Any

import httpx

import hiddenroles as hr
from hiddenroles import text

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo"]
KEY_VARIABLE = "LLM_API_KEY"
#: How often a model may answer for one move, and how often one request is sent.
ANSWERS = 3
ATTEMPTS = 4
#: After this many requests in a row have failed for good, the server is taken to be down.
FAILURES = 5
LONGEST_WAIT = 60.0
TALK = """

## First, the discussion
Do not give a move yet. Reply only with what you say to the table, in a sentence or two. Every
player reads your whole reply, so keep your reasoning and your secrets out of it. To say nothing,
reply SILENT."""

Messages = list[dict[str, str]]


class ServerError(Exception):
    """The server cannot be used, so playing on would only fill the game with default moves."""


class Transcript:
    """Saves the game as it goes, and prints what a spectator sees."""

    def __init__(self, folder: Path, state: hr.State, *, resumed: bool) -> None:
        self.folder = folder
        self.names = NAMES[: state.game.players]
        self.events_noted = len(state.observe(None).events) if resumed else 0

    def note(self, kind: str, **facts: object) -> None:
        """Add a line to the transcript."""
        with open(self.folder / "transcript.jsonl", "a", encoding="utf-8") as file:
            print(json.dumps({"kind": kind, **facts}, ensure_ascii=False), file=file)

    def on_state(self, state: hr.State) -> None:
        """Save the record, in one step so that it is never half written, and tell the news."""
        draft = self.folder / "game.json.part"
        draft.write_text(hr.dumps(state), encoding="utf-8")
        draft.replace(self.folder / "game.json")
        events = state.observe(None).events
        for event in events[self.events_noted :]:
            sentence = text.describe(event, self.names)
            self.note("event", step=event.step, text=sentence)
            print(sentence, flush=True)
        self.events_noted = len(events)


class Server:
    """The chat API, with retries."""

    def __init__(
        self, client: httpx.AsyncClient, log: Transcript, args: argparse.Namespace
    ) -> None:
        self.client = client
        self.log = log
        self.url = args.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        self.timeout: float = args.timeout
        self.backoff: float = args.backoff
        self.slots = asyncio.Semaphore(args.parallel)
        self.failures = 0

    async def ask(self, model: str, messages: Messages) -> str | None:
        """Return a model's reply, or ``None`` if the server gave none."""
        for attempt in range(ATTEMPTS):
            wait = self.backoff * 2**attempt
            try:
                # httpx's own time-out is for each read, which a trickle of bytes would outlast.
                async with self.slots, asyncio.timeout(self.timeout):
                    body = {"model": model, "messages": messages}
                    response = await self.client.post(self.url, json=body)
            except (TimeoutError, httpx.RequestError) as error:
                fault = type(error).__name__
            else:
                if response.is_success and (reply := reply_in(response)) is not None:
                    self.failures = 0
                    return reply
                fault = fault_in(response)
                wait = retry_after(response, wait)
            self.log.note("fault", model=model, fault=fault)
            if attempt + 1 < ATTEMPTS:
                await asyncio.sleep(min(wait, LONGEST_WAIT))
        self.failures += 1
        if self.failures >= FAILURES:
            raise ServerError(f"{FAILURES} requests in a row failed, the last with {fault}")
        return None


def reply_in(response: httpx.Response) -> str | None:
    """Return the text of a chat completion, if the body is one."""
    try:
        content = response.json()["choices"][0]["message"]["content"] or ""
    except (ValueError, LookupError, TypeError):
        return None
    # JSON can spell half of a surrogate pair, which no file or game would take.
    return content.encode(errors="replace").decode() if isinstance(content, str) else None


def fault_in(response: httpx.Response) -> str:
    """Name a fault that may pass, or raise for one that will not, such as a wrong key or model."""
    if response.is_success:
        return "a body that is not a chat completion"
    status = f"HTTP {response.status_code}"
    if response.status_code in (408, 429) or response.is_server_error:
        return status
    key = os.environ.get(KEY_VARIABLE, "").strip()
    body = response.text.replace(key, "...") if key else response.text
    raise ServerError(f"{status}, {body[:300]!r}; check --url, --model and {KEY_VARIABLE}")


def retry_after(response: httpx.Response, usual: float) -> float:
    """Return the seconds to wait: the usual, or more if the server asks for more."""
    try:
        return max(usual, float(response.headers.get("retry-after", "")))
    except ValueError:
        return usual


class Player:
    """A bot that asks a model. It needs no memory, since each prompt holds the whole game."""

    def __init__(self, server: Server, model: str) -> None:
        self.server = server
        self.model = model
        self.log = server.log

    async def __call__(self, view: hr.View, _: random.Random, /) -> Any:
        """Return the model's move, or failing that the default one."""
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        where = {"step": view.step, "seat": view.seat, "model": self.model}
        messages = [{"role": "user", "content": text.prompt(view, self.log.names)}]
        for _answer in range(ANSWERS):
            reply = await self.server.ask(self.model, messages)
            if reply is None:
                break
            try:
                move = text.parse_move(view, reply, self.log.names)
            except hr.DecodeError as error:
                self.log.note("unreadable", **where, reply=reply, error=str(error))
                again = f'That could not be read: {error}\nReply with one line, "Move: ...".'
                messages.append({"role": "assistant", "content": reply or "(nothing)"})
                messages.append({"role": "user", "content": again})
            else:
                self.log.note("move", **where, reply=reply, move=hr.to_data(move))
                return move
        self.log.note("default", **where, move=hr.to_data(view.default_move))
        return view.default_move

    async def speak(self, view: hr.View, _: random.Random) -> str | None:
        """Return what the model says to the table."""
        prompt = text.prompt(view, self.log.names) + TALK
        reply = await self.server.ask(self.model, [{"role": "user", "content": prompt}])
        if reply is None:
            return None
        self.log.note("talk", step=view.step, seat=view.seat, model=self.model, reply=reply)
        # A model's thinking aloud would give its role away, even if it was cut off midway.
        said = reply.rpartition("</think>")[2].partition("<think>")[0].strip()
        return None if said.strip(' ."*').upper() in ("", "SILENT") else said


async def play(state: hr.State, log: Transcript, args: argparse.Namespace, key: str) -> hr.State:
    """Play to the end, with the models dealt round the table."""
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    async with httpx.AsyncClient(headers=headers, timeout=None) as client:
        server = Server(client, log, args)
        models = args.model * state.game.players
        bots = [Player(server, model) for model in models[: state.game.players]]
        return await hr.play_async(state, bots, talk_rounds=args.talk_rounds, on_state=log.on_state)


def arguments() -> argparse.ArgumentParser:
    """Return the parser of the command line."""
    parser = argparse.ArgumentParser(description="Let language models play a game of hidden roles.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("game", nargs="?", choices=list(hr.GAMES))
    source.add_argument("--resume", action="store_true", help="go on with the game in --out")
    add = parser.add_argument
    add("--url", required=True, help="the API's base URL, up to and including any /v1")
    add("--model", required=True, action="append", help="give several to deal them round the table")
    add("--out", required=True, type=Path, metavar="FOLDER", help="for the record and transcript")
    add("--options", type=json.loads, default={}, metavar="JSON", help="""as '{"players": 7}'""")
    add("--seed", help="fixes the deal")
    add("--talk-rounds", type=int, default=1, help="times round the table before each step")
    add("--timeout", type=float, default=120, help="seconds for one request")
    add("--backoff", type=float, default=2, help="seconds before a first retry; then it doubles")
    add("--parallel", type=int, default=4, help="requests at a time")
    return parser


def first_state(args: argparse.Namespace, key: str) -> hr.State:
    """Check the command line, and start or load the game."""
    url = httpx.URL(args.url)
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("--url must start with http:// or https:// and a host")
    if not (args.timeout > 0 and args.parallel > 0 and args.backoff >= 0 and args.talk_rounds >= 0):
        raise ValueError("--timeout and --parallel must be above 0, and no number below it")
    if not (key.isascii() and key.isprintable()):
        raise ValueError(f"{KEY_VARIABLE} has a character that no key has")
    if not isinstance(args.options, dict):
        raise ValueError("""--options must be a JSON object, such as '{"players": 7}'""")
    if args.resume:
        if args.options or args.seed:
            raise ValueError("a saved game keeps its own options and seed")
        return hr.loads((args.out / "game.json").read_bytes())
    if (args.out / "game.json").exists() or (args.out / "transcript.jsonl").exists():
        raise ValueError(f"{args.out} holds a game; go on with --resume, or choose another --out")
    state: hr.State = hr.make(**args.options | {"name": args.game}).start(args.seed)
    args.out.mkdir(parents=True, exist_ok=True)
    return state


def main(argv: list[str] | None = None) -> int:
    """Play, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Models write emoji, whatever the terminal is.
        sys.stdout.reconfigure(errors="replace")
    parser = arguments()
    args = parser.parse_args(argv)
    key = os.environ.get(KEY_VARIABLE, "").strip()
    try:
        state = first_state(args, key)
        log = Transcript(args.out, state, resumed=args.resume)
        log.on_state(state)
    except (ValueError, OSError, httpx.InvalidURL) as error:
        parser.error(str(error))
    try:
        state = asyncio.run(play(state, log, args, key))
    except (hr.BotError, OSError, KeyboardInterrupt) as error:
        cause = str(error.__cause__ or error) or "interrupted"
        print(f"Stopped: {cause}.\nGo on with --resume in place of the game.", file=sys.stderr)
        return 1
    print(f"\n{text.describe(state.observe(None), log.names)}\n\nSaved in {args.out}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
