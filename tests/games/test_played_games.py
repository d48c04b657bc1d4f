"""Games that people played on other implementations replay, with all that they recorded.

The records have no clear licence, so they are not part of the project. They come from
secrethitler.io (collected by ItsNiklas/secret-hitler-player) and avalongame.online (collected by
WhoaWhoa/avalonlogs).
"""

import json

import pytest

from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh
from tests.games.secret_hitler.helpers import tiles
from tests.helpers import ROOT

RECORDS = ROOT.parent / "shared" / "records"

pytestmark = pytest.mark.skipif(
    not RECORDS.is_dir(), reason="the records of played games are not next to this checkout"
)


def replay_all(name, replay):
    """Replay each game of a file, and return how many there were."""
    lines = (RECORDS / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    for number, line in enumerate(lines, start=1):
        record = json.loads(line)
        try:
            outcome = replay(record).outcome
            assert (outcome.team, outcome.reason) == (record["winner"], record["reason"])
        except Exception as error:
            error.add_note(f"in line {number} of {name}.jsonl")
            raise
    return len(lines)


def last(state, kind, seat=None):
    return next(event for event in reversed(state.observe(seat).events) if isinstance(event, kind))


def replay_resistance(record, roles=None):
    seats = range(record["players"])
    roles = roles or ["spy" if seat in record["spies"] else "resistance" for seat in seats]
    game = r.Resistance(len(seats), characters=set(roles) - {"spy", "resistance"})
    state = game.start(0, setup=r.Setup(roles, record["first_leader"]))
    for number, mission in enumerate(record["missions"]):
        assert state.table.team_sizes[number] == mission["size"]
        assert state.table.failures_needed[number] == mission["fails_required"]
        for rejections, proposal in enumerate(mission["proposals"]):
            assert state.table.rejections == rejections
            state = state.apply(proposal["leader"], r.Propose(proposal["team"]))
            state = state.apply_all({seat: r.Vote(proposal["votes"][seat] == 1) for seat in seats})
            assert (state.table.phase == "mission") == proposal["approved"]
        if "success" in mission:
            failing = mission["failed_by"]
            team = mission["proposals"][-1]["team"]
            state = state.apply_all({seat: r.PlayMission(seat not in failing) for seat in team})
            assert state.table.results[number:] == (mission["success"],)
            assert state.table.failures[number] == mission["fails"]
    return state


def replay_secret_hitler(record):
    piles = [tiles(pile) for pile in record["reshuffles"]]
    setup = sh.Setup(record["roles"], record["first_president"], tiles(record["deck"]), piles)
    state = sh.SecretHitler(record["players"]).start(0, setup=setup)
    enacted = ""
    for round_ in record["rounds"]:
        assert state.table.draw_size == len(round_["draw_pile"])
        state = election(state, round_)
        if "drawn" in round_:
            state = session(state, round_)
        state = power(state, round_)
        enacted += round_.get("enacted", "") + round_.get("top_deck", "")
        table = state.table
        assert table.liberal_policies == enacted.count("L")
        assert table.fascist_policies == enacted.count("F")
        if "enacted" in round_ or "top_deck" in round_:
            assert table.election_tracker == 0
    return state


def election(state, round_):
    state = state.apply(round_["president"], sh.Nominate(round_["chancellor"]))
    votes = {seat: sh.Vote(yes) for seat, yes in enumerate(round_["votes"]) if yes is not None}
    assert state.to_act == tuple(votes)
    state = state.apply_all(votes)
    assert last(state, sh.Voted).approved == ("tracker" not in round_)
    if "tracker" in round_:
        assert last(state, sh.TrackerAdvanced).election_tracker == round_["tracker"]
        assert state.table.election_tracker == round_["tracker"] % 3
    return state


def session(state, round_):
    president, chancellor = round_["president"], round_["chancellor"]
    drawn, passed = round_["drawn"], round_["passed"]
    assert state.observe(president).hand == tiles("".join(sorted(drawn)))
    state = state.apply(
        president, sh.Discard("liberal" if drawn.count("L") > passed.count("L") else "fascist")
    )
    assert state.observe(chancellor).hand == tiles("".join(sorted(passed)))
    if "veto" in round_:
        state = state.apply(chancellor, sh.ProposeVeto())
        state = state.apply(president, sh.AnswerVeto(round_["veto"] == "agreed"))
    if "enacted" in round_:
        state = state.apply(chancellor, sh.Enact(*tiles(round_["enacted"])))
    return state


def power(state, round_):
    president = round_["president"]
    if "peek" in round_:
        seen = last(state, sh.PoliciesSeen, president)
        assert (seen.step, seen.policies) == (state.step, tiles(round_["peek"]))
    if "investigate" in round_:
        state = state.apply(president, sh.Investigate(round_["investigate"]))
        seen = last(state, sh.PartySeen, president)
        assert (seen.seat, seen.party) == (round_["investigate"], round_["party_seen"])
    if "special_election" in round_:
        state = state.apply(president, sh.CallSpecialElection(round_["special_election"]))
    if "execute" in round_:
        state = state.apply(president, sh.Execute(round_["execute"]))
    return state


def test_every_played_game_of_the_resistance_replays():
    assert replay_all("resistance", replay_resistance) == 1_593


def test_every_played_game_with_characters_replays_to_its_real_winner():
    lines = (RECORDS / "resistance.jsonl").read_text(encoding="utf-8").splitlines()
    records = [record for record in map(json.loads, lines) if "avalon" in record]
    for record in records:
        avalon = record["avalon"]
        state = replay_resistance(record, avalon["roles"])
        if avalon["assassinated"] is not None:
            state = state.apply(state.to_act[0], r.Assassinate(avalon["assassinated"]))
        assert state.outcome.team == avalon["winner"]
    assert len(records) == 1_469


def test_every_played_game_of_secret_hitler_replays():
    assert replay_all("secret_hitler", replay_secret_hitler) == 481
