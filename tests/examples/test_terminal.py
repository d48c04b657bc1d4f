import builtins
import importlib.util
import os
import re
import shlex
import subprocess
import sys

import pytest

import hiddenroles as hr
from hiddenroles import talk, text
from hiddenroles.games import resistance
from tests.helpers import ROOT

SCRIPT = ROOT / "examples" / "terminal.py"
spec = importlib.util.spec_from_file_location("terminal", SCRIPT)
terminal = importlib.util.module_from_spec(spec)
spec.loader.exec_module(terminal)
NAMES = terminal.NAMES


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def play(monkeypatch, capsys):
    """Run the example with lines to type, and return what it printed."""

    def run(arguments, lines=(), then=EOFError, status=0):
        lines = iter(lines)

        def typed(_):
            line = next(lines, None)
            if line is None:
                raise then
            return line

        monkeypatch.setattr(builtins, "input", typed)
        assert terminal.main(arguments.split()) == status
        return capsys.readouterr().out

    return run


def saved(path):
    with open(path, "rb") as file:
        return hr.loads(file.read())


def answers(path, most=1_000):
    """Answer each question with the default move, found from the file as it is saved just then."""
    for _ in range(most):
        view = saved(path).observe(0)
        yield text.describe(view.default_move, NAMES[: view.game.players]).lower()


@pytest.mark.parametrize("game", [*hr.GAMES, "one_night", "variants/lovers"])
def test_every_game_is_played_to_its_end(play, example, game):
    if game not in hr.GAMES:
        game = example(game).__name__
    out = play(f"{game} --seed 1", answers(f"{game}-1.json"))
    assert saved(f"{game}-1.json").outcome is not None
    assert text.describe(saved(f"{game}-1.json").outcome, NAMES).split()[-1] in out
    assert "Sorry" not in out
    if game == "resistance":
        assert re.search(r"(?m)^\w+ (accused|vouched for) ", out)


@pytest.mark.parametrize("then", [KeyboardInterrupt, EOFError])
def test_a_game_that_is_left_and_resumed_is_the_same_game(play, then):
    play("secret_hitler --seed 2 --save whole.json", answers("whole.json"))
    out = play("secret_hitler --seed 2 --save parts.json", answers("parts.json", 3), then)
    assert "--resume parts.json" in out
    assert saved("parts.json").outcome is None
    play("--resume parts.json", answers("parts.json"))
    assert saved("parts.json") == saved("whole.json")


def test_an_interrupt_while_the_bots_think_keeps_the_move_before_it(play, monkeypatch):
    bot = terminal.heuristic_bot

    def interrupted(view, rng):
        if view.step:
            raise KeyboardInterrupt
        return bot(view, rng)

    monkeypatch.setattr(terminal, "heuristic_bot", interrupted)
    play("gruen_rot_schwarz --seed 1 --save g.json", ["pass"])
    assert saved("g.json").step == 1


def test_commands_and_slips_make_no_move(play):
    lines = ["", "/rules", "/table", "/history", "/nonsense", "fly away", "/save", "/quit", "a"]
    out = play("secret_night --players 5 --option rounds=3 --seed 1 --save g.json", lines)
    assert "after round 3" in " ".join(out.split())
    assert 'Sorry, "fly away" is not a move' in out
    assert out.count("You were dealt") == 2
    assert not any(
        getattr(e, "seat", None) == 0 and type(e).__name__ in ("Walked", "Entered")
        for e in saved("g.json").observe(0).events
    )


def test_a_letter_picks_from_the_menu_and_enter_plays_an_only_move(play):
    # With this seed, seat 0 has no offer to make, so the discussion can only be closed.
    seed = next(
        seed for seed in range(20) if hr.make("gruen_rot_schwarz").start(seed).roles[0] == "human"
    )
    out = play(f"gruen_rot_schwarz --seed {seed} --save g.json", ["", "C"])
    assert "c) Vote out Dev" in out
    events = saved("g.json").observe(0).events
    assert next(event for event in events if hasattr(event, "votes")).votes[0] == 3


def test_many_teams_are_shown_by_an_example(play):
    seed = next(s for s in range(99) if hr.make("resistance", players=10).start(s).to_act == (0,))
    out = play(f"resistance --players 10 --seed {seed} --save g.json", ["jo, me and 4"])
    assert "One of 120 moves" in out
    assert "Ann proposed a team of Ann, Eva and Jo." in out


def test_only_what_the_seat_knows_is_printed(play):
    seed = next(s for s in range(20) if hr.make("resistance").start(s).roles[0] != "spy")
    assert "spy" not in play(f"resistance --seed {seed} --save g.json", answers("g.json", 2))


class Follower:
    """Vouches for seat 0 once, and approves a team once seat 0 has spoken."""

    def __call__(self, view, rng):
        heard = any(isinstance(event, hr.Said) and event.seat == 0 for event in view.events)
        return resistance.Vote(heard) if view.table.phase == "vote" else view.default_move

    def speak(self, view, rng):
        return talk.Vouch(0) if view.step == 0 else None


def test_bots_statements_are_shown_and_they_hear_the_players_before_they_vote(play, monkeypatch):
    monkeypatch.setattr(terminal, "heuristic_bot", Follower())
    seed = next(s for s in range(99) if hr.make("resistance").start(s).to_act == (1,))
    lines = ["/state", "a", "", "/state", "a", "a", "b", "no"]
    out = " ".join(play(f"resistance --seed {seed} --save g.json", lines).split())
    assert "Cleo vouched for Ann." in out
    assert "Type /state to accuse" in out
    assert out.count("You stated nothing.") == 1
    assert out.count("Ann accused Ben. Reason: Ben proposed") == 1
    assert "For: Ben, Cleo, Dev and Eva." in out


def test_no_statement_is_offered_while_the_rules_forbid_talk(play, example):
    example("one_night")
    out = play("one_night --seed 1 --save g.json", ["/state"])
    assert "You may not talk now." in out
    assert "Type /state" not in out


def test_no_file_is_overwritten(play, folder):
    (folder / "resistance-1.json").write_text("mine")
    out = play("resistance", ["/save resistance-1.json", "/save no/such.json", "/save other.json"])
    assert "exists already" in out
    assert "could not be saved" in out
    assert (folder / "resistance-1.json").read_text() == "mine"
    assert saved("resistance-2.json") == saved("other.json")


def test_a_failed_save_leaves_the_last_one_whole(play, folder, monkeypatch):
    def lines():
        monkeypatch.setattr(os, "fsync", disk_full)
        yield "/say hello"

    def disk_full(_):
        raise OSError(28, "No space left on device")

    assert "No space left" in play("resistance --save g.json", lines(), status=1)
    assert saved("g.json").outcome is None
    assert [path.name for path in folder.iterdir()] == ["g.json"]


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ("", "required"),
        ("resistance --players 3", "from 5 to 10"),
        ("werewolf --import no_such_module", "No module named"),
        ("chess", "chess"),
        ("resistance --option plot=true", "no option 'plot'"),
        ("resistance --option plots", "is not like"),
        ("resistance --name=", "not blank"),
        ("resistance --save junk.json", "exists already"),
        ("resistance --save no/such.json", "cannot save"),
        ("--resume junk.json", "not valid JSON"),
        ("--resume junk.json --players 6", "keeps its own"),
        ("--resume none.json", "none.json"),
    ],
)
def test_a_bad_command_line_is_explained_and_touches_no_file(arguments, fault, folder, capsys):
    (folder / "junk.json").write_text("junk")
    with pytest.raises(SystemExit):
        terminal.main(arguments.split())
    assert fault in capsys.readouterr().err
    assert [path.read_text() for path in folder.iterdir()] == ["junk"]


def test_the_script_saves_utf_8_and_prints_no_control_code_in_any_locale(folder):
    def run(*arguments, **environment):
        return subprocess.run(
            [sys.executable, SCRIPT, *arguments],
            input="/say Grüße \x1b[2J\n".encode(),
            env=os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0"} | environment,
            capture_output=True,
            check=True,
        ).stdout

    out = run("gruen_rot_schwarz", "--save", "g.json", PYTHONIOENCODING="utf-8")
    assert 'Ann said: "Grüße \ufffd[2J"' in out.decode()
    assert "Grüße" in (folder / "g.json").read_text(encoding="utf-8")
    assert b"Gr?n Rot Schwarz" in run("--resume", "g.json", PYTHONIOENCODING="ascii")


@pytest.mark.parametrize(
    ("answer", "played"), [("y", True), ("Yes", True), ("", False), ("c", False)]
)
def test_a_suggested_move_is_played_only_once_it_is_confirmed(play, answer, played):
    lines = ["pass", "Dev, because he lied", answer]
    out = play("gruen_rot_schwarz --seed 1 --save g.json", lines)
    assert "Did you mean: Vote out Dev?" in out
    votes = [
        event.votes[0] for event in saved("g.json").observe(0).events if hasattr(event, "votes")
    ]
    assert votes[:1] == ([3] if played else [])


def test_an_imported_game_for_twelve_is_resumed_by_the_command_that_is_printed(folder):
    (folder / "mine.py").write_text((ROOT / "examples" / "werewolf.py").read_text("utf-8"), "utf-8")

    def run(*arguments):
        command = [sys.executable, SCRIPT, *arguments]
        return subprocess.run(command, input="", capture_output=True, text=True, check=True).stdout

    out = run("werewolf", "--import", "mine", "--players", "12", "--seed", "1", "--name", "Zoe")
    again = run(*shlex.split(out.splitlines()[-1].partition("To go on: ")[2])[2:])
    assert "Zoe" in again
    assert "BenB" in again
