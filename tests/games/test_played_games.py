"""Games that people played on other implementations replay, with all that they recorded."""

from itertools import groupby

from benchmarks.played import resistance_steps, secret_hitler_steps, tiles
from hiddenroles.games import secret_hitler as sh
from tests.recorded import check_each, sampled


def last(state, kind, seat=None):
    return next(event for event in reversed(state.observe(seat).events) if isinstance(event, kind))


def check_resistance(record, _):
    for state, entry in resistance_steps(record, characters=False):
        table = state.table
        mission = len(table.results) - ("success" in entry)
        recorded = record["missions"][mission]
        assert table.team_sizes[mission] == recorded["size"]
        assert table.failures_needed[mission] == recorded["fails_required"]
        if "success" in entry:
            assert (table.results[-1], table.failures[-1]) == (entry["success"], entry["fails"])
        elif table.phase == "vote":
            assert recorded["proposals"][table.rejections] is entry
        else:
            assert (table.phase == "mission") == entry["approved"]
    assert (state.outcome.team, state.outcome.reason) == (record["winner"], record["reason"])
    if "avalon" in record:
        *_, (end, _) = resistance_steps(record)
        assert end.outcome.team == record["avalon"]["winner"]


def check_secret_hitler(record, _):
    enacted = ""
    for _, steps in groupby(secret_hitler_steps(record, claims=False), lambda step: id(step[1])):
        states, (round_, *_) = zip(*steps, strict=True)
        check_round(states, round_)
        enacted += round_.get("enacted", "") + round_.get("top_deck", "")
        table, outcome = states[-1].table, states[-1].outcome
        assert (table.liberal_policies, table.fascist_policies) == tuple(map(enacted.count, "LF"))
    assert (outcome.team, outcome.reason) == (record["winner"], record["reason"])


def check_round(states, round_):
    (nominated, voted, *_), end = states, states[-1]
    president, chancellor = round_["president"], round_["chancellor"]
    assert nominated.table.draw_size == len(round_["draw_pile"])
    assert last(voted, sh.Voted).votes == tuple(round_["votes"])
    assert last(voted, sh.Voted).approved == ("tracker" not in round_)
    if "tracker" in round_:
        assert last(voted, sh.TrackerAdvanced).election_tracker == round_["tracker"]
        assert voted.table.election_tracker == round_["tracker"] % 3
    if "drawn" in round_:
        assert voted.observe(president).hand == tiles(sorted(round_["drawn"]))
        assert states[2].observe(chancellor).hand == tiles(sorted(round_["passed"]))
    if "enacted" in round_ or "top_deck" in round_:
        assert end.table.election_tracker == 0
    if "peek" in round_:
        seen = last(end, sh.PoliciesSeen, president)
        assert (seen.step, seen.policies) == (end.step, tiles(round_["peek"]))
    if "investigate" in round_:
        seen = last(end, sh.PartySeen, president)
        assert (seen.seat, seen.party) == (round_["investigate"], round_["party_seen"])
    if "special_election" in round_:
        assert end.table.president == round_["special_election"]
    if "execute" in round_:
        assert round_["execute"] not in end.table.alive


@sampled
def test_played_games_of_the_resistance_replay_with_and_without_their_characters(every):
    check_each("resistance", every, check_resistance)


@sampled
def test_played_games_of_secret_hitler_replay(every):
    check_each("secret_hitler", every, check_secret_hitler)
