"""The web table's routes and socket messages."""

import asyncio
import json
import os
import re
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

import hiddenroles as hr
from examples.web_table import bots
from examples.web_table.tables import Table
from hiddenroles import talk, text
from hiddenroles.games import resistance
from hiddenroles.games import secret_night as sn
from tests import scenes
from tests.examples.web_table.serving import FIVE, LEADER_FIRST, PATIENCE, choosing
from tests.helpers import ROOT, finished

ConnectionClosed = pytest.importorskip("websockets.exceptions").ConnectionClosed

#: The databases that releases wrote, and the view and names that they sent for their links.
RELEASED = Path(__file__).with_name("released")
VOTING = resistance.Resistance().start(1, setup=LEADER_FIRST).apply(0, resistance.Propose([0, 1]))
TABLE = {"game": "resistance", "options": {}, "people": FIVE}


def closed_with(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until()
    return closed.value.rcvd.code


def test_the_example_knows_no_game():
    words = "resistance|hitler|night|schwarz|mission|chancellor|thief|alien|whisper|wolf"
    for path in (ROOT / "examples/web_table").rglob("*.*"):
        if path.suffix != ".pyc":
            assert not re.search(words, path.read_text(encoding="utf-8"), re.IGNORECASE), path


def test_links_are_long_and_random_and_so_is_the_seed(server):
    table = {"game": "resistance", "options": {}, "people": ["Ann", None, " ", "Di", None]}
    tokens, seeds = [], []
    for _ in range(2):
        links = server.post(table)[1]["links"]
        assert [link["seat"] for link in links] == [0, 3, None]
        tokens += [link["token"] for link in links]
        seeds.append(json.loads(hr.dumps(server.saved()))["seed"])
    assert len({*tokens, *seeds}) == 8
    assert min(map(len, tokens + seeds)) >= 22
    assert not any(token.encode() in server.database.read_bytes() for token in tokens)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": "chess"}, "no game named"),
        ({"people": ["Ann"]}, "players must be"),
        ({"people": "Annie"}, "list of people"),
        ({"people": [5] * 5}, "printable"),
        ({"people": ["\ud800"] * 5}, "printable"),
        ({"people": ["x" * 31] * 5}, "up to 30"),
        ({"options": {"seed": 1}}, "no option 'seed'"),
        ({"options": {"name": "x"}}, "not an option"),
        ({"options": {"plots": "x" * 70_000}}, "bytes"),
    ],
)
def test_a_bad_table_is_refused_with_the_reason(server, change, message):
    status, answer = server.post(TABLE | change)
    assert status == 400
    assert message in answer["error"]


def test_a_table_must_come_as_json(server):
    assert server.post(b"[" * 50_000) == (400, {"error": "that is not JSON", "code": "bad_request"})
    assert server.post(TABLE, "text/plain")[0] == 400


def test_a_wrong_token_gets_no_frame(server, join):
    token = server.deal("resistance", FIVE)[0]
    for wrong in token[:-1], "", "' OR 1=1 --", b"\xff":
        assert closed_with(join(wrong)) == 4404


def test_bad_messages_are_answered_and_change_nothing(server, join):
    tokens = server.deal("resistance", FIVE, LEADER_FIRST)
    before = server.saved()
    team = choosing(before.observe(0), resistance.Propose([0, 1])) | {"id": "a"}
    for seat, message, code in [
        (0, "{", "bad_request"),
        (0, b"\x00", "bad_request"),
        (0, {"id": "a"}, "bad_request"),
        (0, {"say": "\ud800", "id": "a"}, "bad_text"),
        (0, {"say": "\0", "id": "a"}, "bad_text"),
        (0, {"say": " ", "id": "a"}, "bad_request"),
        (0, {"say": "Hi"}, "bad_request"),
        (0, {"say": "Hi", "id": "x" * 65}, "bad_request"),
        (0, {"path": "0.0.z", "id": "a"}, "stale_step"),
        (1, team | {"seat": 0}, "stale_step"),
        (None, team, "bad_request"),
        (None, {"say": "Bo is a spy", "id": "a"}, "bad_request"),
    ]:
        client = join(tokens[seat])
        client.send(message)
        assert client.error()["code"] == code
    assert server.saved() == before


def test_a_move_that_cannot_be_saved_is_not_shown(server, join):
    client = join(server.deal("resistance", FIVE, LEADER_FIRST)[0])
    move = choosing(server.saved().observe(0), resistance.Propose([0, 1])) | {"id": "a"}
    client.until()
    with closing(sqlite3.connect(server.database, isolation_level=None)) as db:
        db.execute("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT RAISE(FAIL, ''); END")
        try:
            client.send(move)
            assert client.until()["code"] == "not_saved"
        finally:
            db.execute("DROP TRIGGER full")
    client.send(move)
    assert client.until()["view"]["step"] == 1


def test_a_killed_server_loses_no_accepted_move_not_even_a_hidden_vote(server, join):
    tokens = server.deal("resistance", FIVE, LEADER_FIRST)
    client = join(tokens[0])
    client.answer(choosing(server.saved().observe(0), resistance.Propose([0, 1])))
    client.answer({"say": "Trust me"})
    client.answer(choosing(server.saved().observe(0), resistance.Vote(False)))
    server.kill()
    server.start()
    view = join(tokens[0]).until()["view"]
    assert view["pending"] == {"type": "vote", "approve": False}
    assert view["to_act"] == [1, 2, 3, 4]
    assert view["events"][-1]["text"] == "Trust me"


@pytest.mark.parametrize("name", hr.GAMES)
def test_bots_alone_finish_any_game_for_a_spectator(server, join, name):
    options = {"rounds": 2} if name == "secret_night" else {}
    tokens = server.deal(name, [None] * hr.make(name).players, **options)
    last = join(tokens[None]).until(lambda frame: frame["view"]["outcome"])
    assert last["view"]["outcome"] == hr.to_data(server.saved().outcome)


def test_the_variants_are_played_to_their_end(launch):
    names = "no_top_deck", "lovers", "censorship"
    server = launch(*(word for name in names for word in ("--import", f"examples.variants.{name}")))
    for name in names:
        (link,) = server.post({"game": name, "options": {}, "people": [None] * 5})[1]["links"]
        with server.join(link["token"]) as client:
            last = client.until(lambda frame: frame["view"]["outcome"])
        assert last["view"]["game"]["name"] == name


def test_random_moves_fill_the_seats_of_a_game_with_no_bot(launch, tmp_path, monkeypatch):
    source = (ROOT / "examples/werewolf.py").read_text(encoding="utf-8")
    assert ", bot=bot)" in source
    (tmp_path / "botless.py").write_text(source.replace(", bot=bot)", ")"), encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    server = launch("--import", "botless")
    (link,) = server.post({"game": "werewolf", "options": {}, "people": [None] * 6})[1]["links"]
    with server.join(link["token"]) as client:
        last = client.until(lambda frame: frame["view"]["outcome"])
    assert last["view"]["outcome"]["team"] in ("village", "wolves")
    # Started without the game, it says so.
    server.kill()
    server.options = ()
    server.start()
    with server.join(link["token"]) as client:
        assert closed_with(client) == 4422


def test_a_module_that_is_not_there_is_refused_in_one_line():
    command = [sys.executable, "-m", "examples.web_table", "--import", "examples.chess"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 2
    assert "error: cannot import 'examples.chess'" in done.stderr.splitlines()[-1]


def test_it_listens_on_an_ipv6_address(launch):
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("needs IPv6")
    server = launch("--host", "::1")
    assert server.url == f"http://[::1]:{server.port}/"
    assert server.ask("languages") == (200, list(text.LANGUAGES))


@pytest.mark.parametrize("prefix", ["", "1.1-"], ids=["1.0", "1.1"])
def test_a_released_database_opens_whole_and_its_games_go_on(launch, tmp_path, prefix):
    with closing(sqlite3.connect(tmp_path / "tables.sqlite")) as db:
        db.executescript((RELEASED / f"{prefix}tables.sql").read_text(encoding="utf-8"))
    server, then = (
        launch(folder=tmp_path),
        json.loads((RELEASED / f"{prefix}answers.json").read_bytes()),
    )
    movers, ended = {}, []
    for token, old in then.items():
        with server.join(token) as client:
            new = client.until()
        if outcome := old["view"]["outcome"]:  # Later releases have added to it.
            new["view"]["outcome"] = {key: new["view"]["outcome"][key] for key in outcome}
        view = hr.view_from_data(new["view"])
        assert (view, new["names"]) == (hr.view_from_data(old["view"]), old["names"])
        if view.legal_moves:
            movers[view.game.name] = token, view
        elif view.outcome and view.seat == 0:
            ended.append(token)
    for token in ended:
        with server.join(token) as client:
            assert client.until()["recap"]
            client.send({"rematch": 1, "id": "again"})
            assert client.until()["game"] == 2
    assert len(movers) == 4
    for token, view in movers.values():
        with server.join(token) as client:
            client.until()
            client.send(choosing(view, view.default_move) | {"id": "a"})
            after = client.until()["view"]
            assert after["pending"] or after["step"] == view.step + 1


@pytest.mark.parametrize(
    "name",
    ["Ann\u00a0Marie", "👩\u200d👩\u200d👧", "Bo ❤\ufe0f", "ن\u200cه", "\U0001fae8"],
    ids=ascii,
)
def test_a_name_may_have_emoji_and_any_kind_of_space(server, join, name):
    token = server.deal("resistance", [name, *FIVE[1:]])[0]
    assert join(token).until()["names"][0] == name


def test_a_refusal_names_the_seat_or_the_options_at_fault(server):
    for name in "A\nB", "\u200b":
        assert server.post({**TABLE, "people": [*FIVE[:4], name]})[1]["seat"] == 4
    options = {"plots": True, "characters": ["assassin", "morgana", "mordred"]}
    assert server.post({**TABLE, "options": options})[1]["options"] == ["characters"]


def test_an_unknown_language_is_refused(server, join):
    assert server.ask("games?language=xx")[0] == 400
    with pytest.raises(ConnectionClosed) as closed:
        join("any", "?language=xx").until()
    assert closed.value.rcvd.code == 4400


def test_a_locked_database_is_a_reason_to_try_again(server, join):
    token = server.deal("resistance", FIVE)[0]
    with server.locked():
        status, answer = server.post(TABLE)
        assert (status, answer["code"]) == (503, "not_saved")
        assert closed_with(join(token)) == 1013
    assert server.post(TABLE)[0] == 201


def test_an_id_is_played_once_for_its_seat_even_across_a_restart(server, join):
    tokens = server.deal("resistance", FIVE)
    hello, done = {"say": "Hello", "id": "1"}, {"type": "done", "id": "1"}
    assert join(tokens[0]).answer(hello) == done
    server.kill()
    server.start()
    assert join(tokens[0]).answer(hello) == join(tokens[1]).answer(hello) == done
    assert join(tokens[0]).answer({**hello, "id": "2"})["type"] == "done"
    said = [event.seat for event in server.saved().observe(None).events if type(event) is hr.Said]
    assert said == [0, 1, 0]


def test_a_path_leads_to_a_menu_or_a_move_and_is_then_stale(server, join):
    client = join(server.deal("resistance", FIVE, LEADER_FIRST)[0], "?language=de")
    first = client.until()["menu"]["choices"][1]["path"]
    second = client.answer({"path": first, "id": "a"})["menu"]["choices"][-1]["path"]
    assert client.answer({"path": second, "id": "b"})["type"] == "done"
    assert server.saved().table.proposal == (1, 4)
    assert client.answer({"path": second, "id": "c"})["code"] == "stale_step"


def test_the_news_last_through_ones_turn_and_begin_anew_after_it(server, join):
    # Seat 0 has had its turn, and seat 1 has entered and walked.
    tokens = server.seat(scenes.secret_night(), FIVE[:4])

    def first_news(seat):
        frame = join(tokens[seat], "?language=en").until()
        return frame["lines"][frame["news"]]

    assert first_news(0) == "Ann ended the turn."
    assert first_news(1) == "You are a thief."
    join(tokens[1]).answer(choosing(server.saved().observe(1), sn.EndTurn()))
    assert first_news(1) == "Bo ended the turn."
    assert first_news(0) == "Ann ended the turn."


# An evening


def test_a_vote_can_be_changed_until_the_last_is_in(server, join):
    client = join(server.seat(VOTING, FIVE)[3])
    assert client.answer({"retract": 1})["code"] == "not_pending"
    client.answer(choosing(VOTING.observe(3), resistance.Vote(True)))
    assert client.answer({"retract": 0})["code"] == "stale_step"
    assert client.answer({"retract": 1})["type"] == "done"
    assert server.saved() == VOTING


def test_bots_pause_longer_after_a_persons_vote_and_again_when_it_is_changed(monkeypatch):
    yes, no, pauses = resistance.Vote(True), resistance.Vote(False), []
    table = Table(1, ["Ann", *[None] * 4], VOTING.apply(0, yes), [], {})
    unsaved = SimpleNamespace(advance=Table.show)

    async def change_the_vote(seconds):
        pauses.append(seconds)
        table.show(table.state.retract(0).apply(0, no))

    monkeypatch.setattr(bots.asyncio, "sleep", change_the_vote)
    with ThreadPoolExecutor(1) as thread:  # The main one may be running a browser's loop.
        for step in 1, 2:
            thread.submit(asyncio.run, bots._move(unsaved, table, 0.8)).result()
            assert table.state.step == step
    assert pauses == [3.2, 3.2]
    assert list(hr.replay(table.state))[-1].moves[0] == no


def test_bots_answer_a_statement_and_move_after_the_people(launch):
    server = launch("--import", "tests.examples.web_table.defensive")
    with server.join(server.seat(VOTING, ["Ann", "Bo", "Cy", None, None])[0]) as client:
        client.answer(choosing(VOTING.observe(0), resistance.Vote(True)))
        client.send({"statement": "accuse.3.-", "id": "a"})
        client.until(lambda frame: "Bot 3 claimed to be innocent." in frame.get("lines", ()))
    assert server.saved().observe(None).events[-2].statement == talk.Accuse(3)
    assert server.saved().to_act == (1, 2, 3, 4)


def test_a_rematch_is_dealt_once_and_takes_every_link_along(server, join):
    end = finished(resistance.Resistance(ties_approve=True), 1)
    tokens = server.seat(end, FIVE)
    ann, bo, spectator = (join(tokens[seat]) for seat in (0, 1, None))
    assert spectator.answer({"rematch": 1})["code"] == "bad_request"
    for client in ann, bo:
        assert client.answer({"rematch": 1})["type"] == "done"
    frame = spectator.until(lambda frame: frame["game"] == 2)
    assert (frame["since"], frame["view"]["step"], server.saved().game) == (0, 0, end.game)
    assert ann.answer({"rematch": 2})["type"] == "done"  # A running game is never thrown away.
    leader = server.saved().to_act[0]
    move = choosing(server.saved().observe(leader), resistance.Propose([0, 1]))
    assert join(tokens[leader]).answer(move | {"game": 1})["code"] == "stale_step"
    later = join(tokens[2]).until()
    assert (later["game"], later["recap"]) == (2, text.recap(end, FIVE))


def test_a_match_keeps_its_standings_and_the_next_starts_from_nothing(server):
    game, people = hr.make("gruen_rot_schwarz"), [*FIVE, "Flo", "Gus", "Hal"]
    ends = [finished(game, seed) for seed in range(game.match_games + 1)]
    token = server.seat(ends[0], people)[0]
    for number, end in enumerate(ends, 1):
        server.store(end)
        with server.join(token) as client:
            frame = client.until()
            client.answer({"rematch": number})
        server.ask("languages")  # By now the server has seen the table empty.
        counted = ends[:number] if number <= game.match_games else [end]
        assert frame["match"] == {"game": len(counted), "games": game.match_games}
        assert {row["seat"]: row["points"] for row in frame["standings"]} == {
            seat: sum(state.outcome.scores[seat] for state in counted) for seat in range(8)
        }


def test_chat_goes_on_after_the_end_and_is_saved(server, join):
    end = finished(resistance.Resistance(), 1)
    tokens = server.seat(end, FIVE)
    client = join(tokens[1])
    for bad in "x" * 4001, "\0", "\ud800":
        assert client.answer({"say": bad})["code"] == "bad_text"
    client.answer({"say": "Good game"})
    assert join(tokens[None]).until()["chat"] == [{"seat": 1, "line": 'Bo said: "Good game"'}]
    assert server.saved() == end.with_notes({"chat": [[1, "Good game"]]})


def test_no_recap_or_result_is_given_while_the_game_runs(server, join):
    token, kind = server.seat(VOTING, FIVE)[None], {"Content-Type": "application/json"}
    assert "recap" not in join(token).until()
    assert server.ask("result", json.dumps(token).encode(), kind) == (200, None)
    assert server.ask("result", b'"wrong"', kind)[0] == 400
