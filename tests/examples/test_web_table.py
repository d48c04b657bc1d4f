"""The web table, as a real server process with websocket clients and real browsers."""

import json
import random
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, closing

import pytest

import hiddenroles as hr
from hiddenroles import svg, text
from hiddenroles.games import resistance
from hiddenroles.games import secret_night as sn
from tests.helpers import ROOT

for package in "starlette", "uvicorn", "websockets":
    pytest.importorskip(package, reason="needs the web extra")

from websockets.exceptions import ConnectionClosed  # noqa: E402
from websockets.sync.client import connect  # noqa: E402

#: Seconds. It is only ever used up by a test that fails.
PATIENCE = 60
FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


class Server:
    """The example, started with its documented command."""

    def __init__(self, folder):
        self.database = folder / "tables.sqlite"
        self.errors = folder / "errors.txt"
        self.port = 0
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--database", str(self.database), "--pace", "0"]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "examples.web_table", *options],
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        greeting = re.fullmatch(r"Open (http://127.0.0.1:(\d+)/)\n", self.process.stdout.readline())
        assert greeting, self.errors.read_text()
        self.url, self.port = greeting[1], int(greeting[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def post(self, body, kind="application/json"):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        request = urllib.request.Request(self.url + "tables", data, {"Content-Type": kind})
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = direct.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def deal(self, game, people, setup=None, **options):
        """Return the tokens by seat, for a table whose deal is then replaced by a seeded one."""
        _, answer = self.post({"game": game, "options": options, "people": people})
        self.store(hr.make(game, players=len(people), **options).start(1, setup=setup))
        return {link["seat"]: link["token"] for link in answer["links"]}

    def store(self, state):
        with closing(sqlite3.connect(self.database)) as db, db:
            newest = "UPDATE tables SET record = ? WHERE id = (SELECT max(id) FROM tables)"
            db.execute(newest, [hr.dumps(state)])

    def saved(self):
        """Return the newest table's state, as the database has it."""
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as db:
            return hr.loads(db.execute("SELECT record FROM tables ORDER BY id DESC").fetchone()[0])


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("web_table"))
    yield server
    server.kill()
    errors = server.errors.read_text()
    assert errors.count("Traceback") == errors.count("Could not save"), errors


class Client:
    def __init__(self, socket, token):
        self.socket = socket
        socket.send(token)

    def send(self, message):
        self.socket.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def until(self, wanted=lambda frame: True):
        while not wanted(frame := json.loads(self.socket.recv(PATIENCE))):
            pass
        return frame

    def error(self):
        return self.until(lambda frame: frame["type"] == "error")


@pytest.fixture
def join(server):
    with ExitStack() as stack:
        address = f"ws://127.0.0.1:{server.port}/socket"
        options = {"proxy": None, "open_timeout": PATIENCE, "max_queue": None}
        yield lambda token: Client(stack.enter_context(connect(address, **options)), token)


def leader_first():
    return resistance.Setup(roles={0: "resistance", 1: "spy", 2: "spy"}, leader=0)


def test_the_example_knows_no_game():
    words = "resistance|hitler|night|schwarz|mission|chancellor|thief|alien|whisper"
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
    status, answer = server.post({"game": "resistance", "options": {}, "people": FIVE, **change})
    assert status == 400
    assert message in answer["error"]


def test_a_table_must_come_as_json(server):
    assert server.post(b"[" * 50_000) == (400, {"error": "that is not JSON"})
    table = {"game": "resistance", "options": {}, "people": FIVE}
    assert server.post(table, "text/plain")[0] == 400


def test_a_wrong_token_gets_no_frame(server, join):
    token = server.deal("resistance", FIVE)[0]
    for wrong in token[:-1], "", "' OR 1=1 --", b"\xff":
        with pytest.raises(ConnectionClosed) as closed:
            join(wrong).until()
        assert closed.value.rcvd.code == 4404


def test_bad_messages_are_answered_and_change_nothing(server, join):
    tokens = server.deal("resistance", FIVE, leader_first())
    before = server.saved()
    team = {"type": "propose", "seats": [0, 1]}
    for seat, message, code in [
        (0, "{", "bad_request"),
        (0, b"\x00", "bad_request"),
        (0, {"move": team}, "bad_request"),
        (0, {"move": team, "step": None}, "bad_request"),
        (0, {"move": {"type": "cheat"}, "step": 0}, "bad_request"),
        (0, {"move": team, "step": 1}, "stale_step"),
        (0, {"move": {**team, "seats": [0]}, "step": 0}, "not_legal"),
        (0, {"say": "\ud800"}, "bad_text"),
        (0, {"say": " "}, "bad_request"),
        (1, {"move": team, "step": 0, "seat": 0}, "not_to_act"),
        (None, {"move": team, "step": 0}, "bad_request"),
        (None, {"say": "Bo is a spy"}, "bad_request"),
    ]:
        client = join(tokens[seat])
        client.send(message)
        assert client.error()["code"] == code
    assert server.saved() == before


def test_a_move_sent_twice_counts_once(server, join):
    tokens = server.deal("secret_night", FIVE)
    seat = server.saved().table.chief
    client = join(tokens[seat])
    for _ in range(2):
        client.send({"move": {"type": "walk", "to": "hall"}, "step": 0})
    assert client.error()["code"] == "stale_step"
    assert server.saved().step == 1


def test_a_move_that_cannot_be_saved_is_not_shown(server, join):
    client = join(server.deal("resistance", FIVE, leader_first())[0])
    move = {"move": {"type": "propose", "seats": [0, 1]}, "step": 0}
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
    tokens = server.deal("resistance", FIVE, leader_first())
    client = join(tokens[0])
    client.send({"move": {"type": "propose", "seats": [0, 1]}, "step": 0})
    client.send({"say": "Trust me"})
    client.send({"move": {"type": "vote", "approve": False}, "step": 1})
    client.until(lambda frame: frame["view"]["pending"])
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


# In a browser.


@pytest.fixture(scope="module")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs chromium on the PATH")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        yield browser
        browser.close()


@pytest.fixture
def visit(server, browser):
    """Open a link in a browser of its own. ``page.received`` collects its websocket frames."""
    faults = []

    def visit(token="", **options):
        page = stack.enter_context(browser.new_context(**options)).new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.received = []
        record = page.received.append
        page.on("websocket", lambda ws: ws.on("framereceived", lambda f: record(json.loads(f))))
        page.on("pageerror", faults.append)
        page.goto(f"{server.url}#{token}")
        return page

    with ExitStack() as stack:
        yield visit
    assert faults == []


def button(page, name):
    return page.locator("#menus").get_by_role("button", name=name, exact=True)


def click_a_move(page, rng):
    """Make a move as a person would, if the page offers any; return whether it did."""
    if not page.locator("#menus button:enabled").count():
        return False
    while not (count := (senders := page.locator("#menus .send:enabled")).count()):
        picks = page.locator("#menus .pick:enabled[aria-pressed=false]")
        picks.nth(rng.randrange(picks.count())).dispatch_event("click")
    senders.nth(rng.randrange(count)).dispatch_event("click")
    return True


def play_out(pages):
    rng = random.Random(0)
    last_move = time.monotonic()
    while not all("Game over" in page.text_content("#prompt") for page in pages):
        if sum(click_a_move(page, rng) for page in pages):
            last_move = time.monotonic()
        else:
            assert time.monotonic() - last_move < PATIENCE, "the game is stuck"
            pages[0].wait_for_timeout(20)


def views_of(final, seat):
    """Yield every view that a seat can have had, whoever was first in a step."""
    frames = list(hr.replay(final))
    for now, after in zip(frames, [*frames[1:], None], strict=True):
        yield now.state.observe(seat)
        if after and len(after.moves) > 1 and seat in after.moves:
            yield now.state.apply(seat, after.moves[seat]).observe(seat)


def test_two_browsers_finish_a_game_and_neither_is_sent_the_others_secret(server, visit):
    host = visit()
    host.get_by_text("The Resistance", exact=True).click()
    host.get_by_label("Seat 0").fill("Ann")
    host.get_by_label("Seat 1").fill("Bo")
    host.get_by_role("button", name="Deal").click()
    links = [host.get_by_label(f"Link for {who}").input_value() for who in ("Ann", "Bo")]
    server.store(hr.make("resistance").start(1, setup=leader_first()))
    ann, bo = pages = [visit(link.partition("#")[2]) for link in links]
    play_out(pages)

    final = server.saved()
    assert final.outcome is not None
    names = ["Ann", "Bo", "Bot 2", "Bot 3", "Bot 4"]
    for seat, page in enumerate(pages):
        # Every part of every frame follows from a view of this seat.
        allowed = [{**hr.to_data(view), "to_act": None} for view in views_of(final, seat)]
        events = []
        for frame in page.received:
            events += frame["view"]["events"]
            whole = {**frame.pop("view"), "events": events}
            assert {**whole, "to_act": None} in allowed
            view = hr.view_from_data(whole)
            assert frame.pop("picture") == svg.render(view, names)
            news = view.events[frame.pop("since") :]
            assert frame.pop("lines") == [text.describe(event, names) for event in news]
            offered = [move["data"] for menu in frame.pop("menus") for move in menu["moves"]]
            assert offered == whole["legal_moves"]
            assert frame.pop("pending") == (view.pending and text.describe(view.pending, names))
            assert frame.pop("names", names) == names
            assert frame.pop("rules", None) in (None, text.rules(view.game))
            assert frame == {"type": "update"}
            if page is ann and view.outcome is None:
                assert view.known_roles == ("resistance", None, None, None, None)
            if page is bo:
                assert view.known_roles[1:3] == ("spy", "spy")
        assert page.locator("#log li").count() == len(final.observe(seat).events)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("secret_hitler", {"claims": True}),
        ("secret_night", {"rounds": 2}),
        ("gruen_rot_schwarz", {}),
    ],
)
def test_the_same_page_plays_the_other_games_on_a_phone(server, visit, name, options):
    people = ["Ann", *[None] * (hr.make(name).players - 1)]
    page = visit(server.deal(name, people, **options)[0], viewport={"width": 360, "height": 740})
    play_out([page])
    assert server.saved().outcome is not None
    assert all(frame["type"] == "update" for frame in page.received)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_team_is_picked_seat_by_seat_and_survives_chat(server, visit, join):
    tokens = server.deal("resistance", [*FIVE, "Flo", "Gus", "Hal", "Ivy", "Jo"], leader_first())
    page = visit(tokens[0])
    button(page, "Jo").click()
    assert page.locator("#menus button").count() == 11
    assert button(page, "Pick 2 more").is_disabled()
    join(tokens[1]).send({"say": "Take me"})
    page.get_by_text("Take me").wait_for()
    for name in "Cy", "Bo", "Cy", "Ann":
        button(page, name).click()
    assert button(page, "Di").is_disabled()
    page.locator("#menus .send").click()
    page.wait_for_selector("[data-step='1']")
    assert server.saved().table.proposal == (0, 1, 9)


def test_a_move_with_free_text_carries_it(server, visit):
    tokens = server.deal("secret_night", FIVE, sn.Setup({0: "chief"}))
    state = server.saved().apply(0, sn.Walk("blue")).apply(0, sn.EndTurn())
    server.store(state.apply(1, sn.Enter("blue")).apply(1, sn.Walk("blue")))
    page = visit(tokens[1])
    menu = page.locator(".menu", has=page.get_by_placeholder("Text"))
    menu.get_by_placeholder("Text").fill("Meet me by the pond")
    menu.locator(".send").click()
    page.wait_for_selector("[data-step='5']")
    assert list(hr.replay(server.saved()))[-1].moves == {1: sn.Whisper(0, "Meet me by the pond")}


def test_a_doubled_click_makes_one_move_even_when_the_next_button_has_appeared(server, visit):
    page = visit(server.deal("resistance", FIVE, leader_first())[0])
    button(page, "Ann").click()
    button(page, "Bo").click()
    page.locator("#menus .send").click()
    page.wait_for_selector("[data-step='1']")
    # The second half of that click arrives late, on what is now a vote.
    page.locator("#menus .send").first.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.locator("#menus .send").last.dblclick()
    page.get_by_text("You chose").wait_for()
    state = server.saved()
    assert state.observe(0).pending == state.legal_moves(1)[-1]
    assert all(frame["type"] == "update" for frame in page.received)


def test_a_wrong_link_is_refused(server, visit):
    page = visit(server.deal("resistance", FIVE)[0] + "x")
    page.get_by_text("This link opens no table").wait_for()
    assert page.received == []
    assert page.locator("#table").is_hidden()


def test_markup_in_a_name_or_a_message_stays_text(server, visit):
    name, message = "<img src=x onerror=alert(1)>", "</li><script>alert(2)</script><i>hi</i>"
    tokens = server.deal("resistance", [name, "<i>B</i>", *FIVE[2:]], leader_first())
    speaker, spectator = visit(tokens[0]), visit(tokens[None])
    button(speaker, name).wait_for()
    speaker.get_by_label("Message").fill(message)
    speaker.keyboard.press("Enter")
    for page in speaker, spectator:
        assert message in page.locator("#log .talk").text_content()
        assert "<i>B</i>" in page.locator("#picture [data-seat='1']").text_content()
        assert page.locator("body :is(img, script, i)").count() == 0
    assert name in spectator.text_content("#prompt")
    assert spectator.locator("#chat").is_hidden()


def test_a_browser_reconnects_to_a_restarted_server_and_catches_up(server, visit):
    page = visit(server.deal("resistance", FIVE, leader_first())[3])
    page.get_by_text("Waiting for Ann").wait_for()
    server.kill()
    try:
        page.get_by_text("Reconnecting").wait_for()
        missed = server.saved().apply(0, resistance.Propose([0, 4])).say(4, "While you were out")
        server.store(missed)
    finally:
        server.start()
    page.locator("#menus .send").first.click()
    page.get_by_text("You chose").wait_for()
    told = [text.describe(event, FIVE) for event in missed.observe(3).events]
    assert page.locator("#log li").all_text_contents() == told
    assert server.saved().to_act == (0, 1, 2, 4)
