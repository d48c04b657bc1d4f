"""Statements, and taking back a move."""

import asyncio
import json
import random

import attrs
import jsonschema
import pytest

import hiddenroles as hr
from hiddenroles import arena, talk, text
from hiddenroles.bots import random_bot
from hiddenroles.games import resistance, secret_hitler
from hiddenroles.registration.registry import SHIPPED, sizes_of
from hiddenroles.talk import Accuse, ClaimRole, Vouch

NAMES = ["Ann", "Ben", "Cleo", "Dev", "Eva"]
START = resistance.Resistance(players=5).start(1, setup=resistance.Setup(leader=0))
VOTING = START.apply(0, resistance.Propose([0, 1]))
PROPOSAL = VOTING.observe(None).events[-1]


class Talker:
    """Walks the menu of statements at random in the first steps."""

    def __call__(self, view, rng):
        return rng.choice(view.legal_moves)

    def speak(self, view, rng):
        if view.step > 6:
            return None
        menu = text.talk_menu(view)
        while menu.choices:
            menu = text.talk_menu(view, path=rng.choice(menu.choices).path)
        return rng.choice([menu.move, ("Believe me.", menu.move)])


def talk_of(state):
    return [event for event in state.observe(None).events if isinstance(event, hr.Said)]


def code_of(call, *args, **keywords):
    with pytest.raises(hr.IllegalMoveError) as caught:
        call(*args, **keywords)
    return caught.value.code


@pytest.mark.parametrize("name", SHIPPED)
def test_statements_survive_every_way_out_and_back(name):
    game = hr.make(name)
    end = hr.play(game.start(3), Talker(), talk_rounds=1)
    said, view = talk_of(end), end.observe(0)
    assert {type(event.statement) for event in said} == {Accuse, Vouch, ClaimRole}
    assert any(getattr(event.statement, "ground", None) for event in said)
    assert hr.loads(hr.dumps(end)) == list(hr.replay(end))[-1].state == end
    assert [event for _, event in hr.timeline(end) if isinstance(event, hr.Said)] == said
    assert hr.view_from_data(json.loads(json.dumps(hr.to_data(view)))) == view
    early = list(hr.replay(end))[7].state.observe(0)
    jsonschema.validate(hr.to_data(early), hr.json_schema(game))
    if name in ("resistance", "secret_hitler"):
        rebuilt = hr.reconstruct(game, early.events, random.Random(0), seat=0)
        assert rebuilt.observe(0).events == early.events
    for event in said:
        assert hr.statement_from_data(game, hr.to_data(event.statement)) == event.statement
        assert len({text.describe(event, language=code) for code in ("en", "de", "es")}) == 3
        assert text.describe(event) in text.prompt(view).replace("\\", "")


def test_async_play_and_the_arena_take_statements():
    end = hr.play(START, Talker(), talk_rounds=1)
    assert asyncio.run(hr.play_async(START, Talker(), talk_rounds=1)) == end
    bots = {"talker": Talker(), "mute": random_bot}
    results = arena.tournament(START.game, bots, games=2, talk_rounds=1, keep_records=True)
    assert talk_of(hr.loads(results.record(0)))[0].statement


def test_plain_talk_is_saved_and_sent_as_it_always_was():
    state = START.say(1, "Hi")
    assert json.loads(hr.dumps(state))["steps"] == [{"talk": [{"seat": 1, "text": "Hi"}]}]
    assert "statement" not in hr.to_data(talk_of(state)[0])


def test_talk_is_never_empty_but_an_old_record_with_empty_talk_opens():
    assert code_of(START.say, 1) == "bad_text"
    assert talk_of(START.say(1, " ", statement=ClaimRole("spy")))[0].text == "My role is spy."
    assert talk_of(hr.loads(hr.dumps(START.say(1, "Hi")).replace('"Hi"', '""')))[0].text == ""


@pytest.mark.parametrize(
    ("statement", "code"),
    [
        (Accuse(5), "bad_seat"),
        (Vouch(True), "bad_seat"),
        (ClaimRole(secret_hitler.Role.HITLER), "bad_statement"),
        (Accuse(0, attrs.evolve(PROPOSAL, step=2)), "bad_statement"),
        (Accuse(0, VOTING.observe(1).events[0]), "bad_statement"),
        (Accuse(0, hr.Said(step=1, seat=2, text="Hi")), "bad_statement"),
        (Accuse(0, 1), "bad_statement"),
        ("accuse", "bad_statement"),
    ],
)
def test_a_statement_needs_a_seat_a_role_or_a_public_event_of_this_game(statement, code):
    assert code_of(VOTING.say(2, "Hi").say, 1, statement=statement) == code


def test_a_record_cannot_cite_what_comes_later():
    record = json.loads(hr.dumps(VOTING.say(1, statement=Accuse(0, PROPOSAL))))
    record["steps"][0]["talk"] = record["steps"].pop()["talk"]
    with pytest.raises(hr.DecodeError, match=r"talk\[0\] breaks the rules: a ground"):
        hr.loads(json.dumps(record))


@pytest.mark.parametrize(
    "data",
    [
        None,
        {"type": "accuse"},
        {"type": "accuse", "target": 5},
        {"type": "vouch", "target": 1, "why": "because"},
        {"type": "claim_role", "role": "hitler"},
        {"type": "accuse", "target": 1, "ground": hr.to_data(hr.Said(seat=0, text="Hi"))},
    ],
)
def test_faulty_json_is_no_statement(data):
    with pytest.raises(hr.DecodeError, match=r"^statement"):
        hr.statement_from_data(START.game, data)


def test_a_ground_typed_in_without_its_step_is_found():
    state = VOTING.say(1, statement=Accuse(0, PROPOSAL))
    *events, said = state.observe(None).events
    typed = hr.Said(seat=1, text=said.text, statement=Accuse(0, attrs.evolve(PROPOSAL, step=0)))
    assert (
        hr.reconstruct(state.game, [*events, typed], random.Random(0)).observe(0).events[-1] == said
    )


def test_every_seat_is_offered_the_same_statements_and_a_spectator_none():
    expected = (
        *map(Accuse, range(5)),
        *map(Vouch, range(5)),
        *map(ClaimRole, ["resistance", "spy"]),
    )
    assert {talk.statements(START.observe(seat)) for seat in range(5)} == {expected}
    assert talk.statements(START.observe(None)) == text.talk_menu(START.observe(None)).choices == ()


@pytest.mark.parametrize("path", ["x", "accuse.5", "accuse.1.99", "claim.0", "accuse+", 3])
def test_the_menu_refuses_a_path_that_it_never_offered(path):
    with pytest.raises(hr.DecodeError):
        text.talk_menu(VOTING.observe(0), path=path)


def test_the_menu_offers_neither_to_accuse_oneself_nor_the_deal_as_a_ground():
    def labels(state, path):
        return [
            choice.label for choice in text.talk_menu(state.observe(1), NAMES, path=path).choices
        ]

    assert labels(VOTING, "accuse") == [*NAMES[2:], "Ann"]
    assert labels(VOTING, "vouch") == [*NAMES[2:], "Ann", "Ben"]
    assert labels(VOTING, "accuse.0") == ["Give no reason", text.describe(PROPOSAL, NAMES)]
    first = text.talk_menu(START.observe(1), path="accuse").choices[0]
    assert text.talk_menu(START.observe(1), path=first.path).move == Accuse(2)


def test_a_path_means_the_same_after_the_step():
    path = text.talk_menu(VOTING.observe(1), path="accuse.0").choices[1].path
    later = VOTING.apply_all(dict.fromkeys(range(5), resistance.Vote(False)))
    assert text.talk_menu(later.observe(1), path=path).move == Accuse(0, PROPOSAL)


@pytest.mark.parametrize(
    ("statement", "line"),
    [
        (Accuse(0), "Ben accused Ann."),
        (Accuse(1), "Ben confessed."),
        (Vouch(1), "Ben claimed to be innocent."),
        (ClaimRole("spy"), "Ben claimed to be a spy."),
        (Vouch(0, PROPOSAL), f"Ben vouched for Ann. Reason: {text.describe(PROPOSAL, NAMES)}"),
    ],
)
def test_a_statement_is_worded_whatever_text_comes_with_it(statement, line):
    bare, worded = talk_of(VOTING.say(1, statement=statement).say(1, "Yes.", statement=statement))
    assert text.describe(bare, NAMES) == line
    assert text.describe(worded, NAMES) == f'{line} Ben said: "Yes."'


@pytest.mark.parametrize(
    ("name", "hidden"),
    [
        ("resistance", ("spies",)),
        ("secret_hitler", ("fascist",)),
        ("secret_night", ("thieves", "spy")),
        ("gruen_rot_schwarz", ("aliens", "activists")),
    ],
)
def test_the_hidden_side_is_the_same_at_every_table_size(name, hidden):
    games = [hr.make(name, players=players) for players in sizes_of(hr.GAMES[name])]
    assert {talk.hidden_teams(game) for game in games} == {hidden}


def test_a_retracted_move_was_never_made():
    rng = random.Random(0)
    for _ in range(30):
        votes = {seat: resistance.Vote(rng.random() < 0.5) for seat in rng.sample(range(5), 4)}
        seat = rng.choice([*votes])
        retracted = VOTING.apply_all(votes).say(0, "Wait").retract(seat, step=1)
        del votes[seat]
        never = VOTING.apply_all(votes).say(0, "Wait")
        assert (retracted, hr.dumps(retracted)) == (never, hr.dumps(never))


def test_only_a_pending_move_can_be_retracted():
    voted = VOTING.apply(3, resistance.Vote(True))
    assert code_of(voted.retract, 2) == code_of(VOTING.retract, 0) == "not_pending"
    assert code_of(voted.retract, 3, step=0) == "stale_step"
    assert code_of(voted.retract, 5) == "bad_seat"
    assert code_of(hr.play(voted, random_bot).retract, 3) == "game_over"
