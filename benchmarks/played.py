"""Games that people played, as the states that they went through.

The records have no clear licence, so they are not part of the project.
"""

import json

from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh

TILES = {"L": "liberal", "F": "fascist"}


def records(folder, name):
    return list(map(json.loads, (folder / f"{name}.jsonl").read_text("utf-8").splitlines()))


def resistance(record):
    seats, avalon = range(record["players"]), record.get("avalon", {})
    roles = avalon.get("roles") or [("resistance", "spy")[s in record["spies"]] for s in seats]
    game = r.Resistance(len(seats), characters=set(roles) - {"spy", "resistance"})
    state = game.start(0, setup=r.Setup(roles, record["first_leader"]))
    for mission in record["missions"]:
        for proposal in mission["proposals"]:
            yield (state := state.apply(proposal["leader"], r.Propose(proposal["team"])))
            state = state.apply_all({seat: r.Vote(proposal["votes"][seat] == 1) for seat in seats})
        if "success" in mission:
            cards = {seat: r.PlayMission(seat not in mission["failed_by"]) for seat in state.to_act}
            state = state.apply_all(cards)
    yield state


def secret_hitler(record, claims):
    deck, *piles = ([TILES[t] for t in pile] for pile in [record["deck"], *record["reshuffles"]])
    setup = sh.Setup(record["roles"], record["first_president"], deck, piles)
    state = sh.SecretHitler(record["players"], claims=claims).start(0, setup=setup)
    for round_ in record["rounds"]:
        yield (state := state.apply(round_["president"], sh.Nominate(round_["chancellor"])))
        while state.table.phase not in ("nomination", "over"):
            state = state.apply_all({seat: _move(state, seat, round_) for seat in state.to_act})


def _move(state, seat, round_):
    said = round_.get("claims", {})
    match state.table.phase:
        case "vote":
            return sh.Vote(round_["votes"][seat])
        case "discard":
            liberal = round_["drawn"].count("L") > round_["passed"].count("L")
            return sh.Discard("liberal" if liberal else "fascist")
        case "enact" if "veto" in round_ and not state.table.veto_refused:
            return sh.ProposeVeto()
        case "enact":
            return sh.Enact(TILES[round_["enacted"]])
        case "veto":
            return sh.AnswerVeto(round_["veto"] == "agreed")
        case "investigation":
            return sh.Investigate(round_["investigate"])
        case "special_election":
            return sh.CallSpecialElection(round_["special_election"])
        case "execution":
            return sh.Execute(round_["execute"])
        case "party_claim":
            return sh.ClaimParty(said["party"]) if "party" in said else sh.Pass()
    office = "president" if seat == round_["president"] else "chancellor"
    count = said.get("peek" if state.table.phase == "peek_claim" else office)
    return sh.Pass() if count is None else sh.ClaimPolicies(count)
