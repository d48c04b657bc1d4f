"""The headings of a history, and the recap."""

import pytest

import hiddenroles as hr
from hiddenroles import talk, text
from hiddenroles.bots import random_bot
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance
from hiddenroles.games import secret_hitler as sh
from tests.helpers import finished

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva"]


def test_a_recap_has_the_hands_and_marks_only_what_was_untrue():
    roles = {0: "fascist", 1: "hitler"}
    setup = sh.Setup(roles=roles, president=0, deck=["liberal", "fascist", "fascist"])
    state = sh.SecretHitler(claims=True).start(1, setup=setup)
    true = talk.Accuse(1), talk.Vouch(2), talk.ClaimRole("fascist")
    for statement in *true, talk.Accuse(2), talk.Vouch(1), talk.ClaimRole("liberal"):
        state = state.say(0, statement=statement)
    state = state.apply(0, sh.Nominate(2)).apply_all(dict.fromkeys(range(5), sh.Vote(True)))
    state = state.apply(0, sh.Discard("liberal")).apply(2, sh.Enact("fascist"))
    state = state.apply_all({0: sh.ClaimPolicies(0), 2: sh.ClaimPolicies(0)})
    with pytest.raises(hr.SetupError, match="only for a game that is over"):
        text.recap(state)
    lines = text.recap(hr.play(state, random_bot), NAMES).splitlines()
    first = lines[lines.index("## Round 1") : lines.index("## Round 2")]
    assert "- To Ann: You discarded a Liberal policy." in first
    assert [line.removeprefix("(Untrue) ") for line in first if "(Untrue)" in line] == [
        "Ann accused Cleo.",
        "Ann vouched for Ben.",
        "Ann claimed to be a Liberal.",
        "Ann claimed to have held 3 Fascist policies.",
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_recap_marks_each_false_report_of_a_roll(seed):
    end = finished(grs.GruenRotSchwarz(), seed)
    lies = sum(m.face != view.roll for view, m in hr.decisions(end) if isinstance(m, grs.Report))
    assert text.recap(end).count("(Untrue)") == lies


def test_a_recap_marks_each_false_claim_of_a_party():
    ends = [finished(sh.SecretHitler(players=9, claims=True), seed) for seed in range(8)]
    verdicts = set()
    for end in ends:
        lines = text.recap(end).splitlines()
        for event in end.observe(None).events:
            if isinstance(event, sh.PartyClaimed) and event.party:
                verdicts.add(lied := event.party != end.observe(event.target).team)
                assert "(Untrue) " * lied + text.describe(event) in lines
    assert verdicts == {True, False}


def test_each_mission_has_one_heading():
    view = finished(resistance.Resistance(plots=True), 2).observe(0)
    played = sum(isinstance(event, resistance.MissionEnded) for event in view.events)
    begun = played + (view.outcome.reason == "five_rejections")
    assert [*text.headings(view).values()] == [f"Mission {n + 1}" for n in range(begun)]


def test_the_plots_of_a_mission_stand_under_its_heading():
    view = finished(resistance.Resistance(plots=True), 2).observe(0)
    headings, mission, heading = text.headings(view), 1, None
    for index, event in enumerate(view.events):
        heading = headings.get(index, heading)
        mission += isinstance(event, resistance.MissionEnded)
        if hasattr(event, "plot") or isinstance(event, resistance.PlotsDrawn):
            assert heading == f"Mission {mission}"
    assert mission > 2


def test_each_round_has_one_heading():
    view = finished(hr.make("secret_night", rounds=2), 1).observe(None)
    assert [*text.headings(view, language="de").values()] == ["Runde 1", "Runde 2"]
