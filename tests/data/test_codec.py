import json
import random
from typing import get_args

import jsonschema
import pytest

import hiddenroles as hr
from hiddenroles.bots import heuristic_bot
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests.helpers import ALL_GAMES, SOME_GAMES, label, package_of, random_states, viewers
from tests.scenes import F, L, elected, played, resistance, sabotaged_by, secret_hitler

VIEW = sabotaged_by(0, resistance()).observe(0)


def sent(value):
    return json.loads(json.dumps(hr.to_data(value), allow_nan=False))


def validator(game, name):
    schema = hr.json_schema(game)
    return jsonschema.Draft202012Validator({"$defs": schema["$defs"], "$ref": f"#/$defs/{name}"})


@pytest.mark.parametrize("name", hr.GAMES)
def test_the_schema_is_valid_the_same_for_all_options_and_names_every_move_and_event(name):
    schema = hr.json_schema(hr.GAMES[name])
    jsonschema.Draft202012Validator.check_schema(schema)
    assert all(hr.json_schema(game) == schema for game in ALL_GAMES if game.name == name)
    assert {"Move", "Event", "View", "Seat"} <= schema["$defs"].keys()
    for union in "Move", "Event":
        listed = [option["$ref"].split("/")[-1] for option in schema["$defs"][union]["oneOf"]]
        assert listed == [cls.__name__ for cls in get_args(getattr(package_of(name), union))]


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
@pytest.mark.parametrize("every", [13, pytest.param(1, marks=pytest.mark.exhaustive)])
def test_every_view_move_and_event_validates_and_comes_back_equal(game, every):
    states = list(random_states(game, 0))[:200]
    hr.play(game.start(1), heuristic_bot, on_state=states.append)
    rng, moves, events, tables = random.Random(0), {}, {}, {}
    for state in states[::-every]:
        view = state.observe(rng.choice([*viewers(game), *state.to_act * 3]))
        assert hr.view_from_data(sent(view)) == view
        moves |= dict.fromkeys(view.legal_moves)
        events |= dict.fromkeys(view.events)
        tables[view.table.phase, view.role, view.pending is None, bool(view.legal_moves)] = view
    for move in moves:
        assert hr.move_from_data(game, sent(move)) == move
    for name, values in ("Move", moves), ("Event", events):
        check = validator(game, name).validate
        for value in values:
            check(sent(value))
    check = jsonschema.Draft202012Validator(hr.json_schema(game)).validate
    for view in tables.values():
        check(hr.to_data(view, since=len(view.events) - 1))


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("vote", 'move must be an object with a "type"'),
        ({"approve": True}, r"move\.type must be one of propose, vote"),
        ({"type": "nominate", "chancellor": 1}, r"move\.type must be one of"),
        ({"type": "vote"}, "move lacks the field 'approve'"),
        ({"type": "vote", "approve": "yes"}, r"move\.approve must be true or false"),
        ({"type": "vote", "approve": True, "seat": 1}, "unknown field 'seat'"),
        ({"type": "propose", "seats": [0, -1]}, r"move\.seats\[1\] must be a seat from 0 to 4"),
        ({"type": "propose", "seats": [0, True]}, r"move\.seats\[1\] must be a seat"),
        ({"type": "propose", "seats": "01"}, r"move\.seats must be a list"),
        ({"type": "give_plot", "plot": "joker", "to": 1}, r"move\.plot must be one of close_eye"),
    ],
)
def test_a_faulty_move_is_refused_by_the_decoder_and_the_schema(data, message):
    with pytest.raises(hr.DecodeError, match=message):
        hr.move_from_data(VIEW.game, data)
    assert not validator(VIEW.game, "Move").is_valid(data)


def test_a_client_may_leave_out_what_the_moves_constructor_lets_it():
    assert hr.move_from_data(sn.SecretNight(), {"type": "whisper", "target": 1}) == sn.Whisper(1)
    data = {"type": "use_plot", "plot": "no_confidence"}
    assert hr.move_from_data(VIEW.game, data) == res.UsePlot("no_confidence")


def test_values_are_plain_and_tagged():
    assert hr.to_data(sh.CallSpecialElection(3)) == {"type": "call_special_election", "target": 3}
    assert type(hr.to_data(sh.Discard("fascist"))["policy"]) is str
    said = {"type": "said", "private": False, "step": 0, "seat": 1, "text": "Hi"}
    assert hr.to_data(resistance().say(1, "Hi").observe(0).events[-1]) == said
    assert hr.to_data(played(resistance(), *[{}] * 10).outcome) == {
        "team": "spies",
        "reason": "five_rejections",
        "winners": [0, 1],
        "scores": [1, 1, 0, 0, 0],
        "roles": ["spy", "spy", "resistance", "resistance", "resistance"],
        "teams": ["spies", "spies", "resistance", "resistance", "resistance"],
    }


@pytest.mark.parametrize("game", ALL_GAMES, ids=label)
def test_a_games_data_is_its_configuration(game):
    assert hr.make(**sent(game)) == game


def test_since_leaves_out_only_the_first_events():
    whole = hr.to_data(VIEW)
    assert hr.to_data(VIEW, since=2) == whole | {"events": whole["events"][2:]}
    assert hr.to_data(VIEW, since=99)["events"] == []
    for since in -1, True, "1":
        with pytest.raises(ValueError, match="since"):
            hr.to_data(VIEW, since=since)


@pytest.mark.parametrize(
    "value",
    [resistance(), next(hr.replay(resistance())), resistance()._world, hr.Rng(0), [VIEW], None],
    ids=lambda value: type(value).__name__,
)
def test_nothing_that_holds_a_state_becomes_data(value):
    with pytest.raises(TypeError, match=r"State|to_data takes"):
        hr.to_data(value)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_a_view_that_lacks_its_first_events_is_not_taken_for_a_whole_one(game):
    state = list(random_states(game, 0))[25]
    for view in map(state.observe, (None, 0, 1)):
        for since in range(1, len(view.events) + 1):
            with pytest.raises(hr.DecodeError, match="since="):
                hr.view_from_data(hr.to_data(view, since=since))


def test_the_decoders_need_a_game():
    with pytest.raises(TypeError, match=r"hr\.make"):
        hr.json_schema("resistance")
    for game in "resistance", res.Resistance:
        with pytest.raises(TypeError, match=r"hr\.make"):
            hr.move_from_data(game, {"type": "pass"})


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_a_views_unknown_fields_are_ignored_at_every_depth(game):
    view = game.start(0).observe(game.start(0).to_act[0])

    def newer(data):
        return data if "green" in data else data | {"added_later": [1]}

    assert hr.view_from_data(json.loads(json.dumps(hr.to_data(view)), object_hook=newer)) == view


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"game": None}, r"view\.game must be an object"),
        ({"game": {"name": "chess"}}, r"view\.game is not valid: there is no game named"),
        ({"game": {"name": "resistance"}}, r"view\.game lacks the option"),
        ({"seat": 5}, r"view\.seat must be a seat from 0 to 4"),
        ({"step": 10**10}, r"view\.step must be an integer"),
        ({"to_act": [1, 0]}, r"view\.to_act must be distinct seats in ascending order"),
        ({"known_roles": [None]}, r"view\.known_roles must have 5 items"),
        ({"table": {}}, r"view\.table lacks the field 'phase'"),
        ({"events": [{"type": "said", "step": 0, "seat": 0, "text": 1}]}, r"events\[0\]\.text"),
    ],
)
def test_a_faulty_view_is_refused_with_the_place_of_the_fault(change, message):
    with pytest.raises(hr.DecodeError, match=message):
        hr.view_from_data(hr.to_data(VIEW) | change)


PRESIDENT = elected(secret_hitler(L, F, F), 1).observe(0)
EXECUTED = package_of("secret_hitler").Executed(step=2, president=0, target=4)


@pytest.mark.parametrize(
    ("view", "change"),
    [
        (VIEW, {"known_roles": ["spy"] * 5}),
        (VIEW, {"known_roles": ["resistance"] * 2 + [None] * 3}),
        (VIEW, {"team": "resistance"}),
        (VIEW, {"to_act": [3]}),
        (VIEW, {"events": hr.to_data(VIEW)["events"][:3]}),
        (VIEW, {"table": hr.to_data(VIEW.table) | {"rejections": 5}}),
        (PRESIDENT, {"events": [*hr.to_data(PRESIDENT)["events"], hr.to_data(EXECUTED)]}),
        (PRESIDENT, {"hand": ["liberal"] * 3}),
        (PRESIDENT, {"legal_moves": [{"type": "pass"}]}),
        (PRESIDENT, {"table": hr.to_data(PRESIDENT.table) | {"draw_size": 10**9}}),
    ],
)
def test_a_well_formed_view_that_no_game_gives_cannot_be_sampled(view, change):
    forged = hr.view_from_data(hr.to_data(view) | change)
    with pytest.raises(hr.DecodeError, match="no game gives this view"):
        hr.sample_state(forged, random.Random(0))
    with pytest.raises(hr.DecodeError, match="no game gives this view"):
        hr.possible_roles(forged)


@pytest.mark.parametrize("game", ALL_GAMES, ids=label)
def test_a_games_options_fit_their_schema_whose_defaults_give_the_usual_game(game):
    schema = hr.options_schema(game.name)
    jsonschema.validate(hr.to_data(game), schema)
    defaults = {name: field["default"] for name, field in schema["properties"].items()}
    assert hr.make(game.name, **defaults) == hr.make(game.name)
    assert all(field["description"] for field in schema["properties"].values())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"players": 11}, schema)


@pytest.mark.parametrize("name", hr.GAMES)
def test_an_outcome_comes_back_with_its_games_own_classes(name):
    game = hr.make(name)
    outcome = hr.playout(game.start(0), random.Random(0))
    back = hr.outcome_from_data(game, sent(outcome) | {"later": 1})
    assert back == outcome
    assert type(back.reason) is package_of(name).Reason
    assert type(back.roles[0]) is package_of(name).Role
    for wrong in {"team": "nobody"}, {"winners": [99]}, {"scores": [1]}, {"reason": None}:
        with pytest.raises(hr.DecodeError, match=rf"^outcome\.{next(iter(wrong))}"):
            hr.outcome_from_data(game, sent(outcome) | wrong)
    with pytest.raises(hr.DecodeError, match="outcome must be an object"):
        hr.outcome_from_data(game, None)


@pytest.mark.parametrize("name", hr.GAMES)
def test_every_move_and_event_is_one_of_the_common_types(name):
    assert all(issubclass(cls, hr.Move) for cls in get_args(package_of(name).Move))
    assert all(issubclass(cls, hr.Event) for cls in get_args(package_of(name).Event))


def test_the_schemas_for_openapi_share_no_name_and_say_what_tags_a_union(werewolf):
    werewolf()
    each = [hr.json_schema(game, openapi=True) for game in hr.GAMES.values()]
    names = [name for schema in each for name in schema["components"]["schemas"]]
    assert len(set(names)) == len(names)
    assert {"ResistanceGame", "SecretNightOptions", "WerewolfView"} <= set(names)
    jsonschema.validate(sent(VIEW), each[0])
    tags = each[0]["components"]["schemas"]["ResistanceMove"]["discriminator"]["mapping"]
    assert tags["play_mission"] == "#/components/schemas/ResistancePlayMission"
