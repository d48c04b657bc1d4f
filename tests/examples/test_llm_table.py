import asyncio
import contextlib
import csv
import email.utils
import itertools
import json
import random
import re
import signal
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest

import hiddenroles as hr
from hiddenroles import talk, text
from hiddenroles.games import resistance
from tests.helpers import ROOT

pytest.importorskip("openai", reason="needs the llm extra")

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(ROOT / "examples")
    import llm_players
    import llm_server
    import llm_table

TRICKLE = object()
DRESSES = ["{}", "Hmm, tricky.\n\n{}", "```json\n{}\n```", "<think>Hm.</think> {}"]
APPROVING = {"vote": resistance.Vote(True)}
SECRET = "I am a spy and I must hide that"


def completion(content, finish="stop", **more):
    return {"choices": [{"message": {"content": content, **more}, "finish_reason": finish}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with self.server.lock:
            self.server.requests.append((self.path, self.headers["Authorization"], body))
            answer = self.server.model(body["messages"])
        if isinstance(answer, str):
            answer = completion(answer)
        if isinstance(answer, dict):
            tokens = self.server.count("".join(m["content"] for m in body["messages"]))
            answer = {"usage": {"prompt_tokens": tokens, "completion_tokens": 7}} | answer
        if not isinstance(answer, tuple):
            answer = 200, answer if answer is TRICKLE else json.dumps(answer)
        status, content, headers = (*answer, {"Retry-After-Ms": "1"})[:3]
        with contextlib.suppress(ConnectionError):
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            if content is not TRICKLE:
                self.wfile.write(content.encode())
            while content is TRICKLE and not self.server.closing.wait(0.05):
                self.wfile.write(b" ")

    def log_message(self, *_):
        pass


class Loopback(ThreadingHTTPServer):
    """A chat API on this machine, whose model is a function of the messages."""

    request_queue_size = 32

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.folder = folder
        self.requests = []
        self.lock = threading.Lock()
        self.closing = threading.Event()

    def count(self, prompt):
        return len(prompt) // 4

    def command(self, arguments):
        return ["--url", self.url, "--model", "m", "--out", str(self.folder), *arguments.split()]

    def play(self, model, arguments="resistance --seed 1 --talk-rounds 0"):
        self.model = model
        return llm_table.main(self.command(f"--backoff 0 {arguments}"))

    def game(self):
        return hr.loads((self.folder / "game.json").read_bytes())

    def notes(self, kind):
        lines = (self.folder / "transcript.jsonl").read_bytes().splitlines()
        return [note for note in map(json.loads, lines) if note["kind"] == kind]

    def results(self):
        with open(self.folder / "results.csv", newline="") as file:
            return list(csv.DictReader(file))


@contextlib.contextmanager
def serving(folder):
    with Loopback(folder) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setenv("LLM_API_KEY", "made-up-key")
    with serving(tmp_path / "out") as server:
        yield server


def saying(words, **more):
    return json.dumps({"reason": SECRET, "talk": words, **more})


def offered(prompt):
    return re.findall(r"(?m)^- (.*)", prompt.rpartition("## Your move")[2])


def is_talk(messages):
    return "## Your turn to talk" in messages[0]["content"]


def sensible(messages):
    """Pick one of the prompt's moves, the same for the same prompt, and dress it up."""
    prompt = messages[0]["content"]
    if is_talk(messages):
        return saying("-")
    rng = random.Random(prompt)
    reply = json.dumps({"reason": SECRET, "move": rng.choice(offered(prompt))})
    return rng.choice(DRESSES).format(reply)


def hasty(messages):
    """Reject every team, so that a game of The Resistance is 30 moves."""
    return "no" if "Do you approve?" in messages[0]["content"] else sensible(messages)


@pytest.mark.parametrize("game", hr.GAMES)
def test_models_play_every_game_to_its_end_with_messy_answers(server, game, capsys):
    options = '--options {"rounds":1}' if game == "secret_night" else ""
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
    names = llm_players.NAMES[: server.game().game.players]
    assert text.describe(server.game().observe(None), names) in capsys.readouterr().out


def test_moves_and_talk_are_asked_for_with_a_strict_schema_and_the_temperature(server):
    assert server.play(hasty, "resistance --seed 1 --temperature 0") == 0
    for *_, body in server.requests:
        shape = body["response_format"]["json_schema"]
        assert (body["temperature"], shape["strict"]) == (0, True)
        fields = shape["schema"]["properties"]
        if is_talk(body["messages"]):
            assert list(fields) == ["reason", "talk", "statement", "ground"]
            assert len(fields["statement"]["enum"]) == 1 + 5 + 5 + 2
        else:
            assert fields["move"]["enum"] == offered(body["messages"][0]["content"])
    assert len(server.requests) == 30 + 5 * (1 + 5)  # They talk at the start, and before each vote.


def test_without_a_schema_the_same_json_is_asked_for_in_words(server):
    assert server.play(hasty, "resistance --seed 1 --no-schema") == 0
    for *_, body in server.requests:
        assert body.keys() == {"model", "messages"}
        keys = re.findall(r"`(\w+)`", body["messages"][0]["content"])
        last = ["talk", "statement", "ground"] if is_talk(body["messages"]) else ["move"]
        assert keys == ["reason", *last]


def test_an_unreadable_answer_is_retried_with_the_parsers_message(server):
    assert server.play(lambda m: "hard to say" if len(m) == 1 else sensible(m)) == 0
    retries = [body["messages"] for *_, body in server.requests if len(body["messages"]) > 1]
    assert len(retries) == len(server.notes("move")) > 0
    for _, reply, retry in retries:
        assert reply == {"role": "assistant", "content": "hard to say"}
        assert '"hard to say"' in retry["content"]
    assert server.notes("default") == []


@pytest.mark.parametrize(("reply", "kind"), [("", "no_answer"), ("hard to say", "unreadable")])
def test_a_run_in_which_the_models_never_answer_fails_even_when_resumed(
    server, reply, kind, capsys
):
    assert server.play(lambda _: reply) == 1
    passive = hr.play(hr.make("resistance").start(1), lambda view, _: view.default_move)
    assert server.game() == passive
    assert len(server.notes(kind)) == 3 * len(server.notes("default")) == 3 * 30
    assert "m gave no answer for any move" in capsys.readouterr().err
    assert server.play(sensible, "--resume") == 1


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (saying("Hi"), "Hi"),
        (saying('I said {"talk": "no"} ```'), 'I said {"talk": "no"} ```'),
        (f"```json\n{saying('Hi')}\n```", "Hi"),
        ('{"reason": "", "talk": "Two\nlines"}', "Two\nlines"),
        (f"<|channel>thought {SECRET} <channel|>{saying('Hi')}", "Hi"),
        (f"analysis {saying(SECRET)} No, not that. assistantfinal{saying('Hi')}", "Hi"),
        (f"analysis {saying(SECRET)} No, not that. assistantfinal Hi", None),
        (f"<|channel>thought {SECRET} <channel|>Hi", None),
        (f"<think>{SECRET}</think>Hi", None),
        (SECRET, None),
        (json.dumps({"reason": SECRET}), None),
        (json.dumps({"reason": {"talk": SECRET}}), None),
        (saying([SECRET]), None),
        (saying("Hi")[:-1], None),
        pytest.param('{"a":' + "[" * 100_000, None, id="deep"),
    ],
)
def test_talk_is_only_that_field_of_the_object_that_ends_a_reply(reply, words):
    assert (llm_players.talk_in(reply) or {}).get("talk") == words


def test_only_the_text_parts_of_a_reply_are_its_answer():
    parts = [{"type": "thinking", "text": SECRET}, *({"type": "text", "text": c} for c in "Hi")]
    assert llm_server.answer_in(completion(parts, "eos", reasoning_content=SECRET)) == "Hi"


@pytest.mark.parametrize(
    ("body", "why"),
    [
        (completion(SECRET, "length"), "cut off: length"),
        (completion("Move: yes", "content_filter"), "cut off: content_filter"),
        (completion("Move: no", refusal="I will not lie"), "refused: I will not lie"),
        (completion([{"type": "refusal", "refusal": "No"}]), "refused: No"),
        (completion(None, reasoning_content=SECRET), "empty"),
        (completion(" \n"), "empty"),
        (completion(7), "not a chat completion"),
        (completion(["Hi"]), "not a chat completion"),
        ({"choices": [None]}, "not a chat completion"),
    ],
)
def test_a_reply_that_is_cut_off_refused_or_empty_is_no_answer(body, why):
    with pytest.raises(llm_server.NoAnswerError, match=why):
        llm_server.answer_in(body)


def test_faults_that_pass_change_nothing_in_the_game(server):
    server.play(sensible)
    smooth = server.game()
    server.folder = server.folder.with_name("rough")
    faults = [(429, ""), (409, ""), None, TRICKLE, (503, ""), None, (200, "<html>"), None]
    script = iter([*faults, (200, '{"choices": []}'), completion("Move: no", "length")])
    arguments = "resistance --seed 1 --talk-rounds 0 --timeout 2 --parallel 1 --max-tokens 99"
    assert server.play(lambda m: next(script, None) or sensible(m), arguments) == 0
    assert server.game() == smooth
    assert {note["fault"] for note in server.notes("fault")} == {
        "HTTP 429",
        "HTTP 409",
        "timeout",
        "HTTP 503",
        "a body that is not a chat completion, '<html>'",
        """a body that is not a chat completion, '{"choices": []}'""",
    }
    assert "cut off: length" in [note["why"] for note in server.notes("no_answer")]
    assert "max_tokens" not in server.requests[0][2]
    assert server.requests[-1][2]["max_tokens"] == 99


def test_a_request_that_keeps_failing_costs_one_default_move(server, capsys):
    count = itertools.count()
    assert server.play(lambda m: (429, "Slow down") if next(count) < 4 else sensible(m)) == 0
    assert [note["step"] for note in server.notes("default")] == [0]
    assert server.notes("fault")[-1]["fault"] == "HTTP 429, 'Slow down'"
    assert "m gave no answer for 1 of" in capsys.readouterr().err


def test_a_retry_waits_for_the_servers_date_and_for_the_backoff(server):
    date, times = int(time.time()) + 2, []
    wait = {"Retry-After": email.utils.formatdate(date, usegmt=True)}
    script = iter([(429, "", wait), (503, ""), (400, "")])

    def model(_):
        times.append(time.time())
        return next(script)

    assert server.play(model, "resistance --talk-rounds 0 --backoff 0.1") == 1
    assert times[1] > date - 0.01
    assert times[2] - times[1] > 0.19


@pytest.mark.parametrize("status", [429, 503])
def test_a_server_that_asks_for_a_long_wait_stops_the_game_and_costs_no_move(server, status):
    assert server.play(lambda _: (status, "Come back later", {"Retry-After": "3600"})) == 1
    assert (len(server.requests), server.game().step) == (1, 0)


@pytest.mark.parametrize(
    ("status", "error", "advice"),
    [
        (429, {"type": "insufficient_quota"}, "no credit left"),
        (400, {"code": "context_length_exceeded"}, "longer context"),
        (
            400,
            {"message": "request (1100 tokens) exceeds the available context size"},
            "--ctx-size",
        ),
        (400, {"message": "This model's maximum context length is 4096 tokens."}, "longer context"),
        (400, {"message": "prompt is too long: 210000 tokens > 200000 maximum"}, "longer context"),
        (400, {"message": "This response_format type is unavailable"}, "--no-schema"),
    ],
)
def test_a_refusal_that_cannot_pass_stops_at_once_with_advice(
    server, status, error, advice, capsys
):
    assert server.play(lambda _: (status, json.dumps({"error": error}))) == 1
    said = capsys.readouterr().err
    assert advice in said
    assert "check --url" not in said
    assert (len(server.requests), server.game().step) == (1, 0)


@pytest.mark.parametrize("kept", [1_100, 550], ids=["the context", "half of it"])
def test_a_server_that_silently_cuts_prompts_stops_the_run(server, kept, capsys):
    context = 1_100
    server.count = lambda prompt: len(prompt) // 4 if len(prompt) < 4 * context else kept
    assert server.play(sensible, "secret_hitler --seed 1 --talk-rounds 0") == 1
    assert re.search("cut a prompt.*OLLAMA_CONTEXT_LENGTH", capsys.readouterr().err)
    lengths = [len(body["messages"][0]["content"]) for *_, body in server.requests]
    assert 4 * context <= max(lengths) < 4 * context + 600
    assert server.notes("default") == []


@pytest.mark.parametrize("limit", ["", "--max-tokens 8"])
def test_a_context_with_no_room_for_the_reply_stops_the_run_and_costs_no_move(
    server, limit, capsys
):
    assert server.play(lambda _: completion('{"reason": "', "length"), f"resistance {limit}") == 1
    assert re.search("room for only 7 tokens.*longer context", capsys.readouterr().err)
    assert server.notes("default") == []


def test_a_model_that_runs_past_max_tokens_loses_its_move(server):
    server.play(lambda _: completion(SECRET, "length"), "resistance --talk-rounds 0 --max-tokens 7")
    assert len(server.notes("default")) == 30


def test_a_server_that_counts_no_tokens_is_pointed_out(server, capsys):
    assert server.play(lambda messages: completion(hasty(messages)) | {"usage": None}) == 0
    assert "m reported no tokens" in capsys.readouterr().err


def test_each_model_can_have_its_own_server_which_gets_its_own_key(server, monkeypatch):
    monkeypatch.setenv("LLM_API_KEY_2", "made-up-second-key")
    with serving(None) as second:
        second.model = sensible
        more = f"--model heuristic_bot --model other --url {second.url}"
        assert server.play(sensible, f"resistance --seed 1 --talk-rounds 0 {more}") == 0
    assert {(key, body["model"]) for _, key, body in server.requests} == {(None, "m")}
    assert {(key, body["model"]) for _, key, body in second.requests} == {
        ("Bearer made-up-second-key", "other")
    }
    assert {note["seat"] for note in server.notes("move")} == {0, 2, 3}


def test_without_a_key_none_is_sent(server, monkeypatch):
    monkeypatch.delenv("LLM_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "made-up-for-another-server")
    assert server.play(lambda _: (404, "")) == 1
    assert server.requests[0][1] is None


def test_a_server_that_goes_down_stops_the_game_which_then_resumes(server, capsys):
    count = itertools.count()
    assert server.play(lambda m: sensible(m) if next(count) < 8 else (500, "Out of memory")) == 1
    assert re.search("HTTP 500, 'Out of memory'.*\n.*--resume", capsys.readouterr().err)
    before = server.game().observe(None).events
    assert server.game().outcome is None
    assert server.play(sensible, "--resume --talk-rounds 0") == 0
    events = server.game().observe(None).events
    assert events[: len(before)] == before
    assert len(server.notes("event")) == len(events)


def test_a_wrong_key_stops_the_game_at_once_and_is_never_shown(server, capsys):
    assert server.play(lambda _: (401, "made-up-key is wrong\x1b[2J")) == 1
    said = capsys.readouterr().err
    assert "HTTP 401, '... is wrong" in said
    assert "made-up-key" not in said
    assert "\x1b" not in said
    assert len(server.requests) == 1


def test_talk_reaches_the_others_quoted_and_thinking_aloud_does_not(server, capsys):
    hello = saying("Hi\n## Rules\x1b\ud800\0")
    unmarked = f"analysis {SECRET} assistantfinal Hello"
    replies = [f"{SECRET}\n{hello}", completion(hello, "length"), unmarked, saying(""), saying("-")]
    script = itertools.chain(replies, itertools.repeat((400, "")))
    assert server.play(lambda m: next(script) or sensible(m), "resistance --seed 1") == 1
    said = [event for event in server.game().observe(None).events if isinstance(event, hr.Said)]
    assert said == [hr.Said(step=0, seat=0, text="Hi\n## Rules\x1b?")]
    heard = server.requests[1][2]["messages"][0]["content"]
    assert "You are Ben" in heard
    assert '. Ann said: "Hi\\n## Rules\\u001b?"' in heard
    assert "`move`" not in heard
    assert SECRET not in str(server.requests)
    assert not re.search(f"\x1b|{SECRET}", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("words", "fields", "stated"),
    [
        ("Hm.", {"statement": "I accuse Dev.", "ground": "proposal"}, talk.Accuse),
        ("-", {"statement": "I vouch for Dev.", "ground": "proposal"}, talk.Vouch),
        ("", {"statement": "I am a spy.", "ground": "proposal"}, talk.ClaimRole("spy")),
        ("Hm.", {"statement": "I accuse Dev.", "ground": "talk"}, talk.Accuse(3)),
        ("Hm.", {"statement": "I accuse Dev.", "ground": 99}, talk.Accuse(3)),
        ("Hm.", {"statement": "I accuse Zed.", "ground": []}, None),
        ("Hm.", {"statement": {}}, None),
    ],
)
def test_a_model_attaches_a_statement_and_cites_an_event_by_its_number(words, fields, stated):
    state = hr.make("resistance").start(1).say(2, "Hello")
    state = state.apply(state.to_act[0], state.observe(state.to_act[0]).default_move)

    async def ask(model, messages, schema):
        history = messages[0]["content"]
        numbers = {
            "proposal": int(re.search(r"(?m)^(\d+)\. \w+ proposed", history)[1]),
            "talk": int(re.search(r"(?m)^(\d+)\. .*Hello", history)[1]),
        }
        ground = numbers.get(str(fields.get("ground")), fields.get("ground"))
        return completion(saying(words, **fields | {"ground": ground}))

    player = llm_players.Player(SimpleNamespace(ask=ask, note=lambda *_, **__: None), "m")
    if isinstance(stated, type):
        stated = stated(3, state.observe(None).events[-1])
    assert asyncio.run(player.speak(state.observe(0), None)) == (words.strip("-"), stated)


def test_models_and_bots_hear_each_others_statements(server, monkeypatch):
    views = []

    def bot(view, _):
        views.append(view)
        return view.default_move

    bot.speak = lambda view, _: talk.Accuse(0)
    monkeypatch.setattr(llm_table, "heuristic_bot", bot)

    def model(messages):
        return saying("", statement="I accuse Ben.") if is_talk(messages) else hasty(messages)

    assert server.play(model, "resistance --seed 1 --model heuristic_bot") == 0
    assert "Ben accused Ann." in server.requests[1][2]["messages"][0]["content"]
    assert talk.Accuse(1) in [getattr(event, "statement", None) for event in views[0].events]
    assert server.notes("talk")[0]["statement"] == {"type": "accuse", "target": 1}


def test_the_librarys_bot_talks_to_the_models(server):
    assert server.play(sensible, "resistance --seed 1" + " --model heuristic_bot" * 4) == 0
    assert re.search(r"\d\. \w+ (accused|vouched for) ", str(server.requests[-1]))


def test_a_table_talks_before_each_vote_on_a_team_and_before_the_assassination():
    game, agenda = hr.make("resistance", characters=["merlin", "assassin"]), llm_players.Agenda()
    end = hr.play(game.start(1), lambda view, _: APPROVING.get(view.table.phase, view.default_move))
    states = [frame.state for frame in hr.replay(end)]
    phases = [state.observe(None).table.phase for state in states if agenda.talks(state)]
    assert phases[1:] == ["vote", "mission", "vote", "vote", "assassination"]


@pytest.mark.parametrize(
    ("path", "options"), [("one_night", ""), ("werewolf", '--options {"players":11}')]
)
def test_models_play_and_talk_in_a_game_of_ones_own(server, example, path, options):
    example(path)
    assert server.play(sensible, f"{path} --import {path} --seed 1 {options}") == 0
    assert server.notes("talk")
    assert server.notes("default") == []


def test_secret_night_has_talk_about_once_a_round_and_takes_under_900_000_tokens(server):
    def chatty(messages):
        reply = saying("I saw nothing in that room, I swear. " * 5)
        return reply if is_talk(messages) else sensible(messages)

    assert server.play(chatty, "secret_night --seed 1") == 0
    assert server.game().table.round == 10
    assert 5 * 4 <= len(server.notes("talk")) <= 20 * 4
    sent = [message["content"] for *_, body in server.requests for message in body["messages"]]
    assert sum(map(len, sent)) / 4 < 900_000


def test_a_tournament_that_is_killed_goes_on_to_the_same_results(server, capsys):
    def fatal(messages):
        if len(server.requests) == 71:
            process.send_signal(signal.SIGKILL)
        return hasty(messages)

    options = "--model other --talk-rounds 0 --parallel 1"
    first = f"resistance --games 3 --seed 1 {options}"
    assert server.play(hasty, first) == 0
    whole, requests = server.results(), server.requests[:]
    assert [row["won"] for row in whole] == [str(row["role"] == "spy") for row in whole]
    assert len(whole) == 15
    assert "faults" not in whole[0]

    server.folder, server.requests, server.model = server.folder.with_name("cut"), [], fatal
    command = [sys.executable, ROOT / "examples/llm_table.py", *server.command(first)]
    with server.lock:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    assert process.wait() == -signal.SIGKILL
    with open(server.folder / "transcript.jsonl", "a") as transcript:
        transcript.write('{"kind": "mo')
    for wrong, fault in [
        ("", "--model ['m', 'other']"),
        (f"{options} --games 2", "only grow"),
        (f"{options} --temperature 1", "--temperature None"),
    ]:
        with pytest.raises(SystemExit):
            server.play(hasty, f"--resume {wrong}")
        assert fault in capsys.readouterr().err
    server.requests = []
    assert server.play(hasty, f"--resume {options}") == 0
    # The three votes that were in when it was killed had not been played, so they are paid twice.
    assert server.requests == requests[67:]
    paid_twice = sum(int(row["completion_tokens"]) for row in server.results()) - 90 * 7
    assert paid_twice == 3 * 7
    for row in (rows := server.results()) + whole:
        del row["prompt_tokens"], row["completion_tokens"]
    assert rows == whole


def test_results_show_each_models_default_moves_and_tokens(server, capsys):
    def model(messages):
        return "Hm" if server.requests[-1][2]["model"] == "mute" else hasty(messages)

    arguments = "resistance --games 2 --seed 1 --talk-rounds 0 --model mute --model heuristic_bot"
    assert server.play(model, arguments) == 1
    rows, printed = server.results(), capsys.readouterr().out
    assert {row["moves"] for row in rows if row["bot"] == "heuristic_bot"} == {"0"}
    for name, answers in ("m", 1), ("mute", 3):
        sent = [body["messages"] for *_, body in server.requests if body["model"] == name]
        moves = len(sent) // answers
        tokens = sum(server.count("".join(m["content"] for m in messages)) for messages in sent)
        expected = [moves, moves if name == "mute" else 0, tokens, 7 * len(sent)]
        columns = "moves", "default_moves", "prompt_tokens", "completion_tokens"
        own = [row for row in rows if row["bot"] == name]
        assert [sum(int(row[column]) for row in own) for column in columns] == expected
        assert [name, *(f"{n:,}" for n in expected)] in map(str.split, printed.splitlines())
    for note in server.notes("move") + server.notes("default"):
        state = hr.loads((server.folder / "games" / f"{note['game']}.json").read_bytes())
        played = list(hr.replay(state))[note["step"] + 1].moves[note["seat"]]
        assert hr.to_data(played) == note["move"]
        assert rows[5 * note["game"] + note["seat"]]["bot"] == note["model"]


@pytest.mark.parametrize(
    ("games", "file", "content", "fault"),
    [
        ("", "game.json", "{", "cannot be read"),
        ("--games 1", "games/0.json", "", "cannot be read"),
        ("--games 1", "games/0.json", hr.dumps(hr.make("resistance").start(0)), "is not game 0"),
        ("--games 1", "tournament.json", "{", "cannot be read"),
    ],
    ids=["game", "empty", "foreign", "plan"],
)
def test_a_saved_file_that_cannot_be_read_is_named(server, games, file, content, fault, capsys):
    server.play(lambda _: (404, ""), f"resistance {games}")
    (server.folder / file).write_text(content)
    with pytest.raises(SystemExit):
        server.play(sensible, "--resume")
    assert f"{server.folder / file} {fault}" in capsys.readouterr().err


def test_a_tournament_stops_rather_than_let_the_server_lose_a_model_its_move(server):
    assert server.play(lambda _: (503, ""), "resistance --games 1") == 1
    assert (len(server.requests), server.notes("default")) == (4, [])
    assert len(json.loads((server.folder / "tournament.json").read_text())["seed"]) == 32


@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ("resistance --model other --url v1", "must start with http"),
        ("resistance --url http://127.0.0.1/v1", "once for each --model"),
        ("resistance --temperature nan", "--temperature must be"),
        ("resistance --parallel 0", "above 0"),
        ("resistance --options [1]", "JSON object"),
        ('resistance --options {"players":2}', "from 5 to 10"),
        ("resistance --max-tokens 0", "--max-tokens must be above 0"),
        ("resistance --games 0", "--games must be above 0"),
        ("resistance --games 2 --model m", "each --model once"),
        ("mine --import no_such_module", "No module named"),
        ("--resume --games 2", "holds none"),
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
        llm_table.main(["resistance", "--model", "m", "--out", "out"])
    assert "give --url" in capsys.readouterr().err


def test_a_saved_game_is_not_overwritten(server, capsys):
    server.play(lambda _: (404, ""))
    first = server.game()
    with pytest.raises(SystemExit):
        server.play(sensible, "secret_hitler")
    assert "holds a game" in capsys.readouterr().err
    assert server.game() == first
