"""Short ways into a game of The Resistance. The spies sit last, and seat 0 leads."""

from hiddenroles.games import resistance as r
from tests.games.helpers import play

SPIES = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}


def start(players=5, *, leader=0, deck=None, **options):
    roles = ["resistance"] * (players - SPIES[players]) + ["spy"] * SPIES[players]
    game = r.Resistance(players, plots=deck is not None, **options)
    return game.start(0, setup=r.Setup(roles=roles, leader=leader, plots=deck))


def propose(state, team=None):
    """Propose a team: unless it is given, the last seats, so that spies are on it."""
    size = state.table.team_sizes[len(state.table.results)]
    return play(state, r.Propose(team or range(state.game.players)[-size:]))


def vote(state, yes=range(10)):
    return state.apply_all({seat: r.Vote(seat in yes) for seat in state.to_act})


def reject(state, times=1):
    for _ in range(times):
        state = vote(propose(state), yes=())
    return state


def play_cards(state, failing=()):
    return state.apply_all({seat: r.PlayMission(seat not in failing) for seat in state.to_act})


def keep_plots(state):
    while state.to_act and r.Pass() in state.legal_moves(state.to_act[0]):
        state = play(state, r.Pass())
    return state


def mission(state, failures=0):
    """Play a mission from its proposal to its count, with no plot used."""
    state = propose(state)
    while state.table.phase in ("open_vote", "vote"):
        state = vote(state)
    state = play_cards(keep_plots(state), range(state.game.players)[::-1][:failures])
    while state.table.phase == "close_eye":
        state = play(state, r.Pass())
    return state


def missions(state, *failures):
    for count in failures:
        state = mission(state, count)
    return state


def holding(*gifts, players=7, leader=0, then=()):
    """Return a game whose first leader has handed out the plots, given as (plot, seat)."""
    state = start(players, leader=leader, deck=[*(plot for plot, _ in gifts), *then])
    return play(state, *(r.GivePlot(*gift) for gift in gifts))
