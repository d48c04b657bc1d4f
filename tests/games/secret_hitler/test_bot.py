import random

from hiddenroles.bots import beliefs, heuristic_bot
from hiddenroles.games import secret_hitler as sh
from tests.bots.asking import after, answers

L, F = "liberal", "fascist"
JA, NEIN = sh.Vote(True), sh.Vote(False)


def start(deck, players=5, president=0, claims=False):
    setup = sh.Setup(roles={1: F, 4: "hitler"}, president=president, deck=deck)
    return sh.SecretHitler(players, claims=claims).start(0, setup=setup)


def session(state, chancellor, discard=F, enact=F):
    return after(state, sh.Nominate(chancellor), JA, sh.Discard(discard), sh.Enact(enact))


def three_fascist_policies():
    state = start([F] * 11, president=3)
    return session(session(session(state, 2), 0), 3)


def veto_zone(president):
    """Return a session in which that President holds one Liberal tile. Seats 0, 1 and 4 live."""
    deck = [F, F, L] * 5
    setup = sh.Setup(roles={1: F, 4: "hitler"}, president=0, deck=deck, reshuffles=[[F, F, L]])
    state = sh.SecretHitler().start(0, setup=setup)
    state = session(session(session(state, 2), 3), 0)
    state = after(session(state, 1), sh.Execute(2))
    state = after(session(state, 3), sh.Execute(3))
    if president == 1:
        state = after(state, sh.Nominate(1), NEIN)
    return after(state, sh.Nominate(1 - president), JA)


def test_a_liberal_plays_liberal_tiles_and_tells_the_truth():
    state = after(start([L, L, F], claims=True), sh.Nominate(2), JA)
    assert answers(state, 0) == {sh.Discard(F)}
    state = after(state, sh.Discard(L))
    assert answers(state, 2) == {sh.Enact(L)}
    state = after(state, sh.Enact(F))
    assert (answers(state, 0), answers(state, 2)) == ({sh.ClaimPolicies(2)}, {sh.ClaimPolicies(1)})


def test_a_fascist_denies_having_had_a_choice():
    state = session(start([L, F, F], claims=True), 1)
    assert answers(state, 1) == {sh.ClaimPolicies(0)}


def test_hitler_sometimes_enacts_a_liberal_policy_to_be_trusted():
    state = after(start([L, F, F]), sh.Nominate(4), JA, sh.Discard(F))
    assert sh.Enact(L) in answers(state, 4)


def test_a_president_remembers_who_threw_its_liberal_tile_away():
    view = after(session(start([L, F, F]), 1), sh.Nominate(2)).observe(0)
    assert beliefs(view).chance(teams={1: F}) > 0.9
    assert [heuristic_bot(view, random.Random(seed)) for seed in range(100)].count(NEIN) > 80


def test_a_bystander_rejects_two_seats_that_contradicted_each_other():
    for enacted, claim, vote in (F, 0, NEIN), (L, 1, JA):
        state = session(start([L, F, F], claims=True), 1, enact=enacted)
        state = state.apply_all({0: sh.ClaimPolicies(1), 1: sh.ClaimPolicies(claim)})
        assert answers(after(state, sh.Nominate(0)), 2) == {vote}


def test_a_fascist_has_hitler_elected_once_that_wins():
    state = three_fascist_policies()
    assert answers(state, 1) == {sh.Nominate(4)}
    state = after(state, sh.Nominate(4))
    assert answers(state, 1) == answers(state, 4) == {JA}


def test_hitler_votes_for_himself_once_that_wins_whoever_nominates_him():
    for players in 5, 7:
        state = start([F] * 11, players, president=3)
        while state.table.fascist_policies < 3 or state.table.phase != "nomination":
            moves = [m for m in state.legal_moves(state.to_act[0]) if m != sh.Nominate(4)]
            state = after(state, JA if JA in moves else moves[0])
        for _ in range(2):
            if sh.Nominate(4) in state.legal_moves(state.to_act[0]):
                assert answers(after(state, sh.Nominate(4)), 4) == {JA}
                break
            state = after(state, state.legal_moves(state.to_act[0])[0], NEIN)
        else:
            raise AssertionError("Hitler was never eligible")


def test_a_fascist_executes_only_liberals():
    state = session(three_fascist_policies(), 2)
    assert {move.target for move in answers(state, 1)} <= {0, 2, 3}


def test_an_investigation_is_reported_truly_only_by_a_liberal():
    for president, target, said in (0, 1, F), (1, 4, L):
        setup = sh.Setup(roles={0: L, 1: F, 4: "hitler"}, president=president, deck=[F] * 3)
        state = sh.SecretHitler(9, claims=True).start(0, setup=setup)
        state = after(session(state, 2), sh.Pass(), sh.Investigate(target))
        assert answers(state, president) == {sh.ClaimParty(said)}


def test_a_liberal_vetoes_two_fascist_tiles_and_a_fascist_refuses():
    state = after(veto_zone(president=1), sh.Discard(L))
    assert answers(state, 0) == {sh.ProposeVeto()}
    assert answers(after(state, sh.ProposeVeto()), 1) == {sh.AnswerVeto(False)}


def test_a_liberal_refuses_a_veto_only_if_it_passed_a_liberal_tile():
    for discard, agree in (L, True), (F, False):
        state = after(veto_zone(president=0), sh.Discard(discard), sh.ProposeVeto())
        assert answers(state, 0) == {sh.AnswerVeto(agree)}
