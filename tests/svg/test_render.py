"""What a picture shows, and that it is safe to put into a page."""

import random
import re
import xml.etree.ElementTree as ET

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import hiddenroles as hr
from hiddenroles import svg
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance, secret_hitler, secret_night
from tests.helpers import ALL_GAMES, SOME_GAMES, finished, label, random_states

NS = "{http://www.w3.org/2000/svg}"
SHAPES = {"svg", "title", "desc", "g", "rect", "circle", "path", "polygon", "text"}
VOTING = hr.make("gruen_rot_schwarz").start(1).apply_all(dict.fromkeys(range(8), grs.Pass()))


def parsed(view, names=None):
    return ET.fromstring(svg.render(view, names).encode())


def texts(element):
    return [text.text for text in element.iter(NS + "text")]


def card(view, seat, names=None):
    return texts(parsed(view, names).find(f".//*[@data-seat='{seat}']"))


def secrets(view):
    """Return the viewer's panel as pairs of caption and label."""
    panel = texts(parsed(view))
    panel = panel[panel.index("FOR YOUR EYES") + 1 :]
    return list(zip(panel[::2], panel[1::2], strict=True))


def assert_inert(root):
    for element in root.iter():
        assert element.tag.removeprefix(NS) in SHAPES
        for name, value in element.attrib.items():
            assert not re.fullmatch(r"id|class|style|on.*|.*href", name)
            assert not re.search(r"url\(|nan|inf", value)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_every_phase_has_a_picture_that_is_inert_and_says_what_is_awaited(game):
    seen = set()
    for seed in range(6):
        for state in random_states(game, seed):
            for view in map(state.observe, range(game.players)):
                news = {(view.table.phase, view.role), type(view.pending), type(view.events[-1])}
                if not news <= seen:
                    seen |= news
                    root = parsed(view)
                    assert_inert(root)
                    assert texts(root)[2] in root.find(NS + "title").text
            if state.step > 150:
                break
    assert len(seen) > 10


@pytest.mark.parametrize("game", ALL_GAMES, ids=label)
def test_the_last_picture_shows_all_roles_and_the_winners(game):
    state = finished(game, 1)
    root = parsed(state.observe(None))
    for seat, role in enumerate(state.roles):
        shown = texts(root.find(f".//*[@data-seat='{seat}']"))
        assert {f"Seat {seat}", role.capitalize()} <= set(shown)
        assert ("WINNER" in shown) == (seat in state.outcome.winners)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_a_picture_is_the_same_for_every_world_that_fits_the_view(game):
    states = list(random_states(game, 2))
    for state in states[:: len(states) // 4]:
        view = state.observe(1)
        other = hr.sample_state(view, random.Random(0)).observe(1)
        sent = hr.view_from_data(hr.to_data(view))
        assert svg.render(view) == svg.render(other) == svg.render(sent)


def test_seats_go_clockwise_along_the_top_and_back_along_the_bottom():
    root = parsed(hr.make("resistance", players=7).start(1).observe(None))
    assert [int(g.get("data-seat")) for g in root.findall(".//*[@data-seat]")] == [
        *(0, 1, 2, 3),
        *(6, 5, 4),
    ]


# Names.


@settings(max_examples=60)
@given(st.text(st.characters(exclude_categories=())) | st.text("<>&\"']\x00\x0b\ud800\uffff\u202e"))
def test_any_name_leaves_the_picture_well_formed_and_inert(name):
    assume(name.strip())
    assert_inert(parsed(VOTING.apply(0, grs.VoteOut(1)).observe(0), [name] * 8))


def test_markup_in_a_name_stays_text():
    assert '<b x="&">' in card(VOTING.observe(0), 1, {1: '<b x="&">'})


@pytest.mark.parametrize("letter", ["W", "i", "田", "😀", "Ж", "é", "θ"])
def test_a_long_name_is_cut_with_an_ellipsis(letter):
    name = card(VOTING.observe(None), 1, {1: letter * 200})[2]
    assert re.fullmatch(f"{letter}{{4,40}}…", name)


def test_a_name_of_unknown_width_is_clipped_to_its_card():
    seat = parsed(VOTING.observe(None), {1: "﷽" * 8}).find(".//*[@data-seat='1']")
    clip = seat.find(NS + "svg")
    assert clip.get("overflow") == "hidden"
    assert float(clip.get("x")) + float(clip.get("width")) < float(seat[0].get("width"))


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Ann\n Marie", "Ann Marie"),
        ("\u202eAnn", "Ann"),
        ("A\x00", "A\ufffd"),
        ("a" + "\u0301" * 50, "a" + "\u0301" * 4),
        ("ن\u200cه", "ن\u200cه"),
        (" \u200b", "Seat 0"),
        (None, "Seat 0"),
    ],
)
def test_a_name_is_one_visible_line(name, shown):
    assert card(VOTING.observe(None), 0, [name, *"bcdefgh"])[2] == shown


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ("abcdefgh", "must be a list of names"),
        ({"a", "b"}, "must be a list of names"),
        (["Ann"], "1 names for 8 seats"),
        ({8: "Ann"}, "from 0 to 7, not 8"),
        ({-1: "Ann"}, "from 0 to 7, not -1"),
        ({True: "Ann"}, "from 0 to 7, not True"),
        ({"0": "Ann"}, "from 0 to 7, not '0'"),
        ({0: 5}, "must be a str"),
        ({0: " "}, "not blank"),
        ({0: "x" * 201}, "1 to 200 characters"),
    ],
)
def test_names_that_do_not_fit_are_refused(names, message):
    with pytest.raises(hr.SetupError, match=message):
        svg.render(VOTING.observe(0), names)


def test_a_state_is_never_drawn():
    with pytest.raises(TypeError, match=r"state\.observe"):
        svg.render(VOTING)


def test_a_screen_reader_is_told_the_game_the_viewer_and_the_seats():
    setup = resistance.Setup(roles={0: "spy", 1: "spy"}, leader=1)
    root = parsed(resistance.Resistance().start(1, setup=setup).observe(0), {0: "Ann", 1: "Bo"})
    assert root.get("role") == "img"
    assert re.fullmatch(r"The Resistance\. Mission 1.*Ann\.", root[0].text)
    assert "Bo: Spy, Leader, to act. Seat 2." in root[1].text


# The games.


def test_resistance_shows_missions_votes_and_only_ones_own_card():
    setup = resistance.Setup(roles={0: "spy", 1: "spy"}, leader=0)
    state = resistance.Resistance().start(1, setup=setup).apply(0, resistance.Propose([0, 2]))
    assert ["On the team" in card(state.observe(None), seat) for seat in range(3)] == [1, 0, 1]
    assert ("Your vote", "Reject") in secrets(state.apply(4, resistance.Vote(False)).observe(4))
    state = state.apply_all({seat: resistance.Vote(seat < 3) for seat in range(5)})
    state = state.apply_all({0: resistance.PlayMission(False), 2: resistance.PlayMission(True)})
    public = texts(parsed(state.observe(None)))
    assert {"Failure", "1 failure played", "Last vote: 3 for and 2 against"} <= {*public}
    assert "Spy" not in public
    assert "Last vote: no" in card(state.observe(None), 3)
    assert secrets(state.observe(0)) == [("Your role", "Spy"), ("Mission 1: you", "Failure")]


def test_resistance_shows_plots_drawn_and_held():
    setup = resistance.Setup(leader=0, plots=["close_eye", "close_eye"])
    state = resistance.Resistance(players=7, plots=True).start(1, setup=setup)
    assert texts(parsed(state.observe(None))).count("Close Eye") == 2
    for _ in range(2):
        state = state.apply(0, resistance.GivePlot("close_eye", 3))
    assert "Close Eye ×2" in card(state.observe(None), 3)
    assert "2 failures to fail" in texts(parsed(state.observe(None)))


def govern(state, chancellor):
    state = state.apply(state.table.president, secret_hitler.Nominate(chancellor))
    return state.apply_all(dict.fromkeys(state.to_act, secret_hitler.Vote(True)))


def enact_fascist(state, chancellor):
    state = govern(state, chancellor).apply(state.table.president, secret_hitler.Discard("fascist"))
    return state.apply(chancellor, secret_hitler.Enact("fascist"))


def test_secret_hitler_shows_a_hand_and_a_peek_to_the_president_while_they_hold():
    deck = ["fascist"] * 9 + ["liberal", "fascist", "liberal"]
    setup = secret_hitler.Setup(roles={0: "hitler", 2: "liberal"}, president=0, deck=deck)
    state = secret_hitler.SecretHitler().start(1, setup=setup)
    assert secrets(govern(state, 1).observe(0))[1:] == [("In your hand", "Fascist")] * 3
    assert secrets(govern(state, 1).observe(1))[1:] == []
    for chancellor in 2, 3, 4:
        state = enact_fascist(state, chancellor)
    assert "FASCIST POLICIES: 3 OF 6" in texts(parsed(state.observe(None)))
    assert [tile for _, tile in secrets(state.observe(2))[1:]] == ["Liberal", "Fascist", "Liberal"]
    assert secrets(govern(state, 1).observe(2)) == [("Your role", "Liberal")]


def test_secret_hitler_shows_an_investigated_party_to_the_investigator_alone():
    setup = secret_hitler.Setup({0: "liberal", 5: "hitler"}, president=0, deck=["fascist"] * 3)
    state = enact_fascist(secret_hitler.SecretHitler(players=9).start(1, setup=setup), 1)
    state = state.apply(0, secret_hitler.Investigate(5))
    assert {"Fascist party", "Investigated"} <= set(card(state.observe(0), 5))
    assert {"Role hidden", "Investigated"} <= set(card(state.observe(None), 5))


def test_gruen_rot_schwarz_shows_the_report_to_all_and_the_true_roll_to_the_roller():
    roles = {0: "alien", 1: "scientist", 7: "human"}
    setup = grs.Setup(roles, roller=0, cards=[grs.ActionCard("black", -2)], rolls=[13])
    state = grs.GruenRotSchwarz().start(1, setup=setup)
    state = state.apply_all(dict.fromkeys(range(8), grs.Pass()))
    state = state.apply_all({seat: grs.VoteOut(7 if seat < 7 else 0) for seat in range(8)})
    assert {"Human", "Voted out"} <= set(card(state.observe(None), 7))
    assert "Last vote: Jo" in card(state.observe(None), 3, {7: "Jo"})
    assert ("You really rolled", "13") in secrets(state.observe(0))
    assert "13" not in texts(parsed(state.observe(1)))
    state = state.apply(0, grs.Report(19))
    public = texts(parsed(state.observe(None)))
    assert public[public.index("TOTAL") + 1] == "17"
    assert {"19", "Black −2"} <= set(public)
    state = state.apply_all({**dict.fromkeys(range(7), grs.Pass()), 1: grs.CheckRoll()})
    assert {("Report of day 1", "False"), ("Your power: night 3", "Check the roll")} <= {
        *secrets(state.observe(1))
    }


def test_secret_night_shows_a_card_left_in_a_room_only_to_whoever_left_it():
    rooms = ["money", "map", "car_key", "balaclava", "handcuffs", "steak"]
    setup = secret_night.Setup({0: "chief"}, [*rooms, "tea", "tea"])
    state = secret_night.SecretNight().start(1, setup=setup)
    assert "Room F: Steak" in texts(parsed(state.observe(None)))
    state = state.apply(0, secret_night.Walk("room_f")).apply(0, secret_night.Search())
    assert ("In your hand", "Tea ×2") in secrets(state.observe(0))
    state = state.apply(0, secret_night.Leave("tea"))
    assert ("Left in Room F", "Tea") in secrets(state.observe(0))
    assert not any("Tea" in text or "Steak" in text for text in texts(parsed(state.observe(None))))
    assert {"Room F", "2 cards"} <= set(card(state.observe(None), 0))
    assert "1 step left" not in card(state.observe(None), 0)  # No walk is on offer.
    assert "Round 1 of 10, 9 o'clock" in texts(parsed(state.observe(None)))


def test_secret_night_marks_the_viewers_pawn_and_where_it_can_walk():
    state = secret_night.SecretNight().start(1, setup=secret_night.Setup({0: "chief"}))
    walks = sum(isinstance(move, secret_night.Walk) for move in state.legal_moves(0))
    for seat, pawns, spaces in (0, 1, walks), (None, 0, 0):
        root = parsed(state.observe(seat))
        assert len(root.findall(".//*[@data-viewer]")) == pawns
        assert len(root.findall(".//*[@data-reach]")) == spaces


def test_secret_night_marks_its_board_and_on_it_the_place_of_the_turn():
    state = secret_night.SecretNight().start(1, setup=secret_night.Setup({0: "chief"}))
    root = parsed(state.apply(0, secret_night.Walk("hall")).observe(2))
    (focus,) = root.findall(".//*[@data-board]//*[@data-focus]")
    assert texts(focus) == ["Hall"]
    for move in secret_night.MoveDog("hedge"), secret_night.Walk("hall"), secret_night.EndTurn():
        state = state.apply(0, move)
    assert parsed(state.observe(1)).find(".//*[@data-focus]").get("data-kind") == "entrance"


@pytest.mark.parametrize(("role", "converted"), [("human", True), ("alien", False)])
def test_gruen_rot_schwarz_shows_a_convert_to_whoever_knows_the_role(role, converted):
    state = grs.GruenRotSchwarz().start(0, setup=grs.Setup({0: "activist", 1: role}))
    state = state.apply_all({**dict.fromkeys(range(8), grs.Pass()), 0: grs.OfferToken(1)})
    state = state.apply(1, grs.AnswerOffer(True))
    assert ("Converted" in card(state.observe(1), 1)) == converted
    assert "Converted" not in card(state.observe(None), 1)


def test_gruen_rot_schwarz_shows_the_points_at_the_end():
    state = finished(grs.GruenRotSchwarz(), 1)
    assert "2 points" in card(state.observe(None), state.outcome.winners[0])


def test_percival_is_not_told_of_a_merlin_who_is_not_dealt():
    game = resistance.Resistance(characters=["percival", "morgana"])
    view = game.start(0, setup=resistance.Setup({0: "percival"})).observe(0)
    assert "May be Merlin" not in texts(parsed(view))
