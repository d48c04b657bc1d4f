"""``beliefs`` rules out what proof does, and no more, and goes by behaviour for the rest."""

import random
from collections import Counter

import pytest

import hiddenroles as hr
from hiddenroles.bots import ISMCTS, beliefs, heuristic_bot
from hiddenroles.games import gruen_rot_schwarz as grs
from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.helpers import SOME_GAMES, label, random_states

AVALON = r.Resistance(6, characters=["merlin", "percival", "morgana"], lady_of_the_lake=True)


def exactly(odds, roles):
    return odds.chance(roles=dict(enumerate(roles)))


def everyone(state, move):
    return state.apply_all(dict.fromkeys(state.to_act, move))


@pytest.mark.parametrize(
    "game",
    [
        AVALON,
        grs.GruenRotSchwarz(6),
        sh.SecretHitler(6, claims=True),
        r.Resistance(6, plots=True, resistance_may_fail=True),
        hr.make("secret_night", players=5),
    ],
    ids=label,
)
def test_the_possible_deals_all_have_a_chance_and_together_have_all_of_it(game):
    for seed in range(3):
        states = list(random_states(game, seed))
        for index, state in enumerate(states[:: len(states) // 4] + states[-2:]):
            view = state.observe([None, *range(game.players)][(seed + index) % (game.players + 1)])
            chances = [exactly(beliefs(view), roles) for roles in hr.possible_roles(view)]
            assert min(chances) > 0
            assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("game", SOME_GAMES, ids=label)
def test_a_sample_is_a_deal_that_a_world_can_have(game):
    states, rng = list(random_states(game, 1)), random.Random(0)
    for state in states[:: len(states) // 3]:
        view = state.observe(0)
        assert hr.sample_state(view, rng, roles=beliefs(view).sample(rng)).observe(0) == view


def test_samples_follow_the_chances():
    view = list(random_states(AVALON, 2))[30].observe(None)
    odds, rng = beliefs(view), random.Random(0)
    drawn = Counter(odds.sample(rng)[0] for _ in range(3000))
    for role in r.Role:
        assert drawn[role] / 3000 == pytest.approx(odds.chance(roles={0: role}), abs=0.03)


def test_before_any_move_the_odds_are_those_of_the_deal():
    game = r.Resistance(10, characters=["merlin", "percival", "morgana", "mordred", "oberon"])
    odds = beliefs(game.start(0).observe(None))
    assert odds.chance() == 1
    assert odds.chance(teams={3: "spies"}) == pytest.approx(4 / 10)
    assert odds.chance(roles={0: "merlin"}, teams={1: "spies"}) == pytest.approx(1 / 10 * 4 / 9)
    assert odds.chance(roles={0: "merlin"}, teams={0: "spies"}) == 0


def test_a_fascist_policy_and_a_conflict_each_cast_doubt_on_a_government():
    setup = sh.Setup(president=0, deck=["fascist"] * 3)
    state = sh.SecretHitler(7, claims=True).start(0, setup=setup).apply(0, sh.Nominate(1))
    state = (
        everyone(state, sh.Vote(True)).apply(0, sh.Discard("fascist")).apply(1, sh.Enact("fascist"))
    )
    quarrel = state.apply_all({0: sh.ClaimPolicies(1), 1: sh.ClaimPolicies(0)})
    before, enacted, disputed = (
        beliefs(s.observe(None)).chance(teams={0: "liberal", 1: "liberal"})
        for s in (state.game.start(0), state, quarrel)
    )
    assert before == pytest.approx(4 / 7 * 3 / 6)
    assert before > enacted > disputed > 0


def claims_after(deck, enacted, players=7):
    state = sh.SecretHitler(players, claims=True).start(0, setup=sh.Setup(president=0, deck=deck))
    state = everyone(state.apply(0, sh.Nominate(1)), sh.Vote(True))
    return state.apply(0, sh.Discard("fascist")).apply(1, sh.Enact(enacted))


@pytest.mark.parametrize("players", [5, 7])
@pytest.mark.parametrize(
    ("enacted", "seat", "convicting"),
    [("fascist", 1, [1, 2]), ("fascist", 0, [3]), ("liberal", 0, [0]), ("liberal", 1, [0])],
)
def test_a_confession_or_an_impossible_claim_is_worse_than_a_denial(
    players, enacted, seat, convicting
):
    state = claims_after(["liberal", "fascist", "fascist"], enacted, players)
    for viewer in None, 1 - seat, 2:
        prior = beliefs(state.observe(viewer)).chance(teams={seat: "fascist"})
        for other in state.legal_moves(1 - seat) if 0 < prior < 1 else ():
            guilt = {
                move: beliefs(
                    state.apply_all({seat: move, 1 - seat: other}).observe(viewer)
                ).chance(teams={seat: "fascist"})
                for move in state.legal_moves(seat)
            }
            plainest = guilt[sh.ClaimPolicies(int(enacted == "liberal"))]
            for said in convicting:
                assert guilt[sh.ClaimPolicies(said)] > max(plainest, prior + (1 - prior) / 3)


def test_a_claim_about_a_peek_counts_against_the_next_government():
    def guilt(claim):
        state = sh.SecretHitler(claims=True, powers=["peek", *[None] * 4])
        state = state.start(0, setup=sh.Setup(president=0, deck=["fascist"] * 6))
        session = sh.Vote(True), sh.Discard("fascist"), sh.Enact("fascist"), sh.ClaimPolicies(0)
        for move in sh.Nominate(3), *session, sh.ClaimPolicies(claim), sh.Nominate(2), *session:
            state = everyone(state, move)
        return 1 - beliefs(state.observe(None)).chance(teams={0: "liberal", 1: "liberal"})

    assert 1 - guilt(2) < (1 - guilt(0)) * 0.8


def test_a_team_is_the_one_that_a_seat_is_on_now():
    state = grs.GruenRotSchwarz().start(0, setup=grs.Setup({0: "activist", 1: "human"}))
    state = state.apply_all({**dict.fromkeys(range(8), grs.Pass()), 0: grs.OfferToken(1)})
    odds = beliefs(state.apply(1, grs.AnswerOffer(True)).observe(None))
    assert odds.chance(teams={1: "humanity"}) == 0
    assert odds.chance(teams={1: "activists"}) == pytest.approx(5 / 7)


def test_a_users_game_has_even_odds(werewolf):
    view = werewolf().Werewolf().start(0).observe(None)
    deals = hr.possible_roles(view)
    assert exactly(beliefs(view), deals[7]) == pytest.approx(1 / len(deals))
    team = view.game.start(0).observe(0).team
    members = sum(view.game.start(0).observe(s).team is team for s in range(view.game.players))
    assert beliefs(view).chance(teams={0: team}) == pytest.approx(members / view.game.players)


@pytest.mark.parametrize(
    "question",
    [{"roles": {9: "spy"}}, {"roles": {0: "wolf"}}, {"teams": {0: "spy"}}, {"roles": ["spy"]}],
)
def test_a_faulty_question_is_refused(question):
    with pytest.raises(hr.SetupError):
        beliefs(r.Resistance().start(0).observe(0)).chance(**question)


def test_a_state_is_no_view():
    with pytest.raises(TypeError):
        beliefs(r.Resistance().start(0))


def test_a_search_with_a_rollout_overrules_it_where_that_wins():
    state = r.Resistance().start(0, setup=r.Setup({0: "spy"}, leader=0))
    for team in [0, 2], [0, 2, 3], [0, 2]:
        state = everyone(state.apply(state.table.leader, r.Propose(team)), r.Vote(True))
        if len(state.table.results) < 2:
            state = state.apply_all({seat: r.PlayMission(seat != 0) for seat in team})

    def meek(view, rng):
        return r.Vote(True) if view.table.phase == "vote" else view.default_move

    bot = ISMCTS(20, beliefs=beliefs, rollout=meek)
    assert meek(state.observe(0), None) == r.PlayMission(True)
    assert bot(state.observe(0), random.Random(0)) == r.PlayMission(False)


@pytest.mark.parametrize("name", ["beliefs", "rollout"])
def test_a_search_refuses_what_is_no_function(name):
    with pytest.raises(hr.SetupError, match=name):
        ISMCTS(**{name: "heuristic"})


def test_the_heuristic_bot_makes_its_claims_in_a_sampled_world():
    state = sh.SecretHitler(claims=True).start(0, setup=sh.Setup(president=0, deck=["fascist"] * 3))
    state = everyone(state.apply(0, sh.Nominate(1)), sh.Vote(True))
    state = state.apply(0, sh.Discard("fascist")).apply(1, sh.Enact("fascist"))
    world = hr.sample_state(state.observe(2), rng := random.Random(0))
    assert [heuristic_bot(world.observe(seat), rng) for seat in (0, 1)] == [sh.ClaimPolicies(0)] * 2


def test_a_game_of_ones_own_may_bring_a_model(werewolf):
    def chance(weight):
        model = f"lambda view: lambda roles: {weight} if roles[0] is Role.WOLF else 1"
        game = werewolf("bot=bot)", f"bot=bot, beliefs={model})").Werewolf()
        return beliefs(game.start(0).observe(None)).chance(roles={0: "wolf"})

    even = chance(1)
    assert chance(3) == pytest.approx(3 * even / (3 * even + 1 - even))
    for weight in "0", "None", "float('nan')":
        with pytest.raises(hr.SetupError, match="weight above 0"):
            chance(weight)
