"""Moves and messages show that they are being sent, and arrive once, over a bad network."""

import socket
import threading
from contextlib import suppress

import pytest

import hiddenroles as hr
from hiddenroles.games import resistance
from tests.examples.web_table.serving import FIVE, LEADER_FIRST, PATIENCE, choice, choosing

UP, DOWN = "to the server", "to the browser"


class Proxy:
    """Passes traffic on over loopback, or drops it without closing anything."""

    def __init__(self, port):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}/"
        self.dropping, self.dropped, self.sockets = set(), threading.Event(), [self.listener]
        threading.Thread(target=self.accept, args=[port], daemon=True).start()

    def accept(self, port):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", port))
                self.sockets += [near, far]
                for ends in (near, far, UP), (far, near, DOWN):
                    threading.Thread(target=self.pump, args=ends, daemon=True).start()

    def pump(self, source, sink, way):
        broken = False  # A stream with a hole in it is of no more use.
        with suppress(OSError):
            while data := source.recv(65536):
                if broken := broken or way in self.dropping:
                    self.dropped.set()
                else:
                    sink.sendall(data)
            if not broken and way not in self.dropping:
                sink.shutdown(socket.SHUT_WR)

    def close(self):
        for each in self.sockets:
            with suppress(OSError), each:
                each.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def proxy(server):
    proxy = Proxy(server.port)
    yield proxy
    proxy.close()


@pytest.fixture
def voter(server, visit, proxy):
    """Return the page of seat 3, who is to vote, behind the proxy."""
    start = resistance.Resistance().start(1, setup=LEADER_FIRST)
    tokens = server.seat(start.apply(0, resistance.Propose([0, 1])), FIVE)
    page = visit(tokens[3], proxy.url, clock=True)
    page.tokens = tokens
    choice(page, "Vote to approve the team").wait_for()
    return page


def say(page, words):
    page.get_by_label("Message").fill(words)
    page.keyboard.press("Enter")


def hurry(page, condition):
    """Run the page's clock ahead until something is on it."""
    for _ in range(PATIENCE * 10):
        if page.locator(condition).count():
            return
        page.clock.run_for(1500)
        page.wait_for_timeout(100)
    pytest.fail(f"never saw {condition}")


def talk(server):
    return [event.text for event in server.saved().observe(None).events if type(event) is hr.Said]


DELIVERED = "#table:not(:has(.sending:not(:empty))):has(#log p)"


@pytest.mark.parametrize("lost", [{UP, DOWN}, {DOWN}], ids=["messages", "answers"])
def test_what_is_sent_into_silence_says_so_and_arrives_once_in_order(server, proxy, voter, lost):
    proxy.dropping = lost
    say(voter, "One")
    choice(voter, "Vote to approve the team").click()
    say(voter, "Two")
    assert voter.locator("#unsent li").all_text_contents() == ["Sending: One", "Sending: Two"]
    assert voter.text_content("#sending") == "Sending: Vote to approve the team"
    assert choice(voter, "Vote to reject the team").is_disabled()
    assert proxy.dropped.wait(PATIENCE)
    hurry(voter, "#connection:text('Reconnecting')")
    if UP in lost:
        assert talk(server) == []
    proxy.dropping = set()
    hurry(voter, DELIVERED)
    assert talk(server) == ["One", "Two"]
    assert server.saved().observe(3).pending == resistance.Vote(True)
    assert voter.locator("#log .talk").count() == 2
    assert voter.input_value("#words") == voter.text_content("#problem") == ""


def test_a_move_whose_answer_was_lost_is_not_refused_when_the_game_has_gone_on(
    server, proxy, voter, join
):
    for seat in 0, 1, 2, 4:
        vote = choosing(server.saved().observe(seat), resistance.Vote(False))
        (other := join(voter.tokens[seat])).answer(vote)
    proxy.dropping = {DOWN}
    choice(voter, "Vote to approve the team").click()
    other.until(lambda frame: frame["view"]["step"] == 2)
    proxy.dropping = set()
    hurry(voter, f"{DELIVERED}[data-step='2']")
    assert voter.text_content("#problem") == ""


def test_closing_the_tab_loses_nothing_that_is_unsent(server, proxy, voter):
    proxy.dropping = {UP}
    say(voter, "Still here")
    assert proxy.dropped.wait(PATIENCE)
    link = voter.url
    voter.goto(f"{server.url}languages")
    proxy.dropping = set()
    voter.goto(f"{proxy.url}languages")
    voter.evaluate("sessionStorage.clear()")  # As when the tab is closed.
    voter.goto(link)
    hurry(voter, DELIVERED)
    assert talk(server) == ["Still here"]
    assert voter.evaluate("localStorage.length") == 0


def test_a_page_whose_first_request_fails_says_so_and_tries_again(voter):
    voter.route("**/languages", lambda route: route.abort())
    voter.reload()
    hurry(voter, "#connection:text('Reconnecting')")
    voter.unroute("**/languages")
    hurry(voter, "#menus button")


def test_a_player_who_only_waits_notices_the_silence_and_catches_up(proxy, voter, join):
    proxy.dropping = {UP, DOWN}
    join(voter.tokens[0]).answer({"say": "Are you there?", "id": "a"})
    hurry(voter, "#connection:text('Reconnecting')")
    proxy.dropping = set()
    hurry(voter, "#news :text('Are you there?')")


def test_a_message_waits_for_a_locked_database(server, voter):
    with server.locked():
        say(voter, "Hello")
        voter.get_by_text("Server busy").wait_for()
        assert voter.text_content("#unsent") == "Sending: Hello"
    hurry(voter, DELIVERED)
    assert talk(server) == ["Hello"]


def test_a_message_that_came_too_late_is_handed_back_with_the_reason(server, proxy, visit, join):
    start = hr.make("secret_hitler").start(1)
    president = start.to_act[0]
    state = start.apply(president, start.legal_moves(president)[0])
    state = state.apply_all(dict.fromkeys(range(4), ja := state.legal_moves(0)[-1]))
    tokens = server.seat(state, FIVE)
    page = visit(tokens[president], proxy.url, clock=True)
    page.locator("#say:enabled:visible").wait_for()
    proxy.dropping = {UP, DOWN}
    say(page, "Vote ja")
    # The last vote elects the government, which may not talk while it legislates.
    join(tokens[4]).answer(choosing(server.saved().observe(4), ja))
    assert proxy.dropped.wait(PATIENCE)
    hurry(page, "#connection:text('Reconnecting')")
    proxy.dropping = set()
    hurry(page, "#unsent .problem")
    assert page.text_content("#unsent") == "Not sent: “Vote ja”. You may not talk now."
    assert (page.input_value("#words"), talk(server)) == ("Vote ja", [])
