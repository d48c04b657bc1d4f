"""What the features say, read back by label and compared with games whose course is known."""

import itertools
from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles import encoding
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as res
from hiddenroles.games import secret_hitler as sh
from hiddenroles.games import secret_night as sn
from tests.encoding.custom import CUSTOM_GAMES, HUT
from tests.helpers import label, random_states


def read(view):
    """Return each block's features that are not 0, by label."""
    found = encoding.features(view)
    return {
        name: {
            (key[0] if len(key) == 1 else key): value
            for key, value in zip(
                itertools.product(*block.labels), found[block.start : block.stop], strict=True
            )
            if value
        }
        for name, block in encoding.layout(view.game).items()
    }


def ones(*keys):
    return dict.fromkeys(keys, 1)


def votes(state, vote, *in_favour):
    return state.apply_all({seat: vote(seat in in_favour) for seat in state.to_act})


def passes(state, moves=None):
    return state.apply_all(dict.fromkeys(state.to_act, grs.Pass()) | (moves or {}))


def test_the_resistance_keeps_proposals_votes_results_and_own_cards():
    state = res.Resistance().start(0, setup=res.Setup(roles={1: "spy", 4: "spy"}, leader=0))
    state = votes(state.apply(0, res.Propose([0, 2])), res.Vote, 0, 2)
    state = votes(state.apply(1, res.Propose([1, 3])), res.Vote, 1, 3, 4)
    state = state.apply(1, res.PlayMission(False))
    assert read(state.observe(1))["pending"] == ones(res.PlayMission(False))
    assert read(state.observe(3))["pending"] == {}
    assert read(state.observe(3))["rejections"] == ones(1)
    state = state.apply(3, res.PlayMission(True))
    spy = {name: found for name, found in read(state.observe(1)).items() if found}
    assert spy == {
        "seat": ones(1),
        "role": ones("spy"),
        "team": ones("spies"),
        "known_roles": ones((1, "spy"), (4, "spy")),
        "phase": ones("proposal"),
        "to_act": ones(2),
        "leader": ones(2),
        "mission": ones(2),
        "rejections": ones(0),
        "results": ones((1, False)),
        "failures": {1: 1 / 2},
        "members": ones((1, 1), (1, 3)),
        "cards": ones((1, 1, False)),
        "leaders": ones((1, 1, 0), (1, 2, 1)),
        "proposals": ones((1, 1, 0), (1, 1, 2), (1, 2, 1), (1, 2, 3)),
        "approvals": ones((1, 1, 0), (1, 1, 2), (1, 2, 1), (1, 2, 3), (1, 2, 4)),
        "approved": ones((1, 1, False), (1, 2, True)),
    }
    spectator = {name: found for name, found in read(state.observe(None)).items() if found}
    assert spy.keys() - spectator.keys() == {"seat", "role", "team", "known_roles", "cards"}


def test_the_resistance_keeps_plots_and_what_they_showed():
    setup = res.Setup(
        roles={1: "spy", 5: "spy", 6: "spy"}, leader=0, plots=["open_up", "close_eye"]
    )
    state = res.Resistance(7, plots=True).start(0, setup=setup)
    state = state.apply(0, res.GivePlot("open_up", 5)).apply(5, res.UsePlot("open_up", 2))
    assert read(state.observe(2))["drawn_plots"] == {"close_eye": 1 / 3}
    state = state.apply(0, res.GivePlot("close_eye", 2)).apply(0, res.Propose([0, 1]))
    assert read(state.observe(2))["held_plots"] == {(2, "close_eye"): 1 / 3}
    state = votes(state, res.Vote, *range(7))
    state = state.apply_all({0: res.PlayMission(True), 1: res.PlayMission(False)})
    found = read(state.apply(2, res.UsePlot("close_eye", 1)).observe(2))
    assert found["shown"] == ones((5, 2))
    assert found["known_roles"] == ones((2, "resistance"), (5, "spy"))
    assert found["cards"] == ones((1, 1, False))
    assert found["given_plots"] == {(1, 5, "open_up"): 1 / 3, (1, 2, "close_eye"): 1 / 3}
    assert found["used_plots"] == {(5, "open_up"): 1 / 3, (2, "close_eye"): 1 / 3}


def test_secret_hitler_keeps_governments_tiles_claims_and_powers():
    deck = ["fascist", "liberal", "liberal", "liberal"]
    setup = sh.Setup(roles={3: "hitler", 1: "liberal"}, president=0, deck=deck)
    state = sh.SecretHitler(9, claims=True).start(0, setup=setup)
    state = votes(state.apply(0, sh.Nominate(5)), sh.Vote, 0)
    state = votes(state.apply(1, sh.Nominate(4)), sh.Vote, *range(5))
    assert read(state.observe(1))["hand"] == {"liberal": 2 / 3, "fascist": 1 / 3}
    state = state.apply(1, sh.Discard("liberal")).apply(4, sh.Enact("fascist"))
    state = state.apply_all({1: sh.ClaimPolicies(2), 4: sh.ClaimPolicies(0)})
    state = state.apply(1, sh.Investigate(3)).apply(1, sh.ClaimParty("liberal"))
    for _ in range(3):
        (president,) = state.to_act
        state = votes(state.apply(president, sh.Nominate(8)), sh.Vote)
    expected = {
        "presidents": ones((1, 1, 0), (1, 2, 1), (2, 1, 2), (2, 2, 3), (2, 3, 4), (3, 1, 5)),
        "chancellors": ones((1, 1, 5), (1, 2, 4), (2, 1, 8), (2, 2, 8), (2, 3, 8)),
        "approvals": ones((1, 1, 0), *[(1, 2, seat) for seat in range(5)]),
        "drawn": ones((1, 2, 2)),
        "passed": ones((1, 2, 1)),
        "enacted": ones((1, "fascist"), (2, "liberal")),
        "forced": ones(2),
        "targets": ones((1, 3)),
        "known_parties": ones((1, "liberal"), (3, "fascist")),
        "president_claims": ones((1, 2)),
        "chancellor_claims": ones((1, 0)),
        "party_claims": ones((1, "liberal")),
        "draw_size": {(): 13 / 17},
        "discard_size": {(): 2 / 17},
    }
    found, chancellor, other = (read(state.observe(seat)) for seat in (1, 4, 7))
    assert {name: found[name] for name in expected} == expected
    assert (chancellor["drawn"], chancellor["passed"]) == ({}, ones((1, 2, 1)))
    assert other["drawn"] == other["passed"] == {}


def test_gruen_rot_schwarz_keeps_votes_rolls_and_nights():
    roles = ["alien", "alien", "scientist", "activist", "detective", "human", "human", "human"]
    setup = grs.Setup(roles=roles, roller=0, cards=[grs.ActionCard("red", 3)], rolls=[2])
    state = passes(grs.GruenRotSchwarz().start(0, setup=setup))
    state = state.apply_all({seat: grs.VoteOut(6 if seat == 7 else 7) for seat in range(8)})
    assert read(state.observe(0))["roll"] == {(): 2 / 20}
    state = passes(state.apply(0, grs.Report(10)), {1: grs.Murder(5), 2: grs.CheckRoll()})
    alien, scientist = read(state.observe(0)), read(state.observe(2))
    expected = {
        "day": {(): 2 / 41},
        "total": {(): 13 / 41},
        "alive": ones(0, 1, 2, 3, 4, 6),
        "vote_wait": {(): 1 / 2},
        "votes": ones((1, 1, 7, 6), *[(1, 1, seat, 7) for seat in range(7)]),
        "votes_against": dict.fromkeys([(7, 6), *[(seat, 7) for seat in range(7)]], 1 / 2),
        "eliminated": ones((1, 7)),
        "colours": ones((1, "red")),
        "modifiers": ones(1),
        "reports": {1: 10 / 20},
        "murdered": ones((1, 5)),
    }
    for found in alien, scientist:
        assert {name: found[name] for name in expected} == expected
    secrets = ["rolls", "named", "checks", "lies", "power_wait"]
    assert [alien[name] for name in secrets] == [{1: 2 / 20}, ones((1, 5)), {}, {}, {(): 2 / 3}]
    assert [scientist[name] for name in secrets] == [
        {},
        {},
        ones((1, True)),
        {(0, True): 1 / 2},
        {(): 1 / 3},
    ]


def test_gruen_rot_schwarz_keeps_the_last_eight_days_of_a_long_game_and_totals_of_all():
    state = CUSTOM_GAMES[2].start(0, setup=grs.Setup(roller=0))
    while state.table.day < 11:
        seat = state.to_act[0]
        tie = "vote" in state.table.phase
        state = state.apply(seat, grs.VoteOut(seat ^ 1) if tie else state.legal_moves(seat)[0])
    found = read(state.observe(None))
    assert found["rollers"] == ones(*[(ago, (10 - ago) % 8) for ago in range(1, 8)])
    assert found["votes_against"][0, 1] == 20 / 21


def test_secret_night_keeps_cards_that_were_seen_and_who_did_what():
    hut = "hut (a=1, ü)"
    deck = ["steak", "map", "map", "money", "money", "tea", "tea", "camera"]
    game = sn.SecretNight(3, board=HUT, deck=deck)
    state = game.start(0, setup=sn.Setup(roles=["chief", "thief", "spy"], deck=deck))
    for seat, *moves in [
        (0, sn.Walk(hut), sn.Search(), sn.Leave("map"), sn.EndTurn()),
        (1, sn.Enter("red"), sn.Walk(hut), sn.OfferTrade(0, "money")),
    ]:
        for move in moves:
            state = state.apply(seat, move)
    chief, thief, spy = (read(state.observe(seat)) for seat in range(3))
    assert chief["hand"] == {"map": 1 / 2, "steak": 1 / 2}
    assert thief["hand"] == {"money": 2 / 3}
    assert chief["offer"] == thief["own_offer"] == ones("money")
    assert chief["own_offer"] == thief["offer"] == spy["offer"] == spy["own_offer"] == {}
    assert chief["known_cards"] == {(1, "money"): 1 / 2}
    assert (chief["room_cards"], spy["room_cards"]) == (ones((hut, "map")), {})
    assert spy["known_cards"] == spy["face_up"] == {}
    assert spy["positions"] == ones((0, hut), (1, hut))
    assert spy["visits"] == {(0, hut): 1 / 2, (1, hut): 1 / 2}
    assert spy["deeds"] == {(0, "search"): 1 / 2}
    assert spy["dealings"] == {(1, 0, "offer_trade"): 1 / 2}


@pytest.mark.parametrize("seed", range(4))
def test_what_secret_nights_features_say_of_another_hand_is_true(seed):
    for state in list(random_states(CUSTOM_GAMES[0], seed))[::3]:
        found = read(state.observe(0))
        hands = [Counter(state.observe(seat).hand) for seat in range(3)]
        for (seat, card), value in found["known_cards"].items():
            assert value <= hands[seat][card] / (hands[seat][card] + 1)
        assert not any(hands[seat]["money"] for seat in found["no_money"])


@pytest.mark.parametrize(
    "game",
    [
        hr.make("resistance", players=10, plots=True),
        hr.make("secret_hitler", players=7, claims=True),
        hr.make("secret_hitler", claims=True),
        hr.make("secret_night", players=5, hand_size=4),
        hr.make("gruen_rot_schwarz", limit=60),
    ],
    ids=label,
)
def test_every_block_comes_into_play(game):
    # The rules give each table size only some of the powers.
    absent = {5: {"investigated", "special_caller", "party_claims"}, 7: {"peeks", "peek_claims"}}
    idle = {
        name: block for name, block in encoding.layout(game).items() if block.stop > block.start
    }
    for name in absent[game.players] if game.name == "secret_hitler" else ():
        del idle[name]
    for seed in range(100):
        for state in random_states(game, seed):
            found = encoding.features(state.observe(seed % game.players))
            idle = {name: b for name, b in idle.items() if not any(found[b.start : b.stop])}
            if not idle:
                return
    pytest.fail(f"never set: {', '.join(idle)}")
