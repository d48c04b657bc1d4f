"""Games that people played, as the states that they went through.

The records have no clear licence, so they are not part of the project. They come from
secrethitler.io (collected by ItsNiklas/secret-hitler-player) and avalongame.online (collected by
WhoaWhoa/avalonlogs). Each move is made by the seat that the record names.
"""

import json
from functools import cache

from hiddenroles.games import resistance as r
from hiddenroles.games import secret_hitler as sh


@cache
def records(folder, name):
    return list(map(json.loads, (folder / f"{name}.jsonl").read_text("utf-8").splitlines()))


def tiles(letters):
    return tuple({"L": "liberal", "F": "fascist"}[letter] for letter in letters)


def resistance_steps(record, characters=True):
    """Yield the state after each step, with the record's proposal or mission that gave it."""
    seats, avalon = range(record["players"]), record.get("avalon", {}) if characters else {}
    roles = avalon.get("roles") or [("resistance", "spy")[s in record["spies"]] for s in seats]
    game = r.Resistance(len(seats), characters=set(roles) - {"spy", "resistance"})
    state = game.start(0, setup=r.Setup(roles, record["first_leader"]))
    for mission in record["missions"]:
        for proposal in mission["proposals"]:
            yield (state := state.apply(proposal["leader"], r.Propose(proposal["team"]))), proposal
            votes = {seat: r.Vote(vote == 1) for seat, vote in enumerate(proposal["votes"])}
            yield (state := state.apply_all(votes)), proposal
        if "success" in mission:
            cards = {s: r.PlayMission(s not in mission["failed_by"]) for s in proposal["team"]}
            yield (state := state.apply_all(cards)), mission
    if avalon.get("assassinated") is not None:
        yield state.apply(state.to_act[0], r.Assassinate(avalon["assassinated"])), avalon


def secret_hitler_steps(record, claims):
    """Yield the state after each step, with the record's round that gave it."""
    piles = [tiles(pile) for pile in record["reshuffles"]]
    setup = sh.Setup(record["roles"], record["first_president"], tiles(record["deck"]), piles)
    state = sh.SecretHitler(record["players"], claims=claims).start(0, setup=setup)
    for round_ in record["rounds"]:
        yield (state := state.apply(round_["president"], sh.Nominate(round_["chancellor"]))), round_
        while state.table.phase not in ("nomination", "over"):
            yield (state := state.apply_all(_moves(state.table, round_))), round_


def resistance(record):
    """Yield the state at each vote, and then after the last vote or mission."""
    states = [state for state, entry in resistance_steps(record) if "assassinated" not in entry]
    yield from (state for state in states if state.table.phase == "vote")
    yield states[-1]


def secret_hitler(record, claims):
    """Yield the state at each vote."""
    states = (state for state, _ in secret_hitler_steps(record, claims))
    yield from (state for state in states if state.table.phase == "vote")


def _moves(table, round_):
    president, chancellor = round_["president"], round_["chancellor"]
    said = round_.get("claims", {})

    def count(key):
        return sh.Pass() if said.get(key) is None else sh.ClaimPolicies(said[key])

    match table.phase:
        case "vote":
            return {seat: sh.Vote(ja) for seat, ja in enumerate(round_["votes"]) if ja is not None}
        case "policy_claim":
            return {president: count("president"), chancellor: count("chancellor")}
        case "enact" if "veto" in round_ and not table.veto_refused:
            return {chancellor: sh.ProposeVeto()}
        case "enact":
            return {chancellor: sh.Enact(*tiles(round_["enacted"]))}
        case "discard":
            liberal = round_["drawn"].count("L") > round_["passed"].count("L")
            move = sh.Discard("liberal" if liberal else "fascist")
        case "veto":
            move = sh.AnswerVeto(round_["veto"] == "agreed")
        case "peek_claim":
            move = count("peek")
        case "investigation":
            move = sh.Investigate(round_["investigate"])
        case "party_claim":
            move = sh.ClaimParty(said["party"]) if "party" in said else sh.Pass()
        case "special_election":
            move = sh.CallSpecialElection(round_["special_election"])
        case "execution":
            move = sh.Execute(round_["execute"])
    return {president: move}
