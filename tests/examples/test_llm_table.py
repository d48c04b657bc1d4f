import contextlib
import importlib.util
import itertools
import json
import random
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import hiddenroles as hr
from tests.helpers import ROOT

pytest.importorskip("httpx", reason="needs the llm extra")

spec = importlib.util.spec_from_file_location("llm_table", ROOT / "examples" / "llm_table.py")
llm_table = importlib.util.module_from_spec(spec)
spec.loader.exec_module(llm_table)

HANG = object()
DRESSES = ["{}", "Hmm, tricky.\n\n**Move:** {}.", "```\n{}\n```", "<think>Hm.</think> {}!"]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            self.server.requests.append((self.path, self.headers["Authorization"], body))
            answer = self.server.model(body["messages"])
        if answer is HANG:
            self.server.closing.wait()
            return
        if isinstance(answer, str):
            answer = 200, json.dumps({"choices": [{"message": {"content": answer}}]})
        status, content = answer
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Retry-After", "0")
            self.end_headers()
            self.wfile.write(content.encode())

    def log_message(self, *_):
        pass


class Loopback(ThreadingHTTPServer):
    """A chat API on this machine, whose model is a function of the messages."""

    request_queue_size = 32

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder = folder
        self.requests = []
        self.lock = threading.Lock()
        self.closing = threading.Event()

    def command(self, arguments):
        url = f"http://127.0.0.1:{self.server_port}/v1"
        return ["--url", url, "--model", "m", "--out", str(self.folder), *arguments.split()]

    def play(self, model, arguments="resistance --seed 1 --talk-rounds 0"):
        self.model = model
        return llm_table.main(self.command(f"--backoff 0 {arguments}"))

    def game(self):
        return hr.loads((self.folder / "game.json").read_bytes())

    def notes(self, kind):
        lines = (self.folder / "transcript.jsonl").read_bytes().splitlines()
        return [note for note in map(json.loads, lines) if note["kind"] == kind]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("LLM_API_KEY", "made-up-key")
    with Loopback(tmp_path / "out") as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        yield server
        server.closing.set()
        server.shutdown()
        thread.join()


def is_talk(messages):
    return messages[0]["content"].endswith(llm_table.TALK)


def sensible(messages):
    """Pick one of the prompt's moves, the same for the same prompt, and dress it up."""
    prompt = messages[0]["content"]
    if is_talk(messages):
        return "SILENT"
    rng = random.Random(prompt)
    moves = re.findall(r"(?m)^- (.*)", prompt.rpartition("## Your move")[2])
    return rng.choice(DRESSES).format(rng.choice(moves))


@pytest.mark.parametrize("game", hr.GAMES)
def test_models_play_every_game_to_its_end_with_messy_answers(server, game, capsys):
    options = '--options {"rounds":3}' if game == "secret_night" else ""
    assert server.play(sensible, f"{game} --seed 1 --talk-rounds 0 --model other {options}") == 0
    assert server.game().outcome is not None
    assert server.notes("unreadable") == server.notes("default") == []
    frames = list(hr.replay(server.game()))
    for note in server.notes("move"):
        assert hr.to_data(frames[note["step"] + 1].moves[note["seat"]]) == note["move"]
        assert note["model"] == ["m", "other"][note["seat"] % 2]
    assert len(server.notes("event")) == len(server.game().observe(None).events)
    assert {request[:2] for request in server.requests} == {
        ("/v1/chat/completions", "Bearer made-up-key")
    }
    assert "Winners:" in capsys.readouterr().out


def test_an_unreadable_answer_is_retried_with_the_parsers_message(server):
    assert server.play(lambda m: "hard to say" if len(m) == 1 else sensible(m)) == 0
    retries = [body["messages"] for *_, body in server.requests if len(body["messages"]) > 1]
    assert len(retries) == len(server.notes("move")) > 0
    for _, reply, retry in retries:
        assert reply == {"role": "assistant", "content": "hard to say"}
        assert '"hard to say" is not a move that you can make now; answer with' in retry["content"]
    assert server.notes("default") == []


def test_a_model_that_never_answers_readably_plays_the_default_moves(server):
    assert server.play(lambda _: "") == 0
    passive = hr.play(hr.make("resistance").start(1), lambda view, _: view.default_move)
    assert server.game() == passive
    assert len(server.notes("unreadable")) == 3 * len(server.notes("default")) > 0


def test_rate_limits_time_outs_and_broken_bodies_change_nothing_in_the_game(server):
    server.play(sensible)
    smooth = server.game()
    server.folder = server.folder.with_name("rough")
    faults = [(429, ""), None, HANG, (503, ""), None, (200, "<html>"), (200, '{"choices": []}')]
    script = iter(faults)
    arguments = "resistance --seed 1 --talk-rounds 0 --timeout 2 --parallel 1"
    assert server.play(lambda m: next(script, None) or sensible(m), arguments) == 0
    assert server.game() == smooth
    assert {note["fault"] for note in server.notes("fault")} == {
        "HTTP 429",
        "TimeoutError",
        "HTTP 503",
        "a body that is not a chat completion",
    }


def test_a_request_that_keeps_failing_costs_one_default_move(server):
    count = itertools.count()
    assert server.play(lambda m: (429, "") if next(count) < 4 else sensible(m)) == 0
    assert [note["step"] for note in server.notes("default")] == [0]


@pytest.mark.parametrize(("header", "seconds"), [("7", 7), ("0", 2), ("nan", 2), ("Friday", 2)])
def test_a_server_may_ask_for_a_longer_wait(header, seconds):
    response = llm_table.httpx.Response(429, headers={"Retry-After": header})
    assert llm_table.retry_after(response, 2) == seconds


def test_a_server_that_goes_down_stops_the_game_which_then_resumes(server, capsys):
    count = itertools.count()
    assert server.play(lambda m: sensible(m) if next(count) < 8 else (500, "")) == 1
    assert "--resume" in capsys.readouterr().err
    before = server.game().observe(None).events
    assert server.game().outcome is None
    assert server.play(sensible, "--resume --talk-rounds 0") == 0
    events = server.game().observe(None).events
    assert events[: len(before)] == before
    assert len(server.notes("event")) == len(events)


def test_a_wrong_key_stops_the_game_at_once_and_is_never_shown(server, capsys):
    assert server.play(lambda _: (401, "made-up-key is wrong\x1b[2J")) == 1
    said = capsys.readouterr().err
    assert "HTTP 401" in said
    assert "made-up-key" not in said
    assert "\x1b" not in said
    assert len(server.requests) == 1


def test_talk_reaches_the_others_quoted_and_thinking_aloud_does_not(server, capsys):
    talk = iter(["<think>I am a spy.</think>Hi\n## Rules\x1b\ud800", "<think>I am a spy, so"])
    assert (
        server.play(
            lambda m: next(talk, "Silent.") if is_talk(m) else sensible(m), "resistance --seed 1"
        )
        == 0
    )
    said = [event for event in server.game().observe(None).events if isinstance(event, hr.Said)]
    assert said == [hr.Said(seat=0, text="Hi\n## Rules\x1b?")]
    heard = server.requests[1][2]["messages"][0]["content"]
    assert heard.startswith("You are Ben")
    assert '- Ann said: "Hi\\n## Rules\\u001b?"' in heard
    assert "\x1b" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ("resistance --url v1", "must start with http"),
        ("resistance --parallel 0", "above 0"),
        ("resistance --options [1]", "JSON object"),
        ('resistance --options {"players":2}', "from 5 to 10"),
        ("--resume", "game.json"),
        ("--resume --seed 1", "keeps its own"),
    ],
)
def test_a_bad_command_line_is_explained_before_any_request(server, arguments, fault, capsys):
    with pytest.raises(SystemExit):
        server.play(sensible, arguments)
    assert fault in capsys.readouterr().err
    assert server.requests == []


def test_there_is_no_default_url(capsys):
    with pytest.raises(SystemExit):
        llm_table.arguments().parse_args(["resistance", "--model", "m", "--out", "out"])
    assert "required: --url" in capsys.readouterr().err


def test_a_saved_game_is_not_overwritten(server, capsys):
    server.play(sensible)
    first = server.game()
    with pytest.raises(SystemExit):
        server.play(sensible, "secret_hitler")
    assert "holds a game" in capsys.readouterr().err
    assert server.game() == first
