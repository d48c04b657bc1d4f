"""The words that a game gets if it brings none, and the example's own ways to say a move."""

import pytest

import hiddenroles as hr
from hiddenroles import text

NAMES = ["Ann", "Ben", "Cleo", "Di", "Eva", "Fay"]
PLAIN = ", text=Words", ""
DEAL = "@attrs.frozen\nclass Deal:\n    giver: Seat\n    coins: int\n\n"
RULES = "class Rules(authoring.Rules[Werewolf, Table, Role]):\n"
FLAG = "(False,), (True,)"
#: By class, its fields and the values of its legal moves.
MOVES = {
    "Offer": (
        "target: Seat; team: Team; coins: int",
        "*((seat, team, n) for seat in (1, 3) for team in Team for n in range(4))",
    ),
    "Bid": ("coins: int", "(1,), (3,)"),
    "Trade": ("coins: int; gems: int", "(2, 3), (3, 2)"),
    "Send": ("seats: Seats; coins: int", "((1,), 3), ((1, 3), 1)"),
    "Answer": ("accept: bool", FLAG),
    "Reply": ("refuse: bool", FLAG),
    "Judge": ("guilty: bool", FLAG),
    "Cast": ("vote: bool", FLAG),
    "Run": ("fast: bool; far: bool", "(False, True), (True, False)"),
    "Guard": ("target: Seat | None", "(None,), (1,)"),
    "Claim": ("roles: tuple[Role, ...]", "((Role.SEER, Role.WOLF),), ((Role.SEER,),)"),
    "Sign": ("deal: Deal", "(Deal(1, 2),), (Deal(2, 1),)"),
}


def start(ww):
    return ww.Werewolf(6).start(0, setup=ww.Setup({4: "seer", 5: "wolf"}))


def read(view, answer, language="en"):
    try:
        return text.parse_move(view, answer, NAMES, language=language)
    except hr.DecodeError:
        return None


@pytest.mark.parametrize(
    ("kind", "values", "written", "answers", "refused"),
    [
        (
            "Offer",
            (3, "wolves", 1),
            "Offer Di, wolves, coins: 1",
            ["offer Di wolves, 1 coins", "I offer Di wolves and one coin", "offer di wolves 1"],
            ["offer Di wolves", "offer Di wolves, 4 coins", "offer 3 coins wolves 1"],
        ),
        ("Bid", (3,), "Bid, coins: 3", ["bid 3", "3 coins", "3"], ["bid 3 gems", "bid 1 and 3"]),
        (
            "Trade",
            (2, 3),
            "Trade, coins: 2, gems: 3",
            ["trade 2 coins and 3 gems"],
            ["trade 2 3", "trade 2 gems 3 coins", "trade 2 gems 3", "trade 2 coins: 3"],
        ),
        ("Send", ((1,), 3), "Send Ben, coins: 3", ["send Ben, 3 coins"], ["send Ben and 3"]),
        (
            "Answer",
            (True,),
            "Answer: yes",
            ["accept", "I accept", "yes", "answer accept", "accept: yes"],
            ["answer", "accept?", "accept, no", "accept. No", "I accept if Ben does"],
        ),
        (
            "Answer",
            (False,),
            "Answer: no",
            ["no", "I don't accept", "I refuse", "accept: no", '{"accept": false}'],
            ["I don't refuse", "never accept", "refuse: no"],
        ),
        ("Reply", (True,), "Reply, refuse: yes", ["refuse"], ["no", "yes", "reply no"]),
        ("Judge", (False,), "Judge, guilty: no", ["not guilty"], ["I am not guilty", "guilty?"]),
        ("Cast", (True,), "Cast: yes", ["yes", "vote yes"], ["vote", "cast vote"]),
        (
            "Run",
            (False, True),
            "Run, fast: no, far: yes",
            ["run fast no and far yes"],
            ["run no yes", "run fast no far"],
        ),
        ("Guard", (None,), "Guard nobody", ["guard none"], ["guard"]),
        ("Claim", (("seer", "wolf"),), "Claim seer and wolf", ["claim seer, wolf"], ["claim wolf"]),
        ("Sign", None, "Sign giver Ben, coins 2", ["sign giver Ben coins 2"], ["sign Ben"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_move_is_written_plainly_and_read_without_a_guess(
    werewolf, kind, values, written, answers, refused
):
    fields, legal = MOVES[kind]
    ww = werewolf(
        *PLAIN,
        "Move = Sleep",
        f"{DEAL}@attrs.frozen\nclass {kind}(authoring.BaseMove): {fields}\nMove = {kind} | Sleep",
        "return (Sleep(),)",
        f"return tuple({kind}(*values) for values in [{legal}])",
    )
    view = start(ww).observe(0)
    (move,) = (m for m in view.legal_moves if m == getattr(ww, kind)(*values or [ww.Deal(1, 2)]))
    assert text.describe(move, NAMES) == written
    for answer in written.lower(), f"Let me see.\nMove: {written}", *answers:
        assert read(view, answer) == move, answer
    for answer in refused:
        assert read(view, answer) is None, answer
    for language in "de", "es":
        assert read(view, text.describe(move, NAMES, language=language).lower(), language) == move


def test_the_rules_have_the_options_in_force_and_no_empty_item(werewolf):
    ww = werewolf(
        *('"""The living vote at once, each against another."""', ""),
        *('"""Whoever has the most votes is banished, and a tie spares everyone."""', ""),
        "    seer: bool = ",
        "    full_moons: int = option(0, 'How many.')\n    favoured: Team = option(Team.VILLAGE)\n"
        "    seer: bool = ",
    )
    rules = text.rules(ww.Werewolf(favoured="wolves"))
    assert "- Night: All the living move" in rules
    assert "- Day" not in rules
    assert rules.endswith(
        "\n\nThe options in force:\n- Full moons: 0. How many.\n- Favoured: the wolves."
        "\n- Seer: yes. One villager may see a role each night."
    )
    assert text.rules(ww.Werewolf(seer=False)).endswith("\n- Seer: no.")


@pytest.mark.parametrize(
    ("hint", "value", "told"),
    [
        ("Deal", "Deal(1, 2)", "Night fell (night: 1; news: giver Ben, coins 2)."),
        (
            "tuple[Deal, ...]",
            "(Deal(1, 2), Deal(0, 3))",
            "Night fell. Night: 1. News: (giver Ben, coins 2) and (giver Ann, coins 3).",
        ),
        (
            "PerSeat[Deal | None]",
            "(Deal(1, 2),) + (None,) * 5",
            "Night fell. Night: 1. News: Ann (giver Ben, coins 2).",
        ),
    ],
)
def test_a_nested_value_has_no_brackets_within_brackets(werewolf, hint, value, told):
    ww = werewolf(
        *PLAIN,
        *("# The events\n", DEAL),
        *('("Night {night} fell.")', ""),
        *('sleep."""\n\n    night: int\n', f'sleep."""\n    night: int\n    news: {hint}\n'),
        *("NightFell, night=1", f"NightFell, night=1, news={value}"),
    )
    assert text.describe(start(ww).observe(None).events[0], NAMES) == told


def test_a_spectator_is_told_only_of_what_it_is_shown(werewolf):
    ww = werewolf(
        '    """What one player knows."""\n',
        "    hand: tuple[Team, ...]\n    coins: int\n    mayor: Seat\n",
        RULES,
        f"{RULES}    def see_hand(self, seat): return ()\n    def see_coins(self, seat): return 0\n"
        "    def see_mayor(self, seat): return 0\n",
    )
    state = start(ww)
    assert "\nHand: none.\nCoins: 0.\nMayor: Ann.\n" in text.describe(state.observe(0), NAMES)
    assert "You are watching.\nMayor: Ann.\n" in text.describe(state.observe(None), NAMES)


def test_a_seat_is_told_its_team_of_the_moment(werewolf):
    ww = werewolf("return Team.WOLVES if", "return Team.WOLVES if seat not in self.table.alive or")
    state = start(ww)
    assert "a villager.\nYour team is the village.\n" in text.prompt(state.observe(0))
    state = state.apply_all({**dict.fromkeys(range(5), ww.Sleep()), 5: ww.Attack(0)})
    assert "a villager.\nYour team is the wolves.\n" in text.prompt(state.observe(0))
    end = state.apply_all({**dict.fromkeys(range(1, 5), ww.Accuse(5)), 5: ww.Accuse(1)})
    assert end.outcome is not None
    assert "a villager.\nYour team is the wolves.\n" in text.describe(end.observe(0))


def test_the_example_reads_what_players_type(werewolf):
    ww = werewolf()
    night = start(ww)
    day = night.apply_all({**dict.fromkeys(range(5), ww.Sleep()), 5: ww.Attack(3)})
    for view, answers in {
        night.observe(0): {"go to sleep": ww.Sleep(), "I pass": ww.Sleep(), "kill Eva": None},
        night.observe(4): {"inspect Ben": ww.Inspect(1), "kill Ben": None, "don't sleep": None},
        night.observe(5): {"kill Eva": ww.Attack(4), "don't kill Eva": None, "vote Eva": None},
        day.observe(0): {
            "I vote for Cleo": ww.Accuse(2),
            "banish Cleo": ww.Accuse(2),
            "I won't vote for Cleo": None,
            "I vote against banishing Cleo": None,
        },
    }.items():
        assert {answer: read(view, answer) for answer in answers} == answers
