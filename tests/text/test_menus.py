"""Every legal move can be reached through a menu that fits a chat service."""

import attrs
import pytest

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from hiddenroles.text.quoting import clipped
from tests.helpers import finished
from tests.text.tables import AWKWARD, NAMES, names_for, sampled_views, varied_views


def walked(view, names, path="", **options):
    """Yield each menu under a path. Of the orders in which a team can be picked, take few."""
    menu = text.menu(view, names, path=path, **options)
    yield menu
    for choice in menu.choices[: 2 if len(view.legal_moves) > 60 and len(path) > 6 else None]:
        yield from walked(view, names, choice.path, **options)


def hints(view):
    menus = walked(view, names_for(view))
    return {choice.label: choice.hint for menu in menus for choice in menu.choices}


def offering(kind, phase=None):
    return next(
        view
        for view in varied_views()
        if phase in (None, view.table.phase) and any(type(m) is kind for m in view.legal_moves)
    )


@pytest.mark.parametrize(("turn", "language"), list(enumerate(text.LANGUAGES)))
@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_menus_reach_every_move_and_nothing_of_ours_is_cut(turn, language, every):
    views = varied_views() if every else sampled_views(turn)
    for view in [view for view in views if len(view.legal_moves) <= 60]:
        menus = list(walked(view, names_for(view), language=language))
        assert {menu.move for menu in menus} - {None} == set(view.legal_moves)
        for menu in menus:
            assert bool(menu.choices) != bool(menu.move)
            assert not menu.question.endswith("…"), menu.question
            for choice in menu.choices:
                assert not choice.hint.endswith("…") or isinstance(view, sn.View), choice.hint


@pytest.mark.parametrize(
    ("turn", "names"), list(enumerate([*AWKWARD[2:], ["N" * 199 + str(n) for n in range(10)]]))
)
def test_menus_keep_their_limits_whatever_the_names(turn, names):
    for view in sampled_views(turn + 3):
        for menu in walked(view, names_for(view, names)):
            assert 0 < len(menu.question) <= 300
            assert len({choice.label for choice in menu.choices}) == len(menu.choices) <= 25
            for choice in menu.choices:
                assert 0 < len(choice.label) <= 80
                assert len(choice.hint) <= 100
                assert len(choice.path.encode("ascii")) <= 40


def test_a_team_is_picked_seat_by_seat():
    view = res.Resistance(10).start(0, setup=res.Setup(leader=0)).observe(0)
    menu = text.menu(view, NAMES)
    for name in "Jo", "Ben", "Eva":
        menu = text.menu(view, NAMES, path=next(c.path for c in menu.choices if c.label == name))
    assert menu.move == res.Propose([1, 4, 9])


def test_a_hundred_faces_are_paged():
    view = attrs.evolve(offering(grs.Report), legal_moves=tuple(map(grs.Report, range(100))))
    first = text.menu(view)
    pages = [text.menu(view, path=choice.path).choices for choice in first.choices]
    assert max(map(len, [first.choices, *pages])) <= 25
    assert [text.menu(view, path=c.path).move.face for page in pages for c in page] == [*range(100)]


def test_a_question_names_what_is_at_stake():
    state = sh.SecretHitler().start(0, setup=sh.Setup(president=0)).apply(0, sh.Nominate(2))
    question = text.menu(state.observe(1), NAMES[:5]).question
    assert question == "Do you elect Ann as President and Cleo as Chancellor?"
    view = offering(sn.Counter)
    question = text.menu(view, names_for(view)).question
    assert question.startswith(
        f"{NAMES[view.table.turn]} offers you {view.offer.replace('_', ' ').title()}"
    )


def test_labels_and_hints_say_what_a_move_does():
    claims = next(v for v in varied_views() if sh.ClaimPolicies(3) in v.legal_moves)
    assert "1 Liberal, 2 Fascist" in hints(claims)
    assert "Close the discussion" in hints(offering(grs.Pass, "discussion"))
    assert any(
        "lose 2 if it is not a thief" in hint for hint in hints(offering(sn.Arrest)).values()
    )
    rooms = ["money", "map", "car_key", "balaclava", "handcuffs", "steak"]
    start = hints(sn.SecretNight().start(1, setup=sn.Setup({0: "chief"}, rooms)).observe(0))
    assert (
        start["Walk to room F"]
        == "1 step. Face up: Steak. Sends the dog back to the blue entrance."
    )
    assert start["Stay at the blue entrance"] == "0 steps."


@pytest.mark.parametrize(
    ("hand", "said"), [((), "scores nothing"), ((sn.Card.MONEY,) * 2, "3 points")]
)
def test_an_escape_says_what_it_scores(hand, said):
    view = attrs.evolve(offering(sn.Escape), hand=hand, legal_moves=(sn.Escape(),))
    assert said in hints(view)["Escape alone"]


@pytest.mark.parametrize(
    ("role", "changes"), [("human", True), ("alien", False), ("scientist", False)]
)
def test_a_token_says_whether_it_changes_ones_team(role, changes):
    state = grs.GruenRotSchwarz().start(0, setup=grs.Setup({0: "activist", 1: role}))
    state = state.apply_all({**dict.fromkeys(range(8), grs.Pass()), 0: grs.OfferToken(1)})
    assert ("changes your team" in hints(state.observe(1))["Accept the token"]) == changes


def test_a_whisper_asks_for_its_words():
    view = attrs.evolve(offering(sn.Whisper), legal_moves=(sn.Whisper(1),))
    (choice,) = text.menu(view).choices
    assert text.menu(view, path=choice.path).needs_text
    ready = text.menu(view, path=choice.path, text="psst")
    assert (ready.move, ready.needs_text) == (sn.Whisper(1, "psst"), False)


def test_a_path_holds_for_one_seat_and_one_step():
    state = sh.SecretHitler().start(0, setup=sh.Setup(president=0))
    path = text.menu(state.observe(0)).choices[0].path
    later = state.apply(0, sh.Nominate(1))
    vote = text.menu(later.observe(0)).choices[0].path
    for view, stale in (
        (later.observe(0), path),
        (later.observe(1), vote),
        (state.observe(0), path + "a"),
        (state.observe(0), None),
    ):
        with pytest.raises(hr.DecodeError, match="not on offer"):
            text.menu(view, path=stale)


def test_a_button_outlasts_the_votes_of_other_seats():
    state = sh.SecretHitler().start(0, setup=sh.Setup(president=0)).apply(0, sh.Nominate(1))
    path = next(c.path for c in text.menu(state.observe(0)).choices if "ja" in c.label)
    later = state.apply(3, sh.Vote(False)).say(2, "Hurry up")
    assert text.menu(later.observe(0), path=path).move == sh.Vote(True)


def test_whoever_is_not_to_act_is_told_what_is_going_on():
    menu = text.menu(sh.SecretHitler().start(0, setup=sh.Setup(president=0)).observe(1), NAMES[:5])
    assert menu == text.Menu(question="The President nominates a Chancellor. Waiting for Ann.")
    assert " won" in text.menu(finished(res.Resistance(), 0).observe(0)).question


@pytest.mark.parametrize("digits", range(17, 21))
def test_a_long_question_is_never_cut_inside_a_mention(digits):
    names = [f"<@{str(seat) * digits}>" for seat in range(10)]
    for length in range(200, 300):
        cut = clipped("x" * length + " " + " and ".join(names), 300)
        assert len(cut) <= 300
        assert cut.count("<@") == cut.count(">")
