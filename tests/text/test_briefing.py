"""A briefing says how a seat wins, what it knows, and what its cards do."""

import re

import attrs
import pytest

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests import scenes
from tests.helpers import finished
from tests.text.tables import NAMES, names_for, sampled_views


def briefing(state, seat):
    view = state.observe(seat)
    return text.briefing(view, names_for(view))


@pytest.mark.parametrize(
    ("game", "role", "goal"),
    [
        (res.Resistance(), "resistance", "three missions succeed, so"),
        (res.Resistance(), "spy", "five teams in a row are rejected.\n"),
        (res.Resistance(characters=["merlin"]), "merlin", "Merlin is not found out"),
        (res.Resistance(characters=["merlin"]), "spy", "also win if Merlin is found out"),
        (sh.SecretHitler(), "liberal", "5 Liberal policies"),
        (sh.SecretHitler(hitler_zone=4), "hitler", "Chancellor with 4 or more"),
        (sn.SecretNight(5), "officer", "the police lead"),
        (sn.SecretNight(5), "thief", "the thieves lead"),
        (sn.SecretNight(5), "spy", "ends level"),
        (grs.GruenRotSchwarz(limit=25), "alien", "win if the dice total exceeds 25"),
        (grs.GruenRotSchwarz(), "detective", "both aliens are out"),
        (grs.GruenRotSchwarz(), "scientist", "has a token"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_goal_is_that_of_the_seats_team(game, role, goal):
    state = game.start(0)
    assert goal in briefing(state, state.roles.index(role))


def test_a_convert_is_told_the_new_goal():
    state = grs.GruenRotSchwarz().start(0, setup=grs.Setup({0: "activist", 1: "human"}))
    state = scenes.played(state, {0: grs.OfferToken(1)}, grs.AnswerOffer(True))
    assert "You win if everyone alive has a token" in briefing(state, 1)


def test_a_seat_is_reminded_of_what_it_alone_was_shown():
    roles = ["percival", "merlin", "morgana", "assassin", "resistance"]
    state = res.Resistance(characters=roles[:3]).start(0, setup=res.Setup(roles))
    assert briefing(state, 0).endswith(
        "\n- Ben may be Merlin, or else Morgana.\n- Cleo may be Merlin, or else Morgana."
    )
    assert re.findall(r"(\w+) is a spy", briefing(state, 1)) == ["Cleo", "Dev"]
    assert "\n" not in briefing(state, 4)
    assert briefing(state, None) == "The Resistance. You are watching."
    over = finished(state.game, 0).observe(None)
    assert text.describe(over).startswith("The Resistance. The game is over.\n")
    state = scenes.elected(scenes.secret_hitler(scenes.L, scenes.F, scenes.F), 1)
    assert briefing(state, 0).endswith("\n- You hold 1 Liberal and 2 Fascist policies.")
    assert briefing(state, 3).endswith("\n- Roles that you know: Eva (Hitler).")


def test_a_role_with_a_power_is_told_what_it_is():
    state = res.Resistance(characters=["merlin", "percival", "morgana"]).start(0)
    assert "looks like Merlin to Percival" in briefing(state, state.roles.index("morgana"))
    state = grs.GruenRotSchwarz().start(0)
    assert "from night 1: See a role." in briefing(state, state.roles.index("detective"))


def test_every_card_in_a_hand_says_what_it_does():
    view = attrs.evolve(scenes.secret_night().observe(1), hand=(*sn.Card, sn.Card.MONEY))
    _, known, standing, *cards = text.briefing(view).split("\n- ")
    assert known == "Roles that you know: Seat 0 (Chief)."
    assert standing == "Round 1 of 10. The score is level. A lead of 4 wins at once."
    assert len(cards) == len(sn.Card)
    assert {"Car Key: Lets a thief escape by car.", "Smoke Bomb: Ends an arrest."} < {*cards}
    assert any(card.startswith("Money (x2): ") for card in cards)
    state = scenes.played(scenes.resistance("no_confidence"), res.GivePlot("no_confidence", 3))
    assert "- No Confidence. Held for one use: turn an approval" in briefing(state, 3)


def test_a_game_with_no_words_is_briefed_from_its_docstring(werewolf):
    werewolf(", text=Words", "")
    state = hr.make("werewolf").start(0)
    wolf, other = (seat for seat, role in enumerate(state.roles) if role == "wolf")
    goal, known = briefing(state, wolf).split("\n- ")
    assert goal.startswith("You are a wolf. Your team is wolves.")
    assert "the wolves win when they are half of the living" in goal
    assert known == f"Roles that you know: {NAMES[other]} (wolf)."


def test_the_example_game_has_sentences_of_its_own(werewolf):
    ww = werewolf()
    state = ww.Werewolf(6).start(0, setup=ww.Setup(roles={5: "wolf"}))
    assert briefing(state, 5) == "You are a wolf. You win when half of the living are wolves."
    state = state.apply_all({**dict.fromkeys(range(5), ww.Sleep()), 5: ww.Attack(4)})
    assert text.menu(state.observe(0)).question == "It is day 1. Whom do you accuse?"
    state = state.apply_all({**dict.fromkeys(range(4), ww.Accuse(5)), 5: ww.Accuse(0)})
    told = " ".join(text.describe(event, NAMES[:6]) for event in state.observe(5).events)
    assert "Night 1 fell. The wolves chose: Finn against Eva. The wolves killed Eva." in told
    assert "The village banished Finn. Votes: Ann against Finn, Ben against Finn," in told
    assert told.endswith("The village won: no wolf is left.")


def test_no_name_adds_a_line_to_a_briefing():
    for view in sampled_views(0):
        forged = text.briefing(view, ["A\n- B"] * view.game.players)
        assert forged.count("\n") == text.briefing(view).count("\n")


def test_a_short_account_leaves_out_the_routine_alone():
    state = scenes.played(scenes.secret_night(), sn.EndTurn(), sn.Enter("red"), sn.Walk("red"))
    events = [event for event in state.observe(None).events if event.step]
    assert all(map(text.describe, events))
    assert [*filter(None, (text.describe(event, NAMES, routine=False) for event in events))] == [
        "Ann walked 2 steps to the hall.",
        "Ben entered at the blue entrance.",
        "Ben walked 2 steps to the hall.",
        "Cleo entered at the red entrance.",
    ]
