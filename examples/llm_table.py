"""Let language models play any of the games, with discussion, through an OpenAI-compatible API.

Needs the ``llm`` extra, and the other ``llm_*.py`` files beside it. A key, if the server wants one,
goes in the variable ``LLM_API_KEY``:

    pip install ".[llm]"
    python examples/llm_table.py resistance --url BASE_URL --model MODEL --out first_game
    python examples/llm_table.py resistance --url BASE_URL --model A --model B --games 20 --out cup

The folder gets ``transcript.jsonl``, which ``llm_transcript.py`` describes, and ``game.json``, a
record for ``hr.loads``. With ``--games`` it gets a record for each game in ``games/``, the plan and
its seed in ``tournament.json``, and ``results.csv``. That has a row for each seat of each game,
with the columns game, deal, seat, bot, role, team, won, score, winner and reason of the arena's
``rows()``, and then moves, default_moves, prompt_tokens and completion_tokens.

``--resume`` goes on with a game or a tournament that was cut short. A tournament needs the same
``--model``, ``--talk-rounds`` and ``--temperature``, and its ``--games`` may grow. The exit status
is 1 if the run stopped, or if a model answered none of its moves.
"""

from __future__ import annotations

import argparse
import asyncio
import csv
import importlib
import io
import itertools
import json
import math
import os
import secrets
import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import AsyncExitStack
from pathlib import Path
from typing import Any

import httpx2
from llm_players import Agenda, Player, names_at
from llm_server import Server
from llm_transcript import COUNTS, GAME, Transcript

import hiddenroles as hr
from hiddenroles import arena, text
from hiddenroles.bots import heuristic_bot

KEY_VARIABLE = "LLM_API_KEY"
#: As a ``--model``, this seats the library's own bot.
BOT = "heuristic_bot"


def save(path: Path, content: str) -> None:
    """Write a file in one step, so that it is never half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(content, encoding="utf-8", newline="")
    draft.replace(path)


def load(path: Path) -> hr.State:
    """Read a saved game, and name its file if it is faulty."""
    try:
        return hr.loads(path.read_bytes())
    except hr.HiddenRolesError as error:
        raise ValueError(f"{path} cannot be read: {error}") from None


class Table:
    """One game, which is saved after every move, and told as a spectator sees it."""

    def __init__(self, path: Path, start: hr.State, log: Transcript, *, aloud: bool) -> None:
        self.path, self.log, self.aloud = path, log, aloud
        self.state = start
        self.names = names_at(start.game)
        self.told = len(start.observe(None).events) if path.exists() else 0

    def on_state(self, state: hr.State) -> None:
        """Save the record, and tell the news."""
        self.state = state
        save(self.path, hr.dumps(state))
        events = state.observe(None).events
        for event in events[self.told :]:
            sentence = text.describe(event, self.names)
            self.log.note("event", step=event.step, text=sentence)
            if self.aloud:
                print(sentence, flush=True)
        self.told = len(events)

    async def play(self, bots: Sequence[hr.Bot], rounds: int, bot_seed: str | None = None) -> None:
        """Play on to the end."""
        agenda = Agenda()
        for frame in hr.replay(self.state):
            agenda.talks(frame.state)
        self.on_state(self.state)
        await hr.play_async(
            self.state,
            bots,
            bot_seed=bot_seed,
            talk_rounds=lambda _: rounds if agenda.talks(self.state) else 0,
            on_state=self.on_state,
        )


class SingleGame:
    """A game with the models dealt round the table."""

    def __init__(
        self, args: argparse.Namespace, game: hr.Game | None, bots: list[hr.Bot], log: Transcript
    ) -> None:
        if game is None and args.games is not None:
            raise ValueError(f"--games is for a tournament, and {args.out} holds none")
        path = args.out / "game.json"
        start = load(path) if game is None else game.start(args.seed)
        players = start.game.players
        self.bots, self.rounds = (bots * players)[:players], args.talk_rounds
        self.table = Table(path, start, log, aloud=True)

    async def play(self) -> str:
        """Play to the end, and return a summary."""
        await self.table.play(self.bots, self.rounds)
        return text.describe(self.table.state.observe(None), self.table.names)


class Tournament:
    """Many games between the models, with the arena's deals and seats."""

    def __init__(
        self, args: argparse.Namespace, game: hr.Game | None, bots: list[hr.Bot], log: Transcript
    ) -> None:
        self.args, self.log, self.path = args, log, args.out / "tournament.json"
        self.bots = dict(zip(args.model, bots, strict=True))
        if len(self.bots) < len(bots):
            raise ValueError("a tournament takes each --model once")
        terms = {"model": args.model, "talk-rounds": args.talk_rounds}
        terms |= {"temperature": args.temperature}
        if game is None:
            plan = self.saved_plan(terms)
        else:
            seed = secrets.token_hex(16) if args.seed is None else args.seed
            plan = terms | {"game": hr.to_data(game), "seed": seed}
        plan["games"] = args.games or plan["games"]
        self.schedule = arena.Schedule(
            hr.make(**plan["game"]), self.bots, games=plan["games"], seed=plan["seed"]
        )
        self.tables = [self.table(fixture) for fixture in self.schedule]
        save(self.path, json.dumps(plan))

    def saved_plan(self, terms: Mapping[str, object]) -> dict[str, Any]:
        """Return the plan of the tournament that is resumed, if it is on these terms."""
        try:
            plan = json.loads(self.path.read_bytes())
        except ValueError as error:
            raise ValueError(f"{self.path} cannot be read: {error}") from None
        if not isinstance(plan, dict) or {*plan} != {*terms, "game", "seed", "games"}:
            raise ValueError(
                f"{self.path} is not the plan of a tournament. If hiddenroles 1.1 wrote it, finish"
                " the run with that version"
            )
        for option, value in terms.items():
            if value != plan[option]:
                raise ValueError(f"this tournament has --{option} {plan[option]}")
        if self.args.games is not None and self.args.games < plan["games"]:
            raise ValueError(f"--games can only grow from {plan['games']}")
        if not self.log.path.exists():
            raise ValueError(f"{self.log.path} is missing, and default moves are counted from it")
        return plan

    def table(self, fixture: arena.Fixture) -> Table:
        """Return a game of the schedule, as far as it has been played."""
        path = self.args.out / "games" / f"{fixture.index}.json"
        state = load(path) if path.exists() else fixture.start
        if next(iter(hr.replay(state))).state != fixture.start:
            raise ValueError(f"{path} is not game {fixture.index} of this tournament")
        return Table(path, state, self.log, aloud=False)

    async def play(self) -> str:
        """Play the games that are not over yet, and return the table of results."""
        waiting = (number for number, table in enumerate(self.tables) if not table.state.outcome)

        async def work() -> None:
            for number in waiting:
                GAME.set(number)
                table, fixture = self.tables[number], self.schedule[number]
                bots = [self.bots[name] for name in fixture.lineup]
                await table.play(bots, self.args.talk_rounds, fixture.bot_seed)
                played = sum(table.state.outcome is not None for table in self.tables)
                print(f"Played {played} of {len(self.tables)}.", flush=True)

        async with asyncio.TaskGroup() as workers:
            for _ in range(self.args.parallel):
                workers.create_task(work())
        return str(self.results())

    def results(self) -> arena.Results:
        """Count the games, with each default move as a fault, and write ``results.csv``."""
        tally, counts = arena.Tally(self.schedule), self.log.counts()
        for fixture, table in zip(self.schedule, self.tables, strict=True):
            faults = []
            for seat, model in enumerate(fixture.lineup):
                faults += [seat] * counts[fixture.index, seat, model]["default_moves"]
            tally.add(fixture, table.state, faults)
        results, sheet = tally.results(), io.StringIO()
        rows = results.rows()
        for row in rows:
            del row["faults"]
            row.update(
                {name: counts[row["game"], row["seat"], row["bot"]][name] for name in COUNTS}
            )
        writer = csv.DictWriter(sheet, rows[0])
        writer.writeheader()
        writer.writerows(rows)
        save(self.args.out / "results.csv", sheet.getvalue())
        return results


def report(log: Transcript) -> int:
    """Print each model's default moves and tokens. Return 1 if one of them answered no move."""
    totals: dict[str, Counter[str]] = {}
    for (_, _, model), counts in sorted(log.counts().items()):
        totals.setdefault(model, Counter()).update(counts)
    width, status = max(map(len, totals), default=0), 0
    print(" " * width, *(name.replace("_", " ") for name in COUNTS), sep="  ")
    for model, total in totals.items():
        print(model.ljust(width), *(f"{total[name]:{len(name)},}" for name in COUNTS), sep="  ")
    for model, total in totals.items():
        missed, moves = total["default_moves"], total["moves"]
        if missed:
            share = "any move" if missed == moves else f"{missed} of {moves} moves"
            print(f"{model} gave no answer for {share}; see {log.path}.", file=sys.stderr)
            status |= missed == moves
        if not total["prompt_tokens"]:
            print(f"{model} reported no tokens, so a cut prompt would not show.", file=sys.stderr)
    return status


def arguments() -> argparse.ArgumentParser:
    """Return the parser of the command line."""
    parser = argparse.ArgumentParser(description="Let language models play a game of hidden roles.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("game", nargs="?", help=f"{', '.join(hr.GAMES)}, or an imported one")
    source.add_argument("--resume", action="store_true", help="go on with what --out holds")
    add = parser.add_argument
    add("--model", required=True, action="append", help=f"or {BOT}; several go round the table")
    add("--url", action="append", default=[], help="the API's base URL; one, or one for each model")
    add("--out", required=True, type=Path, metavar="FOLDER", help="for the record and transcript")
    add("--import", dest="modules", action="append", default=[], help="a module with a game")
    add("--games", type=int, help="play a tournament of this many games between the models")
    add("--options", type=json.loads, default={}, metavar="JSON", help="""as '{"players": 7}'""")
    add("--seed", help="fixes the deal")
    add("--talk-rounds", type=int, default=1, help="times round the table in each discussion")
    add("--temperature", type=float, help="the server's own by default")
    add("--no-schema", action="store_true", help="for a server with no structured outputs")
    add("--max-tokens", type=int, help="the longest reply, thinking included")
    add("--max-completion-tokens", type=int, help="the same, for a server that wants this name")
    add("--timeout", type=float, default=120, help="seconds for one request")
    add("--backoff", type=float, default=2, help="seconds before a first retry; then it doubles")
    add("--parallel", type=int, default=4, help="requests at a time to a server")
    return parser


def seated(
    args: argparse.Namespace, log: Transcript, patience: int
) -> tuple[list[hr.Bot], Iterable[Server]]:
    """Return a bot for each ``--model``, and their servers."""
    models = [model for model in args.model if model != BOT]
    if len(args.url) not in (1, len(models)):
        raise ValueError(f"give --url once, or once for each --model other than {BOT}")
    servers: dict[str, Server] = {}
    for number, url in enumerate(args.url, 1):
        if url not in servers:
            # Each server has a variable of its own, so that none is sent the key of another.
            variable = KEY_VARIABLE if len(set(args.url)) == 1 else f"{KEY_VARIABLE}_{number}"
            servers[url] = Server(url, variable, args, log.note, patience)
    urls = itertools.cycle(args.url)
    bots: list[hr.Bot] = [
        heuristic_bot if model == BOT else Player(servers[next(urls)], model)
        for model in args.model
    ]
    return bots, servers.values()


def prepared(
    args: argparse.Namespace, log: Transcript
) -> tuple[SingleGame | Tournament, Iterable[Server]]:
    """Check the command line, and start or load what is to be played."""
    for option in "timeout", "parallel", "games", "max_tokens", "max_completion_tokens":
        if (value := getattr(args, option)) is not None and not value > 0:
            raise ValueError(f"--{option.replace('_', '-')} must be above 0")
    if not (args.backoff >= 0 and args.talk_rounds >= 0):
        raise ValueError("--backoff and --talk-rounds must not be below 0")
    if args.temperature is not None and not 0 <= args.temperature < math.inf:
        raise ValueError("--temperature must be a number from 0")
    if not isinstance(args.options, dict):
        raise ValueError("""--options must be a JSON object, such as '{"players": 7}'""")
    for module in args.modules:
        sys.path.insert(0, os.getcwd())  # As python -m does.
        importlib.import_module(module)
    if args.resume:
        if args.options or args.seed:
            raise ValueError("a saved game keeps its own options and seed")
        game, is_tournament = None, (args.out / "tournament.json").exists()
    elif any((args.out / n).exists() for n in ("game.json", "tournament.json", log.path.name)):
        raise ValueError(f"{args.out} holds a game; go on with --resume, or choose another --out")
    else:
        game, is_tournament = hr.make(**args.options | {"name": args.game}), bool(args.games)
    # In a tournament, a default move for a fault of the server would count against the model.
    bots, servers = seated(args, log, patience=0 if is_tournament else 4)
    event = (Tournament if is_tournament else SingleGame)(args, game, bots, log)
    log.begin()
    return event, servers


async def play(event: SingleGame | Tournament, servers: Iterable[Server]) -> str:
    """Play, close the connections, and return the summary."""
    async with AsyncExitStack() as connections:
        for server in servers:
            await connections.enter_async_context(server.client)
        return await event.play()


def main(argv: list[str] | None = None) -> int:
    """Play, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Models write emoji, whatever the terminal is.
        sys.stdout.reconfigure(errors="replace")
    parser = arguments()
    args = parser.parse_args(argv)
    log = Transcript(args.out)
    try:
        event, servers = prepared(args, log)
    except (ValueError, OSError, ImportError, httpx2.InvalidURL) as error:
        parser.error(str(error))
    summary = None
    try:
        summary = asyncio.run(play(event, servers))
    except* (hr.BotError, OSError, KeyboardInterrupt) as errors:
        first = errors.exceptions[0]
        cause = first.__cause__ if isinstance(first, hr.BotError) else str(first) or "interrupted"
        print(f"Stopped: {cause}.\nGo on with --resume in place of the game.", file=sys.stderr)
    if summary is None:
        return 1
    print(f"\n{summary}\n")
    status = report(log)
    print(f"\nSaved in {args.out}.")
    return status


if __name__ == "__main__":
    sys.exit(main())
