"""Let language models play any of the games, with discussion, through an OpenAI-compatible API.

Needs the ``llm`` extra, and ``llm_players.py`` and ``llm_server.py`` beside it. A key, if the
server wants one, goes in the variable ``LLM_API_KEY``:

    pip install ".[llm]"
    python examples/llm_table.py resistance --url BASE_URL --model MODEL --out first_game
    python examples/llm_table.py resistance --url BASE_URL --model A --model B --games 20 --out cup

The folder gets ``transcript.jsonl``, with every reply and fault, and ``game.json``, a record for
``hr.loads``. With ``--games`` it gets a record for each game in ``games/``, and ``results.csv``.
``--resume`` goes on with a game or a tournament that was cut short.
"""

from __future__ import annotations

import argparse
import asyncio
import csv
import io
import json
import os
import secrets
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import httpx2
from llm_players import NAMES, Player, table_talks
from llm_server import KEY_VARIABLE, Server

import hiddenroles as hr
from hiddenroles import arena, text

TalkRounds = Callable[[hr.View], int]


def save(path: Path, content: str) -> None:
    """Write a file in one step, so that it is never half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(content, encoding="utf-8", newline="")
    draft.replace(path)


class Transcript:
    """A line of JSON for everything that the models and the server do."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "transcript.jsonl"

    def note(self, kind: str, **facts: object) -> None:
        """Add a line."""
        line = json.dumps({"kind": kind, **facts}, ensure_ascii=False)
        with open(self.path, "a", encoding="utf-8", errors="replace") as file:
            print(line, file=file)

    def report(self, models: list[str]) -> int:
        """Tell of the moves that models left unanswered. Return 1 if one of them answered none."""
        counts: Counter[tuple[str, str | None]] = Counter()
        with open(self.path, "a+b") as file:
            file.seek(0)
            for line in file:
                with suppress(ValueError):  # A run that was killed may have left half a line.
                    note = json.loads(line)
                    counts[note["kind"], note.get("model")] += 1
        status = 0
        for model in dict.fromkeys(models):
            missed, answered = counts["default", model], counts["move", model]
            if missed:
                share = f"{missed} of {missed + answered} moves" if answered else "any move"
                print(f"{model} gave no answer for {share}; see {self.path}.", file=sys.stderr)
                status |= not answered
        return status


class Table:
    """One game, which is saved after every move, and told as a spectator sees it."""

    patience = 4

    def __init__(self, args: argparse.Namespace, game: hr.Game | None, log: Transcript) -> None:
        self.log, self.path, self.models = log, args.out / "game.json", args.model
        if game is None and args.games is not None:
            raise ValueError(f"--games is for a tournament, and {args.out} holds none")
        self.state = hr.loads(self.path.read_bytes()) if game is None else game.start(args.seed)
        self.names = NAMES[: self.state.game.players]
        self.told = len(self.state.observe(None).events) if game is None else 0
        self.on_state(self.state)

    def on_state(self, state: hr.State) -> None:
        """Save the record, and tell the news."""
        save(self.path, hr.dumps(state))
        events = state.observe(None).events
        for event in events[self.told :]:
            sentence = text.describe(event, self.names)
            self.log.note("event", step=event.step, text=sentence)
            print(sentence, flush=True)
        self.told = len(events)

    async def play(self, server: Server, talk: TalkRounds) -> str:
        """Play to the end, with the models dealt round the table, and return a summary."""
        players = len(self.names)
        bots = [Player(server, model) for model in (self.models * players)[:players]]
        end = await hr.play_async(self.state, bots, talk_rounds=talk, on_state=self.on_state)
        return text.describe(end.observe(None), self.names)


class Tournament:
    """Many games between the models, each of which is saved when it ends."""

    patience = 0  # A default move for a fault of the server would count against the model.

    def __init__(self, args: argparse.Namespace, game: hr.Game | None, _: Transcript) -> None:
        self.args, self.path = args, args.out / "tournament.json"
        if len(set(args.model)) < len(args.model):
            raise ValueError("a tournament takes each --model once")
        entry = {"model": args.model, "talk-rounds": args.talk_rounds}
        self.plan: dict[str, Any]
        if game is None:
            self.plan = json.loads(self.path.read_bytes())
            if not isinstance(self.plan, dict) or {*self.plan} != {*entry, "game", "seed", "games"}:
                raise ValueError(f"{self.path} is not the plan of a tournament")
            for option, value in entry.items():
                if value != self.plan[option]:
                    raise ValueError(f"this tournament has --{option} {self.plan[option]}")
            if args.games is not None and args.games < self.plan["games"]:
                raise ValueError(f"--games can only grow from {self.plan['games']}")
        else:
            seed = secrets.token_hex(16) if args.seed is None else args.seed
            game.start(seed)  # Refuses a bad seed before anything is written.
            self.plan = entry | {"game": hr.to_data(game), "seed": seed}
        self.plan["games"] = args.games or self.plan["games"]
        self.game = hr.make(**self.plan["game"])
        self.done = [hr.loads(path.read_bytes()) for path in args.out.glob("games/*.json")]
        save(self.path, json.dumps(self.plan))

    def on_game(self, fixture: arena.Fixture, state: hr.State) -> None:
        """Save a game's record."""
        save(self.args.out / "games" / f"{fixture.index}.json", hr.dumps(state))

    async def play(self, server: Server, talk: TalkRounds) -> str:
        """Play the games that are not saved yet, and return the table of results."""
        results = await arena.tournament_async(
            self.game,
            {model: Player(server, model) for model in self.args.model},
            games=self.plan["games"],
            seed=self.plan["seed"],
            # With more models than seats, a deal for each would take very many games.
            repeat_deals=len(self.args.model) <= self.game.players,
            concurrency=self.args.parallel,
            talk_rounds=talk,
            done=self.done,
            on_game=self.on_game,
            on_progress=lambda done, total: print(f"Played {done} of {total}.", flush=True),
        )
        rows, table = results.rows(), io.StringIO()
        # A player makes its own default moves, so the arena's count of faults is always 0.
        columns = [column for column in rows[0] if column != "faults"]
        writer = csv.DictWriter(table, columns, extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)
        save(self.args.out / "results.csv", table.getvalue())
        return str(results)


def arguments() -> argparse.ArgumentParser:
    """Return the parser of the command line."""
    parser = argparse.ArgumentParser(description="Let language models play a game of hidden roles.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("game", nargs="?", choices=list(hr.GAMES))
    source.add_argument("--resume", action="store_true", help="go on with what --out holds")
    add = parser.add_argument
    add("--url", required=True, help="the API's base URL, up to and including any /v1")
    add("--model", required=True, action="append", help="give several to deal them round the table")
    add("--out", required=True, type=Path, metavar="FOLDER", help="for the record and transcript")
    add("--games", type=int, help="play a tournament of this many games between the models")
    add("--options", type=json.loads, default={}, metavar="JSON", help="""as '{"players": 7}'""")
    add("--seed", help="fixes the deal")
    add("--talk-rounds", type=int, default=1, help="times round the table in each discussion")
    add("--max-tokens", type=int, help="the longest reply, thinking included")
    add("--max-completion-tokens", type=int, help="the same, for a server that wants this name")
    add("--timeout", type=float, default=120, help="seconds for one request")
    add("--backoff", type=float, default=2, help="seconds before a first retry; then it doubles")
    add("--parallel", type=int, default=4, help="requests at a time")
    return parser


def prepared(args: argparse.Namespace, key: str, log: Transcript) -> Table | Tournament:
    """Check the command line, and start or load what is to be played."""
    url = httpx2.URL(args.url)
    if url.scheme not in ("http", "https") or not url.host:
        raise ValueError("--url must start with http:// or https:// and a host")
    for option in "timeout", "parallel", "games", "max_tokens", "max_completion_tokens":
        if (value := getattr(args, option)) is not None and not value > 0:
            raise ValueError(f"--{option.replace('_', '-')} must be above 0")
    if not (args.backoff >= 0 and args.talk_rounds >= 0):
        raise ValueError("--backoff and --talk-rounds must not be below 0")
    if not (key.isascii() and key.isprintable()):
        raise ValueError(f"{KEY_VARIABLE} has a character that no key has")
    if not isinstance(args.options, dict):
        raise ValueError("""--options must be a JSON object, such as '{"players": 7}'""")
    if args.resume:
        if args.options or args.seed:
            raise ValueError("a saved game keeps its own options and seed")
        return (Tournament if (args.out / "tournament.json").exists() else Table)(args, None, log)
    if any((args.out / name).exists() for name in ("game.json", "tournament.json", log.path.name)):
        raise ValueError(f"{args.out} holds a game; go on with --resume, or choose another --out")
    game = hr.make(**args.options | {"name": args.game})
    return (Tournament if args.games else Table)(args, game, log)


async def play(event: Table | Tournament, server: Server, rounds: int) -> str:
    """Play, with talk only where a table would have it, since each word is paid for many times."""
    async with server.client:
        return await event.play(server, lambda view: rounds if table_talks(view) else 0)


def main(argv: list[str] | None = None) -> int:
    """Play, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Models write emoji, whatever the terminal is.
        sys.stdout.reconfigure(errors="replace")
    parser = arguments()
    args = parser.parse_args(argv)
    key = os.environ.get(KEY_VARIABLE, "").strip()
    log = Transcript(args.out)
    try:
        event = prepared(args, key, log)
    except (ValueError, OSError, httpx2.InvalidURL) as error:
        parser.error(str(error))
    try:
        server = Server(args, key, log.note, event.patience)
        summary = asyncio.run(play(event, server, args.talk_rounds))
    except hr.SetupError as error:
        parser.error(f"{args.out} cannot be resumed: {error}")
    except (hr.BotError, OSError, KeyboardInterrupt) as error:
        cause = error.__cause__ if isinstance(error, hr.BotError) else str(error) or "interrupted"
        print(f"Stopped: {cause}.\nGo on with --resume in place of the game.", file=sys.stderr)
        return 1
    print(f"\n{summary}\n\nSaved in {args.out}.")
    return log.report(args.model)


if __name__ == "__main__":
    sys.exit(main())
