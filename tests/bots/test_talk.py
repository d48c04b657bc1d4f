"""The bots speak without giving their roles away, and listen as far as they trust the speaker."""

import random

import pytest

import hiddenroles as hr
from hiddenroles.bots import beliefs, heuristic_bot
from hiddenroles.games import resistance as r
from hiddenroles.talk import Accuse, ClaimRole, Vouch, hidden_teams
from tests.bots.asking import after, answers
from tests.helpers import random_states


def guilt(state, seat, viewer=None):
    odds = beliefs(state.observe(viewer))
    return sum(odds.chance(teams={seat: team}) for team in hidden_teams(state.game))


def mission(state, team, failing=()):
    state = after(state, r.Propose(team), r.Vote(True))
    return state.apply_all({seat: r.PlayMission(seat not in failing) for seat in team})


def start(spies=(1, 3), **options):
    return r.Resistance(**options).start(0, setup=r.Setup(dict.fromkeys(spies, "spy"), leader=0))


def said(state, seat):
    view = state.observe(seat)
    return [heuristic_bot.speak(view, random.Random(seed)) for seed in range(20)]


@pytest.fixture(params=[*hr.GAMES, "werewolf"])
def opening(request, werewolf):
    """A new game, and two seats whose roles are not public."""
    own = request.param == "werewolf"
    game = werewolf().Werewolf() if own else hr.make(request.param, players=6)
    state = next(x for x in random_states(game, 0) if any(map(x.may_speak, range(game.players))))
    hidden = [seat for seat, role in enumerate(state.observe(None).known_roles) if role is None]
    return state, *[seat for seat in hidden if state.may_speak(seat)][:2]


def test_a_statement_moves_beliefs_and_repeating_it_does_not(opening):
    state, speaker, target = opening
    accused, vouched = (state.say(speaker, statement=kind(target)) for kind in (Accuse, Vouch))
    assert guilt(accused, target) - 0.01 > guilt(state, target) > guilt(vouched, target) + 0.01
    assert guilt(accused.say(speaker, statement=Accuse(target)), target) == guilt(accused, target)
    assert guilt(state.say(speaker, "I am guilty."), speaker) == guilt(state, speaker)


def test_a_confession_convicts_and_a_denial_does_not_acquit(opening):
    state, speaker, _ = opening
    views = map(state.observe, range(state.game.players))
    role = next(view.role for view in views if view.team in hidden_teams(state.game))
    for confession in Accuse(speaker), ClaimRole(role):
        assert guilt(state.say(speaker, statement=confession), speaker) > 0.95
    denied = state.say(speaker, statement=Vouch(speaker))
    assert guilt(denied, speaker) == pytest.approx(guilt(state, speaker))


def test_a_suspect_is_believed_less():
    state = mission(start(), [0, 1], failing=[1])
    assert guilt(state.say(1, statement=Accuse(2)), 2, 0) == pytest.approx(guilt(state, 2, 0))
    assert guilt(state.say(4, statement=Accuse(2)), 2, 0) > guilt(state, 2, 0) + 0.03


def test_a_speaker_loses_trust_if_proved_wrong_and_earns_none_by_being_right():
    silent, wrong, right = (
        guilt(mission(start().say(4, "Hm.", statement=statement), [0, 1], failing=[1]), 4, 0)
        for statement in (None, Vouch(1), Accuse(1))
    )
    assert wrong > silent + 0.02
    assert right == pytest.approx(silent)


def test_a_claim_to_be_merlin_is_half_believed():
    state = r.Resistance(characters=["merlin"]).start(0)
    odds = beliefs(state.say(0, statement=ClaimRole("merlin")).observe(None))
    assert 0.2 < odds.chance(roles={0: "merlin"}) < 0.5


def test_the_bot_leaves_a_seat_that_confessed_off_its_team():
    assert all(2 not in move.seats for move in answers(start().say(2, statement=Accuse(2)), 0))


def test_the_bot_accuses_with_a_ground_once_and_defends_itself():
    assert set(said(start(), 0)) == {None}
    state = mission(start(), [0, 1], failing=[1])
    accusation = Accuse(1, state.observe(None).events[-1])
    assert set(said(state, 0)) == {None, accusation}
    state = state.say(0, statement=accusation)
    assert Vouch(1) in said(state, 1)
    assert accusation not in said(after(state, r.Propose([0, 2, 4])), 0)


def test_what_the_bot_says_does_not_depend_on_its_role():
    guilty, innocent = (mission(start((spy, 3)), [0, 1], failing=[spy]) for spy in (0, 1))
    assert any(said(guilty, 0))
    assert [said(guilty, seat) for seat in range(5)] == [said(innocent, seat) for seat in range(5)]


def test_a_member_reports_what_the_lady_showed():
    state = mission(mission(start(lady_of_the_lake=True), [0, 2]), [0, 2, 4])
    for target, kind in (1, Accuse), (2, Vouch):
        reports = said(after(state, r.Examine(target)), 4)
        assert {(type(x), x.target, type(x.ground)) for x in reports} == {
            (kind, target, r.Examined)
        }


def test_a_table_of_bots_talks_briefly(opening):
    state, speaker, target = opening
    end = hr.play(state.say(speaker, statement=Accuse(target)), heuristic_bot, talk_rounds=1)
    talk = [event for event in end.observe(None).events if isinstance(event, hr.Said)]
    assert 1 < len(talk) <= state.game.players**2


def test_the_assassin_marks_a_seat_that_named_the_spies():
    setup = r.Setup({1: "assassin", 3: "spy"}, leader=0)
    state = r.Resistance(characters=["merlin"]).start(0, setup=setup)
    for team in [0, 2], [0, 2, 4], [2, 4]:
        state = mission(state, team)

    def shots(*accused):
        talked = state
        for seat in accused:
            talked = talked.say(4, statement=Accuse(seat))
        moves = [heuristic_bot(talked.observe(1), random.Random(seed)) for seed in range(100)]
        return moves.count(r.Assassinate(4))

    assert shots(1, 3) > shots() == shots(0, 2)
