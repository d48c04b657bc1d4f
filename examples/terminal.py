"""Play any of the games against bots, in a terminal.

    python examples/terminal.py secret_hitler --players 7 --option claims=true
    python examples/terminal.py werewolf --import examples.werewolf
    python examples/terminal.py --resume secret_hitler-1.json

The game is saved after every move. The file is an ordinary record, which ``hr.loads`` reads; it
holds every secret, so do not look inside.
"""

from __future__ import annotations

import argparse
import contextlib
import importlib
import io
import itertools
import json
import os
import shlex
import shutil
import string
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import Any

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.bots import heuristic_bot

# Whoever starts is drawn by lot, so every seat is as good as this one.
SEAT = 0
NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva", "Finn", "Gus", "Hana", "Ivo", "Jo"]
# At a table of more than ten, Ann and Ben are joined by AnnB and BenB.
INITIALS = ["", *string.ascii_uppercase[1:]]
HELP = """\
Type a move in your own words, or its letter. Where there is only one, Enter plays it.
  /state        accuse, vouch or claim a role, in a way that bots understand
  /say TEXT     talk in your own words, which bots do not read
  /table        show the table and your moves again
  /history      show all that you have seen
  /rules        show the rules
  /save FILE    save to another file from now on
  /quit         leave; so do Ctrl-C and Ctrl-D"""


def show(lines: str) -> None:
    """Print text, with wrapped lines indented so that talk cannot pose as a line of its own."""
    width = max(40, min(100, shutil.get_terminal_size().columns - 1))
    for line in lines.split("\n"):
        print(textwrap.fill(line, width, subsequent_indent="    ", break_on_hyphens=False))


def save(state: hr.State, path: Path) -> None:
    """Replace the file in one step, so that it is never half written."""
    path = path.resolve()
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".saving-")
    try:
        with open(handle, "w", encoding="utf-8") as file:
            file.write(hr.dumps(state))
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


class Session:
    """One person's game against bots."""

    def __init__(self, state: hr.State, path: Path, name: str) -> None:
        self.state = state
        self.path = path
        others = (f"{first}{last}" for last in INITIALS for first in NAMES)
        self.names = [name, *itertools.islice(others, 1, state.game.players)]
        self.bots = dict.fromkeys(range(1, state.game.players), heuristic_bot)
        self.events_shown = 0
        self.menu: dict[str, Any] = {}

    @property
    def view(self) -> Any:
        """All that is ever shown comes from here, and so tells no secret."""
        return self.state.observe(SEAT)

    def run(self) -> None:
        """Play until the game ends or the player leaves."""
        while True:
            self.let_bots_play()
            self.show_table()
            if self.state.outcome is not None:
                return
            asked_at = self.state.step
            while SEAT in self.state.to_act and self.state.step == asked_at:
                try:
                    self.obey(input("> ").strip())
                except hr.HiddenRolesError as error:
                    show(f"Sorry, {error}")

    def let_bots_play(self) -> None:
        """Let the bots talk and move until it is the player's turn, and tell what they did."""
        self.state = hr.play(self.state, self.bots, talk_rounds=1)
        self.save()
        self.show_events()

    def obey(self, line: str) -> None:
        """Carry out a move or a command."""
        command, _, rest = line.partition(" ")
        view = self.view
        match command.lower():
            case "/quit" | "quit" | "exit":
                raise EOFError
            case "/say" if rest:
                self.state = self.state.say(SEAT, rest)
                self.save()
                self.show_events()
            case "/state":
                self.make_statement()
                self.show_moves()
            case "/table":
                self.show_table()
            case "/history":
                self.events_shown = 0
                self.show_events()
            case "/rules" | "rules":
                show(text.rules(view.game))
            case "/save":
                self.save_as(Path(rest.strip()) if rest else self.path)
            case "" if len(view.legal_moves) == 1:
                self.state = self.state.apply(SEAT, view.legal_moves[0])
            case word if word in ("", "?", "help") or word.startswith("/"):
                show(HELP)
            case _:
                move = self.menu.get(line.lower()) or self.read_move(line)
                self.state = self.state.apply(SEAT, move)

    def read_move(self, line: str) -> Any:
        """Return the move that was typed, or the parser's suggestion if the player confirms it."""
        try:
            return text.parse_move(self.view, line, self.names)
        except hr.DecodeError as error:
            if error.suggestion is None:
                raise
            show(f"Did you mean: {text.describe(error.suggestion, self.names)}?")
            if input("[y/N] ").strip().lower() not in ("y", "yes"):
                raise hr.DecodeError("no move was made; type one, or its letter") from None
            return error.suggestion

    def make_statement(self) -> None:
        """Go down the menu of statements, and let the bots hear the one that is chosen."""
        menu = text.talk_menu(self.view, self.names)
        show(menu.question)
        while menu.choices:
            choices = dict(zip(string.ascii_lowercase, menu.choices, strict=False))
            for letter, choice in choices.items():
                show(f"  {letter}) {choice.label}")
            chosen = choices.get(input("Letter, or Enter to cancel: ").strip().lower())
            if chosen is None:
                show("You stated nothing.")
                return
            menu = text.talk_menu(self.view, self.names, path=chosen.path)
            show(menu.question)
        if menu.move is None:
            return
        state = self.state.say(SEAT, statement=menu.move)
        for seat in self.bots:  # Those who have voted already get to think again.
            if state.observe(seat).pending is not None:
                state = state.retract(seat)
        self.state = state
        self.let_bots_play()

    def show_events(self) -> None:
        """Tell what has happened since the last time."""
        events = self.view.events
        print()
        for event in events[self.events_shown :]:
            show(f"{'(private) ' if event.private else ''}{text.describe(event, self.names)}")
        self.events_shown = len(events)

    def show_table(self) -> None:
        """Show the summary, and what the player can do."""
        show(f"\n{text.describe(self.view, self.names)}")
        self.show_moves()

    def show_moves(self) -> None:
        """Offer the moves by letter, since numbers are seats."""
        moves = self.view.legal_moves
        if self.view.may_speak:
            show("Type /state to accuse, vouch or claim a role, or make your move:")
        # Hundreds of teams make no menu, but a few of them show what to type.
        if len(moves) > len(string.ascii_lowercase) and len(set(map(type, moves))) == 1:
            self.menu = {}
            show(f'  One of {len(moves)} moves, such as "{text.describe(moves[0], self.names)}".')
            return
        letters = (first + last for first in ["", *"abc"] for last in string.ascii_lowercase)
        self.menu = dict(zip(letters, moves, strict=False))
        for letter, move in self.menu.items():
            show(f"  {letter}) {text.describe(move, self.names)}")

    def save(self) -> bool:
        """Save the game, or say why not. A full disk is no reason to stop playing."""
        try:
            save(self.state, self.path)
        except OSError as error:
            show(f"The game could not be saved to {self.path}: {error.strerror}. Try /save FILE.")
            return False
        return True

    def save_as(self, path: Path) -> None:
        """Move on to another file, unless that would overwrite something."""
        if path != self.path and os.path.lexists(path):
            show(f"{path} exists already; choose another name.")
            return
        before, self.path = self.path, path
        if self.save():
            show(f"Saved to {path}.")
        else:
            self.path = before


def option(given: str) -> tuple[str, Any]:
    """Read NAME=VALUE, where the value is JSON."""
    name, _, value = given.partition("=")
    try:
        return name, json.loads(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{given!r} is not like claims=true or rounds=5") from None


def module(name: str) -> str:
    """Import a module that registers a game. Like ``python -m``, look in the current folder."""
    sys.path.insert(0, os.getcwd())
    try:
        importlib.import_module(name)
    except ImportError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return name


def open_session(argv: list[str] | None) -> tuple[Session, list[str]]:
    """Return the game that the command line asks for, and the arguments that resuming it needs."""
    parser = argparse.ArgumentParser(description="Play a game of hidden roles against bots.")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("game", nargs="?", help=f"{', '.join(hr.GAMES)}, or an imported one")
    source.add_argument("--resume", type=Path, metavar="FILE", help="go on with a saved game")
    parser.add_argument(
        "--import",
        dest="modules",
        type=module,
        action="append",
        default=[],
        metavar="MODULE",
        help="a module that registers a game, such as examples.werewolf",
    )
    parser.add_argument("--players", type=int, help="how many seats, yours included")
    parser.add_argument("--option", type=option, action="append", default=[], metavar="NAME=VALUE")
    parser.add_argument("--seed", help="fixes the deal and the bots' choices")
    parser.add_argument("--name", default=NAMES[SEAT], help="what the table calls you")
    parser.add_argument("--save", type=Path, metavar="FILE", help="default: GAME-1.json, and so on")
    args = parser.parse_args(argv)
    options = dict(args.option) | ({} if args.players is None else {"players": args.players})
    if args.resume and (options or args.seed):
        parser.error("a saved game keeps its own players, options and seed")
    if args.save and args.save != args.resume and os.path.lexists(args.save):
        parser.error(f"{args.save} exists already; go on with it by --resume, or choose another")
    unused = (Path(f"{args.game}-{number}.json") for number in itertools.count(1))
    path = args.save or args.resume or next(path for path in unused if not os.path.lexists(path))
    try:
        if args.resume:
            state = hr.loads(args.resume.read_bytes())
        else:
            state = hr.make(**options | {"name": args.game}).start(args.seed)
        session = Session(state, path, args.name)
        text.describe(session.view, session.names)  # A bad name is refused before any file is made.
    except (OSError, hr.HiddenRolesError) as error:
        parser.error(str(error))
    try:
        save(state, path)
    except OSError as error:
        parser.error(f"cannot save to {path}: {error.strerror}; choose another file with --save")
    again = [f"--import={name}" for name in args.modules]
    return session, again if args.name == NAMES[SEAT] else [*again, f"--name={args.name}"]


def main(argv: list[str] | None = None) -> int:
    """Play, and return the exit status."""
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):  # Not every terminal speaks UTF-8.
            stream.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401, PLC0415  (It gives input() its line editing.)
    session, again = open_session(argv)
    show(f"The game is saved to {session.path} as you play. Type /help or /rules at any time.")
    with contextlib.suppress(KeyboardInterrupt, EOFError):
        session.run()
    print()
    if not session.save():
        return 1
    if session.state.outcome is None:
        command = ["python", sys.argv[0], "--resume", str(session.path), *again]
        print(f"Saved. To go on: {shlex.join(command)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
