"""A bot for The Resistance that counts the deals still possible, measured against random play."""

import random

import hiddenroles as hr
from hiddenroles.arena import tournament
from hiddenroles.bots import random_bot
from hiddenroles.games import resistance


def counting_bot(view: resistance.View, rng: random.Random) -> resistance.Move:
    deals = hr.possible_roles(view)  # A spy knows the deal, so it has only one.
    loyal = view.team is resistance.Team.RESISTANCE

    def promise(team: tuple[int, ...]) -> float:
        """Return the chance that a team serves this seat's side."""
        clean = sum(all(roles[seat] != "spy" for seat in team) for roles in deals) / len(deals)
        return clean if loyal else 1 - clean

    match view.table.phase:
        case resistance.Phase.PROPOSAL:
            teams = [move for move in view.legal_moves if isinstance(move, resistance.Propose)]
            rng.shuffle(teams)  # Chance breaks ties.
            return max(teams, key=lambda move: promise(move.seats))
        case resistance.Phase.VOTE:
            last_chance = loyal and view.table.rejections == 4
            return resistance.Vote(last_chance or promise(view.table.proposal) >= 0.3)
        case resistance.Phase.MISSION:
            return resistance.PlayMission(loyal)
    return random_bot(view, rng)  # The phases of the plot cards.


if __name__ == "__main__":
    bots: dict[str, hr.Bot] = {"counting": counting_bot, "random": random_bot}
    print(tournament(resistance.Resistance(players=5), bots, games=400, seed=1))
