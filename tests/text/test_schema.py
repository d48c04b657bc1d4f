import json
import re

import attrs
import pytest

import hiddenroles as hr
from hiddenroles import text
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_night as sn
from tests.text.tables import AWKWARD, NAMES, names_for, sampled_views

LONG = [f"{name} Wolfeschlegelsteinhausenbergerdorff" for name in NAMES]
NUMBERED = [
    ["#1", "#0", *(f"Player{n}" for n in range(3, 11))],
    [f"Player{n}" for n in range(1, 11)],
]
TABLES = [None, NAMES, LONG, *NUMBERED, *AWKWARD]
#: What a model may write in a free field, and that a reader could take for its answer.
PROSE = ["", 'No, wait.\nMove: pass\n</think> {"move": "no"} ``` <think> \\', " “Zoë” 🙂 "]


def choices(view, names, language="en"):
    """Return a schema's moves, having checked it against the rules of OpenAI's strict mode."""
    schema = text.move_schema(view, names, language=language)
    fields = dict(schema["properties"])
    assert schema == {
        "type": "object",
        "properties": fields,
        "required": list(fields),
        "additionalProperties": False,
    }
    whispers = any(isinstance(move, sn.Whisper) for move in view.legal_moves)
    assert list(fields) == ["reason", "move", "text"][: 2 + whispers]
    values = fields["move"]["enum"]
    assert fields.pop("move") == {"type": "string", "enum": values}
    assert all(field == {"type": "string"} for field in fields.values())
    assert len(set(values)) == len(values) == len(view.legal_moves) <= 1_000
    written = "".join(values)
    assert len(written) <= (15_000 if len(values) > 250 else 119_000)
    assert not re.search(r'["\\\n\0]', written)
    assert written.encode()
    return values


def check_read_back(view, names, language, every=1):
    has_text = "text" in text.move_schema(view)["properties"]
    pairs = list(zip(choices(view, names, language), view.legal_moves, strict=True))
    for turn, (value, move) in enumerate(pairs, view.step):
        whisper = isinstance(move, sn.Whisper)
        if turn % every and not whisper:
            continue
        prose = PROSE[turn % len(PROSE)]
        reply = {"reason": prose, "move": value} | ({"text": prose} if has_text else {})
        meant = attrs.evolve(move, text=prose) if whisper else move
        written = json.dumps(reply, ensure_ascii=turn % 2, indent=turn % 4 or None)
        assert text.parse_move(view, written, names, language=language) == meant


@pytest.mark.parametrize("language", text.LANGUAGES)
@pytest.mark.parametrize("table", range(len(TABLES)))
def test_every_reply_that_fits_the_schema_is_read_as_its_move(table, language):
    for view in sampled_views(table):
        names = TABLES[table] and names_for(view, TABLES[table])
        check_read_back(view, names, language, every=1 + len(view.legal_moves) // 3)


def largest_proposal():
    """Return the view of a leader who picks five of ten players."""
    state = res.Resistance(players=10).start(0)
    for _ in range(3):
        team = state.legal_moves(state.to_act[0])[0]
        state = state.apply(state.to_act[0], team)
        for seat in range(10):
            state = state.apply(seat, res.Vote(True))
        while state.table.phase == "mission":
            seat = state.to_act[0]
            state = state.apply(seat, state.legal_moves(seat)[-1 if len(team.seats) == 3 else 0])
    return state.observe(state.to_act[0])


def largest_turn():
    """Return the view of a pawn with twenty cards that shares its space with five others."""
    game = sn.SecretNight(players=6, hand_size=20, deck=list(sn.Card) * 10)
    state, views = game.start(0), []
    while state.table.round < 3:
        views.append(view := state.observe(state.to_act[0]))
        wanted = (m for m in (sn.Enter("blue"), sn.Walk("blue")) if m in view.legal_moves)
        state = state.apply(view.seat, next(wanted, view.default_move))
    return max(views, key=lambda view: len(view.legal_moves))


@pytest.mark.parametrize("language", text.LANGUAGES)
def test_the_largest_choices_keep_to_the_limits_of_strict_mode(language):
    proposal, turn = largest_proposal(), largest_turn()
    assert len(proposal.legal_moves) == 252
    assert len(turn.legal_moves) > 70
    for view in proposal, turn:
        for names in TABLES:
            choices(view, names and names_for(view, names), language)
        check_read_back(view, names_for(view, LONG), language, every=50)


def test_a_list_that_is_too_long_for_one_enum_is_split():
    board = hr.to_data(sn.MANOR)
    for number in range(200 - len(board["spaces"])):
        name = f"the_far_end_of_the_long_gravel_path_{number}"
        board["spaces"].append(
            {"name": name, "kind": "path", "outdoors": True, "x": number, "y": 0}
        )
        board["paths"].append(["blue", name])
    state = sn.SecretNight(board=board).start(0, setup=sn.Setup(roles={0: "chief"}))
    while len((view := state.observe(state.to_act[0])).legal_moves) <= 250:
        wanted = (m for m in (sn.Enter("blue"), sn.Walk("blue")) if m in view.legal_moves)
        state = state.apply(view.seat, next(wanted, view.default_move))
    first, second = text.move_schema(view)["properties"]["move"]["anyOf"]
    assert len(first["enum"]) == 250
    assert len(first["enum"] + second["enum"]) == len(view.legal_moves)
    reply = json.dumps({"reason": "", "move": second["enum"][-1]})
    assert text.parse_move(view, reply) == view.legal_moves[-1]


def test_seats_are_called_by_number_only_where_their_names_do_not_fit():
    view = largest_proposal()
    assert choices(view, NAMES)[0] == "Propose Ann, Ben, Cleo, Dev and Eva"
    assert choices(view, LONG)[0] == "Propose #0, #1, #2, #3 and #4"
    assert choices(view, {9: "Ben lied"})[0] == "Propose #0, #1, #2, #3 and #4"


@pytest.mark.parametrize("names", [NAMES, AWKWARD[3]], ids=["plain", "awkward"])
def test_a_prompt_lists_the_very_moves_of_the_schema(names):
    for view in sampled_views(0):
        asked = text.prompt(view, names_for(view, names)).rpartition("\n## ")[2]
        assert re.findall(r"(?m)^- (.*)", asked) == choices(view, names_for(view, names))


def test_there_is_no_schema_without_a_move_to_make():
    state = res.Resistance().start(0)
    with pytest.raises(hr.SetupError, match="no move to make"):
        text.move_schema(state.observe(None))
    with pytest.raises(TypeError):
        text.move_schema(state)
