"""The web table as a real server process, and the ways in which the tests reach it."""

import json
import re
import sqlite3
import subprocess
import sys
import urllib.error
import urllib.request
import uuid
from contextlib import closing, contextmanager

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import resistance
from tests.helpers import ROOT

#: Seconds. It is only ever used up by a test that fails.
PATIENCE = 60
FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]
LEADER_FIRST = resistance.Setup(roles={0: "resistance", 1: "spy", 2: "spy"}, leader=0)
PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}


class Server:
    """The example, started with its documented command."""

    def __init__(self, folder, *options):
        self.database = folder / "tables.sqlite"
        self.errors = folder / "errors.txt"
        self.port, self.options = 0, options
        self.start()

    def start(self):
        options = ["--port", str(self.port), "--database", str(self.database), "--pace", "0"]
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "examples.web_table", *options, *self.options],
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        greeting = re.fullmatch(r"Open (http://\S+:(\d+)/)\n", self.process.stdout.readline())
        assert greeting, self.errors.read_text()
        self.url, self.port = greeting[1], int(greeting[2])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def post(self, body, kind="application/json"):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        return self.ask("tables", data, {"Content-Type": kind})

    def ask(self, path, *more):
        request = urllib.request.Request(self.url + path, *more)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = direct.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, json.load(response)

    def deal(self, game, people, setup=None, **options):
        """Return the tokens by seat, for a table whose deal is then replaced by a seeded one."""
        return self.seat(
            hr.make(game, players=len(people), **options).start(1, setup=setup), people
        )

    def seat(self, state, people):
        _, answer = self.post({"game": state.game.name, "options": {}, "people": people})
        self.store(state)
        return {link["seat"]: link["token"] for link in answer["links"]}

    def store(self, state):
        with closing(sqlite3.connect(self.database)) as db, db:
            newest = "UPDATE tables SET record = ? WHERE id = (SELECT max(id) FROM tables)"
            db.execute(newest, [hr.dumps(state)])

    @contextmanager
    def locked(self):
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as db:
            db.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def join(self, token, query=""):
        from websockets.sync.client import connect

        address = f"{self.url.replace('http', 'ws')}socket{query}"
        with connect(address, proxy=None, open_timeout=PATIENCE, max_queue=None) as socket:
            yield Client(socket, token)

    def saved(self):
        """Return the newest table's state, as the database has it."""
        with closing(sqlite3.connect(self.database, timeout=PATIENCE)) as db:
            return hr.loads(db.execute("SELECT record FROM tables ORDER BY id DESC").fetchone()[0])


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

    def answer(self, message):
        message = {"id": uuid.uuid4().hex} | message
        self.send(message)
        return self.until(lambda frame: frame.get("id") == message["id"])

    def error(self):
        return self.until(lambda frame: frame["type"] == "error")


def choosing(view, move):
    """Return the message that makes a move."""
    paths = [choice.path for choice in text.menu(view).choices]
    for path in paths:
        menu = text.menu(view, path=path)
        if menu.move == move:
            return {"path": path}
        paths += [choice.path for choice in menu.choices]
    raise AssertionError(f"no path leads to {move}")


def choice(page, label):
    return page.locator("#menus button", has=page.get_by_text(label, exact=True))
