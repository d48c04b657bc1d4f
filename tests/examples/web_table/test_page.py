"""The web table's page, in a real browser."""

import json
import re

import pytest

import hiddenroles as hr
from hiddenroles import svg, talk, text
from hiddenroles.games import resistance
from hiddenroles.games import secret_night as sn
from tests import scenes
from tests.examples.web_table.serving import DESKTOP, FIVE, LEADER_FIRST, PHONE, choice, choosing
from tests.helpers import ROOT, finished

#: Presses a choice whenever there is one, faster than a test could from outside.
PLAYER = """() => {
  let turn = 0;
  setInterval(() => {
    const words = document.querySelector("#menus input");
    if (words) words.value = "Psst";
    const free = "#menus button:enabled:not([aria-pressed=true]), #confirm:not([hidden])";
    if (document.querySelector("#verdict").textContent) return;
    if (document.querySelector("#note").textContent.match(/^(You chose|Elegiste)/)) return;
    const buttons = document.querySelectorAll(free);
    buttons[(turn += 7) % 11 % buttons.length]?.click();
  }, 20);
}"""
#: Whether the middle of an element's first and last lines is on the screen, with nothing over it.
IN_SIGHT = """element => {
  const { x, y, width, height } = element.getBoundingClientRect();
  const seen = y => element.contains(document.elementFromPoint(x + width / 2, y));
  return seen(y + 5) && seen(y + height - 5);
}"""
SHORT, LANDSCAPE = {"width": 390, "height": 720}, {"width": 740, "height": 360}
FITS = "element => element.scrollHeight <= element.clientHeight"


def play_out(*pages):
    for page in pages:
        page.evaluate(PLAYER)
    for page in pages:
        page.locator("#verdict:not(:empty)").wait_for(state="attached")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


# The lobby


def test_no_deal_and_no_enter_key_loses_a_tables_links(visit):
    page = visit()
    page.get_by_label("Seat 0").fill("Ann")
    page.click("#deal")
    first = page.get_by_label("Link for Ann").input_value()
    page.click("#another")
    page.get_by_label("Seat 1").press("Enter")
    page.keyboard.type("Bo 🙂")
    assert page.get_by_label("Seat 2").input_value() == "Bo 🙂"
    page.click("#deal")
    page.get_by_label("Link for Bo 🙂").wait_for()
    page.evaluate("sessionStorage.clear()")  # As when the tab is closed.
    page.reload()
    page.locator("#links summary").last.wait_for()
    assert page.locator("#links details[open]").count() == 0
    links = [field.input_value() for field in page.get_by_label("Link for Ann").all()]
    assert links[1:] == [first] != links[:1]


def test_what_is_filled_in_outlasts_a_change_of_game_and_of_language(server, visit):
    page = visit()
    page.get_by_text("Grün Rot Schwarz").click()
    page.get_by_label("Seat 7").fill("Hal")
    page.get_by_label("Limit").fill("25")
    page.get_by_text("Secret Night").click()
    assert page.text_content("#unseated") == "There is no seat for Hal."
    page.get_by_text("The Resistance", exact=True).click()
    assert page.get_by_label("Seat 7").input_value() == "Hal"
    assert page.get_by_text("A tied vote approves the team.").is_visible()
    page.get_by_text("Grün Rot Schwarz").click()
    page.select_option("#language", "de")
    assert page.get_by_label("Grenze").input_value() == "25"
    page.get_by_role("button", name="Austeilen").click()
    page.get_by_label("Link für Hal").wait_for()
    assert server.saved().game == hr.make("gruen_rot_schwarz", limit=25)


def test_the_lobby_refuses_in_a_players_words_and_deals_every_kind_of_option(server, visit):
    page = visit()

    def refused(words):
        page.click("#deal")
        page.locator("#refusal", has_text=words).wait_for()

    page.get_by_text("Secret Hitler", exact=True).click()
    tiles = page.locator("[name=fascist_tiles]")
    tiles.fill("99")
    refused("Fascist tiles must be a whole number from 6 to 19.")
    tiles.fill("6")
    page.get_by_label("Seat 2").fill("Cy")
    refused(re.compile("cannot be dealt like this: .*a game needs 6.* Change Fascist tiles"))
    page.select_option("#language", "de")
    page.get_by_text("Die faschistischen Gesetze im Stapel.").wait_for()
    refused("nicht austeilen: es gibt 6 faschistische Gesetze und 12 insgesamt")
    page.select_option("#language", "en")
    page.get_by_text("The Fascist tiles in the deck.").wait_for()
    tiles.fill("12")
    page.get_by_label("Seat 2").fill("x" * 31)
    refused("The marked name must be one line of up to 30 characters.")
    assert page.get_by_label("Seat 2").get_attribute("aria-invalid") == "true"
    page.get_by_label("Seat 2").fill("Cy")
    assert page.is_checked("[name=claims]")
    page.get_by_label("Choose them").check()
    page.get_by_label("Powers 2").select_option(label="Special election")
    page.select_option("[name=hitler_knows]", label="No")
    page.click("#deal")
    page.get_by_label("Link for Cy").wait_for()
    powers = [None, "special_election", "peek", "execution", "execution"]
    options = {"fascist_tiles": 12, "claims": True, "powers": powers, "hitler_knows": False}
    assert server.saved().game == hr.make("secret_hitler", **options)


def test_the_lobby_deals_a_choice_of_roles_with_repeats(launch, visit, example):
    server = launch("--import", "examples.one_night")
    page = visit(url=server.url)
    page.get_by_text("One Night", exact=True).click()
    assert page.text_content("#about").startswith("Everyone is dealt a card")
    assert page.get_by_label("Werewolf").input_value() == "2"
    page.get_by_label("Tanner").fill("0")
    page.get_by_label("Seat 2").fill("Cy")
    page.click("#deal")
    page.get_by_label("Link for Cy").wait_for()
    example("one_night")
    cards = ("drunk", "robber", "seer", "troublemaker", "werewolf", "werewolf")
    assert server.saved().game.cards == cards


def test_the_page_has_its_own_words_in_every_language_of_the_library():
    source = (ROOT / "examples/web_table/static/words.js").read_text(encoding="utf-8")
    lists = [
        json.loads(re.sub(r",\s*]", "]", x)) for x in re.findall(r'(?s)\[\s*".*?",?\s*]', source)
    ]
    assert lists[0] == list(text.LANGUAGES)
    assert len(lists) > 50
    for forms in lists:
        assert len(forms) == len(text.LANGUAGES), forms
        assert len({frozenset(re.findall(r"\{\w+}", form)) for form in forms}) == 1, forms


# Whole games


def views_of(final, seat):
    """Yield every view that a seat can have had, whoever was first in a step."""
    frames = list(hr.replay(final))
    for now, after in zip(frames, [*frames[1:], None], strict=True):
        yield now.state.observe(seat)
        if after and len(after.moves) > 1 and seat in after.moves:
            yield now.state.apply(seat, after.moves[seat]).observe(seat)


def test_two_browsers_finish_a_game_and_neither_is_sent_the_others_secret(server, visit):
    state = resistance.Resistance().start(1, setup=LEADER_FIRST)
    for size, success in (2, True), (3, False), (2, False), (3, True):
        team, card = resistance.Propose(range(size)), {1: resistance.PlayMission(success)}
        state = scenes.played(state, team, resistance.Vote(True), card)
    tokens = server.seat(state, ["Ann", "Bo", None, None, None])
    pages = {"en": visit(tokens[0]), "es": visit(tokens[1])}
    pages["es"].get_by_text("You are a spy").first.wait_for()
    pages["es"].select_option("#language", "es")
    pages["es"].get_by_text("Eres espía").first.wait_for()
    while not pages["es"].received[0].get("briefing", "").startswith("Eres"):
        del pages["es"].received[0]
    play_out(*pages.values())
    final, names = server.saved(), ["Ann", "Bo", "Bot 2", "Bot 3", "Bot 4"]
    for seat, (language, page) in enumerate(pages.items()):
        # Every part of every frame follows from a view of this seat.
        allowed = [{**hr.to_data(view), "to_act": None} for view in views_of(final, seat)]
        for view in allowed:
            view["events"] = [event for event in view["events"] if event["type"] != "said"]
        events, how = [], {"language": language}
        for frame in [frame for frame in page.received if frame["type"] == "update"]:
            events = events[: (since := frame.pop("since"))] + frame["view"]["events"]
            whole = {**frame.pop("view"), "events": events}
            silent = [event for event in events if event["type"] != "said"]
            assert {**whole, "events": silent, "to_act": None} in allowed
            view = hr.view_from_data(whole)
            menu = text.menu(view, names, **how)
            assert [c["path"] for c in frame["menu"]["choices"]] == [c.path for c in menu.choices]
            assert frame.pop("menu")["question"] == menu.question
            assert frame.pop("names", names) == names
            assert frame.pop("rules", None) in (None, text.rules(view.game, **how))
            assert frame.pop("news") <= len(events)
            assert frame.pop("recap", None) == (view.outcome and text.recap(final, names, **how))
            assert bool(frame.pop("standings")) == bool(view.outcome)
            assert frame == {
                "type": "update",
                "game": 1,
                "people": ["Ann", "Bo", None, None, None],
                "match": {"game": 1, "games": 1},
                "chat": [],
                "headings": {str(i): title for i, title in text.headings(view, **how).items()},
                "picture": svg.render(view, names, **how),
                "lines": [text.describe(event, names, **how) for event in view.events[since:]],
                "routine": [False] * len(view.events[since:]),
                "briefing": text.briefing(view, names, **how),
                "summary": text.describe(view, names, **how),
                "pending": view.pending and text.describe(view.pending, names, **how),
            }
        assert page.locator("#log p").count() == len(final.observe(seat).events)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("secret_hitler", {"claims": True, "hitler_zone": 1}),
        ("secret_night", {"rounds": 1, "hand_size": 1}),
        ("gruen_rot_schwarz", {"limit": 3}),
        ("werewolf", {}),
    ],
)
def test_the_same_page_plays_the_other_games_on_a_phone(server, visit, werewolf, name, options):
    werewolf()
    people = ["Ann", *[None] * (hr.make(name).players - 1)]
    page = visit(server.deal(name, people, **options)[0], screen={"width": 360, "height": 740})
    play_out(page)
    assert server.saved().outcome is not None
    assert not any(frame["type"] == "error" for frame in page.received)
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_the_ending_says_whether_one_has_won(server, visit):
    end = finished(resistance.Resistance(), 1)
    tokens, winners = server.seat(end, FIVE), end.outcome.winners
    loser = min({*range(5)} - {*winners})
    page = visit()
    for seat, verdict in {winners[0]: "You won!", loser: "You lost", None: "Game over"}.items():
        page.evaluate("token => { location.hash = token }", tokens[seat])
        page.get_by_role("status").get_by_text(verdict).wait_for()
    assert page.locator("#you p", has_text="a spy").count() == 2
    page.select_option("#language", "de")
    page.get_by_text(text.describe(end.outcome, FIVE, language="de"), exact=True).wait_for()


# One turn


def second_round():
    """Seat 1, a thief with Coffee and a Flashlight, is to walk from the hall again."""
    state = scenes.played(scenes.secret_night(), sn.EndTurn())
    for space in "room_f", "drive":
        state = scenes.played(state, sn.Enter("blue"), sn.Walk(space), sn.EndTurn())
    return scenes.played(state, sn.Walk("stairs"), sn.EndTurn())


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_the_first_screen_has_all_that_a_turn_needs(server, visit, screen):
    page = visit(server.seat(second_round(), FIVE[:4])[1], screen=screen)
    page.locator("#menus button").first.hover()
    for place, words in [
        ("#prompt", "It is your turn"),
        ("#menus", "You can draw a card there."),
        ("#you", "You win if the thieves lead"),
        ("#you", "Coffee: Gives you another walk"),
        ("#news p", "Cy walked 1 step to room F."),
        ("#news p", "Ann walked 1 step to the stairs."),
    ]:
        assert page.locator(place).get_by_text(words).first.evaluate(IN_SIGHT), words
    assert page.evaluate("document.documentElement.scrollHeight") == screen["height"]
    label = page.locator("#picture [data-focus] text")
    assert label.text_content() == "Hall"
    assert label.evaluate("text => text.getScreenCTM().a * text.getAttribute('font-size')") >= 11
    assert page.locator("#picture [data-focus]").evaluate(IN_SIGHT)


def test_one_can_talk_on_a_phone_with_ten_choices_in_sight(server, visit):
    page = visit(server.deal("resistance", FIVE * 2, LEADER_FIRST)[0], screen=PHONE)
    page.locator("#menus button").first.hover()
    controls = page.locator("#menus button, #words").all()
    assert [each.evaluate(IN_SIGHT) for each in controls] == [True] * 11


def test_choices_that_do_not_fit_scroll_and_keep_their_size(server, visit):
    page = visit(server.seat(second_round(), FIVE[:4])[1], screen={"width": 320, "height": 568})
    page.get_by_text("More choices").wait_for()
    spills = "buttons => buttons.filter(each => each.scrollHeight > each.clientHeight).length"
    assert page.locator("#menus button").evaluate_all(spills) == 0
    assert page.locator("#prompt").evaluate(IN_SIGHT)


def test_a_tap_zooms_to_where_it_was(server, visit):
    page = visit(server.seat(second_round(), FIVE[:4])[1], screen=PHONE)
    page.get_by_role("button", name="Whole table").tap()
    for name in "Pantry", "Garage":
        space = page.locator("#picture [data-kind]", has_text=name)
        small = space.bounding_box()["width"]
        page.touchscreen.tap(*middle(space))
        assert space.bounding_box()["width"] > 2 * small
        assert middle(space) == pytest.approx(middle(page.locator("#picture")), abs=5)
        page.tap("#picture")
    page.get_by_role("button", name="Back to the play").tap()
    assert page.locator("#prompt").evaluate(IN_SIGHT)


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_no_choice_appears_under_the_finger_that_just_walked(server, visit, screen):
    start = sn.SecretNight().start(1, setup=sn.Setup({0: "chief"}, [*scenes.ROOMS, "map", "map"]))
    state = scenes.played(start, sn.MoveDog("drive"))
    page = visit(server.seat(state, FIVE[:4])[0], screen=screen)
    # The first choice comes at the top on a desktop, and the last at the bottom on a phone.
    walk = page.locator("#menus button").nth(-1 if screen is PHONE else 0)
    walk.hover()
    point = middle(walk)
    page.mouse.click(*point)
    choice(page, "End the turn").hover()
    assert page.locator(".gap").is_visible()
    page.mouse.click(*point)
    assert page.text_content("#sending") == ""
    assert server.saved().step == state.step + 1


def test_the_second_half_of_a_double_click_plays_nothing(server, visit):
    page = visit(server.deal("resistance", FIVE, LEADER_FIRST)[0])
    for name in "Ann", "Cy":
        choice(page, name).click()
    page.click("#confirm")
    choice(page, "Vote to approve the team").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    choice(page, "Vote to reject the team").click()
    page.get_by_text("You chose").wait_for()
    assert server.saved().observe(0).pending == resistance.Vote(False)


@pytest.mark.parametrize("screen", [SHORT, LANDSCAPE, DESKTOP], ids=str)
def test_a_team_is_picked_from_names_that_stay_put_and_then_confirmed(server, visit, join, screen):
    tokens = server.deal("resistance", [*FIVE, "Flo", "Gus", "Hal", "Ivy", "Jo"], LEADER_FIRST)
    page = visit(tokens[0], screen=screen)
    choice(page, "Jo").hover()
    places = [middle(each) for each in page.locator("#menus button").all()]
    for name, picked in ("Jo", 1), ("Cy", 2), ("Bo", 3), ("Cy", 2), ("Ann", 3):
        choice(page, name).click()
        page.locator("#sending:empty").wait_for(state="attached")
        assert page.locator("#menus [aria-pressed=true]").count() == picked
        assert [middle(each) for each in page.locator("#menus button").all()] == places
    join(tokens[1]).answer({"say": "Take me"})
    page.locator("#news").get_by_text("Take me").wait_for()
    assert server.saved().step == 0
    assert page.locator("#confirm").evaluate(IN_SIGHT)
    page.click("#confirm")
    page.wait_for_selector("[data-step='1']")
    assert server.saved().table.proposal == (0, 1, 9)


def test_a_move_with_free_text_carries_it(server, visit):
    page = visit(server.seat(scenes.secret_night(), FIVE[:4])[1])
    choice(page, "Whisper to Ann").click()
    page.locator("#menus input").fill("Meet me by the pond")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-step='5']")
    assert list(hr.replay(server.saved()))[-1].moves == {1: sn.Whisper(0, "Meet me by the pond")}


def test_a_wrong_link_is_refused(server, visit):
    page = visit(server.deal("resistance", FIVE)[0] + "x")
    page.get_by_text("This link opens no table").wait_for()
    assert page.received == []
    assert page.locator("#table").is_hidden()


def test_markup_in_a_name_or_a_message_stays_text(server, visit):
    name, message = "<img src=x onerror=alert(1)>", "</li><script>alert(2)</script><i>hi</i>"
    tokens = server.deal("resistance", [name, "<i>B</i>", *FIVE[2:]], LEADER_FIRST)
    speaker, spectator = visit(tokens[0]), visit(tokens[None])
    speaker.locator("#menus").get_by_text("<i>B</i>").wait_for()
    speaker.get_by_label("Message").fill(message)
    speaker.keyboard.press("Enter")
    for page in speaker, spectator:
        assert message in page.locator("#news .talk").text_content()
        assert "<i>B</i>" in page.locator("#picture [data-seat='1']").text_content()
        assert page.locator("body :is(img, script, i)").count() == 0
    assert "<img src=x" in spectator.text_content("#prompt")
    assert spectator.locator("#chat").is_hidden()


def test_a_browser_reconnects_to_a_restarted_server_and_catches_up(server, visit):
    page = visit(server.deal("resistance", FIVE, LEADER_FIRST)[3])
    page.locator("#prompt").get_by_text("Waiting for Ann").wait_for()
    server.kill()
    try:
        page.get_by_text("Reconnecting").wait_for()
        missed = server.saved().apply(0, resistance.Propose([0, 4])).say(4, "While you were out")
        server.store(missed)
    finally:
        server.start()
    page.locator("#menus button").first.click()
    page.get_by_text("You chose").wait_for()
    told = [text.describe(event, FIVE) for event in missed.observe(3).events]
    assert page.locator("#log p").all_text_contents() == told
    assert server.saved().to_act == (0, 1, 2, 4)


# An evening


def voting(server):
    start = resistance.Resistance().start(1, setup=LEADER_FIRST)
    return server.seat(start.apply(0, resistance.Propose([0, 1])), FIVE)


def test_the_lobby_deals_once_asks_about_bots_and_offers_only_real_characters(server, visit):
    page = visit()
    page.locator("[name=characters]").first.wait_for()
    boxes = [box.get_attribute("value") for box in page.locator("[name=characters]").all()]
    assert sorted(boxes) == ["assassin", "merlin", "mordred", "morgana", "oberon", "percival"]
    questions = []
    page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    page.click("#deal")
    assert "no name" in questions[0]
    page.get_by_label("Seat 0").fill("Ann")
    point = middle(page.locator("#deal"))
    page.mouse.click(*point)
    page.get_by_label("Link for Ann").wait_for()
    page.mouse.click(*point)
    assert page.locator("#new").is_hidden()
    assert page.locator("#links details").count() == 1
    end = finished(resistance.Resistance(), 1)
    server.store(end)
    page.reload()
    page.locator("#links summary").get_by_text("Winners:").wait_for()


def test_after_the_end_all_chat_read_the_recap_and_play_again(server, visit):
    end = finished(resistance.Resistance(ties_approve=True), 1)
    tokens = server.seat(end, FIVE)
    ann, bo = visit(tokens[0], screen=SHORT), visit(tokens[1])
    bo.get_by_label("Message").fill("Good game")
    bo.keyboard.press("Enter")
    ann.locator("#news").get_by_text("Good game").wait_for()
    ann.get_by_role("button", name="Recap").click()
    assert ann.locator("#recap h3").first.text_content() == "Mission 1"
    assert ann.locator("#recap .item", has_text="face down").count() >= 7
    choice(bo, "Rematch").click()
    for page in ann, bo:
        page.wait_for_selector("[data-game='2'][data-step='0']")
        assert page.locator("#log .talk, #verdict:not(:empty)").count() == 0
    assert bo.get_by_role("button", name="Recap").is_visible()


def test_a_new_table_starts_from_the_one_that_has_just_ended(server, visit):
    end = finished(hr.make("secret_hitler", players=6, rebalanced=True), 1)
    page = visit(server.seat(end, [*FIVE, None])[1])
    page.click("#again")
    assert page.get_by_label("Seat 4").input_value() == "Ed"
    assert page.input_value("#size") == "6"
    assert page.is_checked("[name=rebalanced]")


def test_a_player_makes_a_statement_and_changes_a_vote(server, visit):
    page = visit(voting(server)[3], screen=LANDSCAPE)
    page.click("#state")
    for label in "Accuse…", "Ann", "Ann proposed":
        page.locator("#statements button", has_text=label).click()
    page.locator("#news").get_by_text("Di accused Ann. Reason: Ann proposed").wait_for()
    *_, proposal, said = server.saved().observe(None).events
    assert said.statement == talk.Accuse(0, proposal)
    for label in "Vote to approve the team", "Change my choice", "Vote to reject the team":
        choice(page, label).click()
    page.get_by_text("You chose").wait_for()
    assert server.saved().observe(3).pending == resistance.Vote(False)


def test_talk_during_a_vote_stays_in_the_news_and_is_unread_until_opened(server, visit, join):
    tokens = voting(server)
    page = visit(tokens[3])
    join(tokens[0]).answer({"say": "Trust me"})
    for seat in range(5):
        join(tokens[seat]).answer(choosing(server.saved().observe(seat), resistance.Vote(False)))
    page.wait_for_selector("[data-step='2']")
    assert page.locator("#news .talk").evaluate(IN_SIGHT)
    assert page.text_content("#unread") == "1"
    page.click("[value=talk]")
    page.reload()
    page.wait_for_selector("[data-step='2']")
    assert page.text_content("#unread") == ""


def full_hand():
    """Seat 0, the Chief, is to walk with seven kinds of card."""
    hand = ["flashlight", "money", "camera", "tea", "map", "coffee", "car_key"]
    setup = sn.Setup({0: "chief"}, [*scenes.ROOMS, *hand])
    return sn.SecretNight(hand_size=7).start(1, setup=setup)


@pytest.mark.parametrize("screen", [SHORT, LANDSCAPE, {"width": 320, "height": 568}], ids=str)
def test_with_any_tab_open_its_text_shows_and_every_choice_can_be_reached(server, visit, screen):
    page = visit(server.seat(second_round(), FIVE[:4])[1], screen=screen)
    page.locator("#menus button").first.hover()
    for tab in "talk", "log", "summary", "rules", "news":
        page.click(f"[value={tab}]")
        assert page.locator(f"#{tab}").bounding_box()["height"] >= 30, tab
        assert page.evaluate("document.documentElement.scrollHeight") == screen["height"], tab
        page.locator("#menus").evaluate("list => { list.scrollTop = 0; list.onscroll() }")
        for _ in range(10):
            page.locator("#more").evaluate("more => more.hidden || more.click()")
        assert page.locator("#menus button").last.evaluate(IN_SIGHT), tab
        assert page.locator("#words").evaluate(IN_SIGHT), tab


@pytest.mark.parametrize("screen", [SHORT, LANDSCAPE], ids=str)
def test_a_short_screen_shows_a_whole_hand_and_every_role_at_the_end(server, visit, screen):
    for state in full_hand(), finished(resistance.Resistance(players=10), 1):
        page = visit(server.seat(state, (FIVE * 2)[: state.game.players])[0], screen=screen)
        page.locator("#menus button").first.hover()
        assert page.locator("#you .item").count() >= 7
        assert page.locator("#you").evaluate(FITS)
        assert page.evaluate("document.documentElement.scrollHeight") == screen["height"]


@pytest.mark.parametrize("screen", [SHORT, LANDSCAPE], ids=str)
def test_a_phone_shows_every_seat_and_one_tap_the_whole_picture(server, visit, screen):
    page = visit(server.deal("gruen_rot_schwarz", [*FIVE, "Flo", "Gus", "Hal"])[0], screen=screen)
    page.locator("#menus button").first.hover()
    pane = page.locator("#picture").bounding_box()
    for seat in page.locator("#picture [data-seat]").all():
        box = seat.bounding_box()
        assert pane["y"] <= box["y"] <= pane["y"] + pane["height"] - box["height"]
    if not page.locator("#picture").evaluate(FITS):
        page.get_by_role("button", name="Whole table").tap()
    assert page.locator("#picture").evaluate(FITS)


def test_a_crowded_ending_leaves_room_for_the_rematch(server, visit):
    end = finished(hr.make("gruen_rot_schwarz", players=10), 1)
    page = visit(server.seat(end, [name * 4 for name in FIVE * 2])[0], screen=SHORT)
    page.locator("#menus button").hover()
    assert page.locator("#menus").evaluate(FITS)
    assert page.locator("#again").evaluate(IN_SIGHT)
