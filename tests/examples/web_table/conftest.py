import functools
import itertools
import json
import shutil
from contextlib import ExitStack

import pytest

from tests.examples.web_table.serving import DESKTOP, PATIENCE, Server


@pytest.fixture(scope="session")
def launch(tmp_path_factory):
    """Return what starts a server, which must not have logged a crash by the end."""
    for package in "starlette", "uvicorn", "websockets":
        pytest.importorskip(package, reason="needs the web extra")
    servers = []

    def launch(*options, folder=None):
        servers.append(Server(folder or tmp_path_factory.mktemp("web_table"), *options))
        return servers[-1]

    yield launch
    for server in servers:
        server.kill()
    assert [log for s in servers if "Traceback" in (log := s.errors.read_text())] == []


@pytest.fixture(scope="session")
def server(launch):
    return launch("--import", "examples.werewolf")


@pytest.fixture
def join(server):
    with ExitStack() as stack:
        yield lambda *link: stack.enter_context(server.join(*link))


@pytest.fixture(scope="module")
def tabs():
    """Return what gives a browser's tab. One is dear to start, so the tests use each again."""
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs chromium on the PATH")
    with api.sync_playwright() as playwright:
        flags = ["--no-proxy-server", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)

        @functools.cache
        def tab(number, clock):
            page = browser.new_page(locale="en-GB", has_touch=True)
            page.set_default_timeout(PATIENCE * 1000)
            if clock:
                page.clock.install()
            return page

        yield tab
        browser.close()


@pytest.fixture
def visit(server, tabs):
    """Open a link in a browser of its own. ``page.received`` collects its websocket frames."""
    faults, numbers = [], itertools.count()

    def visit(token="", url=server.url, screen=DESKTOP, clock=False):
        page = tabs(next(numbers), clock)
        page.set_viewport_size(screen)
        page.received = received = []
        for event, listener in {
            "websocket": lambda ws: ws.on(
                "framereceived", lambda f: received.append(json.loads(f))
            ),
            "pageerror": lambda error: faults.append(error),
        }.items():
            page.on(event, listener)
            stack.callback(page.remove_listener, event, listener)
        stack.callback(page.evaluate, "localStorage.clear(), sessionStorage.clear()")
        stack.callback(page.goto, f"{server.url}languages")
        page.goto(f"{url}#{token}")
        return page

    with ExitStack() as stack:
        yield visit
    assert faults == []
