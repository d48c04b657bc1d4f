import contextlib
import json
import pickle
import typing

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hiddenroles as hr
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from hiddenroles.text import LANGUAGES, describe, parse_move
from tests.helpers import finished
from tests.text.tables import AWKWARD, NAMES, names_for, sampled_views, varied_views


def offering(name, *moves):
    """Return seat 0's view with these moves on offer."""
    return attrs.evolve(hr.make(name).start(0).observe(0), legal_moves=moves)


TEAM = res.Resistance().start(0, setup=res.Setup(leader=0)).observe(0)
NOMINATE = sh.SecretHitler().start(0, setup=sh.Setup(president=0)).observe(0)
CHIEF = sn.SecretNight().start(0, setup=sn.Setup(roles={0: "chief"})).observe(0)
VOTE = offering("resistance", res.Vote(False), res.Vote(True))
JA = offering("secret_hitler", sh.Vote(False), sh.Vote(True))
LOYAL = offering("resistance", res.PlayMission(True))
SPY = offering("resistance", res.PlayMission(True), res.PlayMission(False))
WINDOW = offering("resistance", res.Pass(), res.UsePlot("no_confidence"))
DISCARD = offering("secret_hitler", sh.Discard("fascist"), sh.Discard("liberal"))
ENACT = offering("secret_hitler", sh.Enact("liberal"), sh.Enact("fascist"), sh.ProposeVeto())
VETO = offering("secret_hitler", sh.AnswerVeto(False), sh.AnswerVeto(True))
CLAIM = offering("secret_hitler", sh.Pass(), *map(sh.ClaimPolicies, range(4)))
REPORT = offering("gruen_rot_schwarz", *map(grs.Report, range(1, 21)))
NIGHT = offering("gruen_rot_schwarz", grs.Pass(), *map(grs.Murder, range(1, 7)))
COMPANY = offering(
    "secret_night",
    *(sn.EndTurn(), sn.Whisper(1), sn.Whisper(2), sn.Inspect(1), sn.Inspect(2)),
    *(sn.OfferTrade(1, "car_key"), sn.Drink("tea"), sn.Escape(), sn.Escape(1)),
)


def read(view, text, names=NAMES):
    return parse_move(view, text, names_for(view, names))


def refusal(view, text, names=NAMES):
    with pytest.raises(hr.DecodeError) as caught:
        read(view, text, names)
    return str(caught.value)


def short(value):
    return ascii(value)[:50] if isinstance(value, str) else ""


def test_the_sampled_views_offer_every_kind_of_move():
    offered = {type(move) for view in varied_views() for move in view.legal_moves}
    assert offered == {kind for game in (res, sh, sn, grs) for kind in typing.get_args(game.Move)}


def some_moves(view):
    """Return one move of each kind, which differs from view to view, or both of a pair."""
    moves = view.legal_moves
    turn = view.step % len(moves)
    return moves if len(moves) <= 2 else {type(m): m for m in moves[turn:] + moves[:turn]}.values()


@pytest.mark.parametrize(("turn", "names"), list(enumerate([None, NAMES, *AWKWARD])))
@pytest.mark.parametrize("every", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_every_described_move_reads_back(turn, names, every):
    for view in varied_views() if every else sampled_views(turn):
        given_names = names and names_for(view, names)
        for move in some_moves(view):
            assert parse_move(view, describe(move, given_names), given_names) == move


@pytest.mark.parametrize(("turn", "names"), [(6, None), (7, NAMES), (8, AWKWARD[0])])
def test_a_described_move_reads_back_in_any_case_and_dress(turn, names):
    for view in sampled_views(turn):
        given_names = names and names_for(view, names)
        for move in some_moves(view):
            text = f"  {describe(move, given_names).upper().replace(' ', '  ')}!"
            assert parse_move(view, text, given_names) == move


def test_the_json_of_every_move_reads_back():
    for view in sampled_views(9):
        for move in some_moves(view):
            assert read(view, json.dumps(hr.to_data(move)), AWKWARD[1]) == move


def test_a_move_that_is_not_on_offer_is_never_read_as_another():
    everything = {}
    for view in varied_views():
        everything.setdefault(view.game.name, {}).update({type(m): m for m in view.legal_moves})
    for view in {(v.game.name, v.table.phase): v for v in varied_views()}.values():
        for move in everything[view.game.name].values():
            with contextlib.suppress(hr.DecodeError):
                assert parse_move(view, describe(move)) == move


DRESSES = [
    "{}",
    "  {} \n",
    "{}.",
    "{}!!",
    "**{}**",
    "*{}*.",
    "`{}`",
    "__{}__",
    '"{}"',
    "'{}'",
    "“{}”",
    "- {}",
    "* **{}**",
    "1. {}",
    "> {}",
    "## {}",
    "```\n{}\n```",
    "```text\n{}\n```",
    "```json\r\n{}\r\n```",
    "```{}```",
    "\ufeff{}",
    "Move: {}",
    "**Move:** {}",
    "**Final answer**: `{}`",
    "My move:\n{}",
    "Action:\n```\n{}\n```",
    "Ben is suspicious, and Cleo is not.\n\nMove: {}",
    "Move: {}\nReason: Ben is suspicious.",
    "Here is my choice:\n```\n{}\n```",
    "## Decision\n**Move:** {}\n\n**Reasoning:**\n- Not Ben.\n- Wait, or Cleo?",
    "Move: {} / Reason: we cannot wait",
    "I have thought.\n```\nMove: {}\n```",
    "I have thought. <answer>{}</answer>",
    "<think>Move: something else</think>\n{}",
]


@pytest.mark.parametrize("dress", DRESSES, ids=short)
@pytest.mark.parametrize(
    ("view", "move"),
    [
        (TEAM, res.Propose([1, 3])),
        (JA, sh.Vote(False)),
        (CHIEF, sn.Walk("room_f")),
        (COMPANY, sn.Whisper(2, "It's *me*.")),
    ],
    ids=short,
)
def test_markdown_labels_and_reasoning_around_a_move_do_not_matter(view, move, dress):
    assert read(view, dress.format(describe(move, NAMES))) == move
    if not dress.startswith(("{}.", "{}!")):
        assert read(view, dress.format(json.dumps(hr.to_data(move)))) == move


FORMS = [
    (VOTE, res.Vote(True), "yes|Y|ja|JA!|approve|I vote yes|Yes, I approve.|vote for|👍|Vote: yes"),
    (VOTE, res.Vote(False), "no|n|Nein.|reject|I vote no|I don't approve|I don’t approve of this"),
    (VOTE, res.Vote(False), "I do not approve|I won't support this team|No, I cannot accept it"),
    (VOTE, res.Vote(False), "vote against|I will not vote for this team"),
    (VOTE, res.Vote(False), "I'm voting no|**Answer**\nno|Move - reject the proposed team"),
    (VOTE, res.Vote(False), "No, too risky|I could be wrong\nMove: no"),
    (VOTE, res.Vote(True), "Yes, this team looks clean|What now?\nMove: yes"),
    (JA, sh.Vote(True), "ja|yes|Ja!|vote ja|ＹＥＳ|Ben seems fine.\nVote: Ja"),
    (TEAM, res.Propose([0, 3]), "0 3|3, 0|[3, 0]|Dev and Ann|dev & ann|Dev + 0|seats 0 and 3"),
    (TEAM, res.Propose([0, 3]), "me and Dev|Dev and I|I propose myself and @Dev|- Ann\n- Dev"),
    (TEAM, res.Propose([0, 3]), "1. Dev\n2. Ann|Team: Ann (seat 0), Dev (3)|Move:\n- Ann\n- Dev"),
    (NOMINATE, sh.Nominate(2), "Cleo|2|#2|seat 2|Seat two|seat2|player 2|٢|I nominate cleo"),
    (NOMINATE, sh.Nominate(2), "Chancellor: Cleo|seat 2 (Cleo)|2: Cleo|My move is Cleo|Cl\u200beo"),
    (SPY, res.PlayMission(False), "fail|Failure|I play a fail card|sabotage the mission"),
    (LOYAL, res.PlayMission(True), "success|succeed|pass"),
    (WINDOW, res.UsePlot("no_confidence"), "use|No Confidence|play no_confidence|use it"),
    (WINDOW, res.Pass(), "pass|keep it|Keep No Confidence|I don't want to use it"),
    (DISCARD, sh.Discard("fascist"), "fascist|discard fascist|I'll discard the Fascist tile"),
    (DISCARD, sh.Discard("fascist"), "Move: red\nReason: it is bad"),
    (ENACT, sh.Enact("liberal"), "liberal|enact the liberal one|play lib"),
    (ENACT, sh.ProposeVeto(), "veto|I propose a veto"),
    (VETO, sh.AnswerVeto(False), "no|no veto|I don't agree to the veto|refuse"),
    (CLAIM, sh.ClaimPolicies(2), "2|two|claim 2 liberals|I had 2 liberal and 1 fascist"),
    (CLAIM, sh.ClaimPolicies(1), "2 fascist|rbr|L F F|2F 1L|red, red, blue"),
    (CLAIM, sh.ClaimPolicies(0), "0|no liberals|zero liberal"),
    (CLAIM, sh.Pass(), "pass|no claim|say nothing"),
    (REPORT, grs.Report(12), "12|ok 12|twelve|report 12|I rolled a 12."),
    (NIGHT, grs.Murder(3), "Dev|kill 3|murder dev"),
    (NIGHT, grs.Pass(), "pass|sleep|do nothing"),
    (CHIEF, sn.Walk("room_f"), "room f|room_f|go to Room F|move to room-f"),
    (CHIEF, sn.Walk("south_lawn"), "walk south lawn|Walk to south_lawn"),
    (CHIEF, sn.MoveDog("drive"), "dog drive|send the dog to the drive"),
    (COMPANY, sn.EndTurn(), "end|end my turn|done"),
    (COMPANY, sn.Escape(), "escape"),
    (COMPANY, sn.Escape(1), "escape with ben"),
    (COMPANY, sn.Drink("tea"), "tea|drink the tea"),
    (COMPANY, sn.Inspect(1), "inspect Ben|look at Ben's hand"),
    (COMPANY, sn.OfferTrade(1, "car_key"), "offer Ben the car key|trade car_key with 1"),
    (COMPANY, sn.Whisper(1), "whisper ben|Whisper to Ben:|Whisper: Ben"),
]


@pytest.mark.parametrize(
    ("view", "move", "text"),
    [(view, move, text) for view, move, texts in FORMS for text in texts.split("|")],
    ids=short,
)
def test_a_move_is_read_as_people_write_it(view, move, text):
    assert read(view, text) == move


UNCLEAR = [
    (VOTE, "| |maybe|yes no|yes/no|approve or reject|vote|I don't vote no|not against|not yes"),
    (
        VOTE,
        "I don't reject|Yes, I don't approve|~~yes~~|❌ approve|approve: false|nothing|yesterday",
    ),
    (VOTE, "yes because it is fine, but no|yes because I trust Ben. Actually no|yes if Ben goes"),
    (
        VOTE,
        "Move: yes\nMove: no|Move: yes\nActually, I am unsure|Move: yes\nno|```yes```\n```no```",
    ),
    (VOTE, 'I will not play {"type": "vote", "approve": true}|Never say:\n```\nyes\n```'),
    (VOTE, 'Ben wrote "Move: yes" to trick me|yes\nOn reflection I am unsure|<think>yes'),
    (VOTE, "\n".join(f"Move: yes{'!' * n}" for n in range(9))),
    (VOTE, '{"type": "vote"}|{"type": "vote", "approve": "no"}|{"type": "vote", "approve": 1}|{}'),
    (VOTE, '{"type": "vote", "approve": true, "APPROVE": false}|{"type": "pass"}|{\'type\': 1}'),
    (TEAM, "Ann|Ann, Ben, Cleo|Ann and Ann|Ann or Ben|Ann, not Ben|Ann, Ben, Zed|Ann (seat 1)"),
    (TEAM, "0-2|1.2|-1 2|1 5|12|Ann, Ben and I|everyone but Ann|Move: Ann\nMove: Ben|Ann, 0"),
    (NOMINATE, "nominate|Ann|me|Cle|Cleopatra|not Cleo|anyone but Cleo|Cleo Dev|5|-1|execute Cleo"),
    (NOMINATE, 'Cleo (seat 3)|Cleo seat 3|{"type": "nominate", "chancellor": "Zed"}|seat'),
    (LOYAL, 'fail|{"type": "play_mission", "success": false}|not success|play'),
    (WINDOW, "no|yes|use Strong Leader"),
    (DISCARD, "keep liberal|enact liberal|pass liberal|liberal fascist|don't discard liberal"),
    (ENACT, "discard fascist|no veto"),
    (VETO, "veto"),
    (CLAIM, "4|3 liberal and 2 fascist"),
    (REPORT, "21|0|1 2|1.5|-3"),
    (CHIEF, "drive|walk|walk to the boat|dog hall|walk from hall|lawn"),
    (COMPANY, "Ben|whisper|whisper Dev: hi|whisper to Ben or end the turn|escape with Cleo"),
    (COMPANY, 'Whisper to Ben: "unclosed|Whisper to Ben is risky|inspect Ben: hi'),
]


@pytest.mark.parametrize(
    ("view", "text"),
    [(view, text) for view, texts in UNCLEAR for text in texts.split("|")],
    ids=short,
)
def test_an_unclear_answer_is_refused_with_a_move_that_would_do(view, text):
    message = refusal(view, text)
    assert any(describe(move, NAMES) in message for move in view.legal_moves)


def test_an_ambiguous_answer_is_told_only_the_moves_that_it_could_mean():
    assert refusal(COMPANY, "Cleo").endswith("Whisper to Cleo | Inspect a card of Cleo")


def test_a_bare_value_is_not_given_to_a_rarer_kind_of_move():
    # The fountain is too far to walk to, and is more likely a slip than an order to the dog.
    view = offering("secret_night", sn.Walk("hall"), sn.MoveDog("fountain"))
    assert read(view, "hall") == sn.Walk("hall")
    assert "Move the dog to the fountain" in refusal(view, "fountain")


def test_a_card_that_cannot_be_played_is_not_offered_in_trade_instead():
    view = offering("secret_night", sn.EndTurn(), sn.OfferTrade(1, "steal"))
    assert "Offer Steal to Ben in trade" in refusal(view, "steal Ben")


def test_hundreds_of_moves_make_no_long_message():
    view = res.Resistance(players=10).start(0, setup=res.Setup(leader=0)).observe(0)
    message = refusal(view, "whoever")
    assert "one of 120 moves" in message
    assert len(message) < 400


@pytest.mark.parametrize(
    ("names", "text", "seat"),
    [
        (["Bo", "Ann", "Ann Marie", "Marie", "Eva"], "ann", 1),
        (["Bo", "Ann", "Ann Marie", "Marie", "Eva"], "nominate ANN  MARIE.", 2),
        (["Bo", "Ben", "Ann Marie", "Dev", "Eva"], "Ann", None),
        (["Bo", "Zoë", "José", "Łukasz", "İpek"], "zoe", 1),
        (["Bo", "Zoë", "José", "Łukasz", "İpek"], "JOSE\u0301", 2),
        (["Bo", "Zoë", "José", "Łukasz", "İpek"], "lukasz", 3),
        (["Bo", "Zoë", "José", "Łukasz", "İpek"], "ipek", 4),
        (["Bo", "Jürgen", "José", "Łukasz", "İpek"], "juergen", 1),
        (["Bo", "Zoë", "Zoe", "José", "Josè"], "zoë", 1),
        (["Bo", "Zoë", "Zoe", "José", "Josè"], "zoe", 2),
        (["Bo", "Zoë", "Zoe", "José", "Josè"], "jose", None),
        (["Bo", "李雷", "Дима", "अनिल", "Strauß"], "李雷。", 1),
        (["Bo", "李雷", "Дима", "अनिल", "Strauß"], "ДИМА", 2),
        (["Bo", "李雷", "Дима", "अनिल", "Strauß"], "अनिल", 3),
        (["Bo", "李雷", "Дима", "अनिल", "Strauß"], "अनल", None),
        (["Bo", "李雷", "Дима", "अनिल", "Strauß"], "STRAUSS", 4),
        (["Bo", "O'Neil", "Smith, J.", "🙂", "gpt-4.1"], "o’neil", 1),
        (["Bo", "O'Neil", "Smith, J.", "🙂", "gpt-4.1"], "smith j", 2),
        (["Bo", "O'Neil", "Smith, J.", "🙂", "gpt-4.1"], "🙂", 3),
        (["Bo", "O'Neil", "Smith, J.", "🙂", "gpt-4.1"], "GPT-4.1", 4),
        (["Ann", "Ann", "ANN", "Dev", "Eva"], "Ann", None),
        (["Ann", "Ann", "Cleo", "Dev", "Eva"], "Ann", None),
        (["Ann", "Ann", "ANN", "Dev", "Eva"], "ann (2)", 2),
        (["Ann", "Ann", "ANN", "Dev", "Eva"], "ann seat 1", 1),
        (["Bo", "3", "2", "Dev", "Seat 1"], "3", None),
        (["Bo", "3", "2", "Dev", "Seat 1"], "2", 2),
        (["Bo", "3", "2", "Dev", "Seat 1"], "seat 3", 3),
        (["Bo", "3", "2", "Dev", "Seat 1"], "seat 1", 1),
        (["Bo", "Will", "Nominate", "Chancellor", "me"], "I will nominate Will", 1),
        (["Bo", "Will", "Nominate", "Chancellor", "me"], "nominate nominate as chancellor", 2),
        (["Bo", "Will", "Nominate", "Chancellor", "me"], "chancellor", 3),
        (["Bo", "Will", "Nominate", "Chancellor", "me"], "me", None),
        (["Bo", "Will", "Cleo", "Dev", "Eva"], "Will and Cleo", None),
        ([f"Player {n}" for n in range(1, 6)], "player 2", 1),
    ],
    ids=short,
)
def test_a_name_means_one_seat_or_is_refused(names, text, seat):
    if seat is None:
        assert "answer with" in refusal(NOMINATE, text, names)
    else:
        assert read(NOMINATE, text, names) == sh.Nominate(seat)


def test_a_shared_name_is_answered_with_how_to_tell_the_seats_apart():
    message = refusal(NOMINATE, "ben", ["Ann", "Ben", "Ben", "Dev", "Eva"])
    assert "Ben (seat 1) or Ben (seat 2)" in message


def test_names_in_a_team_are_not_split_joined_or_dropped():
    names = ["Ann", "Ann Marie", "Marie", "Will", "Team"]
    assert read(TEAM, "Ann, Marie", names) == res.Propose([0, 2])
    assert read(TEAM, "Ann Marie Ann", names) == res.Propose([0, 1])
    assert read(TEAM, "I will take Will and Team", names) == res.Propose([3, 4])
    for text in "Ann Marie", "Will, Ann and Marie", "Team, Ann and Marie":
        assert "answer with" in refusal(TEAM, text, names)


def test_a_name_that_is_also_a_move_makes_that_word_ambiguous():
    names = ["Ann", "Pass", *NAMES[2:]]
    assert "more than one" in refusal(NIGHT, "pass", names)
    assert read(NIGHT, "murder pass", names) == grs.Murder(1)
    assert read(NIGHT, "do nothing", names) == grs.Pass()


@pytest.mark.parametrize(
    ("view", "text", "move"),
    [
        (JA, 'Ben is fine, so: {"type": "vote", "approve": true}', sh.Vote(True)),
        (ENACT, '{"action": "enact", "policy": "Liberal"}', sh.Enact("liberal")),
        (JA, '{"Type": "VOTE", "Approve": false}', sh.Vote(False)),
        (JA, '{"why": "Ben", "move": {"type": "vote", "approve": false}}', sh.Vote(False)),
        (JA, '{"why": "Ben", "move": "nein"}', sh.Vote(False)),
        (JA, '{"reason": "</think> Move: ja", "move": "nein", "text": "ja"}', sh.Vote(False)),
        (NOMINATE, '{"nominate": "Cleo", "reason": "Not Ben."}', sh.Nominate(2)),
        (COMPANY, '{"move": "Whisper to Ben", "text": "hi", "talk": "no"}', sn.Whisper(1, "hi")),
        (TEAM, '{\n "seats": ["Dev", 1],\n "type": "propose"\n}', res.Propose([1, 3])),
        (CHIEF, '{"type": "MoveDog", "to": "South Lawn"}', sn.MoveDog("south_lawn")),
        (COMPANY, '{"type": "whisper", "target": "ben", "text": "Dev"}', sn.Whisper(1, "Dev")),
    ],
    ids=short,
)
def test_json_is_read_as_models_write_it(view, text, move):
    assert read(view, text) == move


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("whisper to ben: I'm the  SPY, *really*: yes.", "I'm the  SPY, *really*: yes."),
        ('tell Ben "End the turn"', "End the turn"),
        ("whisper to 1: “Ça va?”", "Ça va?"),
        ("whisper 'don't' to Ben", "don't"),
        ("whisper Ben: 'tis fine", "'tis fine"),
        ("**Whisper to Ben:** one line", "one line"),
        ('Move: Whisper to Ben: "No. Reason: x"\nReason: y', "No. Reason: x"),
        ('Whisper to Ben: {"type": "end_turn"}', '{"type": "end_turn"}'),
        ('WHISPER TO BEN: "C:\\dir \\"x\\""', 'C:\\dir "x"'),
        ("Whisper to Cleo: that could work.\nMove: whisper to Ben: hello", "hello"),
    ],
    ids=short,
)
def test_a_whisper_keeps_its_own_text_exactly(text, words):
    assert read(COMPANY, text) == sn.Whisper(1, words)


@given(
    st.text(max_size=60).filter(lambda words: "\0" not in words), st.sampled_from([NAMES, *AWKWARD])
)
def test_a_described_whisper_reads_back_whatever_its_text(words, names):
    move = sn.Whisper(1, words)
    assert read(COMPANY, describe(move, names), names) == move


def test_the_longest_whisper_reads_back_and_a_longer_one_is_refused():
    move = sn.Whisper(1, "\U000e0001" * 4000)
    assert read(COMPANY, describe(move, NAMES)) == move
    assert read(COMPANY, json.dumps(hr.to_data(move))) == move
    assert "4,000" in refusal(COMPANY, "whisper Ben: " + "x" * 4001)
    assert "surrogate" in refusal(COMPANY, 'whisper Ben: "\\ud800"')


def test_a_colon_shows_where_a_name_ends_and_a_whisper_begins():
    names = ["Bo", "Ann", "Ann Marie", "Dev"]
    assert "answer with" in refusal(COMPANY, "whisper Ann Marie is a thief", names)
    assert read(COMPANY, "whisper Ann: Marie lies", names) == sn.Whisper(1, "Marie lies")
    names = ["Bo", "Ann", "Ann: x", "Dev"]
    assert read(COMPANY, 'whisper to "Ann: x" (seat 2): hi', names) == sn.Whisper(2, "hi")


def test_spaces_of_a_users_board_read_back_however_alike_they_are():
    spaces = ["a_b", "a b", "Hall", "hall", "blue", "blue_entrance", "room_a", "room A", '"', "7"]
    view = offering("secret_night", *map(sn.Walk, spaces))
    assert [read(view, describe(move)).to for move in view.legal_moves] == spaces
    assert "more than one" in refusal(view, "HALL")


def test_a_seat_with_no_move_is_told_so():
    assert "no move" in refusal(hr.make("gruen_rot_schwarz").start(0).observe(None), "pass")
    assert "over" in refusal(finished(hr.make("resistance"), 0).observe(0), "yes")


@pytest.mark.parametrize("text", [None, b"yes", 3, ["yes"]])
def test_what_is_not_text_is_a_decode_error(text):
    assert "must be a str" in refusal(VOTE, text)


@pytest.mark.parametrize(
    "text",
    [
        "yes " * 3_000_000,
        "yes because " + "so " * 2_000 + "actually no",
        '{"a":' * 15_000 + "1" + "}" * 15_000,
        "[" * 100_000,
        "9" * 100_000,
        '{"type": "propose", "seats": [' + "9" * 50_000 + "]}",
        "a" + "\u0301\u0316" * 49_000,
        "Move:" * 20_000,
        "```" * 33_000,
        "whisper Ben" + " :" * 49_000,
        '{"move": ' + json.dumps('{"move": "end"}') + "}",
    ],
    ids=short,
)
def test_huge_or_deeply_nested_input_is_refused_in_a_short_message(text):
    for view in TEAM, VOTE, COMPANY:
        assert len(refusal(view, text)) < 1_000


SCRAPS = [*NAMES[:3], *"{}[]()\"'`*:,\n\\ ", "```", "Move:", "seat", "1", "yes", "not", "whisper"]
SCRAPS += ['"type"', '"move"', '"vote"', "true", "\x1b", "\ud800", "<think>", "because", "to", "I"]
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=30)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(SCRAPS),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(ANY_TEXT, inner, max_size=2),
    max_leaves=5,
)


@settings(max_examples=150)
@given(st.data())
def test_any_text_gives_a_legal_move_or_a_printable_decode_error(data):
    view = data.draw(st.sampled_from([TEAM, VOTE, COMPANY, CHIEF, CLAIM, NIGHT]))
    move = data.draw(st.sampled_from(view.legal_moves))
    fields = hr.to_data(move)
    changes = st.dictionaries(st.sampled_from([*fields, "move"]), JSON, max_size=2)
    scraps = st.sampled_from([*SCRAPS, describe(move)]) | ANY_TEXT
    text = data.draw(
        st.builds(str.join, st.sampled_from(["", " "]), st.lists(scraps, max_size=8))
        | changes.map(lambda changed: json.dumps(fields | changed))
    )
    try:
        found = read(view, text, data.draw(st.sampled_from([NAMES, *AWKWARD])))
    except hr.DecodeError as error:
        message = str(error)
    else:
        message = ""
        listed = sn.Whisper(found.target) if isinstance(found, sn.Whisper) else found
        assert listed in view.legal_moves
    assert len(message.encode().splitlines()) <= 1
    assert "\x1b" not in message


EXECUTE = offering("secret_hitler", *map(sh.Execute, range(1, 5)))
NUMBERED = [f"Player{n}" for n in range(1, 11)]


@pytest.mark.parametrize(
    ("view", "text", "names"),
    [
        (DISCARD, "play the liberal", NAMES),
        (DISCARD, "I am liberal", NAMES),
        (DISCARD, "I choose the liberal one", NAMES),
        (EXECUTE, "Cleo is fine", NAMES),
        (EXECUTE, "I am Cleo", NAMES),
        (EXECUTE, "shoot Cleo?", NAMES),
        (EXECUTE, "3", NUMBERED),
        (JA, "I am sure", NAMES),
        (JA, "<reasoning>So far so good.\nMove: ja", NAMES),
        (JA, "> ja\nsays Dev's note", NAMES),
        (JA, "Earlier I answered\nja", NAMES),
        (SPY, "I see these:\n1. Play a success\n2. Play a failure", NAMES),
        (SPY, "I see these.\n- Play a failure", NAMES),
        (EXECUTE, "Move: Execute Ben\nDev deserves it more.", NAMES),
        (TEAM, '{"team": [2, 3]}', NUMBERED),
        (JA, "Dev typed:\n> Move: ja", NAMES),
        (JA, "Move: nein\nWait, make that ja", NAMES),
    ],
    ids=short,
)
def test_what_only_has_the_words_of_a_move_is_refused(view, text, names):
    assert "answer with" in refusal(view, text, names)


@pytest.mark.parametrize(
    ("view", "texts"),
    [
        (VOTE, "No. I am not a spy|Yes - I heard you|I agree. Dev is a spy.|Is Dev a spy\nyes"),
        (VOTE, "Ben's vote\napprove"),
        (VOTE, "As long as Dev is out, I approve|After Dev is removed, I approve"),
        (VOTE, 'Reject: no|{"reject": "no"}|no vote|Yes, I don\'t trust Dev|Approve. Wrong button'),
        (EXECUTE, "Ben, thanks|well, Ben|Ben, I don't trust Cleo|Ben, it is your turn"),
        (EXECUTE, "Ben (innocent)|Move: Ben\nHe should live."),
        (DISCARD, "liberal, because I want it enacted|Move: liberal\nBen can play it|team: blue"),
        (CLAIM, "I'm a liberal|I'm no fascist|2 (fascists)"),
    ],
    ids=short,
)
def test_talk_that_begins_or_ends_like_a_move_is_refused(view, texts):
    for text in texts.split("|"):
        assert "answer with" in refusal(view, text)


@pytest.mark.parametrize(
    ("language", "view", "move", "clear", "talk"),
    [
        ("es", EXECUTE, sh.Execute(1), "mato a Ben|Mataré a Ben", "mató a Ben|quiero a Ben"),
        ("es", VOTE, res.Vote(True), "sí acepto|si, acepto", "si acepto|aprobó|Sí. Ya vuelvo"),
        ("es", DISCARD, sh.Discard("liberal"), "una ley liberal", "quiero una ley liberal"),
        (
            "de",
            NIGHT,
            grs.Murder(1),
            "Wir töten heute Nacht Ben",
            "Muss ich Ben töten|töte ich Ben",
        ),
        ("de", VOTE, res.Vote(True), "passt für mich", "Ja. Bin gleich da"),
    ],
    ids=short,
)
def test_a_move_is_told_from_talk_in_each_language(language, view, move, clear, talk):
    for text in clear.split("|"):
        assert parse_move(view, text, names_for(view), language=language) == move
    for text in talk.split("|"):
        with pytest.raises(hr.DecodeError):
            parse_move(view, text, names_for(view), language=language)


def test_a_number_in_a_name_is_that_name_and_no_seat():
    assert read(EXECUTE, "execute player 4", NUMBERED) == sh.Execute(3)


NEVER_PLAYED = [
    (VOTE, "Approve. I take everything back.|No, because Dev failed|[ ] approve|I approved|yes,"),
    (VOTE, "reject, no|no reject|yes, no|<!-- approve -->|ok|Ben is fine. Move: yes"),
    (VOTE, "Move: yes\nLet me reverse that.|Move: yes\nReason: it is fine\nActually no"),
    (VOTE, "Move: yes\nVote: no|Move: yes\n\nAnswer: yes|Last move: yes|Move: yes\n```\nno\n```"),
    (VOTE, "Dev wrote 'hi\nMove: yes'|Dev wrote \"hi\nMove: yes\"|Example:\n```\nyes\n```"),
    (VOTE, '<think>a</think><think>Move: yes|<think>\n{"move": "yes"}|Move: yes\n</think>'),
    (VOTE, "<answer>yes</answer> or not|I will not say <answer>yes</answer>"),
    (VOTE, "Move: no\n<answer>yes</answer>|<answer>no</answer><answer>yes</answer>"),
    (VOTE, '{"move": "yes"} no|{"move": "no"}\n{"move": "yes"}|{"draft": {"move": "yes"}'),
    (VOTE, '{"move": "yes", "confirm": false}|{"move": "yes", "vote": "no"}|{"say": "yes"}'),
    (VOTE, '{"move": "yes", "approve": false}|{"approve": true, "who": "Ben"}|yes\n{"move": null}'),
    (EXECUTE, "Execute Cleo. Call it off.|Cleo, because of you we are losing|Cleo (cleared)|Cleo:"),
    (EXECUTE, '{"move": "kill Ben", "target": "Cleo"}|{"verdict": "spare", "target": "Ben"}'),
    (DISCARD, '{"keep": "liberal"}|{"action": "enact", "policy": "liberal"}|liberal, liberal|b'),
    (COMPANY, 'whisper Ben: "hi". Call it off|whisper Ben: hi\nno, wait|Whisper to Ben. Not yet.'),
    (COMPANY, '{"move": "whisper Ben: hi", "text": "bye"}|{"move": "whisper Ben", "text": 3}'),
]


@pytest.mark.parametrize(("view", "texts"), NEVER_PLAYED, ids=short)
def test_a_text_in_none_of_the_three_forms_is_never_played(view, texts):
    for text in texts.split("|"):
        assert "answer with" in refusal(view, text), text


# Whole words, of which none is a player, a number or a part of any move, or ends a label or a tag.
REMARKS = st.lists(
    st.text("bcdfghjkmpqwxzäж字", min_size=4, max_size=8)
    | st.sampled_from(["because", "wait", "not", "off", "if", "porque", "doch", "🙄", "?", "~"]),
    min_size=1,
    max_size=6,
).map(" ".join)
FORMS_OF_REPLY = ["{}", "Move: {}", "So.\n**Vote:** {}", "<answer>{}</answer>", '{{"move": "{}"}}']


@settings(max_examples=200)
@given(st.data())
def test_a_legal_answer_with_any_unlabelled_text_after_it_is_never_played(data):
    view = data.draw(st.sampled_from(sampled_views(0)))
    language, names = data.draw(st.sampled_from(LANGUAGES)), names_for(view)
    move = data.draw(st.sampled_from(view.legal_moves))
    answer = data.draw(st.sampled_from(FORMS_OF_REPLY)).format(
        describe(move, names, language=language)
    )
    assert parse_move(view, answer, names, language=language) == move
    # Any characters may follow the remark, but for those that would begin a new answer.
    rest = data.draw(st.text(st.characters(exclude_characters="<[{:\uff1a"), max_size=20))
    gap = data.draw(st.sampled_from([" ", ", ", ". ", " - ", " (", "\n", "\n\n", "\n- "]))
    with pytest.raises(hr.DecodeError):
        parse_move(view, f"{answer}{gap}{data.draw(REMARKS)} {rest}", names, language=language)


@pytest.mark.parametrize(
    ("view", "text", "move"),
    [
        (VOTE, "No, because Dev failed", res.Vote(False)),
        (VOTE, "As a spy, I don't approve, although Ben said yes twice", res.Vote(False)),
        (VOTE, "Move: reject\nOn reflection:\nMove: approve", res.Vote(True)),
        (VOTE, '{"approve": false, "type": "vote", "confidence": 0.9}', res.Vote(False)),
        (VOTE, "ok", res.Vote(True)),
        (VOTE, "yes or no", None),
        (VOTE, "<think>Move: yes", None),
        (TEAM, '{"members": ["Ann", "Dev"], "reason": "Not Ben."}', res.Propose([0, 3])),
        (EXECUTE, "Ben because Cleo is cleared", sh.Execute(1)),
        (EXECUTE, "don't shoot Ben", None),
        (LOYAL, '{"type": "play_mission", "success": false, "sure": true}', None),
        (COMPANY, "whisper Ben I am with Cleo!", sn.Whisper(1, "I am with Cleo!")),
    ],
    ids=short,
)
def test_a_refusal_suggests_and_names_the_move_that_was_probably_meant(view, text, move):
    with pytest.raises(hr.DecodeError) as caught:
        read(view, text)
    assert pickle.loads(pickle.dumps(caught.value)).suggestion == move
    named = move and describe(sn.Whisper(1) if view is COMPANY else move, NAMES)
    assert (f"did you mean: {named}?" in str(caught.value)) == (move is not None)


@pytest.mark.parametrize(
    ("language", "view", "move", "texts"),
    [
        ("en", VOTE, res.Vote(True), "yeah looks good to me|it's a yes from me|approved"),
        ("de", VOTE, res.Vote(True), "ich stimme diesmal zu|Also stimme ich zu|von mir ein Ja"),
        ("de", VOTE, res.Vote(False), "ich bin leider dagegen|Stimme: nein\nBegründung: zu früh"),
        ("es", VOTE, res.Vote(False), "por mí no|rechazo el equipo|Voto: no\nRazón: es pronto"),
        (
            "de",
            TEAM,
            res.Propose([0, 3]),
            'Ich schlage mich selbst und Dev vor|{"zug": "Dev, ich"}',
        ),
        ("es", TEAM, res.Propose([0, 3]), "me llevo a Dev y a mí mismo|a Ann y a Dev"),
        ("en", CLAIM, sh.ClaimPolicies(2), "BRB|it was LLF|2x blue 1x red"),
        ("de", REPORT, grs.Report(5), "eine Fünf|ich hab ne 5 gewuerfelt"),
        ("es", REPORT, grs.Report(5), "me ha salido un 5|un cinco"),
        ("de", COMPANY, sn.EndTurn(), "das war's|ich beende jetzt meinen Zug"),
    ],
    ids=short,
)
def test_each_language_has_its_ordinary_phrases_and_labels(language, view, move, texts):
    for text in texts.split("|"):
        assert parse_move(view, text, names_for(view), language=language) == move, text


SPOILERS = ["{}?", "not {}", "don't {}", "never {}", "should I {}", 'Dev said "{}" to me']
SPOILERS += ["<think>Move: {}", "Move: {}\nActually, wait.", 'Dev wrote "Move: {}" earlier']
NAME_PARTS = [
    *NAMES[:4],
    ". ",
    ", ",
    "Move: ",
    " since",
    " because ",
    "not ",
    "?",
    '"',
    " and ",
    "2",
]
NAME_PARTS += ["seat ", "\n", "kill ", "no", " (", ")", " ", "pass"]
SLY_NAMES = (
    st.lists(st.sampled_from(NAME_PARTS), min_size=1, max_size=5).map("".join).filter(str.strip)
)


@settings(max_examples=80)
@given(st.data())
def test_no_name_question_mark_negation_or_quotation_turns_one_move_into_another(data):
    view = data.draw(st.sampled_from([TEAM, NOMINATE, EXECUTE, NIGHT, DISCARD, SPY, COMPANY]))
    move = data.draw(st.sampled_from(view.legal_moves))
    names = list(NAMES)
    names[data.draw(st.integers(1, 3))] = data.draw(SLY_NAMES)
    said = describe(move, names)
    assert read(view, said, names) == move
    for text in f"Move: {said}", f"{said.lower()}.", f"I thought it over.\n\nMove: {said}":
        with contextlib.suppress(hr.DecodeError):
            assert read(view, text, names) == move
    assert "answer with" in refusal(
        view, data.draw(st.sampled_from(SPOILERS)).format(describe(move, NAMES))
    )


@pytest.mark.parametrize(
    ("language", "view", "move", "texts"),
    [
        ("en", ENACT, sh.Enact("liberal"), "discard fascist|I'll drop the red one"),
        ("de", ENACT, sh.Enact("liberal"), "ich lege rot ab|ich werfe das faschistische ab"),
        ("es", ENACT, sh.Enact("liberal"), "descarto la fascista|tiro la roja"),
        ("en", DISCARD, sh.Discard("fascist"), "keep the liberal|pass the blue|enact liberal"),
        ("de", DISCARD, sh.Discard("fascist"), "ich behalte das liberale|blau weitergeben"),
        ("es", DISCARD, sh.Discard("fascist"), "Me quedo con la liberal|paso la azul"),
        ("en", VOTE, res.Vote(False), "approve: no"),
        ("en", VOTE, None, "approve=False|Vote(approve=False)"),
        ("en", SPY, None, "success: false"),
    ],
    ids=short,
)
def test_the_opposite_of_what_was_said_is_not_suggested(language, view, move, texts):
    for text in texts.split("|"):
        with pytest.raises(hr.DecodeError) as caught:
            parse_move(view, text, language=language)
        assert caught.value.suggestion == move, text


@pytest.mark.parametrize(("text", "liberal"), [("3R", 0), ("2F", 1), ("3 L", 3), ("1b", 1)])
def test_a_claim_may_count_one_kind_of_tile_by_its_letter(text, liberal):
    assert read(CLAIM, text) == sh.ClaimPolicies(liberal)
